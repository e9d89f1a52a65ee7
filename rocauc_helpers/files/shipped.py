"""Telling a file that is still as some release handed it out from one that has been worked on.

`rocauc start` notes in each folder what it handed out, so a new release needs no upkeep here. shipped.json lists
what the two releases before that handed out, and never changes.
"""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from .writing import HIDDEN

NOTED = f"{HIDDEN}shipped.json"
Version = list[str]  # A digest of each cell of a notebook, or one of any other file.
Versions = dict[str, list[Version]]  # By language and name, as in "ja/homework/03_auc.ipynb".


def version_of(content: bytes) -> Version:
    """Running and saving a notebook leaves this as it is, though it adds outputs and often an empty cell."""
    try:
        parts = [_written(cell) for cell in json.loads(content)["cells"] if "".join(cell["source"]).strip()]
    except (ValueError, LookupError, TypeError, AttributeError):
        parts = [content.replace(b"\r\n", b"\n")]  # As git checks text out on Windows.
    return [hashlib.sha256(part).hexdigest()[:10] for part in parts]


def noted_in(folder: Path) -> Versions:
    """A note that is missing or damaged vouches for nothing."""
    with suppress(OSError, ValueError, AttributeError, TypeError):
        return {name: list(map(list, noted)) for name, noted in json.loads((folder / NOTED).read_bytes()).items()}
    return {}


def shipped_to(folder: Path) -> Versions:
    """Every version that we may have put in this folder, newest first."""
    noted, earlier = noted_in(folder), json.loads(Path(__file__).with_suffix(".json").read_bytes())
    return {name: noted.get(name, []) + earlier.get(name, []) for name in noted | earlier}


def _written(cell: dict) -> bytes:
    about = cell.get("metadata", {})
    settings = about.get("tags"), about.get("slideshow", {}).get("slide_type"), about.get("alt")
    return json.dumps([cell["cell_type"], "".join(cell["source"]), *filter(None, settings)]).encode()
