"""Which files of a course's folder are published. Only known kinds are, since a teacher's also holds students' work."""

import posixpath
import re
from dataclasses import dataclass
from pathlib import Path
from statistics import mode
from urllib.parse import unquote

from nbformat import NotebookNode

from rocauc_helpers.files.course import COURSE, DOCS, edition, guide_name, language_of
from rocauc_helpers.files.shipped import shipped_to, version_of
from rocauc_helpers.homework.cells import identify, written_answer
from rocauc_helpers.text import ENGLISH, LANGUAGES, refusal

from .running import read_notebook

LESSON = re.compile(r"\d{1,3}(?!\d)")  # How a lesson's name begins. A longer number is a student's.
LAST, LECTURE = ("project.ipynb", "cheat_sheet.ipynb"), "lecture.ipynb"
GLOSSARY = "glossary.md"
GUIDES = (GLOSSARY, "teaching.md")
INSTALL_ID = "install-the-course"  # Of the cell that a download begins with.
# A solution's mark, a line of the audit that is handed out, or a verdict typed into the practice project.
STUDENTS_WORK = re.compile(
    r'### BEGIN SOLUTION|Path\("training\.csv"\)\.exists|^case\.reveal\((?!"\.\.\.")', re.MULTILINE
)
# The address in Markdown's [text](address), or in an HTML tag.
LINK = re.compile(r'(?<=\]\()[^)\s]+|(?<=\bhref=")[^"]+|(?<=\bsrc=")[^"]+')
# A notebook is published only as a lesson, the lecture or a homework, which have been checked for answers.
PRIVATE = re.compile(r"(^|/)(\.|solutions/)|\.ipynb$|^/|[:\\]", re.IGNORECASE)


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

    def guide(self, name: str) -> str:
        """A page of Markdown. A translation comes before the English, and a teacher's own first."""
        translated, ours = guide_name(name, self.language), edition(self.language) / name
        paths = [self.folder / translated, self.folder / name, self.course / translated, DOCS / translated, ours]
        paths += [self.course / name, DOCS / name]
        return next(filter(Path.is_file, paths)).read_text(encoding="utf-8-sig")


def read_editions(course: Path) -> list[Contents]:
    """The course in the language that its notebooks choose, and then each translation that lies inside it."""
    main = _read_contents(course)
    others = (language for language in LANGUAGES if language not in (ENGLISH, main.language))
    return [main, *(_read_contents(course, each) for each in others if _numbered(edition(each, course)))]


def left_out(editions: list[Contents]) -> list[str]:
    """The files and folders of which nothing is published, and each such file among the homework."""
    guides = [guide_name(name, each.language) for name in GUIDES for each in editions]
    places = [each.place for each in editions]
    names = []
    for each in editions:
        published = {*each.notebooks, *each.other_files, *GUIDES, *guides, *places, "homework"}
        used = published | {name.split("/")[0] for name in published}
        held = _names(each.folder, "[!._]*") + _names(each.folder, "homework/[!._]*")
        names += [each.place + name for name in held if name not in used]
    return names


def linked_file(notebook: str, address: str) -> str:
    """The file that a link in this notebook leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(notebook), unquote(address.partition("#")[0])))


def _read_contents(course: Path, translation: str = "") -> Contents:
    place = translation and f"{translation}/"
    folder = course / place
    lessons, lecture = (
        {name: notebook for name, notebook in _read(folder, names).items() if not _may_hold_answers(notebook)}
        for names in ([*_numbered(folder), *LAST], [LECTURE])
    )
    if not lessons:
        raise refusal(
            "{folder} holds no lesson. A lesson is a notebook whose name begins with its number.", folder=folder
        )
    # Any other notebook there may be a student's rough work, unless a lesson sends readers to it.
    linked = _linked_files(lessons | lecture)
    homework = {
        name: notebook
        for name, notebook in _read(folder, _names(folder, "homework/[!.]*.ipynb")).items()
        if (_is_blank_homework(notebook, folder, name) if _may_hold_answers(notebook) else name in linked)
    }
    names = {path.name for path in COURSE.glob("[!.]*")} | linked | _linked_files(homework)
    public = (name for name in sorted(names - {GLOSSARY}) if not PRIVATE.search(name))
    others = {name: (folder / name).read_bytes() for name in public if (folder / name).is_file()}
    # Most lessons decide. English loses a tie, as it is only what a notebook gets by not choosing.
    chosen = sorted(map(language_of, lessons.values()), key=lambda language: language == ENGLISH)
    return Contents(course, place, translation or mode(chosen), lessons, lecture, homework, others)


def _names(folder: Path, pattern: str) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.glob(pattern))


def _numbered(folder: Path) -> list[str]:
    return list(filter(LESSON.match, _names(folder, "*.ipynb")))


def _read(folder: Path, names: list[str]) -> dict[str, NotebookNode]:
    notebooks = {name: read_notebook(folder / name) for name in names if (folder / name).is_file()}
    for notebook in notebooks.values():  # A teacher's copy may itself have come from a site.
        notebook.cells = [cell for cell in notebook.cells if cell.get("id") != INSTALL_ID]
    return notebooks


def _sources(notebook: NotebookNode, kind: str) -> list[str]:
    return [cell.source for cell in notebook.cells if cell.cell_type == kind and cell.source.strip()]


def _linked_files(notebooks: dict[str, NotebookNode]) -> set[str]:
    prose = {name: "\n".join(_sources(notebook, "markdown")) for name, notebook in notebooks.items()}
    return {linked_file(name, address) for name in prose for address in LINK.findall(prose[name])}


def _may_hold_answers(notebook: NotebookNode) -> bool:
    """A homework, a solution or a student's audit, whatever its file is called."""
    return bool(identify(notebook)) or any(STUDENTS_WORK.search(cell.source) for cell in notebook.cells)


def _is_blank_homework(notebook: NotebookNode, folder: Path, name: str) -> bool:
    """It is as some release handed it out, or differs from today's only in the wording of its questions."""
    language, (homework, _) = language_of(notebook), identify(notebook) or ("", 0)
    original = f"homework/{homework}.ipynb"
    if version_of((folder / name).read_bytes()) in shipped_to(folder).get(f"{language}/{original}", []):
        return True
    ours = _read(edition(language), [original]).get(original)
    return bool(ours and _sources(notebook, "code") == _sources(ours, "code") and not written_answer(notebook))
