"""Which model is named, and how firmly."""

import json
import re
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from evaluation.tables import run, sample

import rocauc_helpers as rh
from rocauc_helpers import datasets
from rocauc_helpers.evaluation.verdict import judge

WON, BANK = datasets.bank_marketing(model=["logistic", "boosted"])
NOISE = np.random.RandomState(0).normal(0, 0.01, (20, len(WON)))
TABLE = pd.DataFrame({"y": WON, "old": BANK[:, 0], "new": BANK[:, 1], "noisy": BANK[:, 0] + NOISE[0]})


def named(result):
    verdict = judge(result._study)
    return verdict.model, verdict.obstacle


@pytest.mark.parametrize(
    ("models", "baseline", "rule", "verdict"),
    [
        (["old", "new"], "old", {"capacity": 452}, "replace"),
        (["old", "new"], " OLD", {}, "replace"),
        (["old", "new"], "new", {"capacity": 452}, "keep"),
        (["old", "new"], "new", {"capacity": 50}, "cannot tell"),
        (["old", "noisy"], "old", {"capacity": 452}, "cannot tell"),
        (["old", "noisy", "new"], "old", {}, "replace"),
        (["old", "new"], None, {}, None),
    ],
)
def test_the_verdict_on_a_baseline(models, baseline, rule, verdict):
    assert run(TABLE, models, baseline=baseline, **rule).verdict == verdict


def test_the_old_model_plus_noise_is_not_recommended_over_it():
    result = run(TABLE, ["old", "noisy"], capacity=452)
    assert named(result) == ("old", "luck") and "Use “" not in result.recommendation


def test_a_lucky_cost_does_not_put_a_worse_ranking_in_the_headline():
    tables = (sample(30, 270, 1.4, seed) | {"t": sample(30, 270, 0.9, seed + 99)["s"]} for seed in range(30))
    results = (run(table, ["s", "t"], fp_cost=20, fn_cost=300) for table in tables)
    lucky = next(r for r in results if r._study.ranking[0] != r.areas.set_index("model")["roc_auc"].idxmax())
    assert named(lucky) == (lucky._study.ranking[1], "luck")


def test_a_lead_must_be_larger_when_it_is_the_best_of_many_tries():
    copies = {f"copy {k}": BANK[:, 0] - k * 1e-9 for k in range(1, 9)}
    assert run(TABLE.assign(**copies), ["old", "new", *copies], baseline="old", capacity=452).verdict == "cannot tell"


@pytest.mark.parametrize(("positives", "shift"), [(300, -1.2), (25, -0.8)])
def test_no_lead_is_claimed_over_a_model_that_may_be_reversed(positives, shift):
    table = sample(positives, 50) | {"low": sample(positives, 50, shift, seed=3)["s"]}
    result = run(table, ["s", "low"], baseline="low")
    assert (result.verdict, named(result)[1], result.cautions[0].id) == ("cannot tell", "reversed", "reversed")
    assert named(run(table, ["s", "low"], lower_is_positive=["low"]))[1] != "reversed"


@pytest.mark.parametrize("labels", [TABLE.old >= 0.2, TABLE.y & (TABLE.old >= TABLE.old.quantile(0.8))])
def test_labels_that_one_model_chose_give_no_winner_and_no_threshold(labels):
    result = run(TABLE.assign(y=labels), ["old", "new"], baseline="old", capacity=452)
    assert (result.verdict, result.cautions[0].id) == ("cannot tell", "selective_labels")
    assert "≥" not in result.recommendation


@pytest.mark.parametrize("rule", [{}, {"capacity": 0.2}])
def test_a_caution_names_the_groups_in_which_the_winner_loses(rule):
    table = pd.DataFrame(sample(1200, 2400, shift=2.5)).assign(month=np.arange(3600) % 12 + 1)
    table["old"] = sample(1200, 2400, seed=1)["s"]
    assert "winner_flips" not in [each.id for each in run(table, ["s", "old"], by="month", **rule).cautions]
    table.loc[(table.month > 10) & (table.y == 1), "s"] -= 2.5
    result = run(table, ["s", "old"], by="month", baseline="old", **rule)
    assert (result.verdict, result.cautions[0].id) == ("replace", "winner_flips")
    assert "“old” beats “s” in “11”, “12”." in result.cautions[0]


def test_the_json_holds_the_result_and_how_it_was_made(tmp_path):
    TABLE.assign(g=np.arange(len(TABLE)) > 2).to_csv(tmp_path / "bank.csv", index=False)
    result = run(tmp_path / "bank.csv", ("old", "new"), baseline="old", capacity=np.int64(452), by="g")
    result.save_json(tmp_path / "result.json")
    saved = json.loads((tmp_path / "result.json").read_text(encoding="utf-8"), parse_constant=pytest.fail)
    assert [saved[key] for key in ("file", "version", "verdict")] == ["bank.csv", rh.__version__, "replace"]
    assert (date.today() - date.fromisoformat(saved["date"])).days in (0, 1)
    assert saved["options"] == {"label": "y", "score": ["old", "new"], "baseline": "old", "by": "g", "capacity": 452}
    for name in ("areas", "decision", "groups", "comparisons"):
        pd.testing.assert_frame_equal(pd.DataFrame(saved[name]), getattr(result, name), check_exact=True)


@pytest.mark.parametrize("name", ["result.json", "thresholds.csv", "report.html"])
def test_an_output_on_another_table_is_kept_and_one_on_the_same_table_is_replaced_aloud(tmp_path, name):
    def save(table, **rule):
        result = run(table, **rule)
        return {".json": result.save_json, ".csv": result.save_thresholds, ".html": result.save_report}[path.suffix](
            path
        )

    path = tmp_path / name
    assert "earlier" not in save(sample(5, 5))
    assert "replaces" in save(sample(5, 5), capacity=3) and not list(tmp_path.glob("*kept*"))
    before = path.read_bytes()
    assert "_kept_1" in save(sample(5, 5, seed=1))
    assert [each.read_bytes() for each in tmp_path.glob("*kept*")] == [before]


def test_the_version_is_the_projects():
    assert re.search(f'version = "{rh.__version__}"', (Path(__file__).parents[2] / "pyproject.toml").read_text())
