"""Read the cells of a text file: find the header in the top rows, then let pandas parse the rest."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, groupby, islice, zip_longest
from statistics import mode
from typing import Any

import pandas as pd

from ..text import Option, count_text, refusal, tr_later
from .layout import TOP_ROWS, Rows, bare_name, find_header, name_cells
from .spelling import fold, is_word, parse_number, proven_mark

SEPARATORS = "\t;,|"  # A tie goes to the earlier one.
ENCODINGS = {"japanese": "cp932", "western": "cp1252", "unicode": "utf-16", "utf8": "utf-8-sig"}
_CODE = re.compile(r"\d+|[1-9]\d*[.,]\d\d?")  # Numbers that may be names, such as 0389 and 2026.10.
_GAPS = ["NA", "N/A", "#N/A", "NaN", "nan", "NULL", "None"]
_OPTIONS: dict[str, Any] = {
    "keep_default_na": False,  # None and NA can be labels.
    "skip_blank_lines": False,  # Rows keep the numbers that a spreadsheet shows.
    "skipinitialspace": True,
    "low_memory": False,  # In chunks, a column can get several types, and an extra field can go unnoticed.
}
if tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1):
    _OPTIONS["float_precision"] = "round_trip"  # The default drops a float's last digits, which merges close scores.


def read_text_rows(content: bytes, encoding: str) -> tuple[list[list[str]], str]:
    """Every cell as it stands, and the separator."""
    with _decoding(content, encoding, newline="") as text:
        sep = _find_separator(text)
        _check_rows(text, sep, header_row=0, named=len(content), usual=0)  # With no header, no field is extra.
        text.seek(0)
        return list(csv.reader(text, delimiter=sep)), sep


def read_csv_cells(
    content: bytes,
    wanted: Sequence[str],
    as_text: Sequence[str],
    encoding: str,
    sep: str | None,
    decimal: str | None,
    header: int | None,
) -> tuple[pd.DataFrame, int, str]:
    """The cells, the header's row and the separator. A column is text unless it surely holds plain numbers."""
    with _decoding(content, encoding) as text:
        sep = sep or _find_separator(text)
        top = _top_rows(text, sep, TOP_ROWS + (header or 0))
        if not (header_row := find_header(top, wanted, header)):
            raise refusal(
                "found no header: a row that names two or more columns. Give its number with {header}. If the "
                "columns are separated by spaces or another unusual character, give that with {sep}.",
                header=Option("header"),
                sep=Option("sep"),
            )
        body = [row for row in top[header_row:] if "".join(row).strip()]
        names = [""] * _has_row_names(top[header_row - 1], body, sep) + top[header_row - 1]
        columns = [set(cells[1:]) - {""} for cells in zip_longest(names, *body, fillvalue="")][: len(names)]
        texts = {}
        for place, top_cells in enumerate(columns):
            may_be_codes = all(map(_CODE.fullmatch, top_cells)) and not top_cells <= {"0", "1"}
            if any(map(is_word, top_cells)):
                texts[place] = "category" if len(top_cells) < 20 else "object"  # Few words are quicker as a category.
            elif fold(names[place]) in map(bare_name, as_text) or (may_be_codes and not wanted):
                texts[place] = "object"
        mark = decimal or ("." if sep == "," else proven_mark(chain(*columns)) or ".")

        # Among many fractions, let pandas take NA: one such cell would make it read the whole column as slow text.
        fractions = [at for at, top_cells in enumerate(columns) if len(top_cells) > 20 and proven_mark(top_cells)]

        def parse(width: int) -> pd.DataFrame:
            gaps: Any = {at: ["", *_GAPS] if at in fractions and at not in texts else [""] for at in range(width)}
            _rows(text, sep, below=header_row)
            return pd.read_csv(text, sep=sep, names=range(width), dtype=texts, decimal=mark, na_values=gaps, **_OPTIONS)

        cells, width = None, len(names)
        # pandas would take an extra field in the first row for an index; further down, it raises an error.
        if all(len(row) <= width for row in top[header_row:]):
            with suppress(pd.errors.ParserError):
                cells = parse(width)
        if cells is None or (b'"' in content and content.count(b"\n") > header_row + len(cells)):
            width = _check_rows(text, sep, header_row, width, usual=mode(map(len, body or [names])))
        cells = parse(width) if cells is None else cells

        # pandas gives every column the same mark, which counts only where the column's own cells bear it out.
        floats = [place for place in range(len(names)) if cells[place].dtype.kind == "f" and cells[place].any()]
        if not decimal and sep != "," and (unsure := [at for at in floats if proven_mark(columns[at]) != mark]):
            texts |= dict.fromkeys(unsure, "object")
            cells = parse(width)
    return name_cells(cells, names, header_row), header_row, sep


@contextmanager
def _decoding(content: bytes, encoding: str, newline: str | None = None) -> Iterator[io.TextIOWrapper]:
    try:
        yield io.TextIOWrapper(io.BytesIO(content), encoding=encoding, newline=newline)
    except (IndexError, KeyError):  # An unknown encoding raises their parent, LookupError, itself.
        raise
    except (LookupError, UnicodeError):
        raise refusal(
            "the text is not in the encoding {encoding!r}. Choose the one that the file was saved in: {japanese} "
            "for Japanese Excel, {western} for Western European Excel, {unicode} for Unicode Text, {utf8} for CSV "
            "UTF-8. Or save it as .xlsx.",
            encoding=encoding,
            **{use: Option("encoding", name) for use, name in ENCODINGS.items()},
        ) from None


def _find_separator(text: io.TextIOWrapper) -> str:
    """The one that splits the longest unbroken run of rows: a wrong one fails at the header. Failing all, a comma."""

    def fit(sep: str) -> tuple[int, int]:
        rows = [row for row in _top_rows(text, sep, TOP_ROWS) if "".join(row).strip(SEPARATORS + " ")]
        runs = [list(run) for is_split, run in groupby(rows, lambda row: len(row) > 1) if is_split]
        longest = max(runs, key=len, default=[])
        return len(longest), sum(bool(parse_number(cell)) for row in longest for cell in row)

    fits = {sep: fit(sep) for sep in SEPARATORS}
    return max(fits, key=fits.__getitem__) if any(map(any, fits.values())) else ","


def _has_row_names(names: Sequence[str], body: Rows, sep: str) -> bool:
    """R's write.table starts each row with a distinct name, and leaves that column out of the header."""
    one_more = {len(row) for row in body} == {len(names) + 1} and any(row[-1] for row in body)
    is_split_number = sep == "," and proven_mark(chain(*body)) != "."  # An unquoted 0,35 adds a field too.
    return one_more and len({row[0] for row in body}) == len(body) > 2 and not is_split_number


def _top_rows(text: io.TextIOWrapper, sep: str, count: int) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):  # Under the wrong separator, a quotation may never end.
        rows.extend(islice(_rows(text, sep), count))
    return rows


def _rows(text: io.TextIOWrapper, sep: str, *, below: int = 0, strict: bool = False) -> Iterator[list[str]]:
    """Wind the text to the end of row `below`, and give the rows from there on."""
    text.seek(0)
    list(islice(csv.reader(text, delimiter=sep, skipinitialspace=True), below))
    return csv.reader(text, delimiter=sep, skipinitialspace=True, strict=strict)


def _check_rows(text: io.TextIOWrapper, sep: str, header_row: int, named: int, usual: int) -> int:
    """Refuse an extra field, and a stray quotation mark, which swallows rows. Returns the greatest width."""
    width, number = named, header_row
    try:
        for number, row in enumerate(_rows(text, sep, below=header_row, strict=True), start=header_row + 1):
            width, extra = max(width, len(row)), next(filter(str.strip, row[named:]), "")
            # One comma too many may have split 0,35 and pushed an empty cell off the end.
            if extra or (sep == "," and len(row) > max(usual, named) and any(row)):
                message = tr_later(
                    "row {number} has {fields} fields but the header has {named}: the extra field is {extra!r}. "
                    'Put quotes around a value that holds {sep!r}, as in "0,35", or name the extra column.'
                )
                raise refusal(message, number=number, fields=len(row), named=named, extra=extra, sep=sep)
    except csv.Error:
        raise refusal(
            'a cell in row {row} opens with a quotation mark (") but does not end with one within {limit} '
            "characters. Remove the mark or close it.",
            row=number + 1,
            limit=count_text(csv.field_size_limit()),
        ) from None
    return width
