"""`rocauc grade` and `rocauc term`."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path

from ..text.languages import tr


def add_commands(add_command: Callable[..., argparse.ArgumentParser]) -> None:
    default = tr("default: %(default)s")
    grade = add_command(
        "grade",
        help=tr("mark a class's homework, and write feedback"),
        description=tr("Run and mark every notebook in SUBMISSIONS. Each is confined to a scratch folder of its own."),
    )
    grade.add_argument("submissions", type=Path, metavar="SUBMISSIONS", help=tr("the platform's zip, or a folder"))
    grade.add_argument("-o", "--output", type=Path, default="grades.csv", metavar="FILE", help=default)
    grade.add_argument("--roster", type=Path, metavar="FILE", help=tr("the class list or gradebook, as CSV or xlsx"))
    grade.add_argument("--encoding", metavar="NAME", help=tr("the roster's encoding, such as cp932 or utf-16"))
    grade.add_argument("--sheet", metavar="NAME", help=tr("the roster's sheet, if its workbook has several"))
    grade.add_argument("--column", metavar="TITLE", help=tr("the roster's column to put the marks in"))
    grade.add_argument(
        "--exercises", type=exercises, metavar="1,2,3", help=tr("those that were set; 6 is the written one")
    )
    grade.add_argument("--timeout", type=seconds, metavar="SECONDS", help=tr("the time limit for each cell"))
    grade.add_argument("--jobs", type=count, metavar="N", help=tr("how many notebooks to run at once"))
    trust = tr("run students' code unconfined, with all your rights")
    grade.add_argument("--trust-submissions", action="store_true", help=trust)
    grade.set_defaults(run=_grade)

    about = tr("join the weeks' marks into one sheet")
    term = add_command("term", help=about, description=about)
    term.add_argument("weeks", type=Path, nargs="+", metavar="MARKS", help=tr("each week's grades.csv"))
    term.add_argument("-o", "--output", type=Path, default="term.csv", metavar="FILE", help=default)
    term.set_defaults(run=_term)


def _grade(options: argparse.Namespace) -> str:
    from rocauc_teacher.grading.folder import grade_folder

    names = ["timeout", "jobs", "roster", "encoding", "sheet", "column", "exercises", "trust_submissions"]
    return grade_folder(options.submissions, options.output, **{name: getattr(options, name) for name in names})


def _term(options: argparse.Namespace) -> str:
    from rocauc_teacher.grading.term import join_term

    return join_term(options.weeks, options.output)


def seconds(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise argparse.ArgumentTypeError(tr("must be a number of seconds above 0, not {text}", text=text))
    return float(text)


def exercises(text: str) -> list[int]:
    spans = [re.fullmatch(r"\s*([1-9]\d?)(?:\s*-\s*([1-9]\d?))?\s*", part) for part in text.split(",")]
    numbers = [range(int(span[1]), int(span[2] or span[1]) + 1) if span else () for span in spans]
    if not all(numbers):
        raise argparse.ArgumentTypeError(tr("must be numbers such as 1,2,3 or 1-3,6, not {text}", text=text))
    return sorted(set().union(*numbers))


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(tr("must be 1 or more, not {text}", text=text))
    return int(text)
