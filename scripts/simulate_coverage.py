"""How often do the 95% intervals hold the truth? Prints the table in docs/performance.md, or writes lesson 08's.

    python scripts/simulate_coverage.py [--trials 400] [--all FILE] [--lesson]

A setting is a shape of scores, a true AUC, the expected sizes of the classes and a design. Each trial draws a fresh
sample for two models, and the truth comes from 100,000 quantiles of each class.
With 400 trials a share near 95% has a standard error of 1.1 points.
"""

import argparse
import math
import warnings
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from itertools import cycle, product
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import log_ndtr, ndtri
from threadpoolctl import threadpool_limits

import rocauc_helpers as rh
from rocauc_helpers.evaluation import evaluate
from rocauc_helpers.files.writing import write_file
from rocauc_helpers.metrics.calibration import calibration_bins, calibration_intervals
from rocauc_helpers.metrics.uncertainty import roc_band

LESSON_TABLE = Path(__file__).parents[1] / "rocauc_helpers" / "lessons" / "coverage.csv"
QUANTILES = ndtri((np.arange(100_000) + 0.5) / 100_000)
# Each turns a standard normal luck, and a skill that is 0 for the negatives, into a score.
SHAPES = {
    "normal": lambda luck, skill: luck + skill,
    "unequal spreads": lambda luck, skill: luck * (2 if skill else 1) + skill,
    "skewed": lambda luck, skill: -log_ndtr(-luck) * math.exp(skill),
    "five bands": lambda luck, skill: np.floor(luck + skill).clip(-1, 3),
}
SIZES = [(10, 1000), (15, 45), (45, 15), (10, 100), (100, 500), (30, 120), (10, 10)]
DESIGNS = {"plain": {}, "units": {"unit": "unit"}, "weights": {"weight": "weight"}, "prevalence": {"prevalence": 0.02}}
RULES = [{"recall": 0.9}, {"capacity": 0.2}, {"fp_cost": 1, "fn_cost": 5}, {"max_fpr": 0.1}, {"threshold": 1}]
RATES = ("recall", "specificity", "precision", "npv")


@dataclass(frozen=True)
class Setting:
    shape: str
    auc: float
    positives: int
    negatives: int
    design: str
    rule: int


@cache
def population(shape: str, auc: float) -> tuple[float, rh.Sweep]:
    """The skill that gives this AUC, and the sweep of endless data."""

    def sweep(skill: float) -> rh.Sweep:
        scores = np.concatenate([SHAPES[shape](QUANTILES, skill), SHAPES[shape](QUANTILES, 0)])
        return rh.sweep_thresholds(np.arange(len(scores)) < len(QUANTILES), scores)

    skill = brentq(lambda skill: sweep(skill).roc_auc - auc, 0.01, 9, xtol=1e-4)
    return skill, sweep(skill)


def draw(setting: Setting, skills: dict[str, float], rng: np.random.Generator) -> dict[str, np.ndarray]:
    """Half of the luck is the unit's, and is shared by the models and by the unit's rows."""
    oversampling = 2 if setting.design == "weights" else 1
    count = oversampling * (setting.positives + setting.negatives)
    while True:
        unit = np.repeat(np.arange(count), rng.integers(1, 4, count) if setting.design == "units" else 1)
        y = (rng.random(count) < oversampling * setting.positives / count)[unit]
        shared = rng.normal(size=count)[unit]
        table = {"y": y, "unit": unit, "group": unit % 2}
        for name, skill in skills.items():
            luck = (shared + rng.normal(size=len(y))) / math.sqrt(2)
            table[name] = np.where(y, SHAPES[setting.shape](luck, skill), SHAPES[setting.shape](luck, 0))
        # A survey that keeps one in three of the cases that look ordinary.
        table["weight"] = np.where((shared < 0.5) & (setting.design == "weights"), 3, 1)
        kept = rng.random(len(y)) < 1 / table["weight"]
        if min(y[kept].sum(), (~y[kept]).sum()) >= 5:
            return {name: column[kept] for name, column in table.items()}


def rules_measure(truth: rh.Sweep, rule: dict[str, float]) -> float:
    """Per case, what the rule achieves with endless data."""
    if "fp_cost" in rule:
        value = rh.threshold_by_cost(truth, **rule).cost(**rule)
    elif "recall" in rule:
        value = rh.threshold_for_recall(truth, rule["recall"]).fp
    elif "max_fpr" in rule:
        value = rh.threshold_for_fpr(truth, rule["max_fpr"]).tp
    else:
        value = truth.top(rule.get("capacity", 1) * (truth.positives + truth.negatives)).tp
    return value / (truth.positives + truth.negatives)


def claims(setting: Setting, table: dict, truths: dict[str, rh.Sweep], measures: dict[str, float]) -> Iterator[tuple]:
    """Each interval that one sample gives: its name, its ends, and the truth."""
    options = DESIGNS[setting.design] | RULES[setting.rule]
    result, truth = evaluate(table, label="y", score=["a", "b"], by="group", **options), truths["a"]
    sweep, row = result.sweeps["a"], {**result.areas.iloc[0], **result.decision.iloc[0]}
    cut, group = truth.at(row["threshold"]), result.groups.iloc[0]
    yield "ROC-AUC", row["roc_auc_low"], row["roc_auc_high"], truth.roc_auc
    yield "AP", row["average_precision_low"], row["average_precision_high"], truth.average_precision
    for rate in RATES:
        yield rate, row[f"{rate}_low"], row[f"{rate}_high"], getattr(cut, rate)
    yield "a group's ROC-AUC", group["roc_auc_low"], group["roc_auc_high"], truth.roc_auc
    for rate in RATES[:2]:
        yield f"a group's {rate}", group[f"{rate}_low"], group[f"{rate}_high"], getattr(cut, rate)
    for pair in result.comparisons.itertuples():
        if name := {"roc_auc": "ROC-AUC", "average_precision": "AP"}.get(pair.measure):
            gap = getattr(truths[pair.model], pair.measure) - getattr(truths[pair.against], pair.measure)
        else:
            gap = (measures[pair.model] - measures[pair.against]) * (sweep.positives + sweep.negatives)
        yield f"difference in {name or 'what the rule counts'}", pair.low, pair.high, gap
    if not math.isnan(row["roc_auc_low"]):
        fpr, low, high = (each[20] for each in roc_band(sweep))
        yield "the band, at an FPR of 10%", low, high, np.interp(fpr, truth.fpr, truth.tpr)
        yield from calibration_claims(sweep, truth)
    if setting.design == "plain":
        textbook = rh.auc_interval(sweep, method="delong")
        yield 'ROC-AUC, `method="delong"`', textbook.low, textbook.high, truth.roc_auc
        ap = rh.bootstrap_interval(sweep, metric="average_precision", resamples=100)
        yield "AP, `bootstrap_interval`", ap.low, ap.high, truth.average_precision


def calibration_claims(sweep: rh.Sweep, truth: rh.Sweep) -> Iterator[tuple]:
    """The lower half of the scores, where the positives are few and any weights are heavy."""
    intervals = calibration_intervals(sweep, 2)
    edge = sweep.thresholds[np.searchsorted(sweep.flagged_share, 0.5)]
    if len(intervals) == 2 and math.isclose(calibration_bins(sweep, 2)[0][0], 1 - sweep.at(edge).npv, abs_tol=1e-9):
        yield "a calibration point", intervals[0].low, intervals[0].high, 1 - truth.at(edge).npv


def simulate(setting: Setting, trials: int) -> dict[str, float]:
    """The share of each interval's appearances in which it held the truth."""
    threadpool_limits(1)
    warnings.simplefilter("ignore", rh.EvaluationWarning)
    prevalence = DESIGNS[setting.design].get("prevalence", setting.positives / (setting.positives + setting.negatives))
    models = {"a": population(setting.shape, setting.auc), "b": population(setting.shape, setting.auc - 0.05)}
    truths = {name: sweep.at_prevalence(prevalence) for name, (_, sweep) in models.items()}
    measures = {name: rules_measure(truth, RULES[setting.rule]) for name, truth in truths.items()}
    rng, hits = np.random.default_rng(list(repr(setting).encode())), defaultdict(list)
    for _ in range(trials):
        table = draw(setting, {name: skill for name, (skill, _) in models.items()}, rng)
        for name, low, high, truth in claims(setting, table, truths, measures):
            if not math.isnan(low + truth):
                hits[name].append(low - 1e-9 <= truth <= high + 1e-9)
    return {name: 100 * np.mean(each) for name, each in hits.items() if len(each) >= trials / 2}


def for_the_lesson(auc: float, positives: int) -> dict[str, float]:
    """The plain bootstrap beside the default, on 1,000 samples with 1,000 negatives and normal scores."""
    warnings.simplefilter("ignore", rh.EvaluationWarning)
    y, rng = np.arange(positives + 1000) < positives, np.random.default_rng([round(100 * auc), positives])
    hits = defaultdict(list)
    for trial in range(1000):
        sweep = rh.sweep_thresholds(y, rng.normal(math.sqrt(2) * ndtri(auc) * y))
        plain = rh.bootstrap_interval(sweep, method="percentile", resamples=400, seed=trial)
        textbook = rh.auc_interval(sweep, method="delong")
        for name, interval in {"bootstrap": plain, "delong": textbook, "default": rh.auc_interval(sweep)}.items():
            hits[name].append(interval.low <= auc <= interval.high)
    return {"true_auc": auc, "positives": positives} | {name: np.mean(each) for name, each in hits.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description="Simulate how often the 95% intervals hold the truth.")
    parser.add_argument("--trials", type=int, default=400)
    parser.add_argument("--all", type=Path, metavar="FILE", help="save every setting's coverage as CSV")
    parser.add_argument("--lesson", action="store_true", help="write lesson 08's table instead")
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        if options.lesson:
            rows = pool.map(for_the_lesson, *zip(*product((0.75, 0.95), (10, 50, 500)), strict=True))
            write_file(
                LESSON_TABLE, pd.DataFrame(rows).to_csv(index=False, lineterminator="\n").encode(), protect=False
            )
            return
        # Every shape, AUC and design, at three sizes each. The sizes and the rules take turns.
        grid = zip(product(SHAPES, (0.75, 0.97), DESIGNS, range(3)), cycle(SIZES), cycle(range(len(RULES))))
        settings = [Setting(shape, auc, *sizes, design, rule) for (shape, auc, design, _), sizes, rule in grid]
        table = pd.DataFrame(pool.map(partial(simulate, trials=options.trials), settings))
    if options.all:
        pd.DataFrame(settings).join(table).to_csv(options.all, index=False)
    print("| interval | settings | lowest | mean |\n|---|--:|--:|--:|")
    for name, column in table.items():
        print(f"| {name} | {column.count()} | {column.min():.1f} | {column.mean():.1f} |")


if __name__ == "__main__":
    main()
