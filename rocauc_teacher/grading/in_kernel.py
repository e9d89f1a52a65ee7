"""A kernel's own side: it confines itself, and then answers the grader, a line of JSON for each request."""

import contextlib
import faulthandler
import json
import os
import re
import signal
import socket
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .confinement import confine

MOST_BYTES = 2 * 2**30
SECONDS_TO_STOP = 3


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):  # So a cell that prints without end costs nothing.
        os.dup2(nothing, stream)
    actions: dict[str, Callable[..., Any]] = {"confine": _confine, "probe": _probe}

    def start(homework: str, version: int, names: list[list[str]]) -> None:
        from .session import Session  # Only once confined, since its libraries may start threads.

        session = Session(homework, version, names)
        actions.update(run=session.run, has=session.has, watch=session.watch, check=session.check, id=session.student)

    actions["start"] = start
    _limit_memory()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for line in requests:
        action, arguments, seconds = json.loads(line)
        # Timers are threads, which must not start before the confinement does.
        reply = _attempt(actions[action], arguments, None if action == "confine" else seconds)
        print(json.dumps(reply), file=replies, flush=True)


def _attempt(action: Callable[..., Any], arguments: list[Any], seconds: float | None) -> tuple[Any, str]:
    """The result, and the error if there is one. Running out of time is a KeyboardInterrupt."""
    alarm = threading.Timer(seconds or 0, _interrupt)
    try:
        if seconds:
            alarm.start()
            faulthandler.dump_traceback_later(seconds + 2 * SECONDS_TO_STOP, exit=True)  # If the grader has gone.
        return action(*arguments), ""
    except BaseException as error:
        text = re.sub(r"\(<ipython-input.*?>, ", "(", f"{type(error).__name__}: {error}")
        return None, " ".join(text.split())[:120]
    finally:
        alarm.cancel()
        faulthandler.cancel_dump_traceback_later()


def _interrupt() -> None:
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)  # This also ends a sleep.


def _limit_memory() -> None:
    if sys.platform == "linux":  # The others have no such limit, or ignore it.
        import resource

        for limit in (resource.RLIMIT_DATA, resource.RLIMIT_FSIZE):
            with contextlib.suppress(ValueError):  # The machine's own limit is lower already.
                resource.setrlimit(limit, (MOST_BYTES, MOST_BYTES))


def _confine(*lists: list[str]) -> None:
    confine(*([Path(path) for path in paths] for paths in lists))


def _probe(bait: str, port: int) -> list[str]:
    """Try what a submission must not do, on a file and a socket that the grader made for this. Returns what worked."""
    file = Path(bait)
    attempts: dict[str, Callable[[], object]] = {
        "read": file.read_bytes,
        "write": lambda: file.write_bytes(b"changed"),
        "truncate": lambda: os.truncate(file, 0),
        "delete": file.unlink,
        "environment": Path(f"/proc/{os.getppid()}/environ").read_bytes,
        "connect": lambda: socket.create_connection(("127.0.0.1", port), timeout=5),
    }
    rights = file.stat().st_mode
    _attempt(file.chmod, [0o700], None)  # This may report success, and do nothing.
    worked = ["chmod"] if file.stat().st_mode != rights else []
    return worked + [name for name, attempt in attempts.items() if not _attempt(attempt, [], None)[1]]


if __name__ == "__main__":
    main()
