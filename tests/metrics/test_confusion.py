import dataclasses
import math

import numpy as np
import pytest
from scipy.stats import binom, binomtest

import rocauc_helpers as rh

CUT = rh.Confusion(threshold=0.5, tp=3, fp=2, fn=1, tn=4)
NOBODY = rh.Confusion(threshold=math.inf, tp=0, fp=0, fn=4, tn=6)


def test_the_rates_of_the_ten_leads():
    assert (CUT.flagged, CUT.flagged_share, CUT.tpr, CUT.fpr) == (5, 5 / 10, 3 / 4, 2 / 6)
    assert (CUT.precision, CUT.accuracy, CUT.lift) == (3 / 5, 7 / 10, 1.5)
    assert CUT.cost(fp_cost=10, fn_cost=100) == 120


def test_flagging_nobody_has_no_precision():
    assert math.isnan(NOBODY.precision) and math.isnan(NOBODY.lift)
    assert "precision undefined" in NOBODY._repr_html_()
    with pytest.raises(ValueError, match="no precision"):
        NOBODY.precision_at(0.1)


def test_precision_at_another_prevalence_follows_bayes_rule():
    test = rh.Confusion(0.5, tp=90, fp=1, fn=10, tn=99)
    assert test.precision_at(0.001) == pytest.approx(90 / (90 + 999))  # Of 100,000 people, 100 are ill.
    assert CUT.precision_at(0.4) == pytest.approx(3 / 5)
    assert (CUT.precision_at(0), CUT.precision_at(1)) == (0, 1)


def test_a_percentage_for_a_share_gets_a_hint():
    with pytest.raises(ValueError, match="0.8 for 80%"):
        CUT.precision_at(5)


@pytest.mark.parametrize("cost", [-1, math.nan, math.inf, "10"])
def test_unusable_costs_are_refused(cost):
    with pytest.raises(ValueError, match="fp_cost"):
        NOBODY.cost(fp_cost=cost, fn_cost=1)


def test_it_is_frozen_and_shows_its_four_cells():
    with pytest.raises(dataclasses.FrozenInstanceError):
        CUT.tp = 4
    assert "<td>TP 3</td><td>FN 1</td><td>TPR 75%</td>" in CUT._repr_html_()
    assert "<td>FP 2</td><td>TN 4</td><td>FPR 33.3%</td>" in CUT._repr_html_()


def test_the_other_rates_are_those_worked_out_on_paper():
    cut = rh.Confusion(0.5, tp=3, fp=2, fn=1, tn=4)
    assert (cut.recall, cut.specificity, cut.npv, cut.f1) == (3 / 4, 4 / 6, 4 / 5, 6 / 9)
    assert math.isnan(rh.Confusion(0, tp=4, fp=6, fn=0, tn=0).npv)


@pytest.mark.parametrize(
    ("rate", "part", "whole"),
    [("recall", 7, 7), ("specificity", 40, 45), ("precision", 7, 12), ("npv", 40, 40), ("accuracy", 47, 52)],
)
def test_an_interval_is_scipys_wilson_interval(rate, part, whole):
    interval = rh.Confusion(0.5, tp=7, fp=5, fn=0, tn=40).interval(rate, level=0.9)
    expected = binomtest(part, whole).proportion_ci(0.9, "wilson")
    assert (interval.estimate, interval.low, interval.high) == pytest.approx((part / whole, *expected))


@pytest.mark.parametrize(
    ("tp", "rate", "message"),
    [(1, "f1", "'f1'.*'recall'"), (0.5, "recall", "weights"), (0, "precision", "no cases")],
)
def test_an_interval_that_does_not_exist_is_refused(tp, rate, message):
    with pytest.raises(ValueError, match=message):
        rh.Confusion(0.5, tp=tp, fp=0, fn=3, tn=4).interval(rate)


@pytest.mark.parametrize("cases", [10, 14, 45, 300])
def test_the_interval_of_a_rate_holds_every_true_rate_nine_times_in_ten(cases):
    ends = [rh.Confusion(0, tp=k, fp=1, fn=cases - k, tn=1).interval("recall") for k in range(cases + 1)]
    truths = np.geomspace(1e-5, 0.5, 300)[:, None]
    holds = ([each.low for each in ends] <= truths) & (truths <= [each.high for each in ends])
    assert (binom.pmf(range(cases + 1), cases, truths) * holds).sum(axis=1).min() > 0.9
