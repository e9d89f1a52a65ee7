"""How far an AUC could move on another sample.

Each case has a *placement*: the share of the other class that it is ranked correctly against. The AUC is the mean
placement of either class, so its variance follows from theirs, as for any mean (DeLong and others, 1988). But a small
sample often lacks the few badly placed cases, and then looks both better and surer than it should. So by default the
measured variance is never taken to be less than the sizes of the classes make likely.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..text import count_text, difference_text, refusal, tr
from ..text.numbers import p_value_text, told_apart
from .inputs import check_choice, check_same_rows, check_share, labels_and_scores, warn
from .intervals import Interval, interval_text, normal_quantile, wilson
from .sweep import Sweep, check_sweep, sweep_thresholds

METHODS = ["score", "delong"]
FEWEST = 2
UNSEEN = 0.7  # In cases. This keeps the coverage of small samples above 90%: see scripts/simulate_coverage.py.


@dataclass(frozen=True)
class Comparison:
    """The difference between two AUCs (a - b), its confidence interval and its two-sided p-value."""

    difference: float
    low: float
    high: float
    standard_error: float
    p_value: float
    level: float

    def __str__(self) -> str:
        interval = interval_text(told_apart([self.difference, self.low, self.high], difference_text), self.level)
        return tr("{interval}, {p_value}", interval=interval, p_value=p_value_text(self.p_value))


def auc_interval(sweep: Sweep, *, level: float = 0.95, method: str = "score") -> Interval:
    """A confidence interval for the ROC-AUC. `method="delong"` gives the textbook one, which is often too narrow.

    >>> sweep = sweep_thresholds([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.9])
    >>> print(auc_interval(sweep))
    0.750 (95% interval 0.164 to 0.978)
    """
    worth = checked_worth(sweep, level)
    check_choice(method, "method", METHODS)
    auc, variance = sweep.roc_auc, delong_variance(sweep, worth)
    if method == "score":
        return score_interval(auc, variance, worth, level)
    margin = normal_quantile(level) * math.sqrt(variance)
    return checked_width(Interval(auc, max(auc - margin, 0.0), min(auc + margin, 1.0), math.sqrt(variance), level))


def delong_variance(sweep: Sweep, worth: tuple[float, float]) -> float:
    """The variance of the AUC, if the two classes are worth this many independent cases."""
    return sum(
        float(np.diff(shares) @ (placements - sweep.roc_auc) ** 2) / (cases - 1)
        for placements, shares, cases in zip(_placements(sweep), (sweep.tpr, sweep.fpr), worth, strict=True)
    )


def score_interval(auc: float, variance: float, worth: tuple[float, float], level: float) -> Interval:
    """Every true AUC from which the observed one is no surprise, as Wilson's interval is for a share."""
    positives, negatives = worth

    def usual_variance(area: float) -> float:
        """Hanley and McNeil's formula, with Newcombe's symmetric counts."""
        others = (positives + negatives) / 2 - 1
        return area * (1 - area) * (1 + others * ((1 - area) / (2 - area) + area / (1 + area))) / positives / negatives

    # Our own addition: scores that vary more than the formula expects widen the interval.
    stretch = max(1, variance / usual_variance(auc)) if 0 < auc < 1 else 1
    limit = normal_quantile(level) ** 2 * stretch

    def end(outside: float) -> float:
        inside = auc
        for _ in range(60):  # Halving the gap this often leaves less than a float can hold.
            middle = (inside + outside) / 2
            is_no_surprise = (auc - middle) ** 2 <= limit * usual_variance(middle)
            inside, outside = (middle, outside) if is_no_surprise else (inside, middle)
        return inside

    return Interval(auc, end(0.0), end(1.0), math.sqrt(variance), level)


def roc_band(sweep: Sweep) -> tuple[NDArray, NDArray, NDArray]:
    """FPRs from 0 to 1, and at each the two ends of the 95% interval for the TPR.

    The height is unsure because the positives are a sample, and again because the negatives, which set the threshold,
    are one. The two errors are independent, so they add as the sides of a right triangle do.
    """
    positives, negatives = checked_worth(sweep, 0.95)
    grid = np.linspace(0, 1, 201)
    heights = np.interp(grid, sweep.fpr, sweep.tpr)
    of_tpr = np.array([(each.low, each.high) for each in (wilson(tpr, positives) for tpr in heights)])
    of_fpr = np.array([(each.low, each.high) for each in (wilson(fpr, negatives) for fpr in grid)])
    # Left of the first negative the sample shows nothing, so there the curve may sink all the way to the floor.
    moved = np.interp(of_fpr, sweep.fpr, sweep.tpr) * np.minimum(1, of_fpr * negatives)
    down, up = np.hypot(of_tpr.T - heights, moved.T - heights)
    return grid, (heights - down).clip(0, 1), (heights + up).clip(0, 1)


def compare_aucs(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    pos_label: object = None,
    level: float = 0.95,
    method: str = "score",
) -> Comparison:
    """DeLong's paired test: do two models that scored the same cases differ in ROC-AUC?

    In a small sample it allows for a case that the sample lacks. `method="delong"` does not.
    """
    check_choice(method, "method", METHODS)
    models = []
    for name, y_score in (("score_a", score_a), ("score_b", score_b)):
        is_positive, scores = labels_and_scores(y_true, y_score, pos_label, name)
        sweep = sweep_thresholds(is_positive, scores)
        worth = checked_worth(sweep, level)
        models.append((sweep.roc_auc, case_placements(sweep, is_positive, scores)))
    check_same_rows(score_a=score_a, score_b=score_b)
    (auc_a, of_a), (auc_b, of_b) = models
    gaps = of_a - of_b
    variance = sum(group.var(ddof=1) / len(group) for group in (gaps[is_positive], gaps[~is_positive]))
    if np.abs(gaps).max() < 1e-15:
        warn(tr("The two models place every case alike against the other class, so there is no difference to test."))
    return paired_test(auc_a - auc_b, variance, worth if method == "score" else (), level)


def case_placements(sweep: Sweep, is_positive: NDArray, scores: NDArray) -> NDArray:
    """The placement of each of the cases that were counted into this sweep."""
    order = np.argsort(scores if sweep.lower_is_positive else -scores)
    rows = np.append(0, np.cumsum(np.diff(scores[order]) != 0))
    of_positives, of_negatives = _placements(sweep)
    placements = np.empty(len(scores))
    placements[order] = np.where(is_positive[order], of_positives[rows], of_negatives[rows])
    return placements


def paired_test(difference: float, variance: float, worth: Sequence[float], level: float = 0.95) -> Comparison:
    """The test of a difference between two means over the same cases, in classes that are worth this many."""
    error = math.sqrt(variance)
    # One case on which the models disagree would move the difference by up to 1/n, and the sample may lack it.
    allowed = max(error, UNSEEN * math.hypot(*(1 / cases for cases in worth)))
    if allowed < 1e-15 and abs(difference) > 1e-12:
        raise refusal(
            "The AUCs differ by {difference}, but by exactly as much on every case, so the uncertainty of the "
            "difference cannot be estimated. More cases are needed.",
            difference=difference_text(difference),
        )
    margin = normal_quantile(level) * allowed
    p_value = math.erfc(abs(difference) / allowed / math.sqrt(2)) if allowed >= 1e-15 else 1.0
    return Comparison(difference, max(difference - margin, -1.0), min(difference + margin, 1.0), error, p_value, level)


def checked_worth(sweep: Sweep, level: float) -> tuple[float, float]:
    """The number of independent cases in each class. What no interval can be made from is refused."""
    check_sweep(sweep)
    check_share(level, "level")
    if sweep.worth is None:
        raise refusal("An interval needs whole-number counts of cases: fractional weights hide how many there are.")
    if min(sweep.worth) < FEWEST:
        positives, negatives = map(count_text, sweep.worth)
        raise refusal(
            "An interval needs at least 2 positives and 2 negatives, but there are {positives} and {negatives}.",
            positives=positives,
            negatives=negatives,
        )
    return sweep.worth


def checked_width(interval: Interval) -> Interval:
    """The same interval, with a warning if it claims certainty."""
    if interval.high - interval.low < 1e-15:
        warn(
            tr(
                "The interval has width 0, which is not certainty: in this sample the classes do not overlap, or their "
                "scores tie, and that leaves no variation to measure."
            )
        )
    return interval


def _placements(sweep: Sweep) -> tuple[NDArray, NDArray]:
    """For each distinct score, the placement of a positive there and of a negative there; a tie counts half."""
    negatives_above = (sweep.fp[1:] + sweep.fp[:-1]) / 2
    positives_above = (sweep.tp[1:] + sweep.tp[:-1]) / 2
    return 1 - negatives_above / sweep.negatives, positives_above / sweep.positives
