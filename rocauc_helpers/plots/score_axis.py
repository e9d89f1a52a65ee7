"""The x axis of a score histogram, with its ticks written out in full."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import Locator
from numpy.typing import NDArray

from ..text import score_text
from . import style
from .bins import round_ticks

DIGIT_WIDTH = 0.64 * style.SMALL / 72  # In inches.


def set_score_axis(ax: Axes, edges: NDArray, kind: str, sign: int = 1) -> None:
    """Run the x axis from the highest score on the left to the lowest on the right, with one bar of margin."""
    knots = np.concatenate(([2 * edges[0] - edges[1]], edges, [2 * edges[-1] - edges[-2]]))
    if kind == "linear":
        ticks = round_ticks(knots[0], knots[-1], 6)
    else:
        places = np.arange(len(knots))
        ax.set_xscale(
            "function", functions=(lambda x: np.interp(x, knots, places), lambda x: np.interp(x, places, knots))
        )
        ticks = _logit_ticks(edges) if kind == "logit" else []
    if len(ticks) < 2:
        ticks = edges[: -1 : max(len(edges) // 4, 1)].tolist()
    # matplotlib's own labels would move the digits that close scores share to a note in the corner.
    labels = {tick: _tick_text(sign * tick + 0, [sign * each for each in ticks]) for tick in ticks}
    ax.xaxis.set_major_locator(_TicksThatFit(ax, labels))
    ax.xaxis.set_major_formatter(lambda tick, _: labels.get(tick) or score_text(sign * tick))
    ax.set_xlim(knots[-1], knots[0])


class _TicksThatFit(Locator):
    """Leaves out each tick whose label would touch an earlier one, at whatever width the layout gives the axis."""

    def __init__(self, ax: Axes, labels: Mapping[float, str]) -> None:
        self.ax, self.labels = ax, labels

    def __call__(self) -> list[float]:
        kept: dict[float, tuple[float, float]] = {}
        for tick, label in self.labels.items():
            place = self.ax.transData.transform((tick, 0))[0] / self.ax.figure.dpi
            reach = (len(label) + 1) * DIGIT_WIDTH / 2
            if all(abs(place - other) >= reach + its_reach for other, its_reach in kept.values()):
                kept[tick] = place, reach
        return sorted(kept)


def _tick_text(tick: float, ticks: list[float]) -> str:
    within = min((abs(other - tick) for other in ticks if other != tick), default=0) / 20
    short = score_text(float(f"{tick:.2g}"))
    return short if abs(tick) < 0.1 and abs(float(short) - tick) <= within else score_text(tick, within=within)


def _logit_ticks(edges: NDArray) -> list[float]:
    """Round probabilities, the most telling first."""
    candidates = [0.01, 0.5, 0.1, 0.001, 0.9, 0.99, 0.03, 0.25, 0.75, 0.999, *(float(f"1e-{k}") for k in range(4, 300))]
    return [tick for tick in candidates if edges[edges > 0][0] <= tick <= edges[-1]]
