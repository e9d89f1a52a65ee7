"""Finding each file's row on the roster, and entering the marks there."""

import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from rocauc_helpers.files.spelling import fold
from rocauc_helpers.homework.drawing import normalise_id
from rocauc_helpers.text.languages import sentences, tr, tr_later

from .grades import Grade
from .roster import Roster

# Each platform puts its own number for the student into the file's name, and into the sheet that it exports.
MOODLE_FILE = re.compile(r"_(\d+)_assignsubmission_")  # NAME_123_assignsubmission_file/FILE
CANVAS_FILE = re.compile(r"(?:^|/)[^/]*?_(\d+)_\d+_")  # name_123_4567_FILE, or name_LATE_123_4567_FILE
MOODLE_ROW = re.compile(r"\D+(\d+)")  # "Participant 123", in the teacher's language
MOODLE_TITLES = {"評点": "grade", "最大評点": "maximum grade"}


def find_column(roster: Roster, title: str) -> int:
    """Canvas follows an assignment's title with its number in brackets, which need not be typed."""
    for row in roster.rows:
        titles = [(fold(cell), fold(re.sub(r" \(\d+\)$", "", cell))) for cell in row]
        places = [place for place, forms in enumerate(titles) if fold(title) in forms]
        if len(places) > 1:
            raise ValueError(
                tr(
                    "{roster} has {count} columns called {title!r}. Give one's whole title.",
                    roster=roster.name,
                    count=len(places),
                    title=title,
                )
            )
        if places:
            return places[0]
    listed = ", ".join(map(repr, max(roster.rows[:10], key=_filled)))
    raise ValueError(
        tr("{roster} has no column {title!r}. It has {columns}.", roster=roster.name, title=title, columns=listed)
    )


class Gradebook:
    """A roster, with each handed-in file placed on its row."""

    def __init__(self, roster: Roster, grades: Sequence[Grade]) -> None:
        self.roster, self.grades = roster, grades
        typed = {grade.student for grade in grades} - {""}
        columns = [_rows_by_id(roster.column(place)) for place in range(roster.width)]
        id_place = max(range(roster.width), key=lambda place: len(typed & columns[place].keys()))
        self.by_id = columns[id_place] if typed & columns[id_place].keys() else {}
        self.file_pattern, self.by_number = self._platform(id_place)
        found = [self.by_id[each][0] for each in typed & self.by_id.keys()] + list(self.by_number.values())
        if not found:
            message = tr_later("No column of {roster} holds any of the IDs that were handed in.")
            if typed:
                message = tr_later("No column of {roster} holds any of the IDs that were handed in, such as {id}.")
            raise ValueError(tr(message, roster=roster.name, id=min(typed, default="")))

        self.ids = roster.column(id_place if self.by_id else 0)
        above = [row for row in range(min(found)) if not re.search(r"\d\d", self.ids[row]) and self.ids[row].strip()]
        self.header = max(above, key=lambda row: _filled(roster.rows[row]), default=None)  # A title has fewer cells.
        first = 0 if self.header is None else self.header + 1
        rest = [row for row in range(first, len(roster.rows)) if _filled(roster.rows[row])]
        self.students = sorted(self.by_number.values()) or [row for row in rest if not self._is_about_columns(row)]
        self.files: dict[int, list[Grade]] = defaultdict(list)
        self.unplaced: list[Grade] = []
        for grade in grades:
            row = self._row_of(grade)
            (self.unplaced if row is None else self.files[row]).append(grade)
        self.absent = [row for row in self.students if row not in self.files]
        for grade in self.unplaced:
            grade.teacher_notes.insert(0, self._why_unplaced(grade))

    def enter_marks(self, title: str | None) -> list[str]:
        """Enter the marks of the homework that most files are. The result is what the teacher should know."""
        usual = Counter(grade.homework for grade in self.grades if grade.version).most_common(1)
        lines = list(self._enter(usual[0][0], title)) if usual else []
        if self.absent:
            message = tr_later("These handed in nothing ({count}): {students}.")
            if self.unplaced:
                message = tr_later("These have no file ({count}): {students}.")
            lines.append(tr(message, count=len(self.absent), students="; ".join(map(self._name, self.absent))))
        if self.unplaced:
            named = "; ".join(grade.student or grade.file for grade in self.unplaced)
            lines.append(
                tr("These have no row on the roster, and so no mark in the sheet: {students}.", students=named)
            )
        return lines

    def _is_about_columns(self, row: int) -> bool:
        """Canvas has such rows below its header."""
        return not self.ids[row].strip() and fold(self.roster.rows[row][0]) in ("", "points possible")

    def _platform(self, id_place: int) -> tuple[re.Pattern[str], dict[str, int]]:
        """The row for each of the platform's numbers, if the sheet and the files are both from that platform."""
        pattern, numbers = MOODLE_FILE, {}
        if canvas := next((row for row in self.roster.rows if {"ID", "SIS Login ID"} <= set(row)), None):
            cells = self.roster.column(canvas.index("ID"))
            pattern, numbers = CANVAS_FILE, {cell: row for row, cell in enumerate(cells) if cell.isdigit()}
        elif id_place or not self.by_id:  # Moodle's first column is not the one that students type.
            cells = self.roster.column(0)
            numbers = {found[1]: row for row, cell in enumerate(cells) if (found := MOODLE_ROW.fullmatch(cell))}
        in_names = [found[1] for grade in self.grades if (found := pattern.search(grade.file))]
        return pattern, numbers if 2 * sum(each in numbers for each in in_names) > len(in_names) else {}

    def _row_of(self, grade: Grade) -> int | None:
        """The platform knows who handed a file in, which a typed ID only claims."""
        typed = self.by_id.get(grade.student, [])
        if number := self._number_in_name(grade):
            row = self.by_number.get(number)
            if row is not None and self.by_id and grade.student and row not in typed:
                message = tr_later("The ID typed is {id}, but the file is from {student}, who gets its mark.")
                grade.teacher_notes.insert(0, tr(message, id=grade.student, student=self._name(row)))
            return row
        rows = typed or self.by_id.get(normalise_id(PurePosixPath(grade.file).stem), [])
        return rows[0] if len(rows) == 1 else None

    def _number_in_name(self, grade: Grade) -> str:
        found = self.file_pattern.search(grade.file)
        return found[1] if found and self.by_number else ""

    def _why_unplaced(self, grade: Grade) -> str:
        if self._number_in_name(grade):
            return tr("Whoever handed this in is not on the roster. Export it from the platform again.")
        if len(self.by_id.get(grade.student, [])) > 1:
            return tr("The ID {id} is on more than one row of the roster.", id=grade.student)
        free = {each: rows[0] for each, rows in self.by_id.items() if rows[0] in self.absent}
        likely = [each for each in free if grade.student and _bare(each) == _bare(grade.student)]
        likely = likely or difflib.get_close_matches(grade.student, free, n=1, cutoff=0.7)
        cause = (
            tr("The ID {id} is not on the roster.", id=grade.student)
            if grade.student
            else tr("It has no ID to look up.")
        )
        guess = tr("The likely match is {student}.", student=self._name(free[likely[0]])) if likely else ""
        return sentences(cause, guess)

    def _enter(self, homework: str, title: str | None) -> Iterator[str]:
        header = [] if self.header is None else self.roster.rows[self.header]
        titles = [MOODLE_TITLES.get(fold(cell), fold(cell)) for cell in header]
        is_worksheet = self.file_pattern is MOODLE_FILE and bool(self.by_number)
        if not title and "grade" in titles and (is_worksheet or "maximum grade" in titles):
            title = header[titles.index("grade")]
        if title or fold(homework) in titles:
            place = find_column(self.roster, title or homework)
        else:
            place = self.roster.width
            for row in filter(lambda row: self.roster.rows[row], range(len(self.roster.rows))):
                self.roster.put(row, place, homework if row == self.header else "")
            if is_worksheet:
                yield tr("Moodle reads only its own column of grades. Name that one with --column.")
        before, entered = self.roster.column(place), []
        for row, files in sorted(self.files.items()):
            marked = [grade for grade in files if grade.version and grade.homework == homework]
            if not marked:
                yield tr(
                    "{student} gets no mark, since no file of theirs could be marked as {homework}.",
                    student=self._name(row),
                    homework=homework,
                )
                continue
            entered.append(best := max(marked, key=lambda grade: grade.final))
            self.roster.put(row, place, f"{best.final:g}")
            if len(marked) > 1:
                yield tr(
                    "{student} has {count} files, and gets the highest mark, that of {file}.",
                    student=self._name(row),
                    count=len(marked),
                    file=best.file,
                )
            if before[row].strip(" -") and _number(before[row]) != best.final:
                yield tr(
                    "{student} had {old} in that column, and now has {new:g}.",
                    student=self._name(row),
                    old=before[row],
                    new=best.final,
                )
        name = homework if self.header is None else self.roster.rows[self.header][place]
        yield tr("Marks entered in the column {title!r}: {count}.", title=name, count=len(entered))
        if waiting := sum(grade.awaits_mark for grade in entered):
            yield tr(
                "Do not upload the sheet yet. Marks in it that still lack their written points: {count}.", count=waiting
            )
        if entered:
            yield from self._check_maximum(place, titles, max(grade.final_possible for grade in entered))

    def _check_maximum(self, place: int, titles: list[str], possible: int) -> Iterator[str]:
        """17 of 20 would be read as 17 of 100, if that is what the platform expects."""
        theirs = (
            self.roster.column(titles.index("maximum grade"))[self.students[0]] if "maximum grade" in titles else ""
        )
        for row, first in enumerate(self.roster.column(0)):
            if fold(first) == "points possible":
                theirs = self.roster.column(place)[row] or str(possible)
                self.roster.put(row, place, theirs)
        if theirs and _number(theirs) != possible:
            yield tr(
                "The marks are out of {possible}, but the sheet's maximum is {theirs}. Change it on the platform.",
                possible=possible,
                theirs=theirs,
            )

    def _name(self, row: int) -> str:
        """The ID, and the first cells that look like a name."""
        cells = [cell.strip() for cell in self.roster.rows[row][:3] if cell != self.ids[row]]
        name = ", ".join([cell for cell in cells if cell and not re.search(r"[\d@]", cell)][:2])
        known_as = self.ids[row].strip() or tr("row {number}", number=row + 1)
        return tr("{id} ({name})", id=known_as, name=name) if name else known_as


def _rows_by_id(cells: list[str]) -> dict[str, list[int]]:
    """An address such as s123@example.edu also stands for S123, and so does the '00123 of a spreadsheet for 00123."""
    rows = defaultdict(list)
    for row, cell in enumerate(cells):
        whole = normalise_id(cell).removeprefix("'")
        for each in {whole, whole.partition("@")[0]} - {""}:
            rows[each].append(row)
    return dict(rows)


def _bare(student: str) -> str:
    return re.sub(r"\W", "", student).lstrip("0")


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\s*\d+([.,]\d+)?\s*", cell) else None
