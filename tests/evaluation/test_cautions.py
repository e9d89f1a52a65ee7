import pickle

import numpy as np
import pandas as pd
import pytest
from evaluation.tables import FORTY, LEADS, SCORES, probabilities, run, sample
from sklearn.metrics import average_precision_score, roc_auc_score

from rocauc_helpers import datasets

pytestmark = pytest.mark.filterwarnings("error")

PLAIN, HONEST = sample(), probabilities()
P, LOGIT = HONEST["s"], np.log(HONEST["s"] / (1 - HONEST["s"]))
TWO_CHANCES = {"y": np.repeat([1, 0, 1, 0], [120, 2730, 72, 78]), "s": np.repeat([0.02, 0.9], [2850, 150])}
CAUSES = [
    (["rare_positives"], sample(120, 4000)),
    (["few_cases"], sample(30, 300)),
    (["few_cases"], sample(200, 80)),
    (["no_intervals"], {"y": [1, 0, 0, 0], "s": [5, 2, 7, 3]}),
    (["mostly_positive"], sample(900, 120)),
    (["reversed"], sample(shift=-1)),
    (["like_guessing"], sample(shift=0)),
    (["hard_predictions"], PLAIN | {"s": (PLAIN["s"] > 0.5).astype(int)}),
    (["heavy_ties"], PLAIN | {"s": PLAIN["s"].round()}),
    (["constant_score", "like_guessing"], PLAIN | {"s": np.full(900, 0.3)}),
    (["too_good"], sample(shift=9)),
    (["selective_labels"], PLAIN | {"y": PLAIN["s"] > 0.2}),
    (["selective_labels"], PLAIN | {"y": PLAIN["y"] * (PLAIN["s"] > 1)}),
    (["confidence_scores"], HONEST | {"s": 0.5 + P / 2}),
    (["missing_code"], HONEST | {"s": np.append(-99, P[1:])}),
    (["missing_code"], HONEST | {"s": np.append(-1, P[1:])}),
    (["missing_code"], PLAIN | {"s": np.append(9999, 600 + 50 * PLAIN["s"][1:])}),
    (["uncalibrated"], HONEST | {"s": np.sqrt(P)}),
    (["uncalibrated"], HONEST | {"s": np.append(1.0000000000000002, np.sqrt(P[1:]))}),
    (["uncalibrated"], HONEST | {"s": 1 / (1 + np.exp(-3 * LOGIT - 2))}),
    (["hard_predictions", "uncalibrated"], TWO_CHANCES),
    (["repeated_rows"], {name: np.repeat(column, 3) for name, column in PLAIN.items()}),
    (["repeated_rows"], PLAIN | {"subject": np.arange(900) // 3}),
]


def ids(result):
    return [caution.id for caution in result.cautions]


@pytest.mark.parametrize(("expected", "table"), CAUSES)
def test_each_caution_is_raised_by_its_own_cause_and_by_no_other(expected, table):
    assert ids(run(table)) == expected


def test_the_gravest_come_first_and_each_is_a_str_that_can_be_stored():
    cautions = run(sample(30, 900, shift=-1)).cautions
    assert [each.id for each in pickle.loads(pickle.dumps(cautions))] == ["reversed", "few_cases", "rare_positives"]
    assert all(isinstance(each, str) for each in cautions)


def test_a_mass_of_easy_negatives_is_not_taken_for_selective_labels():
    assert "selective_labels" not in ids(run(dict(zip("ys", datasets.scenario("mixed"), strict=True))))


@pytest.mark.parametrize(
    "table",
    [
        PLAIN,
        *(probabilities(seed=seed) for seed in range(3)),
        HONEST | {"s": P.round(2), "age": np.arange(3000) % 70, "notes": [[]] * 3000},
        PLAIN | {"s": (10 * PLAIN["s"] + 68).round().clip(max=99)},
        dict(zip("ys", datasets.bank_marketing(), strict=True)),
    ],
)
def test_ordinary_data_raises_no_caution(table):
    assert run(pd.DataFrame(table)).cautions == []


def test_naming_the_unit_answers_the_caution_and_counts_the_independent_cases():
    repeated = {name: np.repeat(column, 5) for name, column in (FORTY | {"subject": np.arange(40)}).items()}
    assert "unit='subject'" in run(repeated).cautions[0]
    said = " ".join(run(repeated, unit="subject").cautions)
    assert "repeat" not in said and "100 rows may be worth only 20 independent cases" in said


def test_the_share_of_tied_pairs_is_the_one_counted_by_hand():
    y, s = PLAIN["y"], PLAIN["s"].round()
    assert f"heavy ties: {np.mean(s[y == 1][:, None] == s[y == 0]):.1%} of" in run({"y": y, "s": s}).cautions[0]


def test_a_weak_group_is_named_but_groups_that_differ_by_luck_are_not():
    table = pd.DataFrame(sample(1000, 2000)).assign(g=np.arange(3000) % 10)
    assert run(table, by="g", recall=0.7).cautions == []
    table.loc[(table.g == 3) & (table.y == 1), "s"] -= 1
    weak = table[table.g == 3]
    auc, recall = run(table, by="g", threshold=0.5).cautions
    assert f"in “3”: its ROC-AUC there is {roc_auc_score(weak.y, weak.s):.3f}" in auc
    assert f"only {100 * np.mean(weak.s[weak.y == 1] >= 0.5):.0f}% of the positives in “3”" in recall


def test_an_auc_that_comes_from_the_groups_alone_is_said_to():
    random, group = np.random.RandomState(0), np.arange(2000) % 2
    table = {"y": random.rand(2000) < 0.1 + 0.6 * group, "s": random.normal(3 * group), "g": group}
    assert ids(run(table, by="g")) == ["pooled_area"]


def test_rows_are_left_out_only_on_request_and_are_counted():
    table = {"y": [*LEADS["y"], 1], "s": [*SCORES, None], "w": [0, *[1] * 10]}
    with pytest.raises(ValueError, match="row 10 has no value"):
        run(table)
    cautions = run(table, drop_missing=True, weight="w").cautions
    missing, weightless = (caution for caution in cautions if caution.id in ("rows_left_out", "weightless_rows"))
    assert "Left out 1 of 11 rows" in missing and "weight is 0 were left out: 1 of them" in weightless


def test_a_few_negatives_that_stand_for_many_are_named_and_widen_the_average_precisions_interval():
    population = sample(2000, 398_000, seed=1)
    result = run(sample(200, 200), prevalence=0.005, recall=0.8)
    assert "each weighs 99.5% as much as all the positives" in result.cautions[0]
    (row,) = result.areas.itertuples()
    assert row.average_precision_low < 1.1 * average_precision_score(*population.values()) < row.average_precision / 3
