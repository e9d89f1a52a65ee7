"""Lesson 08: curves that wobble from sample to sample, alone and in pairs."""

from pathlib import Path
from statistics import NormalDist

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from numpy.typing import NDArray

from ..datasets.simulated import labelled
from ..metrics import Sweep, roc_auc, sweep_thresholds
from ..metrics.bootstrap import resampled
from ..plots import PR, ROC, CurvePanel, frame, style
from ..text import area_text, count_text, tr, with_progress
from ..widgets import LiveFigure, Scene, Slider, Still

TRUE_AUC, SAMPLES = 0.75, 20
SIZES = (10, 20, 50, 100, 200, 500, 2000)
THIN: dict = {"colors": style.MODEL_COLORS[1], "linewidths": 1, "alpha": 0.5}


def wobble_explorer() -> LiveFigure:
    """Twenty test sets for one simulated model, with a slider for the size of each class."""
    normal, random = NormalDist(), np.random.RandomState(8)
    shift = 2**0.5 * normal.inv_cdf(TRUE_AUC)
    all_positives, all_negatives = (random.normal(mean, 1, (SAMPLES, max(SIZES))) for mean in (shift, 0))
    grid = np.linspace(0, 1, 101)
    true_tpr = [0, *(normal.cdf(shift + normal.inv_cdf(fpr)) for fpr in grid[1:-1]), 1]
    figure, (left, right) = style.axes_row(style.SQUARE, style.WIDE)
    frame(ROC, left)
    curves = LineCollection([], label=tr("one test set"), **THIN)
    left.add_collection(curves)
    (truth,) = left.plot(grid, true_tpr, color=style.INK, linewidth=2.4, label=tr("the truth"))
    style.legend_below(left, [truth, curves], columns=2)
    style.label_axes(right, tr("ROC-AUC measured (the truth is {truth})", truth=TRUE_AUC), tr("test set"))
    right.set(xlim=(0.35, 1.01), ylim=(0, SAMPLES + 1), yticks=[1, 5, 10, 15, 20])
    right.axvline(TRUE_AUC, **style.FIXED_LINE)
    (dots,) = right.plot([], [], "o", color=THIN["colors"], markersize=8, gid="areas")
    title = style.heading(right)

    def update(positives: int, negatives: int) -> None:
        samples = zip(all_positives[:, :positives], all_negatives[:, :negatives], strict=True)
        sweeps = [sweep_thresholds(*labelled(*sample)) for sample in samples]
        # A hundred points each: at this line width more cannot be seen, and they slow the slider.
        rows = [np.linspace(0, len(sweep.tp) - 1, 101).round().astype(int) for sweep in sweeps]
        curves.set_segments([np.column_stack([s.fpr[r], s.tpr[r]]) for s, r in zip(sweeps, rows, strict=True)])
        areas = [sweep.roc_auc for sweep in sweeps]
        dots.set_data(areas, range(1, SAMPLES + 1))
        low, high = (area_text(end(areas), decimals=2) for end in (min, max))
        sizes = tr("{positives:,} positives, {negatives:,} negatives:", positives=positives, negatives=negatives)
        title.set_text(sizes + "\n" + tr("from {lowest} to {highest}", lowest=low, highest=high))

    sliders = {
        "positives": Slider(tr("positives"), SIZES[:-1], 20, count_text),
        "negatives": Slider(tr("negatives"), SIZES, 200, count_text),
    }
    description = tr("The ROC curves and areas of twenty test sets for one model")
    return LiveFigure(Scene(figure, [curves, dots, title], update), description, sliders)


def resampled_curves(sweep: Sweep) -> Still:
    """The ROC and PR curves of the data, over those of twenty bootstrap resamples."""
    (figure, axes), rng = style.axes_row(5, 5, height=4.9), np.random.default_rng(0)
    lines: dict = {ROC: [], PR: []}
    for _ in with_progress(range(SAMPLES), tr("Resampling")):
        again = resampled(sweep, rng)
        for curve, found in lines.items():
            found.append(np.column_stack(curve.points(again)))
    for ax, (curve, found) in zip(axes, lines.items(), strict=True):
        panel = CurvePanel(ax, curve, sweep)
        resamples = ax.add_collection(LineCollection(found, label=tr("resamples"), zorder=1.5, **THIN))
        panel.line.set_label(tr("the data"))
        style.legend_below(ax, [panel.line, resamples, panel.random], columns=3)
    return Still(figure, tr("The ROC and PR curves of twenty bootstrap resamples"))


def paired_explorer(y_true: NDArray, score_a: NDArray, score_b: NDArray) -> LiveFigure:
    """Both models' ROC-AUC on the same resamples, with a slider for how many have been drawn."""
    areas = _paired_areas(y_true, score_a, score_b)
    figure, (ax,) = style.axes_row(style.WIDE, height=5)
    style.label_axes(ax, tr("ROC-AUC of model B"), tr("ROC-AUC of model A"))
    ends = (areas.min() - 0.01, areas.max() + 0.01)
    (equal,) = ax.plot(ends, ends, label=tr("A and B equal"), **style.RANDOM)
    (dots,) = ax.plot([], [], "o", color=THIN["colors"], mec="white", mew=0.4, ms=6, label=tr("one resample"))
    ax.set(xlim=ends, ylim=ends, box_aspect=1)
    ax.locator_params(nbins=5)
    style.legend_below(ax, [dots, equal], columns=2)
    title = style.heading(ax)

    def update(count: int) -> None:
        of_a, of_b = areas[:count].T
        dots.set_data(of_b, of_a)
        ahead = tr("A is ahead in {wins} of {count} resamples", wins=(of_a > of_b).sum(), count=count)
        title.set_text(ahead if count else tr("no resamples yet"))

    stops = [count for count in (0, 1, 2, 3, 5, 10, 20, 50, 100, 200) if count < len(areas)] + [len(areas)]
    control = Slider(tr("resamples drawn"), stops, 0, count_text)
    description = tr("The two models' areas on the same resamples")
    return LiveFigure(Scene(figure, [dots, title], update), description, {"count": control})


def _paired_areas(y_true: NDArray, score_a: NDArray, score_b: NDArray) -> NDArray:
    random = np.random.RandomState(0)
    classes = np.flatnonzero(y_true), np.flatnonzero(np.logical_not(y_true))
    areas = np.empty((int(np.clip(10_000_000 // len(y_true), 20, 500)), 2))  # Fewer of a huge table, to stay quick.
    for pair in with_progress(list(areas), tr("Resampling")):
        rows = np.concatenate([random.choice(cases, len(cases)) for cases in classes])
        pair[:] = [roc_auc(np.asarray(y_true)[rows], np.asarray(scores)[rows]) for scores in (score_a, score_b)]
    return areas


def coverage() -> pd.DataFrame:
    """How often each 95% interval of the AUC held the truth, in percent, from scripts/simulate_coverage.py."""
    names = {"bootstrap": tr("plain bootstrap"), "delong": tr("DeLong's formula"), "default": "rh.auc_interval"}
    table = pd.read_csv(Path(__file__).with_name("coverage.csv"), index_col=["true_auc", "positives"])
    return (100 * table[list(names)]).round(1).rename(columns=names).rename_axis([tr("true ROC-AUC"), tr("positives")])
