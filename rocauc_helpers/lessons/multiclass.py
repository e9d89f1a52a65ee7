"""Lesson 06: the points that roc_curve drops, and how class sizes move the averages."""

from collections.abc import Sequence

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ..metrics import multiclass_auc, one_vs_rest, roc_curve, sweep_thresholds
from ..metrics.multiclass import AVERAGES
from ..plots import ROC, frame, model_look, style
from ..text import area_text, score_text, tr
from ..widgets import LiveFigure, Scene, Slider, Still

COPIES = (1, 2, 3, 5, 10, 20, 50)


def thinned_points(y_true: ArrayLike, y_score: ArrayLike) -> Still:
    """Every point of a short ROC curve, with the threshold written at those that roc_curve keeps."""
    figure = style.new_figure(style.WIDE, 5.4)
    ax = figure.add_subplot()
    frame(ROC, ax)
    sweep = sweep_thresholds(y_true, y_score)
    fpr, tpr, thresholds = roc_curve(y_true, y_score)
    every_name = tr("all {count} points", count=len(sweep.fpr))
    (every,) = ax.plot(sweep.fpr, sweep.tpr, "o-", color=style.INK, markersize=5, label=every_name)
    (kept,) = ax.plot(fpr, tpr, label=tr("the {count} kept", count=len(fpr)), **style.POINT)
    kept.set_markersize(9)
    for x, y, threshold in zip(fpr, tpr, thresholds, strict=True):
        at_a_start = y == 0 and x < fpr[tpr == 0].max()  # Keeps the label off the line that follows.
        offset, turn = ((-6, 12), 90) if at_a_start else ((-14, -20) if x == 1 else (9, -20 if y else 4), 0)
        style.write(ax, score_text(threshold), (x, y), offset, rotation=turn, size=style.SMALL)
    style.legend_below(ax, [every, kept], columns=2)
    return Still(figure, tr("An ROC curve with all its points, and those kept by default"))


def class_size_explorer(y_true: ArrayLike, y_score: ArrayLike, *, classes: Sequence[str], repeat: str) -> LiveFigure:
    """Repeat the cases of one class, scores and all, and watch the one-vs-rest curves and the four averages."""
    labels, scores = np.asarray(y_true), np.asarray(y_score)
    repeated = {times: np.repeat(np.arange(len(labels)), np.where(labels == repeat, times, 1)) for times in COPIES}
    averages = {
        times: [multiclass_auc(labels[rows], scores[rows], classes=classes, average=way) for way in AVERAGES]
        for times, rows in repeated.items()
    }
    figure, (left, right) = style.axes_row(4.6, style.WIDE)
    frame(ROC, left)
    left.plot(*ROC.random(0.5), **style.RANDOM)
    lines = [left.plot([], [], label=name, **model_look(k))[0] for k, name in enumerate(classes)]
    style.legend_below(left, lines, columns=3)
    note = style.write(left, "", (1, 0.02), ha="right", va="bottom", in_layout=False)
    style.label_axes(right, tr("ROC-AUC, close up"))
    low, high = np.min(list(averages.values())), np.max(list(averages.values()))
    margin, places = max(high - low, 0.01) / 5, range(len(AVERAGES))
    right.set(xlim=(low - margin, high + margin), ylim=(len(places) - 0.5, -0.7))
    right.set_yticks(places, [tr("macro"), tr("weighted"), tr("micro"), "Hand-Till"], **style.font())
    right.xaxis.set_major_locator(MaxNLocator(4))
    right.grid(True, axis="y", color=style.PALE)
    hollow: dict = {"color": style.GREY, "mfc": "white", "ms": 15}
    (before,) = right.plot(averages[1], places, "o", label=tr("with no copies"), **hollow)
    (dots,) = right.plot([], [], "o", color=style.INK, ms=10, label=tr("now"), gid="averages")
    style.legend_below(right, [dots, before], columns=2)
    values = [style.write(right, "", (low, place), (0, 13), ha="center", in_layout=False) for place in places]
    title = style.heading(right)

    def update(times: int) -> None:
        rows = repeated[times]
        sweeps = one_vs_rest(labels[rows], scores[rows], classes=classes)
        for line, sweep in zip(lines, sweeps.values(), strict=True):
            line.set_data(*ROC.points(sweep))
        note.set_text("\n".join(f"{name} {area_text(sweep.roc_auc)}" for name, sweep in sweeps.items()))
        dots.set_data(averages[times], places)
        for place, (label, area) in enumerate(zip(values, averages[times], strict=True)):
            label.xy = (area, place)
            label.set_text(area_text(area, decimals=4))
        size = tr("{count:,} of {cases:,} are {name}", count=sweeps[repeat].positives, cases=len(rows), name=repeat)
        title.set_text(style.wrapped(size, 32, 1))

    control = Slider(tr("copies of each {name}", name=repeat), COPIES, 1, "× {}".format)
    description = tr("One ROC curve per class, and four ways to average them")
    return LiveFigure(Scene(figure, [*lines, note, dots, *values, title], update), description, {"times": control})
