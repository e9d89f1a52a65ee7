"""Homework 03: the area under the ROC curve, as a share of pairs."""

from itertools import product
from math import comb

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import Sweep, datasets, roc_auc, sweep_thresholds
from ...datasets.simulated import hump, labelled
from ...text.languages import tr
from ..fixed import FixedQuestions
from ..matching import Model, matching_exercise
from ..questions import Count, Exercise, Mistake, Number, Share
from ..samples import all_differ, outcomes, paper_case, some_rows, table

FIXED = FixedQuestions(__file__)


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
    pairs = [
        Mistake(
            "all_pairs",
            tr("That counts pairs of any two leads. Each pair here has one won lead and one lost."),
            comb(len(won), 2),
        ),
        Mistake("sum", tr("Each won lead meets every lost lead, so the two counts multiply."), len(won)),
    ]
    area = [
        Mistake("tie_as_wrong", tr("A tie counts as wrong there. It should count half."), (gaps > 0).mean()),
        Mistake("tie_as_right", tr("A tie counts as right there. It should count half."), (gaps >= 0).mean()),
        Mistake(
            "reversed",
            tr("That is the share ranked wrongly. A pair is right when the won lead scores higher."),
            1 - auc,
        ),
    ]
    ratio = [
        Mistake("auc", tr("That is the AUC. The accuracy ratio gives a random model 0 and a perfect one 1."), auc),
        Mistake("not_doubled", tr("A perfect model would get 0.5 that way, and it should get 1."), auc - 0.5),
    ]
    negated = [
        Mistake(
            "unchanged", tr("Turning the order round is not an increasing rescaling. What happens to each pair?"), auc
        ),
        Mistake("half", tr("AUC can fall below 0.5. Look at what happens to each pair."), 0.5),
        Mistake("negative", tr("AUC is a share of pairs, so it cannot be negative."), -auc),
    ]
    return Exercise(
        [
            Count(
                "number_of_pairs", gaps.size, tr("Give the grid a row per won lead and a column per lost lead."), pairs
            ),
            Share("paper_auc", auc, tr("Score each cell of the grid 1, a half or 0, and take the mean."), area),
            Number("paper_ratio", 2 * auc - 1, tr("It follows from the AUC, with no more counting."), ratio),
            Share("negated_auc", 1 - auc, tr("Which pairs are right now, and what becomes of the tie?"), negated),
        ],
        (won, scores),
        table({tr("score"): scores, tr("outcome"): outcomes(won)}),
    )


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
    return FIXED.function("auc_by_grades", auc_by_grades, cases, mistakes)


def match_curves(random: RandomState) -> Exercise:
    models = [
        Model(
            "perfect",
            tr("Only the order matters, not how far apart the scores are. Is any pair wrong?"),
            labelled(hump(300, 0.2, 0.36), hump(300, 0, 0.16)),
        ),
        Model(
            "reversed",
            tr("Which class has the higher scores? Remember that high is on the left."),
            labelled(hump(300, 0.05, 0.7), hump(300, 0.3, 0.95)),
        ),
        Model(
            "two_scores",
            tr("It gives only two different scores. How many points can its curve have?"),
            labelled(np.repeat([0.9, 0.1], [210, 90]), np.repeat([0.9, 0.1], [60, 240])),
        ),
        Model(
            "overlapping",
            tr("Most pairs are right, some are wrong, and hardly any are tied."),
            labelled(hump(300, 0.3, 0.95), hump(300, 0.05, 0.7)),
        ),
    ]
    return matching_exercise(random, models, curves=["roc"])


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
    of_predictions = [
        Mistake("scores", tr("That comes from the scores. Your colleague passed `boosted >= 0.5`."), boosted.roc_auc),
        Mistake("accuracy", tr("That is the accuracy of those predictions, not their AUC."), cut.accuracy),
    ]
    of_scores = [
        Mistake("predictions", tr("That comes from the yes-or-no predictions. Pass the scores themselves."), hard),
        Mistake("other_model", tr("That is the logistic model's."), logistic.roc_auc),
    ]
    return Exercise(
        [
            Share("auc_of_predictions", hard, tr("Pass `boosted >= 0.5` in place of the scores."), of_predictions),
            Share("auc_of_scores", boosted.roc_auc, tr("Pass the outcomes first and `boosted` second."), of_scores),
            FIXED.choice("advice"),
        ],
        (opened, scores[:, 0], scores[:, 1]),
    )


FLAWS = FIXED.claims("meaning", "low", "rescaling", "crossing", "one_class", "random", ending="flaw")
CLAIMS = FIXED.claims("meaning", "low", "logarithm", "crossing", "one_class", "constant")
EXERCISES = [on_paper, in_numpy, match_curves, FLAWS, on_real_data]
CHANGES = {2: {4: CLAIMS}}
