"""The routes that lesson 09 describes outside the notebook: a database, papermill and the report."""

import re
import subprocess
import sys

import duckdb
import numpy as np
import pandas as pd
import papermill
import pytest
from notebooks.reading import NOTEBOOKS
from sklearn.metrics import average_precision_score, roc_auc_score

import rocauc_helpers as rh
from rocauc_helpers import datasets

LESSON = "09_your_own_data.ipynb"
WON, SCORES = datasets.bank_marketing(model="boosted")


def query():
    (sql,) = re.findall(
        r"```sql\n(.*?)```", (NOTEBOOKS.parent / "docs" / "files.md").read_text(encoding="utf-8"), re.DOTALL
    )
    return sql


def sweep_from_duckdb(sql):
    with duckdb.connect() as database:
        database.register("leads", pd.DataFrame({"score": SCORES, "outcome": np.where(WON, "won", "lost")}))
        counts = database.sql(sql).df()
    return rh.Sweep.from_counts(counts["score"], counts["positives"], counts["negatives"])


@pytest.mark.parametrize(("grouped_by", "scores"), [("ROUND(score, 3)", SCORES.round(3)), ("score", SCORES)])
def test_the_manuals_query_gives_the_same_areas_as_the_rows(grouped_by, scores):
    sweep = sweep_from_duckdb(query().replace("ROUND(score, 3)", grouped_by))
    assert len(sweep.thresholds) - 1 == len(np.unique(scores))
    assert sweep.roc_auc == pytest.approx(roc_auc_score(WON, scores), abs=1e-12)
    assert sweep.average_precision == pytest.approx(average_precision_score(WON, scores), abs=1e-12)


def test_rounding_moves_the_auc_by_at_most_half_the_share_of_tied_pairs():
    sweep = sweep_from_duckdb(query().replace("score, 3", "score, 1"))
    tied = np.mean(SCORES[WON].round(1)[:, None] == SCORES[~WON].round(1))
    assert 0 < abs(sweep.roc_auc - roc_auc_score(WON, SCORES)) <= tied / 2


def test_papermill_sets_the_file_and_the_report_shows_its_results_and_no_code(tmp_path):
    table = pd.DataFrame({"結果": np.where(WON, "受注", "失注"), "<b>点数</b>": SCORES})
    table.to_csv(tmp_path / "東京.csv", index=False, encoding="cp932")
    settings = {"file": "東京.csv", "label": "結果", "pos_label": "受注", "score": "<b>点数</b>", "encoding": "cp932"}
    settings |= {"capacity": 300, "thresholds_file": "thresholds.csv"}

    papermill.execute_notebook(NOTEBOOKS / LESSON, tmp_path / "tokyo.ipynb", settings, cwd=tmp_path, progress_bar=False)
    subprocess.run(
        [sys.executable, "-m", "rocauc_helpers.cli", "report", "tokyo.ipynb", "-o", "report.html"],
        cwd=tmp_path,
        check=True,
    )

    assert len(pd.read_csv(tmp_path / "thresholds.csv")) == len(np.unique(SCORES))
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    auc = f"{roc_auc_score(WON, SCORES):.3f}"
    for expected in ("Evaluation of 東京.csv", auc, "capacity of 300 in 4,521", "&lt;b&gt;点数"):
        assert expected in page
    assert page.count('src="data:image/png') == 4  # The three curves, and the one model's histograms.
    assert page.count("data-recording=") == 1
    assert 'alt="The CAP, ROC and PR curves of 東京.csv (1/3)"' in page
    for unwanted in ("example_scores", "lesson.", "Upload a file", "GROUP BY", "<b>点数"):
        assert unwanted not in page
