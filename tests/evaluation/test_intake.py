from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from spreadsheets import upload, workbook

import rocauc_helpers as rh
from rocauc_helpers.evaluation.intake import take_sample

FORTY = pd.DataFrame({"id": range(40), "y": [0, 1] * 20}).eval("s = id / 100 + 0.045 * y")


def take(data, **options):
    return take_sample(data, label="y", score="s", **options)


def ids(sample):
    return [note.id for note in sample.notes]


def with_names(*names, kind=",", times=2):
    """Each name has a positive and a negative, and a blank line follows the first row."""
    rows = [[name, at % 2, (at + len(names) * place) / 97] for place, name in enumerate(names) for at in range(times)]
    rows = [["g", "y", "s"], rows[0], [], *rows[1:]]
    return workbook(Leads=rows) if kind == "xlsx" else upload("\n".join(kind.join(map(str, row)) for row in rows))


@pytest.mark.parametrize("kind", [",", ";", "xlsx"])
@pytest.mark.parametrize(
    "names",
    [("0389", "389"), ("2026.1", "2026.2", "2026.10"), (str(10**17 + 1), str(10**17 + 2)), ("month 2", "month 10")],
)
def test_a_name_is_text_as_it_stands_and_in_its_natural_order(names, kind):
    sample = take(with_names(*names, kind=kind), by="g", unit="g")
    assert list(sample.groups) == list(names)
    assert sample.units.tolist() == np.repeat(range(len(names)), 2).tolist()
    assert ids(sample) == []


def test_a_frames_groups_keep_their_values_and_their_order():
    assert list(take(FORTY.assign(g=[10, 2, None, 2] * 10), by="g").groups) == [2, 10, "(missing)"]
    sizes = pd.Categorical(["L", "S"] * 20, ["S", "M", "L"], ordered=True)
    assert list(take(FORTY.assign(g=sizes), by="g").groups) == ["S", "L"]


def test_the_spellings_of_a_name_are_joined_and_listed():
    file = with_names("South", "South ", "south", "North")
    groups, units = take(file, by="g"), take(file, unit="g")
    assert {name: len(rows) for name, rows in groups.groups.items()} == {"North": 2, "South": 6}
    assert units.units.tolist() == [0] * 6 + [1] * 2
    assert ids(groups) == ids(units) == ["spellings_joined"]
    assert "'South' = 'South ' = 'south'" in str(units.notes[0])


def test_a_group_called_na_keeps_its_name_unless_others_have_none():
    assert list(take(with_names("EU", "NA", "JP"), by="g").groups) == ["EU", "JP", "NA"]
    sample = take(with_names("EU", "NA", "JP", ""), by="g")
    assert (len(sample.groups["(missing)"]), ids(sample)) == (4, ["spellings_joined"])


@pytest.mark.parametrize("gap", ["NA", "", " ", "#N/A"])
def test_a_missing_unit_is_refused_or_left_out_and_counted(gap):
    file = with_names("a", gap, "b")
    with pytest.raises(ValueError, match="column 'g', row 5 .* 2 of 6 rows"):
        take(file, unit="g")
    sample = take(file, unit="g", drop_missing=True)
    assert (sample.units.tolist(), ids(sample)) == ([0, 0, 1, 1], ["rows_left_out"])


def test_a_unit_that_never_repeats_is_noted():
    assert ids(take(FORTY, unit="id")) == ["unit_changes_nothing"]


def test_decimals_are_numbers():
    table = pd.DataFrame({"y": [0, 1], "s": [Decimal("2.174"), Decimal("3.125")], "w": [Decimal("1.125"), 2]})
    sample = take(table, weight="w")
    assert (sample.scores["s"].tolist(), sample.weights.tolist()) == ([2.174, 3.125], [1.125, 2])


def test_ordered_bands_are_scores():
    y, bands = [0, 1, 0, 1], pd.Categorical(["low", "mid", "mid", "high"], ["low", "mid", "high"], ordered=True)
    for data in ({"y": y, "s": bands}, pd.DataFrame({"y": y, "s": bands})):
        assert take(data).scores["s"].tolist() == [1, 2, 2, 3]
    assert rh.sweep_thresholds(y, bands).roc_auc == rh.sweep_thresholds(y, pd.Series(bands)).roc_auc == 0.875


@pytest.mark.parametrize("options", [{}, {"unit": "id"}, {"by": "model"}])
@pytest.mark.parametrize("cases", [40, 25_000])
def test_a_long_table_is_noted_with_the_column_that_stacks_it(cases, options):
    first = pd.DataFrame({"id": range(cases), "model": "a"}).eval("y = id % 2").eval("s = id / 100 + 0.045 * y")
    second = first.assign(model="b", s=first["s"] + 0.2 * first["y"])
    (note,) = take(pd.concat([first, second]), **options).notes
    assert (note.id, note.values["name"], note.values["part"]) == ("long_table", "id", "model")


def test_ordinary_columns_make_no_long_table():
    random = np.random.default_rng(0)
    for rows in (40, 200, 2000):
        columns = {f"x{count}": random.integers(count, size=rows) for count in (2, 3, 12, 30, 100, 1000)}
        assert ids(take(columns | {"y": random.integers(2, size=rows), "s": random.random(rows)})) == []


def test_a_direction_given_for_another_column_is_refused_though_its_name_is_nearly_the_same():
    data = pd.DataFrame({"y": [0, 1, 0, 1], "s": [1, 2, 3, 4], "S": [4, 3, 2, 1]})
    with pytest.raises(ValueError, match="lower_is_positive='S'"):
        take_sample(data, label="y", score="s", lower_is_positive=["S"])
