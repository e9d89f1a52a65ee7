"""Homework 01: capacity, the CAP curve and lift."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, sweep_thresholds
from ...text.languages import tr
from ..fixed import FixedQuestions
from ..matching import Model, matching_exercise
from ..questions import Choice, Count, Exercise, Mistake, Number, Share
from ..samples import Scored, all_differ, outcomes, paper_case, some_rows, table, two_class_inputs

FIXED = FixedQuestions(__file__)


def on_paper(random: RandomState) -> Exercise:
    while True:
        tie = range(random.randint(5, 7), 8)
        won, scores = paper_case(random, random.randint(11, 15), random.choice([3, 5, 6]), tie=tie)
        sweep = sweep_thresholds(won, scores)
        four = sweep.top(4)
        unsorted = won[:4].sum() / won.sum()
        if (
            four.lift > 1
            and all_differ(four.tpr, four.precision, four.tp / len(won), unsorted, four.tp)
            and all_differ(four.lift, 1 / four.lift, four.tpr - four.flagged_share)
            and all_differ(sweep.top(7).flagged, 7, tie.stop)
            and all_differ(sweep.prevalence, 0, won.sum(), 1)
        ):
            break
    share = [
        Mistake(
            "by_flagged",
            tr("You divided by the calls made. The height of the curve is a share of all the sales."),
            four.precision,
        ),
        Mistake(
            "by_all",
            tr("You divided by all the leads. The height of the curve is a share of all the sales."),
            four.tp / len(won),
        ),
        Mistake("unsorted", tr("The table is not in order. Sort the leads by score before you count."), unsorted),
        Mistake("count", tr("That is a number of sales. Turn it into a share of all the sales."), four.tp),
    ]
    lift = [
        Mistake("upside_down", tr("That is upside down. A lift above 1 means better than random."), 1 / four.lift),
        Mistake("difference", tr("Lift is a ratio, not a difference."), four.tpr - four.flagged_share),
    ]
    calls = [
        Mistake(
            "splits_tie",
            tr("Look at the scores around the seventh place. Nothing says which lead of a tie to prefer."),
            7,
        ),
        Mistake("whole_tie", tr("Calling the whole tie takes more calls than the team can make."), tie.stop),
    ]
    corner = [
        Mistake("no_calls", tr("A perfect model still needs one call for each sale."), 0),
        Mistake("count", tr("That is a number of leads. Turn it into a share of all the leads."), won.sum()),
        Mistake(
            "whole_list",
            tr("A perfect model calls every won lead first. It has finished long before the list ends."),
            1,
        ),
    ]
    return Exercise(
        [
            Share(
                "share_of_four", four.tpr, tr("Count the sales among the four best scores, then all the sales."), share
            ),
            Number(
                "lift_of_four", four.lift, tr("Compare the share of sales found with the share of leads called."), lift
            ),
            Count(
                "calls_of_seven",
                sweep.top(7).flagged,
                tr("Go down the sorted list until the next score will not fit."),
                calls,
            ),
            Share("perfect_finish", sweep.prevalence, tr("How many calls does it need if it wastes none?"), corner),
        ],
        (won, scores),
        table({tr("score"): scores, tr("outcome"): outcomes(won)}),
    )


def share_found(y_true: NDArray, y_score: NDArray, capacity: int) -> float:
    return sweep_thresholds(y_true, y_score).top(capacity).tpr


def in_numpy(_: RandomState) -> Exercise:
    def last_to_fit(scores: NDArray, capacity: int) -> float:
        return np.sort(scores)[::-1][capacity - 1]

    cases = [
        {"y_true": y, "y_score": s, "capacity": capacity}
        for y, s in two_class_inputs()
        for capacity in sorted({1, (len(y) + 1) // 2, len(y) - 1, len(y)})
    ]
    mistakes = {
        "by_flagged": lambda y, s, k: sweep_thresholds(y, s).top(k).precision,
        "by_capacity": lambda y, s, k: share_found(y, s, k) * y.sum() / k,
        "by_all": lambda y, s, k: share_found(y, s, k) * y.mean(),
        "count": lambda y, s, k: share_found(y, s, k) * y.sum(),
        "lowest_first": lambda y, s, k: share_found(y, -s, k),
        "argsort_upward": lambda y, s, k: y[np.argsort(s)][:k].sum() / y.sum(),
        "unsorted": lambda y, s, k: y[:k].sum() / y.sum(),
        "whole_tie": lambda y, s, k: y[s >= last_to_fit(s, k)].sum() / y.sum(),
        "strict": lambda y, s, k: y[s > last_to_fit(s, k)].sum() / y.sum(),
    }
    return FIXED.function("share_found", share_found, cases, mistakes)


def match_curves(random: RandomState) -> Exercise:
    def wins_at(*ranks: int) -> Scored:
        return np.isin(np.arange(1, 21), ranks), np.linspace(1, 0, 20)

    models = [
        Model("perfect", tr("It wastes no call. How soon has it found every sale?"), wins_at(1, 2, 3, 4, 5)),
        Model(
            "good_start",
            tr("It starts well. What does the long run of lost leads do to the curve?"),
            wins_at(1, 2, 3, 17, 20),
        ),
        Model(
            "late_start",
            tr("Its first calls find nothing. What does the curve do until the first sale?"),
            wins_at(6, 7, 8, 9, 10),
        ),
        Model(
            "random",
            tr("Its sales come at an even pace, as they would if we called at random."),
            wins_at(2, 6, 10, 14, 18),
        ),
    ]
    return matching_exercise(random, models, data="ranked lists", curves=["cap"])


def on_real_data(random: RandomState) -> Exercise:
    bank = datasets.bank_marketing(model=["logistic", "boosted"])
    while True:
        opened, scores = some_rows(random, bank, 3000)
        capacity = 10 * int(random.randint(15, 61))
        sweeps = {"logistic": sweep_thresholds(opened, scores[:, 0]), "boosted": sweep_thresholds(opened, scores[:, 1])}
        worse, better = sorted(sweeps, key=lambda name: sweeps[name].top(capacity).tp)
        best, other = sweeps[better].top(capacity), sweeps[worse].top(capacity)
        at_half, by_chance = sweeps[better].at(0.5).tp, capacity * opened.mean()
        if (
            best.tp >= other.tp + 3
            and best.flagged == other.flagged == capacity
            and all_differ(best.tp, other.tp, at_half, capacity)
            and all_differ(best.tp - by_chance, by_chance, best.tp, tolerance=0.51)
        ):
            break
    model = {worse: tr("Compare the two at your capacity, not over the whole curve or at a threshold of 0.5.")}
    reached = [
        Mistake("other_model", tr("That is the other model's count."), other.tp),
        Mistake("at_half", tr("That is the count at a threshold of 0.5. Let the capacity set the threshold."), at_half),
        Mistake("calls", tr("That is the number of calls. How many of them open a deposit?"), capacity),
    ]
    gained = [
        Mistake(
            "random_calls", tr("That is what random calls would reach. How many more does the model reach?"), by_chance
        ),
        Mistake("no_baseline", tr("Calls made at random would reach some of those too. Take them away."), best.tp),
    ]
    return Exercise(
        [
            Choice("better_model", better, tr("In this sample it reaches more deposits with the same calls."), model),
            Count(
                "deposits_reached", best.tp, tr("`sweep.top(capacity)` holds the counts within a capacity."), reached
            ),
            Number(
                "extra_deposits",
                best.tp - by_chance,
                tr("On average, random calls succeed as often as the prevalence says."),
                gained,
                tolerance=0.51,
            ),
        ],
        (opened, scores[:, 0], scores[:, 1], capacity),
    )


FLAWS = FIXED.claims("cutoff", "yardstick", "testing", "doubling", ending="flaw")
CLAIMS = FIXED.claims("cutoff", "autumn", "testing", "doubling")
EXERCISES = [on_paper, in_numpy, match_curves, FLAWS, on_real_data]
CHANGES = {2: {4: CLAIMS}}
