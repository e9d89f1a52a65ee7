"""The two areas, as sums over running counts of true and false positives that start at zero."""

import numpy as np
from numpy.typing import NDArray


def area_under_roc(tp: NDArray, fp: NDArray) -> float:
    """Trapezoids: each step right, times the mean of the heights on its two sides."""
    widths = fp[1:] - fp[:-1]
    heights = np.add(tp[1:], tp[:-1], dtype=float)  # Floats, as billions of pairs would overflow an integer.
    heights /= 2 * tp[-1]
    return _weighted_mean(heights, widths)


def mean_precision(tp: NDArray, fp: NDArray) -> float:
    """Precision averaged over the positives: each gain in recall, weighted by the precision where it happens."""
    gains = tp[1:] - tp[:-1]
    rises = np.flatnonzero(gains > 0)
    found, false_alarms = tp[1:][rises], fp[1:][rises]
    return _weighted_mean(found / (found + false_alarms), gains[rises])


def _weighted_mean(values: NDArray, weights: NDArray) -> float:
    # Summing both in the same order keeps a perfect model at exactly 1, whatever the weights.
    return float((values * weights).sum() / weights.sum())
