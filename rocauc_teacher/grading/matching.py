"""Step 3, match: who handed each file in.

The platform's word comes first, and then an ID in the name of the file or its folder. The ID typed in a notebook
selects its data, and comes with any copy of it. So it is believed only if nobody else's file claims that student.
"""

import difflib
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from rocauc_helpers.files.spelling import fold
from rocauc_helpers.homework.drawing import normalise_id
from rocauc_helpers.text import Note, refusal, tr_later

from .marking import Grade
from .roster import CANVAS, MOODLE, ClassList, Student, short_id

# Each platform puts a name and its own number for the student into the file's name.
MOODLE_FILE = re.compile(r"([^/]*?)(?:_(\d+))?_assignsubmission_")  # NAME_123_assignsubmission_file/FILE
CANVAS_FILE = re.compile(r"([^/]*?)(?:_(?i:late))?_([1-9]\d*)_(\d+)_[^/]*$")  # name_123_4567_FILE
SHORT_NUMBER = re.compile(r"\d{1,4}")  # Within a name, as in hw_1 or 2026_hw, it is taken for no ID.
GROUPS = tr_later("Group submissions cannot be graded. Have each student hand in their own notebook.")


@dataclass(frozen=True)
class Sender:
    """What a platform says of a file."""

    platform: str
    name: str
    number: str


@dataclass(frozen=True)
class Owner:
    """With neither a student nor a sender, nothing settles whose the file is."""

    student: Student | None = None
    sender: Sender | None = None
    note: Note | None = None

    @property
    def person(self) -> Student | Sender | None:
        return self.student or self.sender

    @property
    def id(self) -> str:
        return self.student.id if self.student else ""

    @property
    def name(self) -> str:
        """The platform's, which is the same from week to week, unlike its number."""
        return self.sender.name if self.sender else ""


def known_ids(grades: Sequence[Grade]) -> set[str]:
    """What may be an ID: those typed, and the names of files and folders."""
    parts = {normalise_id(part) for grade in grades for part in _parts(grade.file)}
    return ({grade.student for grade in grades} | parts) - {""}


def senders(files: Sequence[str], roster: ClassList | None) -> list[Sender | None]:
    moodle = [MOODLE_FILE.search(file) for file in files]
    has_groups = roster and roster.platform == MOODLE and "group" in roster.titles
    if has_groups or any(found and not found[2] for found in moodle):  # The default group has no number.
        raise refusal(GROUPS)
    if any(moodle):
        return [found and Sender(MOODLE, found[1], found[2]) for found in moodle]
    # Students' own names for files can look like Canvas's, so most of them must fit it.
    canvas = [CANVAS_FILE.search(file) for file in files]
    fitting = list(filter(None, canvas))
    if roster and roster.platform == CANVAS:
        numbers = {student.number for student in roster.students}
        is_canvas = 2 * sum(found[2] in numbers for found in fitting) > len(fitting)
    else:
        names, uploads = {found[1] for found in fitting}, {found[3] for found in fitting}
        is_canvas = len(uploads) == len(fitting) > len(files) / 2 and (len(names) > 1 or len(files) == 1)
    return [Sender(CANVAS, found[1], found[2]) if found and is_canvas else None for found in canvas]


def match(grades: Sequence[Grade], roster: ClassList | None) -> list[Owner]:
    """Each file's owner. With no roster, the IDs that were typed stand in for one."""
    students = roster.students if roster else _students_seen(grades)
    by_id = _by_id(students)
    sent_by = senders([grade.file for grade in grades], roster)
    certain = [_by_word(grade, sender, roster, by_id) for grade, sender in zip(grades, sent_by, strict=True)]

    def claim(grade: Grade, sender: Sender | None) -> Student | None:
        """On a platform, a file's own name is no better than what is typed in it."""
        return (sender and _named_in(_parts(grade.file)[-1:], by_id)) or by_id.get(grade.student)

    claims: dict[tuple[Student | None, str], dict[Sender | str, str]] = defaultdict(dict)  # Each claimant's file.
    for grade, sender, owner in zip(grades, sent_by, certain, strict=True):
        claims[owner.student if owner else claim(grade, sender), grade.homework][sender or grade.file] = grade.file
    claimed = {student for student, _homework in claims}
    unclaimed = {each: student for each, student in by_id.items() if student not in claimed}

    def by_claim(grade: Grade, sender: Sender | None) -> Owner:
        if not (student := claim(grade, sender)):
            return Owner(None, sender, _not_found(grade.student, students, unclaimed))
        if others := [file for who, file in claims[student, grade.homework].items() if who != (sender or grade.file)]:
            message = tr_later(
                "Nothing settles whose this is, since {files} also claims the ID {id}. "
                "Rename the file after its owner's ID."
            )
            return Owner(None, sender, Note("contested", message, id=student.id, files=", ".join(others)))
        return Owner(student, sender)

    owners = [owner or by_claim(grade, by) for owner, grade, by in zip(certain, grades, sent_by, strict=True)]
    # A PDF belongs with the notebook of the same name.
    by_name = {_parts(grade.file): owner for grade, owner in zip(grades, owners, strict=True) if owner.person}
    return [
        owner if grade.version or owner.person else replace(by_name.get(_parts(grade.file), owner), note=None)
        for grade, owner in zip(grades, owners, strict=True)
    ]


def _by_word(grade: Grade, sender: Sender | None, roster: ClassList | None, by_id: dict[str, Student]) -> Owner | None:
    """The owner by the platform's word or the file's name, if those say."""
    if not sender:
        student = _named_in(_parts(grade.file), by_id)
    elif not roster:
        return Owner(None, sender)
    elif sender.platform == roster.platform:
        student = next((each for each in roster.students if each.number == sender.number), None)
        if not student:
            message = tr_later("Whoever handed this in is not on the roster. Export it from the platform again.")
            return Owner(None, sender, Note("not_on_roster", message))
        if sender.platform == MOODLE and not _may_be(sender.name, student.name):
            message = tr_later("Its number is that of {student}, but not its name. A group's file gets no mark.")
            return Owner(note=Note("group", message, student=student))
    else:
        namesakes = [each for each in roster.students if letters(each.name) == letters(sender.name)]
        student = _named_in([sender.name], by_id) or (namesakes[0] if len(namesakes) == 1 else None)
    if student and by_id.get(grade.student, student) != student:
        message = tr_later("The ID typed is {id}, but the file is from {student}, who gets its mark.")
        return Owner(student, sender, Note("other_id", message, id=grade.student, student=student))
    return Owner(student, sender) if student else None


def _named_in(parts: Sequence[str], by_id: dict[str, Student]) -> Student | None:
    """The one student whose ID is in a name. A folder's comes first, since the student chose the file's."""
    for part in map(normalise_id, parts):
        inside = [each for each in by_id if each in part and (each == part or not SHORT_NUMBER.fullmatch(each))]
        found = {by_id[each] for each in inside if re.search(rf"(?<![A-Z\d]){re.escape(each)}(?![A-Z\d])", part)}
        if len(found) == 1:
            return found.pop()
    return None


def _by_id(students: Sequence[Student]) -> dict[str, Student]:
    """An ID that is on two rows stands for neither."""
    found = defaultdict(list)
    for student in students:
        for each in {student.id, normalise_id(student.address)} - {""}:
            found[each].append(student)
    return {each: rows[0] for each, rows in found.items() if len(rows) == 1}


def _students_seen(grades: Sequence[Grade]) -> list[Student]:
    """Also any file's name that is shaped like a typed ID, as s123.ipynb is like S124."""
    typed = {grade.student for grade in grades} - {""}
    shapes = {re.sub(r"\d", "0", each) for each in typed}
    names = {normalise_id(_parts(grade.file)[-1]) for grade in grades}
    return [Student(each, address=each) for each in typed | names if re.sub(r"\d", "0", each) in shapes]


def _not_found(typed: str, students: Sequence[Student], unclaimed: dict[str, Student]) -> Note:
    if not typed:
        return Note("no_id", "Nothing says whose this is. Rename the file after its owner's ID.")
    if sum(short_id(student.address) == short_id(typed) for student in students) > 1:
        return Note("two_rows", "The ID {id} is on more than one row of the roster.", id=typed)
    likely = [each for each in unclaimed if letters(each).lstrip("0") == letters(typed).lstrip("0")]
    if likely := likely or difflib.get_close_matches(typed, unclaimed, n=1, cutoff=0.7):
        message = tr_later("The ID {id} is not on the roster. The likely match is {student}.")
        return Note("not_on_roster", message, id=typed, student=unclaimed[likely[0]])
    return Note("not_on_roster", "The ID {id} is not on the roster.", id=typed)


def _may_be(sender: str, student: str) -> bool:
    """Moodle numbers groups and participants separately, so a group's number can be a stranger's."""
    words, others = ({letters(word) for word in name.split()} for name in (sender, student))
    return not student or words <= others or others <= words or letters(student) == letters(sender)


def _parts(file: str) -> tuple[str, ...]:
    path = PurePosixPath(file)
    return (*path.parent.parts, path.stem)


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))
