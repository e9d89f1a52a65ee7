"""What a teacher's folder may hold that must not reach the site."""

import pytest
from homework.course import NAMES, filled_in, hand_in, read
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from rocauc_helpers.cli.start import copy_course
from rocauc_helpers.project.simulation import simulate
from rocauc_helpers.text.languages import speaking
from rocauc_teacher.project.notebook import blank_notebook
from rocauc_teacher.site.contents import left_out, read_editions

HOMEWORK = f"homework/{NAMES[0]}.ipynb"


@pytest.fixture
def course(tmp_path):
    hand_in(new_notebook(cells=[new_markdown_cell("# Mine\n\n[Do this](homework/own.ipynb)")]), tmp_path / "01.ipynb")
    return tmp_path


def published(course):
    return set(read_editions(course)[0].notebooks) - {"01.ipynb"}


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_homework_of_a_fresh_copy_is_published(tmp_path, language):
    with speaking(language):
        copy_course(tmp_path, solutions=True)
    assert list(read_editions(tmp_path)[0].homework) == [f"homework/{name}.ipynb" for name in NAMES]
    assert left_out(read_editions(tmp_path)) == ["solutions"]


@pytest.mark.parametrize(
    "name",
    [
        HOMEWORK,
        "homework/01_cap_curve-Copy1.ipynb",
        "homework/own.ipynb",
        "20241234.ipynb",
        "07_me.ipynb",
        "lecture.ipynb",
    ],
)
def test_a_submission_or_a_solution_is_left_out_and_named_whatever_it_is_called(course, name):
    for notebook in (filled_in(NAMES[0], "20241234"), read("solutions", NAMES[0])):
        hand_in(notebook, course / name)
        assert published(course) == set()
        assert left_out(read_editions(course)) == [name]


def test_a_students_audit_is_no_lesson_even_under_a_lessons_number(course):
    (course / "123.ipynb").write_bytes(blank_notebook(simulate(b"a student")))
    assert published(course) == set()


def retype(notebook, old, new):
    cell = next(cell for cell in notebook.cells if cell.cell_type == "code" and old in cell.source)
    cell.source = cell.source.replace(old, new, 1)


def test_the_project_is_published_only_until_a_verdict_is_typed_into_it(course):
    notebook = read(".", "project")
    hand_in(notebook, course / "project.ipynb")
    assert published(course) == {"project.ipynb"}
    retype(notebook, 'case.reveal("..."', 'case.reveal("buy"')
    hand_in(notebook, course / "project.ipynb")
    assert published(course) == set()


def write_the_answer(notebook):
    next(cell for cell in notebook.cells if "written-answer" in cell.metadata.get("tags", [])).source = "I think so."


@pytest.mark.parametrize("folder", ["homework", "ja/homework"])
@pytest.mark.parametrize(
    "work",
    [
        lambda notebook: retype(notebook, 'student_id = ""', 'student_id = "20241234"'),
        lambda notebook: retype(notebook, "= ...", "= 0.5"),
        lambda notebook: retype(notebook, "return ...", "return 1"),
        lambda notebook: notebook.cells.insert(5, new_code_cell("3 / 4")),
        write_the_answer,
    ],
)
def test_a_teacher_may_reword_a_homework_but_any_work_in_it_keeps_it_off_the_site(course, folder, work):
    notebook = read(folder, NAMES[0])
    notebook.cells[0].source += "\n\nDue on Friday."
    hand_in(notebook, course / HOMEWORK)
    assert published(course) == {HOMEWORK}
    work(notebook)
    hand_in(notebook, course / HOMEWORK)
    assert published(course) == set()


def test_a_notebook_that_is_no_homework_of_ours_needs_a_lessons_number_or_a_link(course):
    for name in ("homework/own.ipynb", "homework/Untitled.ipynb", "20241234.ipynb"):
        hand_in(new_notebook(cells=[new_markdown_cell("# A title")]), course / name)
    assert published(course) == {"homework/own.ipynb"}
