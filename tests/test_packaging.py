"""The wheel, the lock file and environment.yml, held against pyproject.toml."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
LOCK = [line for line in (ROOT / "requirements.lock").read_text().splitlines() if not line.startswith("#")]
LOCKED = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["site"] + PROJECT["optional-dependencies"]["test"]
# conda-forge's packages of the plain names would add Qt and pandoc.
CONDA_NAMES = {"matplotlib-base": "matplotlib", "nbconvert-core": "nbconvert"}
# The minor versions of Python 3 that the lock serves on each system.
LAPTOPS = {
    "x86_64-manylinux_2_28": range(11, 16),
    "aarch64-manylinux_2_28": range(11, 16),
    "x86_64-apple-darwin": range(11, 16),
    "aarch64-apple-darwin": range(11, 16),
    "x86_64-pc-windows-msvc": range(11, 16),
    "aarch64-pc-windows-msvc": range(12, 15),
}
# As Colab published them in October 2026.
COLAB = (
    "ipykernel==6.17.1 ipython==7.34.0 ipywidgets==7.7.1 jupyter_client==7.4.9 matplotlib==3.10.0 "
    "notebook==6.5.7 numpy==2.1.3 pandas==2.2.3 scikit-learn==1.6.1 traitlets==5.7.1 widgetsnbextension==3.6.10"
)
IGNORED = [
    "notebooks/.ipynb_checkpoints/clutter.ipynb",
    "notebooks/rocauc-course/clutter.ipynb",
    "rocauc_helpers/__pycache__/clutter.pyc",
]


def test_environment_yml_lists_what_pyproject_does():
    environment = yaml.safe_load((ROOT / "environment.yml").read_text())
    *from_conda, from_pip = environment["dependencies"]
    listed = [re.sub(r"^[\w-]+", lambda name: CONDA_NAMES.get(name[0], name[0]), line) for line in from_conda]
    expected = [*PROJECT["dependencies"], "pip", "."]
    # Binder understands only one exact version of Python.
    python = re.fullmatch(r"python=(3\.\d+)", listed.pop(0))
    assert python and python[1] in SpecifierSet(PROJECT["requires-python"])
    assert sorted(listed + from_pip["pip"]) == sorted(expected)
    assert environment["channels"] == ["conda-forge", "nodefaults"]


def test_the_lock_holds_only_names_versions_and_markers():
    assert [line for line in LOCK if not re.fullmatch(r"[\w.-]+==[\w.]+( ; [^/@]+)?", line)] == []


@pytest.mark.parametrize("line", [line for line in LOCKED if not line.startswith(PROJECT["name"])])
def test_the_lock_satisfies_each_dependency(line):
    wanted = Requirement(line)
    versions = [pin.split()[0].split("==")[1] for pin in LOCK if pin.startswith(f"{canonicalize_name(wanted.name)}==")]
    assert versions
    assert all(version in wanted.specifier for version in versions)


def resolve(*options):
    """uv's choice of versions for the project, from wheels alone."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--only-binary=:all:", "--system-certs"]
    command += ["--python", sys.executable, "--no-header", "--no-annotate", "--quiet", *options]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def package_index():
    if not os.environ.get("CI") and "Failed to fetch" in resolve("--refresh-package=tqdm").stderr:
        pytest.skip("The package index cannot be reached. When CI is set, that is a failure.")


@pytest.mark.parametrize(("system", "minor"), [(system, minor) for system in LAPTOPS for minor in LAPTOPS[system]])
def test_the_lock_is_whole_and_has_wheels_for_every_laptop(package_index, system, minor):
    result = resolve(
        "--extra=test", "-c", "requirements.lock", "--python-platform", system, f"--python-version=3.{minor}"
    )
    assert result.returncode == 0, result.stderr
    assert set(result.stdout.split()) <= {pin.split()[0] for pin in LOCK}


def test_installing_on_colab_changes_none_of_its_versions(package_index, tmp_path):
    (tmp_path / "colab.txt").write_text(COLAB.replace(" ", "\n"))
    result = resolve(str(tmp_path / "colab.txt"), "--no-config", "--python-platform=linux", "--python-version=3.13")
    assert result.returncode == 0, result.stderr


@pytest.fixture(scope="module")
def unpacked_wheel(tmp_path_factory):
    """A wheel built from a copy of the project that has some clutter in it."""
    source, unpacked = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("unpacked")
    for name in ("rocauc_helpers", "rocauc_teacher", "notebooks", "docs"):
        shutil.copytree(ROOT / name, source / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    for name in IGNORED:
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).touch()
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=source, check=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        wheel.extractall(unpacked)
    return unpacked


def test_the_wheel_holds_notebooks_and_data_and_no_ignored_files(unpacked_wheel):
    package = unpacked_wheel / "rocauc_helpers"
    for name in (
        "notebooks/00_start_here.ipynb",
        "datasets/data/abalone.csv",
        "datasets/data/CREDITS.txt",
        "files/shipped.json",
        "py.typed",
    ):
        assert (package / name).is_file()
    assert sorted(path.name for path in package.glob("docs/*")) == ["teaching.ja.md", "teaching.md"]
    assert not list(unpacked_wheel.rglob("clutter.*"))


def test_start_copies_the_course_out_of_the_wheel(unpacked_wheel, tmp_path):
    (unpacked_wheel / "rocauc_helpers/notebooks/only_in_the_wheel.txt").touch()
    command = [sys.executable, "-m", "rocauc_helpers.cli", "start", "--no-launch"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(unpacked_wheel)}, check=True)
    assert (tmp_path / "rocauc-course/only_in_the_wheel.txt").exists()
    lessons = sorted(path.name for path in ROOT.glob("notebooks/*.ipynb"))
    assert sorted(path.name for path in tmp_path.glob("rocauc-course/*.ipynb")) == lessons
