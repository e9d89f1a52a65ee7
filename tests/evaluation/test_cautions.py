import numpy as np
import pandas as pd
import pytest
from evaluation.tables import FORTY, LEADS, SCORES, probabilities, run, sample
from sklearn.metrics import average_precision_score, roc_auc_score

from rocauc_helpers import datasets

pytestmark = pytest.mark.filterwarnings("error")

PLAIN, HONEST = sample(), probabilities()
P, LOGIT = HONEST["s"], np.log(HONEST["s"] / (1 - HONEST["s"]))
CAUTIONS = {
    "Positives are rare": sample(120, 4000),
    "few positives: only 30": sample(30, 300),
    "few negatives: only 80": sample(200, 80),
    "Most cases are positive": sample(900, 120),
    "looks reversed": sample(shift=-1),
    "cannot be told from guessing": sample(shift=0),
    "hard predictions": PLAIN | {"s": (PLAIN["s"] > 0.5).astype(int)},
    "heavy ties": PLAIN | {"s": PLAIN["s"].round()},
    "the same score": PLAIN | {"s": np.full(900, 0.3)},
    "suspiciously well": sample(shift=4),
    "between 0.5 and 1": HONEST | {"s": 0.5 + P / 2},
    "holds -99, far from": HONEST | {"s": np.append(-99, P[1:])},
    "holds -1, far from": HONEST | {"s": np.append(-1, P[1:])},
    "holds 9999, far from": PLAIN | {"s": np.append(9999, 600 + 50 * PLAIN["s"][1:])},
    f"its mean score is {np.sqrt(P).mean():.1%}, but {HONEST['y'].mean():.1%}": HONEST | {"s": np.sqrt(P)},
    "in one group of cases": HONEST | {"s": 1 / (1 + np.exp(-3 * LOGIT - 2))},
    "the very same “s”": {name: np.repeat(column, 3) for name, column in PLAIN.items()},
    "300 different values of “subject”": PLAIN | {"subject": np.arange(900) // 3},
}


@pytest.mark.parametrize("caution", CAUTIONS)
def test_each_caution_is_raised_by_its_own_cause_and_by_no_other(caution):
    (said,) = run(CAUTIONS[caution]).cautions
    assert caution in said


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
    y, s = CAUTIONS["heavy ties"].values()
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
    assert "also counts pairs from different groups" in run(table, by="g").cautions[-1]


def test_rows_are_left_out_only_on_request_and_are_counted():
    table = {"y": [*LEADS["y"], 1], "s": [*SCORES, None], "w": [0, *[1] * 10]}
    with pytest.raises(ValueError, match="row 10 has no value"):
        run(table)
    missing, weightless, *_ = run(table, drop_missing=True, weight="w").cautions
    assert "Left out 1 of 11 rows" in missing and "weight is 0 were left out: 1 of them" in weightless


def test_a_few_negatives_that_stand_for_many_are_named_and_widen_the_average_precisions_interval():
    population = sample(2000, 398_000, seed=1)
    result = run(sample(200, 200), prevalence=0.005, recall=0.8)
    assert "each weighs 99.5% as much as all the positives" in result.cautions[0]
    (row,) = result.areas.itertuples()
    assert row.average_precision_low < average_precision_score(*population.values()) < row.average_precision
