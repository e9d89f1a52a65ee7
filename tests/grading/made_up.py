"""Grades and runs that need no kernel."""

import hashlib
import json
import re

from homework.course import cell_with, read

from rocauc_helpers.homework.cells import Written
from rocauc_teacher.grading.marking import Grade
from rocauc_teacher.grading.matching import match
from rocauc_teacher.grading.results import combine
from rocauc_teacher.grading.running import Run
from rocauc_teacher.grading.written_marks import SavedMark

NAME = "01_cap_curve"


def checked(points):
    answer = {"name": "share_of_four", "points": points, "possible": 4, "hints": {}, "mistake": ""}
    answers = [answer | {"given": "", "expected": ""}]
    return {"answers": answers, "attempted": True, "fits_practice": False, "tables": {}}


def grade(student, points=3, file=None, written=None):
    """One whose exercise 1 alone was set, which is out of 4."""
    text = None if written is None else Written("", written, written)
    return Grade(file or "work.ipynb", student, NAME, version=1, exercises={1: checked(points)}, written=text)


def results_of(grades, members=None, saved=None):
    return combine(grades, match(grades, members), saved or {})


def marked_now(result, mark, comment="", time=2):
    """What the marking page saves."""
    key, author = next(iter(result.written.keys.items()))
    return {key: SavedMark(author, mark, comment, time)}


def marked_by_release(author, words, mark, comment=""):
    """What release 0.2 saved."""
    key = hashlib.sha256(json.dumps([f"{NAME}/{author}", 1, words.split()]).encode()).hexdigest()[:20]
    return {key: SavedMark(f"{NAME}/{author}", mark, comment, 1)}


def notebook(student, points, name=NAME, written=""):
    """For `pretend_to_run`."""
    work = read("homework", name)
    cell_with(work, "student_id =").source = f"student_id = {student!r}  # {points}"
    cell_with(work, "Double-click here").source = written
    return work


def pretend_to_run(submissions, **_):
    found = [re.search(r"student_id = '(.*)'  # (\d)", "\n".join(each.code.values())) for each in submissions]
    return [Run(each[1].upper(), [checked(int(each[2])), *[checked(0)] * 4]) for each in found]
