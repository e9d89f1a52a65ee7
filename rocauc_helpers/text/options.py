"""How a message names an option: as Python does, unless the command or the form has its own way."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Option:
    """An option of `evaluate` or the reader, perhaps with a value, to put into a message."""

    name: str
    value: object = None

    def __str__(self) -> str:
        return _spelling.get()(self)


def _as_keyword(option: Option) -> str:
    return f"{option.name}=" if option.value is None else f"{option.name}={option.value!r}"


_spelling: ContextVar[Callable[[Option], str]] = ContextVar("spelling", default=_as_keyword)


@contextmanager
def spelling_options(spell: Callable[[Option], str]) -> Iterator[None]:
    before = _spelling.set(spell)
    try:
        yield
    finally:
        _spelling.reset(before)
