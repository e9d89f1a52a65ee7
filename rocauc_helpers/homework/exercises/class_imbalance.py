"""Homework 04: what rare positives do, and do not do, to ROC-AUC and precision."""

from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, sweep_thresholds, threshold_for_recall
from ...datasets.simulated import even, hump, labelled
from ...text.languages import tr
from ..fixed import FixedQuestions
from ..matching import Model, matching_exercise
from ..questions import Count, Exercise, Mistake, Share
from ..samples import all_differ, some_rows, table, thresholds_to_try, two_class_inputs

FIXED = FixedQuestions(__file__)
FIVE_DECIMALS = 0.00001


def on_paper(random: RandomState) -> Exercise:
    while True:
        tp, fn, fp = random.randint(12, 40), random.randint(3, 10), random.randint(20, 90)
        negatives = 50 * random.randint(5, 13)
        precision, fpr = tp / (tp + fp), fp / negatives
        cases = tp + fn + negatives
        if (
            all_differ(precision, tp / (tp + fn), 1 - precision)
            and all_differ(negatives / cases, 0, (tp + fn) / cases)
            and all_differ(tp / (tp + 10 * fp), precision, precision / 10)
            and all_differ(fpr / 10, fpr)
        ):
            break
    now = [
        Mistake(
            "recall", tr("That is recall, a share of the failures. Precision is a share of the alarms."), tp / (tp + fn)
        ),
        Mistake("false_share", tr("That is the share of the alarms that are false."), 1 - precision),
    ]
    silent = [
        Mistake("zero", tr("It is right about every healthy machine, and there are many."), 0),
        Mistake("error_rate", tr("That is the share that it gets wrong."), (tp + fn) / cases),
    ]
    same_kind = [
        Mistake(
            "unchanged",
            tr("The new machines raise false alarms as often as the old ones. What happens to FP?"),
            precision,
        ),
        Mistake(
            "tenth", tr("Only FP grows tenfold. TP is in the denominator too, and stays as it was."), precision / 10
        ),
    ]
    easy = [Mistake("unchanged", tr("FP stays as it was, but FPR is a share of all the healthy machines."), fpr)]
    return Exercise(
        [
            Share("paper_precision", precision, tr("Of all the alarms, what share are real failures?"), now),
            Share("silent_accuracy", negatives / cases, tr("Which machines does it get right, out of all?"), silent),
            Share("precision_same_kind", tp / (tp + 10 * fp), tr("Write out the new table first."), same_kind),
            Share("fpr_easy", fpr / 10, tr("Write out the new table first. Only one count changes."), easy),
        ],
        (tp, fn, fp, negatives - fp),
        table({tr("failed"): [tp, fn], tr("healthy"): [fp, negatives - fp]}, [tr("alarm"), tr("no alarm")]),
    )


def on_paper_2(random: RandomState) -> Exercise:
    """FPR is so small here that to three decimals any large denominator gives it, so this asks for five."""
    while True:
        exercise = on_paper(random)
        tp, fn, fp, tn = exercise.data
        healthy = 10 * (fp + tn)
        by_all, by_tn, by_quiet = fp / (healthy + tp + fn), fp / (healthy - fp), fp / (healthy - fp + fn)
        near_misses = [round(each, decimals) for each in (by_all, by_tn, by_quiet) for decimals in (3, 4, 5)]
        if all(all_differ(fp / healthy, each, tolerance=FIVE_DECIMALS) for each in near_misses) and all_differ(
            tp / (tp + 10 * fp), tp / (10 * fp)
        ):
            break
    rounded = tr("You may have rounded too far. This one needs five decimals, or a fraction.")
    mistakes = [
        Mistake("unchanged", tr("FP stays as it was, but FPR is a share of all the healthy machines."), fp / (fp + tn)),
        Mistake("by_all", tr("You divided by all the machines. FPR is a share of the healthy ones."), by_all),
        Mistake("by_tn", tr("You divided by TN alone. The healthy machines are FP + TN."), by_tn),
        *(Mistake(f"rounded_to_{decimals}", rounded, round(fp / healthy, decimals)) for decimals in (2, 3, 4)),
    ]
    hint = tr("Write out the new table first. Only one count changes. Give five decimals, or a fraction.")
    exercise.questions = [*exercise.questions[:3], Share("fpr_easy", fp / healthy, hint, mistakes, FIVE_DECIMALS)]
    return exercise


def pr_point(y_true: NDArray, y_score: NDArray, threshold: float) -> tuple[float, float]:
    cut = sweep_thresholds(y_true, y_score).at(threshold)
    return cut.tpr, cut.precision


def in_numpy(_: RandomState) -> Exercise:
    cases = [{"y_true": y, "y_score": s, "threshold": t} for y, s in two_class_inputs() for t in thresholds_to_try(s)]
    mistakes = {
        "strict": lambda y, s, t: ((s[y] > t).mean(), y[s > t].mean()),
        "swapped": lambda y, s, t: pr_point(y, s, t)[::-1],
        "accuracy": lambda y, s, t: ((s[y] >= t).mean(), (y == (s >= t)).mean()),
        "specificity": lambda y, s, t: ((s[y] >= t).mean(), (s[~y] < t).mean()),
        "by_all": lambda y, s, t: ((y & (s >= t)).mean(), y[s >= t].mean()),
        "by_fp": lambda y, s, t: ((s[y] >= t).mean(), (s[y] >= t).sum() / (s[~y] >= t).sum()),
    }
    return FIXED.function("pr_point", pr_point, cases, mistakes)


def match_curves(random: RandomState) -> Exercise:
    rare, rivals, easy = hump(50, 0.6, 1), hump(200, 0.6, 1), hump(4800, 0, 0.4)
    models = [
        Model(
            "separated", tr("Can a threshold flag every positive and no negative?"), labelled(rare, hump(5000, 0, 0.4))
        ),
        Model(
            "mixed",
            tr("Some negatives sit among the positives. Are they a large share of the negatives? Of the alarms?"),
            labelled(rare, rivals, easy),
        ),
        Model(
            "spread",
            tr("The first alarms are all true. What must be flagged to reach the last positives?"),
            labelled(even(50), hump(5000, 0, 0.4)),
        ),
        Model("no_easy_negatives", tr("It has no easy negatives to keep its FPR small."), labelled(rare, rivals)),
    ]
    return matching_exercise(random, models, curves=["roc", "pr"])


def on_real_data(random: RandomState) -> Exercise:
    abalone = datasets.abalone()
    while True:
        old, scores = some_rows(random, abalone, 3000)
        wanted = int(random.randint(70, 91)) / 100
        sweep = sweep_thresholds(old, scores)
        cut = threshold_for_recall(sweep, wanted)
        if (
            cut.flagged_share < 0.25
            and cut.precision < 0.2
            and all_differ(cut.fp, cut.flagged, sweep.at(0.5).fp)
            and all_differ(cut.precision, cut.fpr, 1 - cut.precision, cut.tpr)
        ):
            break
    how = tr("`rh.threshold_for_recall` takes a sweep and the recall wanted, and gives the counts and rates there.")
    alarms = [
        Mistake("flagged", tr("That is every flagged abalone. Count only those that are not old."), cut.flagged),
        Mistake(
            "at_half",
            tr("That is the count at a threshold of 0.5, which finds too few of the old ones."),
            sweep.at(0.5).fp,
        ),
    ]
    precision = [
        Mistake("fpr", tr("That is FPR, a share of the young abalone. Take a share of the flagged ones."), cut.fpr),
        Mistake("false_share", tr("That is the share of the flagged abalone that are not old."), 1 - cut.precision),
        Mistake("recall", tr("That is recall, a share of the old abalone. Take a share of the flagged ones."), cut.tpr),
    ]
    return Exercise(
        [
            Count("abalone_false_alarms", cut.fp, how, alarms),
            Share("abalone_precision", cut.precision, how, precision),
            FIXED.choice("advice"),
        ],
        (old, scores, wanted),
    )


FLAWS = FIXED.claims("imbalance", "easy", "picture", "spread", ending="flaw")
CLAIMS = FIXED.claims("imbalance", "easy", "picture", "alarms")
EXERCISES = [on_paper, in_numpy, match_curves, FLAWS, on_real_data]
CHANGES = {2: {1: on_paper_2}, 3: {4: CLAIMS}}
