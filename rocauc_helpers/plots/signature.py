"""The signature figure: two histograms that one threshold line cuts into a confusion matrix."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure, FigureBase
from matplotlib.patches import Rectangle
from matplotlib.transforms import blended_transform_factory

from ..metrics import Confusion, Sweep
from ..metrics.sweep import check_sweep
from ..metrics.thresholds import cheapest
from ..text import count_text, percent_text, tr, tr_later
from . import style
from .bins import drawn_kind
from .curves import Curve
from .histograms import Histograms, case_letters, row_names
from .panel import CurvePanel

SHORT_CAPTION = tr_later("score {rule} flags {count}: precision {precision}")
LONG_CAPTION = tr_later("score {rule} flags {count}:\nprecision {precision}")


def score_matrix(
    sweep: Sweep,
    *,
    threshold: float | None = None,
    class_names: Sequence[str] | None = None,
    fig: FigureBase | None = None,
    axis: str = "auto",
    shared_scale: bool = False,
    lettered: bool = False,
) -> dict[str, Axes]:
    """Draw the signature figure, and return its Axes under "positives" and "negatives".

    `class_names` is (positive, negative). `axis` is "linear", "logit", "rank" or "auto", the first of them that
    spreads the scores out. `shared_scale` puts both rows on one count scale. `lettered` names a few cases A, B, C from
    the top. With no `threshold`, the line stands where TPR - FPR is largest.
    """
    check_sweep(sweep)
    cut = sweep.at(default_threshold(sweep) if threshold is None else threshold)
    # Refused before there is a figure, which a notebook would show empty above the message.
    drawn_kind(sweep, axis)
    row_names(class_names)
    if lettered:
        case_letters(sweep)
    if fig is None:
        fig = plt.figure(figsize=(9, 4.6), layout="constrained", facecolor="white")
    figure = SignatureFigure(
        fig, sweep, [], class_names=class_names, axis=axis, shared_scale=shared_scale, lettered=lettered
    )
    figure.mark(cut)
    return dict(zip(("positives", "negatives"), figure.histograms.rows, strict=True))


def default_threshold(sweep: Sweep) -> float:
    """Where TPR - FPR is largest or, if it is never above 0, the median score."""
    best = cheapest(sweep, 1 / sweep.negatives, 1 / sweep.positives)
    return best.threshold if best.flagged else float(sweep.thresholds[np.searchsorted(sweep.flagged_share, 0.5)])


def figure_for(curves: Sequence[Curve]) -> Figure:
    """An empty figure with a panel for the histograms, and one for each of these curves."""
    return style.panel_row(style.WIDE, *[style.SQUARE if len(curves) == 1 else style.SMALL_SQUARE] * len(curves))


def lay_out(
    fig: FigureBase, sweep: Sweep, curves: Sequence[Curve], *, area: bool = True, **options: Any
) -> tuple[Histograms, list[CurvePanel]]:
    """The histograms and the curves, in the panels of `figure_for(curves)`. With no curves, any figure will do."""
    first, *others = fig.subfigs if curves else [fig]
    histograms = Histograms(list(first.subplots(2, 1)), sweep, **options)
    squares = zip(others, curves, strict=True)
    return histograms, [CurvePanel(panel.add_subplot(), curve, sweep, area=area) for panel, curve in squares]


def add_veil(ax: Axes) -> Rectangle:
    """A pale sheet over the bars that are not flagged. Its x is the threshold's place along the axis, from 0 to 1."""
    veil = Rectangle((0, 0), 1, 0.77, transform=ax.transAxes, color="white", alpha=0.55, lw=0, zorder=2.2)
    ax.add_artist(veil)
    return veil


class SignatureFigure:
    """The histograms and any curves, with everything that follows the threshold listed in `moving`."""

    def __init__(self, fig: FigureBase, sweep: Sweep, curves: Sequence[Curve], **options: Any) -> None:
        self.histograms, self.panels = lay_out(fig, sweep, curves, **options)
        self.veils, self.lines, self.counts, self.rates = [], [], [], []
        edges, sign = self.histograms.edges, self.histograms.sign
        near_left, near_right = (sweep.at(sign * edges[round(share * (len(edges) - 1))]) for share in (0.8, 0.2))
        outermost = ((near_left.tp, near_right.fn), (near_left.fp, near_right.tn))
        for ax, counts in zip(self.histograms.rows, outermost, strict=True):
            along = ax.get_xaxis_transform()
            self.veils.append(add_veil(ax))
            self.lines.append(ax.axvline(edges[0], color=style.INK, lw=2, zorder=3, gid="threshold"))
            for side, gap, end, count in zip(("right", "left"), (-6, 6), (0, 1), counts, strict=True):
                look: dict[str, Any] = {"ha": side, "va": "center", "size": style.LARGE}
                self.counts.append(style.write(ax, "", (0, 0), (gap, 0), xycoords=along, in_layout=False, **look))
                # Unseen, so that the layout leaves room for a line near this end.
                style.write(ax, f"TN {count_text(count)}", (end, 0.88), xycoords="axes fraction", alpha=0, **look)
            corner = blended_transform_factory(ax.figure.transSubfigure, ax.transAxes)
            above: dict[str, Any] = {"ha": "right", "va": "bottom", "gid": "caption", "in_layout": False}
            self.rates.append(style.write(ax, "", (1, 1), (-16, 3), xycoords=corner, **above))
        self.caption = self.histograms.heading()
        typical = sweep.at(sweep.thresholds[len(sweep.thresholds) // 2]).threshold_text
        is_short = len(typical + count_text(sweep.positives + sweep.negatives)) <= 12
        self.wording = SHORT_CAPTION if is_short else LONG_CAPTION
        points = [panel.point for panel in self.panels]
        notes = self.histograms.cut_notes
        self.moving: list[Artist] = [*self.veils, *self.lines, *notes, *self.counts, self.caption, *self.rates, *points]

    def mark(self, cut: Confusion) -> None:
        """Move the line, the counts, the rates and the points on the curves to this threshold."""
        edges = self.histograms.edges
        x = float(min(max(self.histograms.sign * cut.threshold, edges[0]), edges[-1]))
        across = self.histograms.across(x)
        self.histograms.keep_notes_off(x)
        for veil, line in zip(self.veils, self.lines, strict=True):
            veil.set_x(across)
            line.set_xdata([x, x])
        for label, cell in zip(self.counts, ("tp", "fn", "fp", "tn"), strict=True):
            label.xy = (x, 0.88)
            label.set_text(f"{cell.upper()} {count_text(getattr(cut, cell))}")
        self.rates[0].set_text(f"TPR {percent_text(cut.tpr)}")
        self.rates[1].set_text(f"FPR {percent_text(cut.fpr)}")
        self.caption.set_text(
            tr(self.wording, rule=cut.rule_text, count=count_text(cut.flagged), precision=percent_text(cut.precision))
        )
        for panel in self.panels:
            panel.mark(cut)
