"""The teacher's commands: `grade`, `term`, `project` and `site`."""

import argparse
import pkgutil
import re
from collections.abc import Callable
from pathlib import Path

from ..files.course import COURSE
from ..text import tr

# Each is loaded only when it is asked for, and takes the command's options by name.
TOOLS = {
    "grade": "rocauc_teacher.grading.folder:grade_folder",
    "term": "rocauc_teacher.grading.term:join_term",
    "project": "rocauc_teacher.project.class_cases:write_project",
    "site": "rocauc_teacher.site.site:write_site",
}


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

    about = tr("join the weeks' marks into one sheet")
    term = add_command("term", help=about, description=about)
    term.add_argument("weeks", type=Path, nargs="+", metavar="MARKS", help=tr("each week's grades.csv"))
    term.add_argument("-o", "--output", type=Path, default="term.csv", metavar="FILE", help=default)

    project = add_command(
        "project",
        help=tr("give each student a vendor's model to audit"),
        description=tr("Write a simulated case for each student on ROSTER, and a key for the teacher."),
    )
    project.add_argument("roster", type=Path, metavar="ROSTER", help=tr("the class list or gradebook, as CSV or xlsx"))
    project.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER", help=tr("where to write them"))
    project.add_argument("--seed", type=int, metavar="N", help=tr("repeat the run whose seed.txt holds this number"))

    site = add_command(
        "site",
        help=tr("build the course as a static web site, with its slides"),
        description=tr(
            "Run the lessons and the lecture, without changing them, and write a site that needs no Python "
            "to read. The solutions are never published."
        ),
    )
    site.add_argument(
        "course", type=Path, nargs="?", default=COURSE, metavar="COURSE", help=tr("your own copy's folder")
    )
    site.add_argument("-o", "--output", type=Path, default="site", metavar="FOLDER", help=default)
    site.add_argument(
        "--url", metavar="ADDRESS", help=tr("where the site will be, so that its notebooks work on Colab")
    )


def run(options: argparse.Namespace) -> str:
    """Return what the tool has to tell the user."""
    arguments = {name: value for name, value in vars(options).items() if name not in ("command", "lang")}
    return pkgutil.resolve_name(TOOLS[options.command])(**arguments)


def seconds(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise argparse.ArgumentTypeError(tr("must be a number of seconds above 0, not {text}", text=text))
    return float(text)


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(tr("must be 1 or more, not {text}", text=text))
    return int(text)


def exercises(text: str) -> list[int]:
    spans = [re.fullmatch(r"\s*([1-9]\d?)(?:\s*-\s*([1-9]\d?))?\s*", part) for part in text.split(",")]
    numbers = [range(int(span[1]), int(span[2] or span[1]) + 1) if span else () for span in spans]
    if not all(numbers):
        raise argparse.ArgumentTypeError(tr("must be numbers such as 1,2,3 or 1-3,6, not {text}", text=text))
    return sorted(set().union(*numbers))
