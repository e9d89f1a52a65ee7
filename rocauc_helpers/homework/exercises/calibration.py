"""Homework 11: scores as probabilities, what wrong ones cost, and the repair."""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, sweep_thresholds, threshold_by_cost
from ...text import tr
from ..asking import QuestionFile
from ..questions import Exercise
from ..samples import all_differ, lead_table, some_rows, table

ASK = QuestionFile(__file__)


def _with_odds_times(factor: float, probabilities: NDArray) -> NDArray:
    odds = factor * probabilities / (1 - probabilities)
    return odds / (1 + odds)


def on_paper(random: RandomState) -> Exercise:
    while True:
        size = 2 * random.randint(4, 6)
        scores = random.randint(1, 10, size) / 10
        won, top = random.rand(size) < scores, scores > np.median(scores)
        if 2 * top.sum() != size or not 2 <= won.sum() <= size - 2:
            continue
        said, seen, sales, prevalence = scores[top].mean(), won[top].mean(), won[top].sum(), won.mean()
        squares, constant = (scores - won) ** 2, prevalence * (1 - prevalence)
        brier, unsquared, swapped = squares.mean(), abs(scores - won).mean(), ((scores - ~won) ** 2).mean()
        top_only, one_fewer = squares[top].mean(), squares.sum() / (size - 1)
        if (
            all_differ(said, seen, scores.mean(), said / 2)
            and all_differ(seen, sales / won.sum(), sales / size, prevalence)
            # Two Brier scores can be exactly 0.003 apart, and the last bit of a sum must not decide the draw.
            and all_differ(brier, unsquared, swapped, top_only, one_fewer, constant, tolerance=0.00105)
            and all_differ(constant, 0.25, prevalence, 2 * constant)
        ):
            break
    delivered = {"said": said, "recall": sales / won.sum(), "by_all": sales / size, "all_leads": prevalence}
    score = {
        "not_squared": unsquared,
        "total": squares.sum(),
        "top_half": top_only,
        "one_fewer": one_fewer,
        "root": brier**0.5,
        "swapped": swapped,
    }
    baseline = {"half": 0.25, "prevalence": prevalence, "not_squared": 2 * constant, "total": size * constant}
    questions = [
        ASK.share("top_said", said, {"seen": seen, "all_leads": scores.mean(), "by_all": said / 2}),
        ASK.share("top_seen", seen, delivered),
        ASK.share("paper_brier", brier, score),
        ASK.share("constant_brier", constant, baseline),
    ]
    return Exercise(questions, (won, scores), lead_table(won, scores))


def _positives_per_negative(y_true: NDArray) -> float:
    return y_true.sum() / (~y_true).sum()


def repair(y_true: NDArray, y_score: NDArray) -> NDArray:
    return _with_odds_times(_positives_per_negative(y_true), y_score)


def in_numpy(_: RandomState) -> Exercise:
    random, ratio = RandomState(0), _positives_per_negative
    cases = [
        {"y_true": random.permutation(size) < positives, "y_score": (random.permutation(19)[:size] + 1) / 20}
        for size in (3, 4, 5, 10, 19)
        for positives in range(1, size)
    ]
    mistakes = {
        "upside_down": lambda y, s: _with_odds_times(1 / ratio(y), s),
        "by_all": lambda y, s: _with_odds_times(y.mean(), s),
        "no_odds": lambda y, s: s * ratio(y),
        "scores_as_odds": lambda y, s: s * ratio(y) / (1 + s * ratio(y)),
        "returns_odds": lambda y, s: s / (1 - s) * ratio(y),
        "odds_of_no": lambda y, s: repair(y, 1 - s),
        "chance_of_no": lambda y, s: 1 - repair(y, s),
    }
    return ASK.function("repair", repair, cases, mistakes)


def _brier(y_true: NDArray, y_score: NDArray) -> float:
    return float(np.mean((y_score - y_true) ** 2))


def _share_seen(y_true: NDArray, y_score: NDArray) -> NDArray:
    """For each case, the share of positives among the cases with its score."""
    return np.array([y_true[y_score == score].mean() for score in y_score])


def repairable(y_true: NDArray, y_score: NDArray) -> float:
    return _brier(y_true, y_score) - _brier(y_true, _share_seen(y_true, y_score))


def in_numpy_2(_: RandomState) -> Exercise:
    random = RandomState(0)
    cases = [
        {
            "y_true": random.permutation(size) < size // 2,
            "y_score": random.choice(random.randint(1, 20, grades), size) / 20,
        }
        for size, grades in [(2, 2), (3, 1), (3, 2), (4, 2), (6, 3), (10, 3), (40, 6)]
        for _ in range(5)
    ]
    mistakes: dict[str, Callable] = {
        "before": _brier,
        "after": lambda y, s: _brier(y, _share_seen(y, s)),
        "reversed": lambda y, s: -repairable(y, s),
        "prevalence": lambda y, s: _brier(y, s) - y.var(),
        "majority": lambda y, s: _brier(y, s) - _brier(y, _share_seen(y, s).round()),
        "plain_mean": lambda y, s: np.mean([(score - y[s == score].mean()) ** 2 for score in np.unique(s)]),
        "not_squared": lambda y, s: abs(s - _share_seen(y, s)).mean(),
        "total": lambda y, s: len(y) * repairable(y, s),
    }
    return ASK.function("repairable", repairable, cases, mistakes)


def one_client(random: RandomState) -> Exercise:
    while True:
        fp_cost, fn_cost = 10 * random.randint(1, 5), 10 * random.randint(5, 16)
        one_in, score = random.randint(3, 11), random.randint(8, 18) / 20
        cut, odds = fp_cost / (fp_cost + fn_cost), score / (1 - score) / one_in
        chance, upside_down = odds / (1 + odds), odds * one_in**2 / (1 + odds * one_in**2)
        scores_as_odds = score / (one_in + score)
        if (
            score > cut
            and abs(chance - cut) > 0.02
            and all_differ(cut, fp_cost / fn_cost, 1 - cut, 0.5)
            and all_differ(chance, odds, score / one_in, scores_as_odds, score)
        ):
            break
    probability = {
        "uncorrected": score,
        "no_odds": score / one_in,
        "odds": odds,
        "scores_as_odds": scores_as_odds,
        "upside_down": upside_down,
    }
    right = "call" if chance > cut else "leave"
    rows = {
        tr("cost of a false alarm"): [fp_cost],
        tr("cost of a miss"): [fn_cost],
        tr("negatives kept"): [tr("1 in {so_many}", so_many=one_in)],
        tr("this client's score"): [score],
    }
    questions = [
        ASK.share("short_cut", cut, {"by_miss": fp_cost / fn_cost, "swapped_costs": 1 - cut, "half": 0.5}),
        ASK.share("real_chance", chance, probability),
        ASK.choice("decision", right, words=f"decision_{right}"),
    ]
    return Exercise(questions, (fp_cost, fn_cost, one_in, score), table(rows, [tr("your bank")]))


def on_real_data(random: RandomState) -> Exercise:
    clients = datasets.bank_marketing(model="boosted")
    while True:
        subscribed, honest = some_rows(random, clients, 2000)
        one_in, miss = random.randint(4, 7), random.randint(3, 8)
        scores, cut, costs = _with_odds_times(one_in, honest), 1 / (1 + miss), {"fp_cost": 1, "fn_cost": miss}
        delivered, repaired = sweep_thresholds(subscribed, scores), sweep_thresholds(subscribed, honest)
        before, before_by_miss, before_at_half = (delivered.at(each).cost(**costs) for each in (cut, 1 / miss, 0.5))
        after, after_by_miss, after_at_half = (repaired.at(each).cost(**costs) for each in (cut, 1 / miss, 0.5))
        searched = threshold_by_cost(repaired, **costs).cost(**costs)
        no_odds = delivered.at(cut * one_in).cost(**costs)
        as_if_balanced = sweep_thresholds(subscribed, repair(subscribed, scores)).at(cut).cost(**costs)
        nobody, everybody = miss * repaired.positives, repaired.negatives
        if (
            after < min(before, nobody, everybody)
            and all_differ(before, before_by_miss, before_at_half, searched, nobody, everybody)
            and all_differ(after, after_by_miss, after_at_half, searched, no_odds, as_if_balanced)
        ):
            break
    as_delivered = {"by_miss": before_by_miss, "at_half": before_at_half, "searched": searched, "repaired": after}
    once_repaired = {
        "by_miss": after_by_miss,
        "at_half": after_at_half,
        "searched": searched,
        "no_odds": no_odds,
        "uncorrected": before,
        "balanced": as_if_balanced,
    }
    no_model = {"dearer": max(nobody, everybody), "misses": repaired.positives, "all_calls": len(scores)}
    questions = [
        ASK.choice("scores_are"),
        ASK.count("delivered_cost", before, as_delivered),
        ASK.count("repaired_cost", after, once_repaired),
        ASK.count("no_model_cost", min(nobody, everybody), no_model),
        ASK.choice("best_plan"),
    ]
    return Exercise(questions, (subscribed, scores, one_in, miss))


FLAWS = ASK.claims("client", "mean", "brier", "wiggle", "moved", ending="flaw")
CLAIMS = ASK.claims("client", "mean", "constant", "wiggle", "moved")
EXERCISES = [on_paper, in_numpy, one_client, FLAWS, on_real_data]
CHANGES = {2: {2: in_numpy_2, 4: CLAIMS}}
