import math

import pytest

from rocauc_helpers.files.typed_numbers import typed_number


@pytest.mark.parametrize(
    ("option", "text", "value"),
    [
        ("fp_cost", "5,000", 5000),
        ("fp_cost", "$1,234.50", 1234.5),
        ("recall", "0,950", 0.95),
        ("recall", "100%", 1),
        ("capacity", "100%", math.inf),
        ("capacity", " ２ ", 2),
        ("threshold", "-1.125", -1.125),
        ("threshold", "0.7%", 0.007),
    ],
)
def test_a_number_is_read_as_people_type_it(option, text, value):
    assert typed_number(option, text) == value


@pytest.mark.parametrize("text", ["1,234", "high", "1,2,3", "nan", ""])
def test_a_doubtful_threshold_is_refused(text):
    with pytest.raises(ValueError, match="threshold= holds"):
        typed_number("threshold", text)
