"""Homework 03: the area under the ROC curve, as a share of pairs."""

from itertools import product
from math import comb

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import Sweep, datasets, roc_auc, sweep_thresholds
from ...datasets.simulated import hump, labelled
from ..asking import QuestionFile
from ..questions import Exercise
from ..samples import all_differ, lead_table, paper_case, some_rows

ASK = QuestionFile(__file__)


def _gaps(y_true: NDArray, y_score: NDArray) -> NDArray:
    return np.subtract.outer(y_score[y_true], y_score[~y_true])


def on_paper(random: RandomState) -> Exercise:
    while True:
        rank = random.randint(1, 6)
        won, scores = paper_case(random, random.randint(8, 12), random.randint(3, 5), tie=range(rank, rank + 2))
        gaps, auc = _gaps(won, scores), roc_auc(won, scores)
        if (
            (gaps == 0).any()
            and 0.55 < auc < 0.95
            and all_differ(gaps.size, comb(len(won), 2), len(won))
            and all_differ(auc, (gaps > 0).mean(), (gaps >= 0).mean(), 1 - auc)
            and all_differ(2 * auc - 1, auc, auc - 0.5)
        ):
            break
    area = {"tie_as_wrong": (gaps > 0).mean(), "tie_as_right": (gaps >= 0).mean(), "reversed": 1 - auc}
    questions = [
        ASK.count("number_of_pairs", gaps.size, {"all_pairs": comb(len(won), 2), "sum": len(won)}),
        ASK.share("paper_auc", auc, area),
        ASK.number("paper_ratio", 2 * auc - 1, {"auc": auc, "not_doubled": auc - 0.5}),
        ASK.share("negated_auc", 1 - auc, {"unchanged": auc, "half": 0.5, "negative": -auc}),
    ]
    return Exercise(questions, (won, scores), lead_table(won, scores))


def auc_by_grades(positives: NDArray, negatives: NDArray) -> float:
    return Sweep.from_counts(-np.arange(len(positives)), positives, negatives).roc_auc


def in_numpy(_: RandomState) -> Exercise:
    def pairs(p: NDArray, n: NDArray) -> int:
        return p.sum() * n.sum()

    def right(p: NDArray, n: NDArray) -> float:
        return auc_by_grades(p, n) * pairs(p, n)

    def tied(p: NDArray, n: NDArray) -> float:
        return (p @ n) / pairs(p, n)

    random = RandomState(0)
    tables = [np.reshape(counts, (2, -1)) for size in (2, 4) for counts in product(range(3), repeat=size)]
    tables += [random.randint(0, 2 * grades, (2, grades)) for grades in (3, 3, 3, 4, 5, 8, 20)]
    tables.sort(key=lambda counts: (counts.sum(), counts.size))
    cases = [{"positives": p, "negatives": n} for p, n in tables if pairs(p, n)]
    mistakes = {
        "tie_as_wrong": lambda p, n: auc_by_grades(p, n) - tied(p, n) / 2,
        "tie_as_right": lambda p, n: auc_by_grades(p, n) + tied(p, n) / 2,
        "ties_dropped": lambda p, n: (auc_by_grades(p, n) - tied(p, n) / 2) / (1 - tied(p, n)),
        "reversed": lambda p, n: 1 - auc_by_grades(p, n),
        "flipped": lambda p, n: max(auc_by_grades(p, n), 1 - auc_by_grades(p, n)),
        "count": right,
        "by_cases": lambda p, n: right(p, n) / (p + n).sum(),
        "by_all_pairs": lambda p, n: right(p, n) / comb((p + n).sum(), 2),
    }
    return ASK.function("auc_by_grades", auc_by_grades, cases, mistakes)


def match_curves(random: RandomState) -> Exercise:
    models = {
        "perfect": labelled(hump(300, 0.2, 0.36), hump(300, 0, 0.16)),
        "reversed": labelled(hump(300, 0.05, 0.7), hump(300, 0.3, 0.95)),
        "two_scores": labelled(np.repeat([0.9, 0.1], [210, 90]), np.repeat([0.9, 0.1], [60, 240])),
        "overlapping": labelled(hump(300, 0.3, 0.95), hump(300, 0.05, 0.7)),
    }
    return ASK.matching(random, models, curves=["roc"])


def on_real_data(random: RandomState) -> Exercise:
    bank = datasets.bank_marketing(model=["logistic", "boosted"])
    while True:
        opened, scores = some_rows(random, bank, 2000)
        logistic, boosted = (sweep_thresholds(opened, column) for column in scores.T)
        cut = boosted.at(0.5)
        hard = (1 + cut.tpr - cut.fpr) / 2
        if (
            boosted.roc_auc > logistic.roc_auc + 0.01
            and all_differ(hard, boosted.roc_auc, cut.accuracy)
            and all_differ(boosted.roc_auc, hard, logistic.roc_auc)
        ):
            break
    questions = [
        ASK.share("auc_of_predictions", hard, {"scores": boosted.roc_auc, "accuracy": cut.accuracy}),
        ASK.share("auc_of_scores", boosted.roc_auc, {"predictions": hard, "other_model": logistic.roc_auc}),
        ASK.choice("advice"),
    ]
    return Exercise(questions, (opened, scores[:, 0], scores[:, 1]))


FLAWS = ASK.claims("meaning", "low", "rescaling", "crossing", "one_class", "random", ending="flaw")
CLAIMS = ASK.claims("meaning", "low", "logarithm", "crossing", "one_class", "constant")
EXERCISES = [on_paper, in_numpy, match_curves, FLAWS, on_real_data]
CHANGES = {2: {4: CLAIMS}}
