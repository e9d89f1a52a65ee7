"""A Sweep in, a matplotlib figure out. `__all__` is for users, and the other names for the lessons' own figures."""

from .curves import CAP, PR, ROC, cap, compare, frame, model_look, pr, roc, shade_below
from .panel import CurvePanel
from .probabilities import calibration
from .signature import SignatureFigure, figure_for, lay_out, score_matrix

__all__ = ["calibration", "cap", "compare", "pr", "roc", "score_matrix"]
