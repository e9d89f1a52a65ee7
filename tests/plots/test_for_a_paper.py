"""The ROC curve with its band and cut-off, and the calibration plot, on our figure and on a user's small one."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from plots.looking import label_faults, with_role, words
from scipy.stats import binomtest

import rocauc_helpers as rh
from rocauc_helpers import datasets, plots

pytestmark = pytest.mark.filterwarnings("error")

Y, SCORES = datasets.bank_marketing()
BANK = rh.sweep_thresholds(Y, SCORES)


def test_the_band_holds_the_curve_and_the_legend_the_interval_and_the_cut_off():
    ax = plots.roc(BANK, band=True, threshold=0.2)
    point = [np.mean(SCORES[~Y] >= 0.2), np.mean(SCORES[Y] >= 0.2)]
    assert with_role(ax, "cut-off")[0].get_xydata().tolist() == [point]
    (outline,) = with_role(ax, "band")[0].get_paths()
    assert outline.contains_point(point) and not outline.contains_point((point[0], point[1] + 0.08))
    said = " ".join(" ".join(words(ax)).split())
    assert "AUC 0.717 (95% CI 0.692 to 0.741)" in said
    assert f"cut-off ≥ 0.2 (TPR {point[1]:.1%}, FPR {point[0]:.1%})" in said


@pytest.mark.parametrize("layout", [None, "constrained"])
@pytest.mark.parametrize(("plot", "options"), [(plots.roc, {"band": True, "threshold": 0.2}), (plots.calibration, {})])
def test_a_column_of_a_paper_keeps_its_size_and_fonts_and_is_clean(plot, options, layout):
    figure, ax = plt.subplots(figsize=(3.4, 3.4), layout=layout)
    plot(BANK, ax=ax, label="受注 $model$", **options)
    figure.canvas.draw()
    assert label_faults(figure) == []
    assert figure.get_size_inches().tolist() == [3.4, 3.4]
    assert ax.xaxis.label.get_size() == plt.rcParams["font.size"]


def test_the_calibration_plot_shows_each_group_with_wilsons_interval():
    ax = plots.calibration(rh.Sweep.from_counts([0.02, 0.1], positives=[0, 15], negatives=[100, 85]))
    assert with_role(ax, "calibration")[0].get_xydata() == pytest.approx(np.array([[0.02, 0], [0.1, 0.15]]))
    bars = [segment[:, 1] for segment in with_role(ax, "intervals")[0].get_segments()]
    assert np.array(bars) == pytest.approx(
        np.array([binomtest(k, 100).proportion_ci(method="wilson") for k in (0, 15)])
    )
    assert 0.24 < ax.get_ylim()[1] < 0.6


@pytest.mark.parametrize("scale", [1, 0.3, 0.1, 0.01, 1e-4])
def test_the_calibration_plot_is_clean_however_rare_the_positives(scale):
    ax = plots.calibration(rh.sweep_thresholds(Y, SCORES * scale).at_prevalence(0.115 * scale))
    ax.figure.canvas.draw()
    assert label_faults(ax.figure) == []
    assert ax.get_ylim()[1] < 3 * scale


def test_what_cannot_be_drawn_is_refused_before_there_is_a_figure():
    with pytest.raises(ValueError, match="fractional weights"):
        plots.roc(rh.sweep_thresholds(Y, SCORES, sample_weight=SCORES), band=True)
    with pytest.raises(ValueError, match="between 0 and 1"):
        plots.calibration(rh.sweep_thresholds(Y, 100 * SCORES))
    assert plt.get_fignums() == []
