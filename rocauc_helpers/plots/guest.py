"""Drawing in a user's own Axes, which may be one column of a paper: it keeps its size and matplotlib's fonts."""

from collections.abc import Sequence

from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from . import style

MOST_ENTRIES_INSIDE = 7


def fit_in(ax: Axes, handles: Sequence[Artist], corner: str) -> None:
    """Give the text matplotlib's current fonts, and put the legend in a corner, where it needs no more room."""
    family = [*rcParams["font.family"], *style.font()["fontfamily"]]  # Ours supply the Japanese.
    ax.title.set(fontsize=rcParams["axes.titlesize"], fontfamily=family)
    for label in (ax.xaxis.label, ax.yaxis.label):
        label.set(fontsize=rcParams["axes.labelsize"], fontfamily=family)
    ax.tick_params("x", labelsize=rcParams["xtick.labelsize"])
    ax.tick_params("y", labelsize=rcParams["ytick.labelsize"])

    size = "x-small" if rcParams["legend.fontsize"] == "medium" else rcParams["legend.fontsize"]
    if len(handles) > MOST_ENTRIES_INSIDE:
        legend = style.legend_below(ax, handles)
    else:
        look: dict = {"edgecolor": "none", "borderpad": 0.2, "borderaxespad": 0.3, "labelspacing": 0.25, "loc": corner}
        legend = ax.legend(handles, [""] * len(handles), fontsize=size, **look)
    style.write_entries(legend, handles, fontsize=size, fontfamily=family)

    figure = ax.figure
    if isinstance(figure, Figure) and figure.axes == [ax] and not figure.get_layout_engine():
        drawn = ax.get_tightbbox()
        if drawn and min(drawn.x0, drawn.y0) < 0:  # matplotlib's default margins are too narrow on a small figure.
            figure.tight_layout(pad=0.4)
