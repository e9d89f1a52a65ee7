"""Writing the site into a folder, at no cost to anything there that is not our own unedited output.

A hidden record lists the checksums of what we wrote. Other files, such as a CNAME, are left alone.
"""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from rocauc_helpers.files.writing import HIDDEN, check_writable, write_file
from rocauc_helpers.text.languages import tr

RECORD = f"{HIDDEN}site.json"
Record = dict[str, list[str]]  # A file has two checksums while a new site replaces an old one.


def check_folder(folder: Path) -> None:
    """Fail now, and not after the long work."""
    if not os.path.lexists(folder):
        check_writable(folder)
        return
    if not folder.is_dir():
        raise ValueError(tr("{folder} is not a folder. Choose another name for the site.", folder=folder))
    record = _read_record(folder)
    if not record and any(folder.glob("[!.]*")):
        raise ValueError(
            tr("{folder} holds files that are no site of ours. Choose a new or an empty folder.", folder=folder)
        )
    _refuse_to_replace(folder, record)
    for name in (RECORD, *record):
        if (folder / name).parent.is_dir():
            check_writable(folder / name)


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write `files`, and remove those of an earlier site that this one lacks."""
    old = _read_record(folder)
    new = {name: [_checksum(content)] for name, content in files.items()}
    both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
    _refuse_to_replace(folder, both)
    folder.mkdir(exist_ok=True)
    _write_record(folder, both)  # First, so that the next run can finish one that is stopped halfway.
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_file(folder / name, content, protect=False)
    for name in old.keys() - new.keys():
        (folder / name).unlink(missing_ok=True)
    _write_record(folder, new)


def _refuse_to_replace(folder: Path, record: Record) -> None:
    for name, checksums in record.items():
        path = folder / name
        stays_inside = Path(os.path.realpath(path)) == folder.resolve() / name  # Not so behind a link, or "..".
        is_ours = not path.exists() or (path.is_file() and _checksum(path.read_bytes()) in checksums)
        if not (stays_inside and is_ours):
            raise ValueError(
                tr("{path} may hold someone's work. Move it away, or choose another folder for the site.", path=path)
            )


def _read_record(folder: Path) -> Record:
    """A record that is missing or damaged vouches for nothing."""
    with suppress(FileNotFoundError, ValueError, AttributeError, TypeError):
        return {name: list(checksums) for name, checksums in json.loads((folder / RECORD).read_bytes()).items()}
    return {}


def _write_record(folder: Path, record: Record) -> None:
    write_file(folder / RECORD, json.dumps(record, indent=0).encode(), protect=False)


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
