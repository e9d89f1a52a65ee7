"""The cases of an evaluation, taken out of a DataFrame, a dict of arrays or a file that has been read."""

import warnings
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..files.columns import find_column, to_numbers
from ..files.layout import table_name
from ..files.scores import find_cases
from ..files.tables import naming
from ..metrics.inputs import EvaluationWarning, as_column, check_same_rows
from ..text.languages import tr, tr_later
from ..text.numbers import count_text
from ..text.phrases import Phrase
from .repeats import find_repeats
from .sample import NO_GROUP, Sample

MOST_MODELS = 30
MOST_GROUPS = 200


def table_in_memory(data: Any) -> pd.DataFrame | None:
    """A DataFrame or a dict of arrays as a table like a file's. None for anything else, such as an upload."""
    if isinstance(data, pd.DataFrame):
        table = data.rename(columns=str) if data.columns.nlevels == 1 else data.set_axis(list(map(str, data)), axis=1)
    elif isinstance(data, Mapping) and not any(isinstance(v, bytes | memoryview | Mapping) for v in data.values()):
        arrays = {str(name): as_column(values, repr(name)) for name, values in data.items()}
        check_same_rows(**{repr(name): values for name, values in data.items()})
        table = pd.DataFrame(arrays)
    else:
        return None
    if table.empty:
        raise ValueError(tr("The table has no rows."))
    if table.columns.has_duplicates:
        raise ValueError(
            tr("Several columns are called {name!r}. Rename them.", name=table.columns[table.columns.duplicated()][0])
        )
    table.attrs = {}
    return table


def take_sample(
    table: pd.DataFrame,
    *,
    label: str,
    score: Sequence[str],
    pos_label: object = None,
    drop_missing: bool = False,
    lower_is_positive: bool | Sequence[str] = False,
    weight: str | None = None,
    unit: str | None = None,
    by: str | None = None,
) -> Sample:
    """The cases in these columns. Whatever the reader warns of becomes a note."""
    if len(score) > MOST_MODELS:
        raise ValueError(
            tr(
                "{count} score columns are too many for one figure. Choose up to {most_models}.",
                count=len(score),
                most_models=MOST_MODELS,
            )
        )
    name = table_name(table.attrs)
    with warnings.catch_warnings(record=True, action="always", category=EvaluationWarning) as caught:
        cases = find_cases(table, label, score, pos_label, drop_missing)
        with naming(name):
            wanted = {"weight": weight, "unit": unit, "by": by}
            found = {role: find_column(cases.table, column) for role, column in wanted.items() if column is not None}
            weights = _weights(found["weight"], cases.y_true) if "weight" in found else None
            units = _units(found["unit"]) if "unit" in found else None
            low_scores = _low_scores(cases.table, list(cases.scores), lower_is_positive)
    notes: list[Warning | Phrase] = [
        each.message for each in caught or [] if isinstance(each.message, EvaluationWarning)
    ]
    # A float32 score stays one, so that a threshold flags what it does in the user's own code.
    scores = {m: s.astype(np.float32) if table[m].dtype == np.float32 else s for m, s in cases.scores.items()}
    columns = {role: str(column.name) for role, column in found.items()}
    if units is None:
        others = cases.table.drop(columns=[find_column(table, label).name, *scores, *columns.values()])
        notes += find_repeats(cases.y_true, scores, others)
    sample = Sample(name, cases.class_names, cases.y_true, scores, low_scores, weights, units, {}, columns, notes)

    kept = slice(None) if weights is None or weights.all() else np.flatnonzero(weights)
    if not isinstance(kept, slice):
        count = count_text(len(cases.y_true) - len(kept))
        left_out = Phrase(tr_later("Rows whose weight is 0 were left out: {count} of them."), count=count)
        sample = replace(sample.part(kept), notes=[*notes, left_out])
    with naming(name):
        return replace(sample, groups=_groups(found["by"].iloc[kept])) if "by" in found else sample


def _weights(column: pd.Series, is_positive: NDArray) -> NDArray:
    weights = to_numbers(column)
    if (wrong := ~(np.isfinite(weights) & (weights >= 0))).any():
        raise ValueError(
            tr(
                "column {column!r}, row {row} holds no weight, which is a number of 0 or more. Correct or delete such "
                "rows: there are {count}.",
                column=column.name,
                row=column.index[int(wrong.argmax())],
                count=count_text(wrong.sum()),
            )
        )
    if not (weights[is_positive].any() and weights[~is_positive].any()):
        raise ValueError(
            tr("in column {column!r}, all the weights of one class are 0. Both classes are needed.", column=column.name)
        )
    return weights


def _units(column: pd.Series) -> NDArray:
    units = pd.factorize(column)[0]
    if (missing := units < 0).any():
        raise ValueError(
            tr(
                "column {column!r}, row {row} does not say which unit it belongs to. Fill in or delete such rows: "
                "there are {count}.",
                column=column.name,
                row=column.index[int(missing.argmax())],
                count=count_text(missing.sum()),
            )
        )
    return units


def _groups(column: pd.Series) -> dict[Hashable, NDArray]:
    codes, values = pd.factorize(column, sort=True)
    if len(values) > MOST_GROUPS:
        raise ValueError(
            tr(
                "column {column!r} holds {count} different values, and by= takes up to {most_groups} groups. Merge "
                "them first, for example dates into months.",
                column=column.name,
                count=count_text(len(values)),
                most_groups=MOST_GROUPS,
            )
        )
    # A column of whole numbers with a gap in it is read as floats.
    names = [int(value) if isinstance(value, float) and value.is_integer() else value for value in values.tolist()]
    order = np.argsort(codes.astype(np.int16), kind="stable")
    missing, *positions = np.split(order, np.searchsorted(codes[order], range(len(names))))
    return dict(zip(names, positions, strict=True)) | ({NO_GROUP: missing} if len(missing) else {})


def _low_scores(table: pd.DataFrame, models: list[str], lower_is_positive: bool | Sequence[str]) -> list[str]:
    if isinstance(lower_is_positive, bool | np.bool_):
        return models if lower_is_positive else []
    named = [str(find_column(table, str(name)).name) for name in np.ravel(lower_is_positive)]
    if strangers := [name for name in named if name not in models]:
        raise ValueError(
            tr("lower_is_positive= names {column!r}, which is not one of the score columns.", column=strangers[0])
        )
    return named
