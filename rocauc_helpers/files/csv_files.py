"""Read the cells of a text file: find the header in the top rows, then let pandas parse the rest."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby, islice, zip_longest
from statistics import mode
from typing import IO, Any

import pandas as pd

from ..text.languages import sentences, tr, tr_later
from ..text.numbers import count_text
from .layout import TOP_ROWS, find_headers, name_cells
from .spelling import means_missing, parse_number, percent_as_exponent, proven_mark

SEPARATORS = "\t;|,"  # A tie goes to the earlier one, because commas also turn up inside numbers and titles.
_ENCODINGS = tr_later(
    'Choose the one that the file was saved in: encoding="cp932" for Japanese Excel, "cp1252" for Western European '
    'Excel, "utf-16" for Unicode Text, "utf-8-sig" for CSV UTF-8. Or save it as .xlsx.'
)
_OPTIONS: dict[str, Any] = {
    "keep_default_na": False,  # None and NA can be labels.
    "skip_blank_lines": False,  # Rows keep the numbers that a spreadsheet shows.
    "skipinitialspace": True,
    "low_memory": False,  # In chunks, a column can get several types, and an extra field can go unnoticed.
}
if tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1):
    _OPTIONS["float_precision"] = "round_trip"  # The default drops a float's last digits, which merges close scores.


def read_csv_cells(
    content: bytes, wanted: Sequence[str], encoding: str, sep: str | None, decimal: str | None
) -> pd.DataFrame:
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding=encoding)
    except LookupError:
        raise ValueError(
            sentences(tr("there is no encoding {encoding!r}.", encoding=encoding), tr(_ENCODINGS))
        ) from None
    try:
        return _read(text, content, *_find_layout(text, wanted, sep), decimal)
    except UnicodeError:
        problem = tr("the text is not in the encoding {encoding!r}.", encoding=encoding)
        raise ValueError(sentences(problem, tr(_ENCODINGS))) from None


def read_text_rows(content: bytes, encoding: str, sep: str | None) -> tuple[list[list[str]], str]:
    """Every cell as it stands, and the separator."""
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding=encoding, newline="")
        sep = sep or find_separator(text)
        text.seek(0)
        lines = text.readlines()
    except (LookupError, UnicodeError):
        problem = tr("the text is not in the encoding {encoding!r}.", encoding=encoding)
        raise ValueError(sentences(problem, tr(_ENCODINGS))) from None
    _check_rows(text, sep, 0, len(content), len(content))
    return list(csv.reader(lines, delimiter=sep)), sep


def find_separator(text: io.TextIOWrapper) -> str:
    """The one that splits the longest unbroken run of rows: a wrong one fails at the header. Failing all, a comma."""

    def fit(sep: str) -> tuple[int, int]:
        rows: list[list[str]] = []
        with suppress(csv.Error):  # Under the wrong separator, a quotation may never end.
            rows.extend(row for row in islice(_rows(text, sep), TOP_ROWS) if "".join(row).strip(SEPARATORS + " "))
        runs = [list(run) for is_split, run in groupby(rows, lambda row: len(row) > 1) if is_split]
        longest = max(runs, key=len, default=[])
        return len(longest), sum(bool(parse_number(cell)) for row in longest for cell in row)

    fits = {sep: fit(sep) for sep in SEPARATORS}
    return max(fits, key=fits.__getitem__) if any(map(any, fits.values())) else ","


def _find_layout(text: io.TextIOWrapper, wanted: Sequence[str], sep: str | None) -> tuple[str, list[list[str]], int]:
    """The separator, the top rows, and the number of the header's row."""
    tops: dict[str, list[list[str]]] = {}
    for choice in sep or SEPARATORS + " ":
        top = tops[choice] = []
        with suppress(csv.Error):  # Under the wrong separator, a quotation may never end.
            top.extend(islice(_rows(text, choice), TOP_ROWS))
    found = find_headers({choice: tops[choice] for choice in sep or SEPARATORS}, wanted)

    def fit(choice: str) -> tuple[bool, int]:
        """Under the wrong separator, a case such as won,0.9,web|2024 passes for the header, and numbers stay joined."""
        header, *body = tops[choice][found[choice] :]
        joined = any(re.search(r"\d[\t;|,]|[\t;|,]\d", cell) and not parse_number(cell) for cell in header)
        return not joined, sum(bool(parse_number(cell)) for row in body if len(row) > 1 for cell in row)

    if not found:
        if not sep and find_headers({" ": tops[" "]}, wanted):
            raise ValueError(tr('the columns seem to be separated by spaces. To read them so, use sep=" ".'))
        raise ValueError(
            tr(
                "found no header in the first {top_rows} rows. A table needs a row that names two or more columns. "
                "They may be separated by commas, semicolons, tabs or |, or by the character that you give as sep=.",
                top_rows=TOP_ROWS,
            )
        )
    best = max(found, key=fit) if len(found) > 1 else min(found)
    return best, tops[best], found[best] + 1


def _read(
    text: io.TextIOWrapper, content: bytes, sep: str, top: list[list[str]], header_row: int, decimal: str | None
) -> pd.DataFrame:
    header, body = top[header_row - 1], [row for row in top[header_row:] if "".join(row).strip()]
    columns = [set(column) for column in zip_longest(*body, fillvalue="")]
    proven = proven_mark(chain(*columns))
    # R's write.table starts each row with a distinct name, and leaves that column out of the header.
    if {len(row) for row in body} == {len(header) + 1} and any(columns[-1]) and len(columns[0]) == len(body) > 2:
        _rows(text, sep, below=header_row)
        if sep != "," or (text.read(1) == '"' and proven == "."):  # An unquoted 0,35 also adds a field to each row.
            header = ["", *header]
    mark = decimal or ("." if sep == "," else proven) or "\x01"  # With no known mark, 1.234 stays text.

    # pandas gives every column the same mark, so it is trusted only with those whose own top rows bear it out.
    is_given = bool(decimal) or sep == ","
    numeric = [at for at, cells in enumerate(columns[: len(header)]) if not any(map(_is_word, cells))]
    if is_given or not proven:
        sure = [at for at in numeric if {mark, "%"} & {*"".join(columns[at])}]
    else:
        sure = [at for at in numeric if proven_mark(columns[at]) == mark]

    def parse(width: int, dtype: dict[int, Any]) -> pd.DataFrame:
        options: dict[str, Any] = _OPTIONS | {"sep": sep, "names": range(width), "dtype": dtype, "decimal": mark}
        _rows(text, sep, below=header_row)
        if len(top) == TOP_ROWS and (cells := _parse_long(text, {at: columns[at] for at in sure}, options)) is not None:
            return cells
        _rows(text, sep, below=header_row)
        return pd.read_csv(text, na_values=[""], **options)

    # Text with few values, such as labels, is far quicker to read and compare as a category.
    few = [at for at, cells in enumerate(columns[: len(header)]) if len(cells) < min(20, len(body) / 2)]
    dtype = {at: "category" for at in few if all(map(_is_word, columns[at]))}
    cells, width = None, len(header)
    # pandas would take an extra field in the first row for an index; further down, it raises an error.
    if all(len(row) <= width for row in top[header_row:]):
        with suppress(pd.errors.ParserError):
            cells = parse(width, dtype)
    if cells is None or (b'"' in content and content.count(b"\n") > header_row + len(cells)):
        width = _check_rows(text, sep, header_row, width, usual=mode(map(len, body or [header])))
    cells = parse(width, dtype) if cells is None else cells
    unsure = [at for at in range(width) if cells[at].dtype.kind == "f" and at not in sure and cells[at].any()]
    if unsure and not is_given:
        cells = parse(width, dtype | dict.fromkeys(unsure, "object"))
    table = name_cells(cells, header, header_row)
    table.attrs.update(sep=sep, proven_mark=proven)
    return table


def _parse_long(text: IO[str], numbers: dict[int, set[str]], options: dict[str, Any]) -> pd.DataFrame | None:
    """Let pandas take NA and % in the columns of `numbers`, which is far quicker. None if that could hide anything."""
    percent, signs = [at for at, top in numbers.items() if "%" in "".join(top)], 0
    if percent:
        rest = text.read()
        text, signs = io.StringIO(percent_as_exponent(rest)), rest.count("%")
    gaps = ["NA", "N/A", "#N/A", "NaN", "nan", "NULL", "None", "-"]
    cells = pd.read_csv(text, na_values={at: ["", *gaps * (at in numbers)] for at in options["names"]}, **options)
    if any(cells[at].dtype.kind != "f" for at in percent) or cells[percent].count().sum() != signs:
        return None  # Some cell lacks its %, or another column has one.
    with_gaps = [cells[at] for at in numbers if cells[at].hasnans]
    if any(column.dtype.kind == "O" for column in with_gaps) or (cells[percent].abs() > 1).any(axis=None):
        return None  # A column of text keeps its NA, and a bare 40 may have lost its %.
    if with_gaps and cells.isna().all(axis=1).any():
        text.seek(0)
        blank = f'[{re.escape(options["sep"])}" ]*'
        if re.search(f"(?m)^{blank}(({'|'.join(gaps)}){blank})+$", text.read()):
            return None  # A row of nothing but NA would pass for an empty one.
    return cells


def _is_word(cell: str) -> bool:
    return not (means_missing(cell) or parse_number(cell))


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
                raise ValueError(
                    tr(
                        "row {number} has {fields} fields but the header has {named}: the extra field is {extra!r}. "
                        'Put quotes around a value that holds {sep!r}, as in "0,35", or name the extra column.',
                        number=number,
                        fields=len(row),
                        named=named,
                        extra=extra,
                        sep=sep,
                    )
                )
    except csv.Error:
        raise ValueError(
            tr(
                'a cell in row {row} opens with a quotation mark (") but does not end with one within {limit} '
                "characters. Remove the mark or close it.",
                row=number + 1,
                limit=count_text(csv.field_size_limit()),
            )
        ) from None
    return width
