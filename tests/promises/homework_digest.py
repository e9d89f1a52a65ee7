"""A digest of what 200 students get in each exercise. Run this file to record a new version of a homework."""

import hashlib
import json
import warnings
from functools import cache
from pathlib import Path

import numpy as np

from rocauc_helpers import Sweep
from rocauc_helpers.homework.drawing import draw_exercise, exercise_numbers
from rocauc_helpers.homework.exercises import HOMEWORKS
from rocauc_helpers.homework.functions import Function
from rocauc_helpers.homework.questions import Choice, Matching, Number

PINNED = Path(__file__).with_name("homework.json")
STUDENTS = ["", "山田 太郎", "00123", "o'brien", *range(20260001, 20260097), *(f"s{number}" for number in range(100))]


def facts(exercise):
    """Everything that decides a mark, and no wording."""
    yield exercise.data
    for question in exercise.questions:
        yield question.name, question.points
        if isinstance(question, Function):
            yield question.cases, question.may_call
            with warnings.catch_warnings(action="ignore"):  # The smallest cases look like predictions.
                results = [question.right(*case.values()) for case in question.cases]
            yield results
        else:
            yield question.right
        if isinstance(question, Number):
            yield question.tolerance, sorted(question.also_right)
        if isinstance(question, Choice):
            yield sorted({question.right, *question.hints})
    if exercise.exhibit and not isinstance(exercise.questions[0], Matching):  # A figure shows its data.
        yield exercise.exhibit().to_numpy(str)


def as_bytes(value):
    if isinstance(value, Sweep):
        value = [value.thresholds, value.tp, value.fp]
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return b"[" + b",".join(map(as_bytes, value)) + b"]"
    array = np.asarray(value)
    if array.dtype.kind == "U":
        return json.dumps(array.tolist()).encode()
    # Processors differ in the last bit. Rounding would show that at a value like 1/128, so cut at no round number.
    return str(array.shape).encode() + np.floor(array.astype(float) * 1e7 + 1 / np.pi).astype("<f8").tobytes()


def is_the_same_for_all(draw):
    """An exercise knows its student only by their random stream, so one that leaves it alone cannot vary."""
    random = np.random.RandomState(0)
    draw(random)
    return random.rand() == np.random.RandomState(0).rand()


@cache
def digest(name, version, number):
    students = STUDENTS[:1] if is_the_same_for_all(HOMEWORKS[name, version][number - 1]) else STUDENTS
    total = hashlib.sha256()
    for student in students:
        total.update(as_bytes(list(facts(draw_exercise(name, version, student, number)))))
    return total.hexdigest()[:16]


def first_version(name, version, number):
    """The version that brought this exercise in. Those that keep it run the same function, so one digest serves."""
    exercise = HOMEWORKS[name, version][number - 1]
    return min(each for each in range(1, version + 1) if exercise in HOMEWORKS[name, each][number - 1 : number])


def digests(name, version):
    return [digest(name, first_version(name, version, number), number) for number in exercise_numbers(name, version)]


def pinned():
    return json.loads(PINNED.read_text())


if __name__ == "__main__":
    # Only new versions are recorded, so that running this cannot hide a change to an old one.
    record = pinned()
    for name, version in HOMEWORKS:
        if f"{name}/{version}" not in record:
            record[f"{name}/{version}"] = digests(name, version)
    PINNED.write_text(json.dumps(record, indent=1, sort_keys=True) + "\n")
