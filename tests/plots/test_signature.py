import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from metrics.by_hand import S, Y
from plots.looking import ODD_SCORES, ODD_SWEEPS, bar_counts, count_pixels, label_faults, pixels, with_role, words

import rocauc_helpers as rh
from rocauc_helpers import datasets, plots
from rocauc_helpers.plots import style

pytestmark = pytest.mark.filterwarnings("error")  # A missing glyph and a collapsed layout are both warnings.

LEADS = rh.sweep_thresholds(*datasets.ten_leads())


def drawn(sweep, **options):
    axes = plots.score_matrix(sweep, **options)
    axes["positives"].figure.canvas.draw()
    return axes["positives"], axes["negatives"]


def test_the_threshold_cuts_the_ten_leads_into_their_confusion_matrix():
    top, bottom = drawn(LEADS, threshold=0.5)
    for ax, scores in [(top, [0.2, 0.5, 0.8, 0.9]), (bottom, [0.05, 0.1, 0.3, 0.4, 0.6, 0.7])]:
        left, _, heights = bar_counts(ax)
        assert left[heights > 0].tolist() == scores and heights.sum() == len(scores)
        assert with_role(ax, "threshold")[0].get_xdata() == [0.5, 0.5]
        assert ax.xaxis_inverted()
    assert {"TP 3", "FN 1", "TPR 75%", "score ≥ 0.5 flags 5: precision 60%"} <= set(words(top))
    assert {"FP 2", "TN 4", "FPR 33.3%"} <= set(words(bottom))


@pytest.mark.parametrize("axis", ["linear", "logit", "rank"])
def test_bars_are_in_full_colour_only_on_the_flagged_side(axis):
    top, _ = drawn(rh.sweep_thresholds(*datasets.scenario("overlapping")), threshold=0.6, axis=axis)
    picture, line = pixels(top.figure), round(top.transData.transform((0.6, 0))[0])
    assert count_pixels(picture[:, line - 6 : line], style.POSITIVE) > 0
    assert count_pixels(picture[:, line:], style.POSITIVE) == 0


@pytest.mark.parametrize(("scores", "threshold"), [([300, 500, 700, 850], 850), ([-1, -3, -6, -9], -3)])
def test_the_default_threshold_comes_from_the_data(scores, threshold):
    top = plots.score_matrix(rh.sweep_thresholds(Y, scores))["positives"]
    assert with_role(top, "threshold")[0].get_xdata() == [threshold] * 2


@pytest.mark.parametrize(
    ("threshold", "caption"), [(7, "flags 0: precision undefined"), (-7, "flags 10: precision 40%")]
)
def test_a_threshold_beyond_the_scores_stays_in_the_picture(threshold, caption):
    top, _ = drawn(LEADS, threshold=threshold)
    assert min(top.get_xlim()) < with_role(top, "threshold")[0].get_xdata()[0] < max(top.get_xlim())
    assert f"score ≥ {threshold} {caption}" in words(top)
    assert label_faults(top.figure) == []


@pytest.mark.parametrize(
    ("name", "axis"),
    [(name, "rank") for name in ("an outlier", "1e-9 apart", "timestamps", "constant")]
    + [(name, "logit") for name in ("saturated float32", "1e-9 apart", "tiny", "two values")]
    + [(name, "linear") for name in ("credit scores", "1e-9 apart", "huge")],
)
def test_the_ticks_read_as_the_scores_that_they_mark(name, axis):
    top, bottom = drawn(ODD_SWEEPS[name], axis=axis)
    ticks, read = bottom.get_xticks(), [float(label.get_text()) for label in bottom.get_xticklabels()]
    assert len(ticks) >= 2 and bottom.xaxis.get_offset_text().get_text() == ""
    assert np.abs(np.subtract(read, ticks)).max() <= np.diff(ticks).max() / 20
    assert len(set(read)) == len(read)
    assert label_faults(top.figure) == []


def test_the_caption_tells_close_scores_apart():
    top = plots.score_matrix(rh.sweep_thresholds(Y, 0.5 + 1e-9 * np.arange(4)))["positives"]
    assert "score ≥ 0.500000003 flags 1: precision 100%" in words(top)


def test_an_axis_that_is_drawn_linear_does_not_claim_to_be_another():
    assert "logit" not in plots.score_matrix(ODD_SWEEPS["two values"], axis="logit")["negatives"].get_xlabel()


@pytest.mark.parametrize("shared_scale", [False, True])
def test_the_rare_class_stays_visible_at_one_in_a_thousand(shared_scale):
    y = np.arange(20_000) < 20
    top, bottom = drawn(
        rh.sweep_thresholds(y, np.random.RandomState(0).normal(2 * y)), threshold=-9, shared_scale=shared_scale
    )
    assert count_pixels(pixels(top.figure), style.POSITIVE) > 500
    assert bar_counts(top)[2].max() / top.get_ylim()[1] > 0.07
    assert (top.get_ylim() == bottom.get_ylim()) == shared_scale
    assert ("both rows on one scale" in bottom.get_xlabel()) == shared_scale
    assert bool(notes(bottom)) == shared_scale
    assert label_faults(top.figure) == []


def notes(ax):
    return [text for text in ax.texts if text.get_bbox_patch() and text.get_visible()]


def test_450_look_alikes_fit_whole_and_stand_far_below_9500_that_are_cut_off():
    y_true, y_score = datasets.scenario("mixed")
    top, bottom = drawn(rh.sweep_thresholds(y_true, y_score), shared_scale=True)
    left, right, heights = bar_counts(bottom)
    assert heights[left > 0.5].sum() == pytest.approx(450, abs=1)
    assert heights[left > 0.5].max() <= heights.max() / 2 and bar_counts(top)[2].max() >= heights.max() / 20
    tallest = np.histogram(y_score[~y_true], [*left, right[-1]])[0].max()
    assert re.findall(r"\d+", notes(bottom)[0].get_text()) == [str(tallest), str(round(tallest / heights.max()))]


def test_a_single_case_shows_beside_a_bar_of_millions():
    _, bottom = drawn(rh.Sweep.from_counts([0.1, 0.5, 0.9], [0, 5, 0], [10**7, 0, 1]), threshold=0.5)
    assert count_pixels(pixels(bottom.figure), style.NEGATIVE) > 10  # Only that one case is flagged.


@pytest.mark.parametrize(
    "names", [("$5 or $6", r"$\oops{$"), ("受注", "失注"), ("とても長い名前の顧客" * 5, "very long " * 20)]
)
def test_class_names_are_drawn_as_they_were_typed(names):
    rows = drawn(LEADS, class_names=names)
    for ax, name in zip(rows, names, strict=True):
        (label,) = with_role(ax, "class")
        assert name[:7].replace(" ", "") in "".join(label.get_text().split()) and not label.get_parse_math()
    assert label_faults(rows[0].figure) == []


def test_it_draws_into_a_part_of_the_users_figure():
    figure = plt.figure(figsize=(16, 5), layout="constrained")
    halves = figure.subfigures(1, 2)
    axes = [plots.score_matrix(LEADS, fig=half) for half in halves]
    figure.canvas.draw()
    assert [list(found.values()) for found in axes] == [half.axes for half in halves]
    assert len(plt.get_fignums()) == 1 and label_faults(figure) == []


@pytest.mark.parametrize(
    ("sweep", "options", "message"),
    [
        (S, {}, "sweep_thresholds"),
        (LEADS, {"threshold": "0.5"}, "must be a number"),
        (LEADS, {"class_names": "ab"}, "two names"),
        (LEADS, {"class_names": ["won"]}, "two names"),
        (LEADS, {"class_names": {"won", "lost"}}, "positive class first"),
        (ODD_SWEEPS["logits"], {"lettered": True}, "at most 26 cases"),
        (LEADS, {"axis": "log"}, "'linear', 'logit' and 'rank'"),
        (ODD_SWEEPS["credit scores"], {"axis": "logit"}, "'linear' and 'rank'"),
        (rh.sweep_thresholds(Y, [-1e308, 0, 1, 1e308]), {}, "Divide"),
    ],
)
def test_a_refused_call_says_why_and_leaves_no_empty_figure(sweep, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        plots.score_matrix(sweep, **options)
    assert plt.get_fignums() == []


@pytest.mark.parametrize("axis", ["linear", "logit", "rank"])
def test_lettered_cases_stand_in_their_own_rows_from_the_highest_score_down(axis):
    rows = drawn(LEADS, lettered=True, axis=axis)
    for ax, expected in zip(rows, ("ABEH", "CDFGIJ"), strict=True):
        places = {text.get_text(): text.xy[0] for text in ax.texts if len(text.get_text()) == 1}
        assert "".join(sorted(places, key=places.get, reverse=True)) == expected
    assert label_faults(rows[0].figure) == []


@pytest.mark.parametrize("threshold", [0.02, 0.15, 0.2, 0.25, 0.39])
def test_the_note_on_tall_bars_keeps_off_the_threshold_line(threshold):
    _, bottom = drawn(rh.sweep_thresholds(*datasets.scenario("mixed")), threshold=threshold, shared_scale=True)
    (note,) = notes(bottom)
    assert not note.get_window_extent().containsx(bottom.transData.transform((threshold, 0))[0])


@pytest.mark.parametrize(
    ("scores", "note"),
    [
        (ODD_SCORES["logits"], "left\n"),
        (np.where(np.arange(400) < 100, ODD_SCORES["logits"], 0), "left\n"),  # A large tie cannot be spread out.
        (1 / (1 + np.exp(9 - ODD_SCORES["logits"] / 2)), "logit"),
        (np.exp(ODD_SCORES["logits"]), "rank"),
    ],
)
def test_skewed_scores_open_on_an_axis_that_spreads_them_out(scores, note):
    _, bottom = drawn(rh.sweep_thresholds(np.arange(400) % 2, scores))
    assert note in bottom.get_xlabel()


def test_a_logit_axis_shows_round_probabilities_in_full():
    _, bottom = drawn(rh.sweep_thresholds(*datasets.abalone()), axis="logit")
    assert {"0.5", "0.01", "0.00001"} <= {label.get_text() for label in bottom.get_xticklabels()}
