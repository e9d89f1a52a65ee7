"""Whatever could make the numbers of an evaluation mislead. The sentences are in caution.toml."""

import math
from collections.abc import Iterator

import numpy as np

from ..metrics import Sweep, threshold_for_recall
from ..metrics.calibration import are_probabilities, calibration_bins
from ..text import Note, Option, area_text, count_text, percent_text, score_text, tr, written_as
from .caution import CAUTIONS, Caution, caution
from .group_cautions import about_groups
from .models import Model
from .study import Study
from .verdict import has_selective_labels, may_be_reversed

RARE = 0.05  # A prevalence below this.
FEW = 100  # Cases in the smaller class.
HEAVY_TIES = 0.05  # The share of positive-negative pairs that tie.
HEAVY_NEGATIVE = 0.05  # The weight of one negative, as a share of all the positives'.
NEARLY_PERFECT = 0.99
RECALL = 0.8
MISSING_CODES = {-1, *(sign * (10**digits - 1) for sign in (1, -1) for digits in range(1, 10))}  # 9, -99, 999...
FAR_OFF = 1.5  # Promised odds that are this many times too high or too low.


def cautions(study: Study) -> list[Caution]:
    """The gravest come first."""
    found = [*study.sample.notes, *_about_the_classes(study), *about_groups(study)]
    for name in study.ranking:
        model = study.models[name]
        odd = list(_about_odd_scores(name, model.sweep))
        found += [*odd, *_about_ties(name, model.sweep), *_about_the_area(name, model, study.best)]
        if reads_as_probabilities(model.sweep) and not odd:
            found += _about_calibration(name, model.sweep, study.sample.worth)
    if len(study.models) > 2:
        found.append(caution("winners_luck", name=study.ranking[0], count=len(study.models)))
    return [Caution(str(note), note.id) for note in sorted(found, key=lambda note: list(CAUTIONS).index(note.id))]


def reads_as_probabilities(sweep: Sweep) -> bool:
    """Scores from 0 to 1, unless they are hard predictions or a constant."""
    return are_probabilities(sweep) and len(sweep.thresholds) > 2 and not set(sweep.thresholds[1:4]) <= {0, 1}


def _about_the_classes(study: Study) -> Iterator[Note]:
    sample, sweep = study.sample, study.best.sweep
    worth, rows, kind = min(zip(sample.worth, sample.class_sizes, ("positives", "negatives"), strict=True))
    if round(worth) < FEW:
        id, sizes = "few_cases" if sample.allows_intervals else "no_intervals", {"rows": rows, "worth": round(worth)}
        yield caution(id, "rows" if round(worth) == rows else "worth", kind=tr(kind), **written_as(count_text, **sizes))
    if sweep.prevalence < RARE and not study.rule:  # With a rule, the recommendation gives the precision.
        cut = threshold_for_recall(sweep, RECALL)
        shares = written_as(percent_text, recall=RECALL, flagged=cut.flagged_share, false_alarms=1 - cut.precision)
        yield caution("rare_positives", name=study.ranking[0], **shares)
    heaviest = sweep.negatives / sample.worth[1] / sweep.positives
    if sweep.prevalence < study.best.as_sampled.prevalence and heaviest > HEAVY_NEGATIVE:
        yield caution("heavy_negatives", heaviest=percent_text(heaviest))
    if sweep.prevalence > 0.8:
        yield caution("mostly_positive", positive=sample.class_names[0])


def _about_odd_scores(name: str, sweep: Sweep) -> Iterator[Note]:
    rising = sweep.thresholds[1:] if sweep.lower_is_positive else sweep.thresholds[:0:-1]
    if len(rising) < 4:
        return
    # Only the two ends can be codes. One is, if it lies well away from the scores between.
    inner = rising[int(float(rising[0]) in MISSING_CODES) : len(rising) - int(float(rising[-1]) in MISSING_CODES)]
    low, high = float(inner[0]), float(inner[-1])
    reach = 0.999 if low >= 0 and high <= 1 else (high - low) / 2
    for end, gap in ((float(rising[0]), low - rising[0]), (float(rising[-1]), rising[-1] - high)):
        if gap > reach:
            yield caution("missing_code", name=name, **written_as(score_text, end=end, low=low, high=high))
    if rising[0] >= 0.5 and rising[-1] <= 1:
        yield caution("confidence_scores", name=name)


def _about_ties(name: str, sweep: Sweep) -> Iterator[Note]:
    distinct = sweep.thresholds[1:]
    tied = float(np.diff(sweep.tp) / sweep.positives @ np.diff(sweep.fp) / sweep.negatives)
    if len(distinct) == 1:
        yield caution("constant_score", name=name)
    elif len(distinct) == 2:
        yield caution("hard_predictions", name=name, low=score_text(distinct.min()), high=score_text(distinct.max()))
    elif tied >= HEAVY_TIES:
        yield caution("heavy_ties", name=name, tied=percent_text(tied), gap=area_text(tied / 2))


def _about_the_area(name: str, model: Model, best: Model) -> Iterator[Note]:
    auc, interval = model.values["roc_auc"], model.intervals["roc_auc"]
    if may_be_reversed(model, best):
        wording = "low" if model.sweep.lower_is_positive else "high"
        yield caution("reversed", wording, name=name, option=Option("lower_is_positive"), auc=area_text(1 - auc))
    elif interval and interval.low <= 0.5:
        yield caution("like_guessing", name=name)
    if has_selective_labels(model):
        yield caution("selective_labels", name=name, rule=threshold_for_recall(model.sweep, 1).rule_text)
    elif max(auc, 1 - auc) >= NEARLY_PERFECT:
        yield caution("too_good", name=name)


def _about_calibration(name: str, sweep: Sweep, worth: tuple[float, float]) -> Iterator[Note]:
    # The size of a plain sample that would hold no more of either class than this one is worth.
    cases = min(worth[0] / sweep.prevalence, worth[1] / (1 - sweep.prevalence))
    (seen,), (said,), _ = calibration_bins(sweep, 1)
    if _far_off(seen, said, cases):
        yield caution("uncalibrated", "overall", name=name, **written_as(percent_text, said=said, seen=seen))
        return
    bins = zip(*calibration_bins(sweep), strict=True)
    off = [(seen, said) for seen, said, size in bins if _far_off(seen, said, cases * size)]
    seen, said = max(off, key=lambda pair: abs(pair[0] - pair[1]), default=(0, 0))
    if abs(seen - said) > min(sweep.prevalence, 1 - sweep.prevalence) / 5:
        yield caution("uncalibrated", "in_a_group", name=name, **written_as(percent_text, said=said, seen=seen))


def _far_off(seen: float, said: float, cases: float) -> bool:
    """Whether a promised share misses the observed one by much, and by more than luck."""
    lower, higher = sorted((seen, said))
    spread = max(seen * (1 - seen), said * (1 - said), 0)
    return higher * (1 - lower) > FAR_OFF * lower * (1 - higher) and higher - lower > 3 * math.sqrt(spread / cases)
