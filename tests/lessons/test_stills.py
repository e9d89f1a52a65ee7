"""The lessons' figures that have no slider."""

import numpy as np
import pytest
from plots.looking import english_words, label_faults, with_role, words
from pytest import approx
from sklearn.metrics import roc_curve

import rocauc_helpers as rh
from rocauc_helpers import datasets
from rocauc_helpers.lessons import auc, cap, comparing, groups, imbalance, lecture, multiclass, pr_auc, roc
from rocauc_helpers.text.languages import speaking
from rocauc_helpers.widgets.scene import settle

pytestmark = pytest.mark.filterwarnings("error")  # A missing glyph and a collapsed layout are both warnings.

WON, SCORES = datasets.ten_leads()
LEADS = rh.sweep_thresholds(WON, SCORES)


def shown(still):
    """The figure as a notebook draws it, with every label readable."""
    assert "image/png" in still._repr_mimebundle_()[0]
    assert label_faults(still.figure) == []
    return still.figure


def test_the_ranked_leads_read_from_the_highest_score_to_the_lowest():
    texts = words(shown(cap.ranked_leads(LEADS)))
    assert texts[:9] == ["A", "0.9", "won", "B", "0.8", "won", "C", "0.7", "lost"]
    with pytest.raises(ValueError, match="different scores"):
        cap.ranked_leads(rh.sweep_thresholds(WON, SCORES.clip(0.3)))


def test_each_numbered_threshold_has_the_same_number_on_the_curve():
    top, _, curve = shown(roc.numbered_thresholds(LEADS, [0.75, 0.45])).axes
    places = [{text.get_text(): text.xy for text in ax.texts} for ax in (top, curve)]
    assert [places[0][number][0] for number in "12"] == [0.75, 0.45]
    assert [places[1][number] for number in "12"] == [(0, 2 / 4), (2 / 6, 3 / 4)]


def test_the_cap_areas_are_those_of_the_accuracy_ratio():
    texts = words(shown(auc.cap_areas(LEADS)))
    assert {"the model's gain: area 0.150", "a perfect model's gain: area 0.300"} <= set(texts)


def test_own_scales_stretch_a_rare_class_as_high_as_a_common_one():
    figure = shown(imbalance.own_scales({"rare": rh.sweep_thresholds(*datasets.scenario("mixed")), "leads": LEADS}))
    tallest = [with_role(ax, "bars")[0].get_xy()[:, 1].max() / ax.get_ylim()[1] for ax in figure.axes]
    assert tallest == approx([tallest[0]] * 4)


def test_straight_lines_flatter_a_model_that_gives_one_score_to_all():
    texts = words(shown(pr_auc.straight_line_trap(rh.Sweep.from_counts([0.5], [10], [90]))))
    assert {"straight lines: area 0.55", "steps: area 0.10"} <= set(texts)


def test_the_kept_points_are_those_of_scikit_learn():
    every, kept = shown(multiclass.thinned_points(WON, SCORES)).axes[0].lines
    assert len(every.get_xydata()) == 11
    assert kept.get_xydata() == approx(np.column_stack(roc_curve(WON, SCORES)[:2]))


def test_resampled_curves_scatter_around_the_data():
    sweep = rh.sweep_thresholds(*datasets.scenario("overlapping"))
    figure = shown(comparing.resampled_curves(sweep))
    for ax, area in zip(figure.axes, (sweep.roc_auc, sweep.average_precision), strict=True):
        areas = [np.trapezoid(line[:, 1], line[:, 0]) for line in ax.collections[0].get_segments()]
        assert len(areas) == 20 and min(areas) < area < max(areas) and np.mean(areas) == approx(area, abs=0.02)


def test_paired_resamples_score_both_models_on_the_same_cases():
    explorer = comparing.paired_explorer(WON, SCORES, -SCORES)
    explorer.scene.update(count=500)
    ax = explorer.figure.axes[0]
    b, a = ax.lines[1].get_xydata().T
    assert a + b == approx(1) and a.mean() == approx(0.75, abs=0.03)
    assert f"A is ahead in {(a > b).sum()} of 500 resamples" in words(ax)


def test_the_grid_of_groups_colours_the_pairs_within_a_group():
    figure = shown(groups.pair_grid(["large"] * 5 + ["small"] * 5))
    colours = [tuple(cell.get_facecolor()[0]) for cell in figure.axes[0].collections]
    assert len(colours) - colours.count((1, 1, 1, 1)) == 3 * 2 + 1 * 4
    assert len(with_role(figure, "right order")[0].get_xdata()) == 18


def test_the_coverage_table_is_in_percent_for_10_50_and_500_positives():
    table = comparing.coverage()
    assert set(table.index.get_level_values("positives")) == {10, 50, 500}
    assert table.xs(500, level="positives").to_numpy() == approx(95, abs=3)
    assert table["rh.auc_interval"].min() > 94 and table["plain bootstrap"].min() < 80


def test_the_leads_area_is_three_strips_that_add_up_to_the_auc():
    assert [text for text in words(shown(auc.leads_area())) if "×" in text] == ["1/3 × 0.5", "1/3 × 0.75", "1/3 × 1"]


WITH_WORDS_OF_THEIR_OWN = {
    cap.ranked_leads: [LEADS],
    auc.cap_areas: [LEADS],
    pr_auc.straight_line_trap: [LEADS],
    multiclass.thinned_points: [WON, SCORES],
    comparing.resampled_curves: [LEADS],
    groups.pair_grid: [["大企業"] * 5 + ["小企業"] * 5],
    lecture.matrix: [LEADS],
}


@pytest.mark.parametrize("make", WITH_WORDS_OF_THEIR_OWN)
def test_in_japanese_no_label_is_english_clipped_or_covered(make):
    with speaking("ja"):
        still = make(*WITH_WORDS_OF_THEIR_OWN[make])
    settle(still.figure)
    assert english_words(still.figure) == set() and label_faults(still.figure) == []
    assert not still.description.isascii()
