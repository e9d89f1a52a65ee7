import dataclasses
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

import rocauc_helpers as rh
from rocauc_helpers import datasets, homework, lessons, plots, widgets

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.+)", text(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def public_things():
    found = [info.name for info in pkgutil.iter_modules(lessons.__path__) if not info.name.startswith("_")]
    for module in [
        rh,
        datasets,
        plots,
        widgets,
        homework,
        *(importlib.import_module(f".{name}", lessons.__name__) for name in found),
    ]:
        own = [name for name, thing in vars(module).items() if getattr(thing, "__module__", "") == module.__name__]
        yield from (getattr(module, name) for name in getattr(module, "__all__", own) if not name.startswith("_"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text(page)):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"]({page.relative_to(ROOT).as_posix()})" not in text(PAGES[0])] == []


def test_the_readmes_example_prints_what_it_says(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", text(PAGES[0]), re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out == example.split("# ")[-1]


def test_the_reference_has_every_public_name_with_its_arguments_or_members():
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", text(ROOT / "docs" / "reference.md")))))
    wanted = set()
    for thing in public_things():
        parts = inspect.signature(thing).parameters if inspect.isfunction(thing) else vars(thing)
        fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
        wanted |= {name for name in [thing.__name__, *parts, *fields] if not name.startswith("_")}
    assert {"roc_auc", "morph_explorer", "drop_missing", "p_value", "save_thresholds"} <= wanted
    assert wanted - documented == set()
