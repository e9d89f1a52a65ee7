"""Grading a class: what `rocauc grade` does."""

import os
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

from rocauc_helpers.files.interrupts import stop_if_interrupted
from rocauc_helpers.files.writing import HIDDEN, check_writable, write_file
from rocauc_helpers.text import Note, refusal, tr, tr_later

from . import pages
from .confinement import landlock_version
from .handed_in import HandedIn, Ungradable, handed_in, printable
from .marking import Grade, mark
from .marks_file import FIRST_COLUMNS, marks_table, read_marked_rows, row_of
from .matching import Owner, known_ids, match, senders
from .replacing import make_way, only_run, refuse_other_work
from .results import Result, combine
from .roster import ClassList, Roster, class_list, read_roster
from .running import recall_or_run
from .submissions import Submission, question_points, read_submission
from .upload import find_column, sheet_to_upload
from .written_marks import SavedMark, marks_files, read_marks

SECONDS_PER_CELL = 30
MOST_JOBS = 8
OUTPUTS = {
    "written.html": tr_later("Written answers: {path}"),
    "summary.html": tr_later("Class summary: {path}"),
    "feedback.zip": tr_later("Feedback: {path}"),
    "upload.csv": tr_later("Sheet to upload: {path}"),
}


def grade_folder(
    submissions: Path,
    output: Path,
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    roster: Path | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    column: str | None = None,
    exercises: Collection[int] | None = None,
    trust_submissions: bool = False,
) -> str:
    """Mark every file in a folder or a zip, write the marks and the pages beside them, and return a summary to print.

    `timeout` is the seconds allowed per cell, and `jobs` the number of notebooks run at once.
    """
    timeout, jobs = timeout or SECONDS_PER_CELL, jobs or min(os.cpu_count() or 1, MOST_JOBS)
    if (column or encoding or sheet) and not roster:
        raise refusal("--column, --encoding and --sheet are about the roster, so they need --roster.")
    inputs = [submissions, *marks_files(output), *filter(None, [roster])]
    hidden = [path.resolve() for path in (*inputs, output.parent)]
    paths = _output_paths(output, inputs)
    class_sheet = read_roster(roster, encoding=encoding or "utf-8-sig", sheet=sheet) if roster else None
    if class_sheet and column:
        find_column(class_sheet, column)

    with only_run(output):
        saved = read_marks(marks_files(output))
        earlier = read_marked_rows(output) if output.exists() and output.stat().st_size else []
        with handed_in(submissions, leave_out=inputs) as files:
            if not files:
                raise refusal("{path} holds no files to grade.", path=submissions)
            works = [(file.name, _read(file, exercises or ())) for file in files]
        readable = [work for _, work in works if isinstance(work, Submission)]
        # What can be refused without running anything is refused now.
        senders([name for name, _ in works], class_list(class_sheet) if class_sheet else None)
        homeworks = {work.homework for work in readable}
        refuse_other_work(output, earlier, [row for row in earlier if row["homework"] not in homeworks])

        store, confined = output.with_name(f"{HIDDEN}{output.stem}_runs.json"), not trust_submissions
        runs, ran = recall_or_run(readable, store, timeout=timeout, jobs=jobs, hidden=hidden, confined=confined)
        grades = [
            mark(name, work, runs[work], exercises or (), timeout)
            if isinstance(work, Submission)
            else Grade(name, status=work.status, language=work.language, notes=[work.note])
            for name, work in works
        ]
        members, owners = _match(grades, class_sheet)
        results = combine(grades, owners, saved)
        contents, findings = {}, list[Note]()
        if class_sheet and members:
            contents["upload.csv"], findings = sheet_to_upload(class_sheet, members, results, column)
        contents["written.html"] = pages.marking_page(results, saved, findings, output.stem)
        contents["summary.html"] = pages.summary_page(results)
        contents["feedback.zip"] = pages.feedback_zip(results)

        rows = list(map(row_of, results))
        kept = [make_way(output, list(paths.values()), earlier, rows, has_written_marks=bool(saved))]
        kept += [write_file(paths[ending], content) for ending, content in contents.items()]
        kept.append(write_file(output, marks_table(rows)))

    lines = _summary(results, ran, saved)
    if ran and confined and 0 < landlock_version() < 6:
        lines.append(tr("This Linux is older than 6.12, so a notebook could stop your other programs with a signal."))
    if findings:
        lines += [tr("On the roster:"), *(f"  {note}" for note in findings)]
    elif paths["upload.csv"].exists():
        lines.append(
            tr("{path} is from an earlier run. To bring it up to date, give --roster.", path=paths["upload.csv"])
        )
    lines += [tr("Marks: {path}", path=output), *(tr(OUTPUTS[ending], path=paths[ending]) for ending in contents)]
    if waiting := sum(each.awaits_mark for each in results):
        message = tr_later(
            "Written answers still to mark: {count}. Mark them in {page}, "
            "put the file that it saves beside {marks}, and run this command again."
        )
        lines.append(tr(message, count=waiting, page=paths["written.html"].name, marks=output.name))
    return "\n".join(map(printable, filter(None, [*lines, *kept])))


def _output_paths(output: Path, inputs: Sequence[Path]) -> dict[str, Path]:
    """The files beside the marks. It fails now, and not after the long work, if one cannot be written."""
    check_writable(output, ".csv", header=",".join(FIRST_COLUMNS))
    paths = {ending: output.with_name(f"{output.stem}_{ending}") for ending in OUTPUTS}
    for path in paths.values():
        check_writable(path)
        if path.resolve() in map(Path.resolve, inputs):
            raise refusal("{path} is one of the files that grading writes. Give a copy under another name.", path=path)
    return paths


def _read(file: HandedIn, exercises: Collection[int]) -> Submission | Ungradable:
    stop_if_interrupted()
    try:
        work = read_submission(file)
    except Ungradable as why:
        return why
    last = len(question_points(work.homework, work.version)) + 1
    if unknown := sorted(set(exercises) - set(range(1, last + 1))):
        message = tr_later("{homework} has exercises 1 to {last}, and no exercise {number}.")
        raise refusal(message, homework=work.homework, last=last, number=unknown[0])
    return work


def _match(grades: Sequence[Grade], roster: Roster | None) -> tuple[ClassList | None, list[Owner]]:
    members = class_list(roster, known_ids(grades)) if roster else None
    owners = match(grades, members)
    if roster and not any(owner.student or (owner.note and owner.note.id == "contested") for owner in owners):
        message = tr_later("No file belongs to anyone on {roster}. The first is {file}. {cause}")
        raise refusal(message, roster=roster.name, file=grades[0].file, cause=owners[0].note or "")
    return members, owners


def _summary(results: Sequence[Result], ran: int, saved: dict[str, SavedMark]) -> list[str]:
    marked = Counter((each.grade.homework, each.grade.final_possible) for each in results if each.grade.version)
    message = tr_later("Marked {marked} of {files} files. Notebooks that had to be run: {ran}.")
    lines = [tr(message, marked=marked.total(), files=len(results), ran=ran)]
    for (homework, possible), files in sorted(marked.items()):
        message = tr_later("{homework}: {files}, each out of {possible} points")
        lines.append("  " + tr(message, homework=homework, files=files, possible=possible))
    if problems := [each for each in results if each.all_notes or each.status != "ok"]:
        lines.append(tr("To look at:"))
        lines += [f"  {each.grade.file} [{each.status}] {each.all_notes}".rstrip() for each in problems]
    if any(note.id == "too_slow" for each in results for note in each.grade.notes):
        lines.append(tr("A notebook that ran out of time is run again each time. To give it longer, use --timeout."))
    authors = {author for each in results for author in each.written.keys.values()}
    if strays := sorted({each.author for each in saved.values() if each.mark is not None} - authors):
        lines.append(tr("Saved written marks that fit no file here: {authors}.", authors="; ".join(strays)))
    return lines
