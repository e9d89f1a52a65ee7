"""The cases of an evaluation."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..metrics.resampling import Resampler
from ..metrics.sweep import Sweep, mirrored, new_sweep, sweep_thresholds
from ..text.languages import tr_later
from ..text.phrases import Phrase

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
    notes: Sequence[Warning | Phrase] = ()  # Not yet text, since the language may change before they are shown.

    @property
    def name(self) -> str:
        return str(self.source)

    @property
    def is_plain(self) -> bool:
        """Whether each row is one independent case, as DeLong's and Wilson's formulas assume."""
        return self.weights is None and self.units is None

    @cached_property
    def resampler(self) -> Resampler:
        return Resampler(self.is_positive, self.weights, self.units)

    @cached_property
    def class_sizes(self) -> tuple[int, int]:
        """The number of positive rows, and of negative ones."""
        positives = int(np.count_nonzero(self.is_positive))
        return positives, len(self.is_positive) - positives

    @cached_property
    def independent(self) -> tuple[int, int]:
        """The number of units that hold a positive, and of those that hold a negative."""
        if self.units is None:
            return self.class_sizes
        positives, negatives = (np.bincount(self.units[rows]) for rows in (self.is_positive, ~self.is_positive))
        return int(np.count_nonzero(positives)), int(np.count_nonzero(negatives))

    @cached_property
    def worth(self) -> tuple[float, float]:
        """How many independent, equal cases each class is worth, if the rows of a unit all say the same (Kish)."""
        if self.is_plain:
            return self.class_sizes
        weights = np.ones(len(self.is_positive)) if self.weights is None else self.weights
        units = np.arange(len(weights)) if self.units is None else self.units
        totals = (np.bincount(units[rows], weights[rows]) for rows in (self.is_positive, ~self.is_positive))
        positives, negatives = (float(each.sum() ** 2 / (each**2).sum()) for each in totals)
        return positives, negatives

    def sweep(self, model: str) -> Sweep:
        """One model's sweep, in the scores' own units. It knows how to resample rows that are not plain."""
        scores, low = self.scores[model], model in self.low_scores
        sweep = sweep_thresholds(self.is_positive, -scores if low else scores, sample_weight=self.weights)
        sweep = mirrored(sweep) if low else sweep
        if self.is_plain:
            return sweep
        counts = sweep.tp.astype(float), sweep.fp.astype(float)  # Only counts of independent cases are integers.
        return new_sweep(sweep.thresholds, *counts, low, _redraw=partial(self.resampler.counts, scores))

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
