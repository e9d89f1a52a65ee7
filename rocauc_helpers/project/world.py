"""A year of a buyer's cases, their scores, and the two ways to count them: the vendor's and the buyer's."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.random import RandomState

from ..metrics import Interval
from ..metrics.intervals import wilson


@dataclass(frozen=True, eq=False)
class Trade:
    """As catalogue.toml describes it."""

    id: str
    rule: str
    alarms: str
    groups: list[str]
    kinds: list[str]
    title: str
    story: str


@dataclass(frozen=True)
class Buyer:
    trade: Trade
    prevalence: float
    miss_cost: int  # In false alarms.
    capacity: float  # The share of its own cases that a site can act on.
    groups: list[str]  # These two are shuffled, so that a fault may strike the first.
    sites: list[str]

    @property
    def threshold(self) -> float:
        return round(1 / (1 + self.miss_cost), 3)


def draw_buyer(trade: Trade, random: RandomState) -> Buyer:
    groups, sites = random.permutation(trade.groups).tolist(), random.permutation(list("ABCDEF")).tolist()
    prevalence, miss_cost, capacity = random.randint(6, 9) / 100, random.randint(3, 11), random.randint(20, 26) / 100
    return Buyer(trade, prevalence, miss_cost, capacity, groups, sites)


def draw_rows(buyer: Buyer, size: int, skill: float, random: RandomState) -> pd.DataFrame:
    """Cases with no fault. The columns from `truth` on make the score, and no file shows them."""

    def column(names: list[str], shares: list[float] | None = None) -> pd.Series:
        return pd.Series(pd.Categorical.from_codes(random.choice(len(names), size, p=shares), pd.Index(names)))

    return pd.DataFrame(
        {
            "month": random.randint(1, 13, size),
            "site": column(buyer.sites),
            "group": column(buyer.groups, [0.26, 0.26, 0.48]),
            "kind": column(list(buyer.trade.kinds), [0.6, 0.4, 0]),
            "checked": column(["routine", "spot check", "no"], [1, 0, 0]),
            "truth": random.rand(size) < buyer.prevalence,
            "risk": buyer.prevalence,  # What the model believes before it looks at the case.
            "skill": skill,  # How far apart it sees the classes, in standard deviations.
            "noise": random.randn(size),
            "inflation": 1.0,  # Of the odds.
            "seen_record": False,
            "seen_unit": False,
        }
    )


def scored(rows: pd.DataFrame) -> pd.DataFrame:
    """Bayes' rule for two bell curves. So the scores are honest probabilities, unless a fault inflates them."""
    evidence = rows.skill * (rows.noise + rows.skill * (rows.truth - 0.5))
    odds = rows.risk / (1 - rows.risk) * np.exp(evidence) * rows.inflation
    return rows.assign(score=(odds / (1 + odds)).round(5), outcome=rows.truth & (rows.checked != "no"))


def vendor_share(rows: pd.DataFrame, buyer: Buyer) -> float:
    """The share of the whole file that the vendor flags, where it goes by rank. It knows where its model does well."""
    if buyer.trade.rule == "capacity":
        return buyer.capacity
    return round(float(np.mean(rows.score >= 1 / (1 + buyer.miss_cost / rows.inflation))), 2)


def vendor_flags(rows: pd.DataFrame, buyer: Buyer) -> pd.Series:
    if buyer.trade.rule == "threshold":
        return buyer_flags(rows, buyer)
    return rows.score.rank(ascending=False, pct=True) <= vendor_share(rows, buyer)


def buyer_flags(rows: pd.DataFrame, buyer: Buyer) -> pd.Series:
    if buyer.trade.rule == "capacity":
        return rows.groupby("site", observed=True).score.rank(ascending=False, pct=True) <= buyer.capacity
    return rows.score >= buyer.threshold


def rate(measure: str, outcome: pd.Series, flagged: pd.Series) -> Interval:
    """The recall, the precision or the FPR."""
    hits = {"recall": flagged[outcome], "precision": outcome[flagged], "fpr": flagged[~outcome]}[measure]
    return wilson(float(hits.mean()), len(hits)) if len(hits) else Interval(0, 0, 1, np.nan, 0.95)


def buyer_rate(measure: str, rows: pd.DataFrame, buyer: Buyer) -> Interval:
    return rate(measure, rows.outcome, buyer_flags(rows, buyer))


def vendor_rate(measure: str, rows: pd.DataFrame, buyer: Buyer) -> Interval:
    return rate(measure, rows.outcome, vendor_flags(rows, buyer))


def group_recalls(rows: pd.DataFrame, buyer: Buyer) -> dict[str, Interval]:
    flagged = buyer_flags(rows, buyer)
    return {group: rate("recall", rows.outcome & (rows.group == group), flagged) for group in buyer.trade.groups}


def clears(measure: str, value: float, bar: dict[str, float]) -> bool:
    return value <= bar[measure] if measure == "fpr" else value >= bar[measure]
