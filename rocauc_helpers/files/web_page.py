"""A web page that is one file and loads nothing: a report, or a student's feedback."""

from functools import cache
from pathlib import Path

import jinja2

from ..text.languages import current_language, tr


def render_page(template: Path, /, **values: object) -> str:
    """Fill in a template that extends page.jinja, whose blocks are `title`, `style` and `body`.

    Values are escaped unless marked `| safe`. A template may use `tr` and `language`, and include the files beside it.
    """
    return _templates(template.parent).get_template(template.name).render(values, tr=tr, language=current_language())


@cache
def _templates(folder: Path) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader([folder, Path(__file__).parent]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
