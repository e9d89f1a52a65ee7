"""The part of grading that runs inside a submission's kernel."""

import ast
import contextlib
import json
import os
import reprlib
import sys
from pathlib import Path
from typing import Any

import numpy as np
from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import InteractiveShell

from rocauc_helpers import plots  # noqa: F401  Loaded now, so that building a font cache is not charged to a student's cell.
from rocauc_helpers.homework.assignment import Homework
from rocauc_helpers.homework.drawing import draw_exercise, fits_practice_numbers, normalise_id
from rocauc_helpers.homework.questions import NOT_ANSWERED, Exercise, Matching, Number
from rocauc_helpers.text.languages import ENGLISH, LANGUAGES, speaking
from rocauc_helpers.text.numbers import score_text

from .grades import Answer, Checked

# These only display something, and leave nothing that a later line could use. Plots do, so they run.
FEEDBACK = {"homework.check", "homework.show", "homework.summary"}
MOST_BYTES = 2 * 2**30


def prepare() -> None:
    """Discard printed text, make `exit()` end its cell instead of the kernel, and keep a loop from filling memory."""
    if sys.platform == "linux":  # The others have no such limit, or ignore it.
        import resource

        with contextlib.suppress(ValueError):  # The machine's own limit is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8", errors="replace")  # noqa: SIM115
    _shell().user_ns.update(exit=sys.exit, quit=sys.exit)
    _shell().ast_transformers.append(_SkipNeedless())


def student_id() -> str:
    """The ID that the notebook's data was drawn for."""
    variables = _shell().user_ns
    homework = variables.get("homework")
    return (isinstance(homework, Homework) and homework.student_id) or normalise_id(variables.get("student_id"))


def check(name: str, version: int, student: str, number: int) -> str:
    """How an exercise went, as JSON. It is marked once, whatever the notebook's language, and worded in every one."""
    variables = _shell().user_ns
    with speaking(ENGLISH):
        exercise = draw_exercise(name, version, student, number)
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
    is_wrong = any(verdict.mistake for verdict in verdicts)
    for language in LANGUAGES.keys() - {ENGLISH}:
        with speaking(language):
            exercise = draw_exercise(name, version, student, number)
            tables[language] = _table(exercise)
            for question, answer in zip(exercise.questions, answers, strict=True):
                if answer["mistake"]:
                    answer["hints"][language] = question.judge(variables[question.name]).remark
    attempted = any(verdict is not NOT_ANSWERED for verdict in verdicts)
    late_id = is_wrong and fits_practice_numbers(name, version, student, number, variables)
    return json.dumps(Checked(answers=answers, attempted=attempted, fits_practice=late_id, tables=tables))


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

    def visit_Module(self, node: ast.Module) -> ast.Module:
        node.body = [statement for statement in node.body if not _is_needless(statement)]
        return node


def _is_needless(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call(function)):
            return ast.unparse(function) in FEEDBACK
        case ast.Assign([ast.Name(name)], ast.Constant(value)) | ast.FunctionDef(
            name, body=[ast.Expr(ast.Constant()), ast.Return(ast.Constant(value))]
        ):
            is_blank = value is ... or (name == "student_id" and value == "")
            return is_blank and name in _shell().user_ns
    return False


def _shell() -> InteractiveShell:
    shell = get_ipython()
    assert shell is not None
    return shell
