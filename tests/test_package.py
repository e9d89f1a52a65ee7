import ast
import inspect
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import rocauc_helpers as rh

PACKAGE = Path(rh.__file__).parent
# Modules that are not listed, such as cli, stand above all of these.
LAYERS = {"metrics": 0, "plots": 1, "datasets": 1, "widgets": 2, "lessons": 3, "homework": 3}


def output_of(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()


def imports(layer):
    """The full name of everything that a layer's files import, with the file."""
    for path in (PACKAGE / layer).rglob("*.py"):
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


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_downward_only(layer):
    parts = {path.stem for path in PACKAGE.iterdir()}
    own = [
        (file, name[1]) for file, name in imports(layer) if name[0] == PACKAGE.name and name[1:] and name[1] in parts
    ]
    assert own
    assert [(file, part) for file, part in own if part != layer and LAYERS.get(part, 9) >= LAYERS[layer]] == []


@pytest.mark.parametrize("layer", LAYERS)
def test_the_package_needs_none_of_its_oracles(layer):
    assert not {name[0] for _, name in imports(layer)} & {"sklearn", "scipy", "rapidstats"}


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
