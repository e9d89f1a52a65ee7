"""Each file's marks, owner and written mark together, with what only the whole class can show."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import mode
from typing import TypeVar

from rocauc_helpers.text import LANGUAGES, Note, abridged, sentences, speaking, tr_later

from .handed_in import printable
from .marking import Grade
from .matching import Owner, letters
from .wording import written_question
from .written_marks import SavedMark, WrittenMark, find_marks

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Result:
    grade: Grade
    owner: Owner
    written: WrittenMark
    teacher_notes: list[Note] = field(default_factory=list)  # These may name others, so no student sees them.

    @property
    def person(self) -> Hashable:
        """A file that is nobody's stands alone."""
        return self.owner.person or self.grade.file

    @property
    def label(self) -> str:
        return self.owner.name or self.owner.id

    @property
    def status(self) -> str:
        return "duplicate" if any(note.id == "duplicate" for note in self.teacher_notes) else self.grade.status

    @property
    def awaits_mark(self) -> bool:
        return self.grade.written is not None and self.written.mark is None

    @property
    def final(self) -> float:
        """The points so far, the written mark included."""
        return sum(self.grade.points.values()) + (self.written.mark or 0)

    @property
    def all_notes(self) -> str:
        return printable(sentences(*map(str, [*self.teacher_notes, *self.grade.notes])))


def combine(grades: Sequence[Grade], owners: Sequence[Owner], saved: dict[str, SavedMark]) -> list[Result]:
    plain = list(map(Result, grades, owners, find_marks(grades, owners, saved)))
    same_id = grouped(plain, lambda each: (each.grade.homework, each.grade.student))
    same_words = grouped(plain, lambda each: (each.grade.homework, _words(each)))
    strays = _strays(plain)

    def notes(result: Result) -> Iterator[Note]:
        grade = result.grade
        yield from filter(None, [result.owner.note, result.written.note])
        others = [each.grade.file for each in same_id[grade.homework, grade.student] if each is not result]
        if grade.student and others:
            yield Note("duplicate", "It has the same ID and homework as {files}.", files=abridged(others))
        # Only the same words count, whatever their case, spacing and punctuation. This is no plagiarism check.
        if words := _words(result):
            if any(letters(_model_answer(grade, language)) in words for language in LANGUAGES):
                yield Note("model_answer", "The written answer holds the model answer, word for word.")
            alike = [each for each in same_words[grade.homework, words] if each.person != result.person]
            if others := [each.label or each.grade.file for each in alike]:
                message = tr_later("The written answer is the same as that of {students}.")
                yield Note("same_words", message, students=abridged(others))

    return [
        replace(each, grade=replace(each.grade, notes=each.grade.notes + stray), teacher_notes=list(notes(each)))
        for each, stray in zip(plain, strays, strict=True)
    ]


def counted(results: Iterable[Result]) -> list[Result]:
    """The file that counts for each person and homework: the one with the highest mark."""
    marked = [each for each in results if each.grade.version]
    files = grouped(marked, lambda each: (each.person, each.grade.homework)).values()
    return [max(own, key=lambda each: each.final) for own in files]


def usual_homework(results: Iterable[Result]) -> str:
    """The one that most files are."""
    return mode([each.grade.homework for each in results if each.grade.version] or [""])


def grouped(results: Iterable[Result], key: Callable[[Result], Key]) -> dict[Key, list[Result]]:
    groups = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    return dict(groups)


def _strays(results: Sequence[Result]) -> Iterator[list[Note]]:
    """When nearly all of a folder is one homework, any other in its place was probably handed in by mistake."""
    usual = usual_homework(results)
    did_usual = [each.person for each in results if each.grade.homework == usual]
    is_clear = len(did_usual) >= 0.75 * sum(bool(each.grade.homework) for each in results)
    message = tr_later("This is {homework}, while most of the class handed in {usual}.")
    for each in results:
        is_stray = is_clear and each.grade.version and each.person not in did_usual
        yield [Note("stray", message, homework=each.grade.homework, usual=usual)] if is_stray else []


def _model_answer(grade: Grade, language: str) -> str:
    with speaking(language):
        labelled = written_question(grade.homework, grade.version).model_answer
    return labelled.split("**", 2)[-1]  # The bold label is no part of it.


def _words(result: Result) -> str:
    return letters(result.grade.written.answer) if result.grade.written else ""
