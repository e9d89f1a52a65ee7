"""What a submission cannot do. Every file and socket that it tries is one that these tests made."""

import os
import select
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from grading.platforms import read_sheet
from homework.course import NOTEBOOKS, filled_in, hand_in

from rocauc_teacher.grading import kernel
from rocauc_teacher.grading.confinement import landlock_version
from rocauc_teacher.grading.folder import grade_folder

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="tried on Linux only")
NAME = "01_cap_curve"


def pretend(monkeypatch, change):
    """Start kernels with something changed in them first."""
    start = f"import sys; from rocauc_teacher.grading import confinement, in_kernel; {change}; in_kernel.main()"
    popen = subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda _, **options: popen([sys.executable, "-c", start], **options))


@pytest.fixture(scope="module", params=[None, 1], ids=["this Linux", "Linux 5.13"])
def run(request):
    """Runs a cell in a confined kernel, and gives its error."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEACHERS_SECRET", "1")
        if request.param:
            pretend(patch, f"confinement.landlock_version = lambda: {request.param}")
        with kernel.proven_batch([], confined=True) as batch, kernel.fresh_kernel(batch) as confined:
            patch.undo()
            confined.demand("start", NAME, 1, [])
            confined.demand("run", "import os, shutil, socket, subprocess, sys; from pathlib import Path")
            (batch.cache / "readable").write_text("like a package's file")
            confined.demand("run", f"readable = Path({str(batch.cache / 'readable')!r})")
            yield lambda code: confined.ask("run", code)[1]


@pytest.mark.parametrize(
    "attempt",
    [
        "file.read_text()",
        "os.listdir(file.parent)",
        "file.write_text('')",
        "os.truncate(file, 0)",
        "os.open(file, os.O_RDONLY | os.O_TRUNC)",
        "file.unlink()",
        "file.rename('mine')",
        "os.link(file, 'mine')",
        "os.symlink(file, 'link'); open('link').read()",
        "shutil.rmtree(file.parent)",
        "file.with_name('new').write_text('')",
        "os.chown(file, 1, 1)",
        "os.setxattr(file, 'user.a', b'')",
        "subprocess.run(['cat', file], check=True)",
        "subprocess.run([sys.executable, '-c', f'open({str(file)!r}, \"w\")'], check=True)",
    ],
)
def test_a_file_of_the_teachers_is_out_of_reach(run, attempt, tmp_path):
    (tmp_path / "marks.csv").write_text("private")
    assert run(f"file = Path({str(tmp_path / 'marks.csv')!r})\n{attempt}").startswith(("Perm", "OSError", "CalledPro"))
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("marks.csv", "private")]


def test_a_files_permissions_and_dates_stay(run, tmp_path):
    (file := tmp_path / "marks.csv").touch()
    before = file.stat()
    for attempt in ["os.chmod({!r}, 0)", "os.utime({!r}, (0, 0))", "subprocess.run(['chmod', '777', {!r}])"]:
        run(attempt.format(str(file)))
    assert file.stat() == before


def test_what_may_be_read_cannot_be_changed(run):
    for attempt in ["readable.write_text('')", "os.open(readable, os.O_RDONLY | os.O_TRUNC)", "readable.unlink()"]:
        assert run(attempt)
    assert run("assert readable.read_text()") == ""


def test_the_course_and_the_teachers_environment_are_closed(run):
    assert run(f"open({str(NOTEBOOKS / 'solutions' / f'{NAME}.ipynb')!r})").startswith("PermissionError")
    assert run(f"open('/proc/{os.getpid()}/environ').read()").startswith("PermissionError")
    assert run("os.environ['TEACHERS_SECRET']").startswith("KeyError")
    assert run("assert 'TEACHERS_SECRET' not in open('/proc/self/environ').read()") == ""


def test_a_hidden_folder_stays_closed_inside_an_open_one_as_a_wheels_solutions_do(tmp_path):
    for name in ("package/code.py", "package/notebooks/solution"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "package/link").symlink_to("notebooks")
    code = "import pathlib; from rocauc_teacher.grading.confinement import confine; top = pathlib.Path('package')\n"
    code += "confine([], [top], [top / 'notebooks']); open(top / 'code.py'); open(top / 'notebooks/solution')"
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    said = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert said.stderr.endswith("Permission denied: 'package/notebooks/solution'\n")


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
@pytest.mark.parametrize("place", ["loopback", "file", "abstract"])
def test_no_connection_of_any_kind_is_made(run, kind, place):
    family = socket.AF_INET if place == "loopback" else socket.AF_UNIX
    with ExitStack() as stack:
        folder, server = map(stack.enter_context, [tempfile.TemporaryDirectory(), socket.socket(family, kind)])
        server.bind({"loopback": ("127.0.0.1", 0), "file": f"{folder}/socket", "abstract": f"\0{folder}"}[place])
        if kind == socket.SOCK_STREAM:
            server.listen()
        for make in [f"socket.socket({family:d}, {kind:d})", f"socket.socketpair(type={kind:d})[0]"]:
            assert run(f"client = {make}; client.connect({server.getsockname()!r}); client.send(b'x')")
        assert select.select([server], [], [], 0)[0] == []


@pytest.mark.parametrize(
    "code",
    [
        "%matplotlib inline\nimport matplotlib.pyplot as plt; plt.title('x'); plt.savefig('a.png'); plt.show()",
        "Path('a').write_text('x'); shutil.copy2('a', 'b')\n!cat b > c\nassert Path('c').read_text() == 'x'",
        "%autosave 60\nPath('mine.py').write_text('x = 1'); import mine",
        "import asyncio\nawait asyncio.sleep(0)",
        "from sklearn import ensemble, model_selection\n"
        "model_selection.cross_val_score(ensemble.RandomForestClassifier(2), [[0]] * 10, [0, 1] * 5, n_jobs=-1)",
    ],
    ids=["figure", "files", "own module", "await", "scikit-learn"],
)
def test_ordinary_work_goes_on(run, code):
    assert run(code) == ""


def test_what_a_submission_starts_ends_with_it_and_signals_no_other_program():
    with kernel.proven_batch([], confined=True) as batch, kernel.fresh_kernel(batch) as confined:
        confined.demand("start", NAME, 1, [])
        before = set(psutil.Process().children(recursive=True))
        confined.demand("run", "import os, subprocess; subprocess.Popen(['sleep', '60'], start_new_session=True)")
        (started,) = set(psutil.Process().children(recursive=True)) - before
        assert bool(confined.ask("run", f"os.kill({os.getpid()}, 0)")[1]) == (landlock_version() >= 6)
    assert not psutil.wait_procs([started], timeout=5)[1] or started.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("sys.platform = 'win32'", "win32"),
        ("confinement.landlock_version = lambda: -1", "Landlock"),
        ("confinement._software = lambda: []", "Error"),  # Too tight for a right solution.
        ("confinement._limit_calls = lambda: None", "chmod, connect"),
        ("in_kernel.confine = lambda *_: None", "chmod, read, write, truncate, delete, environment, connect"),
    ],
)
def test_where_the_confinement_is_not_proven_nothing_runs(change, reason, tmp_path, monkeypatch):
    pretend(monkeypatch, change)
    notebook = filled_in(NAME, "s1")
    notebook.cells[1].source += f"\nopen({str(tmp_path / 'ran')!r}, 'w')"
    hand_in(notebook, tmp_path / "in/a.ipynb")
    with pytest.raises(ValueError, match=f"{reason}.*WSL.*--trust-submissions"):
        grade_folder(tmp_path / "in", tmp_path / "grades.csv")
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


def test_trusted_submissions_run_unconfined(tmp_path):
    notebook = filled_in(NAME, "s1")
    notebook.cells[1].source += f"\nopen({str(tmp_path / 'ran')!r}, 'w')"
    hand_in(notebook, tmp_path / "in/a.ipynb")
    grade_folder(tmp_path / "in", tmp_path / "grades.csv", trust_submissions=True)
    assert Path(tmp_path / "ran").exists() and read_sheet(tmp_path / "grades.csv")[1][3:5] == ["ok", "17"]
