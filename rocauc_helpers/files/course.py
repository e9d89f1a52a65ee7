"""Where the course's own notebooks and guides are, in each language."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..text import ENGLISH, LANGUAGES, refusal, tr_later

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds them inside the package; a checkout has them beside it.
COURSE = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
DOCS = COURSE.with_name("docs")
CHOSEN_LANGUAGE = re.compile(rf"""^[^#\n]*\bset_language\(\s*["']({"|".join(LANGUAGES)})["']""", re.MULTILINE)


def edition(language: str, course: Path = COURSE) -> Path:
    """The folder of the course in one language. The translations lie inside the English one, with the same names."""
    return course if language == ENGLISH else course / language


def check_outside(folder: Path, course: Path) -> None:
    if course in folder.resolve().parents:
        message = tr_later("{folder} is inside the course's own folder, {course}. Choose a folder outside it.")
        raise refusal(message, folder=folder, course=course)


def guide_name(name: str, language: str) -> str:
    """A page of the manual in one language: teaching.md, or teaching.ja.md."""
    return name if language == ENGLISH else name.replace(".md", f".{language}.md")


def language_of(notebook: Mapping[str, Any]) -> str:
    """The language that a notebook's code chooses."""
    code = "\n".join("".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code")
    return found[1] if (found := CHOSEN_LANGUAGE.search(code)) else ENGLISH
