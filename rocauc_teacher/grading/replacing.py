"""Results are replaced only by results that cover them, and by one run at a time."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from rocauc_helpers.files.interrupts import ctrl_c_postponed
from rocauc_helpers.files.writing import HIDDEN, write_file
from rocauc_helpers.text import refusal, tr, tr_later

from .marks_file import Row


@contextmanager
def only_run(output: Path) -> Iterator[None]:
    """SQLite's lock is the one that Python has on every system. It goes with the process, so a crash blocks nobody."""
    path = output.with_name(f"{HIDDEN}{output.stem}.lock")
    with ctrl_c_postponed(), closing(sqlite3.connect(path, timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            message = tr_later("Another run is writing {path}. Wait for it, or give this one another -o.")
            raise refusal(message, path=output) from None
        try:
            yield
        finally:
            lock.close()
            with suppress(OSError):
                path.unlink()


def refuse_other_work(output: Path, earlier: Sequence[Row], missing: Sequence[Row]) -> None:
    """If most of the earlier marks would go, this is another homework, or one late file."""
    if 2 * len(missing) > len(earlier):
        message = tr_later(
            "{path} holds marks for {homework} that these files do not cover: {missing} of {count}. Nothing was "
            "replaced. Give another homework a folder of its own with -o, and grade a late file with the rest. "
            "To start afresh, move {path} away."
        )
        homework = ", ".join(sorted({row["homework"] for row in missing}))
        raise refusal(message, path=output, homework=homework, missing=len(missing), count=len(earlier))


def make_way(
    output: Path, others: list[Path], earlier: Sequence[Row], rows: Sequence[Row], *, has_written_marks: bool
) -> str:
    """Refuse, or keep copies of the outputs, if `rows` lack earlier marks. Returns a sentence on any copies."""
    refuse_other_work(output, earlier, _not_covered(earlier, rows))
    # While their own files are here, written marks are not lost: a note names any that no longer applies.
    lost = _not_covered(earlier, rows, ("exercise_",) if has_written_marks else ("exercise_", "written"))
    if not lost:
        return ""
    message = tr_later("The earlier results are kept as {path}, since these had marks that are now gone: {files}.")
    return tr(message, path=_keep_copies([output, *others]), files="; ".join(row["file"] for row in lost))


def _not_covered(earlier: Sequence[Row], rows: Sequence[Row], columns: tuple[str, ...] = ()) -> list[Row]:
    """The earlier rows with no new one for that person and homework, or none with marks where they had points.

    `columns` has how the names of the columns to compare begin.
    """

    def covers(new: Row, old: Row) -> bool:
        known_by = [name for name in ("owner", "name") if old.get(name)] or ["student" if old["student"] else "file"]
        same_file = old["file"] == new["file"] and old["student"] in ("", new["student"])
        return (same_file or any(old[name] == new[name] for name in known_by)) and all(
            new.get(name) for name, cell in old.items() if name.startswith(columns) and cell not in ("", "0")
        )

    marked = [row for row in rows if row.get("total")]
    return [
        old for old in earlier if not any(new["homework"] == old["homework"] and covers(new, old) for new in marked)
    ]


def _keep_copies(paths: Sequence[Path]) -> Path:
    """Copy these files, all under one number. The result is the first one's copy."""
    choices = ([path.with_stem(f"{path.stem}_kept_{number}") for path in paths] for number in count(1))
    copies = next(names for names in choices if not any(name.exists() for name in names))
    for path, copy in zip(paths, copies, strict=True):
        if path.exists():
            write_file(copy, path.read_bytes())
    return copies[0]
