"""An exercise that pairs four data sets with their curves, both shuffled for each student."""

from collections.abc import Mapping, Sequence

from numpy.random import RandomState

from ..metrics.sweep import sweep_thresholds
from .questions import Exercise, Matching
from .samples import Scored


def matching_exercise(
    random: RandomState, models: Mapping[str, Scored], *, data: str = "histograms", curves: Sequence[str]
) -> Exercise:
    """Each model's key is the hint for a student who mismatches it."""
    hints = [list(models)[index] for index in random.permutation(len(models))]
    lettered = [sweep_thresholds(*models[hint]) for hint in hints]
    numbers = (random.permutation(len(models)) + 1).tolist()
    numbered = [lettered[numbers.index(number)] for number in sorted(numbers)]

    def exhibit() -> object:
        from . import figures  # Grading draws nothing, and starts faster without matplotlib.

        return figures.matching(lettered, numbered, data=data, curves=curves)

    return Exercise([Matching("matched_curves", numbers, hints)], (lettered, numbered), exhibit)
