"""The one place that checks what users pass in: labels, scores, weights and options."""

import inspect
import math
import warnings
from collections.abc import Callable, Collection, Hashable
from itertools import combinations
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..text import Option, Phrase, count_text, listing, refusal, sentences, tr, tr_later

LARGEST_EXACT_INTEGER = 2**53  # Above this, a float cannot tell neighbouring whole numbers apart.
SWAP_HINT = tr_later("Are the arguments swapped? The labels come first, then the scores.")
BATCH_HINT = tr_later("If these are batches, join them first with np.concatenate.")
CLASSES_HINT = tr_later("For several classes, use one_vs_rest or multiclass_auc.")
CONVERT_HINT = tr_later("Convert it to float32 first: for a PyTorch tensor, with .detach().float().cpu().")


class EvaluationWarning(UserWarning):
    """The result is correct for this input, but may not mean what you hope."""


def warn(message: str | Phrase) -> None:
    """Warn from the user's own line: Python shows a warning once per line, and ours would silence later calls."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith("rocauc_helpers."):
        level, frame = level + 1, frame.f_back
    warnings.warn(EvaluationWarning(message), stacklevel=level)


def labels_and_scores(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: object, score_name: str = "y_score"
) -> tuple[NDArray[np.bool_], NDArray]:
    """Which cases are positive, and their scores."""
    labels, scores = as_column(y_true, "y_true"), as_column(number_bands(y_score), score_name)
    check_same_rows(y_true=y_true, **{score_name: y_score})
    try:
        positive = positive_class(distinct_labels(labels), pos_label, lambda label: (labels == label).sum())
        return labels == positive, as_numbers(scores, score_name)
    except ValueError as error:
        hint = tr(SWAP_HINT) if _look_swapped(labels, scores) else ""
        raise ValueError(sentences(str(error), hint)) from None


def number_bands(scores: Any) -> Any:
    """An ordered Categorical of words as 1, 2, 3..., lowest first. Any other scores are returned as they are."""
    dtype: Any = getattr(scores, "dtype", None)
    if not getattr(dtype, "ordered", False) or dtype.categories.dtype.kind in "biuf":
        return scores
    codes = np.asarray(getattr(scores, "cat", scores).codes)
    return np.where(codes < 0, np.nan, codes + 1.0)


def as_array(values: Any, name: str) -> NDArray:
    """Any usual container as an array, with nothing hidden or converted on the way."""
    if isinstance(values, np.ma.MaskedArray):
        refuse_where(np.ma.getmaskarray(values), tr_later("{name} is masked in {rows}."), name)
    try:
        array = np.asarray(values)
    except ValueError:
        message = tr("The rows of {name} differ in length. Pass one value per case.", name=name)
        raise ValueError(sentences(message, tr(BATCH_HINT))) from None
    except (TypeError, RuntimeError) as error:
        message = tr("NumPy cannot read {name} ({error}).", name=name, error=error)
        raise ValueError(sentences(message, tr(CONVERT_HINT))) from None
    if array.ndim == 0:
        message = tr_later("{name} must be a list, array or column with one value per case, not {values!r:.60}.")
        raise refusal(message, name=name, values=values)
    if len(array) == 0:
        raise refusal("{name} has no rows.", name=name)
    if array.dtype.kind == "U" and not isinstance(values, np.ndarray):
        return np.asarray(values, dtype=object)  # Among strings, NumPy turns a missing value into the text 'nan'.
    return array


def as_column(values: Any, name: str) -> NDArray:
    """One value per case."""
    array = as_array(values, name)
    if array.shape[1:] in ((), (1,)):
        return array.reshape(-1)
    message = tr(
        "{name} has shape {shape}, but must be one column with a value per case.", name=name, shape=array.shape
    )
    is_list, hint = isinstance(values, list | tuple), ""
    if "score" in name and array.shape[1:] == (2,):
        hint = tr("If it comes from predict_proba, pass the positive class's column: {name}[:, 1].", name=name)
    elif array.ndim == 2 and len(array) > 1 and not (is_list and hasattr(values[0], "shape")):
        hint = tr(CLASSES_HINT)
    raise ValueError(sentences(message, tr(BATCH_HINT) if is_list else "", hint))


def check_same_rows(**columns: Any) -> None:
    """Rows pair up by position, so refuse unequal lengths, and pandas indexes that say the order differs."""
    for (name, column), (other_name, other) in combinations(columns.items(), 2):
        if len(column) != len(other):
            message = tr_later("{name} has {rows:,} rows but {other_name} has {other_rows:,}.")
            raise refusal(message, name=name, rows=len(column), other_name=other_name, other_rows=len(other))
        if hasattr(column, "iloc") and hasattr(other, "iloc"):
            _check_same_order(column.index, other.index, name, other_name)


def _check_same_order(a: Any, b: Any, name: str, other_name: str) -> None:
    if a.nlevels != b.nlevels or a.equals(b):
        return
    shared = a.isin(b)
    # The default 0, 1, 2... names no case, and two unrelated sets of row numbers share some by chance.
    numbered = [index for index in (a, b) if index.dtype.kind in "iu"]
    is_default = any(np.array_equal(index, np.arange(len(index))) for index in numbered)
    overlaps = not is_default and shared.mean() > (0.5 if numbered else 0) and not a[shared].equals(b[shared])
    if overlaps or (shared.all() and b.isin(a).all()):
        message = tr_later(
            "{name} and {other_name} share {shared:,} of their {total:,} index values, in different orders, so their "
            "rows do not match. Align them first: {name}.align({other_name}, join='inner', axis=0). To pair them by "
            "position, pass .to_numpy()."
        )
        raise refusal(message, name=name, other_name=other_name, shared=shared.sum(), total=len(a))


def refuse_where(is_bad: NDArray, problem: str, name: str) -> None:
    """Raise if any row is bad. `problem` is a sentence with a place for the {name}, and one for the bad {rows}."""
    if is_bad.any():
        bad = np.flatnonzero(is_bad.reshape(len(is_bad), -1).any(axis=1))
        where = tr_later("{count:,} of {total:,} rows, first at position {first} (counting from 0)")
        rows = tr(where, count=len(bad), total=len(is_bad), first=bad[0])
        raise ValueError(sentences(tr(problem, name=name, rows=rows), tr("Correct or remove those rows.")))


def as_numbers(array: NDArray, name: str) -> NDArray:
    """Finite floats. A float32 array stays float32, so that `>=` means what it means in the user's own code."""
    if array.dtype.kind in "OUST":  # Python's own values, as in a list with a None or a database's Decimals.
        items = array.tolist()
        _check_exact([item for item in items if isinstance(item, int)], name)
        array = np.array([_as_float(item, name) for item in items])
    elif array.dtype.kind in "biu":
        _check_exact([int(array.min()), int(array.max())], name)
        return array.astype(float)
    elif array.dtype.kind != "f":
        message = tr("{name} must hold real numbers, but its type is {dtype}.", name=name, dtype=array.dtype)
        raise ValueError(sentences(message, tr(CONVERT_HINT) if array.dtype.kind == "V" else ""))
    refuse_where(~np.isfinite(array), tr_later("{name} is NaN, missing or infinite in {rows}."), name)
    return array


def as_counts(values: ArrayLike, name: str) -> NDArray[np.float64]:
    """Counts or weights: numbers that are not negative."""
    counts = as_numbers(as_column(values, name), name).astype(float, copy=False)
    refuse_where(counts < 0, tr_later("{name} is negative in {rows}."), name)
    return counts


def distinct_labels(labels: NDArray) -> list[Any]:
    """The labels that occur, sorted; a missing label is refused."""
    missing = tr_later("{name} is missing in {rows}.")
    if labels.dtype.kind in "biuf":
        refuse_where(labels != labels, missing, "y_true")
        low, high = labels.min(), labels.max()
        at_most_two = ((labels == low) | (labels == high)).all()  # The usual case, and it needs no sort.
        return sorted({low.item(), high.item()}) if at_most_two else np.unique(labels).tolist()
    items = labels.tolist()
    try:
        found = set(items)
    except TypeError:
        raise refusal("y_true must hold one plain label per case, such as a number or a word.") from None
    if any(map(_is_missing, found)):
        refuse_where(np.array([_is_missing(item) for item in items]), missing, "y_true")
    plain = [label.item() if isinstance(label, np.generic) else label for label in found]
    return sorted(plain, key=lambda label: (0, label) if isinstance(label, Real) else (1, str(label)))


def positive_class(
    found: list[Any],
    pos_label: object,
    count: Callable[[Any], int],
    name: str = "y_true",
    first_row: Callable[[Any], int] | None = None,
) -> Any:
    """Which of the labels `found` is positive. Only True/False, 0/1 and -1/1 say so by themselves.

    `count` gives a label's number of cases, and `first_row` where a file first holds it. Only a refusal calls them.
    """
    if len(found) == 1:
        message = tr_later("{name} holds only one class, {labels}. Both positives and negatives are needed.")
        raise refusal(message, name=name, labels=listing(found))
    if len(found) > 2:
        message = tr_later("{name} holds {count} different labels ({labels}), but must hold two.")
        said = [tr(message, name=name, count=count_text(len(found)), labels=listing(found))]
        if first_row or len(found) == 3:  # Counting many is slow.
            rarest = min(reversed(found), key=count)
            said += [
                tr("The rarest is {rarest!r}, in {count} of the rows.", rarest=rarest, count=count_text(count(rarest))),
                tr("The first is row {row}.", row=first_row(rarest)) if first_row else "",
                tr("Remove those rows if they are draws, undecided cases or totals, and correct any slip."),
            ]
        raise ValueError(sentences(*said, tr(CLASSES_HINT)))
    if pos_label is None:
        if not is_self_evident(found):
            advice = tr("Say which is the positive class, with {option}.", option=Option("pos_label"))
            if count(found[0]) != count(found[1]):
                rarer = Option("pos_label", min(found, key=count))
                advice = tr("Say which is the positive class, for example {option}.", option=rarer)
            raise ValueError(sentences(tr("{name} holds {labels}.", name=name, labels=listing(found)), advice))
        pos_label = 1
    if not isinstance(pos_label, Hashable) or _is_missing(pos_label) or pos_label not in found:
        message = tr_later("{option} does not occur in {name}, which holds {labels}.")
        raise refusal(message, option=Option("pos_label", pos_label), name=name, labels=listing(found))
    return found[found.index(pos_label)]


def is_self_evident(labels: list[Any]) -> bool:
    """Whether 1, or True, is the positive class of these labels without anyone saying so."""
    return set(labels) in ({0, 1}, {-1, 1})


def check_number(value: Any, name: object, low: float = -math.inf, high: float = math.inf, whole: bool = False) -> None:
    """Refuse an option that is not a number from `low` to `high`."""
    if not isinstance(value, Real) or math.isnan(value):
        raise refusal("{name} must be a number, not {value!r}.", name=name, value=value)
    if float(value) < low and high == math.inf:
        raise refusal("{name} must be at least {low:g}, not {value}.", name=name, low=low, value=value)
    if not low <= float(value) <= high:
        message = tr_later("{name} must be from {low:,} to {high:,}, not {value}.")
        hint = tr("Write a share, such as 0.8 for 80%.") if high == 1 and float(value) > 1 else ""
        raise ValueError(sentences(tr(message, name=name, low=low, high=high, value=value), hint))
    if whole and value % 1:
        raise refusal("{name} must be a whole number, not {value}.", name=name, value=value)


def check_share(value: Any, name: object) -> None:
    """Refuse a share that leaves one side with nothing."""
    check_number(value, name, 0, 1)
    if value in (0, 1):
        raise refusal("{name} must lie strictly between 0 and 1, not {value}.", name=name, value=value)


def check_choice(value: object, name: str, choices: Collection[object]) -> None:
    if value not in list(choices):
        known = listing(choices, len(choices))
        option = f"{name}=None" if value is None else Option(name, value)
        raise refusal("{option} is not on offer. The choices are {known}.", option=option, known=known)


def chosen_names(names: object, option: str, choices: Collection[str]) -> list[str]:
    """One name or several, in any letter case, each of which must be among the choices."""
    given = [names] if isinstance(names, str) or not np.iterable(names) else names
    wanted = [name.lower() if isinstance(name, str) else name for name in given]
    for name in wanted:
        check_choice(name, option, choices)
    return list(dict.fromkeys(map(str, wanted)))


def check_costs(fp_cost: float, fn_cost: float) -> None:
    """Refuse a negative or infinite cost."""
    for name, cost in ((Option("fp_cost"), fp_cost), (Option("fn_cost"), fn_cost)):
        check_number(cost, name, 0)
        if cost == math.inf:
            raise refusal(
                "{name} must be finite. For a mistake to avoid at any price, pass a very large number.", name=name
            )


def _as_float(item: Any, name: str) -> float:
    if isinstance(item, list | tuple | np.ndarray) and np.size(item) > 1:
        raise refusal(
            "{name} has several values per case. If it comes from predict_proba, pass the positive class's column.",
            name=name,
        )
    if _is_missing(item):
        return math.nan
    if isinstance(item, str) or not hasattr(item, "__float__"):
        raise refusal(
            "{name} must hold numbers, but holds {item!r}. Number bands such as low, mid and high as 1, 2 and "
            "3. To read a file, use datasets.read_scores.",
            name=name,
            item=item,
        )
    return float(item.item() if isinstance(item, np.ndarray) else item)


def _check_exact(whole_numbers: list[int], name: str) -> None:
    if any(abs(number) > LARGEST_EXACT_INTEGER for number in whole_numbers):
        message = tr_later("{name} holds whole numbers beyond 2**53, too large to keep apart. Subtract the smallest.")
        raise refusal(message, name=name)


def _is_missing(value: Any) -> bool:
    try:
        return value is None or bool(value != value) or (isinstance(value, str) and not value.strip())
    except TypeError:  # pandas' NA refuses to be true or false.
        return True
    except ValueError:  # So does an array inside a cell, which is wrong but not missing.
        return False


def _look_swapped(labels: NDArray, scores: NDArray) -> bool:
    """Do the labels look like scores, and the scores like labels?"""
    present = [label for label in labels[:10_000].tolist() if not _is_missing(label)]
    if not all(isinstance(label, Real) for label in present) or set(present) <= {-1, 0, 1}:
        return False
    looks_like_labels = scores.dtype.kind != "f" or bool(np.isin(scores, (-1, 0, 1, 2)).all())
    return looks_like_labels and len(set(map(str, scores[:10_000].tolist()))) <= 2
