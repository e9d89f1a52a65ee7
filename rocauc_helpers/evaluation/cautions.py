"""Whatever could make the numbers of an evaluation mislead, as sentences."""

import math
from collections.abc import Iterator

import numpy as np

from ..metrics.calibration import are_probabilities, calibration_bins
from ..metrics.sweep import Sweep
from ..metrics.thresholds import threshold_for_recall
from ..text.languages import sentences, tr, tr_later
from ..text.numbers import area_text, count_text, percent_text, score_text
from ..text.options import Option
from .caution import GRAVEST_FIRST, Caution, caution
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
FEW_ROWS = {
    "positives": tr_later("There are few positives: only {rows}."),
    "negatives": tr_later("There are few negatives: only {rows}."),
}
LITTLE_WORTH = {
    "positives": tr_later("There are few positives: their {rows} rows may be worth only {worth} independent cases."),
    "negatives": tr_later("There are few negatives: their {rows} rows may be worth only {worth} independent cases."),
}


def cautions(study: Study) -> list[Caution]:
    """The gravest come first."""
    found = [Caution(str(note), note.id) for note in study.sample.notes]
    found += [*_about_the_classes(study), *about_groups(study)]
    for name in study.ranking:
        model = study.models[name]
        odd = list(_about_odd_scores(name, model.sweep))
        found += [*odd, *_about_ties(name, model.sweep), *_about_the_area(name, model, study.best)]
        if reads_as_probabilities(model.sweep) and not odd:
            found += _about_calibration(name, model.sweep, study.sample.worth)
    if len(study.models) > 2:
        found.append(
            caution(
                "winners_luck",
                "“{name}” was picked as the best of {count} on these same cases, so some of its lead may be luck "
                "that the intervals do not allow for. Confirm it on fresh data.",
                name=study.ranking[0],
                count=len(study.models),
            )
        )
    return sorted(found, key=lambda caution: GRAVEST_FIRST.index(caution.id))


def reads_as_probabilities(sweep: Sweep) -> bool:
    """Scores from 0 to 1, unless they are hard predictions or a constant."""
    return are_probabilities(sweep) and len(sweep.thresholds) > 2 and not set(sweep.thresholds[1:4]) <= {0, 1}


def _about_the_classes(study: Study) -> Iterator[Caution]:
    sample, sweep = study.sample, study.best.sweep
    worth, rows, kind = min(zip(sample.worth, sample.class_sizes, ("positives", "negatives"), strict=True))
    if round(worth) < FEW:
        few = tr((FEW_ROWS if round(worth) == rows else LITTLE_WORTH)[kind], rows=count_text(rows), worth=round(worth))
        if sample.allows_intervals:
            yield Caution(sentences(few, tr("So the intervals are wide. Read their ends.")), "few_cases")
        else:
            yield Caution(sentences(few, tr("That is too few for any interval, so none is shown.")), "no_intervals")
    if sweep.prevalence < RARE and not study.rule:  # With a rule, the recommendation gives the precision.
        cut = threshold_for_recall(sweep, RECALL)
        yield caution(
            "rare_positives",
            "Positives are rare, so read the precision as well as the ROC-AUC. To find at least {recall} of them, "
            "“{name}” must flag {flagged} of the cases, and {false_alarms} of those are false alarms.",
            recall=percent_text(RECALL),
            name=study.ranking[0],
            flagged=percent_text(cut.flagged_share),
            false_alarms=percent_text(1 - cut.precision),
        )
    heaviest = sweep.negatives / sample.worth[1] / sweep.positives
    if sweep.prevalence < study.best.as_sampled.prevalence and heaviest > HEAVY_NEGATIVE:
        yield caution(
            "heavy_negatives",
            "The negatives are too few for this prevalence: each weighs {heaviest} as much as all the positives "
            "together. So the average precision, and the precision of a strict threshold, tend to come out too high. "
            "Read the lower ends of their intervals.",
            heaviest=percent_text(heaviest),
        )
    if sweep.prevalence > 0.8:
        yield caution(
            "mostly_positive",
            "Most cases are positive, so even guessing earns a high average precision. Is “{positive}” really the "
            "class that you are looking for?",
            positive=sample.class_names[0],
        )


def _about_odd_scores(name: str, sweep: Sweep) -> Iterator[Caution]:
    rising = sweep.thresholds[1:] if sweep.lower_is_positive else sweep.thresholds[:0:-1]
    if len(rising) < 4:
        return
    # Only the two ends can be codes. One is, if it lies well away from the scores between.
    inner = rising[int(float(rising[0]) in MISSING_CODES) : len(rising) - int(float(rising[-1]) in MISSING_CODES)]
    low, high = float(inner[0]), float(inner[-1])
    reach = 0.999 if low >= 0 and high <= 1 else (high - low) / 2
    for end, gap in ((float(rising[0]), low - rising[0]), (float(rising[-1]), rising[-1] - high)):
        if gap > reach:
            yield caution(
                "missing_code",
                "“{name}” holds {end}, far from its other scores, which run from {low} to {high}. It was ranked as a "
                "score. If it is a code for “missing”, empty those cells.",
                name=name,
                end=score_text(end),
                low=score_text(low),
                high=score_text(high),
            )
    if rising[0] >= 0.5 and rising[-1] <= 1:
        yield caution(
            "confidence_scores",
            "Every score of “{name}” lies between 0.5 and 1. If it is the confidence in the predicted class, as "
            "PyCaret and Weka export it, all the results here are wrong. Use the probability of the positive class "
            "instead.",
            name=name,
        )


def _about_ties(name: str, sweep: Sweep) -> Iterator[Caution]:
    distinct = sweep.thresholds[1:]
    tied = float(np.diff(sweep.tp) / sweep.positives @ np.diff(sweep.fp) / sweep.negatives)
    if len(distinct) == 1:
        yield caution("constant_score", "“{name}” gives every case the same score, so it ranks nothing.", name=name)
    elif len(distinct) == 2:
        yield caution(
            "hard_predictions",
            "“{name}” takes only the values {low} and {high}, so it looks like hard predictions. Its areas describe "
            "one threshold. If the model has scores or probabilities, use those.",
            name=name,
            low=score_text(distinct.min()),
            high=score_text(distinct.max()),
        )
    elif tied >= HEAVY_TIES:
        yield caution(
            "heavy_ties",
            "“{name}” has heavy ties: {tied} of the positive-negative pairs share a score, and count half. If the "
            "scores were rounded, the unrounded ROC-AUC could differ by up to {gap}.",
            name=name,
            tied=percent_text(tied),
            gap=area_text(tied / 2),
        )


def _about_the_area(name: str, model: Model, best: Model) -> Iterator[Caution]:
    auc, interval = model.values["roc_auc"], model.intervals["roc_auc"]
    if may_be_reversed(model, best):
        if model.sweep.lower_is_positive:
            advice = tr_later(
                "“{name}” looks reversed: the negatives tend to score lower. If a high score means positive, take it "
                "out of {option}."
            )
        else:
            advice = tr_later(
                "“{name}” looks reversed: the negatives tend to score higher. If a low score means positive, name it "
                "in {option}."
            )
        otherwise = tr(
            "Otherwise, check which class is positive. The other way round, its ROC-AUC would be {auc}. Nothing has "
            "been flipped.",
            auc=area_text(1 - auc),
        )
        yield Caution(sentences(tr(advice, name=name, option=Option("lower_is_positive")), otherwise), "reversed")
    elif interval and interval.low <= 0.5:
        yield caution(
            "like_guessing",
            "“{name}” cannot be told from guessing on this data: the interval for its ROC-AUC includes 0.5.",
            name=name,
        )
    if has_selective_labels(model):
        last = threshold_for_recall(model.sweep, 1)
        yield caution(
            "selective_labels",
            "Every positive has “{name}” {rule}, and there they stop dead, though the cases go on. Were the labels "
            "made by cutting this score? Or were only the cases that it flagged ever checked? Either way it would win "
            "by construction. Label a random sample of the other cases.",
            name=name,
            rule=last.rule_text,
        )
    elif max(auc, 1 - auc) >= NEARLY_PERFECT:
        yield caution(
            "too_good",
            "“{name}” separates the classes suspiciously well. Check that the model had not seen these cases, and that "
            "none of its inputs is known only after the outcome.",
            name=name,
        )


def _about_calibration(name: str, sweep: Sweep, worth: tuple[float, float]) -> Iterator[Caution]:
    # The size of a plain sample that would hold no more of either class than this one is worth.
    cases = min(worth[0] / sweep.prevalence, worth[1] / (1 - sweep.prevalence))
    least_gap = min(sweep.prevalence, 1 - sweep.prevalence) / 5
    (seen,), (said,), _ = calibration_bins(sweep, 1)
    problem = tr_later("“{name}” is not calibrated: its mean score is {said}, but {seen} of the cases are positive.")
    if not _far_off(seen, said, cases):
        bins = zip(*calibration_bins(sweep), strict=True)
        off = [(seen, said) for seen, said, size in bins if _far_off(seen, said, cases * size)]
        seen, said = max(off, key=lambda pair: abs(pair[0] - pair[1]), default=(0, 0))
        if abs(seen - said) <= least_gap:
            return
        problem = tr_later(
            "“{name}” is not calibrated: in one group of cases its mean score is {said}, but {seen} are positive."
        )
    advice = tr("That does no harm to its ranking or to a threshold found here, but do not read its scores as chances.")
    found = tr(problem, name=name, said=percent_text(said), seen=percent_text(seen))
    yield Caution(sentences(found, advice), "uncalibrated")


def _far_off(seen: float, said: float, cases: float) -> bool:
    """Whether a promised share misses the observed one by much, and by more than luck."""
    lower, higher = sorted((seen, said))
    spread = max(seen * (1 - seen), said * (1 - said), 0)
    return higher * (1 - lower) > FAR_OFF * lower * (1 - higher) and higher - lower > 3 * math.sqrt(spread / cases)
