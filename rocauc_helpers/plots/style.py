"""Colours, type and layout. They are set on each artist, so no global matplotlib setting changes."""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Annotation
from matplotlib.transforms import ScaledTranslation

from ..text.fonts import japanese_font
from ..text.wrapping import wrapped as wrapped

# From the Okabe-Ito and Tol palettes, which colour-blind readers can tell apart.
POSITIVE, NEGATIVE = "#D55E00", "#0072B2"
INK, GREY, PALE = "#222222", "#777777", "#E6E6E6"
MODEL_COLORS = (INK, "#009E73", "#AA3377", "#B8860B", "#56B4E9", "#332288")
MODEL_DASHES: tuple[Any, ...] = ("-", (0, (5, 1.2)), (0, (4, 1, 1, 1)), (0, (2, 1)), (0, (7, 1, 1, 1, 1, 1)))
RANDOM: dict[str, Any] = {"color": GREY, "linestyle": "--", "linewidth": 1.4}
PERFECT: dict[str, Any] = {"color": GREY, "linestyle": ":", "linewidth": 2}
POINT: dict[str, Any] = {"marker": "o", "ms": 12, "color": "#F0E442", "mec": INK, "mew": 2, "ls": "", "clip_on": False}
# A solid line and a yellow point can be dragged. These cannot.
FIXED_LINE: dict[str, Any] = {"color": INK, "linestyle": (0, (3, 2)), "linewidth": 1.4}
FIXED_POINT: dict[str, Any] = POINT | {"marker": "D", "ms": 8, "color": INK, "mec": "white", "mew": 1, "gid": "mark"}
SMALL, NORMAL, LARGE = 12, 13, 14
# Widths of a panel, in inches. A wider one would need type under 11 pixels on a phone.
WIDE, SQUARE, SMALL_SQUARE = 5.4, 4.3, 3.8


def font(size: float = NORMAL, **overrides: Any) -> dict[str, Any]:
    """Text properties that draw any name as it was typed: `$` is no maths, and Japanese has its glyphs."""
    families = ["DejaVu Sans", japanese_font()]
    plain = {"fontsize": size, "fontfamily": families, "color": INK, "parse_math": False, "usetex": False}
    return plain | overrides


def new_figure(width: float, height: float) -> Figure:
    """A figure that pyplot does not know of, so it is freed as soon as nothing uses it."""
    figure = Figure(figsize=(width, height), dpi=120, layout="constrained", facecolor="white")
    FigureCanvasAgg(figure)
    return figure


def panel_row(*widths: float, height: float = 4.7) -> Figure:
    """A figure whose `subfigs` stand side by side. Each holds all its own labels, so a narrow screen can stack them."""
    figure = new_figure(sum(widths), height)
    figure.set_layout_engine("constrained", w_pad=0.09, h_pad=0.06)
    figure.subfigures(1, len(widths), width_ratios=widths, wspace=0)
    return figure


def axes_row(*widths: float, height: float = 4.7) -> tuple[Figure, list[Axes]]:
    """A row of panels with one Axes in each."""
    figure = panel_row(*widths, height=height)
    return figure, [panel.add_subplot() for panel in figure.subfigs]


def label_axes(ax: Axes, x: str = "", y: str = "") -> None:
    """Name the axes and give them the course's look."""
    ax.set_xlabel(x, **font())
    ax.set_ylabel(y, **font())
    ax.set_facecolor("white")
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    ax.tick_params(labelsize=SMALL, color=GREY, labelcolor=INK)


def write(
    ax: Axes, text: str, at: tuple[float, float], offset: tuple[float, float] = (0, 0), **options: Any
) -> Annotation:
    """Text at a point, moved by an offset in points."""
    return ax.annotate(text, at, offset, textcoords="offset points", annotation_clip=False, **font(**options))


def heading(ax: Axes, text: str = "", *, raised: float = 0) -> Annotation:
    """A title that a slider may rewrite, `raised` by so many points."""
    look: dict[str, Any] = {"ha": "center", "va": "bottom", "size": LARGE, "gid": "caption"}
    return write(ax, text, (0.5, 1), (0, 8 + raised), xycoords="axes fraction", **look)


def legend_below(ax: Axes, handles: Sequence[Artist], columns: int = 1) -> Legend:
    """A legend under the axis label, where it can cover no curve."""
    drop = 0.52 + 0.21 * ax.get_xlabel().count("\n")
    below = ax.transAxes + ScaledTranslation(0, -drop, ax.figure.dpi_scale_trans)
    legend = ax.legend(
        handles,
        [""] * len(handles),  # Filled in below: matplotlib would skip a name that starts with an underscore.
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=below,
        ncols=columns,
        frameon=False,
        fontsize=SMALL,
        columnspacing=1.2,
        labelspacing=0.3,
    )
    write_entries(legend, handles)
    return legend


def write_entries(legend: Legend, handles: Sequence[Artist], **overrides: Any) -> None:
    """Each entry as it was typed, keeping its own line breaks."""
    for text, handle in zip(legend.get_texts(), handles, strict=True):
        lines = (wrapped(line, 36) for line in str(handle.get_label()).splitlines())
        text.set(text="\n".join(lines), **font(SMALL, **overrides))
