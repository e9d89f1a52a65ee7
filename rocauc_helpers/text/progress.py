"""Telling the user that a long task is moving."""

import sys
import threading
import time
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from .languages import tr

QUIET_SECONDS = 3.0
Item = TypeVar("Item")


def with_progress(items: Sequence[Item], task: str) -> Iterator[Item]:
    """The items, with a bar in a notebook or a terminal once they have taken a while. The bar leaves no trace."""
    started = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - started > QUIET_SECONDS:
            yield from _with_bar(items[done:], task, done)
            return
        yield item


def _with_bar(rest: Sequence[Item], task: str, done: int) -> Iterator[Item]:
    from tqdm import tqdm  # Only now, since importing the package loads NumPy alone.

    class Bar(tqdm):
        # tqdm's own lock is shared between processes, and after Ctrl+C Python 3.14 warns that it was leaked.
        _lock = threading.RLock()

    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    where: dict[str, Any] = {"file": _LineInCell(), "ncols": 80} if hasattr(shell, "kernel") else {"disable": None}
    look = "{l_bar}{bar}| " + tr("{remaining} left")  # tqdm fills these in.
    yield from Bar(rest, task, done + len(rest), leave=False, initial=done, bar_format=look, **where)


class _LineInCell:
    """One line under a cell, rewritten in place. A widget would be saved, and open as "model not found"."""

    encoding = "utf-8"

    def __init__(self) -> None:
        from IPython.display import display

        self.line = display({"text/plain": ""}, raw=True, display_id=True)

    def write(self, text: str) -> None:
        self.line.update({"text/plain": text.strip()}, raw=True)
