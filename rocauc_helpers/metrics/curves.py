"""The three curves and the three areas in one call each, with scikit-learn's argument and return orders."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .sweep import sweep_thresholds


def roc_auc(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: object = None, sample_weight: ArrayLike | None = None
) -> float:
    """The area under the ROC curve: 1 is perfect, 0.5 is chance, and less is never flipped."""
    return sweep_thresholds(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight).roc_auc


def average_precision(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: object = None, sample_weight: ArrayLike | None = None
) -> float:
    """Precision averaged over the positives: the area under the PR curve, drawn in steps."""
    return sweep_thresholds(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight).average_precision


def accuracy_ratio(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: object = None, sample_weight: ArrayLike | None = None
) -> float:
    """The area between the CAP curve and the diagonal, as a share of a perfect model's."""
    return sweep_thresholds(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight).accuracy_ratio


def cap_curve(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: object = None, sample_weight: ArrayLike | None = None
) -> tuple[NDArray, NDArray, NDArray]:
    """The share of cases flagged, the TPR and the thresholds, from the highest threshold to the lowest."""
    sweep = sweep_thresholds(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight)
    return sweep.flagged_share.copy(), sweep.tpr.copy(), sweep.thresholds.copy()


def roc_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = True,
) -> tuple[NDArray, NDArray, NDArray]:
    """The FPR, the TPR and the thresholds, from the highest threshold to the lowest.

    `drop_intermediate` leaves out each point between two equal steps, except that of the top score.
    """
    sweep = sweep_thresholds(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight)
    keep = np.ones(len(sweep.thresholds), dtype=bool)
    if drop_intermediate:
        up, right = sweep.tp[2:] - sweep.tp[1:-1], sweep.fp[2:] - sweep.fp[1:-1]
        keep[2:-1] = (up[1:] != up[:-1]) | (right[1:] != right[:-1])
    rows = np.flatnonzero(keep)
    return sweep.fp[rows] / sweep.negatives, sweep.tp[rows] / sweep.positives, sweep.thresholds[rows]


def precision_recall_curve(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: object = None, sample_weight: ArrayLike | None = None
) -> tuple[NDArray, NDArray, NDArray]:
    """The precision, the recall and the thresholds, from the lowest threshold to the highest.

    As in scikit-learn, a last point with precision 1 and recall 0 is added, and has no threshold.
    """
    sweep = sweep_thresholds(y_true, y_score, pos_label=pos_label, sample_weight=sample_weight)
    return np.append(sweep.precision[:0:-1], 1.0), sweep.tpr[::-1].copy(), sweep.thresholds[:0:-1].copy()
