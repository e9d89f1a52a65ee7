"""Read the cells of a CSV or TSV file: look at the top rows, then let pandas parse the rest once."""

import csv
import io
from itertools import islice
from statistics import mode
from typing import Any

import pandas as pd

from .layout import TOP_ROWS, find_decimal_mark, find_header, name_cells
from .spelling import parse_number

# A tie goes to the earlier one, because commas also turn up inside numbers and titles.
SEPARATORS = "\t;|,"
# Before pandas 3.1 the default parser drops a float's last digits, which merges close scores.
_EXACT: dict[str, Any] = {}
if tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1):
    _EXACT = {"float_precision": "round_trip"}


def read_csv_cells(content: bytes, encoding: str) -> pd.DataFrame:
    try:
        return _read(io.TextIOWrapper(io.BytesIO(content), encoding=encoding))
    except UnicodeError:
        raise ValueError(
            f'the text is not in the encoding {encoding!r}. Pass the one that it was saved in: encoding="cp932" for '
            'Japanese Excel, "cp1252" for Western European Excel, "utf-16" for Unicode Text, "utf-8-sig" for '
            "CSV UTF-8. Or save it as .xlsx."
        ) from None
    except (csv.Error, pd.errors.ParserError):
        raise ValueError('a cell opens with a quotation mark (") that is never closed. Remove or close it.') from None


def _read(text: io.TextIOWrapper) -> pd.DataFrame:
    if text.read(200).count("\0") > 10:
        raise UnicodeError
    tops = {separator: list(islice(_rows(text, separator), TOP_ROWS)) for separator in SEPARATORS}
    headers = {separator: at for separator, top in tops.items() if (at := find_header(top)) is not None}
    if not headers:
        raise ValueError(
            f"found no header in the first {TOP_ROWS} rows. A table needs a row that names two or more columns, "
            "separated by commas, semicolons or tabs."
        )
    separator = max(headers, key=lambda separator: _count_regular(tops[separator][headers[separator] + 1 :]))
    header_row = headers[separator] + 1
    header = tops[separator][header_row - 1]
    body = [row for row in tops[separator][header_row:] if "".join(row).strip()]
    mark = find_decimal_mark(body)

    if _has_r_row_names(header, body) and (separator != "," or (mark == "." and _starts_quoted(text, header_row))):
        header = ["", *header]
    if separator == ",":
        mark = mark or ("." if not any("," in cell and parse_number(cell) for row in body for cell in row) else None)

    def parse(width: int) -> pd.DataFrame:
        list(islice(_rows(text, separator), header_row))
        return pd.read_csv(
            text,
            sep=separator,
            names=range(width),
            decimal=mark or "\x01",  # With no known mark, 1.234 stays text until its whole column has been seen.
            keep_default_na=False,  # None and NA can be labels.
            na_values=[""],
            skip_blank_lines=False,  # Rows keep the numbers that a spreadsheet shows.
            skipinitialspace=True,
            low_memory=False,  # A column gets one type, not one per chunk.
            **_EXACT,
        )

    try:
        if any(len(row) > len(header) for row in tops[separator][header_row:]):
            raise pd.errors.ParserError  # pandas would take the first field for an index.
        cells = parse(len(header))
    except pd.errors.ParserError:
        cells = parse(_check_extra_fields(text, separator, header_row, len(header), body))
    table = name_cells(cells, header, header_row)
    table.attrs["decimal_mark"] = mark
    return table


def _rows(text: io.TextIOWrapper, separator: str) -> Any:
    text.seek(0)
    return csv.reader(text, delimiter=separator, skipinitialspace=True)


def _count_regular(rows: list[list[str]]) -> int:
    """How many rows look like data under this separator: they hold a number, and have the usual width."""
    widths = [len(row) for row in rows if len(row) > 1 and any(map(parse_number, row))]
    return widths.count(mode(widths)) if widths else 0


def _has_r_row_names(header: list[str], body: list[list[str]]) -> bool:
    """R's write.table starts each row with a distinct name, and leaves that column out of the header."""
    one_longer = all(len(row) == len(header) + 1 for row in body) and any(row[-1] for row in body)
    return one_longer and len({row[0] for row in body}) == len(body) > 2


def _starts_quoted(text: io.TextIOWrapper, header_row: int) -> bool:
    list(islice(_rows(text, ","), header_row))
    return text.read(1) == '"'


def _check_extra_fields(
    text: io.TextIOWrapper, separator: str, header_row: int, named: int, body: list[list[str]]
) -> int:
    """Refuse a row with more fields than the header, unless they are harmless. Returns the greatest width."""
    usual = mode(map(len, body)) if body else named
    width = named
    for number, row in enumerate(islice(_rows(text, separator), header_row, None), start=header_row + 1):
        width = max(width, len(row))
        # One comma too many may have split 0,35 and pushed an empty cell off the end.
        shifted = separator == "," and len(row) > max(usual, named) and any(row)
        if shifted or "".join(row[named:]).strip():
            extra = next((field for field in row[named:] if field.strip()), "")
            raise ValueError(
                f"row {number} has {len(row)} fields but the header has {named}: the extra field is {extra!r}. "
                f'Put quotes around a value that holds {separator!r}, as in "0,35", or name the extra column.'
            )
    return width
