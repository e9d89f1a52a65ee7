"""The site's pages, and the files that they load."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from bs4 import BeautifulSoup
from pygments.formatters import HtmlFormatter

from rocauc_helpers.datasets import scenario
from rocauc_helpers.files.course import PACKAGE
from rocauc_helpers.metrics.sweep import sweep_thresholds
from rocauc_helpers.plots.curves import ROC
from rocauc_helpers.plots.signature import SignatureFigure, figure_for
from rocauc_helpers.text.languages import LANGUAGES, tr
from rocauc_helpers.widgets.live import PLAYER, LiveFigure
from rocauc_helpers.widgets.scene import Scene
from rocauc_helpers.widgets.threshold import threshold_slider

from .addresses import page_of
from .cells import cell_html, for_the_web, prose_html
from .contents import Contents
from .search import search_index
from .slides import reveal_files, slides
from .tidying import tidied

THEME = Path(__file__).with_name("theme")
CREDITS = PACKAGE / "datasets" / "data" / "CREDITS.txt"
IN_EVERY_EDITION = ("index.html", "glossary.html", "downloads.html", "search.html")
QUESTION_ENDS = ("?", "？", "。")  # A Japanese question may end in a full stop.


@dataclass(frozen=True)
class Lesson:
    notebook: str
    page: str
    number: str
    title: str
    question: str
    body: BeautifulSoup


@dataclass(frozen=True)
class Switch:
    language: str
    name: str
    address: str


def check_prose(contents: Contents) -> None:
    """Find what cannot be shown now, and not after the notebooks have run."""
    for name, notebook in (contents.lessons | contents.lecture).items():
        shown = ""
        for cell in for_the_web(cell for cell in notebook.cells if cell.cell_type == "markdown"):
            try:
                shown += cell_html(cell, contents.folder / name)
            except Exception as error:  # The formulas' converter has a class for each fault, with no common parent.
                raise ValueError(
                    tr(
                        "{notebook} has a bad formula or picture in the cell that begins `{line}`",
                        notebook=contents.place + name,
                        line=cell.source.strip().splitlines()[0][:60],
                    )
                ) from error
        if name in contents.lessons and "<h1" not in shown:
            raise ValueError(
                tr(
                    "{notebook} has no title for the site. Begin it with a line such as `# 01 · The CAP curve`.",
                    notebook=contents.place + name,
                )
            )


def assets(editions: list[Contents]) -> dict[str, bytes]:
    """The styles and scripts that all editions share, by their place on the site."""
    files = {f"assets/{path.name}": path.read_bytes() for path in THEME.iterdir() if path.suffix != ".jinja"}
    files["assets/code.css"] = _code_colours().encode()
    return files | reveal_files() if any(each.lecture for each in editions) else files


def pages(contents: Contents, editions: list[Contents], *, for_colab: bool) -> dict[str, bytes]:
    """One edition's pages, in the current language, and their pictures. Its lessons and lecture must have been run."""
    files: dict[str, bytes] = {}
    lessons = [_lesson(contents, name, files) for name in contents.lessons]
    glossary, glossarys_language = _glossary(contents, lessons, files)
    searched = {"glossary.html": glossary} | {each.page: each.body for each in lessons}
    files[f"{contents.place}sections.js"] = search_index(searched)
    loader = jinja2.FileSystemLoader(THEME)
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    templates.globals.update(tr=tr, contents=contents, lessons=lessons, player=PLAYER, for_colab=for_colab)

    def add(page: str, template: str, **values: Any) -> None:
        values |= {"page": page, "switches": _switches(page, contents, editions)}
        files[contents.place + page] = templates.get_template(f"{template}.jinja").render(values).encode()

    add("index.html", "home", explorer=tidied(_first_explorer(), contents, "", files))
    for before, lesson, after in zip([None, *lessons], lessons, [*lessons[1:], None], strict=False):
        add(lesson.page, "lesson", lesson=lesson, before=before, after=after)
    add("glossary.html", "glossary", body=glossary, language=glossarys_language)
    add("downloads.html", "downloads", credits=CREDITS.read_text(encoding="utf-8"))
    add("search.html", "search")
    if contents.lecture:
        add("slides.html", "slides", slides=slides(contents, files))
    return files


def _switches(page: str, contents: Contents, editions: list[Contents]) -> list[Switch]:
    """To the same page in each other language, or to the home page of one that lacks it."""
    switches = []
    for other in editions:
        if other is not contents:
            has_it = page in (*IN_EVERY_EDITION, *map(page_of, other.lessons), other.lecture and "slides.html")
            address = contents.top + other.place + (quote(page) if has_it else "index.html")
            switches.append(Switch(other.language, LANGUAGES[other.language], address))
    return switches


def _lesson(contents: Contents, name: str, files: dict[str, bytes]) -> Lesson:
    cells = for_the_web(contents.lessons[name].cells)
    body = tidied("\n".join(cell_html(cell, contents.folder / name) for cell in cells), contents, name, files)
    number = re.split(r"\D", name)[0]
    title = body.select("h1")[0].get_text().removeprefix(number).lstrip(" ·.:\u3000・．：")
    questions = (bold.get_text() for bold in body.select("h1 + p strong"))
    question = next((text for text in questions if text.endswith(QUESTION_ENDS)), "")
    return Lesson(name, page_of(name), number, title, question, body)


def _glossary(contents: Contents, lessons: list[Lesson], files: dict[str, bytes]) -> tuple[BeautifulSoup, str]:
    """With an anchor for each term and a link from each lesson's number; and the language that it is written in."""
    text, language = contents.guide("glossary.md")
    body = tidied(prose_html(text, contents.folder), contents, "", files)
    by_number = {lesson.number: lesson.page for lesson in lessons}
    for row in body.select("tbody tr"):
        term, last = row.select("td")[0], row.select("td")[-1]
        row["id"] = "-".join(["term", *term.get_text().split()])
        if page := by_number.get(last.get_text()):
            last.contents[0].wrap(body.new_tag("a", href=quote(page)))
    for code, name in LANGUAGES.items():  # A column that is headed by a language's name is in that language.
        for cell in body.select(f'td[data-column="{name}"]'):
            cell["lang"] = code
    return body, language


def _first_explorer() -> str:
    """The course's signature figure, with no button to distract from the slider."""
    sweep = sweep_thresholds(*scenario("overlapping"))

    def draw() -> Scene:
        figure = figure_for([ROC])
        signature = SignatureFigure(figure, sweep, [ROC])
        return Scene(figure, signature.moving, lambda threshold: signature.mark(sweep.at(threshold)))

    description = tr(
        "The scores of the positives and the negatives, cut by a threshold, with its point on the ROC curve"
    )
    return LiveFigure(draw, description, {"threshold": threshold_slider(sweep)}).html().replace(PLAYER, "")


def _code_colours() -> str:
    light, dark = (HtmlFormatter(style=name).get_token_style_defs(".highlight") for name in ("xcode", "github-dark"))
    schemes = {"not all and (prefers-color-scheme: dark)": light, "(prefers-color-scheme: dark)": dark}
    return "\n".join(f"@media {scheme} {{{' '.join(rules)}}}" for scheme, rules in schemes.items())
