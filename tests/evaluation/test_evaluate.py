"""The numbers that `evaluate` gives."""

import math

import numpy as np
import pandas as pd
import pytest
import spreadsheets
from evaluation.tables import FORTY, LEADS, SCORES, WON, first, run, sample
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import binomtest, norm
from sklearn.metrics import average_precision_score, precision_score, recall_score, roc_auc_score

import rocauc_helpers as rh
from rocauc_helpers import datasets, plots
from rocauc_helpers.evaluation import evaluate

pytestmark = pytest.mark.filterwarnings("error")

RULES = [{"threshold": 0.5}, {"capacity": 0.2}, {"recall": 0.8}, {"max_fpr": 0.1}, {"fp_cost": 1, "fn_cost": 3}]
AUC = ("roc_auc", "roc_auc_low", "roc_auc_high")
RECALL = ("recall", "recall_low", "recall_high")


def test_a_dataframe_a_dict_a_path_and_an_upload_give_scikit_learns_areas(tmp_path):
    table = pd.DataFrame(sample())
    table.to_csv(tmp_path / "t.csv", index=False)
    expected = [roc_auc_score(table.y, table.s), average_precision_score(table.y, table.s)]
    before = table.copy()
    for data in (table, dict(table), table.to_dict("list"), tmp_path / "t.csv", spreadsheets.upload(table.to_csv())):
        assert first(run(data).areas, "roc_auc", "average_precision") == approx(expected)
    assert table.equals(before) and not table.attrs


def test_columns_may_be_numbered_categorical_nullable_or_float32():
    table = pd.DataFrame({0: pd.Categorical(np.where(WON, "won", "lost")), 1: SCORES.astype("float32")})
    table[2] = pd.array(SCORES, dtype="Float64")
    decision = evaluate(table, label=0, score=[1, 2], pos_label="won", threshold=0.9).decision
    assert decision[["model", "recall"]].to_numpy().tolist() == [["1", 0.25], ["2", 0.25]]


@pytest.mark.parametrize(
    ("rule", "threshold"),
    [
        ({"threshold": 0.45}, 0.45),
        ({"capacity": 3}, 0.7),
        ({"capacity": 0.3}, 0.7),
        ({"recall": 0.75}, 0.5),
        ({"max_fpr": 0.2}, 0.8),
        ({"fp_cost": 20, "fn_cost": 50}, 0.2),
    ],
)
def test_each_rule_picks_the_threshold_worked_out_on_paper(rule, threshold):
    assert first(run(LEADS, **rule).decision, "threshold") == [threshold]


@pytest.mark.parametrize("rule", [{"threshold": 0.5}, {"capacity": 5}])
def test_a_threshold_that_the_outcomes_did_not_choose_has_its_counted_rates_and_wilsons_intervals(rule):
    decision = run(LEADS, **rule).decision
    for rate, part, whole in (("recall", 3, 4), ("specificity", 4, 6), ("precision", 3, 5), ("npv", 4, 5)):
        expected = [part / whole, *binomtest(part, whole).proportion_ci(method="wilson")]
        assert first(decision, rate, f"{rate}_low", f"{rate}_high") == approx(expected)


def test_a_floor_on_recall_promises_what_order_statistics_say():
    # A new positive beats the lowest of 20 others 20 times in 21.
    recalls = [first(run(sample(20, 60, seed=seed), recall=1).decision, "recall")[0] for seed in range(5)]
    assert np.mean(recalls) == approx(20 / 21, abs=0.015)


def test_the_cheapest_threshold_of_pure_noise_loses_most_of_its_apparent_skill():
    apparent, expected = [], []
    for seed in range(12):
        result = run(sample(50, 50, shift=0, seed=seed), fp_cost=1, fn_cost=1)
        threshold, recall, specificity = first(result.decision, "threshold", "recall", "specificity")
        cut = result.sweeps["s"].at(threshold)
        apparent.append(cut.tpr - cut.fpr)
        expected.append(recall + specificity - 1)
    assert np.mean(apparent) > 0.09 and abs(np.mean(expected)) < np.mean(apparent) / 3


def test_without_a_rule_there_is_no_decision():
    assert run(LEADS).decision.empty and list(run(LEADS).decision) == list(run(LEADS, capacity=1).decision)


def test_repeated_rows_and_survey_weights_are_worth_only_the_forty_cases_behind_them():
    repeated = {name: np.repeat(column, 5) for name, column in (FORTY | {"subject": np.arange(40)}).items()}
    forty = first(run(FORTY).areas, *AUC)
    assert first(run(repeated).areas, *AUC) == approx([0.618, 0.54, 0.69], abs=0.01)
    plain = first(run(FORTY, threshold=0.2).decision, *RECALL)
    for table, option in ((repeated, {"unit": "subject"}), (FORTY | {"w": [1000] * 40}, {"weight": "w"})):
        result = run(table, threshold=0.2, **option)
        assert first(result.areas, *AUC) == approx(forty)
        assert first(result.decision, *RECALL) == approx(plain, abs=0.02)
        with pytest.raises(ValueError, match="weighted"):
            rh.bootstrap_interval(result.sweeps["s"])


def test_many_units_whose_rows_differ_are_worth_more_than_one_case_each():
    table = sample(3000, 3000) | {"site": np.arange(6000) % 100}
    (_, low, high), (_, plain_low, plain_high) = (first(run(table, **o).areas, *AUC) for o in ({"unit": "site"}, {}))
    assert high - low < 1.7 * (plain_high - plain_low)


def test_the_function_the_legend_and_the_evaluation_give_one_interval():
    y, scores = sample(15, 45, shift=2).values()
    interval, result = rh.auc_interval(rh.sweep_thresholds(y, scores)), run({"y": y, "s": scores})
    assert first(result.areas, *AUC) == [interval.estimate, interval.low, interval.high]
    legend = plots.roc(rh.sweep_thresholds(y, scores), band=True).lines[0].get_label()
    assert f"{interval.low:.3f} to {interval.high:.3f}" in legend


def test_the_recall_of_a_tuned_threshold_on_a_few_patients_is_held_by_its_interval():
    patient, hits = np.arange(120) // 2, []
    for seed in range(60):
        random, y = np.random.RandomState(seed), patient < 14
        table = {"y": y, "s": 1.5 * y + 0.8 * random.normal(size=60)[patient] + 0.6 * random.normal(size=120)}
        decision = run(table | {"patient": patient}, unit="patient", recall=0.9).decision
        threshold, low, high = first(decision, "threshold", "recall_low", "recall_high")
        hits.append(low <= norm.sf(threshold - 1.5) <= high)
    assert np.mean(hits) >= 0.93


def test_a_chosen_threshold_has_the_range_that_a_plain_loop_gives_and_a_given_one_has_none():
    table, random = sample(), np.random.RandomState(0)
    again = np.quantile(random.choice(table["s"][:300], (1000, 300)), 0.2, axis=1)
    ends = "threshold_low", "threshold_high"
    assert first(run(table, recall=0.8).decision, *ends) == approx(np.quantile(again, [0.025, 0.975]), abs=0.03)
    assert np.isnan(first(run(table, threshold=0.5).decision, *ends)).all()


def test_weights_hold_for_the_areas_the_rates_and_the_groups():
    table = pd.DataFrame(sample()).assign(w=np.random.RandomState(1).exponential(size=900), g=np.arange(900) % 2)
    result = run(table, weight="w", by="g", threshold=0.5)
    for frame, rows in (
        (result.areas.join(result.decision[["recall", "precision"]]), table),
        (result.groups, table[::2]),
    ):
        weighted = {"sample_weight": rows.w}
        expected = [score(rows.y, rows.s >= 0.5, **weighted) for score in (recall_score, precision_score)]
        assert first(frame, "roc_auc", "recall", "precision") == approx(
            [roc_auc_score(rows.y, rows.s, **weighted), *expected]
        )


def test_a_tenth_of_the_negatives_gives_the_full_populations_figures():
    full = pd.DataFrame(sample(2000, 60_000))
    kept, costs = full[(full.y == 1) | (full.index % 10 == 0)], {"fp_cost": 1, "fn_cost": 15}
    result = run(kept, prevalence=full.y.mean(), **costs)
    low, high = first(result.areas, "average_precision_low", "average_precision_high")
    assert low < average_precision_score(full.y, full.s) < high < average_precision_score(kept.y, kept.s) / 3
    threshold, low, high = first(result.decision, "threshold", "precision_low", "precision_high")
    assert threshold == approx(0.5 + math.log(30 / 15), abs=0.2)  # Where the two bell curves' costs cross.
    assert low < precision_score(full.y, full.s >= threshold) < high


def test_no_false_alarm_in_a_small_sample_does_not_promise_precision_where_positives_are_rare():
    decision = run(sample(50, 50, shift=3), threshold=2.5, prevalence=0.001).decision
    assert first(decision, "precision", "precision_low") == [1, approx(0.01, abs=0.005)]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("options", [{}, {"weight": "w", "prevalence": 0.1}])
def test_a_low_marker_gives_its_mirror_images_results_in_its_own_units(rule, options):
    table = sample(40, 80) | {"t": sample(40, 80, seed=1)["s"], "w": np.linspace(1, 2, 120), "g": np.arange(120) % 2}
    high = run(table, ["s", "t"], by="g", **rule, **options)
    rule = {name: -value if name == "threshold" else value for name, value in rule.items()}
    low = run(
        table | {"s": -table["s"], "t": -table["t"]}, ["s", "t"], by="g", lower_is_positive=True, **rule, **options
    )
    ends = high.decision
    mirror = {
        "threshold": -ends.threshold,
        "threshold_low": -ends.threshold_high,
        "threshold_high": -ends.threshold_low,
    }
    pd.testing.assert_frame_equal(low.decision, high.decision.assign(**mirror))
    for frame in ("areas", "groups", "comparisons"):
        pd.testing.assert_frame_equal(getattr(low, frame), getattr(high, frame))
    assert "when its score is ≤ " in low.recommendation


def test_one_marker_may_be_low_and_another_high():
    assert list(run(LEADS | {"t": -SCORES}, ["s", "t"], lower_is_positive=["t"]).areas["roc_auc"]) == [0.75, 0.75]


def test_no_group_is_dropped_however_small_and_rows_without_one_are_a_group():
    table = pd.DataFrame(sample()).assign(g="big")
    table.loc[[0, 1], "g"], table.loc[[2, 899], "g"] = "only positives", None
    groups = run(table, by="g", threshold=0.5).groups.set_index("group")
    assert groups[["positives", "negatives", "too_small"]].T.to_dict("list") == {
        "big": [297, 599, False],
        "only positives": [2, 0, True],
        "(missing)": [1, 1, True],
    }
    assert groups["roc_auc"].isna().tolist() == [False, True, True]
    assert groups.loc["only positives", "recall"] == np.mean(table.s[:2] >= 0.5)


def test_the_paired_comparisons_of_the_bank_models():
    y, scores = datasets.bank_marketing(model=["logistic", "boosted"])
    table = {"y": y, "logistic": scores[:, 0], "boosted": scores[:, 1]}
    found = [y[np.argsort(-column)[:452]].sum() for column in scores.T]
    areas = [average_precision_score(y, column) for column in scores.T]
    auc, ap, count = run(table, ["logistic", "boosted"], capacity=452).comparisons.itertuples()
    assert (auc.model, auc.against, count.measure) == ("boosted", "logistic", "found")
    assert auc.p_value == approx(rh.compare_aucs(y, scores[:, 1], scores[:, 0]).p_value)
    assert (ap.difference, count.difference) == approx((areas[1] - areas[0], found[1] - found[0]))

    random, gaps = np.random.RandomState(0), []
    for _ in range(400):
        rows = random.randint(len(y), size=len(y))
        gaps.append(np.diff([y[rows][np.argsort(-column[rows])[:452]].sum() for column in scores.T]))
    assert [count.low, count.high] == approx(np.quantile(gaps, [0.025, 0.975]), abs=3)


def test_many_models_are_compared_with_the_best_and_too_many_are_refused():
    models = {f"m{k}": sample(shift=k / 2)["s"] for k in range(31)}
    comparisons = run(sample() | models, list(models)[:6]).comparisons
    assert set(comparisons["model"]) == {"m5"} and comparisons["against"].nunique() == 5
    with pytest.raises(ValueError, match="31 score columns .* up to 30"):
        run(sample() | models, list(models))


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({}, {"capacity": 3, "recall": 0.5}, "both capacity= and recall="),
        ({}, {"threshold": 0.5, "fp_cost": 1, "fn_cost": 1}, "both threshold= and fp_cost="),
        ({}, {"fn_cost": 5}, "two costs go together"),
        ({}, {"recall": 80}, "0.8 for 80%"),
        ({}, {"capacity": 0}, "above 0"),
        ({}, {"prevalence": 1}, "between 0 and 1"),
        ({}, {"baseline": "s"}, "baseline='s'.*two or more"),
        ({}, {"by": "region"}, "no column 'region'"),
        ({}, {"weight": SCORES}, "name of a column"),
        ({}, {"lower_is_positive": ["y"]}, "lower_is_positive='y'.*'s'"),
        ({"w": [1] * 9}, {}, "'w' has 9"),
        ({"w": [1] * 9 + [-1]}, {"weight": "w"}, "row 9 holds no weight"),
        ({"w": [1] * 9 + [None]}, {"weight": "w"}, "row 9 holds no weight"),
        ({"w": 1 - LEADS["y"]}, {"weight": "w"}, "one class are 0"),
        ({"u": [None, *range(9)]}, {"unit": "u"}, "column 'u', row 0 has no value"),
        ({"y": pd.Series(WON), "s": pd.Series(SCORES)[::-1]}, {}, "different orders"),
        (sample() | {"g": range(900)}, {"by": "g"}, "900 different values"),
    ],
)
def test_what_has_no_right_answer_is_refused(columns, options, message):
    with pytest.raises(ValueError, match=message):
        run(LEADS | columns, **options)


ROW = st.tuples(st.integers(0, 1), *[st.integers(0, 4)] * 5)


@settings(max_examples=60, deadline=None)
@given(
    st.lists(ROW, max_size=25),
    st.sampled_from([{}, *RULES, {"recall": 1}, {"max_fpr": 0}, {"capacity": 99}, {"threshold": 9}]),
    st.fixed_dictionaries(
        {}, optional={name: st.just(name) for name in ("weight", "unit", "by")} | {"prevalence": st.just(0.02)}
    ),
    st.booleans(),
)
def test_any_small_table_gives_sentences_with_numbers_and_intervals_around_their_estimates(rows, rule, options, low):
    table = pd.DataFrame(
        [(0, 1, 1, 1, 0, 0), (1, 2, 1, 1, 1, 0), *rows], columns=["y", "s", "t", "weight", "unit", "by"]
    )
    result = run(table.assign(s=table.s / 4), ["s", "t"], lower_is_positive=low, **rule, **options)
    assert not {"nan", "undefined", "inf"} & set(repr(result).replace(".", " ").split())
    for frame in (result.areas, result.decision, result.groups):
        for name in (
            column.removesuffix("_low") for column in frame if column.endswith("_low") and "threshold" not in column
        ):
            values = frame[[f"{name}_low", name, f"{name}_high"]].dropna().to_numpy(dtype=float)
            assert (np.diff(values, prepend=0, append=1) >= -1e-9).all()
