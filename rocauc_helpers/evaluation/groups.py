"""Each region, month or fold, at the one threshold that was chosen for all."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..metrics import Interval, auc_interval
from ..metrics.uncertainty import case_placements
from ..text import tr
from .decision import counts_in, rate_intervals
from .models import Difference, Model, mean_difference
from .sample import NO_GROUP, Sample

FEWEST = 5  # Independent cases of each class. With fewer, a ROC-AUC says next to nothing.


@dataclass(frozen=True)
class Group:
    """One model in one group. What cannot be estimated is NaN, and has no interval."""

    name: Hashable
    positives: int
    negatives: int
    too_small: bool
    values: dict[str, float]
    intervals: dict[str, Interval | None]
    sizes: dict[str, float]  # How much the group counts in an average of each measure.

    @property
    def title(self) -> str:
        return tr(NO_GROUP) if self.name == NO_GROUP else str(self.name)


def measure_group(name: Hashable, part: Sample, column: str, model: Model) -> Group:
    """The ROC-AUC of a `part` of the cases and, if there is a threshold, its rates there."""
    too_small = min(part.worth) < FEWEST
    values = dict.fromkeys(("roc_auc", "recall", "specificity", "precision", "flagged_share"), math.nan)
    intervals: dict[str, Interval | None] = dict.fromkeys(("roc_auc", "recall", "specificity"))
    if not too_small:
        sweep = part.sweep(column)
        values["roc_auc"], intervals["roc_auc"] = sweep.roc_auc, auc_interval(sweep)
    if decision := model.decision:
        cut = counts_in(part, part.flagged(column, decision.counted.threshold), decision.counted)
        rates = rate_intervals(part, column, decision.counted, decision.expected)
        for rate in ("recall", "specificity"):
            if rates[rate]:
                values[rate], intervals[rate] = getattr(cut, rate), rates[rate]
        # Another prevalence reweights each class by the same factor in every group.
        up = model.sweep.positives / model.as_sampled.positives
        down = model.sweep.negatives / model.as_sampled.negatives
        there = replace(cut, tp=cut.tp * up, fp=cut.fp * down, fn=cut.fn * up, tn=cut.tn * down)
        values |= {"precision": there.precision, "flagged_share": there.flagged_share}
    negatives, positives = np.bincount(part.is_positive, part.weights, 2).tolist()
    sizes = {"roc_auc": min(positives, negatives), "recall": positives, "specificity": negatives}
    return Group(name, *part.class_sizes, too_small, values, intervals, sizes)


def compare_in_group(
    part: Sample, models: Mapping[str, Model], pairs: Sequence[tuple[str, str]]
) -> dict[tuple[str, str], dict[str, Difference]]:
    """For each pair, the first model's lead in one group: in ROC-AUC, and in recall at each model's own threshold."""
    if min(part.worth) < FEWEST:
        return {}
    names = {name for pair in pairs for name in pair}
    placements = {name: case_placements(part.sweep(name), part.is_positive, part.scores[name]) for name in names}
    flags = {name: part.flagged(name, each.counted.threshold) for name in names if (each := models[name].decision)}
    leads = {(a, b): {"roc_auc": mean_difference(part, placements[a] - placements[b], *part.classes)} for a, b in pairs}
    for a, b in pairs if flags else ():
        leads[a, b]["recall"] = mean_difference(part, 1.0 * flags[a] - flags[b], part.is_positive)
    return leads
