"""Lesson 05: where each area comes from, and what chance earns."""

from functools import cache

import numpy as np
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from ..metrics import Sweep
from ..metrics.areas import area_under_roc, mean_precision
from ..plots import PR, ROC, CurvePanel, figure_for, lay_out, shade_below, style
from ..plots.bins import bar_outline, rows_at
from ..plots.signature import add_veil
from ..text import area_text, score_text, tr, tr_later
from ..widgets import LiveFigure, Scene, Slider, Still, threshold_slider

CASES, SHUFFLES = 100, 2000
EARNED: dict = {"facecolor": style.POINT["color"], "edgecolor": style.INK, "linewidth": 0.6, "zorder": 2.25}
AREAS = (area_under_roc, mean_precision)
POSITIVE_COUNTS = (2, 5, 10, 20, 35, 50, 80)


def straight_line_trap(sweep: Sweep) -> Still:
    """The area under straight lines from the point (0, 1), beside the area under steps."""
    figure, axes = style.axes_row(5, 5, height=4.9)
    lines = {tr("straight lines"): (sweep.tpr, np.append(1, sweep.precision[1:])), tr("steps"): PR.points(sweep)}
    for ax, (name, (x, y)) in zip(axes, lines.items(), strict=True):
        panel = CurvePanel(ax, PR, sweep)
        panel.line.set_data(x, y)
        panel.point.set_data(sweep.tpr[1:], sweep.precision[1:])
        area = area_text(float(np.trapezoid(y, x)), decimals=2)
        panel.title.set_text(tr("{name}: area {area}", name=name, area=area))
        shade_below(ax, x, y, style.POSITIVE)
    return Still(figure, tr("The area under a PR curve drawn with straight lines, and drawn with steps"))


def accumulation_explorer(
    sweep: Sweep, *, threshold: float | None = None, axis: str = "linear", lettered: bool = False
) -> LiveFigure:
    """Watch both areas grow as the threshold falls. The yellow share of each histogram is one of the two areas."""
    # What each row of the sweep adds: a positive earns its precision, and a negative the TPR that it is met at.
    earned = (
        np.append(0, np.cumsum(np.diff(sweep.tp) * sweep.precision[1:])),
        np.append(0, np.cumsum(np.diff(sweep.fp) * (sweep.tpr[1:] + sweep.tpr[:-1]) / 2)),
    )
    totals = sweep.positives, sweep.negatives
    ascending = np.ascontiguousarray(sweep.thresholds[::-1], dtype=float)
    figure = figure_for([ROC, PR])
    histograms, (roc, pr) = lay_out(figure, sweep, [ROC, PR], axis=axis, lettered=lettered)
    edges, panels = histograms.edges, (pr, roc)
    edge_rows = rows_at(sweep, edges)
    histograms.heading(tr("yellow share of positives = AP,\nof negatives = ROC-AUC"))
    yellow, veils, lines, sheets = [], [], [], []
    for ax, panel in zip(histograms.rows, panels, strict=True):
        veils.append(add_veil(ax))
        yellow += ax.fill([edges[0]], [0], gid="earned", **EARNED)
        lines.append(ax.axvline(edges[0], color=style.INK, linewidth=2, zorder=3, gid="threshold"))
        # The whole area is shaded once, and a white sheet slides off it.
        shade_below(panel.ax, *panel.curve.points(sweep), EARNED["facecolor"]).set(zorder=0.1, alpha=0.6)
        sheets.append(Rectangle((0, -0.02), 2, 1.04, color="white", lw=0, zorder=0.2, gid="sheet"))
        panel.ax.add_artist(sheets[-1])

    def update(threshold: float) -> None:
        cut, row = sweep.at(threshold), len(ascending) - 1 - np.searchsorted(ascending, threshold)
        for k, (panel, name) in enumerate(zip(panels, ("AP", "ROC-AUC"), strict=True)):
            yellow[k].set_xy(bar_outline(edges, -np.diff(earned[k][np.minimum(edge_rows, row)])))
            lines[k].set_xdata([min(max(threshold, edges[0]), edges[-1])] * 2)
            veils[k].set_x(histograms.across(threshold))
            sheets[k].set_x(getattr(cut, panel.curve.x))
            panel.title.set_text(tr("{name} so far: {area}", name=name, area=area_text(earned[k][row] / totals[k])))
            panel.mark(cut)

    moving = [*yellow, *veils, *lines, *sheets, roc.title, pr.title, roc.point, pr.point]
    start = float(sweep.thresholds[-1]) if threshold is None else threshold
    description = tr("The part of each area collected so far, shaded on the histograms and under the curves")
    return LiveFigure(Scene(figure, moving, update), description, {"threshold": threshold_slider(sweep, start)})


def chance_explorer() -> LiveFigure:
    """Both areas of many random rankings of 100 cases, with a slider for how many are positive."""
    edges = np.linspace(0, 1, 51)
    shuffled = {positives: _random_areas(positives) for positives in POSITIVE_COUNTS}
    figure, rows = style.axes_row(5, 5, height=4)
    bars, means, names = [], [], ("ROC-AUC", "AP")
    for ax, name in zip(rows, names, strict=True):
        style.label_axes(ax, tr("{name}, in {count:,} random rankings", name=name, count=SHUFFLES), tr("how often"))
        ax.set(xlim=(0, 1), ylim=(0, 1.08), yticks=[])
        bars += ax.fill([0], [0], color=style.GREY, alpha=0.6, linewidth=0, gid=name)
        means.append(ax.axvline(0, **style.FIXED_LINE))
    titles = [style.heading(ax) for ax in rows]

    def update(positives: int) -> None:
        for k, areas in enumerate(shuffled[positives]):
            counts = np.histogram(areas, edges)[0]
            bars[k].set_xy(bar_outline(edges, counts / counts.max()))
            means[k].set_xdata([areas.mean()] * 2)
            mean, share = area_text(areas.mean(), decimals=2), score_text(positives / CASES)
            message = tr_later("{name} of chance: mean {mean},\nat a prevalence of {prevalence}")
            titles[k].set_text(tr(message, name=names[k], mean=mean, prevalence=share))

    control = Slider(tr("positives among {cases}", cases=CASES), POSITIVE_COUNTS, 5)
    description = tr("The ROC-AUC and the average precision of random rankings")
    return LiveFigure(Scene(figure, [*bars, *means, *titles], update), description, {"positives": control})


@cache
def _random_areas(positives: int) -> NDArray:
    random, y_true = np.random.RandomState(0), np.arange(CASES) < positives
    rankings = random.rand(SHUFFLES // 2, CASES)
    # A ranking and its reverse are equally likely, and taking both steadies the means.
    found = y_true[np.argsort(-np.vstack([rankings, -rankings]))].cumsum(axis=1)
    flagged = np.arange(CASES + 1)
    return np.array([[area(tp, flagged - tp) for tp in np.pad(found, ((0, 0), (1, 0)))] for area in AREAS])
