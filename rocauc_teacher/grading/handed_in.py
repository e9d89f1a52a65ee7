"""Listing the files that a class handed in, from a folder or a platform's zip. A zip is read, and never unpacked."""

import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rocauc_helpers.files.writing import HIDDEN, is_our_output
from rocauc_helpers.text import Note, current_language, refusal, tr_later

MAX_MEGABYTES = 200
MAX_ZIP_FILES = 5000
MAX_ZIP_GIGABYTES = 5
CLUTTER = re.compile(
    r"\.ipynb_checkpoints|\.virtual_documents|\.git|__MACOSX|__pycache__|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini"
    rf"|{re.escape(HIDDEN)}.*\.(sha256|part|json|lock)"
)


class Ungradable(Exception):
    """A file that cannot be given marks. `language` is its own, if it is a notebook."""

    def __init__(self, message: str, status: str = "unreadable", language: str = "", **values: object) -> None:
        self.note = Note("unmarked", message, **values)
        self.status, self.language = status, language or current_language()
        super().__init__(str(self.note))


@dataclass(frozen=True)
class HandedIn:
    name: str  # The path inside the folder or the zip.
    read: Callable[[], bytes]


@contextmanager
def handed_in(source: Path, *, leave_out: list[Path]) -> Iterator[list[HandedIn]]:
    """Every file at any depth, except litter, the grader's own outputs and the teacher's files in `leave_out`."""
    if source.is_dir():
        ours = {path.resolve() for path in leave_out}
        paths = [path for path in _walk(source) if Path(os.path.realpath(path)) not in ours and not is_our_output(path)]
        yield [HandedIn(printable(path.relative_to(source).as_posix()), partial(read_file, path)) for path in paths]
        return
    with _open_zip(source) as archive:
        members = [each for each in archive.infolist() if not each.is_dir()]
        _check_zip(source, members)
        members = [each for each in members if not any(map(CLUTTER.fullmatch, re.split(r"[/\\]", each.filename)))]
        members.sort(key=lambda member: member.filename)
        yield [HandedIn(printable(each.filename), partial(_read_member, archive, each)) for each in members]


def printable(text: str) -> str:
    """Join the accents that macOS splits off, and spell out control codes and the bytes of a badly unzipped name."""
    characters = unicodedata.normalize("NFC", text)
    return "".join(ascii(each)[1:-1] if unicodedata.category(each) in ("Cc", "Cs") else each for each in characters)


def read_file(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise Ungradable("This link or folder cannot be followed. Put a copy in its place.")
        _check_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise Ungradable("The file cannot be opened: {cause}.", cause=error.strerror) from error


def _walk(folder: Path) -> list[Path]:
    found: list[Path] = []
    # A folder that cannot be entered is listed too, so that it gets a row and is not passed over in silence.
    for parent, folders, files in os.walk(folder, onerror=lambda error: found.append(Path(error.filename))):
        folders[:] = [name for name in folders if not CLUTTER.fullmatch(name)]
        found.extend(Path(parent, name) for name in files if not CLUTTER.fullmatch(name))
        found.extend(Path(parent, name) for name in folders if Path(parent, name).is_symlink())
    return sorted(found)


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path, metadata_encoding="utf-8")
    except UnicodeError:
        raise refusal("The file names in {path} are not in UTF-8. Unzip it, and give the folder.", path=path) from None
    except (FileNotFoundError, zipfile.BadZipFile):
        raise refusal(
            "{path} is not a folder or a whole zip file. Give the platform's download, or a folder of notebooks.",
            path=path,
        ) from None


def _check_zip(path: Path, members: list[zipfile.ZipInfo]) -> None:
    if len(members) > MAX_ZIP_FILES:
        message = tr_later("{path} holds {count:,} files, and the limit is {limit:,}. Grade it in parts.")
        raise refusal(message, path=path, count=len(members), limit=MAX_ZIP_FILES)
    if sum(member.file_size for member in members) > MAX_ZIP_GIGABYTES * 10**9:
        message = tr_later("{path} unpacks to more than the limit of {limit} GB. Grade it in parts.")
        raise refusal(message, path=path, limit=MAX_ZIP_GIGABYTES)


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    _check_size(member.file_size)
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # With no size, a member that understates it could fill memory.
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise Ungradable(
            "It is damaged in the zip, has a password, or is packed in an unusual way. Unzip it and grade again."
        ) from error


def _check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 10**6:
        raise Ungradable("It is larger than {limit} MB, so clear its outputs and save it again.", limit=MAX_MEGABYTES)
