"""Step 4, write: the roster with one homework's marks, as its platform will take it back."""

import html
import re
from collections.abc import Iterator, Sequence

from rocauc_helpers.files.spelling import fold
from rocauc_helpers.files.spreadsheet_text import as_csv
from rocauc_helpers.text import Note, refusal, tr_later

from .results import Result, counted, grouped, usual_homework
from .roster import CANVAS, MOODLE, ClassList, Roster

MOODLE_ADVICE = tr_later(
    "In Moodle, upload the sheet before the feedback, and tick the box that allows updating records that were modified "
    "more recently. Otherwise it may skip marks. Both uploads need turning on in the assignment's Feedback types."
)


def find_column(roster: Roster, title: str) -> int:
    """Canvas follows an assignment's title with its number in brackets, which need not be typed."""
    for row in roster.rows:
        titles = [(fold(cell), fold(re.sub(r" \(\d+\)$", "", cell))) for cell in row]
        places = [place for place, forms in enumerate(titles) if fold(title) in forms]
        if len(places) > 1:
            message = tr_later("{roster} has {count} columns called {title!r}. Give one's whole title.")
            raise refusal(message, roster=roster.name, count=len(places), title=title)
        if places:
            return places[0]
    listed = ", ".join(map(repr, max(roster.rows[:10], key=lambda row: sum(map(bool, row)))))
    message = tr_later("{roster} has no column {title!r}. It has {columns}.")
    raise refusal(message, roster=roster.name, title=title, columns=listed)


def sheet_to_upload(
    roster: Roster, members: ClassList, results: Sequence[Result], title: str | None
) -> tuple[bytes, list[Note]]:
    """The sheet, and what the teacher should know of it."""
    homework, titles = usual_homework(results), members.titles
    rows = [list(row) for row in roster.rows]
    notes = []
    if not title and "grade" in titles and (members.platform == MOODLE or "maximum grade" in titles):
        place = titles.index("grade")
    elif title or (homework and fold(homework) in (re.sub(r" \(\d+\)$", "", each) for each in titles)):
        place = find_column(roster, title or homework)
    else:
        place = len(rows[0])
        rows = [[*row, homework if number == members.header else ""] for number, row in enumerate(rows)]
        if members.platform == MOODLE:
            notes.append(Note("no_column", "Moodle reads only its own column of grades. Name that one with --column."))

    best = {each.owner.student: each for each in counted(results) if each.grade.homework == homework}
    entered = []
    for student in filter(best.__contains__, members.students):
        row, result = rows[student.row], best[student]
        if fold(row[place]) == "ex":
            notes.append(Note("excused", "{student} is excused, and stays so.", student=student))
            continue
        if row[place].strip(" -") and _number(row[place]) != result.final:
            message = tr_later("{student} had {old} in that column, and now has {new:g}.")
            notes.append(Note("changed", message, student=student, old=row[place], new=result.final))
        row[place] = f"{result.final:g}"
        if result.written.comment and "feedback comments" in titles:  # Moodle reads it as HTML.
            row[titles.index("feedback comments")] = html.escape(result.written.comment, False).replace("\n", "<br>")
        entered.append(result)

    possible = max((each.grade.final_possible for each in entered), default=0)
    column = homework if members.header is None else rows[members.header][place]
    message = tr_later("Marks entered in the column {title!r}: {count}. They are out of {possible}.")
    notes.append(Note("entered", message, title=column, count=len(entered), possible=possible))
    maximum = rows[members.students[0].row][titles.index("maximum grade")] if "maximum grade" in titles else ""
    for row in rows:
        if fold(row[0]) == "points possible":
            maximum = row[place] = row[place] or str(possible)
    if entered and maximum and _number(maximum) != possible:  # 17 of 20 would be read as 17 of 100.
        message = tr_later(
            "The marks are out of {possible}, but the sheet's maximum is {theirs}. Change it on the platform."
        )
        notes.append(Note("maximum", message, possible=possible, theirs=maximum))
    notes += _findings(members, results, homework)

    if members.platform == CANVAS:  # It proposes every cell that differs, so an old one would undo a newer mark.
        identity = titles.index("section") + 1 if "section" in titles else titles.index("sis login id") + 1
        rows = [[*row[:identity], row[place]] for row in rows]
    return as_csv(rows, "," if members.platform == MOODLE else roster.separator, roster.encoding), notes


def _findings(members: ClassList, results: Sequence[Result], homework: str) -> Iterator[Note]:
    files = grouped(results, lambda each: each.owner.student)
    for student in filter(files.__contains__, members.students):
        marked = [each for each in files[student] if each.grade.version and each.grade.homework == homework]
        if not marked:
            message = tr_later("{student} gets no mark, since no file of theirs could be marked as {homework}.")
            yield Note("no_mark", message, student=student, homework=homework)
        elif len(marked) > 1:
            message = tr_later("{student} has {count} files, and gets the highest mark, that of {file}.")
            yield Note("several", message, student=student, count=len(marked), file=counted(marked)[0].grade.file)
    if absent := [str(student) for student in members.students if student not in files]:
        message = tr_later("These handed in nothing ({count}): {students}.")
        if None in files:
            message = tr_later("These have no file ({count}): {students}.")
        yield Note("absent", message, count=len(absent), students="; ".join(absent))
    if None in files:
        message = tr_later("These files are on nobody's row, and so have no mark in the sheet: {files}.")
        yield Note("unplaced", message, files="; ".join(each.grade.file for each in files[None]))
    if waiting := sum(each.awaits_mark for each in results if each.grade.homework == homework):
        message = tr_later("Do not upload the sheet yet. Written answers that could still change it: {count}.")
        yield Note("waiting", message, count=waiting)
    if members.platform == MOODLE:
        yield Note("moodle", MOODLE_ADVICE)


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\s*\d+([.,]\d+)?\s*", cell) else None
