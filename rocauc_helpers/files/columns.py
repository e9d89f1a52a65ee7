"""Find a column of a table, and read it as numbers or as names."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from numbers import Real

import numpy as np
import pandas as pd

from ..text import Option, refusal, score_text, tr, tr_later
from .layout import bare_name
from .spelling import EXCEL_ERROR, as_shown, fold, label_meaning, means_missing, parse_number, to_floats


@dataclass(frozen=True)
class Names:
    """A column of labels, groups or units, with the spellings of each name joined."""

    codes: np.ndarray  # Each row's position in `names`, or -1 if it has none.
    names: list[Hashable]
    joined: list[list[Hashable]]  # The spellings of each name that has several.


def find_column(table: pd.DataFrame, name: str) -> pd.Series:
    """The column of that name, in any letter case and spacing."""
    if name in table.columns:
        return table[name]
    matches = [column for column in table.columns if fold(name) in (fold(column), bare_name(column))]
    if len(matches) == 1:
        return table[matches[0]]
    choices = ", ".join(map(repr, matches or table.columns))
    if matches:
        raise refusal("several columns are called {name!r}. Choose one of {choices}.", name=name, choices=choices)
    raise refusal("there is no column {name!r}. The columns are {columns}.", name=name, columns=choices)


def refusal_of_cell(column: pd.Series, is_bad: np.ndarray, problem: str, **details: object) -> ValueError:
    """`problem` is a sentence with a {place} and a {cell}, which are those of the first bad row."""
    at = int(is_bad.argmax())
    place = tr("column {column!r}, row {row}", column=column.name, row=column.index[at])
    return refusal(problem, place=place, cell=str(column.iloc[at]), **details)


def to_names(column: pd.Series, meaning_of: Callable[[object], Hashable] = fold) -> Names:
    """Cells are one name if they differ only in letter case, width or spacing. 0389 and 389 are two."""
    codes, distinct = pd.factorize(column)
    cells = pd.Series(list(map(as_shown, distinct.tolist())), dtype=object)
    meanings = cells.map(meaning_of).astype(object)
    is_name = ~cells.map(means_missing).astype(bool)
    # NA or None can be a name, but not beside numbers or two other names.
    if meanings[is_name].nunique() < 2 and all(isinstance(label_meaning(cell), str) for cell in cells[is_name]):
        is_name = cells.map(lambda cell: fold(cell) != "" and not EXCEL_ERROR.fullmatch(fold(cell))).astype(bool)
    places = pd.Series(pd.factorize(meanings.where(is_name))[0])
    names = [cell.strip() if isinstance(cell, str) else cell for cell in cells[is_name & ~places.duplicated()]]
    joined = [list(each) for _, each in cells[is_name & places.duplicated(keep=False)].groupby(places)]
    return Names(np.append(places, -1)[codes], names, joined)  # An empty cell has the code -1: the last entry.


def to_labels(column: pd.Series) -> tuple[np.ndarray, list[Hashable]]:
    """The codes and the names of labels, for which 1, 1.0 and TRUE are one as well."""
    found = to_names(column, label_meaning)
    return found.codes, [name if isinstance(meant := label_meaning(name), str) else meant for name in found.names]


def to_numbers(column: pd.Series, decimal: str | None = None, sep: str | None = None) -> np.ndarray:
    """A column as floats, with NaN where a value is missing. Its own cells, or `decimal`, decide its decimal mark."""
    if pd.api.types.is_numeric_dtype(column):
        return column.to_numpy(dtype=float)
    cells = np.asarray(column, dtype=object)
    is_number = np.array([type(cell) is not str and isinstance(cell, Real | Decimal) for cell in cells])  # Or NaN.
    values = np.where(is_number, cells, np.nan).astype(float)
    texts = np.array(list(map(str, np.where(is_number, "", cells))), dtype=object)

    refuse = partial(refusal_of_cell, column)

    # 0,35 and 0,72 have the shape 0,11. A million cells have few shapes, so each shape is judged once.
    joined = "\0".join(texts).translate(str.maketrans("23456789", "1" * 8)).replace("10", "11")
    codes, shapes = pd.factorize(np.array(joined.split("\0"), dtype=object))
    numbers = {code: number for code, shape in enumerate(shapes) if (number := parse_number(shape))}
    if words := [code for code, shape in enumerate(shapes) if code not in numbers and not means_missing(shape)]:
        problem = tr_later(
            "{place} holds {cell!r}, which is not a number. Correct the cell, or delete the row if it is not a case."
        )
        if not numbers and not np.isfinite(values).any():
            problem = tr_later(
                "{place} holds {cell!r}, and the column has no numbers. If it holds bands such as low, mid and high, "
                "number them 1, 2 and 3."
            )
        raise refuse(codes == words[0], problem)

    # 1,234 follows the column's other cells that hold a comma. Between commas, a point alone is a decimal point.
    proven = {held: {n.fits for n in numbers.values() if held in n.holds} - {".,"} for held in ".,"} | {"": {"."}}
    if sep == "," and not proven["."] and not any("," in number.holds for number in numbers.values()):
        proven["."] = {"."}
    marks = {}
    for code, number in numbers.items():
        choices = {decimal} if decimal else proven[number.holds] if number.fits == ".," else {number.fits}
        if decimal and decimal not in number.fits:
            problem = tr_later(
                "{place} holds {cell!r}, which is no number with {mark}. Correct the cell or the option."
            )
            raise refuse(codes == code, problem, mark=Option("decimal", decimal))
        if len(choices) != 1:
            readings = sorted((to_floats([texts[codes == code][0]], mark)[0] for mark in ".,"), key=abs)
            low, high = (score_text(reading, within=0) for reading in readings)
            problem = tr_later(
                "{place} holds {cell!r}, which could mean {low} or {high}. Say which is the decimal mark, with {point} "
                "or {comma}."
            )
            point, comma = Option("decimal", "."), Option("decimal", ",")
            raise refuse(codes == code, problem, low=low, high=high, point=point, comma=comma)
        (marks[code],) = choices
    for mark in set(marks.values()):
        rows = np.isin(codes, [code for code in marks if marks[code] == mark])
        values[rows] = to_floats(texts[rows], mark)

    if unit := next((number.unit for number in numbers.values() if number.unit), ""):
        other = np.isin(codes, [code for code, number in numbers.items() if number.unit not in ("", unit)])
        bare = ~np.isin(codes, [code for code, number in numbers.items() if number.unit])
        # Beside 35%, a bare 0.4 is a share, but a bare 40 may have lost its %.
        if (odd := other | (bare & (np.abs(values) > 1) & (unit == "%"))).any():
            problem = tr_later(
                "{place} holds {cell!r}, but other cells are in {unit}. Write the whole column in one unit."
            )
            raise refuse(odd, problem, unit=unit)
    return values
