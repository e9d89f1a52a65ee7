"""The result of an evaluation."""

import json
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..files.writing import WEB_PAGE, check_writable, write_file
from ..metrics import Interval, Sweep
from ..text import sentences, tr, tr_later
from . import views
from .caution import Caution
from .cautions import cautions
from .decision import RATES
from .recommendation import recommendation
from .study import Study
from .threshold_table import HEADER, threshold_table
from .verdict import judge


@dataclass(frozen=True, repr=False, eq=False)
class Evaluation:
    """What `evaluate` found. Every interval is a 95% one, and what cannot be estimated is NaN."""

    _study: Study
    _origin: dict[str, Any]  # To make it again: the options that were not left at their defaults, version and date.

    @property
    def verdict(self) -> str | None:
        """What to do about the baseline: "replace", "keep" or "cannot tell". None if there is no baseline."""
        return judge(self._study).on_baseline

    @property
    def recommendation(self) -> str:
        """Which model, which threshold, and what to expect of it."""
        return sentences(*recommendation(self._study))

    @property
    def cautions(self) -> list[Caution]:
        """Whatever could make the numbers mislead, the gravest first. Each is a sentence with an `id`."""
        return cautions(self._study)

    @property
    def sweeps(self) -> dict[str, Sweep]:
        """Each model's sweep, ready for `plots` and `widgets`."""
        return {name: model.sweep for name, model in self._study.models.items()}

    @property
    def areas(self) -> pd.DataFrame:
        """Each model's ROC-AUC and average precision."""
        rows = [[name, *_with_ends(model.values, model.intervals)] for name, model in self._study.models.items()]
        return pd.DataFrame(rows, columns=["model", *_names(["roc_auc", "average_precision"])])

    @property
    def decision(self) -> pd.DataFrame:
        """Each model's threshold, and the rates to expect there on new cases. It has no rows if no rule was given."""
        rows = []
        for name, decision in self._study.decisions.items():
            cut = decision.expected
            rates = _with_ends({rate: getattr(cut, rate) for rate in RATES}, decision.rates)
            rows.append([name, cut.threshold, *rates, cut.flagged_share, *(decision.thresholds or _ends(None))])
        columns = ["model", "threshold", *_names(RATES), "flagged_share", "threshold_low", "threshold_high"]
        return pd.DataFrame(rows, columns=columns)

    @property
    def groups(self) -> pd.DataFrame:
        """Each model in each group, at the decision's threshold. It has no rows without `by=`."""
        rows = [
            [name, group.name, group.positives, group.negatives, *_with_ends(group.values, group.intervals)]
            + [group.values["precision"], group.values["flagged_share"], group.too_small]
            for name, groups in self._study.groups.items()
            for group in groups
        ]
        measures = [*_names(["roc_auc", "recall", "specificity"]), "precision", "flagged_share"]
        return pd.DataFrame(rows, columns=["model", "group", "positives", "negatives", *measures, "too_small"])

    @property
    def comparisons(self) -> pd.DataFrame:
        """The paired differences, `model` minus `against`: in both areas, and in what the rule cares about."""
        rows = [
            [a, b, measure, each.estimate, *_ends(each.interval), math.nan if each.p_value is None else each.p_value]
            for (a, b), differences in self._study.differences.items()
            for measure, each in differences.items()
        ]
        return pd.DataFrame(rows, columns=["model", "against", "measure", "difference", "low", "high", "p_value"])

    def save_report(self, path: str | os.PathLike[str]) -> str:
        """Write the whole evaluation as one web page that opens offline, and say where it is."""
        from .report import report_page  # Only now, since the numbers need no figure.

        check_writable(target := Path(path).expanduser(), *WEB_PAGE)
        return self._save(
            target, report_page(self._study, self._origin), tr_later("Saved the report on {file} to {target}")
        )

    def save_json(self, path: str | os.PathLike[str]) -> str:
        """Write the result for a program to read, and say where it is. NaN and infinity become null."""
        check_writable(target := Path(path).expanduser(), ".json")
        content = {"file": self._study.sample.name, **self._origin}
        content |= {"verdict": self.verdict, "recommendation": self.recommendation}
        content["cautions"] = [{"id": caution.id, "text": caution} for caution in self.cautions]
        for name in ("areas", "decision", "groups", "comparisons"):
            content[name] = getattr(self, name).to_dict("records")
        text = json.dumps(_plain(content), ensure_ascii=False, indent=2) + "\n"
        return self._save(target, text.encode(), tr_later("Saved the result for {file} to {target}"))

    def save_thresholds(self, path: str | os.PathLike[str]) -> str:
        """Write the counts and rates at every threshold of every model as CSV, and say where they are."""
        check_writable(target := Path(path).expanduser(), ".csv", header=HEADER)
        rows = sum(len(sweep.thresholds) - 1 for sweep in self.sweeps.values())
        done = tr_later("Saved {rows:,} thresholds of {file} to {target}")
        return self._save(target, threshold_table(self.sweeps), done, rows=rows)

    def _save(self, target: Path, content: bytes | Iterable[bytes], done: str, **values: object) -> str:
        kept = write_file(target, content, about=self._study.sample.checksum)
        return sentences(kept, tr(done, file=self._study.sample.name, target=target, **values))

    def __repr__(self) -> str:
        return repr(views.summary(self._study))

    def _repr_html_(self) -> str:
        return views.summary(self._study)._repr_html_()


def study_of(evaluation: Evaluation) -> Study:
    """The numbers behind an evaluation, for showing them a part at a time."""
    return evaluation._study


def _plain(value: Any) -> object:
    """In the types that JSON has."""
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if pd.api.types.is_list_like(value):
        return list(map(_plain, value))
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, int) else str(value)


def _names(measures: Sequence[str]) -> list[str]:
    return [measure + end for measure in measures for end in ("", "_low", "_high")]


def _ends(interval: Interval | None) -> tuple[float, float]:
    return (interval.low, interval.high) if interval else (math.nan, math.nan)


def _with_ends(values: Mapping[str, float], intervals: Mapping[str, Interval | None]) -> list[float]:
    return [number for measure, interval in intervals.items() for number in (values[measure], *_ends(interval))]
