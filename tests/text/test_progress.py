import io
import sys

import pytest
from tqdm import tqdm

from rocauc_helpers.text import progress


@pytest.mark.parametrize(
    ("quiet_seconds", "is_terminal", "shown"), [(-1, True, True), (600, True, False), (-1, False, False)]
)
def test_only_long_work_in_a_terminal_shows_a_bar(monkeypatch, quiet_seconds, is_terminal, shown):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(progress, "QUIET_SECONDS", quiet_seconds)
    monkeypatch.setattr(sys, "stderr", stream)
    assert list(progress.with_progress("ab", "Counting")) == ["a", "b"]
    assert bool(stream.getvalue()) == shown
    assert "\n" not in stream.getvalue()


def test_the_bar_leaves_the_users_own_tqdm_as_it_was(monkeypatch):
    monkeypatch.delattr(tqdm, "_lock", raising=False)
    monkeypatch.setattr(progress, "QUIET_SECONDS", -1)
    list(progress.with_progress("ab", "Counting"))
    assert not hasattr(tqdm, "_lock")  # Ours could not be sent to another process, as `process_map` does.
