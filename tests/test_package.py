import ast
import inspect
import re
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import rocauc_helpers as rh

PACKAGE = Path(rh.__file__).parent
# A room imports only from those before it.
LEARNERS = ["text", "metrics", "files", "datasets", "plots", "widgets", "evaluation", "lessons", "homework", "project"]
ROOMS = [
    *(f"rocauc_helpers.{room}" for room in LEARNERS),
    *(f"rocauc_teacher.{room}" for room in ("grading", "project", "site")),
    "rocauc_helpers.cli",
]


def output_of(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()


def imports(room):
    """The full name of everything that a room's files import, with the file."""
    for path in PACKAGE.parent.joinpath(*room.split(".")).rglob("*.py"):
        package = ".".join(path.relative_to(PACKAGE.parent).parent.parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path.name, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from ((path.name, [*module.split("."), alias.name]) for alias in node.names)


def test_importing_and_using_the_metrics_loads_numpy_and_nothing_heavier():
    loaded = output_of(
        "import sys, numpy.random; before = set(sys.modules); import rocauc_helpers as rh\n"
        "rh.bootstrap_interval(rh.sweep_thresholds([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.9]))\n"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names - {'numpy'})"
    )
    assert loaded == ["rocauc_helpers"]


def test_every_module_lives_in_a_room():
    places = {path.relative_to(PACKAGE.parent).parts[:2] for path in PACKAGE.parent.glob("rocauc_*/**/*.py")}
    assert {f"{package}.{room}" for package, room in places if room != "__init__.py"} == set(ROOMS)


@pytest.mark.parametrize("room", ROOMS[1:])
def test_imports_run_towards_the_first_room_only(room):
    own = [(file, other) for file, name in imports(room) if (other := ".".join(name[:2])) in ROOMS]
    assert own
    assert [(file, other) for file, other in own if ROOMS.index(other) > ROOMS.index(room)] == []


@pytest.mark.parametrize("room", ROOMS)
def test_a_room_uses_no_private_name_of_another(room):
    def code(room):
        paths = PACKAGE.parent.joinpath(*room.split(".")).rglob("*.py")
        return "".join(path.read_text(encoding="utf-8") for path in paths)

    def defined(text):
        return set(re.findall(r"(?:def |class |self\.|^\s*)(_[A-Za-z]\w*[^_\W])\b", text, re.MULTILINE))

    used = set(re.findall(r"\.(_\w+)", code(room))) | {name[-1] for _, name in imports(room)}
    theirs = defined("".join(code(other) for other in ROOMS if other != room))
    assert used & theirs - defined(code(room)) == set()


def test_the_first_room_imports_no_other():
    assert [name for _, name in imports(ROOMS[0]) if name[0] == PACKAGE.name and name[1] != "text"] == []


def test_the_numbers_of_an_evaluation_load_no_figure_or_widget():
    loaded = output_of(
        "import sys; from rocauc_helpers.evaluation import evaluate\n"
        "repr(evaluate({'y': [0, 1, 0, 1], 's': [1, 2, 3, 4]}, label='y', score='s', recall=0.5)); print(*sys.modules)"
    )
    assert not {"matplotlib", "ipywidgets"} & set(loaded)


@pytest.mark.parametrize("room", ROOMS)
def test_the_package_needs_none_of_its_oracles(room):
    assert not {name[0] for _, name in imports(room)} & {"sklearn", "scipy", "rapidstats"}


def test_importing_and_drawing_change_no_matplotlib_setting():
    changed = output_of(
        "import importlib, pkgutil, matplotlib; matplotlib.use('Agg'); before = dict(matplotlib.rcParams)\n"
        "import rocauc_helpers as rh; from rocauc_helpers import datasets, lessons, plots, widgets\n"
        "for found in pkgutil.iter_modules(lessons.__path__, 'rocauc_helpers.lessons.'):\n"
        "    importlib.import_module(found.name)\n"
        "sweep = rh.sweep_thresholds(*datasets.ten_leads())\n"
        "plots.compare({'受注': sweep})['roc'].figure.canvas.draw(); plots.score_matrix(sweep)\n"
        "widgets.threshold_explorer(sweep, class_names=['受注', '失注'])\n"
        "print(*[key for key, value in matplotlib.rcParams.items() if before[key] != value])"
    )
    assert changed == []


@pytest.mark.parametrize("name", rh.__all__)
def test_every_public_name_is_documented_and_its_options_are_keyword_only(name):
    public = getattr(rh, name)
    assert public.__doc__
    if inspect.isfunction(public):
        options = [p for p in inspect.signature(public).parameters.values() if p.default is not p.empty]
        assert all(option.kind is option.KEYWORD_ONLY for option in options)
