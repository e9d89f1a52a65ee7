"""Copies that are already handed out must grade the same for good. Add to the kept answers, and never change them."""

import json
from pathlib import Path

import pytest

from rocauc_helpers.homework.drawing import draw_exercise, exercise_numbers
from rocauc_helpers.homework.exercises import HOMEWORKS
from rocauc_helpers.homework.functions import Function

KEPT = json.loads((Path(__file__).with_name("kept") / "answers.json").read_text(encoding="utf-8"))


def test_every_version_has_kept_answers():
    assert {(kept["homework"], kept["version"]) for kept in KEPT} == set(HOMEWORKS)


@pytest.mark.parametrize("kept", KEPT, ids=lambda kept: f"{kept['homework']} version {kept['version']}")
def test_kept_answers_earn_the_same_points(kept):
    name, version = kept["homework"], kept["version"]
    exercises = [draw_exercise(name, version, kept["student"], number) for number in exercise_numbers(name, version)]
    assert [exercise.possible for exercise in exercises] == kept["points"]
    for question in (question for exercise in exercises for question in exercise.questions):
        answer = kept["answers"][question.name]
        if isinstance(question, Function):  # For a function, what is kept is how many inputs it must get right.
            assert len(question.cases) == answer
        else:
            assert question.judge(answer).right, question.name
