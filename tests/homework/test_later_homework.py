"""Homework 10 to 13, worked from what the student sees, by counting and by scikit-learn.

Each worked answer is a list: the right number, and then what the classic wrong denominators give.
"""

import math
from functools import cache

import numpy as np
import pytest
from homework.course import exercise
from sklearn import metrics, model_selection, neighbors

from rocauc_helpers import datasets
from rocauc_helpers.homework.questions import Number

auc = metrics.roc_auc_score
clients = cache(datasets.bank_clients)


def outcomes(table):
    return table.loc["outcome"].to_numpy() == "won"


def remembered_firms(drawn):
    table = drawn.exhibit()
    firm, y, train = table.loc["firm"].to_numpy(), outcomes(table), table.loc["part"].to_numpy() == "training"
    listed = dict(zip(firm[train], np.where(y[train], 0.9, 0.1), strict=True))
    s = np.array([listed.get(each, y[train].mean()) for each in firm])
    new, tested = np.array([each not in listed for each in firm]), sum(~train)
    in_order = auc(y[~train], s[~train]) * sum(y[~train]) * sum(~y[~train])
    return {
        "unknown_score": [y[train].mean(), y.mean(), sum(y[train]) / len(y), sum(y[train]) / sum(~y[train])],
        "leaked_rows": [sum(~train & ~new), sum(new)],
        "test_auc": [auc(y[~train], s[~train]), in_order / tested, in_order / (tested * (tested - 1) / 2)],
    }


def copies_dealt(drawn):
    positives, negatives, folds, copies = drawn.exhibit().to_numpy(int).ravel()
    y, split = np.repeat([True, False], [positives, negatives]), model_selection.StratifiedKFold(folds).split
    train, test = next(split(y, y))
    copied = y.repeat(np.where(y, copies, 1))
    bens = copied[next(split(copied, copied))[1]]
    return {
        "fitted_rows": [np.where(y[train], copies, 1).sum(), len(train), len(copied)],
        "ana_prevalence": [y[test].mean(), y[test].sum() / (~y[test]).sum(), y[test].sum() / len(y)],
        "ben_prevalence": [bens.mean(), bens.sum() / (~bens).sum(), bens.sum() / len(test)],
    }


def tables_fitted(drawn):
    training, test, fitting, choosing = (clients().iloc[rows] for rows in drawn.data)
    assert sorted([*fitting.index, *choosing.index]) == sorted(training.index)
    assert sorted([*training.index, *test.index]) == list(clients().index)

    def looked_up(columns, fitted, scored):
        shares = fitted.groupby(columns)["subscribed"].mean().rename("score")
        return auc(scored["subscribed"], scored.join(shares, on=columns)["score"].fillna(fitted["subscribed"].mean()))

    profile = ["job", "poutcome"]
    return {
        "balance_on_fitting": [looked_up("balance", fitting, fitting)],
        "balance_on_choosing": [looked_up("balance", fitting, choosing)],
        "reported_auc": [looked_up(profile, training, test), looked_up(profile, clients(), test)],
    }


def leads_as_probabilities(drawn):
    table = drawn.exhibit()
    y, s = outcomes(table), table.loc["score"].to_numpy(float)
    top, brier = np.argsort(s)[len(s) // 2 :], metrics.brier_score_loss(y, s)
    constant = metrics.brier_score_loss(y, np.full(len(y), y.mean()))
    return {
        "top_said": [s[top].mean(), s[top].sum() / len(s)],
        "top_seen": [y[top].mean(), y[top].sum() / y.sum(), y[top].sum() / len(y)],
        "paper_brier": [brier, brier * len(y), brier * len(y) / y.sum(), brier * len(y) / (len(y) - 1)],
        "constant_brier": [constant, constant * len(y), constant * len(y) / y.sum()],
    }


def negatives_put_back(drawn):
    false_alarm, miss, kept, score = drawn.exhibit().to_numpy().ravel()
    false_alarm, miss, one_in, score = int(false_alarm), int(miss), int(kept.split()[-1]), float(score)
    yeses, noes = 100 * score, 100 * (1 - score) * one_in
    chance = yeses / (yeses + noes)
    assert drawn.questions[2].right == ("call" if (1 - chance) * false_alarm < chance * miss else "leave")
    return {
        "short_cut": [np.roots([miss + false_alarm, -false_alarm])[0], false_alarm / miss],
        "real_chance": [chance, yeses / noes, score / one_in],
    }


def costs_counted(drawn):
    y, s, one_in, miss = drawn.data

    def cost(flagged):
        return np.sum(flagged & ~y) + miss * np.sum(~flagged & y)

    repaired = s / (s + one_in * (1 - s))
    assert s.mean() > 2 * y.mean() and repaired.mean() == pytest.approx(y.mean(), abs=0.03)
    return {
        "delivered_cost": [cost(s * miss >= 1 - s), cost(s >= 1 / miss)],
        "repaired_cost": [cost(repaired * miss >= 1 - repaired), cost(repaired >= 1 / miss)],
        "no_model_cost": sorted([cost(s > 1), cost(s > 0)]),
    }


def pairs_by_size(drawn):
    table = drawn.exhibit()
    y, s, size = outcomes(table), table.loc["score"].to_numpy(float), table.loc["size"].to_numpy()
    pairs = [(s[i] > s[j], size[i] == size[j]) for i in np.flatnonzero(y) for j in np.flatnonzero(~y)]
    within, across = ([right for right, same in pairs if same == wanted] for wanted in (True, False))
    plain_mean = np.mean([auc(y[size == each], s[size == each]) for each in set(size)])
    right = sum(within) + sum(across)
    return {
        "pairs_within": [len(within), len(pairs)],
        "share_within": [np.mean(within), sum(within) / len(pairs), plain_mean],
        "share_across": [np.mean(across), sum(across) / len(pairs), sum(across) / np.prod(np.unique_counts(size)[1])],
        "pooled_auc": [auc(y, s), right / len(y), right / (len(y) * (len(y) - 1) / 2)],
    }


def payments_counted(drawn):
    (old_tp, tp), (old_fn, fn), (old_fp, fp), (old_tn, tn) = drawn.exhibit().to_numpy(int)
    caught, wronged = (tp + fn) * old_tp / (old_tp + old_fn), (fp + tn) * old_fp / (old_fp + old_tn)
    everyone = tp + fn + fp + tn
    return {
        "new_recall": [tp / (tp + fn), tp / (tp + fp), tp / everyone, tp / (tp + fn + old_tp + old_fn)],
        "new_fpr": [fp / (fp + tn), fp / (tp + fp), fp / everyone, fp / (fp + tn + old_fp + old_tn)],
        "matched_precision": [caught / (caught + wronged), caught / (tp + fn), caught / everyone, caught / wronged],
    }


def borrowers_counted(drawn):
    y, s, loan, capacity = drawn.data
    called = s >= np.sort(s)[-capacity]
    recalls = {
        name: [np.sum(called & y & group) / np.sum(among) for among in (y & group, y, group, called & group)]
        for name, group in [("loan_recall", loan), ("no_loan_recall", ~loan)]
    }
    _, tpr, thresholds = metrics.roc_curve(y[loan], s[loan], drop_intermediate=False)
    lower = thresholds[tpr >= recalls["no_loan_recall"][0]][0]
    # The written exercise accepts both of these as reasons for the gap.
    assert y[loan].mean() < y[~loan].mean() and auc(y[loan], s[loan]) < auc(y[~loan], s[~loan])
    return recalls | {"extra_calls": [np.sum(loan & ~called & (s >= lower))]}


def labels_rechecked(drawn):
    table = drawn.exhibit()
    recorded, y = (table.loc[row].to_numpy() == "won" for row in ("recorded as", "true outcome"))
    s = table.loc["score"].to_numpy(float)
    (found,) = np.flatnonzero((recorded != y) & ((s >= 0.5) == y))
    rechecked = recorded.copy()
    rechecked[found] = y[found]
    assert sum(recorded != y) == 2 and auc(recorded, s) < auc(y, s) < auc(rechecked, s)
    marked = {"recorded": (recorded, s), "true": (y, s), "rechecked": (rechecked, s), "ceiling": (recorded, y)}
    return {
        f"{name}_auc": [auc(labels, scores), auc(labels, scores) * sum(labels) * sum(~labels) / math.comb(len(y), 2)]
        for name, (labels, scores) in marked.items()
    }


def judge_solved(drawn):
    passed, failed = drawn.exhibit().to_numpy(int)
    tpr, fpr, *rates = passed / (passed + failed)
    old, new = (np.linalg.solve([[tpr, fpr], [1, 1]], [rate, 1])[0] for rate in rates)
    assert 0 < old < new < 1
    return {
        "flawless_rate": [tpr, passed[0] / passed[:2].sum(), passed[0] / (passed + failed)[:2].sum()],
        "old_good": [old, rates[0], rates[0] - fpr, (rates[0] - fpr) / tpr],
        "real_gain": [new - old, rates[1] - rates[0], (rates[1] - rates[0]) / tpr],
    }


def audit_counted(drawn):
    y, s, called, audited, new = drawn.data
    assert s[called].min() > s[~called].max()
    assert not any(called & audited) and not any(y & ~called & ~audited) and sum(new) == sum(called)
    weight = sum(~called) / sum(audited)

    def estimated(clients):
        return sum(clients & called) + weight * sum(clients & audited)

    # The written exercise says that the records favour the old model, and expects the audit to favour the new.
    assert y[new].mean() < y[called].mean() < estimated(y & new) / estimated(new)
    return {
        "recorded_precision": [sum(y & new) / sum(new), sum(y & new) / sum(y)],
        "weighted_precision": [estimated(y & new) / estimated(new), estimated(y & new) / estimated(y)],
        "old_recall": [sum(y & called) / estimated(y), sum(y & called) / sum(y), y[called].mean()],
    }


WORKED = {
    ("10_honest_scores", 1): remembered_firms,
    ("10_honest_scores", 3): copies_dealt,
    ("10_honest_scores", 5): tables_fitted,
    ("11_calibration", 1): leads_as_probabilities,
    ("11_calibration", 3): negatives_put_back,
    ("11_calibration", 5): costs_counted,
    ("12_groups", 1): pairs_by_size,
    ("12_groups", 3): payments_counted,
    ("12_groups", 5): borrowers_counted,
    ("13_labels", 1): labels_rechecked,
    ("13_labels", 3): judge_solved,
    ("13_labels", 5): audit_counted,
}


@pytest.mark.parametrize(("name", "number"), WORKED)
def test_the_worked_answer_is_right_and_no_wrong_denominator_passes(name, number):
    for student in range(5 if number == 5 else 30):
        drawn = exercise(name, number, student)
        worked = WORKED[name, number](drawn)
        numbers = [question for question in drawn.questions if isinstance(question, Number)]
        assert [question.name for question in numbers] == list(worked)
        for question in numbers:
            right, *wrong = worked[question.name]
            assert question.right == pytest.approx(right), (student, question.name)
            assert [each for each in wrong if question.judge(round(each, 3)).right] == [], (student, question.name)


def test_the_out_of_fold_scores_are_those_of_cross_val_predict():
    (question,) = exercise("10_honest_scores", 2).questions
    for case in question.cases[::5]:
        y, staff, fold = case.values()
        model, folds = neighbors.KNeighborsRegressor(3), model_selection.PredefinedSplit(fold)
        expected = model_selection.cross_val_predict(model, staff[:, None], y.astype(float), cv=folds)
        assert question.right(y, staff, fold) == pytest.approx(expected)
