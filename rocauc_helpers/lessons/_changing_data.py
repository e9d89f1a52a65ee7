"""The histograms and curves following a slider that changes the data."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..metrics import Confusion, Sweep
from ..plots import figure_for, lay_out, style
from ..plots.bins import linear_edges
from ..plots.curves import Curve
from ..widgets import LiveFigure, Scene, Slider


def data_explorer(
    make_sweep: Callable[..., Sweep],
    sliders: Mapping[str, Slider],
    curves: Sequence[Curve],
    caption: Callable[[Sweep], str],
    description: str,
    *,
    before: Sweep,
    choose_cut: Callable[[Sweep], Confusion] | None = None,
    **options: Any,
) -> LiveFigure:
    """Show `make_sweep(**sliders)`, with the curves of `before` left in pale green for comparison.

    If the caption speaks of a threshold, `choose_cut` finds it, to be drawn as a line and as a mark on each curve.
    The reader does not choose it, so neither looks like a thing to drag.
    The other options are those of `Histograms`, whose `edges` here run from 0 to 1 by default.
    """
    options.setdefault("edges", linear_edges(0, 1))
    figure = figure_for(curves)
    histograms, panels = lay_out(figure, before, curves, **options)
    title = histograms.heading()
    cut_rows = histograms.rows if choose_cut else []
    lines = [ax.axvline(0, ymax=0.8, **style.FIXED_LINE) for ax in cut_rows]
    for panel in panels:
        panel.keep_trace(before)
        panel.point.set(**style.FIXED_POINT)

    def update(**values: Any) -> None:
        sweep = make_sweep(**values)
        title.set_text(caption(sweep))
        histograms.show(sweep)
        for panel in panels:
            panel.show(sweep)
        if choose_cut:
            cut = choose_cut(sweep)
            histograms.keep_notes_off(cut.threshold)
            for line in lines:
                line.set_xdata([cut.threshold] * 2)
            for panel in panels:
                panel.mark(cut)

    in_panels = [artist for panel in panels for artist in (*panel.data_artists, panel.point)]
    scene = Scene(figure, [title, *histograms.data_artists, *lines, *in_panels], update)
    return LiveFigure(scene, description, sliders)
