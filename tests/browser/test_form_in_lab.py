"""An analyst's whole job in lesson 09's form, with corrections on the way, and the report at the end of it."""

import re
import time

import pandas as pd
from browser.jupyter import PATIENCE_SECONDS, open_notebook, save_notebook
from notebooks.reading import read
from playwright.sync_api import expect

from rocauc_helpers import datasets
from rocauc_helpers.evaluation import evaluate

WAIT = {"timeout": 150_000}
WON, SCORES = datasets.ten_leads()
LEADS = pd.DataFrame({"outcome": WON.astype(int), "score": SCORES})


def open_form(run_notebook, lab):
    save_notebook(lab.folder / "form.ipynb", "from rocauc_helpers.lessons import own_data\nown_data.form()")
    page = run_notebook("form.ipynb")
    return page, page.locator(".rocauc-form")


def press(form, name="Evaluate"):
    form.get_by_role("button", name=name).click()


def test_a_file_that_is_corrected_on_disk_is_read_again(run_notebook, lab):
    LEADS.astype(str).replace("0.7", "high").to_csv(lab.folder / "leads.csv", index=False)
    _, form = open_form(run_notebook, lab)
    form.get_by_label("file", exact=True).select_option("leads.csv")
    form.get_by_label("score columns").select_option("outcome")
    press(form)
    expect(form.get_by_role("alert")).to_contain_text("“score columns” must name one or more columns other", **WAIT)
    form.get_by_label("score columns").select_option("score")
    press(form)
    expect(form.get_by_role("alert")).to_contain_text("row 4 holds 'high'", **WAIT)
    for table, pairs in ((LEADS, "75%"), (LEADS.replace(0.2, 0.95), "91.7%")):
        table.to_csv(lab.folder / "leads.csv", index=False)
        press(form)
        expect(form).to_contain_text(f"ranks {pairs} of the positive-negative pairs", **WAIT)


def test_a_corrected_workbook_keeps_its_sheet_and_rule_and_each_sheet_its_files(run_notebook, lab, tmp_path):
    path = tmp_path / f"{'scores of the spring campaign ' * 3}.xlsx"

    def upload(test):
        with pd.ExcelWriter(path) as book:
            for name, table in (("cover", pd.DataFrame({"Read me": ["For Kim"]})), ("train", LEADS), ("test", test)):
                table.to_excel(book, sheet_name=name, index=False)
        with page.expect_file_chooser() as chooser:
            press(form, "Upload a file")
        chooser.value.set_files(path)

    page, form = open_form(run_notebook, lab)
    upload(LEADS)
    expect(form).to_contain_text("sheet 'train' has 10 rows", **WAIT)
    expect(form.get_by_role("alert")).to_have_count(0)
    form.get_by_label("score columns").select_option("score")
    form.get_by_label("set the threshold by").select_option("how many cases I can act on")
    form.get_by_label("capacity").fill("0.1")
    press(form)
    expect(form).to_contain_text("capacity of 1 in 10 cases", **WAIT)
    press(form, "Save every threshold")
    expect(form).to_contain_text("Saved 10 thresholds", **WAIT)

    form.get_by_label("sheet").select_option("test")
    expect(form).to_contain_text("sheet 'test' has 10 rows", **WAIT)
    upload(pd.concat([LEADS, LEADS.assign(score=SCORES / 7)]))
    expect(form).to_contain_text("sheet 'test' has 20 rows", **WAIT)
    press(form)
    expect(form).to_contain_text("capacity of 2 in 20 cases", **WAIT)
    press(form, "Save every threshold")
    expect(form).to_contain_text("thresholds of", **WAIT)
    assert len(list(lab.folder.glob("scores*thresholds.csv"))) == 2
    press(form, "Save the report")
    expect(form).to_contain_text("Saved the report", **WAIT)
    (report,) = lab.folder.glob("scores*report.html")
    assert "capacity of 2 in 20 cases" in report.read_text(encoding="utf-8")


def test_each_score_has_its_own_direction_and_an_uploads_error_stands_beside_it(run_notebook, lab, tmp_path):
    def upload(text):
        (tmp_path / "markers.csv").write_text(text)
        with page.expect_file_chooser() as chooser:
            press(form, "Upload a file")
        chooser.value.set_files(tmp_path / "markers.csv")

    markers = LEADS.assign(low=-SCORES).to_csv(index=False)
    page, form = open_form(run_notebook, lab)
    upload(markers)
    expect(form).to_contain_text("has 10 rows", **WAIT)
    form.get_by_label("score columns").select_option(["score", "low"])
    form.get_by_label("a low “low” means positive").check()
    form.get_by_label("model in use now").select_option("low")
    upload("")
    expect(form.get_by_role("alert")).to_contain_text("the file is empty", **WAIT)
    assert form.get_by_role("alert").bounding_box()["y"] < form.get_by_label("label column").bounding_box()["y"]
    upload(markers)
    expect(form.get_by_label("a low “low” means positive")).to_be_checked(**WAIT)
    press(form)
    expect(form.get_by_role("cell", name="0.750")).to_have_count(2, **WAIT)
    assert form.locator("img").evaluate_all("images => images.length && images.every(each => each.naturalWidth > 0)")


def test_the_lessons_command_works_as_typed_in_jupyterlabs_terminal(page, lab):
    lesson = "09_your_own_data.ipynb"
    (command,) = re.findall(r"```sh\n(rocauc report .*)\n", "\n".join(cell.source for cell in read(lesson).cells))
    open_notebook(page, lab, lesson)
    page.locator(".lm-MenuBar-itemLabel").get_by_text("File", exact=True).click()
    for item in ("New", "Terminal"):
        page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click(timeout=30_000)
    page.wait_for_function("jupyterapp.shell.currentWidget.content?.session?.connectionStatus === 'connected'")
    page.locator(".jp-Terminal .xterm-screen").click()
    page.keyboard.type(f"{command}; echo $? > status\n")
    deadline, status = time.monotonic() + PATIENCE_SECONDS, lab.folder / "status"
    while not (status.exists() and status.read_text()) and time.monotonic() < deadline:
        page.wait_for_timeout(200)
    assert status.read_text().strip() == "0"
    assert "cannot tell “boosted” and “logistic” apart" in (lab.folder / "report.html").read_text(encoding="utf-8")


def test_the_report_plays_offline_on_a_phone_and_prints_its_advice_alone(browser, tmp_path):
    won, scores = datasets.bank_marketing()
    evaluate({"won": won, "model": scores}, label="won", score="model", capacity=452).save_report(tmp_path / "r.html")
    with browser.new_context(viewport={"width": 390, "height": 800}, offline=True) as context:
        page = context.new_page()
        page.goto((tmp_path / "r.html").as_uri())
        picture = page.locator(".rocauc-explorer")
        expect(picture).to_contain_text("flags 452")
        page.get_by_role("slider").press("Home")
        expect(picture).to_contain_text("flags 0")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        page.emulate_media(media="print")
        expect(page.locator(".evidence")).to_have_css("break-before", "page")
