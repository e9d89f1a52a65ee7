"""The site of a teacher's own small course. tests/browser/test_site.py has the real one."""

import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from homework.course import NAMES, NOTEBOOKS, filled_in, hand_in
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from rocauc_helpers.cli import main
from rocauc_teacher.site.addresses import checked_url
from rocauc_teacher.site.contents import read_editions
from rocauc_teacher.site.site import write_site

URL = "https://example.org/roc/"
PROSE = r"""# 07 · 私の授業

**Why & how?** See [the data](data/open.csv), [the key](solutions/key.txt), [a secret](../outside.txt),
[the keys](#Keys) and [the end](07_mine.ipynb#The-end). It costs $\pi < 4$.

<details><summary>Answer</summary>

Forty-two.

</details>

## The end
"""


def notebook_of(path, *cells):
    hand_in(new_notebook(cells=list(cells)), path)


def slide(source, kind):
    return new_markdown_cell(source, metadata={"slideshow": {"slide_type": kind}})


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """The site's folder, which is inside the course's, and what the command said."""
    course = tmp_path_factory.mktemp("teacher") / "course"
    notebook_of(
        course / "07_mine.ipynb",
        new_markdown_cell(PROSE),
        new_markdown_cell("## Keys\n\nPress Shift+Enter.", metadata={"tags": ["notebook-only"]}),
        new_code_cell("rows = open('example_scores.csv').read()", metadata={"tags": ["notebook-only"]}),
        new_code_cell("print(rows)  # Not from patients.csv"),
        new_code_cell("import ipywidgets\nipywidgets.Button()"),
    )
    notebook_of(
        course / "lecture.ipynb",
        slide("# One\n\n<details><summary>Answer</summary>\n\nYes.\n\n</details>", "slide"),
        slide("Smile.", "notes"),
        slide("Print the sheet.", "skip"),
    )
    (course / "teaching.md").write_text("| slide | note |\n|-|-|\n| One | Wait. |\n")
    for name in ("data/open.csv", "solutions/key.txt", "../outside.txt", "grades.csv", "patients.csv"):
        (course / name).parent.mkdir(exist_ok=True)
        (course / name).write_text("open" if "open" in name else "CONFIDENTIAL")
    (course / "example_scores.csv").write_text("<b>rows</b>")
    return course / "site", write_site(course / "site", course=course, url=URL.rstrip("/"))


def main_of(site, page):
    return BeautifulSoup((site / page).read_bytes(), "html.parser").main


def test_a_lesson_is_the_teachers_own_with_fresh_outputs_and_nothing_that_needs_a_notebook(published):
    page = main_of(published[0], "07_mine.html")
    assert page.select_one(".printed").text == "<b>rows</b>"
    assert page.select_one("details > p").text == "Forty-two."
    assert page.math.text == "π<4"
    assert "Shift+Enter" not in page.text
    assert page.select_one(".aside a[download]")["href"] == "notebooks/07_mine.ipynb"
    assert [link["href"] for link in page.p.select("a")] == ["notebooks/data/open.csv", "07_mine.html#The-end"]
    assert main_of(published[0], "index.html").select_one(".cards").text.strip() == "07 私の授業 Why & how?"


def test_other_files_stay_private_and_are_named(published):
    site, said = published
    assert [path for path in site.rglob("*") if path.is_file() and b"CONFIDENTIAL" in path.read_bytes()] == []
    assert said.endswith("These were not published: grades.csv, patients.csv, solutions.")


def test_the_slides_take_their_notes_from_the_guide_and_the_notebook(published):
    (only,) = BeautifulSoup((published[0] / "slides.html").read_bytes(), "html.parser").select("section")
    assert only.aside.text.replace("\n", "") == "Wait.Smile."
    assert only.select_one(".answer.fragment").text.strip() == "Yes."
    assert "Print the sheet." not in only.text


def test_a_download_fetches_what_it_needs_and_links_to_the_site(published):
    site, _ = published
    notebook = nbformat.read(site / "notebooks/07_mine.ipynb", 4)
    nbformat.validate(notebook)
    (wheel,) = site.glob("*.whl")
    assert f"{URL}{wheel.name}" in notebook.cells[0].source
    assert f"{URL}notebooks/example_scores.csv" in notebook.cells[0].source
    assert f"[the end]({URL}07_mine.html#The-end)" in notebook.cells[1].source
    assert "jupyter.widget" not in nbformat.writes(notebook)


def test_an_installed_copy_packs_the_same_wheel_and_leaves_out_its_solutions(published, tmp_path):
    (wheel,) = published[0].glob("*.whl")
    with zipfile.ZipFile(wheel) as packed:
        packed.extractall(tmp_path)
    shutil.copytree(NOTEBOOKS / "solutions", tmp_path / "rocauc_helpers/notebooks/solutions")
    code = "from rocauc_teacher.site import wheel; open('again', 'wb').write(wheel.pack_wheel()[1]); print(wheel)"
    assert tmp_path.name in subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert (tmp_path / "again").read_bytes() == wheel.read_bytes()


def test_a_solution_or_a_homework_that_was_filled_in_is_refused(tmp_path):
    notebook_of(tmp_path / "01_mine.ipynb", new_markdown_cell("# Mine"))
    hand_in(filled_in(NAMES[0], ""), tmp_path / f"homework/{NAMES[0]}.ipynb")
    with pytest.raises(ValueError, match=rf"Cell \d+ of .*{NAMES[0]}.ipynb holds an answer"):
        read_editions(tmp_path)
    with pytest.raises(ValueError, match="holds an answer"):
        read_editions(NOTEBOOKS / "solutions")


def test_one_failing_lesson_stops_the_others_and_writes_nothing(tmp_path):
    notebook_of(tmp_path / "01_broken.ipynb", new_markdown_cell("# One"), new_code_cell("1 / 0"))
    notebook_of(tmp_path / "02_endless.ipynb", new_markdown_cell("# Two"), new_code_cell("while 1: pass"))
    with pytest.raises(ValueError, match="01_broken.ipynb stopped at the cell that begins `1 / 0`"):
        write_site(tmp_path / "site", course=tmp_path)
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing"], "There is no folder missing"),
        (["empty"], "empty holds no lesson"),
        (["own", "-o", "no/such"], "Cannot write"),
        (["own", "-o", "own"], "own holds files that are no site of ours"),
        (["own", "-o", "own/01_mine.ipynb"], "is not a folder"),
        (["own", "-o", str(NOTEBOOKS / "site")], "inside the course's own folder"),
        (["own", "--url", "example.org/roc"], "--url takes the address"),
        (["own"], "01_mine.ipynb has no title"),
        (["formula"], "01_mine.ipynb has a bad formula or picture in the cell that begins `# One`"),
        (["own", "--url", ""], "--url takes the address"),
    ],
)
def test_a_mistake_is_found_before_anything_runs(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    notebook_of(tmp_path / "own/01_mine.ipynb", new_code_cell("raise SystemError"))
    notebook_of(tmp_path / "formula/01_mine.ipynb", new_markdown_cell("# One\n\n$x^1^2$"))
    with pytest.raises(SystemExit, match=message):
        main(["site", *arguments])


def test_an_address_is_made_safe_for_the_install_cell():
    assert checked_url("https://example.org/~me/my $course/index.html") == "https://example.org/~me/my%20%24course/"
