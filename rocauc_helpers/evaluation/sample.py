"""The cases of an evaluation, and how many independent ones they are worth."""

import hashlib
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..metrics import Sweep, sweep_thresholds
from ..metrics.sweep import mirrored
from ..metrics.uncertainty import FEWEST, UNSEEN, case_placements, delong_variance
from ..text import Note, Phrase, tr_later
from .resampling import Resampler

NO_GROUP = tr_later("(missing)")


@dataclass(frozen=True, eq=False)
class Sample:
    """Everything that is known of each case, as arrays in one order."""

    source: str | Phrase
    class_names: tuple[str, str]
    is_positive: NDArray
    scores: dict[str, NDArray]
    low_scores: Collection[str] = ()  # The models for which a low score means positive.
    weights: NDArray | None = None
    units: NDArray | None = None  # Numbered from 0.
    groups: dict[Hashable, NDArray] = field(default_factory=dict)  # The positions of each group's cases.
    columns: dict[str, str] = field(default_factory=dict)  # The columns behind "weight", "unit" and "by", if any.
    notes: Sequence[Note] = ()  # Not yet text, since the language may change before they are shown.

    @property
    def name(self) -> str:
        return str(self.source)

    @property
    def is_plain(self) -> bool:
        """Whether each row is one independent case, as DeLong's and Wilson's formulas assume."""
        return self.weights is None and self.units is None

    @cached_property
    def checksum(self) -> bytes:
        """Tells these cases from another table's, even if the two files have one name."""
        digest = hashlib.sha256()
        for column in (self.is_positive, *self.scores.values()):
            digest.update(column.tobytes())
        return digest.hexdigest().encode()

    @cached_property
    def resampler(self) -> Resampler:
        return Resampler(self.is_positive, self.weights, self.units)

    @cached_property
    def class_sizes(self) -> tuple[int, int]:
        """The number of positive rows, and of negative ones."""
        positives = int(np.count_nonzero(self.is_positive))
        return positives, len(self.is_positive) - positives

    @cached_property
    def classes(self) -> tuple[NDArray, NDArray]:
        return self.is_positive, ~self.is_positive

    @cached_property
    def worth(self) -> tuple[float, float]:
        """How many independent, equal cases each class is worth, if the rows of a unit all say the same."""
        positives, negatives = map(self.worth_of, self.classes)
        return positives, negatives

    @property
    def allows_intervals(self) -> bool:
        return min(self.worth) >= FEWEST

    def worth_of(self, rows: NDArray) -> float:
        """Kish's formula, on the units' weights among the rows that are marked True."""
        if self.is_plain or not rows.any():
            return int(np.count_nonzero(rows))
        totals = self._by_unit(rows.astype(float))
        return round(float(totals.sum() ** 2 / (totals @ totals)), 9)

    def mean(self, values: NDArray, rows: NDArray) -> float:
        return float(np.average(values[rows], weights=None if self.weights is None else self.weights[rows]))

    def variance(self, values: NDArray, *kinds: NDArray) -> float:
        """The variance of the mean value in one kind of rows, or of the sum of the means in several kinds.

        Each row pulls its kind's mean by a little. The pulls of one unit's rows add up, and units are independent.
        """
        pulls = np.zeros(len(values))
        for rows in kinds:
            worth, total = self.worth_of(rows), rows.sum() if self.weights is None else self.weights @ rows
            pulls += rows * (values - self.mean(values, rows)) / total * (worth / max(worth - 1, 1)) ** 0.5
        by_unit = self._by_unit(pulls)
        return float(by_unit @ by_unit)

    def cases_behind(self, is_counted: NDArray, rows: NDArray) -> float:
        """The number of independent cases whose share would vary as the share of these rows that is counted does."""
        worth = self.worth_of(rows)
        if self.is_plain:
            return worth
        share = self.mean(is_counted, rows)
        return worth / self._stretch(self.variance(is_counted, rows), share * (1 - share) / worth, worth)

    def flagged(self, model: str, threshold: float) -> NDArray:
        return self.scores[model] <= threshold if model in self.low_scores else self.scores[model] >= threshold

    def sweep(self, model: str) -> Sweep:
        """One model's sweep, in the scores' own units."""
        scores, low = self.scores[model], model in self.low_scores
        sweep = sweep_thresholds(self.is_positive, -scores if low else scores, sample_weight=self.weights)
        sweep = mirrored(sweep) if low else sweep
        if self.is_plain:
            return sweep
        positives, negatives = self.worth
        if self.allows_intervals:
            measured = self.variance(case_placements(sweep, self.is_positive, scores), *self.classes)
            stretch = self._stretch(measured, delong_variance(sweep, self.worth), min(self.worth))
            positives, negatives = (max(cases / stretch, FEWEST) for cases in self.worth)
        # Only counts of independent cases are integers.
        return replace(sweep, tp=sweep.tp.astype(float), fp=sweep.fp.astype(float), worth=(positives, negatives))

    def _stretch(self, measured: float, expected: float, worth: float) -> float:
        """How many times as large a variance is as Kish's formula expects.

        A unit's rows may say more than one case does, but only many units can show it: allow for one that is unseen.
        """
        least = expected if self.units is None else min(expected, measured + (UNSEEN / worth) ** 2)
        return max(measured, least) / expected if expected > 1e-30 else 1

    def _by_unit(self, values: NDArray) -> NDArray:
        values = values if self.weights is None else values * self.weights
        return values if self.units is None else np.bincount(self.units, values)

    def part(self, rows: NDArray) -> "Sample":
        """Some of the cases."""
        return replace(
            self,
            is_positive=self.is_positive[rows],
            scores={model: scores[rows] for model, scores in self.scores.items()},
            weights=None if self.weights is None else self.weights[rows],
            units=None if self.units is None else pd.factorize(self.units[rows])[0],
            groups={},
        )
