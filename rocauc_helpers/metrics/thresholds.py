"""Ways to choose a threshold. Of several equally good thresholds the highest wins: it flags the fewest cases."""

import numpy as np
from numpy.typing import NDArray

from ..text import count_text, percent_text, refusal, tr, written_as
from .confusion import Confusion
from .inputs import check_costs, check_number, warn
from .sweep import Sweep, check_sweep

ROUNDING = 1e-13  # Relative differences this small come from arithmetic, and must not break a tie or miss a floor.


def threshold_for_recall(sweep: Sweep, at_least: float) -> Confusion:
    """The highest threshold that finds at least this share of the positives. The lowest always finds them all."""
    check_sweep(sweep)
    check_number(at_least, tr("The floor on recall"), 0, 1)
    return _at_row(sweep, row_for_recall(sweep.tp, at_least))


def threshold_for_fpr(sweep: Sweep, at_most: float) -> Confusion:
    """The threshold that finds the most positives with at most this FPR. Warns if that is to flag nobody."""
    check_sweep(sweep)
    check_number(at_most, tr("The cap on FPR"), 0, 1)
    cut = _at_row(sweep, row_for_fpr(sweep.tp, sweep.fp, at_most))
    if not cut.flagged:
        cap = percent_text(at_most)
        warn(tr("No threshold finds a positive with an FPR of at most {at_most}, so nobody is flagged.", at_most=cap))
    return cut


def threshold_for_precision(sweep: Sweep, at_least: float) -> Confusion:
    """The threshold that finds the most positives with at least this precision; a ValueError if there is none."""
    check_sweep(sweep)
    check_number(at_least, tr("The floor on precision"), 0, 1)
    allowed = sweep.precision >= at_least * (1 - ROUNDING)
    if not allowed.any():
        best = _at_row(sweep, np.nanargmax(sweep.precision))
        raise refusal(
            "No threshold reaches a precision of {at_least}. The best is {best} ({tp} of {flagged} flagged).",
            **written_as(percent_text, at_least=at_least, best=best.precision),
            **written_as(count_text, tp=best.tp, flagged=best.flagged),
        )
    return _at_row(sweep, np.argmax(allowed & (sweep.tp == sweep.tp[allowed].max())))


def threshold_by_cost(sweep: Sweep, *, fp_cost: float, fn_cost: float) -> Confusion:
    """The threshold with the lowest total cost of false alarms and misses. Warns if that is to flag nobody."""
    check_sweep(sweep)
    check_deciding_costs(fp_cost, fn_cost)
    cut = cheapest(sweep, fp_cost, fn_cost)
    if not cut.flagged:
        warn(tr("At these costs no threshold beats flagging nobody, so the threshold is inf."))
    return cut


def threshold_by_youden(sweep: Sweep) -> Confusion:
    """The threshold with the largest J = TPR - FPR. Warns if that is to flag nobody."""
    check_sweep(sweep)
    cut = cheapest(sweep, fp_cost=1 / sweep.negatives, fn_cost=1 / sweep.positives)  # This cost is 1 - J.
    if not cut.flagged:
        warn(tr("No threshold has a TPR above its FPR, so none beats flagging nobody and the threshold is inf."))
    return cut


def check_deciding_costs(fp_cost: float, fn_cost: float) -> None:
    """Refuse costs from which no threshold follows."""
    check_costs(fp_cost, fn_cost)
    if fp_cost == fn_cost == 0:
        raise refusal("Both costs are 0, so every threshold is as good as any other.")


def cheapest(sweep: Sweep, fp_cost: float, fn_cost: float) -> Confusion:
    """The lowest-cost row of the sweep, for costs that are already checked."""
    return _at_row(sweep, cheapest_row(sweep.tp, sweep.fp, fp_cost, fn_cost))


# These three take one sweep's running counts, or a table of them with a line for each resample.


def row_for_recall(tp: NDArray, at_least: float) -> NDArray:
    return np.argmax(tp / tp[..., -1:] >= at_least * (1 - ROUNDING), axis=-1)


def row_for_fpr(tp: NDArray, fp: NDArray, at_most: float) -> NDArray:
    return np.argmax(tp * (fp / fp[..., -1:] <= at_most * (1 + ROUNDING)), axis=-1)


def cheapest_row(tp: NDArray, fp: NDArray, fp_cost: float, fn_cost: float) -> NDArray:
    costs = fp * float(fp_cost) + (tp[..., -1:] - tp) * float(fn_cost)
    return np.argmax(costs <= costs.min(axis=-1, keepdims=True) * (1 + ROUNDING), axis=-1)


def _at_row(sweep: Sweep, row: NDArray | np.integer) -> Confusion:
    return sweep.at(sweep.thresholds[row])
