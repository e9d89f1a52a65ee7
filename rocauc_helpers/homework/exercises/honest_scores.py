"""Homework 10: training rows, out-of-fold scores and the three leaks."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, roc_auc
from ...text import tr
from ..asking import QuestionFile
from ..functions import Case
from ..questions import Exercise
from ..samples import all_differ, outcomes, table

ASK = QuestionFile(__file__)
FIRMS = [
    "Ash",
    "Bay",
    "Cedar",
    "Elm",
    "Fig",
    "Fir",
    "Holly",
    "Ivy",
    "Lime",
    "Oak",
    "Palm",
    "Pine",
    "Rose",
    "Teak",
    "Yew",
]


def on_paper(random: RandomState) -> Exercise:
    while True:
        size, wins = random.randint(5, 8), random.randint(2, 5)
        positives, negatives = random.randint(3, 6), random.randint(4, 7)
        won_twins, lost_twins = random.randint(1, 3), random.randint(1, 4)
        new_won, new_lost = positives - won_twins, negatives - lost_twins
        tested, pairs, ties = positives + negatives, positives * negatives, new_won * new_lost
        leads, in_order = size + tested, pairs - ties / 2
        prevalence, of_all, of_test = wins / size, (wins + positives) / leads, positives / tested
        with_training = 1 - ties / 2 / ((wins + positives) * (size - wins + negatives))
        by_all_pairs = in_order / (tested * (tested - 1) / 2)
        if (
            tested <= 10
            and lost_twins <= size - wins
            and won_twins + lost_twins != new_won + new_lost
            and all_differ(prevalence, of_all, of_test, wins / leads, wins / (size - wins), 0.4, 0.5)
            and all_differ(in_order / pairs, with_training, by_all_pairs, 1 - ties / pairs, 0.5)
        ):
            break
    # Firms are numbered so that those which buy come first, among the training rows and among the new ones.
    twins = [*range(won_twins), *range(wins, wins + lost_twins)]
    new = range(size, size + new_won + new_lost)
    firm = np.append(random.permutation(size), random.permutation([*twins, *new]))
    won = (firm < wins) | ((firm >= size) & (firm < size + new_won))
    names, in_training = random.permutation(FIRMS)[firm], np.arange(leads) < size
    part = np.where(in_training, tr("training"), tr("test"))

    unknown = {
        "all_rows": of_all,
        "test_rows": of_test,
        "by_all": wins / leads,
        "by_lost": wins / (size - wins),
        "lesson": 0.6,
    }
    leaked = won_twins + lost_twins
    test = {
        "ties_wrong": 1 - ties / pairs,
        "ties_right": 1,
        "chance": 0.5,
        "all_rows": with_training,
        "by_all_pairs": by_all_pairs,
        "by_leads": in_order / tested,
    }
    questions = [
        ASK.share("unknown_score", prevalence, unknown),
        ASK.count("leaked_rows", leaked, {"both_sides": 2 * leaked, "new_firms": tested - leaked}),
        ASK.share("test_auc", in_order / pairs, test),
        ASK.choice("new_firms_auc"),
    ]
    return Exercise(
        questions, (names, won, in_training), table({tr("firm"): names, tr("outcome"): outcomes(won), tr("part"): part})
    )


def _nearest(gaps: NDArray, allowed: NDArray) -> NDArray:
    """For each row, the three allowed rows with the smallest gaps."""
    return np.argsort(np.where(allowed, gaps, np.inf), axis=1, kind="stable")[:, :3]


def _gaps(x: NDArray) -> NDArray:
    return abs(x - x[:, None])


def _other_folds(fold: NDArray) -> NDArray:
    return fold != fold[:, None]


def out_of_fold(y_true: NDArray, staff: NDArray, fold: NDArray) -> NDArray:
    return y_true[_nearest(_gaps(staff), _other_folds(fold))].mean(axis=1)


def _leads_in_folds() -> list[Case]:
    # No two pairs of these are equally far apart, so the nearest three are never in doubt.
    staff = np.array([1, 2, 4, 8, 13, 21, 31, 45, 66, 81, 97, 123])
    random = RandomState(0)
    return [
        {
            "y_true": random.permutation(size) < size // 2,
            "staff": random.permutation(staff[:size]),
            "fold": random.permutation(size) % folds,
        }
        for size, folds in [(6, 3), (8, 2), (9, 3), (12, 2), (12, 4)]
        for _ in range(5)
    ]


def in_numpy(_: RandomState) -> Exercise:
    def fitted_on(allowed: Callable[[NDArray], NDArray]) -> Callable[..., NDArray]:
        return lambda y, x, fold: y[_nearest(_gaps(x), allowed(fold))].mean(axis=1)

    def from_all_outcomes(y: NDArray, x: NDArray, fold: NDArray) -> list[float]:
        return [y[np.argsort(abs(x - x[lead])[fold != fold[lead]])[:3]].mean() for lead in range(len(y))]

    mistakes: dict[str, Callable] = {
        "all_rows": fitted_on(lambda fold: np.array(True)),
        "only_itself": fitted_on(lambda fold: ~np.eye(len(fold), dtype=bool)),
        "own_fold": lambda y, x, fold: [
            y[own][np.argsort(gaps[own])[:3]].mean() for gaps, own in zip(_gaps(x), ~_other_folds(fold), strict=True)
        ],
        "wrong_outcomes": from_all_outcomes,
        "signed": lambda y, x, fold: y[_nearest(x - x[:, None], _other_folds(fold))].mean(axis=1),
        "farthest": lambda y, x, fold: y[_nearest(-_gaps(x), _other_folds(fold))].mean(axis=1),
        "by_fold": lambda y, x, fold: out_of_fold(y, x, fold)[np.argsort(fold, kind="stable")],
        "counts": lambda y, x, fold: 3 * out_of_fold(y, x, fold),
        "true_or_false": lambda y, x, fold: out_of_fold(y, x, fold) > 0,
        "whole_numbers": lambda y, x, fold: out_of_fold(y, x, fold).astype(int),
    }
    return ASK.function("out_of_fold", out_of_fold, _leads_in_folds(), mistakes)


def count_the_copies(random: RandomState) -> Exercise:
    while True:
        positives, negatives = 20 * random.randint(4, 13), 100 * random.randint(10, 31)
        folds, copies = [4, 5, 10][random.randint(3)], random.randint(3, 9)
        rows, copied, kept = positives + negatives, copies * positives, (folds - 1) / folds
        honest, inflated = positives / rows, copied / (copied + negatives)
        one_more = (copied + positives) / (copied + rows)
        if (
            copied <= negatives
            and all_differ(honest, positives / negatives, honest / folds, inflated)
            and all_differ(inflated, copied / rows, copied / negatives, one_more, 0.5)
        ):
            break
    fitted = {
        "no_copies": kept * rows,
        "all_folds": copied + negatives,
        "one_fold": (copied + negatives) / folds,
        "copies_all": kept * copies * rows,
        "one_more": kept * (copied + rows),
    }
    split_first = {"copied": inflated, "by_negatives": positives / negatives, "by_all": honest / folds}
    copy_first = {
        "no_copies": honest,
        "by_original": copied / rows,
        "by_negatives": copied / negatives,
        "one_more": one_more,
        "even": 0.5,
    }
    rows_shown = {
        tr("positives"): [positives],
        tr("negatives"): [negatives],
        tr("folds"): [folds],
        tr("copies"): [copies],
    }
    questions = [
        ASK.count("fitted_rows", (copied + negatives) * (folds - 1) // folds, fitted),
        ASK.share("ana_prevalence", honest, split_first),
        ASK.share("ben_prevalence", inflated, copy_first),
        ASK.choice("higher_auc"),
    ]
    return Exercise(questions, (positives, negatives, folds, copies), table(rows_shown, [tr("your data")]))


@cache
def _clients() -> tuple[NDArray, dict[str, NDArray]]:
    """The outcomes, and each input with its values numbered from 0."""
    clients = datasets.bank_clients()
    clients["minutes"] = clients["duration"] // 60
    clients["profile"] = clients["job"] + ", " + clients["poutcome"]
    names = ["balance", "housing", "minutes", "month", "profile"]
    return clients["subscribed"].to_numpy(), {name: clients[name].factorize()[0] for name in names}


def _auc_of(column: str, fitted_on: NDArray, scored: NDArray) -> float:
    """The AUC of a model that looks up the share of yeses among the fitted rows with the same value."""
    subscribed, inputs = _clients()
    values = inputs[column]
    seen = np.bincount(values[fitted_on], minlength=len(values))
    yeses = np.bincount(values[fitted_on], subscribed[fitted_on], minlength=len(values))
    shares = np.where(seen, yeses / np.maximum(seen, 1), subscribed[fitted_on].mean())
    return roc_auc(subscribed[scored], shares[values[scored]])


def on_real_data(random: RandomState) -> Exercise:
    while True:
        everyone = random.permutation(len(_clients()[0]))
        training, test = everyone[:3400], everyone[3400:]
        fitting, choosing = training[:2200], training[2200:]
        remembered = _auc_of("balance", fitting, fitting)
        on_new = {column: _auc_of(column, fitting, choosing) for column in ("balance", "housing", "profile")}
        reported, not_refitted, on_test, on_everyone = (
            _auc_of("profile", rows, test) for rows in (training, fitting, test, everyone)
        )
        on_training = _auc_of("profile", training, training)
        if on_new["profile"] > max(on_new["balance"], on_new["housing"]) + 0.01 and all_differ(
            reported, not_refitted, on_test, on_everyone, on_training, on_new["profile"]
        ):
            break
    on_new_rows = {
        "on_fitting": remembered,
        "fitted_on_choosing": _auc_of("balance", choosing, choosing),
        "on_test": _auc_of("balance", fitting, test),
    }
    best_input = ASK.choice("best_input")
    report = {
        "on_choosing": on_new["profile"],
        "not_refitted": not_refitted,
        "fitted_on_test": on_test,
        "fitted_on_all": on_everyone,
        "on_training": on_training,
        **{column: _auc_of(column, training, test) for column in best_input.hints},
    }
    questions = [
        ASK.share("balance_on_fitting", remembered, {"on_choosing": on_new["balance"]}),
        ASK.share("balance_on_choosing", on_new["balance"], on_new_rows),
        best_input,
        ASK.share("reported_auc", reported, report),
    ]
    return Exercise(questions, (training, test, fitting, choosing))


FLAWS = ASK.claims("fold", "scans", "fee", "selection", "time", ending="flaw")
CLAIMS = ASK.claims("fold", "scans", "fee", "selection", "latest")
EXERCISES = [on_paper, in_numpy, count_the_copies, FLAWS, on_real_data]
CHANGES = {2: {4: CLAIMS}}
