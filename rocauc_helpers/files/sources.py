"""Get a file's name and bytes from a path, an upload or an open file, within the size limit."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Any

from ..text import refusal, tr, tr_later

Source = str | os.PathLike[str] | IO[bytes] | Mapping[str, Any] | Sequence[Mapping[str, Any]]

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
MAX_BYTES = 1_000_000_000
# How other formats begin.
_FORMATS = {
    "gzip": rb"\x1f\x8b",
    tr_later("bzip2 or xz"): rb"BZh\d1AY|\xfd7zXZ",
    tr_later("Parquet or Feather"): rb"(PAR1|ARROW1)[\0-\x08\x0e-\x1f]",
    tr_later("JSON or JSON Lines"): rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*[\[{])',
    "PDF": rb"%PDF-",
    tr_later("PNG or JPEG"): rb"\x89PNG|\xff\xd8\xff",
}


def read_source(source: Source) -> tuple[str, bytes]:
    """The name and the content of a path, a `FileUpload.value`, one entry of it, or a binary file."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if not path.is_file():
            raise FileNotFoundError(
                tr("There is no file {file!r}. The current folder is {folder}.", file=str(path), folder=Path.cwd())
            )
        check_size(path.name, path.stat().st_size)
        return path.name, path.read_bytes()
    if isinstance(source, tuple | list):
        if len(source) != 1:
            raise refusal("The upload holds {count} files. Upload one file, then run this again.", count=len(source))
        return read_source(source[0])
    if isinstance(source, Mapping) and {"name", "content"} <= source.keys():
        check_size(source["name"], len(source["content"]))
        return source["name"], bytes(source["content"])
    if hasattr(source, "read") and isinstance(source.read(0), bytes):
        name = Path(str(getattr(source, "name", tr("the file")))).name
        if hasattr(source, "seekable") and source.seekable() and hasattr(source, "seek"):
            check_size(name, source.seek(0, os.SEEK_END))
            source.seek(0)  # A notebook cell that runs twice must read the whole file twice.
        content = source.read(MAX_BYTES + 1)
        check_size(name, len(content))
        return name, content
    message = tr_later("Cannot read a {kind}. Pass a path, a FileUpload's .value, or a file opened with 'rb'.")
    raise TypeError(tr(message, kind=type(source).__name__))


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        message = tr_later(
            "{name} holds {size:,} bytes, and the limit is {limit:,}. Keep only the label and score columns, or "
            "count the positives and negatives at each score where the data lives (GROUP BY score) and pass the "
            "counts to Sweep.from_counts."
        )
        raise refusal(message, name=name, size=size, limit=MAX_BYTES)


def check_format(content: bytes) -> None:
    """Refuse an empty file or another format, which would otherwise be blamed on its encoding or its header."""
    if not content:
        raise refusal("the file is empty.")
    if kind := next((kind for kind, start in _FORMATS.items() if re.match(start, content)), None):
        raise refusal(
            "this is a {kind} file, not CSV or xlsx. Export the table in one of those. Or, if pandas can read the "
            "file, pass the columns of its DataFrame to sweep_thresholds.",
            kind=tr(kind),
        )
