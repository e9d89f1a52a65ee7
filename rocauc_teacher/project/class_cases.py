"""Drawing a class's cases from one secret seed, and writing them all or none."""

import hashlib
import hmac
import os
import re
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import mistune

from rocauc_helpers.files.interrupts import ctrl_c_postponed
from rocauc_helpers.files.spreadsheet_text import as_csv, kept_as_text
from rocauc_helpers.files.web_page import render_page
from rocauc_helpers.files.writing import HIDDEN, write_file
from rocauc_helpers.project.simulation import simulate
from rocauc_helpers.text import refusal, sentences, tr, tr_later, with_progress

from ..grading.roster import class_list, read_roster
from .notebook import blank_notebook

HAND_OUT, KEY, PAGE, SEED = OUTPUTS = "hand_out", "key.csv", "key.html", "seed.txt"
MOST_STUDENTS = 2000  # Each takes about a megabyte.
SHORT_SEED = 10**12


def write_project(roster: Path, output: Path, *, seed: int | None = None) -> str:
    """Write a folder for each student and the teacher's key, and say what to do with them."""
    students = [student.id or student.number for student in class_list(read_roster(roster)).students]
    folder_names = _folder_names(students, roster)
    if taken := [output / name for name in OUTPUTS if os.path.lexists(output / name)]:
        raise refusal("{path} exists, and a key is never replaced. Choose another folder.", path=taken[0])
    seed = secrets.randbits(128) if seed is None else seed
    output.mkdir(parents=True, exist_ok=True)
    with ctrl_c_postponed(), TemporaryDirectory(prefix=HIDDEN, dir=output) as unfinished:
        _write_all(folder_names, seed, Path(unfinished))
        for name in reversed(OUTPUTS):  # No case appears before its key.
            Path(unfinished, name).rename(output / name)
    written = tr_later("Cases written: {count}. Give each student only their own folder in {cases}.")
    return sentences(
        tr(written, count=len(folder_names), cases=output / HAND_OUT),
        tr("Keep {key}, {page} and {seed} to yourself.", key=output / KEY, page=PAGE, seed=SEED),
        tr("A student could guess so short a seed. For credit, leave out --seed.") if abs(seed) < SHORT_SEED else "",
    )


def _folder_names(students: list[str], roster: Path) -> dict[str, str]:
    """Each student's ID, and a name for their folder that is safe on any system."""
    if not 0 < len(students) <= MOST_STUDENTS:
        message = tr_later("{path} must list from 1 to {most} students, not {count}.")
        raise refusal(message, path=roster, most=MOST_STUDENTS, count=len(students))
    if not all(students):
        raise refusal("{path} has a student with no ID. Fill it in, or delete the row.", path=roster)
    owners: dict[str, str] = {}
    for student in students:
        name = re.sub(r"[^\w@.-]|^\.|\.$", "_", student)
        if owners.setdefault(name, student) != student:
            raise refusal("{one} and {other} would share a folder. Change one ID.", one=owners[name], other=student)
    return {student: name for name, student in owners.items()}


def _write_all(folder_names: dict[str, str], seed: int, folder: Path) -> None:
    # Slow on purpose, for anyone who tries seeds until they get their own case.
    secret = hashlib.pbkdf2_hmac("sha256", str(seed).encode(), b"rocauc project", 1_000_000)
    key: list[dict[str, Any]] = []
    for student, name in with_progress(list(folder_names.items()), tr("Drawing the cases")):
        case = simulate(hmac.digest(secret, student.encode(), "sha256"))
        own = folder / HAND_OUT / name
        own.mkdir(parents=True)
        for file, content in {"audit.ipynb": blank_notebook(case), **case.csv_files()}.items():
            write_file(own / file, content, protect=False)
        faults = " ".join(fault.id for fault in case.faults)
        row = {"student": student, "faults": faults, "verdict": case.verdict, "trade": case.buyer.trade.id}
        key.append(row | {"title": tr(case.buyer.trade.title), "answer": mistune.html(case.text("answer"))})
    table = [[kept_as_text(row["student"]), row["faults"], row["verdict"], row["trade"]] for row in key]
    write_file(folder / KEY, as_csv([["student", "faults", "verdict", "trade"], *table]), protect=False)
    write_file(folder / PAGE, render_page(Path(__file__).with_name("key.jinja"), cases=key).encode(), protect=False)
    write_file(folder / SEED, f"{seed}\n".encode(), protect=False)
