"""The kinds of question, and how each judges an answer.

A message names the mistake and never the answer. Code knows a mistake by its ID, and never by its wording.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from fractions import Fraction
from typing import Any, Generic, Protocol, TypeVar

import numpy as np

from ..text import sentences, tr, tr_later
from .options import option_meant

THREE_DECIMALS = 0.001
Result = TypeVar("Result", covariant=True)


@dataclass(frozen=True)
class Mistake(Generic[Result]):
    """A known way to go wrong, and what it `gives`. The ID is unique within its question, and never changes."""

    id: str
    hint: str
    gives: Result


@dataclass(frozen=True)
class Verdict:
    """`mistake` is the ID of what went wrong. It is empty for a right answer, and for none."""

    right: bool
    remark: str = ""
    mistake: str = ""

    @property
    def message(self) -> str:
        if self.right:
            return sentences(tr("right."), self.remark)
        return tr("not right yet. {hint}", hint=self.remark) if self.mistake else tr("not answered yet.")


def not_yet(mistake: str, hint: str) -> Verdict:
    return Verdict(False, hint, mistake)


RIGHT = Verdict(True)
NOT_ANSWERED = Verdict(False)
PERCENTAGE = tr_later("That looks like a percentage. Give a share, between 0 and 1.")
# What a Japanese keyboard makes of the keys for minus, point and comma. NFKC leaves these as they are.
NUMBER_KEYS = str.maketrans("ー−。、", "--.,")


def plain_text(value: object) -> str:
    """What was typed, with full-width characters made ordinary, and stray spaces and invisible marks removed."""
    visible = "".join(character for character in str(value) if unicodedata.category(character) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).split())


class Question(Protocol):
    """Judges whatever the notebook holds under `name`."""

    name: str
    points: int

    def judge(self, answer: Any) -> Verdict: ...


@dataclass
class Number:
    """If several of `mistakes` give the same number, the first is named. None outranks the right answer."""

    name: str
    right: float
    hint: str
    mistakes: Sequence[Mistake[float]] = ()
    tolerance: float = THREE_DECIMALS
    points: int = 1
    also_right: Sequence[float] = ()

    def judge(self, answer: Any) -> Verdict:
        if isinstance(answer, str):
            answer = plain_text(answer).translate(NUMBER_KEYS).replace(" / ", "/")
            if answer.endswith("%"):
                hint = tr("Give a plain number, with no percent sign. A share lies between 0 and 1.")
                return not_yet("percent_sign", hint)
        try:
            value = float(Fraction(answer) if isinstance(answer, str) else np.asarray(answer).item())
        except (TypeError, ValueError, ArithmeticError):
            return why_no_number(answer)
        if any(self._close(value, right) for right in (self.right, *self.also_right)):
            return RIGHT
        for mistake in self.mistakes:
            if self._close(value, mistake.gives):
                return not_yet(mistake.id, mistake.hint)
        return self.diagnose(value)

    def diagnose(self, value: float) -> Verdict:
        """The verdict on a wrong number that none of `mistakes` gives."""
        if value == round(value, 2) == round(self.right, 2):
            return not_yet("rounded", tr("You may have rounded too far. Give three decimals, or a fraction."))
        return not_yet("other", self.hint)

    def _close(self, value: float, other: float) -> bool:
        return value == other or round(abs(value - other), 9) <= self.tolerance  # inf - inf is NaN.


def why_no_number(answer: Any) -> Verdict:
    if callable(answer):
        return not_yet(
            "not_called",
            tr("That is a method or a function, not yet its result. Call it: add brackets, with any arguments inside."),
        )
    if is_dataclass(answer):
        parts = ", ".join(f"`.{name}`" for name in dir(answer) if not name.startswith("_"))
        kind = type(answer).__name__
        hint = tr("That is a whole {kind}. Give one number from it. It has {parts}.", kind=kind, parts=parts)
        return not_yet("whole_result", hint)
    if isinstance(answer, str) and "," not in answer:
        return not_yet("text", tr("That is text. Give one number, or a sum such as 2 / 3, with no quotes."))
    return not_yet("not_a_number", tr("Give one number, with a point and not a comma before any decimals."))


@dataclass
class Share(Number):
    """A number between 0 and 1."""

    def diagnose(self, value: float) -> Verdict:
        if abs(value - 100 * self.right) <= (0.5 if value > 1 else 0.05):
            return not_yet("percentage", tr(PERCENTAGE))
        if not 0 <= value <= 1:
            return not_yet("not_a_share", sentences(tr("This one lies between 0 and 1."), self.hint))
        return super().diagnose(value)


@dataclass
class Count(Number):
    """A whole number."""

    def diagnose(self, value: float) -> Verdict:
        if value.is_integer():
            return not_yet("other", self.hint)
        return not_yet("not_whole", sentences(tr("This one is a whole number."), self.hint))


@dataclass
class Choice:
    """`hints` answers each wrong option, and the option is that mistake's ID. `reason` rewards the right one."""

    name: str
    right: str
    reason: str
    hints: Mapping[str, str]
    points: int = 1

    def judge(self, answer: Any) -> Verdict:
        if isinstance(answer, list | tuple) and len(answer) == 1:
            (answer,) = answer
        chosen = option_meant(plain_text(answer))
        if chosen == self.right:
            return Verdict(True, self.reason)
        if chosen in self.hints:
            return not_yet(chosen, self.hints[chosen])
        options = ", ".join(f'"{option}"' for option in sorted([self.right, *self.hints]))
        return not_yet("not_an_option", tr("Answer with one of {options}, in quotes.", options=options))


@dataclass
class Matching:
    """For each lettered model in turn, the number of its curve. `hints` has each one's ID and what to look at in it."""

    name: str
    right: Sequence[int]
    hints: Mapping[str, str]
    points: int = 2

    def judge(self, answer: Any) -> Verdict:
        letters = "ABCDEF"[: len(self.right)]
        if isinstance(answer, Mapping):
            answer = [answer[letter] for letter in sorted(answer, key=lambda key: plain_text(key).upper())]
        if isinstance(answer, list | tuple | np.ndarray):
            answer = " ".join(map(str, np.ravel(np.asarray(answer, dtype=object))))
        typed = "" if isinstance(answer, set) else plain_text(answer)  # A set has forgotten its order.
        chosen = [int(digit) for digit in re.findall(r"(\d)(?:\.0)?", typed)]
        if sorted(chosen) != sorted(self.right):
            form = tr(
                "Give a list of curve numbers for {letters} in that order, using each once.", letters=", ".join(letters)
            )
            return not_yet("not_a_matching", form)
        for letter, curve, right, model in zip(letters, chosen, self.right, self.hints, strict=True):
            if curve != right:
                return not_yet(model, sentences(tr("Look again at {letter}.", letter=letter), self.hints[model]))
        return RIGHT


@dataclass
class Exercise:
    """Questions about one student's data. `exhibit` makes the table or figure that they look at."""

    questions: Sequence[Question]
    data: tuple[Any, ...] = ()
    exhibit: Callable[[], object] | None = None

    @property
    def possible(self) -> int:
        return sum(question.points for question in self.questions)

    def judge(self, answers: Mapping[str, Any]) -> list[Verdict]:
        given = [answers.get(question.name, ...) for question in self.questions]
        return [
            NOT_ANSWERED if answer is ... or answer is None else question.judge(answer)
            for question, answer in zip(self.questions, given, strict=True)
        ]

    def points(self, verdicts: Sequence[Verdict]) -> int:
        return sum(question.points for question, verdict in zip(self.questions, verdicts, strict=True) if verdict.right)
