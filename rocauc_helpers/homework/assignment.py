"""One student's homework: their own data, and feedback on their answers."""

import hashlib
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
from IPython.display import display

from .exercises import HOMEWORKS
from .questions import NOT_ANSWERED, Exercise, plain_text

NO_ID = "student_id is empty, so these are practice numbers. Type your ID in the first code cell and run all cells."
CHANGED_ID = "student_id has changed since your data was drawn. Set it in the first code cell only, and run all cells."


def normalise_id(student_id: object) -> str:
    """The same ID, however it was typed.

    >>> normalise_id(" ｓ１２３ "), normalise_id(123), normalise_id(None)
    ('S123', '123', '')
    """
    if student_id is None or student_id is ...:
        return ""
    if isinstance(student_id, float) and student_id.is_integer():
        student_id = int(student_id)
    return plain_text(student_id).upper()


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
            known = ", ".join(f"{name} (version {version})" for name, version in HOMEWORKS)
            raise ValueError(
                f"This release has no homework {name!r} of version {version!r}. "
                f"If the notebook is newer, upgrade rocauc_helpers. It has {known}."
            )
        self.name = name
        self.student_id = normalise_id(student_id)
        self._builders = dict(enumerate(HOMEWORKS[name, version], start=1))

    def __repr__(self) -> str:
        return f"Homework {self.name} for {self.student_id}." if self.student_id else NO_ID

    def data(self, number: int) -> tuple[Any, ...]:
        """This student's data for an exercise."""
        return self._exercise(number).data

    def show(self, number: int) -> None:
        """Show the table or figure of an exercise."""
        exhibit = self._exercise(number).exhibit
        if exhibit is None:
            raise ValueError(f"Exercise {number} has no table or figure to show.")
        display(exhibit())

    def check(self, number: int) -> None:
        """Say which answers to an exercise are right, with a hint for each one that is not."""
        answers = sys._getframe(1).f_globals
        exercise = self._exercise(number)
        verdicts = exercise.judge(answers)
        for question, verdict in zip(exercise.questions, verdicts, strict=True):
            print(f"{question.name}: {verdict.message}".replace("\n", "\n    "))
        print(f"Exercise {number}: {exercise.points(verdicts)} of {exercise.possible} points.")
        if normalise_id(answers.get("student_id", self.student_id)) != self.student_id:
            print(CHANGED_ID)

    def summary(self) -> None:
        """List the points earned so far."""
        answers = sys._getframe(1).f_globals
        total = possible = 0
        for number in self._builders:
            points, out_of = self._points(number, answers), self._exercise(number).possible
            total, possible = total + (points or 0), possible + out_of
            print(f"Exercise {number}:", NOT_ANSWERED.message if points is None else f"{points} of {out_of} points.")
        print(f"In all: {total} of {possible} points. Your teacher marks the written answer.")
        if not self.student_id:
            print(NO_ID)

    def _exercise(self, number: int) -> Exercise:
        """Built afresh each time, so that changing the arrays from `data` cannot change the marks."""
        if number not in self._builders:
            raise ValueError(f"Exercises 1 to {len(self._builders)} are checked here, and {number!r} is not one.")
        # Python's hash() and NumPy's Generator may change between runs or releases; these two never do.
        digest = hashlib.sha256(f"{self.name}/{number}/{self.student_id}".encode(errors="replace")).digest()
        return self._builders[number](np.random.RandomState(int.from_bytes(digest[:4], "big")))

    def _points(self, number: int, answers: Mapping[str, Any]) -> int | None:
        """The points that the answers earn, or None if the exercise was not attempted."""
        exercise = self._exercise(number)
        verdicts = exercise.judge(answers)
        return None if all(verdict is NOT_ANSWERED for verdict in verdicts) else exercise.points(verdicts)
