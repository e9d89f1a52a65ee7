"""Lesson 01: the ranked leads, and what a capacity reaches."""

from functools import partial
from string import ascii_uppercase

import numpy as np
from matplotlib.axes import Axes

from ..datasets.simulated import labelled, overlapping_scores
from ..metrics import Confusion, Sweep, sweep_thresholds
from ..plots import CAP, CurvePanel, style
from ..text import count_text, percent_text, ratio_text, refusal, score_text, tr
from ..widgets import LiveFigure, Scene, Slider, Still
from ._bars import ShareBars
from ._simulated import PREVALENCES

MOST_LEADS_DRAWN = 12


def ranked_leads(sweep: Sweep) -> Still:
    """A few leads with different scores, in a row from the highest score to the lowest."""
    if not _fits_in_a_row(sweep):
        raise refusal("This picture needs at most {most} leads, all with different scores.", most=MOST_LEADS_DRAWN)
    figure = style.new_figure(style.WIDE, 1.3)
    _draw_leads(figure.add_subplot(), sweep)
    return Still(figure, tr("The leads in order of score, with the won ones filled in"))


def capacity_explorer(sweep: Sweep, *, capacity: int | None = None) -> LiveFigure:
    """Slide the number of cases that we can flag, and see how many positives they hold."""
    cases = int(np.ceil(sweep.positives + sweep.negatives))
    start = max(cases // 10, 1) if capacity is None else capacity
    stops = np.concatenate([np.linspace(0, cases, 201), np.geomspace(1, cases, 40), [start]])
    has_ties = bool((np.diff(sweep.tp + sweep.fp) != 1).any())
    figure = style.panel_row(style.WIDE, style.SQUARE)
    left, right = figure.subfigs
    dividers, place = [], []
    if _fits_in_a_row(sweep):
        grid = left.add_gridspec(2, 1, height_ratios=[1, 2.2])
        _draw_leads(row := left.add_subplot(grid[0]), sweep)
        dividers.append(row.axvline(0, color=style.INK, linewidth=2, gid="threshold"))
        place = [grid[1]]
    bars = _reach_bars(left.add_subplot(*place))
    panel = CurvePanel(right.add_subplot(), CAP, sweep, area=False)

    def update(capacity: int) -> None:
        cut = sweep.top(capacity)
        title = tr("flag the top {count} of {cases:,}", count=count_text(cut.flagged), cases=cases)
        is_short = cut.flagged <= capacity - 1 < cases - 1
        tie = tr("a tie stops us short of {capacity:,}", capacity=capacity) if is_short else ""
        _show_reach(bars, sweep, cut, f"{title}\n{tie}" if has_ties else title)
        panel.mark(cut)
        for divider in dividers:
            divider.set_xdata([cut.flagged - 0.5] * 2)

    control = Slider(tr("capacity"), np.unique(stops.round()).astype(int).tolist(), start, count_text)
    description = tr("The positives found within a capacity, and its point on the CAP curve")
    return LiveFigure(Scene(figure, [*bars.moving, panel.point, *dividers], update), description, {"capacity": control})


def prevalence_explorer(*, prevalence: float = 0.5) -> LiveFigure:
    """One simulated model, tested on data with more or fewer positives."""
    figure, (left, right) = style.axes_row(style.WIDE, style.SQUARE)
    bars = _reach_bars(left)
    panel = CurvePanel(right, CAP, _at_prevalence(0.5), area=False)
    panel.keep_trace(_at_prevalence(0.5))

    def update(prevalence: float) -> None:
        sweep = _at_prevalence(prevalence)
        cut = sweep.top(400)
        title = tr("{share} positive:\nflag the top fifth of 2,000", share=percent_text(prevalence))
        _show_reach(bars, sweep, cut, title)
        panel.show(sweep)
        panel.mark(cut)

    control = Slider(tr("prevalence"), sorted({*PREVALENCES, prevalence}), prevalence, percent_text)
    description = tr("The CAP curve of one model at a chosen prevalence")
    scene = Scene(figure, [*bars.moving, *panel.data_artists, panel.point], update)
    return LiveFigure(scene, description, {"prevalence": control})


def _at_prevalence(prevalence: float) -> Sweep:
    positives = round(2000 * prevalence)
    return sweep_thresholds(*labelled(*overlapping_scores(positives, 2000 - positives)))


def _reach_bars(ax: Axes) -> ShareBars:
    names, colors = (tr("random"), tr("model"), tr("perfect")), (style.GREY, style.POSITIVE, style.GREY)
    return ShareBars(ax, names, colors, tr("share of positives found"))


def _show_reach(bars: ShareBars, sweep: Sweep, cut: Confusion, title: str) -> None:
    found = (cut.flagged * sweep.prevalence, cut.tp, min(cut.flagged, sweep.positives))
    shares = [count / sweep.positives for count in found]
    counts, total = [count_text(round(n, 1) if n > 1 else n) for n in found], count_text(sweep.positives)
    notes = [
        tr("{found} of {positives}: {share}", found=count, positives=total, share=percent_text(share))
        for count, share in zip(counts, shares, strict=True)
    ]
    if cut.flagged:
        notes[1] = tr("{reach}, lift {lift}", reach=notes[1], lift=ratio_text(cut.lift))
    bars.show(title, shares, notes)


def _fits_in_a_row(sweep: Sweep) -> bool:
    return len(sweep.thresholds) - 1 <= MOST_LEADS_DRAWN and bool((np.diff(sweep.tp + sweep.fp) == 1).all())


def _draw_leads(ax: Axes, sweep: Sweep) -> None:
    size = 22
    for place, (won, score) in enumerate(zip(np.diff(sweep.tp), sweep.thresholds[1:], strict=True)):
        color = style.POSITIVE if won else style.NEGATIVE
        ax.plot(place, 0, "o", ms=size, color=color, mfc=color if won else "white", mew=2)
        write = partial(style.write, ax, at=(place, 0), ha="center", va="center")
        write(ascii_uppercase[place], color="white" if won else color)
        write(score_text(score), offset=(0, size), size=style.SMALL)
        write(tr("won") if won else tr("lost"), offset=(0, -size), color=color, size=style.SMALL)
    ax.set(xlim=(-0.6, len(sweep.thresholds) - 1.4), ylim=(-1, 1))
    ax.set_axis_off()
