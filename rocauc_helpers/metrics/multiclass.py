"""Several classes, judged as several two-class questions."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..text import listing, refusal, sentences, tr, tr_later, with_progress
from . import inputs
from .curves import roc_auc
from .sweep import Sweep, sweep_thresholds

AVERAGES = ["macro", "weighted", "micro", "hand_till"]


def one_vs_rest(y_true: ArrayLike, y_score: ArrayLike, *, classes: Iterable[Any] | None = None) -> dict[Any, Sweep]:
    """For each class, the sweep of its own score column with that class positive and all others negative.

    `classes` names the columns of `y_score` in order. A DataFrame's column names serve too, and numeric labels
    go with the columns in ascending order. `y_true` holds labels or is one-hot.
    """
    names, is_class, scores = _by_class(y_true, y_score, classes)
    return {names[k]: sweep_thresholds(is_class[:, k], scores[:, k]) for k in _each_class(names)}


def multiclass_auc(
    y_true: ArrayLike, y_score: ArrayLike, *, classes: Iterable[Any] | None = None, average: str = "macro"
) -> float:
    """One ROC-AUC for several classes.

    "macro" is the plain mean of the one-vs-rest AUCs, and "weighted" weights them by class size. "micro" pools all
    the scores into one curve. "hand_till" is the mean over every pair of classes, leaving the others out.

    >>> scores = [[0.8, 0.1, 0.1], [0.1, 0.8, 0.1], [0.1, 0.1, 0.8]]
    >>> multiclass_auc(["low", "mid", "high"], scores, classes=["low", "mid", "high"])
    1.0
    """
    inputs.check_choice(average, "average", AVERAGES)
    names, is_class, scores = _by_class(y_true, y_score, classes)
    if average == "micro":
        return roc_auc(is_class.ravel(), scores.ravel())
    if average == "hand_till":
        # With every class weighing the same, a one-vs-rest AUC is the mean of that class's AUCs against each other.
        weights = 1 / is_class.sum(axis=0)[is_class.argmax(axis=1)]
        return float(np.mean([_weighted_auc(is_class[:, k], scores[:, k], weights) for k in _each_class(names)]))
    aucs = [roc_auc(is_class[:, k], scores[:, k]) for k in _each_class(names)]
    return float(np.average(aucs, weights=is_class.sum(axis=0) if average == "weighted" else None))


def _each_class(names: list[Any]) -> Iterable[int]:
    return with_progress(range(len(names)), tr("Scoring the classes"))


def _weighted_auc(is_positive: NDArray, scores: NDArray, weights: NDArray) -> float:
    """The AUC when only the negatives' weights differ. It sorts the positives alone, which are few."""
    positives = np.sort(scores[is_positive])
    if positives[0] % 1 == positives[-1] % 1 == 0:  # These may be hard predictions, which the sweep warns of.
        return roc_auc(is_positive, scores, sample_weight=weights)
    below = np.searchsorted(positives, scores)
    tied = np.flatnonzero(positives.take(below, mode="clip") == scores)
    halves_above = 2 * (len(positives) - below)
    halves_above[tied] -= np.searchsorted(positives, scores[tied], side="right") - below[tied]
    return float(np.average(halves_above / (2 * len(positives)), weights=weights * ~is_positive))


def _by_class(y_true: Any, y_score: Any, classes: Iterable[Any] | None) -> tuple[list[Any], NDArray, NDArray]:
    """The class names, and two tables with a column per class: whether each case is in it, and its score."""
    table = inputs.as_array(y_score, "y_score")
    labels = inputs.as_array(y_true, "y_true")
    if table.ndim != 2 or table.shape[1] < 2:
        hint = inputs.SWAP_HINT if labels[0:1].size > 1 else tr_later("For one column of scores, use roc_auc.")
        hint = inputs.BATCH_HINT if table.ndim > 2 else hint
        message = tr("y_score has shape {shape}, but needs one column per class.", shape=table.shape)
        raise ValueError(sentences(message, tr(hint)))
    scores = _number_table(table, "y_score")
    inputs.check_same_rows(y_true=y_true, y_score=y_score)

    header = _header(y_score)
    names = header if classes is None else _class_list(classes)
    if names is not None and not len(set(names)) == len(names) == table.shape[1]:
        message = tr_later("y_score has {columns} columns, so classes must name that many, each once: {names}.")
        raise refusal(message, columns=table.shape[1], names=names)
    if names is not None and header is not None:
        scores = scores[:, _column_order(header, names)]

    if labels.ndim == 2 and labels.shape[1] > 1:
        labels = _from_one_hot(labels, table.shape[1], _header(y_true) or names)
    labels = inputs.as_column(labels, "y_true")
    found = inputs.distinct_labels(labels)
    names = names or _numbered_classes(found, table.shape[1])
    if classes is None:  # A file's header is text, even where its labels are numbers.
        by_text = {str(label).removesuffix(".0"): label for label in found if isinstance(label, int | float)}
        names = [name if name in found else by_text.get(name, name) for name in names]
    if unknown := [label for label in found if label not in names]:
        raise refusal(
            "y_true holds {labels}, but the score columns are {columns}. Pass classes=[...] with the label that "
            "each column scores.",
            labels=listing(unknown),
            columns=listing(names),
        )
    if absent := [name for name in names if name not in found]:
        raise refusal(
            "y_true has no case of {labels}, so there is no AUC for it. Leave its column out.", labels=listing(absent)
        )
    return names, np.stack([labels == name for name in names]).T, scores


def _number_table(table: NDArray, name: str) -> NDArray:
    """Checked, and with each column in one piece of memory, since that is how the columns are used."""
    columns = with_progress(range(table.shape[1]), tr("Checking the columns"))
    return np.stack(
        [inputs.as_numbers(table[:, k].copy(), tr("{name}'s column {number}", name=name, number=k)) for k in columns]
    ).T


def _column_order(header: list[Any], names: list[Any]) -> list[int]:
    """Columns go by name if they bear the classes' names, and otherwise by position."""
    if set(header) == set(names):
        return [header.index(name) for name in names]
    titles, classes = _stems(header), _stems(names)
    for title, name, stem, own in zip(header, names, titles, classes, strict=True):
        # Columns p1, p2 and p3 may well score the classes 0, 1 and 2.
        names_a_class = stem in classes and (not stem.isdigit() or set(titles) == set(classes))
        if (title in names and title != name) or (names_a_class and stem != own):
            misplaced = title if title in names else names[classes.index(stem)]
            raise refusal(
                "y_score's columns are {columns}, but classes has {misplaced!r} in another place. List the classes "
                "in the order of the columns.",
                columns=listing(header),
                misplaced=misplaced,
            )
    return list(range(len(names)))


def _stems(names: list[Any]) -> list[str]:
    """Names without the beginning and the end that they all share: low and high for P(Low) and P(High)."""
    texts = [str(name).casefold() for name in names]
    for _ in ("beginning", "end"):
        shared = len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))))
        texts = [text[shared:][::-1] for text in texts]
    return texts


def _header(table: Any) -> list[Any] | None:
    """A DataFrame's column names, unless they are just the 0, 1, 2 that pandas gives by default."""
    names = _class_list(getattr(table, "columns", []))
    return None if names == list(range(len(names))) else names


def _class_list(classes: Iterable[Any]) -> list[Any]:
    if isinstance(classes, str | set | frozenset) or not isinstance(classes, Iterable):
        raise refusal("classes must be a list in the order of y_score's columns, not {classes!r}.", classes=classes)
    return [name.item() if isinstance(name, np.generic) else name for name in classes]


def _from_one_hot(table: NDArray, columns: int, names: list[Any] | None) -> NDArray:
    if table.shape[1] != columns:
        raise refusal(
            "The one-hot y_true has {own} columns, but y_score has {other}.", own=table.shape[1], other=columns
        )
    marks = _number_table(table, "y_true")
    if not np.isin(marks, (0, 1)).all():
        raise ValueError(sentences(tr("y_true is a table, but not of 0s and 1s."), tr(inputs.SWAP_HINT)))
    problem = tr_later("The one-hot {name} does not mark exactly one class in {rows}.")
    inputs.refuse_where(marks.sum(axis=1) != 1, problem, "y_true")
    return np.array(names or range(columns), dtype=object)[marks.argmax(axis=1)]


def _numbered_classes(found: list[Any], columns: int) -> list[Any]:
    """Numbers have one natural order, which predict_proba follows. Words have none, so we do not guess theirs."""
    if not all(isinstance(label, int | float) for label in found):
        raise refusal(
            "y_true holds {labels}, but nothing says which column of y_score is which. Pass classes=[...] in the "
            "order of the columns (in scikit-learn, classes=model.classes_).",
            labels=listing(found),
        )
    if len(found) != columns:
        message = tr_later(
            "y_score has {columns} columns, but y_true holds {count} classes ({labels}). Each class needs a "
            "column, and each column at least one case."
        )
        raise refusal(message, columns=columns, count=len(found), labels=listing(found))
    return found
