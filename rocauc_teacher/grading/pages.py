"""Step 4, write: a page for marking, one for the class, and one for each student. Each is a single file."""

import io
import json
import re
import zipfile
from collections.abc import Sequence
from dataclasses import asdict
from html import escape
from itertools import count
from pathlib import Path
from statistics import mode
from typing import Any

import mistune

from rocauc_helpers.files.web_page import render_page
from rocauc_helpers.homework.cells import WRITTEN_POINTS
from rocauc_helpers.text import LANGUAGES, Note, sentences, speaking, tr

from . import class_summary, wording
from .handed_in import printable
from .results import Result, counted, grouped
from .roster import CANVAS
from .written_marks import POSSIBLE_MARKS, SavedMark

# A formula, or a sign for times or a power, which Markdown would take for emphasis.
ARITHMETIC = re.compile(r"\$\$[^$]+\$\$|\$[^$\n]+\$|(?<=[0-9A-Za-z)])\*\*?(?=[0-9A-Za-z(]|\.\d)")
MARKUP, STAND_INS = "*_~\\", "\ufdd0\ufdd1\ufdd2\ufdd3"  # Unicode keeps these for a program's own use.


class _NoPictures(mistune.HTMLRenderer):
    """A pasted picture is not in the page, and a linked one would tell its server when the answer was read."""

    def image(self, text: str, url: str, title: str | None = None) -> str:
        words = tr("A picture belongs here ({address}). Open the notebook to see it.", address=url[:80])
        return f"<mark>{escape(words)}</mark>"


_render_markdown = mistune.create_markdown(renderer=_NoPictures(escape=True), plugins=["table", "strikethrough"])


def markdown(text: str) -> str:
    """As HTML, with its arithmetic as it was typed."""
    hide, show = str.maketrans(MARKUP, STAND_INS), str.maketrans(STAND_INS, MARKUP)
    return str(_render_markdown(ARITHMETIC.sub(lambda found: found[0].translate(hide), text))).translate(show)


def marking_page(results: Sequence[Result], saved: dict[str, SavedMark], findings: Sequence[Note], stem: str) -> bytes:
    return _render(
        "marking",
        groups=_by_homework([each for each in results if each.grade.written]),
        findings=findings,
        saved={"stem": stem, "marks": {key: asdict(mark) for key, mark in saved.items()}},
        possible_marks=POSSIBLE_MARKS,
    )


def summary_page(results: Sequence[Result]) -> bytes:
    return _render("summary", groups=_by_homework(counted(results)), summary=class_summary)


def feedback_zip(results: Sequence[Result]) -> bytes:
    """A page for each student, named after their file, since that is how a platform knows whose it is."""
    packed, taken = io.BytesIO(), set[str]()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for files in grouped(results, lambda each: each.person).values():
            shown = counted(files) or files[:1]
            grade, sender = shown[0].grade, shown[0].owner.sender
            with speaking(grade.language):
                page = _render("feedback", shown=shown, files=files)
            parts = [part.replace(":", "_") for part in re.split(r"[/\\]", grade.file) if part.strip(". ")]
            stem, suffix = re.sub(r"\.\w+$", "", "/".join(parts)), "html"
            if sender and sender.platform == CANVAS:  # It attaches feedback under the submission's own name.
                if not (grade.version or grade.file.lower().endswith(".ipynb")):
                    continue
                page, suffix = _as_notebook(page.decode()), "ipynb"
            names = (f"{stem}_feedback{'' if copy == 1 else copy}.{suffix}" for copy in count(1))
            name = next(name for name in names if name.casefold() not in taken)
            taken.add(name.casefold())
            archive.writestr(name, page)
    return packed.getvalue()


def _as_notebook(page: str) -> bytes:
    """Markdown leaves HTML alone as long as it has no blank line, and no dollar signs to read as a formula."""
    body = (
        page.partition("<main>")[2].rpartition("</main>")[0].replace("$", "<span>&#36;</span>").replace("\n", "&#10;")
    )
    cell = {"cell_type": "markdown", "id": "feedback", "metadata": {}, "source": f"<div>{body}</div>"}
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}  # Or Jupyter would ask for one.
    return json.dumps({"cells": [cell], "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}).encode()


def _reworded(results: Sequence[Result]) -> str:
    """The question that most of these notebooks hold, if it is not ours. So no one student can change it."""
    first, ours = results[0].grade, []
    for language in LANGUAGES:
        with speaking(language):
            ours.append(wording.written_question(first.homework, first.version).question.split())
    questions = [each.grade.written.question for each in results if each.grade.written]
    return mode(sorted("" if question.split() in ours else question for question in questions if question) or [""])


def _by_homework(results: Sequence[Result]) -> dict[tuple[str, int], list[Result]]:
    in_order = sorted(results, key=lambda each: (each.grade.homework, each.grade.version, each.label))
    return grouped(in_order, lambda each: (each.grade.homework, each.grade.version))


def _render(name: str, **values: Any) -> bytes:
    values |= {"markdown": markdown, "printable": printable, "sentences": sentences, "wording": wording}
    values["reworded"] = _reworded
    template = Path(__file__).with_name("templates") / f"{name}.jinja"
    return render_page(template, WRITTEN_POINTS=WRITTEN_POINTS, **values).encode(errors="replace")
