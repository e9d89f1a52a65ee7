"""From a user's scores to a decision: the numbers, the cautions, the report and the form."""

from .entry import evaluate
from .result import Evaluation

__all__ = ["Evaluation", "evaluate"]
