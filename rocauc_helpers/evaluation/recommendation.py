"""The few sentences that a manager reads. Every one is computed from the study, and worded in recommendation.toml."""

import math
import re
from collections.abc import Iterator

from ..metrics import Interval
from ..text import (
    area_text,
    count_text,
    difference_text,
    percent_text,
    score_text,
    sentences,
    table_beside,
    tr,
    tr_later,
    written_as,
)
from ..text.numbers import told_apart
from .decision import Decision
from .rules import Rule
from .study import Study
from .verdict import Verdict, has_selective_labels, is_reversed, judge, pays

RATE = tr_later("{value} ({low} to {high})")
SENTENCES = table_beside(__file__)


def recommendation(study: Study) -> Iterator[str]:
    """The headline first. Then which threshold, what to expect, and what the alternatives would give."""
    verdict = judge(study)
    name, rule, decision = verdict.model, study.rule, study.models[verdict.model].decision
    doubt = _doubt(study, name)
    is_plain = not doubt and not verdict.on_baseline and verdict.obstacle in (None, "luck")
    if rule and decision and is_plain and not pays(study, name):  # Then it does not matter which model is better.
        yield from _no_model_pays(study, rule, decision)
        return
    if verdict.on_baseline or verdict.obstacle:  # Otherwise the sentence with the threshold names the model.
        tie = "no_winner" if verdict.obstacle in ("selective_labels", "reversed") else "alike"
        yield _say("headline", verdict.on_baseline or tie, model=name, rival=verdict.rival)
    if doubt:
        yield doubt
    rivals, is_firm = _against_the_rivals(study, verdict), not (doubt or verdict.obstacle)
    if not rule or not decision:
        pairs = _say("no_rule", "pairs", name=name, share=percent_text(study.models[name].values["roc_auc"]))
        yield from (pairs, *rivals, _say("no_rule", "ask"))
        return
    is_void = is_reversed(study.models[name]) or any(map(has_selective_labels, study.models.values()))
    threshold = () if is_void else _the_threshold(study, name, rule, decision, is_firm)
    # In doubt, or before a replacement, the reader wants the evidence before the threshold.
    yield from (*threshold, *rivals) if is_firm and not verdict.on_baseline else (*rivals, *threshold)


def _say(part: str, sentence: str, /, **values: object) -> str:
    return tr(SENTENCES[part][sentence], **values)


def _doubt(study: Study, name: str) -> str | None:
    """Why the model should not be relied on, whatever its rivals do."""
    model = study.models[name]
    interval, saving = model.intervals["roc_auc"], model.decision and model.decision.saving
    if not interval or is_reversed(model):
        return _say("doubt", "reversed" if interval else "too_few", name=name)
    if source := next((other for other, each in study.models.items() if has_selective_labels(each)), None):
        return _say("doubt", "selective_labels", name=source)
    if interval.low <= 0.5:
        return _say("doubt", "like_guessing", name=name)
    return _say("doubt", "saving", name=name) if saving and saving.low <= 0 and pays(study, name) else None


def _the_threshold(study: Study, name: str, rule: Rule, decision: Decision, is_firm: bool) -> Iterator[str]:
    cut, terms = decision.counted, _terms(study, rule)
    if not pays(study, name):
        yield from _no_model_pays(study, rule, decision)
    elif not cut.flagged and rule.kind != "threshold":
        yield _say("no_threshold", rule.kind, name=name, **terms)
    else:
        yield _say("threshold", "firm" if is_firm else "unsure", name=name, rule=cut.rule_text)
        yield _say("reason", rule.kind, **terms)
        if ends := threshold_range(decision):
            yield _say("threshold", "range", low=ends[0], high=ends[1])
        if not cut.flagged or not cut.fn + cut.tn:
            yield _say("threshold", "all" if cut.flagged else "none")
        yield from _expectation(study, rule, decision)


def _no_model_pays(study: Study, rule: Rule, decision: Decision) -> Iterator[str]:
    costs = _costs_per_thousand(study, rule, decision)
    yield _say("no_threshold", "nobody" if costs["nobody"] <= costs["everybody"] else "everybody")
    yield _say("no_threshold", "costs", **_terms(study, rule))
    yield _say("no_threshold", "either", **written_as(amount_text, **costs))


def _terms(study: Study, rule: Rule) -> dict[str, str]:
    """The rule's numbers, by the names that the sentences give them."""
    if rule.kind == "costs":
        return written_as(count_text, **rule.costs)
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

    counts = written_as(text, positives=positives, negatives=1000 - positives, found=found, false_alarms=false_alarms)
    yield _say("expect", "counts", flagged=text(found + false_alarms), missed=text(positives - found), **counts)
    if cut.flagged:
        yield _say("expect", "rates", **{rate: rate_text(getattr(cut, rate), rates[rate]) for rate in rates})
    if rule.kind == "recall" and (floor := rates["recall"]) and floor.low < rule.value:
        yield _say("expect", "recall", floor=percent_text(rule.value))
    if rule.kind == "max_fpr" and (cap := rates["specificity"]) and 1 - cap.low > rule.value:
        yield _say("expect", "max_fpr", fpr=percent_text(1 - cap.low))
    costs = written_as(amount_text, **_costs_per_thousand(study, rule, decision))
    yield _say("expect", "costs" if rule.kind == "costs" else "without", **counts, **costs)


def _costs_per_thousand(study: Study, rule: Rule, decision: Decision) -> dict[str, float]:
    sweep = study.best.sweep
    costs = {"nobody": sweep.positives * rule.fn_cost, "everybody": sweep.negatives * rule.fp_cost}
    costs["expected"] = decision.expected.cost(**rule.costs)
    return {name: 1000 / study.cases * cost for name, cost in costs.items()}


def _against_the_rivals(study: Study, verdict: Verdict) -> Iterator[str]:
    if not verdict.rival or verdict.obstacle == "selective_labels":
        return
    best, second = sorted((verdict.model, verdict.rival), key=study.ranking.index)
    if verdict.obstacle in ("reversed", "too_few"):
        weaker = min(best, second, key=lambda name: study.models[name].values["roc_auc"])
        yield _say("lead", verdict.obstacle, name=weaker)
    else:
        yield _lead(study, best, second, is_clear=not verdict.obstacle)
    areas = study.differences[best, second]["roc_auc"]
    if verdict.obstacle in ("too_few", "luck") and study.measure != "roc_auc" and areas.is_clear():
        yield _say("lead", "area", name=best if areas.estimate > 0 else second)
    runner_up = study.ranking[1]
    if verdict.on_baseline == "replace" and not study.differences[best, runner_up][study.measure].is_clear():
        yield _say("headline", "alike", model=best, rival=runner_up)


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
    lead = _say("lead", measure, best=best, second=second, gap=gap, low=low, high=high)
    luck = "best_of_several" if difference.is_clear() and len(study.models) > 2 else "luck"
    return sentences(lead, _say("lead", "clear" if is_clear else luck))


def rate_text(rate: float, interval: Interval | None, form: str = RATE) -> str:
    """A rate with its interval in brackets."""
    if not interval or interval.low == interval.high:
        return percent_text(rate)
    return tr(form, **written_as(percent_text, value=rate, low=interval.low, high=interval.high))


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
