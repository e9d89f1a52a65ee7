import io
import sys

import pytest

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
