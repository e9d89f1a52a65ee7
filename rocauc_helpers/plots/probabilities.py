"""The calibration plot: what the scores promised, against what happened."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..metrics import Sweep
from ..metrics.calibration import brier, calibration_bins, calibration_intervals, check_probabilities
from ..text import area_text, percent_text, tr, tr_later
from . import style
from .curves import axes_for, finish_panel, model_look, shortened, tagged

# On a square-root scale each of these sets is spread about evenly.
TICKS = ((0.05, 0.2, 0.5, 1), (0.01, 0.05, 0.2, 0.5), (0.01, 0.05, 0.1, 0.2))
TOPS = sorted(ticks[-1] / 10**power for ticks in TICKS for power in range(8))


def calibration(sweep: Sweep, *, ax: Axes | None = None, label: str | None = None, n_bins: int = 10) -> Axes:
    """Draw the share that was positive, with its 95% interval, against the mean score, in about equal groups.

    To overlay models, pass the returned Axes back in and give each a label.
    """
    check_probabilities(sweep)
    seen, said, _ = calibration_bins(sweep, n_bins)
    intervals = calibration_intervals(sweep, n_bins)
    ax = axes_for(tr_later("calibration"), ax)
    count = len(tagged(ax, "calibration"))
    if count == 0:
        calibration_frame(ax)
        ax.set_title(tr("Calibration (square-root axes)"), **style.font(style.LARGE))

    highest = max(*said, *seen, *(interval.high for interval in intervals), ax.get_xticks()[-1] if count else 0)
    look: dict = model_look(count) | {"linewidth": 1.4, "marker": "os^Dv"[count % 5], "markersize": 5}
    name = tr("{model}: Brier {score}", model=shortened(label), score=area_text(brier(sweep)))
    ax.plot(said, seen, gid="calibration", label=name, **look)
    if intervals:
        lows, highs = zip(*((interval.low, interval.high) for interval in intervals), strict=True)
        ax.vlines(said, lows, highs, color=look["color"], linewidth=1, alpha=0.6, gid="intervals")
    zoom_calibration(ax, highest)
    finish_panel(ax, tagged(ax, "calibration", "calibrated"), "best")
    return ax


def calibration_frame(ax: Axes) -> Line2D:
    """The empty plot. Returns its diagonal."""
    style.label_axes(ax, tr("mean score of a group"), tr("share that was positive"))
    (diagonal,) = ax.plot([0, 1], [0, 1], gid="calibrated", label=tr("calibrated"), **style.PERFECT)
    # Probabilities of rare events crowd near 0. The root spreads them out and, unlike a logarithm, can show 0.
    for set_scale in (ax.set_xscale, ax.set_yscale):
        set_scale("function", functions=(lambda p: np.sign(p) * np.abs(p) ** 0.5, lambda r: r * np.abs(r)))
    ax.grid(True, color=style.PALE, linewidth=0.8)
    ax.set(box_aspect=1, axisbelow=True)
    return diagonal


def zoom_calibration(ax: Axes, highest: float) -> None:
    """End both axes at the first round number that leaves nothing out."""
    top = next(top for top in TOPS if top >= highest * (1 - 1e-9))
    pattern = next(ticks for ticks in TICKS if f"{ticks[-1]:e}"[0] == f"{top:e}"[0])
    ticks = [0, *(tick * (top / pattern[-1]) for tick in pattern if top > 0.1 or tick > 0.01)]
    names = [percent_text(tick) for tick in ticks]
    ax.set_xticks(ticks, names)
    ax.set_yticks(ticks, names)
    ax.set(xlim=(-top / 1000, top * 1.06), ylim=(-top / 1000, top * 1.06))
