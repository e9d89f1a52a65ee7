"""Homework 03: the area under the ROC curve, as a share of pairs."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, roc_auc, sweep_thresholds
from ...datasets.simulated import hump, labelled
from ..functions import Function
from ..matching import matching_exercise
from ..questions import Choice, Count, Exercise, Number, Share
from ..samples import all_differ, paper_case, some_rows, table, two_class_inputs

TIE_AS_WRONG = "A tie counts as wrong there. It should count half."
TIE_AS_RIGHT = "A tie counts as right there. It should count half."


def _gaps(y_true: NDArray, y_score: NDArray) -> NDArray:
    return np.subtract.outer(y_score[y_true], y_score[~y_true])


def on_paper(random: RandomState) -> Exercise:
    while True:
        rank = random.randint(1, 6)
        won, scores = paper_case(random, random.randint(8, 12), random.randint(3, 5), tie=range(rank, rank + 2))
        gaps, auc = _gaps(won, scores), roc_auc(won, scores)
        if (gaps == 0).any() and 0.55 < auc < 0.95 and all_differ(auc, 1 - auc, 2 * auc - 1):
            break
    pairs = {
        "That counts pairs of any two leads. Each pair here has one won lead and one lost.": (
            len(won) * (len(won) - 1) / 2
        ),
        "Each won lead meets every lost lead, so the two counts multiply.": len(won),
    }
    area = {
        TIE_AS_WRONG: (gaps > 0).mean(),
        TIE_AS_RIGHT: (gaps >= 0).mean(),
        "That is the share ranked wrongly. A pair is right when the won lead scores higher.": 1 - auc,
    }
    ratio = {
        "That is the ROC-AUC. The accuracy ratio gives a random model 0 and a perfect one 1.": auc,
        "A perfect model would get 0.5 that way, and it should get 1.": auc - 0.5,
    }
    negated = {
        "Turning the order round is not an increasing rescaling. What happens to each pair?": auc,
        "ROC-AUC can fall below 0.5. Look at what happens to each pair.": 0.5,
        "ROC-AUC is a share of pairs, so it cannot be negative.": -auc,
    }
    return Exercise(
        [
            Count("number_of_pairs", gaps.size, "Give the grid a row per won lead and a column per lost lead.", pairs),
            Share("paper_auc", auc, "Score each cell of the grid 1, a half or 0, and take the mean.", area),
            Number("paper_ratio", 2 * auc - 1, "It follows from the ROC-AUC, with no more counting.", ratio),
            Share("negated_auc", 1 - auc, "Which pairs are right now, and what becomes of the tie?", negated),
        ],
        (won, scores),
        table({"score": scores, "outcome": np.where(won, "won", "lost")}),
    )


def in_numpy(_: RandomState) -> Exercise:
    def pairs_right(y: NDArray, s: NDArray) -> float:
        return roc_auc(y, s) * _gaps(y, s).size

    question = Function(
        "auc_by_pairs",
        roc_auc,
        [{"y_true": y, "y_score": s} for y, s in two_class_inputs()],
        "Draw the grid of pairs for this input, and compare it with what your function counts.",
        {
            TIE_AS_WRONG: lambda y, s: (_gaps(y, s) > 0).mean(),
            TIE_AS_RIGHT: lambda y, s: (_gaps(y, s) >= 0).mean(),
            "It counts the pairs in which the negative scores higher.": lambda y, s: roc_auc(y, -s),
            "It flips a result below 0.5. Report it as it is: it may reveal reversed scores.": lambda y, s: max(
                roc_auc(y, s), roc_auc(y, -s)
            ),
            "It returns a count. Divide by the number of pairs.": pairs_right,
            "It divides by the number of cases. Divide by the number of pairs.": lambda y, s: (
                pairs_right(y, s) / len(y)
            ),
            "It divides by all pairs of cases. Only those with a positive and a negative count.": lambda y, s: (
                pairs_right(y, s) / (len(y) * (len(y) - 1) / 2)
            ),
            "It divides by the number of cases squared. The grid has P rows and N columns.": lambda y, s: (
                pairs_right(y, s) / len(y) ** 2
            ),
        },
        ties_hint="It works until a positive and a negative have the same score. That pair counts half.",
    )
    return Exercise([question])


def match_curves(random: RandomState) -> Exercise:
    models = {
        "Only the order matters, not how far apart the scores are. Is any pair wrong?": labelled(
            hump(300, 0.2, 0.36), hump(300, 0, 0.16)
        ),
        "Which class has the higher scores? Remember that high is on the left.": labelled(
            hump(300, 0.05, 0.7), hump(300, 0.3, 0.95)
        ),
        "It gives only two different scores. How many points can its curve have?": labelled(
            np.repeat([0.9, 0.1], [210, 90]), np.repeat([0.9, 0.1], [60, 240])
        ),
        "Most pairs are right, some are wrong, and hardly any are tied.": labelled(
            hump(300, 0.3, 0.95), hump(300, 0.05, 0.7)
        ),
    }
    return matching_exercise(random, models, curves=["roc"])


def find_the_flaw(_: RandomState) -> Exercise:
    meaning = {
        "a": "Accuracy needs a threshold. Which threshold does ROC-AUC use?",
        "c": "That is a TPR, and belongs to one threshold.",
        "d": "That is a precision, and belongs to one threshold.",
    }
    low = {
        "a": "Think of a model that puts every negative above every positive. What share of pairs is right?",
        "b": "If the labels were coded backwards, that hides the fault. And who would know what was done?",
        "d": "Random scores get about half of the pairs right, and with thousands of cases they stay close to that.",
    }
    rescaling = {
        "a": "Take any one pair. Can squaring two positive scores change which is higher?",
        "b": "All the scores shrink, but does any pair change its order?",
        "c": "How common the positives are does not decide whether a pair changes its order.",
    }
    crossing = {
        "b": "Two different shapes can have the same area.",
        "c": "The accuracy ratio is 2 × ROC-AUC − 1, so it would tie as well.",
        "d": "Curves with the same area cannot have one above the other all the way.",
    }
    one_class = {
        "a": "How many pairs of a positive and a negative are there that week?",
        "b": "That is the value for random scores, when there are pairs to count. Are there any?",
        "d": "That would mean that every pair is wrong. How many pairs are there?",
    }
    uniform = {
        "a": "Draw a histogram of `np.random.rand(10000)`. Is it a bell?",
        "c": "Try it with `np.random.randn`. Does a score that ignores the label favour either class?",
        "d": "Try it a few times with 100 cases. Do you get the same value each time?",
    }
    return Exercise(
        [
            Choice("meaning_flaw", "b", "ROC-AUC is about pairs, and uses no one threshold.", meaning),
            Choice("low_flaw", "c", "The minimum is 0, and so low a value points to something reversed.", low),
            Choice("rescaling_flaw", "d", "A strictly increasing rescaling leaves every pair as it was.", rescaling),
            Choice("crossing_flaw", "a", "With crossing curves, the better model depends on where you cut.", crossing),
            Choice("one_class_flaw", "c", "With one class there are no pairs.", one_class),
            Choice("random_flaw", "b", "What matters is that the scores ignore the labels.", uniform),
        ]
    )


def on_real_data(random: RandomState) -> Exercise:
    bank = datasets.bank_marketing(model=["logistic", "boosted"])
    while True:
        opened, scores = some_rows(random, bank, 2000)
        logistic, boosted = (sweep_thresholds(opened, column) for column in scores.T)
        cut = boosted.at(0.5)
        hard = (1 + cut.tpr - cut.fpr) / 2
        if boosted.roc_auc > logistic.roc_auc + 0.01:
            break
    of_predictions = {
        "That comes from the scores. Your colleague passed `boosted >= 0.5`.": boosted.roc_auc,
        "That is the accuracy of those predictions, not their ROC-AUC.": cut.accuracy,
    }
    of_scores = {
        "That comes from the yes-or-no predictions. Pass the scores themselves.": hard,
        "That is the logistic model's.": logistic.roc_auc,
    }
    advice = {
        "a": "One model was judged on its scores and the other on its predictions. Is that a fair race?",
        "b": "That would be even-handed, but both would lose the ranking that the bank wants to use.",
        "c": "Nearly nine clients in ten say no, so calling nobody would be about as accurate.",
    }
    return Exercise(
        [
            Share("auc_of_predictions", hard, "Pass `boosted >= 0.5` in place of the scores.", of_predictions),
            Share("auc_of_scores", boosted.roc_auc, "Pass the outcomes first and `boosted` second.", of_scores),
            Choice("advice", "d", "Cutting at 0.5 had turned most pairs into ties.", advice),
        ],
        (opened, scores[:, 0], scores[:, 1]),
    )


EXERCISES = [on_paper, in_numpy, match_curves, find_the_flaw, on_real_data]
