"""Read a user's CSV, TSV or xlsx file into a table."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from numbers import Integral

import numpy as np
import pandas as pd

from ..metrics.inputs import check_choice
from ..text import Option, Phrase, refusal, tr_later
from .columns import to_numbers
from .csv_files import read_csv_cells, read_text_rows
from .sources import Source, check_format, read_source
from .spelling import TRUTH, fold, is_word
from .workbooks import is_workbook, read_sheet_cells, read_sheet_text, sheet_names


@dataclass(frozen=True)
class Table:
    """The cells below a header, indexed by spreadsheet row, and what it takes to read them as numbers."""

    name: str | Phrase
    cells: pd.DataFrame
    decimal: str | None = None
    sep: str | None = None
    header_row: int | None = None


def read_table(
    source: Source,
    *,
    sheet: str | None = None,
    encoding: str = "utf-8-sig",
    sep: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file, from a path or an upload, into a DataFrame indexed by spreadsheet row.

    Titles above the header and empty rows are skipped; `header` is the spreadsheet's number for the header's row. A
    column of numbers becomes numbers however they are spelt. Any other keeps its text, and so do codes such as 0389.

    >>> import io
    >>> read_table(io.BytesIO(b"Leads in March\\noutcome;score\\nwon;0,9\\nlost;35%\\n"))["score"].to_dict()
    {3: 0.9, 4: 0.35}
    """
    return typed_cells(open_table(source, sheet=sheet, encoding=encoding, sep=sep, decimal=decimal, header=header))


def typed_cells(table: Table) -> pd.DataFrame:
    return pd.DataFrame({name: _typed(column, table) for name, column in table.cells.items()})


def read_grid(source: Source, sheet: str | None = None, encoding: str = "utf-8-sig") -> tuple[list[list[str]], str]:
    """Every cell of a file as text, with no header chosen, and its separator. A workbook has none."""
    name, content = read_source(source)
    with naming(name):
        check_format(content)
        return (read_sheet_text(content, sheet), "") if is_workbook(content) else read_text_rows(content, encoding)


def list_sheets(source: Source) -> list[str]:
    """The names of a workbook's visible sheets; none for a CSV file."""
    name, content = read_source(source)
    with naming(name):
        return sheet_names(content) if is_workbook(content) else []


def open_table(
    source: Source,
    wanted: Sequence[str] = (),
    as_text: Sequence[str] = (),
    *,
    sheet: str | None = None,
    encoding: str = "utf-8-sig",
    sep: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
) -> Table:
    """The table whose header holds the `wanted` names. The columns `as_text` stay as they stand in the file."""
    _check_options(sep, decimal, header)
    name, content = read_source(source)
    with naming(name):
        check_format(content)
        if is_workbook(content):
            cells, header, sheet = read_sheet_cells(content, wanted, as_text, sheet, header)
            return Table(Phrase("{file}, sheet {sheet!r}", file=name, sheet=sheet), cells, decimal, None, header)
        if sheet is not None:
            raise refusal("this is a text file, so it has no sheets. Leave out {sheet}.", sheet=Option("sheet"))
        cells, header, sep = read_csv_cells(content, wanted, as_text, encoding, sep, decimal, header)
        return Table(name, cells, decimal, sep, header)


@contextmanager
def naming(file: str | Phrase) -> Iterator[None]:
    """Put the file's name in front of any complaint about its content."""
    try:
        yield
    except ValueError as error:
        raise refusal("{file}: {problem}", file=file, problem=error) from None


def _check_options(sep: object, decimal: object, header: object) -> None:
    if decimal is not None:
        check_choice(decimal, "decimal", [".", ","])
    if sep is not None and not (isinstance(sep, str) and len(sep) == 1 and sep.isascii() and sep not in '"\r\n'):
        problem = tr_later('{option} must be one ASCII character, such as ";" or " " for spaces, not {value!r}.')
        raise refusal(problem, option=Option("sep"), value=sep)
    if header is not None and (not isinstance(header, Integral) or int(header) < 1):
        problem = tr_later("{option} must be a row's number in the spreadsheet, counting from 1, not {value!r}.")
        raise refusal(problem, option=Option("header"), value=header)


def _typed(column: pd.Series, table: Table) -> pd.Series:
    if isinstance(column.dtype, pd.CategoricalDtype):  # Each value is read once.
        codes, distinct = pd.factorize(column, use_na_sentinel=False)
        return _typed(pd.Series(distinct, dtype=object), table).take(codes).set_axis(column.index)
    if column.dtype.kind == "O":
        cells = [(cell.strip() or np.nan) if type(cell) is str else cell for cell in column.tolist()]
        column = pd.Series(cells, index=column.index, dtype=object)
        if all(fold(cell) in TRUTH for cell in cells):
            return column.map(lambda cell: TRUTH[fold(cell)])
        if not any(is_word(str(cell)) for cell in cells[:10]):
            column = _as_numbers(column, "\n".join(["", *map(str, cells), ""]), table)
    if column.dtype.kind == "f" and ((column % 1 == 0) & (column.abs() < 2**53)).all():
        return column.astype("int64")
    return column.infer_objects()


def _as_numbers(column: pd.Series, lines: str, table: Table) -> pd.Series:
    """The column stays text if numbers would lose what tells its cells apart: 0389, 18 digits, 2026.10 and 2026.1."""
    tenths = set(re.findall(r"\n([1-9]\d*[.,][1-9])0(?=\n)", lines)) if "." in lines or "," in lines else set()
    if re.search(r"\n(0\d+|\d{16,})\n", lines) or (tenths and column.isin(tenths).any()):
        return column
    if lines.replace("\n", "").isdecimal():
        return pd.Series(column.to_numpy(dtype=object).astype(np.int64), index=column.index)  # The quick, usual case.
    with suppress(ValueError):  # Then it is text. Asking for it as a score names the cell that is no number.
        if not np.isnan(numbers := to_numbers(column, table.decimal, table.sep)).all():
            return pd.Series(numbers, index=column.index)
    return column
