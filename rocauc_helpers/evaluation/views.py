"""The parts of views.jinja, as things that a notebook shows."""

import re
from dataclasses import dataclass
from html import unescape
from itertools import chain, groupby
from pathlib import Path

from ..files.web_page import macros_of
from ..text import count_text, percent_text
from ..text.tables import text_table
from . import tables
from .cautions import cautions
from .groups import FEWEST
from .recommendation import recommendation
from .study import Study

TEMPLATE = Path(__file__).with_name("views.jinja")
STYLE = TEMPLATE.with_suffix(".css").read_text(encoding="utf-8")


@dataclass(frozen=True)
class View:
    """A piece of HTML in which a user's names stay text."""

    body: str

    def __repr__(self) -> str:
        text = re.sub("<[^>]*>", "", re.sub("</t[dh]>(?=<t)", "\0", self.body))
        lines = [unescape(line).strip().split("\0") for line in text.splitlines() if line.strip()]
        blocks = (list(rows) for _, rows in groupby(lines, key=len))
        return "\n".join(text_table(rows) if rows[0][1:] else "\n".join(chain(*rows)) for rows in blocks)

    def _repr_html_(self) -> str:
        # The other two classes keep Jupyter from reading a name's dollar signs as maths.
        return f'<style>{STYLE}</style><div class="rocauc mathjax_ignore tex2jax_ignore">{self.body}</div>'


def view(study: Study, part: str, *arguments: object, level: int = 2) -> View:
    """One of the template's macros. `level` is that of the top heading."""
    known = {"tables": tables, "count_text": count_text, "percent_text": percent_text, "fewest": FEWEST, "level": level}
    return View(str(getattr(macros_of(TEMPLATE, study=study, file=study.sample.name, **known), part)(*arguments)))


def summary(study: Study, level: int = 2) -> View:
    """What the data is, what to do, and any reason for caution."""
    return view(study, "summary", list(recommendation(study)), cautions(study), level=level)


def said(kind: str, *texts: str) -> str:
    """Paragraphs for the form. `kind` is "alert" or "note", if they are to stand out or stand back."""
    return View(str(macros_of(TEMPLATE).paragraphs(texts, kind)))._repr_html_()
