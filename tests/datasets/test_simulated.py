import numpy as np
import pytest
from scipy.stats import beta

import rocauc_helpers as rh
from rocauc_helpers import datasets


def areas(y, s, **options):
    return rh.roc_auc(y, s, **options), rh.average_precision(y, s, **options)


def test_the_ten_leads():
    won, scores = datasets.ten_leads()
    sweep = rh.sweep_thresholds(won, scores)
    assert (sweep.roc_auc, sweep.average_precision, sweep.accuracy_ratio) == pytest.approx((18 / 24, 0.775, 0.5))
    assert sweep.at(0.5) == rh.Confusion(0.5, tp=3, fp=2, fn=1, tn=4)
    assert rh.average_precision(won, np.full(10, 0.5)) == 0.4
    scores[3] = 0.5
    assert rh.roc_auc(won, scores) == pytest.approx(18.5 / 24)
    assert datasets.ten_leads()[1][3] == 0.6


def test_the_rivals_of_the_ten_leads():
    ranks = np.arange(1, 11)
    assert areas(np.isin(ranks, [2, 3, 4, 5]), -ranks) == pytest.approx((0.833, 0.679), abs=5e-4)
    assert rh.roc_auc(np.isin(ranks, [1, 4, 5, 6]), -ranks) == pytest.approx(18 / 24)


@pytest.mark.parametrize(
    ("name", "positives", "rows", "auc", "ap"),
    [
        ("perfect", 100, 200, 1, 1),
        ("overlapping", 100, 200, 0.941, 0.945),
        ("separated", 50, 10_000, 1, 1),
        ("mixed", 50, 10_000, 0.977, 0.104),
        ("spread", 50, 10_000, 0.800, 0.621),
    ],
)
def test_each_scenario_has_the_figures_that_the_lessons_quote(name, positives, rows, auc, ap):
    y, s = datasets.scenario(name)
    assert (y.dtype, s.dtype, y.sum(), len(y), len(s)) == (bool, float, positives, rows, rows)
    assert areas(y, s) == pytest.approx((auc, ap), abs=5e-4)
    assert np.array_equal(s, datasets.scenario(name)[1])


def test_more_negatives_of_the_same_kind_lower_only_the_average_precision():
    y, s = datasets.scenario("overlapping")
    assert areas(y, s, sample_weight=np.where(y, 1, 100)) == pytest.approx((0.941, 0.612), abs=5e-4)


def test_easy_negatives_raise_only_the_auc():
    y, s = datasets.scenario("mixed")
    assert areas(y[s > 0.5], s[s > 0.5]) == pytest.approx((0.5, 0.104), abs=5e-4)


def test_a_hump_is_the_quantiles_of_a_stretched_beta():
    y, s = datasets.scenario("overlapping")
    assert np.sort(s[y]) == pytest.approx(beta(2, 2, 0.35, 0.6).ppf((np.arange(100) + 0.5) / 100))


def test_an_unknown_scenario_lists_the_choices():
    with pytest.raises(ValueError, match="'mixed' and 'spread'"):
        datasets.scenario("b")
