"""Running a submission in a kernel of its own, so that no fault in it can stop the batch."""

import ast
import json
import os
import queue
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

import pandas as pd
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager
from jupyter_core.utils import ensure_event_loop

from rocauc_helpers.files.interrupts import stop_if_interrupted
from rocauc_helpers.homework.drawing import exercise_numbers
from rocauc_helpers.homework.slips import slip
from rocauc_helpers.text.languages import sentences, tr, tr_later

from .grades import Checked
from .submissions import Step, Submission

SECONDS_TO_START = 120
SECONDS_TO_STOP = 3
MISSING_NAME = re.compile(r"NameError: name '(\w+)' is not defined")
MISSING_PACKAGE = re.compile("ModuleNotFoundError|ImportError")
IN_KERNEL = "__import__('importlib').import_module('rocauc_teacher.grading.in_kernel')"
# A run is kept in no language, so it holds these as they are here.
TOO_SLOW = tr_later("still running after {seconds:g} s")
NO_MEMORY = tr_later("ran out of memory")
DIED = tr_later("the kernel died")


@dataclass
class Run:
    """`exercises` are in order from 1. `faults` says what went wrong in which cell or check."""

    student: str = ""
    exercises: list[Checked] = field(default_factory=list)
    faults: list[tuple[Step, str]] = field(default_factory=list)
    worth_repeating: bool = False  # A fault may be this computer's: a missing package, or a lost kernel.


@dataclass(frozen=True)
class Fault:
    """A note that says where it happened, the error, and its cause if that is a slip in typing."""

    step: Step
    error: str
    code: str
    timeout: float

    def __str__(self) -> str:
        cell, exercise, _ = self.step
        if cell and exercise:
            message = tr_later("In cell {cell}, in exercise {exercise}: {error}.")
        elif cell:
            message = tr_later("In cell {cell}: {error}.")
        elif exercise:
            message = tr_later("In the check of exercise {exercise}: {error}.")
        else:
            message = tr_later("In the reading of the ID: {error}.")
        where = tr(message, cell=cell, exercise=exercise, error=_worded(self.error, self.timeout))
        return sentences(where, slip(self.code, self.error))


def _worded(fault: str, timeout: float) -> str:
    return tr(fault, seconds=timeout) if fault in (TOO_SLOW, NO_MEMORY, DIED) else fault


class KernelLost(Exception):
    """The kernel died, ran out of memory, or ignored an interrupt."""


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    """Not TemporaryDirectory: on some Pythons it recurses without end when Windows has a folder locked."""
    folder = Path(tempfile.mkdtemp())
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def kernel_environment() -> Iterator[dict[str, str]]:
    """The environment variables for one batch's kernels."""
    environment = os.environ | {
        "MPLBACKEND": "agg",
        "OMP_NUM_THREADS": "1",
        "PIP_DRY_RUN": "1",  # A leftover `%pip install` should not change the teacher's environment.
    }
    with _scratch_folder() as bytecode:
        # Containers often hold no bytecode and allow none, and every kernel would then compile pandas afresh.
        if not Path(cache_from_source(pd.__file__)).exists():
            environment |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(bytecode)}
        yield environment


def run_submission(submission: Submission, timeout: float, environment: dict[str, str]) -> Run:
    """Run every cell, then our own checks. A step that takes the kernel down is left out of a fresh start."""
    fatal: dict[Step, str] = {}
    while True:
        with _fresh_kernel(environment) as kernel:
            try:
                return _run_steps(kernel, submission, timeout, fatal)
            except KernelLost as lost:
                fatal[kernel.step] = str(lost)


def _run_steps(kernel: "_Kernel", submission: Submission, timeout: float, fatal: dict[Step, str]) -> Run:
    run = Run()
    faults: dict[Step, str] = {}

    def attempt(step: Step, *, code: str = "", value: str = "None", otherwise: Any = None) -> Any:
        kernel.step = step
        faults.pop(step, None)
        result, fault = (None, fatal[step]) if step in fatal else kernel.execute(code, value, timeout)
        if fault:
            faults[step] = fault
        return otherwise if fault else result

    for step, code in submission.code.items():
        attempt(step, code=code)
    # Students run cells out of order, so a cell gets a second chance if a later one made the name that it lacked.
    for step, code in submission.code.items():
        missing = MISSING_NAME.match(faults.get(step, ""))
        if missing and attempt(step._replace(again=True), value=f"{missing[1]!r} in globals()"):
            attempt(step, code=code)

    run.student = attempt(Step(), value=f"{IN_KERNEL}.student_id()", otherwise="")
    for number in exercise_numbers(submission.homework, submission.version):
        call = f"{IN_KERNEL}.check{(submission.homework, submission.version, run.student, number)!r}"
        checked = attempt(Step(exercise=number), value=call)
        failed = Checked(answers=[], attempted=True, fits_practice=False, tables={})
        run.exercises.append(json.loads(checked) if checked else failed)
    run.faults = list(faults.items())
    run.worth_repeating = bool(fatal) or any(map(MISSING_PACKAGE.match, faults.values()))
    return run


class _Kernel:
    """Listens to replies only, never to output, so a cell that prints without end costs the grader no memory."""

    def __init__(self, manager: KernelManager) -> None:
        self.manager = manager
        self.client = manager.blocking_client()
        self.step = Step()

    def execute(self, code: str, value: str, timeout: float) -> tuple[Any, str]:
        """Run the code, then evaluate `value`. Returns the result, and a description of any fault."""
        self.client.execute(code, user_expressions={"value": value}, allow_stdin=False, stop_on_error=False)
        reply = self._reply(timeout)
        if reply is None:
            self.manager.interrupt_kernel()
            if self._reply(SECONDS_TO_STOP) is None:
                raise KernelLost(TOO_SLOW)
            return None, TOO_SLOW
        if reply["status"] == "ok":
            reply = reply["user_expressions"]["value"]
        if reply.get("ename") == "MemoryError":
            raise KernelLost(NO_MEMORY)  # It may still hold that memory, and starve the later cells.
        if reply["status"] != "ok":
            error = re.sub(
                r"\(\d+\.py, ", "(", f"{reply.get('ename')}: {reply.get('evalue')}"
            )  # IPython's name for a cell
            return None, " ".join(error.split())[:120]
        return ast.literal_eval(reply["data"]["text/plain"]), ""

    def _reply(self, timeout: float) -> dict[str, Any] | None:
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline:
            stop_if_interrupted()
            try:
                return self.client.get_shell_msg(timeout=0.2)["content"]
            except queue.Empty:
                if not self.manager.is_alive():
                    raise KernelLost(DIED) from None
        return None


@contextmanager
def _fresh_kernel(environment: dict[str, str]) -> Iterator[_Kernel]:
    with ExitStack() as clean_up:
        clean_up.enter_context(closing(ensure_event_loop()))  # Jupyter opens one in each thread, and never closes it.
        scratch = clean_up.enter_context(_scratch_folder())
        (scratch / "work").mkdir()
        manager = KernelManager(
            # With no folders to search, the only kernel is this Python, whatever the student's notebook asks for.
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=str(scratch / "kernel.json"),
            # Kernels that start together can race for a TCP port. Windows has no other transport.
            transport="tcp" if os.name == "nt" else "ipc",
        )
        manager.start_kernel(
            cwd=scratch / "work",
            env=environment | {"IPYTHONDIR": str(scratch)},
            extra_arguments=["--HistoryManager.enabled=False"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        clean_up.callback(manager.shutdown_kernel, now=True)
        kernel = _Kernel(manager)
        kernel.client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        clean_up.callback(kernel.client.stop_channels)
        _, fault = kernel.execute(f"{IN_KERNEL}.prepare()", "None", SECONDS_TO_START)
        if fault:
            raise KernelLost(_worded(fault, SECONDS_TO_START))
        yield kernel
