"""A study as figures. Each marks the threshold that the rule chose."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from ..plots import ROC, model_look, style
from ..plots import calibration as draw_calibration
from ..plots.curves import CURVES, Curve, add_model, finish_panel, new_panels, shortened, tagged
from ..text import tr
from ..widgets import LiveFigure, Still, threshold_explorer
from .cautions import reads_as_probabilities
from .models import Model
from .study import Study

MOST_BANDS = 2


def curves(study: Study) -> Still:
    """The CAP, ROC and PR curves of all the models, side by side."""
    figure = curve_panels(study, list(CURVES.values()))
    figure.suptitle(style.wrapped(tr("From {file}", file=study.sample.name), 100), x=0.01, ha="left", **style.font())
    figure.set_figheight(figure.get_figheight() + 0.3)
    return Still(figure, tr("The CAP, ROC and PR curves of {file}", file=study.sample.name))


def curve_panels(study: Study, kinds: Sequence[Curve]) -> Figure:
    figure = style.new_figure(1, 1)
    for ax, curve in zip(new_panels(len(kinds), figure), kinds, strict=True):
        for name, model in study.models.items():
            band = curve is ROC and len(study.models) <= MOST_BANDS and model.intervals["roc_auc"] is not None
            add_model(curve, model.sweep, ax, name, band=band, threshold=_threshold(model))
    return figure


def calibration(study: Study) -> Figure | None:
    """The calibration plot of the models whose scores could be probabilities, if there are any."""
    models = {name: model for name, model in study.models.items() if reads_as_probabilities(model.sweep)}
    if not models:
        return None
    figure = style.new_figure(1, 1)
    (ax,) = new_panels(1, figure)
    for name, model in models.items():
        draw_calibration(model.sweep, ax=ax, label=name)
    for place, (name, model) in enumerate(models.items()):
        if model.decision and 0 <= (cut := model.decision.counted).threshold <= ax.get_xlim()[1]:
            label = tr("{name}: cut-off {rule}", name=shortened(name), rule=cut.rule_text)
            ax.axvline(cut.threshold, gid="cut-off", label=label, **model_look(place) | {"linewidth": 1})
    finish_panel(ax, tagged(ax, "calibration", "cut-off", "calibrated"), "best")
    return figure


def explorer(study: Study, name: str) -> LiveFigure:
    """One model's signature figure, with its slider."""
    model, classes = study.models[name], study.sample.class_names
    return threshold_explorer(model.sweep, threshold=_threshold(model), shared_scale=True, class_names=classes)


def _threshold(model: Model) -> float | None:
    return model.decision.counted.threshold if model.decision else None
