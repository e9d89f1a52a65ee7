import array
import warnings
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from metrics.by_hand import S, Y

import rocauc_helpers as rh

ENTRY_POINTS = [
    rh.sweep_thresholds,
    rh.roc_auc,
    rh.average_precision,
    rh.accuracy_ratio,
    rh.cap_curve,
    rh.roc_curve,
    rh.precision_recall_curve,
]
CONTAINERS = {
    "list": list,
    "tuple": tuple,
    "array": np.array,
    "object array": lambda values: np.array(values, dtype=object),
    "NumPy scalars": lambda values: list(np.array(values)),
    "column": lambda values: np.array(values)[:, None],
    "nested list": lambda values: [[value] for value in values],
    "strided view": lambda values: np.repeat(values, 2)[::2],
    "masked array": lambda values: np.ma.array(values, mask=False),
    "Series": pd.Series,
    "Index": pd.Index,
    "DataFrame": pd.DataFrame,
    "nullable": lambda values: pd.Series(values).convert_dtypes(),
    "nullable DataFrame": lambda values: pd.DataFrame(values).convert_dtypes(),
    "extension array": pd.array,
    "categorical": pd.Categorical,
    "categorical Series": lambda values: pd.Series(values, dtype="category"),
}
each_container = pytest.mark.parametrize("wrap", CONTAINERS.values(), ids=CONTAINERS)
pytestmark = pytest.mark.filterwarnings("error")


def assert_base_values(y, s, **options):
    assert rh.roc_auc(y, s, **options) == 0.75
    assert rh.average_precision(y, s, **options) == pytest.approx(5 / 6)
    assert rh.accuracy_ratio(y, s, **options) == 0.5
    flagged_share, tpr, _ = rh.cap_curve(y, s, **options)
    assert flagged_share.tolist() == [0, 0.25, 0.5, 0.75, 1]
    assert tpr.tolist() == [0, 0.5, 0.5, 1, 1]


def refusal(*args, **options):
    """The message, which every entry point must share."""
    messages = set()
    for function in ENTRY_POINTS:
        with pytest.raises(ValueError) as error:
            function(*args, **options)
        messages.add(str(error.value))
    (message,) = messages
    return message


@each_container
def test_any_usual_container_gives_the_base_values(wrap):
    for negative, positive in [(False, True), (0, 1), (-1, 1), (0.0, 1.0), (-1.0, 1.0)]:
        assert_base_values(wrap([negative, positive] * 2), wrap(S))
    assert_base_values(Y, S, sample_weight=wrap([2, 2, 2, 2]))


@pytest.mark.parametrize("dtype", ["i1", "u1", ">i4", "u8", "f2", "f4", ">f8", "longdouble"])
def test_any_numeric_dtype_gives_the_base_values(dtype):
    assert_base_values(np.array(Y, dtype), np.array([0, 30, 60, 127], dtype))


@pytest.mark.parametrize(
    "scores",
    [
        range(4),
        array.array("d", S),
        [Decimal(str(score)) for score in S],
        [Fraction(score) for score in S],
        [-1e308, -1.0, 1.0, 1e308],
        [0, 5e-324, 1e-323, 1.5e-323],
        [1 + step * 2.0**-52 for step in range(4)],
        [2**53 - 3, 2**53 - 2, 2**53 - 1, 2**53],
        np.array([-128, -1, 0, 127], np.int8),
        pd.Series(S, dtype="Float32"),
        pd.Series(S, dtype="Sparse[float]"),
        pd.Categorical(S, categories=S[::-1], ordered=True),
    ],
)
def test_only_the_order_of_the_scores_matters(scores):
    assert_base_values(Y, scores)


@each_container
def test_other_labels_need_pos_label(wrap):
    for negative, positive in [("bad", "good"), ("失注", "受注"), (1, 2), (2, 1), ("0", "1"), (-1, 0), ("nan", "None")]:
        labels = wrap([negative, positive] * 2)
        message = refusal(labels, S)
        assert repr(negative) in message and repr(positive) in message and "pos_label=" in message
        assert "swapped" not in message
        assert_base_values(labels, S, pos_label=positive)


@pytest.mark.parametrize("pos_label", [0, False, 0.0, np.int64(0), np.False_])
def test_pos_label_may_name_the_zeros(pos_label):
    assert_base_values([1, 0, 1, 0], S, pos_label=pos_label)


def test_an_unused_category_is_no_class():
    assert_base_values(pd.Categorical(["lost", "won"] * 2, categories=["open", "won", "lost"]), S, pos_label="won")


@pytest.mark.parametrize("pos_label", [2, "1", [1], np.array([0, 1]), np.nan, pd.NA])
def test_a_pos_label_that_does_not_occur_is_refused(pos_label):
    assert "does not occur in y_true, which holds 0 and 1" in refusal(Y, S, pos_label=pos_label)


@pytest.mark.parametrize(
    ("y", "s", "words"),
    [
        ([0, 1, 2, 1], S, "3 different labels (0, 1 and 2)"),
        ([-1, 0, 1, 1], S, "3 different labels (-1, 0 and 1)"),
        (["Won", "won", "lost", "won"], S, "'Won', 'lost' and 'won'"),
        ([0, 1, "0", "1"], S, "4 different labels"),
        ([1, 1, 1, 1], S, "only one class, 1"),
        ([False] * 4, S, "only one class, False"),
        ([], [], "y_true has no rows"),
        (Y, pd.Series([], dtype=float), "y_score has no rows"),
        (Y, S[:3], "y_true has 4 rows but y_score has 3"),
        (1, 0.5, "y_true must be a list"),
        ("outcome", "score", "y_true must be a list"),
        (Y, None, "y_score must be a list"),
        (Y, set(S), "y_score must be a list"),
        (Y, dict(enumerate(S)), "y_score must be a list"),
        (Y, [[0.1], [0.3, 0.7], [0.6], [0.9]], "differ in length"),
        (Y, [S], "shape (1, 4)"),
        (Y, np.ones((4, 3)), "multiclass_auc"),
        (Y, ["0.1", "0.3", "0.6", "0.9"], "must hold numbers, but holds '0.1'"),
        (Y, np.array(["0.1", "0.3", "0.6", "0.9"]), "must hold numbers, but holds '0.1'"),
        (Y, [0.1, "n/a", 0.6, 0.9], "must hold numbers, but holds 'n/a'"),
        (Y, np.array(S) * 1j, "real numbers"),
        (Y, pd.date_range("2020-01-01", periods=4), "real numbers"),
        (pd.Series([[0], [1], [0], [1]]), S, "one plain label per case"),
    ],
)
def test_unusable_input_is_refused_with_the_cause(y, s, words):
    assert words in refusal(y, s)


@pytest.mark.parametrize("base", [2**53, -(2**60), 2**63, 2**70])
def test_whole_numbers_that_floats_would_tie_are_refused(base):
    assert "beyond 2**53" in refusal(Y, [base + step for step in range(4)])


@pytest.mark.parametrize(
    "y",
    [
        [0, None, 1, None],
        [0, np.nan, 1, np.nan],
        ["lost", np.nan, "won", None],
        ["lost", "", "won", " "],
        np.array(["lost", "", "won", ""]),
        [True, pd.NA, False, pd.NaT],
        pd.array([False, None, True, None], dtype="boolean"),
        pd.Series([0, None, 1, None], dtype="Int8"),
        pd.Series(["lost", None, "won", None]),
        pd.Series(["lost", None, "won", None], dtype="string"),
        pd.Categorical(["lost", None, "won", None]),
        pd.Categorical([0, None, 1, None]),
        [1, np.nan, 1, np.nan],
        np.ma.array(Y, mask=[0, 1, 0, 1]),
    ],
)
def test_missing_labels_are_refused_with_their_count_and_first_position(y):
    message = refusal(y, S)
    assert message.startswith("y_true is") and "in 2 of 4 rows, first at position 1" in message
    assert "swapped" not in refusal(y, [0, 0, 1, 1])


@pytest.mark.parametrize(
    "values",
    [
        [0.1, 0.3, np.nan, np.nan],
        [0.1, 0.3, np.inf, -np.inf],
        [0.1, 0.3, None, pd.NA],
        [0.1, 0.3, None, np.inf],
        [0.1, 0.3, Decimal("NaN"), Decimal("Infinity")],
        np.array([0.1, 0.3, np.nan, np.inf], np.float32),
        pd.Series([0.1, 0.3, None, None], dtype="Float64"),
        pd.Series([1, 3, None, None], dtype="Int64", index=list("abcd")),
        np.ma.array(S, mask=[0, 0, 1, 1]),
    ],
)
def test_missing_or_infinite_numbers_are_refused_with_their_count_and_first_position(values):
    for name, message in [("y_score", refusal(Y, values)), ("sample_weight", refusal(Y, S, sample_weight=values))]:
        assert message.startswith(name) and "in 2 of 4 rows, first at position 2" in message


@pytest.mark.parametrize("s", [[0, 0, 1, 1], [False, False, True, True], [-1.0, -1.0, 1.0, 1.0], [1, 1, 2, 2]])
@pytest.mark.parametrize("weights", [None, [1, 1, 1, 1]])
def test_hard_predictions_warn_from_the_users_own_line(s, weights):
    with pytest.warns(rh.EvaluationWarning, match="look like predictions, not scores") as caught:
        assert rh.roc_auc(Y, s, sample_weight=weights) == 0.5
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("s", [[0.2, 0.2, 0.8, 0.8], [0, 0, 0, 0], [0, 1, 2, 1]])
def test_few_scores_that_are_not_predictions_do_not_warn(s):
    with warnings.catch_warnings(action="error"):
        assert rh.roc_auc(Y, s) == 0.5


@pytest.mark.parametrize("y", [Y, np.array(Y, bool), np.array(Y, float), [-1, 1] * 2, [1, 2] * 2, ["lost", "won"] * 2])
@pytest.mark.parametrize("s", [S, [300, 500, 700, 850], [0.2, 0.2, 0.8, 0.8], np.array(S, object)])
def test_swapped_arguments_are_refused_with_a_hint(y, s):
    assert "swapped" in refusal(s, y)


@pytest.mark.parametrize("wrap", [np.array, pd.DataFrame, np.ndarray.tolist, lambda table: pd.Series(list(table))])
def test_both_columns_of_predict_proba_are_refused(wrap):
    both = np.column_stack([1 - np.array(S), S])
    assert "the positive class's column" in refusal(Y, wrap(both))


@pytest.mark.parametrize("index", [None, list("abcd"), pd.MultiIndex.from_product([[1, 2], ["x", "y"]])])
def test_the_same_index_in_another_order_is_refused_and_the_remedy_works(index):
    y, s = pd.Series(Y, index), pd.Series(S, index)
    assert "y_true.align(y_score, join='inner', axis=0)" in refusal(y, s[::-1])
    assert "different orders" in refusal(y.to_frame(), s[::-1].to_frame())
    assert "different orders" in refusal(y, S, sample_weight=s[::-1])
    assert "different orders" in refusal(Y, s, sample_weight=s[::-1])
    assert_base_values(*y.align(s[::-1], join="inner", axis=0))


@pytest.mark.parametrize("index", [[7, 2, 9, 0], list("abcd"), [0, 0, 1, 1], pd.date_range("2020-01-01", periods=4)])
def test_unrelated_indexes_pair_by_position(index):
    assert_base_values(pd.Series(Y, index), pd.Series(S))
    assert_base_values(pd.Series(Y, index), pd.Series(S, index))


@pytest.mark.parametrize(
    ("weights", "words"),
    [
        ([1, 1, -0.5, 1], "sample_weight is negative in 1 of 4 rows, first at position 2"),
        ([1, 1, 1], "sample_weight has 3"),
        ([1, 0, 1, 0], "positives add up to 0"),
        ([0, 1, 0, 1], "negatives add up to 0"),
        ([1e308] * 4, "1e100"),
        ([1e-320] * 4, "Multiply"),
        (2, "one value per case"),
    ],
)
def test_unusable_weights_are_refused(weights, words):
    assert words in refusal(Y, S, sample_weight=weights)


def test_the_callers_arrays_are_neither_changed_nor_kept():
    y, s, w = np.array(Y, bool), np.array(S[::-1]), np.ones(4)
    sweeps = [rh.sweep_thresholds(y, s), rh.sweep_thresholds(y, s, sample_weight=w)]
    assert (y.tolist(), s.tolist(), w.tolist()) == (Y, S[::-1], [1] * 4)
    y[:], s[:], w[:] = 0, 0, 0
    for sweep in sweeps:
        assert sweep.thresholds.tolist() == [np.inf, *S[::-1]] and sweep.roc_auc == 0.25


@pytest.mark.parametrize(("rare", "common"), [("fraud", "legit"), ("won", "lost")])
def test_the_rarer_class_is_suggested_as_positive(rare, common):
    assert f"pos_label={rare!r}" in refusal([common, rare, common, common], S)


@pytest.mark.parametrize("ids", [list("abcde"), [101, 102, 103, 104, 999]])
def test_ids_in_another_order_are_refused_when_one_is_lacking(ids):
    y, s = pd.Series(Y, ids[:4]), pd.Series(S, [*ids[:3], ids[4]])
    assert "share 3 of their 4 index values" in refusal(y, s[::-1])
    assert rh.roc_auc(*y.align(s[::-1], join="inner", axis=0)) == 0.5


def test_a_shuffled_index_beside_row_numbers_pairs_by_position():
    assert_base_values(pd.Series(Y, [2, 0, 1, 9]), pd.Series(S))
    assert_base_values(pd.Series(Y, [17, 2, 9, 0]), pd.Series(S, range(2, 6)))


@pytest.mark.parametrize("size", [2, 3])
def test_batches_are_refused_with_the_way_to_join_them(size):
    batches = [np.linspace(0, 1, size)] * 2
    message = refusal([0, 1] * size, batches)
    assert "np.concatenate" in message and "multiclass" not in message
    assert "np.concatenate" in refusal(Y, [np.ones(3), np.ones(1)])


@pytest.mark.parametrize("error", [TypeError("unsupported ScalarType BFloat16"), RuntimeError("requires grad")])
def test_a_container_that_numpy_cannot_convert_is_refused(error):
    class Tensor:
        def __array__(self, dtype=None, copy=None):
            raise error

    assert f"y_score ({error}). Convert it" in refusal(Y, Tensor())
