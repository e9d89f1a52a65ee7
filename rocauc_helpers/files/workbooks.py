"""Read the cells of one sheet of an xlsx workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from xml.etree import ElementTree

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ..text.languages import sentences, tr
from . import sources
from .layout import TOP_ROWS, find_headers, name_cells
from .spelling import fold, parse_number, proven_mark

MAX_CELLS = 50_000_000
_ERROR_CELL = re.compile(rb'<c (?=[^>]*t="e")[^>]*?r="([A-Z]+)(\d+)"[^>]*(?<!/)>.*?<v>(#[^<]*)</v>', re.DOTALL)
_LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')


def is_workbook(content: bytes) -> bool:
    """Whether the content is Excel's, old or new, whatever the file's name ends in."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheet_names(content: bytes) -> list[str]:
    with _open(content) as (workbook, _):
        return _visible_sheets(workbook)


def read_sheet_cells(content: bytes, wanted: Sequence[str], sheet: str | None) -> pd.DataFrame:
    """The table on `sheet`; by default, on the only sheet that has a table with the `wanted` columns."""
    with _open(content) as (workbook, archive):
        names = _visible_sheets(workbook)
        if sheet is not None:
            names = [name for name in workbook.sheet_names if fold(name) == fold(sheet)]
            if not names:
                raise ValueError(
                    tr(
                        "there is no sheet {sheet!r}. The sheets are {sheets}.",
                        sheet=sheet,
                        sheets=_listed(workbook.sheet_names),
                    )
                )
        sheets = {name: _read_rows(workbook, archive, name) for name in names}

    tops = {name: [list(map(_as_shown, row)) for row in rows[:TOP_ROWS]] for name, rows in sheets.items()}
    if not (headers := find_headers(tops, wanted)):
        raise ValueError(
            tr(
                "found no row that names two or more columns in the first {top_rows} of {sheets}.",
                top_rows=TOP_ROWS,
                sheets=_listed(names),
            )
        )
    bodies = {name: [cell for row in tops[name][at + 1 :] for cell in row] for name, at in headers.items()}
    name, *others = [name for name, body in bodies.items() if any(map(parse_number, body))] or list(headers)
    if others:
        raise ValueError(
            tr(
                "the sheets {sheets} each hold a table. Choose one, as in sheet={name!r}.",
                sheets=_listed([name, *others]),
                name=name,
            )
        )

    at = headers[name]
    cells = pd.DataFrame(sheets[name][at + 1 :], columns=range(len(tops[name][at]))).apply(_infer_type)
    table = name_cells(cells, tops[name][at], at + 1)
    table.attrs.update(sheet=name, proven_mark=proven_mark(bodies[name]))
    return table


def read_sheet_text(content: bytes, sheet: str | None = None) -> list[list[str]]:
    """Every cell of the only sheet that holds any, as text."""
    with _open(content) as (workbook, archive):
        names = _visible_sheets(workbook) if sheet is None else [sheet]
        sheets = {name: rows for name in names if (rows := _read_rows(workbook, archive, name))}
    if len(sheets) > 1:
        raise ValueError(
            tr(
                "the sheets {sheets} each hold something. Save the one that you mean as CSV.",
                sheets=_listed(list(sheets)),
            )
        )
    return [[str(_as_shown(cell)) for cell in row] for rows in sheets.values() for row in rows]


def _as_shown(cell: object) -> object:
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


@contextmanager
def _open(content: bytes) -> Iterator[tuple[CalamineWorkbook, zipfile.ZipFile]]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if (size := sum(part.file_size for part in archive.infolist())) > sources.MAX_BYTES:
                problem = tr(
                    "the workbook unpacks to {size:,} bytes, and the limit is {limit:,}.",
                    size=size,
                    limit=sources.MAX_BYTES,
                )
                raise ValueError(sentences(problem, tr(sources.GROUP_INSTEAD)))
            archive.getinfo("xl/workbook.xml")
            yield CalamineWorkbook.from_filelike(io.BytesIO(content)), archive
    except (zipfile.BadZipFile, zlib.error, CalamineError, ElementTree.ParseError, KeyError) as error:
        raise ValueError(
            tr(
                "this is not a readable .xlsx workbook: it is damaged, has a password, or is in another format such as "
                ".xls, .ods or .zip. Open it and save it as .xlsx or CSV."
            )
        ) from error


def _visible_sheets(workbook: CalamineWorkbook) -> list[str]:
    shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    return [sheet.name for sheet in workbook.sheets_metadata if (sheet.typ, sheet.visible) == shown]


def _read_rows(workbook: CalamineWorkbook, archive: zipfile.ZipFile, name: str) -> list[list[Any]]:
    xml = _sheet_xml(archive, name)
    # calamine reserves memory for the whole rectangle, so one stray cell far away could exhaust it.
    if (last := _LAST_CELL.search(xml, 0, 10_000)) and (_place(last[1]) + 1) * int(last[2]) > MAX_CELLS:
        problem = tr(
            "sheet {name!r} reaches to cell {cell}, and the limit is {max_cells:,} cells. Delete any stray cells "
            "beyond the table.",
            name=name,
            cell=(last[1] + last[2]).decode(),
            max_cells=MAX_CELLS,
        )
        raise ValueError(sentences(problem, tr(sources.GROUP_INSTEAD)))
    rows: list[list[Any]] = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    # calamine gives #N/A as an empty cell, and a row of them would pass for an empty row.
    for letters, row, error in _ERROR_CELL.findall(xml) if b't="e"' in xml else []:
        rows[int(row) - 1][_place(letters)] = error.decode()
    return rows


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
