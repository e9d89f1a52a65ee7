"""One student's homework: their own data, and feedback on their answers."""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from IPython.display import display

from ..text import refusal, tr, tr_later
from . import cells
from .drawing import draw_exercise, exercise_numbers, fits_practice_numbers, normalise_id
from .exercises import HOMEWORKS
from .questions import NOT_ANSWERED, Exercise, Verdict

NO_ID = tr_later("student_id is empty, so these are practice numbers. Type your ID at the top, and run all cells.")
CHANGED_ID = tr_later("student_id has changed since your data was drawn. Set it at the top only, and run all cells.")
LATE_ID = tr_later(
    "Your answers to exercise {number} fit the practice numbers, which a notebook shows until it has an ID. "
    "If you typed your ID after working them out, run all cells and work them out again from your own numbers."
)
NOT_RUN = tr_later(
    "its answer cell has not run. Run it, and mend any error that it shows. "
    "If it has turned into text, make it a Code cell again."
)
STATE = tr_later("Exercise {number}: {state}")
IN_ALL = tr_later(
    "In all: {total} of {possible} points so far. Your teacher gives up to {written} of them for the written answer."
)


class Homework:
    """The exercises of one homework, with data drawn for one student.

    `check` and `summary` read the answers from the notebook's variables, by name, as `rocauc grade` does.

    >>> homework = Homework("01_cap_curve", "s123", version=1)
    >>> homework.check(2)
    share_found: not answered yet.
    Exercise 2: 0 of 4 points.
    """

    def __init__(self, name: str, student_id: object, *, version: int) -> None:
        if (name, version) not in HOMEWORKS:
            known = ", ".join(tr("{name} (version {version})", name=each, version=v) for each, v in HOMEWORKS)
            message = tr_later(
                "This release has no homework {name!r} of version {version!r}. "
                "If the notebook is newer, upgrade rocauc_helpers. It has {known}."
            )
            raise refusal(message, name=name, version=version, known=known)
        self._name, self._version, self._student_id = name, version, normalise_id(student_id)
        self._numbers = exercise_numbers(name, version)

    def __repr__(self) -> str:
        student = self._student_id
        return tr("Homework {name} for {student}.", name=self._name, student=student) if student else tr(NO_ID)

    @property
    def student_id(self) -> str:
        """The ID that the data is drawn for, in capitals and without stray spaces."""
        return self._student_id

    def data(self, number: int) -> tuple[Any, ...]:
        """This student's data for an exercise."""
        return self._exercise(number).data

    def show(self, number: int) -> None:
        """Show the table or figure of an exercise."""
        exhibit = self._exercise(number).exhibit
        if exhibit is None:
            raise refusal("Exercise {number} has no table or figure to show.", number=number)
        display(exhibit())

    def check(self, number: int) -> None:
        """Say which answers to an exercise are right, with a hint for each one that is not."""
        answers = sys._getframe(1).f_globals
        exercise = self._exercise(number)
        verdicts = exercise.judge(answers)
        for question, verdict in zip(exercise.questions, verdicts, strict=True):
            print(f"{question.name}: {verdict.message}".replace("\n", "\n    "))
        self._report(number, exercise, verdicts, answers)
        self._remind_of_id(answers)

    def summary(self) -> None:
        """List the points earned so far, and say whether the saved notebook holds a written answer."""
        answers = sys._getframe(1).f_globals
        total, possible = 0, cells.WRITTEN_POINTS
        for number in self._numbers:
            exercise = self._exercise(number)
            verdicts = exercise.judge(answers)
            total, possible = total + exercise.points(verdicts), possible + exercise.possible
            if any(verdict is not NOT_ANSWERED for verdict in verdicts):
                self._report(number, exercise, verdicts, answers)
            else:
                has_run = any(question.name in answers for question in exercise.questions)
                print(tr(STATE, number=number, state=NOT_ANSWERED.message if has_run else tr(NOT_RUN)))
        print(tr(STATE, number=len(self._numbers) + 1, state=self._written_state(answers)))
        print(tr(IN_ALL, total=total, possible=possible, written=cells.WRITTEN_POINTS))
        self._remind_of_id(answers)

    def _report(self, number: int, exercise: Exercise, verdicts: list[Verdict], answers: Mapping[str, Any]) -> None:
        points = tr("{points} of {possible} points.", points=exercise.points(verdicts), possible=exercise.possible)
        print(tr(STATE, number=number, state=points))
        if fits_practice_numbers(self._name, self._version, self._student_id, int(number), answers):
            print(tr(LATE_ID, number=number))

    def _written_state(self, variables: Mapping[str, Any]) -> str:
        """A kernel cannot see Markdown cells, so read the saved file, which is also what gets handed in."""
        path = Path(variables.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", ""))
        try:
            notebook = json.loads(path.read_bytes())
        except (OSError, ValueError):
            notebook = {"cells": []}
        if cells.identify(notebook) != (self._name, self._version):
            return tr("the written answer cannot be seen from here, so check for yourself that you have written it.")
        if cells.written_answer(notebook):
            return tr("the written answer is saved in {file}.", file=path.name)
        return tr(
            "no written answer is saved in {file}. Write it, save the notebook, and run this cell again.",
            file=path.name,
        )

    def _exercise(self, number: int) -> Exercise:
        """Drawn afresh each time, so that changing the arrays from `data` cannot change the marks."""
        if number not in self._numbers:
            message = tr_later("Exercises 1 to {last} are checked here, and {asked!r} is not one.")
            raise refusal(message, last=len(self._numbers), asked=number)
        return draw_exercise(self._name, self._version, self._student_id, int(number))

    def _remind_of_id(self, answers: Mapping[str, Any]) -> None:
        """At every check, since work done on the wrong numbers has to be done again."""
        if normalise_id(answers.get("student_id", self._student_id)) != self._student_id:
            print(tr(CHANGED_ID))
        elif not self._student_id:
            print(tr(NO_ID))
