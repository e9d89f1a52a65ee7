import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from metrics.by_hand import TIED, WHOLE_WEIGHTS, S, Y, cases, pair_grid
from scipy.stats import norm

import rocauc_helpers as rh

may_warn = pytest.mark.filterwarnings("ignore::rocauc_helpers.EvaluationWarning")
each_interval = pytest.mark.parametrize("interval", [rh.auc_interval, rh.bootstrap_interval])


def delong_error(grid):
    """DeLong's standard error of the mean of a grid of all positive-negative pairs."""
    return math.sqrt(grid.mean(axis=1).var(ddof=1) / grid.shape[0] + grid.mean(axis=0).var(ddof=1) / grid.shape[1])


def test_the_base_case():
    interval = rh.auc_interval(rh.sweep_thresholds(Y, S))
    assert interval.standard_error == pytest.approx(math.sqrt(0.125))
    assert (interval.estimate, interval.low, interval.high) == pytest.approx((0.75, 0.75 - 1.959964 * 0.125**0.5, 1))
    assert rh.auc_interval(rh.sweep_thresholds(Y, S[::-1])).low == 0


@may_warn
@given(cases(least=2, weights=WHOLE_WEIGHTS), st.sampled_from([0.5, 0.95, 0.999]))
def test_the_interval_agrees_with_the_grid_of_pairs(case, level):
    y, s, w = case
    grid = pair_grid(np.repeat(y, w), np.repeat(s, w))
    ends = np.clip(grid.mean() + np.array(norm.interval(level)) * delong_error(grid), 0, 1)
    for sweep in (rh.sweep_thresholds(np.repeat(y, w), np.repeat(s, w)), rh.Sweep.from_counts(s, w * y, w * ~y)):
        found = rh.auc_interval(sweep, level=level)
        expected = (grid.mean(), delong_error(grid), *ends)
        assert (found.estimate, found.standard_error, found.low, found.high) == pytest.approx(expected, abs=1e-12)


@given(cases(least=2), st.data())
def test_the_paired_test_agrees_with_the_grids_of_pairs(case, data):
    y, a = case
    b = np.array(data.draw(st.lists(TIED, min_size=len(y), max_size=len(y))))
    gaps = pair_grid(y, a) - pair_grid(y, b)
    error = delong_error(gaps)
    assume(error > 1e-9)
    found = rh.compare_aucs(np.where(y, "won", "lost"), a, b, pos_label="won", level=0.9)
    assert (found.difference, found.standard_error) == pytest.approx((gaps.mean(), error), abs=1e-12)
    assert found.p_value == pytest.approx(2 * norm.sf(abs(gaps.mean()) / error))
    assert [found.low, found.high] == pytest.approx(np.clip(norm.interval(0.9, gaps.mean(), error), -1, 1))


def test_billions_of_cases_give_a_narrow_interval():
    sweep = rh.Sweep.from_counts([0.2, 0.8], [10**10, 3 * 10**10], [3 * 10**10, 10**10])
    variance_of_placements = 0.5**2 * 3 / 16  # A quarter of each class is placed lower, by a half.
    expected = math.sqrt(2 * variance_of_placements / 4e10)
    assert rh.auc_interval(sweep).standard_error == pytest.approx(expected)
    assert rh.bootstrap_interval(sweep).standard_error == pytest.approx(expected, rel=0.06)


@each_interval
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
        rh.compare_aucs(Y, a, b)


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
