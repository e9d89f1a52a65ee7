"""Each "write it in NumPy" check, tried with code as students write it. A mistake is an edit to a right answer."""

import contextlib
import re
import warnings
from dataclasses import dataclass

import numpy as np
import pytest
from homework.course import NEWEST
from sklearn import metrics

import rocauc_helpers as rh
from rocauc_helpers.homework.drawing import draw_exercise
from rocauc_helpers.homework.exercises import multiclass


@dataclass
class Attempts:
    right: str
    also_right: str
    borrowed: list[str]
    mistakes: list[tuple[str, str, str]]  # what to replace, with what, and words from the hint that it must earn


BRIER_FALL = "np.mean((s - y) ** 2) - np.mean((np.array([y[s == t].mean() for t in s]) - y) ** 2)"
# By homework, with the version if it is not the newest.
ATTEMPTS = {
    "01_cap_curve": Attempts(
        "lambda y, s, k: y[(s >= s[:, None]).sum(axis=1) <= k].sum() / y.sum()",
        "lambda y, s, k: np.mean(s[y] > [*sorted(s, reverse=True), -np.inf][k])",
        ["lambda y, s, k: rh.sweep_thresholds(y, s).top(k).tpr", "lambda y, s, k: metrics.recall_score(y, s > 0.5)"],
        [
            (".sum() / y.sum()", ".mean()", "divides by the cases flagged"),
            ("/ y.sum()", "/ k", "divides by the capacity"),
            ("/ y.sum()", "/ len(y)", "divides by all the cases"),
            (" / y.sum()", "", "returns a count"),
            ("/ y.sum()", "/ y.sum() * 100", "percentage"),
            ("s >= s", "s <= s", "starts from the lowest score. NumPy"),
            ("(s >= s[:, None]).sum(axis=1) <= k", "np.argsort(s)[:k]", "`np.argsort` sorts upward"),
            ("(s >= s[:, None]).sum(axis=1) <= k", ":k", "order given"),
            ("(s >= s[:, None]).sum(axis=1) <= k", "s >= np.sort(s)[-k]", "goes over the capacity"),
            ("(s >= s[:, None]).sum(axis=1) <= k", "s > np.sort(s)[-k]", "`>` where you need `>=`"),
            ("(s >= s[:, None]).sum(axis=1) <= k", "np.argsort(-s)[:k]", "ends inside a tie"),
        ],
    ),
    "02_roc_curve": Attempts(
        "lambda y, s, t: (np.sum((s >= t) & ~y) / np.sum(~y), np.sum((s >= t) & y) / np.sum(y))",
        "lambda y, s, t: [round(1 - np.mean(s[y == label] < t), 3) for label in (0, 1)]",
        [
            "lambda y, s, t: (rh.sweep_thresholds(y, s).at(t).fpr, rh.sweep_thresholds(y, s).at(t).tpr)",
            "lambda y, s, t: metrics.confusion_matrix(y, s >= t, normalize='true')[:, 1]",
        ],
        [
            (">=", ">", "uses `>`"),
            ("np.sum(y))", "np.sum(y))[::-1]", "swapped"),
            ("/ np.sum(y)", "/ np.sum(s >= t)", "TPR is precision"),
            ("np.sum((s >= t) & y) / np.sum(y)", "len(s[y & (s >= t)]) / len(s[s >= t])", "TPR is precision"),
            ("/ np.sum(~y)", "/ np.sum(s >= t)", "FPR divides by the flagged"),
            (
                "/ np.sum(~y), np.sum((s >= t) & y) / np.sum(y)",
                "/ len(y), np.sum((s >= t) & y) / len(y)",
                "all the cases",
            ),
            ("(s >= t) & ~y", "(s < t) & ~y", "left alone"),
            ("/ np.sum(", "+ 0 * np.sum(", "returns counts"),
            (">=", "<=", "low scores"),
            (">=", "<", "low scores"),
            ("/ np.sum", "* 100 / np.sum", "percentage"),
        ],
    ),
    "03_auc": Attempts(
        "lambda p, n: p @ (n.sum() - n.cumsum() + n / 2) / (p.sum() * n.sum())",
        "lambda p, n: np.trapezoid(np.cumsum([0, *p]) / sum(p), np.cumsum([0, *n]) / sum(n))",
        [
            "lambda p, n: rh.Sweep.from_counts(-np.arange(len(p)), p, n).roc_auc",
            "lambda p, n: metrics.auc(np.cumsum([0, *n]) / sum(n), np.cumsum([0, *p]) / sum(p))",
        ],
        [
            (" + n / 2", "", "tie counts as wrong"),
            ("n / 2", "n", "tie counts as right"),
            (" + n / 2) / (p.sum() * n.sum()", ") / (p.sum() * n.sum() - p @ n", "leaves the tied pairs out"),
            ("n.sum() - n.cumsum() +", "n.cumsum() -", "negative wins"),
            (
                "p @ (n.sum() - n.cumsum() + n / 2)",
                "max(p @ (n.sum() - n.cumsum() + n / 2), p @ (n.cumsum() - n / 2))",
                "flips",
            ),
            (" / (p.sum() * n.sum())", "", "returns a count"),
            ("p.sum() * n.sum()", "p.sum() + n.sum()", "number of cases"),
            ("p.sum() * n.sum()", "sum(p + n) * (sum(p + n) - 1) / 2", "all pairs of cases"),
            ("p @", "100 * p @", "percentage"),
        ],
    ),
    "04_class_imbalance": Attempts(
        "lambda y, s, t: (np.sum((s >= t) & y) / np.sum(y), np.sum((s >= t) & y) / np.sum(s >= t))",
        "lambda y, s, t: np.array([np.mean(s[y] >= t), np.mean(y[s >= t])])",
        [
            "lambda y, s, t: (rh.sweep_thresholds(y, s).at(t).tpr, np.mean(y[s >= t]))",
            "lambda y, s, t: (np.mean(s[y] >= t), metrics.precision_score(y, s >= t))",
        ],
        [
            (">=", ">", "uses `>`"),
            ("np.sum(s >= t))", "np.sum(s >= t))[::-1]", "swapped"),
            ("np.sum((s >= t) & y) / np.sum(s >= t)", "np.mean((s >= t) == y)", "is accuracy"),
            ("np.sum((s >= t) & y) / np.sum(s >= t)", "np.mean(s[~y] < t)", "1 − FPR"),
            ("/ np.sum(y)", "/ len(y)", "recall divides by all"),
            ("/ np.sum(s >= t)", "/ np.sum((s >= t) & ~y)", "FP alone"),
            ("/ np.sum", "* 100 / np.sum", "percentage"),
        ],
    ),
    "05_pr_auc": Attempts(
        "lambda y, s: np.diff([0, *recalls(y, s)]) @ precisions(y, s)",
        "lambda y, s: sum(y[s >= score].mean() for score in s[y]) / y.sum()",
        ["rh.average_precision", "lambda y, s: metrics.average_precision_score(y, s)"],
        [
            ("np.diff([0, *recalls(y, s)]) @ precisions(y, s)", mistaken, hint)
            for mistaken, hint in [
                ("np.trapezoid([1, *precisions(y, s)], [0, *recalls(y, s)])", "straight lines"),
                ("np.trapezoid(precisions(y, s), recalls(y, s))", "trapezoids, from the first point"),
                ("np.trapezoid([0, *precisions(y, s)], [0, *recalls(y, s)])", "trapezoids, from a precision of 0"),
                ("np.trapezoid([precisions(y, s)[0], *precisions(y, s)], [0, *recalls(y, s)])", "trapezoids"),
                ("np.mean(precisions(y, s))", "every threshold"),
                ("np.mean([y[s >= t].mean() for t in s])", "every case"),
                ("np.mean([y[s > t].mean() for t in s[y]])", "uses `>`"),
                ("sum(y[s >= t].mean() for t in s[y]) / len(y)", "divides by all the cases"),
                ("sum(y[s >= t].mean() for t in s[y])", "adds the precisions up"),
                ("100 * np.mean([y[s >= t].mean() for t in s[y]])", "percentage"),
                ("auc(y, s)", "That is ROC-AUC"),
                ("np.mean(np.arange(1, y.sum() + 1) / (np.flatnonzero(y[np.argsort(-s)]) + 1))", "scores are equal"),
            ]
        ],
    ),
    "06_multiclass": Attempts(
        "lambda y, s: np.average([rh.roc_auc(y == k, s[:, k]) for k in range(s.shape[1])])",
        "lambda y, s: sum(auc(y == k, column) for k, column in enumerate(s.T)) / len(set(y))",
        ["rh.multiclass_auc", "lambda y, s: metrics.roc_auc_score(y, s, multi_class='ovr')", "multiclass._each_class"],
        [
            ("[1])])", "[1])], weights=np.bincount(y))", "by its size"),
            ("y == k, s[:, k]", "np.eye(s.shape[1])[y].ravel(), s.ravel()", "micro average"),
            (
                "y == k, s[:, k]) for k in range(s.shape[1])",
                "y[np.isin(y, [j, k])] == k, s[np.isin(y, [j, k]), k]) for k in set(y) for j in set(y) - {k}",
                "Hand-Till",
            ),
            ("s[:, k]", "s.argmax(axis=1) == k", "winning class"),
            ("np.average", "sum", "adds the areas up"),
            ("np.average", "list", "each class's area"),
            ("s.shape[1]", "3", "three classes only"),
            ("y == k", "y != k", "rest as positive"),
            ("rh.roc_auc(y == k, s[:, k])", "np.mean(s[y == k, k][:, None] > s[y != k, k])", "tied pair counts half"),
            ("np.average", "100 * np.average", "percentage"),
        ],
    ),
    "07_choosing_a_threshold": Attempts(
        "lambda y, s, a, b: min([np.inf, *np.sort(s)[::-1]], "
        "key=lambda t: a * sum(s[~y] >= t) + b * sum(~(s[y] >= t)))",
        "lambda y, s, a, b: max((np.where(y, b, -a)[s >= t].sum(), t) for t in {*s, np.inf})[1]",
        [
            "lambda y, s, a, b: rh.threshold_by_cost(rh.sweep_thresholds(y, s), fp_cost=a, fn_cost=b).threshold",
            "lambda y, s, a, b: metrics.roc_curve(y, s)[2][0]",
        ],
        [
            ("y, s, a, b", "y, s, b, a", "costs are swapped"),
            ("[np.inf, *np.sort(s)[::-1]]", "[*np.sort(s), np.inf]", "takes the lowest"),
            ("np.inf, ", "", "flagging nobody"),
            ("[np.inf, *np.sort(s)[::-1]]", "np.unique(s)", "from the lowest up"),
            (">=", ">", "uses `>`"),
            ("sum(", "np.mean(", "by rates"),
            ("a * sum(s[~y] >= t) + b *", "sum(s[~y] >= t) +", "leaves out their costs"),
            (
                "[np.inf, *np.sort(s)[::-1]], key=lambda t: a * sum(s[~y] >= t) + b * sum(~(s[y] >= t))",
                "a * sum(s[~y] >= t) + b * sum(s[y] < t) for t in [np.inf, *s]",
                "returns the lowest cost",
            ),
        ],
    ),
    "08_comparing_models": Attempts(
        "lambda y, a, b, r: np.percentile(aucs(y, a, r) - aucs(y, b, r), [2.5, 97.5])",
        "lambda y, a, b, r: tuple(np.quantile([auc(y[i], a[i]) - auc(y[i], b[i]) for i in r], [0.025, 0.975]))",
        [
            "lambda y, a, b, r: (rh.compare_aucs(y, a, b).low, rh.compare_aucs(y, a, b).high)",
            "lambda y, a, b, r: [metrics.roc_auc_score(y, a) - metrics.roc_auc_score(y, b)] * 2",
        ],
        [
            ("y, a, b, r", "y, b, a, r", "takes b − a"),
            ("2.5, 97.5", "5, 95", "middle 90%"),
            ("2.5, 97.5", "0.025, 0.975", "from 0 to 100"),
            ("2.5, 97.5", "0, 100", "whole range"),
            (" - aucs", ", [2.5, 97.5]) - np.percentile(aucs", "two separate intervals"),
            (
                " - aucs(y, b, r), [2.5, 97.5]",
                ", [2.5, 97.5]) - np.percentile(aucs(y, b, r), [97.5, 2.5]",
                "worst against",
            ),
            ("aucs(y, a, r) - aucs(y, b, r)", "[auc(y, a[i]) - auc(y, b[i]) for i in r]", "not the labels"),
            ("aucs(y, a, r) - aucs(y, b, r)", "abs(aucs(y, a, r) - aucs(y, b, r))", "drops the sign"),
            ("np.percentile", "100 * np.percentile", "percentage"),
        ],
    ),
    "10_honest_scores": Attempts(
        "lambda y, x, f: np.array([y[f != f[i]][np.argsort(abs(x[f != f[i]] - x[i]))[:3]].mean() "
        "for i in range(len(y))])",
        "lambda y, x, f: [sum(won for _, won in sorted(zip(abs(x - a)[f != b], y[f != b]))[:3]) / 3 "
        "for a, b in zip(x, f)]",
        ["lambda y, x, f: rh.roc_auc(y, x)", "lambda y, x, f: metrics.pairwise_distances(x[:, None])[0]"],
        [
            ("f != f[i]", ":", "fits on all the rows"),
            ("f != f[i]", "np.arange(len(y)) != i", "only the lead itself"),
            ("!=", "==", "own fold"),
            ("y[f != f[i]]", "y", "all of `y_true`"),
            ("abs(", "(", "no sign"),
            ("[:3]", "[-3:]", "farthest"),
            ("for i in range(len(y))", "for k in np.unique(f) for i in np.flatnonzero(f == k)", "fold by fold"),
            (".mean()", ".sum()", "Return their share"),
            ("len(y))])", "len(y))], dtype=y.dtype)", "True and False"),
            ("len(y))])", "len(y))], dtype=x.dtype)", "lost their decimals"),
        ],
    ),
    "11_calibration": Attempts(
        f"lambda y, s: {BRIER_FALL}",
        "lambda y, s: sum(np.mean(s == t) * (t - y[s == t].mean()) ** 2 for t in set(s))",  # Murphy's reliability.
        ["rh.brier_score", "lambda y, s: metrics.brier_score_loss(y, s)"],
        [
            ("y[s == t].mean() for t in s", "float(won) for won in y", "whole Brier score"),
            ("np.mean((s - y) ** 2) - ", "", "after the repair"),
            ("np.mean((s - y) ** 2) - ", "-np.mean((s - y) ** 2) + ", "after minus before"),
            ("y[s == t]", "y", "the prevalence"),
            ("y[s == t].mean()", "float(y[s == t].mean() > 0.5)", "0 or 1"),
            (BRIER_FALL, "np.mean([(t - y[s == t].mean()) ** 2 for t in set(s)])", "once"),
            (BRIER_FALL, "np.mean([abs(t - y[s == t].mean()) for t in s])", "squares its gaps"),
            ("np.mean", "np.sum", "adds the squares up"),
        ],
    ),
    "11_calibration/1": Attempts(
        "lambda y, s: (lambda odds: odds / (1 + odds))(s / (1 - s) * y.sum() / (~y).sum())",
        "lambda y, s: [p * y.mean() / (p * y.mean() + (1 - p) * (1 - y.mean())) for p in s]",
        ["rh.brier_score", "lambda y, s: metrics.brier_score_loss(y, s)"],
        [
            ("y.sum() / (~y).sum()", "(~y).sum() / y.sum()", "turn the fraction over"),
            ("(~y).sum()", "len(y)", "by the prevalence"),
            ("odds / (1 + odds))(s / (1 - s)", "odds)(s", "multiplies the probabilities"),
            ("s / (1 - s)", "s", "already odds"),
            ("odds / (1 + odds)", "odds", "returns odds"),
            ("s / (1 - s)", "(1 - s) / s", "odds are upside down"),
            ("odds / (1", "1 / (1", "chance of a no"),
            ("odds / (1", "100 * odds / (1", "percentage"),
        ],
    ),
    "12_groups": Attempts(
        "lambda y, s, g: np.mean([(s[i] > s[j]) + (s[i] == s[j]) / 2 "
        "for i in np.flatnonzero(y) for j in np.flatnonzero(~y) if g[i] == g[j]])",
        "lambda y, s, g: np.average([auc(y[g == k], s[g == k]) for k in set(g)], "
        "weights=[sum(y[g == k]) * sum(~y[g == k]) for k in set(g)])",
        ["lambda y, s, g: rh.roc_auc(y, s)", "lambda y, s, g: metrics.roc_auc_score(y, s)"],
        [
            (" if g[i] == g[j]", "", "pooled AUC"),
            ("g[j]])", "g[j]]) * 0 + np.mean([auc(y[g == k], s[g == k]) for k in set(g)])", "plain mean"),
            ("g[j]])", "g[j]]) * 0 + np.mean([auc(y[g == k], s[g == k]) for k in g])", "by its cases"),
            ("g[j]])", "g[j]]) * np.mean(g[y][:, None] == g[~y])", "divides by all the pairs"),
            ("g[i] == g[j]", "g[i] != g[j]", "across groups"),
            (" + (s[i] == s[j]) / 2", "", "tie counts as wrong"),
            (" / 2", "", "tie counts as right"),
            ("s[i] > s[j]", "s[i] < s[j]", "negative wins"),
            ("np.mean", "np.sum", "returns a count"),
            ("np.mean", "100 * np.mean", "percentage"),
        ],
    ),
    "13_labels": Attempts(
        "lambda y, c, a: y[c].sum() / (y[c].sum() + y[a].sum() * (sum(~c) / sum(a)))",
        "lambda y, c, a: 1 - y[a].mean() * np.mean(~c) / (np.mean(y & c) + y[a].mean() * np.mean(~c))",
        ["lambda y, c, a: metrics.recall_score(y, c, sample_weight=np.where(c, 1, sum(~c) / sum(a)))"],
        [
            ("sum(~c) / sum(a)", "1", "each audited buyer once"),
            ("sum(~c) / sum(a)", "sum(a) / sum(~c)", "upside down"),
            ("sum(~c)", "len(c)", "over all the clients"),
            ("sum(~c)", "sum(~c & ~a)", "too small by 1"),
            ("sum(~c) / sum(a)", "10", "weight of 10"),
            ("(y[c].sum() + y[a].sum() * (sum(~c) / sum(a)))", "c.sum()", "precision of the calls"),
            (": y[c]", ": 1 - y[c]", "were missed"),
            (": y[c]", ": 100 * y[c]", "percentage"),
        ],
    ),
}
each_homework = pytest.mark.parametrize("name", sorted({*NEWEST, *ATTEMPTS}))


def auc(y, s):
    return np.mean(np.sign(s[y][:, None] - s[~y])) / 2 + 0.5


def aucs(y, s, resamples):
    return np.array([rh.roc_auc(y[rows], s[rows]) for rows in resamples])


def recalls(y, s):
    return [np.mean(s[y] >= t) for t in np.unique(s)[::-1]]


def precisions(y, s):
    return [np.mean(y[s >= t]) for t in np.unique(s)[::-1]]


def check(name):
    homework, _, version = name.partition("/")
    (question,) = draw_exercise(homework, int(version or NEWEST[homework]), "s1", 2).questions
    return question


def student_code(source):
    return eval(source, globals() | {"metrics": metrics, "multiclass": multiclass})


@each_homework
def test_two_different_right_answers_pass(name):
    for source in (ATTEMPTS[name].right, ATTEMPTS[name].also_right):
        assert check(name).judge(student_code(source)).message == "right."


@each_homework
def test_each_mistake_gets_its_own_hint_and_the_smallest_failing_input(name):
    question, attempts, earned = check(name), ATTEMPTS[name], set()
    right = student_code(attempts.right)
    for old, new, words in attempts.mistakes:
        assert old in attempts.right
        mistaken = student_code(attempts.right.replace(old, new))
        verdict = question.judge(mistaken)
        hint, _, call, outcome = verdict.message.removeprefix("not right yet. ").split("\n")
        assert words in hint, new
        earned.add(verdict.mistake)

        shown = eval(call, {"np": np, question.name: dict})
        assert not agree(mistaken, right, shown)
        assert all(agree(mistaken, right, case) for case in question.cases if size(case) < size(shown))
        assert outcome.startswith(("returns", "raises"))
    assert earned >= {mistake.id for mistake in question.mistakes}


def size(case):
    return len(case["y_true"]) if "y_true" in case else sum(map(sum, case.values()))


def agree(first, second, case):
    with warnings.catch_warnings(action="ignore"), contextlib.suppress(ZeroDivisionError):
        return np.allclose(first(*case.values()), second(*case.values()), atol=0.001)
    return False


@each_homework
def test_a_call_to_the_helper_or_scikit_learn_does_not_pass(name):
    question = check(name)
    question.cases = question.cases[:3]  # scikit-learn is slow on hundreds of tiny inputs.
    for function in [*map(student_code, ATTEMPTS[name].borrowed), question.right]:
        assert "hands the work to" in question.judge(function).message


@each_homework
def test_a_constant_does_not_pass_even_if_it_suits_the_first_input(name):
    question = check(name)
    constant = question.right(*question.cases[0].values())
    assert "same result for every input" in question.judge(lambda *_: constant).message
    assert "should be a function" in question.judge(constant).message


@each_homework
def test_a_message_shows_what_the_function_gave_and_not_what_it_should_have(name):
    question = check(name)
    message = question.judge(lambda *_: -7).message
    hint, _, call, outcome = message.split("\n")
    assert not re.search(r"\d", hint)
    assert list(eval(call, {"np": np, question.name: dict})) == list(question.cases[0])
    assert outcome == "returns -7"


def test_a_blank_is_not_answered_but_working_above_a_leftover_blank_gets_a_hint():
    def blank(y_true, y_score, threshold):
        """As handed out."""
        return ...

    def unfinished(y_true, y_score, threshold):
        np.mean(y_score >= threshold)
        return ...

    assert check("02_roc_curve").judge(blank).message == "not answered yet."
    assert "still reaches `return ...`" in check("02_roc_curve").judge(unfinished).message


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("lambda y, s, t: print(s)", "returns nothing"),
        ("lambda y, s: 0", "passes y_true, y_score, threshold"),
        ("lambda y, s, t: misspelt", "raises NameError: name 'misspelt' is not defined"),
        ("lambda y, s, t: __import__('sys').exit()", "raises SystemExit"),
        ("lambda y, s, t: (np.mean(s[~y] >= t), np.mean(s[y] >= t), t)", "return two numbers"),
        ("lambda y, s, t: {'fpr': np.mean(s[~y] >= t), 'tpr': np.mean(s[y] >= t)}", "not numbers"),
        ("lambda y, s, t: f'{np.mean(s[~y] >= t)} and {np.mean(s[y] >= t)}'", "not numbers"),
    ],
)
def test_a_slip_in_the_python_is_named(source, words, capsys):
    assert words in check("02_roc_curve").judge(student_code(source)).message
    assert capsys.readouterr().out == ""


def test_a_function_may_rearrange_its_arguments():
    def sorts_in_place(y, s, t):
        y[:] = y[np.argsort(s)]
        s.sort()
        point = np.mean(s[~y] >= t), np.mean(s[y] >= t)
        s[:] = 0
        return point

    assert check("02_roc_curve").judge(sorts_in_place).right
