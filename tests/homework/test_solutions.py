"""The solutions and the checks agree for any student, and no two students get the same homework."""

import re
from collections import defaultdict
from itertools import permutations

import numpy as np
import pytest
from homework.course import NAMES, NOTEBOOKS, cell_with, exercise, exercises, questions, read, run
from sklearn import metrics

from rocauc_helpers.homework import figures
from rocauc_helpers.homework.functions import Function
from rocauc_helpers.homework.questions import Choice, Matching, Number, not_yet

STUDENTS = ["", "山田 太郎", 20260001, "=1+1", "o'brien", *(f"s{number}" for number in range(15))]
each_homework = pytest.mark.parametrize("name", NAMES)


def test_every_homework_has_a_lesson_a_student_copy_and_a_solution():
    assert set(NAMES) <= {path.stem for path in NOTEBOOKS.glob("*.ipynb")}
    for folder in ("homework", "solutions"):
        assert [path.stem for path in sorted((NOTEBOOKS / folder).glob("*.ipynb"))] == NAMES


@each_homework
def test_the_solutions_earn_full_marks_under_any_id(name):
    for student in STUDENTS:
        answers, _ = run("solutions", name, student, skip=("homework.check", "homework.summary"))
        for question in questions(name, student):
            if student == "" or not isinstance(question, Function):  # A function meets the same inputs under any ID.
                assert question.judge(answers[question.name]).right, (student, question.name)


@each_homework
def test_each_named_mistake_in_a_number_is_recognised(name):
    """Not under every ID: a mistake that the data was not drawn to show may give the answer by luck."""
    recognised = defaultdict(list)
    for student in STUDENTS:
        for question in questions(name, student):
            if isinstance(question, Number):
                decimals = 5 if question.tolerance < 0.001 else 3
                assert question.judge(round(question.right, decimals)).right
                for mistake in question.mistakes:
                    verdict = question.judge(round(mistake.gives, decimals))
                    recognised[question.name, mistake.id].append(verdict == not_yet(mistake.id, mistake.hint))
    assert recognised
    assert [mistake for mistake, times in recognised.items() if np.mean(times) < 0.25] == []


@each_homework
def test_no_two_mistakes_in_a_question_share_an_id(name):
    for question in questions(name):
        ids = [mistake.id for mistake in getattr(question, "mistakes", [])]
        assert len(set(ids)) == len(ids), question.name


@each_homework
@pytest.mark.parametrize("number", [1, 5])
def test_a_neighbours_numbers_seldom_pass(name, number):
    drawn = [exercise(name, number, student) for student in STUDENTS]
    passes = [
        all(each.right for each in mine.judge({question.name: question.right for question in theirs.questions}))
        for mine, theirs in permutations(drawn, 2)
    ]
    assert np.mean(passes) < 0.05


@each_homework
def test_every_answer_has_its_own_name_and_the_text_asks_for_it(name):
    names = [question.name for question in questions(name)]
    text = "".join(cell.source for cell in read("homework", name).cells if cell.cell_type == "markdown")
    assert len(set(names)) == len(names)
    assert [each for each in names if f"`{each}`" not in text] == []


@each_homework
def test_every_option_on_the_page_is_right_or_has_its_own_hint(name):
    text = "\n".join(cell.source for cell in read("homework", name).cells if cell.cell_type == "markdown")
    lettered = [question for question in questions(name) if isinstance(question, Choice) and len(question.right) == 1]
    assert lettered
    for question in lettered:
        options = re.search(rf"`{question.name}`.*?((\n- \*\*[a-z]\.[^\n]*)+)", text, re.DOTALL)[1]
        messages = {letter: question.judge(letter).message for letter in re.findall(r"\*\*([a-z])\.", options)}
        assert sorted(messages) == sorted([question.right, *question.hints])
        assert len(set(messages.values())) == len(messages)
        assert [letter for letter in messages if question.judge(letter).right] == [question.right]


def claims(name):
    """Each claim's words, and whether the right reply agrees with it."""
    text = cell_with(read("homework", name), "## Exercise 4").source
    for question in exercise(name, 4).questions:
        claim, options = re.search(rf"`{question.name}`\.\*\* (.*)\n((?:\n- .*)+)", text).groups()
        assert "Agreed" in options and question.name.endswith("_claim")
        yield claim, f"**{question.right}.** Agreed" in options


def test_about_one_claim_in_five_is_sound_and_neither_its_length_nor_a_quota_gives_it_away():
    by_homework = [list(claims(name)) for name in NAMES]
    is_sound, length = np.transpose([(sound, len(claim)) for each in by_homework for claim, sound in each])
    assert is_sound.mean() == pytest.approx(0.2, abs=0.03)
    assert metrics.roc_auc_score(is_sound, length) == pytest.approx(0.5, abs=0.15)
    assert {sum(sound for _, sound in each) for each in by_homework} == {0, 1, 2}


def test_copying_the_lessons_prevalence_gets_its_hint():
    verdicts = [exercise("10_honest_scores", 1, student).questions[0].judge(0.6) for student in STUDENTS]
    assert "lesson" in {verdict.mistake for verdict in verdicts}


@each_homework
def test_every_exercise_is_checked_but_the_last_which_has_a_model_answer_and_a_rubric(name):
    notebook, checked = read("solutions", name), list(range(1, len(exercises(name)) + 1))
    text = "".join(cell.source for cell in notebook.cells)
    assert len(checked) >= 4
    assert list(map(int, re.findall(r"homework.check\((\d+)\)", text))) == checked
    assert list(map(int, re.findall(r"## Exercise (\d+)", text))) == [*checked, len(checked) + 1]
    written = cell_with(notebook, "**Model answer")
    assert "**Rubric**" in written.source
    assert written.metadata.tags == ["written-answer"]


@each_homework
def test_each_heading_is_tagged_and_shows_the_points_that_the_checks_give(name):
    headings = [cell for cell in read("solutions", name).cells if cell.source.startswith("## Exercise")]
    points = [*(each.possible for each in exercises(name)), 3]
    for number, (cell, possible) in enumerate(zip(headings, points, strict=True), start=1):
        assert cell.source.splitlines()[0].endswith(f" ({possible} points)")
        assert cell.metadata.tags == [f"exercise-{number}", *["written-question"] * (cell is headings[-1])]


@pytest.mark.parametrize("name", [name for name in NAMES if isinstance(exercise(name, 3).questions[0], Matching)])
def test_the_right_matching_is_the_one_drawn_whole_and_with_no_clue(name, monkeypatch):
    drawn, new_figure = [], figures.style.new_figure
    monkeypatch.setattr(figures.style, "new_figure", lambda *size: drawn.append(new_figure(*size)) or drawn[0])
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", lambda _, file, **__: file.write(b"\x89PNG\r\n\x1a\n"))
    matching = exercise(name, 3)
    matching.exhibit()
    panels = {ax.get_title(): ax for ax in drawn[0].subfigs[1].axes}
    for sweep, number in zip(matching.data[0], matching.questions[0].right, strict=True):
        x, y = panels[str(number)].lines[-1].get_data()
        if name == "08_comparing_models":  # A resample's heights are shares of the same number of positives.
            assert np.diff(np.unique(y)).min() == pytest.approx(1 / sweep.positives)
        else:  # The area under each curve, by scikit-learn.
            counts = np.append(np.diff(sweep.tp), np.diff(sweep.fp))
            cases = np.repeat([1, 0], len(counts) // 2).repeat(counts), np.tile(sweep.thresholds[1:], 2).repeat(counts)
            area = (metrics.average_precision_score if name == "05_pr_auc" else metrics.roc_auc_score)(*cases)
            if name == "01_cap_curve":
                area = sweep.prevalence / 2 + (1 - sweep.prevalence) * area
            assert np.trapezoid(y, x) == pytest.approx(area, abs=0.002)

    (figure,) = drawn
    figure.draw_without_rendering()
    for ax in figure.subfigs[1].axes:
        assert ax.get_legend() is None and not ax.texts  # An area or a prevalence would give the match away.
        assert all(figure.bbox.contains(*corner) for corner in ax.get_tightbbox().corners())


def worked_from_the_table(name, table, data):
    """Exercise 1 from what the student sees, by counting and by scikit-learn."""
    auc = metrics.roc_auc_score
    if name == "04_class_imbalance":
        (tp, fn), (fp, tn) = table.to_numpy(int)
        return [tp / (tp + fp), (fp + tn) / (tp + fn + fp + tn), tp / (tp + 10 * fp), fp / (10 * (fp + tn))]
    if name == "06_multiclass":
        truth = table.loc["really a"].map(["Dog", "Cat", "Gorilla"].index).to_numpy(int)
        scores = table.iloc[1:].to_numpy(float).T
        averages = [auc(truth, scores, multi_class="ovr", average=average) for average in ("macro", "weighted")]
        return [auc(truth == 0, scores[:, 0]), auc(truth == 1, scores[:, 1]), *averages]
    y, s = table.loc["outcome"].to_numpy() == "won", table.loc["score"].to_numpy(float)
    if name == "01_cap_curve":
        four = y[np.argsort(-s)[:4]]
        return [four.sum() / y.sum(), four.mean() / y.mean(), sum(sum(s >= each) <= 7 for each in s), y.mean()]
    if name == "02_roc_curve":
        flagged = s >= data[2]
        return [flagged[y].mean(), flagged[~y].mean(), y[flagged].mean(), len(set(s)) + 1]
    if name == "03_auc":
        return [y.sum() * (~y).sum(), auc(y, s), auc(y, s) - auc(y, -s), auc(y, -s)]
    if name == "05_pr_auc":
        last, ap = s[y].min(), metrics.average_precision_score
        return [y[s >= last].mean(), (s[~y] < last).mean(), ap(y, s), ap(y, np.ones(len(y)))]
    if name == "07_choosing_a_threshold":
        fpr, tpr, thresholds = metrics.roc_curve(y, s, drop_intermediate=False)
        costs = np.round(fpr * (~y).sum() + data[2] * (1 - tpr) * y.sum())
        slope = (~y).sum() / (y.sum() * data[2])
        return [
            thresholds[tpr >= 0.75][0],
            thresholds[np.argmax(tpr * (fpr <= 0.25))],
            thresholds[costs.argmin()],
            costs.min(),
            slope,
            thresholds[np.argmax(tpr - fpr)],
        ]
    drawn = table.loc["times drawn"].to_numpy(int)
    return [auc(y, s), auc(y.repeat(drawn), s.repeat(drawn)), auc(y, np.where(s == s[y].max(), 0, s))]


@pytest.mark.parametrize("name", [name for name in NAMES if name < "09"])  # Later ones are worked in their own tests.
def test_the_paper_exercise_can_be_worked_from_its_table(name):
    for student in STUDENTS[:10]:
        paper = exercise(name, 1, student)
        expected = worked_from_the_table(name, paper.exhibit(), paper.data)
        assert [question.right for question in paper.questions] == pytest.approx(expected)
