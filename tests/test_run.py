"""run.py's decisions, with stand-ins for the installers; and real installs of a toy project from a folder of wheels."""

import importlib.util
import os
import runpy
import shutil
import socket
import subprocess
import sys
import zipfile
from pathlib import Path
from unittest import mock

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def real(tmp_path, monkeypatch):
    """run.py in a folder of its own, whose name Windows' Western code page lacks, and with none of pip's settings."""
    folder = tmp_path / "José の講座"
    (folder / "rocauc_helpers").mkdir(parents=True)
    (folder / "rocauc_helpers/__init__.py").write_text("from .part import WORD")
    (folder / "rocauc_helpers/part.py").write_text("WORD = 'first'")
    for name in ("run.py", "pyproject.toml", "requirements.lock"):
        shutil.copy(ROOT / name, folder)
    spec = importlib.util.spec_from_file_location("run", folder / "run.py")
    run = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(run)
    run.hand_over = mock.Mock()
    for name in [name for name in os.environ if name.startswith(("PIP_", "UV_")) or name.upper().endswith("_PROXY")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.chdir(tmp_path)
    return run


@pytest.fixture
def run(real):
    """With stand-ins: `steps` records what run.py asks for, and a step in `failing` fails."""
    real.steps, real.failing = [], set()

    def step(*command):
        name = "venv" if "venv" in command else "pip"
        real.steps.append("venv" if name == "venv" else f"pip {command[-1]}")
        real.PYTHON.parent.mkdir(exist_ok=True)
        real.PYTHON.touch()
        if name in real.failing:
            sys.exit("failed")

    def install_with_uv(pip, wanted):
        real.steps.append(f"uv {wanted[-1]}")
        return "uv" not in real.failing

    real.step, real.install_with_uv = step, install_with_uv
    real.find_pip, real.compile_in_background = lambda: ["pip"], mock.Mock()
    return real


def test_the_environment_is_made_once_and_extras_only_when_needed(run):
    for command in ("start", "start", "site", "start", "site", "test", "start", "grade", "report", "site", "test"):
        run.main([command])
    assert run.steps == ["venv", "uv .", "uv .[site]", "uv .[test]"]
    assert run.compile_in_background.call_count == 3


def test_a_changed_lock_file_is_installed(run):
    run.main(["start"])
    run.LOCK.write_text("numpy==9.0\n")
    run.main(["start"])
    assert run.steps == ["venv", "uv .", "uv ."]


def test_pip_takes_over_where_uv_fails(run):
    run.failing = {"uv"}
    run.main(["start"])
    run.main(["start"])
    assert run.steps == ["venv", "uv .", "pip ."]


def test_an_unfinished_first_install_starts_afresh(run):
    run.failing = {"uv", "pip"}
    with pytest.raises(SystemExit):
        run.main(["start"])
    run.hand_over.assert_not_called()
    (run.VENV / "lib/half_written").mkdir(parents=True)
    run.failing = set()
    run.main(["start"])
    assert run.steps == ["venv", "uv .", "pip .", "venv", "uv ."]
    assert not (run.VENV / "lib/half_written").exists()


def test_failing_to_add_the_test_tools_leaves_the_course_working(run):
    run.main(["start"])
    run.failing = {"uv", "pip"}
    with pytest.raises(SystemExit):
        run.main(["test"])
    run.main(["start"])
    assert run.steps == ["venv", "uv .", "uv .[test]", "pip .[test]"]


def test_the_users_own_environment_is_used_and_not_cleared(run):
    run.PYTHON.parent.mkdir(parents=True)
    run.PYTHON.touch()
    run.main(["start"])
    assert run.steps == ["uv ."]


def test_an_old_python_is_explained():
    with mock.patch.object(sys, "version_info", (3, 10, 0)), pytest.raises(SystemExit, match="3.11 or newer"):
        runpy.run_path(str(ROOT / "run.py"))


def test_arguments_are_passed_on(run):
    run.main(["grade", "in", "--jobs", "2"])
    run.hand_over.assert_called_with("rocauc_helpers.cli", ["grade", "in", "--jobs", "2"])
    run.main(["site", "-o", "public"])
    run.hand_over.assert_called_with("rocauc_helpers.cli", ["site", "-o", "public"])
    run.main(["test", "-k", "sweep"])
    module, arguments = run.hand_over.call_args.args
    assert (module, arguments[-2:]) == ("pytest", ["-k", "sweep"])


@pytest.mark.parametrize("arguments", [[], ["strat"]])
def test_an_unknown_command_shows_the_usage_and_installs_nothing(run, arguments):
    with pytest.raises(SystemExit, match="python run.py start"):
        run.main(arguments)
    assert run.steps == []


def make_wheel(folder, name, files):
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        about = {
            f"{name}-1.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n",
            f"{name}-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            f"{name}-1.dist-info/RECORD": "",
        }
        for file, text in (files | about).items():
            wheel.writestr(file, text)
    (folder / "index.html").write_text(f'<!DOCTYPE html><a href="{name}-1-py3-none-any.whl">wheel</a>')


@pytest.fixture
def toy(real, tmp_path, monkeypatch):
    """A project with no dependencies, whose editable install is a .pth file, and an index that only pip is told of."""
    make_wheel(real.ROOT / "built", "rocauc_helpers", {"_rocauc_helpers.pth": str(real.ROOT)})
    (real.ROOT / "backend.py").write_text(
        "import glob, os, shutil\n"
        "def build_editable(folder, *_, **__):\n"
        "    return os.path.basename(shutil.copy(glob.glob('built/*.whl')[0], folder))\n"
    )
    (real.ROOT / "pyproject.toml").write_text(
        '[build-system]\nrequires=[]\nbuild-backend="backend"\nbackend-path=["."]'
    )
    real.LOCK.write_text("pip==1\n")
    make_wheel(tmp_path / "index/pip", "pip", {"from_the_mirror.py": ""})
    monkeypatch.setenv("PIP_INDEX_URL", (tmp_path / "index").as_uri())
    real.compile_in_background = mock.Mock()
    return real


def offer_uv(index):
    from uv import find_uv_bin

    launcher = f"import subprocess, sys; sys.exit(subprocess.call([{find_uv_bin()!a}, *sys.argv[1:]]))"
    make_wheel(index / "uv", "uv", {"uv.py": launcher})


def python_says(run, code):
    return subprocess.check_output([run.PYTHON, "-I", "-B", "-c", code], text=True).strip()


@pytest.mark.parametrize("installer", ["uv", "pip"])
def test_a_real_install_follows_pips_settings_and_needs_no_pth_file(toy, tmp_path, installer):
    if installer == "uv":
        offer_uv(tmp_path / "index")
    toy.install("")
    (packages,) = toy.site_packages()
    assert (packages / "from_the_mirror.py").exists()
    assert (packages / "pip-1.dist-info/INSTALLER").read_text().strip() == installer
    assert not list(packages.glob("*.pth"))
    assert python_says(toy, "import rocauc_helpers; print(rocauc_helpers.WORD)") == "first"
    (toy.ROOT / "rocauc_helpers/part.py").write_text("WORD = 'edited'")
    assert python_says(toy, "from rocauc_helpers.part import WORD; print(WORD)") == "edited"


@pytest.mark.parametrize("setting", ["user = true", "target = {0}", "prefix = {0}"])
def test_pip_installs_into_the_environment_wherever_it_is_set_to_install(toy, tmp_path, monkeypatch, setting):
    (tmp_path / "pip.conf").write_text(f"[install]\n{setting.format(tmp_path / 'elsewhere')}\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.setenv("PYTHONUSERBASE", str(tmp_path / "elsewhere"))
    toy.install("")
    assert (toy.site_packages()[0] / "from_the_mirror.py").exists()
    assert not (tmp_path / "elsewhere").exists()


def test_an_environment_that_its_pth_file_broke_is_mended(toy):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", toy.VENV], check=True)
    (toy.site_packages()[0] / "_rocauc_helpers.pth").write_text("import os; os._exit(1)")
    toy.install("")
    assert python_says(toy, "import rocauc_helpers; print(rocauc_helpers.WORD)") == "first"


def test_bytecode_is_written_even_where_imports_may_not_write_it(real, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.delenv("PYTHONPYCACHEPREFIX", raising=False)
    real.create_environment()
    (packages,) = real.site_packages()
    for name in ("lean/__init__.py", "lean/tests/unused.py"):
        (packages / name).parent.mkdir()
        (packages / name).touch()
    real.compile_in_background().wait()
    assert [file.name.split(".")[0] for file in packages.rglob("*.pyc")] == ["__init__"]


def test_pips_settings_are_read_in_pips_order(real, tmp_path, monkeypatch):
    (tmp_path / "pip.conf").write_text(
        "[install]\nindex-url = second\n[global]\nindex-url = first\ncert = first\ntrusted-host =\n  one\n  two\n"
        "[download]\nproxy = unused\n"
    )
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.setenv("PIP_CERT", r"C:\学校 の\ca.pem")
    settings = real.pip_settings([sys.executable, *real.PIP])
    assert [settings[name] for name in ("index-url", "cert", "trusted-host")] == [
        "second",
        r"C:\学校 の\ca.pem",
        "one two",
    ]
    assert settings.get("proxy") != "unused"


def test_uv_is_not_used_where_pip_is_kept_from_the_index(real, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setattr(subprocess, "call", mock.Mock(return_value=0))
    assert not real.install_with_uv([sys.executable, *real.PIP], ["."])


def test_an_index_that_does_not_answer_is_named(toy, monkeypatch):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{unanswered.getsockname()[1]}")
        monkeypatch.setenv("PIP_RETRIES", "1")
        monkeypatch.setenv("PIP_TIMEOUT", "2")
        with pytest.raises(SystemExit, match="index cannot be reached"):
            toy.install("")


def test_a_version_that_the_index_lacks_is_not_blamed_on_the_network(toy):
    toy.LOCK.write_text("pip==2\n")
    with pytest.raises(SystemExit, match="offers no locked version"):
        toy.install("")


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("/usr/bin/python3: No module named ensurepip", "apt install python3-venv"),
        ("OSError: [Errno 28] No space left on device\nFailed building wheel for x", "disk is full"),
        ("OSError: [Errno 2] No such file\nHINT: this system does not have Windows Long Path support", "too long"),
        ("OSError: [WinError 5] Access is denied", "read-only or in use"),
        ("connection broken by 'ReadTimeoutError'\nerror: metadata-generation-failed", "did not compile"),
        ("connection broken by 'SSLError([SSL: CERTIFICATE_VERIFY_FAILED])'\nNo matching distribution", "PIP_CERT"),
        ("something new", "reason is just above"),
    ],
)
def test_a_failed_step_shows_its_output_and_names_its_cause(real, capsys, said, cause):
    with pytest.raises(SystemExit, match=cause):
        real.step(sys.executable, "-c", f"raise SystemExit({said!r})")
    assert said in capsys.readouterr().out
