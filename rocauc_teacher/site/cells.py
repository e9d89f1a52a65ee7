"""A notebook's cells as HTML that needs no other host: prose, formulas, code and outputs."""

import html
import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert, convert_to_element
from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from rocauc_helpers.files.course import CHOSEN_LANGUAGE
from rocauc_helpers.text.languages import tr
from rocauc_helpers.widgets.live import PLAYER

from .running import needs_a_kernel

LEAVE_OUT_TAG = "notebook-only"


def for_the_web(cells: Iterable[NotebookNode]) -> list[NotebookNode]:
    return [cell for cell in cells if LEAVE_OUT_TAG not in cell.metadata.get("tags", []) and cell.source.strip()]


def cell_html(cell: NotebookNode, path: Path, *, with_code: bool = True) -> str:
    """A cell of the notebook at `path`. Its links are still those of the notebook."""
    if cell.cell_type == "markdown":
        return prose_html(cell.source, path.parent, cell.get("attachments"))
    if cell.cell_type != "code":
        return ""
    code = highlight(cell.source, PythonLexer(), HtmlFormatter()) if with_code else ""
    if code and cell.metadata.get("jupyter", {}).get("source_hidden"):
        code = _folded(code, tr("Show the code"))
    elif code and all(_only_sets_up(line) for line in cell.source.splitlines() if line):
        code = _folded(code, tr("Show the imports"))
    return code + "".join(_output_html(output, path) for output in cell.outputs)


def prose_html(markdown: str, folder: Path, attachments: dict | None = None) -> str:
    """As Jupyter would show it, with the pictures from `folder` inside."""
    options: dict[str, Any] = {"embed_images": True, "path": str(folder), "attachments": attachments}
    return MarkdownWithMath(renderer=_WithMathML(escape=False, exclude_anchor_links=True, **options)).render(markdown)


def _folded(code: str, invitation: str) -> str:
    return f'<details class="code"><summary>{invitation}</summary>{code}</details>'


def _only_sets_up(line: str) -> bool:
    return line.startswith(("import ", "from ")) or bool(CHOSEN_LANGUAGE.match(line))


def _output_html(output: NotebookNode, path: Path) -> str:
    data, undescribed = output.get("data", {}), tr("A figure")
    if needs_a_kernel(output):
        link = f'href="{quote(path.name)}" data-download'
        advice = tr(
            "This part works only in a running notebook. To use it, <a {to}>download this notebook</a>.", to=link
        )
        return f'<p class="aside">{advice}</p>'
    if "text/html" in data:
        shown = data["text/html"].replace(PLAYER, "")  # A page needs the player only once.
    elif kind := next((kind for kind in ("image/png", "image/jpeg") if kind in data), None):
        about = output.metadata.get(kind, {})
        width = f' width="{about["width"]}"' if "width" in about else ""
        description = html.escape(about.get("alt", undescribed))
        shown = f'<img src="data:{kind};base64,{data[kind]}" alt="{description}"{width}>'
    elif "image/svg+xml" in data:
        shown = f'<img src="data:image/svg+xml,{quote(data["image/svg+xml"])}" alt="{undescribed}">'
    elif "text/markdown" in data or "text/latex" in data:
        return prose_html(data.get("text/markdown") or data["text/latex"], path.parent)
    else:
        text = output.get("text") or data.get("text/plain") or "\n".join(output.get("traceback", []))
        return f'<pre class="printed">{html.escape(strip_ansi(text.rstrip()))}</pre>' if text.strip() else ""
    return f'<div class="output">{shown}</div>'


class _WithMathML(IPythonRenderer):
    """Browsers draw MathML with no script."""

    def inline_math(self, body: str) -> str:
        return _well_formed(convert(body))

    def block_math(self, body: str) -> str:
        """In pieces, since MathML cannot wrap on a phone: between equations first, then before each relation."""
        equations = []
        for is_space, parts in groupby(convert_to_element(body)[0], key=_is_wide_space):
            pieces: list[Element] = []
            for part in [] if is_space else parts:
                if not pieces or html.unescape(part.text or "") in set("=≈≥≤"):
                    pieces.append(Element("math", displaystyle="true"))
                pieces[-1].append(part)
            equations.append("".join(tostring(piece, encoding="unicode") for piece in pieces))
        formula = "".join(f"<span>{equation}</span>" for equation in equations if equation)
        return f'<span class="formula">{_well_formed(formula)}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(f"\\begin{{{name}}}{body}\\end{{{name}}}")

    def _html_embed_images(self, html: str) -> str:
        """nbconvert closes any tag that is open here, which would leave an answer outside its <details>."""
        return re.sub(r"<img\b[^>]*>", lambda tag: IPythonRenderer._html_embed_images(self, tag[0]), html)


def _is_wide_space(part: Element) -> bool:
    return part.tag == "mspace" and part.get("width") in ("1em", "2em")  # \quad and \qquad.


def _well_formed(mathml: str) -> str:
    """The converter keeps its symbols as character references, which writing XML escapes a second time."""
    return re.sub(r"&amp;(?=#)", "&", mathml)
