"""Made-up scores whose shape we control. Nothing here is random, so every run gives the same numbers."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..metrics.inputs import check_choice

Scored = tuple[NDArray[np.bool_], NDArray[np.float64]]


def ten_leads() -> Scored:
    """Ten made-up sales leads, A to J, from the highest score to the lowest. A, B, E and H were won."""
    won = np.array([lead in "ABEH" for lead in "ABCDEFGHIJ"])
    return won, np.array([0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05])


def scenario(name: str) -> Scored:
    """Simulated scores: "perfect", "overlapping", or a rare class that is "separated", "mixed" or "spread".

    >>> y_true, y_score = scenario("mixed")
    >>> int(y_true.sum()), len(y_true)
    (50, 10000)
    """
    check_choice(name, "name", SCENARIOS)
    return SCENARIOS[name]()


def even(count: int) -> NDArray:
    """`count` scores spread evenly between 0 and 1."""
    return (np.arange(count) + 0.5) / count


def hump(count: int, low: float, high: float) -> NDArray:
    """`count` scores in a hump from `low` to `high`: evenly spaced quantiles of a stretched Beta(2, 2)."""
    beta = 0.5 + np.sin(np.arcsin(2 * even(count) - 1) / 3)  # Solves 3x^2 - 2x^3 = quantile.
    return np.round(low + (high - low) * beta, 12)  # Rounded, so that scores tie alike on every processor.


def overlapping_scores(positives: int, negatives: int) -> tuple[NDArray, NDArray]:
    """The scores that a good but imperfect model gives to this many positives and negatives."""
    return hump(positives, 0.35, 0.95), hump(negatives, 0.05, 0.65)


def labelled(positives: NDArray, *negatives: NDArray) -> Scored:
    """Labels and scores, from the scores of the positives and of each group of negatives."""
    scores = np.concatenate([positives, *negatives])
    return np.arange(len(scores)) < len(positives), scores


SCENARIOS: dict[str, Callable[[], Scored]] = {
    "perfect": lambda: labelled(hump(100, 0.55, 0.95), hump(100, 0.05, 0.45)),
    "overlapping": lambda: labelled(*overlapping_scores(100, 100)),
    "separated": lambda: labelled(hump(50, 0.6, 1), hump(9950, 0, 0.4)),
    "mixed": lambda: labelled(hump(50, 0.6, 1), hump(450, 0.6, 1), hump(9500, 0, 0.4)),
    "spread": lambda: labelled(even(50), hump(9950, 0, 0.4)),
}
