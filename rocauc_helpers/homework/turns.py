"""The check under a lesson's "your turn" cell. The exercises are in turns.toml, and nothing here is marked."""

from typing import Any

import numpy as np

from ..text import refusal, sentences, table_beside, tr
from .questions import NOT_ANSWERED, PERCENTAGE, THREE_DECIMALS, Count, Number, Share, Verdict, not_yet, why_no_number

TURNS = table_beside(__file__)


def check(name: str, answer: object) -> None:
    """Say whether the answer to a lesson's exercise is right, with a hint if it is not.

    >>> check("01_lift", ...)
    Your turn: replace each `...` with your answer, and run this cell again.
    """
    if name not in TURNS:
        raise refusal("There is no exercise {name!r}. If the lesson is newer, upgrade rocauc_helpers.", name=name)
    verdict = judge(TURNS[name], answer)
    if verdict is NOT_ANSWERED:
        print(tr("Your turn: replace each `...` with your answer, and run this cell again."))
    else:
        print(f"✓ {verdict.remark}" if verdict.right else tr("Not yet. {hint}", hint=verdict.remark))


def judge(turn: dict[str, Any], answer: Any) -> Verdict:
    parts = answer if isinstance(answer, list | tuple) else [answer]
    if any(part is ... or part is None for part in parts):
        return NOT_ANSWERED
    right, hint, tolerance = turn["answer"], tr(turn["hint"]), turn.get("tolerance", THREE_DECIMALS)
    given = _numbers(answer)
    if given is None:
        return _wrong_shape(right, hint) if isinstance(right, list) else why_no_number(answer)

    def fits(value: Any, scale: int = 1) -> bool:
        return given.shape == np.shape(value) and np.allclose(given / scale, value, rtol=1e-9, atol=tolerance)

    if fits(right):
        return Verdict(True, tr(turn["right"]))
    for mistake, known in turn.get("mistakes", {}).items():
        if fits(known["value"]):
            return not_yet(mistake, tr(known["hint"]))
    if given.shape != np.shape(right):
        return _wrong_shape(right, hint)
    if isinstance(right, list):
        return not_yet("percentage", tr(PERCENTAGE)) if fits(right, 100) else not_yet("other", hint)
    kind = Count if isinstance(right, int) else Share if 0 <= right <= 1 else Number
    return kind("", right, hint).diagnose(float(given))


def _numbers(answer: Any) -> np.ndarray | None:
    try:
        return None if isinstance(answer, str) else np.squeeze(np.asarray(answer, dtype=float))
    except (TypeError, ValueError, OverflowError):
        return None


def _wrong_shape(right: Any, hint: str) -> Verdict:
    wanted = tr("Give {count} values.", count=np.size(right)) if isinstance(right, list) else tr("Give one number.")
    return not_yet("wrong_shape", sentences(wanted, hint))
