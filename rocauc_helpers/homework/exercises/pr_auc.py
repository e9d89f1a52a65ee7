"""Homework 05: average precision, its baseline, and how it differs from ROC-AUC."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import average_precision, datasets, roc_auc, sweep_thresholds
from ...datasets.simulated import hump, labelled
from ..asking import QuestionFile
from ..questions import Exercise
from ..samples import all_differ, lead_table, paper_case, some_rows, two_class_inputs

ASK = QuestionFile(__file__)


def _by_trapezoids(y_true: NDArray, y_score: NDArray, start: float | None = 1) -> float:
    """`start` is the precision assumed at recall 0. With None, the area begins at the first real point."""
    sweep = sweep_thresholds(y_true, y_score)
    if start is None:
        return float(np.trapezoid(sweep.precision[1:], sweep.tpr[1:]))
    return float(np.trapezoid(np.append(start, sweep.precision[1:]), sweep.tpr))


def _over_thresholds(y_true: NDArray, y_score: NDArray) -> float:
    return sweep_thresholds(y_true, y_score).precision[1:].mean()


def on_paper(random: RandomState) -> Exercise:
    while True:
        won, scores = paper_case(random, random.randint(9, 13), random.randint(3, 5))
        sweep = sweep_thresholds(won, scores)
        ap, auc, last = sweep.average_precision, sweep.roc_auc, sweep.at(scores[won].min())
        lines, plain_mean = _by_trapezoids(won, scores), _over_thresholds(won, scores)
        if (
            auc > 0.5
            and all_differ(last.precision, 1 - last.fpr, 1)
            and all_differ(1 - last.fpr, last.precision, last.fpr)
            and all_differ(ap, lines, plain_mean, auc)
            and all_differ(sweep.prevalence, 0.5, (1 + sweep.prevalence) / 2)
        ):
            break
    questions = [
        ASK.share("last_precision", last.precision, {"roc_term": 1 - last.fpr, "recall": 1}),
        ASK.share("last_share_below", 1 - last.fpr, {"ap_term": last.precision, "share_above": last.fpr}),
        ASK.share("paper_ap", ap, {"trapezoids": lines, "every_threshold": plain_mean, "roc_auc": auc}),
        ASK.share("constant_ap", sweep.prevalence, {"half": 0.5, "trapezoids": (1 + sweep.prevalence) / 2}),
    ]
    return Exercise(questions, (won, scores), lead_table(won, scores))


def in_numpy(_: RandomState) -> Exercise:
    cases = [{"y_true": y, "y_score": s} for y, s in two_class_inputs()]
    mistakes = {
        "trapezoids": _by_trapezoids,
        "trapezoids_from_first": lambda y, s: _by_trapezoids(y, s, None),
        "trapezoids_from_zero": lambda y, s: _by_trapezoids(y, s, 0),
        "trapezoids_after_step": lambda y, s: _by_trapezoids(y, s, y[s == s.max()].mean()),
        "every_threshold": _over_thresholds,
        "every_case": lambda y, s: np.mean([y[s >= score].mean() for score in s]),
        "strict": lambda y, s: np.mean([y[s > score].mean() for score in s[y]]),
        "by_all": lambda y, s: average_precision(y, s) * y.mean(),
        "sum": lambda y, s: average_precision(y, s) * y.sum(),
        "roc_auc": roc_auc,
    }
    return ASK.function("ap_from_scratch", average_precision, cases, mistakes)


def match_curves(random: RandomState) -> Exercise:
    models = {
        "random_balanced": labelled(hump(300, 0.1, 0.9), hump(300, 0.1, 0.9)),
        "random_rare": labelled(hump(100, 0.1, 0.9), hump(900, 0.1, 0.9)),
        "negatives_first": labelled(hump(200, 0.4, 0.8), hump(50, 0.8, 1), hump(350, 0, 0.4)),
        "gradual": labelled(hump(200, 0.25, 0.95), hump(400, 0.05, 0.7)),
    }
    return ASK.matching(random, models, curves=["pr"])


def on_real_data(random: RandomState) -> Exercise:
    masses = datasets.breast_cancer(feature=["concave points error", "worst symmetry"])
    while True:
        malignant, scores = some_rows(random, masses, 350)
        concave, symmetry = (sweep_thresholds(malignant, column) for column in scores.T)
        areas = (symmetry.average_precision, concave.average_precision, symmetry.roc_auc)
        disagree = concave.roc_auc > symmetry.roc_auc + 0.02 and areas[0] > areas[1] + 0.02
        if (
            disagree
            and symmetry.top(30).tp >= concave.top(30).tp + 3
            and all_differ(concave.average_precision, concave.roc_auc, symmetry.average_precision)
            and all_differ(*areas)
            and all_differ(concave.prevalence, 0.5)
        ):
            break
    questions = [
        ASK.share("concave_ap", concave.average_precision, {"roc_auc": concave.roc_auc, "other_feature": areas[0]}),
        ASK.share("symmetry_ap", symmetry.average_precision, {"roc_auc": symmetry.roc_auc, "other_feature": areas[1]}),
        ASK.share("ap_baseline", concave.prevalence, {"half": 0.5}),
        ASK.choice("urgent_feature"),
    ]
    return Exercise(questions, (malignant, scores[:, 0], scores[:, 1]))


FLAWS = ASK.claims("baseline", "small_sample", "moving", "ignoring", "rising", ending="flaw")
CLAIMS = ASK.claims("thirtyfold", "small_sample", "moving", "ignoring", "rising")
EXERCISES = [on_paper, in_numpy, match_curves, FLAWS, on_real_data]
CHANGES = {2: {4: CLAIMS}}
