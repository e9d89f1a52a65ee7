"""Lesson 12: one threshold in several groups, pairs that cross groups, and scores that drift."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.patches import Patch

from ..datasets.simulated import hump, labelled, overlapping_scores, ten_leads
from ..metrics import Sweep, sweep_thresholds
from ..plots import ROC, CurvePanel, frame, model_look, style
from ..plots.bins import linear_edges
from ..text import area_text, difference_text, percent_text, tr, tr_later
from ..widgets import LiveFigure, Scene, Slider, Still, threshold_slider
from ._bars import ShareBars
from ._changing_data import data_explorer

WITHIN = "#F0E442"


def pair_grid(group: Sequence[str]) -> Still:
    """The ten leads' grid of pairs, with those that stay within a group coloured."""
    won, scores = ten_leads()
    names = np.array([f"{lead}\n{name}" for lead, name in zip("ABCDEFGHIJ", group, strict=True)])
    same = np.equal.outer(np.array(group)[won], np.array(group)[~won])
    right = np.greater.outer(scores[won], scores[~won])
    figure = style.new_figure(style.WIDE, 4.6)
    ax = figure.add_subplot()
    style.label_axes(ax, tr("lost leads"), tr("won leads"))
    ax.xaxis.set(label_position="top", ticks_position="top")
    for (row, column), is_within in np.ndenumerate(same):
        ax.fill_between(
            [column - 0.5, column + 0.5], row - 0.5, row + 0.5, fc=WITHIN if is_within else "w", ec=style.GREY
        )
    marks = [
        ax.plot(*np.nonzero(cells)[::-1], marker, color=style.INK, ms=9, mew=2, label=tr(name), gid=name)[0]
        for cells, marker, name in ((right, "o", tr_later("right order")), (~right, "x", tr_later("wrong order")))
    ]
    ax.set(xlim=(-0.5, same.shape[1] - 0.5), ylim=(-0.5, same.shape[0] - 0.5))
    ax.set_xticks(range(same.shape[1]), names[~won], **style.font(style.SMALL))
    ax.set_yticks(range(same.shape[0]), names[won], **style.font(style.SMALL))
    style.legend_below(ax, [*marks, Patch(fc=WITHIN, ec=style.GREY, label=tr("same group"))], columns=3)
    return Still(figure, tr("The grid of won-lost pairs, with the pairs within a group coloured"))


def pooling_explorer() -> LiveFigure:
    """Two groups in each of which the model guesses. It gives the first group higher scores, whoever is in it."""

    def groups(share: float) -> tuple[Sweep, Sweep, Sweep]:
        many, few = round(200 * share), 200 - round(200 * share)
        first, second = labelled(hump(many, 0.5, 1), hump(few, 0.5, 1)), labelled(hump(few, 0, 0.5), hump(many, 0, 0.5))
        return sweep_thresholds(*first), sweep_thresholds(*second), sweep_thresholds(*np.hstack([first, second]))

    figure, axes = style.axes_row(*[4.1] * 3)
    panels = [CurvePanel(ax, ROC, sweep) for ax, sweep in zip(axes, groups(0.5), strict=True)]
    names = tr("large firms"), tr("small firms"), tr("pooled")

    def update(share: float) -> None:
        for name, panel, sweep in zip(names, panels, groups(share), strict=True):
            panel.show(sweep)
            buyers = tr("{firms}: {share} buy", firms=name, share=percent_text(sweep.prevalence))
            panel.title.set_text(f"{buyers}\nAUC {area_text(sweep.roc_auc, decimals=2)}")

    control = Slider(tr("large firms that buy"), (np.arange(10, 20) / 20).tolist(), 0.5, percent_text)
    description = tr("The ROC curves of two groups, and of both together")
    scene = Scene(figure, [part for panel in panels for part in (panel.line, panel.title)], update)
    return LiveFigure(scene, description, {"share": control})


def group_explorer(sweeps: Mapping[str, Sweep], *, threshold: float | None = None) -> LiveFigure:
    """One threshold applied to each group: their recalls and FPRs, and their points on their own ROC curves."""
    counts = [(each.thresholds[1:], np.diff(each.tp), np.diff(each.fp)) for each in sweeps.values()]
    pooled = Sweep.from_counts(*map(np.concatenate, zip(*counts, strict=True)))
    looks = [model_look(place) for place in range(len(sweeps))]
    figure, (left, right) = style.axes_row(style.WIDE, style.SQUARE)
    rates = [rate for rate in (tr("recall"), "FPR") for _ in sweeps]
    bars = ShareBars(left, rates, [look["color"] for look in looks] * 2, tr("share flagged"))
    frame(ROC, right)
    right.plot(*ROC.random(0.5), **style.RANDOM)
    lines, points = [], []
    for (name, sweep), look in zip(sweeps.items(), looks, strict=True):
        lines += right.plot(*ROC.points(sweep), label=ROC.entry(name, sweep), **look)
        points += right.plot([], [], gid="point", zorder=5, in_layout=False, **style.POINT | {"mec": look["color"]})
    style.legend_below(right, lines)

    def update(threshold: float) -> None:
        cuts = [sweep.at(threshold) for sweep in sweeps.values()]
        shares = [cut.tpr for cut in cuts] + [cut.fpr for cut in cuts]
        notes = [
            tr("{name}: {value}", name=name, value=percent_text(share))
            for name, share in zip([*sweeps] * 2, shares, strict=True)
        ]
        everyone = pooled.at(threshold)
        rule = tr("score ≥ {threshold}", threshold=everyone.threshold_text)
        bars.show(rule if everyone.flagged else tr("nobody is flagged yet"), shares, notes)
        for point, cut in zip(points, cuts, strict=True):
            point.set_data(*ROC.point(cut))

    description = tr("Each group's recall and FPR at one threshold, and its point on its own ROC curve")
    scene = Scene(figure, [*bars.moving, *points], update)
    return LiveFigure(scene, description, {"threshold": threshold_slider(pooled, threshold)})


def drift_explorer() -> LiveFigure:
    """Lower every score by the same amount, and keep the old threshold."""
    y_true, y_score = labelled(*overlapping_scores(500, 500))

    def drifted(shift: float) -> Sweep:
        return sweep_thresholds(y_true, y_score + shift)

    shifts = (np.arange(0, -13, -1) / 50).tolist()
    return data_explorer(
        drifted,
        {"shift": Slider(tr("drift of every score"), shifts, 0, lambda shift: difference_text(shift, decimals=2))},
        [ROC],
        lambda sweep: tr("at the old threshold, 0.5:\nrecall {recall}", recall=percent_text(sweep.at(0.5).tpr)),
        tr("Simulated scores that drift downward past a fixed threshold, and their ROC curve"),
        before=drifted(0),
        choose_cut=lambda sweep: sweep.at(0.5),
        edges=linear_edges(-0.2, 1),
        ceilings=(28, 28),
    )
