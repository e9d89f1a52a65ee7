"""A small lecture, presented from the speaker's window."""

import functools
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import nbformat
import pytest
from browser.playing import caption, smallest_type
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

SET_UP = """import rocauc_helpers as rh
from rocauc_helpers import datasets, widgets
from rocauc_helpers.lessons import auc
from rocauc_helpers.lessons.lecture import folded
rh.set_language("ja")
leads = rh.sweep_thresholds(*datasets.ten_leads())"""
EXPLORER = 'widgets.threshold_explorer(leads, threshold=0.5, buttons="pr")'
FIGURES = [EXPLORER, f"folded({EXPLORER})", EXPLORER, "folded(auc.cap_areas(leads))"]


@pytest.fixture(scope="module")
def addresses(tmp_path_factory):
    """Of a Japanese deck with a slide for each figure, on disk and on a server."""
    folder = tmp_path_factory.mktemp("lecture")
    cells = [new_code_cell(SET_UP, metadata={"slideshow": {"slide_type": "skip"}})]
    for number, figure in enumerate(FIGURES, start=1):
        cells += [
            new_markdown_cell(f"## {number}", metadata={"slideshow": {"slide_type": "slide"}}),
            new_code_cell(figure),
        ]
    lesson = [new_markdown_cell("# 01 · 授業\n\n本文。"), new_code_cell(SET_UP)]
    (folder / "course").mkdir()
    for name, content in (("lecture", cells), ("01_mine", lesson)):
        nbformat.write(new_notebook(cells=content), folder / f"course/{name}.ipynb")
    subprocess.run([sys.executable, "-m", "rocauc_helpers.cli", "site", "course", "-o", "site"], cwd=folder, check=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield {"disk": folder.as_uri(), "server": f"http://127.0.0.1:{server.server_port}"}
        server.shutdown()


@pytest.fixture
def projector(browser, addresses, request):
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        faults = []
        context.on("weberror", lambda error: faults.append(error.error))
        page = context.new_page()
        page.goto(f"{addresses[getattr(request, 'param', 'disk')]}/site/slides.html#/1")
        expect(shown(page).locator("svg")).to_be_visible()
        yield page
        assert faults == []


def shown(deck):
    return deck.locator("section.present .rocauc-explorer")


def open_speakers_window(projector):
    with projector.expect_popup() as popup:
        projector.keyboard.press("s")
    return popup.value


@pytest.mark.parametrize("projector", ["disk", "server"], indirect=True)
def test_the_projector_and_the_speakers_window_move_together_both_ways(projector):
    shown(projector).get_by_role("slider").press("Home")
    speaker = open_speakers_window(projector)
    lectern = shown(speaker.frame_locator("#current-slide iframe"))
    expect(lectern.locator("output")).to_have_text("inf")  # What moved before it opened.

    lectern.get_by_role("slider").press("End")
    lectern.get_by_role("button", name="PR").press("Enter")
    expect(shown(projector).locator("svg")).to_contain_text("AP 0.775")
    expect(caption(shown(projector))).to_contain_text("10 件")

    shown(projector).get_by_role("slider").press("ArrowLeft")
    shown(projector).get_by_role("button", name="ROC").click()
    expect(lectern.locator("svg")).to_contain_text("AUC 0.750")
    expect(caption(lectern)).to_contain_text("9 件")

    lectern.get_by_role("slider").press("PageDown")  # A clicker turns the page, and the next explorer has not moved.
    expect(projector.locator("section.present h2")).to_have_text("3")
    expect(shown(projector).locator("output")).to_have_text("0.5")

    projector.reload()
    expect(shown(projector).locator("svg")).to_be_visible()
    expect(speaker.frame_locator("#current-slide iframe").locator("section.present h2")).to_have_text("3")
    expect(projector.locator("output").nth(1)).to_have_text("0.1")  # It catches up, and leads again.
    shown(projector).get_by_role("slider").press("Home")
    expect(lectern.locator("output")).to_have_text("inf")


def test_the_speakers_window_speaks_the_decks_language(projector):
    speaker = open_speakers_window(projector)
    expect(speaker.locator("html")).to_have_attribute("lang", "ja")
    speaker.locator(".speaker-layout-dropdown").select_option("wide")
    labels = speaker.locator(".label:not(.pacing-title), option, .speaker-layout-label, title").all_text_contents()
    assert len(labels) == 9 and not any(letter.isascii() and letter.isalpha() for letter in "".join(labels))
    expect(speaker.locator(".speaker-layout-label")).to_have_text(speaker.locator("[value=wide]").text_content())


def test_tab_reaches_only_the_slide_that_is_shown(projector):
    reached = []
    for _ in range(12):
        projector.keyboard.press("Tab")
        reached.append(projector.evaluate("document.activeElement.closest('section')?.querySelector('h2').textContent"))
    assert set(reached) == {"2", None}


def test_an_explorer_and_a_stills_panels_fill_the_slide(projector):
    assert smallest_type(shown(projector)) > 18
    projector.evaluate("Reveal.slide(3)")
    images = projector.locator("section.present img")
    expect(images.last).not_to_have_js_property("naturalWidth", 0)
    left, right = (image.bounding_box() for image in images.all())
    assert left["y"] == right["y"] and left["width"] > 550 and right["y"] + right["height"] <= 720
