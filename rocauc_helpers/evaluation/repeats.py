"""Notice that one patient or customer fills several rows, which makes a sample look larger than it is."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..text import Note, Option, count_text, written_as
from .caution import caution

ROWS_READ = 20_000
COLUMNS_READ = 50
IDS_FOLLOWED = 100
LEAST_EVIDENCE = 8
MOST_STACKED = 30


def find_repeats(
    is_positive: NDArray, scores: dict[str, NDArray], others: pd.DataFrame, roles: dict[str, str]
) -> list[Note]:
    """A note if the table stacks several tables of the same cases, or if rows repeat and no unit was named."""
    names = dict.fromkeys([*(roles[role] for role in ("unit", "by") if role in roles), *others.columns[:COLUMNS_READ]])
    columns = {name: others[name] for name in names if name != roles.get("weight") and _is_plain(others[name])}
    if (notes := _long_table(columns)) or "unit" in roles:
        return notes
    columns.pop(roles.get("by", ""), None)
    return _repeated_rows(is_positive[:ROWS_READ], scores, columns)


def _is_plain(column: pd.Series) -> bool:
    """Cells that hold lists name no unit."""
    return column.dtype.kind != "O" or pd.api.types.is_hashable(tuple(column.tolist()))


def _long_table(columns: dict[str, pd.Series]) -> list[Note]:
    """Follow some IDs through the whole table, since one model's rows may all come before the next one's."""
    for name, ids in columns.items() if len(columns) > 1 else []:
        followed = ids.sample(min(len(ids), IDS_FOLLOWED), random_state=0).dropna().unique()
        if len(followed) < LEAST_EVIDENCE:
            continue
        rows = np.flatnonzero(ids.isin(followed))
        if not LEAST_EVIDENCE <= len(rows) - len(followed) <= MOST_STACKED * len(followed):
            continue
        for other, parts in columns.items():
            pairs = pd.DataFrame({"id": ids.iloc[rows].to_numpy(), "part": parts.iloc[rows].to_numpy()})
            count = pairs["part"].nunique(dropna=False)
            if count <= len(followed) and len(rows) >= 0.7 * count * len(followed) and not pairs.duplicated().any():
                return [caution("long_table", name=name, part=other, unit=Option("unit", name))]
    return []


def _repeated_rows(labels: NDArray, scores: dict[str, NDArray], columns: dict[str, pd.Series]) -> list[Note]:
    """Whether rows that share a score, or a value in another column, nearly always share their outcome too."""
    for name, column in columns.items():
        shares = _shares_positive(pd.factorize(column.iloc[:ROWS_READ])[0], labels)
        if _outweighs_the_mixed(min(np.sum(shares == 0), np.sum(shares == 1)), shares):
            sizes = written_as(count_text, rows=len(column), values=column.nunique())
            return [caution("repeated_rows", "column", name=name, unit=Option("unit", name), **sizes)]
    for name, values in scores.items():
        shares = _shares_positive(np.unique(values[:ROWS_READ], return_inverse=True)[1], labels)
        # A very good model's ties share their outcome too, but then so do the neighbouring scores.
        if _outweighs_the_mixed(np.sum(np.abs(np.diff(shares)) == 1), shares):
            return [caution("repeated_rows", "score", name=name, unit=Option("unit"))]
    return []


def _shares_positive(codes: NDArray, labels: NDArray) -> NDArray:
    """The share of positives for each value that occurs more than once; none if few rows have such a value."""
    sizes, positives = (np.bincount(codes + 1, weights)[1:] for weights in (None, labels))  # -1 is a missing value.
    repeated = (sizes > 1) & (sizes[sizes > 1].sum() > len(codes) / 5)
    return positives[repeated] / sizes[repeated]


def _outweighs_the_mixed(evidence: float, shares: NDArray) -> bool:
    return bool(evidence >= max(LEAST_EVIDENCE, 10 * int(np.sum((shares > 0) & (shares < 1)))))
