"""The report, from Python and from the command, and the figures in it."""

import os
import re
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from evaluation.tables import FORTY, LEADS, probabilities, run, sample
from plots.looking import bar_counts, with_role, words

from rocauc_helpers import cli, plots
from rocauc_helpers.evaluation import figures
from rocauc_helpers.plots.curves import CAP, PR, ROC

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = pd.DataFrame({"y": np.where(LEADS["y"], "<i>won", "lost"), "<b>s": -LEADS["s"], "g": ["<u>", "x"] * 5})
    table.to_csv("a&b.csv", index=False)
    with mock.patch.dict(os.environ), mock.patch("nbclient.NotebookClient.setup_kernel", side_effect=AssertionError):
        yield lambda *words: cli.main(["report", "a&b.csv", *words])


def test_the_command_writes_one_offline_page_in_order_with_names_as_text(command, tmp_path, capsys):
    typed = "--label y --score <b>s --pos-label <i>won --lower-is-positive --by g --capacity 30%"
    command(*typed.split())
    assert "is ≤ -0.7." in capsys.readouterr().out
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<title>Evaluation of a&amp;b.csv</title>" in page and page.count("data-recording=") == 1
    assert re.findall("<h2>(.*?)</h2>", page)[:4] == ["Recommendation", "Cautions", "The threshold", "The groups"]
    assert not re.search(r'<(b|i|u)>|(src|href)="(?!data:)', page)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "Name the columns of a&b.csv"),
        ("--label y --score <b>s", 'for example --pos-label "<i>won"'),
        ("--label y --score <b>s --capacity 3 --max-fpr 0.1", "both --capacity and --max-fpr were given"),
        ("--label y --score <b>s -o a&b.csv", "must end in .html"),
    ],
)
def test_the_commands_messages_speak_of_its_own_flags(command, typed, message):
    with pytest.raises(SystemExit, match=message):
        command(*typed.split())


def test_a_notebook_takes_no_columns():
    with mock.patch.dict(os.environ), pytest.raises(SystemExit, match="--label is for a table"):
        cli.main(["report", "09.ipynb", "--label", "y"])


def test_every_figure_marks_the_chosen_threshold():
    table = probabilities(500)
    study = run(table, capacity=50)._study
    threshold = np.sort(table["s"])[-50]
    found = table["y"][table["s"] >= threshold].sum()
    recall, fpr = found / table["y"].sum(), (50 - found) / (500 - table["y"].sum())
    marks = [line.get_xydata()[0] for line in with_role(figures.curve_panels(study, [ROC, PR, CAP]), "cut-off")]
    assert np.array(marks)[[0, -1]] == pytest.approx(np.array([[fpr, recall], [0.1, recall]]))
    assert any(mark == pytest.approx([recall, found / 50]) for mark in marks)
    assert with_role(figures.calibration(study), "cut-off")[0].get_xdata()[0] == threshold
    assert figures.explorer(study, "s").sliders["threshold"].value == threshold


def test_scores_that_are_no_probabilities_get_no_calibration_plot():
    assert figures.calibration(run(sample())._study) is None


def test_the_band_and_the_legend_of_a_figure_allow_for_the_units():
    repeated = {name: np.repeat(column, 5) for name, column in (FORTY | {"subject": np.arange(40)}).items()}
    result = run(repeated, unit="subject")
    ax, naive = (plots.roc(each.sweeps["s"], band=True) for each in (result, run(repeated)))
    (row,) = result.areas.itertuples()
    assert f"(95% CI {row.roc_auc_low:.3f} to {row.roc_auc_high:.3f})" in " ".join(words(ax))
    outlines = (with_role(each, "band")[0].get_paths()[0].vertices.T for each in (ax, naive))
    wide, narrow = (abs(np.trapezoid(y, x)) for x, y in outlines)
    assert wide / narrow == pytest.approx(5**0.5, rel=0.25)


def test_the_signature_figure_of_a_low_marker_is_in_its_own_units():
    result = run({"y": [1, 1, 0, 1, 0, 0], "s": [3.1, 3.6, 4.0, 4.28, 4.5, 5.2]}, lower_is_positive=True)
    rows = plots.score_matrix(result.sweeps["s"], threshold=4.28)
    figure = rows["positives"].figure
    figure.canvas.draw()
    said = " ".join(" ".join(words(figure)).split())
    assert all(part in said for part in ("score ≤ 4.28 flags 4:", "TP 3", "FP 1", "low on the left"))
    ax = rows["negatives"]
    ticks = {
        float(label.get_text()): ax.transData.transform((label.get_position()[0], 0))[0]
        for label in ax.get_xticklabels()
    }
    line = ax.transData.transform((with_role(ax, "threshold")[0].get_xdata()[0], 0))[0]
    assert all((value < 4.28) == (place < line) for value, place in ticks.items()) and min(ticks) < 4.28 < max(ticks)
    assert bar_counts(ax)[2].sum() == 3
