"""The layout of a matching exercise: lettered data above, numbered curves below, and nothing that pairs them."""

import io
from collections.abc import Mapping, Sequence

import numpy as np
from IPython.display import Image
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from ..metrics import Sweep
from ..metrics.bootstrap import resampled
from ..plots import PR, frame, model_look, style
from ..plots.curves import CURVES, Curve
from ..plots.histograms import Histograms
from ..text import count_text, tr

EDGES = np.arange(21) / 20
NAME = style.font(18)


def matching(
    lettered: Sequence[Sweep], numbered: Sequence[Sweep], *, data: str, curves: Sequence[str], resamples: int
) -> Image:
    """`data` is a key of `DATA`. With `resamples`, each panel shows that many resampled curves in place of its own."""
    draw_data, inches = DATA[data]
    heights = [inches, 0.7 + 3.2 * len(curves)]
    figure = style.new_figure(12, sum(heights))
    above, below = figure.subfigures(2, 1, height_ratios=heights, hspace=0.05, squeeze=False)[:, 0]
    draw_data(above, dict(zip("ABCD", lettered, strict=True)))
    below.suptitle(tr("The curves, shuffled:"), x=0.01, ha="left", **style.font(style.LARGE))
    grid = below.subplots(len(curves), len(numbered), squeeze=False, sharey="row")
    for column, sweep in enumerate(numbered):
        for ax, name in zip(grid[:, column], curves, strict=True):
            _curve(ax, CURVES[name], sweep, resamples)
            # The panels are narrower than a lesson's, and holding them square would push their labels off the page.
            ax.set_box_aspect(None)
            ax.set_xlabel(style.wrapped(ax.get_xlabel(), 20))
            ax.set_ylabel("" if column else style.wrapped(ax.get_ylabel(), 20))
        grid[0, column].set_title(str(column + 1), **NAME)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=85)
    description = tr("Four data sets lettered A to D, above four curves numbered 1 to 4.")
    return Image(picture.getvalue(), metadata={"alt": description})  # Colab's IPython has no alt=.


def _curve(ax: Axes, curve: Curve, sweep: Sweep, resamples: int) -> None:
    frame(curve, ax)
    if curve is not PR:  # There the random line stands at the prevalence, which would give the match away.
        ax.plot(*curve.random(sweep.prevalence), **style.RANDOM)
    if not resamples:
        ax.plot(*curve.points(sweep), **model_look(0))
    rng = np.random.default_rng(0)
    for _ in range(resamples):
        ax.plot(*curve.points(resampled(sweep, rng)), color=style.INK, linewidth=0.8, alpha=0.35)


def _histograms(figure: SubFigure, sweeps: Mapping[str, Sweep]) -> None:
    for part, (letter, sweep) in zip(
        figure.subfigures(2, 2, wspace=0.05, hspace=0.08, squeeze=False).flat, sweeps.items(), strict=True
    ):
        rows = list(part.subplots(2, 1, squeeze=False).flat)
        sizes = [count_text(sweep.positives), count_text(sweep.negatives)]
        tallest = np.histogram(sweep.thresholds[1:], EDGES, weights=np.diff(sweep.tp))[0].max()
        ceilings = [5 * tallest] * 2 if sweep.prevalence < 0.25 else None  # Or rare positives are mere slivers.
        Histograms(rows, sweep, class_names=sizes, shared_scale=True, edges=EDGES, ceilings=ceilings)
        rows[0].set_title(letter, **NAME)


def _ranked_lists(figure: SubFigure, sweeps: Mapping[str, Sweep]) -> None:
    ax = figure.subplots()
    for row, sweep in enumerate(sweeps.values()):
        won = np.diff(sweep.tp) > 0
        ranks = np.arange(1, len(won) + 1)
        wins = ax.scatter(ranks[won], [row] * won.sum(), s=190, color=style.POSITIVE)
        losses = ax.scatter(ranks[~won], [row] * (~won).sum(), s=110, facecolors="none", edgecolors=style.NEGATIVE)
    style.label_axes(ax, tr("place in the list, from the highest score to the lowest"))
    ax.set(xticks=ranks, ylim=(len(sweeps) - 0.4, -0.6))
    ax.set_yticks(range(len(sweeps)), list(sweeps), **NAME)
    names, font = [tr("won"), tr("lost")], {"family": NAME["fontfamily"], "size": style.SMALL}
    ax.legend([wins, losses], names, loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, prop=font)


def _sizes(figure: SubFigure, sweeps: Mapping[str, Sweep]) -> None:
    """One below another, because in a row they would read as the titles of the curves."""
    for row, (letter, sweep) in enumerate(sweeps.items()):
        height = 1 - (row + 0.7) / len(sweeps)
        sizes = tr("{p} positives and {n} negatives", p=count_text(sweep.positives), n=count_text(sweep.negatives))
        figure.text(0.01, height, letter, **NAME)
        figure.text(0.04, height, sizes, **style.font(style.LARGE))


# How to draw the lettered data, and how many inches of height that takes.
DATA = {"ranked lists": (_ranked_lists, 2.8), "histograms": (_histograms, 7.2), "sizes": (_sizes, 1.6)}
