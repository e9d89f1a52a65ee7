"""The table behind every curve: the positives and negatives at or above each threshold."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..text import Option, count_text, percent_text, refusal, score_text, tr, tr_later, written_as
from ..text.tables import html_table, text_table
from . import inputs
from .areas import area_under_roc, mean_precision
from .confusion import Confusion

if TYPE_CHECKING:
    import pandas as pd

ROWS_SHOWN = 12


@dataclass(frozen=True, repr=False, eq=False)
class Sweep:
    """One row per threshold: inf, then each distinct score from high to low. `score >= threshold` is flagged.

    With `lower_is_positive` all of that is mirrored: -inf, then low to high, and `score <= threshold` is flagged.

    >>> sweep = sweep_thresholds([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.9])
    >>> sweep.tp, sweep.fp
    (array([0, 1, 1, 2, 2]), array([0, 0, 1, 1, 2]))
    """

    thresholds: NDArray
    tp: NDArray
    fp: NDArray
    lower_is_positive: bool = False
    # How many independent positives and negatives the counts are worth. It is unknown for fractional weights.
    worth: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        for column in (self.thresholds, self.tp, self.fp):
            _read_only(column)

    @classmethod
    def from_counts(cls, scores: ArrayLike, positives: ArrayLike, negatives: ArrayLike) -> "Sweep":
        """The sweep of grouped rows: how many positives and negatives have each score. Scores may repeat.

        >>> Sweep.from_counts([0.2, 0.8], positives=[1, 3], negatives=[3, 1]).roc_auc
        0.75
        """
        values = inputs.as_numbers(inputs.as_column(scores, "scores"), "scores")
        counts = inputs.as_counts(positives, "positives"), inputs.as_counts(negatives, "negatives")
        inputs.check_same_rows(scores=scores, positives=positives, negatives=negatives)
        for name, column in zip((tr("the positives"), tr("the negatives")), counts, strict=True):
            if not column.any():
                raise refusal("The counts or weights of {name} add up to 0. Both classes are needed.", name=name)
            if not 1e-100 <= column.max() <= 1e100:
                raise refusal(
                    "The weights of {name} lie beyond 1e-100 or 1e100. Multiply or divide all by a constant.", name=name
                )

        occupied = np.flatnonzero(counts[0] + counts[1])  # A score that no case has is no threshold.
        order = occupied[np.argsort(values[occupied])[::-1]]
        values = values[order]
        last_of_tie = np.append(values[1:] != values[:-1], True)
        tp, fp = (np.append(0, np.cumsum(column[order])[last_of_tie]) for column in counts)
        thresholds = np.concatenate(([np.inf], values[last_of_tie]), dtype=values.dtype.type)
        _warn_of_predictions(thresholds)
        if tp[-1] + fp[-1] <= inputs.LARGEST_EXACT_INTEGER and all((c == np.floor(c)).all() for c in counts):
            return _of_cases(thresholds, tp.astype(np.int64), fp.astype(np.int64))
        return cls(thresholds, tp, fp)

    @property
    def positives(self) -> float:
        """P, the number of positive cases (their total weight, if weighted)."""
        return self.tp[-1].item()

    @property
    def negatives(self) -> float:
        """N, the number of negative cases (their total weight, if weighted)."""
        return self.fp[-1].item()

    @property
    def prevalence(self) -> float:
        """The share of all cases that are positive."""
        return self.positives / (self.positives + self.negatives)

    @cached_property
    def tpr(self) -> NDArray:
        """The share of the positives flagged at each threshold; also called recall."""
        return _read_only(self.tp / self.positives)

    @cached_property
    def fpr(self) -> NDArray:
        """The share of the negatives flagged at each threshold."""
        return _read_only(self.fp / self.negatives)

    @cached_property
    def precision(self) -> NDArray:
        """The share of the flagged cases that are positive; NaN at the first threshold, which flags nothing."""
        with np.errstate(invalid="ignore"):
            return _read_only(self.tp / (self.tp + self.fp))

    @cached_property
    def flagged_share(self) -> NDArray:
        """The share of all cases flagged at each threshold."""
        return _read_only((self.tp + self.fp) / (self.positives + self.negatives))

    @cached_property
    def roc_auc(self) -> float:
        """The share of positive-negative pairs in which the positive scores higher, a tie counting half."""
        return area_under_roc(self.tp, self.fp)

    @cached_property
    def average_precision(self) -> float:
        """Precision averaged over the positives: our PR-AUC."""
        return mean_precision(self.tp, self.fp)

    @property
    def accuracy_ratio(self) -> float:
        """The area between the CAP curve and the diagonal, as a share of a perfect model's; also called Gini."""
        return 2 * self.roc_auc - 1

    def at(self, threshold: float) -> Confusion:
        """The confusion matrix when every case with `score >= threshold` is flagged."""
        inputs.check_number(threshold, "threshold")
        # NumPy's own comparison decides, so that float32 scores fall as they do in `y_score >= threshold`.
        sign = -1 if self.lower_is_positive else 1
        first_below = bisect_left(self.thresholds, True, key=lambda score: bool(sign * score < sign * threshold))
        return self._confusion(first_below - 1, float(threshold))

    def top(self, capacity: float) -> Confusion:
        """The confusion matrix that flags the most cases within `capacity`. A tie that does not fit is left out."""
        inputs.check_number(capacity, "capacity", 0)
        whole_counts = self.tp.dtype.kind == "i"
        if 0 < capacity < 1 and whole_counts:
            raise refusal(
                "capacity is a number of cases, not a share. Multiply {capacity} by the number of cases.",
                capacity=capacity,
            )
        # 0.29 * 100 falls just short of 29, and a long sum of fractional weights drifts further.
        room = float(capacity) * (1 + (1e-15 if whole_counts else 1e-10))
        row = bisect_right(range(len(self.tp)), room, key=lambda row: self.tp[row] + self.fp[row]) - 1
        return self._confusion(row, float(self.thresholds[row]))

    def at_prevalence(self, prevalence: float) -> "Sweep":
        """The same two classes, reweighted so that this share of as many cases is positive. The ROC curve stays."""
        inputs.check_share(prevalence, Option("prevalence"))
        tp, fp = reweighted(self.tp, self.fp, float(prevalence))
        return replace(self, tp=tp, fp=fp)

    def to_frame(self) -> "pd.DataFrame":
        """The counts and rates at every threshold, as a pandas DataFrame."""
        import pandas as pd  # Only now, since importing the package loads NumPy alone.

        return pd.DataFrame(columns(self, slice(None)))

    def _confusion(self, row: int, threshold: float) -> Confusion:
        tp, fp, sign = self.tp[row].item(), self.fp[row].item(), -1 if self.lower_is_positive else 1
        below = sign * self.thresholds[row + 1] if row + 1 < len(self.thresholds) else -np.inf
        # Among sparse scores 0.1 may flag what 0.19 does, but would not say where the line is drawn.
        leeway = abs(float(self.thresholds[1]) / 200 - float(self.thresholds[-1]) / 200) or abs(threshold) / 200
        return Confusion(
            threshold,
            tp,
            fp,
            fn=self.positives - tp,
            tn=self.negatives - fp,
            lower_is_positive=self.lower_is_positive,
            weighted=self.tp.dtype.kind != "i",
            rounding=(below, sign * self.thresholds[row], leeway),
        )

    def _summary(self) -> str:
        sizes = written_as(count_text, positives=self.positives, negatives=self.negatives, rows=len(self.thresholds))
        return tr("Sweep of {positives} positives and {negatives} negatives, {rows} thresholds", **sizes)

    def _table(self) -> list[list[str]]:
        # These are the names of attributes, so they are not translated.
        header = ["threshold", "tp", "fp", "flagged_share", "tpr", "fpr", "precision"]
        rows = range(len(self.thresholds))
        shown = [*rows] if len(rows) <= ROWS_SHOWN else [*rows[:5], *rows[-3:]]
        table = [header]
        for row in shown:
            cut = self._confusion(row, float(self.thresholds[row]))
            rates = (cut.flagged_share, cut.tpr, cut.fpr, cut.precision)
            table.append([cut.threshold_text, count_text(cut.tp), count_text(cut.fp), *map(percent_text, rates)])
        if len(shown) < len(rows):
            table.insert(-3, ["..."] * len(header))
        return table

    def __reduce__(self) -> tuple:
        # A copied or unpickled array is writeable again, so copies are made the way that the original was.
        return Sweep, (self.thresholds, self.tp, self.fp, self.lower_is_positive, self.worth)

    def __repr__(self) -> str:
        return f"{self._summary()}\n{text_table(self._table())}"

    def _repr_html_(self) -> str:
        return f"<p>{self._summary()}</p>{html_table(self._table())}"


def sweep_thresholds(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: object = None, sample_weight: ArrayLike | None = None
) -> Sweep:
    """Count the positives and negatives at or above every distinct score. A higher score means more likely positive."""
    is_positive, scores = inputs.labels_and_scores(y_true, y_score, pos_label)
    if sample_weight is not None:
        weights = inputs.as_counts(sample_weight, "sample_weight")
        inputs.check_same_rows(y_true=y_true, y_score=y_score, sample_weight=sample_weight)
        return Sweep.from_counts(scores, weights * is_positive, weights * ~is_positive)

    # Sorting the values is several times as fast as argsort, so the labels are matched up afterwards.
    # They are negated because NumPy sorts and searches in rising order only.
    negated = np.concatenate(([-np.inf], -scores), dtype=scores.dtype.type)
    negated.sort()
    flagged = np.flatnonzero(np.append(negated[1:] != negated[:-1], True))  # Where each run of equal scores ends.
    negated = negated[flagged]
    rows_of_positives = np.searchsorted(negated, np.sort(-scores.compress(is_positive)))
    tp = np.bincount(rows_of_positives, minlength=len(flagged)).cumsum()
    thresholds = -negated
    _warn_of_predictions(thresholds)
    return _of_cases(thresholds, tp, flagged - tp)


def mirrored(sweep: Sweep) -> Sweep:
    """The same ranking with the sign of every score changed, so that the other end is flagged first."""
    return replace(sweep, thresholds=0 - sweep.thresholds, lower_is_positive=not sweep.lower_is_positive)


def reweighted(tp: NDArray, fp: NDArray, prevalence: float) -> tuple[NDArray, NDArray]:
    """Running counts, or rows of them, with the same total and this share of positives."""
    positives, negatives = tp[..., -1:], fp[..., -1:]
    total = positives + negatives
    return tp / positives * (prevalence * total), fp / negatives * ((1 - prevalence) * total)


def columns(sweep: Sweep, rows: slice) -> dict[str, NDArray]:
    """The counts and rates in some of the rows. Nothing is kept, so a long table can be written piece by piece."""
    tp, fp, positives, negatives = sweep.tp[rows], sweep.fp[rows], sweep.positives, sweep.negatives
    counts = {"flagged": tp + fp, "tp": tp, "fp": fp, "fn": positives - tp, "tn": negatives - fp}
    share = (tp + fp) / (positives + negatives)
    with np.errstate(invalid="ignore"):
        rates = {"flagged_share": share, "tpr": tp / positives, "fpr": fp / negatives, "precision": tp / (tp + fp)}
    return {"threshold": sweep.thresholds[rows], **counts, **rates}


def check_sweep(sweep: object) -> None:
    """Refuse labels or scores passed where their sweep belongs."""
    if not isinstance(sweep, Sweep):
        raise TypeError(
            tr("Expected a Sweep, not {kind}. Make one: sweep_thresholds(y_true, y_score).", kind=type(sweep).__name__)
        )


def _warn_of_predictions(thresholds: NDArray) -> None:
    scores = thresholds[1:]
    if len(scores) == 2 and (scores % 1 == 0).all():
        high, low = map(score_text, scores.tolist())
        message = tr_later(
            "The scores take only the values {low} and {high}, so they look like predictions, not scores. If the "
            "model has scores or probabilities, pass those."
        )
        inputs.warn(tr(message, low=low, high=high))


def _of_cases(thresholds: NDArray, tp: NDArray, fp: NDArray) -> Sweep:
    return Sweep(thresholds, tp, fp, worth=(tp[-1].item(), fp[-1].item()))


def _read_only(array: NDArray) -> NDArray:
    array.flags.writeable = False
    return array
