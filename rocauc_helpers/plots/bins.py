"""Where the bars of a score histogram begin and end. Every bar is drawn equally wide, whatever the kind of axis."""

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from ..metrics import Sweep
from ..metrics.calibration import are_probabilities
from ..metrics.sweep import mirrored
from ..text import listing, refusal, tr_later

BARS = 40
ROUND_STEPS = [1, 2, 5, 10]
CROWDED = 1 / 3  # A bar that holds more of the cases than this hides where a threshold cuts them.
LARGEST_SCORE = 1e300  # An axis needs room beyond its scores, and floats end at 1.8e308.


def axis_kinds(sweep: Sweep) -> list[str]:
    """The kinds of score axis that suit these scores: a logit axis is for probabilities."""
    has_logits = are_probabilities(sweep) and np.any((sweep.thresholds > 0) & (sweep.thresholds < 1))
    return ["linear", "logit", "rank"] if has_logits else ["linear", "rank"]


def drawn_kind(sweep: Sweep, kind: str) -> str:
    """The kind of axis to draw when this one is asked for: one or two distinct scores have no spacing to change."""
    if kind == "auto":
        return next((each for each in axis_kinds(sweep) if not _is_crowded(sweep, each)), "rank")
    if kind not in axis_kinds(sweep):
        message = tr_later("axis={kind!r} does not suit these scores. The choices are {choices}.")
        raise refusal(message, kind=kind, choices=listing(axis_kinds(sweep)))
    if np.abs(sweep.thresholds[[1, -1]].astype(float)).max() > LARGEST_SCORE:
        raise refusal(
            "Scores beyond ±{limit:g} cannot be drawn. Divide all of them by a constant.", limit=LARGEST_SCORE
        )
    return kind if len(sweep.thresholds) > 3 else "linear"


def _is_crowded(sweep: Sweep, kind: str) -> bool:
    """A tie does not count, since no axis can spread it out."""
    drawn = mirrored(sweep) if sweep.lower_is_positive else sweep
    shares = -np.diff(drawn.flagged_share[rows_at(drawn, bin_edges(drawn, kind))])
    return bool(shares.max() - np.diff(sweep.flagged_share).max() > CROWDED)


def bin_edges(sweep: Sweep, kind: str) -> NDArray:
    """Rising edges, the last above the top score. A bar holds its lower edge, as a threshold there would flag it."""
    scores = sweep.thresholds[:0:-1]
    if drawn_kind(sweep, kind) == "linear":
        return linear_edges(float(scores[0]), float(scores[-1]), most_bars=20 if len(scores) <= 20 else 60)
    if kind == "rank":
        rows = np.searchsorted(sweep.flagged_share, np.linspace(0, 1, BARS + 1)[1:])
        inner = sweep.thresholds[np.maximum(rows, 1)].astype(float)
    else:
        ends = scores[(scores > 0) & (scores < 1)][[0, -1]].astype(float)
        low, high = np.log(ends / (1 - ends))
        odds = np.exp(np.linspace(low, high, BARS, endpoint=False))
        inner = (odds / (1 + odds)).clip(*ends)
        inner[0] = ends[0]
    inner = np.union1d(inner, [scores[0]])
    top = float(scores[-1])
    above_top = top + ((top - inner[-1]) or (inner[-1] - inner[-2])) / BARS
    return np.append(inner, max(above_top, np.nextafter(top, np.inf)))


def linear_edges(low: float, high: float, most_bars: int = 60) -> NDArray:
    """Edges at round numbers, from `low` or below to above `high`."""
    if low == high:
        low, high = low - max(abs(low), 1) / 2, high + max(abs(high), 1) / 2
    ticks = np.asarray(MaxNLocator(most_bars, steps=ROUND_STEPS).tick_values(low, high))
    step = ticks[1] - ticks[0]
    ticks = np.concatenate(([ticks[0] - step], ticks, [ticks[-1] + step]))
    edges = np.array([round(tick, 2 - int(np.log10(step))) for tick in ticks.tolist()])  # 0.3, not 0.3000000004.
    return edges[np.searchsorted(edges, low, side="right") - 1 : np.searchsorted(edges, high, side="right") + 1]


def round_ticks(low: float, high: float, most_gaps: int, *, integer: bool = False) -> list[float]:
    """A few round numbers that lie from `low` to `high`."""
    ticks = MaxNLocator(most_gaps, steps=ROUND_STEPS, integer=integer).tick_values(low, high)
    return [float(tick) for tick in ticks if low <= tick <= high]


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
