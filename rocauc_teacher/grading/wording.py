"""The words of a homework's questions, for the pages, in the current language. They come from its solutions/."""

import json
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rocauc_helpers.files.course import edition
from rocauc_helpers.homework import cells
from rocauc_helpers.text import current_language, tr

EARLIER = tomllib.loads(Path(__file__).with_name("earlier_questions.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class WrittenQuestion:
    """Each part is Markdown."""

    question: str
    model_answer: str
    rubric: str


def title(homework: str) -> str:
    return _prose(_solution(homework))[0].splitlines()[0].lstrip("# ")


def written_question(homework: str, version: int) -> WrittenQuestion:
    if earlier := EARLIER.get(homework, {}).get(str(version)):
        return WrittenQuestion(**{part: tr(text) for part, text in earlier.items()})
    tagged = {tag: cells.source(cell) for cell in _solution(homework)["cells"] for tag in cells.tags(cell)}
    _heading, *question, _where_to_answer = tagged[cells.QUESTION_TAG].split("\n\n")
    _begin, model_answer, *rubric, _end = tagged[cells.ANSWER_TAG].strip().split("\n\n")
    return WrittenQuestion("\n\n".join(question), model_answer, "\n\n".join(rubric))


def asked(homework: str, version: int, name: str, option: str = "") -> str:
    """The line that asks for an answer, or one of its lettered options. Only the newest version's words are at hand."""
    notebook = _solution(homework)
    if cells.identify(notebook) != (homework, version):
        return ""
    text = "\n".join(_prose(notebook))
    text = text[text.rfind("\n", 0, text.find(f"`{name}`")) + 1 :]  # From the first line that names the answer.
    found = re.search(rf"^(?:\d\. |\*\*`{name}`\.\*\* |(?=.*`{name}`))(.*)((?:\n+- \*\*.*)*)", text, re.M)
    if found and option:
        found = re.search(rf"^- (\*\*{re.escape(option)}\.\*\*.*)", found[2], re.M)
    return found[1] if found else ""


def _prose(notebook: cells.Notebook) -> list[str]:
    return [cells.source(cell) for cell in notebook["cells"] if cell["cell_type"] == "markdown"]


def _solution(homework: str) -> cells.Notebook:
    return _read(edition(current_language()) / "solutions" / f"{homework}.ipynb")


@cache
def _read(path: Path) -> cells.Notebook:
    return json.loads(path.read_bytes())
