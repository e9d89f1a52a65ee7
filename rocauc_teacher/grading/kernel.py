"""The grader's side of a kernel: a confined Python process in a scratch folder, which we talk to through pipes.

It is not Jupyter's kernel, which needs sockets. This one can be refused them all.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

import pandas as pd

from rocauc_helpers.files.interrupts import stop_if_interrupted
from rocauc_helpers.homework.exercises import HOMEWORKS
from rocauc_helpers.text import refusal, tr, tr_later

from .in_kernel import SECONDS_TO_STOP

SECONDS_TO_START = 120
LONGEST_REPLY = 10**7
NEEDED_VARIABLES = ["LD_LIBRARY_PATH", "SYSTEMROOT", "WINDIR", "COMSPEC"]
ORDINARY_WORK = "import pandas, sklearn.metrics, matplotlib.pyplot as plt; plt.plot([1]); plt.savefig('trial.png')"
# A run is kept in no language, so it holds these as they are here.
TOO_SLOW = tr_later("still running after {seconds:g} s")
NO_MEMORY = tr_later("ran out of memory")
DIED = tr_later("the kernel died")


class KernelLost(Exception):
    """The kernel died, ran out of memory, or ignored an interrupt."""


@dataclass(frozen=True)
class Batch:
    """What the kernels of one batch have in common. Only the first, which runs no student's code, may fill `cache`."""

    cache: Path
    hidden: Sequence[Path]
    confined: bool
    fills_cache: bool = False


class Kernel:
    def __init__(self, process: "subprocess.Popen[bytes]", listener: ThreadPoolExecutor) -> None:
        assert process.stdin and process.stdout
        self._requests, self._replies, self._listener = process.stdin, process.stdout, listener

    def ask(self, action: str, *arguments: object, seconds: float = SECONDS_TO_START) -> tuple[Any, str]:
        """The result of one of the actions of `in_kernel`, and a description of any fault."""
        reply = self._listener.submit(self._exchange, json.dumps([action, arguments, seconds]).encode())
        deadline = time.monotonic() + seconds + SECONDS_TO_STOP
        while not wait([reply], timeout=0.2).done:
            stop_if_interrupted()
            if time.monotonic() > deadline:
                raise KernelLost(TOO_SLOW)
        try:
            result, fault = json.loads(reply.result())
        except (OSError, ValueError):
            raise KernelLost(DIED) from None
        if "MemoryError" in fault.partition(":")[0]:
            raise KernelLost(NO_MEMORY)  # It may still hold that memory, and starve the later cells.
        return result, TOO_SLOW if fault.startswith("KeyboardInterrupt") else fault

    def demand(self, action: str, *arguments: object) -> Any:
        """For our own actions, without which no student's code may run."""
        try:
            result, fault = self.ask(action, *arguments)
        except KernelLost as lost:
            result, fault = None, tr(str(lost), seconds=SECONDS_TO_START)
        if fault:
            raise OSError(fault.removeprefix("OSError: "))
        return result

    def _exchange(self, request: bytes) -> bytes:
        self._requests.write(request + b"\n")
        self._requests.flush()
        return self._replies.readline(LONGEST_REPLY)


@contextmanager
def proven_batch(hidden: Sequence[Path], *, confined: bool) -> Iterator[Batch]:
    """Start one kernel with no student's code in it, to prove the confinement and to fill the cache.

    It also does some ordinary work, since a confinement that is too tight would cost the whole class its marks.
    """
    with _scratch_folder() as cache:
        batch = Batch(cache, hidden, confined)
        try:
            with fresh_kernel(replace(batch, fills_cache=True)) as kernel:
                if confined:
                    _probe(kernel)
                kernel.demand("start", *min(HOMEWORKS), [])
                kernel.demand("run", ORDINARY_WORK)
                kernel.demand("check", 1)
        except OSError as error:
            if not confined:
                raise
            raise refusal(
                "No notebook was run, because students' code cannot be confined on this computer ({reason}). "
                "Grade on Linux 5.13 or later with libseccomp: on Windows, that is WSL 2 or a container. "
                "Or add --trust-submissions, which lets their code read and change your files and use your network.",
                reason=error,
            ) from error
        yield batch


def _probe(kernel: Kernel) -> None:
    with _scratch_folder() as outside, socket.create_server(("127.0.0.1", 0)) as server:
        (outside / "bait").write_bytes(b"bait")
        if worked := kernel.demand("probe", str(outside / "bait"), server.getsockname()[1]):
            raise OSError(tr("a trial was not stopped: {actions}", actions=", ".join(worked)))


@contextmanager
def fresh_kernel(batch: Batch) -> Iterator[Kernel]:
    with ExitStack() as clean_up:
        scratch = clean_up.enter_context(_scratch_folder())
        (scratch / "work").mkdir()
        fonts = batch.cache / "matplotlib"
        if not batch.fills_cache:
            fonts = shutil.copytree(fonts, scratch / fonts.name)  # matplotlib uses a cache only if it may write there.
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.in_kernel"],
            cwd=scratch / "work",
            env=_environment(scratch, fonts, batch.cache),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        with suppress(BrokenPipeError), process:  # Closing the pipe to a dead kernel fails.
            listener = ThreadPoolExecutor(1)
            try:
                kernel = Kernel(process, listener)
                if batch.confined:
                    writable = [scratch, batch.cache] if batch.fills_cache else [scratch]
                    kernel.demand(
                        "confine", *(list(map(str, each)) for each in (writable, [batch.cache], batch.hidden))
                    )
                yield kernel
            finally:
                _kill(process)
                listener.shutdown()


def _environment(scratch: Path, fonts: Path, cache: Path) -> dict[str, str]:
    """Of the teacher's own variables, only those without which some Pythons do not start."""
    environment = {name: os.environ[name] for name in NEEDED_VARIABLES if name in os.environ}
    environment |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(scratch))
    environment |= {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
        "PYTHONPATH": os.pathsep.join(str(Path(folder).resolve()) for folder in sys.path),
        "PYTHONUTF8": "1",
        "MPLBACKEND": "agg",
        "MPLCONFIGDIR": str(fonts),
        "OMP_NUM_THREADS": "1",
        "JOBLIB_MULTIPROCESSING": "0",
        "PIP_NO_INDEX": "1",  # A leftover `%pip install` should neither wait for a network,
        "PIP_DRY_RUN": "1",  # nor change the teacher's packages.
    }
    # Containers often hold no bytecode and allow none, and every kernel would then compile pandas afresh.
    if not Path(cache_from_source(pd.__file__)).exists():
        environment["PYTHONPYCACHEPREFIX"] = str(cache / "bytecode")
    return environment


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """With all that it started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):  # It has ended already.
            os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    """Not TemporaryDirectory: on some Pythons it recurses without end when Windows has a folder locked."""
    folder = Path(tempfile.mkdtemp())
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
