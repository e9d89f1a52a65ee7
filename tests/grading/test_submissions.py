"""Reading what was handed in, and writing the marks. Nothing here starts a kernel."""

import csv
import json
import sys

import pytest
from grading.made_up import results_of
from homework.course import NAMES, NOTEBOOKS, cell_with, hand_in, read
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from rocauc_teacher.grading import handed_in, submissions
from rocauc_teacher.grading.folder import grade_folder
from rocauc_teacher.grading.handed_in import HandedIn, Ungradable, read_file
from rocauc_teacher.grading.marking import Grade
from rocauc_teacher.grading.marks_file import marks_table, row_of


def read_submission(path):
    return submissions.read_submission(HandedIn(path.name, lambda: read_file(path)))


def notes(submission):
    return [(note.id, note.values) for note in submission.notes]


@pytest.fixture
def notebook():
    return read("homework", "03_auc")


@pytest.fixture
def reread(tmp_path):
    return lambda notebook: read_submission(hand_in(notebook, tmp_path / "a.ipynb"))


def status_of(path):
    with pytest.raises(Ungradable) as refused:
        read_submission(path)
    return refused.value.status


@pytest.mark.parametrize("name", NAMES)
def test_a_blank_copy_has_no_written_answer_and_the_published_solutions_are_recognised(name):
    blank, solved = (read_submission(NOTEBOOKS / folder / f"{name}.ipynb") for folder in ("homework", "solutions"))
    assert (blank.homework, blank.written.answer, blank.notes) == (name, "", [])
    assert (solved.homework, notes(solved)) == (
        name,
        [("solutions", {})],
    )


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\x00\xff\xfe",
        b"<html>",
        b"[]",
        b"{}",
        b'{"cells": [1]}',
        b'{"cells": [{"cell_type": "code"}]}',
        b"[" * 9999,
    ],
    ids=lambda content: repr(content[:20]),
)
def test_a_corrupt_notebook_is_unreadable(content, tmp_path):
    (tmp_path / "a.ipynb").write_bytes(content)
    assert status_of(tmp_path / "a.ipynb") == "unreadable"


@pytest.mark.parametrize("name", ["a.pdf", "a.py", "a.html", "a.zip"])
def test_an_export_is_not_a_notebook(name, tmp_path):
    (tmp_path / name).write_text('homework = Homework("03_auc", student_id, version=1)')
    assert status_of(tmp_path / name) == "not a notebook"


def test_a_file_past_the_size_limit_is_refused(notebook, tmp_path, monkeypatch):
    monkeypatch.setattr(handed_in, "MAX_MEGABYTES", 0.001)
    with pytest.raises(Ungradable, match="clear its outputs"):
        read_submission(hand_in(notebook, tmp_path / "a.ipynb"))


def test_a_copy_from_a_later_release_is_not_marked_by_this_ones_questions(notebook, tmp_path):
    cell = cell_with(notebook, "version=2")
    cell.source = cell.source.replace("version=2", "version=99")
    assert status_of(hand_in(notebook, tmp_path / "a.ipynb")) == "unknown version"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_saved_by_a_text_editor_with_a_broken_output_is_read(encoding, notebook, tmp_path):
    cell_with(notebook, "homework.summary").outputs = [{"nonsense": 1}]
    (tmp_path / "a.txt").write_text(json.dumps(notebook).replace("\\n", "\\r\\n"), encoding=encoding)
    submission = read_submission(tmp_path / "a.txt")
    assert (submission.homework, submission.written.answer) == ("03_auc", "")


def test_the_homework_is_known_by_its_code_or_failing_that_its_metadata(notebook, reread):
    pasted = new_notebook(cells=notebook.cells, metadata=read("homework", "05_pr_auc").metadata)
    assert reread(pasted).homework == "03_auc"
    notebook.cells.remove(cell_with(notebook, "version=2"))
    assert reread(notebook).homework == "03_auc"


@pytest.mark.parametrize("near", ["Answer in the cell below.", "Double-click here", "Before you hand in"])
def test_a_written_answer_is_found_at_the_end_of_any_nearby_cell(near, notebook, reread):
    cell_with(notebook, near).source += "\n\nIt counts pairs."
    assert reread(notebook).written.answer == "It counts pairs."


@pytest.mark.parametrize("new_cell", [new_markdown_cell, new_code_cell])
def test_a_written_answer_is_found_in_a_cell_that_replaced_ours(new_cell, notebook, reread):
    notebook.cells[notebook.cells.index(cell_with(notebook, "Double-click here"))] = new_cell("It counts pairs.")
    assert reread(notebook).written.answer == "It counts pairs."


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, and names that are not Unicode")
def test_links_and_garbled_names_get_a_row(tmp_path):
    for folder in ("in", "elsewhere"):
        (tmp_path / folder).mkdir()
    (tmp_path / "in/linked").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "in/broken.ipynb").symlink_to(tmp_path / "gone")
    (tmp_path / "in" / "山田.ipynb".encode("cp932").decode(errors="surrogateescape")).touch()
    (tmp_path / "in/\u30ab\u3099.ipynb").touch()  # ガ, as macOS spells it
    assert grade_folder(tmp_path / "in", tmp_path / "grades.csv").count("[unreadable]") == 4
    assert "\u30ac.ipynb" in (tmp_path / "grades.csv").read_text(encoding="utf-8-sig")


def table_of(grade):
    return marks_table(list(map(row_of, results_of([grade]))))


def student_cell(student, tmp_path):
    (tmp_path / "grades.csv").write_bytes(table_of(Grade("a.ipynb", student)))
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return next(csv.DictReader(file))["student"]


@pytest.mark.parametrize(
    "student",
    ["=1+1", "+81", "-A1", "@SUM(A1)", "＝1", " =1", "00123", "21E045", "12-3", "1234567890123456", "MAR12", "TRUE"],
)
def test_a_name_that_a_spreadsheet_would_run_or_change_is_marked_as_text(student, tmp_path):
    assert student_cell(student, tmp_path) == f"'{student}"


@pytest.mark.parametrize("student", ["S123", "20260001", "山田 太郎", 'O\'BRIEN, "PAT"', "MARIA12", "MARK"])
def test_any_other_name_is_left_as_it_is(student, tmp_path):
    assert student_cell(student, tmp_path) == student


def test_the_file_begins_with_the_mark_by_which_excel_knows_utf_8():
    assert table_of(Grade("山田.ipynb")).startswith(b"\xef\xbb\xbffile,student,homework,status,total,possible")


@pytest.mark.parametrize(("typed", "count"), [("2024-1917", 1), ("21e045", 1), ('"2024-1917"', 0), ("20241917", 0)])
def test_an_id_that_python_would_work_out_as_a_sum_is_pointed_out(notebook, reread, typed, count):
    cell_with(notebook, "student_id = ").source = f"student_id = {typed}"
    assert notes(reread(notebook)) == [("id_as_sum", {"id": typed})] * count


def test_an_answer_in_a_text_cell_is_pointed_out_until_a_code_cell_gives_it(notebook, reread):
    notebook.cells.insert(0, new_markdown_cell("paper_auc = 0.75\npaper_ratio = 0.5"))
    assert notes(reread(notebook)) == [("text_cell", {"cell": 1, "names": "paper_auc, paper_ratio"})]
    cell_with(notebook, "paper_auc = ...").source = notebook.cells[0].source
    assert reread(notebook).notes == []


def test_a_second_homework_in_the_same_notebook_is_pointed_out(notebook, reread):
    notebook.cells.append(new_code_cell(cell_with(read("homework", "08_comparing_models"), "Homework(").source))
    submission = reread(notebook)
    assert submission.homework == "03_auc" and notes(submission) == [
        ("two_homeworks", {"others": "08_comparing_models"})
    ]


def test_another_homework_is_pointed_out_only_if_it_came_in_place_of_the_usual_one():
    handed = [*((f"S{k}", "03_auc") for k in range(8)), ("S0", "05_pr_auc"), ("S9", "05_pr_auc")]
    results = results_of([Grade(f"{k}.ipynb", *each, version=1) for k, each in enumerate(handed)])
    assert [notes(each.grade) for each in results[:9]] == [[]] * 9
    assert notes(results[9].grade) == [("stray", {"homework": "05_pr_auc", "usual": "03_auc"})]


@pytest.mark.parametrize(
    ("code", "is_answer"),
    [
        ("x = 3\nprint(x)", False),
        ("sweep", False),
        ("%pip list", False),
        ("# It counts pairs.", True),
        ("print('The area counts the pairs that are in the right order.')", True),
    ],
)
def test_a_code_cell_at_the_end_is_a_written_answer_only_if_it_holds_prose(code, is_answer, notebook, reread):
    notebook.cells.append(new_code_cell(code))
    assert reread(notebook).written[1:] == (code * is_answer, code)


@pytest.mark.parametrize("folder", ["homework", "ja/homework"])
def test_a_reworded_question_is_the_question_and_no_part_of_the_answer(folder, reread):
    notebook = read(folder, "03_auc")
    (cell,) = [cell for cell in notebook.cells if "written-question" in cell.metadata.get("tags", [])]
    heading, *_, last_line = cell.source.split("\n\n")
    cell.source = f"{heading}\n\nWhy, in our clinic?\n\n{last_line}"
    assert reread(notebook).written[:2] == ("Why, in our clinic?", "")
