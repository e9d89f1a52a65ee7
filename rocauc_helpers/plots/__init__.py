"""A Sweep in, a matplotlib figure out."""

from .curves import cap, compare, pr, roc
from .signature import score_matrix

__all__ = ["cap", "compare", "pr", "roc", "score_matrix"]
