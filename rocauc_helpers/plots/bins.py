"""Where the bars of a score histogram begin and end. Every bar is drawn equally wide, whatever the kind of axis."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from ..metrics.inputs import listing
from ..metrics.sweep import Sweep
from ..metrics.text import score_text

BARS = 40


def axis_kinds(sweep: Sweep) -> list[str]:
    """The kinds of score axis that suit these scores: a logit axis is for probabilities."""
    is_probability = sweep.thresholds[-1] >= 0 and sweep.thresholds[1] <= 1
    return ["linear", "logit", "rank"] if is_probability else ["linear", "rank"]


def bin_edges(sweep: Sweep, kind: str) -> NDArray:
    """Rising edges, the last above the top score. A bar holds its lower edge, as a threshold there would flag it."""
    if kind not in axis_kinds(sweep):
        raise ValueError(f"axis={kind!r} does not suit these scores. The choices are {listing(axis_kinds(sweep))}.")
    scores = sweep.thresholds[:0:-1]
    if kind == "linear" or len(scores) < 3:
        return linear_edges(float(scores[0]), float(scores[-1]), most_bars=20 if len(scores) <= 20 else 60)
    if kind == "rank":
        rows = np.searchsorted(sweep.flagged_share, np.linspace(0, 1, BARS + 1)[1:])
        inner = sweep.thresholds[np.maximum(rows, 1)].astype(float)
    else:
        ends = scores[(scores > 0) & (scores < 1)][[0, -1]].astype(float).clip(1e-300)
        low, high = np.log(ends / (1 - ends))
        inner = 1 / (1 + np.exp(-np.linspace(low, high, BARS, endpoint=False)))
        inner[0] = ends[0]
    inner = np.union1d(inner, [scores[0]])
    top = float(scores[-1])
    return np.append(inner, top + ((top - inner[-1]) or (inner[-1] - inner[-2])) / BARS)


def linear_edges(low: float, high: float, most_bars: int = 60) -> NDArray:
    """Edges at round numbers, from `low` or below to above `high`."""
    if low == high:
        low, high = low - max(abs(low), 1) / 2, high + max(abs(high), 1) / 2
    ticks = np.asarray(MaxNLocator(most_bars, steps=[1, 2, 5, 10]).tick_values(low, high))
    step = ticks[1] - ticks[0]
    ticks = np.concatenate(([ticks[0] - step], ticks, [ticks[-1] + step]))
    edges = np.array([round(tick, 2 - int(np.log10(step))) for tick in ticks.tolist()])  # 0.3, not 0.3000000004.
    return edges[np.searchsorted(edges, low, side="right") - 1 : np.searchsorted(edges, high, side="right") + 1]


def bar_heights(sweep: Sweep, edges: NDArray) -> tuple[NDArray, NDArray]:
    """How many positives and how many negatives fall between each two edges."""
    rows = rows_at(sweep, edges)
    return -np.diff(sweep.tp[rows]), -np.diff(sweep.fp[rows])


def rows_at(sweep: Sweep, edges: NDArray) -> NDArray:
    """The row of the sweep that each edge would give as a threshold."""
    scores = sweep.thresholds[:0:-1]
    rows = len(scores) - np.searchsorted(scores, edges.astype(scores.dtype))
    rows[0], rows[-1] = len(scores), 0  # The end bars take whatever rounding left outside.
    return rows


def bar_outline(edges: NDArray, heights: NDArray) -> NDArray:
    """The corners of a histogram, as one polygon."""
    return np.column_stack([np.repeat(edges, 2), [0, *np.repeat(heights, 2), 0]])


def set_score_axis(ax: Axes, edges: NDArray, kind: str) -> None:
    """Run the x axis from the highest score on the left to the lowest on the right, with one bar of margin."""
    knots = np.concatenate(([2 * edges[0] - edges[1]], edges, [2 * edges[-1] - edges[-2]]))
    if kind == "linear":
        ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    else:
        places = np.arange(len(knots))
        ax.set_xscale(
            "function", functions=(lambda x: np.interp(x, knots, places), lambda x: np.interp(x, places, knots))
        )
        ticks = _logit_ticks(edges) if kind == "logit" else []
        if len(ticks) < 2:
            ticks = edges[: -1 : max(len(edges) // 4, 1)].tolist()
        ax.set_xticks(ticks, [f"{tick:.2g}" if abs(tick) < 0.1 else score_text(tick) for tick in ticks])
    ax.set_xlim(knots[-1], knots[0])


def _logit_ticks(edges: NDArray) -> list[float]:
    """Round probabilities, far enough apart that their labels do not touch."""
    candidates = [*10.0 ** np.arange(-30, 0), 0.5, *(1 - 10.0 ** -np.arange(1, 7))]
    ticks: list[float] = []
    free_from = 0.0
    for tick in candidates:
        place = float(np.interp(tick, edges, np.linspace(0, 1, len(edges))))
        if edges[0] <= tick <= edges[-1] and place >= free_from:
            ticks.append(float(tick))
            free_from = place + 0.17
    return ticks
