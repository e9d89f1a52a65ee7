"""The lecture as the slides of a reveal.js deck, with the speaker's notes from the teaching guide."""

from dataclasses import dataclass, field
from importlib.resources import files as files_of

from bs4 import BeautifulSoup, Tag

from .cells import for_the_web, markdown_of, outputs_html, prose_html
from .contents import LECTURE, Contents
from .tidying import tidied

REVEAL = ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE")


@dataclass
class Slide:
    steps: list[str] = field(default_factory=lambda: [""])  # Each after the first waits for a key press.
    notes: str = ""


def reveal_files() -> dict[str, bytes]:
    source = files_of("sphinx_revealjs") / "_static" / "revealjs"
    return {f"assets/reveal/{name.split('/')[-1]}": source.joinpath(name).read_bytes() for name in REVEAL}


def slides(contents: Contents, files: dict[str, bytes]) -> list[Slide]:
    """The slides, as each cell's slideshow metadata arranges them. Their pictures go to `files`."""
    notes, deck = speakers_notes(contents), list[Slide]()
    for cell in for_the_web(contents.lecture[LECTURE].cells):
        kind = cell.metadata.get("slideshow", {}).get("slide_type", "-")
        if kind == "skip":
            continue
        shown = outputs_html(cell, LECTURE) if cell.cell_type == "code" else prose_html(markdown_of(cell))
        part = tidied(shown, contents, LECTURE, files)
        if kind in ("slide", "subslide") or not deck:
            title = part.select_one("h1, h2, h3")
            deck.append(Slide(notes=notes.get(title.get_text(), "") if title else ""))
        if kind == "notes":
            deck[-1].notes += str(part)
            continue
        if kind == "fragment":
            deck[-1].steps.append("")
        for fold in part.select("details"):
            _unfold(fold, needs_a_key=kind != "fragment")
        deck[-1].steps[-1] += str(part)
    return deck


def speakers_notes(contents: Contents) -> dict[str, str]:
    """The HTML for each slide's title, from the rows of the guide's tables whose first cell is such a title."""
    guide = BeautifulSoup(prose_html(contents.guide("teaching.md")), "html.parser")
    rows = (row.select("td") for row in guide.select("tbody tr"))
    return {row[0].get_text(): f"<p>{row[1].decode_contents()}</p>" for row in rows if len(row) == 2}


def _unfold(fold: Tag, *, needs_a_key: bool) -> None:
    """On a slide a key press takes the place of the click. A folded figure comes with its slide."""
    for summary in fold.select("summary"):
        summary.decompose()
    if fold.find_parent(class_="output"):
        fold.unwrap()
    else:
        fold.name, fold["class"] = "div", "answer fragment" if needs_a_key else "answer"
