import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import rocauc_helpers as rh
from rocauc_helpers.plots.bins import axis_kinds, bar_heights, bin_edges

pytestmark = pytest.mark.filterwarnings("error", "ignore::rocauc_helpers.EvaluationWarning")

SCORES = st.one_of(
    st.lists(numbers, min_size=2, max_size=30).map(lambda scores, dtype=dtype: np.array(scores, dtype))
    for numbers, dtype in [
        (st.floats(-1e300, 1e300), float),
        (st.floats(0, 1), float),
        (st.floats(0, 1, width=32), np.float32),
        (st.floats(width=16, allow_nan=False, allow_infinity=False), np.float16),
        (st.integers(0, 20).map(lambda steps: steps / 20), np.float32),
        (st.integers(-9, 9).map(lambda steps: 0.5 + steps * 2.0**-53), float),
    ]
)


@settings(max_examples=300)
@given(SCORES)
@example(np.array([0, 0.3, 1]))
@example(np.array([0, 5e-324, 1e-323]))
@example(np.array([1, 1 - 2.0**-53, 1 - 2.0**-52]))
def test_every_case_is_in_the_one_bar_that_a_threshold_at_its_edge_would_flag(scores):
    y = np.arange(len(scores)) % 2 == 0
    sweep = rh.sweep_thresholds(y, scores)
    for kind in axis_kinds(sweep):
        edges = bin_edges(sweep, kind)
        assert np.isfinite(edges).all() and (np.diff(edges) > 0).all() and len(edges) < 70
        assert edges[0] <= float(scores.min()) and float(scores.max()) < edges[-1]
        for heights, own in zip(bar_heights(sweep, edges), (scores[y], scores[~y]), strict=True):
            assert heights.sum() == len(own)
            assert [heights[k:].sum() for k in range(1, len(heights))] == [
                (own >= edge).sum() for edge in edges[1:-1].tolist()
            ]


def test_a_rank_axis_gives_each_bar_as_many_cases_however_skewed_the_scores():
    sweep = rh.sweep_thresholds(np.arange(400) % 2, 1.5 ** np.arange(400))
    assert set(sum(bar_heights(sweep, bin_edges(sweep, "rank")))) <= {9, 10, 11}


def test_a_logit_axis_gives_each_bar_as_wide_a_range_of_log_odds():
    sweep = rh.sweep_thresholds(np.arange(81) % 2, 1 / (1 + np.exp(-np.linspace(-12, 8, 81))))
    edges = bin_edges(sweep, "logit")[:-1]
    assert np.log(edges / (1 - edges)) == pytest.approx(np.arange(-12, 8, 0.5), abs=1e-9)
