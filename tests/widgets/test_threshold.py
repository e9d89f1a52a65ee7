import matplotlib.pyplot as plt
import numpy as np
import pytest
from metrics.by_hand import S
from plots.looking import ODD_SWEEPS, label_faults, with_role, words
from widgets.sliding import film, move, view

import rocauc_helpers as rh
from rocauc_helpers import datasets, widgets
from rocauc_helpers.widgets.threshold import threshold_slider

pytestmark = pytest.mark.filterwarnings("error")  # A missing glyph and a collapsed layout are both warnings.

LEADS = rh.sweep_thresholds(*datasets.ten_leads())


def points(explorer):
    return [tuple(point.get_xydata()[0]) for point in with_role(explorer.figure, "point")]


def buttons_of(explorer):
    return [list(row.views) for row in explorer.buttons]


def test_every_panel_follows_the_one_slider():
    won, scores = datasets.ten_leads()
    explorer = widgets.threshold_explorer(LEADS, curves=("cap", "roc", "pr"), class_names=("受注 $1", "失注 $2"))
    assert explorer.sliders["threshold"].values == [np.inf, *scores]
    for flagged in range(11):
        move(explorer, threshold=flagged)
        tp, fp = won[:flagged].sum(), (~won[:flagged]).sum()
        precision = tp / flagged if flagged else np.nan
        np.testing.assert_allclose(points(explorer), [(flagged / 10, tp / 4), (fp / 6, tp / 4), (tp / 4, precision)])
        assert {f"TP {tp}", f"FN {4 - tp}", f"FP {fp}", f"TN {6 - fp}"} <= set(words(explorer.figure))
    assert label_faults(explorer.figure) == []


@pytest.mark.parametrize("sweep", ODD_SWEEPS.values(), ids=ODD_SWEEPS)
def test_any_scores_slide_from_flagging_nobody_to_flagging_everybody(sweep):
    explorer = widgets.threshold_explorer(sweep)
    assert label_faults(explorer.figure) == []
    for button in explorer.buttons[0].views:
        assert label_faults(view(explorer, button)) == []
    for end, corner in [(0, (0, 0)), (-1, (1, 1))]:
        move(explorer, threshold=end)
        assert points(explorer) == [corner]
        assert label_faults(explorer.figure) == []
    assert plt.get_fignums() == []


@pytest.mark.parametrize("language", ["en", "ja"])
def test_each_button_has_one_panel_at_the_same_threshold(language):
    rh.set_language(language)
    explorer = widgets.threshold_explorer(LEADS, threshold=0.45)
    for button, point in {"CAP": [0.5, 0.75], "PR": [0.75, 0.6]}.items():
        assert with_role(view(explorer, button), "point")[0].get_xydata().tolist() == [point]
        assert label_faults(view(explorer, button)) == []
    *_, rank = explorer.buttons[0].views
    assert {"TP 3", "FP 2"} <= set(words(view(explorer, rank))) and label_faults(view(explorer, rank)) == []
    panels = [[each and len(each["panels"]) for each in row] for row in film(explorer)["views"]]
    assert panels == [[None, 1, 1], [1, None, 1]]


@pytest.mark.parametrize(
    ("sweep", "options", "buttons"),
    [
        (LEADS, {}, [["linear", "logit", "rank"], ["CAP", "ROC", "PR"]]),
        (LEADS, {"buttons": ()}, []),
        (LEADS, {"buttons": "ROC", "curves": "pr"}, [["ROC", "PR"]]),
        (LEADS, {"buttons": ["cap", "rank"], "curves": ("roc", "pr")}, [["linear", "rank"]]),
        (ODD_SWEEPS["logits"], {"buttons": ("linear", "logit", "rank")}, [["linear", "rank"]]),
    ],
)
def test_it_offers_the_named_buttons_that_suit_and_a_way_back(sweep, options, buttons):
    assert buttons_of(widgets.threshold_explorer(sweep, **options)) == buttons


def test_the_slider_reaches_every_rare_positive_and_the_top_cases_among_skewed_scores():
    y = np.arange(100_000) < 100
    scores = np.exp(5 * np.random.RandomState(0).normal(2 * y))
    sweep = rh.sweep_thresholds(y, scores)
    thresholds = threshold_slider(sweep).values
    cuts = [sweep.at(threshold) for threshold in thresholds]
    assert len(cuts) < 350 and [cut.flagged for cut in (*cuts[:11], cuts[-1])] == [*range(11), 100_000]
    assert {cut.tp for cut in cuts} == set(range(101))
    assert np.diff([cut.fpr for cut in cuts]).max() < 0.01


def test_the_sliders_readout_tells_close_scores_apart():
    control = threshold_slider(ODD_SWEEPS["1e-9 apart"])
    assert len(set(control.texts)) == len(control.values) > 10


@pytest.mark.parametrize(
    ("sweep", "options", "message"),
    [
        (S, {}, "sweep_thresholds"),
        (LEADS, {"threshold": np.nan}, "must be a number"),
        (LEADS, {"curves": "lift"}, "'cap', 'roc' and 'pr'"),
        (LEADS, {"buttons": ("roc", "log")}, "buttons="),
        (LEADS, {"buttons": False}, "buttons="),
        (LEADS, {"class_names": "won"}, "two names"),
        (ODD_SWEEPS["logits"], {"axis": "logit"}, "'linear' and 'rank'"),
    ],
)
def test_unusable_options_are_refused(sweep, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        widgets.threshold_explorer(sweep, **options)
