import pandas as pd
import pytest

from rocauc_helpers.evaluation import evaluate, threshold_table


@pytest.fixture
def evaluation(tmp_path):
    (tmp_path / "scores.csv").write_text("y,a,b\n1,5,1\n0,4,1\n1,3,2\n0,2,2\n0,1,3\n")
    return evaluate(tmp_path / "scores.csv", label="y", score=["a", "b"])


def test_a_table_written_in_pieces_has_one_header_and_every_row_once(evaluation, tmp_path, monkeypatch):
    monkeypatch.setattr(threshold_table, "ROWS_AT_ONCE", 2)
    assert "Saved 8 thresholds" in evaluation.save_thresholds(tmp_path / "table.csv")
    table = pd.read_csv(tmp_path / "table.csv")
    assert "".join(table["model"]) == "aaaaabbb"
    assert list(table["flagged"]) == [1, 2, 3, 4, 5, 1, 3, 5]


def test_a_table_with_notes_added_is_kept(evaluation, tmp_path):
    path = tmp_path / "table.csv"
    evaluation.save_thresholds(path)
    pd.read_csv(path).assign(note="mine").to_csv(path, index=False)
    assert "table_kept_1.csv" in evaluation.save_thresholds(path)
    assert "note" in pd.read_csv(tmp_path / "table_kept_1.csv")
