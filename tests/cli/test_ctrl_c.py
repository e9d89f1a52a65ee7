"""Real signals to real commands. A terminal signals the whole process group, and `kill` the process alone."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from homework.course import hand_in, read
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from rocauc_helpers.files.writing import write_file

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
PATIENCE = 120  # Only so that a failing test ends. The cells would run for ever.
GRADE = ["grade", "in", "--timeout", "9999", "--jobs", "2", "--trust-submissions"]  # Its cell writes `ready`.
REPORT = ["report", "endless.ipynb"]
SITE = ["site", "own", "-o", "site"]
START = ["start", "course", "--no-launch"]
either_way = pytest.mark.parametrize("send", ["kill", "killpg"])


@pytest.fixture
def folder(tmp_path):
    endless = new_code_cell(
        "import subprocess, time\n"
        "subprocess.Popen(['sleep', '9999'])\n"
        f"open({str(tmp_path / 'ready')!r}, 'w').close()\n"
        "while True:\n  try: time.sleep(60)\n  except BaseException: pass"
    )
    hand_in(new_notebook(cells=[endless]), tmp_path / "endless.ipynb")
    for name in ("01_first", "02_second", "03_third"):
        hand_in(new_notebook(cells=[new_markdown_cell("# Title"), endless]), tmp_path / f"own/{name}.ipynb")
    homework = read("homework", "01_cap_curve")
    homework.cells.insert(0, endless)
    for name in "abc":
        hand_in(homework, tmp_path / f"in/{name}.ipynb")
    for name in ("grades.csv", "grades_written.html", "report.html"):
        write_file(tmp_path / name, b"file,student,homework,status,total,possible,notes")
    (tmp_path / "temporary").mkdir()
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != "ready"}


def interrupt(folder, arguments, send, *, when=None, prepare=""):
    """Run the command, press Ctrl+C twice at the given moment, and check that it stops and leaves no trace."""
    before = contents(folder)
    code = (
        "import os, runpy, signal, sys, time\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"  # A job in the background starts deaf to it.
        "def pause(*_): open('ready', 'w').close(); time.sleep(3)\n"
        f"{prepare}\n"
        "runpy.run_module('rocauc_helpers.cli', run_name='__main__')"
    )
    process = psutil.Popen(
        [sys.executable, "-c", code, *arguments],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder / "temporary")},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    started = []
    try:
        deadline = time.monotonic() + PATIENCE
        while not (when(process) if when else (folder / "ready").exists()):
            assert process.poll() is None and time.monotonic() < deadline
            time.sleep(0.02)
        started = process.children(recursive=True)
        for _ in range(2):
            getattr(os, send)(process.pid, signal.SIGINT)
            time.sleep(0.05)
        said = process.communicate(timeout=PATIENCE)[1]
        assert [line for line in said.splitlines() if line and not line.startswith("Grading")] == []
        assert process.returncode == 130
        assert [each for each in started if is_alive(each)] == []
        assert contents(folder) == before
    finally:
        for each in filter(is_alive, [process, *started]):
            each.kill()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@either_way
@pytest.mark.parametrize("arguments", [GRADE, REPORT, SITE], ids=["grade", "report", "site"])
def test_in_a_cell_that_never_ends(folder, arguments, send):
    interrupt(folder, arguments, send)


@pytest.mark.parametrize("arguments", [GRADE, REPORT], ids=["grade", "report"])
def test_while_a_kernel_starts(folder, arguments):
    def kernel_is_loading(process):
        try:
            return any("kernel" in " ".join(child.cmdline()) for child in process.children())
        except psutil.NoSuchProcess:
            return False

    interrupt(folder, arguments, "killpg", when=kernel_is_loading)


@either_way
def test_while_copying_to_a_slow_disk(folder, send):
    interrupt(folder, START, send, prepare="os.fsync = pause")


@pytest.mark.parametrize(
    ("arguments", "module"), [(GRADE, "argparse"), (GRADE, "numpy"), (REPORT, "nbclient"), (START, "jupyterlab")]
)
def test_during_an_import(folder, arguments, module):
    hook = f"sys.addaudithook(lambda event, about: event == 'import' and about[0].startswith({module!r}) and pause())"
    interrupt(folder, arguments, "killpg", prepare=hook)
