"""Deriving a student's copy from a solution notebook."""

import ast
import re
from collections.abc import Collection
from itertools import dropwhile
from pathlib import Path

import nbformat

from rocauc_helpers.files.course import language_of
from rocauc_helpers.homework.cells import QUESTION_TAG, SET_UP, WRITE_HERE, identify, tags
from rocauc_helpers.homework.drawing import draw_exercise, exercise_numbers
from rocauc_helpers.text.languages import speaking, tr

SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION *\n(.*?)^ *### END SOLUTION *$", re.MULTILINE | re.DOTALL)
STUDENT_ID = re.compile(r"^student_id = .*$", re.MULTILINE)


def student_copy(solution: Path) -> nbformat.NotebookNode:
    """The notebook with a blank for each solution, and with no outputs or stray metadata to give one away."""
    notebook = nbformat.read(solution, as_version=4)
    identity = identify(notebook)
    if identity is None:
        raise ValueError(f"{solution.name} has no line that sets up its Homework.")
    name, version = identity
    exercises = [draw_exercise(name, version, "", number) for number in exercise_numbers(name, version)]
    names = {question.name for exercise in exercises for question in exercise.questions}
    with speaking(language_of(notebook)):
        write_here = tr(WRITE_HERE)
    for position, cell in enumerate(notebook.cells, start=1):
        if cell.cell_type == "code":
            cell.source = SOLUTION.sub(lambda block: _blanks(block, names), cell.source)
            cell.source = STUDENT_ID.sub('student_id = ""', cell.source)
            cell.outputs, cell.execution_count = [], None
        else:
            cell.source = SOLUTION.sub(write_here, cell.source)
            cell.pop("attachments", None)
        if re.search(r"(BEGIN|END)\W*SOLUTION", cell.source, re.IGNORECASE):
            raise ValueError(f"Cell {position} of {solution.name} has a solution marker that is misspelt or unpaired.")
        cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}
    _let_run_all_finish(notebook)
    record_handed_out(notebook)
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        "rocauc": {"homework": name, "version": version},
    }
    return notebook


def _let_run_all_finish(notebook: nbformat.NotebookNode) -> None:
    """Jupyter carries on past an error in a cell with this tag, as the grader does, so both count the same points."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in list(dropwhile(lambda cell: not SET_UP.search(cell.source), code))[1:]:
        cell.metadata["tags"] = [*tags(cell), "raises-exception"]


def record_handed_out(notebook: nbformat.NotebookNode) -> None:
    """Note our own words from the written question on, so that the student's can be told from them in any language.

    Whatever rewords those cells afterwards must call this again.
    """
    for cell in dropwhile(lambda cell: QUESTION_TAG not in tags(cell), notebook.cells):
        if cell.cell_type == "markdown":
            cell.metadata["handed_out"] = cell.source


def _blanks(block: re.Match[str], names: Collection[str]) -> str:
    """A blank for the body of a function, or one for each answer that the block sets. Its working is dropped."""
    indent, code = block.groups()
    if indent:
        return f"{indent}return ..."
    variables = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name) and node.id in names]
    assigned = sorted((node for node in variables if isinstance(node.ctx, ast.Store)), key=lambda node: node.lineno)
    return "\n".join(dict.fromkeys(f"{node.id} = ..." for node in assigned))
