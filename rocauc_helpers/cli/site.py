"""`rocauc site`."""

import argparse
from collections.abc import Callable
from pathlib import Path

from ..files.course import COURSE
from ..text.languages import tr


def add_commands(add_command: Callable[..., argparse.ArgumentParser]) -> None:
    default = tr("default: %(default)s")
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
    site.set_defaults(run=_site)


def _site(options: argparse.Namespace) -> str:
    from rocauc_teacher.site.site import write_site

    return write_site(options.output, course=options.course, url=options.url)
