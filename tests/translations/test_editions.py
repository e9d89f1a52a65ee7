"""The committed translations are what `scripts/make_editions.py` makes, and show the English edition's numbers."""

import re
from urllib.parse import unquote

import nbformat
import pytest
from editions import GUIDES, NOTEBOOKS, OTHER_LANGUAGES, ROOT, translated_guide, translated_notebook, translated_path
from notebooks.reading import outputs, pictures, printed
from student_copy import student_copy
from translations.comparing import ADDRESS, numbers_that_differ

from rocauc_helpers.files.course import COURSE, edition, language_of

pytestmark = pytest.mark.parametrize("language", OTHER_LANGUAGES)
each_notebook = pytest.mark.parametrize("source", NOTEBOOKS, ids=lambda path: path.relative_to(COURSE).as_posix())


def read(path):
    return nbformat.read(path, as_version=4)


def files(folder):
    names = [path.relative_to(folder) for path in folder.rglob("*.*")]
    return {name for name in names if not any(part.startswith(".") or part in OTHER_LANGUAGES for part in name.parts)}


def test_an_edition_has_the_same_files_and_data(language):
    assert files(edition(language)) == files(COURSE)
    assert (edition(language) / "example_scores.csv").read_bytes() == (COURSE / "example_scores.csv").read_bytes()


@pytest.mark.parametrize("source", GUIDES, ids=lambda path: path.name)
def test_a_guide_is_up_to_date(source, language):
    assert translated_path(source, language).read_text(encoding="utf-8") == translated_guide(source, language)


@each_notebook
def test_a_notebook_is_up_to_date(source, language):
    path = translated_path(source, language)
    saved, fresh = read(path), translated_notebook(source, language)
    assert [(cell.source, cell.metadata) for cell in saved.cells] == [(c.source, c.metadata) for c in fresh.cells]
    assert language_of(saved) == language
    if source.parent.name == "solutions":
        assert read(edition(language) / "homework" / source.name) == student_copy(path)


@each_notebook
def test_a_notebook_shows_the_same_numbers_and_its_own_pictures(source, language):
    for ours, theirs in zip(read(source).cells, read(translated_path(source, language)).cells, strict=True):
        english, translated = (re.sub("<Figure size.*", "", printed([cell])) for cell in (ours, theirs))
        assert numbers_that_differ(english, translated) == [], translated
        assert len(pictures([theirs])) == len(pictures([ours]))
        assert not set(pictures([theirs])) & set(pictures([ours]))
        assert [out for out in outputs([theirs]) if out.output_type == "error" or out.get("name") == "stderr"] == []


@each_notebook
def test_links_stay_within_the_edition_and_find_their_headings(source, language):
    def prose(path):
        return "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")

    path = translated_path(source, language)
    for address in ADDRESS.findall(prose(path)):
        if ":" not in address:
            file, _, heading = unquote(address).partition("#")
            target = (path.parent / file).resolve()
            assert target.is_file() and edition(language) in target.parents
            assert not heading or f"# {heading.replace('-', ' ')}\n" in prose(target)


def test_the_readmes_example_prints_what_it_says(language, capsys):
    readme = translated_path(ROOT / "README.md", language).read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out == example.split("# ")[-1]
