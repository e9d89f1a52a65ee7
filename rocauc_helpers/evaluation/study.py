"""All the numbers for one sample: each model's areas, decision and groups, and the paired comparisons."""

import warnings
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from numpy.typing import NDArray

from ..metrics import EvaluationWarning
from ..metrics.uncertainty import case_placements
from ..text import tr, with_progress
from .decision import Decision
from .groups import Group, compare_in_group, measure_group
from .models import Difference, Model, compare_models, measure_model
from .rules import Rule
from .sample import Sample

MOST_MODELS_IN_ALL_PAIRS = 5
Differences = dict[tuple[str, str], dict[str, Difference]]  # The model that ranks higher comes first in each pair.


@dataclass(frozen=True)
class Study:
    sample: Sample
    rule: Rule | None
    prevalence: float | None
    baseline: str | None
    models: dict[str, Model]
    measure: str  # The rule's, or else the ROC-AUC.
    ranking: list[str]  # The best model by that measure first, however small its lead.
    differences: Differences
    groups: dict[str, list[Group]]
    differences_by_group: list[Differences]

    @property
    def best(self) -> Model:
        return self.models[self.ranking[0]]

    @property
    def decisions(self) -> dict[str, Decision]:
        """Empty if there is no rule."""
        return {name: model.decision for name, model in self.models.items() if model.decision}

    @property
    def cases(self) -> float:
        """The number of rows, or their total weight."""
        return self.best.sweep.positives + self.best.sweep.negatives


def run_study(sample: Sample, rule: Rule | None, prevalence: float | None, baseline: str | None = None) -> Study:
    with warnings.catch_warnings(action="ignore", category=EvaluationWarning):  # The cautions say these in full.
        names = with_progress(list(sample.scores), tr("Evaluating"))
        models = {name: measure_model(sample, name, rule, prevalence) for name in names}
        measure = rule and rule.measure or "roc_auc"
        sign = 1 if measure in ("false_alarms", "cost") else -1
        ranking = sorted(models, key=lambda name: (sign * models[name].values[measure], -models[name].sweep.roc_auc))

        deciding = [pair for pair in combinations(ranking, 2) if {ranking[0], baseline} & {*pair}]
        pairs = list(combinations(ranking, 2)) if len(ranking) <= MOST_MODELS_IN_ALL_PAIRS else deciding

        @lru_cache(MOST_MODELS_IN_ALL_PAIRS)
        def placements(name: str) -> NDArray:
            return case_placements(models[name].as_sampled, sample.is_positive, sample.scores[name])

        differences = {
            (a, b): compare_models(sample, models[a], models[b], placements(a) - placements(b), rule)
            for a, b in with_progress(pairs, tr("Comparing the models"))
        }

        groups: dict[str, list[Group]] = {name: [] for name in models}
        by_group = []
        for group, rows in with_progress(list(sample.groups.items()), tr("Evaluating the groups")):
            part = sample.part(rows)
            by_group.append(compare_in_group(part, models, deciding))
            for name, model in models.items():
                groups[name].append(measure_group(group, part, name, model))
    return Study(sample, rule, prevalence, baseline, models, measure, ranking, differences, groups, by_group)
