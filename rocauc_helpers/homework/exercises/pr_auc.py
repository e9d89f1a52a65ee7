"""Homework 05: average precision, its baseline, and how it differs from ROC-AUC."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import average_precision, datasets, roc_auc, sweep_thresholds
from ...datasets.simulated import hump, labelled
from ...text.languages import tr, tr_later
from ..fixed import FixedQuestions
from ..matching import Model, matching_exercise
from ..questions import Exercise, Mistake, Share
from ..samples import all_differ, outcomes, paper_case, some_rows, table, two_class_inputs

FIXED = FixedQuestions(__file__)
TRAPEZOIDS = tr_later(
    "That joins the PR points with straight lines. Weight each gain in recall by the precision where it ends."
)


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
    ap_term = [
        Mistake("roc_term", tr("That is what this lead adds to ROC-AUC. AP takes TP / (TP + FP)."), 1 - last.fpr),
        Mistake("recall", tr("That is the recall there. AP takes the precision."), 1),
    ]
    auc_term = [
        Mistake("ap_term", tr("That is what this lead adds to AP. ROC-AUC takes 1 − FP / N."), last.precision),
        Mistake(
            "share_above", tr("That is the share of the lost leads above it. ROC-AUC counts those below."), last.fpr
        ),
    ]
    area = [
        Mistake("trapezoids", tr(TRAPEZOIDS), lines),
        Mistake(
            "every_threshold",
            tr("That averages precision over every threshold. Only those that pass a positive count."),
            plain_mean,
        ),
        Mistake("roc_auc", tr("That is the ROC-AUC. Average the precisions."), auc),
    ]
    constant = [
        Mistake(
            "half", tr("That is the ROC-AUC of constant scores. What is the precision when everything is flagged?"), 0.5
        ),
        Mistake("trapezoids", tr(TRAPEZOIDS), (1 + sweep.prevalence) / 2),
    ]
    return Exercise(
        [
            Share(
                "last_precision", last.precision, tr("Flag that lead and all above it. What share were won?"), ap_term
            ),
            Share("last_share_below", 1 - last.fpr, tr("What share of the lost leads score lower?"), auc_term),
            Share("paper_ap", ap, tr("Find the precision at each won lead in turn, and take their mean."), area),
            Share("constant_ap", sweep.prevalence, tr("One threshold flags every lead at once."), constant),
        ],
        (won, scores),
        table({tr("score"): scores, tr("outcome"): outcomes(won)}),
    )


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
    return FIXED.function("ap_from_scratch", average_precision, cases, mistakes)


def match_curves(random: RandomState) -> Exercise:
    models = [
        Model(
            "random_balanced",
            tr("Its scores say nothing, so precision stays near the prevalence. What is the prevalence here?"),
            labelled(hump(300, 0.1, 0.9), hump(300, 0.1, 0.9)),
        ),
        Model(
            "random_rare",
            tr("Its scores say nothing, and few of its cases are positive. What share of any alarms will be true?"),
            labelled(hump(100, 0.1, 0.9), hump(900, 0.1, 0.9)),
        ),
        Model(
            "negatives_first",
            tr("Its very highest scores are negatives. What does precision do as the positives then arrive?"),
            labelled(hump(200, 0.4, 0.8), hump(50, 0.8, 1), hump(350, 0, 0.4)),
        ),
        Model(
            "gradual",
            tr("Its first alarms are all true, and the negatives join in gradually."),
            labelled(hump(200, 0.25, 0.95), hump(400, 0.05, 0.7)),
        ),
    ]
    return matching_exercise(random, models, curves=["pr"])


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
    of_concave = [
        Mistake("roc_auc", tr("That is its ROC-AUC."), concave.roc_auc),
        Mistake("other_feature", tr("That is the other measurement's AP."), areas[0]),
    ]
    of_symmetry = [
        Mistake("roc_auc", tr("That is its ROC-AUC."), symmetry.roc_auc),
        Mistake("other_feature", tr("That is the other measurement's AP."), areas[1]),
    ]
    baseline = [Mistake("half", tr("That is the baseline of ROC-AUC. AP's depends on the data."), 0.5)]
    call = tr("scikit-learn's `average_precision_score` takes the outcomes and then the scores.")
    return Exercise(
        [
            Share("concave_ap", concave.average_precision, call, of_concave),
            Share("symmetry_ap", symmetry.average_precision, call, of_symmetry),
            Share(
                "ap_baseline", concave.prevalence, tr("What share of alarms raised at random would be true?"), baseline
            ),
            FIXED.choice("urgent_feature"),
        ],
        (malignant, scores[:, 0], scores[:, 1]),
    )


FLAWS = FIXED.claims("baseline", "small_sample", "moving", "ignoring", "rising", ending="flaw")
CLAIMS = FIXED.claims("thirtyfold", "small_sample", "moving", "ignoring", "rising")
EXERCISES = [on_paper, in_numpy, match_curves, FLAWS, on_real_data]
CHANGES = {2: {4: CLAIMS}}
