"""A notebook's cells and the checks of its answers, as they run inside a kernel."""

import ast
import builtins
import reprlib
import sys
from functools import cache
from types import CodeType, FunctionType
from typing import Any, NoReturn

import numpy as np
from IPython.core.error import StdinNotImplementedError
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from rocauc_helpers import plots  # noqa: F401  Loaded now, so that the time is not charged to a student's cell.
from rocauc_helpers.homework.assignment import Homework
from rocauc_helpers.homework.drawing import draw_exercise, fits_practice_numbers, normalise_id
from rocauc_helpers.homework.questions import NOT_ANSWERED, Exercise, Matching, Number
from rocauc_helpers.text import ENGLISH, LANGUAGES, score_text, speaking

from .checks import Answer, Checked

# These only display something, and leave nothing that a later line could use. Plots do, so they run.
FEEDBACK = {"homework.check", "homework.show", "homework.summary"}


class Session:
    """`names` has the names of each exercise's answers."""

    def __init__(self, homework: str, version: int, names: list[list[str]]) -> None:
        self._homework, self._version, self._names = homework, version, names
        shell = self._shell = _Shell.instance(config=Config(HistoryManager={"enabled": False}))
        self._variables = shell.user_ns
        shell.ast_transformers.append(_SkipNeedless(self._variables))
        for magic in ("autosave", "clear"):  # Jupyter's own, which only the browser acts on.
            shell.register_magic_function(lambda _line: None, magic_name=magic)
        builtins.input = _no_input
        sys.path.append("")  # For a module that the notebook writes.
        self._student = ""
        self._seen: dict[str, object] = {}
        self._watched = cache(lambda student, number: draw_exercise(homework, version, student, number))

    def run(self, code: str) -> None:
        result = self._shell.run_cell(code, store_history=True)
        self.student()
        result.raise_error()

    def has(self, name: str) -> bool:
        return name in self._variables

    def student(self) -> str:
        """The ID that the notebook's data was drawn for. It is remembered, since `%reset` would wipe it."""
        homework = self._variables.get("homework")
        drawn_for = homework.student_id if isinstance(homework, Homework) else ""
        self._student = drawn_for or normalise_id(self._variables.get("student_id")) or self._student
        return self._student

    def watch(self) -> dict[str, bool]:
        """Whether each answer is right now, for those that the last cell may have changed."""
        verdicts = {}
        for number, names in enumerate(self._names, start=1):
            for place, name in enumerate(names):
                state = self._student, self._inputs(name, {})
                if (name in self._seen or self.has(name)) and state != self._seen.get(name):
                    self._seen[name] = state
                    question = self._watched(self._student, number).questions[place]
                    verdicts[name] = Exercise([question]).judge(self._variables)[0].right
        return verdicts

    def _inputs(self, name: str, found: dict[str, str]) -> dict[str, str]:
        """A variable as text and, if it is one of the student's functions, all the variables that it reads."""
        value = self._variables.get(name)
        found[name] = repr(value)
        if isinstance(value, FunctionType) and value.__globals__ is self._variables:
            for other in _names_in(value.__code__) - found.keys():
                self._inputs(other, found)
        return found

    def check(self, number: int) -> Checked:
        """How an exercise went. It is marked once, whatever the notebook's language, and worded in every one."""
        variables, drawn = self._variables, (self._homework, self._version, self._student, number)
        with speaking(ENGLISH):
            exercise = draw_exercise(*drawn)
            verdicts = exercise.judge(variables)
            tables = {ENGLISH: _table(exercise)}
        answers = [
            Answer(
                name=question.name,
                points=question.points * verdict.right,
                possible=question.points,
                hints={ENGLISH: verdict.remark} if verdict.mistake else {},
                mistake=verdict.mistake,
                given="" if verdict is NOT_ANSWERED else _as_text(variables[question.name]),
                expected=_as_text(question.right) if isinstance(question, Number) else "",
            )
            for question, verdict in zip(exercise.questions, verdicts, strict=True)
        ]
        for language in LANGUAGES.keys() - {ENGLISH}:
            with speaking(language):
                exercise = draw_exercise(*drawn)
                tables[language] = _table(exercise)
                for question, answer in zip(exercise.questions, answers, strict=True):
                    if answer["mistake"]:
                        answer["hints"][language] = question.judge(variables[question.name]).remark
        attempted = any(verdict is not NOT_ANSWERED for verdict in verdicts)
        late_id = any(verdict.mistake for verdict in verdicts) and fits_practice_numbers(*drawn, variables)
        return Checked(answers=answers, attempted=attempted, fits_practice=late_id, tables=tables)


class _Shell(InteractiveShell):
    """IPython as a notebook has it, but with no screen and no terminal."""

    system = InteractiveShell.system_raw

    def enable_gui(self, gui: object = None) -> None:
        """`%matplotlib` calls this."""

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Nobody would see it, and it is slow to make."""

    def ask_exit(self) -> NoReturn:
        """`exit()` ends its cell, and not the kernel."""
        sys.exit()


def _no_input(_prompt: object = "", /) -> NoReturn:
    raise StdinNotImplementedError("input() gets no answer during grading")


def _names_in(code: CodeType) -> set[str]:
    return set(code.co_names).union(*(_names_in(each) for each in code.co_consts if isinstance(each, CodeType)))


def _table(exercise: Exercise) -> list[list[str]]:
    if exercise.exhibit and not isinstance(exercise.questions[0], Matching):
        shown: Any = exercise.exhibit()
        if hasattr(shown, "itertuples"):
            return [list(map(str, row)) for row in [["", *shown.columns], *shown.itertuples()]]
    return []


def _as_text(value: object) -> str:
    value = value.tolist() if isinstance(value, np.generic | np.ndarray) else value
    if isinstance(value, float):
        return score_text(value, within=0.00005)
    return "" if callable(value) else reprlib.repr(value)


class _SkipNeedless(ast.NodeTransformer):
    """Skips output that nobody will see, and an untouched blank that would wipe an answer from an earlier cell."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self._variables = variables

    def visit_Module(self, node: ast.Module) -> ast.Module:
        node.body = [statement for statement in node.body if not self._is_needless(statement)]
        return node

    def _is_needless(self, statement: ast.stmt) -> bool:
        match statement:
            case ast.Expr(ast.Call(function)):
                return ast.unparse(function) in FEEDBACK
            case ast.Assign([ast.Name(name)], ast.Constant(value)) | ast.FunctionDef(
                name, body=[ast.Expr(ast.Constant()), ast.Return(ast.Constant(value))]
            ):
                is_blank = value is ... or (name == "student_id" and value == "")
                return is_blank and name in self._variables
        return False
