"""The views that lesson 09 shows, and the threshold table."""

import csv
import re
import warnings

import numpy as np
import pandas as pd
import pytest
import spreadsheets
from evaluation.tables import LEADS, SCORES, WON, sample
from sklearn.metrics import average_precision_score, roc_auc_score

from rocauc_helpers import evaluation
from rocauc_helpers.lessons import own_data as lesson


def upload(columns, name="leads.csv"):
    return spreadsheets.upload(pd.DataFrame(columns).to_csv(index=False), name)


def evaluate(columns, **options):
    label, *score = columns
    return evaluation.evaluate(upload(columns), label=label, score=score, **options)


def test_the_areas_are_scikit_learns_and_lie_within_their_intervals():
    y, s = sample().values()
    result = evaluate({"y": y, "s": s})
    auc, ap = roc_auc_score(y, s), average_precision_score(y, s)
    assert re.search(rf"s +{auc:.3f} +0\.\d+ to 0\.\d+ +{ap:.3f} .* {2 * auc - 1:.3f}\n", repr(lesson.areas(result)))
    assert "about 0.333" in repr(lesson.areas(result))
    (row,) = result.areas.itertuples()
    assert row.roc_auc_low < auc < row.roc_auc_high and row.average_precision_low < ap < row.average_precision_high


def test_no_interval_is_claimed_from_one_positive():
    result = evaluate({"y": [1, 0, 0], "a": [0.5, 0.9, 0.1], "b": [0.5, 0.9, 0.1]})
    assert result.areas.filter(regex="_low|_high").isna().all(axis=None) and result.comparisons["low"].isna().all()
    assert repr(lesson.areas(result)).count("too few cases") == 4


@pytest.mark.parametrize(
    ("labels", "pos_label", "names"),
    [
        (["失注", "受注"], "受注", ("受注", "失注")),
        (["Lost", "Won"], " won", ("Won", "Lost")),
        ([0, 1], None, ("y = 1", "y = 0")),
        ([0, 1], 0, ("y = 0", "y = 1")),
    ],
)
def test_the_classes_are_named_as_in_the_file(labels, pos_label, names):
    result = evaluate({"y": np.take(labels, LEADS["y"]), "s": SCORES}, pos_label=pos_label)
    assert re.search("positive .“{}”. and . negative .“{}”".format(*names), repr(result))


def test_the_thresholds_are_those_worked_out_on_paper():
    assert re.search(r"≥ 0\.7 +3 +2 +1 +2 +50% +66\.7%$", repr(lesson.decision(evaluate(LEADS, capacity=3))))
    said = repr(lesson.decision(evaluate(LEADS, fp_cost=20, fn_cost=50)))
    assert re.search(r"≥ 0\.2 +8 +4 +4 +0 +100% +50% +80$", said)


def test_a_tie_that_does_not_fit_is_said_aloud():
    said = repr(lesson.decision(evaluate({"y": [0, 0, 1, 0], "s": [0.9, 0.9, 0.5, 0.1]}, capacity=1)))
    assert "flag nobody" in said and "do not all fit" in said


def pages(result):
    captions = lesson.distributions(result)[::2]
    return [
        result,
        lesson.areas(result),
        lesson.comparisons(result),
        lesson.decision(result),
        lesson.groups(result),
        *captions,
    ]


def test_every_view_names_its_file_and_keeps_names_as_text():
    columns = {"y": np.where(WON, "<i>$a$", "b"), "<script>x</script>": SCORES, r"$\frac$": -SCORES}
    result = evaluation.evaluate(upload(columns, "<b>.csv"), label="y", score=list(columns)[1:], pos_label="<i>$a$")
    for page in pages(result):
        assert "&lt;b&gt;.csv" in page._repr_html_()
        assert not re.search("<(b|i|script)>", page._repr_html_())
    figure = lesson.curves(result)
    assert figure._repr_mimebundle_()[0]["image/png"]
    assert figure.figure.get_suptitle() == "From <b>.csv"


def test_japanese_names_show_in_tables_and_figures():
    result = evaluate({"正解": np.where(WON, "受注", "失注"), "スコア": SCORES}, pos_label="受注")
    assert "受注" in result._repr_html_()
    with warnings.catch_warnings(action="error"):  # matplotlib warns of a missing glyph.
        lesson.curves(result)._repr_mimebundle_()
        lesson.distributions(result)


def test_the_saved_table_has_every_threshold_and_no_formula(tmp_path):
    result = evaluate({"y": LEADS["y"], "=1+1": SCORES, "スコア": SCORES / 3})
    assert "Saved 20 thresholds of leads.csv" in result.save_thresholds(tmp_path / "t.csv")
    content = (tmp_path / "t.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(content.decode("utf-8-sig").splitlines()))
    assert [row["model"] for row in rows] == ["'=1+1"] * 10 + ["スコア"] * 10
    assert [float(row["threshold"]) for row in rows[10:]] == list(SCORES / 3)
    wanted = {"threshold": "0.5", "tp": "3", "fp": "2", "fn": "1", "tn": "4", "tpr": "0.75", "precision": "0.6"}
    assert wanted.items() <= rows[4].items()


def test_saving_replaces_an_earlier_table_but_no_other_file(tmp_path):
    result = evaluate(LEADS)
    for _ in range(2):
        result.save_thresholds(tmp_path / "t.csv")
    assert len(pd.read_csv(tmp_path / "t.csv")) == 10
    (tmp_path / "leads.csv").write_text("y,s\n1,0.9\n")
    with pytest.raises(ValueError, match="holds something else"):
        result.save_thresholds(tmp_path / "leads.csv")
    assert (tmp_path / "leads.csv").read_text() == "y,s\n1,0.9\n"
    with pytest.raises(ValueError, match="must end in .csv"):
        result.save_thresholds(tmp_path / "t.xlsx")


def test_evaluate_takes_the_separator_and_the_decimal_mark(tmp_path):
    (tmp_path / "spaces.txt").write_text("y s\n0 1.100\n1 900\n")
    assert (
        evaluation.evaluate(tmp_path / "spaces.txt", label="y", score="s", sep=" ", decimal=",").sweeps["s"].roc_auc
        == 0
    )


def test_in_plain_text_a_table_keeps_its_columns():
    header, *rows = repr(lesson.areas(evaluate(LEADS))).splitlines()[:3]
    assert {len(row) for row in rows} == {len(header)}
    assert rows[1].index("about 0.400") + len("about 0.400") == header.index("precision") + len("precision")
