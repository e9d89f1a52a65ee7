"""Whether scores can be read as probabilities."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..text import refusal, score_text
from .inputs import as_column, as_counts, as_numbers, check_number, check_same_rows, distinct_labels, is_self_evident
from .intervals import Interval, wilson, with_odds_times
from .sweep import Sweep, check_sweep, sweep_thresholds

SLACK = 1e-6  # A sum of probabilities can pass 0 or 1 by this much through rounding alone, in float32.
MOST_BINS = 1000


def brier_score(
    y_true: ArrayLike, y_prob: ArrayLike, *, pos_label: object = None, sample_weight: ArrayLike | None = None
) -> float:
    """The mean squared gap between the probability and the outcome, 1 or 0. Lower is better.

    >>> brier_score([0, 1], [0.5, 1])
    0.125
    """
    labels, said = as_column(y_true, "y_true"), as_numbers(as_column(y_prob, "y_prob"), "y_prob")
    found, positive = distinct_labels(labels), 1 if pos_label is None else pos_label
    if len(found) > 1 or not (found[0] == positive or is_self_evident([*found, positive])):
        return brier(sweep_thresholds(y_true, y_prob, pos_label=pos_label, sample_weight=sample_weight))
    # Cases of one class have no curve, but they do have a Brier score.
    check_same_rows(y_true=y_true, y_prob=y_prob, **({} if sample_weight is None else {"sample_weight": sample_weight}))
    _check_range(said.min(), said.max())
    weights = np.ones(len(said)) if sample_weight is None else as_counts(sample_weight, "sample_weight")
    if not weights.any():
        raise refusal("The weights add up to 0.")
    return float(np.average((said.clip(0, 1) - (labels == positive)) ** 2, weights=weights))


def calibration_curve(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    n_bins: int = 10,
) -> tuple[NDArray, NDArray]:
    """The share that is positive and the mean probability, in about equal groups from the lowest scores up.

    Tied scores share a group, so there may be fewer than `n_bins`.
    """
    sweep = sweep_thresholds(y_true, y_prob, pos_label=pos_label, sample_weight=sample_weight)
    check_probabilities(sweep)
    return calibration_bins(sweep, n_bins)[:2]


def brier(sweep: Sweep) -> float:
    """The Brier score of a sweep's cases."""
    check_probabilities(sweep)
    said = _chances(sweep)
    squares = np.diff(sweep.tp) @ (1 - said) ** 2 + np.diff(sweep.fp) @ said**2
    return float(squares / (sweep.positives + sweep.negatives))


def calibration_bins(sweep: Sweep, bins: int = 10) -> tuple[NDArray, NDArray, NDArray]:
    """The share that is positive, the mean score and the share of all cases, in about equal groups from low to high.

    Tied scores share a group, so the order of the rows plays no part.
    """
    rows = _bin_rows(sweep, bins)
    cases = sweep.tp + sweep.fp
    score_totals = np.add.reduceat(np.diff(cases) * _chances(sweep), rows[:-1])
    sizes = np.diff(cases[rows])
    return (np.diff(sweep.tp[rows]) / sizes)[::-1], (score_totals / sizes)[::-1], (sizes / cases[-1])[::-1]


def calibration_intervals(sweep: Sweep, bins: int = 10) -> list[Interval]:
    """The 95% interval of each share in `calibration_bins`. There are none if weights hide the number of cases."""
    if sweep.worth is None:
        return []
    rows, (positives, negatives) = _bin_rows(sweep, bins), sweep.worth
    # Count the independent cases in each group, and give the classes their weights back afterwards.
    groups = zip(np.diff(sweep.tpr[rows]) * positives, np.diff(sweep.fpr[rows]) * negatives, strict=True)
    factor = (sweep.positives / positives) / (sweep.negatives / negatives)
    return [with_odds_times(wilson(tp / (tp + fp), tp + fp), factor) for tp, fp in groups][::-1]


def are_probabilities(sweep: Sweep) -> bool:
    """Whether the scores could be the chances of being positive."""
    return not sweep.lower_is_positive and bool(sweep.thresholds[-1] >= -SLACK and sweep.thresholds[1] <= 1 + SLACK)


def check_probabilities(sweep: Sweep) -> None:
    check_sweep(sweep)
    if sweep.lower_is_positive:
        raise refusal("Low scores mean positive here, so the scores are not the chances of being positive.")
    _check_range(sweep.thresholds[-1], sweep.thresholds[1])


def _check_range(lowest: float, highest: float) -> None:
    if lowest < -SLACK or highest > 1 + SLACK:
        low, high = score_text(lowest), score_text(highest, within=abs(highest - 1) / 10 or 1)
        raise refusal(
            "Probabilities lie between 0 and 1, but these scores run from {low} to {high}.", low=low, high=high
        )


def _chances(sweep: Sweep) -> NDArray:
    return sweep.thresholds[1:].astype(float).clip(0, 1)


def _bin_rows(sweep: Sweep, bins: int) -> NDArray:
    check_number(bins, "n_bins", 1, MOST_BINS, whole=True)
    starts, sizes = bins * sweep.flagged_share[:-1], bins * np.diff(sweep.flagged_share)
    # A tie that could fill a group is placed by its middle, or it would swallow the few scores above it.
    groups = np.floor((starts + sizes * (sizes >= 1) / 2) * (1 + 1e-12)).clip(max=bins - 1)
    return np.flatnonzero(np.diff(groups, prepend=-1, append=bins))
