"""A committed notebook reads whole with no kernel. `scripts/refresh_notebooks.py` saves it that way."""

import re

import nbformat
import pytest
from notebooks.reading import LESSONS, NOTEBOOKS, WITH_HOMEWORK, outputs, parameters_index, pictures, read, tagged

TOP_LEVEL = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))
EVERY_NOTEBOOK = TOP_LEVEL + [f"{kind}/{name}" for kind in ("homework", "solutions") for name in WITH_HOMEWORK]
OPTION = re.compile(r"^<details><summary>(.+?)</summary>(.+?)</details>$", re.MULTILINE | re.DOTALL)


def test_the_course_has_fourteen_lessons_and_three_companions():
    assert [name[:2] for name in LESSONS] == [f"{number:02}" for number in range(14)]
    assert TOP_LEVEL[14:] == ["cheat_sheet.ipynb", "lecture.ipynb", "project.ipynb"]


@pytest.mark.parametrize("name", EVERY_NOTEBOOK)
def test_a_notebook_is_valid_and_small_and_holds_no_widget(name):
    nbformat.validate(read(name))
    content = (NOTEBOOKS / name).read_bytes()
    assert len(content) < 1_000_000
    assert b"application/vnd.jupyter.widget" not in content and b"rocauc-explorer" not in content


@pytest.mark.parametrize("name", TOP_LEVEL)
def test_a_lesson_was_saved_after_one_clean_run_with_a_still_of_each_explorer(name):
    code = [cell for cell in read(name).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert [out for out in outputs(code) if out.output_type == "error" or out.get("name") == "stderr"] == []
    assert [cell.source for cell in code if "_explorer(" in cell.source and not pictures([cell])] == []


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_takes_its_real_data_from_one_cell_and_names_two_or_three_things_to_read(name):
    notebook = read(name)
    assert notebook.cells[parameters_index(notebook)].cell_type == "code"
    (reading,) = [cell.source.partition("## Read next")[2] for cell in notebook.cells if "## Read next" in cell.source]
    assert len(re.findall(r"^- \[.+?\]\(https?://", reading, re.MULTILINE)) in (2, 3)


@pytest.mark.parametrize("name", WITH_HOMEWORK)
def test_a_lesson_is_short_and_ends_with_what_to_do_next(name):
    prose = "\n".join(cell.source for cell in read(name).cells if cell.cell_type == "markdown")
    in_view = re.sub(r"</summary>.*?</details>|\]\(.*?\)|<.*?>", " ", prose, flags=re.DOTALL)
    assert len(re.findall(r"\S*\w\S*", in_view)) <= 1800
    assert "## What to remember" in prose
    following = [*LESSONS, "project.ipynb"][LESSONS.index(name) + 1]
    assert re.findall(r"\]\((.+?)\)", prose.splitlines()[-1]) == [f"homework/{name}", "glossary.md", following]


@pytest.mark.parametrize("name", WITH_HOMEWORK)
def test_a_lesson_has_four_questions_each_with_one_right_option_and_a_reason_for_every_one(name):
    questions = tagged(read(name), "question")
    assert len(questions) >= 4
    for question in questions:
        reasons = [reason for _, reason in OPTION.findall(question.source)]
        assert len(reasons) >= 2 and sum(reason.startswith("<b>") for reason in reasons) == 1
        assert bool(question.get("attachments")) == ("finished" in question.metadata) == ("](attach" in question.source)


@pytest.mark.parametrize("name", WITH_HOMEWORK)
def test_a_lessons_code_is_plain_and_its_job_is_done_once_without_the_package(name):
    notebook = read(name)
    (at_work,), (parameters,) = tagged(notebook, "at-work"), tagged(notebook, "parameters")
    assert not re.search(r"\b(rh|datasets|plots|lesson|sweep|evaluate)\b", at_work.source)
    assert len(parameters.source.splitlines()) <= 3
    assert not [cell.source for cell in notebook.cells if re.search(r"_text\(", cell.source)]


@pytest.mark.parametrize("name", EVERY_NOTEBOOK)
def test_links_lead_to_files_that_a_learner_has(name):
    prose = "\n".join(cell.source for cell in read(name).cells if cell.cell_type == "markdown")
    targets = [
        ((NOTEBOOKS / name).parent / link).resolve()
        for link in re.findall(r"\]\((?!https?:|attachment:)([^)#]+)", prose)
    ]
    assert targets
    assert [path for path in targets if not path.is_file() or NOTEBOOKS.resolve() not in path.parents] == []
    assert [path for path in targets if path.parent.name == "solutions"] == []
