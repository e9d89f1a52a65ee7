"""The cases of an evaluation, taken out of a DataFrame, a dict of arrays or a file."""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..files.columns import find_column, refusal_of_cell, to_names, to_numbers
from ..files.scores import Cases, find_cases
from ..files.tables import Table, naming, open_table
from ..metrics.inputs import as_column, check_choice, check_same_rows
from ..text import Note, Option, Phrase, abridged, count_text, refusal, tr_later
from .caution import caution
from .repeats import find_repeats
from .sample import NO_GROUP, Sample

MOST_MODELS = 30
MOST_GROUPS = 200


def take_sample(
    data: Any,
    *,
    label: str,
    score: str | Sequence[str],
    pos_label: object = None,
    drop_missing: bool = False,
    lower_is_positive: bool | Sequence[str] = False,
    weight: str | None = None,
    unit: str | None = None,
    by: str | None = None,
    **reading: Any,
) -> Sample:
    """The cases in these columns, with a note on whatever was left out, joined or doubtful.

    `reading` holds the options of `open_table`.
    """
    label, models = _name(label, "label"), [_name(each, "score") for each in np.ravel(np.array(score, dtype=object))]
    roles = {"weight": weight, "unit": unit, "by": by}
    columns = {role: _name(column, role) for role, column in roles.items() if column is not None}
    if len(models) > MOST_MODELS:
        message = tr_later("{count} score columns are too many for one figure. Choose up to {most_models}.")
        raise refusal(message, count=len(models), most_models=MOST_MODELS)
    if (cells := _in_memory(data)) is not None:
        table = Table(Phrase("the table"), cells, reading.get("decimal"))
    else:
        names = [column for role, column in columns.items() if role != "weight"]
        table = open_table(data, [label, *models], names, **reading)
    with naming(table.name):
        columns = {role: str(find_column(table.cells, column).name) for role, column in columns.items()}
        cases = find_cases(table, label, models, pos_label, drop_missing, columns.get("unit"))
        return _sample(table, cases, label, columns, _low_scores(cases, lower_is_positive))


def _sample(table: Table, cases: Cases, label: str, columns: dict[str, str], low_scores: list[str]) -> Sample:
    cells, notes = cases.cells, list(cases.notes)
    # A float32 score stays one, so that a threshold flags what it does in the user's own code.
    scores = {m: s.astype(np.float32) if cells[m].dtype == np.float32 else s for m, s in cases.scores.items()}
    weights = _weights(cells[columns["weight"]], table, cases.y_true) if "weight" in columns else None
    others = cells.drop(columns=[find_column(cells, label).name, *scores])
    units = None
    if cases.units:
        units = pd.factorize(cases.units.codes)[0]
        others[columns["unit"]] = units
        notes += _joined(columns["unit"], cases.units.joined)
        if units.max() + 1 == len(units):
            notes.append(caution("unit_changes_nothing", column=columns["unit"], unit=Option("unit")))
    notes += find_repeats(cases.y_true, scores, others, columns)
    sample = Sample(table.name, cases.class_names, cases.y_true, scores, low_scores, weights, units, {}, columns)

    if weights is not None and not weights.all():
        notes.append(caution("weightless_rows", count=count_text(np.sum(weights == 0))))
        sample, cells = sample.part(np.flatnonzero(weights)), cells[weights > 0]
    groups, joined = _groups(cells[columns["by"]]) if "by" in columns else ({}, [])
    return replace(sample, groups=groups, notes=notes + joined)


def _name(column: object, option: str) -> str:
    """A column's name may be a number, and papermill turns a name such as 2026 into one."""
    if not isinstance(column, str | int | float | np.number) or isinstance(column, bool):
        raise refusal(
            "{option} takes the name of a column, not a {kind}.", option=Option(option), kind=type(column).__name__
        )
    return str(column)


def _in_memory(data: Any) -> pd.DataFrame | None:
    """A DataFrame or a dict of arrays as cells like a file's. None for anything else, such as an upload."""
    if isinstance(data, pd.DataFrame):
        table = data.rename(columns=str) if data.columns.nlevels == 1 else data.set_axis(list(map(str, data)), axis=1)
    elif isinstance(data, Mapping) and not any(isinstance(v, bytes | memoryview | Mapping) for v in data.values()):
        arrays = {
            str(name): pd.Categorical(values) if _is_ordered(values) else as_column(values, repr(name))
            for name, values in data.items()
        }
        check_same_rows(**{repr(name): values for name, values in data.items()})
        table = pd.DataFrame(arrays)
    else:
        return None
    if table.empty:
        raise refusal("The table has no rows.")
    if table.columns.has_duplicates:
        raise refusal(
            "Several columns are called {name!r}. Rename them.", name=table.columns[table.columns.duplicated()][0]
        )
    return table


def _is_ordered(values: object) -> bool:
    return getattr(getattr(values, "dtype", None), "ordered", False)


def _weights(column: pd.Series, table: Table, is_positive: NDArray) -> NDArray:
    weights = to_numbers(column, table.decimal, table.sep)
    if (wrong := ~(np.isfinite(weights) & (weights >= 0))).any():
        problem = tr_later(
            "{place} holds no weight, which is a number of 0 or more. Rows to correct or delete: {count:,}."
        )
        raise refusal_of_cell(column, wrong, problem, count=wrong.sum())
    if not (weights[is_positive].any() and weights[~is_positive].any()):
        raise refusal(
            "in column {column!r}, all the weights of one class are 0. Both classes are needed.", column=column.name
        )
    return weights


def _groups(column: pd.Series) -> tuple[dict[Hashable, NDArray], list[Note]]:
    """The positions of each group's cases, and a note if spellings were joined."""
    found = to_names(column)
    if len(found.names) > MOST_GROUPS:
        raise refusal(
            "column {column!r} holds {count} different values, and {by} takes up to {most_groups} groups. Merge "
            "them first, for example dates into months.",
            column=column.name,
            count=count_text(len(found.names)),
            by=Option("by"),
            most_groups=MOST_GROUPS,
        )
    order = np.argsort(found.codes.astype(np.int16), kind="stable")
    missing, *positions = np.split(order, np.searchsorted(found.codes[order], range(len(found.names))))
    groups = dict(zip(found.names, positions, strict=True))
    if _is_ordered(column):
        names = sorted(groups, key=lambda name: column.cat.codes.iloc[groups[name][0]])
    else:
        names = sorted(groups, key=_natural_order)
    groups = {name: groups[name] for name in names}
    # NA is also North America, and None a treatment, so such a word keeps its name unless it is joined with another.
    unnamed = sorted({"" if pd.isna(cell) else str(cell).strip() for cell in column.iloc[missing].unique()})
    if unnamed:
        groups[unnamed[0] if len(unnamed) == 1 and unnamed[0] else NO_GROUP] = missing
    return groups, _joined(str(column.name), [*found.joined, unnamed])


def _natural_order(name: Any) -> tuple[str, Any]:
    """Month 2 comes before month 10. Numbers come first, and other kinds of value keep apart."""
    if not isinstance(name, str):
        return "" if isinstance(name, Real) else type(name).__name__, name
    pieces = re.split(r"(^-?0\.\d+|^-\d+|\d+)", name.casefold())
    return "text", [float(piece) if place % 2 else piece for place, piece in enumerate(pieces)]


def _joined(column: str, spellings: Sequence[Sequence[Hashable]]) -> list[Note]:
    joined = [" = ".join(map(repr, each)) for each in spellings if len(each) > 1]
    return [caution("spellings_joined", column=column, spellings=abridged(joined))] if joined else []


def _low_scores(cases: Cases, lower_is_positive: bool | Sequence[str]) -> list[str]:
    if isinstance(lower_is_positive, bool | np.bool_):
        return list(cases.scores) if lower_is_positive else []
    named = [str(find_column(cases.cells, str(name)).name) for name in np.ravel(lower_is_positive)]
    for name in named:
        check_choice(name, "lower_is_positive", cases.scores)
    return named
