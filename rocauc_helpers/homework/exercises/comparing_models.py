"""Homework 08: resampling, intervals and the paired test."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import auc_interval, compare_aucs, datasets, roc_auc, sweep_thresholds
from ...datasets.simulated import hump, labelled
from ...text.languages import sentences, tr
from ..functions import Function
from ..matching import Model, matching_exercise
from ..questions import Choice, Exercise, Mistake, Number, Share
from ..samples import Scored, all_differ, outcomes, paper_case, some_rows, table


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
    in_resample = [
        Mistake(
            "original",
            tr("That is the original sample's. Leave out the leads that were not drawn, and repeat the others."),
            auc,
        ),
        Mistake("no_repeats", tr("A lead that was drawn twice takes part in twice as many pairs."), unrepeated),
    ]
    unlucky = [
        Mistake("unchanged", tr("That lead's pairs were mostly right before. What are they now?"), auc),
        Mistake("fall", tr("That is the size of the fall. Give the new ROC-AUC."), auc - dropped),
    ]
    return Exercise(
        [
            Share("paper_auc", auc, tr("Count the pairs in which the won lead scores higher, out of all the pairs.")),
            Share("resampled_auc", resampled, tr("Give the grid a row or a column for every draw."), in_resample),
            Share("unlucky_auc", dropped, tr("Only one row of your first grid changes."), unlucky),
        ],
        (won, scores, rows),
        table(
            {
                tr("score"): scores,
                tr("outcome"): outcomes(won),
                tr("times drawn"): np.bincount(rows, minlength=len(won)),
            }
        ),
    )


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
    question = Function(
        "paired_interval",
        paired_interval,
        cases,
        tr(
            "For each `rows` in `resamples`, index the labels and both scores with it. "
            "Return the low end, then the high."
        ),
        [
            Mistake("reversed", tr("It takes b − a. Take a − b."), lambda y, a, b, r: paired_interval(y, b, a, r)),
            Mistake(
                "middle_90",
                tr("That is the middle 90%. A 95% interval leaves 2.5% at each end."),
                lambda y, a, b, r: np.percentile(_differences(y, a, b, r), [5, 95]),
            ),
            Mistake(
                "percent_as_share",
                tr("`np.percentile` counts from 0 to 100, not from 0 to 1."),
                lambda y, a, b, r: np.percentile(_differences(y, a, b, r), [0.025, 0.975]),
            ),
            Mistake(
                "whole_range",
                tr("That is the whole range. Leave out 2.5% at each end."),
                lambda y, a, b, r: np.percentile(_differences(y, a, b, r), [0, 100]),
            ),
            Mistake(
                "unpaired",
                tr("It subtracts two separate intervals. Subtract within each resample first."),
                lambda y, a, b, r: _ends(_aucs(y, a, r)) - _ends(_aucs(y, b, r)),
            ),
            Mistake(
                "worst_against_best",
                tr("It sets one model's worst against the other's best. Subtract within each resample."),
                lambda y, a, b, r: _ends(_aucs(y, a, r)) - _ends(_aucs(y, b, r))[::-1],
            ),
            Mistake(
                "labels_fixed",
                tr("It resamples the scores but not the labels. Each case keeps its own label."),
                lambda y, a, b, r: _ends(np.array([roc_auc(y, a[rows]) - roc_auc(y, b[rows]) for rows in r])),
            ),
            Mistake(
                "no_sign",
                tr("It drops the sign of the difference, which says which model is ahead."),
                lambda y, a, b, r: _ends(abs(_differences(y, a, b, r))),
            ),
        ],
        ties_hint=tr(
            "Check each resample's two areas on this input. A repeated case counts each time, and a tie half."
        ),
        may_call=("roc_auc", "sweep_thresholds"),
    )
    return Exercise([question])


def match_curves(random: RandomState) -> Exercise:
    def humps(positives: int, negatives: int) -> Scored:
        return labelled(hump(positives, 0.2, 1), hump(negatives, 0, 0.8))

    models = [
        Model(
            "few_positives",
            tr("It is a large set, but each positive is a big step in TPR. The rarer class sets the width."),
            humps(8, 8000),
        ),
        Model("small", tr("Both of its classes are small, though neither is the smallest here."), humps(50, 50)),
        Model(
            "medium",
            tr("Rank the four sets by the size of their rarer class. Where does this one come?"),
            humps(400, 400),
        ),
        Model("large", tr("Even its rarer class has thousands of cases."), humps(3000, 3000)),
    ]
    return matching_exercise(random, models, data="sizes", curves=["roc"], resamples=30)


def find_the_flaw(_: RandomState) -> Exercise:
    overlap = {
        "a": tr(
            "Both models met the same easy and hard cases. When one does well on a resample, what does the other do?"
        ),
        "b": tr("It may be, but two estimates alone cannot show it. What would?"),
        "c": tr("Narrower intervals would overlap less, but they would still ignore that the cases are shared."),
    }
    size = {
        "a": tr("Each of the 12 frauds takes part in a twelfth of all the pairs."),
        "c": tr("The negatives' side is already known very well. Which side is not?"),
        "d": tr("More resamples measure the wobble more exactly. They do not make it smaller."),
    }
    same = {
        "a": tr("Look at the interval. Does it rule out a gain of 0.05?"),
        "b": tr("A p-value is worked out by supposing that the models are equal. It is not the chance that they are."),
        "d": tr("The interval holds values on both sides of 0."),
    }
    narrow = {
        "b": tr("Resampling only reuses those 8. Can it bring back a kind of positive that the sample lacks?"),
        "c": tr("Look at the lesson's table of how often the intervals held the truth. Did DeLong's do better?"),
        "d": tr("A small sample often lacks the few positives that a good model gets badly wrong. What does that do?"),
    }
    winner = {
        "a": tr("Suppose that all twenty were equally good. Would the best of them still come out ahead on this set?"),
        "b": tr("Any test on these cases sees the same luck that made you pick the winner."),
        "c": tr("Pairing cancels the luck that two models share. Does it cancel the luck of being the best of twenty?"),
    }
    return Exercise(
        [
            Choice(
                "overlap_flaw", "d", tr("Overlapping intervals settle nothing. Test the difference itself."), overlap
            ),
            Choice("size_flaw", "b", tr("The count of the rarer class sets the width."), size),
            Choice("same_flaw", "c", tr("Failing to show a difference is not showing that there is none."), same),
            Choice("narrow_flaw", "a", tr("With few positives and a high AUC, the intervals are too narrow."), narrow),
            Choice("winner_flaw", "d", tr("Part of a winner's lead is the luck that made you pick it."), winner),
        ]
    )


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
    gain = [
        Mistake("reversed", tr("That is logistic minus boosted. Pass the boosted scores first."), -paired.difference)
    ]
    low = [
        Mistake("reversed", tr("That is for logistic minus boosted. Pass the boosted scores first."), -paired.high),
        Mistake("unpaired", tr("That comes from two separate intervals. Use the paired test."), new.low - old.high),
        Mistake(
            "low_minus_low", tr("That subtracts one low end from another. Use the paired test."), new.low - old.low
        ),
        Mistake("high_end", tr("That is the high end."), paired.high),
    ]
    verdicts = {
        "a": tr("Its ROC-AUC is the highest, but when does the bank learn how long a call lasted?"),
        "b": tr("Look at your interval for the difference. Does it leave out 0?"),
        "c": tr("Judge by the paired interval, not by whether separate ones overlap. Is 0 inside it?"),
        "d": tr("No test can show that two models are exactly equal. What range does your interval allow?"),
    }
    right = "b" if paired.low > 0 else "c"
    del verdicts[right]
    call = tr("`rh.compare_aucs` takes the outcomes and then the two models' scores.")
    return Exercise(
        [
            Number("auc_gain", paired.difference, call, gain),
            Number("auc_gain_low", paired.low, sentences(call, tr("Its result has a field called `low`.")), low),
            Choice("advice", right, tr("That is what your sample supports. A classmate's may not."), verdicts),
        ],
        (opened, logistic, boosted, with_duration),
    )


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
    advice.hints = {**advice.hints, "a": tr("Another sample would give another gap. What says how far it could move?")}
    estimate = [Mistake("precision", tr("That is the precision. Take a share of the deposits."), cut.precision)]
    low = [
        Mistake("estimate", tr("That is the recall itself. Give the low end of its interval."), cut.recall),
        Mistake("high_end", tr("That is the high end."), recall.high),
        Mistake("precision", tr("That is for the precision. Ask for the recall's interval."), precision.low),
    ]
    how = tr("The boosted model's sweep has `at`, which takes a threshold and gives the counts and rates there.")
    return Exercise(
        [
            gain,
            gain_low,
            advice,
            Share("boosted_recall", cut.recall, how, estimate),
            Share("recall_low", recall.low, tr('Those counts have `interval("recall")`, whose result has `low`.'), low),
        ],
        (opened, logistic, boosted),
    )


EXERCISES = [on_paper, in_numpy, match_curves, find_the_flaw, on_real_data]
EXERCISES_2 = [*EXERCISES[:4], on_real_data_2]
