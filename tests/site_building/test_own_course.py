"""The site of a teacher's own small course. tests/browser/test_site.py has the real one."""

import base64
import io
import zipfile

import nbformat
import PIL.Image
import pytest
from browser.conftest import browser  # noqa: F401
from bs4 import BeautifulSoup
from homework.course import NAMES, NOTEBOOKS, filled_in, hand_in
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from rocauc_helpers.cli import main
from rocauc_teacher.site import wheel
from rocauc_teacher.site.addresses import checked_url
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
QUESTION = """## "A question" of 50%

What happens to the [ROC curve](glossary.md)?

<details><summary>It sinks</summary>No, <b>not</b> so.</details>
<details><summary>It stays</summary><b>Yes.</b> <img src="attachment:my%20dot.png" alt="A dot"></details>"""
FIGURE = """import matplotlib.pyplot as plt
plt.plot([0, 1], label="<ours>")
plt.gca().set(title="Sales", xlabel="calls", ylabel="won")
plt.legend();"""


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
    dot = io.BytesIO()
    PIL.Image.new("RGB", (4, 4)).save(dot, "png")
    attached = {"my dot.png": {"image/png": base64.b64encode(dot.getvalue()).decode()}}
    notebook_of(
        course / "13_labels.ipynb",
        new_markdown_cell("# 13 · Labels\n\n![Beside it](dot.png)"),
        new_markdown_cell(QUESTION, metadata={"tags": ["question"]}, attachments=attached),
        new_code_cell(FIGURE, metadata={"tags": ["your-turn"]}),
        new_code_cell(FIGURE, metadata={"tags": ["at-work"], "alt": "In my own words"}),
    )
    (course / "dot.png").write_bytes(dot.getvalue())
    rows = "|Is the ranking any good?|ROC-AUC|0.5|Easy negatives flatter it|\n" * 54
    notebook_of(course / "cheat_sheet.ipynb", new_markdown_cell(f"# Cheat sheet\n\n|a|b|c|d|\n|-|-|-|-|\n{rows}"))
    notebook_of(course / "project.ipynb", new_markdown_cell("# Project"))
    notebook_of(course / "01_cap_curve.ipynb", new_markdown_cell("# 01 · CAP"))
    notebook_of(course / "12_groups.ipynb", new_markdown_cell("# 12 · Groups"))
    submission = filled_in(NAMES[0], "CONFIDENTIAL")
    submission.cells.insert(0, new_code_cell("raise SystemError('A submission was run.')"))
    for name in ("20241234.ipynb", "02_handed_in.ipynb", "homework/01_cap_curve-Copy1.ipynb"):
        hand_in(submission, course / name)
    (course / "teaching.md").write_text("| slide | note |\n|-|-|\n| One | Wait. |\n")
    for name in ("data/open.csv", "solutions/key.txt", "../outside.txt", "grades.csv", "patients.csv"):
        (course / name).parent.mkdir(exist_ok=True)
        (course / name).write_text("open" if "open" in name else "CONFIDENTIAL")
    (course / "example_scores.csv").write_text("<b>rows</b>")
    return course / "site", write_site(course / "site", course=course, url=URL.rstrip("/"))


def main_of(site, page):
    return BeautifulSoup((site / page).read_bytes(), "html.parser").article


def test_a_lesson_is_the_teachers_own_with_fresh_outputs_and_nothing_that_needs_a_notebook(published):
    page = main_of(published[0], "07_mine.html")
    assert page.select_one(".printed").text == "<b>rows</b>"
    assert page.select_one("section > details > p").text == "Forty-two."
    assert page.math.text == "π<4"
    assert "Shift+Enter" not in page.text
    assert page.select_one(".aside a[download]")["href"] == "notebooks/07_mine.ipynb"
    assert [link["href"] for link in page.p.select("a")] == ["notebooks/data/open.csv", "07_mine.html#The-end"]
    assert main_of(published[0], "index.html").select(".cards")[1].text.strip() == "07 私の授業 Why & how?"


def test_the_menu_groups_the_lessons_into_parts_with_the_project_and_the_cheat_sheet_last(published):
    menu = BeautifulSoup((published[0] / "index.html").read_bytes(), "html.parser").select(".bd-sidenav")
    assert [[link["href"].removesuffix(".html") for link in part.select("a")] for part in menu] == [
        ["01_cap_curve"],
        ["07_mine"],
        ["12_groups", "13_labels"],
        ["project", "cheat_sheet"],
        ["glossary", "downloads", "slides"],
    ]


def test_a_heading_with_quotes_can_be_linked_to(published):
    page = main_of(published[0], "13_labels.html")
    assert page.h2.a["href"] == f"#{page.h2.parent['id']}" == "#A-question-of-50"


def test_every_picture_is_published_and_says_what_it_shows(published):
    pictures = main_of(published[0], "13_labels.html").select("img")
    assert all((published[0] / picture["src"]).is_file() for picture in pictures)
    described = "Sales. won, against calls. Legend: <ours>."
    assert [picture["alt"] for picture in pictures] == ["Beside it", "A dot", described, "In my own words"]


@pytest.fixture
def tab(published, browser):  # noqa: F811
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        page = context.new_page()
        page.goto((published[0] / "13_labels.html").as_uri())
        yield page


def before(part):
    return part.evaluate("each => ['content', 'borderColor'].map(name => getComputedStyle(each, '::before')[name])")


@pytest.mark.browser
def test_a_question_shows_right_and_wrong_only_once_an_option_is_opened(tab):
    wrong, right = tab.locator(".question summary").all()
    assert before(wrong) == before(right)
    tab.locator(".question a[href='glossary.html']").focus()
    for key in ("Tab", "Enter", "Tab", "Space"):
        tab.keyboard.press(key)
    assert [before(option)[0] for option in (wrong, right)] == ['"✕"', '"✓"']
    expect(tab.get_by_alt_text("A dot")).to_be_visible()
    assert [before(tab.locator(f".tag_{tag}"))[0] for tag in ("your-turn", "at-work")] == ['"Your turn"', '"At work"']


@pytest.mark.browser
def test_the_keyboard_stays_in_the_open_menu_and_escape_closes_it(tab):
    tab.locator(".primary-toggle").press("Enter")
    for _ in range(12):
        tab.keyboard.press("Tab")
        assert tab.evaluate(
            "!!document.activeElement.closest('dialog[open]') || document.activeElement === document.body"
        )
    tab.keyboard.press("Escape")
    expect(tab.locator("dialog[open]")).to_have_count(0)


@pytest.mark.browser
def test_printing_unfolds_the_answers_and_fits_the_cheat_sheet_on_two_pages(tab):
    if tab.context.browser.browser_type.name != "chromium":
        pytest.skip("Only Chromium prints.")
    tab.evaluate("addEventListener('beforeprint', () => window.printed = document.querySelector('article').innerText)")
    tab.pdf()
    assert "No, not so." in tab.evaluate("printed")
    expect(tab.locator("details[open]")).to_have_count(0)
    tab.goto(tab.url.replace("13_labels", "cheat_sheet"))
    assert tab.pdf(format="A4").count(b"/Type /Page\n") == 2


def test_other_files_stay_private_and_are_named(published):
    site, said = published
    assert [path for path in site.rglob("*") if path.is_file() and b"CONFIDENTIAL" in path.read_bytes()] == []
    assert said.endswith(
        ": 02_handed_in.ipynb, 20241234.ipynb, grades.csv, patients.csv, solutions, homework/01_cap_curve-Copy1.ipynb."
    )


def test_the_slides_take_their_notes_from_the_guide_and_the_notebook(published):
    (only,) = BeautifulSoup((published[0] / "slides.html").read_bytes(), "html.parser").select("section")
    assert only.aside.text.replace("\n", "") == "Wait.Smile."
    assert only.select_one(".answer.fragment").text.strip() == "Yes."
    assert "Print the sheet." not in only.text


def test_a_download_fetches_what_it_needs_and_links_to_the_site(published):
    site, _ = published
    notebook = nbformat.read(site / "notebooks/07_mine.ipynb", 4)
    nbformat.validate(notebook)
    (packed,) = site.glob("*.whl")
    assert f"{URL}{packed.name}" in notebook.cells[0].source
    assert f"{URL}notebooks/example_scores.csv" in notebook.cells[0].source
    assert f"[the end]({URL}07_mine.html#The-end)" in notebook.cells[1].source
    assert "jupyter.widget" not in nbformat.writes(notebook)


def test_colabs_wheel_leaves_out_the_teachers_tools_and_an_installed_copys_solutions(published, tmp_path, monkeypatch):
    (first,) = published[0].glob("*.whl")
    with zipfile.ZipFile(first) as packed:
        packed.extractall(tmp_path)
    assert not (tmp_path / "rocauc_teacher").exists()
    hand_in(filled_in(NAMES[0], ""), tmp_path / "rocauc_helpers/notebooks/solutions/01.ipynb")
    monkeypatch.setattr(wheel, "PACKAGE", tmp_path / "rocauc_helpers")
    assert wheel.pack_wheel() == (first.name, first.read_bytes())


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
        (["own", "-o", "own"], "own holds other files"),
        (["own", "-o", "own/01_mine.ipynb"], "is not a folder"),
        (["own", "-o", str(NOTEBOOKS / "site")], "inside the course's own folder"),
        (["own", "--url", "example.org/roc"], "--url takes the address"),
        (["own"], "01_mine.ipynb has no title"),
        (["formula"], "01_mine.ipynb has a bad formula in the cell that begins `# One`"),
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
