"""The one rule that picks the threshold."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..metrics import Confusion, Sweep, thresholds
from ..metrics.inputs import check_number
from ..metrics.thresholds import check_deciding_costs
from ..text import Option, refusal, tr_later

# With the range that each may take.
RULE_OPTIONS = {"threshold": (-math.inf, math.inf), "capacity": (0, math.inf), "recall": (0, 1), "max_fpr": (0, 1)}
RULE_OPTIONS |= dict.fromkeys(["fp_cost", "fn_cost"], (0, math.inf))


@dataclass(frozen=True)
class Rule:
    """A `kind` of rule with its number, and the `measure` by which two models that both follow it are compared."""

    kind: str
    value: float = math.nan
    fp_cost: float = 0
    fn_cost: float = 0

    @property
    def measure(self) -> str | None:
        return {"capacity": "found", "max_fpr": "found", "recall": "false_alarms", "costs": "cost"}.get(self.kind)

    @property
    def costs(self) -> dict[str, float]:
        return {"fp_cost": self.fp_cost, "fn_cost": self.fn_cost}

    def measured(self, tp: NDArray | float, fp: NDArray | float, fn: NDArray | float) -> NDArray | float:
        """The measure of one confusion matrix, or of many."""
        if self.kind == "costs":
            return fp * self.fp_cost + fn * self.fn_cost
        return tp if self.measure == "found" else fp

    def is_comparable(self, worth: tuple[float, float]) -> bool:
        """A floor or a cap that leaves under three cases beyond it rests on cases that the sample may well lack."""
        beyond = {"recall": (1 - self.value) * worth[0], "max_fpr": self.value * worth[1]}
        return beyond.get(self.kind, math.inf) > 3

    def capacity(self, sweep: Sweep) -> float:
        """A capacity below 1 is a share of the cases."""
        cases = sweep.positives + sweep.negatives
        capacity = min(self.value * cases if self.value < 1 else self.value, cases)
        return math.floor(capacity + 1e-9) if sweep.tp.dtype.kind == "i" else capacity

    def cut(self, sweep: Sweep) -> Confusion:
        """The threshold that the rule picks from all the cases."""
        if self.kind == "threshold":
            return sweep.at(self.value)
        if self.kind == "capacity":
            return sweep.top(self.capacity(sweep))
        return sweep.at(float(sweep.thresholds[self.rows(sweep, sweep.tp, sweep.fp)]))

    def rows(self, sweep: Sweep, tp: NDArray, fp: NDArray) -> NDArray:
        """The row that the rule picks in each resample of the sweep."""
        if self.kind == "capacity":
            room = self.capacity(sweep) / (sweep.positives + sweep.negatives) * (tp[:, -1:] + fp[:, -1:])
            return np.sum(tp + fp <= room * (1 + 1e-10), axis=1) - 1
        if self.kind == "recall":
            return thresholds.row_for_recall(tp, self.value)
        if self.kind == "max_fpr":
            return thresholds.row_for_fpr(tp, fp, self.value)
        return thresholds.cheapest_row(tp, fp, self.fp_cost, self.fn_cost)


def one_rule(given: dict[str, Any]) -> Rule | None:
    """The rule that these options give, if any."""
    costs = [name for name in given if name.endswith("_cost")]
    names = [name for name in given if name not in costs[1:]]
    if len(names) > 1:
        first, second = map(Option, names[:2])
        message = tr_later("One rule picks the threshold, but both {first} and {second} were given. Keep one.")
        raise refusal(message, first=first, second=second)
    if len(costs) == 1:
        first, second = Option("fp_cost"), Option("fn_cost")
        raise refusal("The two costs go together. Give both {first} and {second}.", first=first, second=second)
    if costs:
        check_deciding_costs(**given)
        return Rule("costs", fp_cost=float(given["fp_cost"]), fn_cost=float(given["fn_cost"]))
    for kind, value in given.items():
        check_number(value, Option(kind), *RULE_OPTIONS[kind])
        if value == 0 and kind in ("capacity", "recall"):
            raise refusal("{option} must be above 0, or nobody would be flagged.", option=Option(kind))
        return Rule(kind, float(value))
    return None
