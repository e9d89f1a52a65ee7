"""Data for exercises: cases for paper, a student's share of real data, and inputs to try their functions on."""

from collections.abc import Callable, Sequence
from itertools import combinations, product
from string import ascii_uppercase
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import RandomState
from numpy.typing import NDArray

from ..datasets.simulated import Scored
from ..text import tr
from .questions import THREE_DECIMALS


def all_differ(*values: float, tolerance: float = THREE_DECIMALS) -> bool:
    """Whether numbers are far enough apart for a check to tell which of them was given."""
    return all(abs(first - second) > 3 * tolerance for first, second in combinations(values, 2))


def paper_case(random: RandomState, size: int, positives: int, *, tie: range = range(0)) -> Scored:
    """Shuffled cases, whose positives tend to score high. Those at the ranks in `tie`, from 0, share a score."""
    scores = np.sort(random.permutation(19)[:size] + 1)[::-1] / 20
    scores[list(tie)] = scores[tie.start]
    labels = np.zeros(size, dtype=bool)
    labels[np.argsort(np.arange(size) + 1.5 * size * random.rand(size))[:positives]] = True
    order = random.permutation(size)
    return labels[order], scores[order]


def some_rows(random: RandomState, data: tuple[Any, Any], size: int) -> Scored:
    """A student's own sample of a real data set."""
    labels, scores = data
    rows = np.sort(random.permutation(len(labels))[:size])
    return labels[rows], np.asarray(scores)[rows]


def table(rows: dict[str, Any], columns: Sequence[str] | None = None) -> Callable[[], pd.DataFrame]:
    """An exhibit with a column per case, lettered from A unless they are named."""
    cells = [[f"{value:.2f}" if isinstance(value, float) else str(value) for value in row] for row in rows.values()]
    return lambda: pd.DataFrame(cells, index=list(rows), columns=list(columns or ascii_uppercase[: len(cells[0])]))


def outcomes(won: NDArray) -> NDArray:
    """A table's row of what became of each lead."""
    return np.where(won, tr("won"), tr("lost"))


def lead_table(won: NDArray, scores: NDArray, more: dict[str, Any] | None = None) -> Callable[[], pd.DataFrame]:
    """The usual exhibit: each lead's score and outcome, above any more rows."""
    return table({tr("score"): scores, tr("outcome"): outcomes(won), **(more or {})})


def two_class_inputs() -> list[Scored]:
    """Every input of two or three cases, then larger ones with and without ties, on several scales."""
    inputs = [
        (np.array(labels), np.array(scores))
        for size in (2, 3)
        for scores in product([0.8, 0.5, 0.2][:size], repeat=size)
        for labels in product([True, False], repeat=size)
        if len(set(labels)) == 2
    ]
    random = RandomState(0)
    for size in (4, 4, 4, 4, 5, 5, 6, 8, 12, 40):
        for scores in (random.randint(1, 5, size) / 5, (random.permutation(size) - 2) * 1.5):
            inputs.append((random.permutation(size) < random.randint(1, size), scores))
    return inputs


def thresholds_to_try(y_score: NDArray) -> list[float]:
    """The top score, a middle one, and a value that is no score at all. Each flags at least one case."""
    distinct = np.unique(y_score).tolist()
    return sorted({distinct[-1], distinct[len(distinct) // 2], round(distinct[-1] - 0.05, 2)}, reverse=True)
