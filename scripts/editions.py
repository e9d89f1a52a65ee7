"""What is translated, and how. Each English source has a catalogue, in which each of its texts is a key."""

import io
import re
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path

import nbformat
from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_file

from rocauc_helpers.files.course import COURSE, DOCS, PACKAGE, edition, guide_name
from rocauc_helpers.text.languages import ENGLISH, LANGUAGES, TRANSLATIONS

ROOT = PACKAGE.parent
BUILD_TRANSLATIONS = ROOT / "translations"
OTHER_LANGUAGES = [language for language in LANGUAGES if language != ENGLISH]
NOTEBOOKS = [*sorted(COURSE.glob("*.ipynb")), *sorted(COURSE.glob("solutions/*.ipynb"))]
GUIDES = [ROOT / "README.md", DOCS / "teaching.md", COURSE / "CREDITS.md", COURSE / "glossary.md"]
WORKSHEET = ROOT / "scripts" / "make_worksheet.py"
ROOMS = [*sorted(path.parent for path in ROOT.glob("rocauc_*/*/__init__.py")), WORKSHEET]
SOURCES = [*ROOMS, *NOTEBOOKS, *GUIDES]

KEYWORDS = {
    "tr": None,
    "tr_later": None,
    "refusal": None,
    "Note": (2,),
    "Phrase": None,
    "Ungradable": None,
}
EXTRACTORS = {".py": "python", ".jinja": "jinja2.ext:babel_extract"}
# In code: the inside of a docstring, of a string or of a comment. ruff has put every string in double quotes.
WORDS_IN_CODE = re.compile(r'"""(.*?)"""|"((?:[^"\\\n]|\\.)*)"|### [A-Z ]+|# ([^\n]*)', re.DOTALL)
NAME = re.compile(r"\w+[_.]\w[\w.]*")  # Of a file or an option.
IMPORT = "import rocauc_helpers as rh"
SECTION = re.compile(r"\n\n(?=#+ )")

Translate = Callable[[str], str]


def catalogue_path(source: Path, language: str) -> Path:
    """A package's messages are shipped with it. The other catalogues are only inputs to the build."""
    if source in ROOMS:
        folder = TRANSLATIONS if source.parent == PACKAGE else source.parent / "translations"
        return (BUILD_TRANSLATIONS if source == WORKSHEET else folder) / language / f"{source.stem}.po"
    name = Path("docs", source.name) if source in GUIDES else source.relative_to(ROOT)
    return BUILD_TRANSLATIONS / language / name.with_suffix(".po")


def translated_path(source: Path, language: str) -> Path:
    if COURSE in source.parents:
        return edition(language) / source.relative_to(COURSE)
    return source.with_name(guide_name(source.name, language))


def read_catalogue(source: Path, language: str) -> Catalog:
    path = catalogue_path(source, language)
    return pofile.read_po(io.BytesIO(path.read_bytes() if path.exists() else b""), locale=language)


def template(source: Path) -> Catalog:
    """The texts that the source holds today."""
    texts = Catalog()

    def note(text: str) -> str:
        texts.add(text)
        return text

    if source in NOTEBOOKS:
        _reworded_notebook(source, note)
    elif source in GUIDES:
        _reworded_guide(source, note)
    for path in sorted([source, *source.rglob("*")]):
        for text in _messages(path):
            texts.add(text, locations=[(path.relative_to(ROOT).as_posix(), None)])
    return texts


def _messages(path: Path) -> Iterator[str]:
    if path.suffix == ".toml":
        yield from _sentences(tomllib.loads(path.read_text(encoding="utf-8")))
    elif path.suffix in EXTRACTORS:
        for _, text, *_ in extract_from_file(EXTRACTORS[path.suffix], path, KEYWORDS, options={"silent": "false"}):
            yield text


def _sentences(exercises: dict) -> Iterator[str]:
    """Every text in a file of data but its names and answers, which are the same in all languages."""
    for key, value in exercises.items():
        if isinstance(value, dict):
            yield from _sentences(value)
        elif isinstance(value, str) and key != "answer" and " " in value:
            yield value


def translated_notebook(source: Path, language: str) -> nbformat.NotebookNode:
    """The same cells in another language, not yet run. The first cell of code also chooses that language."""
    notebook = _reworded_notebook(source, _translator(source, language))
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if IMPORT not in code[0].source:
        code[0].source = f"{IMPORT}\n{code[0].source}"
    code[0].source += f'\n\nrh.set_language("{language}")'
    for cell in code:
        cell.outputs, cell.execution_count = [], None
    return notebook


def translated_guide(source: Path, language: str) -> str:
    return _reworded_guide(source, _translator(source, language))


def _translator(source: Path, language: str) -> Translate:
    done = {text.id: text.string for text in read_catalogue(source, language) if text.string and not text.fuzzy}
    return lambda text: done.get(text, text)


def _reworded_notebook(source: Path, translate: Translate) -> nbformat.NotebookNode:
    def in_code(found: re.Match[str]) -> str:
        words = found[found.lastindex] if found.lastindex else ""
        is_prose = re.search("[A-Za-z]{2}", words) and not NAME.fullmatch(words)
        return found[0].replace(words, translate(words), 1) if is_prose else found[0]

    notebook = nbformat.read(source, as_version=4)
    for cell in notebook.cells:
        cell.source = WORDS_IN_CODE.sub(in_code, cell.source) if cell.cell_type == "code" else translate(cell.source)
    return notebook


def _reworded_guide(source: Path, translate: Translate) -> str:
    return "\n\n".join(map(translate, SECTION.split(source.read_text(encoding="utf-8").strip()))) + "\n"
