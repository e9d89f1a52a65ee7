"""Step 4, write: the table of marks, with a row for each file. Later runs and `rocauc term` read it back."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mode

from rocauc_helpers.files.spreadsheet_text import as_csv, kept_as_text
from rocauc_helpers.files.tables import read_grid
from rocauc_helpers.text import refusal

from .results import Result
from .submissions import question_points

FIRST_COLUMNS = ["file", "student", "homework", "status", "total", "possible"]
LAST_COLUMNS = ["notes", "written", "final", "final_possible", "comment", "owner", "name"]
Row = dict[str, str]


def row_of(result: Result) -> Row:
    grade = result.grade
    row = {"file": grade.file, "student": grade.student, "homework": grade.homework, "status": result.status}
    row |= {"notes": result.all_notes, "comment": result.written.comment}
    row |= {"owner": result.owner.id, "name": result.owner.name}
    if grade.version:
        # An exercise that was not set keeps its column, empty, so that no column moves.
        numbers = question_points(grade.homework, grade.version)
        marks: dict[str, float | None] = {f"exercise_{number}": grade.points.get(number) for number in numbers}
        marks |= {"total": sum(grade.points.values()), "possible": sum(grade.out_of.values())}
        marks |= {"written": result.written.mark, "final": None if result.awaits_mark else result.final}
        marks["final_possible"] = grade.final_possible
        row |= {name: "" if each is None else f"{each:g}" for name, each in marks.items()}
    return row


def marks_table(rows: Sequence[Row]) -> bytes:
    exercises = dict.fromkeys(name for row in rows for name in row if name.startswith("exercise_"))
    columns = [*FIRST_COLUMNS, *exercises, *LAST_COLUMNS]
    words = {"file", "student", "homework", "notes", "comment", "owner", "name"}
    cells = ([kept_as_text(row[name]) if name in words else row.get(name, "") for name in columns] for row in rows)
    return as_csv([columns, *cells])


def read_marked_rows(path: Path) -> list[Row]:
    """The rows that have marks. An older file lacks some columns."""
    header, *rows = read_grid(path)[0] or [[]]
    if header[: len(FIRST_COLUMNS)] != FIRST_COLUMNS:
        raise refusal("{path} is not a file of marks from rocauc grade, such as grades.csv.", path=path)
    blank = dict.fromkeys(header, "")
    named = [blank | {name: cell.removeprefix("'") for name, cell in zip(header, row, strict=False)} for row in rows]
    # The teacher may have typed a mark for a file that we could not read, which is then of the class's homework.
    usual = mode([row["homework"] for row in named if row["homework"]] or [""])
    marked = [row | {"homework": row["homework"] or usual} for row in named if row["total"] or row.get("final")]
    return marked if usual else []
