"""Questions that are the same for every student. Their words are in a TOML file beside their homework's module."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from numpy.random import RandomState

from ..text.languages import tr
from .functions import Case, Function
from .questions import Choice, Exercise, Mistake


class FixedQuestions:
    def __init__(self, module_file: str) -> None:
        self._tables = tomllib.loads(Path(module_file).with_suffix(".toml").read_text(encoding="utf-8"))

    def choice(self, name: str) -> Choice:
        return _choice(name, self._tables["choices"][name])

    def claims(self, *topics: str, ending: str = "claim") -> Callable[[RandomState], Exercise]:
        """An exercise of colleagues' claims to judge. Versions in which none was sound end their names in "flaw"."""
        return lambda _: Exercise([_choice(f"{topic}_{ending}", self._tables["claims"][topic]) for topic in topics])

    def function(
        self,
        name: str,
        right: Callable[..., Any],
        cases: Sequence[Case],
        mistaken: Mapping[str, Callable[..., Any]],
        may_call: tuple[str, ...] = (),
    ) -> Exercise:
        """An exercise of one function to write. `mistaken` has, by ID, a function that makes each known mistake."""
        words = self._tables["functions"][name]
        mistakes = [Mistake(mistake, tr(words["hints"][mistake]), gives) for mistake, gives in mistaken.items()]
        question = Function(name, right, cases, tr(words["hint"]), mistakes, may_call=may_call)
        if "ties_hint" in words:
            question.ties_hint = tr(words["ties_hint"])
        return Exercise([question])


def _choice(name: str, words: Mapping[str, Any]) -> Choice:
    hints = {option: tr(hint) for option, hint in words["hints"].items()}
    return Choice(name, words["answer"], tr(words["right"]), hints)
