import io

import pytest

import rocauc_helpers as rh
from rocauc_helpers import datasets


def read(text, **options):
    return datasets.read_cases(io.BytesIO(text.encode()), label="outcome", pos_label="won", **options)


def test_the_labels_follow_the_rules_of_read_scores_and_the_inputs_keep_their_rows():
    text = "Outcome;age;job\nwon;30,5;a\n Won ;41;b\n;52;c\nLOST;63;d\n"
    with pytest.raises(ValueError, match="row 4 has no value"):
        read(text)
    with pytest.warns(rh.EvaluationWarning, match="1 of 4"):
        y_true, table = read(text, drop_missing=True)
    assert y_true.tolist() == [True, True, False]
    assert table.to_dict("list") == {"age": [30.5, 41, 63], "job": ["a", "b", "d"]}
