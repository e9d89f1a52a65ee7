"""Fixtures that drive real JupyterLab, started by `rocauc start`, in headless Chromium."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

PATIENCE_SECONDS = 180
LAB_SETTINGS = {
    # JupyterLab otherwise leaves the cells that are off screen out of the page.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}
KERNEL_IS_IDLE = """name => {
    const panel = window.jupyterapp?.shell.currentWidget;
    const kernel = panel?.sessionContext?.session?.kernel;
    return panel?.context?.path === name && kernel?.connectionStatus === "connected" && kernel.status === "idle";
}"""


@dataclass(frozen=True)
class Lab:
    folder: Path  # The learner's copy of the course. A test may add files to it.
    url: str  # Ends in a slash.
    token: str


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="module")
def browser():
    """Chromium. Per module, because Playwright holds an event loop that would get in nbclient's way in other tests."""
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
    """JupyterLab on a fresh copy of the course, on a free loopback port, apart from the user's own Jupyter files."""
    home = tmp_path_factory.mktemp("lab")
    for plugin, settings in LAB_SETTINGS.items():
        path = home / "config/lab/user-settings/@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(settings))
    places = {"JUPYTER_CONFIG_DIR": "config", "JUPYTER_DATA_DIR": "data", "JUPYTER_RUNTIME_DIR": "runtime"}
    environment = os.environ | {variable: str(home / name) for variable, name in places.items()}
    command = [
        sys.executable,
        "-m",
        "rocauc_helpers.cli",
        "start",
        "--no-browser",
        "--port",
        str(free_port()),
        "course",
    ]
    # The read-only extension manager asks no package index.
    command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]

    with (home / "log").open("w") as log:
        server = subprocess.Popen(command, cwd=home, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while "is running at" not in (said := (home / "log").read_text(errors="replace")):
            assert server.poll() is None and time.monotonic() < deadline, f"JupyterLab did not start:\n{said}"
            time.sleep(0.1)
        info = json.loads(next((home / "runtime").glob("jpserver-*.json")).read_text())
        yield Lab(home / "course", info["url"], info["token"])
    finally:
        server.terminate()
        # Jupyter can hang when it is stopped while a kernel is still starting.
        with contextlib.suppress(subprocess.TimeoutExpired):
            server.wait(15)
        server.kill()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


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

    def run(name):
        page.goto(f"{lab.url}lab/tree/{name}?reset&token={lab.token}")
        page.wait_for_function(KERNEL_IS_IDLE, arg=name)
        # Saved outputs go first, so that whatever a test then finds was made by this run.
        page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells').finally(() => window.ranAll = true)")
        page.wait_for_function("window.ranAll")
        page.wait_for_function(KERNEL_IS_IDLE, arg=name)
        errors = page.evaluate(
            """jupyterapp.shell.currentWidget.model.toJSON().cells.flatMap(cell => cell.outputs ?? [])
                .filter(output => output.output_type === "error").map(error => `${error.ename}: ${error.evalue}`)"""
        )
        assert not errors, f"{name} failed: {errors}"
        return page

    return run
