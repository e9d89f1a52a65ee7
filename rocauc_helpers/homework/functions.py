"""Judging a function that a student wrote: run it on many inputs, and see which known mistake it behaves like."""

import contextlib
import copy
import io
import math
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from ..text import tr, tr_later
from .questions import NOT_ANSWERED, PERCENTAGE, RIGHT, THREE_DECIMALS, Mistake, Verdict, not_yet

Case = dict[str, Any]
TIES_HINT = tr_later("It works until two scores are equal. A threshold flags all the cases of a tie, or none.")
READY_MADE = ("rocauc_helpers", "sklearn", "rapidstats")


@dataclass
class Function:
    """`cases` holds the arguments to try, smallest first. `may_call` names the helpers that an answer may lean on."""

    name: str
    right: Callable[..., Any]
    cases: Sequence[Case]
    hint: str
    mistakes: Sequence[Mistake[Callable[..., Any]]]
    ties_hint: str
    may_call: tuple[str, ...] = ()
    points: int = 4

    def judge(self, answer: Any) -> Verdict:
        if not callable(answer):
            hint = tr("This should be a function. Run its `def` cell again, and use the name for nothing else.")
            return not_yet("not_a_function", hint)
        with _noting_ready_made_calls() as called:
            results = self._results(answer)
        if all(result is ... for result in results):
            hint = tr("It still reaches `return ...`. Return your result.")
            return NOT_ANSWERED if _is_blank(answer) else not_yet("unfinished", hint)
        if borrowed := sorted(called - set(self.may_call)):
            allowed = tr("NumPy and rh.{helper}", helper=self.may_call[0]) if self.may_call else "NumPy"
            hint = tr(
                "It hands the work to {borrowed}. Here the task is to write it with {allowed} alone.",
                borrowed=borrowed[0],
                allowed=allowed,
            )
            return not_yet("borrowed", hint)
        expected = self._results(self.right)
        failed = [index for index, pair in enumerate(zip(results, expected, strict=True)) if not _same(*pair)]
        if not failed:
            return RIGHT
        mistake, hint = self._diagnose(results, expected, failed)
        arguments = ", ".join(f"{name}={_as_code(value)}" for name, value in self.cases[failed[0]].items())
        example = [tr("The smallest input on which it failed:"), f"{self.name}({arguments})"]
        return not_yet(mistake, "\n".join([hint, *example, _outcome(results[failed[0]])[:300]]))

    def _results(self, function: Callable[..., Any]) -> list[Any]:
        return [_call(function, case) for case in self.cases]

    def _diagnose(self, results: list[Any], expected: list[Any], failed: list[int]) -> tuple[str, str]:
        """The mistake's ID, and its hint."""
        if all(result is None for result in results):
            return "no_return", tr(
                "It returns nothing. End it with `return`: `print` shows a value but does not hand it back."
            )
        if all(map(_raised, results)):
            message = tr_later("It stops with an error on every input: read it below. (The check passes {arguments}.)")
            return "raises", tr(message, arguments=", ".join(self.cases[0]))
        if any(isinstance(result, str | dict | set) for result in results):
            return "not_numbers", tr("It returns text or a collection, not numbers. Return the numbers themselves.")
        if all(_same(result, results[0]) for result in results):
            return "constant", tr(
                "It gives the same result for every input. Use its arguments, not variables from other cells."
            )
        if all(_same(result, 100 * np.asarray(right)) for result, right in zip(results, expected, strict=True)):
            return "percentage", tr(PERCENTAGE)
        for mistake in self.mistakes:
            if all(_same(result, _call(mistake.gives, case)) for result, case in zip(results, self.cases, strict=True)):
                return mistake.id, mistake.hint
        if all(_has_ties(self.cases[index]) for index in failed):
            return "ties", self.ties_hint
        return "other", self.hint


def _call(function: Callable[..., Any], case: Case) -> Any:
    """The function's result, or the error that it raised. It gets copies, since it may sort them in place."""
    arguments = [copy.copy(value) for value in case.values()]
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(_Discard()):
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            return error


class _Discard(io.TextIOBase):
    """Swallows a function's debugging prints, which hundreds of calls would turn into a flood."""

    def write(self, text: str) -> int:
        return len(text)


@contextlib.contextmanager
def _noting_ready_made_calls() -> Iterator[set[str]]:
    """Watch real calls rather than read the source, so that an alias or a wrapper makes no difference."""
    called: set[str] = set()
    outermost: FrameType | None = None

    def watch(frame: FrameType, event: str, _: object) -> None:
        nonlocal outermost
        if event == "return" and frame is outermost:
            outermost = None
        elif event == "call" and outermost is None and not frame.f_code.co_name.startswith("<"):
            module = str(frame.f_globals.get("__name__"))
            if module.startswith(READY_MADE) and module != __name__:
                outermost = frame
                called.add("scikit-learn" if module.startswith("sklearn") else frame.f_code.co_name)

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield called
    finally:
        sys.setprofile(previous)


def _is_blank(function: Callable[..., Any]) -> bool:
    """Whether a function uses no name besides its arguments, as when it was handed out."""
    code = getattr(function, "__code__", None)
    return code is not None and not code.co_names and code.co_nlocals == code.co_argcount


def _raised(result: Any) -> bool:
    return isinstance(result, BaseException)


def _outcome(result: Any) -> str:
    if _raised(result):
        return tr("raises {kind}: {error}", kind=type(result).__name__, error=result)
    return tr("returns {value}", value=_as_code(result))


def _numbers(result: Any) -> list[float] | None:
    """None for an error and for NaN alike: the same division by zero raises in plain Python and gives NaN in NumPy."""
    try:
        values = np.asarray(result, dtype=float).ravel().tolist()
    except (TypeError, ValueError, OverflowError):
        return None
    return None if any(map(math.isnan, values)) else values


def _same(first: Any, second: Any) -> bool:
    """In plain Python, since on so few numbers `np.allclose` takes longer than the function being judged."""
    first, second = _numbers(first), _numbers(second)
    if first is None or second is None or len(first) != len(second):
        return first is second
    return all(math.isclose(a, b, rel_tol=0, abs_tol=THREE_DECIMALS) for a, b in zip(first, second, strict=True))


def _has_ties(case: Case) -> bool:
    scores = [value for name, value in case.items() if "score" in name]
    return any(len(np.unique(column)) < len(column) for table in scores for column in np.atleast_2d(table.T))


def _as_code(value: Any) -> str:
    """Text that can be pasted into a cell."""
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()})"
    if isinstance(value, tuple):
        return f"({', '.join(map(_as_code, value))})"
    return repr(value.item() if isinstance(value, np.generic) else value)
