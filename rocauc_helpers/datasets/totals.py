"""Catch a row of totals that would otherwise pass for a case."""

import re

import numpy as np
import pandas as pd

from .spelling import fold

_TOTAL = re.compile(
    r"((grand |sub-? ?)?totals?|sum|average|mean|(gesamt|zwischen)?summe|gesamt(ergebnis)?|ergebnis|mittelwert"
    r"|[合総小]?計|集計|平均) ?:?"
)


def check_no_total(table: pd.DataFrame, name: str, scores: np.ndarray) -> None:
    """Refuse a first or last row that is called a total, or whose score is the sum of all the others."""
    for position, others in ((-1, scores[:-1]), (0, scores[1:])):
        row, score = table.iloc[position], scores[position]
        where = f"column {name!r}, row {row.name} holds {score:g}"
        remedy = "Delete the row if it is a total; if it is a case, move it between two others."
        for column, cell in row.items():
            # A word that other rows share is a category, not a caption.
            if _TOTAL.fullmatch(fold(cell)) and (table[column] == cell).sum() == 1:
                raise ValueError(f"{where}, in a row marked {cell!r}. {remedy}")
        # A few small whole numbers, or scores of both signs, add up to another score by chance.
        enough = np.count_nonzero(others) >= (3 if score % 1 else 6) and others.min() >= 0
        if enough and np.isclose(score, others.sum(), rtol=1e-3, atol=0):
            raise ValueError(f"{where}, the sum of the other rows. {remedy}")
