"""Explorers in real JupyterLab: while the kernel is busy, after a reload, and the next day when it has gone."""

import json

import nbformat
import pytest
from browser.jupyter import LAB_SETTINGS, ROCAUC_START, open_notebook, run_cells, save_notebook, serving
from browser.playing import PHONE, assert_each_panel_is_in_view_with_the_sliders, caption, hold, middle, smallest_type
from notebooks.reading import NOTEBOOKS
from playwright.sync_api import expect

LEADS = """import rocauc_helpers as rh
from rocauc_helpers import datasets, widgets
explorer = widgets.threshold_explorer(rh.sweep_thresholds(*datasets.ten_leads()), threshold=0.5, lettered=True)
explorer"""
TWO_CURVES = 'widgets.threshold_explorer(rh.sweep_thresholds(*datasets.scenario("mixed")), curves=("roc", "pr"))'
MIXED = 'widgets.threshold_explorer(rh.sweep_thresholds(*datasets.scenario("mixed")), curves="pr")'
ACTIVE_CELL = "jupyterapp.shell.currentWidget.content.activeCellIndex"


def test_the_slider_the_keys_and_the_line_all_work_while_the_kernel_is_busy(lab, run_notebook):
    save_notebook(lab.folder / "busy.ipynb", LEADS, TWO_CURVES)
    page = run_notebook("busy.ipynb")
    page.set_viewport_size({"width": 1366, "height": 768})
    explorer, wide = page.locator(".rocauc-explorer").first, page.locator(".rocauc-explorer").last
    explorer.get_by_role("button", name="PR").press("Enter")
    expect(explorer.locator("svg")).to_contain_text("PR: AP 0.775")
    for each in (explorer, wide):
        assert each.bounding_box()["height"] <= 504 and smallest_type(each) >= 11

    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    page.evaluate(f"void {kernel}.requestExecute({{code: 'import time; time.sleep(600)'}})")
    page.wait_for_function(f"{kernel}.status === 'busy'")
    _, y = hold(explorer, 0)
    page.mouse.move(middle(explorer.get_by_text("H", exact=True))[0], y, steps=5)
    expect(explorer.locator("output")).to_have_text("0.2")
    page.mouse.up()

    track = explorer.get_by_role("slider")
    track.click(position={"x": 0.1 * track.bounding_box()["width"], "y": 15})
    expect(caption(explorer)).to_contain_text("score ≥ 0.9 flags 1:")
    for key, flagged in (("ArrowRight", 2), ("ArrowUp", 3), ("ArrowLeft", 2), ("ArrowDown", 1)):
        page.keyboard.press(key)
        expect(caption(explorer)).to_contain_text(f"flags {flagged}:")
        assert page.evaluate(ACTIVE_CELL) == 0
    expect(explorer.get_by_role("slider", name="threshold")).to_have_attribute("aria-valuetext", "0.9")

    track.hover()
    page.mouse.down()
    page.mouse.move(1360, y, steps=8)
    expect(caption(explorer)).to_contain_text("flags 10:")  # With the button still down.
    page.mouse.up()
    assert page.evaluate(f"{kernel}.status") == "busy"


def assert_every_button_works(explorer):
    for button, words in (
        ("ROC", "AUC 0.977"),
        ("rank", "spaced by rank"),
        ("CAP", "accuracy ratio"),
        ("PR", "AP 0.104"),
    ):
        explorer.get_by_role("button", name=button).click()
        expect(explorer).to_contain_text(words)
    explorer.get_by_role("slider").press("End")
    expect(caption(explorer)).to_contain_text("flags 10,000")


@pytest.mark.parametrize("program", [ROCAUC_START, ("jupyterlab", "--allow-root")], ids=lambda program: program[0])
def test_a_half_run_lesson_keeps_every_button_with_no_kernel_and_shows_stills_to_a_stranger(browser, tmp_path, program):
    name = "04_class_imbalance.ipynb"
    lesson = nbformat.read(NOTEBOOKS / name, as_version=4)
    place = next(index for index, cell in enumerate(lesson.cells) if "_explorer(" in cell.source)
    lesson.cells[place].source = MIXED  # With every button, whichever the lesson offers.
    assert any(cell.get("outputs") for cell in lesson.cells[place + 1 :])
    (tmp_path / "course").mkdir()
    nbformat.write(lesson, tmp_path / "course" / name)
    # As readers have it: cells that are off screen are drawn later.
    settings = {plugin: chosen for plugin, chosen in LAB_SETTINGS.items() if "tracker" not in plugin}

    def scrolled_to_the_explorer(page):
        page.evaluate("index => jupyterapp.shell.currentWidget.content.scrollToItem(index, 'center')", place)
        return page.locator(".rocauc-explorer")

    with serving(tmp_path, program, settings) as lab, browser.new_page() as page:
        page.set_default_timeout(180_000)
        run_cells(open_notebook(page, lab, name), above=place + 1)
        page.evaluate("jupyterapp.shell.currentWidget.context.save()")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        assert_every_button_works(scrolled_to_the_explorer(page))
        assert_every_button_works(scrolled_to_the_explorer(open_notebook(page, lab, name)))  # A reload.

    with serving(tmp_path, program, settings) as lab, browser.new_page() as page:
        page.set_default_timeout(180_000)
        explorer = scrolled_to_the_explorer(open_notebook(page, lab, name))
        assert_every_button_works(explorer)
        assert page.evaluate(ACTIVE_CELL) == place
        page.evaluate("jupyterapp.shell.collapseLeft()")
        page.set_viewport_size(PHONE)
        expect(explorer.locator("svg")).to_have_count(2)
        assert_each_panel_is_in_view_with_the_sliders(explorer)
        page.set_viewport_size({"width": 1280, "height": 720})

        if program == ROCAUC_START:  # Any change made outside Jupyter takes the trust away.
            notebook = json.loads((lab.folder / name).read_text(encoding="utf-8"))
            notebook["cells"][0]["source"] = "From a classmate"
            (lab.folder / "sent.ipynb").write_text(json.dumps(notebook))
            explorer = scrolled_to_the_explorer(open_notebook(page, lab, "sent.ipynb"))
            expect(explorer).to_contain_text("This is a still picture.")
            expect(explorer.locator("img")).not_to_have_js_property("naturalWidth", 0)


def test_an_explorer_plays_inside_a_box_of_widgets(lab, run_notebook):
    save_notebook(lab.folder / "box.ipynb", f"{LEADS};", "import ipywidgets\nipywidgets.VBox([explorer])")
    explorer = run_notebook("box.ipynb").locator(".widget-vbox .rocauc-explorer")
    explorer.get_by_role("slider").press("End")
    expect(caption(explorer)).to_contain_text("flags 10:")
    assert smallest_type(explorer) >= 11


def test_the_lectures_folded_figures_wait_for_a_click_after_their_cells_have_run(lab, run_notebook):
    setup = f"from rocauc_helpers.lessons.lecture import folded, matrix\n{LEADS};"
    still = "folded(matrix(rh.sweep_thresholds(*datasets.ten_leads())))"
    save_notebook(lab.folder / "folded.ipynb", setup, "folded(explorer)", still)
    page = run_notebook("folded.ipynb")
    folds = page.locator(".jp-OutputArea").get_by_text("Show the figure")
    expect(folds).to_have_count(2)
    for place, figure in enumerate((".rocauc-explorer svg", ".jp-OutputArea details img")):
        expect(page.locator(figure)).to_be_hidden()
        folds.nth(place).click()
        expect(page.locator(figure)).to_be_visible()
    assert smallest_type(page.locator(".rocauc-explorer")) >= 11
