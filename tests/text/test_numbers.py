import math
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from plots.looking import ODD_SCORES, ODD_SWEEPS

import rocauc_helpers as rh
from rocauc_helpers.text import numbers as text
from rocauc_helpers.text.tables import html_table


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (
            text.count_text,
            {
                0: "0",
                1234567: "1,234,567",
                2.5: "2.5",
                1234.56: "1,235",
                1.5e6: "1,500,000",
                1e-5: "0.00001",
                20.0001: "20",
                math.nan: "undefined",
            },
        ),
        (text.percent_text, {0: "0%", 1: "100%", 0.5: "50%", 2 / 3: "66.7%", 1e-5: "0.001%", math.nan: "undefined"}),
        (text.area_text, {1: "1.000", 0.75: "0.750", 0.99997: "0.99997", 0.00002: "0.00002", -0.5: "-0.500"}),
        (text.score_text, {0.5: "0.5", 850: "850", 123456: "123456", 0.99997: "0.99997", math.inf: "inf"}),
    ],
)
def test_numbers_read_as_people_write_them(function, expected):
    assert {number: function(number) for number in expected} == expected


@given(st.floats(1e-11, 0.01))
def test_nearly_all_or_nothing_never_reads_as_exactly_that(gap):
    for share in (gap, 1 - gap):
        assert 0 < float(text.percent_text(share).removesuffix("%")) < 100
        assert 0 < float(text.area_text(share)) < 1
        assert 0 < float(text.score_text(share)) < 1


@pytest.mark.parametrize(
    ("area", "expected"), [(0.0046, "0.0046"), (0.00092, "0.00092"), (0.9992, "0.9992"), (0.99, "0.99"), (0.18, "0.18")]
)
def test_two_decimals_become_more_only_at_the_ends(area, expected):
    assert text.area_text(area, decimals=2) == expected


def test_a_tiny_difference_and_a_narrow_interval_show():
    tiny = rh.Comparison(0.0004, 0.00015, 0.00065, 0.00013, 0.002, 0.95)
    assert str(tiny) == "+0.0004 (95% interval +0.00015 to +0.00065), p = 0.002"
    assert str(rh.Interval(0.7171, 0.71702, 0.71718, 0.00004, 0.95)) == "0.7171 (95% interval 0.7170 to 0.7172)"
    assert text.difference_text(-0.00002) == "-0.00002" and text.difference_text(-1e-17) == "+0.000"


@pytest.mark.parametrize(("p", "expected"), [(0.0496, "0.0496"), (0.05, "0.05"), (0.996, "0.996"), (0.0314, "0.031")])
def test_a_p_value_stays_on_its_side_of_a_level(p, expected):
    assert text.p_value_text(p) == f"p = {expected}"


@pytest.mark.parametrize("name", ODD_SCORES)
def test_a_threshold_that_a_reader_copies_flags_the_same_cases(name):
    scores = ODD_SCORES[name]
    for threshold in np.unique(scores).tolist():
        copied = float(ODD_SWEEPS[name].at(threshold).threshold_text)
        assert (scores >= copied).sum() == (scores >= threshold).sum()


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([0.612368, 0.0228785708, 0.022871, 0.01], ["0.61", "0.022878", "0.02", "0.01"]),
        ([0.9, 0.19295199866328464, 0.1925, 0.05], ["0.9", "0.1929", "0.1925", "0.05"]),
        ([2500000.75, 1566.4, 1565.9, 1200], ["2500000", "1566", "1565", "1200"]),
    ],
)
def test_a_threshold_takes_no_more_digits_than_it_needs(scores, expected):
    sweep = rh.sweep_thresholds([1, 0, 1, 0], scores)
    assert [sweep.at(score).threshold_text for score in sweep.thresholds] == ["inf", *expected]
    assert f"threshold {expected[1]}<" in sweep.at(scores[1])._repr_html_()


def test_a_typed_threshold_stays_as_typed_and_one_with_no_sweep_keeps_every_digit():
    assert rh.sweep_thresholds([1, 0], [0.5, 0.4]).at(0.45).threshold_text == "0.45"
    assert rh.Confusion(0.123456789, 1, 1, 1, 1).threshold_text == "0.123456789"


def test_no_room_but_this_one_rounds_a_number_into_text():
    rounding = re.compile(r"\{[^{}]*:[+,]?\.\d+[efg%]\}")
    package = Path(rh.__file__).parent
    # An axis chooses its own round ticks, and a homework's table is its frozen data.
    apart = {package / "text/numbers.py", package / "plots/score_axis.py", package / "homework/samples.py"}
    code = {path.name: path.read_text(encoding="utf-8") for path in set(package.rglob("*.py")) - apart}
    assert {name: found for name, source in code.items() if (found := rounding.findall(source))} == {}


def test_cells_stay_text_in_html():
    assert "<b>" not in html_table([["<b>"], ["<b>"]])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("score", "within", "expected"),
    [
        (0.123456, 0.001, "0.1235"),
        (0.123456, 1e-7, "0.123456"),
        (1234.567, 0.01, "1234.57"),
        (np.float64("inf"), 0, "inf"),
    ],
)
def test_a_score_gets_the_digits_that_bring_it_within_a_distance(score, within, expected):
    assert text.score_text(score, within=within) == expected
