"""Take the labels and the scores out of a user's table."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..metrics.inputs import LARGEST_EXACT_INTEGER, number_bands, positive_class, warn
from ..text import Note, Option, abridged, count_text, refusal, sentences, tr, tr_later
from .columns import Names, find_column, refusal_of_cell, to_labels, to_names, to_numbers
from .sources import Source
from .spelling import TRUTH, as_shown, fold, label_meaning
from .tables import Table, naming, open_table, typed_cells
from .totals import find_totals


@dataclass(frozen=True)
class Cases:
    """The rows of a table that were kept, and their labels, scores and units in the same order."""

    cells: pd.DataFrame
    y_true: np.ndarray
    scores: dict[str, np.ndarray]  # By the name that the table gives each column.
    class_names: tuple[str, str]  # Positive, then negative.
    units: Names | None
    notes: list[Note]


def read_scores(
    source: Source,
    *,
    label: str,
    score: str | Sequence[str],
    pos_label: object = None,
    sheet: str | None = None,
    encoding: str = "utf-8-sig",
    sep: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    drop_missing: bool = False,
) -> tuple[np.ndarray, np.ndarray]:
    """Read `y_true` (bool) and `y_score` (float) from a CSV, TSV or xlsx file, given as a path or an upload.

    `label` and `score` are column names. A list for `score` gives one column of `y_score` per name. `pos_label` is
    needed unless the labels are 0/1, -1/1 or TRUE/FALSE, and `sep`, `decimal` or `header` where a message asks for it.
    A row without a label or a score is refused, or with `drop_missing=True` left out and counted in a warning.

    >>> import io
    >>> file = io.BytesIO(b"outcome,probability\\nwon,0.9\\nlost,35%\\n")
    >>> read_scores(file, label="outcome", score="probability", pos_label="won")
    (array([ True, False]), array([0.9 , 0.35]))
    """
    names = list(score) if pd.api.types.is_list_like(score) else [str(score)]
    table = open_table(source, [label, *names], sheet=sheet, encoding=encoding, sep=sep, decimal=decimal, header=header)
    cases = _cases_with_warnings(table, label, names, pos_label, drop_missing)
    y_score = np.column_stack([cases.scores[str(find_column(table.cells, name).name)] for name in names])
    return cases.y_true, y_score if pd.api.types.is_list_like(score) else y_score[:, 0]


def read_cases(
    source: Source, *, label: str, pos_label: object = None, drop_missing: bool = False, **reading: Any
) -> tuple[np.ndarray, pd.DataFrame]:
    """Read `y_true` as `read_scores` does, and every other column as `read_table` does, to fit a model on.

    >>> import io
    >>> y_true, table = read_cases(io.BytesIO(b"outcome,age\\nWon,30\\nlost,41\\n"), label="outcome", pos_label="won")
    >>> y_true, table["age"].tolist()
    (array([ True, False]), [30, 41])
    """
    table = open_table(source, [label], **reading)
    cases = _cases_with_warnings(table, label, None, pos_label, drop_missing)
    others = cases.cells.drop(columns=find_column(cases.cells, label).name)
    return cases.y_true, typed_cells(replace(table, cells=others))


def _cases_with_warnings(table: Table, *options: Any) -> Cases:
    with naming(table.name):
        cases = find_cases(table, *options)
    for note in cases.notes:
        warn(tr("{file}: {problem}", file=table.name, problem=note))
    return cases


def find_cases(
    table: Table,
    label: str,
    score: Sequence[str] | None,
    pos_label: object,
    drop_missing: bool,
    unit: str | None = None,
) -> Cases:
    """`read_scores` for a table that has already been read. With `unit`, a row needs a value in that column too."""
    cells, notes = table.cells, []
    outcomes, *models = [find_column(cells, name) for name in [label, *(score or ())]]
    if score == [] or any(model.name == outcomes.name for model in models):
        raise refusal("{score} must name one or more columns other than the label's.", score=Option("score"))
    codes, labels = to_labels(outcomes)
    scores = {str(model.name): _to_scores(model, table) for model in models}
    gaps = {outcomes.name: codes < 0} | {model.name: np.isnan(scores[str(model.name)]) for model in models}
    units = None
    if unit is not None:
        units = to_names(column := find_column(cells, unit))
        gaps[column.name] = gaps.get(column.name, False) | (units.codes < 0)

    if (missing := np.logical_or.reduce(list(gaps.values()))).any():
        if not drop_missing or missing.all():
            raise ValueError(_describe_gaps(cells, gaps, missing))
        message = tr_later("Left out {count:,} of {total:,} rows that have no value for {columns} (row {rows}).")
        names = " / ".join(repr(name) for name, gap in gaps.items() if gap.any())
        rows = abridged(cells.index[missing][:6].tolist())
        notes.append(Note("rows_left_out", message, count=missing.sum(), total=len(cells), columns=names, rows=rows))
        cells, codes = cells[~missing], codes[~missing]
        scores = {name: values[~missing] for name, values in scores.items()}
        units = units and replace(units, codes=units.codes[~missing])

    counts = {labels[code]: cases for code, cases in enumerate(np.bincount(codes)) if cases}
    spelt = {label_meaning(found): found for found in counts}
    positive = positive_class(
        list(counts),
        None if pos_label is None else spelt.get(label_meaning(pos_label), pos_label),
        counts.__getitem__,
        tr("column {column!r}", column=outcomes.name),
        lambda found: cells.index[codes == labels.index(found)][0],
    )
    classes = sorted(counts, key=lambda found: found != positive)
    first, second = (found if isinstance(found, str) else f"{outcomes.name} = {found}" for found in classes)
    notes += find_totals(cells.drop(columns=[outcomes.name, *scores]), scores)
    return Cases(cells, codes == labels.index(positive), scores, (first, second), units, notes)


def _to_scores(column: pd.Series, table: Table) -> np.ndarray:
    if (bands := number_bands(column)) is not column:
        return bands
    if column.dtype.kind == "O" and all(fold(cell) in TRUTH or pd.isna(cell) for cell in column):
        column = column.astype(object).map(lambda cell: TRUTH.get(fold(cell))).astype(float)
    scores = to_numbers(column, table.decimal, table.sep)
    unfit = np.abs(scores) >= LARGEST_EXACT_INTEGER if column.dtype.kind in "iu" else np.isinf(scores)
    if unfit.any():
        problem = tr_later(
            "{place} holds {cell!r}, which is too large to be a score. Use smaller ones in the same order."
        )
        raise refusal_of_cell(column, unfit, problem)
    return scores


def _describe_gaps(cells: pd.DataFrame, gaps: dict[Hashable, np.ndarray], missing: np.ndarray) -> str:
    first = int(missing.argmax())
    name = next(name for name, gap in gaps.items() if gap[first])
    cell = cells[name].iloc[first]
    problem = tr_later("column {name!r}, row {number} holds {cell!r} instead of a value (the row reads: {row}).")
    if pd.isna(cell):
        problem = tr_later("column {name!r}, row {number} has no value (the row reads: {row}).")
    row = ", ".join(str(as_shown(other))[:30] for other in cells.iloc[first].dropna().iloc[:6])
    remedy = tr("Fill in or delete those rows, or use {option}.", option=Option("drop_missing", True))
    if missing.all():
        remedy = tr("If the cells hold formulas, open the workbook and save it to store their results.")
    count, total = count_text(missing.sum()), count_text(len(cells))
    extent = tr("Values are missing in {count} of {total} rows.", count=count, total=total)
    return sentences(tr(problem, name=name, number=cells.index[first], cell=str(cell), row=row), extent, remedy)
