import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

import rocauc_helpers as rh

LEVELS = ["low", "mid", "high"]
DIAGONAL = np.where(np.eye(3), 0.8, 0.1)
FRAME = pd.DataFrame(DIAGONAL, columns=LEVELS)
ANIMALS = ["Dog", "Cat", "Gorilla"]


def animals():
    own = np.tile(np.linspace(0.7, 0.8, 10), 3)[:, None]
    return np.repeat(ANIMALS, [8, 13, 9]), np.where(np.repeat(np.eye(3), 10, axis=0), own, (1 - own) / 2)


def test_each_animal_against_the_rest():
    y, s = animals()
    sweeps = rh.one_vs_rest(y, s, classes=ANIMALS)
    assert list(sweeps) == ANIMALS
    assert [sweep.roc_auc for sweep in sweeps.values()] == pytest.approx([0.909091, 0.852941, 1], abs=5e-7)
    assert len(sweeps["Dog"].thresholds) == 21
    assert rh.roc_curve(y == "Dog", s[:, 0])[2] == pytest.approx([np.inf, 0.8, 0.78889, 0.7, 0.1], abs=5e-6)


@pytest.mark.parametrize(
    ("average", "expected"), [("macro", 0.920677), ("weighted", 0.912032), ("micro", 0.9075), ("hand_till", 0.925125)]
)
def test_the_averages_of_the_animals(average, expected):
    assert rh.multiclass_auc(*animals(), classes=ANIMALS, average=average) == pytest.approx(expected, abs=5e-7)


@given(st.integers(3, 5), st.integers(0, 30), st.sampled_from([3, 1000]), st.integers(0, 2**32))
def test_the_averages_agree_with_scikit_learn(classes, extra_rows, distinct, seed):
    rng = np.random.default_rng(seed)
    y = rng.permutation([*range(classes), *rng.integers(classes, size=extra_rows)]) * 10 + 1
    s = rng.integers(1, distinct, (len(y), classes))
    s = s / s.sum(axis=1, keepdims=True)
    for average in ("macro", "weighted", "micro"):
        expected = roc_auc_score(y, s, multi_class="ovr", average=average)
        assert rh.multiclass_auc(y, s, average=average) == pytest.approx(expected)
    assert rh.multiclass_auc(y, s, average="hand_till") == pytest.approx(roc_auc_score(y, s, multi_class="ovo"))


@pytest.mark.parametrize(
    ("y", "s", "classes"),
    [
        (LEVELS, DIAGONAL, LEVELS),
        (np.array(LEVELS), DIAGONAL.tolist(), np.array(LEVELS)),
        (LEVELS, np.log(DIAGONAL), pd.Index(LEVELS)),
        (LEVELS, FRAME, None),
        (LEVELS, FRAME.convert_dtypes(), None),
        (pd.Series(LEVELS, dtype="category"), FRAME[["high", "low", "mid"]], None),
        (pd.DataFrame({"level": LEVELS}), FRAME, None),
        (LEVELS, FRAME, ["mid", "high", "low"]),
        (LEVELS, FRAME.add_prefix("p_"), LEVELS),
        (LEVELS, pd.DataFrame(DIAGONAL), LEVELS),
        (np.eye(3), DIAGONAL, None),
        (np.eye(3, dtype=bool), DIAGONAL, LEVELS),
        (np.eye(3), FRAME, None),
        (pd.get_dummies(LEVELS), FRAME, None),
        (pd.get_dummies(LEVELS, dtype="boolean"), DIAGONAL, LEVELS),
        ([0, 1, 2], FRAME.set_axis(["p1", "p2", "p3"], axis=1), [0, 1, 2]),
        ([1, 2, 10], DIAGONAL, None),
        ([1.0, 2.0, 3.0], pd.DataFrame(DIAGONAL), None),
        ([2, 0, 1], DIAGONAL, [2, 0, 1]),
        ([2, 0, 1], pd.DataFrame(DIAGONAL, columns=[2, 0, 1]), None),
        (["低", "中", "高"], DIAGONAL, ("低", "中", "高")),
        ([False, True], [[0.8, 0.2], [0.3, 0.7]], None),
    ],
)
def test_columns_are_matched_to_their_classes(y, s, classes):
    for average in ("macro", "weighted", "micro", "hand_till"):
        assert rh.multiclass_auc(y, s, classes=classes, average=average) == 1


@pytest.mark.parametrize(
    ("y", "s", "classes", "words"),
    [
        (LEVELS, DIAGONAL, None, "nothing says which column"),
        (pd.Categorical(LEVELS, LEVELS, ordered=True), DIAGONAL, None, "nothing says which column"),
        (pd.get_dummies(LEVELS), DIAGONAL, None, "nothing says which column"),
        (LEVELS, FRAME.add_prefix("p_"), None, "the score columns are 'p_low'"),
        (LEVELS, FRAME.set_axis(["mid", "low", "top"], axis=1), LEVELS, "'mid' in another place"),
        (LEVELS, FRAME.add_prefix("p_"), ["high", "low", "mid"], "'low' in another place"),
        (LEVELS, FRAME.set_axis(["P(Low)", "P(Mid)", "P(Hi)"], axis=1), ["high", "low", "mid"], "another place"),
        ([0, 1, 2], FRAME.set_axis(["p0", "p1", "p2"], axis=1), [2, 0, 1], "0 in another place"),
        (LEVELS, [DIAGONAL, DIAGONAL], LEVELS, "np.concatenate"),
        (LEVELS, DIAGONAL, LEVELS[:2], "must name that many"),
        (LEVELS, DIAGONAL, ["low", "low", "mid"], "each once"),
        (LEVELS, DIAGONAL, set(LEVELS), "in the order"),
        (LEVELS, DIAGONAL, "low", "in the order"),
        (["low", "mid", "top"], FRAME, None, "y_true holds 'top'"),
        (["low", "mid", "mid"], FRAME, None, "no case of 'high'"),
        ([0, 1, 1], DIAGONAL, None, "3 columns, but y_true holds 2 classes"),
        (["low", None, "high"], FRAME, None, "missing in 1 of 3 rows"),
        (LEVELS, FRAME.where(DIAGONAL < 0.5), None, "NaN.* in 1 of 3 rows"),
        (LEVELS, [0.1, 0.2, 0.3], None, "one column per class"),
        (LEVELS[:2], FRAME, None, "y_true has 2 rows but y_score has 3"),
        (pd.Series(LEVELS)[::-1], FRAME, None, "different orders"),
        ([[1, 1, 0], [0, 1, 0], [0, 0, 1]], DIAGONAL, None, "exactly one class in 1 of 3 rows"),
        ([[1, 0, 0], [0, 1, 0], [0, np.nan, 1]], DIAGONAL, None, "in 1 of 3 rows, first at position 2"),
        (np.eye(3)[:, :2], DIAGONAL, None, "has 2 columns, but y_score has 3"),
        (DIAGONAL, np.eye(3), None, "swapped"),
        (DIAGONAL, [0, 1, 2], None, "swapped"),
    ],
)
def test_what_is_ambiguous_or_cannot_be_estimated_is_refused(y, s, classes, words):
    for function in (rh.one_vs_rest, rh.multiclass_auc):
        with pytest.raises(ValueError, match=words):
            function(y, s, classes=classes)


def test_an_unknown_average_lists_the_choices():
    with pytest.raises(ValueError, match="'micro' and 'hand_till'"):
        rh.multiclass_auc(LEVELS, FRAME, average="ovo")


@pytest.mark.parametrize("labels", [[2, 0, 1], [2.0, 0.0, 1.0]])
def test_numbered_classes_find_their_columns_in_a_files_text_header(labels):
    assert rh.multiclass_auc(labels, pd.DataFrame(DIAGONAL, columns=["2", "0", "1"])) == 1
