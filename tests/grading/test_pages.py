"""Zips, written marks and pages. Nothing here starts a kernel."""

import io
import json
import zipfile
from dataclasses import asdict, replace

import nbformat
import pytest
from grading.made_up import NAME, grade, marked_by_release, marked_now, results_of
from grading.platforms import MOODLE_TITLES, moodle_file, moodle_row, write_zip
from homework.course import NAMES, NEWEST, questions, read

from rocauc_helpers.homework import cells
from rocauc_helpers.homework.exercises import HOMEWORKS
from rocauc_teacher.grading import handed_in, pages, wording, written_marks
from rocauc_teacher.grading.folder import grade_folder
from rocauc_teacher.grading.marking import Grade
from rocauc_teacher.grading.roster import Roster, class_list

MOODLE = class_list(Roster("", [MOODLE_TITLES, moodle_row("Ann", 70, "s1"), moodle_row("Bob", 71, "s2")]))
ANN, COPY = (grade("S1", 3, moodle_file(*who), "So.") for who in [("Ann", 70), ("Bob", 71)])


def given(results):
    return [(each.written.mark, each.written.comment) for each in results]


def feedback(results):
    with zipfile.ZipFile(io.BytesIO(pages.feedback_zip(results))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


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


def test_the_latest_mark_counts_whatever_its_file_is_called_and_a_damaged_file_is_refused(tmp_path):
    def save(name, mark, time):
        marks = marked_now(results_of([ANN])[0], mark, time=time)
        (tmp_path / name).write_text(json.dumps({"marks": {key: asdict(each) for key, each in marks.items()}}))

    save("g[1]_marks (1).json", 2.5, time=2)
    save("g[1]_marks_z.json", 1, time=1)
    files = written_marks.marks_files(tmp_path / "g[1].csv")
    assert results_of([ANN], saved=written_marks.read_marks(files))[0].final == 5.5
    save(files[0].name, 30, time=3)
    with pytest.raises(ValueError, match="is damaged"):
        written_marks.read_marks(files)


@pytest.mark.parametrize("by_release", [False, True])
def test_a_late_copy_neither_shares_nor_changes_the_originals_mark(by_release):
    saved = marked_by_release("S1", "So.", 3, "Good") if by_release else marked_now(results_of([ANN])[0], 3, "Good")
    both = results_of([ANN, COPY], MOODLE, saved)
    assert given(both) == [(3, "Good"), (None, "")]
    both = results_of([ANN, COPY], MOODLE, saved | marked_now(both[1], 0, "Copied", time=9))
    assert given(both) == [(3, "Good"), (0, "Copied")]
    assert ["Copied" in page for page in feedback(both).values()] == [False, True]


@pytest.mark.parametrize("file", [ANN.file, "hw.ipynb"])
@pytest.mark.parametrize("by_release", [False, True])
def test_a_mark_stays_when_the_missing_id_is_added(file, by_release):
    first = grade("", 3, file, "So.")
    saved = marked_by_release(file, "So.", 2, "Why?") if by_release else marked_now(results_of([first])[0], 2, "Why?")
    assert given(results_of([grade("S1", 3, file, "So.")], MOODLE, saved)) == [(2, "Why?")]
    (changed,) = results_of([grade("S1", 3, file, "Thus.")], MOODLE, saved)
    assert changed.awaits_mark and changed.written.note.values == {"mark": 2, "said": "Why?"}


def test_a_mark_that_the_release_saved_for_an_answer_with_scratch_code_still_applies():
    work = replace(ANN, written=cells.Written("", "So.", "So.\n\nx = 1"))
    assert given(results_of([work], saved=marked_by_release("S1", "So. x = 1", 2))) == [(2, "")]


def test_the_same_words_and_the_model_answer_are_flagged_to_the_teacher_only():
    model = wording.written_question(NAME, 1).model_answer.removeprefix("**Model answer.**")
    answers = ["It is rare.", "it is  RARE", "It is common.", f"I think: {model}", "", ""]
    results = results_of([grade(f"S{k}", 3, f"{k}.ipynb", answer) for k, answer in enumerate(answers)])
    assert [len(each.teacher_notes) for each in results] == [1, 1, 0, 1, 0, 0]
    assert results[0].teacher_notes[0].values == {"students": "S1"} and "S1" not in feedback(results)["0_feedback.html"]


@pytest.mark.parametrize("folder", ["", moodle_file("Ann", 70, "")])
def test_a_notebook_and_its_pdf_get_one_page_that_says_which_counted(folder):
    files = [Grade(f"{folder}hw.pdf", status="not a notebook"), grade("S1", 3, f"{folder}hw.ipynb")]
    ((name, page),) = feedback(results_of(files)).items()
    assert name == f"{folder}hw_feedback.html" and "hw.ipynb" in page and "could not be marked" not in page


def test_feedback_for_canvas_is_a_notebook():
    ((name, text),) = feedback(results_of([grade("S1", 3, "ann_51_8001_hw.ipynb", "So.\n\n$5 or $6")])).items()
    notebook = nbformat.reads(text, as_version=4)
    nbformat.validate(notebook)
    assert name == "ann_51_8001_hw_feedback.ipynb" and "3 of 7" in notebook.cells[0].source


@pytest.mark.parametrize("typed", ["$20*3 + 100*2$", "20*3 + 100*2", "$$a_1 * b_1 * \\{c\\}$$", "2**3 + 3**2"])
def test_arithmetic_is_shown_as_it_was_typed(typed):
    assert pages.markdown(f"**So** {typed}") == f"<p><strong>So</strong> {typed}</p>\n"


@pytest.mark.parametrize("reworded", [0, 1, 2])
def test_the_marking_page_shows_the_question_that_most_notebooks_hold(reworded):
    ours = cells.written(read("homework", NAME)).question
    asked = ["Why, in our clinic?"] * reworded + [ours] * (3 - reworded)
    grades = [replace(grade(f"S{k}"), written=cells.Written(each, "", "")) for k, each in enumerate(asked)]
    page = pages.marking_page(results_of(grades), {}, [], "grades").decode()
    assert ("our clinic" in page, "The head of sales writes" in page) == (reworded == 2, reworded < 2)


def test_the_class_summary_counts_each_student_once_and_names_nobody():
    grades = [grade("S1", 0, "s1.ipynb"), grade("S1", 4, "s1 b.ipynb"), grade("S2", 1), grade("S3", 1)]
    for each in grades[2:]:
        each.exercises[1]["answers"][0] |= {"mistake": "by_all", "hints": {"en": "Divide by the sales."}}
    page = pages.summary_page(results_of(grades)).decode()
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
