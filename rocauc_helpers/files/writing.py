"""Writing a file whole or not at all, and never at the cost of someone's work.

A hidden record beside each output holds its checksum. That is how a later run knows that nobody has edited it.
"""

import codecs
import errno
import hashlib
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from ..text import refusal, sentences, tr
from .interrupts import ctrl_c_postponed, stop_if_interrupted

WEB_PAGE = (".html", ".htm")
HIDDEN = ".rocauc-"  # How the names of records and of unfinished files begin.


def write_file(path: Path, content: bytes | Iterable[bytes], *, protect: bool = True, about: bytes = b"") -> str:
    """Replace the file with `content`, which may come in pieces. If that fails, the old file stays as it was.

    An old file that is not our own unedited output is kept under another name. The result is a sentence that says so,
    to show to the user, or else "". `protect=False` keeps neither that nor a record, as suits a file that is in git.

    `about` is a checksum of the data that the file describes. A file about other data is kept too, and replacing one
    about the same data is said.
    """
    check_writable(path)
    target = path.resolve()  # A link stays a link.
    with _naming(path), _unfinished_beside(target) as unfinished:
        with unfinished.open("wb") as file:
            if target.exists():
                _copy_rights(target, unfinished)
            for piece in [content] if isinstance(content, bytes) else content:
                file.write(piece)
                stop_if_interrupted()
            file.flush()
            os.fsync(file.fileno())  # Some disks admit only now that they are full.
        checksum = _checksum(unfinished)
        old = _checksum(target) if protect and target.exists() and target.stat().st_size else None
        is_precious = old not in (None, checksum) and _recorded(target) != [old, *about.split()]
        stop_if_interrupted()
        kept = target.rename(_free_name(target)) if is_precious else None
        try:
            unfinished.replace(target)
        except OSError:
            if kept:
                kept.rename(target)
            raise
        if protect:
            with suppress(OSError):  # With no record, the next run only keeps one copy too many.
                _record(target).unlink(missing_ok=True)
                _record(target).write_bytes(b" ".join([checksum, *about.split()]))
    if kept:
        return tr("The earlier {path} may hold someone's work, so it is kept as {kept}.", path=path, kept=kept)
    return tr("This replaces the earlier {path}, which was about the same data.", path=path) if old and about else ""


def check_writable(path: Path, *endings: str, header: str = "") -> None:
    """Fail now, and not after the long work. A file that does not begin with `header` was named by mistake."""
    if endings and path.suffix.lower() not in endings:
        raise refusal("This file's name must end in {ending}, which {path} does not.", ending=endings[0], path=path)
    with _naming(path):
        target = Path(os.path.realpath(path))
        if not target.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, tr("There is no folder {folder}", folder=target.parent))
        if os.path.lexists(target):
            if not target.is_file():
                raise OSError(errno.EINVAL, tr("It is not an ordinary file"))
            with target.open("r+b") as file:  # Fails if it is read-only, or if Excel has it open.
                first_line = file.readline(1000).removeprefix(codecs.BOM_UTF8)
            if first_line and not first_line.startswith(header.encode()):
                raise refusal("{path} exists and holds something else. Rename it, or choose another name.", path=path)
        with _unfinished_beside(target):
            pass


def is_our_output(path: Path) -> bool:
    """Whether `write_file` wrote this file, and nobody has changed it since."""
    recorded = _recorded(Path(os.path.realpath(path)))
    return bool(recorded) and path.is_file() and recorded[0] == _checksum(path)


def remove_our_output(path: Path) -> None:
    """Remove the file and its record, unless someone has changed it."""
    if is_our_output(path):
        path.unlink()
        _record(path).unlink(missing_ok=True)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """The system's own error names no file, or the unfinished one."""
    try:
        yield
    except OSError as error:
        message = tr("Cannot write {path}: {reason}.", path=path, reason=error.strerror or error)
        if isinstance(error, PermissionError):
            advice = tr("Check that no spreadsheet has it open, and that neither it nor its folder is read-only.")
            message = sentences(message, advice)
        raise type(error)(message) from error


@contextmanager
def _unfinished_beside(target: Path) -> Iterator[Path]:
    """In the same folder, because only there does renaming take a single step."""
    unfinished = target.with_name(f"{HIDDEN}{secrets.token_hex(6)}.part")
    with ctrl_c_postponed():
        unfinished.touch(exist_ok=False)
        try:
            yield unfinished
        finally:
            unfinished.unlink(missing_ok=True)


def _copy_rights(old: Path, new: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # Anyone may keep the group, but only an administrator the owner.
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)
    with suppress(OSError):  # A memory stick has no rights to set.
        shutil.copymode(old, new)


def _checksum(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest().encode()


def _record(path: Path) -> Path:
    return path.with_name(f"{HIDDEN}{path.name}.sha256")


def _recorded(path: Path) -> list[bytes]:
    with suppress(OSError):
        return _record(path).read_bytes().split()
    return []


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}_kept_{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
