"""Read a user's CSV, TSV or xlsx file into a table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..text.languages import tr
from ..text.phrases import Phrase
from ..text.progress import with_clock
from .columns import to_numbers
from .csv_files import read_csv_cells, read_text_rows
from .sources import Source, check_format, read_source
from .spelling import TRUTH, fold, means_missing, parse_number
from .workbooks import is_workbook, read_sheet_cells, read_sheet_text, sheet_names


@dataclass(frozen=True)
class Grid:
    """Every cell of a file as text, with no header chosen. `rows[i]` is the spreadsheet's row i + 1."""

    rows: list[list[str]]
    sep: str | None  # None for a workbook.


def read_grid(source: Source, *, sheet: str | None = None, encoding: str = "utf-8-sig", sep: str | None = None) -> Grid:
    """Read a CSV, TSV or xlsx file cell for cell."""
    name, content = read_source(source)
    with naming(name):
        check_format(content)
        if is_workbook(content):
            return Grid(read_sheet_text(content, sheet), None)
        return Grid(*read_text_rows(content, encoding, sep))


def read_table(
    source: Source,
    *,
    sheet: str | None = None,
    encoding: str = "utf-8-sig",
    sep: str | None = None,
    decimal: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file, from a path or an upload, into a DataFrame indexed by spreadsheet row.

    Titles above the header and empty rows are skipped. A column of numbers becomes numbers however they are spelt;
    any other column keeps its text, without the spaces around it.

    >>> import io
    >>> read_table(io.BytesIO(b"Leads in March\\noutcome;score\\nwon;0,9\\nlost;35%\\n"))["score"].to_dict()
    {3: 0.9, 4: 0.35}
    """
    with with_clock(tr("Reading the file")):
        table = read_cells(source, sheet=sheet, encoding=encoding, sep=sep, decimal=decimal)
        for name in table.columns:
            table[name] = _typed(table[name])
    return table


def list_sheets(source: Source) -> list[str]:
    """The names of a workbook's visible sheets; none for a CSV file."""
    name, content = read_source(source)
    with naming(name):
        return sheet_names(content) if is_workbook(content) else []


def read_cells(
    source: Source,
    wanted: Sequence[str] = (),
    *,
    sheet: str | None,
    encoding: str,
    sep: str | None,
    decimal: str | None,
) -> pd.DataFrame:
    """The table under the `wanted` names, as the parser left it. Its `attrs` name the file and the decimal mark."""
    if decimal not in (None, ".", ","):
        raise ValueError(tr('decimal must be "." or ",", not {decimal!r}.', decimal=decimal))
    if sep is not None and not (isinstance(sep, str) and len(sep) == 1 and sep.isascii() and sep not in '"\r\n'):
        raise ValueError(
            tr('sep must be one ASCII character, such as ";", "\\t" or " " for runs of spaces, not {sep!r}.', sep=sep)
        )
    name, content = read_source(source)
    with naming(name):
        check_format(content)
        if is_workbook(content):
            table = read_sheet_cells(content, wanted, sheet)
        elif sheet is not None:
            raise ValueError(tr("this is a text file, so it has no sheet {sheet!r}. Leave out sheet=.", sheet=sheet))
        else:
            table = read_csv_cells(content, wanted, encoding, sep, decimal)
    table.attrs.update(file=name, decimal=decimal)
    return table


@contextmanager
def naming(file: str | Phrase) -> Iterator[None]:
    """Put the file's name in front of any complaint about its content."""
    try:
        yield
    except ValueError as error:
        raise ValueError(tr("{file}: {problem}", file=file, problem=error)) from None


def _typed(column: pd.Series) -> pd.Series:
    if column.dtype.kind == "O":
        column = column.astype(object)
        distinct = column.dropna().unique()
        if all(fold(cell) in TRUTH for cell in distinct) and column.notna().all():
            return column.map({cell: TRUTH[fold(cell)] for cell in distinct})
        with suppress(ValueError):  # Then it is text. Asking for it as a score names the cell that is no number.
            if parse_number(next((cell for cell in distinct if not means_missing(cell)), None)):
                column = pd.Series(to_numbers(column), index=column.index)
        if column.dtype.kind == "O":
            return column.map(lambda cell: (cell.strip() or np.nan) if isinstance(cell, str) else cell)
    if column.dtype.kind == "f" and ((column % 1 == 0) & (column.abs() < 2**53)).all():
        return column.astype("int64")
    return column
