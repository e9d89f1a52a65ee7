"""The public interface as it now stands. To record a new name or option: `python tests/promises/interface.py`."""

import argparse
import dataclasses
import importlib
import inspect
import json
import pkgutil
import re
from pathlib import Path

from rocauc_helpers import lessons
from rocauc_helpers.cli.command import _parser

SNAPSHOT = Path(__file__).with_name("interface.json")
ROOMS = ["", ".text", ".datasets", ".plots", ".widgets", ".evaluation", ".homework", ".project"]


def public_things():
    """Each public function and class, by the path that a user imports it from."""
    of_lessons = [f".lessons.{info.name}" for info in pkgutil.iter_modules(lessons.__path__) if info.name[0] != "_"]
    for room in ROOMS + of_lessons:
        module = importlib.import_module(f"rocauc_helpers{room}")
        own = [name for name, thing in vars(module).items() if getattr(thing, "__module__", "") == module.__name__]
        for name in getattr(module, "__all__", own):
            if not name.startswith("_"):
                yield f"{module.__name__}.{name}", getattr(module, name)


def arguments(function):
    """As in the source, less the types: `["sweep", "*", "level=0.95"]`."""
    signature = inspect.signature(function)
    bare = [
        each.replace(annotation=each.empty)
        for each in signature.parameters.values()
        if not re.match("self$|_", each.name)
    ]
    words = [str(each) for each in bare]
    if keyword_only := [place for place, each in enumerate(bare) if each.kind is each.KEYWORD_ONLY]:
        words.insert(keyword_only[0], "*")
    return words


def interface():
    """The arguments of every public call and command, and None for a plain attribute."""
    found = {}
    for path, thing in public_things():
        found[path] = arguments(thing if inspect.isfunction(thing) else thing.__init__) if _is_ours(thing) else None
        if inspect.isclass(thing):
            fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
            for name in [name for name in (*fields, *vars(thing)) if not name.startswith("_")]:
                member = getattr(thing, name, None)
                found[f"{path}.{name}"] = arguments(member) if callable(member) else None
    (commands,) = [action for action in _parser()._actions if isinstance(action, argparse._SubParsersAction)]
    for command, parser in commands.choices.items():
        found[f"rocauc {command}"] = None
        found |= {f"rocauc {command} {flag}": None for action in parser._actions for flag in action.option_strings}
    return found


def breaks(promised, now):
    """Why a call written against the first list of arguments could fail, or mean something else, with the second."""
    if promised is None or now is None:
        return [] if promised == now else ["changed between an attribute and a call"]

    def by_position(words):
        return [word.split("=")[0] for word in words[: words.index("*") if "*" in words else None]]

    defaults = {word.split("=")[0]: word for word in now}
    kept = [word for word in promised if word == "*" or word in now or word in defaults]
    faults = [f"lost {word}" for word in promised if word not in kept]
    faults += [f"now needs {word}" for word in now if "=" not in word and word[0] != "*" and word not in promised]
    moved = by_position(now)[: len(by_position(promised))] != by_position(promised)
    return faults + ["changed its order"] * moved


def _is_ours(thing):
    return inspect.isfunction(thing) or inspect.isfunction(thing.__init__)


def promised():
    return json.loads(SNAPSHOT.read_text())


if __name__ == "__main__":
    # Only what keeps the promise is recorded, so that running this cannot hide a break.
    before = promised()
    after = before | {name: now for name, now in interface().items() if not breaks(before.get(name, now), now)}
    SNAPSHOT.write_text("{\n" + ",\n".join(f' "{name}": {json.dumps(after[name])}' for name in sorted(after)) + "\n}\n")
