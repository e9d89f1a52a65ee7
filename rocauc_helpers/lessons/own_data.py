"""Lesson 09: the parts of an evaluation, one for each cell, and the form."""

from ..evaluation import Evaluation, figures
from ..evaluation.form import form
from ..evaluation.result import study_of
from ..evaluation.views import View, view
from ..widgets import LiveFigure, Still

__all__ = ["areas", "comparisons", "curves", "decision", "distributions", "form", "groups"]


def areas(evaluation: Evaluation) -> View:
    """Both areas of each model, with their intervals and their chance levels."""
    return view(study_of(evaluation), "areas")


def curves(evaluation: Evaluation) -> Still:
    """The CAP, ROC and PR curves of all the models."""
    return figures.curves(study_of(evaluation))


def distributions(evaluation: Evaluation) -> list[View | LiveFigure]:
    """For each model, a caption and the signature figure with its slider."""
    study = study_of(evaluation)
    return [part for name in study.models for part in (view(study, "caption", name), figures.explorer(study, name))]


def decision(evaluation: Evaluation) -> View:
    """Each model's threshold, with the rates to expect on new cases and the counts on these."""
    return view(study_of(evaluation), "decision")


def groups(evaluation: Evaluation) -> View:
    """Each group at that threshold."""
    return view(study_of(evaluation), "groups")


def comparisons(evaluation: Evaluation) -> View:
    """The paired differences between the models."""
    return view(study_of(evaluation), "comparisons")
