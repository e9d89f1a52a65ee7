import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from metrics.by_hand import ANY_WEIGHTS, EXACT_WEIGHTS, WHOLE_WEIGHTS, S, Y, ap_by_positives, auc_by_pairs, cases
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics as sklearn

import rocauc_helpers as rh

unweighted = cases().map(lambda case: (*case, None))
exact = unweighted | cases(weights=WHOLE_WEIGHTS) | cases(weights=EXACT_WEIGHTS)
any_case = exact | cases(weights=ANY_WEIGHTS)


@given(any_case)
def test_the_areas_agree_with_counting_by_hand(case):
    y, s, w = case
    assert rh.roc_auc(y, s, sample_weight=w) == pytest.approx(auc_by_pairs(y, s, w), abs=1e-9)
    assert rh.average_precision(y, s, sample_weight=w) == pytest.approx(ap_by_positives(y, s, w), abs=1e-9)


@given(any_case)
def test_the_areas_agree_with_scikit_learn(case):
    y, s, w = case
    for ours, theirs in [(rh.roc_auc, sklearn.roc_auc_score), (rh.average_precision, sklearn.average_precision_score)]:
        assert ours(y, s, sample_weight=w) == pytest.approx(theirs(y, s, sample_weight=w), abs=1e-9)


@pytest.mark.parametrize("drop", [True, False])
@given(exact)
def test_roc_curve_gives_the_very_arrays_of_scikit_learn(drop, case):
    y, s, w = case
    options = {"sample_weight": w, "drop_intermediate": drop}
    for ours, theirs in zip(rh.roc_curve(y, s, **options), sklearn.roc_curve(y, s, **options), strict=True):
        assert_array_equal(ours, theirs, strict=True)


@given(exact)
def test_precision_recall_curve_gives_the_very_arrays_of_scikit_learn(case):
    y, s, w = case
    expected = sklearn.precision_recall_curve(y, s, sample_weight=w)
    for ours, theirs in zip(rh.precision_recall_curve(y, s, sample_weight=w), expected, strict=True):
        assert_array_equal(ours, theirs, strict=True)


@given(cases(weights=ANY_WEIGHTS))
def test_weights_that_round_give_the_curves_of_scikit_learn_to_rounding(case):
    y, s, w = case
    for name, options in [("roc_curve", {"drop_intermediate": False}), ("precision_recall_curve", {})]:
        curves = [getattr(library, name)(y, s, sample_weight=w, **options) for library in (rh, sklearn)]
        for ours, theirs in zip(*curves, strict=True):
            assert_allclose(ours, theirs, atol=1e-9)


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.int64])
@pytest.mark.parametrize("prevalence", [0.01, 0.5, 0.99])
def test_many_rows_give_the_arrays_of_scikit_learn(dtype, prevalence):
    rng = np.random.default_rng(0)
    y = rng.random(20_000) < prevalence
    s = (rng.normal(y) * 100).astype(dtype)
    for name in ("roc_curve", "precision_recall_curve"):
        for ours, theirs in zip(getattr(rh, name)(y, s), getattr(sklearn, name)(y, s), strict=True):
            assert_array_equal(ours, theirs)


@given(any_case)
def test_the_accuracy_ratio_is_the_cap_curves_share_of_the_perfect_area(case):
    y, s, w = case
    share, tpr, _ = rh.cap_curve(y, s, sample_weight=w)
    perfect_area = (1 - np.average(y, weights=w)) / 2
    ratio = (np.trapezoid(tpr, share) - 0.5) / perfect_area
    assert rh.accuracy_ratio(y, s, sample_weight=w) == pytest.approx(ratio, abs=1e-7)


@given(st.lists(ANY_WEIGHTS, min_size=40, max_size=40))
def test_a_perfect_model_scores_exactly_one_whatever_the_weights(weights):
    sweep = rh.sweep_thresholds(np.arange(40) >= 13, np.arange(40), sample_weight=weights)
    assert (sweep.roc_auc, sweep.average_precision) == (1, 1)


@given(st.permutations(range(4)))
def test_a_tie_counts_half_in_any_row_order(order):
    sweep = rh.sweep_thresholds(np.array(Y)[order], np.array([0.1, 0.6, 0.6, 0.9])[order])
    assert (sweep.roc_auc, sweep.average_precision) == pytest.approx((0.875, 5 / 6))


@pytest.mark.parametrize("s", [[0.3] * 4, [0.0, -0.0, 0.0, -0.0]])
def test_equal_scores_are_chance(s):
    assert (rh.roc_auc([0, 0, 0, 1], s), rh.average_precision([0, 0, 0, 1], s)) == (0.5, 0.25)


def test_reversed_scores_are_never_flipped():
    assert rh.roc_auc(Y, -np.array(S)) == 0.25
    assert rh.accuracy_ratio(Y, -np.array(S)) == -0.5


def test_the_random_scores_of_the_course():
    rng = np.random.RandomState(42)
    y, s = rng.randint(0, 2, 100), rng.rand(100)
    assert y.sum() == 56
    assert rh.roc_auc(y, s) == pytest.approx(0.512175, abs=5e-7)


@pytest.mark.parametrize("curve", [rh.cap_curve, rh.roc_curve, rh.precision_recall_curve])
def test_the_curves_are_the_callers_to_change(curve):
    assert all(column.flags.writeable for column in curve(Y, S))
