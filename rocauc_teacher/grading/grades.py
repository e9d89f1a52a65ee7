"""One file's marks, and the table of them."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

from rocauc_helpers.files.spreadsheet_text import kept_as_text
from rocauc_helpers.files.writing import write_file
from rocauc_helpers.homework.cells import WRITTEN_POINTS
from rocauc_helpers.text.languages import current_language, sentences

from .handed_in import printable
from .submissions import question_points

FIRST_COLUMNS = ["file", "student", "homework", "status", "total", "possible"]


class Answer(TypedDict):
    """How one question went. It is plain data, since it comes out of a kernel and is kept between runs."""

    name: str
    points: int
    possible: int
    hints: dict[str, str]  # For a wrong answer, by language.
    mistake: str
    given: str
    expected: str  # For the teacher's eyes only.


class Checked(TypedDict):
    """How one exercise went. `tables` has the one that the student was shown, if any, by language."""

    answers: list[Answer]
    attempted: bool
    fits_practice: bool
    tables: dict[str, list[list[str]]]


@dataclass
class Grade:
    """One file's row. `exercises` holds those that were set and check themselves."""

    file: str
    student: str = ""
    homework: str = ""
    status: str = "ok"
    version: int = 0  # It stays 0 if the file could not be marked.
    language: str = field(default_factory=current_language)  # The notebook's, or else the teacher's.
    exercises: dict[int, Checked] = field(default_factory=dict)
    notes: list[object] = field(default_factory=list)  # Worded by `str` when shown, in each reader's language.
    teacher_notes: list[str] = field(default_factory=list)  # These may name others, so no student sees them.
    written_answer: str | None = None  # None if that exercise was not set.
    written_mark: float | None = None
    comment: str = ""

    @property
    def points(self) -> dict[int, int]:
        return {
            number: sum(each["points"] for each in checked["answers"]) for number, checked in self.exercises.items()
        }

    @property
    def out_of(self) -> dict[int, int]:
        return {number: sum(question_points(self.homework, self.version)[number].values()) for number in self.exercises}

    @property
    def awaits_mark(self) -> bool:
        return self.written_answer is not None and self.written_mark is None

    @property
    def final(self) -> float:
        """The points so far, the written mark included."""
        return sum(self.points.values()) + (self.written_mark or 0)

    @property
    def final_possible(self) -> int:
        return sum(self.out_of.values()) + (0 if self.written_answer is None else WRITTEN_POINTS)

    @property
    def student_notes(self) -> list[str]:
        """In the current language."""
        return [printable(str(note)) for note in self.notes]

    @property
    def all_notes(self) -> str:
        return sentences(*self.teacher_notes, *self.student_notes)


def write_marks(grades: Sequence[Grade], path: Path) -> str:
    """An exercise that was not set keeps its column, empty, so that no column moves."""
    marked = [grade for grade in grades if grade.version]
    numbers = sorted({number for grade in marked for number in question_points(grade.homework, grade.version)})
    exercises = [f"exercise_{number}" for number in numbers]
    text = io.StringIO()
    table = csv.DictWriter(text, [*FIRST_COLUMNS, *exercises, "notes", "written", "final", "final_possible"])
    table.writeheader()
    for grade in grades:
        words = {"file": grade.file, "student": grade.student, "homework": grade.homework, "status": grade.status}
        row = {name: kept_as_text(each) for name, each in (words | {"notes": grade.all_notes}).items()}
        if grade.version:
            marks: dict[str, float | None] = {f"exercise_{number}": each for number, each in grade.points.items()}
            marks |= {"total": sum(grade.points.values()), "possible": sum(grade.out_of.values())}
            marks |= {"written": grade.written_mark, "final": None if grade.awaits_mark else grade.final}
            marks["final_possible"] = grade.final_possible
            row |= {name: f"{each:g}" for name, each in marks.items() if each is not None}
        table.writerow(row)
    return write_file(path, text.getvalue().encode("utf-8-sig"))  # Excel reads UTF-8 only after a byte-order mark.
