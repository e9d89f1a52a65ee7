"""What makes Sphinx's pages a course: its parts, the home page, the downloads, the slides and the other languages."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup

from rocauc_helpers.datasets import scenario
from rocauc_helpers.files.course import COURSE
from rocauc_helpers.files.web_page import render_page
from rocauc_helpers.metrics import sweep_thresholds
from rocauc_helpers.text import LANGUAGES, refusal, tr, tr_later
from rocauc_helpers.widgets import threshold_explorer
from rocauc_helpers.widgets.live import PLAYER

from .addresses import page_of
from .cells import for_the_web, prose_html
from .contents import LESSON, Contents
from .slides import slides
from .tidying import tidied

THEME = Path(__file__).with_name("theme")
IN_EVERY_EDITION = ("index.html", "glossary.html", "downloads.html", "search.html")
QUESTION_ENDS = ("?", "？", "。")  # A Japanese question may end in a full stop.
# Each part of our course, by the number of its last lesson.
PARTS = {
    5: tr_later("The curves and their areas"),
    9: tr_later("Acting on the numbers"),
    13: tr_later("Trusting the numbers"),
}


@dataclass(frozen=True)
class Lesson:
    notebook: str
    page: str
    number: str
    title: str
    question: str


class Pages:
    """Of one edition. Making this finds what cannot be shown, so do it before the notebooks run."""

    def __init__(self, contents: Contents, editions: list[Contents], *, for_colab: bool) -> None:
        self.contents, self.editions, self.for_colab = contents, editions, for_colab
        self.lessons = [_lesson(contents, name) for name in contents.lessons]
        self.pictures: dict[str, bytes] = {}
        for name in contents.lecture:
            _prose(contents, name)

    @property
    def parts(self) -> dict[str, list[Lesson]]:
        if not any((COURSE / name).exists() for name in self.contents.lessons):  # A teacher's own course.
            return {tr("The lessons"): self.lessons}
        parts: dict[str, list[Lesson]] = {}
        for lesson in self.lessons:
            titles = (tr(title) for last, title in PARTS.items() if lesson.number and int(lesson.number) <= last)
            parts.setdefault(next(titles, tr("Going further")), []).append(lesson)
        return parts

    def finish(self, _sphinx: object, name: str, _template: str, context: dict[str, Any], _tree: object) -> None:
        """Sphinx calls this before it writes a page, with the variables of its templates."""
        body, notebook = context.get("body", ""), f"{name}.ipynb"
        if name == "index":
            explorer = threshold_explorer(sweep_thresholds(*scenario("overlapping")), buttons=()).html()
            body = self._render("home", explorer=tidied(explorer.replace(PLAYER, ""), self.contents, "", self.pictures))
        elif name == "downloads":
            credits = prose_html("#" + self.contents.guide("CREDITS.md"))  # Its title becomes a section's.
            body = self._render("downloads", credits=tidied(credits, self.contents, "", self.pictures))
        elif name == "glossary":
            body = self._glossary(body)
        elif notebook in self.contents.lessons:
            body = self._render("lesson", body=tidied(body, self.contents, notebook, self.pictures), notebook=notebook)
        context.update(body=body, top=self.contents.top, switches=self._switches(f"{name}.html"), player=PLAYER)

    def slides(self) -> bytes:
        deck = slides(self.contents, self.pictures)
        return self._render("slides", slides=deck, switches=self._switches("slides.html"), player=PLAYER).encode()

    def _render(self, template: str, **values: Any) -> str:
        return render_page(THEME / f"{template}.jinja", pages=self, contents=self.contents, **values)

    def _switches(self, page: str) -> list[dict[str, str]]:
        """To the same page in each other language, or to the home page of one that lacks it."""
        switches = []
        for other in self.editions:
            if other is not self.contents:
                has_it = page in (*IN_EVERY_EDITION, *map(page_of, other.lessons), other.lecture and "slides.html")
                address = self.contents.top + other.place + (quote(page) if has_it else "index.html")
                switches.append({"language": other.language, "name": LANGUAGES[other.language], "address": address})
        return switches

    def _glossary(self, html: str) -> str:
        """With a link from each lesson's number, and with its languages marked."""
        body = tidied(html, self.contents, "", self.pictures)
        by_number = {lesson.number: lesson.page for lesson in self.lessons if lesson.number}
        for number in body.select("td:last-child > p"):
            if page := by_number.get(number.get_text()):
                number.contents[0].wrap(body.new_tag("a", href=quote(page)))
        for code, name in LANGUAGES.items():  # A column that is headed by a language's name is in that language.
            for cell in body.select(f'td[data-column="{name}"]'):
                cell["lang"] = code
        return str(body)


def _prose(contents: Contents, name: str) -> BeautifulSoup:
    shown = ""
    for cell in for_the_web(cell for cell in contents.notebooks[name].cells if cell.cell_type == "markdown"):
        try:
            shown += prose_html(cell.source)
        except Exception as error:  # The formulas' converter has a class for each fault, with no common parent.
            message = tr_later("{notebook} has a bad formula in the cell that begins `{line}`")
            raise refusal(
                message, notebook=contents.place + name, line=cell.source.strip().splitlines()[0][:60]
            ) from error
    return BeautifulSoup(shown, "html.parser")


def _lesson(contents: Contents, name: str) -> Lesson:
    prose = _prose(contents, name)
    if not prose.h1:
        message = tr_later("{notebook} has no title for the site. Begin it with a line such as `# 01 · The CAP curve`.")
        raise refusal(message, notebook=contents.place + name)
    number = found[0] if (found := LESSON.match(name)) else ""
    title = prose.h1.get_text().removeprefix(number).lstrip(" ·.:\u3000・．：")
    questions = (bold.get_text() for bold in prose.select("h1 + p strong"))
    question = next((text for text in questions if text.endswith(QUESTION_ENDS)), "")
    return Lesson(name, page_of(name), number, title, question)
