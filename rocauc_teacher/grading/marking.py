"""Step 2, mark: from how one file ran to its points, with a note for whatever cost it some."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from rocauc_helpers.homework.cells import WRITTEN_POINTS, Written
from rocauc_helpers.homework.slips import slip
from rocauc_helpers.text import Note, current_language, sentences, tr, tr_later

from .checks import Checked
from .handed_in import printable
from .kernel import DIED, NO_MEMORY, TOO_SLOW
from .running import Outcome, Run
from .submissions import Step, Submission, question_points


@dataclass(frozen=True)
class Grade:
    """What one file earns by itself, whoever handed it in. `exercises` holds those that were set."""

    file: str
    student: str = ""  # The ID that was typed.
    homework: str = ""
    status: str = "ok"
    version: int = 0  # It is 0 if the file could not be marked.
    language: str = field(default_factory=current_language)  # The notebook's, or else the teacher's.
    exercises: dict[int, Checked] = field(default_factory=dict)
    written: Written | None = None  # None if that exercise was not set.
    notes: list[Note] = field(default_factory=list)

    @property
    def points(self) -> dict[int, int]:
        return {
            number: sum(each["points"] for each in checked["answers"]) for number, checked in self.exercises.items()
        }

    @property
    def out_of(self) -> dict[int, int]:
        return {number: sum(question_points(self.homework, self.version)[number].values()) for number in self.exercises}

    @property
    def final_possible(self) -> int:
        return sum(self.out_of.values()) + (WRITTEN_POINTS if self.written else 0)


class Fault(Note):
    """A note that says where it happened, the error, and its cause if that is a slip in typing."""

    def __init__(self, step: Step, error: str, code: str, timeout: float) -> None:
        if step.cell and step.exercise:
            message = tr_later("In cell {cell}, in exercise {exercise}: {error}.")
        elif step.cell:
            message = tr_later("In cell {cell}: {error}.")
        elif step.exercise:
            message = tr_later("In the check of exercise {exercise}: {error}.")
        else:
            message = tr_later("In the reading of the ID: {error}.")
        super().__init__("too_slow" if error == TOO_SLOW else "fault", message, cell=step.cell, exercise=step.exercise)
        self._error, self._code, self._timeout = error, code, timeout

    def __str__(self) -> str:
        error = tr(self._error, seconds=self._timeout) if self._error in (TOO_SLOW, NO_MEMORY, DIED) else self._error
        return sentences(tr(self.message, error=error, **self.values), slip(self._code, self._error))


def mark(file: str, work: Submission, run: Outcome, were_set: Collection[int], timeout: float) -> Grade:
    """With nothing in `were_set`, every exercise was."""
    if not isinstance(run, Run):
        note = Note("not_run", "Grading failed: {error!r}.", error=run)
        return Grade(file, homework=work.homework, status="not run", language=work.language, notes=[note])
    last = len(run.exercises) + 1
    were_set = were_set or range(1, last + 1)
    exercises = {number: each for number, each in enumerate(run.exercises, start=1) if number in were_set}
    written = work.written if last in were_set else None
    notes = list(_notes(work, run, exercises, timeout))
    if written and not written.answer:
        notes.append(Note("no_written_answer", "No written answer was found."))
    statuses = {"missing_id": "missing id", "fault": "errors", "too_slow": "errors", "no_answers": "no answers"}
    status = next((statuses[note.id] for note in notes if note.id in statuses), "ok")
    student = printable(run.student)
    return Grade(file, student, work.homework, status, work.version, work.language, exercises, written, notes)


def _notes(work: Submission, run: Run, exercises: dict[int, Checked], timeout: float) -> Iterator[Note]:
    """The gravest come first."""
    if not run.student:
        yield Note("missing_id", "student_id is not set, so the work was marked against the practice numbers.")
    yield from (Fault(step, error, work.code.get(step, ""), timeout) for step, error in run.faults)
    if exercises and not any(each["attempted"] for each in exercises.values()):
        yield Note("no_answers", "No exercise is answered.")
    wrong = [answer["name"] for each in exercises.values() for answer in each["answers"] if not answer["points"]]
    for cell in sorted({run.spoiled[name] for name in wrong if name in run.spoiled}):
        message = tr_later("Cell {cell} changed or removed something that these need. They were right before: {names}.")
        yield Note("spoiled", message, cell=cell, names=", ".join(n for n in wrong if run.spoiled.get(n) == cell))
    for step, code in work.code.items():
        timed = code if code.lstrip().startswith("%%timeit") else "\n".join(re.findall("%timeit.*", code))
        if names := [name for name in wrong if re.search(rf"\bdef {name}\(|\b{name} *=(?!=)", timed)]:
            message = tr_later("Cell {cell} sets these under timeit, which keeps no variable: {names}.")
            yield Note("timeit", message, cell=step.cell, names=", ".join(names))
    for number in (number for number, each in exercises.items() if each["fits_practice"]):
        message = tr_later("Exercise {number} fits the practice numbers, so the ID may have been typed in afterwards.")
        yield Note("late_id", message, number=number)
    yield from work.notes
