"""The check that shows each fault: the test, counted by the buyer's rule in a way that undoes the fault."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..metrics import Interval, roc_auc
from ..metrics.intervals import with_odds_times
from ..text import area_text, count_text, percent_text
from .world import Buyer, buyer_rate, group_recalls, vendor_rate


@dataclass(frozen=True)
class Recount:
    measure: str
    result: Interval
    figures: dict[str, str]  # For the sentence that says how it was counted.


def training_rows(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    seen = rows.seen_record
    return Recount("recall", buyer_rate("recall", rows[~seen], buyer), {"share": percent_text(seen.mean())})


def repeated_units(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    seen = rows.seen_unit & ~rows.seen_record
    return Recount("recall", buyer_rate("recall", rows[~seen], buyer), {"share": percent_text(seen.mean())})


def downsampled(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    test, real = rows.outcome.mean(), buyer.prevalence
    precision = with_odds_times(buyer_rate("precision", rows, buyer), real / (1 - real) * (1 - test) / test)
    return Recount("precision", precision, {"test": percent_text(test), "real": percent_text(real)})


def easy_negatives(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    easy = rows.kind == buyer.trade.kinds[-1]
    return Recount("fpr", buyer_rate("fpr", rows[~easy], buyer), {"share": percent_text(easy.mean())})


def few_positives(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    return Recount("recall", vendor_rate("recall", rows, buyer), {"count": count_text(rows.outcome.sum())})


def pooled_sites(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    within = np.mean([roc_auc(site.outcome, site.score) for _, site in rows.groupby("site", observed=True)])
    return Recount("recall", buyer_rate("recall", rows, buyer), {"auc": area_text(float(within))})


def weak_group(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    recalls = group_recalls(rows, buyer)
    weakest = min(recalls, key=lambda group: recalls[group].estimate)
    return Recount("recall", recalls[weakest], {"group": weakest})


def uncalibrated(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    mean, share = percent_text(rows.score.mean()), percent_text(rows.outcome.mean())
    return Recount("precision", buyer_rate("precision", rows, buyer), {"mean": mean, "share": share})


def drift(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    early = percent_text(buyer_rate("recall", rows[rows.month <= 3], buyer).estimate)
    return Recount("recall", buyer_rate("recall", rows[rows.month >= 10], buyer), {"early": early})


def selective_labels(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    unchecked, spot_checks = (rows.checked == "no").sum(), (rows.checked == "spot check").sum()
    weight = 1 + unchecked / max(spot_checks, 1)  # Of each miss: only a spot check can have found it.
    recall = with_odds_times(buyer_rate("recall", rows, buyer), 1 / weight)
    return Recount("recall", recall, {"share": percent_text(unchecked / len(rows))})
