"""One case with its answer. It is drawn again until it is fair: its faults show plainly, and nothing else does."""

import hashlib
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.random import RandomState

from ..files.web_page import macros_of
from ..metrics import roc_auc
from ..text import area_text, percent_text
from . import checks, planting
from .catalogue import ALONE, CURABLE, FAULTS, Fault, draw_faults
from .checks import Recount
from .world import Buyer, buyer_rate, clears, draw_buyer, draw_rows, group_recalls, scored, vendor_rate, vendor_share

TRAINING_ROWS, NEXT_YEAR_ROWS = 10_000, 40_000
Figures = dict[tuple[str, str], float]  # By measure and group, where "" is everybody.


@dataclass(frozen=True)
class Simulation:
    # What the brief and the files give away:
    buyer: Buyer
    bar: dict[str, float]
    claim: dict[str, float]
    tables: dict[str, pd.DataFrame]
    # and what they do not:
    faults: list[Fault]
    recounts: dict[str, Recount]  # By the fault's ID: of its faults, or of all that a sound case might have had.
    next_year: Figures

    @property
    def verdict(self) -> str:
        if not self.faults:
            return "buy"
        return "ask first" if all(fault.id in CURABLE for fault in self.faults) else "do not buy"

    def text(self, part: str) -> str:
        """The "brief" or the "answer", in Markdown."""
        known = {"case": self, "catalogue": FAULTS, "clears": clears, "percent": percent_text, "area": area_text}
        return str(getattr(macros_of(Path(__file__).with_name("wording.jinja"), **known), part)()).strip()

    def csv_files(self) -> dict[str, bytes]:
        return {
            f"{name}.csv": table.to_csv(index=False, float_format="%.5f", lineterminator="\n").encode()
            for name, table in self.tables.items()
        }


def simulate(key: bytes) -> Simulation:
    """The same key always gives the same case."""
    random = RandomState(np.frombuffer(hashlib.sha256(key).digest(), "<u4"))
    trade, faults = draw_faults(random)
    suspects = [fault for fault in FAULTS if trade in fault.trades]
    if any(fault.id in ALONE for fault in faults):
        suspects = faults
    while True:
        buyer, least_recall = draw_buyer(trade, random), random.randint(14, 16) / 20
        # The claim beats the bar by as much with a fault as without, or the brief alone would tell.
        rows, skill = _test_that_shows(least_recall + random.uniform(0.08, 0.12), faults, buyer, random)
        claim = {measure: vendor_rate(measure, rows, buyer).estimate for measure in ("recall", trade.alarms)}
        bar = {"recall": least_recall, trade.alarms: _bar_for(trade.alarms, claim[trade.alarms])}
        recounts = {fault.id: getattr(checks, fault.id)(rows, buyer) for fault in suspects}
        if not all(_is_plain(fault, fault in faults, recounts[fault.id], bar) for fault in suspects):
            continue
        next_year = _next_year(faults, buyer, skill, random)
        failed = {measure for (measure, _), value in next_year.items() if not clears(measure, value, bar)}
        if failed >= {recounts[fault.id].measure for fault in faults} and bool(failed) == bool(faults):
            claim |= {"auc": roc_auc(rows.outcome, rows.score), "share": vendor_share(rows, buyer)}
            shown = {fault.id: recounts[fault.id] for fault in faults or suspects}
            return Simulation(buyer, bar, claim, _tables(rows, buyer, random), faults, shown, next_year)


def _test_that_shows(
    recall: float, faults: list[Fault], buyer: Buyer, random: RandomState
) -> tuple[pd.DataFrame, float]:
    """A test in which the vendor counts about this recall, and the skill that its model needs for that."""
    size, skill = random.randint(11_000, 15_000), 2.0
    while True:
        rows = _planted(draw_rows(buyer, size, skill, random), faults, buyer, random)
        shortfall = recall - vendor_rate("recall", rows, buyer).estimate
        if abs(shortfall) < 0.015:
            return rows, skill
        skill *= math.exp(1.5 * shortfall)


def _planted(rows: pd.DataFrame, faults: list[Fault], buyer: Buyer, random: RandomState) -> pd.DataFrame:
    for fault in faults:
        rows = getattr(planting, fault.id)(rows, buyer, random)
    return scored(rows)


def _bar_for(measure: str, claimed: float) -> float:
    """A round figure that the claim clears with room to spare."""
    return math.ceil(125 * claimed) / 100 if measure == "fpr" else math.floor(17.5 * claimed) / 20


def _is_plain(fault: Fault, is_planted: bool, recount: Recount, bar: dict[str, float]) -> bool:
    """A check's whole interval must fall short of the bar if its fault is there, and clear the bar if it is not."""
    ends_clear = sum(clears(recount.measure, end, bar) for end in (recount.result.low, recount.result.high))
    if is_planted and fault.id == "few_positives":
        return recount.result.low < bar["recall"] - 0.05
    return ends_clear == (0 if is_planted else 2)


def _next_year(faults: list[Fault], buyer: Buyer, skill: float, random: RandomState) -> Figures:
    rows = draw_rows(buyer, NEXT_YEAR_ROWS, skill, random)
    rows = _planted(rows.assign(month=rows.month + 12), [fault for fault in faults if fault.lasts], buyer, random)
    overall = {(measure, ""): buyer_rate(measure, rows, buyer).estimate for measure in (buyer.trade.alarms, "recall")}
    return overall | {("recall", group): recall.estimate for group, recall in group_recalls(rows, buyer).items()}


def _tables(rows: pd.DataFrame, buyer: Buyer, random: RandomState) -> dict[str, pd.DataFrame]:
    """The files. Their rows and IDs are shuffled, so that only a comparison of the two shows what they share."""
    size = len(rows) + TRAINING_ROWS
    everything = pd.DataFrame({name: 100_000 + random.permutation(90_000)[:size] for name in ("record", "unit")})
    everything["unit"] += 400_000
    everything["outcome"] = np.append(rows.outcome, random.rand(TRAINING_ROWS) < buyer.prevalence).astype(int)
    test, training = everything.iloc[: len(rows)].copy(), everything.iloc[len(rows) :].copy()
    for seen, columns in (rows.seen_unit, ["unit"]), (rows.seen_record, ["record", "outcome"]):
        training.loc[training.index[: seen.sum()], columns] = test.loc[seen.to_numpy(), columns].to_numpy()
    for name in ("month", "site", "group", "kind", "checked", "score"):
        test[name] = rows[name].to_numpy()
    test = test[["record", "unit", "month", "site", "group", "kind", "checked", "outcome", "score"]]
    tables = {"test": test, "training": training}
    return {name: table.sort_values("record", ignore_index=True) for name, table in tables.items()}
