"""Making questions. A homework's module works out the numbers, and the TOML file beside it has the words."""

from collections.abc import Callable, Mapping, Sequence
from functools import partialmethod
from typing import Any

from numpy.random import RandomState

from ..datasets.simulated import Scored
from ..metrics import sweep_thresholds
from ..text import table_beside, tr
from .functions import TIES_HINT, Case, Function
from .questions import Choice, Count, Exercise, Matching, Mistake, Number, Share


class QuestionFile:
    """A question's words are in the table of its name. `mistaken` has, by ID, what each known mistake gives."""

    def __init__(self, module_file: str) -> None:
        self._tables = table_beside(module_file)

    def _number(
        self, kind: type[Number], name: str, right: float, mistaken: Mapping[str, float], hints: str = "", **rules: Any
    ) -> Number:
        """`hints` names another table to take the words from. `rules` are `Number`'s, such as its tolerance."""
        words = self._tables["numbers"][hints or name]
        return kind(name, right, tr(words["hint"]), _mistakes(words, mistaken), **rules)

    number = partialmethod(_number, Number)
    share = partialmethod(_number, Share)
    count = partialmethod(_number, Count)

    def choice(self, name: str, answer: str = "", words: str = "") -> Choice:
        """If the `answer` depends on the draw, its table has a hint for every option. `words` names another table."""
        return _choice(name, self._tables["choices"][words or name], answer)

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
        """An exercise of one function to write. Each mistake is a function that makes it."""
        words = self._tables["functions"][name]
        hint, ties_hint = tr(words["hint"]), tr(words.get("ties_hint", TIES_HINT))
        return Exercise([Function(name, right, cases, hint, _mistakes(words, mistaken), ties_hint, may_call)])

    def matching(
        self,
        random: RandomState,
        models: Mapping[str, Scored],
        *,
        data: str = "histograms",
        curves: Sequence[str],
        resamples: int = 0,
    ) -> Exercise:
        """An exercise that pairs four data sets with their curves, both shuffled for each student.

        A student who mismatches a data set gets its hint, and the mistake has its ID.
        """
        shuffled = random.permutation(list(models)).tolist()
        lettered = [sweep_thresholds(*models[model]) for model in shuffled]
        hints = {model: tr(self._tables["matching"]["hints"][model]) for model in shuffled}
        numbers = (random.permutation(len(models)) + 1).tolist()
        numbered = [lettered[numbers.index(number)] for number in sorted(numbers)]

        def exhibit() -> object:
            from . import figures  # Grading draws nothing, and starts faster without matplotlib.

            return figures.matching(lettered, numbered, data=data, curves=curves, resamples=resamples)

        return Exercise([Matching("matched_curves", numbers, hints)], (lettered, numbered), exhibit)


def _mistakes(words: Mapping[str, Any], mistaken: Mapping[str, Any]) -> list[Mistake]:
    return [Mistake(mistake, tr(words["hints"][mistake]), gives) for mistake, gives in mistaken.items()]


def _choice(name: str, words: Mapping[str, Any], answer: str = "") -> Choice:
    hints = {option: tr(hint) for option, hint in words["hints"].items() if option != answer}
    return Choice(name, answer or words["answer"], tr(words["right"]), hints)
