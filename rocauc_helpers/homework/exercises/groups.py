"""Homework 12: pairs within groups and across them, and what one threshold does to each group."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, sweep_thresholds, threshold_for_recall
from ...text import tr
from ..asking import QuestionFile
from ..functions import Case
from ..questions import Exercise, Number
from ..samples import all_differ, lead_table, paper_case, table

ASK = QuestionFile(__file__)


def _credit(y_true: NDArray, y_score: NDArray, tie: float = 0.5) -> NDArray:
    """The grid of pairs: 1 where the positive scores higher, and 0 where the negative does."""
    gaps = y_score[y_true][:, None] - y_score[~y_true]
    return (gaps > 0) + tie * (gaps == 0)


def _within(y_true: NDArray, group: NDArray) -> NDArray:
    """Which cells of that grid pair two cases of one group."""
    return group[y_true][:, None] == group[~y_true]


def _each_auc(y_true: NDArray, y_score: NDArray, group: NDArray) -> list[float]:
    return [_credit(y_true[group == name], y_score[group == name]).mean() for name in np.unique(group)]


def on_paper(random: RandomState) -> Exercise:
    while True:
        won, scores = paper_case(random, random.randint(10, 13), random.randint(4, 6))
        large = scores + 0.6 * random.rand(len(won)) > 0.8
        wins, losses = (np.array([(large & each).sum(), (~large & each).sum()]) for each in (won, ~won))
        if min(*wins, *losses) == 0:
            continue
        right, within = _credit(won, scores), _within(won, large)
        pooled, inside, across = right.mean(), right[within].mean(), right[~within].mean()
        plain_mean, sizes = float(np.mean(_each_auc(won, scores, large))), wins + losses
        by_size = np.average(_each_auc(won, scores, large), weights=sizes[::-1])
        any_two = sizes @ (sizes - 1) / 2
        if (
            across > inside > 0
            and pooled > 0.5
            and all_differ(within.sum(), (~within).sum(), any_two)
            and all_differ(inside, pooled, plain_mean, by_size, right[within].sum() / right.size)
            and all_differ(pooled, across, (inside + across) / 2, plain_mean)
        ):
            break
    size = np.where(large, "large", "small")
    pairs = {"all_pairs": right.size, "across": (~within).sum(), "any_two": any_two}
    inside_mistakes = {
        "pooled": pooled,
        "by_all": right[within].sum() / right.size,
        "plain_mean": plain_mean,
        "by_leads": by_size,
        "across": across,
    }
    across_mistakes = {
        "by_all": right[~within].sum() / right.size,
        "within": inside,
        "pooled": pooled,
        "any_two": right[~within].sum() / sizes.prod(),
    }
    questions = [
        ASK.count("pairs_within", within.sum(), pairs),
        ASK.share("share_within", inside, inside_mistakes),
        ASK.share("share_across", across, across_mistakes),
        ASK.share("pooled_auc", pooled, {"halfway": (inside + across) / 2, "plain_mean": plain_mean, "within": inside}),
    ]
    size_row = {tr("size"): np.where(large, tr("large"), tr("small"))}
    return Exercise(questions, (won, scores, size), lead_table(won, scores, size_row))


def auc_within(y_true: NDArray, y_score: NDArray, group: NDArray) -> float:
    return _credit(y_true, y_score)[_within(y_true, group)].mean()


def _cases_in_groups() -> list[Case]:
    """Two to four groups, each with both classes, with and without ties."""
    random, cases = RandomState(0), []
    for size, groups in [(4, 2), (5, 2), (6, 2), (8, 2), (9, 3), (14, 3), (30, 4)]:
        for tied in (False, False, False, True, True, True):
            extra, order = size - 2 * groups, random.permutation(size)
            y_true = np.append([True, False] * groups, random.rand(extra) < 0.4)
            group = np.append(np.arange(groups).repeat(2), random.randint(0, groups, extra))
            y_score = random.randint(1, 5, size) / 5 if tied else (random.permutation(49)[:size] + 1) / 50
            names = np.array(["east", "west", "north", "south"])[group]
            cases.append({"y_true": y_true[order], "y_score": y_score, "group": names[order]})
    return cases


def in_numpy(_: RandomState) -> Exercise:
    mistakes = {
        "pooled": lambda y, s, g: _credit(y, s).mean(),
        "plain_mean": lambda y, s, g: np.mean(_each_auc(y, s, g)),
        "by_cases": lambda y, s, g: np.average(_each_auc(y, s, g), weights=np.unique(g, return_counts=True)[1]),
        "by_all": lambda y, s, g: (_credit(y, s) * _within(y, g)).mean(),
        "across": lambda y, s, g: _credit(y, s)[~_within(y, g)].mean(),
        "ties_wrong": lambda y, s, g: _credit(y, s, tie=0)[_within(y, g)].mean(),
        "ties_right": lambda y, s, g: _credit(y, s, tie=1)[_within(y, g)].mean(),
        "reversed": lambda y, s, g: auc_within(y, -s, g),
        "count": lambda y, s, g: _credit(y, s)[_within(y, g)].sum(),
    }
    return ASK.function("auc_within", auc_within, _cases_in_groups(), mistakes)


def equal_for_everybody(random: RandomState) -> Exercise:
    while True:
        # Each array holds the regular customers and then the new ones, who have more fraud and are flagged more.
        frauds = np.array([50 * random.randint(1, 3), 50 * random.randint(2, 5)])
        honest = np.array([100 * random.randint(20, 41), 100 * random.randint(6, 13)])
        tp = frauds * np.array([random.randint(4, 7), random.randint(7, 10)]) // 10
        fp = honest * np.array([random.randint(2, 6), random.randint(10, 21)]) // 100
        tpr, fpr, precision = tp / frauds, fp / honest, tp / (tp + fp)
        true_alarms, false_alarms = tpr[0] * frauds[1], fpr[0] * honest[1]
        matched, even = true_alarms / (true_alarms + false_alarms), tpr[0] / (tpr[0] + fpr[0])
        by_group, by_both = fp[1] / (frauds[1] + honest[1]), fp[1] / honest.sum()
        if (
            all_differ(*tpr, precision[1], tp[1] / frauds.sum(), tp.sum() / frauds.sum())
            and all_differ(*fpr, 1 - precision[1], by_group, by_both, fp.sum() / honest.sum())
            and all_differ(matched, *precision, tpr[0], even)
        ):
            break
    recall = {
        "precision": precision[1],
        "by_both": tp[1] / frauds.sum(),
        "by_group": tp[1] / (frauds + honest)[1],
        "pooled": tp.sum() / frauds.sum(),
        "regular": tpr[0],
    }
    alarms = {
        "by_flagged": 1 - precision[1],
        "by_group": by_group,
        "by_both": by_both,
        "pooled": fp.sum() / honest.sum(),
        "regular": fpr[0],
    }
    equalised = {"regular": precision[0], "as_now": precision[1], "recall": tpr[0], "equal_classes": even}
    rows = {tr("fraud, blocked"): tp, tr("fraud, let through"): frauds - tp, tr("honest, blocked"): fp}
    questions = [
        ASK.share("new_recall", tpr[1], recall),
        ASK.share("new_fpr", fpr[1], alarms),
        ASK.share("matched_precision", matched, equalised),
        ASK.choice("gap_to_watch"),
    ]
    return Exercise(
        questions,
        (tp, frauds - tp, fp, honest - fp),
        table(rows | {tr("honest, let through"): honest - fp}, [tr("regular customers"), tr("new customers")]),
    )


def on_real_data(random: RandomState) -> Exercise:
    all_subscribed, all_scores = datasets.bank_marketing(model="boosted")
    all_housing = datasets.bank_clients()["housing"].to_numpy() == "yes"
    while True:
        rows, capacity = np.sort(random.permutation(len(all_scores))[:3000]), 10 * random.randint(25, 46)
        subscribed, scores, has_loan = all_subscribed[rows], all_scores[rows], all_housing[rows]
        pooled = sweep_thresholds(subscribed, scores).top(capacity)
        sweeps = [sweep_thresholds(subscribed[group], scores[group]) for group in (has_loan, ~has_loan)]
        loan, no_loan = (sweep.at(pooled.threshold) for sweep in sweeps)
        raised, rounded = (threshold_for_recall(sweeps[0], each) for each in (no_loan.tpr, round(no_loan.tpr, 3)))
        if (
            pooled.flagged == capacity
            and raised.flagged == rounded.flagged
            and loan.interval("recall").high + 0.01 < no_loan.interval("recall").low
            and all(
                all_differ(cut.tpr, cut.precision, pooled.tpr, cut.tp / subscribed.sum(), sweep.top(capacity).tpr)
                for cut, sweep in zip((loan, no_loan), sweeps, strict=True)
            )
        ):
            break

    def recall(name: str, group: int) -> Number:
        sweep, cut, other = sweeps[group], (loan, no_loan)[group], (no_loan, loan)[group]
        mistakes = {
            "pooled": pooled.tpr,
            "other_group": other.tpr,
            "own_threshold": sweep.top(capacity).tpr,
            "precision": cut.precision,
            "by_both": cut.tp / subscribed.sum(),
            "by_group": cut.tp / (sweep.positives + sweep.negatives),
        }
        return ASK.share(name, cut.tpr, mistakes, hints="recall")

    calls = {"all_calls": raised.flagged, "deposits": raised.tp - loan.tp, "wasted": raised.fp - loan.fp}
    questions = [
        recall("loan_recall", 0),
        recall("no_loan_recall", 1),
        ASK.count("extra_calls", raised.flagged - loan.flagged, calls),
        ASK.choice("gap_verdict"),
    ]
    return Exercise(questions, (subscribed, scores, has_loan, capacity))


FLAWS = ASK.claims("ward", "ap", "branch", "drift", "equal", ending="flaw")
CLAIMS = ASK.claims("ward", "ap", "branch", "drift", "ages")
EXERCISES = [on_paper, in_numpy, equal_for_everybody, FLAWS, on_real_data]
CHANGES = {2: {4: CLAIMS}}
