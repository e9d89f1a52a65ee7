"""Drawing a class's cases from one secret seed, and writing them all or none."""

import csv
import hashlib
import hmac
import io
import os
import re
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory

import mistune

from rocauc_helpers.files.interrupts import ctrl_c_postponed
from rocauc_helpers.files.spreadsheet_text import kept_as_text
from rocauc_helpers.files.web_page import render_page
from rocauc_helpers.files.writing import HIDDEN, write_file
from rocauc_helpers.project.simulation import simulate
from rocauc_helpers.project.wording import answer
from rocauc_helpers.text.languages import sentences, tr
from rocauc_helpers.text.progress import with_progress

from ..grading.roster import class_list, read_roster
from .notebook import blank_notebook

HAND_OUT, KEY, PAGE, SEED = OUTPUTS = "hand_out", "key.csv", "key.html", "seed.txt"
MOST_STUDENTS = 2000  # Each takes about a megabyte.
SHORT_SEED = 10**12


def write_project(roster: Path, folder: Path, *, seed: int | None = None) -> str:
    """Write a folder for each student and the teacher's key, and say what to do with them."""
    students = [student.id or student.number for student in class_list(read_roster(roster)).students]
    folder_names = _folder_names(students, roster)
    if taken := [folder / name for name in OUTPUTS if os.path.lexists(folder / name)]:
        raise ValueError(tr("{path} exists, and a key is never replaced. Choose another folder.", path=taken[0]))
    seed = secrets.randbits(128) if seed is None else seed
    folder.mkdir(parents=True, exist_ok=True)
    with ctrl_c_postponed(), TemporaryDirectory(prefix=HIDDEN, dir=folder) as unfinished:
        _write_all(folder_names, seed, Path(unfinished))
        for name in reversed(OUTPUTS):  # No case appears before its key.
            Path(unfinished, name).rename(folder / name)
    return sentences(
        tr(
            "Cases written: {count}. Give each student only their own folder in {cases}.",
            count=len(folder_names),
            cases=folder / HAND_OUT,
        ),
        tr("Keep {key}, {page} and {seed} to yourself.", key=folder / KEY, page=PAGE, seed=SEED),
        tr("A student could guess so short a seed. For credit, leave out --seed.") if abs(seed) < SHORT_SEED else "",
    )


def _folder_names(students: list[str], roster: Path) -> dict[str, str]:
    """Each student's ID, and a name for their folder that is safe on any system."""
    if not 0 < len(students) <= MOST_STUDENTS:
        message = tr(
            "{path} must list from 1 to {most} students, not {count}.",
            path=roster,
            most=MOST_STUDENTS,
            count=len(students),
        )
        raise ValueError(message)
    if not all(students):
        raise ValueError(tr("{path} has a student with no ID. Fill it in, or delete the row.", path=roster))
    owners: dict[str, str] = {}
    for student in students:
        name = re.sub(r"[^\w@.-]|^\.|\.$", "_", student)
        if owners.setdefault(name, student) != student:
            raise ValueError(
                tr("{one} and {other} would share a folder. Change one ID.", one=owners[name], other=student)
            )
    return {student: name for name, student in owners.items()}


def _write_all(folder_names: dict[str, str], seed: int, folder: Path) -> None:
    # Slow on purpose, for anyone who tries seeds until they get their own case.
    secret = hashlib.pbkdf2_hmac("sha256", str(seed).encode(), b"rocauc project", 1_000_000)
    key = []
    for student, name in with_progress(list(folder_names.items()), tr("Drawing the cases")):
        case = simulate(hmac.digest(secret, student.encode(), "sha256"))
        own = folder / HAND_OUT / name
        own.mkdir(parents=True)
        for file, content in {"audit.ipynb": blank_notebook(case), **case.csv_files()}.items():
            write_file(own / file, content, protect=False)
        faults = " ".join(fault.id for fault in case.faults)
        row = {"student": student, "faults": faults, "verdict": case.verdict, "trade": case.buyer.trade.id}
        key.append(row | {"title": tr(case.buyer.trade.title), "answer": mistune.html(answer(case))})
    page = render_page(Path(__file__).with_name("key.jinja"), cases=key)
    for file, text in {KEY: _key_table(key), PAGE: page, SEED: f"{seed}\n"}.items():
        write_file(folder / file, text.encode("utf-8-sig" if file == KEY else "utf-8"), protect=False)


def _key_table(key: list[dict]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, ["student", "faults", "verdict", "trade"], extrasaction="ignore")
    writer.writeheader()
    writer.writerows(row | {"student": kept_as_text(row["student"])} for row in key)
    return text.getvalue()
