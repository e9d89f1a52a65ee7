"""The histograms and curves following a slider that changes the data."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets

from ..metrics.sweep import Sweep
from ..plots import style
from ..plots.curves import Curve
from ..plots.signature import figure_for, lay_out
from .live import LiveFigure, Scene


def data_explorer(
    make_sweep: Callable[..., Sweep],
    sliders: Mapping[str, ipywidgets.ValueWidget],
    curves: Sequence[Curve],
    caption: Callable[[Sweep], str],
    description: str,
    *,
    before: Sweep,
    **options: Any,
) -> LiveFigure:
    """Show `make_sweep(**sliders)`, with the curves of `before` left in pale green for comparison."""

    def draw() -> Scene:
        figure = figure_for(curves)
        histograms, panels = lay_out(figure, before, curves, **options)
        title = style.heading(histograms.rows[0])
        for panel in panels:
            panel.keep_trace(before)

        def update(**values: Any) -> None:
            sweep = make_sweep(**values)
            title.set_text(caption(sweep))
            histograms.show(sweep)
            for panel in panels:
                panel.show(sweep)

        moving = [title, *histograms.data_artists, *(artist for panel in panels for artist in panel.data_artists)]
        return Scene(figure, moving, update)

    return LiveFigure(draw, description, sliders)
