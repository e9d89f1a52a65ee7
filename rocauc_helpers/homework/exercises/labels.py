"""Homework 13: wrong labels, labels only where we looked, and a model as the judge."""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, roc_auc
from ...text.languages import tr
from ..fixed import FixedQuestions
from ..questions import Exercise, Mistake, Share
from ..samples import all_differ, outcomes, paper_case, table

FIXED = FixedQuestions(__file__)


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
    others = [
        Mistake("recorded", tr("That is your model's AUC on the labels as they were recorded."), as_recorded),
        Mistake("true", tr("That is your model's AUC with both wrong labels corrected."), true),
        Mistake("rechecked", tr("That corrects only the wrong label that the model disagrees with."), flattered),
    ]

    def area(name: str, right: float, hint: str) -> Share:
        backwards = Mistake("reversed", tr("That counts the pairs in which the lost lead scores higher."), 1 - right)
        return Share(name, right, hint, [*(other for other in others if other.gives != right), backwards])

    flawless = [
        Mistake("on_truth", tr("That is its AUC on the truth. It is marked against the recorded labels."), 1),
        Mistake("ties_wrong", tr("That counts a tied pair as wrong. It counts half."), no_ties),
        Mistake("ties_right", tr("That counts a tied pair as right. It counts half."), all_ties),
        Mistake("accuracy", tr("That is the share of the labels that are right. Count pairs."), accuracy),
        others[0],
    ]
    return Exercise(
        [
            area("recorded_auc", as_recorded, tr("Pair each lead recorded as won with each recorded as lost.")),
            area("true_auc", true, tr("Draw a new grid of pairs from the true outcomes, and count its cells.")),
            area("rechecked_auc", flattered, tr("Which wrong label does she find? Correct it, and recount.")),
            Share("ceiling_auc", ceiling, tr("Keep your first grid, with each score now 0.9 or 0.1."), flawless),
        ],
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
    return FIXED.function("audited_recall", audited_recall, cases, mistakes)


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
    flawless = [
        Mistake("all", tr("That needs a judge that never fails a good answer. Does this one?"), 1),
        Mistake("precision", tr("That is the judge's precision. Take a share of the good answers."), precision),
        Mistake("accuracy", tr("That is the judge's accuracy. This chatbot gives no bad answers."), accuracy),
        Mistake("by_all", tr("You divided by all the marked answers. Divide by the good ones."), tp / (good + bad)),
    ]
    corrected = [
        Mistake("pass_rate", tr("That is the pass rate, with the judge's mistakes still in it."), rate),
        Mistake("marked", tr("That is the share among the marked answers, which were not picked at random."), marked),
        Mistake("forwards", tr("That puts the pass rate in the place of π. Solve for π instead."), forwards),
        Mistake("not_divided", tr("You took off the FPR. Now divide by TPR − FPR."), rate - fpr),
        Mistake("precision", tr("The judge's precision changes with π. Use its TPR and FPR."), rate * precision),
        Mistake("new", tr("That is the new chatbot's share of good answers."), share + gain),
    ]
    gained = [
        Mistake("pass_rate", tr("That is the rise in the pass rate. Correct each rate first."), rise),
        Mistake("by_tpr", tr("You divided by the TPR alone. Divide by TPR − FPR."), rise / tpr),
        Mistake("multiplied", tr("You multiplied by TPR − FPR. Divide by it."), rise * (tpr - fpr)),
        corrected[-1],
    ]
    columns = [tr("marked good"), tr("marked bad"), tr("old chatbot"), tr("new chatbot")]
    passed, failed = [tp, fp, before, after], [good - tp, bad - fp, 1000 - before, 1000 - after]
    return Exercise(
        [
            Share("flawless_rate", tpr, tr("What share of the good answers does the judge pass?"), flawless),
            Share(
                "old_good", share, tr("Find the judge's TPR and FPR, and use the Rogan-Gladen correction."), corrected
            ),
            Share("real_gain", gain, tr("Correct both pass rates, unrounded, and take the old from the new."), gained),
            FIXED.choice("gain_needs"),
        ],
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
    no_weights = tr("That counts each audited client once. Each stands for several, so pass `sample_weight`.")
    unknown_kept = tr("That counts the clients whom nobody phoned as a no. Leave them out.")
    swapped = tr("Precision and recall have changed places. Check the function, and pass the labels first.")
    old_precision = Mistake("old_model", tr("That is the old model's precision. Use `would_call`."), old)
    as_recorded = [
        Mistake("known_only", tr("That leaves out the clients whom nobody phoned. Keep every row here."), unweighted),
        Mistake("swapped", swapped, would_call[recorded].mean()),
        old_precision,
    ]
    once_weighted = [
        Mistake("unweighted", no_weights, unweighted),
        Mistake("on_record", tr("That takes the records as they stand. Use the audit's weights."), on_record),
        Mistake("unknown_kept", unknown_kept, kept_once),
        Mistake("unknown_weighted", unknown_kept, kept_weighted),
        Mistake("swapped", swapped, new_recall),
        old_precision,
    ]
    reached = [
        Mistake("no_audit", tr("That sees only the clients who were called. Bring in the audit."), 1),
        Mistake("unweighted", no_weights, called[recorded].mean()),
        Mistake("new_model", tr("That is the new model's recall. Use `called`."), new_recall),
        Mistake("swapped", swapped, old),
    ]
    plain = tr("Of the clients in `would_call`, what share are recorded as a yes?")
    how = tr("Weight a called client by 1, and an audited one by the uncalled over the audited, unrounded.")
    return Exercise(
        [
            Share("recorded_precision", on_record, plain, as_recorded),
            Share("weighted_precision", weighted, how, once_weighted),
            Share("old_recall", recall, how, reached),
            FIXED.choice("next_calls"),
        ],
        (recorded, scores[:, 0], called, audited, would_call),
    )


CLAIMS = FIXED.claims("rare", "loans", "stopped", "agrees", "million")
EXERCISES = [on_paper, in_numpy, the_judge, CLAIMS, on_real_data]
