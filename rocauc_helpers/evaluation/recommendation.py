"""The few sentences that a manager reads. Every one is computed from the study."""

import math
import re
from collections.abc import Iterator

from ..metrics.intervals import Interval
from ..text.languages import sentences, tr, tr_later
from ..text.numbers import area_text, count_text, difference_text, percent_text, score_text, told_apart
from .decision import Decision
from .rules import Rule
from .study import Study
from .verdict import Verdict, has_selective_labels, is_reversed, judge, pays

REASONS = {
    "capacity": tr_later("That flags as many as it can within a capacity of {capacity} in {cases} cases ({share})."),
    "recall": tr_later("That is the strictest threshold that finds at least {floor} of the positives here."),
    "max_fpr": tr_later("That finds the most positives while flagging at most {cap} of the negatives here."),
    "costs": tr_later("That is the cheapest threshold here if a false alarm costs {fp_cost} and a miss {fn_cost}."),
    "threshold": tr_later("That threshold was given, not chosen from this data."),
}
LEADS = {
    "roc_auc": tr_later("“{best}” is ahead of “{second}” by {gap} in ROC-AUC ({low} to {high})."),
    "found": tr_later("Per 1,000 cases, “{best}” finds {gap} more positives than “{second}” ({low} to {high})."),
    "false_alarms": tr_later(
        "Per 1,000 cases, “{best}” raises {gap} fewer false alarms than “{second}” ({low} to {high})."
    ),
    "cost": tr_later("Per 1,000 cases, “{best}” costs {gap} less than “{second}” ({low} to {high})."),
}


def description(study: Study) -> Iterator[str]:
    """What the cases are."""
    sample, (positive, negative) = study.sample, study.sample.class_names
    positives, negatives = sample.class_sizes
    yield tr(
        "There are {rows} rows: {positives} positive (“{positive}”) and {negatives} negative (“{negative}”).",
        rows=count_text(positives + negatives),
        positives=count_text(positives),
        positive=positive,
        negatives=count_text(negatives),
        negative=negative,
    )
    if sample.units is not None:
        yield tr(
            "They belong to {count} units, named by “{column}”.",
            count=count_text(sample.units.max() + 1),
            column=sample.columns["unit"],
        )
    if sample.weights is not None:
        yield tr(
            "Weighted by “{column}”, they stand for {cases} cases.",
            column=sample.columns["weight"],
            cases=count_text(study.cases),
        )
    sweep = study.best.sweep
    if study.prevalence is not None:
        yield tr(
            "The prevalence in the data is {found}. All the results are reweighted to the prevalence that was given, "
            "{given}.",
            found=percent_text(study.best.as_sampled.prevalence),
            given=percent_text(sweep.prevalence),
        )
    else:
        yield tr("The prevalence is {prevalence}.", prevalence=percent_text(sweep.prevalence))
    for name in sample.low_scores:
        yield tr("A low “{name}” is taken to mean positive.", name=name)


def recommendation(study: Study) -> Iterator[str]:
    """The headline first. Then which threshold, what to expect, and what the alternatives would give."""
    verdict = judge(study)
    name, rule, decision = verdict.model, study.rule, study.models[verdict.model].decision
    doubt = _doubt(study, name)
    is_plain = not doubt and not verdict.on_baseline and verdict.obstacle in (None, "luck")
    if rule and decision and is_plain and not pays(study, name):  # Then it does not matter which model is better.
        yield from _no_model_pays(study, rule, decision)
        return
    yield from filter(None, (_headline(study, verdict), doubt))
    is_firm = not (doubt or verdict.obstacle)
    if not rule or not decision:
        yield tr(
            "“{name}” ranks {share} of the positive-negative pairs correctly, where guessing gets 50%.",
            name=name,
            share=percent_text(study.models[name].values["roc_auc"]),
        )
        yield from _against_the_rivals(study, verdict)
        yield tr(
            "No threshold is recommended, because that depends on something that is not in the data. Say how many "
            "cases you can act on, or what share of the positives you must find, or what share of the negatives you "
            "may flag, or what a false alarm and a miss each cost."
        )
        return
    if not is_firm or verdict.on_baseline:  # Then the reader wants the evidence before the threshold.
        yield from _against_the_rivals(study, verdict)
    if not is_reversed(study.models[name]) and not any(map(has_selective_labels, study.models.values())):
        yield from _the_threshold(study, name, rule, decision, is_firm)
    if is_firm and not verdict.on_baseline:
        yield from _against_the_rivals(study, verdict)


def _rate_text(value: float, interval: Interval | None) -> str:
    """A rate with its interval in brackets."""
    if not interval or interval.low == interval.high:
        return percent_text(value)
    estimate, low, high = map(percent_text, (value, interval.low, interval.high))
    return tr("{value} ({low} to {high})", value=estimate, low=low, high=high)


def threshold_range(decision: Decision) -> tuple[str, str] | None:
    """The ends of the threshold's range, if it has any width, in no more digits than they deserve."""
    if not decision.thresholds or (width := decision.thresholds[1] - decision.thresholds[0]) == 0:
        return None
    step, (low, high) = 10.0 ** math.floor(math.log10(width) - 1), decision.thresholds
    # Rounded outwards, so that the threshold itself is never left outside.
    ends = math.floor(low / step + 1e-6) * step, math.ceil(high / step - 1e-6) * step
    return score_text(ends[0], within=step / 10), score_text(ends[1], within=step / 10)


def amount_text(amount: float, signed: bool = False) -> str:
    """An estimated amount, in no more digits than it deserves."""
    size = abs(amount) * (abs(amount) > 1e-9)
    text = count_text(float(f"{size:.{3 if size >= 100 else 2}g}"))
    return ("-" if amount < 0 else "+" * signed) * (text != "0") + text


def _headline(study: Study, verdict: Verdict) -> str | None:
    """None if there is simply a model to use, which the sentence with its threshold then says."""
    names = {"model": verdict.model, "rival": verdict.rival}
    if verdict.on_baseline == "replace":
        return tr("Replace “{rival}” with “{model}”.", **names)
    if verdict.on_baseline == "keep":
        return tr("Keep “{model}”.", **names)
    if verdict.on_baseline:
        return tr("This data cannot tell whether “{rival}” should replace “{model}”.", **names)
    if verdict.obstacle in ("selective_labels", "reversed"):
        return tr("No winner can be named between “{model}” and “{rival}”.", **names)
    return tr("This data cannot tell “{model}” and “{rival}” apart.", **names) if verdict.obstacle else None


def _doubt(study: Study, name: str) -> str | None:
    """Why the model should not be relied on, whatever its rivals do."""
    model = study.models[name]
    interval, saving = model.intervals["roc_auc"], model.decision and model.decision.saving
    if not interval:
        doubt = tr_later("Do not rely on “{name}” yet: one of the classes has too few cases to tell skill from luck.")
    elif is_reversed(model):
        doubt = tr_later("Do not use “{name}” as it stands: it ranks the cases worse than guessing does.")
    elif source := next((other for other, each in study.models.items() if has_selective_labels(each)), None):
        name = source
        doubt = tr_later("Do not rely on these results yet: the labels may have come from the scores of “{name}”.")
    elif interval.low <= 0.5:
        doubt = tr_later("Do not rely on “{name}” yet: on this data its ROC-AUC cannot be told from that of guessing.")
    elif saving and saving.low <= 0 and pays(study, name):
        doubt = tr_later("Do not rely on “{name}” yet: what it saves over flagging nobody or everybody could be luck.")
    else:
        return None
    return tr(doubt, name=name)


def _the_threshold(study: Study, name: str, rule: Rule, decision: Decision, is_firm: bool) -> Iterator[str]:
    cut, terms = decision.counted, _terms(study, rule)
    if not pays(study, name):
        yield from _no_model_pays(study, rule, decision)
        return
    if not cut.flagged and rule.kind == "capacity":
        yield tr(
            "No threshold of “{name}” fits a capacity of {capacity}, because even its best score would flag more cases "
            "than that. Raise the capacity, or use finer scores.",
            name=name,
            **terms,
        )
        return
    if not cut.flagged and rule.kind != "threshold":
        yield tr("No threshold finds a positive with an FPR of at most {cap}. Raise the cap.", **terms)
        return
    if is_firm:
        yield tr("Use “{name}”, and flag a case when its score is {rule}.", name=name, rule=cut.rule_text)
    else:
        yield tr("If you use “{name}”, flag a case when its score is {rule}.", name=name, rule=cut.rule_text)
    yield tr(REASONS[rule.kind], **terms)
    if ends := threshold_range(decision):
        yield tr(
            "Resamples of these cases put that threshold anywhere from {low} to {high}.", low=ends[0], high=ends[1]
        )
    if not cut.flagged or not cut.fn + cut.tn:
        yield tr("It flags every one of these cases.") if cut.flagged else tr("It flags none of these cases.")
    yield from _expectation(study, rule, decision)


def _no_model_pays(study: Study, rule: Rule, decision: Decision) -> Iterator[str]:
    nobody, everybody, _ = _costs_per_thousand(study, rule, decision)
    yield tr("Flag nobody.") if nobody <= everybody else tr("Flag everybody.")
    yield tr(
        "If a false alarm costs {fp_cost} and a miss {fn_cost}, no threshold here is expected to be cheaper than "
        "that on new cases.",
        **_terms(study, rule),
    )
    yield tr(
        "For every 1,000 cases, flagging nobody costs about {nobody} and flagging everybody {everybody}.",
        nobody=amount_text(nobody),
        everybody=amount_text(everybody),
    )


def _terms(study: Study, rule: Rule) -> dict[str, str]:
    """The rule's numbers, by the names that the sentences give them."""
    if rule.kind == "costs":
        return {"fp_cost": count_text(rule.fp_cost), "fn_cost": count_text(rule.fn_cost)}
    if rule.kind == "capacity":
        capacity, cases = rule.capacity(study.best.sweep), study.cases
        return {"capacity": count_text(capacity), "cases": count_text(cases), "share": percent_text(capacity / cases)}
    return dict.fromkeys(("floor", "cap"), percent_text(rule.value))


def _expectation(study: Study, rule: Rule, decision: Decision) -> Iterator[str]:
    cut, rates = decision.expected, decision.rates
    each = 1000 / study.cases
    positives, negatives = (cut.tp + cut.fn) * each, (cut.fp + cut.tn) * each
    # One number of decimals for all, so that the parts add up, and enough that no part is rounded to nothing.
    sizes = [positives / 10, negatives / 10, *(cell * each for cell in (cut.tp, cut.fp, cut.fn) if cell)]
    decimals = max(0, -math.floor(math.log10(min(sizes))))
    positives, found, false_alarms = (round(size, decimals) for size in (positives, cut.tp * each, cut.fp * each))

    def text(size: float) -> str:
        return re.sub(r"\.0*$|(\.\d*[1-9])0+$", r"\1", f"{size:,.{decimals}f}")  # Without idle zeros.

    yield tr(
        "Of every 1,000 new cases, about {positives} will be positive. Expect to flag {flagged}, which finds {found} "
        "positives, misses {missed}, and raises {false_alarms} false alarms.",
        positives=text(positives),
        flagged=text(found + false_alarms),
        found=text(found),
        missed=text(positives - found),
        false_alarms=text(false_alarms),
    )
    if cut.flagged:
        recall, precision = (_rate_text(getattr(cut, rate), rates[rate]) for rate in ("recall", "precision"))
        yield tr(
            "So {recall} of the positives are found, and {precision} of the flags are right.",
            recall=recall,
            precision=precision,
        )
    if rule.kind == "recall" and (floor := rates["recall"]) and floor.low < rule.value:
        yield tr(
            "On new cases the recall may fall short of {floor}, so leave a margin if it is a promise.",
            floor=percent_text(rule.value),
        )
    if rule.kind == "max_fpr" and (cap := rates["specificity"]) and 1 - cap.low > rule.value:
        yield tr(
            "On new cases the FPR may reach {fpr}, so leave a margin if the cap is a promise.",
            fpr=percent_text(1 - cap.low),
        )

    if rule.kind != "costs":
        yield tr(
            "Flagging nobody would miss all {positives}, and flagging everybody would raise {negatives} false alarms.",
            positives=text(positives),
            negatives=text(1000 - positives),
        )
        return
    nobody, everybody, expected = map(amount_text, _costs_per_thousand(study, rule, decision))
    yield tr(
        "That costs about {expected} per 1,000 cases, against {nobody} for flagging nobody and {everybody} for "
        "flagging everybody.",
        expected=expected,
        nobody=nobody,
        everybody=everybody,
    )


def _costs_per_thousand(study: Study, rule: Rule, decision: Decision) -> tuple[float, float, float]:
    """Of flagging nobody, of flagging everybody, and of the decision."""
    sweep, each = study.best.sweep, 1000 / study.cases
    expected = decision.expected.cost(fp_cost=rule.fp_cost, fn_cost=rule.fn_cost)
    return each * sweep.positives * rule.fn_cost, each * sweep.negatives * rule.fp_cost, each * expected


def _against_the_rivals(study: Study, verdict: Verdict) -> Iterator[str]:
    if not verdict.rival or verdict.obstacle == "selective_labels":
        return
    best, second = sorted((verdict.model, verdict.rival), key=study.ranking.index)
    if verdict.obstacle == "reversed":
        name = min(best, second, key=lambda name: study.models[name].values["roc_auc"])
        yield tr(
            "“{name}” may be the wrong way round, and then any lead over it is false. See the cautions.", name=name
        )
    elif verdict.obstacle == "too_few":
        yield tr("Too few cases decide the result for an interval on the gap between them.")
    else:
        yield _lead(study, best, second, is_clear=not verdict.obstacle)
    areas = study.differences[best, second]["roc_auc"]
    if verdict.obstacle in ("too_few", "luck") and study.measure != "roc_auc" and areas.is_clear():
        better = best if areas.estimate > 0 else second
        yield tr(
            "“{name}” does have the higher ROC-AUC, by more than luck, but that covers all thresholds.", name=better
        )
    runner_up = study.ranking[1]
    if verdict.on_baseline == "replace" and not study.differences[best, runner_up][study.measure].is_clear():
        yield tr("This data cannot tell “{model}” and “{rival}” apart.", model=best, rival=runner_up)


def _lead(study: Study, best: str, second: str, is_clear: bool) -> str:
    measure, difference = study.measure, study.differences[best, second][study.measure]
    assert difference.interval
    numbers = [difference.estimate, difference.interval.low, difference.interval.high]
    if measure == "roc_auc":
        gap, (low, high) = area_text(numbers[0]), told_apart(numbers[1:], difference_text)
    else:
        sign = 1000 / study.cases * (1 if measure == "found" else -1)
        gap = amount_text(sign * numbers[0])
        low, high = (amount_text(end) for end in sorted(sign * end for end in numbers[1:]))
    lead = tr(LEADS[measure], best=best, second=second, gap=gap, low=low, high=high)
    if is_clear:
        return sentences(lead, tr("That is more than luck would usually explain."))
    if difference.is_clear() and len(study.models) > 2:
        return sentences(lead, tr("That could be luck, since it is the best of several tries."))
    return sentences(lead, tr("That could be luck."))
