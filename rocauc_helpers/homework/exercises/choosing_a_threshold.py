"""Homework 07: where to cut, and what a threshold does in another population."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, sweep_thresholds, threshold_by_cost, threshold_for_recall
from ...metrics.thresholds import cheapest, row_for_fpr
from ...text.languages import sentences, tr, tr_later
from ..fixed import FixedQuestions
from ..questions import Count, Exercise, Mistake, Number, Share
from ..samples import all_differ, outcomes, paper_case, table, two_class_inputs

FIXED = FixedQuestions(__file__)
SWAPPED_COSTS = tr_later("The costs are swapped. A false alarm is an FP, and a miss is an FN.")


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
    recall = [
        Mistake(
            "full_recall", tr("That finds every sale. A higher threshold already finds enough."), everyone.threshold
        )
    ]
    cost = [
        Mistake("swapped_costs", tr(SWAPPED_COSTS), swapped.threshold),
        Mistake("youden", tr("That is the best by Youden's J, which takes no notice of these costs."), by_j.threshold),
    ]
    total = [Mistake("swapped_costs", tr(SWAPPED_COSTS), by_cost.cost(fp_cost=miss, fn_cost=1))]
    slope = [
        Mistake("upside_down", tr("That is upside down. The dearer a miss, the flatter the line."), miss / 2),
        Mistake(
            "costs_alone",
            tr("That is the ratio of the costs alone. The sizes of the steps, 1/N and 1/P, count too."),
            1 / miss,
        ),
        Mistake("swapped_costs", tr(SWAPPED_COSTS), 2 * miss),
    ]
    youden = [
        Mistake("cheapest", tr("That is the cheapest threshold. J weighs the two rates alike."), by_cost.threshold)
    ]
    at_each_sale = tr("Work it out at each won lead's score. Of equally good thresholds, the highest wins.")
    return Exercise(
        [
            Number(
                "recall_threshold", floor.threshold, tr("Go down the sorted list until you have enough sales."), recall
            ),
            Number("paper_threshold", by_cost.threshold, at_each_sale, cost),
            Count("paper_cost", by_cost.cost(fp_cost=1, fn_cost=miss), tr("Count FP and FN at that threshold."), total),
            Number("cost_slope", 2 / miss, tr("How far must the line rise to pay for one step to the right?"), slope),
            Number("youden_threshold", by_j.threshold, sentences(tr("J is TPR − FPR."), at_each_sale), youden),
        ],
        (won, scores, miss),
        table({tr("score"): scores, tr("outcome"): outcomes(won)}),
    )


def on_paper_2(random: RandomState) -> Exercise:
    """With a cap on FPR."""
    while True:
        exercise = on_paper(random)
        sweep = sweep_thresholds(*exercise.data[:2])
        capped = sweep.at(sweep.thresholds[row_for_fpr(sweep.tp, sweep.fp, 0.25)])
        if capped.flagged:
            break
    mistakes = [
        Mistake(
            "needless_calls",
            tr("That keeps within the cap, but a higher threshold finds as many sales."),
            sweep.thresholds[sweep.fp <= 2][-1],
        ),
        Mistake(
            "by_all",
            tr("That lets the wasted calls reach 25% of all the leads. FPR is a share of the lost ones."),
            sweep.thresholds[row_for_fpr(sweep.tp, sweep.fp, 3 / 8)],
        ),
    ]
    hint = tr("How many wasted calls does the cap allow? Find the last sale that you can reach with no more.")
    first, *others = exercise.questions
    exercise.questions = [first, Number("fpr_threshold", capped.threshold, hint, mistakes), *others]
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
    return FIXED.function("cheapest_threshold", cheapest_threshold, cases, mistakes)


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

    def precision(name: str, infected: int) -> Share:
        true_alarms, false_alarms = tpr * infected, fpr * (10_000 - infected)
        return Share(
            name,
            true_alarms / (true_alarms + false_alarms),
            tr("Of the 10,000, count the infected who test positive, and the healthy who do."),
            [
                Mistake(
                    "false_share",
                    tr("That is the share of the positive results that are false."),
                    false_alarms / (true_alarms + false_alarms),
                ),
                Mistake(
                    "tpr", tr("That is the TPR, a share of the infected. Take a share of those who test positive."), tpr
                ),
                Mistake(
                    "equal_classes", tr("That takes the infected and the healthy as equally many."), tpr / (tpr + fpr)
                ),
            ],
            also_right=[tp / (tp + fp) for tp in whole_people(true_alarms) for fp in whole_people(false_alarms)],
        )

    rows = {
        "TPR": [tpr],
        "FPR": [fpr],
        tr("infected, of 10,000 at the clinic"): [in_clinic],
        tr("infected, of 10,000 in town"): [in_town],
    }
    return Exercise(
        [
            precision("clinic_precision", in_clinic),
            precision("town_precision", in_town),
            FIXED.choice("roc_point_moves"),
        ],
        (tpr, fpr, in_clinic, in_town),
        table(rows, [tr("your test")]),
    )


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
    on_choosing = tr("That is for the clients on whom you chose the threshold. Apply it to the others.")
    on_reporting = tr("That threshold was chosen on the reporting part. Choose it on the choosing part.")
    calls = [Mistake("on_choosing", on_choosing, chosen.flagged), Mistake("on_reporting", on_reporting, peeked.flagged)]
    cost = [
        Mistake("on_choosing", on_choosing, totals[1]),
        Mistake("on_reporting", on_reporting, totals[2]),
        Mistake("at_half", tr("That is the cost at a threshold of 0.5."), totals[3]),
        Mistake(
            "unit_cost",
            tr("That counts a wasted call as 1. Use the costs as they are given."),
            totals[0] / costs["fp_cost"],
        ),
    ]
    how = tr("Choose with `rh.threshold_by_cost`, and pass its threshold, unrounded, to the other sweep's `at`.")
    return Exercise(
        [
            Count("reported_calls", cut.flagged, how, calls),
            Count("reported_cost", totals[0], how, cost),
            FIXED.choice("policy"),
        ],
        (*parts, costs["fn_cost"]),
    )


FLAWS = FIXED.claims("youden", "reuse", "calibration", "floor", "half", ending="flaw")
CLAIMS = FIXED.claims("youden", "reuse", "f1", "search", "ks_and_j")
EXERCISES = [on_paper, in_numpy, move_the_test, FLAWS, on_real_data]
CHANGES = {
    2: {1: on_paper_2, 3: move_the_test_2, 4: FIXED.claims("youden", "reuse", "f1", "floor", "ks", ending="flaw")},
    3: {4: CLAIMS},
}
