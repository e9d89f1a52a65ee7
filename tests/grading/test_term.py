"""Several runs of the command: what replaces what, and the term's sheet. Nothing here starts a kernel."""

import shutil
import subprocess
import sys

import pytest
from grading.made_up import NAME, notebook, pretend_to_run
from grading.platforms import MOODLE_TITLES, moodle_file, moodle_row, read_sheet, write_sheet, write_zip

from rocauc_teacher.grading import folder, running
from rocauc_teacher.grading.replacing import only_run
from rocauc_teacher.grading.term import join_term

SECOND = "02_roc_curve"
CLASS = {f"s{k}.ipynb": notebook(f"s{k}", k) for k in (1, 2, 3)}


@pytest.fixture
def grade(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "run_all", pretend_to_run)

    def graded(files, week="week1", roster=None, **options):
        (tmp_path / week).mkdir(exist_ok=True)
        roster = roster and write_sheet(tmp_path / "roster.csv", roster)
        download = write_zip(tmp_path / "all.zip", files)
        folder.grade_folder(download, tmp_path / week / "grades.csv", roster=roster, **options)
        return tmp_path / week / "grades.csv"

    return graded


def results(marks):
    return {path.name: path.read_bytes() for path in marks.parent.glob("grades*")}


@pytest.mark.parametrize(
    "files",
    [
        {name: notebook(name[:2], 4, SECOND) for name in CLASS},
        {name: notebook(name[:2], 4, NAME if name == "s1.ipynb" else SECOND) for name in CLASS},
        {"s4.ipynb": notebook("s4", 4)},
        {"s1.pdf": ""},
    ],
    ids=["next homework", "next homework with a stray", "late file", "no notebook"],
)
def test_other_work_does_not_replace_the_results(grade, files):
    before = results(marks := grade(CLASS))
    with pytest.raises(ValueError, match="do not cover"):
        grade(files)
    assert results(marks) == before


def test_results_that_cover_the_earlier_ones_replace_them(grade):
    before = results(grade(CLASS))
    marks = grade({"renamed.ipynb": notebook("s1", 4), "s4.ipynb": notebook("s4", 1)} | dict(list(CLASS.items())[1:]))
    assert results(marks).keys() == before.keys() and len(read_sheet(marks)) == 5


@pytest.mark.parametrize(("files", "exercises"), [(dict(list(CLASS.items())[1:]), None), (CLASS, [2, 3])])
def test_results_with_a_student_or_an_exercise_that_is_now_gone_are_kept(grade, files, exercises):
    before = results(grade(CLASS))
    after = results(grade(files, exercises=exercises))
    assert {name.replace("_kept_1", ""): each for name, each in after.items() if "_kept_1" in name} == before


def test_a_second_run_at_the_same_time_is_refused_and_a_crashed_one_blocks_nobody(grade):
    marks = grade(CLASS)
    with only_run(marks), pytest.raises(ValueError, match="Another run"):
        grade(CLASS)
    crash = "import os, pathlib, sys; from rocauc_teacher.grading.replacing import only_run\n"
    crash += "with only_run(pathlib.Path(sys.argv[1])): os._exit(9)"
    assert subprocess.run([sys.executable, "-c", crash, marks]).returncode == 9
    assert len(read_sheet(grade(CLASS | {"s4.ipynb": notebook("s4", 1)}))) == 5


def test_another_classs_roster_is_refused(grade):
    with pytest.raises(ValueError, match="No file belongs to anyone"):
        grade(CLASS, roster=[["id"], ["t1"]])


def moodle_week(name, first_number, work):
    """The download and the worksheet. `work` has each student's name, login, typed ID and points."""
    numbered = list(enumerate(work, first_number))
    files = {moodle_file(who, k): notebook(typed, points, name) for k, (who, _, typed, points) in numbered}
    return files, [MOODLE_TITLES, *(moodle_row(who, k, login) for k, (who, login, _, _) in numbered)]


@pytest.mark.parametrize("rosters", [(True, True), (True, False), (False, False)])
def test_the_term_follows_students_through_new_numbers_a_missing_id_and_a_copy(grade, tmp_path, rosters):
    first = moodle_week(NAME, 70, [("Ann", "s1", "s1", 1), ("Bob", "s2", "s2", 2), ("Cy", "s3", "s3", 3)])
    second = moodle_week(SECOND, 71, [("Cy", "s3", "", 1), ("Ann", "s1", "s1", 4), ("Bob", "s2", "s1", 0)])
    weeks = [
        grade(files, f"week{k}", roster if rosters[k] else None) for k, (files, roster) in enumerate([first, second])
    ]
    join_term(weeks, tmp_path / "term.csv")
    assert read_sheet(tmp_path / "term.csv") == [
        ["student", "name", NAME, SECOND],
        ["S1", "Ann", "1", "4"],
        ["S2", "Bob", "2", "0"],
        ["S3", "Cy", "3", "1"],
    ]


@pytest.mark.parametrize("with_roster", [True, False])
def test_namesakes_keep_their_own_rows(grade, tmp_path, with_roster):
    first = moodle_week(NAME, 70, [("Kim", "s1", "s1", 1), ("Kim", "s2", "s2", 2)])
    second = moodle_week(SECOND, 80, [("Kim", "s2", "s2", 3)])
    weeks = [
        grade(files, f"w{k}", roster if with_roster else None) for k, (files, roster) in enumerate([first, second])
    ]
    join_term(weeks, tmp_path / "term.csv")
    assert read_sheet(tmp_path / "term.csv")[1:] == [["S1", "Kim", "1", ""], ["S2", "Kim", "2", "3"]]


def test_the_term_reads_older_marks_and_says_what_it_left_out(grade, tmp_path):
    columns = ["file", "student", "homework", "status", "total", "possible"]
    oldest = write_sheet(tmp_path / "old.csv", [columns, ["a.ipynb", "'00123", SECOND, "ok", "15", "18"]])
    files = {"a.ipynb": notebook("00123", 2), "b.ipynb": notebook("s2", 2, written="So."), "c.ipynb": notebook("", 4)}
    said = join_term([grade(files), oldest], tmp_path / "term.csv")
    assert read_sheet(tmp_path / "term.csv")[1:] == [["'00123", "", "2", "15"], ["S2", "", "", ""]]
    assert "b.ipynb" in said and "c.ipynb" in said and "18" in said


def test_the_term_neither_reads_a_roster_nor_replaces_a_weeks_marks(grade, tmp_path):
    before = results(marks := grade(CLASS, roster=[["id"], ["s1"]]))
    with pytest.raises(ValueError, match="holds something else"):
        join_term([marks], marks)
    with pytest.raises(ValueError, match="not a file of marks"):
        join_term([shutil.copy(marks.with_name("grades_upload.csv"), tmp_path / "x.csv")], tmp_path / "term.csv")
    assert results(marks) == before
