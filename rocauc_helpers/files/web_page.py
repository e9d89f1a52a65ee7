"""The one page writer: Jinja templates, for a report, a student's feedback and the pieces that a notebook shows."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from ..text import current_language, sentences, tr


def render_page(template: Path, /, **values: object) -> str:
    """Fill in a template. A whole page extends page.jinja, whose blocks are `title`, `style` and `body`.

    Values are escaped unless marked `| safe`. A template may use `tr`, `sentences` and `language`, and include the
    files beside it.
    """
    return str(macros_of(template, **values))


def macros_of(template: Path, /, **values: object) -> Any:
    """The filled-in template, whose attributes are its macros."""
    known = {"tr": tr, "sentences": sentences, "language": current_language()}
    return _templates(template.parent).get_template(template.name).make_module(known | values)


@cache
def _templates(folder: Path) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader([folder, Path(__file__).parent]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
