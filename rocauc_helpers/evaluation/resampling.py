"""The bootstrap for real tables: rows may have weights, share a patient, and be scored by several models.

In a resample each independent unit turns up a random number of times, once on average (the Poisson bootstrap). That
is a table of resamples by units. A model is a table of units by thresholds, so the product of the two holds the
counts of every resample. Models that are multiplied by the same table share their luck, which pairs them.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..metrics import Interval, Sweep
from ..metrics.intervals import normal_quantile

RESAMPLES = 1000
LEVEL = 0.95
# These two keep both tables small, however many rows there are.
MOST_BUNDLES = 500
MOST_THRESHOLDS = 400


class Resampler:
    """One set of resamples of some cases. `units` numbers the independent units from 0; by default each case is one."""

    def __init__(self, is_positive: NDArray, weights: NDArray | None = None, units: NDArray | None = None) -> None:
        count = len(is_positive) if units is None else int(units.max()) + 1
        # Units that are dealt at random into bundles make independent bundles, whose sum varies just as theirs does.
        bundles = np.random.default_rng(0).permutation(count) % MOST_BUNDLES
        self.bundles = bundles if units is None else bundles[units]
        self.is_positive, self.weights = is_positive, weights
        self.times = _times_drawn()[:, :count]
        # With a handful of positives some resamples draw none, and have no curve.
        self.times = self.times[(self.times @ self._by_bundle(is_positive, 2) > 0).all(axis=1)]

    def table(self, scores: NDArray, thresholds: NDArray) -> tuple[NDArray, NDArray]:
        """The TP and FP of each bundle at each of these thresholds, which include a sweep's first and last."""
        first_flagged = np.digitize(scores, thresholds, right=bool(thresholds[0] < 0))  # -inf: low scores come first.
        cells = self._by_bundle(first_flagged + self.is_positive * len(thresholds), 2 * len(thresholds))
        running = cells.reshape(len(cells), 2, -1).cumsum(axis=-1, dtype=float)
        return running[:, 1], running[:, 0]

    def counts(self, scores: NDArray, thresholds: NDArray) -> tuple[NDArray, NDArray]:
        """The TP and FP of each resample at each threshold."""
        tp, fp = self.table(scores, thresholds)
        return self.times @ tp, self.times @ fp

    def _by_bundle(self, kinds: NDArray, count: int) -> NDArray:
        return np.bincount(self.bundles * count + kinds, self.weights, self.times.shape[1] * count).reshape(-1, count)


def telling_rows(sweep: Sweep, around: int = 0) -> NDArray:
    """Enough of a sweep's rows to measure how it varies: spread along the curve, and dense near the row `around`."""
    last = len(sweep.thresholds) - 1
    if last < MOST_THRESHOLDS:
        return np.arange(last + 1)
    evenly = np.linspace(0, 1, MOST_THRESHOLDS // 3)
    along = [np.searchsorted(counts, evenly * counts[-1]) for counts in (sweep.tp, sweep.fp)]
    steps = np.geomspace(1, last, MOST_THRESHOLDS // 3).astype(int)
    return np.unique(np.concatenate([[0, around, last], *along, around - steps, around + steps]).clip(0, last))


def resampled_precision(sweep: Sweep, rows: NDArray, tp: NDArray, fp: NDArray) -> NDArray:
    """The average precision of each resample, with whatever is lost by keeping only these `rows` put back."""

    def area(tp: NDArray, fp: NDArray) -> NDArray:
        precision = tp[..., 1:] / np.maximum(tp + fp, 1e-300)[..., 1:]
        return (np.diff(tp) * precision).sum(axis=-1) / tp[..., -1]

    return (area(tp, fp) + sweep.average_precision - area(sweep.tp[rows], sweep.fp[rows])).clip(0, 1)


def middle(values: NDArray) -> tuple[float, float]:
    """The ends of the middle 95% of the resamples' values."""
    ordered, outside = np.sort(values), int((1 - LEVEL) / 2 * (len(values) - 1))
    return float(ordered[outside]), float(ordered[-1 - outside])


def gap_interval(estimate: float, gaps: NDArray, least_error: float) -> Interval:
    """The interval of a difference: the middle of its resamples, and at least 1.96 standard errors to either side."""
    error, (low, high) = float(gaps.std(ddof=1)), middle(gaps)
    margin = normal_quantile(LEVEL) * max(error, least_error)
    return Interval(estimate, min(low, estimate - margin), max(high, estimate + margin), error, LEVEL)


@cache
def _times_drawn() -> NDArray:
    return np.random.default_rng(1).poisson(1, (RESAMPLES, MOST_BUNDLES)).astype(float)
