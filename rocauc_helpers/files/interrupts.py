"""Letting Ctrl+C wait for a moment at which stopping leaves no kernel running and no file half written."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_presses: list[int] = []  # Those that are waiting.


@contextmanager
def ctrl_c_postponed() -> Iterator[None]:
    """Ctrl+C takes effect once this block has tidied up. Long work inside it must call `stop_if_interrupted` often."""
    usual = signal.getsignal(signal.SIGINT)
    # Only the main thread hears Ctrl+C, and a program may have chosen to ignore it.
    if threading.current_thread() is not threading.main_thread() or not callable(usual):
        yield
        return
    signal.signal(signal.SIGINT, lambda number, _: _presses.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if _presses:
            _presses.clear()
            usual(signal.SIGINT, None)


def stop_if_interrupted() -> None:
    """Raise the KeyboardInterrupt that is waiting, if there is one. Any thread may call this."""
    if _presses:
        raise KeyboardInterrupt
