"""The one rule that picks the threshold."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..metrics import thresholds
from ..metrics.confusion import Confusion
from ..metrics.inputs import check_costs, check_number
from ..metrics.sweep import Sweep
from ..text.languages import tr
from ..text.options import Option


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


def one_rule(fp_cost: float | None = None, fn_cost: float | None = None, **others: float | None) -> Rule | None:
    """The rule that these options give, if any. The `others` are threshold, capacity, recall and max_fpr."""
    given = {kind: value for kind, value in others.items() if value is not None}
    names = [*given, *(["fp_cost"] if (fp_cost, fn_cost) != (None, None) else [])]
    if len(names) > 1:
        raise ValueError(
            tr(
                "One rule picks the threshold, but both {first} and {second} were given. Keep one.",
                first=Option(names[0]),
                second=Option(names[1]),
            )
        )
    for kind, value in given.items():
        low, high = {"threshold": (-math.inf, math.inf), "capacity": (0, math.inf)}.get(kind, (0, 1))
        check_number(value, str(Option(kind)), low, high)
        if value == 0 and kind in ("capacity", "recall"):
            raise ValueError(tr("{option} must be above 0, or nobody would be flagged.", option=Option(kind)))
        return Rule(kind, float(value))
    if not names:
        return None
    if fp_cost is None or fn_cost is None:
        raise ValueError(
            tr(
                "The two costs go together. Give both {first} and {second}.",
                first=Option("fp_cost"),
                second=Option("fn_cost"),
            )
        )
    check_costs(fp_cost, fn_cost)
    if fp_cost == fn_cost == 0:
        raise ValueError(tr("Both costs are 0, so every threshold is as good as any other."))
    return Rule("costs", fp_cost=float(fp_cost), fn_cost=float(fn_cost))
