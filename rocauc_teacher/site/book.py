"""One edition of the course as a Sphinx project: its sources, its configuration, and the pages that it becomes."""

import io
import re
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from docutils import nodes
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from sphinx import locale
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from rocauc_helpers.files.course import CHOSEN_LANGUAGE
from rocauc_helpers.files.interrupts import ctrl_c_postponed, stop_if_interrupted
from rocauc_helpers.homework.cells import tags
from rocauc_helpers.text import tr

from .cells import displayed_math, for_the_web, inline_math, markdown_of, outputs_html
from .contents import GLOSSARY, Contents
from .pages import THEME, Pages
from .search import SearchByPairs, index_terms

CONFIGURATION = {
    "extensions": ["myst_nb", "sphinx.ext.githubpages", __name__],
    "nb_execution_mode": "off",
    "myst_enable_extensions": ["amsmath", "dollarmath", "strikethrough"],
    "myst_dmath_double_inline": True,
    "myst_all_links_external": True,  # They are written for Jupyter, and tidying.py points them.
    "smartquotes": False,
    "templates_path": [str(THEME)],
    "html_theme": "sphinx_book_theme",
    "html_math_renderer": "mathml",
    "html_copy_source": False,
    "html_use_index": False,
    "html_show_search_summary": False,  # An excerpt could give a folded answer away.
    "html_search_scorer": str(THEME / "scorer.js"),
    "html_context": {"default_mode": "auto"},
}
THEME_OPTIONS = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "back_to_top_button": False,
    "search_as_you_type": True,
    "footer_content_items": [],
    "navbar_persistent": [],
    "article_header_end": ["switches.html", "article-header-buttons.html"],
    "pygments_dark_style": "github-dark",
}
NEEDLESS = (".map", ".po", ".mo", ".buildinfo", ".inv")


def build(pages: Pages) -> dict[str, bytes]:
    """The edition's files by their place on the site, in the current language. Its notebooks must have been run."""
    contents, title = pages.contents, tr("Is this model any good?")
    own: dict[str, Any] = {"language": contents.language, "project": title, "html_title": title}
    own["html_theme_options"] = THEME_OPTIONS | {"toc_title": tr("On this page"), "search_bar_text": tr("Search")}
    locale.translators.clear()  # Sphinx would keep to the language of the edition before.
    with ctrl_c_postponed(), TemporaryDirectory() as temporary, patch_docutils(), docutils_namespace():
        source, built, cache = (Path(temporary, name) for name in ("source", "built", "cache"))
        source.mkdir()
        for name, text in _sources(pages).items():
            (source / name).write_text(text, encoding="utf-8")
        sphinx = Sphinx(source, None, built, cache, "html", CONFIGURATION | own, status=None, warning=io.StringIO())
        sphinx.connect("html-page-context", pages.finish, priority=100)  # Before the theme reads the variables.
        sphinx.build()
        # These 1.5 MB only redraw the icons, which the theme also has as a font.
        (built / "_static/scripts/fontawesome.js").write_bytes(b"")
        paths = (path for path in built.rglob("*") if path.is_file() and not path.name.endswith(NEEDLESS))
        return {contents.place + path.relative_to(built).as_posix(): path.read_bytes() for path in paths}


def setup(sphinx: Sphinx) -> None:
    """This module is also the project's Sphinx extension."""
    sphinx.add_html_math_renderer("mathml", (_write_formula, None), (_write_formula, None))
    sphinx.add_search_language(SearchByPairs)
    sphinx.connect("doctree-read", _name_sections, priority=100)  # Before the tables of contents are made.
    sphinx.connect("doctree-read", lambda _, page: index_terms(page))
    sphinx.connect("source-read", lambda *_: stop_if_interrupted())


def _sources(pages: Pages) -> dict[str, str]:
    """The home page, the downloads and the slides are only titles here, which `Pages` fills in."""
    contents = pages.contents
    sources = {name: _lesson(contents, name) for name in contents.lessons}
    more = {GLOSSARY: contents.guide(GLOSSARY), "downloads.md": f"# {tr('Notebooks and homework')}"}
    more |= {"slides.md": f"# {tr('Slides')}"} if contents.lecture else {}
    parts = {title: [lesson.notebook for lesson in lessons] for title, lessons in pages.parts.items()}
    parts[tr("Practise, teach, look up")] = [f"{tr('Glossary')} <{GLOSSARY}>", *list(more)[1:]]
    menus = (
        "\n".join(["```{toctree}", f":caption: {title}", ":hidden:", *names, "```"]) for title, names in parts.items()
    )
    return sources | more | {"index.md": "\n".join([f"# {tr('Is this model any good?')}", *menus])}


def _lesson(contents: Contents, name: str) -> str:
    cells = [
        _code(cell, name) if cell.cell_type == "code" else _prose(cell)
        for cell in for_the_web(contents.lessons[name].cells)
    ]
    return nbformat.writes(new_notebook(cells=cells, metadata={"language_info": {"name": "ipython3"}}))


def _prose(cell: NotebookNode) -> NotebookNode:
    source = markdown_of(cell)
    if "question" in tags(cell):  # A heading begins a section, so it stays outside the box.
        source = re.sub(r"\A(\s*#+ .*\n)*", '\\g<0>\n<div class="question">\n\n', source) + "\n\n</div>"
    return new_markdown_cell(source)


def _code(cell: NotebookNode, notebook: str) -> NotebookNode:
    shown = outputs_html(cell, notebook)
    outputs = [new_output("display_data", {"text/html": shown})] if shown else []
    lines = filter(None, cell.source.splitlines())
    only_sets_up = all(line.startswith(("import ", "from ")) or CHOSEN_LANGUAGE.match(line) for line in lines)
    is_hidden = cell.metadata.get("jupyter", {}).get("source_hidden")
    fold = ["folded"] if is_hidden else ["imports"] if only_sets_up else []  # For tidying.py.
    return new_code_cell(cell.source, outputs=outputs, metadata={"tags": list({*tags(cell), *fold})})


def _name_sections(_: Sphinx, page: nodes.document) -> None:
    """By Jupyter's anchors, which the lessons' links use; and by number, which is the same in every language."""
    seen: Counter[str] = Counter()
    for number, section in enumerate(page.findall(nodes.section)):
        anchor = re.sub(r"\s+", "-", section[0].astext().strip(), flags=re.ASCII)  # A full-width space stays.
        anchor = re.sub('["<>&%]', "", anchor)  # Sphinx writes it into links unescaped.
        seen[anchor] += 1
        section["ids"] = [anchor if seen[anchor] == 1 else f"{anchor}-{seen[anchor]}", f"section-{number}"]


def _write_formula(translator: Any, formula: nodes.Element) -> None:
    mathml = displayed_math if isinstance(formula, nodes.math_block) else inline_math
    translator.body.append(mathml(formula.astext()))
    raise nodes.SkipNode
