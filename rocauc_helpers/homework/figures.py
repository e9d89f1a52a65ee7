"""The figures of the matching exercises: lettered data above, numbered curves below, and nothing that pairs them."""

import io
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from IPython.display import Image
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from ..metrics.sweep import Sweep
from ..plots.style import INK, NEGATIVE, POSITIVE, RANDOM, SMALL, font, label_axes, new_figure

BINS = np.linspace(0, 1, 21)
TICKS = ([0, 0.5, 1], ["0", "0.5", "1"])
NAME = font(18)


def matching(lettered: Sequence[Sweep], numbered: Sequence[Sweep], *, data: str, curves: Sequence[str]) -> Image:
    """`data` and `curves` name how to draw the two sets, from the tables at the end of this module."""
    heights = [0.9 if data == "sizes" else 3.2, 2.9 * len(curves)]
    figure = new_figure(12, sum(heights))
    above, below = figure.subfigures(2, 1, height_ratios=heights, hspace=0.06, squeeze=False)[:, 0]
    DATA[data](above, dict(zip("ABCD", lettered, strict=True)))
    grid = below.subplots(len(curves), len(numbered), squeeze=False, sharey="row")
    for column, sweep in enumerate(numbered):
        grid[0, column].set_title(str(column + 1), **NAME)
        for ax, curve in zip(grid[:, column], curves, strict=True):
            draw, x_name, y_name = CURVES[curve]
            draw(ax, sweep)
            label_axes(ax, x_name, "" if column else y_name)
            ax.set(
                xlim=(-0.04, 1.04),
                ylim=(-0.04, 1.04),
            )
            ax.set_xticks(*TICKS)
            ax.set_yticks(*TICKS)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=85)
    return Image(picture.getvalue(), alt="Four data sets lettered A to D, above four curves numbered 1 to 4.")


def _ranked_lists(figure: SubFigure, sweeps: Mapping[str, Sweep]) -> None:
    ax = figure.subplots()
    for row, sweep in enumerate(sweeps.values()):
        won = np.diff(sweep.tp) > 0
        ranks = np.arange(1, len(won) + 1)
        wins = ax.scatter(ranks[won], [row] * won.sum(), s=190, color=POSITIVE)
        losses = ax.scatter(ranks[~won], [row] * (~won).sum(), s=110, facecolors="none", edgecolors=NEGATIVE)
    label_axes(ax, "place in the list, from the highest score to the lowest")
    ax.set(xticks=ranks, ylim=(len(sweeps) - 0.4, -0.6))
    ax.set_yticks(range(len(sweeps)), list(sweeps), **NAME)
    ax.legend(
        [wins, losses], ["won", "lost"], loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, fontsize=SMALL
    )


def _histograms(figure: SubFigure, sweeps: Mapping[str, Sweep]) -> None:
    """One count scale for both rows. A much commoner class is cut off, so that the rare one stays visible."""
    grid = figure.subplots(2, len(sweeps), sharex=True, sharey="col")
    for rows, (letter, sweep) in zip(grid.T, sweeps.items(), strict=True):
        counts = [np.histogram(sweep.thresholds[1:], BINS, weights=np.diff(each))[0] for each in (sweep.tp, sweep.fp)]
        limit = min(max(map(max, counts)), 10 * counts[0].max())
        for ax, heights, name, color in zip(
            rows, counts, ("positives", "negatives"), (POSITIVE, NEGATIVE), strict=True
        ):
            ax.stairs(np.minimum(heights, limit), BINS, fill=True, color=color)
            cut_off = ", cut off" if heights.max() > limit else ""
            ax.text(0.02, 1, f"{heights.sum():,} {name}{cut_off}", transform=ax.transAxes, va="top", **font(11))
            label_axes(ax, "score, high on the left" if ax is rows[1] else "", "cases" if letter == "A" else "")
            ax.set(xlim=(1, 0), ylim=(0, 1.35 * limit))
            ax.set_xticks(*TICKS)
        rows[0].set_title(letter, **NAME)


def _sizes(figure: SubFigure, sweeps: Mapping[str, Sweep]) -> None:
    for ax, (letter, sweep) in zip(figure.subplots(1, len(sweeps)), sweeps.items(), strict=True):
        ax.set_title(letter, **NAME)
        sizes = f"{sweep.positives:,} positives\n{sweep.negatives:,} negatives"
        ax.text(0.5, 0.5, sizes, ha="center", va="center", **font())
        ax.set_axis_off()


def _cap(ax: Axes, sweep: Sweep) -> None:
    ax.plot([0, 1], [0, 1], **RANDOM)
    ax.plot(sweep.flagged_share, sweep.tpr, color=INK, linewidth=2.5)


def _roc(ax: Axes, sweep: Sweep) -> None:
    ax.plot([0, 1], [0, 1], **RANDOM)
    ax.plot(sweep.fpr, sweep.tpr, color=INK, linewidth=2.5)


def _pr(ax: Axes, sweep: Sweep) -> None:
    ax.step(sweep.tpr, np.append(sweep.precision[1], sweep.precision[1:]), where="pre", color=INK, linewidth=2.5)


def _resampled_rocs(ax: Axes, sweep: Sweep) -> None:
    random = np.random.RandomState(0)
    for _ in range(30):
        counts = (random.multinomial(total[-1], np.diff(total) / total[-1]) for total in (sweep.tp, sweep.fp))
        resample = Sweep.from_counts(sweep.thresholds[1:], *counts)
        ax.plot(resample.fpr, resample.tpr, color=INK, linewidth=0.8, alpha=0.35)


DATA = {"ranked lists": _ranked_lists, "histograms": _histograms, "sizes": _sizes}
CURVES: dict[str, tuple[Callable[[Axes, Sweep], None], str, str]] = {
    "cap": (_cap, "share of leads called", "share of sales found"),
    "roc": (_roc, "FPR: negatives flagged", "TPR: positives found"),
    "resampled roc": (_resampled_rocs, "FPR: negatives flagged", "TPR: positives found"),
    "pr": (_pr, "recall: positives found", "precision: flags right"),
}
