"""The lecture: keeping a figure that answers a question out of sight until the class has tried."""

from dataclasses import dataclass
from typing import Any

from ..metrics import Sweep
from ..plots import score_matrix, style
from ..text import tr
from ..widgets import LiveFigure, Still


def folded(figure: LiveFigure | Still) -> "_Folded":
    """The figure, shown only after a click. JupyterLab's own folding will not do: running a cell undoes it."""
    return _Folded(figure)


def matrix(sweep: Sweep, **options: Any) -> Still:
    """`plots.score_matrix`, as a figure that can be folded."""
    figure = style.new_figure(9, 4.6)
    score_matrix(sweep, fig=figure, **options)
    return Still(figure, tr("The two histograms, which one threshold cuts into a confusion matrix"))


@dataclass(frozen=True, repr=False)
class _Folded:
    figure: LiveFigure | Still

    def _repr_mimebundle_(self, **_: object) -> tuple[dict, dict]:
        data, metadata = self.figure._repr_mimebundle_()
        invitation = tr("Show the figure")
        fold = f"<details><summary><b>{invitation}</b></summary>{data['text/html']}</details>"
        return data | {"text/html": fold}, metadata
