"""A progress bar that says what is being done."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from ...datasets.sources import Source

QUICK_BYTES = 200_000
Item = TypeVar("Item")


class Progress(ipywidgets.HBox):
    """A bar with a caption. It is a widget so that a report, which has no kernel, leaves it out."""

    def __init__(self) -> None:
        self.bar, self.caption = ipywidgets.IntProgress(), ipywidgets.Label()
        super().__init__([self.bar, self.caption])
        self.caption.add_class("mathjax_ignore")

    def say(self, task: str) -> None:
        """Start a new task."""
        self.bar.value, self.caption.value = 0, f"{task}…"

    def over(self, items: Sequence[Item]) -> Iterator[Item]:
        """The items, moving the bar as they are used."""
        for done, item in enumerate(items):
            self.bar.value = 100 * done // len(items)
            yield item

    @classmethod
    @contextmanager
    def beside(cls, file: Source) -> Iterator["Progress"]:
        """A bar that is shown in the running cell, unless the file is small, and removed afterwards."""
        progress = cls()
        is_path = isinstance(file, str | os.PathLike) and (path := Path(file).expanduser()).is_file()
        if get_ipython() and not (is_path and path.stat().st_size < QUICK_BYTES):
            display(progress)
        try:
            yield progress
        finally:
            progress.close()
