"""One class hands in the same work in two languages, and is graded in each."""

import json
import re
import zipfile

import pytest
from grading.made_up import grade, results_of
from grading.platforms import read_sheet, write_sheet
from homework.course import NAMES, NEWEST, cell_with, hand_in, questions, read

from rocauc_helpers.homework.exercises import HOMEWORKS
from rocauc_helpers.text.languages import speaking
from rocauc_teacher.grading import pages, wording
from rocauc_teacher.grading.folder import grade_folder

NAME = "01_cap_curve"
JAPANESE = re.compile("[ぁ-ヿ]")
LANGUAGE_LINE = 'rh.set_language("ja")'


def work(edition, student, *changes):
    """Right but for one choice and the function, and with a cell that fails."""
    notebook = read(f"{edition}homework", NAME)
    for cell, solved in zip(notebook.cells, read(f"{edition}solutions", NAME).cells, strict=True):
        if "written-answer" in cell.metadata.get("tags", []):
            cell.source = f"Thoughts of {student}."
        elif cell.cell_type == "code":
            cell.source = solved.source.replace(" SOLUTION", "").replace('"example"', repr(student))
    mistakes = [('cutoff_claim = "c"', 'cutoff_claim = "a"'), ("/ y_true.sum()", ""), ("homework.check(3)", "1 / 0")]
    for old, new in [*mistakes, *changes]:
        cell_with(notebook, old).source = cell_with(notebook, old).source.replace(old, new)
    return notebook


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """What was written in English, and then in Japanese after one written answer was marked."""
    top = tmp_path_factory.mktemp("mixed")
    full_width = ('cutoff_claim = "a"', 'cutoff_claim = "Ａ"'), ('doubling_claim = "d"', 'doubling_claim = "（ｄ）"')
    hand_in(work("", "s1"), top / "in/english.ipynb")
    hand_in(work("ja/", "ｓ２", *full_width), top / "in/japanese.ipynb")
    hand_in(work("ja/", "s3", *full_width, (LANGUAGE_LINE, "")), top / "in/no line.ipynb")
    hand_in(read("ja", NAME), top / "in/lesson.ipynb")
    (top / "in/scan.pdf").touch()
    roster = write_sheet(top / "roster.csv", [["学籍番号", "氏名"], *([f"s{k}", f"学生 {k}"] for k in range(1, 5))])
    results = {}
    for language in ("en", "ja"):
        with speaking(language):
            said = grade_folder(top / "in", top / "grades.csv", roster=roster, jobs=2)
        with zipfile.ZipFile(top / "grades_feedback.zip") as archive:
            written = {name.removesuffix("_feedback.html"): archive.read(name).decode() for name in archive.namelist()}
        for name in ("written", "summary"):
            written[name] = (top / f"grades_{name}.html").read_text(encoding="utf-8")
        results[language] = written | {"said": said, "marks": read_sheet(top / "grades.csv")}
        key, author = re.search(r'data-key="(\w+)" data-author="(.*?S1)"', written["written"]).groups()
        mark = {"author": author, "mark": 2, "comment": "", "time": 1}
        (top / "grades_marks.json").write_text(json.dumps({"marks": {key: mark}}))
    return results


def test_the_marks_and_their_columns_are_the_same_in_every_language(graded):
    english, japanese = ([row[:11] for row in graded[language]["marks"]] for language in ("en", "ja"))
    assert english == japanese
    assert [row[3:] for row in english[1:] if row[1]] == [["errors", "12", "17", "4", "0", "2", "3", "3"]] * 3


def test_grading_again_in_another_language_runs_nothing_and_keeps_the_written_marks(graded):
    assert "今回実行したノートブックは 0 件です。" in graded["ja"]["said"]
    assert graded["ja"]["marks"][1][12:15] == ["2", "14", "20"]


@pytest.mark.parametrize("teacher", ["en", "ja"])
def test_feedback_is_in_the_notebooks_language_and_otherwise_the_teachers(graded, teacher):
    written = graded[teacher]
    for name, language in {"english": "en", "japanese": "ja", "no line": "en", "lesson": "ja", "scan": teacher}.items():
        assert f'<html lang="{language}">' in written[name]
        assert bool(JAPANESE.search(written[name])) == (language == "ja")
    assert "In cell 19, in exercise 3: ZeroDivisionError" in written["english"]
    assert "19 番目のセル（問題 3）：ZeroDivisionError" in written["japanese"]
    assert len(re.findall("まだ正解ではありません。[^<]*[ぁ-ヿ]", written["japanese"])) == 2


def test_the_teacher_reads_one_language_and_a_mistake_counts_once(graded):
    english, japanese = graded["en"], graded["ja"]
    assert not JAPANESE.search(english["said"] + english["written"] + english["summary"])
    assert english["summary"].count("<h3>3 of 3 ") == japanese["summary"].count("<h3>3 人中 3 人 ") == 2
    assert len(re.findall("表示されたヒント</strong>：[^<]*[ぁ-ヿ]", japanese["summary"])) == 2
    assert "採点基準" in japanese["written"] and "In cell" not in japanese["said"] + japanese["written"]
    assert "（1 人）：s4" in japanese["said"]


def test_the_model_answer_is_recognised_in_any_language():
    with speaking("ja"):
        model = wording.written_question(NAME, 1).model_answer.split("**")[2]
    (result,) = results_of([grade("S1", written=model)])
    assert [note.id for note in result.teacher_notes] == ["model_answer"]


@pytest.mark.parametrize(("name", "version"), HOMEWORKS)
def test_every_version_has_its_written_question_in_japanese(name, version):
    with speaking("ja"):
        written = wording.written_question(name, version)
    assert JAPANESE.search(written.question) and "セル" not in written.question
    assert pages.markdown(written.model_answer).startswith("<p><strong>解答例")
    assert pages.markdown(written.rubric).startswith("<p><strong>採点基準") and "\n3. " in written.rubric


@pytest.mark.parametrize("name", NAMES)
def test_the_japanese_of_every_question_and_option_is_found(name):
    for question in questions(name):
        for option in ["", *getattr(question, "hints", [])]:
            english = wording.asked(name, NEWEST[name], question.name, option)
            with speaking("ja"):
                japanese = wording.asked(name, NEWEST[name], question.name, option)
            assert bool(japanese) == bool(english) and "**" not in pages.markdown(japanese)
            assert option or JAPANESE.search(japanese)
