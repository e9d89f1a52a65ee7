"""A curve drawn so that a slider can move it."""

from matplotlib.axes import Axes

from ..metrics import Confusion, Sweep
from ..text import tr
from . import style
from .curves import Curve, frame, model_look


class CurvePanel:
    """One model's curve with parts that a slider can move: the whole curve, or a threshold's point on it."""

    def __init__(self, ax: Axes, curve: Curve, sweep: Sweep, *, area: bool = True) -> None:
        self.ax, self.curve, self.area = ax, curve, area
        frame(curve, ax)
        (self.random,) = ax.plot([], [], label=tr("random"), gid="random", **style.RANDOM)
        (self.perfect,) = ax.plot([], [], label=tr("perfect"), gid="perfect", **style.PERFECT)
        (self.line,) = ax.plot([], [], gid="model", **model_look(0))
        (self.point,) = ax.plot([], [], gid="point", zorder=5, in_layout=False, **style.POINT)
        self.title = style.heading(ax)
        style.legend_below(ax, [self.random, self.perfect], columns=2)
        self.data_artists = [self.random, self.perfect, self.line, self.title]
        self.show(sweep)

    def show(self, sweep: Sweep) -> None:
        """Draw this sweep in place of the last."""
        self.random.set_data(*self.curve.random(sweep.prevalence))
        self.perfect.set_data(*self.curve.perfect(sweep.prevalence))
        self.line.set_data(*self.curve.points(sweep))
        self.title.set_text(self.curve.entry(self.curve.name, sweep) if self.area else self.curve.title)

    def keep_trace(self, sweep: Sweep) -> None:
        """Leave a pale copy of this sweep's curve behind, to compare the moving one with."""
        self.ax.plot(*self.curve.points(sweep), gid="trace", color=style.MODEL_COLORS[1], alpha=0.35, lw=7, zorder=1)

    def mark(self, cut: Confusion) -> None:
        """Move the point to this threshold."""
        self.point.set_data(*self.curve.point(cut))
