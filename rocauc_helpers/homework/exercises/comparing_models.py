"""Homework 08: resampling, intervals and the paired test."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import auc_interval, compare_aucs, datasets, roc_auc, sweep_thresholds
from ...datasets.simulated import Scored, hump, labelled
from ...text import tr
from ..asking import QuestionFile
from ..questions import Choice, Exercise
from ..samples import all_differ, lead_table, paper_case, some_rows

ASK = QuestionFile(__file__)


def _resample(random: RandomState, y_true: NDArray) -> NDArray:
    """Row numbers drawn with replacement within each class."""
    classes = (np.flatnonzero(y_true), np.flatnonzero(~y_true))
    return np.concatenate([np.sort(rows[random.randint(len(rows), size=len(rows))]) for rows in classes])


def on_paper(random: RandomState) -> Exercise:
    while True:
        won, scores = paper_case(random, random.randint(8, 11), random.randint(3, 5))
        rows = _resample(random, won)
        once = np.unique(rows)
        auc, resampled, unrepeated = (roc_auc(won[each], scores[each]) for each in (slice(None), rows, once))
        dropped = roc_auc(won, np.where(scores == scores[won].max(), 0, scores))
        if auc > 0.5 and all_differ(resampled, auc, unrepeated) and all_differ(dropped, auc, auc - dropped):
            break
    questions = [
        ASK.share("paper_auc", auc, {}),
        ASK.share("resampled_auc", resampled, {"original": auc, "no_repeats": unrepeated}),
        ASK.share("unlucky_auc", dropped, {"unchanged": auc, "fall": auc - dropped}),
    ]
    times_drawn = {tr("times drawn"): np.bincount(rows, minlength=len(won))}
    return Exercise(questions, (won, scores, rows), lead_table(won, scores, times_drawn))


def _aucs(y_true: NDArray, y_score: NDArray, resamples: NDArray) -> NDArray:
    return np.array([roc_auc(y_true[rows], y_score[rows]) for rows in resamples])


def _differences(y_true: NDArray, score_a: NDArray, score_b: NDArray, resamples: NDArray) -> NDArray:
    return _aucs(y_true, score_a, resamples) - _aucs(y_true, score_b, resamples)


def _ends(values: NDArray) -> NDArray:
    return np.percentile(values, [2.5, 97.5])


def paired_interval(y_true: NDArray, score_a: NDArray, score_b: NDArray, resamples: NDArray) -> NDArray:
    return _ends(_differences(y_true, score_a, score_b, resamples))


def in_numpy(_: RandomState) -> Exercise:
    random = RandomState(0)
    cases = []
    for size, count in [(3, 2)] * 4 + [(4, 3)] * 4 + [(6, 5)] * 3 + [(20, 40)]:
        y_true = random.permutation(size) < size // 2
        score_a, score_b = random.randint(1, 10, (2, size)) / 10
        resamples = np.array([_resample(random, y_true) for _ in range(count)])
        cases.append({"y_true": y_true, "score_a": score_a, "score_b": score_b, "resamples": resamples})
    mistakes = {
        "reversed": lambda y, a, b, r: paired_interval(y, b, a, r),
        "middle_90": lambda y, a, b, r: np.percentile(_differences(y, a, b, r), [5, 95]),
        "percent_as_share": lambda y, a, b, r: np.percentile(_differences(y, a, b, r), [0.025, 0.975]),
        "whole_range": lambda y, a, b, r: np.percentile(_differences(y, a, b, r), [0, 100]),
        "unpaired": lambda y, a, b, r: _ends(_aucs(y, a, r)) - _ends(_aucs(y, b, r)),
        "worst_against_best": lambda y, a, b, r: _ends(_aucs(y, a, r)) - _ends(_aucs(y, b, r))[::-1],
        "labels_fixed": lambda y, a, b, r: _ends(np.array([roc_auc(y, a[rows]) - roc_auc(y, b[rows]) for rows in r])),
        "no_sign": lambda y, a, b, r: _ends(abs(_differences(y, a, b, r))),
    }
    return ASK.function("paired_interval", paired_interval, cases, mistakes, may_call=("roc_auc", "sweep_thresholds"))


def match_curves(random: RandomState) -> Exercise:
    def humps(positives: int, negatives: int) -> Scored:
        return labelled(hump(positives, 0.2, 1), hump(negatives, 0, 0.8))

    models = {
        "few_positives": humps(8, 8000),
        "small": humps(50, 50),
        "medium": humps(400, 400),
        "large": humps(3000, 3000),
    }
    return ASK.matching(random, models, data="sizes", curves=["roc"], resamples=30)


def on_real_data(random: RandomState) -> Exercise:
    bank = datasets.bank_marketing(model=["logistic", "boosted", "with_duration"])
    while True:
        opened, scores = some_rows(random, bank, 1500)
        logistic, boosted, with_duration = scores.T
        paired = compare_aucs(opened, boosted, logistic)
        new, old = (auc_interval(sweep_thresholds(opened, column), method="delong") for column in (boosted, logistic))
        if (
            paired.difference > 0.005
            and abs(paired.low) > 0.003
            and all_differ(paired.low, -paired.high, new.low - old.high, new.low - old.low, paired.high)
        ):
            break
    low = {
        "reversed": -paired.high,
        "unpaired": new.low - old.high,
        "low_minus_low": new.low - old.low,
        "high_end": paired.high,
    }
    questions = [
        ASK.number("auc_gain", paired.difference, {"reversed": -paired.difference}),
        ASK.number("auc_gain_low", paired.low, low),
        ASK.choice("advice", "b" if paired.low > 0 else "c"),
    ]
    return Exercise(questions, (opened, logistic, boosted, with_duration))


def on_real_data_2(random: RandomState) -> Exercise:
    """An interval for recall in place of the leaky model, since leaks have a lesson of their own."""
    while True:
        first = on_real_data(random)
        opened, logistic, boosted, _ = first.data
        cut = sweep_thresholds(opened, boosted).at(0.2)
        recall, precision = cut.interval("recall"), cut.interval("precision")
        if all_differ(cut.recall, cut.precision, cut.tp / cut.fp) and all_differ(recall.low, precision.low, cut.recall):
            break
    gain, gain_low, advice = first.questions
    assert isinstance(advice, Choice)
    low = {"estimate": cut.recall, "high_end": recall.high, "precision": precision.low}
    questions = [
        gain,
        gain_low,
        ASK.choice("advice", advice.right, words="advice_2"),
        ASK.share("boosted_recall", cut.recall, {"precision": cut.precision}),
        ASK.share("recall_low", recall.low, low),
    ]
    return Exercise(questions, (opened, logistic, boosted))


FLAWS = ASK.claims("overlap", "size", "same", "narrow", "winner", ending="flaw")
CLAIMS = ASK.claims("paired", "size", "same", "narrow", "winner")
EXERCISES = [on_paper, in_numpy, match_curves, FLAWS, on_real_data]
CHANGES = {2: {5: on_real_data_2}, 3: {4: CLAIMS}}
