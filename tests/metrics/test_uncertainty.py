import math
import warnings
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from metrics.by_hand import TIED, WHOLE_WEIGHTS, S, Y, cases, pair_grid
from scipy.stats import binomtest, norm

import rocauc_helpers as rh
from rocauc_helpers.metrics.uncertainty import roc_band

may_warn = pytest.mark.filterwarnings("ignore::rocauc_helpers.EvaluationWarning")
each_interval = pytest.mark.parametrize("interval", [rh.auc_interval, rh.bootstrap_interval])


def delong_error(grid):
    """DeLong's standard error of the mean of a grid of all positive-negative pairs."""
    return math.sqrt(grid.mean(axis=1).var(ddof=1) / grid.shape[0] + grid.mean(axis=0).var(ddof=1) / grid.shape[1])


TEXTBOOK = [partial(rh.auc_interval, method="delong"), partial(rh.bootstrap_interval, method="percentile")]


def test_the_base_case():
    interval = rh.auc_interval(rh.sweep_thresholds(Y, S), method="delong")
    assert interval.standard_error == rh.auc_interval(rh.sweep_thresholds(Y, S)).standard_error
    assert interval.standard_error == pytest.approx(math.sqrt(0.125))
    assert (interval.estimate, interval.low, interval.high) == pytest.approx((0.75, 0.75 - 1.959964 * 0.125**0.5, 1))
    assert rh.auc_interval(rh.sweep_thresholds(Y, S[::-1]), method="delong").low == 0


@given(cases(least=2))
def test_each_end_of_the_default_interval_is_just_as_far_as_its_own_variance_allows(case):
    grid = pair_grid(*case)
    (m, n), auc = grid.shape, grid.mean()

    def newcombe(t):
        return t * (1 - t) * (1 + ((m + n) / 2 - 1) * ((1 - t) / (2 - t) + t / (1 + t))) / (m * n)

    stretch = max(1, delong_error(grid) ** 2 / newcombe(auc)) if 0 < auc < 1 else 1
    found = rh.auc_interval(rh.sweep_thresholds(*case), level=0.9)
    assert 0 <= found.low <= auc + 1e-12 and auc - 1e-12 <= found.high <= 1 and found.high - found.low > 0.01
    for end in (found.low, found.high):
        assert (auc - end) ** 2 == pytest.approx(norm.ppf(0.95) ** 2 * stretch * newcombe(end), abs=1e-12)


@pytest.mark.parametrize(("positives", "negatives"), [(10, 300), (15, 45)])
def test_the_default_holds_the_truth_of_a_small_good_sample_where_the_textbook_does_not(positives, negatives):
    y, random, hits = np.arange(positives + negatives) < positives, np.random.RandomState(0), []
    with warnings.catch_warnings(action="ignore"):
        for _ in range(300):
            sweep = rh.sweep_thresholds(y, random.normal(2**0.5 * norm.ppf(0.95) * y))
            hits.append([each.low <= 0.95 <= each.high for each in (rh.auc_interval(sweep), TEXTBOOK[0](sweep))])
    default, textbook = np.mean(hits, axis=0)
    assert default >= 0.93 and textbook < 0.9


@pytest.mark.parametrize("auc", [0.6, 0.75, 0.9])
def test_with_300_positives_the_default_is_little_wider_than_the_textbooks(auc):
    y = np.arange(3300) < 300
    sweep = rh.sweep_thresholds(y, np.random.RandomState(0).normal(2**0.5 * norm.ppf(auc) * y))
    default, textbook = rh.auc_interval(sweep), TEXTBOOK[0](sweep)
    assert default.high - default.low <= 1.25 * (textbook.high - textbook.low)


@each_interval
def test_a_perfect_sample_has_an_interval_with_a_width(interval):
    found = interval(rh.sweep_thresholds(np.arange(20) >= 10, np.arange(20)))
    assert found.high == 1 and 0.7 < found.low < 0.9


def test_the_interval_of_an_average_precision_is_wilsons_on_the_positives():
    found = rh.bootstrap_interval(rh.sweep_thresholds(np.arange(30) >= 10, np.arange(30)), metric="average_precision")
    assert (found.low, found.high) == pytest.approx(binomtest(20, 20).proportion_ci(method="wilson"))


def test_the_band_has_the_width_that_theory_gives_for_guessing():
    fpr, low, high = roc_band(rh.sweep_thresholds(np.arange(4000) < 1000, np.random.RandomState(0).rand(4000)))
    expected = 2 * 1.96 * (0.25 / 1000 + 0.25 / 3000) ** 0.5
    assert (high - low)[abs(fpr - 0.5) < 0.1].mean() == pytest.approx(expected, rel=0.05)


def test_a_few_cases_that_all_agree_do_not_prove_a_difference():
    y, a = np.arange(110) < 10, -np.arange(110.0)
    b = np.where(y, a - 14.5, a)
    assert rh.compare_aucs(y, a, b, method="delong").low > 0 > rh.compare_aucs(y, a, b).low
    assert rh.compare_aucs(y, a, b).p_value > 0.05


@may_warn
@given(cases(least=2, weights=WHOLE_WEIGHTS), st.sampled_from([0.5, 0.95, 0.999]))
def test_the_interval_agrees_with_the_grid_of_pairs(case, level):
    y, s, w = case
    grid = pair_grid(np.repeat(y, w), np.repeat(s, w))
    ends = np.clip(grid.mean() + np.array(norm.interval(level)) * delong_error(grid), 0, 1)
    for sweep in (rh.sweep_thresholds(np.repeat(y, w), np.repeat(s, w)), rh.Sweep.from_counts(s, w * y, w * ~y)):
        found = rh.auc_interval(sweep, level=level, method="delong")
        expected = (grid.mean(), delong_error(grid), *ends)
        assert (found.estimate, found.standard_error, found.low, found.high) == pytest.approx(expected, abs=1e-12)


@given(cases(least=2), st.data())
def test_the_paired_test_agrees_with_the_grids_of_pairs(case, data):
    y, a = case
    b = np.array(data.draw(st.lists(TIED, min_size=len(y), max_size=len(y))))
    gaps = pair_grid(y, a) - pair_grid(y, b)
    error = delong_error(gaps)
    assume(error > 1e-9)
    found = rh.compare_aucs(np.where(y, "won", "lost"), a, b, pos_label="won", level=0.9, method="delong")
    assert (found.difference, found.standard_error) == pytest.approx((gaps.mean(), error), abs=1e-12)
    assert found.p_value == pytest.approx(2 * norm.sf(abs(gaps.mean()) / error))
    assert [found.low, found.high] == pytest.approx(np.clip(norm.interval(0.9, gaps.mean(), error), -1, 1))


def test_billions_of_cases_give_a_narrow_interval():
    sweep = rh.Sweep.from_counts([0.2, 0.8], [10**10, 3 * 10**10], [3 * 10**10, 10**10])
    variance_of_placements = 0.5**2 * 3 / 16  # A quarter of each class is placed lower, by a half.
    expected = math.sqrt(2 * variance_of_placements / 4e10)
    assert rh.auc_interval(sweep).standard_error == pytest.approx(expected)
    assert rh.bootstrap_interval(sweep).standard_error == pytest.approx(expected, rel=0.06)


@pytest.mark.parametrize("interval", TEXTBOOK)
@pytest.mark.parametrize(("s", "auc"), [([0.1, 0.8, 0.2, 0.9], 1), ([0.8, 0.1, 0.9, 0.2], 0), ([0.3] * 4, 0.5)])
def test_an_interval_of_no_width_warns(interval, s, auc):
    with pytest.warns(rh.EvaluationWarning, match="width 0"):
        found = interval(rh.sweep_thresholds(Y, s))
    assert found.low == found.high == auc


@each_interval
@pytest.mark.parametrize(
    ("sweep", "level", "words"),
    [
        (rh.sweep_thresholds([0, 0, 0, 1], S), 0.95, "at least 2 positives and 2 negatives, but there are 1 and 3"),
        (rh.sweep_thresholds([0, 1, 1, 1], S), 0.95, "there are 3 and 1"),
        (rh.sweep_thresholds(Y, S, sample_weight=[2.5] * 4), 0.95, "whole-number counts"),
        (rh.sweep_thresholds(Y, S), 95, "0.8 for 80%"),
        (rh.sweep_thresholds(Y, S), 1, "between 0 and 1"),
        (rh.sweep_thresholds(Y, S), 0, "between 0 and 1"),
    ],
)
def test_what_cannot_be_estimated_is_refused(interval, sweep, level, words):
    with pytest.raises(ValueError, match=words):
        interval(sweep, level=level)


def test_models_that_rank_alike_warn_and_do_not_differ():
    with pytest.warns(rh.EvaluationWarning, match="no difference"):
        found = rh.compare_aucs(Y, S, np.log(S))
    assert (found.difference, found.p_value) == (0, 1)


@pytest.mark.parametrize(
    ("a", "b", "words"),
    [
        ([0.1, 0.8, 0.2, 0.9], [0.3] * 4, "cannot be estimated"),
        (S, S[:3], "score_b has 3"),
        ([0.1, np.nan, 0.6, 0.9], S, "score_a is NaN"),
        (S, np.ones((4, 2)), r"score_b\[:, 1\]"),
        (pd.Series(S), pd.Series(S)[::-1], "different orders"),
    ],
)
def test_models_that_cannot_be_compared_are_refused(a, b, words):
    with pytest.raises(ValueError, match=words):
        rh.compare_aucs(Y, a, b, method="delong")


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (rh.Interval(0.75, 0.7, 0.8, 0.03, 0.9), "0.750 (90% interval 0.700 to 0.800)"),
        (rh.Interval(0.9997, 0.9992, 1, 0.0003, 0.95), "0.9997 (95% interval 0.9992 to 1.000)"),
        (rh.Comparison(0.03, -0.01, 0.07, 0.02, 0.134, 0.95), "+0.030 (95% interval -0.010 to +0.070), p = 0.13"),
        (rh.Comparison(-0.3, -0.4, -0.2, 0.05, 1e-9, 0.95), "-0.300 (95% interval -0.400 to -0.200), p < 0.0001"),
    ],
)
def test_results_print_as_a_sentence_would_quote_them(result, words):
    assert str(result) == words
