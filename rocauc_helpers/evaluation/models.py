"""One column of scores measured, and two of them compared."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..metrics import Interval, Sweep, auc_interval
from ..metrics.bootstrap import precision_interval
from ..metrics.intervals import normal_quantile
from ..metrics.sweep import reweighted
from ..metrics.uncertainty import paired_test
from .decision import Decision, decide, least_error
from .resampling import LEVEL, gap_interval, middle, resampled_precision, telling_rows
from .rules import Rule
from .sample import Sample


@dataclass(frozen=True)
class Model:
    """The dicts are by measure: the two areas, and in `values` the rule's too, if it has one."""

    as_sampled: Sweep
    sweep: Sweep  # At the prevalence that was given, if one was.
    values: dict[str, float]
    intervals: dict[str, Interval | None]
    precisions: NDArray | None  # The average precision of each resample.
    decision: Decision | None


@dataclass(frozen=True)
class Difference:
    """One model's measure minus another's, on the same cases. Only DeLong's test gives a p-value."""

    estimate: float
    interval: Interval | None = None
    p_value: float | None = None

    def is_clear(self, tries: int = 1) -> bool:
        """Whether it is more than luck, even if it is the largest of so many tries."""
        if self.interval is None:
            return False
        margin = self.estimate - self.interval.low if self.estimate > 0 else self.interval.high - self.estimate
        return abs(self.estimate) > margin * normal_quantile(1 - (1 - LEVEL) / tries) / normal_quantile(LEVEL)


def measure_model(sample: Sample, name: str, rule: Rule | None, prevalence: float | None) -> Model:
    as_sampled = sample.sweep(name)
    sweep = as_sampled if prevalence is None else as_sampled.at_prevalence(prevalence)
    values = {"roc_auc": as_sampled.roc_auc, "average_precision": sweep.average_precision}
    intervals: dict[str, Interval | None] = dict.fromkeys(values)
    precisions = None
    if sample.allows_intervals and sweep.worth:
        rows = telling_rows(as_sampled)
        tp, fp = sample.resampler.counts(sample.scores[name], sweep.thresholds[rows])
        tp, fp = (tp, fp) if prevalence is None else reweighted(tp, fp, prevalence)
        precisions = resampled_precision(sweep, rows, tp, fp)
        of_ap = precision_interval(sweep.average_precision, float(precisions.var(ddof=1)), sweep.worth[0])
        if prevalence is not None or sample.weights is not None:
            # One heavy negative near the top would pull the precision down, and no resample can draw one that the
            # sample lacks. So the lower end allows for half of one, as Jeffreys' interval does for a share.
            wary = resampled_precision(sweep, rows, tp, fp + fp[:, -1:] / sample.worth[1] / 2)
            of_ap = replace(of_ap, low=min(of_ap.low, middle(wary)[0]))
        intervals = {"roc_auc": auc_interval(as_sampled), "average_precision": of_ap}

    decision = decide(sample, name, as_sampled, sweep, rule) if rule else None
    if rule and rule.measure and decision:
        values[rule.measure] = float(rule.measured(decision.expected.tp, decision.expected.fp, decision.expected.fn))
    return Model(as_sampled, sweep, values, intervals, precisions, decision)


def compare_models(sample: Sample, a: Model, b: Model, gaps: NDArray, rule: Rule | None) -> dict[str, Difference]:
    """a minus b in each measure. `gaps` holds each case's placement under a, minus that under b."""
    found = {measure: Difference(a.values[measure] - b.values[measure]) for measure in a.values}
    if not sample.allows_intervals:
        return found
    found["roc_auc"] = mean_difference(sample, gaps, *sample.classes)
    found["average_precision"] = _difference_in_precision(a, b)
    if rule and rule.measure and rule.is_comparable(sample.worth) and a.decision and b.decision:
        assert a.decision.resampled is not None and b.decision.resampled is not None
        estimate, resampled = found[rule.measure].estimate, a.decision.resampled - b.decision.resampled
        interval = gap_interval(estimate, resampled, least_error(sample, a.sweep, rule))
        found[rule.measure] = Difference(estimate, interval)
    return found


def mean_difference(sample: Sample, gaps: NDArray, *kinds: NDArray) -> Difference:
    """The paired test of the mean gap in one kind of rows. With both classes and placements, it is DeLong's."""
    worth = [sample.worth_of(rows) for rows in kinds]
    test = paired_test(sample.mean(gaps, kinds[0]), sample.variance(gaps, *kinds), worth)
    interval = Interval(test.difference, test.low, test.high, test.standard_error, LEVEL)
    return Difference(test.difference, interval, test.p_value)


def _difference_in_precision(a: Model, b: Model) -> Difference:
    """Built from the two models' own intervals, which hold, less the luck that the resamples show them to share."""
    ours, theirs = a.intervals["average_precision"], b.intervals["average_precision"]
    assert ours and theirs and a.precisions is not None and b.precisions is not None
    errors = ours.standard_error * theirs.standard_error
    shared = float(np.cov(a.precisions, b.precisions)[0, 1] / errors) if errors > 1e-12 else 0

    def reach(one: float, other: float) -> float:
        return math.sqrt(max(one**2 + other**2 - 2 * shared * one * other, 0))

    gap = ours.estimate - theirs.estimate
    low = gap - reach(ours.estimate - ours.low, theirs.high - theirs.estimate)
    high = gap + reach(ours.high - ours.estimate, theirs.estimate - theirs.low)
    return Difference(gap, Interval(gap, low, high, float(np.std(a.precisions - b.precisions, ddof=1)), LEVEL))
