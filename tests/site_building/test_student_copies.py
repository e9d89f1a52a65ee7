import json
import re

import pytest
from homework.course import NAMES, NEWEST, NOTEBOOKS, cell_with, exercises, hand_in, questions, read, run
from student_copy import student_copy

from rocauc_helpers.homework.functions import Function
from rocauc_helpers.homework.questions import Choice, Matching, Number

each_homework = pytest.mark.parametrize("name", NAMES)


@each_homework
def test_the_student_copy_has_not_drifted_from_the_solutions(name):
    generated = student_copy(NOTEBOOKS / "solutions" / f"{name}.ipynb")
    assert read("homework", name) == generated, "Run python scripts/make_homework.py"


@each_homework
def test_an_untouched_copy_runs_to_the_end_saying_not_answered_yet(name):
    _, printed = run("homework", name, "")
    for question in questions(name):
        assert f"{question.name}: not answered yet." in printed
    assert "In all: 0 of" in printed


@each_homework
def test_no_line_of_a_solution_shows_in_the_student_copy(name):
    solved = "\n".join(cell.source for cell in read("solutions", name).cells)
    blocks = re.findall(r"### BEGIN SOLUTION(.*?)### END SOLUTION", solved, re.DOTALL)
    secrets = {line.strip() for block in blocks for line in block.splitlines()} - {""}
    handed_out = "\n".join(cell.source for cell in read("homework", name).cells)
    assert len(blocks) > len(exercises(name))
    assert [line for line in [*secrets, "SOLUTION", "Rubric"] if line in handed_out] == []


@each_homework
def test_the_student_copy_holds_no_outputs_and_only_known_metadata(name):
    notebook = read("homework", name)
    assert set(notebook.metadata) == {"kernelspec", "language_info", "rocauc"}
    assert notebook.metadata.rocauc == {"homework": name, "version": NEWEST[name]}
    assert {key for cell in notebook.cells for key in cell.metadata} == {"tags", "handed_out"}
    assert all(cell.metadata.get("handed_out", cell.source) == cell.source for cell in notebook.cells)
    assert not any(cell.get("outputs") or cell.get("attachments") for cell in notebook.cells)
    assert cell_with(notebook, 'student_id = ""').metadata.tags == ["parameters"]


@each_homework
def test_no_hint_gives_the_answer_away(name):
    """A message that is the same for students with different answers cannot hold any of those answers."""
    for same_question in zip(*(questions(name, f"s{number}") for number in range(8)), strict=True):
        first = same_question[0]
        if isinstance(first, Number):
            assert len({each.judge(-123.4).message for each in same_question}) == 1
            assert len({tuple(mistake.hint for mistake in each.mistakes) for each in same_question}) == 1
            assert len({each.right for each in same_question}) > 1, first.name
        elif isinstance(first, Matching):
            assert not re.search(r"\d", "".join(first.hints.values()))
        elif isinstance(first, Choice):
            assert not re.search(rf"[(\"*]{first.right}[)\".]|option|answer is", " ".join(first.hints.values()))
        else:
            assert isinstance(first, Function)
            hints = [first.hint, *(mistake.hint for mistake in first.mistakes)]
            assert not re.search(r"np\.(mean|sum|cumsum)|lambda", " ".join(hints))


@each_homework
@pytest.mark.parametrize("folder", ["homework", "solutions"])
def test_a_notebook_holds_no_widget_state_and_links_only_to_what_a_learner_has(folder, name):
    notebook = read(folder, name)
    assert "widget" not in json.dumps(
        [notebook.metadata, [list(output.get("data", {})) for output in outputs(notebook)]]
    )
    assert [output for output in outputs(notebook) if output.get("name") == "stderr"] == []
    links = re.findall(r"\]\((.*?)\)", "".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown"))
    assert set(links) == {f"../{name}.ipynb"}


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_answers_hidden_in_metadata_or_attachments_are_dropped(tmp_path):
    notebook = read("solutions", "01_cap_curve")
    notebook.metadata.widgets = {"state": "SECRET"}
    cell_with(notebook, "cutoff_claim =").metadata.note = "SECRET"
    cell_with(notebook, "Model answer").attachments = {"working.png": {"image/png": "SECRET"}}
    assert "SECRET" not in json.dumps(student_copy(hand_in(notebook, tmp_path / "solved.ipynb")))


@pytest.mark.parametrize(
    ("marker", "misspelt"),
    [("### END SOLUTION", ""), ("### BEGIN SOLUTION", ""), ("### BEGIN SOLUTION", "## Begin solution")],
)
def test_a_broken_marker_is_refused_rather_than_leaking(marker, misspelt, tmp_path):
    notebook = read("solutions", "01_cap_curve")
    cell = cell_with(notebook, "cutoff_claim =")
    cell.source = cell.source.replace(marker, misspelt)
    with pytest.raises(ValueError, match="misspelt or unpaired"):
        student_copy(hand_in(notebook, tmp_path / "solved.ipynb"))
