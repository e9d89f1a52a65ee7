"""Every homework ever handed out, by name and version. Each has a module, and a TOML file of fixed questions.

An exercise is a function from a student's own random stream to their questions. It first draws its data, in a loop
that ends when the data suits, and only then lists the mistakes. So a hint may come or go without moving anyone's data.

Once a version is out, its data and marks must not change, so a new loop, answer or tolerance needs a new version.
A module's `EXERCISES` are version 1. Its `CHANGES` give, for each later version, the exercises that are new in it, by
number. The others stay as in the version before.
"""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module

from numpy.random import RandomState

from ..questions import Exercise

Exercises = Sequence[Callable[[RandomState], Exercise]]

NAMES = [
    "01_cap_curve",
    "02_roc_curve",
    "03_auc",
    "04_class_imbalance",
    "05_pr_auc",
    "06_multiclass",
    "07_choosing_a_threshold",
    "08_comparing_models",
    "10_honest_scores",
    "11_calibration",
    "12_groups",
    "13_labels",
]


def _versions(name: str) -> Iterator[tuple[int, Exercises]]:
    module = import_module(f".{name.partition('_')[2]}", __name__)  # Its name, less the lesson's number.
    by_number = dict(enumerate(module.EXERCISES, start=1))
    for version, changes in {1: {}, **getattr(module, "CHANGES", {})}.items():
        by_number |= changes
        yield version, list(by_number.values())


HOMEWORKS = {(name, version): exercises for name in NAMES for version, exercises in _versions(name)}
