"""Lesson 07: the line of equal cost, and a test that changes population."""

from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray

from ..metrics import Confusion, Sweep
from ..metrics.thresholds import cheapest
from ..plots import ROC, CurvePanel, frame, model_look, style
from ..plots.bins import round_ticks
from ..text import count_text, percent_text, ratio_text, tr, tr_later, written_as
from ..widgets import LiveFigure, Scene, Slider

COST_RATIOS = (0.1, 0.2, 0.5, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000)
SCREENING_PREVALENCES = (0.5, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001, 0.0005)
COST_TICKS = 6
TESTED = 100_000


def cost_explorer(sweep: Sweep, *, fn_cost: float = 5) -> LiveFigure:
    """Slide the cost of a miss, in false alarms, and see the line of equal cost roll along the ROC curve."""
    best = {ratio: cheapest(sweep, 1, ratio) for ratio in sorted({*COST_RATIOS, fn_cost})}
    fpr, tpr = ROC.points(sweep)
    false_alarms, misses = fpr * sweep.negatives, (1 - tpr) * sweep.positives
    flagged_share = sweep.prevalence * tpr + (1 - sweep.prevalence) * fpr
    ticks = {ratio: round_ticks(0, (false_alarms + ratio * misses).max(), COST_TICKS - 1) for ratio in best}
    figure, (left, right) = style.axes_row(style.WIDE, 4.6)
    style.label_axes(left, tr("share of all cases flagged"), tr("total cost (a false alarm costs 1)"))
    left.set(xlim=(-0.02, 1.02), ylim=(0, 1.05))
    # The scale follows the slider, so its labels are moving text, with room for the longest.
    left.set_yticks([])
    left.yaxis.labelpad = 10 + 8 * max(len(count_text(tick)) for each in ticks.values() for tick in each)
    look: dict = {"xycoords": left.get_yaxis_transform(), "ha": "right", "va": "center", "in_layout": False}
    scale = [style.write(left, "", (0, 0), (-5, 0), size=style.SMALL, gid="cost", **look) for _ in range(COST_TICKS)]
    (costs,) = left.plot([], [], gid="costs", **model_look(0))
    (lowest,) = left.plot([], [], in_layout=False, gid="point", **style.POINT)
    title = style.heading(left)
    panel = CurvePanel(right, ROC, sweep)
    (line,) = right.plot([], [], label=tr("equal cost"), gid="equal cost", **model_look(1))
    band: dict = {"color": style.MODEL_COLORS[2], "alpha": 0.4, "linewidth": 6, "zorder": 1.9}
    (hull,) = right.plot(*_convex_hull(fpr, tpr).T, label=tr("convex hull"), gid="hull", **band)
    style.legend_below(right, [line, hull], columns=2)

    def update(fn_cost: float) -> None:
        cut, total = best[fn_cost], false_alarms + fn_cost * misses
        cost = cut.cost(fp_cost=1, fn_cost=fn_cost)
        costs.set_data(flagged_share, total / total.max())
        lowest.set_data([cut.flagged_share], [cost / total.max()])
        for label, tick in zip_longest(scale, ticks[fn_cost]):
            label.xy = (0, (tick or 0) / total.max())
            label.set_text("" if tick is None else count_text(tick))
        message = tr_later("cheapest: score ≥ {threshold}\n{fp} FP + {fn_cost} × {fn} FN\n= a total cost of {cost}")
        counts = written_as(count_text, fp=cut.fp, fn_cost=fn_cost, fn=cut.fn, cost=cost)
        title.set_text(tr(message, threshold=cut.threshold_text, **counts))
        slope = sweep.negatives / (fn_cost * sweep.positives)
        across = np.array([-1.1, 1.1]) / max(slope, 1)  # Far enough to leave the square, and no further.
        line.set_data(cut.fpr + across, cut.tpr + slope * across)
        panel.title.set_text(tr("ROC, with a line of slope {slope}", slope=ratio_text(slope)))
        panel.mark(cut)

    control = Slider(tr("cost of a miss"), best, fn_cost, lambda cost: f"× {count_text(cost)}")
    description = tr("The cost of every threshold, and the cheapest on the ROC curve")
    scene = Scene(figure, [costs, lowest, *scale, title, line, panel.title, panel.point], update)
    return LiveFigure(scene, description, {"fn_cost": control})


def screening_explorer(test: Confusion, *, prevalence: float = 0.3) -> LiveFigure:
    """Take a test with a fixed TPR and FPR to populations in which the infection is more or less common."""
    up, across = np.divmod(np.arange(100), 10)
    figure, (left, right) = style.axes_row(style.WIDE, style.SQUARE)
    left.set(xlim=(-0.7, 9.7), ylim=(9.7, -0.7), xticks=[], yticks=[], frame_on=False)
    left.set_xlabel(tr("every 100 people who test positive"), **style.font())
    (infected,) = left.plot([], [], "o", color=style.POSITIVE, ms=15, label=tr("infected (TP)"), gid="infected")
    (healthy,) = left.plot([], [], "x", color=style.NEGATIVE, ms=11, mew=3, label=tr("not infected (FP)"))
    style.legend_below(left, [infected, healthy], columns=2)
    title = style.heading(left)
    frame(ROC, right)
    right.plot(*ROC.random(prevalence), **style.RANDOM)
    right.plot(*ROC.point(test), **style.FIXED_POINT)
    style.heading(right, tr("TPR {tpr}, FPR {fpr}", tpr=percent_text(test.tpr), fpr=percent_text(test.fpr)))

    def update(prevalence: float) -> None:
        precision = test.precision_at(prevalence)
        right_ones = round(100 * precision)
        infected.set_data(across[:right_ones], up[:right_ones])
        healthy.set_data(across[right_ones:], up[right_ones:])
        counts = written_as(count_text, tp=TESTED * prevalence * test.tpr, fp=TESTED * (1 - prevalence) * test.fpr)
        message = tr_later("{people:,} tested, {share} infected\nTP {tp}, FP {fp}: precision {precision}")
        title.set_text(
            tr(message, people=TESTED, **counts, **written_as(percent_text, share=prevalence, precision=precision))
        )

    control = Slider(
        tr("prevalence"), sorted({*SCREENING_PREVALENCES, prevalence}, reverse=True), prevalence, percent_text
    )
    description = tr("Who is behind 100 positive tests, and the test's one ROC point")
    return LiveFigure(Scene(figure, [infected, healthy, title], update), description, {"prevalence": control})


def _convex_hull(fpr: NDArray, tpr: NDArray) -> NDArray:
    """The corners of a ROC curve on which a rubber band stretched over it would rest."""
    corners: list[tuple[float, float]] = []
    for x, y in zip(fpr.tolist(), tpr.tolist(), strict=True):
        while len(corners) > 1:
            (x0, y0), (x1, y1) = corners[-2:]
            if (y1 - y0) * (x - x0) > (y - y0) * (x1 - x0):  # The last corner lies above the band to this point.
                break
            corners.pop()
        corners.append((x, y))
    return np.array(corners)
