"""Reading one handed-in notebook, without running anything."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from rocauc_helpers.files.course import language_of
from rocauc_helpers.homework import cells
from rocauc_helpers.homework.drawing import draw_exercise, exercise_numbers
from rocauc_helpers.homework.exercises import HOMEWORKS
from rocauc_helpers.homework.slips import ID_AS_SUM
from rocauc_helpers.text import Note, tr_later

from .handed_in import HandedIn, Ungradable


class Step(NamedTuple):
    """A cell and the exercise that it is in. With no cell it is that exercise's check, or else the ID's reading."""

    cell: int = 0
    exercise: int = 0
    aside: bool = False  # A look of our own at the variables, whose faults are not the student's.


@dataclass(frozen=True, eq=False)
class Submission:
    homework: str
    version: int
    language: str
    code: dict[Step, str]
    written: cells.Written
    notes: list[Note]  # whatever in the text the teacher and the student should know of


def read_submission(file: HandedIn) -> Submission:
    try:
        # Plain JSON, because nbformat's schema also rejects faults that do not matter here, such as a broken output.
        notebook = json.loads(file.read())
        identity, code, written = cells.identify(notebook), _code_cells(notebook), cells.written(notebook)
        language = language_of(notebook)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        if file.name.lower().endswith(".ipynb"):
            raise Ungradable("The file is empty, cut short, or not saved by Jupyter.") from error
        is_zip = file.name.lower().endswith(".zip")
        advice = tr_later("Unpack it and grade again.") if is_zip else tr_later("Only notebooks can be graded.")
        raise Ungradable(advice, "not a notebook") from error
    if identity is None:
        raise Ungradable("This notebook is none of the course's homework.", "not a homework", language)
    name, version = identity
    if identity not in HOMEWORKS:
        advice = tr_later("This release has no {homework} of version {version}. Try upgrading.")
        raise Ungradable(advice, "unknown version", language, homework=name, version=version)
    return Submission(name, version, language, code, written, list(_notes(notebook, code, name, version)))


@cache
def question_points(homework: str, version: int) -> dict[int, dict[str, int]]:
    """What each question of each exercise is worth. That is the same under every ID."""
    drawn = {number: draw_exercise(homework, version, "", number) for number in exercise_numbers(homework, version)}
    return {number: {each.name: each.points for each in exercise.questions} for number, exercise in drawn.items()}


def _notes(notebook: cells.Notebook, code: dict[Step, str], homework: str, version: int) -> Iterator[Note]:
    if typed := ID_AS_SUM.search("\n".join(code.values())):
        yield Note("id_as_sum", "The ID {id} has no quotes, so Python worked it out as a sum.", id=typed[1])
    if others := sorted({found[1] for found in map(cells.SET_UP.search, code.values()) if found} - {homework}):
        message = tr_later("The notebook also holds {others}, which is not marked and may overwrite answers.")
        yield Note("two_homeworks", message, others=", ".join(others))
    if any("### BEGIN SOLUTION" in cells.source(cell) for cell in notebook["cells"]):
        yield Note("solutions", "The notebook has BEGIN SOLUTION lines, as the published solutions do.")
    names = [name for questions in question_points(homework, version).values() for name in questions]
    for place, stranded in cells.answers_in_text_cells(notebook, names).items():
        message = tr_later("Cell {cell} is a text cell, not a code cell, so nothing in it ran: {names}.")
        yield Note("text_cell", message, cell=place, names=", ".join(stranded))


def _code_cells(notebook: cells.Notebook) -> dict[Step, str]:
    code, exercise = {}, 0
    for position, cell in enumerate(notebook["cells"], start=1):
        if cell["cell_type"] == "code":
            code[Step(position, exercise)] = cells.source(cell)
        elif number := cells.exercise_begun(cell):
            exercise = number
    return code
