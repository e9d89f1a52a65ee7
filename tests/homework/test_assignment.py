from types import SimpleNamespace

import numpy as np
import pytest
from homework.course import cell_with, exercise, hand_in, read
from student_copy import record_handed_out

from rocauc_helpers import sweep_thresholds
from rocauc_helpers.homework import Homework, slips
from rocauc_helpers.homework.assignment import NOT_RUN
from rocauc_helpers.homework.cells import written_answer


def scores(student):
    return Homework("01_cap_curve", student, version=1).data(1)[1].tolist()


def printed_by(code, capsys, **variables):
    exec(code, {"Homework": Homework, **variables})
    return capsys.readouterr().out


@pytest.mark.parametrize("typed", [" s123 ", "S123", "ｓ１２３", "s123\n", "\u3000s123", "s123\u200b"])
def test_an_id_draws_the_same_data_however_it_is_typed(typed):
    assert scores(typed) == scores("s123") != scores("s124")


def test_an_id_may_be_a_number_but_leading_zeros_count():
    assert scores(123) == scores(123.0) == scores(np.int64(123)) == scores("123") != scores("0123")


def test_changing_the_data_changes_neither_the_exercise_nor_the_global_seed():
    np.random.seed(0)
    homework = Homework("01_cap_curve", "s123", version=1)
    homework.data(1)[1][:] = 0
    assert homework.data(1)[1].tolist() == scores("s123")
    assert np.random.rand() == np.random.RandomState(0).rand()


@pytest.mark.parametrize("feedback", ["check(4)", "summary()"])
@pytest.mark.parametrize(
    ("drawn_for", "typed", "reminder"),
    [("", "", "student_id is empty"), ("", "s1", "student_id has changed"), ("s1", "s2", "student_id has changed")],
)
def test_a_student_on_the_wrong_numbers_is_told_each_time(feedback, drawn_for, typed, reminder, capsys):
    code = f"Homework('01_cap_curve', {drawn_for!r}, version=1).{feedback}"
    assert reminder in printed_by(code, capsys, student_id=typed)


def test_the_summary_adds_up_the_answers_in_the_notebook(capsys):
    code = "Homework('01_cap_curve', student_id, version=1).summary()"
    answers = {"share_of_four": ..., "cutoff_flaw": "c", "matched_curves": [], "better_model": ...}
    assert printed_by(code, capsys, student_id="s1", **answers).splitlines() == [
        "Exercise 1: not answered yet.",
        f"Exercise 2: {NOT_RUN}",
        "Exercise 3: 0 of 2 points.",
        "Exercise 4: 1 of 4 points.",
        "Exercise 5: not answered yet.",
        "Exercise 6: the written answer cannot be seen from here, so check for yourself that you have written it.",
        "In all: 1 of 20 points so far. Your teacher gives up to 3 of them for the written answer.",
    ]


def test_the_summary_looks_for_the_written_answer_in_the_saved_notebook(capsys, monkeypatch, tmp_path):
    code, notebook = "Homework('01_cap_curve', 's1', version=2).summary()", read("homework", "01_cap_curve")
    monkeypatch.setenv("JPY_SESSION_NAME", str(hand_in(notebook, tmp_path / "mine.ipynb")))
    assert "no written answer is saved in mine.ipynb" in printed_by(code, capsys)
    cell_with(notebook, "Double-click").source = "The prevalence differs."
    hand_in(notebook, tmp_path / "mine.ipynb")
    assert "the written answer is saved in mine.ipynb" in printed_by(code, capsys)


@pytest.mark.parametrize("feedback", ["check(1)", "summary()"])
@pytest.mark.parametrize(("worked_for", "told"), [("", True), ("s1", False), ("s2", False)])
def test_answers_worked_before_the_id_was_typed_are_named(feedback, worked_for, told, capsys):
    answers = {question.name: question.right for question in exercise("01_cap_curve", 1, worked_for).questions}
    printed = printed_by(f"Homework('01_cap_curve', 's1', version=1).{feedback}", capsys, **answers)
    assert ("fit the practice numbers" in printed) == told


def test_a_method_that_was_not_called_is_named():
    cut = sweep_thresholds([True, False], [0.9, 0.2]).at(0.5)
    assert exercise("01_cap_curve", 1).questions[0].judge(cut.cost).mistake == "not_called"


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("student_id = s123", slips.NO_QUOTES),
        ("student_id = 00123", slips.NO_QUOTES),
        ("student_id = 21B045", slips.NO_QUOTES),
        ("student_id = 2024-1917", slips.NO_QUOTES),
        ("student_id = “s123”", slips.CURLY_QUOTES),
        ("paper_tpr =\u30000.5", slips.WIDE_SPACE),
        ("paper_tpr = （1 + 2） / 4", slips.FULL_WIDTH),
        ("student_id = ｓ１２３", slips.NO_QUOTES),
        ("student_id = 山田", slips.NO_QUOTES),
        ("student_id = １２３", slips.FULL_WIDTH),
        ("student_id = '２１ー０４５'", slips.ODD_ID),
        ("student_id = 'あ１２３'", slips.ODD_ID),
        ("paper_tpr ＝ 0.5", slips.FULL_WIDTH),
        ("paper_tpr = ０。５", slips.FULL_WIDTH),
        ("paper_tpr = 0.５", slips.FULL_WIDTH),
        ("paper_tpr = 2・3", slips.FULL_WIDTH),
        ("paper_tpr =\xa00.5", slips.WIDE_SPACE),
        ("paper_tpr = 1 − 0.5", slips.DASH),
        ("paper_tpr = 1ー0.5", slips.DASH),
        ("auc_gain = ー0.5", slips.DASH),
        ("auc_gain = ー1", slips.DASH),
        ("matched_curves = 「1, 2, 3, 4」", slips.CORNERS),
        ('advice = "a”', slips.CURLY_QUOTES),
        ("advice = ＂a＂", slips.CURLY_QUOTES),
        ("better_feature = テクスチャー", slips.BARE_WORD),
        ("cutoff_flaw = c", slips.BARE_WORD),
        ("advice = （ｂ）", slips.FULL_WIDTH),
        ("first = 'a'\nadvice = (b)  # surely", slips.BARE_WORD),
        ("better_model = boosted", slips.BARE_WORD),
        ("paper_tpr = found / 4", ""),
        ("student_id = 'ルーシー'  # 1ー2", ""),
        ("paper_tpr = 1 +  # エラー「a」", ""),
        ("student_id = 20260001", ""),
        ("student_id = 's123'  # “mine”\u3000", ""),
        ("paper_tpr = 1 / 0  # “mine”", ""),
    ],
)
def test_a_typing_slip_is_named_under_its_cell(cell, cause, capsys):
    try:
        exec(cell, {})
        error = None
    except Exception as raised:
        error = raised
    slips._explain(SimpleNamespace(info=SimpleNamespace(raw_cell=cell), error_before_exec=None, error_in_exec=error))
    assert capsys.readouterr().out.strip() == cause


def test_the_written_answer_is_found_in_a_copy_in_another_language():
    notebook = read("homework", "01_cap_curve")
    for place, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            cell.source = f"説明その{place}。"
    record_handed_out(notebook)
    assert written_answer(notebook) == ""
    notebook.cells[-4].source += "\n\n問題のセルに書いた。"
    notebook.cells[-3].source += "答えのセルに書いた。"
    assert written_answer(notebook) == "問題のセルに書いた。\n\n答えのセルに書いた。"


def test_asking_for_what_is_not_there_gets_a_clear_error():
    with pytest.raises(ValueError, match="upgrade rocauc_helpers"):
        Homework("01_cap_curve", "s1", version=99)
    with pytest.raises(ValueError, match="Exercises 1 to 5 are checked here"):
        Homework("01_cap_curve", "s1", version=1).check(6)
    with pytest.raises(ValueError, match="no table or figure"):
        Homework("01_cap_curve", "s1", version=1).show(2)
