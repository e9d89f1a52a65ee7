"""Whose a file is, and the sheet that goes back. Nothing here starts a kernel."""

import csv
import io

import openpyxl
import pytest
from grading.made_up import NAME, grade, marked_now, results_of
from grading.platforms import MOODLE_TITLES, moodle_file, moodle_row, write_sheet

from rocauc_teacher.grading.marking import Grade
from rocauc_teacher.grading.matching import known_ids
from rocauc_teacher.grading.roster import Roster, class_list, read_roster
from rocauc_teacher.grading.upload import sheet_to_upload

MOODLE = [MOODLE_TITLES, *(moodle_row(name, 70 + k, f"s1{k}", "4.00") for k, name in enumerate("ABCD"))]
CANVAS = [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (900)", "Homework 1 (901)", "Current Score"],
    ["", "", "", "", "", "", "Manual Posting", ""],
    ["    Points Possible", "", "", "", "", "9.00", "4.00", "(read only)"],
    ["A, a", "51", "00123", "a1", "Monday", "7", "", "80.00"],
    ["学生, 二", "52", "00124", "b2", "Monday", "7", "1.00", "70.00"],
    ["C, c", "53", "00125", "c3", "Monday", "7", "EX", "60.00"],
    ["Student, Test", "54", "", "ab12" * 10, "Monday", "7", "", ""],
]


@pytest.fixture
def enter(tmp_path):
    """The sheet, the values of each note on it, and the IDs of the notes on each file."""

    def entered(rows, grades, column=None, saved=None, **dialect):
        roster = read_roster(write_sheet(tmp_path / "roster.csv", rows, **dialect))
        members = class_list(roster, known_ids(grades))
        results = results_of(grades, members, saved)
        sheet, notes = sheet_to_upload(roster, members, results, column)
        said = {note.id: {name: str(value) for name, value in note.values.items()} for note in notes}
        on_files = [each.owner.note and each.owner.note.id for each in results]
        return list(csv.reader(io.StringIO(sheet.decode("utf-8-sig")), **dialect)), said, on_files

    return entered


def column(sheet, place):
    return [row[place] for row in sheet]


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_a_class_list_comes_back_as_it_was_with_a_column_of_marks(enter, delimiter):
    rows = [["Class list, 2026"], [], ["Name", "No."], ["B, b", "00122"], [], ["学生 一", " 00123"], ["C", "s7"]]
    sheet, said, _ = enter(rows, [grade("00123"), grade("S7", 0, "b.ipynb")], delimiter=delimiter)
    assert [list(filter(None, row[:2])) for row in sheet] == rows
    assert column(sheet, 2) == ["", "", NAME, "", "", "3", "0"]
    assert said["absent"] == {"count": "1", "students": "00122 (B, b)"}
    assert said["entered"]["possible"] == "4"


@pytest.mark.parametrize("ids", [("s101", "s102"), ("s1", "s2"), ("ann", "bob"), ("a@x.edu", "b@x.edu")])
@pytest.mark.parametrize("header", [[], [["Student ID"]], [["学籍番号"]], [["login"]]])
def test_an_absent_first_student_is_never_the_header(enter, ids, header):
    sheet, said, _ = enter([*header, *([each] for each in ids)], [grade(ids[1].upper())])
    assert column(sheet, 1) == [NAME] * len(header) + ["", "3"]
    assert said["absent"] == {"count": "1", "students": ids[0]}


@pytest.mark.parametrize(
    ("rows", "ids"),
    [
        ([["No.", "Name", "Student ID"], ["1", "Ann", "s1"], ["2", "Bob", "s2"]], ["S1", "S2"]),
        ([["Ann", "20260001"], ["Bob", "20260002"]], ["20260001", "20260002"]),
        ([["OrgDefinedId", "End-of-Line Indicator"], ["#2041000001", "#"]], ["2041000001"]),
        ([["mail"], ["a@x.edu"], ["a@y.edu"], ["b@x.edu"]], ["A@X.EDU", "A@Y.EDU", "B"]),
        (MOODLE, ["S10", "S11", "S12", "S13"]),
        (CANVAS, ["00123", "00124", "00125"]),
    ],
)
def test_a_rosters_students_are_found_with_no_notebook_to_help(rows, ids):
    assert [student.id for student in class_list(Roster("", rows)).students] == ids


@pytest.mark.parametrize(("typed", "likely"), [("123", "00123"), ("S2O41", "S2041"), ("ZZZ", None)])
def test_an_id_on_no_row_gets_no_mark_and_a_likely_match_among_those_with_no_file(typed, likely):
    members = class_list(Roster("", [["id"], ["00123"], ["s2041"], ["s2O42"]]))
    stranger, _ = results_of([grade(typed), grade("S2O42", file="b.ipynb")], members)
    assert stranger.owner.student is None
    assert getattr(stranger.owner.note.values.get("student"), "id", None) == likely


@pytest.mark.parametrize("file", ["s123.ipynb", "late/S123_final.ipynb", "s123/s124.ipynb"])
def test_an_id_in_the_name_outranks_the_typed_one(enter, file):
    sheet, _, notes = enter([["id"], ["s123"], ["s124"]], [grade("S124", file=file)])
    assert (column(sheet, 1), notes) == ([NAME, "3", ""], ["other_id"])


def test_a_short_number_within_a_name_is_no_id(enter):
    assert column(enter([["id"], ["1"], ["2"]], [grade("2", file="hw_1.ipynb")])[0], 1) == [NAME, "", "3"]


def test_an_id_on_two_rows_gets_no_mark(enter):
    sheet, _, notes = enter([["id"], ["s10"], ["s11"], ["S11"]], [grade("S1O", file="s10.ipynb"), grade("S11")])
    assert (column(sheet, 1), notes) == ([NAME, "3", "", ""], [None, "two_rows"])


@pytest.mark.parametrize(
    ("files", "mark", "notes"),
    [
        (["ann.ipynb", "bob.ipynb"], "", ["contested", "contested"]),
        (["s10.ipynb", "bob.ipynb"], "1", [None, "contested"]),
        ([moodle_file("X", 1, "s10.ipynb"), moodle_file("Y", 2, "s10.ipynb")], "", ["contested", "contested"]),
        ([moodle_file("Ann", 1), moodle_file("Y", 2)], "1", [None, "contested"]),
    ],
)
def test_a_typed_id_settles_nothing_once_another_file_claims_it(enter, files, mark, notes):
    sheet, _, found = enter([["id", "name"], ["s10", "Ann"]], [grade("S10", 1, files[0]), grade("S10", 4, files[1])])
    assert (sheet[1][2], found) == (mark, notes)


def test_of_two_files_the_higher_counts_and_an_unmarked_answer_in_either_is_announced(enter):
    sheet, said, _ = enter([["id"], ["s10"]], [grade("S10", 3, "s10.ipynb", "So."), grade("S10", 4, "s10 b.ipynb", "")])
    assert sheet[1] == ["s10", "4"]
    assert said["several"]["file"] == "s10 b.ipynb" and said["waiting"] == {"count": "1"}


def test_a_japanese_moodle_sheet_gets_marks_and_comments_and_has_its_maximum_checked(enter):
    rows = [["ID", "氏名", "評点", "最大評点", "フィードバックコメント"], ["参加者70", "A", "", "100.00", ""]]
    grades = [grade("S10", 4, moodle_file("A", 70), "So.")]
    sheet, said, _ = enter(rows, grades, saved=marked_now(results_of(grades)[0], 2, "a < b\nGood"))
    assert sheet[1] == ["参加者70", "A", "6", "100.00", "a &lt; b<br>Good"]
    assert said["maximum"] == {"possible": "7", "theirs": "100.00"} and "moodle" in said


def test_on_moodle_a_file_counts_for_whoever_handed_it_in(enter):
    essay = Grade(moodle_file("C", 72, "essay.pdf"), status="not a notebook")
    sheet, said, notes = enter(
        MOODLE, [grade("S10", 4, moodle_file("A", 70)), grade("S10", 2, moodle_file("B", 71)), essay]
    )
    assert (column(sheet, 4), notes) == (["Grade", "4", "2", "", ""], [None, "other_id", None])
    assert [row[:4] + row[5:] for row in sheet] == [row[:4] + row[5:] for row in MOODLE]
    assert said["no_mark"]["student"] == "s12@example.edu (C)" and said["absent"]["students"] == "s13@example.edu (D)"


def test_blind_marking_on_moodle_goes_by_the_number(enter):
    rows = [["Identifier", "Status", "Grade", "Maximum Grade"], ["Participant 70", "Submitted", "", "4.00"]]
    assert enter(rows, [grade("S10", 4, moodle_file("Participant", 70))])[0][1][2] == "4"


def test_a_groups_number_credits_nobody(enter):
    sheet, _, notes = enter(MOODLE, [grade("S10", 4, moodle_file("Team Red", 73))])
    assert (column(sheet, 4)[1:], notes) == ([""] * 4, ["group"])
    with pytest.raises(ValueError, match="Group submissions"):
        enter([[*row, "Red" if k else "Group"] for k, row in enumerate(MOODLE)], [grade("", 4, moodle_file("D", 73))])
    with pytest.raises(ValueError, match="Group submissions"):
        enter(MOODLE, [grade("S10", 4, "Default group_assignsubmission_file/a.ipynb")])


def test_canvas_gets_only_who_and_our_column_with_no_excuse_undone_and_no_test_student_missed(enter):
    files = ["aa_51_8001_hw_1_2_.ipynb", "学生二_LATE_52_8002_宿題.ipynb", "cc_53_8003_hw.ipynb"]
    grades = [grade("00123", 4, files[0]), grade("", 2, files[1]), grade("", 1, files[2])]
    sheet, said, _ = enter(CANVAS, grades, "homework 1")
    assert [row[:-1] for row in sheet] == [row[:5] for row in CANVAS]
    assert column(sheet, 5) == ["Homework 1 (901)", "Manual Posting", "4.00", "4", "2", "EX", ""]
    assert said.keys() == {"changed", "excused", "entered"} and said["changed"]["old"] == "1.00"
    assert column(enter(CANVAS, grades)[0], 5) == [NAME, "", "4", "4", "2", "1", ""]


def test_a_canvas_sheet_also_serves_for_files_from_elsewhere_and_a_stranger_takes_nobodys_row(enter):
    assert enter(CANVAS, [grade("00123", 4, "hw_7_2026_final.ipynb")], "Homework 1")[0][3][5] == "4"
    grades = [grade("", 4, "a_51_1_hw.ipynb"), grade("", 2, "b_52_2_hw.ipynb"), grade("00125", 1, "x_99_3_hw.ipynb")]
    sheet, _, notes = enter(CANVAS, grades)
    assert (sheet[5][5], notes[2]) == ("", "not_on_roster")


def test_a_missing_column_is_refused(enter):
    with pytest.raises(ValueError, match="no column 'Exam'. It has 'Student', 'ID'"):
        enter(CANVAS, [grade("00123")], "Exam")


def test_a_workbook_gives_the_same_sheet_and_its_text_stays_text(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [["id", "note"], ["00123", "@home"], [20260001, "-"]]:
        workbook.active.append(row)
    workbook.save(tmp_path / "roster.xlsx")
    assert read_roster(tmp_path / "roster.xlsx").rows == [["id", "note"], ["00123", "'@home"], ["20260001", "-"]]


@pytest.mark.parametrize("encoding", ["cp932", "utf-16"])
def test_a_roster_is_read_in_the_encoding_that_is_named(encoding, tmp_path):
    (tmp_path / "roster.csv").write_text("学籍番号\t氏名\ns1\t山田\n", encoding=encoding)
    assert read_roster(tmp_path / "roster.csv", encoding=encoding).rows == [["学籍番号", "氏名"], ["s1", "山田"]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("id,名前".encode("cp932"), "encoding"), (b"\n,\n", "empty"), (b'id,name\ns1,"A\ns2,B', "quot")],
)
def test_a_roster_that_cannot_be_read_is_refused_with_the_cause(content, cause, tmp_path):
    (tmp_path / "roster.csv").write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        read_roster(tmp_path / "roster.csv")
