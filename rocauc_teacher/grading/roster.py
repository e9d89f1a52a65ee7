"""A class list or a platform's gradebook, and the students on it."""

import codecs
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from rocauc_helpers.files.spelling import fold
from rocauc_helpers.files.spreadsheet_text import FORMULA
from rocauc_helpers.files.tables import read_grid
from rocauc_helpers.homework.drawing import normalise_id
from rocauc_helpers.text import refusal, tr

MAX_MEGABYTES = 20
MOODLE, CANVAS = "Moodle", "Canvas"
PARTICIPANT = re.compile(r"\D*[^!-~\d](\d+)")  # "Participant 123", in the teacher's language
JAPANESE_TITLES = {"評点": "grade", "最大評点": "maximum grade", "フィードバックコメント": "feedback comments"}
JAPANESE_TITLES |= {"グループ": "group"}
ID_TITLE = re.compile(
    r"\D*(\bid|(_|student|user|defined|学生)id|\b(number|login|user(name)?|e-?mail)|番号|メール.*)(\b\D*)?"
)
OTHER_TITLE = re.compile(r"no\.?|(full )?names?|students?|identifier|氏名|名前")


@dataclass(frozen=True)
class Roster:
    """Cell for cell, so that it can go back as it came. The rows are all as long."""

    name: str
    rows: list[list[str]]
    separator: str = ","
    encoding: str = "utf-8-sig"  # Of the sheet that we write.


@dataclass(frozen=True)
class Student:
    id: str  # As a notebook shows it: S123 for s123@example.edu, and 00123 for '00123 or #00123.
    name: str = ""
    number: str = ""  # The platform's own.
    row: int = -1
    address: str = ""  # The whole cell, which a student may also type.

    def __str__(self) -> str:
        known_as = self.address or tr("row {number}", number=self.row + 1)
        return tr("{id} ({name})", id=known_as, name=self.name) if self.name else known_as


@dataclass(frozen=True)
class ClassList:
    students: list[Student]
    platform: str
    header: int | None
    titles: list[str]  # In lower case, and Moodle's in English.


def read_roster(path: Path, *, encoding: str = "utf-8-sig", sheet: str | None = None) -> Roster:
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise refusal("{path}: a roster may hold at most {limit} MB.", path=path, limit=MAX_MEGABYTES)
    cells, sep = read_grid(path, encoding=encoding, sheet=sheet)
    if not any(map(_filled, cells)):
        raise refusal("{path}: the roster is empty.", path=path)
    width = max(map(len, cells))
    rows = [row + [""] * (width - len(row)) for row in cells]
    if not sep:
        return Roster(path.name, [[f"'{cell}" if _would_run(cell) else cell for cell in row] for row in rows])
    is_plain = encoding == "utf-8-sig" and not path.read_bytes().startswith(codecs.BOM_UTF8)
    return Roster(path.name, rows, sep if width > 1 else ",", "utf-8" if is_plain else "utf-8-sig")


def class_list(roster: Roster, known: Collection[str] = ()) -> ClassList:
    """The roster's students. Any IDs that are `known`, as from the notebooks, help to find their column."""
    rows = {number: row for number, row in enumerate(roster.rows) if _filled(row)}
    platform, number_place = _platform(list(rows.values()))
    places = [place for place in range(len(roster.rows[0])) if (platform, place) != (MOODLE, number_place)]

    def likeness(place: int) -> tuple[int, bool, bool, int]:
        cells = [row[place] for row in rows.values()]
        return (
            len({short_id(cell) for cell in cells} & {short_id(each) for each in known}),
            place != number_place,
            any(ID_TITLE.fullmatch(fold(cell)) for cell in cells[:10]) and len(set(cells)) > len(cells) / 2,
            len({cell for cell in cells if _looks_like_id(cell) and len(cell) > 3}),
        )

    id_place = max(places, key=likeness)
    header = min(rows) if platform else _header(rows, id_place, known)
    ids = [short_id(row[id_place]) for row in rows.values()]
    is_blind = platform == MOODLE and fold(rows[min(rows)][1]) in ("status", "ステータス")
    students = []
    for row, cells in rows.items():
        number = re.sub(r"\D", "", cells[number_place]) if platform else ""
        if (header is not None and row <= header) or (platform and (not number or _is_test_student(cells))):
            continue
        address = "" if is_blind else cells[id_place].strip().lstrip("'#")
        names = [cell.strip() for cell in cells[:3] if cell != cells[id_place] and re.fullmatch(r"[^\d@#]+", cell)]
        # When marking is blind, Moodle's second column is the status, and there is neither name nor address.
        name = ", ".join(names[:2]) if platform != MOODLE else "" if is_blind else cells[1]
        own_id = short_id(address) if ids.count(short_id(address)) == 1 else normalise_id(address)
        students.append(Student(own_id, name, number, row, address))
    titles = [] if header is None else [JAPANESE_TITLES.get(fold(cell), fold(cell)) for cell in rows[header]]
    return ClassList(students, platform, header, titles)


def short_id(cell: str) -> str:
    return normalise_id(cell).lstrip("'#").partition("@")[0]


def _platform(rows: list[list[str]]) -> tuple[str, int]:
    """The platform that exported this sheet, if any did, and the column with its own number for each student."""
    header, *body = rows
    if {"ID", "SIS Login ID"} <= set(header):
        return CANVAS, header.index("ID")
    columns = [set(column) for column in zip(*body, strict=True)]
    has_maximum = any(len(cells) == 1 and re.fullmatch(r"\d+[.,]\d+", min(cells)) for cells in columns)
    if (has_maximum or header[0] == "Identifier") and body and all(PARTICIPANT.fullmatch(row[0]) for row in body):
        return MOODLE, 0
    return "", -1


def _header(rows: dict[int, list[str]], id_place: int, known: Collection[str]) -> int | None:
    """A row is the header only on evidence, or an absent student at the top of a bare list would vanish."""
    ids = {number: row[id_place] for number, row in rows.items() if row[id_place].strip()}
    candidates = []
    for number in list(ids)[:10]:
        if short_id(ids[number]) in known:
            break
        below = [cell for later, cell in ids.items() if later > number]
        stands_out = sum(map(_looks_like_id, below)) > 0.9 * len(below) and not _looks_like_id(ids[number])
        title = fold(ids[number])
        if stands_out or ID_TITLE.fullmatch(title) or OTHER_TITLE.fullmatch(title):
            candidates.append(number)
    return max(reversed(candidates), key=lambda number: _filled(rows[number]), default=None)  # A title has fewer cells.


def _looks_like_id(cell: str) -> bool:
    return bool(re.fullmatch(r"\S*[\d@]\S*", cell.strip()))


def _is_test_student(cells: list[str]) -> bool:
    """Canvas adds one for its Student View, whose login is a checksum."""
    is_named_so = fold(cells[0]) in ("student, test", "test student")
    return is_named_so or any(re.fullmatch("[0-9a-f]{40}", cell) for cell in cells)


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _would_run(cell: str) -> bool:
    """Text in a workbook can turn into a formula in a CSV file. Moodle's lone dash for no grade cannot."""
    return bool(FORMULA.match(cell)) and any(map(str.isalpha, cell))
