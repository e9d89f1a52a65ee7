"""Writing the site into a folder, at no cost to anything there that is not our own unedited output."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from rocauc_helpers.files.writing import HIDDEN, check_writable, remove_our_output, write_file
from rocauc_helpers.text import refusal

NAMES = f"{HIDDEN}site.txt"  # The site's files. Any other, such as a CNAME, is left alone.


def check_folder(folder: Path) -> None:
    """Fail now, and not after the long work."""
    if folder.is_file():
        raise refusal("{folder} is not a folder. Choose another name for the site.", folder=folder)
    if any(folder.glob("[!.]*")) and not (folder / NAMES).exists():
        raise refusal(
            "{folder} holds other files, or the site of an earlier release. Choose a new or an empty folder.",
            folder=folder,
        )
    check_writable(folder / NAMES if folder.exists() else folder)


def write_folder(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Write `files`, and remove those of an earlier site that this one lacks. Say which edited ones were set aside."""
    folder.mkdir(exist_ok=True)
    old = set((folder / NAMES).read_text(encoding="utf-8").splitlines()) if (folder / NAMES).exists() else set()
    _write_names(folder, old | set(files))  # First, so that the next run can finish one that is stopped halfway.
    said = []
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        said.append(write_file(folder / name, content))
    for name in old - set(files):
        remove_our_output(folder / name)
    _write_names(folder, files)
    return list(filter(None, said))


def _write_names(folder: Path, names: Iterable[str]) -> None:
    write_file(folder / NAMES, "\n".join(sorted(names)).encode(), protect=False)
