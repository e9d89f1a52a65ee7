"""The notebooks to download. Given the site's address, each also works as a single file, as Colab needs."""

import copy
from urllib.parse import quote

import nbformat
from nbformat import NotebookNode

from rocauc_helpers.files.notebook_outputs import VIEW, keep_stills
from rocauc_helpers.text import tr

from .addresses import DOWNLOADS, is_to_a_file, on_site
from .contents import INSTALL_ID, LINK, Contents

INSTALL = """\
# {advice}
import importlib.util

if not importlib.util.find_spec("rocauc_helpers"):
    %pip install --quiet {wheel}"""
FETCH = """

import os
import urllib.request

for name, address in {addresses!r}.items():
    if not os.path.exists(name):
        urllib.request.urlretrieve(address, name)"""


def downloads(contents: Contents, url: str = "", wheel: str = "") -> dict[str, bytes]:
    """The files by their place on the site. `wheel` is the name of the package's file there."""
    files = dict(contents.other_files)
    for name, original in contents.notebooks.items():
        notebook = copy.deepcopy(original)
        keep_stills(notebook.cells)
        for cell in notebook.cells:
            for output in cell.get("outputs", []):
                output.get("data", {}).pop(VIEW, None)
        if url:
            _make_single(contents, name, notebook, url, wheel)
        files[name] = f"{nbformat.writes(notebook)}\n".encode()
    return {contents.place + DOWNLOADS + name: content for name, content in files.items()}


def _make_single(contents: Contents, name: str, notebook: NotebookNode, url: str, wheel: str) -> None:
    """Point its links at the site, and begin with a cell that fetches the package and the files that its code names."""
    pages = url + contents.place

    def absolute(address: str) -> str:
        place = on_site(contents, name, address)
        return pages + place if place and is_to_a_file(address) else address

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(lambda link: absolute(link[0]), cell.source)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    named = [file for file in contents.other_files if file in code and "/" not in file]
    addresses = {file: pages + quote(DOWNLOADS + file) for file in named}
    advice = tr(
        "Run this cell first. If the course is not installed, as on Colab, it fetches it from the course's site."
    )
    source = INSTALL.format(advice=advice, wheel=url + wheel) + (FETCH.format(addresses=addresses) if named else "")
    metadata = {"tags": ["notebook-only", "not-in-report"], "slideshow": {"slide_type": "skip"}}
    first = nbformat.v4.new_code_cell(source, metadata=metadata, id=INSTALL_ID)
    if notebook.nbformat_minor < 5:  # Older notebooks may not have IDs.
        del first["id"]
    notebook.cells.insert(0, first)
