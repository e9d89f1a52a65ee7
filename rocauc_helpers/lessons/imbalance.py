"""Lesson 04: two ways of adding negatives, and how a figure can hide them."""

from collections.abc import Mapping

from ..datasets.simulated import hump, labelled
from ..metrics import Confusion, Sweep, sweep_thresholds, threshold_for_recall
from ..plots import PR, ROC, style
from ..plots.histograms import Histograms
from ..text import count_text, percent_text, tr, written_as
from ..widgets import LiveFigure, Slider, Still
from ._changing_data import data_explorer
from ._simulated import reweighted


def own_scales(sweeps: Mapping[str, Sweep]) -> Still:
    """The histograms of several sweeps side by side, each row stretched to its own tallest bar."""
    figure = style.panel_row(*[style.WIDE] * len(sweeps), height=4.3)
    for panel, (name, sweep) in zip(figure.subfigs, sweeps.items(), strict=True):
        Histograms(list(panel.subplots(2, 1)), sweep).heading(name)
    return Still(figure, tr("Score histograms with each row on its own scale"))


def more_negatives_explorer(*, times: int = 1) -> LiveFigure:
    """Multiply the negatives, keeping the shape of their scores."""
    stops = sorted({1, 2, 3, 5, 10, 20, 30, 50, 100, times})
    return data_explorer(
        lambda times: reweighted(100, 100 * times),
        {"times": Slider(tr("negatives, same kind"), stops, times, "× {}".format)},
        [ROC, PR],
        _at_80_percent_recall,
        tr("A simulated model with its negatives multiplied, and its ROC and PR curves"),
        before=reweighted(100, 100),
        choose_cut=_cut_at_80_percent,
        ceilings=(16, 16),
    )


def easy_negatives_explorer(*, easy: int = 0) -> LiveFigure:
    """Start from a model that is no better than chance, and add negatives that score far below every positive."""

    def with_easy(easy: int) -> Sweep:
        return sweep_thresholds(*labelled(hump(50, 0.6, 1), hump(450, 0.6, 1), hump(easy, 0, 0.4)))

    stops = sorted({0, 50, 100, 200, 450, 700, 1000, 2000, 3000, 5000, 9500, easy})
    return data_explorer(
        with_easy,
        {"easy": Slider(tr("easy negatives added"), stops, easy, count_text)},
        [ROC, PR],
        _at_80_percent_recall,
        tr("A simulated model with easy negatives added, and its ROC and PR curves"),
        before=with_easy(0),
        choose_cut=_cut_at_80_percent,
        ceilings=(70, 70),
    )


def _cut_at_80_percent(sweep: Sweep) -> Confusion:
    return threshold_for_recall(sweep, 0.8)


def _at_80_percent_recall(sweep: Sweep) -> str:
    cut = _cut_at_80_percent(sweep)
    return tr(
        "at 80% recall: TP {tp}, FP {fp},\nFPR {fpr}, precision {precision}",
        **written_as(count_text, tp=cut.tp, fp=cut.fp),
        **written_as(percent_text, fpr=cut.fpr, precision=cut.precision),
    )
