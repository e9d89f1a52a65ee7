"""Lesson 10: one model, scored honestly and otherwise."""

from collections.abc import Mapping
from typing import Any

from ..metrics import Sweep
from ..plots import ROC, CurvePanel, style
from ..text import area_text, tr
from ..widgets import LiveFigure, Scene, Slider, Still


def splits() -> Still:
    """Which rows a model is fitted on and which it scores: in one split, and in five folds."""
    figure = style.new_figure(style.WIDE, 4.4)
    ax = figure.add_subplot()
    style.label_axes(ax, tr("the rows, shuffled"), "")
    names = [tr("one split"), *(tr("fold {number}", number=number) for number in range(1, 6))]
    places = [0, *(1.5 + fold for fold in range(5))]
    fitted = ax.barh(places, 5, color=style.PALE, edgecolor=style.GREY, label=tr("fitted on"))
    looks: dict = {"color": style.MODEL_COLORS[1], "edgecolor": style.INK, "hatch": "//", "label": tr("scored")}
    scored = ax.barh(places, [1.25, *[1] * 5], left=[3.75, *range(5)], **looks)
    ax.set_yticks(places, names, **style.font())
    ax.set(xticks=[], xlim=(0, 5), ylim=(6.1, -0.6), frame_on=False)
    kinds: list = [fitted, scored]
    style.legend_below(ax, kinds, columns=2)
    return Still(figure, tr("One split scores the last quarter of the rows. Five folds score each fifth in turn."))


def side_by_side_explorer(setting: str, sweeps: Mapping[Any, Mapping[str, Sweep]]) -> LiveFigure:
    """Slide a `setting`. At each of its values, `sweeps` names the same two ways of scoring, each with a ROC curve."""
    start = next(iter(sweeps))
    figure, axes = style.axes_row(*[4.6] * len(sweeps[start]), height=4.9)
    panels = {name: CurvePanel(ax, ROC, sweeps[start][name]) for name, ax in zip(sweeps[start], axes, strict=True)}

    def update(value: Any) -> None:
        for name, panel in panels.items():
            panel.show(sweeps[value][name])
            panel.title.set_text(f"{name}\nAUC {area_text(sweeps[value][name].roc_auc)}")

    description = tr("Two ROC curves, and a slider for the {setting}", setting=setting)
    scene = Scene(figure, [part for panel in panels.values() for part in (panel.line, panel.title)], update)
    return LiveFigure(scene, description, {"value": Slider(setting, sweeps, start)})
