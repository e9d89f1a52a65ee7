"""The trades and the faults of catalogue.toml, and which faults may share a case."""

from collections.abc import Sequence
from dataclasses import dataclass

from numpy.random import RandomState

from ..text import table_beside
from .world import Trade


@dataclass(frozen=True, eq=False)
class Fault:
    id: str
    lesson: str
    meaning: str
    how: str
    only: Sequence[str] = ()
    lasts: bool = False

    @property
    def trades(self) -> list[Trade]:
        return [TRADES[name] for name in self.only or TRADES]


CATALOGUE = table_beside(__file__)
TRADES = {name: Trade(name, **facts) for name, facts in CATALOGUE["trades"].items()}
FAULTS = [Fault(name, **facts) for name, facts in CATALOGUE["faults"].items()]
ALONE = {"few_positives", "pooled_sites", "uncalibrated"}  # Each would blur or hide any other.
LOOK_ALIKE = (
    {"training_rows", "repeated_units", "selective_labels"},  # Each flatters the recall everywhere.
    {"downsampled", "easy_negatives", "selective_labels"},  # Each moves the test's prevalence.
)
CURABLE = {"few_positives", "uncalibrated"}  # The files leave room for a model that clears the bar.


def draw_faults(random: RandomState) -> tuple[Trade, list[Fault]]:
    """No fault in one case of five. Otherwise any fault is as likely to be drawn first, and some get a second."""
    if random.rand() < 0.2:
        return list(TRADES.values())[random.randint(len(TRADES))], []
    first = FAULTS[random.randint(len(FAULTS))]
    trade = first.trades[random.randint(len(first.trades))]
    others = [fault for fault in FAULTS if trade in fault.trades and _can_pair({first.id, fault.id})]
    second = others[random.randint(len(others))] if others and random.rand() < 0.5 else None
    return trade, [fault for fault in FAULTS if fault in (first, second)]


def _can_pair(ids: set[str]) -> bool:
    return len(ids) == 2 and not ids & ALONE and not any(ids <= alike for alike in LOOK_ALIKE)
