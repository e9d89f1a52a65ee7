"""What the groups show that the whole does not."""

import math
from collections.abc import Iterator

import numpy as np

from ..metrics.intervals import normal_quantile
from ..text import Note, area_text, percent_text, tr
from .caution import caution
from .groups import Group
from .models import Model
from .study import Study
from .verdict import is_reversed, judge

GROUP_GAP = 0.05
MOST_GROUPS_NAMED = 3


def about_groups(study: Study) -> Iterator[Note]:
    for (a, b), overall in study.differences.items():
        if not (is_reversed(study.models[a]) or is_reversed(study.models[b])):
            yield from _where_it_wins(study, (a, b), b)
            if not overall[study.measure].is_clear():  # With no winner overall, one in a group is news too.
                yield from _where_it_wins(study, (a, b), a)
    for name in dict.fromkeys([judge(study).model, study.ranking[0]]):
        yield from _about_one_model(name, study.models[name], study.groups[name])


def _where_it_wins(study: Study, pair: tuple[str, str], winner: str) -> Iterator[Note]:
    """The groups in which one of the pair beats the other by more than luck: at the thresholds, or else in ROC-AUC."""
    loser, sign = (pair[1], 1) if winner == pair[0] else (pair[0], -1)
    compared = [place for place, each in enumerate(study.differences_by_group) if pair in each]
    wins = {}
    for place in compared if len(study.differences_by_group) > 1 else ():
        leads = study.differences_by_group[place][pair]
        for measure, lead in leads.items():  # Among many groups and measures, one stands out by luck more easily.
            if sign * lead.estimate > 0 and lead.is_clear(tries=len(compared) * len(leads)):
                wins[place] = sign * lead.estimate, measure
    if not wins:
        return
    widest = max(wins, key=lambda place: wins[place])
    names = {"winner": winner, "loser": loser, "group": study.groups[winner][widest].title}
    for measure, key in (("roc_auc", "auc"), ("recall", "recall"), ("specificity", "fpr")):
        for model, side in ((winner, ""), (loser, "other_")):
            names[side + key] = _as_text(measure, study.groups[model][widest].values[measure])
    titles = ", ".join(tr("“{caption}”", caption=study.groups[winner][place].title) for place in wins)
    yield caution("winner_flips", wins[widest][1], groups=titles, **names)


def _about_one_model(name: str, model: Model, groups: list[Group]) -> Iterator[Note]:
    for measure in ("roc_auc", "recall", "specificity"):
        for group, others in _lagging(groups, measure):
            value, usual = (_as_text(measure, each) for each in (group.values[measure], others))
            yield caution("weak_group", measure, name=name, group=group.title, value=value, others=usual)
    if measured := [group for group in groups if not group.too_small]:
        sizes = [group.sizes["roc_auc"] for group in measured]
        within = float(np.average([group.values["roc_auc"] for group in measured], weights=sizes))
        if model.values["roc_auc"] - within > GROUP_GAP and len(measured) > len(groups) / 2:
            yield caution(
                "pooled_area", name=name, within=area_text(within), overall=area_text(model.values["roc_auc"])
            )


def _lagging(groups: list[Group], measure: str) -> list[tuple[Group, float]]:
    """The worst groups that fall behind the rest by more than luck, with the average of the rest."""
    known = [(group, interval) for group in groups if (interval := group.intervals[measure])]
    if len(known) < 2:
        return []
    z = normal_quantile(1 - 0.05 / len(known))  # Among many groups, one lags by luck more easily.
    values = np.array([interval.estimate for _, interval in known])
    errors = np.array([(interval.high - interval.low) / 3.92 for _, interval in known])
    sizes = np.array([group.sizes[measure] for group, _ in known])
    found = []
    for place, (group, _) in enumerate(known):
        shares = np.where(np.arange(len(known)) == place, 0, sizes) / (sizes.sum() - sizes[place])
        others = float(shares @ values)
        if others - values[place] > max(GROUP_GAP, z * math.hypot(errors[place], *(shares * errors))):
            found.append((group, others))
    return sorted(found, key=lambda pair: pair[0].values[measure])[:MOST_GROUPS_NAMED]


def _as_text(measure: str, value: float) -> str:
    """A specificity is given as its FPR."""
    return area_text(value) if measure == "roc_auc" else percent_text(1 - value if measure == "specificity" else value)
