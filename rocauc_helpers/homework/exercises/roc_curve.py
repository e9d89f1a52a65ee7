"""Homework 02: the confusion matrix, its rates and the ROC curve."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, sweep_thresholds, threshold_for_recall
from ...datasets.simulated import hump, labelled
from ...text.languages import sentences, tr, tr_later
from ..fixed import FixedQuestions
from ..matching import Model, matching_exercise
from ..questions import Choice, Count, Exercise, Mistake, Share
from ..samples import all_differ, outcomes, paper_case, some_rows, table, thresholds_to_try, two_class_inputs

FIXED = FixedQuestions(__file__)
AT_THE_THRESHOLD = tr_later("A score equal to the threshold is flagged too: the rule is `>=`.")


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
    tpr = [
        Mistake("strict", tr(AT_THE_THRESHOLD), strict.tpr),
        Mistake(
            "precision",
            tr("That is precision, a share of the flagged leads. TPR is a share of the actual positives."),
            cut.precision,
        ),
        Mistake(
            "by_all", tr("You divided by all the leads. TPR is a share of the actual positives."), cut.tp / len(won)
        ),
    ]
    fpr = [
        Mistake("strict", tr(AT_THE_THRESHOLD), strict.fpr),
        Mistake(
            "by_flagged",
            tr("You divided by the flagged leads. FPR is a share of the actual negatives."),
            1 - cut.precision,
        ),
        Mistake(
            "specificity", tr("That is the share of the negatives left alone. FPR is the share flagged."), 1 - cut.fpr
        ),
        Mistake(
            "by_all", tr("You divided by all the leads. FPR is a share of the actual negatives."), cut.fp / len(won)
        ),
    ]
    precision = [
        Mistake("strict", tr(AT_THE_THRESHOLD), strict.precision),
        Mistake(
            "tpr",
            tr("That is TPR, a share of the actual positives. Precision is a share of the flagged leads."),
            cut.tpr,
        ),
    ]
    points = [
        Mistake(
            "one_per_lead",
            tr("Check what tied leads share, and how many thresholds are needed besides the scores."),
            len(won),
        ),
        Mistake("splits_tie", tr("Tied leads share one threshold."), len(won) + 1),
        Mistake("no_origin", tr("The curve starts at (0, 0). Which threshold gives that point?"), len(won) - 2),
    ]
    return Exercise(
        [
            Share("paper_tpr", cut.tpr, tr("Fill in the confusion matrix first. TPR uses its top row."), tpr),
            Share("paper_fpr", cut.fpr, tr("Fill in the confusion matrix first. FPR uses its bottom row."), fpr),
            Share("paper_precision", cut.precision, tr("Of the flagged leads, what share were won?"), precision),
            Count(
                "number_of_points",
                len(sweep.thresholds),
                tr("List the thresholds, from flagging nobody downward."),
                points,
            ),
        ],
        (won, scores, cut.threshold),
        table({tr("score"): scores, tr("outcome"): outcomes(won)}),
    )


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
    return FIXED.function("roc_point", roc_point, cases, mistakes)


def match_curves(random: RandomState) -> Exercise:
    def two_humps(first: tuple[float, float], second: tuple[float, float]) -> NDArray:
        return np.append(hump(150, *first), hump(150, *second))

    models = [
        Model(
            "positives_first",
            tr("From the left, the threshold passes some positives alone, and then both classes together."),
            labelled(two_humps((0.6, 1), (0.05, 0.5)), hump(300, 0.05, 0.5)),
        ),
        Model(
            "negatives_last",
            tr("The threshold meets both classes together at first, and ends among negatives alone."),
            labelled(hump(300, 0.5, 0.95), two_humps((0.5, 0.95), (0, 0.4))),
        ),
        Model(
            "random",
            tr("Wherever you cut, compare the share of the top row flagged with the share of the bottom row."),
            labelled(hump(300, 0.3, 1), hump(300, 0.3, 1)),
        ),
        Model(
            "gradual",
            tr("The overlap grows and fades gradually. Would the curve have a sharp bend?"),
            labelled(hump(300, 0.25, 0.95), hump(300, 0.05, 0.75)),
        ),
    ]
    return matching_exercise(random, models, curves=["roc"])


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
    feature = {worse: tr("Draw a level line at the TPR that the clinic wants. Which curve reaches it further left?")}
    fpr = [
        Mistake("other_feature", tr("That is the other measurement's FPR."), other.fpr),
        Mistake(
            "by_flagged",
            tr("You divided by the flagged masses. FPR is a share of the benign ones."),
            1 - best.precision,
        ),
    ]
    precision = [
        Mistake("tpr", tr("That is TPR. The patient wants a share of the flagged masses."), best.tpr),
        Mistake("other_feature", tr("That is the other measurement's precision."), other.precision),
    ]
    how = tr("`rh.threshold_for_recall` takes a sweep and the TPR wanted, and gives the counts and rates there.")
    return Exercise(
        [
            Choice(
                "better_feature", better, tr("In this sample it finds enough of them with fewer false alarms."), feature
            ),
            Share("clinic_fpr", best.fpr, how, fpr),
            Share("share_malignant", best.precision, sentences(tr("This is precision."), how), precision),
        ],
        (malignant, scores[:, 0], scores[:, 1], wanted),
    )


FLAWS = FIXED.claims("alarm", "chance", "vertical", "infinity", "slant", ending="flaw")
CLAIMS = FIXED.claims("alarm", "lottery", "vertical", "infinity", "slant")
EXERCISES = [on_paper, in_numpy, match_curves, FLAWS, on_real_data]
CHANGES = {2: {4: CLAIMS}}
