"""Pieces of messages: lists, and text that is kept in a result until the language to show it in is known."""

import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from .languages import tr


class Phrase:
    """A message and its values. `str` translates it."""

    def __init__(self, message: str, /, **values: object) -> None:
        self.message, self.values = message, values

    def __str__(self) -> str:
        return tr(self.message, **self.values)


class Note(Phrase):
    """A phrase with an ID, by which programs know it whatever its wording."""

    def __init__(self, id: str, message: str, /, **values: object) -> None:
        super().__init__(message, **values)
        self.id = id


def listing(values: Iterable[object], most: int = 6) -> str:
    """Values as they are written in a sentence, in quotes if they are text, and cut short if there are many."""
    *others, last = names = list(map(repr, values))
    if others and len(names) <= most:
        return tr("{others} and {last}", others=", ".join(others), last=last)
    return abridged(names, most)


def abridged(texts: Sequence[object], most: int = 5) -> str:
    return ", ".join([*map(str, texts[:most]), *["…"] * (len(texts) > most)])


def table_beside(module_file: str) -> dict[str, Any]:
    """The TOML file that has a module's name, and holds its words."""
    return tomllib.loads(Path(module_file).with_suffix(".toml").read_text(encoding="utf-8"))
