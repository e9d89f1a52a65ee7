"""A study's tables, as rows of text below a header. A cell's second line, such as an interval, is small print."""

import math

from ..metrics import Confusion, Interval
from ..text import area_text, count_text, difference_text, percent_text, tr, tr_later
from ..text.numbers import p_value_text, told_apart
from .decision import RATES
from .groups import Group
from .models import Difference
from .recommendation import amount_text, rate_text, threshold_range
from .rules import Rule
from .study import Study

CELL = tr_later("{value}\n({low} to {high})")
MEASURES = {
    "roc_auc": "ROC-AUC",
    "average_precision": tr_later("average precision"),
    "found": tr_later("positives found per 1,000 cases"),
    "false_alarms": tr_later("false alarms per 1,000 cases"),
    "cost": tr_later("cost per 1,000 cases"),
}


def areas(study: Study) -> list[list[str]]:
    """Both areas of each model, with their intervals and their chance levels."""
    interval = tr("95% interval")
    rows = [[tr("model"), "ROC-AUC", interval, tr("average precision"), interval, tr("accuracy ratio (Gini)")]]
    for name, model in study.models.items():
        auc, ap = ([area_text(model.values[area]), _range_text(each)] for area, each in model.intervals.items())
        rows.append([name, *auc, *ap, area_text(model.sweep.accuracy_ratio)])
    chance = tr("about {value}", value=area_text(study.best.sweep.prevalence))
    return [*rows, [tr("(guessing)"), "0.500", "", chance, "", "0.000"]]


def rates(study: Study) -> list[list[str]]:
    """Each model's threshold, and the rates to expect there on new cases."""
    rows = [
        [tr("model"), tr("flag when"), tr("recall (sensitivity)"), tr("specificity"), tr("precision (PPV)"), tr("NPV")]
    ]
    for name, each in study.decisions.items():
        rule, ends = rule_text(each.counted), threshold_range(each)
        cells = [rate_text(getattr(each.expected, rate), each.rates[rate], CELL) for rate in RATES]
        rows.append([name, tr(CELL, value=rule, low=ends[0], high=ends[1]) if ends else rule, *cells])
    return rows


def has_threshold_range(study: Study) -> bool:
    return any(map(threshold_range, study.decisions.values()))


def counts(study: Study, rule: Rule) -> list[list[str]]:
    """What each model's threshold does on these very cases."""
    rows = [[tr("model"), tr("flag when"), tr("flagged"), tr("found (TP)"), tr("false (FP)"), tr("missed (FN)")]]
    rows[0] += [tr("recall"), tr("precision"), tr("cost")]
    for name, cut in ((name, each.counted) for name, each in study.decisions.items()):
        cells, cost = map(count_text, (cut.flagged, cut.tp, cut.fp, cut.fn)), cut.cost(**rule.costs)
        rows.append([name, rule_text(cut), *cells, *map(percent_text, (cut.tpr, cut.precision)), count_text(cost)])
    return rows if rule.kind == "costs" else [row[:-1] for row in rows]


def leaves_room(study: Study, rule: Rule) -> bool:
    """Whether some model flags fewer than the capacity."""
    fewest = min(each.counted.flagged for each in study.decisions.values())
    return rule.kind == "capacity" and fewest < rule.capacity(study.best.sweep) // 1


def groups(study: Study, name: str) -> list[list[str]]:
    """Each group's ROC-AUC, and its rates at the threshold that was chosen for all."""
    header = [study.sample.columns["by"], tr("positives"), tr("negatives"), "ROC-AUC"]
    at_threshold = [tr("recall"), tr("specificity"), tr("precision"), tr("flagged")]
    rows = [header + at_threshold, *map(_group_row, study.groups[name])]
    return rows if study.rule else [row[: len(header)] for row in rows]


def comparisons(study: Study) -> list[list[str]]:
    """The paired differences between the models."""
    rows = [[tr("model A"), tr("model B"), tr("measure"), tr("A minus B"), tr("95% interval")]]
    for (a, b), differences in study.differences.items():
        rows += [[a, b, tr(MEASURES[m]), *_difference_cells(study, m, each)] for m, each in differences.items()]
    return rows


def rule_text(cut: Confusion) -> str:
    if math.isinf(cut.threshold) and not cut.flagged:
        return tr("flag nobody")
    return tr("score {rule}", rule=cut.rule_text)


def _range_text(interval: Interval | None) -> str:
    return _from_to(*told_apart([interval.low, interval.high])) if interval else tr("too few cases")


def _from_to(low: str, high: str) -> str:
    return tr("{low} to {high}", low=low, high=high)


def _group_row(group: Group) -> list[str]:
    values, intervals = group.values, group.intervals
    auc = tr("too small to estimate") if group.too_small else area_text(values["roc_auc"])
    if interval := intervals["roc_auc"]:
        low, high = told_apart([interval.low, interval.high])
        auc = tr(CELL, value=auc, low=low, high=high)
    rates = [rate_text(values[rate], intervals.get(rate), CELL) for rate in (*RATES[:3], "flagged_share")]
    return [group.title, count_text(group.positives), count_text(group.negatives), auc, *rates]


def _difference_cells(study: Study, measure: str, difference: Difference) -> list[str]:
    interval = difference.interval
    numbers = [difference.estimate, *([interval.low, interval.high] if interval else [])]
    if measure in ("roc_auc", "average_precision"):
        estimate, *ends = told_apart(numbers, difference_text)
    else:
        estimate, *ends = (amount_text(number * 1000 / study.cases, signed=True) for number in numbers)
    ends_text = _from_to(*ends) if ends else tr("too few cases")
    if difference.p_value is None:
        return [estimate, ends_text]
    return [estimate, tr("{interval}, {p_value}", interval=ends_text, p_value=p_value_text(difference.p_value))]
