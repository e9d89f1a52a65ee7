"""Which model to name, and how firmly. No lead counts unless it is more than luck and nothing else could explain it."""

from dataclasses import dataclass

import numpy as np

from .models import Model
from .study import Study

# Why a lead does not count, the gravest reason first.
OBSTACLES = ("selective_labels", "reversed", "too_few", "luck")


@dataclass(frozen=True)
class Verdict:
    model: str  # The one whose threshold is described.
    rival: str | None = None  # The one that it is set against.
    obstacle: str | None = None
    on_baseline: str | None = None  # "replace", "keep" or "cannot tell".


def judge(study: Study) -> Verdict:
    leader, *others = study.ranking
    if not others:
        return Verdict(leader)
    baseline = study.baseline
    if baseline and baseline != leader:
        # The more challengers there are, the more easily one of them leads by luck.
        if obstacle := _obstacle(study, leader, baseline, tries=len(others)):
            return Verdict(baseline, leader, obstacle, "cannot tell")
        return Verdict(leader, baseline, None, "replace")

    obstacles = {other: found for other in others if (found := _obstacle(study, leader, other))}
    if not obstacles:
        return Verdict(leader, others[0], None, "keep" if baseline else None)
    rival = min(obstacles, key=lambda other: OBSTACLES.index(obstacles[other]))
    if not baseline and obstacles[rival] in ("too_few", "luck"):
        # Among models that tie at one threshold, the best over all thresholds is the safest to describe.
        steadiest = max(
            [leader, *obstacles], key=lambda name: (pays(study, name), study.models[name].values["roc_auc"])
        )
        if steadiest != leader:
            return Verdict(steadiest, leader, obstacles[steadiest])
    return Verdict(leader, rival, obstacles[rival], "cannot tell" if baseline else None)


def pays(study: Study, name: str) -> bool:
    """Whether its threshold is expected to cost less than flagging nobody or everybody. Without costs, it does."""
    rule, model = study.rule, study.models[name]
    if not rule or rule.kind != "costs":
        return True
    without = min(rule.fn_cost * model.sweep.positives, rule.fp_cost * model.sweep.negatives)
    return model.values["cost"] < without * (1 - 1e-9)


def is_reversed(model: Model) -> bool:
    interval = model.intervals["roc_auc"]
    return (interval.high if interval else model.values["roc_auc"]) < 0.5


def may_be_reversed(model: Model, rival: Model) -> bool:
    """Whether it is reversed, or is below 0.5 and the other way round might be its rival's match."""
    ours, theirs = model.intervals["roc_auc"], rival.intervals["roc_auc"]
    return is_reversed(model) or bool(ours and theirs and ours.estimate < 0.5 < theirs.low <= 1 - ours.low)


def has_selective_labels(model: Model) -> bool:
    """Whether the positives stop dead at a score, though the cases go on.

    Honest positives thin out first: far more negatives lie among the last few than among the few before those.
    """
    sweep = model.as_sampled
    positives = sweep.worth[0] if sweep.worth else 0
    few = float(np.clip(positives / 4, 10, 60))
    if positives < few:
        return False
    earlier, recent, last = np.searchsorted(sweep.tpr, [1 - 2 * few / positives, 1 - few / positives, 1])
    before, among, beyond = np.diff(sweep.fpr[[earlier, recent, last, -1]])
    if beyond == 0:
        return False
    cases = sweep.flagged_share
    stretch = cases[last] - cases[min(recent, last - 1)]
    lacking = few * (1 - cases[last]) / stretch  # Had the positives gone on.
    if among > 4 * before or beyond < 3 * among or lacking < 15:
        return False
    # A gap in the scores just below would explain it, as with a mass of easy negatives.
    span = abs(sweep.thresholds[max(min(recent, last - 10), 1)] - sweep.thresholds[last])
    below = sweep.thresholds[last : np.searchsorted(cases, cases[last] + stretch) + 1]
    return bool(np.abs(np.diff(below)).max() <= span / 2)


def _obstacle(study: Study, ahead: str, behind: str, tries: int = 1) -> str | None:
    a, b = study.models[ahead], study.models[behind]
    difference, interval = study.differences[ahead, behind][study.measure], a.intervals["roc_auc"]
    if any(map(has_selective_labels, study.models.values())):
        return "selective_labels"
    if is_reversed(a) or may_be_reversed(b, a):
        return "reversed"
    if not difference.interval or not interval:
        return "too_few"
    return None if difference.is_clear(tries) and interval.low > 0.5 and pays(study, ahead) else "luck"
