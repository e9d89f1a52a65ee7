"""Homework 13: wrong labels, labels only where we looked, and a model as the judge."""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, roc_auc
from ...text import tr
from ..asking import QuestionFile
from ..questions import Exercise
from ..samples import all_differ, outcomes, paper_case, table

ASK = QuestionFile(__file__)


def on_paper(random: RandomState) -> Exercise:
    while True:
        won, scores = paper_case(random, random.randint(9, 11), 4)
        recorded = won ^ (random.permutation(len(won)) < 2)
        rechecked = np.where((scores >= 0.5) != recorded, won, recorded)
        as_recorded, true, flattered = (roc_auc(labels, scores) for labels in (recorded, won, rechecked))
        gaps = won[recorded][:, None].astype(int) - won[~recorded]
        no_ties, all_ties, accuracy = np.mean(gaps > 0), np.mean(gaps >= 0), np.mean(recorded == won)
        ceiling = (no_ties + all_ties) / 2
        if (
            0.5 < as_recorded < true < flattered < 1
            and as_recorded < ceiling
            and all_differ(as_recorded, true, flattered)
            and all_differ(ceiling, as_recorded, no_ties, all_ties, accuracy)
        ):
            break
    flawless = {
        "on_truth": 1,
        "ties_wrong": no_ties,
        "ties_right": all_ties,
        "accuracy": accuracy,
        "recorded": as_recorded,
    }
    questions = [
        ASK.share("recorded_auc", as_recorded, {"true": true, "rechecked": flattered, "reversed": 1 - as_recorded}),
        ASK.share("true_auc", true, {"recorded": as_recorded, "rechecked": flattered, "reversed": 1 - true}),
        ASK.share("rechecked_auc", flattered, {"recorded": as_recorded, "true": true, "reversed": 1 - flattered}),
        ASK.share("ceiling_auc", ceiling, flawless),
    ]
    return Exercise(
        questions,
        (recorded, won, scores),
        table({tr("score"): scores, tr("recorded as"): outcomes(recorded), tr("true outcome"): outcomes(won)}),
    )


def _recall(y_true: NDArray, called: NDArray, weight: float) -> float:
    """The recall of the calls, if each buyer outside them stands for `weight` buyers."""
    return np.average(called[y_true], weights=np.where(called, 1, weight)[y_true])


def audited_recall(y_true: NDArray, called: NDArray, audited: NDArray) -> float:
    return _recall(y_true, called, (~called).sum() / audited.sum())


def in_numpy(_: RandomState) -> Exercise:
    random, cases = RandomState(0), []
    for size, calls, audits in [(3, 1, 1), (5, 2, 1), (6, 2, 3), (7, 3, 4), (10, 3, 2), (40, 9, 7)]:
        for _repeat in range(5):
            place = random.permutation(size)
            called, audited = place < calls, place >= size - audits
            y_true = (called | audited) & (random.rand(size) < 0.6) | (place == 0)  # A recall needs one buyer.
            cases.append({"y_true": y_true, "called": called, "audited": audited})
    mistakes: dict[str, Callable] = {
        "unweighted": lambda y, c, a: _recall(y, c, 1),
        "upside_down": lambda y, c, a: _recall(y, c, a.sum() / (~c).sum()),
        "by_all": lambda y, c, a: _recall(y, c, len(y) / a.sum()),
        "not_itself": lambda y, c, a: _recall(y, c, (~c & ~a).sum() / a.sum()),
        "one_in_ten": lambda y, c, a: _recall(y, c, 10),
        "precision": lambda y, c, a: y[c].mean(),
        "missed": lambda y, c, a: 1 - audited_recall(y, c, a),
    }
    return ASK.function("audited_recall", audited_recall, cases, mistakes)


def the_judge(random: RandomState) -> Exercise:
    while True:
        good, bad = 20 * random.randint(5, 9), 20 * random.randint(2, 5)
        tp, fp = good * random.randint(16, 20) // 20, bad * random.randint(3, 9) // 20
        before = 10 * random.randint(50, 76)
        after = before + 10 * random.randint(4, 10)
        tpr, fpr, precision, accuracy = tp / good, fp / bad, tp / (tp + fp), (tp + bad - fp) / (good + bad)
        rate, rise, marked = before / 1000, (after - before) / 1000, good / (good + bad)
        share, gain, forwards = (rate - fpr) / (tpr - fpr), rise / (tpr - fpr), rate * tpr + (1 - rate) * fpr
        if (
            share + gain < 0.95
            and all_differ(tpr, precision, accuracy, tp / (good + bad))
            and all_differ(share, rate, marked, forwards, rate - fpr, rate * precision, share + gain)
            and all_differ(gain, rise, rise / tpr, rise * (tpr - fpr))
        ):
            break
    flawless = {"all": 1, "precision": precision, "accuracy": accuracy, "by_all": tp / (good + bad)}
    corrected = {
        "pass_rate": rate,
        "marked": marked,
        "forwards": forwards,
        "not_divided": rate - fpr,
        "precision": rate * precision,
        "new": share + gain,
    }
    gained = {"pass_rate": rise, "by_tpr": rise / tpr, "multiplied": rise * (tpr - fpr), "new": share + gain}
    columns = [tr("marked good"), tr("marked bad"), tr("old chatbot"), tr("new chatbot")]
    passed, failed = [tp, fp, before, after], [good - tp, bad - fp, 1000 - before, 1000 - after]
    questions = [
        ASK.share("flawless_rate", tpr, flawless),
        ASK.share("old_good", share, corrected),
        ASK.share("real_gain", gain, gained),
        ASK.choice("gain_needs"),
    ]
    return Exercise(
        questions,
        (np.array(passed), np.array(failed)),
        table({tr("the judge passes"): passed, tr("the judge fails"): failed}, columns),
    )


def on_real_data(random: RandomState) -> Exercise:
    subscribed, scores = datasets.bank_marketing(model=["logistic", "boosted"])
    while True:
        capacity, audits = 10 * random.randint(35, 61), 50 * random.randint(10, 17)
        called, would_call = (each >= np.sort(each)[-capacity] for each in scores.T)
        audited = np.isin(np.arange(len(called)), random.permutation(np.flatnonzero(~called))[:audits])
        known, weight = called | audited, (~called).sum() / audits
        recorded, weights = subscribed & known, np.where(called, 1, weight)
        on_record, unweighted = recorded[would_call].mean(), recorded[would_call & known].mean()
        weighted, kept_once, kept_weighted = (
            np.average(recorded, weights=np.where(known, weights, unknown) * would_call) for unknown in (0, 1, weight)
        )
        old, recall = recorded[called].mean(), audited_recall(recorded, called, audited)
        new_recall = np.average(would_call, weights=weights * recorded)
        if (
            would_call.sum() == capacity
            and on_record < old < weighted
            and all_differ(on_record, weighted, unweighted, kept_once, old, recall, new_recall)
        ):
            break
    as_recorded = {"known_only": unweighted, "swapped": would_call[recorded].mean(), "old_model": old}
    once_weighted = {
        "unweighted": unweighted,
        "on_record": on_record,
        "unknown_kept": kept_once,
        "unknown_weighted": kept_weighted,
        "swapped": new_recall,
        "old_model": old,
    }
    reached = {"no_audit": 1, "unweighted": called[recorded].mean(), "new_model": new_recall, "swapped": old}
    questions = [
        ASK.share("recorded_precision", on_record, as_recorded),
        ASK.share("weighted_precision", weighted, once_weighted),
        ASK.share("old_recall", recall, reached),
        ASK.choice("next_calls"),
    ]
    return Exercise(questions, (recorded, scores[:, 0], called, audited, would_call))


CLAIMS = ASK.claims("rare", "loans", "stopped", "agrees", "million")
EXERCISES = [on_paper, in_numpy, the_judge, CLAIMS, on_real_data]
