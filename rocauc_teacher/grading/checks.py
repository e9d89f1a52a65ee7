"""What the check of an exercise finds. It is plain data, since it comes out of a kernel and is kept between runs."""

from typing import TypedDict


class Answer(TypedDict):
    name: str
    points: int
    possible: int
    hints: dict[str, str]  # For a wrong answer, by language.
    mistake: str
    given: str
    expected: str  # For the teacher's eyes only.


class Checked(TypedDict):
    answers: list[Answer]
    attempted: bool
    fits_practice: bool
    tables: dict[str, list[list[str]]]  # The one that the student was shown, if any, by language.
