"""The kinds of question, and how each judges an answer.

A message names the mistake and never the answer. Every hint is a key of `mistakes`, beside what that mistake gives.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any, Protocol

import numpy as np

THREE_DECIMALS = 0.001
PERCENTAGE = "That looks like a percentage. Give a share, between 0 and 1."


@dataclass(frozen=True)
class Verdict:
    right: bool
    message: str


RIGHT = Verdict(True, "right.")
NOT_ANSWERED = Verdict(False, "not answered yet.")


def not_yet(hint: str) -> Verdict:
    return Verdict(False, f"not right yet. {hint}")


def plain_text(value: object) -> str:
    """What was typed, with full-width characters made ordinary, and stray spaces and invisible marks removed."""
    visible = "".join(character for character in str(value) if unicodedata.category(character) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).split())


def all_differ(*values: float, tolerance: float = THREE_DECIMALS) -> bool:
    """Whether numbers are far enough apart for a check to tell which of them was given."""
    return all(abs(first - second) > 3 * tolerance for first, second in combinations(values, 2))


class Question(Protocol):
    """Judges whatever the notebook holds under `name`."""

    name: str
    points: int

    def judge(self, answer: Any) -> Verdict: ...


@dataclass
class Number:
    """Data is drawn so that each of `mistakes` shows. `slips` have hints too, but may happen to give the answer."""

    name: str
    right: float
    hint: str
    mistakes: Mapping[str, float] = field(default_factory=dict)
    tolerance: float = THREE_DECIMALS
    points: int = 1
    slips: Mapping[str, float] = field(default_factory=dict)
    also_right: Sequence[float] = ()

    def judge(self, answer: Any) -> Verdict:
        if isinstance(answer, str) and plain_text(answer).endswith("%"):
            return not_yet("Give a plain number, with no percent sign. A share lies between 0 and 1.")
        try:
            if isinstance(answer, str):
                answer = Fraction(plain_text(answer).replace(" / ", "/"))
            value = float(np.asarray(answer).item())
        except (TypeError, ValueError, ArithmeticError):
            return not_yet(_why_no_number(answer))
        if any(self._close(value, right) for right in (self.right, *self.also_right)):
            return RIGHT
        for hint, mistaken in (*self.mistakes.items(), *self.slips.items()):
            if self._close(value, mistaken):
                return not_yet(hint)
        return not_yet(self.hint_for(value))

    def hint_for(self, value: float) -> str:
        if value == round(value, 2) == round(self.right, 2):
            return "You may have rounded too far. Give three decimals, or a fraction."
        return self.hint

    def _close(self, value: float, other: float) -> bool:
        return value == other or round(abs(value - other), 9) <= self.tolerance  # inf - inf is NaN.


def _why_no_number(answer: Any) -> str:
    if is_dataclass(answer):
        parts = ", ".join(f"`.{name}`" for name in dir(answer) if not name.startswith("_"))
        return f"That is a whole {type(answer).__name__}. Give one number from it. It has {parts}."
    if isinstance(answer, str) and "," not in answer:
        return "That is text. Give one number, or a sum such as 2 / 3, with no quotes."
    return "Give one number, with a point and not a comma before any decimals."


@dataclass
class Share(Number):
    """A number between 0 and 1."""

    def hint_for(self, value: float) -> str:
        if abs(value - 100 * self.right) <= (0.5 if value > 1 else 0.05):
            return PERCENTAGE
        if not 0 <= value <= 1:
            return f"This one lies between 0 and 1. {self.hint}"
        return super().hint_for(value)


@dataclass
class Count(Number):
    """A whole number."""

    def hint_for(self, value: float) -> str:
        return self.hint if value.is_integer() else f"This one is a whole number. {self.hint}"


@dataclass
class Choice:
    """One option among several. `hints` answers each wrong option; `reason` rewards the right one."""

    name: str
    right: str
    reason: str
    hints: Mapping[str, str]
    points: int = 1

    def judge(self, answer: Any) -> Verdict:
        if isinstance(answer, list | tuple) and len(answer) == 1:
            (answer,) = answer
        chosen = plain_text(answer).casefold().strip("(). '\"")
        if chosen == self.right:
            return Verdict(True, f"right. {self.reason}")
        if chosen in self.hints:
            return not_yet(self.hints[chosen])
        options = ", ".join(f'"{option}"' for option in sorted([self.right, *self.hints]))
        return not_yet(f"Answer with one of {options}.")


@dataclass
class Matching:
    """For each lettered model in turn, the number of its curve. `hints` says what to look at in each model."""

    name: str
    right: Sequence[int]
    hints: Sequence[str]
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
            return not_yet(f"Give a list of curve numbers for {', '.join(letters)} in that order, using each once.")
        for letter, curve, right, hint in zip(letters, chosen, self.right, self.hints, strict=True):
            if curve != right:
                return not_yet(f"Look again at {letter}. {hint}")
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

    @property
    def tells_mistakes_apart(self) -> bool:
        numbers = (question for question in self.questions if isinstance(question, Number))
        return all(all_differ(each.right, *each.mistakes.values(), tolerance=each.tolerance) for each in numbers)

    def mark(self, answers: Mapping[str, Any]) -> int | None:
        """The points that the answers earn, or None if the exercise was not attempted."""
        verdicts = self.judge(answers)
        return None if all(verdict is NOT_ANSWERED for verdict in verdicts) else self.points(verdicts)

    def judge(self, answers: Mapping[str, Any]) -> list[Verdict]:
        given = [answers.get(question.name, ...) for question in self.questions]
        return [
            NOT_ANSWERED if answer is ... or answer is None else question.judge(answer)
            for question, answer in zip(self.questions, given, strict=True)
        ]

    def points(self, verdicts: Sequence[Verdict]) -> int:
        return sum(question.points for question, verdict in zip(self.questions, verdicts, strict=True) if verdict.right)
