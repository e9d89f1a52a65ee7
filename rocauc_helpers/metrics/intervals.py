"""An estimate with its confidence interval, and Wilson's interval for a share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

from ..text import percent_text, tr
from ..text.numbers import told_apart


@dataclass(frozen=True)
class Interval:
    """An estimate and its confidence interval."""

    estimate: float
    low: float
    high: float
    standard_error: float
    level: float

    def __str__(self) -> str:
        return interval_text(told_apart([self.estimate, self.low, self.high]), self.level)


def interval_text(numbers: Sequence[str], level: float) -> str:
    named = dict(zip(("estimate", "low", "high"), numbers, strict=True))
    return tr("{estimate} ({level} interval {low} to {high})", level=percent_text(level), **named)


def wilson(share: float, cases: float, level: float = 0.95) -> Interval:
    """Every true share from which the observed one is no surprise. It has a width even at 0% and at 100%."""
    low, high = _wilson_low(share, cases, level), 1 - _wilson_low(1 - share, cases, level)
    return Interval(share, low, high, math.sqrt(share * (1 - share) / cases), level)


def _wilson_low(share: float, cases: float, level: float) -> float:
    # One or two events among many are too skewed for the formula, which would hold a rare share only 84% of the time.
    if share * cases < 2.5 and cases >= 10:
        share = max(share - 0.5 / cases, 0)
    pull = normal_quantile(level) ** 2 / cases
    margin = math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    return max((share + pull / 2 - margin) / (1 + pull), 0.0) if share > 0 else 0.0


def with_odds_times(interval: Interval, factor: float) -> Interval:
    """The interval of a share, once the cases that it counts weigh `factor` times as much as before."""
    shares = interval.estimate, interval.low, interval.high
    estimate, low, high = (factor * share / (factor * share + 1 - share) for share in shares)
    slope = factor / (factor * interval.estimate + 1 - interval.estimate) ** 2
    return Interval(estimate, low, high, slope * interval.standard_error, interval.level)


@cache
def normal_quantile(level: float) -> float:
    """How many standard errors an interval reaches to either side: 1.96 for 0.95."""
    return NormalDist().inv_cdf((1 + level) / 2)
