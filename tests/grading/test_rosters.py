"""Zips, rosters, written marks and pages. Nothing here starts a kernel."""

import json
import zipfile

import openpyxl
import pytest
from grading.platforms import MOODLE_TITLES, moodle_file, moodle_row, read_sheet, write_sheet, write_zip
from homework.course import NAMES, NEWEST, questions

from rocauc_helpers.homework.exercises import HOMEWORKS
from rocauc_teacher.grading import handed_in, pages, wording, written_marks
from rocauc_teacher.grading.folder import grade_folder
from rocauc_teacher.grading.gradebook import Gradebook
from rocauc_teacher.grading.grades import Grade
from rocauc_teacher.grading.roster import read_roster

NAME = "01_cap_curve"


def grade(student, points=3, file=None, **more):
    """One whose exercise 1 alone was set, which is out of 4."""
    answer = {"name": "share_of_four", "points": points, "possible": 4, "hints": {}, "mistake": ""}
    checked = {"answers": [answer | {"given": "", "expected": ""}], "attempted": True, "tables": {}}
    return Grade(file or f"work {student}.ipynb", student, NAME, version=1, exercises={1: checked}, **more)


@pytest.fixture
def enter(tmp_path):
    def entered(rows, grades, column=None, **dialect):
        roster = read_roster(write_sheet(tmp_path / "roster.csv", rows, **dialect))
        said = Gradebook(roster, grades).enter_marks(column)
        roster.write(tmp_path / "upload.csv")
        return read_sheet(tmp_path / "upload.csv", **dialect), "\n".join(said)

    return entered


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_a_class_list_comes_back_as_it_was_with_a_column_of_marks(enter, delimiter):
    rows = [["Class list, autumn"], [], ["Name", "No."], ["B, b", "00122"], [], ["学生 一", " 00123"], ["C", "s7"]]
    sheet, said = enter(rows, [grade("00123"), grade("S7", 0)], delimiter=delimiter)
    assert [row[:2] for row in sheet[1:]] == rows[1:]
    assert [row[2] for row in sheet if row] == ["", NAME, "", "3", "0"]
    assert "These handed in nothing (1): 00122 (B, b)." in said


def test_the_first_row_of_a_list_with_no_header_is_a_student(enter):
    sheet, said = enter([["s101"], ["s102"]], [grade("S102")])
    assert sheet == [["s101", ""], ["s102", "3"]]
    assert "nothing (1): s101." in said


@pytest.mark.parametrize(("typed", "likely"), [("123", "00123"), ("S2O41", "s2041"), ("ZZZ", None)])
def test_an_id_on_no_row_gets_no_mark_and_a_likely_match_among_those_with_no_file(enter, typed, likely):
    stranger = grade(typed)
    sheet, said = enter([["id"], ["00123"], ["s2041"], ["s2O42"]], [stranger, grade("S2O42")])
    assert [row[1] for row in sheet] == [NAME, "", "", "3"]
    assert f"no mark in the sheet: {typed}." in said
    assert stranger.teacher_notes[0].partition("The likely match is ")[2] == (f"{likely}." if likely else "")


def test_a_file_renamed_to_an_id_goes_to_that_row_and_an_id_on_two_rows_to_neither(enter):
    twice = grade("S11")
    sheet, _ = enter([["id"], ["s10"], ["s11"], ["S11"]], [grade("S1O", file="late/s10.ipynb"), twice])
    assert [row[1] for row in sheet] == [NAME, "3", "", ""]
    assert "more than one row" in twice.teacher_notes[0]


def test_of_two_files_the_higher_counts_and_a_mark_that_lacks_its_written_points_is_announced(enter):
    sheet, said = enter([["id"], ["s10"]], [grade("S10", 1), grade("S10", 4, "b.ipynb", written_answer="So.")])
    assert sheet[1] == ["s10", "4"]
    assert "the highest mark, that of b.ipynb" in said and "Do not upload the sheet yet" in said


def test_a_japanese_moodle_sheet_gets_its_marks_and_has_its_maximum_checked(enter):
    rows = [["ID", "氏名", "評点", "最大評点"], ["参加者70", "A", "", "100.00"]]
    sheet, said = enter(rows, [grade("S10", 4, moodle_file("A", 70))])
    assert sheet[1] == ["参加者70", "A", "4", "100.00"]
    assert "the sheet's maximum is 100.00" in said


def test_on_moodle_a_file_counts_for_whoever_handed_it_in(enter):
    rows = [MOODLE_TITLES, *(moodle_row(name, 70 + k, f"s1{k}", "100.00") for k, name in enumerate("ABCD"))]
    borrowed = grade("S10", 2, moodle_file("B", 71))
    essay = Grade(moodle_file("C", 72, "essay.pdf"), status="not a notebook")
    sheet, said = enter(rows, [grade("S10", 4, moodle_file("A", 70)), borrowed, essay])
    assert [row[4] for row in sheet] == ["Grade", "4", "2", "", ""]
    assert [row[:4] + row[5:] for row in sheet] == [row[:4] + row[5:] for row in rows]
    assert "The ID typed is S10, but the file is from s11@example.edu (B)" in borrowed.teacher_notes[0]
    assert "(C) gets no mark" in said and "nothing (1): s13@example.edu (D)." in said
    assert "out of 4, but the sheet's maximum is 100.00" in said


CANVAS = [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 1 (901)", "Current Score"],
    ["", "", "", "", "", "Manual Posting", ""],
    ["    Points Possible", "", "", "", "", "4.00", "(read only)"],
    ["A, a", "51", "00123", "a1", "Monday", "", "80.00"],
    ["学生, 二", "52", "00124", "b2", "Monday", "1.00", "70.00"],
    ["C, c", "53", "00125", "c3", "Monday", "EX", "60.00"],
]


def test_on_canvas_the_named_column_is_filled_and_a_changed_mark_is_announced(enter):
    grades = [grade("00123", 4, "aa_51_8001_hw_1_2_.ipynb"), grade("", 2, "学生二_LATE_52_8002_宿題.ipynb")]
    sheet, said = enter(CANVAS, grades, "homework 1")
    assert [row[5] for row in sheet] == ["Homework 1 (901)", "Manual Posting", "4.00", "4", "2", "EX"]
    assert "had 1.00 in that column, and now has 2" in said and "nothing (1): 00125 (C, c)." in said
    assert "maximum" not in said
    assert [row[7] for row in enter(CANVAS, grades)[0]] == [NAME, "", "4", "4", "2", ""]


def test_a_canvas_sheet_also_serves_for_files_from_elsewhere_and_a_stranger_takes_nobodys_row(enter):
    sheet, said = enter(CANVAS, [grade("00123", 4, "hw_07_2026_final.ipynb")], "Homework 1")
    assert sheet[3][5] == "4" and "nothing (2): 00124" in said
    stranger = grade("00125", 1, "x_99_3_hw.ipynb")
    sheet, _ = enter(CANVAS, [grade("", 4, "a_51_1_hw.ipynb"), grade("", 2, "b_52_2_hw.ipynb"), stranger], "Homework 1")
    assert sheet[5][5] == "EX" and "Export it from the platform again" in stranger.teacher_notes[0]


def test_a_workbook_gives_the_same_sheet_and_its_text_stays_text(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [["id", "note"], ["00123", "@home"], [20260001, "-"]]:
        workbook.active.append(row)
    workbook.save(tmp_path / "roster.xlsx")
    assert read_roster(tmp_path / "roster.xlsx").rows == [["id", "note"], ["00123", "'@home"], ["20260001", "-"]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("id,名前".encode("cp932"), "CSV UTF-8"), (b"\n,\n", "is empty"), (b'id,name\ns1,"A\ns2,B', "quotation mark")],
)
def test_a_roster_that_cannot_be_read_is_refused_with_the_cause(content, cause, tmp_path):
    (tmp_path / "roster.csv").write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        read_roster(tmp_path / "roster.csv")


def test_another_classs_roster_or_a_missing_column_is_refused(enter):
    with pytest.raises(ValueError, match="any of the IDs that were handed in, such as S1"):
        enter([["id"], ["t1"]], [grade("S1")])
    with pytest.raises(ValueError, match="no column 'Quiz'. It has 'Student', 'ID'"):
        enter(CANVAS, [grade("00123")], "Quiz")


def test_a_zip_is_never_unpacked_and_its_feedback_has_only_plain_names(tmp_path):
    (tmp_path / "out").mkdir()
    names = ["../up.pdf", "/top.pdf", "学生 一/宿題.pdf", "学生 一/宿題.txt", "__MACOSX/._a.ipynb"]
    download = write_zip(tmp_path / "all.zip", dict.fromkeys(names, "No notebook"))
    assert grade_folder(download, tmp_path / "out/grades.csv").startswith("Marked 0 of 4 files.")
    assert {path.name for path in tmp_path.iterdir()} == {"out", "all.zip"}
    with zipfile.ZipFile(tmp_path / "out/grades_feedback.zip") as archive:
        stems = ["up_feedback", "top_feedback", "学生 一/宿題_feedback", "学生 一/宿題_feedback2"]
        assert archive.namelist() == [f"{stem}.html" for stem in stems]


@pytest.mark.parametrize("limit", ["MAX_ZIP_FILES", "MAX_ZIP_GIGABYTES"])
def test_a_zip_past_a_limit_is_refused(limit, tmp_path, monkeypatch):
    monkeypatch.setattr(handed_in, limit, 0)
    with pytest.raises(ValueError, match="limit"):
        grade_folder(write_zip(tmp_path / "all.zip", {"a.ipynb": "{}"}), tmp_path / "grades.csv")


def test_names_in_a_zip_are_utf_8_even_if_it_does_not_say_so(tmp_path):
    plain = write_zip(tmp_path / "all.zip", {"XXXXXX.pdf": ""}).read_bytes()
    (tmp_path / "all.zip").write_bytes(plain.replace(b"XXXXXX", "宿題".encode()))
    assert "宿題.pdf" in grade_folder(tmp_path / "all.zip", tmp_path / "grades.csv")
    (tmp_path / "all.zip").write_bytes(plain.replace(b"XXXXXX", "宿題一".encode("cp932")))
    with pytest.raises(ValueError, match="Unzip it"):
        grade_folder(tmp_path / "all.zip", tmp_path / "grades.csv")


def save_mark(path, marked, mark, time):
    given = {"author": written_marks.author(marked), "mark": mark, "comment": "", "time": time}
    path.write_text(json.dumps({"marks": {written_marks.answer_key(marked): given}}))


def test_the_latest_mark_counts_whatever_its_file_is_called_and_a_damaged_file_is_refused(tmp_path):
    answered = grade("S1", written_answer="So.")
    save_mark(tmp_path / "g[1]_marks (1).json", answered, 2.5, time=2)
    save_mark(tmp_path / "g[1]_marks_z.json", answered, 1, time=1)
    files = written_marks.marks_files(tmp_path / "g[1].csv")
    written_marks.apply_marks([answered], written_marks.read_marks(files))
    assert answered.final == 5.5
    save_mark(files[0], answered, 30, time=3)
    with pytest.raises(ValueError, match="is damaged"):
        written_marks.read_marks(files)


def test_the_same_words_and_the_model_answer_are_flagged_to_the_teacher_only():
    model = wording.written_question(NAME, 1).model_answer.removeprefix("**Model answer.**")
    answers = ["It is rare.", "it is  RARE", "It is common.", f"I think: {model}", "", ""]
    grades = [grade(f"S{k}", written_answer=answer) for k, answer in enumerate(answers)]
    written_marks.flag_copies(grades)
    assert [len(each.teacher_notes) for each in grades] == [1, 1, 0, 1, 0, 0]
    assert grades[0].teacher_notes[0].endswith("that of S1.") and not any(each.notes for each in grades)


def test_the_class_summary_counts_each_student_once_and_names_nobody(tmp_path):
    grades = [grade("S1", 0), grade("S1", 4), grade("S2", 1), grade("S3", 1)]
    for each in grades[2:]:
        each.exercises[1]["answers"][0] |= {"mistake": "by_all", "hints": {"en": "Divide by the sales."}}
    pages.write_class_summary(grades, tmp_path / "summary.html")
    page = (tmp_path / "summary.html").read_text(encoding="utf-8")
    assert "2.0 of 4" in page and "<h3>2 of 3 " in page and "</strong> Divide by the sales." in page
    assert "S1" not in page


@pytest.mark.parametrize(("name", "version"), HOMEWORKS)
def test_every_version_has_a_question_a_model_answer_and_a_rubric(name, version):
    written = wording.written_question(name, version)
    assert "sentences" in written.question and "Answer in the cell" not in written.question
    assert written.model_answer.startswith("**Model answer") and written.rubric.startswith("**Rubric")
    assert "\n3. " in written.rubric and "SOLUTION" not in written.rubric


@pytest.mark.parametrize("name", NAMES)
def test_the_words_of_every_question_are_found(name):
    for question in questions(name):
        assert len(wording.asked(name, NEWEST[name], question.name)) > 20
        for option in (option for option in getattr(question, "hints", []) if len(option) == 1):
            assert wording.asked(name, NEWEST[name], question.name, option).startswith(f"**{option}.**")
