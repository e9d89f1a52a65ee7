import re

import numpy as np
import pytest
from evaluation.tables import run, sample


def counted(tp, fn, fp, tn):
    """Cases with this confusion matrix at the threshold 0.7."""
    return {"y": np.repeat([1, 1, 0, 0], [tp, fn, fp, tn]), "s": np.repeat([0.7, 0.1, 0.7, 0.1], [tp, fn, fp, tn])}


def test_it_says_which_model_which_rule_and_what_to_expect_per_thousand():
    said = run(counted(120, 80, 180, 1620), capacity=300).recommendation
    assert said.startswith("Use “s”, and flag a case when its score is ≥ 0.7.")
    for sentence in (
        "capacity of 300 in 2,000 cases (15%)",
        "about 100 will be positive. Expect to flag 150, which finds 60 positives, misses 40, and raises 90 false",
        "nobody would miss all 100, and flagging everybody would raise 900 false alarms",
    ):
        assert sentence in said
    assert "cost" not in said


def test_rare_positives_are_not_rounded_away():
    said = run(counted(120, 80, 180, 1620), threshold=0.7, prevalence=0.0005).recommendation
    assert "about 0.5 will be positive" in said and "finds 0.3 positives, misses 0.2," in said


def test_costs_are_set_against_flagging_nobody_and_everybody():
    said = run(counted(1200, 800, 1800, 16200), fp_cost=1, fn_cost=5).recommendation
    assert "about 290 per 1,000 cases, against 500 for flagging nobody and 900 for flagging everybody" in said
    assert "luck" not in said
    assert run(counted(12, 8, 18, 162), fp_cost=1, fn_cost=2.5).recommendation.startswith("Do not rely")


@pytest.mark.parametrize(("miss", "advice"), [(1, "Flag nobody."), (100, "Flag everybody.")])
def test_a_model_that_does_not_pay_is_not_recommended(miss, advice):
    assert run(counted(120, 80, 180, 1620), fp_cost=1, fn_cost=miss).recommendation.startswith(advice)


def test_without_a_rule_it_asks_for_one_and_invents_none():
    said = run(sample()).recommendation
    assert "No threshold is recommended" in said and "how many cases you can act on" in said and "≥" not in said


@pytest.mark.parametrize(("shift", "advice"), [(0, "Do not rely on “s”"), (-1, "Do not use “s”")])
def test_a_score_with_no_skill_is_not_recommended(shift, advice):
    assert run(sample(shift=shift), capacity=50).recommendation.startswith(advice)


def test_a_tie_that_does_not_fit_is_said_aloud():
    assert "No threshold of “s” fits a capacity of 10" in run(counted(120, 80, 180, 1620), capacity=10).recommendation


def test_the_model_is_chosen_where_the_rule_works_and_not_by_its_area():
    table = sample(shift=1.5)
    table["top"] = np.where(
        np.arange(900) < 130, 9 + table["s"], sample(shift=0)["s"]
    )  # Sure of some, blind to the rest.
    assert run(table, ["top", "s"]).recommendation.startswith("“s” ranks")
    for rule, best in (({"capacity": 100}, "top"), ({"recall": 0.9}, "s")):
        said = run(table, ["top", "s"], **rule).recommendation
        assert said.startswith(f"Use “{best}”") and said.endswith("more than luck would usually explain.")


def test_a_reversed_score_gets_no_threshold():
    assert "≥" not in run(sample(shift=-1), recall=0.9).recommendation


@pytest.mark.parametrize(("threshold", "sentence"), [(9, "flags none of these"), (0, "flags every one of these")])
def test_a_threshold_beyond_the_scores_is_said_to_be(threshold, sentence):
    assert sentence in run(counted(120, 80, 180, 1620), threshold=threshold).recommendation


@pytest.mark.parametrize("rule", [{"capacity": 200}, {"recall": 0.8}, {"fp_cost": 1, "fn_cost": 3}])
def test_the_lead_over_the_runner_up_is_the_comparisons_own_per_thousand_cases(rule):
    result = run(sample(shift=2) | {"weak": sample(seed=1)["s"]}, ["weak", "s"], **rule)
    said = re.search(r"“s” \w+ (\d+) .* “weak” \((\d+) to (\d+)\)", result.recommendation)
    row = result.comparisons.iloc[-1]
    expected = sorted(abs(row[end]) * 1000 / 900 for end in ("difference", "low", "high"))
    assert sorted(map(int, said.groups())) == pytest.approx(expected, abs=0.51)
