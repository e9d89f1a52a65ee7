"""`rocauc start`: copy the course to a working folder and open JupyterLab there."""

import argparse
import json
import os
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..files.course import COURSE, check_outside, edition, language_of
from ..files.shipped import NOTED, noted_in, shipped_to, version_of
from ..files.writing import write_file
from ..text import ENGLISH, LANGUAGES, current_language, refusal, tr, tr_later
from .language import set_jupyterlab_language

DEFAULT_FOLDER = "rocauc-course"
FIRST_LESSON = "00_start_here.ipynb"
# An upload travels as one message, and Jupyter drops one over its limit (10 MiB by default) without a word.
MAX_MESSAGE_BYTES = 256 * 2**20


def add_commands(add_command: Callable[..., argparse.ArgumentParser]) -> None:
    # FOLDER is not declared, because argparse would take the 9999 of `--port 9999` for it.
    begin = add_command(
        "start",
        help=tr("copy the course to a folder and open it in JupyterLab"),
        usage=tr("%(prog)s [FOLDER] [--lang ja] [--solutions] [--no-launch] [JupyterLab's options]"),
        description=tr(
            "Copy the course to FOLDER (default: {folder}) and open JupyterLab there. "
            "Your work is never overwritten. Other options, such as --port 9999 or --no-browser, go to JupyterLab.",
            folder=default_folder(),
        ),
        allow_abbrev=False,
    )
    begin.add_argument("--solutions", action="store_true", help=tr("copy the homework's solutions too"))
    begin.add_argument("--no-launch", action="store_true", help=tr("only copy"))


def default_folder() -> str:
    """Each language has its own, since the files have the same names."""
    return DEFAULT_FOLDER if current_language() == ENGLISH else f"{DEFAULT_FOLDER}-{current_language()}"


def course_files(source: Path, *, solutions: bool) -> dict[str, Path]:
    """The files that a learner gets, by their names in the copy."""
    if not source.is_dir():
        raise FileNotFoundError(
            tr("The course's notebooks are missing from {folder}. Install the package again.", folder=source)
        )
    left_out = {"__pycache__", *LANGUAGES} | (set() if solutions else {"solutions"})
    files = [path.relative_to(source) for path in sorted(source.rglob("*")) if path.is_file()]
    wanted = [file for file in files if not any(part in left_out or part.startswith(".") for part in file.parts)]
    return {file.as_posix(): source / file for file in wanted}


def copy_course(folder: Path, *, solutions: bool) -> str:
    """Bring `folder` up to date in the current language, at no cost to anyone's work, and say what was done."""
    files = course_files(edition(current_language(), COURSE), solutions=solutions)
    _check_folder(folder, list(files))
    folder.mkdir(parents=True, exist_ok=True)
    shipped, noted = shipped_to(folder), noted_in(folder)
    aside = folder / "replaced" / time.strftime("%Y-%m-%d_%H%M%S")
    copied, replaced, outdated = [], [], []
    for name, source in files.items():
        target, content, key = folder / name, source.read_bytes(), f"{current_language()}/{name}"
        newest = version_of(content)
        if not os.path.lexists(target):
            _write(target, content)
            copied.append(name)
        elif target.is_file():
            held = version_of(target.read_bytes())
            origin = min([newest, *shipped.get(key, [])], key=lambda version: len(set(version) ^ set(held)))
            if held == origin != newest and _may_replace(name, target):
                _write(aside / name, target.read_bytes())  # Its outputs may be results on the learner's own data.
                _write(target, content)
                replaced.append(name)
            elif origin != newest:
                outdated.append(name)
        if newest not in noted.setdefault(key, []):
            noted[key].insert(0, newest)
    if noted != noted_in(folder):
        _write(folder / NOTED, json.dumps(noted).encode())

    lists = {
        tr("Copied:"): copied,
        tr("Updated, as you had not edited them. The old copies are in {folder}:", folder=aside): replaced,
        tr("Left untouched, but there is a newer version. To see it, rename your copy and start again:"): outdated,
    }
    lines = ["\n  ".join([heading, *names]) for heading, names in lists.items() if names]
    return "\n".join([tr("The course is in {folder}", folder=folder.resolve()), *lines])


def split_folder(arguments: list[str]) -> tuple[Path, list[str]]:
    """Tell FOLDER from JupyterLab's options: 9999 in `--port 9999` is a value, `mine` in `--no-browser mine` is not."""
    from jupyterlab.labapp import LabApp

    folders, options = [], []
    awaiting_value = False
    for argument in arguments:
        if awaiting_value or argument.startswith("-"):
            options.append(argument)
            awaiting_value = not awaiting_value and "=" not in argument and argument.lstrip("-") not in LabApp.flags
        else:
            folders.append(argument)
    if len(folders) > 1:
        raise refusal(
            "Expected one folder but got {folders}. Put quotes around a name that has spaces.", folders=folders
        )
    return Path(folders[0] if folders else default_folder()).expanduser(), options


def launch_jupyterlab(folder: Path, options: list[str]) -> None:
    """Serve `folder` until stopped. Our settings are only defaults: the user's options and Jupyter config win."""
    from jupyterlab.labapp import LabApp
    from traitlets.config import Config

    set_jupyterlab_language()
    defaults = Config({"ServerApp": {"allow_root": True}, "LabApp": {"default_url": f"/lab/tree/{FIRST_LESSON}"}})
    if os.name != "nt":  # Jupyter may start a login shell, which resets PATH and so loses the `rocauc` command.
        defaults.ServerApp.terminado_settings = {"shell_command": [os.environ.get("SHELL") or "sh"]}
    server = LabApp.initialize_server([str(folder.resolve()), *options], config=defaults)
    server.web_app.settings.setdefault("websocket_max_message_size", MAX_MESSAGE_BYTES)
    os.chdir(folder)  # JupyterLab's terminal opens here.
    server.start()


def _check_folder(folder: Path, names: list[str]) -> None:
    check_outside(folder, COURSE)
    if folder.is_file():
        raise refusal("{folder} is a file. Name the folder to copy the course to, or leave it out.", folder=folder)
    held = _language_of_copy([folder / name for name in names if name.endswith(".ipynb")])
    if held != current_language():
        message = tr_later(
            "{folder} already holds the course in another language ({language}), so nothing was copied. "
            "To open that copy, give --lang {code}. For this language, name another folder."
        )
        raise refusal(message, folder=folder, language=LANGUAGES[held], code=held)


def _language_of_copy(notebooks: list[Path]) -> str:
    """That of most of the notebooks, since a learner may have changed one. With none to read, it is ours."""
    votes = Counter({current_language(): 0})
    for path in notebooks:
        with suppress(OSError, ValueError, LookupError, TypeError):
            votes[language_of(json.loads(path.read_bytes()))] += 1
    return votes.most_common(1)[0][0]


def _may_replace(name: str, copy: Path) -> bool:
    """Not a homework, which a class may be in the middle of, nor its solution."""
    return not name.startswith(("homework/", "solutions/")) and not copy.is_symlink() and os.access(copy, os.W_OK)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, content, protect=False)  # It is the learner's from now on.
