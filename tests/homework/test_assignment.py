import numpy as np
import pytest

from rocauc_helpers.homework import Homework


def scores(student):
    return Homework("01_cap_curve", student, version=1).data(1)[1].tolist()


def printed_by(code, capsys, **variables):
    exec(code, {"Homework": Homework, **variables})
    return capsys.readouterr().out


@pytest.mark.parametrize("typed", [" s123 ", "S123", "ｓ１２３", "s123\n", "\u3000s123", "s123\u200b"])
def test_an_id_draws_the_same_data_however_it_is_typed(typed):
    assert scores(typed) == scores("s123") != scores("s124")


def test_an_id_may_be_a_number_but_leading_zeros_count():
    assert scores(123) == scores(123.0) == scores(np.int64(123)) == scores("123") != scores("0123")


def test_changing_the_data_changes_neither_the_exercise_nor_the_global_seed():
    np.random.seed(0)
    homework = Homework("01_cap_curve", "s123", version=1)
    homework.data(1)[1][:] = 0
    assert homework.data(1)[1].tolist() == scores("s123")
    assert np.random.rand() == np.random.RandomState(0).rand()


@pytest.mark.parametrize("feedback", ["check(4)", "summary()"])
@pytest.mark.parametrize(
    ("drawn_for", "typed", "reminder"),
    [("", "", "student_id is empty"), ("", "s1", "student_id has changed"), ("s1", "s2", "student_id has changed")],
)
def test_a_student_on_the_wrong_numbers_is_told_each_time(feedback, drawn_for, typed, reminder, capsys):
    code = f"Homework('01_cap_curve', {drawn_for!r}, version=1).{feedback}"
    assert reminder in printed_by(code, capsys, student_id=typed)


def test_the_summary_adds_up_the_answers_in_the_notebook(capsys):
    code = "Homework('01_cap_curve', student_id, version=1).summary()"
    assert printed_by(code, capsys, student_id="s1", cutoff_flaw="c", matched_curves=[]).splitlines() == [
        "Exercise 1: not answered yet.",
        "Exercise 2: not answered yet.",
        "Exercise 3: 0 of 2 points.",
        "Exercise 4: 1 of 4 points.",
        "Exercise 5: not answered yet.",
        "In all: 1 of 17 points. Your teacher marks the written answer.",
    ]


def test_asking_for_what_is_not_there_gets_a_clear_error():
    with pytest.raises(ValueError, match="upgrade rocauc_helpers"):
        Homework("01_cap_curve", "s1", version=99)
    with pytest.raises(ValueError, match="Exercises 1 to 5 are checked here"):
        Homework("01_cap_curve", "s1", version=1).check(6)
    with pytest.raises(ValueError, match="no table or figure"):
        Homework("01_cap_curve", "s1", version=1).show(2)
