"""Reading a homework's cells without running them, for the student's summary and the teacher's marks alike.

Cells are found by tag, so a copy may be in any language. Copies from before the tags are found by their English.
"""

import ast
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ..files.course import language_of
from ..text import speaking, tr, tr_later

Notebook = Mapping[str, Any]
Cell = Mapping[str, Any]

SET_UP = re.compile(r"""^[^#\n]*Homework\(\s*["'](\w+)["'].*?version\s*=\s*(\d+)""", re.MULTILINE | re.DOTALL)
QUESTION_TAG, ANSWER_TAG = "written-question", "written-answer"
WRITTEN_POINTS = 3
SHORTEST_PROSE = 40  # In letters. A shorter string is a label or a choice.

# Copies already handed out hold these words, so they cannot change.
HEADING = re.compile(r"## Exercise (\d+)")
ANSWER_BELOW = "Answer in the cell below."
WRITE_HERE = tr_later("*Double-click here and write your answer.*")
CLOSING = re.compile(r"^## Before you hand in$.*?Any file name will do\.|^homework\.summary\(\)$", re.M | re.DOTALL)


def source(cell: Cell) -> str:
    return "".join(cell["source"]).replace("\r\n", "\n")


def tags(cell: Cell) -> list[str]:
    return cell.get("metadata", {}).get("tags", [])


def identify(notebook: Notebook) -> tuple[str, int] | None:
    """The homework's name and version. The code comes first, since cells get pasted into other notebooks."""
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and (found := SET_UP.search(source(cell))):
            return found[1], int(found[2])
    recorded = notebook.get("metadata", {}).get("rocauc")
    return (str(recorded["homework"]), int(recorded["version"])) if recorded else None


def exercise_begun(cell: Cell) -> int | None:
    """The number of the exercise that this cell is the heading of."""
    found = re.search(r"\bexercise-(\d+)", " ".join(tags(cell))) or HEADING.match(source(cell))
    return int(found[1]) if found and cell["cell_type"] != "code" else None


class Written(NamedTuple):
    """The written exercise as one copy has it. The question is empty if its cell is gone."""

    question: str
    answer: str
    all_added: str  # With any scratch code and reworded question. Marks saved by release 0.1 were given for this.


def written(notebook: Notebook) -> Written:
    question, kept = "", []
    for cell in notebook["cells"]:
        if not question and (QUESTION_TAG in tags(cell) or ANSWER_BELOW in source(cell)):
            ours = cell.get("metadata", {}).get("handed_out", "").splitlines() or [ANSWER_BELOW]
            asked, last_line, rest = source(cell).partition(ours[-1])
            question = re.sub(r"^#.*", "", asked).strip()
            if last_line and not all(line in asked for line in ours[:-1]):  # The teacher has reworded it.
                cell = {**cell, "source": last_line + rest}
        if not _is_scratch(cell):
            kept.append(cell)
    with speaking(language_of(notebook)):
        return Written(question, _added_text(kept), _added_text(notebook["cells"]))


def written_answer(notebook: Notebook) -> str:
    return written(notebook).answer


def _is_scratch(cell: Cell) -> bool:
    """Whether a cell holds real code. Prose in a code cell is no Python, or only comments, or a long string."""
    if cell["cell_type"] != "code" or ANSWER_TAG in tags(cell):
        return False
    try:
        code = ast.parse(re.sub(r"^\s*[%!].*", "pass", source(cell), flags=re.MULTILINE))
    except (SyntaxError, ValueError, MemoryError):  # The last is how Python refuses deep nesting.
        return False
    texts = [node.value for node in ast.walk(code) if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    return bool(code.body) and all(len(text) < SHORTEST_PROSE for text in texts)


def _added_text(cells: list[Cell]) -> str:
    """Whatever was added from the question on, in any kind of cell, and the answer cell if it was moved above."""
    handed_out = [cell.get("metadata", {}).get("handed_out", "") for cell in cells]
    handed_out += [WRITE_HERE, tr(WRITE_HERE)]  # Merging two cells keeps the metadata of only one.
    ours = sorted(filter(None, "\n".join(handed_out).splitlines()), key=len, reverse=True)
    parts = []
    after_question = False
    for cell in cells:
        text = source(cell)
        after_question = after_question or QUESTION_TAG in tags(cell) or ANSWER_BELOW in text
        if after_question or ANSWER_TAG in tags(cell):
            text = CLOSING.sub("", text.split(ANSWER_BELOW, 1)[-1])
            for line in ours:
                text = text.replace(line, "")
            parts.append(text.strip())
    return "\n\n".join(filter(None, parts))


def answers_in_text_cells(notebook: Notebook, names: Iterable[str]) -> dict[int, list[str]]:
    """The answers that are set only in a Markdown or raw cell, where nothing runs, by that cell's position."""
    stranded: dict[int, list[str]] = {}
    for name in names:
        sets_it = re.compile(rf"^[# ]*(def {name}\(|{name} *=(?! *\.\.\.))", re.MULTILINE)
        cells = {place: cell for place, cell in enumerate(notebook["cells"], start=1) if sets_it.search(source(cell))}
        if cells and all(cell["cell_type"] != "code" for cell in cells.values()):
            stranded.setdefault(min(cells), []).append(name)
    return stranded
