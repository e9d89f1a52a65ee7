"""Homework 04: what rare positives do, and do not do, to ROC-AUC and precision."""

from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, sweep_thresholds, threshold_for_recall
from ...datasets.simulated import even, hump, labelled
from ...text import tr
from ..asking import QuestionFile
from ..questions import Exercise
from ..samples import all_differ, some_rows, table, thresholds_to_try, two_class_inputs

ASK = QuestionFile(__file__)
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
    questions = [
        ASK.share("paper_precision", precision, {"recall": tp / (tp + fn), "false_share": 1 - precision}),
        ASK.share("silent_accuracy", negatives / cases, {"zero": 0, "error_rate": (tp + fn) / cases}),
        ASK.share("precision_same_kind", tp / (tp + 10 * fp), {"unchanged": precision, "tenth": precision / 10}),
        ASK.share("fpr_easy", fpr / 10, {"unchanged": fpr}),
    ]
    return Exercise(
        questions,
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
    mistakes = {
        "unchanged": fp / (fp + tn),
        "by_all": by_all,
        "by_tn": by_tn,
        **{f"rounded_to_{decimals}": round(fp / healthy, decimals) for decimals in (2, 3, 4)},
    }
    exercise.questions = [
        *exercise.questions[:3],
        ASK.share("fpr_easy", fp / healthy, mistakes, hints="fpr_easy_2", tolerance=FIVE_DECIMALS),
    ]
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
    return ASK.function("pr_point", pr_point, cases, mistakes)


def match_curves(random: RandomState) -> Exercise:
    rare, rivals, easy = hump(50, 0.6, 1), hump(200, 0.6, 1), hump(4800, 0, 0.4)
    models = {
        "separated": labelled(rare, hump(5000, 0, 0.4)),
        "mixed": labelled(rare, rivals, easy),
        "spread": labelled(even(50), hump(5000, 0, 0.4)),
        "no_easy_negatives": labelled(rare, rivals),
    }
    return ASK.matching(random, models, curves=["roc", "pr"])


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
    precision = {"fpr": cut.fpr, "false_share": 1 - cut.precision, "recall": cut.tpr}
    questions = [
        ASK.count("abalone_false_alarms", cut.fp, {"flagged": cut.flagged, "at_half": sweep.at(0.5).fp}),
        ASK.share("abalone_precision", cut.precision, precision),
        ASK.choice("advice"),
    ]
    return Exercise(questions, (old, scores, wanted))


FLAWS = ASK.claims("imbalance", "easy", "picture", "spread", ending="flaw")
CLAIMS = ASK.claims("imbalance", "easy", "picture", "alarms")
EXERCISES = [on_paper, in_numpy, match_curves, FLAWS, on_real_data]
CHANGES = {2: {1: on_paper_2}, 3: {4: CLAIMS}}
