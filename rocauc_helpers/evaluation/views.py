"""A study as sentences and tables. Each of them names the data that it came from."""

import math

from ..metrics.confusion import Confusion
from ..metrics.intervals import Interval
from ..text.languages import sentences, tr, tr_later
from ..text.numbers import area_text, count_text, difference_text, p_value_text, percent_text, told_apart
from .cautions import cautions
from .decision import RATES
from .groups import FEWEST, Group
from .models import Difference
from .page import Page, heading, paragraph, paragraphs, table
from .recommendation import amount_text, description, recommendation, threshold_range
from .rules import Rule
from .study import Study

MEASURES = {
    "roc_auc": "ROC-AUC",
    "average_precision": tr_later("average precision"),
    "found": tr_later("positives found per 1,000 cases"),
    "false_alarms": tr_later("false alarms per 1,000 cases"),
    "cost": tr_later("cost per 1,000 cases"),
}


def summary(study: Study, level: int = 2) -> Page:
    """What the data is, what to do, and any reason for caution."""
    page = heading(tr("Evaluation of {file}", file=study.sample.name), level)
    page += paragraph(sentences(*description(study)))
    first, *others = recommendation(study)
    page += heading(tr("Recommendation"), level + 1) + paragraph(first, "advice") + paragraphs(others)
    page += paragraph(
        tr(
            "A range in brackets is a 95% interval. All of this assumes that new cases will be like these, and that no "
            "model was trained on these."
        ),
        "note",
    )
    if said := cautions(study):
        page += heading(tr("Cautions"), level + 1) + paragraphs(said, "alert")
    return page


def areas(study: Study) -> Page:
    """Both areas of each model, with their intervals and their chance levels."""
    interval = tr("95% interval")
    rows = [[tr("model"), "ROC-AUC", interval, tr("average precision"), interval, tr("accuracy ratio (Gini)")]]
    for name, model in study.models.items():
        auc, ap = ([area_text(model.values[area]), _range_text(each)] for area, each in model.intervals.items())
        rows.append([name, *auc, *ap, area_text(model.sweep.accuracy_ratio)])
    chance = tr("about {value}", value=area_text(study.best.sweep.prevalence))
    rows.append([tr("(guessing)"), "0.500", "", chance, "", "0.000"])
    if study.sample.is_plain:
        method = tr("From {file}. The intervals assume that the rows are independent.", file=study.sample.name)
    else:
        method = tr("From {file}. The intervals allow for the weights and the units.", file=study.sample.name)
    return table(rows) + paragraph(method, "note")


def decision(study: Study) -> Page:
    """Each model's threshold: the rates to expect on new cases, and the counts on these."""
    decisions = {name: model.decision for name, model in study.models.items() if model.decision}
    if not study.rule:
        return paragraph(tr("No rule was given, so no threshold was chosen for {file}.", file=study.sample.name))
    rows = [[tr("model"), tr("flag when")]]
    rows[0] += [tr("recall (sensitivity)"), tr("specificity"), tr("precision (PPV)"), tr("NPV")]
    for name, each in decisions.items():
        rates = [_rate_cell(getattr(each.expected, rate), each.rates[rate]) for rate in RATES]
        rule, ends = _rule_text(each.counted), threshold_range(each)
        rows.append([name, _with_range(rule, *ends) if ends else rule, *rates])
    page = paragraph(tr("To expect on new cases, with 95% intervals:")) + table(rows)
    if any(map(threshold_range, decisions.values())):
        page += paragraph(
            tr("The range under a threshold holds 95% of those that resamples of the cases chose."), "note"
        )
    if any(each.held_out for each in decisions.values()):
        method = tr(
            "A threshold looks better on the cases that chose it. So the rule chose again in each resample, and its "
            "choice was tried on the cases that the resample left out. These rates are corrected by the gap that this "
            "showed. The counts below are not."
        )
        page += paragraph(method, "note")
    elif study.rule.kind in ("capacity", "threshold") and study.prevalence is None:
        method = tr("The outcomes played no part in choosing the threshold, so the rates are as counted.")
        page += paragraph(method, "note")

    file, cases = study.sample.name, count_text(study.cases)
    if study.sample.weights is None and study.prevalence is None:
        page += paragraph(tr("Counted on the {cases} cases of {file}:", cases=cases, file=file))
    else:
        page += paragraph(tr("Counted on {file}, weighted to a total of {cases} cases:", file=file, cases=cases))
    return page + _counts(study, study.rule)


def _counts(study: Study, rule: Rule) -> Page:
    """What each model's threshold does on these very cases."""
    cuts = {name: model.decision.counted for name, model in study.models.items() if model.decision}
    rows = [[tr("model"), tr("flag when"), tr("flagged"), tr("found (TP)"), tr("false (FP)"), tr("missed (FN)")]]
    rows[0] += [tr("recall"), tr("precision"), *([tr("cost")] if rule.kind == "costs" else [])]
    for name, cut in cuts.items():
        cells = map(count_text, (cut.flagged, cut.tp, cut.fp, cut.fn))
        cost = [count_text(cut.cost(fp_cost=rule.fp_cost, fn_cost=rule.fn_cost))] if rule.kind == "costs" else []
        rows.append([name, _rule_text(cut), *cells, percent_text(cut.tpr), percent_text(cut.precision), *cost])
    if rule.kind == "capacity" and any(cut.flagged < rule.capacity(study.best.sweep) // 1 for cut in cuts.values()):
        note = tr("Where fewer are flagged, the cases at the next score do not all fit.")
        return table(rows) + paragraph(note, "note")
    return table(rows)


def groups(study: Study) -> Page:
    """Each group's ROC-AUC, and its rates at the threshold that was chosen for all."""
    if "by" not in study.sample.columns:
        return paragraph(tr("No column of groups was named, so {file} is judged as a whole.", file=study.sample.name))
    page, file = Page(), study.sample.name
    header = [study.sample.columns["by"], tr("positives"), tr("negatives"), "ROC-AUC"]
    rates = [tr("recall"), tr("specificity"), tr("precision"), tr("flagged")]
    for name in study.ranking:
        if decided := study.models[name].decision:
            rule = _rule_text(decided.counted)
            page += paragraph(tr("“{name}” in {file}, at the one threshold ({rule}):", name=name, file=file, rule=rule))
        else:
            page += paragraph(tr("“{name}” in {file}:", name=name, file=file))
        rows = [[*header, *rates], *map(_group_row, study.groups[name])]
        page += table([row if decided else row[: len(header)] for row in rows])
    method = tr(
        "Positives and negatives are numbers of rows. A group needs {fewest} independent cases of each class for a "
        "ROC-AUC. Among many groups, one may stand out by luck.",
        fewest=FEWEST,
    )
    counted = tr("The rates are as counted on these cases.") if study.rule else ""
    return page + paragraph(sentences(method, counted), "note")


def comparisons(study: Study) -> Page:
    """The paired differences between the models."""
    if not study.differences:
        return paragraph(
            tr("Only one score column of {file} was chosen, so there is nothing to compare.", file=study.sample.name)
        )
    rows = [[tr("model A"), tr("model B"), tr("measure"), tr("A minus B"), tr("95% interval")]]
    for (a, b), differences in study.differences.items():
        rows += [[a, b, tr(MEASURES[m]), *_difference_cells(study, m, each)] for m, each in differences.items()]
    method = tr("Both models are judged on the same cases of {file}.", file=study.sample.name)
    caveat = tr("Nothing is adjusted for making several comparisons, so one may stand out by luck.")
    return table(rows) + paragraph(sentences(method, caveat), "note")


def _rule_text(cut: Confusion) -> str:
    if math.isinf(cut.threshold) and not cut.flagged:
        return tr("flag nobody")
    return tr("score {rule}", rule=cut.rule_text)


def _range_text(interval: Interval | None) -> str:
    return _from_to(*told_apart([interval.low, interval.high])) if interval else tr("too few cases")


def _from_to(low: str, high: str) -> str:
    return tr("{low} to {high}", low=low, high=high)


def _with_range(estimate: str, low: str, high: str) -> str:
    return estimate + "\n" + tr("({low} to {high})", low=low, high=high)


def _rate_cell(rate: float, interval: Interval | None) -> str:
    if not interval or interval.low == interval.high:
        return percent_text(rate)
    return _with_range(*map(percent_text, (rate, interval.low, interval.high)))


def _group_row(group: Group) -> list[str]:
    values, intervals = group.values, group.intervals
    auc = tr("too small to estimate") if group.too_small else area_text(values["roc_auc"])
    if interval := intervals["roc_auc"]:
        auc = _with_range(auc, *told_apart([interval.low, interval.high]))
    rates = [_rate_cell(values[rate], intervals.get(rate)) for rate in (*RATES[:3], "flagged_share")]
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
