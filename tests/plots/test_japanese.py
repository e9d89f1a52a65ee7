"""Figures in Japanese, and the breaking of Japanese lines."""

import runpy
import subprocess
import sys

import matplotlib.pyplot as plt
import pytest
from editions import ROOT
from matplotlib.backends.backend_agg import FigureCanvasAgg
from plots.looking import english_words, label_faults, words

import rocauc_helpers as rh
from rocauc_helpers import datasets, plots
from rocauc_helpers.text.languages import speaking
from rocauc_helpers.text.wrapping import wrapped

pytestmark = pytest.mark.filterwarnings("error")  # A missing glyph and a collapsed layout are both warnings.

BANK = rh.sweep_thresholds(*datasets.bank_marketing())
DRAWINGS = {
    "curves": lambda: plots.compare({"① −1 ≈ 2 × 3": BANK}, curves=("cap", "pr"))["pr"],
    "a column of a paper": lambda: plots.roc(BANK, ax=plt.subplots(figsize=(3.4, 3.4))[1], band=True, threshold=0.2),
    "calibration": lambda: plots.calibration(BANK),
    "histograms": lambda: plots.score_matrix(BANK, axis="logit", shared_scale=True)["positives"],
}


@pytest.mark.parametrize("draw", DRAWINGS.values(), ids=DRAWINGS)
def test_no_label_is_english_clipped_or_covered(draw):
    with speaking("ja"):
        figure = draw().figure
    assert label_faults(figure) == [] and english_words(figure) == set()


def test_a_users_names_are_not_translated():
    with speaking("ja"):
        rows = plots.score_matrix(BANK, class_names=("won", "lost"))
        ax = plots.roc(BANK, label="random")
    assert "正例：won" in words(rows["positives"]) and {"random：AUC 0.717", "ランダム"} <= set(words(ax))


def test_the_worksheet_has_no_label_that_is_english_clipped_or_covered():
    with speaking("ja"):
        page = runpy.run_path(str(ROOT / "scripts" / "make_worksheet.py"))["worksheet"]()
    page.artists.clear()  # The outlines that make texts bold, by covering them.
    FigureCanvasAgg(page)
    assert label_faults(page) == [] and english_words(page) == set()


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("share of all cases flagged", 20, ["share of all cases", "flagged"]),
        ("ロジスティック回帰：AR 値 0.955", 26, ["ロジスティック回帰：", "AR 値 0.955"]),
        ("銀行のモデル（付属データ）", 20, ["銀行のモデル", "（付属データ）"]),
        ("全事例に占める陽性判定の割合", 20, ["全事例に占める", "陽性判定の割合"]),
        ("（定期預金）契約。", 6, ["（定期", "預金）", "契約。"]),
        ("定期預金。", 8, ["定期預", "金。"]),
        ("顧客" * 20, 4, ["顧客", "顧客", "顧客", "顧客…"]),
    ],
)
def test_lines_break_between_phrases_and_never_before_a_stop(text, width, lines):
    assert wrapped(text, width).splitlines() == lines


def test_after_choosing_japanese_a_learners_own_title_has_its_letters():
    code = (
        "import matplotlib.pyplot as plt, rocauc_helpers as rh; plt.switch_backend('Agg'); {}\n"
        "plt.title('適合率'); plt.gcf().canvas.draw()"
    )
    said = [
        subprocess.run([sys.executable, "-X", "utf8", "-c", code.format(first)], capture_output=True, check=True).stderr
        for first in ("pass", "rh.set_language('ja')")
    ]
    assert [b"missing from" in each for each in said] == [True, False]
