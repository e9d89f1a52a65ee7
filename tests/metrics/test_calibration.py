import numpy as np
import pytest
from pytest import approx
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss

import rocauc_helpers as rh
from rocauc_helpers.metrics.calibration import calibration_bins


def test_distinct_scores_fall_into_equal_groups():
    scores = np.arange(20) / 20
    seen, said, _ = calibration_bins(rh.sweep_thresholds(np.arange(20) >= 15, scores))
    assert said == approx(scores.reshape(10, 2).mean(axis=1))
    assert seen == approx([0] * 7 + [0.5, 1, 1])


def test_tied_scores_share_a_group_in_any_order():
    y, scores = np.repeat([0, 1, 0, 1], [40, 10, 10, 40]), np.repeat([0.3, 0.7], 50)
    for order in (np.arange(100), np.random.RandomState(0).permutation(100)):
        seen, said, _ = calibration_bins(rh.sweep_thresholds(y[order], scores[order]))
        assert (seen, said) == (approx([0.2, 0.8]), approx([0.3, 0.7]))


def test_the_curve_and_the_brier_score_are_scikit_learns():
    random = np.random.RandomState(0)
    said, weights = random.rand(500), random.rand(500)
    y = random.rand(500) < said**2
    expected = calibration_curve(y, said, n_bins=5, strategy="quantile")
    assert np.array(rh.calibration_curve(y, said, n_bins=5)) == approx(np.array(expected))
    assert rh.brier_score(y, said, sample_weight=weights) == approx(brier_score_loss(y, said, sample_weight=weights))


@pytest.mark.parametrize("function", [rh.brier_score, rh.calibration_curve])
def test_scores_that_are_no_probabilities_are_refused(function):
    with pytest.raises(ValueError, match="run from -2 to 0.5"):
        function([0, 1], [-2, 0.5])


def test_a_large_tie_does_not_swallow_the_scores_above_it():
    y, chances = np.repeat([1, 0, 1, 0], [40, 910, 24, 26]), np.repeat([0.02, 0.9], [950, 50])
    assert np.array(rh.calibration_curve(y, chances)) == pytest.approx(np.array([[40 / 950, 0.48], [0.02, 0.9]]))


@pytest.mark.parametrize("top", [1.0000000000000002, np.float32(1.0000001)])
def test_a_probability_past_1_by_rounding_alone_is_1(top):
    assert rh.brier_score([0, 1], np.array([0.5, top], dtype=type(top))) == 0.125
    with pytest.raises(ValueError, match="to 1.0001"):
        rh.brier_score([0, 1], [0.5, 1.0001])


def test_cases_of_one_class_have_a_brier_score():
    assert rh.brier_score([1, 1], [0.9, 0.7]) == pytest.approx(0.05)
    assert rh.brier_score([0, 0], [0.1, 0.3], sample_weight=[3, 1]) == pytest.approx(0.03)
    assert rh.brier_score(["won", "won"], [0.9, 0.7], pos_label="won") == pytest.approx(0.05)
    with pytest.raises(ValueError, match="one class"):
        rh.brier_score(["won", "won"], [0.9, 0.7], pos_label="Won")
