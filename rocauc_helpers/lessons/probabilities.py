"""Lesson 11: scores that keep their order and lose their meaning."""

from collections.abc import Mapping

import numpy as np

from ..metrics import Sweep
from ..metrics.calibration import brier, calibration_bins, check_probabilities
from ..plots import ROC, CurvePanel, model_look, style
from ..plots.probabilities import calibration_frame, zoom_calibration
from ..text import area_text, count_text, percent_text, tr
from ..widgets import LiveFigure, Scene, Slider, Still

FACTORS = (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 8, 12, 20)


def odds_explorer(sweep: Sweep, *, fn_cost: float = 5) -> LiveFigure:
    """Multiply the odds of every score, and go on flagging from the score that these costs call for."""
    check_probabilities(sweep)
    scores, short_cut = sweep.thresholds[1:].astype(float), 1 / (1 + fn_cost)
    figure, (left, right) = style.axes_row(4.6, 4.6, height=5)
    honest = calibration_frame(left)
    zoom_calibration(left, 1)
    (groups,) = left.plot([], [], marker="o", label=tr("ten groups"), gid="groups", **model_look(0))
    style.legend_below(left, [groups, honest], columns=2)
    title, panel = style.heading(left), CurvePanel(right, ROC, sweep)

    def update(factor: float) -> None:
        changed = factor * scores / (factor * scores + 1 - scores)
        again = Sweep.from_counts(changed, np.diff(sweep.tp), np.diff(sweep.fp))
        seen, said, _ = calibration_bins(again)
        groups.set_data(said, seen)
        mean = np.average(changed, weights=np.diff(sweep.flagged_share))
        title.set_text(
            tr("mean score {mean}\nBrier score {brier}", mean=percent_text(mean), brier=area_text(brier(again)))
        )
        cut = again.at(short_cut)
        cost = count_text(cut.cost(fp_cost=1, fn_cost=fn_cost))
        outcome = tr("flagging from {score} costs {cost}", score=percent_text(short_cut), cost=cost)
        panel.title.set_text(f"{ROC.area_text(again)}\n{outcome}")
        panel.mark(cut)

    control = Slider(tr("multiply the odds"), FACTORS, 1, "× {}".format)
    description = tr("The calibration plot and the ROC curve of scores with changed odds")
    scene = Scene(figure, [groups, title, panel.title, panel.point], update)
    return LiveFigure(scene, description, {"factor": control})


def decision_curve(sweeps: Mapping[str, Sweep]) -> Still:
    """The net benefit of flagging from each probability, beside that of flagging everybody and nobody."""
    cuts, prevalence = np.linspace(0.01, 0.5, 99), next(iter(sweeps.values())).prevalence
    price = cuts / (1 - cuts)  # Whoever flags from p holds a false alarm to cost this many misses.
    figure = style.new_figure(style.WIDE, 5)
    ax = figure.add_subplot()
    style.label_axes(ax, tr("flag from this probability"), tr("net benefit"))
    for place, (name, sweep) in enumerate(sweeps.items()):
        tpr, fpr = np.transpose([(sweep.at(cut).tpr, sweep.at(cut).fpr) for cut in cuts])
        ax.plot(cuts, prevalence * tpr - (1 - prevalence) * fpr * price, label=name, **model_look(place))
    ax.plot(cuts, prevalence - (1 - prevalence) * price, label=tr("flag everybody"), **style.RANDOM)
    ax.plot(cuts, 0 * cuts, label=tr("flag nobody"), **style.PERFECT)
    ax.set(xlim=(0, 0.5), ylim=(-prevalence, 1.05 * prevalence))
    style.legend_below(ax, ax.lines, columns=2)
    return Still(figure, tr("Each model's net benefit against the probability from which it flags"))
