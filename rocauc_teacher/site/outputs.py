"""What the site and a notebook's report both need to know of a cell's outputs."""

import html
import re
from urllib.parse import quote

from nbformat import NotebookNode

from rocauc_helpers.files.notebook_outputs import VIEW
from rocauc_helpers.text import tr


def needs_a_kernel(output: NotebookNode) -> bool:
    """True of a form or a progress bar that has no still version to show."""
    formats = output.get("data", {})
    return VIEW in formats and not {"image/png", "text/html"} & set(formats)


def output_html(output: NotebookNode, cell: NotebookNode) -> str:
    """The output's own HTML, or its picture with alt text, which nbconvert and MyST-NB would leave out. Else ""."""
    data, metadata = output.get("data", {}), output.get("metadata", {})
    kind = next((kind for kind in ("image/png", "image/jpeg", "image/svg+xml") if kind in data), None)
    about = metadata.get(kind, {})
    alt = cell.metadata.get("alt") or about.get("alt") or metadata.get("alt") or tr("A figure")
    described = f'alt="{html.escape(str(alt))}"'
    if "text/html" in data or not kind:
        own = data.get("text/html", "")
        return re.sub(r'\balt="[^"]*"', lambda _: described, own) if "alt" in cell.metadata else own
    content = f",{quote(data[kind])}" if "svg" in kind else f";base64,{data[kind].strip()}"
    width = f' width="{about["width"]}"' if "width" in about else ""
    return f'<img src="data:{kind}{content}" {described}{width}>'
