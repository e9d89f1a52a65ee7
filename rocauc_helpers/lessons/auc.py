"""Lesson 03: the area as a grid of pairs, and what does and does not change it."""

from fractions import Fraction
from functools import partial
from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray

from ..datasets.simulated import hump, labelled, scenario, ten_leads
from ..metrics import Sweep, sweep_thresholds
from ..plots import CAP, ROC, CurvePanel, shade_below, style
from ..plots.curves import area_outline
from ..text import area_text, count_text, difference_text, percent_text, score_text, tr, tr_later
from ..widgets import LiveFigure, Scene, Slider, Still
from ._changing_data import data_explorer

MOVING_LEAD = 3  # Lead D.
MARKS = {1: ("o", tr_later("right order")), 0: ("D", tr_later("tie")), -1: ("x", tr_later("wrong order"))}


def leads_area() -> Still:
    """The area under the ten leads' ROC curve, cut into a strip for each height."""
    leads = sweep_thresholds(*ten_leads())
    figure = style.new_figure(5.2, 5.4)
    ax = figure.add_subplot()
    CurvePanel(ax, ROC, leads, area=False)
    ax.set_xticks(np.arange(4) / 3, ["0", "1/3", "2/3", "1"])
    for height in np.unique(leads.tpr):
        left, right = leads.fpr[leads.tpr == height][[0, -1]]
        if right > left:
            ax.fill_between([left, right], height, facecolor=style.NEGATIVE, edgecolor=style.INK, alpha=0.3)
            width = Fraction(right - left).limit_denominator()
            style.write(
                ax, f"{width} × {score_text(height)}", ((left + right) / 2, height), (0, -8), ha="center", va="top"
            )
    return Still(figure, tr("The area under the ten leads' ROC curve, as three strips"))


def pair_grid_explorer() -> LiveFigure:
    """The ten leads' ROC curve beside the grid of all won-lost pairs, with a slider for lead D's score."""
    won, scores = ten_leads()
    rows, columns = int(won.sum()), int((~won).sum())
    figure, (left, grid) = style.axes_row(style.SQUARE, style.WIDE)
    panel = CurvePanel(left, ROC, sweep_thresholds(won, scores))
    style.label_axes(grid, tr("lost leads, highest score first"), tr("won leads"))
    grid.xaxis.labelpad, grid.yaxis.labelpad = 22, 50  # Room for the leads' names.
    grid.set(xlim=(0, 1), ylim=(0, 1))
    grid.set_xticks(np.linspace(0, 1, columns + 1), [])
    grid.set_yticks(np.linspace(0, 1, rows + 1), [])
    grid.grid(True, color=style.GREY)
    areas = [shade_below(ax, [0], [0], style.NEGATIVE) for ax in (left, grid)]
    (path,) = grid.plot([], [], color=style.INK, linewidth=2.4, clip_on=False, in_layout=False)
    marks = {
        sign: grid.plot([], [], marker, color=style.INK, ms=9, mew=2, label=tr(name), gid=name)[0]
        for sign, (marker, name) in MARKS.items()
    }
    style.legend_below(grid, list(marks.values()), columns=3)
    across, up = (np.arange(columns) + 0.5) / columns, (np.arange(rows) + 0.5) / rows
    for y, name in zip(up, _names(won, scores), strict=True):
        style.write(grid, name, (0, y), (-8, 0), ha="right", va="center", color=style.POSITIVE)
    lost_names = [
        style.write(grid, "", (x, 0), (0, -8), ha="center", va="top", color=style.NEGATIVE, size=style.SMALL)
        for x in across
    ]
    title = style.heading(grid)

    def update(score: float) -> None:
        scores[MOVING_LEAD] = score
        sweep = sweep_thresholds(won, scores)
        panel.show(sweep)
        path.set_data(sweep.fpr, sweep.tpr)
        for area in areas:
            area.set_xy(area_outline(sweep.fpr, sweep.tpr))
        signs = np.sign(scores[won][:, None] - np.sort(scores[~won])[::-1])
        for sign, line in marks.items():
            row, column = np.nonzero(signs == sign)
            line.set_data(across[column], up[row])
        for label, name in zip(lost_names, _names(~won, scores), strict=True):
            label.set_text(name)
        right = count_text(sweep.roc_auc * signs.size)
        title.set_text(tr("{right} of {pairs} pairs ranked correctly", right=right, pairs=signs.size))

    control = Slider(tr("score of lead D (lost)"), (np.arange(21) / 20).tolist(), 0.6, score_text)
    description = tr("The area under the ROC curve, and the same area as a grid of pairs")
    scene = Scene(figure, [*areas, panel.line, panel.title, path, *marks.values(), *lost_names, title], update)
    return LiveFigure(scene, description, {"score": control})


def separation_explorer() -> LiveFigure:
    """Slide the positives' scores from wholly above the negatives' to wholly below them."""
    negatives = hump(500, 0.35, 0.65)

    def shifted(shift: float) -> Sweep:
        return sweep_thresholds(*labelled(negatives + shift, negatives))

    shifts = (np.arange(16, -17, -1) / 50).tolist()
    return data_explorer(
        shifted,
        {"shift": Slider(tr("shift of the positives"), shifts, 0.1, partial(difference_text, decimals=2))},
        [ROC],
        lambda sweep: tr("the positive scores higher\nin {share} of pairs", share=percent_text(sweep.roc_auc)),
        tr("Two simulated humps of scores, a chosen distance apart, and their ROC curve"),
        before=shifted(0.1),
    )


def rescaling_explorer() -> LiveFigure:
    """Raise every score to a power: the histograms change shape, and the order of the cases does not."""
    y_true, y_score = scenario("overlapping")
    powers = [0.2, 0.25, 0.33, 0.5, 0.75, 1, 1.5, 2, 3, 4, 5]
    return data_explorer(
        lambda power: sweep_thresholds(y_true, y_score**power),
        {"power": Slider(tr("raise scores to the power"), powers, 1)},
        [ROC],
        lambda sweep: tr("accuracy at the threshold 0.5: {share}", share=percent_text(sweep.at(0.5).accuracy)),
        tr("Simulated scores raised to a power, and their ROC curve"),
        before=sweep_thresholds(y_true, y_score),
        choose_cut=lambda sweep: sweep.at(0.5),
        ceilings=(12, 12),
    )


def cap_areas(sweep: Sweep) -> Still:
    """The two areas whose ratio is the accuracy ratio."""
    figure, axes = style.axes_row(5, 5, height=4.9)
    lines: tuple = (CAP.points(sweep), CAP.perfect(sweep.prevalence))
    titles = tr_later("the model's gain: area {area}"), tr_later("a perfect model's gain: area {area}")
    for ax, title, (x, y) in zip(axes, titles, lines, strict=True):
        panel = CurvePanel(ax, CAP, sweep)
        ax.fill(x, y, color=style.POSITIVE, alpha=0.3, linewidth=0)
        panel.title.set_text(tr(title, area=area_text(float(np.trapezoid(y, x)) - 0.5)))
    return Still(figure, tr("The area between the CAP curve and the diagonal, for the model and for a perfect one"))


def _names(chosen: NDArray, scores: NDArray) -> list[str]:
    """The letters and scores of the chosen leads, from the highest score to the lowest."""
    order = [lead for lead in np.argsort(-scores, kind="stable") if chosen[lead]]
    return [f"{ascii_uppercase[lead]} {score_text(scores[lead])}" for lead in order]
