"""What a rule's threshold will do on new cases."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..metrics import Confusion, Interval, Sweep
from ..metrics.intervals import wilson, with_odds_times
from ..metrics.sweep import reweighted
from .resampling import LEVEL, gap_interval, middle, telling_rows
from .rules import Rule
from .sample import Sample

RATES = ("recall", "specificity", "precision", "npv")
UNSEEN = 1.5  # As a standard error, this allows for the three cases that a sample with none can still hide.
DRAWN = 1 - math.exp(-1)  # The share of the units that a resample holds: 63.2%.


@dataclass(frozen=True)
class Decision:
    """One model under the rule. A rate that is a share of no cases has no interval."""

    counted: Confusion  # On these cases.
    expected: Confusion  # On as many new ones.
    held_out: bool  # Whether the two differ, because the outcomes helped to choose the threshold.
    rates: dict[str, Interval | None]
    thresholds: tuple[float, float] | None = None  # The range of those that the resamples chose.
    resampled: NDArray | None = None  # The rule's measure in each resample, which chooses its own threshold.
    saving: Interval | None = None  # With costs: against flagging nobody or everybody, whichever is cheaper.


def decide(sample: Sample, model: str, as_sampled: Sweep, sweep: Sweep, rule: Rule) -> Decision:
    """Apply the rule to all the cases, and take off the luck that it had on them.

    `sweep` is `as_sampled`, or that at another prevalence.
    """
    cut, is_reweighted = rule.cut(sweep), sweep is not as_sampled
    if not sample.allows_intervals:
        return Decision(cut, cut, False, dict.fromkeys(RATES))
    row = int(np.searchsorted(sweep.tp + sweep.fp, cut.flagged))
    rows = telling_rows(sweep, around=row)
    here = int(np.searchsorted(rows, row))
    tables, times = sample.resampler.table(sample.scores[model], sweep.thresholds[rows]), sample.resampler.times
    drawn = times @ tables[0], times @ tables[1]
    tp, fp = reweighted(*drawn, sweep.prevalence) if is_reweighted else drawn
    chosen = np.full(len(tp), here) if rule.kind == "threshold" else rule.rows(sweep, tp, fp)

    # A capacity counts cases whatever their outcome, unless the classes are reweighted.
    sees_outcomes = rule.kind != "threshold" and (rule.kind != "capacity" or is_reweighted)
    held_out = sees_outcomes and 0 < row < len(sweep.thresholds) - 1
    expected = cut
    if held_out:
        tpr, fpr = (_less_luck(*each, times, chosen) for each in zip((cut.tpr, cut.fpr), tables, strict=True))
        expected = _with_rates(cut, tpr, fpr)
    rates = rate_intervals(sample, model, cut, expected)
    for name, factor in (("precision", _odds(sweep) / _odds(as_sampled)), ("npv", _odds(as_sampled) / _odds(sweep))):
        rates[name] = (interval := rates[name]) and with_odds_times(interval, factor)

    thresholds = None
    if rule.kind != "threshold" and row:
        low, high = middle(sweep.thresholds[rows[chosen].clip(min=1)])  # Row 0 has no score to show.
        thresholds = min(low, cut.threshold), max(high, cut.threshold)

    def measure(at: NDArray | int) -> NDArray:
        found, false_alarms = tp[np.arange(len(tp)), at], fp[np.arange(len(fp)), at]
        scale = (sweep.positives + sweep.negatives) / (tp[:, -1] + fp[:, -1])  # Resamples differ in size.
        return scale * rule.measured(found, false_alarms, tp[:, -1] - found)

    value = rule.measured(expected.tp, expected.fp, expected.fn)
    saving = None
    if rule.kind == "costs":
        without, end = min((rule.fn_cost * sweep.positives, 0), (rule.fp_cost * sweep.negatives, -1))
        savings, estimate = measure(end) - measure(here), float(without - value)
        saving = gap_interval(estimate, savings - savings.mean() + estimate, least_error(sample, sweep, rule))
    resampled = measure(chosen) + value - rule.measured(cut.tp, cut.fp, cut.fn)
    return Decision(cut, expected, held_out, rates, thresholds, resampled, saving)


def least_error(sample: Sample, sweep: Sweep, rule: Rule) -> float:
    """How far cases of each class that the sample happens to lack could move the rule's measure."""
    positive, negative = sweep.positives / sample.worth[0], sweep.negatives / sample.worth[1]
    return UNSEEN * math.hypot(rule.measured(positive, 0, positive), rule.measured(0, negative, 0))


def rate_intervals(part: Sample, model: str, counted: Confusion, expected: Confusion) -> dict[str, Interval | None]:
    """Wilson's intervals in all or `part` of the cases, at the threshold that gave all of them these two matrices.

    How much luck a tuned threshold had is unsure too, so an interval spans those of the counted and the corrected rate.
    """
    positive, flagged = part.is_positive, part.flagged(model, counted.threshold)
    here = counts_in(part, flagged, counted)
    luck = (here.tp + here.fn) * (counted.tpr - expected.tpr), (here.fp + here.tn) * (counted.fpr - expected.fpr)
    lost, gained = (
        float(np.clip(each, -room, count))
        for each, room, count in zip(luck, (here.fn, here.tn), (here.tp, here.fp), strict=True)
    )
    corrected = replace(here, tp=here.tp - lost, fn=here.fn + lost, fp=here.fp - gained, tn=here.tn + gained)

    intervals: dict[str, Interval | None] = dict.fromkeys(RATES)
    for name, rows in zip(RATES, (positive, ~positive, flagged, ~flagged), strict=True):
        if not rows.any() or math.isnan(share := getattr(corrected, name)):
            continue
        if math.isinf(counted.threshold) and name in RATES[:2]:  # Such a threshold treats every new case alike too.
            intervals[name] = Interval(share, share, share, 0.0, LEVEL)
            continue
        cases = part.cases_behind(flagged == positive, rows)
        ours, theirs = wilson(share, cases), wilson(getattr(here, name), cases)
        intervals[name] = replace(ours, low=min(ours.low, theirs.low), high=max(ours.high, theirs.high))
    return intervals


def counts_in(part: Sample, flagged: NDArray, cut: Confusion) -> Confusion:
    """The cut's confusion matrix in some of the cases."""
    tp, fp, fn, tn = np.bincount(2 * ~flagged + ~part.is_positive, part.weights, 4).tolist()
    return replace(cut, tp=tp, fp=fp, fn=fn, tn=tn)


def _less_luck(rate: float, table: NDArray, times: NDArray, chosen: NDArray) -> float:
    """A class's flagged share, less the gap between cases that choose a threshold and cases that do not.

    Each resample has chosen a threshold. It is tried on the units that the resample left out.
    """
    flagged, sizes, left_out = table[:, chosen].T, table[:, -1], times == 0
    on_the_choosers = (times * flagged).sum(axis=1) / (times @ sizes)
    others = left_out @ sizes
    gap = (on_the_choosers @ others - (left_out * flagged).sum()) / others.sum()
    # A resample holds fewer different cases than the sample does, so its luck is that much larger.
    return float(np.clip(rate - DRAWN * gap, 0, 1))


def _with_rates(cut: Confusion, tpr: float, fpr: float) -> Confusion:
    positives, negatives = cut.tp + cut.fn, cut.fp + cut.tn
    return replace(cut, tp=tpr * positives, fp=fpr * negatives, fn=(1 - tpr) * positives, tn=(1 - fpr) * negatives)


def _odds(sweep: Sweep) -> float:
    return sweep.positives / sweep.negatives
