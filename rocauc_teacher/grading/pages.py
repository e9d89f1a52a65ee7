"""The web pages: one for marking, one for the class, and one for each student. Each is a single file."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

import mistune

from rocauc_helpers.files.web_page import render_page
from rocauc_helpers.files.writing import write_file
from rocauc_helpers.homework.cells import WRITTEN_POINTS
from rocauc_helpers.text.languages import sentences, speaking, tr

from . import class_summary, wording
from .grades import Grade
from .written_marks import POSSIBLE_MARKS, WrittenMark, answer_key, author


class _NoPictures(mistune.HTMLRenderer):
    """A pasted picture is not in the page, and a linked one would tell its server when the answer was read."""

    def image(self, text: str, url: str, title: str | None = None) -> str:
        words = tr("A picture belongs here ({address}). Open the notebook to see it.", address=url[:80])
        return f"<mark>{escape(words)}</mark>"


_markdown = mistune.create_markdown(renderer=_NoPictures(escape=True), plugins=["table", "strikethrough"])


def write_marking_page(
    grades: Sequence[Grade], marks: dict[str, WrittenMark], findings: list[str], path: Path, *, stem: str
) -> str:
    page = _render(
        "marking",
        groups=_by_homework([grade for grade in grades if grade.written_answer is not None]),
        findings=findings,
        saved={"stem": stem, "marks": {key: asdict(mark) for key, mark in marks.items()}},
        possible_marks=POSSIBLE_MARKS,
        answer_key=answer_key,
        author=author,
    )
    return write_file(path, page)


def write_class_summary(grades: Sequence[Grade], path: Path) -> str:
    return write_file(path, _render("summary", groups=_by_homework(grades), summary=class_summary))


def write_feedback(grades: Sequence[Grade], path: Path) -> str:
    """Each page is in its notebook's language, and named after it, since that is how a platform knows whose it is."""
    packed, taken = io.BytesIO(), set[str]()
    with zipfile.ZipFile(packed, "w") as archive:
        for grade in grades:
            parts = [part.replace(":", "_") for part in re.split(r"[/\\]", grade.file) if part.strip(". ")]
            stem = re.sub(r"\.\w+$", "", "/".join(parts))
            names = (f"{stem}_feedback{'' if copy == 1 else copy}.html" for copy in count(1))
            name = next(name for name in names if name.casefold() not in taken)
            taken.add(name.casefold())
            with speaking(grade.language):
                archive.writestr(name, _render("feedback", grade=grade), zipfile.ZIP_DEFLATED)
    return write_file(path, packed.getvalue())


def _by_homework(grades: Sequence[Grade]) -> dict[tuple[str, int], list[Grade]]:
    groups = defaultdict(list)
    for grade in sorted(grades, key=lambda grade: (grade.homework, grade.version, grade.student)):
        if grade.version:
            groups[grade.homework, grade.version].append(grade)
    return groups


def _render(name: str, **values: Any) -> bytes:
    values |= {"markdown": _markdown, "wording": wording, "WRITTEN_POINTS": WRITTEN_POINTS, "sentences": sentences}
    return render_page(Path(__file__).with_name("templates") / f"{name}.jinja", **values).encode(errors="replace")
