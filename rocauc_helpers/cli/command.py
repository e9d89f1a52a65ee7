"""The subcommands and their options. Each imports what it needs only when it runs, so `--help` is instant."""

import argparse
import io
import os
import signal
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from .. import __version__
from ..text import refusal, speaking, tr
from . import INTERRUPTED, report, start, teacher
from .language import language_option


def run(arguments: list[str] | None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Redirected on Windows, it has only the code page's letters.
    chosen, arguments = language_option().parse_known_args(arguments)
    with speaking(chosen.lang):
        _run(arguments)


def _run(arguments: list[str]) -> None:
    parser = _parser()
    options, others = parser.parse_known_args(arguments)
    if others and options.command != "start":
        parser.error(tr("unrecognized arguments: {arguments}", arguments=" ".join(others)))
    _use_this_environment()
    try:
        if options.command == "start":
            _start(options, others)
        else:
            with _ctrl_c_exits():
                print(report.run(options) if options.command == "report" else teacher.run(options))
    except (ValueError, OSError) as error:
        message = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
        sys.exit(f"rocauc {options.command}: {message}")


@contextmanager
def _ctrl_c_exits() -> Iterator[None]:
    """Libraries can swallow a KeyboardInterrupt, or turn it into an ImportError, so leave without raising one.

    Work that has something to tidy up first is inside `ctrl_c_postponed`.
    """
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _start(options: argparse.Namespace, others: list[str]) -> None:
    with _ctrl_c_exits():  # Only while copying: JupyterLab has its own way to stop.
        folder, lab_options = start.split_folder(others)
        if options.no_launch and lab_options:
            raise refusal(
                "{options} would go to JupyterLab, which --no-launch does not start.", options=" ".join(lab_options)
            )
        print(start.copy_course(folder, solutions=options.solutions), flush=True)
    if not options.no_launch:
        print(tr("Starting JupyterLab. Keep this window open, and press Ctrl+C twice to stop."), flush=True)
        start.launch_jupyterlab(folder, lab_options)


def _use_this_environment() -> None:
    """Make notebooks run on this Python with inline figures, whatever else the user has set up for Jupyter."""
    for variable, ours in [
        ("JUPYTER_PATH", str(Path(sys.prefix, "share", "jupyter"))),
        ("PATH", sysconfig.get_path("scripts")),
    ]:
        os.environ[variable] = os.pathsep.join(filter(None, [ours, os.environ.get(variable)]))
    os.environ.pop("MPLBACKEND", None)


def _parser() -> argparse.ArgumentParser:
    about = tr("A Jupyter course on CAP, ROC, AUC and PR-AUC.")
    parser = argparse.ArgumentParser(prog="rocauc", description=about, parents=[language_option()])
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    add_command = partial(commands.add_parser, parents=[language_option()])
    for add in (start.add_commands, report.add_commands, teacher.add_commands):
        add(add_command)
    return parser
