"""The signature figure and its curves, all following one threshold slider."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from matplotlib.figure import Figure

from ..metrics import Sweep
from ..metrics.inputs import chosen_names
from ..metrics.sweep import check_sweep
from ..plots import CurvePanel, SignatureFigure, figure_for, style
from ..plots.bins import axis_kinds, drawn_kind
from ..plots.curves import CURVES, Curve, named_curves
from ..plots.signature import default_threshold
from ..text import tr
from .live import Buttons, LiveFigure, Slider
from .scene import Scene

STOPS = 300
TOP_STOPS = 20
BUTTONS = (*CURVES, "linear", "logit", "rank")


def threshold_explorer(
    sweep: Sweep,
    *,
    class_names: Sequence[str] | None = None,
    threshold: float | None = None,
    curves: str | Sequence[str] = "roc",
    axis: str = "auto",
    shared_scale: bool = False,
    lettered: bool = False,
    show_area: bool = True,
    buttons: str | Sequence[str] = BUTTONS,
) -> LiveFigure:
    """The signature figure with a threshold slider, and "cap", "roc" or "pr", or several of them, beside it.

    `show_area` puts each curve's area in its title. `buttons` names the other curves and axes to offer, if they suit.
    The other options are those of `plots.score_matrix`.
    """
    check_sweep(sweep)
    kinds, axis, offered = named_curves(curves), drawn_kind(sweep, axis), chosen_names(buttons, "buttons", BUTTONS)
    cut_at = cache(sweep.at)

    def signature(figure: Figure, axis: str, kinds: Sequence[Curve]) -> Scene:
        options = {"class_names": class_names, "axis": axis, "shared_scale": shared_scale, "lettered": lettered}
        drawn = SignatureFigure(figure, sweep, kinds, area=show_area, **options)
        return Scene(figure, drawn.moving, lambda threshold: drawn.mark(cut_at(threshold)))

    opening = signature(figure_for(kinds), axis, kinds)

    # Laying out is the slowest step, so the histograms take the quick way, and a curve takes the first one's place.
    def histograms_view(axis: str) -> Scene:
        figure = style.new_figure(style.WIDE, opening.figure.get_figheight())
        figure.set_layout_engine("tight", pad=0.55, h_pad=0.9)
        return signature(figure, axis, [])

    def curve_view(curve: Curve) -> Scene:
        figure = style.new_figure(style.SQUARE, opening.figure.get_figheight())
        figure.set_layout_engine("none")
        ax = figure.add_axes(opening.figure.axes[-1].get_position(original=True).bounds)
        panel = CurvePanel(ax, curve, sweep, area=show_area)
        return Scene(figure, [panel.point], lambda threshold: panel.mark(cut_at(threshold)))

    names = {"linear": tr("linear"), "logit": tr("logit"), "rank": tr("rank")}
    axes = {names[kind]: partial(histograms_view, kind) for kind in axis_kinds(sweep) if kind in {axis, *offered}}
    rows = [Buttons(tr("score axis"), 0, axes, names[axis])]
    if len(kinds) == 1:
        chosen = [curve for name, curve in CURVES.items() if name in offered or curve in kinds]
        rows.append(
            Buttons(tr("curve"), 1, {curve.name: partial(curve_view, curve) for curve in chosen}, kinds[0].name)
        )

    description = tr("The scores of the positives and the negatives, cut by a threshold, with its point on the curve")
    sliders = {"threshold": threshold_slider(sweep, threshold)}
    return LiveFigure(opening, description, sliders, [row for row in rows if len(row.views) > 1])


def threshold_slider(sweep: Sweep, start: float | None = None) -> Slider:
    """From flagging nobody, on the left, to flagging everybody.

    It steps by rank, giving each class half of the stops, so skewed scores and rare positives stay within reach.
    """
    start = sweep.at(default_threshold(sweep) if start is None else start).threshold
    rows = np.arange(len(sweep.thresholds))
    if len(rows) > STOPS:
        along_the_curve = np.searchsorted(sweep.tpr + sweep.fpr, np.linspace(0, 2, STOPS))
        rows = np.concatenate([rows[:TOP_STOPS], along_the_curve, rows[-1:]])
    stops = sorted({start, *sweep.thresholds[rows].tolist()}, reverse=not sweep.lower_is_positive)
    return Slider(tr("threshold"), stops, start, lambda threshold: sweep.at(threshold).threshold_text)
