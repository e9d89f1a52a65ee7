"""The faults: where each can occur, what it means, and which may share a case."""

from dataclasses import dataclass

import pandas as pd
from numpy.random import RandomState

from ..text.languages import tr_later
from . import checks, faults
from .trades import FRAUD, MAINTENANCE, MODERATION, TRADES, TRIAGE, Trade
from .world import Buyer


@dataclass(frozen=True)
class Fault:
    id: str  # Also the name of its function in `faults`, and of the one in `checks`.
    lesson: str
    meaning: str
    trades: tuple[Trade, ...] = TRADES  # Those whose bar it can break.
    lasts: bool = False  # It is in the model, and so in next year too. The others are only in the test.

    def plant(self, rows: pd.DataFrame, buyer: Buyer, random: RandomState) -> pd.DataFrame:
        return getattr(faults, self.id)(rows, buyer, random)

    def check(self, rows: pd.DataFrame, buyer: Buyer) -> checks.Recount:
        return getattr(checks, self.id)(rows, buyer)


FAULTS = (  # In the order of planting.
    Fault(
        "training_rows",
        "10_honest_scores.ipynb",
        tr_later("**Training rows in the test.** The model remembers them, and next year it will meet none."),
    ),
    Fault(
        "repeated_units",
        "10_honest_scores.ipynb",
        tr_later("**The same units on both sides.** The records are new, but the model knows whom they are about."),
    ),
    Fault(
        "few_positives",
        "08_comparing_models.ipynb",
        tr_later("**Too few positives.** The test cannot tell whether the model clears the bar. Ask for a larger one."),
    ),
    Fault(
        "pooled_sites",
        "12_groups.ipynb",
        tr_later("**Sites pooled.** Much of the skill is in telling the sites apart, which helps no site to choose."),
        (TRIAGE,),
        lasts=True,
    ),
    Fault(
        "weak_group",
        "12_groups.ipynb",
        tr_later("**A weak group.** The overall recall hides a group that gets far less than the buyer requires."),
        lasts=True,
    ),
    Fault(
        "drift",
        "12_groups.ipynb",
        tr_later("**Drift.** The model grew worse during the test, so the year's average describes a model now gone."),
        lasts=True,
    ),
    Fault(
        "uncalibrated",
        "11_calibration.ipynb",
        tr_later("**Uncalibrated scores.** They are too high, so the cost rule flags far too many. Ask for a repair."),
        (FRAUD,),
        lasts=True,
    ),
    Fault(
        "downsampled",
        "07_choosing_a_threshold.ipynb",
        tr_later("**A down-sampled test.** Most negatives were dropped, and their false alarms went with them."),
        (MAINTENANCE,),
    ),
    Fault(
        "easy_negatives",
        "04_class_imbalance.ipynb",
        tr_later("**Easy negatives.** Cases that need no model pad the test, and flatter its AUC and its FPR."),
        (MODERATION,),
    ),
    Fault(
        "selective_labels",
        "13_labels.ipynb",
        tr_later("**Labels only where they looked.** Most misses were never followed up, and so count as negatives."),
        (MODERATION, MAINTENANCE),
    ),
)
ALONE = {"few_positives", "pooled_sites", "uncalibrated"}  # Each would blur or hide any other.
LOOK_ALIKE = (
    {"training_rows", "repeated_units", "selective_labels"},  # Each flatters the recall everywhere.
    {"downsampled", "easy_negatives", "selective_labels"},  # Each moves the test's prevalence.
)
CURABLE = {"few_positives", "uncalibrated"}  # The files leave room for a model that clears the bar.


def draw_faults(random: RandomState) -> tuple[Trade, list[Fault]]:
    """No fault in one case of five. Otherwise any fault is as likely to be drawn first, and some get a second."""
    if random.rand() < 0.2:
        return TRADES[random.randint(len(TRADES))], []
    first = FAULTS[random.randint(len(FAULTS))]
    trade = first.trades[random.randint(len(first.trades))]
    others = [fault for fault in FAULTS if trade in fault.trades and _can_pair({first.id, fault.id})]
    second = others[random.randint(len(others))] if others and random.rand() < 0.5 else None
    return trade, [fault for fault in FAULTS if fault in (first, second)]


def _can_pair(ids: set[str]) -> bool:
    return len(ids) == 2 and not ids & ALONE and not any(ids <= alike for alike in LOOK_ALIKE)
