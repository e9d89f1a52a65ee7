"""Notice rows of totals that pass for cases."""

import re

import numpy as np
import pandas as pd

from ..text import Note, abridged, score_text, tr_later
from .spelling import fold

MOST_NAMED = 30
_WORDS = ["total", "sum", "average", "mean", "gesamt", "ergebnis", "mittelwert", "計", "平均"]
_WORD = r"((sub-?)?totals?|sum|average|mean|(gesamt|zwischen)?summe|gesamt|(gesamt|teil)?ergebnis|mittelwert)"
_CAPTION = re.compile(rf"\W*((\S+ ){{0,3}}{_WORD}|{_WORD}:?( \S+){{1,3}}|.{{0,20}}([合総小集]計|平均)|(.+ )?計)\W*")
_ROUNDING = 1e-3


@np.errstate(over="ignore", invalid="ignore")
def find_totals(cells: pd.DataFrame, scores: dict[str, np.ndarray]) -> list[Note]:
    """A note on the rows that are captioned as totals, or on a first or last row that sums the others."""
    found: dict[int, str] = {}
    for _, column in cells.items():
        found |= _captions(column) if column.dtype.kind == "O" else {}
    if found:
        rows = [f"{cells.index[at]} ({found[at]!r})" for at in sorted(found)]
        message = tr_later("These rows look like totals, but were read as cases: {rows}. Delete any that is a total.")
        return [Note("total_rows", message, rows=abridged(rows, MOST_NAMED))]

    for name, values in scores.items():
        for at, others in ((-1, values[:-1]), (0, values[1:])):
            # Scores of both signs, or a few small whole numbers, add up to another score by chance.
            adds_up = abs(values[at] - others.sum()) < _ROUNDING * values[at] and others.min() >= 0
            if adds_up and np.count_nonzero(others) >= (3 if (others % 1).any() else 6):
                message = tr_later(
                    "Column {name!r}, row {row} holds {score}, the sum of the other rows. It was read as a case. "
                    "Delete the row if it is a total."
                )
                return [Note("total_rows", message, name=name, row=cells.index[at], score=score_text(values[at]))]
    return []


def _captions(column: pd.Series) -> dict[int, str]:
    """The captions in a column, by position. One that fills neighbouring rows is a category, such as "Average"."""
    cells = column.cat.categories if isinstance(column.dtype, pd.CategoricalDtype) else column
    text = "\n".join(map(str, cells.tolist())).casefold()
    if not any(word in text for word in _WORDS):  # Far quicker than a look at each cell.
        return {}
    codes, distinct = pd.factorize(column.astype(str))
    captions = {code for code, cell in enumerate(distinct) if _CAPTION.fullmatch(fold(cell))}
    captions -= set(codes[1:][codes[1:] == codes[:-1]])
    return {int(at): distinct[codes[at]].strip() for at in np.flatnonzero(np.isin(codes, list(captions)))}
