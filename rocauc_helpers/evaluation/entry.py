"""`evaluate`: the one way into an evaluation, for code, the command and the form."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

import pandas as pd

from .. import __version__
from ..files.sources import Source
from ..files.spelling import fold
from ..metrics.inputs import check_share
from ..text import Option, listing, refusal, tr_later
from .intake import take_sample
from .result import Evaluation
from .rules import RULE_OPTIONS, one_rule
from .study import run_study


def evaluate(
    data: pd.DataFrame | Mapping[str, Any] | Source,
    *,
    label: str,
    score: str | Sequence[str],
    pos_label: object = None,
    baseline: str | None = None,
    weight: str | None = None,
    unit: str | None = None,
    by: str | None = None,
    prevalence: float | None = None,
    lower_is_positive: bool | Sequence[str] = False,
    threshold: float | None = None,
    capacity: float | None = None,
    recall: float | None = None,
    max_fpr: float | None = None,
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    drop_missing: bool = False,
    sheet: str | None = None,
    encoding: str = "utf-8-sig",
    sep: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
) -> Evaluation:
    """From the scores in a DataFrame, a dict of arrays or a file to a decision.

    `label`, `score`, `weight`, `unit` (whose rows belong together) and `by` (the groups) name columns. `prevalence` is
    the share of positives where the model will be used. At most one rule picks the threshold: `threshold`, `capacity`
    (a number of these cases, or a share), `recall`, `max_fpr`, or `fp_cost` with `fn_cost`. `baseline` names the score
    that is in use today, and gets a verdict on replacing it.

    >>> data = {"won": [0, 1, 0, 1], "model": [0.1, 0.3, 0.6, 0.9]}
    >>> evaluate(data, label="won", score="model", capacity=1).decision[["threshold", "recall", "precision"]]
       threshold  recall  precision
    0        0.9     0.5        1.0
    """
    given = dict(locals())  # The arguments, since nothing else has a name yet.
    rule = one_rule({name: given[name] for name in RULE_OPTIONS if given[name] is not None})
    if prevalence is not None:
        check_share(prevalence, Option("prevalence"))
    sample = take_sample(**{name: given[name] for name in given.keys() - {*RULE_OPTIONS, "prevalence", "baseline"}})
    study = run_study(sample, rule, prevalence, None if baseline is None else _among(list(sample.scores), baseline))
    defaults = {"data": data, **(evaluate.__kwdefaults__ or {})}
    options = {name: value for name, value in given.items() if not _is_default(value, defaults.get(name))}
    return Evaluation(study, {"options": options, "version": __version__, "date": date.today().isoformat()})


def _is_default(value: object, default: object) -> bool:
    return value is default or (isinstance(value, str) and value == default)


def _among(models: list[str], baseline: object) -> str:
    matches = [str(baseline)] if str(baseline) in models else [name for name in models if fold(name) == fold(baseline)]
    if len(matches) != 1 or len(models) == 1:
        message = tr_later("{option} must be one of two or more score columns, and those are {models}.")
        raise refusal(message, option=Option("baseline", baseline), models=listing(models, len(models)))
    return matches[0]
