"""A class list or a platform's gradebook, kept cell for cell so that it can go back as it came."""

import codecs
import csv
import io
from dataclasses import dataclass
from pathlib import Path

from rocauc_helpers.files.csv_files import SEPARATORS
from rocauc_helpers.files.spreadsheet_text import FORMULA
from rocauc_helpers.files.tables import naming
from rocauc_helpers.files.workbooks import is_workbook, read_sheet_text
from rocauc_helpers.files.writing import write_file
from rocauc_helpers.text.languages import tr

MAX_MEGABYTES = 20


@dataclass
class Roster:
    name: str
    rows: list[list[str]]
    separator: str = ","
    encoding: str = "utf-8-sig"

    def column(self, place: int) -> list[str]:
        return [row[place] if place < len(row) else "" for row in self.rows]

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    def put(self, row: int, place: int, text: str) -> None:
        self.rows[row] += [""] * (place + 1 - len(self.rows[row]))
        self.rows[row][place] = text

    def write(self, path: Path) -> str:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows(self.rows)
        return write_file(path, text.getvalue().encode(self.encoding))


def read_roster(path: Path) -> Roster:
    with naming(str(path)):
        if path.stat().st_size > MAX_MEGABYTES * 10**6:
            raise ValueError(tr("a roster may hold at most {limit} MB.", limit=MAX_MEGABYTES))
        content = path.read_bytes()
        if is_workbook(content):
            rows = [[f"'{cell}" if _would_run(cell) else cell for cell in row] for row in read_sheet_text(content)]
            roster = Roster(path.name, rows)
        else:
            roster = _from_text(path.name, content)
        if not any(cell.strip() for row in roster.rows for cell in row):
            raise ValueError(tr("the roster is empty."))
    return roster


def _from_text(name: str, content: bytes) -> Roster:
    encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"  # So that it goes back alike.
    try:
        text = content.decode(encoding)
    except UnicodeError:
        raise ValueError(tr('the text is not in UTF-8. Save it as "CSV UTF-8", or as .xlsx.')) from None
    readings = []
    for separator in SEPARATORS:
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
        except csv.Error:  # As quotes may well do under the wrong separator.
            continue
        readings.append(Roster(name, rows, separator, encoding))
    # The right separator splits the most rows. If none splits any, this is a list of IDs, and a comma will do.
    best = max(readings, key=lambda each: sum(len(row) > 1 for row in each.rows), default=None)
    if best is None or (best.width == 1 and len(readings) < len(SEPARATORS)):
        raise ValueError(tr('a cell opens with a quotation mark (") and does not end with one. Remove it or close it.'))
    best.separator = best.separator if best.width > 1 else ","
    return best


def _would_run(cell: str) -> bool:
    """Text in a workbook can turn into a formula in a CSV file. Moodle's lone dash for no grade cannot."""
    return bool(FORMULA.match(cell)) and any(map(str.isalpha, cell))
