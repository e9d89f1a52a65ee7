from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import rocauc_helpers as rh
from rocauc_helpers.homework import drawing
from rocauc_helpers.homework.questions import NOT_ANSWERED, Choice, Count, Exercise, Matching, Mistake, Share

SHARE = Share("share", 2 / 3, "Count again.", [Mistake("precision", "That is precision.", 0.4)])
CHOICE = Choice("choice", "b", "Because.", {"a": "Not so.", "c": "Nor so."})
MATCHING = Matching("matching", [2, 4, 1, 3], {"w": "Hint A.", "x": "Hint B.", "y": "Hint C.", "z": "Hint D."})


@pytest.mark.parametrize(
    "answer",
    [
        2 / 3,
        0.667,
        0.666,
        np.float32(2 / 3),
        Fraction(2, 3),
        [0.667],
        pd.Series([0.667]),
        "0.667",
        "2 / 3",
        "０．６６７",
    ],
    ids=repr,
)
def test_a_right_number_passes_however_it_is_written(answer):
    assert SHARE.judge(answer).right


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (0.4, "That is precision."),
        (0.5, "Count again."),
        (0.665, "Count again."),
        (0.67, "rounded too far"),
        (66.7, "percentage"),
        (67, "percentage"),
        ("66.7%", "no percent sign"),
        (3, "between 0 and 1"),
        ("F", "That is text."),
        (rh.Interval(0.7, 0.6, 0.8, 0.05, 0.95), "a whole Interval. Give one number from it. It has `.estimate`"),
        (np.nan, "between 0 and 1"),
        (np.inf, "between 0 and 1"),
        ((0, 667), "not a comma"),
        ("0,667", "not a comma"),
        ("1/0", "one number"),
        (10**400, "one number"),
        ([[1], [2, 3]], "one number"),
        (np.mean, "add brackets"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_wrong_number_gets_a_hint_that_fits(answer, words):
    verdict = SHARE.judge(answer)
    assert not verdict.right
    assert words in verdict.message


def test_a_percentage_below_one_is_recognised_too():
    assert "percentage" in Share("small", 0.008, "Count again.").judge(0.8).message


def test_a_count_is_a_whole_number():
    count = Count("count", 6, "Count again.")
    assert count.judge(np.int64(6)).right
    assert count.judge(6.0).right
    assert "whole number" in count.judge(0.6).message


@pytest.mark.parametrize("answer", ["b", "B", " b. ", "(b)", "ｂ", ["b"], "'b'"])
def test_a_right_letter_passes_however_it_is_typed(answer):
    assert CHOICE.judge(answer).message == "right. Because."


@pytest.mark.parametrize("answer", ["e", "abc", ["a", "b"], "", 2])
def test_anything_but_one_option_is_told_the_options(answer):
    assert CHOICE.judge(answer).message == 'not right yet. Answer with one of "a", "b", "c", in quotes.'


@pytest.mark.parametrize(
    "answer",
    [
        [2, 4, 1, 3],
        (2.0, 4.0, 1.0, 3.0),
        list(np.array([2, 4, 1, 3])),
        np.array([2, 4, 1, 3]),
        ["2", "4", "1", "3"],
        "2, 4, 1, 3",
        2413,
        {"D": 3, "c": 1, "A": 2, "B": 4},
    ],
    ids=repr,
)
def test_a_right_matching_passes_however_it_is_written(answer):
    assert MATCHING.judge(answer).right


def test_a_wrong_matching_gets_the_hint_of_its_first_wrong_letter():
    assert MATCHING.judge([2, 1, 4, 3]).message == "not right yet. Look again at B. Hint B."


@pytest.mark.parametrize("answer", [[2, 2, 1, 3], [2, 4, 1], [1, 3, 0, 2], {1, 2, 3, 4}, "BDAC", [[1], [2, 3]], len])
def test_a_malformed_matching_is_told_the_form(answer):
    assert "using each once" in MATCHING.judge(answer).message


def test_each_question_earns_its_own_points_and_blanks_are_not_attempts():
    exercise = Exercise([SHARE, CHOICE, MATCHING])
    assert exercise.possible == 4
    assert exercise.judge({"share": ..., "choice": None}) == [NOT_ANSWERED] * 3
    assert exercise.points(exercise.judge({"share": 0})) == 0
    assert exercise.points(exercise.judge({"share": 0, "choice": "b", "matching": [2, 4, 1, 3]})) == 3


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        (SHARE, {"": 0.667, "precision": 0.4, "other": 0.5, "rounded": 0.67, "percentage": 66.7, "not_a_share": 3}),
        (SHARE, {"percent_sign": "66.7%", "text": "F", "not_a_number": (0, 667)}),
        (Count("count", 6, "Count again."), {"other": 5, "not_whole": 0.6}),
        (CHOICE, {"": "b", "a": "(A)", "not_an_option": "e"}),
        (MATCHING, {"": [2, 4, 1, 3], "x": [2, 1, 4, 3], "not_a_matching": [1]}),
    ],
)
def test_a_verdict_carries_the_id_of_its_mistake(question, answers):
    assert [question.judge(answer).mistake for answer in answers.values()] == list(answers)


def test_counting_whole_people_in_the_town_is_right_under_any_id():
    for student in range(100):
        exercise = drawing.draw_exercise("07_choosing_a_threshold", 1, student, 3)
        tpr, fpr, _, infected = exercise.data
        tp, fp = round(tpr * infected), round(fpr * (10_000 - infected))
        assert exercise.questions[1].judge(tp / (tp + fp)).right


def test_a_mistake_never_outranks_the_right_answer_or_an_earlier_mistake():
    mistakes = [Mistake("lucky", "Hint.", 0.5), Mistake("first", "Hint.", 0.4), Mistake("second", "Hint.", 0.4)]
    share = Share("share", 0.5, "Count again.", mistakes)
    assert share.judge(0.5).right
    assert share.judge(0.4).mistake == "first"
