"""Homework 11: scores as probabilities, what wrong ones cost, and the repair."""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ... import datasets, sweep_thresholds, threshold_by_cost
from ...text.languages import sentences, tr, tr_later
from ..fixed import FixedQuestions
from ..questions import Choice, Count, Exercise, Mistake, Share
from ..samples import all_differ, outcomes, some_rows, table

FIXED = FixedQuestions(__file__)
ODDS_FIRST = tr_later("The correction is for the odds, p / (1 − p).")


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
    promised = [
        Mistake("seen", tr("That is the share that was won. What did the scores promise?"), seen),
        Mistake("all_leads", tr("That is the mean score of all the leads. Take the top half."), scores.mean()),
        Mistake("by_all", tr("You divided by all the leads. Divide by those in the top half."), said / 2),
    ]
    delivered = [
        Mistake("said", tr("That is what the scores promised. Count the outcomes."), said),
        Mistake("recall", tr("That is a share of the won leads. Take a share of the top half."), sales / won.sum()),
        Mistake("by_all", tr("You divided by all the leads. Divide by those in the top half."), sales / size),
        Mistake("all_leads", tr("That is the share won among all the leads. Take the top half."), prevalence),
    ]
    not_squared = tr("That is the mean of the gaps. Square each gap first.")
    score = [
        Mistake("not_squared", not_squared, unsquared),
        Mistake("total", tr("That is the total of the squares. Take their mean."), squares.sum()),
        Mistake("top_half", tr("That is for the top half. The Brier score takes all the leads."), top_only),
        Mistake("one_fewer", tr("You divided by one lead too few. Take a plain mean."), one_fewer),
        Mistake("root", tr("You took a square root. The Brier score stays squared."), brier**0.5),
        Mistake("swapped", tr("A won lead counts as 1, and a lost one as 0."), swapped),
    ]
    baseline = [
        Mistake("half", tr("That is for saying 0.5 to everyone. Say the prevalence instead."), 0.25),
        Mistake("prevalence", tr("That is what the constant says. Now work out its Brier score."), prevalence),
        Mistake("not_squared", not_squared, 2 * constant),
        Mistake("total", tr("That is the total of the squares. Take their mean."), size * constant),
    ]
    return Exercise(
        [
            Share(
                "top_said", said, tr("Add up the scores in the top half, and divide by how many there are."), promised
            ),
            Share("top_seen", seen, tr("Of the leads in the top half, what share were won?"), delivered),
            Share(
                "paper_brier", brier, tr("A won lead adds (1 − score)², and a lost one score². Take the mean."), score
            ),
            Share("constant_brier", constant, tr("Do the same with the prevalence as every score."), baseline),
        ],
        (won, scores),
        table({tr("score"): scores, tr("outcome"): outcomes(won)}),
    )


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
    return FIXED.function("repair", repair, cases, mistakes)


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
    return FIXED.function("repairable", repairable, cases, mistakes)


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
    threshold = [
        Mistake("by_miss", tr("That is the ratio of the costs. Divide by the two costs together."), fp_cost / fn_cost),
        Mistake("swapped_costs", tr("The costs are swapped. The dearer a miss, the lower the threshold."), 1 - cut),
        Mistake("half", tr("That is right only when the two mistakes cost the same."), 0.5),
    ]
    probability = [
        Mistake("uncorrected", tr("That is the model's score, from a world with too few negatives."), score),
        Mistake("no_odds", sentences(tr("You divided the probability."), tr(ODDS_FIRST)), score / one_in),
        Mistake(
            "odds",
            sentences(
                tr("Those are the corrected odds."), tr("Turn odds back into a probability with odds / (1 + odds).")
            ),
            odds,
        ),
        Mistake(
            "scores_as_odds",
            sentences(tr("You treated the score as if it were already odds."), tr(ODDS_FIRST)),
            scores_as_odds,
        ),
        Mistake("upside_down", tr("That raises the odds. With the negatives put back, a yes is rarer."), upside_down),
    ]
    right, wrong = ("call", "leave") if chance > cut else ("leave", "call")
    reason = (
        tr("The corrected chance is above the threshold.")
        if chance > cut
        else tr("The corrected chance is below the threshold.")
    )
    compare = tr("Compare the corrected chance, and not the model's score, with your threshold. Call if it is higher.")
    rows = {
        tr("cost of a false alarm"): [fp_cost],
        tr("cost of a miss"): [fn_cost],
        tr("negatives kept"): [tr("1 in {so_many}", so_many=one_in)],
        tr("this client's score"): [score],
    }
    return Exercise(
        [
            Share(
                "short_cut", cut, tr("At which chance of a yes do calling and not calling risk the same?"), threshold
            ),
            Share(
                "real_chance", chance, tr("Turn the score into odds, correct them, and turn them back."), probability
            ),
            Choice("decision", right, reason, {wrong: compare}),
        ],
        (fp_cost, fn_cost, one_in, score),
        table(rows, [tr("your bank")]),
    )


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
    by_miss = tr("That flags from 1 / `miss_cost`. The short cut divides by the two costs together.")
    at_half = tr("That flags from 0.5, which takes no notice of the costs.")
    search = Mistake("searched", tr("That searches for the cheapest threshold. Use the short cut's."), searched)
    as_delivered = [
        Mistake("by_miss", by_miss, before_by_miss),
        Mistake("at_half", at_half, before_at_half),
        search,
        Mistake("repaired", tr("That is the cost after the repair. Use the scores as they were delivered."), after),
    ]
    once_repaired = [
        Mistake("by_miss", by_miss, after_by_miss),
        Mistake("at_half", at_half, after_at_half),
        search,
        Mistake("no_odds", sentences(tr("You divided the probabilities."), tr(ODDS_FIRST)), no_odds),
        Mistake("uncorrected", tr("That is the cost before the repair."), before),
        Mistake(
            "balanced",
            tr("A factor of P/N undoes class weights. Here the factor comes from the share of negatives kept."),
            as_if_balanced,
        ),
    ]
    no_model = [
        Mistake("dearer", tr("That is the dearer of the two plans."), max(nobody, everybody)),
        Mistake("misses", tr("That is the number of deposits missed. Each costs `miss_cost`."), repaired.positives),
        Mistake("all_calls", tr("That counts every call as wasted, even those that win a deposit."), len(scores)),
    ]
    how = tr("Pass the short cut's threshold, unrounded, to a sweep's `at`, and ask the result for its `cost`.")
    plans = tr("Calling nobody misses every deposit. Calling everybody wastes a call on every client who says no.")
    return Exercise(
        [
            FIXED.choice("scores_are"),
            Count("delivered_cost", before, how, as_delivered),
            Count("repaired_cost", after, sentences(tr("Correct the odds as in exercise 3."), how), once_repaired),
            Count("no_model_cost", min(nobody, everybody), plans, no_model),
            FIXED.choice("best_plan"),
        ],
        (subscribed, scores, one_in, miss),
    )


FLAWS = FIXED.claims("client", "mean", "brier", "wiggle", "moved", ending="flaw")
CLAIMS = FIXED.claims("client", "mean", "constant", "wiggle", "moved")
EXERCISES = [on_paper, in_numpy, one_client, FLAWS, on_real_data]
CHANGES = {2: {2: in_numpy_2, 4: CLAIMS}}
