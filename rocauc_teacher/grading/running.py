"""Step 1, run: each notebook in a kernel of its own, so that no fault in it can stop the batch."""

import hashlib
import json
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from rocauc_helpers.files.course import PACKAGE
from rocauc_helpers.files.interrupts import ctrl_c_postponed, stop_if_interrupted
from rocauc_helpers.files.writing import write_file
from rocauc_helpers.text import tr, with_progress
from rocauc_helpers.text.languages import TRANSLATIONS

from .checks import Checked
from .kernel import TOO_SLOW, Batch, Kernel, KernelLost, fresh_kernel, proven_batch
from .submissions import Step, Submission, question_points

MISSING_NAME = re.compile(r"NameError: name '(\w+)' is not defined")
OUT_OF_REACH = re.compile("ModuleNotFoundError|ImportError|PermissionError")
WATCH = Step(aside=True)


@dataclass(frozen=True)
class Run:
    student: str  # The ID that was typed.
    exercises: list[Checked]  # In order from 1.
    faults: list[tuple[Step, str]] = field(default_factory=list)
    spoiled: dict[str, int] = field(default_factory=dict)  # For an answer that was right, the cell that undid it.
    worth_repeating: bool = False  # A fault may be this computer's: a missing package, too little time or memory.


Outcome = Run | BaseException  # The second if the grader itself failed.


def recall_or_run(
    submissions: Sequence[Submission], store: Path, *, timeout: float, jobs: int, hidden: Sequence[Path], confined: bool
) -> tuple[dict[Submission, Outcome], int]:
    """How each ran, and how many had to be run now. A run that may go better next time is not kept in `store`.

    A run is reused for the same code, conditions and package. Losing the file costs time, and no mark.
    """
    # A run holds its answers and hints, so the files of questions and the catalogues count too.
    words = [*PACKAGE.rglob("*.toml"), *TRANSLATIONS.glob("*/*.po")]
    files = sorted([*PACKAGE.rglob("*.py"), *Path(__file__).parent.glob("*.py"), *words])
    package = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()

    def key(work: Submission) -> str:
        facts = [package, timeout, confined, work.homework, work.version, list(work.code.items())]
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()

    kept = _read_runs(store)
    new = [each for each in submissions if key(each) not in kept]
    fresh = dict(zip(new, run_all(new, timeout=timeout, jobs=jobs, hidden=hidden, confined=confined), strict=True))
    if lasting := {key(each): run for each, run in fresh.items() if isinstance(run, Run) and not run.worth_repeating}:
        write_file(store, json.dumps(kept | lasting, default=asdict).encode(), protect=False)
    return {each: fresh[each] if each in fresh else kept[key(each)] for each in submissions}, len(new)


def _read_runs(store: Path) -> dict[str, Run]:
    try:
        return {
            key: Run(**run | {"faults": [(Step(*step), fault) for step, fault in run["faults"]]})
            for key, run in json.loads(store.read_bytes()).items()
        }
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def run_all(
    submissions: Sequence[Submission], *, timeout: float, jobs: int, hidden: Sequence[Path], confined: bool
) -> list[Outcome]:
    """Whatever one file does, the rest of the class still gets its marks."""
    if not submissions:
        return []
    with ctrl_c_postponed(), proven_batch(hidden, confined=confined) as batch, ThreadPoolExecutor(jobs) as pool:
        futures = [pool.submit(run_submission, submission, timeout, batch) for submission in submissions]
        for future in with_progress(futures, tr("Grading")):
            while not wait([future], timeout=0.2).done:  # Windows hears no Ctrl+C during a wait.
                stop_if_interrupted()
        stop_if_interrupted()
    return [future.exception() or future.result() for future in futures]


def run_submission(submission: Submission, timeout: float, batch: Batch) -> Run:
    """Run every cell, then our own checks. A step that takes the kernel down is left out of a fresh start."""
    names = [list(questions) for questions in question_points(submission.homework, submission.version).values()]
    fatal: dict[Step, str] = {}
    while True:
        stop_if_interrupted()
        with fresh_kernel(batch) as kernel:
            kernel.demand("start", submission.homework, submission.version, names)
            if run := _run_steps(kernel, submission, timeout, fatal):
                return run


def _run_steps(kernel: Kernel, submission: Submission, timeout: float, fatal: dict[Step, str]) -> Run | None:
    """None if the kernel was lost, with the step that lost it added to `fatal`."""
    faults: dict[Step, str] = {}
    right: dict[str, bool] = {}
    spoiled: dict[str, int] = {}

    def attempt(step: Step, action: str, *arguments: object) -> Any:
        try:
            result, fault = (None, fatal[step]) if step in fatal else kernel.ask(action, *arguments, seconds=timeout)
        except KernelLost as lost:
            fatal[step] = str(lost)
            raise
        faults[step] = "" if step.aside else fault
        return result

    def run_cell(step: Step) -> None:
        attempt(step, "run", submission.code[step])
        verdicts = attempt(WATCH, "watch") or {}
        spoiled.update({name: step.cell for name, is_right in verdicts.items() if right.get(name) and not is_right})
        right.update(verdicts)

    try:
        for step in submission.code:
            run_cell(step)
        # Students run cells out of order, so a cell gets a second chance if a later one made the name that it lacked.
        for step in submission.code:
            if (missing := MISSING_NAME.match(faults[step])) and attempt(step._replace(aside=True), "has", missing[1]):
                run_cell(step)
        student = attempt(Step(), "id") or ""
        failed = Checked(answers=[], attempted=True, fits_practice=False, tables={})
        numbers = question_points(submission.homework, submission.version)
        exercises = [attempt(Step(exercise=number), "check", number) or failed for number in numbers]
    except KernelLost:
        return None
    again = bool(fatal) or any(fault == TOO_SLOW or OUT_OF_REACH.match(fault) for fault in faults.values())
    return Run(student, exercises, [(step, fault) for step, fault in faults.items() if fault], spoiled, again)
