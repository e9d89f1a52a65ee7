"""Read the cells of one sheet of an xlsx workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any
from xml.etree import ElementTree

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ..text import Option, count_text, refusal, tr, tr_later
from . import sources
from .layout import TOP_ROWS, bare_name, find_header, holds_names, name_cells
from .spelling import as_shown, fold, parse_number

MAX_CELLS = 50_000_000
_ERROR_CELL = re.compile(rb'<c (?=[^>]*t="e")[^>]*?r="([A-Z]+)(\d+)"[^>]*(?<!/)>.*?<v>(#[^<]*)</v>', re.DOTALL)
_COLUMN_OF_FILLED_CELL = re.compile(rb' r="([A-Z]+)\d[^>]*(?<!/)>')
_LAST_FILLED_ROW = re.compile(rb'.* r="[A-Z]+(\d+)[^>]*(?<!/)>', re.DOTALL)
_HIDDEN_ROW = re.compile(rb'row (?=[^>]*hidden="(?:1|true)")[^>]*?\br="(\d+)"')


def is_workbook(content: bytes) -> bool:
    """Whether the content is Excel's, old or new, whatever the file's name ends in."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheet_names(content: bytes) -> list[str]:
    with _open(content) as (workbook, _):
        return _visible_sheets(workbook)


def read_sheet_text(content: bytes, sheet: str | None = None) -> list[list[str]]:
    """Every cell of `sheet` as text; by default, of the only sheet that holds any."""
    sheets = {name: rows for name, (rows, _) in _read_sheets(content, sheet).items() if rows}
    return _as_text(sheets[_only(list(sheets))]) if sheets else []


def read_sheet_cells(
    content: bytes, wanted: Sequence[str], as_text: Sequence[str], sheet: str | None, header: int | None
) -> tuple[pd.DataFrame, int, str]:
    """The cells, the header's row and the sheet: by default, the only one that has the `wanted` columns."""
    sheets = _read_sheets(content, sheet)
    tops = {name: _as_text(rows[: TOP_ROWS + (header or 0)]) for name, (rows, _) in sheets.items()}
    if not (headers := {name: row for name, top in tops.items() if (row := find_header(top, wanted, header))}):
        raise refusal(
            "found no header in {sheets}: a row that names two or more columns. Give its number with {header}.",
            sheets=_listed(list(sheets)),
            header=Option("header"),
        )
    with_names = [name for name, row in headers.items() if holds_names(tops[name][row - 1], wanted)]
    with_numbers = [name for name, row in headers.items() if any(map(parse_number, chain(*tops[name][row:])))]
    name = _only(with_names or with_numbers or list(headers))

    (rows, hidden), header_row = sheets[name], headers[name]
    names = tops[name][header_row - 1]
    cells = pd.DataFrame(rows[header_row:], columns=range(len(names))).apply(_infer_type)
    for place, column in enumerate(names):
        if fold(column) in map(bare_name, as_text):
            cells[place] = cells[place].map(lambda cell: str(as_shown(cell)), na_action="ignore")
    cells = name_cells(cells, names, header_row)
    if count := cells.index.isin(hidden).sum():
        message = tr_later(
            "sheet {name!r} hides {count} of its {total} rows, as a filter does. To use them all, clear the filter "
            "or unhide them, and save. To use only those that show, copy them to a new sheet."
        )
        raise refusal(message, name=name, count=count_text(count), total=count_text(len(cells)))
    return cells, header_row, name


def _read_sheets(content: bytes, sheet: str | None) -> dict[str, tuple[list[list[Any]], list[int]]]:
    """The rows of `sheet`, or of every visible one, and the numbers of those that are hidden."""
    with _open(content) as (workbook, archive):
        names = [name for name in workbook.sheet_names if fold(name) == fold(sheet)]
        if sheet is not None and not names:
            sheets = _listed(workbook.sheet_names)
            raise refusal("there is no sheet {sheet!r}. The sheets are {sheets}.", sheet=sheet, sheets=sheets)
        names = _visible_sheets(workbook) if sheet is None else names
        return {name: _read_rows(workbook, _sheet_xml(archive, name), name) for name in names}


def _only(sheets: list[str]) -> str:
    if len(sheets) > 1:
        message = tr_later("the sheets {sheets} each hold a table. Choose one, as in {option}.")
        raise refusal(message, sheets=_listed(sheets), option=Option("sheet", sheets[0]))
    return sheets[0]


def _as_text(rows: list[list[Any]]) -> list[list[str]]:
    return [[str(as_shown(cell)) for cell in row] for row in rows]


@contextmanager
def _open(content: bytes) -> Iterator[tuple[CalamineWorkbook, zipfile.ZipFile]]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            sources.check_size(tr("the unpacked workbook"), sum(part.file_size for part in archive.infolist()))
            archive.getinfo("xl/workbook.xml")
            yield CalamineWorkbook.from_filelike(io.BytesIO(content)), archive
    except (zipfile.BadZipFile, zlib.error, CalamineError, ElementTree.ParseError, KeyError) as error:
        raise refusal(
            "this is not a readable .xlsx workbook: it is damaged, has a password, or is in another format such as "
            ".xls, .ods or .zip. Open it and save it as .xlsx or CSV."
        ) from error


def _visible_sheets(workbook: CalamineWorkbook) -> list[str]:
    shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    return [sheet.name for sheet in workbook.sheets_metadata if (sheet.typ, sheet.visible) == shown]


def _read_rows(workbook: CalamineWorkbook, xml: bytes, name: str) -> tuple[list[list[Any]], list[int]]:
    # calamine reserves memory for the whole rectangle, so one stray cell far away could exhaust it.
    if last_row := _LAST_FILLED_ROW.match(xml):
        filled = _COLUMN_OF_FILLED_CELL.findall(xml)
        last_column, limit = max(set(filled), key=_place), min(MAX_CELLS, MAX_CELLS // 10 + 100 * len(filled))
        if (_place(last_column) + 1) * int(last_row[1]) > limit:
            message = tr_later(
                "sheet {name!r} reaches to cell {cell}, and its limit is {limit:,} cells. Delete any stray cells "
                "beyond the table, or save the table as CSV."
            )
            raise refusal(message, name=name, cell=(last_column + last_row[1]).decode(), limit=limit)
    rows: list[list[Any]] = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    # calamine gives #N/A as an empty cell, and a row of them would pass for an empty row.
    for letters, row, error in _ERROR_CELL.findall(xml) if b't="e"' in xml else []:
        rows[int(row) - 1][_place(letters)] = error.decode()
    return rows, list(map(int, _HIDDEN_ROW.findall(xml))) if b"hidden=" in xml else []


def _sheet_xml(archive: zipfile.ZipFile, name: str) -> bytes:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    links = {sheet.get("name"): link for sheet in sheets for key, link in sheet.items() if key.endswith("}id")}
    parts = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {part.get("Id"): part.attrib["Target"] for part in parts}[links[name]]
    return archive.read(target[1:] if target.startswith("/") else f"xl/{target}")


def _place(letters: bytes) -> int:
    """0 for column A, 26 for AA."""
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def _infer_type(column: pd.Series) -> pd.Series:
    if column.dtype.kind != "O":
        return column
    cells = [(cell.strip() or None) if isinstance(cell, str) else cell for cell in column.tolist()]
    return pd.Series(cells, dtype=object).infer_objects()


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(repr, names))
