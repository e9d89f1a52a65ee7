"""The check that shows each fault: the test, counted by the buyer's rule in a way that undoes the fault."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..metrics.curves import roc_auc
from ..metrics.intervals import Interval, with_odds_times
from ..text.languages import tr_later
from ..text.numbers import area_text, count_text, percent_text
from ..text.phrases import Phrase
from .world import Buyer, buyer_rate, group_recalls, vendor_rate


@dataclass(frozen=True)
class Recount:
    measure: str
    result: Interval
    how: Phrase


def training_rows(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    how = tr_later("Look for each `record` in `training.csv`: {share} are there. Count without them.")
    seen = rows.seen_record
    return Recount("recall", buyer_rate("recall", rows[~seen], buyer), Phrase(how, share=percent_text(seen.mean())))


def repeated_units(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    how = tr_later("Look for each `unit` in `training.csv`: {share} are there with other records. Count without them.")
    seen = rows.seen_unit & ~rows.seen_record
    return Recount("recall", buyer_rate("recall", rows[~seen], buyer), Phrase(how, share=percent_text(seen.mean())))


def downsampled(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    how = tr_later("The test's prevalence is {test}. Keep its TPR and FPR, and put in the buyer's {real}.")
    test, real = rows.outcome.mean(), buyer.prevalence
    precision = with_odds_times(buyer_rate("precision", rows, buyer), real / (1 - real) * (1 - test) / test)
    return Recount("precision", precision, Phrase(how, test=percent_text(test), real=percent_text(real)))


def easy_negatives(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    how = tr_later("Of the test's rows, {share} are of a `kind` that the model will never meet. Count without them.")
    easy = rows.kind == buyer.trade.kinds[-1]
    return Recount("fpr", buyer_rate("fpr", rows[~easy], buyer), Phrase(how, share=percent_text(easy.mean())))


def few_positives(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    how = tr_later("The test has {count} positives. Put an interval on the claim.")
    return Recount("recall", vendor_rate("recall", rows, buyer), Phrase(how, count=count_text(rows.outcome.sum())))


def pooled_sites(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    how = tr_later("Within a `site`, the AUC averages {auc}. Let each site flag its own highest scores.")
    within = np.mean([roc_auc(site.outcome, site.score) for _, site in rows.groupby("site", observed=True)])
    return Recount("recall", buyer_rate("recall", rows, buyer), Phrase(how, auc=area_text(float(within))))


def weak_group(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    how = tr_later("Count each `group` by itself, and take the weakest, `{group}`.")
    recalls = group_recalls(rows, buyer)
    weakest = min(recalls, key=lambda group: recalls[group].estimate)
    return Recount("recall", recalls[weakest], Phrase(how, group=weakest))


def uncalibrated(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    how = tr_later("The scores average {mean}, and {share} of the cases are positive. Flag by the buyer's cost rule.")
    mean, share = percent_text(rows.score.mean()), percent_text(rows.outcome.mean())
    return Recount("precision", buyer_rate("precision", rows, buyer), Phrase(how, mean=mean, share=share))


def drift(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    how = tr_later("In months 1 to 3 the recall is {early}. Count months 10 to 12, the nearest to next year.")
    early = percent_text(buyer_rate("recall", rows[rows.month <= 3], buyer).estimate)
    return Recount("recall", buyer_rate("recall", rows[rows.month >= 10], buyer), Phrase(how, early=early))


def selective_labels(rows: pd.DataFrame, buyer: Buyer) -> Recount:
    how = tr_later("Of the test's rows, {share} were never `checked`. Let any spot checks stand for those as well.")
    unchecked, spot_checks = (rows.checked == "no").sum(), (rows.checked == "spot check").sum()
    weight = 1 + unchecked / max(spot_checks, 1)  # Of each miss: only a spot check can have found it.
    recall = with_odds_times(buyer_rate("recall", rows, buyer), 1 / weight)
    return Recount("recall", recall, Phrase(how, share=percent_text(unchecked / len(rows))))
