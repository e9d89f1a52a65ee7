from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import rocauc_helpers as rh
from rocauc_helpers.homework import check
from rocauc_helpers.homework.questions import NOT_ANSWERED
from rocauc_helpers.homework.turns import TURNS, judge
from rocauc_helpers.text.languages import speaking


def turn(answer, **mistakes):
    known = {name: {"value": value, "hint": name} for name, value in mistakes.items()}
    return {"answer": answer, "right": "Yes.", "hint": "Look again.", "mistakes": known}


SHARE, COUNT, LIFT = turn(0.6667, tpr=0.75, no_mean=[1, 1, 0]), turn(3), turn(2.5) | {"tolerance": 0.1}
POINT, FLAGS = turn([0.3333, 0.75], swapped=[0.75, 0.3333]), turn([True, True, False], strict=[True, False, False])
ODD = ["0.6667", b"x", np.nan, np.inf, 10**400, 1j, [], {}, {1, 2}, [[1], [2, 3]], np.mean, pd.NA, pd.DataFrame()]


@pytest.mark.parametrize(
    ("asked", "answers"),
    [
        (SHARE, [2 / 3, 0.667, np.float32(2 / 3), Fraction(2, 3), pd.Series([2 / 3])]),
        (COUNT, [3, 3.0, np.int64(3)]),
        (LIFT, [2.4, 2.6]),
        (POINT, [(1 / 3, 3 / 4), np.array([[0.333], [0.75]]), pd.Series([1 / 3, 0.75], index=["fpr", "tpr"])]),
        (FLAGS, [np.array([3, 2, 1]) >= 2, [1, 1, 0]]),
        (turn([np.inf, 0.9]), [np.array([np.inf, 0.9])]),
    ],
)
def test_a_right_answer_passes_however_it_is_held(asked, answers):
    assert [answer for answer in answers if not judge(asked, answer).right] == []


@pytest.mark.parametrize(
    ("asked", "answers"),
    [
        (SHARE, {"tpr": 0.75, "no_mean": [True, True, False], "other": 0.5, "percentage": 66.7, "rounded": 0.67}),
        (SHARE, {"wrong_shape": (2, 3), "text": "two", "not_a_share": np.nan, "not_called": np.mean}),
        (SHARE, {"whole_result": rh.sweep_thresholds([0, 1], [0.1, 0.9]).at(0.5)}),
        (COUNT, {"not_whole": 0.6, "other": 4}),
        (LIFT, {"other": 2.7}),
        (POINT, {"swapped": (0.75, 1 / 3), "percentage": (100 / 3, 75), "wrong_shape": 0.75, "other": (np.nan, 0.75)}),
        (FLAGS, {"strict": [True, False, False], "wrong_shape": [True, True], "other": [0.9, 0.8, 0.1]}),
    ],
)
def test_a_wrong_answer_is_named(asked, answers):
    assert [judge(asked, answer).mistake for answer in answers.values()] == list(answers)


@pytest.mark.parametrize("asked", [SHARE, COUNT, LIFT, POINT, FLAGS])
def test_a_blank_is_no_attempt_and_anything_else_gets_a_hint(asked):
    assert [judge(asked, blank) for blank in (..., None, (0.5, ...))] == [NOT_ANSWERED] * 3
    assert [answer for answer in ODD if not judge(asked, answer).mistake] == []


@pytest.mark.parametrize("name", TURNS)
@pytest.mark.parametrize("language", ["en", "ja"])
def test_each_exercise_tells_a_blank_its_answer_and_its_mistakes_apart(name, language, capsys):
    asked = TURNS[name]
    assert {"answer", "right", "hint"} <= set(asked) <= {"answer", "tolerance", "right", "hint", "mistakes"}
    mistakes = {mistake: known["value"] for mistake, known in asked.get("mistakes", {}).items()}
    assert [judge(asked, value).mistake for value in mistakes.values()] == list(mistakes)
    with speaking(language):
        for answer in [asked["answer"], ..., *mistakes.values()]:
            check(name, answer)
    lines = capsys.readouterr().out.splitlines()
    assert [line.startswith("✓") for line in lines] == [True, False, *[False] * len(mistakes)]


def test_an_unknown_name_is_refused():
    with pytest.raises(ValueError, match="02-precison"):
        check("02-precison", 0.6)
