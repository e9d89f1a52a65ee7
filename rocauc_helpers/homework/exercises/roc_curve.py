"""Homework 02: the confusion matrix, its rates and the ROC curve."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, sweep_thresholds, threshold_for_recall
from ...datasets.simulated import hump, labelled
from ..asking import QuestionFile
from ..questions import Exercise
from ..samples import all_differ, lead_table, paper_case, some_rows, thresholds_to_try, two_class_inputs

ASK = QuestionFile(__file__)


def on_paper(random: RandomState) -> Exercise:
    while True:
        rank = random.randint(3, 6)
        won, scores = paper_case(random, random.randint(11, 16), random.randint(4, 7), tie=range(rank, rank + 3))
        sweep = sweep_thresholds(won, scores)
        cut, strict = sweep.top(rank + 3), sweep.top(rank)
        if (
            cut.tpr > cut.fpr
            and all_differ(cut.tpr, strict.tpr, cut.precision, cut.tp / len(won))
            and all_differ(cut.fpr, strict.fpr, 1 - cut.precision, 1 - cut.fpr, cut.fp / len(won))
            and all_differ(cut.precision, strict.precision, cut.tpr)
        ):
            break
    tpr = {"strict": strict.tpr, "precision": cut.precision, "by_all": cut.tp / len(won)}
    fpr = {
        "strict": strict.fpr,
        "by_flagged": 1 - cut.precision,
        "specificity": 1 - cut.fpr,
        "by_all": cut.fp / len(won),
    }
    points = {"one_per_lead": len(won), "splits_tie": len(won) + 1, "no_origin": len(won) - 2}
    questions = [
        ASK.share("paper_tpr", cut.tpr, tpr),
        ASK.share("paper_fpr", cut.fpr, fpr),
        ASK.share("paper_precision", cut.precision, {"strict": strict.precision, "tpr": cut.tpr}),
        ASK.count("number_of_points", len(sweep.thresholds), points),
    ]
    return Exercise(questions, (won, scores, cut.threshold), lead_table(won, scores))


def roc_point(y_true: NDArray, y_score: NDArray, threshold: float) -> tuple[float, float]:
    cut = sweep_thresholds(y_true, y_score).at(threshold)
    return cut.fpr, cut.tpr


def in_numpy(_: RandomState) -> Exercise:
    cases = [
        {"y_true": y, "y_score": s, "threshold": threshold}
        for y, s in two_class_inputs()
        for threshold in [*thresholds_to_try(s), 100.0]
    ]
    mistakes = {
        "strict": lambda y, s, t: ((s[~y] > t).mean(), (s[y] > t).mean()),
        "swapped": lambda y, s, t: roc_point(y, s, t)[::-1],
        "precision": lambda y, s, t: ((s[~y] >= t).mean(), y[s >= t].mean()),
        "fpr_by_flagged": lambda y, s, t: ((~y)[s >= t].mean(), (s[y] >= t).mean()),
        "by_all": lambda y, s, t: ((~y & (s >= t)).mean(), (y & (s >= t)).mean()),
        "specificity": lambda y, s, t: ((s[~y] < t).mean(), (s[y] >= t).mean()),
        "counts": lambda y, s, t: ((s[~y] >= t).sum(), (s[y] >= t).sum()),
        "flags_low": lambda y, s, t: roc_point(y, -s, -t),
        "counts_low": lambda y, s, t: 1 - np.array(roc_point(y, s, t)),
    }
    return ASK.function("roc_point", roc_point, cases, mistakes)


def match_curves(random: RandomState) -> Exercise:
    def two_humps(first: tuple[float, float], second: tuple[float, float]) -> NDArray:
        return np.append(hump(150, *first), hump(150, *second))

    models = {
        "positives_first": labelled(two_humps((0.6, 1), (0.05, 0.5)), hump(300, 0.05, 0.5)),
        "negatives_last": labelled(hump(300, 0.5, 0.95), two_humps((0.5, 0.95), (0, 0.4))),
        "random": labelled(hump(300, 0.3, 1), hump(300, 0.3, 1)),
        "gradual": labelled(hump(300, 0.25, 0.95), hump(300, 0.05, 0.75)),
    }
    return ASK.matching(random, models, curves=["roc"])


def on_real_data(random: RandomState) -> Exercise:
    masses = datasets.breast_cancer(feature=["mean texture", "worst symmetry"])
    while True:
        malignant, scores = some_rows(random, masses, 400)
        wanted = int(random.randint(70, 96)) / 100
        sweeps = [sweep_thresholds(malignant, column) for column in scores.T]
        cuts = dict(zip(["texture", "symmetry"], (threshold_for_recall(each, wanted) for each in sweeps), strict=True))
        better, worse = sorted(cuts, key=lambda name: cuts[name].fp)
        best, other = cuts[better], cuts[worse]
        if (
            best.fp + 3 <= other.fp
            and all_differ(best.fpr, other.fpr, 1 - best.precision)
            and all_differ(best.precision, best.tpr, other.precision)
        ):
            break
    questions = [
        ASK.choice("better_feature", better),
        ASK.share("clinic_fpr", best.fpr, {"other_feature": other.fpr, "by_flagged": 1 - best.precision}),
        ASK.share("share_malignant", best.precision, {"tpr": best.tpr, "other_feature": other.precision}),
    ]
    return Exercise(questions, (malignant, scores[:, 0], scores[:, 1], wanted))


FLAWS = ASK.claims("alarm", "chance", "vertical", "infinity", "slant", ending="flaw")
CLAIMS = ASK.claims("alarm", "lottery", "vertical", "infinity", "slant")
EXERCISES = [on_paper, in_numpy, match_curves, FLAWS, on_real_data]
CHANGES = {2: {4: CLAIMS}}
