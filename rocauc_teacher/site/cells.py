"""A notebook's cells, made ready for pages that need no kernel and no other host."""

import html
import re
from collections.abc import Iterable
from itertools import groupby
from urllib.parse import quote
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert, convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode

from rocauc_helpers.homework.cells import tags
from rocauc_helpers.text import tr
from rocauc_helpers.widgets.live import PLAYER

from .outputs import needs_a_kernel, output_html

LEAVE_OUT_TAG = "notebook-only"


def for_the_web(cells: Iterable[NotebookNode]) -> list[NotebookNode]:
    return [
        cell for cell in cells if LEAVE_OUT_TAG not in tags(cell) and cell.source.strip() and cell.cell_type != "raw"
    ]


def markdown_of(cell: NotebookNode) -> str:
    """With its attachments inside, since only Jupyter knows where to find them."""
    source = cell.source
    for name, formats in cell.get("attachments", {}).items():
        kind, content = next(iter(formats.items()))
        address = rf"attachment:({re.escape(name)}|{re.escape(quote(name))})(?=[\s)\"'>])"
        source = re.sub(address, f"data:{kind};base64,{''.join(content.split())}", source)
    return source


def prose_html(markdown: str) -> str:
    """Markdown as Sphinx's parser reads it, for what is not a page of its own."""
    parser = MarkdownIt().enable(["table", "strikethrough"]).use(amsmath_plugin, renderer=displayed_math)
    parser.use(dollarmath_plugin, double_inline=True)
    parser.add_render_rule("math_inline", lambda _, tokens, place, *__: inline_math(tokens[place].content))
    for kind in ("math_inline_double", "math_block"):
        parser.add_render_rule(kind, lambda _, tokens, place, *__: displayed_math(tokens[place].content))
    return parser.render(markdown)


def outputs_html(cell: NotebookNode, notebook: str) -> str:
    return "".join(_shown(output, cell, notebook) for output in cell.outputs)


def _shown(output: NotebookNode, cell: NotebookNode, notebook: str) -> str:
    data = output.get("data", {})
    if needs_a_kernel(output):
        link = f'href="{quote(notebook)}" data-download'
        advice = tr(
            "This part works only in a running notebook. To use it, <a {to}>download this notebook</a>.", to=link
        )
        return f'<p class="aside">{advice}</p>'
    if own := output_html(output, cell):
        return f'<div class="output">{own.replace(PLAYER, "")}</div>'  # A page needs the player only once.
    if prose := data.get("text/markdown") or data.get("text/latex"):
        return prose_html(prose)
    text = output.get("text") or data.get("text/plain") or "\n".join(output.get("traceback", []))
    return f'<pre class="printed">{html.escape(strip_ansi(text.rstrip()))}</pre>' if text.strip() else ""


def inline_math(latex: str) -> str:
    """Browsers draw MathML with no script."""
    return _well_formed(convert(latex))


def displayed_math(latex: str) -> str:
    """In pieces, since MathML cannot wrap on a phone: between equations first, then before each relation."""
    equations = []
    for is_space, parts in groupby(convert_to_element(latex)[0], key=_is_wide_space):
        pieces: list[Element] = []
        for part in [] if is_space else parts:
            if not pieces or html.unescape(part.text or "") in set("=≈≥≤"):
                pieces.append(Element("math", displaystyle="true"))
            pieces[-1].append(part)
        equations.append("".join(tostring(piece, encoding="unicode") for piece in pieces))
    formula = "".join(f"<span>{equation}</span>" for equation in equations if equation)
    return f'<span class="formula">{_well_formed(formula)}</span>'


def _is_wide_space(part: Element) -> bool:
    return part.tag == "mspace" and part.get("width") in ("1em", "2em")  # \quad and \qquad.


def _well_formed(mathml: str) -> str:
    """The converter keeps its symbols as character references, which writing XML escapes a second time."""
    return re.sub(r"&amp;(?=#)", "&", mathml)
