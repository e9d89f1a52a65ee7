"""Homework 07: where to cut, and what a threshold does in another population."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, sweep_thresholds, threshold_by_cost, threshold_for_recall
from ...metrics.thresholds import cheapest, row_for_fpr
from ...text import tr
from ..asking import QuestionFile
from ..questions import Exercise, Number, Question
from ..samples import all_differ, lead_table, paper_case, table, two_class_inputs

ASK = QuestionFile(__file__)


def on_paper(random: RandomState) -> Exercise:
    while True:
        won, scores = paper_case(random, 12, 4)
        sweep, miss = sweep_thresholds(won, scores), int(random.randint(3, 10))
        floor, everyone = threshold_for_recall(sweep, 0.75), threshold_for_recall(sweep, 1)
        by_cost, swapped, by_j = cheapest(sweep, 1, miss), cheapest(sweep, miss, 1), cheapest(sweep, 1, 2)
        if (
            by_j.flagged
            and all_differ(floor.threshold, everyone.threshold)
            and all_differ(by_cost.threshold, swapped.threshold, by_j.threshold)
            and all_differ(by_cost.cost(fp_cost=1, fn_cost=miss), by_cost.cost(fp_cost=miss, fn_cost=1))
        ):
            break
    cost = {"swapped_costs": swapped.threshold, "youden": by_j.threshold}
    total = {"swapped_costs": by_cost.cost(fp_cost=miss, fn_cost=1)}
    slope = {"upside_down": miss / 2, "costs_alone": 1 / miss, "swapped_costs": 2 * miss}
    questions = [
        ASK.number("recall_threshold", floor.threshold, {"full_recall": everyone.threshold}),
        ASK.number("paper_threshold", by_cost.threshold, cost),
        ASK.count("paper_cost", by_cost.cost(fp_cost=1, fn_cost=miss), total),
        ASK.number("cost_slope", 2 / miss, slope),
        ASK.number("youden_threshold", by_j.threshold, {"cheapest": by_cost.threshold}),
    ]
    return Exercise(questions, (won, scores, miss), lead_table(won, scores))


def on_paper_2(random: RandomState) -> Exercise:
    """With a cap on FPR."""
    while True:
        exercise = on_paper(random)
        sweep = sweep_thresholds(*exercise.data[:2])
        capped = sweep.at(sweep.thresholds[row_for_fpr(sweep.tp, sweep.fp, 0.25)])
        if capped.flagged:
            break
    mistakes = {
        "needless_calls": sweep.thresholds[sweep.fp <= 2][-1],
        "by_all": sweep.thresholds[row_for_fpr(sweep.tp, sweep.fp, 3 / 8)],
    }
    first, *others = exercise.questions
    exercise.questions = [first, ASK.number("fpr_threshold", capped.threshold, mistakes), *others]
    return exercise


def cheapest_threshold(y_true: NDArray, y_score: NDArray, fp_cost: float, fn_cost: float) -> float:
    return cheapest(sweep_thresholds(y_true, y_score), fp_cost, fn_cost).threshold


def in_numpy(_: RandomState) -> Exercise:
    def candidates(s: NDArray) -> NDArray:
        return np.append(np.inf, np.unique(s)[::-1])

    def best_of(thresholds: NDArray, y: NDArray, s: NDArray, a: float, b: float, flag: np.ufunc) -> float:
        flagged = flag(s, thresholds[:, None])
        return thresholds[np.argmin(a * (flagged & ~y).sum(axis=1) + b * (~flagged & y).sum(axis=1))]

    cases = [
        {"y_true": y, "y_score": s, "fp_cost": fp_cost, "fn_cost": fn_cost}
        for y, s in two_class_inputs()
        for fp_cost, fn_cost in [(1, 1), (1, 3), (4, 1)]
    ]
    mistakes = {
        "swapped_costs": lambda y, s, a, b: cheapest_threshold(y, s, b, a),
        "lowest_wins": lambda y, s, a, b: best_of(candidates(s)[::-1], y, s, a, b, np.greater_equal),
        "no_infinity": lambda y, s, a, b: best_of(candidates(s)[1:], y, s, a, b, np.greater_equal),
        "lowest_first": lambda y, s, a, b: best_of(np.unique(s), y, s, a, b, np.greater_equal),
        "strict": lambda y, s, a, b: best_of(candidates(s), y, s, a, b, np.greater),
        "rates": lambda y, s, a, b: cheapest_threshold(y, s, a / (~y).sum(), b / y.sum()),
        "no_costs": lambda y, s, a, b: cheapest_threshold(y, s, 1, 1),
        "returns_cost": lambda y, s, a, b: cheapest(sweep_thresholds(y, s), a, b).cost(fp_cost=a, fn_cost=b),
    }
    return ASK.function("cheapest_threshold", cheapest_threshold, cases, mistakes)


def move_the_test(random: RandomState) -> Exercise:
    while True:
        tpr, fpr = random.randint(70, 96) / 100, random.randint(2, 7) / 100
        in_clinic, in_town = 500 * random.randint(3, 7), 10 * random.randint(2, 10)
        precisions = [
            tpr * infected / (tpr * infected + fpr * (10_000 - infected)) for infected in (in_clinic, in_town)
        ]
        if all(all_differ(each, 1 - each, tpr, tpr / (tpr + fpr)) for each in precisions):
            break

    def whole_people(count: float) -> set[int]:
        return {round(count - 1e-6), round(count + 1e-6)}  # A half may be rounded either way.

    def precision(name: str, infected: int) -> Number:
        true_alarms, false_alarms = tpr * infected, fpr * (10_000 - infected)
        alarms = true_alarms + false_alarms
        mistakes = {"false_share": false_alarms / alarms, "tpr": tpr, "equal_classes": tpr / (tpr + fpr)}
        rounded = [tp / (tp + fp) for tp in whole_people(true_alarms) for fp in whole_people(false_alarms)]
        return ASK.share(name, true_alarms / alarms, mistakes, hints="precision", also_right=rounded)

    rows = {
        "TPR": [tpr],
        "FPR": [fpr],
        tr("infected, of 10,000 at the clinic"): [in_clinic],
        tr("infected, of 10,000 in town"): [in_town],
    }
    questions: list[Question] = [
        precision("clinic_precision", in_clinic),
        precision("town_precision", in_town),
        ASK.choice("roc_point_moves"),
    ]
    return Exercise(questions, (tpr, fpr, in_clinic, in_town), table(rows, [tr("your test")]))


def move_the_test_2(random: RandomState) -> Exercise:
    """When precision is very low, TP / FP is too close to it to be told apart."""
    while True:
        exercise = move_the_test(random)
        tpr, fpr, _, in_town = exercise.data
        true_alarms, false_alarms = tpr * in_town, fpr * (10_000 - in_town)
        if all_differ(true_alarms / (true_alarms + false_alarms), true_alarms / false_alarms):
            return exercise


def on_real_data(random: RandomState) -> Exercise:
    opened, scores = datasets.bank_marketing(model="boosted")
    while True:
        order = random.permutation(len(opened))
        parts = [(opened[rows], scores[rows]) for rows in (order[:2000], order[2000:])]
        costs = {"fp_cost": 10, "fn_cost": 10 * int(random.randint(4, 10))}
        choosing, reporting = (sweep_thresholds(*part) for part in parts)
        chosen = threshold_by_cost(choosing, **costs)
        cut, peeked, half = reporting.at(chosen.threshold), threshold_by_cost(reporting, **costs), reporting.at(0.5)
        totals = [each.cost(**costs) for each in (cut, chosen, peeked, half, reporting.at(-1), reporting.at(2))]
        if (
            totals[0] < min(totals[3:])
            and all_differ(cut.flagged, chosen.flagged, peeked.flagged)
            and all_differ(*totals[:4])
        ):
            break
    cost = {
        "on_choosing": totals[1],
        "on_reporting": totals[2],
        "at_half": totals[3],
        "unit_cost": totals[0] / costs["fp_cost"],
    }
    questions = [
        ASK.count("reported_calls", cut.flagged, {"on_choosing": chosen.flagged, "on_reporting": peeked.flagged}),
        ASK.count("reported_cost", totals[0], cost),
        ASK.choice("policy"),
    ]
    return Exercise(questions, (*parts, costs["fn_cost"]))


FLAWS = ASK.claims("youden", "reuse", "calibration", "floor", "half", ending="flaw")
CLAIMS = ASK.claims("youden", "reuse", "f1", "search", "ks_and_j")
EXERCISES = [on_paper, in_numpy, move_the_test, FLAWS, on_real_data]
CHANGES = {
    2: {1: on_paper_2, 3: move_the_test_2, 4: ASK.claims("youden", "reuse", "f1", "floor", "ks", ending="flaw")},
    3: {4: CLAIMS},
}
