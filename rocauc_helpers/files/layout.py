"""Find the table on a sheet: its header row, its column names and the rows that hold something."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import mode

import numpy as np
import pandas as pd

from ..text import refusal
from .spelling import fold, is_word, parse_number

TOP_ROWS = 200
Rows = Sequence[Sequence[str]]


def bare_name(name: object) -> str:
    """A column's name as it is compared: folded, and without the "(column B)" that tells twins apart."""
    return re.sub(r" ?\(column [a-z]+\)$", "", fold(name))


def holds_names(row: Sequence[str], wanted: Sequence[str]) -> bool:
    names = set(map(bare_name, wanted)) - {""}
    return bool(names) and len(row) > 1 and names <= set(map(fold, row))


def find_header(rows: Rows, wanted: Sequence[str], header: int | None) -> int | None:
    """The spreadsheet's number for the header's row: the one given, or the first that holds the `wanted` names."""
    if header is not None:
        return header if header <= len(rows) else None
    named = (number for number, row in enumerate(rows, start=1) if holds_names(row, wanted))
    return next(named, None) or _row_of_names(rows)


def _row_of_names(rows: Rows) -> int | None:
    """The row of names with the most cases below it, or else the first row that is as wide as the table."""
    filled = {}
    for at, row in enumerate(rows):
        cells = {place: fold(cell) for place, cell in enumerate(row) if cell.strip()}
        if any(place > 0 for place in cells) and row not in rows[:at]:
            filled[at + 1] = cells
    if not filled:
        return None
    last_place = mode(max(cells) for cells in reversed(filled.values()))
    seen = Counter(cell for cells in filled.values() for cell in cells.items())
    numbers = {row: {place for place, cell in cells.items() if parse_number(cell)} for row, cells in filled.items()}
    numeric = {place for places in numbers.values() for place in places}

    def is_names(cells: dict[int, str]) -> bool:
        """Mostly words, one of them above numbers, or pandas' ",0,1,2". A case's label recurs in its column."""
        words = {place for place, cell in cells.items() if is_word(cell) and cell[0] not in "(["}  # Not units.
        named = len(words) > max(1, len(cells) / 2) and bool(words & numeric)
        numbered = all(cell == str(place - 1) for place, cell in cells.items())
        spans = max(cells) >= last_place - 1  # R leaves one name out.
        return (named or numbered) and spans and all(seen[cell] == 1 for cell in cells.items())

    starts = [row for row, cells in filled.items() if is_names(cells)]
    blocks = pairwise([*starts, len(rows) + 1])
    cases = {start: sum(start < row < end for row in numbers if numbers[row]) for start, end in blocks}
    if any(cases.values()):
        return max(cases, key=cases.__getitem__)
    first, cells = next((row, cells) for row, cells in filled.items() if max(cells) >= last_place)
    words = [seen[cell] for cell in cells.items() if is_word(cell[1])]
    by_pandas = min(cells) > 0 or list(cells.values()) == list(map(str, cells))  # As in ",0,1,2" and "0,1,2".
    return first if set(words) == {1} or (by_pandas and not words) else None


def name_cells(cells: pd.DataFrame, header: Sequence[str], header_row: int) -> pd.DataFrame:
    """Give the cells below a header their names and row numbers, and leave out empty rows and unnamed empty columns."""
    cells.index = pd.RangeIndex(header_row + 1, header_row + 1 + len(cells), name="row")
    empty = np.ones(len(cells), dtype=bool)
    for place in sorted(cells, key=lambda place: cells[place].dtype.kind == "O"):  # Numbers are quicker to check.
        if empty.any():
            empty &= cells[place].isna().to_numpy()
    if empty.all():
        raise refusal("there is no data below the header in row {header_row}.", header_row=header_row)
    cells = cells[~empty] if empty.any() else cells

    given = [" ".join(cell.replace("\ufeff", "").split()) for cell in header]
    given += [""] * (cells.shape[1] - len(given))
    names = {}  # Code refers to a column by these names, so they are the same in every language.
    for place, name in enumerate(given):
        if name:
            names[place] = name if given.count(name) == 1 else f"{name} (column {_column_letter(place)})"
        elif cells[place].notna().any() and (names or not _is_row_index(cells[place])):
            names[place] = f"(column {_column_letter(place)})"
    return cells[list(names)].rename(columns=names)


def _is_row_index(column: pd.Series) -> bool:
    top = column.iloc[:TOP_ROWS]
    return top.is_unique and all(re.fullmatch(r"(0|[1-9]\d*)(\.0)?", str(cell)) for cell in top)


def _column_letter(place: int) -> str:
    """A for 0, Z for 25, AA for 26."""
    return (_column_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
