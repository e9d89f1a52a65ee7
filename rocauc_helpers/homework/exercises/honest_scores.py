"""Homework 10: training rows, out-of-fold scores and the three leaks."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, roc_auc
from ...text.languages import sentences, tr, tr_later
from ..fixed import FixedQuestions
from ..functions import Case
from ..questions import Count, Exercise, Mistake, Share
from ..samples import all_differ, outcomes, table

FIXED = FixedQuestions(__file__)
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
HALF_FOR_A_TIE = tr_later("A pair with equal scores counts half.")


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

    unknown = [
        Mistake("all_rows", tr("That counts the test rows too. The model must learn nothing from them."), of_all),
        Mistake("test_rows", tr("That is the test rows' prevalence, which the model has not seen."), of_test),
        Mistake("by_all", tr("You divided by all the leads. The model has seen only the training rows."), wins / leads),
        Mistake("by_lost", tr("You divided by the lost leads. Divide by all the training rows."), wins / (size - wins)),
        Mistake("lesson", tr("That is the prevalence in the lesson. Count it in your own training rows."), 0.6),
    ]
    leaked = won_twins + lost_twins
    on_the_list = [
        Mistake("both_sides", tr("That counts each firm's training row too. Count the test rows only."), 2 * leaked),
        Mistake("new_firms", tr("Those are the test rows whose firm is not on the list."), tested - leaked),
    ]
    test = [
        Mistake("ties_wrong", sentences(tr("You gave the tied pairs nothing."), tr(HALF_FOR_A_TIE)), 1 - ties / pairs),
        Mistake(
            "ties_right", sentences(tr("The firms that are not on the list all get one score."), tr(HALF_FOR_A_TIE)), 1
        ),
        Mistake("chance", tr("That would hold if every firm were new. Look for test firms that are on the list."), 0.5),
        Mistake("all_rows", tr("That includes the training rows. Pair the test rows only."), with_training),
        Mistake("by_all_pairs", tr("You divided by all pairs of leads. A pair is one won and one lost."), by_all_pairs),
        Mistake(
            "by_leads", tr("You divided by the number of leads. Divide by the number of pairs."), in_order / tested
        ),
    ]
    return Exercise(
        [
            Share("unknown_score", prevalence, tr("Of the training rows, what share were won?"), unknown),
            Count("leaked_rows", leaked, tr("Look for each test row's firm among the training rows."), on_the_list),
            Share(
                "test_auc", in_order / pairs, tr("Write a score under each test row, and draw the grid of pairs."), test
            ),
            FIXED.choice("new_firms_auc"),
        ],
        (names, won, in_training),
        table({tr("firm"): names, tr("outcome"): outcomes(won), tr("part"): part}),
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
    return FIXED.function("out_of_fold", out_of_fold, _leads_in_folds(), mistakes)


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
    in_all = tr("That is one copy too many. The number in the table includes the original.")
    fitted = [
        Mistake("no_copies", tr("That is the number of training rows before any copying."), kept * rows),
        Mistake(
            "all_folds", tr("That includes the fold to be scored, which the model must not see."), copied + negatives
        ),
        Mistake(
            "one_fold", tr("That is one fold. The model is fitted on all the others."), (copied + negatives) / folds
        ),
        Mistake("copies_all", tr("You copied the negatives too. Only the positives are copied."), kept * copies * rows),
        Mistake("one_more", in_all, kept * (copied + rows)),
    ]
    by_negatives = tr("You divided by the negatives. Prevalence is a share of all the rows in the fold.")
    split_first = [
        Mistake("copied", tr("That has copies in it. Ana copies only within her training rows."), inflated),
        Mistake("by_negatives", by_negatives, positives / negatives),
        Mistake("by_all", tr("You divided one fold's positives by the rows of all the folds."), honest / folds),
    ]
    copy_first = [
        Mistake("no_copies", tr("That has no copies in it. Ben copies before he deals the folds."), honest),
        Mistake("by_original", tr("You divided by the rows before copying. The copies are rows too."), copied / rows),
        Mistake("by_negatives", by_negatives, copied / negatives),
        Mistake("one_more", in_all, one_more),
        Mistake("even", tr("These copies do not make the classes exactly equal. Count them."), 0.5),
    ]
    rows_shown = {
        tr("positives"): [positives],
        tr("negatives"): [negatives],
        tr("folds"): [folds],
        tr("copies"): [copies],
    }
    return Exercise(
        [
            Count(
                "fitted_rows",
                (copied + negatives) * (folds - 1) // folds,
                tr("Take one fold's share off each class. Then copy the positives that are left."),
                fitted,
            ),
            Share("ana_prevalence", honest, tr("Count one fold's positives, and all of its rows."), split_first),
            Share("ben_prevalence", inflated, tr("Copy the positives first, and then count one fold."), copy_first),
            FIXED.choice("higher_auc"),
        ],
        (positives, negatives, folds, copies),
        table(rows_shown, [tr("your data")]),
    )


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
    on_own_rows = [
        Mistake("on_choosing", tr("That is its AUC on `choosing`. Score `fitting` itself."), on_new["balance"])
    ]
    on_new_rows = [
        Mistake("on_fitting", tr("That is its AUC on the rows that it was fitted on."), remembered),
        Mistake(
            "fitted_on_choosing",
            tr("That model was fitted on `choosing` too. Fit it on `fitting`."),
            _auc_of("balance", choosing, choosing),
        ),
        Mistake(
            "on_test", tr("That opens the test set too soon. Score `choosing`."), _auc_of("balance", fitting, test)
        ),
    ]
    best_input = FIXED.choice("best_input")
    report = [
        Mistake(
            "on_choosing", tr("That is the AUC by which you chose. Report one from the test rows."), on_new["profile"]
        ),
        Mistake("not_refitted", tr("That is honest, but wastes rows. Fit on all of `training`."), not_refitted),
        Mistake("fitted_on_test", tr("That model was fitted on the test rows. Fit it on `training`."), on_test),
        Mistake(
            "fitted_on_all", tr("That model was fitted on all the clients, the test rows among them."), on_everyone
        ),
        Mistake("on_training", tr("That scores the rows that the model was fitted on."), on_training),
        *(
            Mistake(
                column,
                tr("That is for `{name}`. Get `best_input` right first.", name=column),
                _auc_of(column, training, test),
            )
            for column in best_input.hints
        ),
    ]
    how = tr("`auc_of` takes the column's name, then the rows to fit on, then the rows to score.")
    return Exercise(
        [
            Share("balance_on_fitting", remembered, how, on_own_rows),
            Share("balance_on_choosing", on_new["balance"], how, on_new_rows),
            best_input,
            Share("reported_auc", reported, how, report),
        ],
        (training, test, fitting, choosing),
    )


FLAWS = FIXED.claims("fold", "scans", "fee", "selection", "time", ending="flaw")
CLAIMS = FIXED.claims("fold", "scans", "fee", "selection", "latest")
EXERCISES = [on_paper, in_numpy, count_the_copies, FLAWS, on_real_data]
CHANGES = {2: {4: CLAIMS}}
