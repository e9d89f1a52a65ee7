"""Real labels and scores that ship with the course. docs/data.md gives their origins, licences and credits."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..metrics.inputs import check_choice
from .simulated import Scored

DATA = Path(__file__).with_name("data")


def bank_marketing(*, model: str | Sequence[str] = "logistic") -> Scored:
    """Whether each of 4,521 clients whom a bank phoned opened a deposit, and a model's out-of-fold probability.

    `model` is "logistic", "boosted" or "with_duration": the boosted model, also told the length of the call, which
    is known only afterwards. A list of names gives one column of scores per name.

    >>> y_true, y_score = bank_marketing(model=["logistic", "boosted"])
    >>> int(y_true.sum()), y_score.shape
    (521, (4521, 2))
    """
    return _labels_and_scores("bank_marketing", "model", model)


def bank_clients() -> pd.DataFrame:
    """The bank's own records of the same 4,521 clients, in the same order: 16 inputs, and `subscribed` (bool)."""
    return _read("bank_clients.csv.gz").astype({"subscribed": bool})


def bank_dates() -> pd.Series:
    """The date of each client's last call, from May 2008 to November 2010, in the order of `bank_clients`."""
    return pd.to_datetime(_read("bank_dates.csv.gz")["date"])


def breast_cancer(*, feature: str | Sequence[str] = "mean texture") -> Scored:
    """Whether each of 569 breast masses was malignant, and one raw measurement of its cell nuclei as the score.

    `feature` is "mean texture", "concave points error" or "worst symmetry". A list gives one column per name.
    """
    return _labels_and_scores("breast_cancer", "feature", feature)


def abalone() -> Scored:
    """Whether each of 4,177 abalone is old (20 rings or more; 62 are), and a model's out-of-fold probability."""
    return _labels_and_scores("abalone", "model", "logistic")


def penguins() -> tuple[NDArray[np.str_], pd.DataFrame]:
    """The species of 342 penguins, and a column of out-of-fold probabilities for each of the three species.

    The model sees flipper length and body mass. Two of the original 344 penguins lack both and are left out.
    """
    table = _read("penguins.csv")
    return table["species"].to_numpy(dtype=str), table.drop(columns="species")


@cache
def _read_once(file: str) -> pd.DataFrame:
    return pd.read_csv(DATA / file)


def _read(file: str) -> pd.DataFrame:
    """A copy, which the caller may change. Homework asks for the same table at every check."""
    return _read_once(file).copy()


def _labels_and_scores(dataset: str, option: str, names: str | Sequence[str]) -> Scored:
    table = _read(f"{dataset}.csv")
    label, *choices = table.columns
    wanted: list = np.ravel(names).tolist()
    for name in wanted or [names]:
        check_choice(name, option, choices)
    scores = table[names if isinstance(names, str) else wanted]
    return table[label].to_numpy(dtype=bool), scores.to_numpy(dtype=float, copy=True)
