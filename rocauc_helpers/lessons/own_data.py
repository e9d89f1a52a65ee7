"""Lesson 09: the parts of an evaluation, one for each cell, and the form."""

from ..evaluation import Evaluation, figures, views
from ..evaluation.form import form
from ..evaluation.page import Page
from ..evaluation.result import study_of
from ..widgets.live import LiveFigure
from ..widgets.scene import Still

__all__ = ["areas", "comparisons", "curves", "decision", "distributions", "form", "groups"]


def areas(evaluation: Evaluation) -> Page:
    """Both areas of each model, with their intervals and their chance levels."""
    return views.areas(study_of(evaluation))


def curves(evaluation: Evaluation) -> Still:
    """The CAP, ROC and PR curves of all the models."""
    return figures.curves(study_of(evaluation))


def distributions(evaluation: Evaluation) -> list[Page | LiveFigure]:
    """For each model, a caption and the signature figure with its slider."""
    return figures.distributions(study_of(evaluation), list(evaluation.sweeps))


def decision(evaluation: Evaluation) -> Page:
    """Each model's threshold, with the rates to expect on new cases and the counts on these."""
    return views.decision(study_of(evaluation))


def groups(evaluation: Evaluation) -> Page:
    """Each group at that threshold."""
    return views.groups(study_of(evaluation))


def comparisons(evaluation: Evaluation) -> Page:
    """The paired differences between the models."""
    return views.comparisons(study_of(evaluation))
