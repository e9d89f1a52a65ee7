"""Judge a classifier by its scores: sort once, and count the positives and negatives above every threshold.

>>> import rocauc_helpers as rh
>>> rh.roc_auc([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.9])
0.75
"""

from .metrics.bootstrap import bootstrap_interval
from .metrics.confusion import Confusion
from .metrics.curves import accuracy_ratio, average_precision, cap_curve, precision_recall_curve, roc_auc, roc_curve
from .metrics.inputs import EvaluationWarning
from .metrics.multiclass import multiclass_auc, one_vs_rest
from .metrics.sweep import Sweep, sweep_thresholds
from .metrics.thresholds import threshold_by_cost, threshold_by_youden, threshold_for_precision, threshold_for_recall
from .metrics.uncertainty import Comparison, Interval, auc_interval, compare_aucs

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
    "cap_curve",
    "compare_aucs",
    "multiclass_auc",
    "one_vs_rest",
    "precision_recall_curve",
    "roc_auc",
    "roc_curve",
    "sweep_thresholds",
    "threshold_by_cost",
    "threshold_by_youden",
    "threshold_for_precision",
    "threshold_for_recall",
]
