"""Lesson 02: thresholds matched to their ROC points, and the slide from CAP to ROC."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ..metrics import Sweep
from ..plots import CAP, PR, ROC, CurvePanel, SignatureFigure, figure_for, lay_out, style
from ..plots.bins import linear_edges
from ..plots.curves import named_curves
from ..text import area_text, percent_text, tr
from ..widgets import LiveFigure, Scene, Slider, Still, threshold_slider
from ._simulated import PREVALENCES, reweighted

BADGE: dict = {
    "ha": "center",
    "va": "center",
    "zorder": 6,
    "bbox": {"boxstyle": "circle,pad=0.25", "facecolor": style.POINT["color"], "edgecolor": style.INK},
}


def numbered_thresholds(sweep: Sweep, thresholds: Sequence[float]) -> Still:
    """Each threshold as a numbered line on the histograms, and as the same number on the ROC curve."""
    figure = figure_for([ROC])
    edges = linear_edges(min(*thresholds, sweep.thresholds[-1]), max(*thresholds, sweep.thresholds[1]))
    histograms, (panel,) = lay_out(figure, sweep, [ROC], area=False, edges=edges)
    top = histograms.rows[0]
    panel.title.set_position((0, 14))
    panel.ax.tick_params(pad=9)
    for number, threshold in enumerate(thresholds, start=1):
        for ax in histograms.rows:
            ax.axvline(threshold, color=style.INK, linewidth=1.5)
        style.write(top, str(number), (threshold, 0.92), xycoords=top.get_xaxis_transform(), **BADGE)
        cut = sweep.at(threshold)
        style.write(panel.ax, str(number), (cut.fpr, cut.tpr), **BADGE)
    return Still(figure, tr("Numbered thresholds on the two histograms, and the same numbers on the ROC curve"))


def tracing_explorer(sweep: Sweep, *, threshold: float, curve: str = "roc") -> LiveFigure:
    """A few lettered cases, with their curve drawn only as far as the threshold has come."""
    (kind,) = named_curves(curve)
    figure = figure_for([kind])
    names = tr("won"), tr("lost")
    signature = SignatureFigure(figure, sweep, [kind], area=False, lettered=True, class_names=names)
    (panel,), (x, y) = signature.panels, kind.points(sweep)

    def update(threshold: float) -> None:
        cut = sweep.at(threshold)
        signature.mark(cut)
        passed = 2 * round(cut.flagged) if kind is PR else round(cut.flagged) + 1  # A PR step has two corners.
        panel.line.set_data(x[:passed], y[:passed])

    description = tr("The leads cut by a threshold, and their curve as far as that threshold")
    scene = Scene(figure, [*signature.moving, panel.line], update)
    return LiveFigure(scene, description, {"threshold": threshold_slider(sweep, threshold)})


def morph_explorer(*, prevalence: float = 0.4) -> LiveFigure:
    """Slide the x axis from the share of all cases flagged to the share of the negatives flagged."""
    figure, (left, middle, right) = style.axes_row(*[4.1] * 3)
    sweep_at = cache(lambda prevalence: reweighted(prevalence, 1 - prevalence))
    cap, blend = (CurvePanel(ax, CAP, sweep_at(prevalence), area=False) for ax in (left, middle))
    CurvePanel(right, ROC, sweep_at(prevalence), area=False)
    middle.set_xlabel(tr("a blend of the two x axes"))

    def update(morph: float, prevalence: float) -> None:
        sweep = sweep_at(prevalence)
        corner = (1 - morph) * prevalence
        cap.show(sweep)
        blend.line.set_data((1 - morph) * sweep.flagged_share + morph * sweep.fpr, sweep.tpr)
        blend.perfect.set_data([0, corner, 1], [0, 1, 1])
        blend.title.set_text(tr("perfect corner at ({x}, 1)", x=area_text(corner, decimals=2)))
        blend.point.set_data([corner], [1])

    moving = [cap.perfect, cap.line, blend.perfect, blend.line, blend.title, blend.point]
    sliders = {
        "morph": Slider(tr("from CAP to ROC"), (np.arange(21) / 20).tolist(), 0.5, percent_text),
        "prevalence": Slider(tr("prevalence"), sorted({*PREVALENCES, prevalence}), prevalence, percent_text),
    }
    description = tr("A CAP curve, the ROC curve of the same scores, and a blend of the two")
    return LiveFigure(Scene(figure, moving, update), description, sliders)
