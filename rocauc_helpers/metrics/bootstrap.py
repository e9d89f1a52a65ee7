"""How far either area could move on another sample, found by drawing the cases again with replacement."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..text import refusal, tr, with_progress
from .areas import area_under_roc, mean_precision
from .inputs import check_choice, check_number
from .intervals import Interval, wilson
from .sweep import Sweep
from .uncertainty import checked_width, checked_worth, score_interval

AREAS = {"roc_auc": area_under_roc, "average_precision": mean_precision}
MOST_RESAMPLES = 100_000
CASES_PER_ROW_DRAW = 8  # Drawing one row's count takes about as long as drawing this many single cases.


def bootstrap_interval(
    sweep: Sweep,
    *,
    metric: str = "roc_auc",
    level: float = 0.95,
    resamples: int = 2000,
    seed: int = 0,
    progress: Callable[[range], Iterable[int]] | None = None,
    method: str = "score",
) -> Interval:
    """An interval for "roc_auc" or "average_precision", from how much it varies among resamples.

    Positives and negatives are drawn separately, so each resample keeps their numbers. `method="percentile"` gives the
    middle of the resamples, which is often too narrow. A long run shows a bar: pass `progress=iter` for none.
    """
    worth = checked_worth(sweep, level)
    if sweep.tp.dtype.kind != "i":
        raise refusal("These counts are weighted, so take the intervals from their evaluation.")
    check_choice(metric, "metric", AREAS)
    check_choice(method, "method", ["score", "percentile"])
    check_number(resamples, "resamples", 100, MOST_RESAMPLES, whole=True)
    check_number(seed, "seed", 0, whole=True)

    tp, fp = _corners(sweep, merge_positives=metric == "roc_auc")
    rng = np.random.default_rng(int(seed))
    areas = np.empty(int(resamples))
    draws = range(len(areas))
    for index in progress(draws) if progress else with_progress(draws, tr("Resampling")):
        areas[index] = AREAS[metric](resample(tp, rng), resample(fp, rng))
    estimate, variance = getattr(sweep, metric), float(areas.var(ddof=1))
    if method == "percentile":
        low, high = np.quantile(areas, [(1 - level) / 2, (1 + level) / 2]).tolist()
        return checked_width(Interval(estimate, low, high, math.sqrt(variance), level))
    if metric == "roc_auc":
        return score_interval(estimate, variance, worth, level)
    return precision_interval(estimate, variance, worth[0], level)


def precision_interval(estimate: float, variance: float, positives: float, level: float = 0.95) -> Interval:
    """The average precision is a mean over the positives, so it gets Wilson's interval for that many cases.

    If the resamples vary more than a share of so many would, it gets the interval for fewer.
    """
    spread = estimate * (1 - estimate)
    cases = spread / variance if variance * positives > spread > 0 else positives
    return replace(wilson(estimate, cases, level), standard_error=math.sqrt(variance))


def resample(running_count: NDArray, rng: np.random.Generator) -> NDArray:
    """One class's running count after its cases are drawn again. They are already in order, so nothing is sorted."""
    cases = int(running_count[-1])
    if cases > CASES_PER_ROW_DRAW * len(running_count):
        return rng.multinomial(cases, np.diff(running_count, prepend=0) / cases).cumsum()
    times_drawn = np.bincount(rng.integers(1, cases + 1, size=cases), minlength=cases + 1)
    return times_drawn.cumsum().take(running_count)


def resampled(sweep: Sweep, rng: np.random.Generator) -> Sweep:
    """The sweep of one resample."""
    return Sweep.from_counts(sweep.thresholds[1:], np.diff(resample(sweep.tp, rng)), np.diff(resample(sweep.fp, rng)))


def _corners(sweep: Sweep, merge_positives: bool) -> tuple[NDArray, NDArray]:
    """The sweep without the rows inside a run of one class, where the order makes no difference to the area."""
    inside_run = sweep.tp[2:] == sweep.tp[:-2]
    if merge_positives:  # Precision changes along a run of positives, so average precision keeps those rows.
        inside_run |= sweep.fp[2:] == sweep.fp[:-2]
    keep = np.concatenate(([True], ~inside_run, [True]))
    return sweep.tp[keep], sweep.fp[keep]
