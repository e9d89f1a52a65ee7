"""Homework 01: capacity, the CAP curve and lift."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, sweep_thresholds
from ...datasets.simulated import Scored
from ..asking import QuestionFile
from ..questions import Exercise
from ..samples import all_differ, lead_table, paper_case, some_rows, two_class_inputs

ASK = QuestionFile(__file__)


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
    share = {"by_flagged": four.precision, "by_all": four.tp / len(won), "unsorted": unsorted, "count": four.tp}
    lift = {"upside_down": 1 / four.lift, "difference": four.tpr - four.flagged_share}
    questions = [
        ASK.share("share_of_four", four.tpr, share),
        ASK.number("lift_of_four", four.lift, lift),
        ASK.count("calls_of_seven", sweep.top(7).flagged, {"splits_tie": 7, "whole_tie": tie.stop}),
        ASK.share("perfect_finish", sweep.prevalence, {"no_calls": 0, "count": won.sum(), "whole_list": 1}),
    ]
    return Exercise(questions, (won, scores), lead_table(won, scores))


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
    return ASK.function("share_found", share_found, cases, mistakes)


def match_curves(random: RandomState) -> Exercise:
    def wins_at(*ranks: int) -> Scored:
        return np.isin(np.arange(1, 21), ranks), np.linspace(1, 0, 20)

    models = {
        "perfect": wins_at(1, 2, 3, 4, 5),
        "good_start": wins_at(1, 2, 3, 17, 20),
        "late_start": wins_at(6, 7, 8, 9, 10),
        "random": wins_at(2, 6, 10, 14, 18),
    }
    return ASK.matching(random, models, data="ranked lists", curves=["cap"])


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
    gained = {"random_calls": by_chance, "no_baseline": best.tp}
    questions = [
        ASK.choice("better_model", better),
        ASK.count("deposits_reached", best.tp, {"other_model": other.tp, "at_half": at_half, "calls": capacity}),
        ASK.number("extra_deposits", best.tp - by_chance, gained, tolerance=0.51),
    ]
    return Exercise(questions, (opened, scores[:, 0], scores[:, 1], capacity))


FLAWS = ASK.claims("cutoff", "yardstick", "testing", "doubling", ending="flaw")
CLAIMS = ASK.claims("cutoff", "autumn", "testing", "doubling")
EXERCISES = [on_paper, in_numpy, match_curves, FLAWS, on_real_data]
CHANGES = {2: {4: CLAIMS}}
