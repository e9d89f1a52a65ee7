"""The course's notebooks, and ways to play a student."""

import contextlib
import io
from functools import cache
from pathlib import Path

import nbformat

from rocauc_helpers.homework.drawing import draw_exercise, exercise_numbers
from rocauc_helpers.homework.exercises import HOMEWORKS
from rocauc_helpers.text.languages import current_language

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
NEWEST = dict(sorted(HOMEWORKS))
NAMES = list(NEWEST)


def read(folder, name):
    return nbformat.read(NOTEBOOKS / folder / f"{name}.ipynb", as_version=4)


def exercise(name, number, student="s1"):
    """Shared between tests, so change nothing in it."""
    return _drawn(name, number, student, current_language())


@cache
def _drawn(name, number, student, _language):
    return draw_exercise(name, NEWEST[name], student, number)


def exercises(name, student="s1"):
    return [exercise(name, number, student) for number in exercise_numbers(name, NEWEST[name])]


def questions(name, student="s1"):
    return [question for each in exercises(name, student) for question in each.questions]


@cache
def _lines(folder, name):
    return [line for cell in read(folder, name).cells if cell.cell_type == "code" for line in cell.source.splitlines()]


def run(folder, name, student, skip=()):
    """A notebook's variables and printed text, with no kernel and no figures."""
    skipped = ("student_id =", "plots.", "homework.show", *skip)
    variables = {"student_id": student}
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec("\n".join(line for line in _lines(folder, name) if not line.startswith(skipped)), variables)
    return variables, printed.getvalue()


def cell_with(notebook, text):
    (cell,) = [cell for cell in notebook.cells if text in cell.source]
    return cell


def filled_in(name, student):
    """A student's copy with every answer right."""
    notebook = read("homework", name)
    for cell, solved in zip(notebook.cells, read("solutions", name).cells, strict=True):
        cell.source = "\n".join(line for line in solved.source.splitlines() if " SOLUTION" not in line)
    cell_with(notebook, "student_id =").source = f"student_id = {student!r}"
    return notebook


def hand_in(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path
