"""`rocauc project`."""

import argparse
from collections.abc import Callable
from pathlib import Path

from ..text.languages import tr


def add_commands(add_command: Callable[..., argparse.ArgumentParser]) -> None:
    project = add_command(
        "project",
        help=tr("give each student a vendor's model to audit"),
        description=tr("Write a simulated case for each student on ROSTER, and a key for the teacher."),
    )
    project.add_argument("roster", type=Path, metavar="ROSTER", help=tr("the class list or gradebook, as CSV or xlsx"))
    project.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER", help=tr("where to write them"))
    project.add_argument("--seed", type=int, metavar="N", help=tr("repeat the run whose seed.txt holds this number"))
    project.set_defaults(run=_project)


def _project(options: argparse.Namespace) -> str:
    from rocauc_teacher.project.class_cases import write_project

    return write_project(options.roster, options.output, seed=options.seed)
