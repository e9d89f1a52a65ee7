"""Joining the weeks' marks into one sheet: what `rocauc term` does."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from rocauc_helpers.files.spreadsheet_text import as_csv, kept_as_text
from rocauc_helpers.files.writing import check_writable, write_file
from rocauc_helpers.text import refusal, tr

from .marking import Grade
from .marks_file import Row, read_marked_rows
from .matching import match


def join_term(weeks: Sequence[Path], output: Path) -> str:
    """Write a row for each student and a column for each homework, and return a summary to print."""
    check_writable(output, ".csv", header="student,name")
    rows = [row for path in weeks for row in _read_week(path)]
    settled = [row for row in rows if row["owner"] or row["name"]]
    homeworks = sorted({row["homework"] for row in rows})
    files: dict[tuple[str, str], dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for student, row in zip(_students(settled), settled, strict=True):
        files[student][row["homework"]].append(row)

    table = [["student", "name", *homeworks]]
    for (known_as, _), own in sorted(files.items()):
        name = next((row["name"] for each in own.values() for row in each if row["name"]), "")
        table.append([kept_as_text(known_as), kept_as_text(name), *(_best(own.get(each, [])) for each in homeworks)])
    kept = write_file(output, as_csv(table))

    lines = [tr("Students: {count}. The term's marks: {path}", count=len(files), path=output)]
    for homework in homeworks:
        possible = ", ".join(sorted({row["final_possible"] for row in rows if row["homework"] == homework}))
        lines.append("  " + tr("{homework} is out of {possible}.", homework=homework, possible=possible))
    if waiting := [row for row in settled if not row["final"]]:
        lines.append(tr("Left empty until their written answers are marked: {files}.", files=_listed(waiting)))
    if nobodys := [row for row in rows if row not in settled]:
        lines.append(tr("Left out, since nothing settles whose they are: {files}.", files=_listed(nobodys)))
    return "\n".join(filter(None, [*lines, kept]))


def _listed(rows: list[Row]) -> str:
    return "; ".join(f"{row['file']} ({row['homework']})" for row in rows)


def _read_week(path: Path) -> list[Row]:
    """An older file has no owners, so they are found now. The oldest has no written marks either."""
    rows = read_marked_rows(path)
    grades = [Grade(row["file"], row["student"], row["homework"], version=1) for row in rows]
    for row, owner in zip(rows, match(grades, None), strict=True):
        older = {"owner": owner.id, "name": owner.name, "final": row["total"], "final_possible": row["possible"]}
        row |= older | row | {"week": str(path), "number": owner.sender.number if owner.sender else ""}
        if (final := row["final"].replace(",", ".")) and not final.replace(".", "", 1).isdecimal():
            raise refusal("{path}: the mark of {file} is {mark!r}.", path=path, file=row["file"], mark=final)
    return rows


def _students(rows: Sequence[Row]) -> list[tuple[str, str]]:
    """For each row, its student's ID or else what tells them apart. A platform's name links one week to another."""
    numbers: dict[tuple[str, str], set[str]] = defaultdict(set)
    owners: dict[str, set[str]] = defaultdict(set)
    typed: dict[str, Counter[str]] = defaultdict(Counter)
    for row in (row for row in rows if row["name"]):
        numbers[row["name"], row["week"]].add(row["number"])
        owners[row["name"]] |= {row["owner"]} - {""}
        typed[row["student"]][row["name"]] += 1
    shared = {name for (name, _), found in numbers.items() if len(found) > 1}
    shared |= {name for name, found in owners.items() if len(found) > 1}
    # Where no roster gave a name its ID, it has the one that it typed more often than anyone else did.
    ids = {name: min(found) for name, found in owners.items() if found}
    for student, names in sorted(typed.items(), key=lambda item: -item[1].total()):
        (name, times), *others = names.most_common(2)
        if student and student not in ids.values() and all(times > other for _, other in others):
            ids.setdefault(name, student)

    def student_of(row: Row) -> tuple[str, str]:
        if row["owner"]:
            return row["owner"], ""
        if row["name"] in shared:  # Only what they typed can tell namesakes apart.
            is_own = row["student"] and typed[row["student"]].keys() == {row["name"]}
            return (row["student"], "") if is_own else ("", f"{row['name']} {row['week']} {row['number']}")
        return (ids[row["name"]], "") if row["name"] in ids else ("", row["name"])

    return list(map(student_of, rows))


def _best(files: list[Row]) -> str:
    marks = [row["final"].replace(",", ".") for row in files]
    return max(marks, key=float) if marks and all(marks) else ""
