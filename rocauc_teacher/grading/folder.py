"""Grading a class: what `rocauc grade` does."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from rocauc_helpers.files.interrupts import ctrl_c_postponed, stop_if_interrupted
from rocauc_helpers.files.writing import HIDDEN, check_writable
from rocauc_helpers.text.bar import Bar
from rocauc_helpers.text.languages import tr, tr_later
from rocauc_helpers.text.phrases import Phrase

from . import pages, written_marks
from .gradebook import Gradebook, find_column
from .grades import FIRST_COLUMNS, Grade, write_marks
from .handed_in import HandedIn, Ungradable, handed_in, printable
from .kept_runs import KeptRuns
from .roster import read_roster
from .running import Fault, Run, kernel_environment, run_submission
from .submissions import Step, Submission, question_points, read_submission

SECONDS_PER_CELL = 30
MOST_JOBS = 8


def grade_folder(
    submissions: Path,
    output: Path,
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    roster: Path | None = None,
    column: str | None = None,
    exercises: Collection[int] | None = None,
) -> str:
    """Mark every file in a folder or a zip, write the marks and the pages beside them, and return a summary to print.

    `timeout` is the seconds allowed per cell, and `jobs` the number of notebooks run at once.
    This runs the students' code with your own rights: it is no sandbox.
    """
    timeout = SECONDS_PER_CELL if timeout is None else timeout
    jobs = min(os.cpu_count() or 1, MOST_JOBS) if jobs is None else jobs
    if not timeout > 0:
        raise ValueError(tr("The time limit must be more than 0 seconds, not {seconds:g}.", seconds=timeout))
    if jobs < 1:
        raise ValueError(tr("The number of jobs must be at least 1, not {jobs}.", jobs=jobs))
    if output.suffix.lower() != ".csv":
        raise ValueError(tr("The marks are written as CSV, so give a name that ends in .csv, not {path}.", path=output))
    if column and not roster:
        raise ValueError(tr("--column names a column of the roster, so it needs --roster."))
    endings = ["written.html", "summary.html", "feedback.zip", "upload.csv"]
    marking, summary, feedback, upload = (output.with_name(f"{output.stem}_{ending}") for ending in endings)
    outputs = [marking, summary, feedback, *[upload] * bool(roster)]
    check_writable(output, header=",".join(FIRST_COLUMNS))
    for path in outputs:
        check_writable(path)
        if path.resolve() in (submissions.resolve(), roster and roster.resolve()):
            raise ValueError(
                tr("{path} is one of the files that grading writes. Give a copy under another name.", path=path)
            )
    sheet = read_roster(roster) if roster else None
    if sheet and column:
        find_column(sheet, column)
    marks_files = written_marks.marks_files(output)
    marks = written_marks.read_marks(marks_files)

    with handed_in(submissions, leave_out=[*marks_files, *filter(None, [roster])]) as files:
        if not files:
            raise ValueError(tr("{path} holds no files to grade.", path=submissions))
        kept_runs = KeptRuns(output.with_name(f"{HIDDEN}{output.stem}_runs.json"), timeout)
        grades, ran = _grade_files(files, exercises, kept_runs, timeout, jobs)
    _flag_duplicates(grades)
    _flag_strays(grades)
    written_marks.flag_copies(grades)
    written_marks.apply_marks(grades, marks)
    findings = Gradebook(sheet, grades).enter_marks(column) if sheet else []

    kept = [
        pages.write_marking_page(grades, marks, findings, marking, stem=output.stem),
        pages.write_class_summary(grades, summary),
        pages.write_feedback(grades, feedback),
        write_marks(grades, output),
        sheet.write(upload) if sheet else "",
    ]
    lines = _summary(grades, ran)
    if sheet:
        lines += [tr("On the roster:"), *(f"  {printable(line)}" for line in findings)]
    elif upload.exists():
        lines.append(tr("{path} is from an earlier run. To bring it up to date, give --roster.", path=upload))
    lines += [
        tr("Marks: {path}", path=output),
        tr("Written answers: {path}", path=marking),
        tr("Class summary: {path}", path=summary),
        tr("Feedback: {path}", path=feedback),
    ]
    lines += [tr("Sheet to upload: {path}", path=upload)] * bool(sheet)
    if waiting := sum(grade.awaits_mark for grade in grades):
        lines.append(
            tr(
                "Written answers still to mark: {count}. Mark them in {page}, "
                "put the file that it saves beside {marks}, and run this command again.",
                count=waiting,
                page=marking.name,
                marks=output.name,
            )
        )
    return "\n".join([*lines, *filter(None, kept)])


def _grade_files(
    files: list[HandedIn], exercises: Collection[int] | None, kept: KeptRuns, timeout: float, jobs: int
) -> tuple[list[Grade], int]:
    """The grades, and how many notebooks had to be run for them."""
    grades = [Grade(file.name) for file in files]
    readable = []
    for file, grade in zip(files, grades, strict=True):
        try:
            submission = read_submission(file)
        except Ungradable as error:
            grade.status, grade.notes, grade.language = error.status, [error.reason], error.language
            continue
        last = len(question_points(submission.homework, submission.version)) + 1
        if unknown := sorted(set(exercises or ()) - set(range(1, last + 1))):
            message = tr_later("{homework} has exercises 1 to {last}, and no exercise {number}.")
            raise ValueError(tr(message, homework=submission.homework, last=last, number=unknown[0]))
        grade.homework, grade.language = submission.homework, submission.language
        readable.append((grade, submission))

    new = [(grade, submission) for grade, submission in readable if not kept.get(submission)]
    for grade, submission in readable:
        if run := kept.get(submission):
            _fill_in(grade, submission, run, exercises, timeout)
    runs = []
    outcomes = _run_all([submission for _, submission in new], timeout, jobs) if new else []
    for (grade, submission), outcome in zip(new, outcomes, strict=True):
        if isinstance(outcome, Run):
            _fill_in(grade, submission, outcome, exercises, timeout)
            runs.append((submission, outcome))
        else:  # Whatever one file does, the rest of the class still gets its marks.
            grade.status = "not run"
            grade.teacher_notes = [printable(tr("Grading failed: {error!r}.", error=outcome))]
    if runs:
        kept.keep(runs)
    return grades, len(new)


def _run_all(submissions: list[Submission], timeout: float, jobs: int) -> list[Run | BaseException]:
    def run(submission: Submission) -> Run:
        stop_if_interrupted()
        return run_submission(submission, timeout, environment)

    with ctrl_c_postponed(), kernel_environment() as environment, ThreadPoolExecutor(jobs) as pool:
        futures = [pool.submit(run, submission) for submission in submissions]
        with Bar(total=len(futures), desc=tr("Grading"), unit=tr("file")) as bar:
            pending = set(futures)
            while pending:
                done, pending = wait(pending, timeout=0.2)  # Windows hears no Ctrl+C during a wait.
                stop_if_interrupted()
                bar.update(len(done))
    return [future.exception() or future.result() for future in futures]


def _fill_in(grade: Grade, submission: Submission, run: Run, exercises: Collection[int] | None, timeout: float) -> None:
    written = len(run.exercises) + 1
    were_set = exercises or range(1, written + 1)
    grade.student, grade.version = printable(run.student), submission.version
    grade.exercises = {number: each for number, each in enumerate(run.exercises, start=1) if number in were_set}
    grade.written_answer = submission.written_answer if written in were_set else None
    for kept_step, fault in run.faults:
        step = Step(*kept_step)  # JSON makes a list of it.
        grade.notes.append(Fault(step, fault, submission.code.get(step, ""), timeout))
    untouched = bool(grade.exercises) and not any(each["attempted"] for each in grade.exercises.values())
    if not run.student:
        grade.status = "missing id"
        grade.notes.insert(
            0, Phrase(tr_later("student_id is not set, so the work was marked against the practice numbers."))
        )
    elif run.faults:
        grade.status = "errors"
    elif untouched:
        grade.status = "no answers"
    if untouched:
        grade.notes.append(Phrase(tr_later("No exercise is answered.")))
    for number in (number for number, each in grade.exercises.items() if each["fits_practice"]):
        message = tr_later("Exercise {number} fits the practice numbers, so the ID may have been typed in afterwards.")
        grade.notes.append(Phrase(message, number=number))
    if grade.written_answer == "":
        grade.notes.append(Phrase(tr_later("No written answer was found.")))
    grade.notes += submission.notes


def _flag_duplicates(grades: list[Grade]) -> None:
    by_student = defaultdict(list)
    for grade in grades:
        if grade.student:
            by_student[grade.student, grade.homework].append(grade)
    for copies in by_student.values():
        for grade in copies:
            if others := [other.file for other in copies if other is not grade]:
                grade.status = "duplicate"
                grade.teacher_notes.append(tr("It has the same ID and homework as {files}.", files=", ".join(others)))


def _flag_strays(grades: list[Grade]) -> None:
    """When nearly all of a folder is one homework, any other was probably handed in by mistake."""
    marked = [grade for grade in grades if grade.homework]
    for usual, count in Counter(grade.homework for grade in marked).items():
        if count >= 0.75 * len(marked):
            did_usual = {grade.student for grade in marked if grade.homework == usual and grade.student}
            for grade in marked:
                if grade.homework != usual and grade.student not in did_usual:
                    message = tr_later("This is {homework}, while most of the class handed in {usual}.")
                    grade.notes.append(Phrase(message, homework=grade.homework, usual=usual))


def _summary(grades: list[Grade], ran: int) -> list[str]:
    marked = Counter(grade.homework for grade in grades if grade.version)
    message = tr_later("Marked {marked} of {files} files. Notebooks that had to be run: {ran}.")
    lines = [tr(message, marked=marked.total(), files=len(grades), ran=ran)]
    lines += [f"  {homework}: {count}" for homework, count in sorted(marked.items())]
    if problems := [grade for grade in grades if grade.all_notes or grade.status != "ok"]:
        lines.append(tr("To look at:"))
        lines += [f"  {grade.file} [{grade.status}] {grade.all_notes}".rstrip() for grade in problems]
    return lines
