"""The simulated model that several lessons try on different mixes of positives and negatives."""

from ..datasets.simulated import labelled, overlapping_scores
from ..metrics import Sweep

PREVALENCES = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


def reweighted(positives: float, negatives: float) -> Sweep:
    """The "overlapping" scenario, each class weighted to the given size, so its ROC curve stays exactly the same."""
    y_true, y_score = labelled(*overlapping_scores(100, 100))
    return Sweep.from_counts(y_score, y_true * positives / 100, ~y_true * negatives / 100)
