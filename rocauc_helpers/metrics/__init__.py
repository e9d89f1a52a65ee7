"""The numbers, with NumPy alone. These are the names that `import rocauc_helpers as rh` gives."""

from ..text.languages import set_language
from .bootstrap import bootstrap_interval
from .calibration import brier_score, calibration_curve
from .confusion import Confusion
from .curves import accuracy_ratio, average_precision, cap_curve, precision_recall_curve, roc_auc, roc_curve
from .inputs import EvaluationWarning
from .intervals import Interval
from .multiclass import multiclass_auc, one_vs_rest
from .sweep import Sweep, sweep_thresholds
from .thresholds import (
    threshold_by_cost,
    threshold_by_youden,
    threshold_for_fpr,
    threshold_for_precision,
    threshold_for_recall,
)
from .uncertainty import Comparison, auc_interval, compare_aucs

__all__ = [
    "Comparison",
    "Confusion",
    "EvaluationWarning",
    "Interval",
    "Sweep",
    "accuracy_ratio",
    "auc_interval",
    "average_precision",
    "bootstrap_interval",
    "brier_score",
    "calibration_curve",
    "cap_curve",
    "compare_aucs",
    "multiclass_auc",
    "one_vs_rest",
    "precision_recall_curve",
    "roc_auc",
    "roc_curve",
    "set_language",
    "sweep_thresholds",
    "threshold_by_cost",
    "threshold_by_youden",
    "threshold_for_fpr",
    "threshold_for_precision",
    "threshold_for_recall",
]
