"""Fixtures that drive real JupyterLab, started by `rocauc start`, in headless Chromium."""

import os
import shutil
from pathlib import Path

import pytest
from browser.jupyter import PATIENCE_SECONDS, open_notebook, run_cells, serving
from playwright.sync_api import sync_playwright


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="module")
def browser():
    """Chromium. Per module, because Playwright holds an event loop that would get in nbclient's way in other tests."""
    if firefox := os.environ.get("ROCAUC_FIREFOX"):
        with sync_playwright() as playwright:
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
        return
    names = [os.environ.get("ROCAUC_CHROMIUM")] if os.environ.get("ROCAUC_CHROMIUM") else ["chromium", "google-chrome"]
    executable = next(filter(None, map(shutil.which, names)), None)
    if executable is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium was not found. Put it on PATH, or set ROCAUC_CHROMIUM to its path or Chrome's.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=["--disable-gpu", "--disable-quic"])
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """JupyterLab on a fresh copy of the course."""
    with serving(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def page(browser, lab):
    """An empty browser tab. Afterwards its kernels are shut down, so that each test starts afresh."""
    with browser.new_context(viewport={"width": 1500, "height": 1100}) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        tab = context.new_page()
        yield tab
        tab.close()
        signed = {"Authorization": f"token {lab.token}"}
        for session in context.request.get(f"{lab.url}api/sessions", headers=signed).json():
            context.request.delete(f"{lab.url}api/sessions/{session['id']}", headers=signed)


@pytest.fixture
def run_notebook(page, lab):
    """A function that opens a notebook of `lab.folder`, runs every cell, waits for the kernel and returns the page."""

    return lambda name: run_cells(open_notebook(page, lab, name))


@pytest.fixture
def show(browser, tmp_path):
    """A function that opens some HTML from disk, and returns its explorers. No page may fail, or ask for anything."""
    faults, contexts = [], []

    def opened(html, width=947, height=768, **device):
        head = '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        (tmp_path / "page.html").write_text(f'{head}<body style="margin: 8px">{html}', encoding="utf-8")
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
        page.goto((tmp_path / "page.html").as_uri())
        page.wait_for_function("!document.querySelector('.rocauc-explorer > img')")
        return page.locator(".rocauc-explorer")

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
