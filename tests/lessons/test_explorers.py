"""Every control of every lesson's explorer, moved to both its ends."""

import importlib
import pkgutil
from dataclasses import dataclass
from itertools import product

import matplotlib.pyplot as plt
import numpy as np
import pytest
from plots.looking import ODD_SWEEPS, bar_counts, english_words, label_faults, with_role, words
from pytest import approx
from sklearn.metrics import brier_score_loss, roc_auc_score
from widgets.sliding import move, recording

import rocauc_helpers as rh
from rocauc_helpers import datasets, lessons, plots
from rocauc_helpers.lessons import (
    auc,
    cap,
    comparing,
    groups,
    honest,
    imbalance,
    multiclass,
    pr_auc,
    probabilities,
    roc,
    thresholds,
)
from rocauc_helpers.text.languages import speaking

pytestmark = pytest.mark.filterwarnings("error")  # A missing glyph and a collapsed layout are both warnings.

LEADS = rh.sweep_thresholds(*datasets.ten_leads())
CHANCE = rh.sweep_thresholds([0, 1], [0.5, 0.5])
SAID_YES, BANK = datasets.bank_marketing()
SPECIES, PROBABILITIES = datasets.penguins()


@dataclass
class Case:
    arguments: dict
    check: object  # Called with the figure and the controls' values.


CASES = {}


def checks(explorer, **arguments):
    """List an explorer, with its arguments and what must be true of its picture wherever the controls stand."""

    def listed(check):
        CASES[explorer] = Case(arguments, check)

    return listed


def lines(figure, role):
    return [line.get_xydata() for line in with_role(figure, role)]


def area_under(points):
    return np.trapezoid(points[:, 1], points[:, 0])


def shaded_areas(figure, role="area"):
    return [abs(area_under(patch.get_xy())) for patch in with_role(figure, role)]


def bar_lengths(figure):
    return [bar.get_width() for bar in with_role(figure, "bar")]


@checks(cap.capacity_explorer, sweep=LEADS, capacity=3)
def _(figure, capacity):
    random, model, perfect = {0: (0, 0, 0), 3: (0.3, 0.5, 0.75), 10: (1, 1, 1)}[capacity]
    assert bar_lengths(figure) == approx([random, model, perfect])
    assert lines(figure, "point")[0].tolist() == [[capacity / 10, model]]


@checks(cap.prevalence_explorer)
def _(figure, prevalence):
    random, model, perfect = bar_lengths(figure)
    assert (random, perfect) == approx((0.2, min(1, 0.2 / prevalence))) and random < model <= perfect
    assert lines(figure, "perfect")[0][1].tolist() == [prevalence, 1]
    assert lines(figure, "point")[0].tolist() == [[0.2, model]]


@checks(roc.morph_explorer)
def _(figure, morph, prevalence):
    cap_curve, blend, roc_curve = lines(figure, "model")
    assert blend == approx((1 - morph) * cap_curve + morph * roc_curve)
    assert cap_curve[:, 0] == approx(prevalence * roc_curve[:, 1] + (1 - prevalence) * roc_curve[:, 0])
    assert area_under(roc_curve) == approx(roc_auc_score(*datasets.scenario("overlapping")))
    assert [corners[1, 0] for corners in lines(figure, "perfect")] == approx([prevalence, (1 - morph) * prevalence, 0])


@checks(auc.pair_grid_explorer)
def _(figure, score):
    right = {0: 20, 0.6: 18, 1: 16}[score]
    assert [len(lines(figure, mark)[0]) for mark in ("right order", "wrong order")] == [right, 24 - right]
    assert shaded_areas(figure) == approx([right / 24] * 2)
    assert f"{right} of 24 pairs ranked correctly" in words(figure)


@checks(auc.separation_explorer)
def _(figure, shift):
    (left, right, positives), (_, _, negatives) = map(bar_counts, figure.axes[:2])
    means = [np.average((left + right) / 2, weights=heights) for heights in (positives, negatives)]
    assert means == approx([0.5 + shift, 0.5], abs=0.005)
    assert area_under(lines(figure, "model")[0]) == approx({0.32: 1, 0.1: 0.84, -0.32: 0}[shift], abs=0.01)


@checks(auc.rescaling_explorer)
def _(figure, power):
    y_true, y_score = datasets.scenario("overlapping")
    left, _, heights = bar_counts(figure.axes[0])
    assert left[heights > 0][0] == approx(y_score[y_true].min() ** power, abs=0.02)
    assert lines(figure, "model")[0] == approx(lines(figure, "trace")[0])
    assert lines(figure, "mark")[0][0] == approx([np.mean(y_score[rows] ** power >= 0.5) for rows in (~y_true, y_true)])
    assert f"accuracy at the threshold 0.5: {100 * np.mean((y_score**power >= 0.5) == y_true):g}%" in words(figure)


@checks(imbalance.more_negatives_explorer)
def _(figure, times):
    (roc_curve, pr_curve), (roc_before, pr_before) = lines(figure, "model"), lines(figure, "trace")
    assert roc_curve == approx(roc_before)
    assert lines(figure, "mark")[1][0] == approx([0.8, 80 / (80 + 11 * times)])
    assert 1 / pr_curve[:, 1] - 1 == approx(times * (1 / pr_before[:, 1] - 1))  # False alarms per positive found.
    assert lines(figure, "random")[1][:, 1] == approx(1 / (1 + times))


@checks(imbalance.easy_negatives_explorer)
def _(figure, easy):
    roc_area, pr_area = map(area_under, lines(figure, "model"))
    assert roc_area == approx((450 / 2 + easy) / (450 + easy), abs=0.002)
    assert pr_area == approx(area_under(lines(figure, "trace")[1]), abs=0.002)


@checks(pr_auc.accumulation_explorer, sweep=LEADS, threshold=0.5)
def _(figure, threshold):
    # Won leads earn the precisions 1, 1, 3/5 and 1/2; lost ones the TPRs 1/2, 1/2, 3/4, 3/4, 1 and 1.
    ap, area = {np.inf: (0, 0), 0.5: (2.6 / 4, 1 / 6), 0.05: (3.1 / 4, 4.5 / 6)}[threshold]
    for whole, sheet, expected in zip(with_role(figure, "area"), with_role(figure, "sheet"), (area, ap), strict=True):
        assert abs(area_under(np.minimum(whole.get_xy(), (sheet.get_x(), 1)))) == approx(expected)
    assert np.divide(shaded_areas(figure, "earned"), shaded_areas(figure, "bars")) == approx([ap, area])
    assert {f"AP so far: {ap:.3f}", f"ROC-AUC so far: {area:.3f}"} <= set(words(figure))


@checks(pr_auc.chance_explorer)
def _(figure, positives):
    harmonic = (1 / np.arange(1, 101)).sum()
    expected_ap = ((positives - 1) * 100 + (100 - positives) * harmonic) / (100 * 99)
    assert [ax.lines[0].get_xdata()[0] for ax in figure.axes] == approx([0.5, expected_ap], abs=0.005)
    assert [with_role(figure, name)[0].get_xy()[:, 1].max() for name in ("ROC-AUC", "AP")] == [1, 1]


@checks(
    multiclass.class_size_explorer, y_true=SPECIES, y_score=PROBABILITIES, classes=list(PROBABILITIES), repeat="Adelie"
)
def _(figure, times):
    rows = np.repeat(np.arange(len(SPECIES)), np.where(SPECIES == "Adelie", times, 1))
    one_hot, scores = SPECIES[rows, None] == np.array(list(PROBABILITIES)), PROBABILITIES.to_numpy()[rows]
    averages = [roc_auc_score(one_hot, scores, average=way) for way in ("macro", "weighted", "micro")]
    hand_till = rh.multiclass_auc(SPECIES, PROBABILITIES, average="hand_till")  # Class sizes do not move it.
    assert lines(figure, "averages")[0][:, 0] == approx([*averages, hand_till])
    areas = [area_under(line.get_xydata()) for line in figure.axes[0].lines[1:]]
    assert areas == approx(roc_auc_score(one_hot, scores, average=None))


@checks(thresholds.cost_explorer, sweep=LEADS, fn_cost=1.5)
def _(figure, fn_cost):
    tp, fp = {0.1: (2, 0), 1.5: (2, 0), 1000: (4, 4)}[fn_cost]
    assert lines(figure, "point")[1].tolist() == [[fp / 6, tp / 4]]
    costs = lines(figure, "costs")[0]
    assert costs[costs[:, 1].argmin()] == approx([(tp + fp) / 10, (fp + fn_cost * (4 - tp)) / max(6, 4 * fn_cost)])
    scale = {
        float(text.get_text().replace(",", "")): text.xy[1] for text in with_role(figure, "cost") if text.get_text()
    }
    assert len(scale) > 2 and list(scale.values()) == approx(np.divide(list(scale), max(6, 4 * fn_cost)))
    assert lines(figure, "hull")[0] == approx(np.array([(0, 0), (0, 0.5), (4 / 6, 1), (1, 1)]))
    x, y = lines(figure, "equal cost")[0].T
    assert 6 * x + fn_cost * 4 * (1 - y) == approx(fp + fn_cost * (4 - tp))


@checks(thresholds.screening_explorer, test=rh.Confusion(0.5, tp=90, fp=5, fn=10, tn=95))
def _(figure, prevalence):
    infected = {0.5: 95, 0.3: 89, 0.0005: 1}[prevalence]
    assert [len(line.get_xdata()) for line in figure.axes[0].lines] == [infected, 100 - infected]


@checks(comparing.wobble_explorer)
def _(figure, positives, negatives):
    areas = lines(figure, "areas")[0][:, 0]
    error = np.sqrt(0.056 / positives + 0.056 / negatives)  # 0.056 is the variance of a placement in this model.
    assert len(areas) == 20 and areas.mean() == approx(0.75, abs=error)
    assert areas.std(ddof=1) == approx(error, rel=0.5)
    assert list(map(area_under, figure.axes[0].collections[0].get_segments())) == approx(areas, abs=0.01)
    assert figure.axes[1].get_xlim()[0] < areas.min()


@checks(roc.tracing_explorer, sweep=LEADS, threshold=0.5, curve="pr")
def _(figure, threshold):
    drawn = lines(figure, "model")[0].tolist()
    assert drawn[-1:] == {np.inf: [], 0.5: [[0.75, 0.6]], 0.05: [[1, 0.4]]}[threshold]


@checks(comparing.paired_explorer, y_true=SAID_YES, score_a=BANK, score_b=-BANK)
def _(figure, count):
    b, a = figure.axes[0].lines[1].get_xydata().T
    assert len(a) == count and a + b == approx(np.ones(count))
    assert not count or f"A is ahead in {count} of {count} resamples" in words(figure)


@checks(
    honest.side_by_side_explorer, setting="深さ", sweeps={1: {"a": LEADS, "b": CHANCE}, 9: {"a": CHANCE, "b": LEADS}}
)
def _(figure, value):
    assert list(map(area_under, lines(figure, "model"))) == approx({1: [0.75, 0.5], 9: [0.5, 0.75]}[value])


@checks(probabilities.odds_explorer, sweep=rh.sweep_thresholds(SAID_YES, BANK))
def _(figure, factor):
    changed = 1 / (1 + (1 / BANK - 1) / factor)
    flagged = changed >= 1 / 6
    cost = (flagged & ~SAID_YES).sum() + 5 * (~flagged & SAID_YES).sum()
    assert f"AUC 0.717\nflagging from 16.7% costs {cost:,}" in words(figure)
    assert f"Brier score {brier_score_loss(SAID_YES, changed):.3f}" in " ".join(words(figure))
    plain = plots.calibration(rh.sweep_thresholds(SAID_YES, changed))
    for axis, same in ((figure.axes[0].xaxis, plain.xaxis), (figure.axes[0].yaxis, plain.yaxis)):
        assert axis.get_transform().transform([0.04]) == approx(same.get_transform().transform([0.04]))
    plt.close(plain.figure)
    assert lines(figure, "groups")[0][:, 0].mean() == approx(changed.mean(), abs=0.001)


@checks(groups.pooling_explorer)
def _(figure, share):
    # Of the pairs, share² are won across the groups, and the 2·share·(1 - share) within them are won by half.
    assert list(map(area_under, lines(figure, "model"))) == approx([0.5, 0.5, share], abs=0.003)


@checks(groups.group_explorer, sweeps={"Leads": LEADS, "Tied": CHANCE}, threshold=0.6)
def _(figure, threshold):
    assert bar_lengths(figure) == approx({np.inf: [0] * 4, 0.6: [0.5, 0, 1 / 3, 0], 0.05: [1] * 4}[threshold])


@checks(groups.drift_explorer)
def _(figure, shift):
    x = (0.5 - shift - 0.35) / 0.6  # The positives are Beta(2, 2), stretched from 0.35 to 0.95.
    assert lines(figure, "mark")[0][0, 1] == approx(1 - 3 * x**2 + 2 * x**3, abs=0.002)
    assert lines(figure, "model")[0] == approx(lines(figure, "trace")[0], abs=0.003)


def test_every_explorer_of_the_lessons_is_listed_here():
    names = [
        found.name
        for found in pkgutil.walk_packages(lessons.__path__, f"{lessons.__name__}.")
        if "._" not in found.name
    ]
    explorers = {
        function
        for module in map(importlib.import_module, names)
        for name, function in vars(module).items()
        if name.endswith("_explorer") and function.__module__ == module.__name__
    }
    assert explorers == set(CASES)


@pytest.fixture
def unrecorded(monkeypatch):
    """For tests that look only at matplotlib's figure. The browser tests record every film."""
    monkeypatch.setattr("rocauc_helpers.widgets.live.record", lambda scene, stops, start: scene.update(**start))


@pytest.mark.parametrize("make", CASES, ids=lambda make: make.__name__)
def test_every_control_moves_to_both_ends(make, unrecorded):
    explorer = make(**CASES[make].arguments)
    ends = product((0, -1), repeat=len(explorer.sliders))
    for stops in [{}, *(dict(zip(explorer.sliders, each, strict=True)) for each in ends)]:
        CASES[make].check(explorer.figure, **move(explorer, **stops))
        assert label_faults(explorer.figure) == []
    assert plt.get_fignums() == []


@pytest.mark.parametrize("make", CASES, ids=lambda make: make.__name__)
def test_in_japanese_no_label_is_english_clipped_or_covered(make, unrecorded):
    with speaking("ja"):
        explorer = make(**CASES[make].arguments)
        move(explorer, **dict.fromkeys(explorer.sliders, -1))  # Where the numbers are longest.
    assert english_words(explorer.figure) == set() and label_faults(explorer.figure) == []
    about = recording(explorer)
    assert not any(text.isascii() for text in (about["description"], *(each["label"] for each in about["sliders"])))


@pytest.mark.parametrize("name", ["constant", "1e-9 apart", "small weights", "billions"])
@pytest.mark.parametrize("make", [cap.capacity_explorer, pr_auc.accumulation_explorer, thresholds.cost_explorer])
def test_explorers_of_the_readers_own_data_take_awkward_scores(make, name):
    explorer = make(ODD_SWEEPS[name])
    (name,) = explorer.sliders
    for end, corner in [(0, 0), (-1, 1)]:
        move(explorer, **{name: end})
        assert label_faults(explorer.figure) == []
        if make is not thresholds.cost_explorer:
            assert lines(explorer.figure, "point")[0].tolist() == [[corner, corner]]
