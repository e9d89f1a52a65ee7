"""The teacher's marks for written answers, which come back from the marking page as files.

We only ever read those files. A mark belongs to the very words that it was given for, and the latest one counts.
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
from rocauc_helpers.text.languages import LANGUAGES, sentences, speaking, tr

from .grades import Grade
from .wording import written_question

POSSIBLE_MARKS = [half / 2 for half in range(2 * WRITTEN_POINTS + 1)]


@dataclass(frozen=True)
class WrittenMark:
    author: str
    mark: float | None
    comment: str
    time: int  # Milliseconds, by the browser's clock.


def marks_files(output: Path) -> list[Path]:
    return sorted(output.parent.glob(f"{glob.escape(output.stem)}_marks*.json"))


def read_marks(files: Sequence[Path]) -> dict[str, WrittenMark]:
    marks: dict[str, WrittenMark] = {}
    for path in files:
        try:
            for key, saved in json.loads(path.read_bytes())["marks"].items():
                given = WrittenMark(str(saved["author"]), saved["mark"], str(saved["comment"]), int(saved["time"]))
                if given.mark not in [None, *POSSIBLE_MARKS]:
                    raise ValueError(given.mark)
                if key not in marks or given.time >= marks[key].time:
                    marks[key] = given
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ValueError(
                tr(
                    "{path} is damaged, or is not as the marking page saved it. "
                    "Move it away, and save the marks again.",
                    path=path,
                )
            ) from None
    return marks


def author(grade: Grade) -> str:
    return f"{grade.homework}/{grade.student or grade.file}"


def answer_key(grade: Grade) -> str:
    facts = [author(grade), grade.version, (grade.written_answer or "").split()]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:20]


def apply_marks(grades: Sequence[Grade], marks: dict[str, WrittenMark]) -> None:
    """An empty answer earns 0 without waiting for the teacher, who may still say otherwise."""
    present = set(map(answer_key, grades))
    by_time = sorted(marks.items(), key=lambda item: item[1].time)
    replaced = {each.author: each for key, each in by_time if key not in present and each.mark is not None}
    for grade in grades:
        if grade.written_answer is None:
            continue
        if given := marks.get(answer_key(grade)):
            grade.written_mark, grade.comment = given.mark, given.comment
        if grade.written_mark is None and (earlier := replaced.get(author(grade))):
            changed = tr(
                "The written answer has changed since you gave it {mark:g}, so mark it again.", mark=earlier.mark
            )
            comment = earlier.comment and tr("Your comment was: {comment}", comment=plain_text(earlier.comment))
            grade.teacher_notes.append(sentences(changed, comment))
        elif grade.written_mark is None and not grade.written_answer:
            grade.written_mark = 0


def flag_copies(grades: Sequence[Grade]) -> None:
    """Only the same words count, whatever their case, spacing and punctuation. This is no plagiarism check."""
    alike = defaultdict(list)
    for grade in grades:
        if words := _letters(grade.written_answer or ""):
            alike[grade.homework, words].append(grade)
            if any(_letters(_model_answer(grade, language)) in words for language in LANGUAGES):
                grade.teacher_notes.append(tr("The written answer holds the model answer, word for word."))
    for copies in alike.values():
        for grade in copies:
            if others := [each.student or each.file for each in copies if author(each) != author(grade)]:
                named = ", ".join(others[:5] + ["…"] * (len(others) > 5))
                grade.teacher_notes.append(tr("The written answer is the same as that of {students}.", students=named))


def _model_answer(grade: Grade, language: str) -> str:
    with speaking(language):
        labelled = written_question(grade.homework, grade.version).model_answer
    return labelled.split("**", 2)[-1]  # The bold label is no part of it.


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, plain_text(text).casefold()))
