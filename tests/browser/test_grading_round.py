"""A homework's whole life: a student's Run All, and the teacher's round from the platform's zip to the upload."""

import zipfile

import nbformat
from browser.jupyter import KERNEL_IS_IDLE, open_notebook
from grading.platforms import MOODLE_TITLES, moodle_file, moodle_row, read_sheet, write_sheet, write_zip
from homework.course import cell_with, filled_in, hand_in

from rocauc_teacher.grading.folder import grade_folder

NAME = "01_cap_curve"


def work(student, written, *changes):
    notebook = filled_in(NAME, student)
    cell_with(notebook, "Model answer").source = written
    for old, new in changes:
        cell_with(notebook, old).source = cell_with(notebook, old).source.replace(old, new)
    return notebook


def test_run_all_goes_past_a_half_written_function_and_agrees_with_the_grader(page, lab, tmp_path):
    half_written, wide_space = ("/ y_true.sum()", "/ sales"), ("cutoff_claim =", "cutoff_claim\u3000=")
    notebook = work("s1", "Sales are rarer there.", half_written, wide_space)
    hand_in(notebook, lab.folder / "mine.ipynb")
    open_notebook(page, lab, "mine.ipynb").evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    summary = page.locator(".jp-OutputArea-output", has_text="In all:").inner_text(timeout=180_000)
    page.wait_for_function(KERNEL_IS_IDLE)
    assert "In all: 9 of 20 points" in summary  # 17, less 4 for the function and 4 for the cell that cannot run
    assert "the written answer is saved in mine.ipynb" in summary
    assert page.locator(".jp-OutputArea-output", has_text="full-width or non-breaking space").count() == 1

    hand_in(notebook, tmp_path / "in/mine.ipynb")
    assert "full-width or non-breaking space" in grade_folder(tmp_path / "in", tmp_path / "grades.csv")
    assert read_sheet(tmp_path / "grades.csv")[1][4] == "9"


def test_a_whole_round(browser, tmp_path):
    people = [("学生 一", 71, "00123"), ("Student B", 72, "s2"), ("Student C", 73, "s3"), ("Student D", 74, "s4")]
    names = [moodle_file(name, number, "宿題.ipynb") for name, number, _ in people]
    roster = write_sheet(tmp_path / "sheet.csv", [MOODLE_TITLES, *(moodle_row(*each, "13.00") for each in people)])
    wrong = ("share_of_four = sweep.top(4).tpr", "share_of_four = 40")
    as_text = work("s2", "First thoughts.")
    function = cell_with(as_text, "def share_found")
    as_text.cells[as_text.cells.index(function)] = nbformat.v4.new_markdown_cell(function.source)
    files = {names[0]: work("00123", "**有病率** <img src=x onerror=alert(1)>", wrong), names[1]: as_text}

    def grade():
        download = write_zip(tmp_path / "download.zip", files)
        said = grade_folder(download, tmp_path / "grades.csv", roster=roster, exercises=[1, 2, 3, 6])
        return said, [row[4] for row in read_sheet(tmp_path / "grades_upload.csv")[1:]]

    def marking_page():
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((tmp_path / "grades_written.html").as_uri())
        return page, page.locator("article")

    def save(page):
        with page.expect_download() as download:
            page.get_by_role("button", name="Save marks").click()
        download.value.save_as(tmp_path / download.value.suggested_filename)

    said, marks = grade()
    assert marks == ["9", "6", "", ""]
    assert "handed in nothing (2)" in said and "Do not upload" in said and "is a text cell" in said

    errors = []
    with browser.new_context() as context:
        page, cards = marking_page()
        assert "one point each" in page.locator("aside").inner_text()
        assert cards.last.locator("blockquote strong").inner_text() == "有病率"
        assert "<img src=x" in cards.last.inner_text() and page.locator("img").count() == 0
        cards.last.get_by_label("2.5").check()
        cards.last.get_by_label("Comment").fill("Good </script> <b>start</b>")
        cards.first.get_by_label("1", exact=True).check()
        page.close()  # With nothing saved.

        assert "had to be run: 0." in grade()[0]
        page, cards = marking_page()
        assert cards.last.get_by_label("2.5").is_checked()
        assert page.locator("#progress").inner_text() == "Marked: 2 of 2. Not yet in a file: 2."
        save(page)
        page.reload()
        assert page.locator("#progress").inner_text() == "Marked: 2 of 2."
    said, marks = grade()
    assert marks == ["11.5", "7", "", ""] and "Do not upload" not in said

    files |= {names[1]: work("s2", "Second thoughts."), names[2]: work("s3", "Late thoughts.")}
    said, marks = grade()
    assert marks == ["11.5", "10", "10", ""]
    assert "had to be run: 2." in said and "has changed since you gave it 1" in said

    with browser.new_context(viewport={"width": 390, "height": 800}) as context:  # Another computer.
        page, cards = marking_page()
        assert page.locator("#progress").inner_text() == "Marked: 1 of 3."
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        for key in ("ArrowLeft", "Space"):  # From 0 round to 3, and 0 itself.
            page.get_by_role("button", name="Next unmarked").click()
            page.keyboard.press(key)
        save(page)
    said, marks = grade()
    assert marks == ["11.5", "13", "10", ""] and "still to mark" not in said and errors == []
    assert [row[12:15] for row in read_sheet(tmp_path / "grades.csv") if row[1] == "'00123"] == [["2.5", "11.5", "13"]]

    with zipfile.ZipFile(tmp_path / "grades_feedback.zip") as archive:
        assert sorted(archive.namelist()) == sorted(name.replace(".ipynb", "_feedback.html") for name in names[:3])
        feedback = archive.read(names[0].replace(".ipynb", "_feedback.html")).decode()
    assert "11.5 of 13 points" in feedback and "Not right yet." in feedback and "&lt;b&gt;start" in feedback
    assert [each for each in ["Model answer", "Rubric", "S2", "thoughts", "Exercise 4"] if each in feedback] == []
