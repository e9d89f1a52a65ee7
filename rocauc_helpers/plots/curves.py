"""The CAP, ROC and PR curves, each between a random model and a perfect one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike, NDArray

from ..metrics import Confusion, Sweep, auc_interval
from ..metrics.inputs import chosen_names
from ..metrics.sweep import check_sweep
from ..metrics.uncertainty import roc_band
from ..text import area_text, listing, percent_text, refusal, tr, tr_later
from ..text.numbers import told_apart
from . import style
from .guest import fit_in

RESOLUTION = 1000  # Finer than any screen draws one panel.
MOST_MODELS = 30  # Every colour with every dash.
PANEL_INCHES = 4.7
OURS = "curves"  # Marks a figure that we made, and so may resize.
Points = tuple[Sequence[float], Sequence[float]]


@dataclass(frozen=True)
class Curve:
    """A kind of curve: the two columns of a Sweep that it joins, and the name of its area."""

    name: str
    x: str
    y: str
    area: str
    area_name: str

    @property
    def title(self) -> str:
        return tr("{kind} curve", kind=self.name)

    def points(self, sweep: Sweep) -> tuple[NDArray, NDArray]:
        """The line to draw, thinned to what a screen can show."""
        x, y = getattr(sweep, self.x), getattr(sweep, self.y)
        if self is not PR:
            return thinned(x, y)
        # Each precision holds over the gain in recall that led to it, so the area below is the average precision.
        recall, precision = thinned(x[1:], y[1:])
        return np.append(0, np.repeat(recall, 2)[:-1]), np.repeat(precision, 2)

    def point(self, cut: Confusion) -> Points:
        """Where one threshold lies on the curve."""
        return [getattr(cut, self.x)], [getattr(cut, self.y)]

    def random(self, prevalence: float) -> Points:
        """What scores drawn at random give, on average."""
        return [0, 1], [prevalence, prevalence] if self is PR else [0, 1]

    def perfect(self, prevalence: float) -> Points:
        """What a model gives that puts every positive above every negative."""
        if self is PR:
            return [0, 1, 1], [1, 1, prevalence]
        return [0, prevalence if self is CAP else 0, 1], [0, 1, 1]

    def area_text(self, sweep: Sweep) -> str:
        """The curve's summary number, with its name."""
        return f"{tr(self.area_name)} {area_text(getattr(sweep, self.area))}"

    def entry(self, name: str, sweep: Sweep) -> str:
        """A name and its area, for a legend or a title."""
        return tr("{name}: {value}", name=name, value=self.area_text(sweep))


CAP = Curve("CAP", "flagged_share", "tpr", "accuracy_ratio", tr_later("accuracy ratio"))
ROC = Curve("ROC", "fpr", "tpr", "roc_auc", "AUC")
PR = Curve("PR", "tpr", "precision", "average_precision", "AP")
CURVES = {"cap": CAP, "roc": ROC, "pr": PR}
MEANINGS = {
    "flagged_share": tr_later("share of all cases flagged"),
    "tpr": tr_later("TPR: share of positives found"),
    "fpr": tr_later("FPR: share of negatives flagged"),
    "precision": tr_later("precision: share of flags right"),
}


def cap(sweep: Sweep, *, ax: Axes | None = None, label: str | None = None) -> Axes:
    """Draw the CAP curve. To overlay models, pass the returned Axes back in and give each a label."""
    return add_model(CAP, sweep, ax, label)


def roc(
    sweep: Sweep,
    *,
    ax: Axes | None = None,
    label: str | None = None,
    band: bool = False,
    threshold: float | None = None,
) -> Axes:
    """Draw the ROC curve. To overlay models, pass the returned Axes back in and give each a label.

    `band` shades the 95% interval of the TPR at each FPR, and adds the AUC's to the legend. `threshold` marks a point.
    """
    return add_model(ROC, sweep, ax, label, band=band, threshold=threshold)


def pr(sweep: Sweep, *, ax: Axes | None = None, label: str | None = None) -> Axes:
    """Draw the PR curve in steps. To overlay models, pass the returned Axes back in and give each a label."""
    return add_model(PR, sweep, ax, label)


def compare(sweeps: Mapping[str, Sweep], *, curves: str | Sequence[str] = ("roc", "pr")) -> dict[str, Axes]:
    """Draw several named sweeps together, in one panel for each of the `curves`: "cap", "roc" or "pr"."""
    kinds = named_curves(curves)
    if not isinstance(sweeps, Mapping) or not 1 <= len(sweeps) <= MOST_MODELS:
        example = "{'old': sweep_a, 'new': sweep_b}"
        raise refusal("Pass a dict of 1 to {most} sweeps, such as {example}.", most=MOST_MODELS, example=example)
    for sweep in sweeps.values():
        check_sweep(sweep)
    row = new_panels(len(kinds))
    for curve, ax in zip(kinds, row, strict=True):
        for count, (name, sweep) in enumerate(sweeps.items(), start=1):
            add_model(curve, sweep, ax, name, legend=count == len(sweeps))  # Legends are slow to lay out.
    return {curve.name.lower(): ax for curve, ax in zip(kinds, row, strict=True)}


def named_curves(names: str | Sequence[str]) -> list[Curve]:
    """The kinds of curve that a user asked for."""
    if not (wanted := chosen_names(names, "curves", CURVES)):
        raise refusal("Choose one or more curves, from {known}.", known=listing(CURVES))
    return [CURVES[name] for name in wanted]


def add_model(
    curve: Curve,
    sweep: Sweep,
    ax: Axes | None,
    label: str | None,
    *,
    band: bool = False,
    threshold: float | None = None,
    legend: bool = True,
) -> Axes:
    """Add one model's curve, and whichever of its two references the Axes does not hold yet."""
    check_sweep(sweep)
    # Whatever can be refused comes before the figure, which a notebook would show empty above the message.
    cut = None if threshold is None else sweep.at(threshold)
    interval = auc_interval(sweep) if band else None
    ax = axes_for(curve.name, ax)
    count = len(tagged(ax, "model"))
    if count == 0:
        frame(curve, ax)
        ax.set_title(curve.title, **style.font(style.LARGE))
    color, name = model_look(count)["color"], curve.entry(shortened(label), sweep)
    if interval:
        ax.fill_between(*roc_band(sweep), color=color, alpha=0.17, linewidth=0, gid="band")
        low, high = told_apart([interval.low, interval.high])
        name += "\n" + tr("(95% CI {low} to {high})", low=low, high=high)
    ax.plot(*curve.points(sweep), gid="model", label=name, **model_look(count))
    if cut:
        marker: dict = style.POINT | {"marker": "osD^v"[count % 5], "ms": 8, "mew": 1.5, "mec": color}
        ax.plot(*curve.point(cut), gid="cut-off", label=_cut_text(curve, cut), zorder=5, **marker)

    share = percent_text(sweep.prevalence)
    for role, name, points, look, moves in (
        ("random", tr("random"), curve.random(sweep.prevalence), style.RANDOM, curve is PR),
        ("perfect", tr("perfect"), curve.perfect(sweep.prevalence), style.PERFECT, curve is CAP),
    ):
        text = tr("{name} ({share} positive)", name=name, share=share) if moves else name
        if text not in [line.get_label() for line in tagged(ax, role)]:
            owner = color if moves and count else style.GREY  # Shows whose reference it is.
            ax.plot(*points, gid=role, label=text, zorder=1.8, **look)[0].set_color(owner)
    if legend:
        handles = [*tagged(ax, "model", "cut-off"), *tagged(ax, "random"), *tagged(ax, "perfect")]
        finish_panel(ax, handles, "best" if curve is PR else "lower right")
    return ax


def axes_for(kind: str, ax: Axes | None) -> Axes:
    """A new panel for one kind of plot, or the user's Axes, as long as it holds no other kind."""
    ax = new_panels(1)[0] if ax is None else ax
    held = vars(ax).get("rocauc_plot", kind) if tagged(ax, "model", "calibration") else kind
    if held != kind:
        message = tr_later("This Axes is for the {other} curve, and the {kind} curve has other axes. Leave out ax=.")
        raise refusal(message, other=tr(held), kind=tr(kind))
    vars(ax)["rocauc_plot"] = kind
    return ax


def finish_panel(ax: Axes, handles: Sequence[Line2D], corner: str) -> None:
    """Add the legend: below the panel on a figure of ours, which grows to hold it, and in a corner on a user's."""
    figure = ax.figure
    if isinstance(figure, Figure) and figure.get_gid() == OURS:
        legend = style.legend_below(ax, handles)
        needed = PANEL_INCHES + 0.25 + legend.get_window_extent().height / figure.dpi
        figure.set_figheight(max(figure.get_figheight(), needed))
    else:
        fit_in(ax, handles, corner)


def frame(curve: Curve, ax: Axes) -> None:
    """The empty unit square, labelled for this kind of curve."""
    x_label = tr("recall: share of positives found") if curve is PR else tr(MEANINGS[curve.x])
    style.label_axes(ax, x_label, tr(MEANINGS[curve.y]))
    ticks, names = [0, 0.25, 0.5, 0.75, 1], ["0", "0.25", "0.5", "0.75", "1"]
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), box_aspect=1, axisbelow=True)
    ax.set_xticks(ticks, names)
    ax.set_yticks(ticks, names)
    ax.grid(True, color=style.PALE, linewidth=0.8)


def shade_below(ax: Axes, x: ArrayLike, y: ArrayLike, color: str) -> Polygon:
    """Shade the area under a line."""
    return ax.fill(*area_outline(x, y).T, color=color, alpha=0.3, linewidth=0, gid="area")[0]


def area_outline(x: ArrayLike, y: ArrayLike) -> NDArray:
    """The corners of the area under a line that starts at x = 0."""
    line = np.column_stack([x, y])
    return np.vstack([(0, 0), line, (line[-1, 0], 0)])


def model_look(index: int) -> dict:
    """Colour and dashes for the first, second, ... model, so that colour is never the only cue."""
    colors, dashes = style.MODEL_COLORS, style.MODEL_DASHES
    return {"color": colors[index % len(colors)], "linestyle": dashes[index % len(dashes)], "linewidth": 2.4}


def thinned(x: NDArray, y: NDArray) -> tuple[NDArray, NDArray]:
    """Drop the points that fall in the same pixel as both their neighbours."""
    if len(x) <= RESOLUTION:
        return x, y
    pixel = (x * RESOLUTION).astype(np.int32) * (RESOLUTION + 1) + (y * RESOLUTION).astype(np.int32)
    moves = pixel[1:] != pixel[:-1]
    keep = np.concatenate(([True], moves[1:] | moves[:-1], [True]))
    return x[keep], y[keep]


def new_panels(count: int, figure: Figure | None = None) -> list[Axes]:
    """A row of panels that hang from the top of a figure, which grows downward to hold their legends."""
    figure = figure or plt.figure(layout="constrained", facecolor="white")
    figure.set(gid=OURS, size_inches=(PANEL_INCHES * count, PANEL_INCHES))
    return [figure.add_subplot(1, count, place + 1, anchor="N") for place in range(count)]


def shortened(label: str | None) -> str:
    """Cut in the middle, as long names tend to differ at one end, so that the area after the name still fits."""
    name = tr("model") if label is None else str(label)
    return name if len(name) <= 60 else f"{name[:30]}…{name[-29:]}"


def tagged(ax: Axes, *roles: str) -> list[Line2D]:
    """The lines that play any of these roles, in the order in which they were drawn."""
    return [line for line in ax.lines if line.get_gid() in roles]


def _cut_text(curve: Curve, cut: Confusion) -> str:
    if not cut.flagged:
        return tr("cut-off that flags nobody")
    rule = tr("cut-off {rule}", rule=cut.rule_text)
    rates = tr("(TPR {tpr}, FPR {fpr})", tpr=percent_text(cut.tpr), fpr=percent_text(cut.fpr))
    return f"{rule}\n{rates}" if curve is ROC else rule
