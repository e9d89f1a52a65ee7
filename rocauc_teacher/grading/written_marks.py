"""The teacher's marks for written answers, which come back from the marking page as files.

We only ever read those files. A mark belongs to a person and their very words, and the latest one counts.
"""

import glob
import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rocauc_helpers.homework.cells import WRITTEN_POINTS
from rocauc_helpers.homework.questions import plain_text
from rocauc_helpers.text import Note, refusal, tr_later

from .marking import Grade
from .matching import Owner

POSSIBLE_MARKS = [half / 2 for half in range(2 * WRITTEN_POINTS + 1)]


@dataclass(frozen=True)
class SavedMark:
    author: str
    mark: float | None
    comment: str
    time: int  # Milliseconds, by the browser's clock.


@dataclass(frozen=True)
class WrittenMark:
    """`keys` has each key under which this answer's mark may be saved, with its author. New marks take the first."""

    keys: dict[str, str]
    mark: float | None = None
    comment: str = ""
    note: Note | None = None


def marks_files(output: Path) -> list[Path]:
    return sorted(output.parent.glob(f"{glob.escape(output.stem)}_marks*.json"))


def read_marks(files: Sequence[Path]) -> dict[str, SavedMark]:
    marks: dict[str, SavedMark] = {}
    for path in files:
        try:
            for key, saved in json.loads(path.read_bytes())["marks"].items():
                given = SavedMark(str(saved["author"]), saved["mark"], str(saved["comment"]), int(saved["time"]))
                if given.mark not in [None, *POSSIBLE_MARKS]:
                    raise ValueError(given.mark)
                if key not in marks or given.time >= marks[key].time:
                    marks[key] = given
        except (ValueError, LookupError, TypeError, AttributeError):
            raise refusal(
                "{path} is damaged, or is not as the marking page saved it. Move it away, and save the marks again.",
                path=path,
            ) from None
    return marks


def find_marks(grades: Sequence[Grade], owners: Sequence[Owner], saved: dict[str, SavedMark]) -> list[WrittenMark]:
    same_id = defaultdict(list)
    for grade, owner in zip(grades, owners, strict=True):
        same_id[grade.homework, grade.student].append((grade, owner.person or grade.file))
    all_keys = []
    for grade, owner in zip(grades, owners, strict=True):
        rivals = [each for each, who in same_id[grade.homework, grade.student] if who != (owner.person or grade.file)]
        all_keys.append(_keys(grade, owner, rivals))
    in_use = {key for keys in all_keys for key in keys}
    unused = [each for key, each in saved.items() if key not in in_use and each.mark is not None]
    return [_find(grade, keys, saved, unused) for grade, keys in zip(grades, all_keys, strict=True)]


def _keys(grade: Grade, owner: Owner, rivals: Sequence[Grade]) -> dict[str, str]:
    """A mark stays with its author when an ID or a roster is added. `rivals` are others' files with its typed ID."""
    if not grade.written:
        return {}
    sender = owner.sender and f"{owner.sender.platform} {owner.sender.number}"
    names = [sender, owner.id, None if rivals else grade.student, grade.file]
    authors = [(f"from {name}", grade.written.answer) for name in names if name]
    # Release 0.1 knew an author by the typed ID alone, which a copy shares.
    words = grade.written.all_added
    is_shared = any(each.written and each.written.all_added.split() == words.split() for each in rivals)
    if grade.student and (owner.id == grade.student or not is_shared):
        authors.append((grade.student, words))
    authors.append((grade.file, words))
    keys = {}
    for name, text in authors:
        author = f"{grade.homework}/{name}"
        keys[hashlib.sha256(json.dumps([author, grade.version, text.split()]).encode()).hexdigest()[:20]] = author
    return keys


def _find(grade: Grade, keys: dict[str, str], saved: dict[str, SavedMark], unused: list[SavedMark]) -> WrittenMark:
    """An empty answer earns 0 without waiting for the teacher, who may still say otherwise."""
    given = _latest([saved[key] for key in keys if key in saved])
    comment = given.comment if given else ""
    if given and given.mark is not None:
        return WrittenMark(keys, given.mark, comment)
    if earlier := _latest([each for each in unused if each.author in keys.values()]):
        message = tr_later("The written answer has changed since you gave it {mark:g}, so mark it again.")
        if earlier.comment:
            message = tr_later(
                "The written answer has changed since you gave it {mark:g}, so mark it again. Your comment was: {said}"
            )
        note = Note("changed", message, mark=earlier.mark, said=plain_text(earlier.comment))
        return WrittenMark(keys, None, comment, note)
    return WrittenMark(keys, 0 if grade.written and not grade.written.answer else None, comment)


def _latest(marks: list[SavedMark]) -> SavedMark | None:
    return max(marks, key=lambda each: each.time, default=None)
