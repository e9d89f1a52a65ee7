"""How each fault is planted. A function may change the rows that it is given."""

import numpy as np
import pandas as pd
from numpy.random import RandomState

from .world import Buyer, scored, vendor_flags


def training_rows(rows: pd.DataFrame, buyer: Buyer, random: RandomState) -> pd.DataFrame:
    rows = repeated_units(rows, buyer, random)
    return rows.assign(seen_record=rows.seen_unit)


def repeated_units(rows: pd.DataFrame, buyer: Buyer, random: RandomState) -> pd.DataFrame:
    seen = random.rand(len(rows)) < random.uniform(0.5, 0.6)
    return rows.assign(seen_unit=seen, skill=rows.skill * np.where(seen, 3, 1))


def downsampled(rows: pd.DataFrame, buyer: Buyer, random: RandomState) -> pd.DataFrame:
    return rows[rows.truth | (random.rand(len(rows)) < random.uniform(0.2, 0.3))]


def easy_negatives(rows: pd.DataFrame, buyer: Buyer, random: RandomState) -> pd.DataFrame:
    easy = rows.assign(truth=False, risk=0.0002, noise=random.randn(len(rows)), seen_unit=False, seen_record=False)
    easy.loc[:, "kind"] = buyer.trade.kinds[-1]
    return pd.concat([rows, easy], ignore_index=True)


def few_positives(rows: pd.DataFrame, buyer: Buyer, random: RandomState) -> pd.DataFrame:
    """A small test alone does no harm. The one that reaches a brochure was also lucky."""
    rows = rows.head(random.randint(250, 400))
    return rows.assign(noise=rows.noise + 0.6 * rows.truth)


def pooled_sites(rows: pd.DataFrame, buyer: Buyer, random: RandomState) -> pd.DataFrame:
    risk = buyer.prevalence * np.where(rows.site == buyer.sites[0], 4, 0.4)  # Over six sites, the mean stays.
    return rows.assign(risk=risk, truth=random.rand(len(rows)) < risk)


def weak_group(rows: pd.DataFrame, buyer: Buyer, random: RandomState) -> pd.DataFrame:
    return rows.assign(skill=rows.skill * np.where(rows.group == buyer.groups[0], 0.38, 1))


def uncalibrated(rows: pd.DataFrame, buyer: Buyer, random: RandomState) -> pd.DataFrame:
    return rows.assign(inflation=(1 - buyer.prevalence) / buyer.prevalence)  # As balanced class weights do.


def drift(rows: pd.DataFrame, buyer: Buyer, random: RandomState) -> pd.DataFrame:
    return rows.assign(skill=rows.skill * np.interp(rows.month, [4, 12], [1, 0.3]))


def selective_labels(rows: pd.DataFrame, buyer: Buyer, random: RandomState) -> pd.DataFrame:
    passed_over = ~vendor_flags(scored(rows), buyer)
    rows.loc[passed_over, "checked"] = np.where(random.rand(passed_over.sum()) < 0.25, "spot check", "no")
    return rows
