import copy
import dataclasses
import math
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from metrics.by_hand import ANY, EXACT_WEIGHTS, TIED, WHOLE_WEIGHTS, S, Y, cases, every_cut
from numpy.testing import assert_array_equal

import rocauc_helpers as rh
from rocauc_helpers.metrics.sweep import mirrored

COLUMNS = ["thresholds", "tp", "fp", "tpr", "fpr", "precision", "flagged_share"]
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_the_base_case_column_by_column():
    sweep = rh.sweep_thresholds(Y, S)
    assert sweep.thresholds.tolist() == [math.inf, 0.9, 0.6, 0.3, 0.1]
    assert sweep.tpr.tolist() == [0, 0.5, 0.5, 1, 1]
    assert sweep.fpr.tolist() == [0, 0, 0.5, 0.5, 1]
    assert_array_equal(sweep.precision, [math.nan, 1, 1 / 2, 2 / 3, 1 / 2])
    assert (sweep.positives, sweep.negatives, sweep.prevalence) == (2, 2, 0.5)
    assert sweep.at(0.9) == rh.Confusion(0.9, tp=1, fp=0, fn=1, tn=2)


@given(cases(weights=EXACT_WEIGHTS))
def test_each_row_counts_the_cases_at_or_above_its_threshold(case):
    y, s, w = case
    for weights, counted in [(None, np.ones(len(y))), (w, w)]:
        sweep = rh.sweep_thresholds(y, s, sample_weight=weights)
        assert list(zip(*(getattr(sweep, name).tolist() for name in COLUMNS[:3]), strict=True)) == every_cut(
            y, s, counted
        )


@given(cases(weights=WHOLE_WEIGHTS))
def test_whole_weights_and_grouped_counts_equal_repeated_rows(case):
    y, s, w = case
    repeated = rh.sweep_thresholds(np.repeat(y, w), np.repeat(s, w))
    for sweep in (rh.sweep_thresholds(y, s, sample_weight=w), rh.Sweep.from_counts(s, w * y, w * ~y)):
        for name in COLUMNS:
            assert_array_equal(getattr(sweep, name), getattr(repeated, name), strict=True)


@pytest.mark.parametrize(("unit", "dtype"), [(5 * 10**8, "i4"), (10**9, "u4"), (10**12, "i8"), (2 * 10**18, "i8")])
def test_billions_of_cases_do_not_overflow(unit, dtype):
    counts = np.array([unit, 3 * unit], dtype) if 3 * unit < 2**53 else np.array([unit, 3 * unit], float)
    sweep = rh.Sweep.from_counts([0.2, 0.8], counts, counts[::-1])
    assert (sweep.positives, sweep.roc_auc, sweep.average_precision) == (4 * unit, 0.75, 11 / 16)
    assert sweep.at(0.5) == rh.Confusion(0.5, 3 * unit, unit, unit, 3 * unit)
    assert rh.threshold_by_youden(sweep).threshold == sweep.top(4 * unit).threshold == 0.8


def test_one_case_among_billions_still_counts():
    sweep = rh.Sweep.from_counts([0.9, 0.5, 0.1], [10**12, 1, 0], [0, 0, 10**12])
    assert sweep.at(0.9).fn == 1
    assert sweep.top(10**12).threshold == 0.9
    assert rh.threshold_for_recall(sweep, 1).threshold == 0.5


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        (([0.1, 0.2], [1, -1], [1, 1]), "positives is negative"),
        (([0.1, 0.2], [1, 1], [1, None]), "negatives is .*missing.* position 1"),
        (([0.1, np.nan], [1, 1], [1, 1]), "scores is NaN"),
        (([0.1, 0.2], [1, 1], [1]), "negatives has 1"),
        (([0.1, 0.2], [0, 0], [1, 1]), "positives add up to 0"),
        (([], [], []), "no rows"),
        (([0.1, 0.2], pd.Series([1, 2]), pd.Series([1, 2])[::-1]), "different orders"),
    ],
)
def test_unusable_counts_are_refused(columns, words):
    with pytest.raises(ValueError, match=words):
        rh.Sweep.from_counts(*columns)


@pytest.mark.filterwarnings("ignore::rocauc_helpers.EvaluationWarning")
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@given(cases(), TIED | ANY | st.sampled_from([-math.inf, math.inf, 0]))
def test_at_agrees_with_numpys_own_comparison(dtype, case, threshold):
    y, s = case[0], case[1].astype(dtype)
    for sweep in (rh.sweep_thresholds(y, s), rh.sweep_thresholds(y, s, sample_weight=np.ones(len(y)))):
        for value in (threshold, np.float64(threshold), np.float32(threshold), s[0], float(s[0])):
            cut, flagged = sweep.at(value), s >= value
            cells = [(y & flagged).sum(), (~y & flagged).sum(), (y & ~flagged).sum(), (~y & ~flagged).sum()]
            assert [cut.tp, cut.fp, cut.fn, cut.tn] == cells


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_a_chosen_threshold_flags_the_same_cases_in_the_users_own_code(dtype):
    s = np.array([1, 3, 6, 9], dtype) / 10
    sweep = rh.sweep_thresholds(Y, s)
    for cut in [*map(sweep.top, range(5)), rh.threshold_for_recall(sweep, 1), rh.threshold_by_youden(sweep)]:
        assert (s >= cut.threshold).sum() == cut.flagged == sweep.at(cut.threshold).flagged


@given(cases(weights=EXACT_WEIGHTS), st.integers(0, 60))
def test_top_flags_the_most_cases_that_fit_and_splits_no_tie(case, capacity):
    y, s, w = case
    cut = rh.sweep_thresholds(y, s, sample_weight=w).top(capacity)
    assert (cut.threshold, cut.tp, cut.fp) == [row for row in every_cut(y, s, w) if row[1] + row[2] <= capacity][-1]


def test_top_forgives_rounding():
    y, s = np.arange(100) % 2, np.arange(100)
    assert rh.sweep_thresholds(y, s).top(0.29 * 100).flagged == 29
    assert rh.sweep_thresholds(y, s).top(math.inf).flagged == 100
    weighted = rh.sweep_thresholds(np.arange(2000) % 2, -np.arange(2000), sample_weight=[0.1] * 2000)
    assert [weighted.top(capacity).flagged for capacity in range(200)] == pytest.approx(range(200))


@pytest.mark.parametrize(
    ("method", "value", "words"),
    [
        ("at", math.nan, "must be a number"),
        ("at", "0.5", "must be a number"),
        ("at", [0.3, 0.6], "must be a number"),
        ("top", None, "must be a number"),
        ("top", -1, "at least 0"),
        ("top", 0.1, "not a share"),
    ],
)
def test_unusable_thresholds_and_capacities_are_refused(method, value, words):
    with pytest.raises(ValueError, match=words):
        getattr(rh.sweep_thresholds(Y, S), method)(value)


@pytest.mark.parametrize("passed_on", [lambda x: x, copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
@pytest.mark.parametrize("weights", [None, [0.5] * 4])
def test_a_sweep_cannot_be_changed(passed_on, weights):
    original = rh.sweep_thresholds(Y, S, sample_weight=weights)
    assert original.tpr[-1] == 1  # A column that is already cached must be protected too.
    sweep = passed_on(original)
    for name in COLUMNS:
        with pytest.raises(ValueError, match="read-only"):
            getattr(sweep, name)[1] = 0
    for name in [*COLUMNS, "roc_auc", "prevalence", "anything"]:
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(sweep, name, 0)
    assert sweep.roc_auc == 0.75


def test_a_sweep_is_not_made_directly():
    with pytest.raises(TypeError):
        rh.Sweep(Y, S)


def test_a_sweep_shows_as_a_short_table():
    assert repr(rh.sweep_thresholds(Y, S)).splitlines()[:4] == [
        "Sweep of 2 positives and 2 negatives, 5 thresholds",
        "threshold  tp  fp  flagged_share   tpr   fpr  precision",
        "      inf   0   0             0%    0%    0%  undefined",
        "      0.9   1   0            25%   50%    0%       100%",
    ]
    long = rh.sweep_thresholds(np.arange(5000) % 2, np.arange(5000))
    assert len(repr(long).splitlines()) == 11 and "2,500 positives" in repr(long)
    assert long._repr_html_().count("<tr>") == 10


def test_the_table_tells_close_scores_apart():
    rows = repr(rh.sweep_thresholds(Y, [0.5000001, 0.5000003, 0.5000006, 0.5000009])).splitlines()[2:]
    assert [row.split()[0] for row in rows] == ["inf", "0.5000009", "0.5000006", "0.5000003", "0.5000001"]


def test_another_prevalence_is_the_same_as_weighting_the_classes():
    y, scores = np.arange(200) < 60, np.random.RandomState(0).rand(200)
    weights = np.where(y, 0.01 / y.mean(), 0.99 / (1 - y.mean()))
    moved = rh.sweep_thresholds(y, scores).at_prevalence(0.01)
    weighted = rh.sweep_thresholds(y, scores, sample_weight=weights)
    assert (moved.tp, moved.fp) == (pytest.approx(weighted.tp), pytest.approx(weighted.fp))
    with pytest.raises(ValueError, match="weights hide"):
        moved.at(0).interval("precision")
    for wrong in (0, 1, 5, "1%"):
        with pytest.raises(ValueError, match="prevalence= must"):
            moved.at_prevalence(wrong)


def test_a_mirrored_sweep_flags_low_scores_in_their_own_units():
    marker = np.array([1.5, 4.28123, 4.3, 9.0])
    sweep = pickle.loads(pickle.dumps(mirrored(rh.sweep_thresholds([1, 1, 0, 0], -marker))))
    assert [sweep.at(value).flagged for value in (1, 1.5, 4.29, 4.3, 10)] == [0, 1, 2, 3, 4]
    assert sweep.top(2).rule_text == rh.threshold_for_recall(sweep, 1).rule_text == "≤ 4.29"
    assert sweep.to_frame()["threshold"].tolist() == [-np.inf, *marker]


def test_a_copy_of_a_rule_is_the_same_rule_and_its_opposite_is_not():
    cut = mirrored(rh.sweep_thresholds([1, 1, 0, 0], [-1.5, -4.28, -4.3, -9])).at(4.28)
    assert dataclasses.replace(cut).rule_text == "≤ 4.28" and dataclasses.replace(cut) == cut
    assert cut != rh.Confusion(4.28, tp=2, fp=0, fn=0, tn=2)
