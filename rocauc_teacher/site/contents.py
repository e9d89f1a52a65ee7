"""Which files of a course's folder are published. Only known kinds are, since a teacher's also holds marks."""

import posixpath
import re
from dataclasses import dataclass
from pathlib import Path
from statistics import mode
from urllib.parse import unquote

from nbformat import NotebookNode

from rocauc_helpers.files.course import COURSE, DOCS, edition, guide_name, language_of
from rocauc_helpers.text.languages import ENGLISH, LANGUAGES, tr

from .running import read_notebook

LESSONS, LECTURE = "[0-9]*.ipynb", "lecture.ipynb"
GUIDES = ("glossary.md", "teaching.md")
LINK = re.compile(r"(?<=\]\()[^)\s]+")  # The address in Markdown's [text](address).
BLANK = re.compile(r"^(\w+ = | +return )\.\.\.$", re.MULTILINE)


@dataclass(frozen=True)
class Contents:
    """The course in one language. Each file goes by its path within `folder`, with forward slashes."""

    course: Path
    place: str  # Of this edition, in the course's folder and on the site alike: "" or "ja/".
    language: str
    lessons: dict[str, NotebookNode]
    lecture: dict[str, NotebookNode]  # Empty if the course has none.
    homework: dict[str, NotebookNode]
    other_files: dict[str, bytes]

    @property
    def folder(self) -> Path:
        return self.course / self.place

    @property
    def top(self) -> str:
        """The way from this edition's pages to the site's top folder, which holds what all editions share."""
        return "../" if self.place else ""

    @property
    def notebooks(self) -> dict[str, NotebookNode]:
        return self.lessons | self.lecture | self.homework

    def guide(self, name: str) -> tuple[str, str]:
        """A page of the manual, and its language. A translation comes before the English, and a teacher's own first."""
        translated, shared = guide_name(name, self.language), (self.course, DOCS)
        paths = [self.folder / translated, self.folder / name, *(folder / translated for folder in shared)]
        choices = [*((path, self.language) for path in paths), *((folder / name, ENGLISH) for folder in shared)]
        path, language = next(choice for choice in choices if choice[0].is_file())
        return path.read_text(encoding="utf-8-sig"), language


def read_editions(course: Path) -> list[Contents]:
    """The course in the language that its notebooks choose, and then each translation that lies inside it."""
    main = _read_contents(course)
    others = (language for language in LANGUAGES if language not in (ENGLISH, main.language))
    return [main, *(_read_contents(course, each) for each in others if any(edition(each, course).glob(LESSONS)))]


def left_out(editions: list[Contents]) -> list[str]:
    """The files and folders of which nothing is published."""
    guides = [guide_name(name, each.language) for name in GUIDES for each in editions]
    places = [each.place for each in editions]
    names = []
    for each in editions:
        used = {name.split("/")[0] for name in (*each.notebooks, *each.other_files, *GUIDES, *guides, *places)}
        names += sorted(each.place + path.name for path in each.folder.glob("[!._]*") if path.name not in used)
    return names


def _read_contents(course: Path, translation: str = "") -> Contents:
    place = translation and f"{translation}/"
    folder = course / place

    def notebooks(pattern: str) -> dict[str, NotebookNode]:
        return {path.relative_to(folder).as_posix(): read_notebook(path) for path in sorted(folder.glob(pattern))}

    lessons, lecture, homework = map(notebooks, (LESSONS, LECTURE, "homework/[!.]*.ipynb"))
    if not lessons:
        raise ValueError(
            tr("{folder} holds no lesson. A lesson is a notebook whose name begins with its number.", folder=folder)
        )
    names = {path.name for path in COURSE.glob("[!.]*")}
    for name, notebook in (lessons | lecture | homework).items():
        _refuse_answers(folder, name, notebook)
        prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        names |= {linked_file(name, address) for address in LINK.findall(prose)}
    # A notebook is published only as one of the three kinds above, which have been checked for answers.
    public = (name for name in sorted(names) if not re.search(r"(^|/)(\.|solutions/)|\.ipynb$|^/|[:\\]", name, re.I))
    others = {name: (folder / name).read_bytes() for name in public if (folder / name).is_file()}
    # Most lessons decide. English loses a tie, as it is only what a notebook gets by not choosing.
    chosen = sorted(map(language_of, lessons.values()), key=lambda language: language == ENGLISH)
    return Contents(course, place, translation or mode(chosen), lessons, lecture, homework, others)


def linked_file(notebook: str, address: str) -> str:
    """The file that a link in this notebook leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(notebook), unquote(address.partition("#")[0])))


def _refuse_answers(folder: Path, name: str, notebook: NotebookNode) -> None:
    """A teacher may have copied a solution here, or tried the homework in place. Every edition has our blanks."""
    ours = read_notebook(COURSE / name).cells if name.startswith("homework/") and (COURSE / name).is_file() else []
    blanks = {cell.id: tuple(BLANK.findall(cell.source)) for cell in ours}
    for position, cell in enumerate(notebook.cells, start=1):
        lines, starts = BLANK.sub("", cell.source).splitlines(), blanks.get(cell.get("id"), ())
        if "### BEGIN SOLUTION" in cell.source or any(line.startswith(starts) for line in lines):
            raise ValueError(
                tr(
                    "Cell {position} of {notebook} holds an answer, and the site is for students. "
                    "Put the blank back, or move that notebook out of the folder.",
                    position=position,
                    notebook=folder / name,
                )
            )
