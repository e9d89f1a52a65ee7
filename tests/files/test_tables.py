import numpy as np
import pytest
from spreadsheets import upload

from rocauc_helpers.datasets import read_table


def test_rows_keep_their_spreadsheet_numbers():
    table = read_table(upload('Title\n\ny,s,note\n0,0.1,"two\nlines"\n\n1,0.3,\n'))
    assert table.index.tolist() == [4, 6]


def test_numbers_become_numbers_and_text_stays_text():
    table = read_table(
        upload("species;Adelie;Gentoo;n;seen;note\nAdelie ;80%;０．２;1,0;TRUE;5\nNone;0,1;NA;2;false ;x\n")
    )
    assert table["species"].tolist() == ["Adelie", "None"]
    np.testing.assert_array_equal(table[["Adelie", "Gentoo"]].to_numpy(), [[0.8, 0.2], [0.1, np.nan]])
    assert (table["n"].dtype, table["seen"].dtype) == (np.int64, bool)
    assert table["note"].tolist() == ["5", "x"]


def test_an_ambiguous_column_stays_text():
    assert read_table(upload("y;s\n0;723\n1;1.014\n"))["s"].tolist() == ["723", "1.014"]


def test_classes_may_be_named_by_numbers():
    table = read_table(upload("Digits\nlabel,0,1,2\n0,0.8,0.1,0.1\n1,0,1,0\n0,0.5,0.3,0.2\n"))
    assert table.columns.tolist() == ["label", "0", "1", "2"]
    assert table.index.tolist() == [3, 4, 5]


def test_a_row_index_is_left_out_but_other_unnamed_columns_are_kept():
    table = read_table(upload(",y,,s,\n0,0,a,0.1,\n1,1,b,0.3,\n"))
    assert table.columns.tolist() == ["y", "(column C)", "s"]


def test_first_rows_without_a_score_are_not_taken_for_the_header():
    table = read_table(upload("name,y,s\nAnn,lost,pending\nBo,won,n/a\nCy,lost,pending\nDi,won,0.5\n"))
    assert table["name"].tolist() == ["Ann", "Bo", "Cy", "Di"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Version,1\ny,s\nwon,0.9\nlost,0.2\nwon,0.4\n", ["y", "s"]),
        ("From,2026\nTo,2026\ny,s\nwon,900\nlost,200\nwon,400\nlost,100\n", ["y", "s"]),
        ("y,s\n(class),[share]\nwon,0.9\nlost,0.2\nwon,0.4\n", ["y", "s"]),
        (",0,1,2\nAnn,0.8,0.1,0.1\nBo,0,1,0\nCy,0.5,0.3,0.2\n", ["(column A)", "0", "1", "2"]),
        (",0,1,2\n0,0.8,0.1,0.1\n1,0,1,0\n2,0.5,0.3,0.2\n", ["0", "1", "2"]),
        ("Leads,May,Sato,Final\n,0,1\na,0.1,0.9\nb,0.2,0.8\nc,0.3,0.7\n", ["(column A)", "0", "1"]),
        ("0,1,2\n0.8,0.1,0.1\n0.5,0.3,0.2\n", ["0", "1", "2"]),
        ("Leads,May,Sato,Final\nid,y,s\na,won,0.9\nb,lost,0.2\nc,won,0.4\n", ["id", "y", "s"]),
        ("y,s\nwon,0.9\nlost,0.2\nwon,0.4\n\nMade by,Sato\nVersion,2\n", ["y", "s"]),
        ("id,y,s\n1,0,0.9\nEast Total,7,1.9\n2,1,0.2\n3,0,0.4\n4,1,0.5\n", ["id", "y", "s"]),
        ("y,0.1,0.01\n1,0.9,0.8\n0,0.2,0.3\n1,0.4,0.5\n", ["y", "0.1", "0.01"]),
        (";y;s\n0;1;0,9\n\n1;0;0,2\n", ["y", "s"]),
        ("name,city\nAnn,Tokyo\nBo,Osaka\n", ["name", "city"]),
    ],
)
def test_the_header_is_found_with_no_names_to_look_for(text, names):
    assert read_table(upload(text)).columns.tolist() == names


def test_header_settles_a_doubt():
    text = "y,s\nclass,share\nwon,0.9\nlost,0.2\nwon,0.4\n"
    assert read_table(upload(text), header=1).index.tolist() == [2, 3, 4, 5]
    assert read_table(upload("note\n" * 300 + "y,s\nwon,0.9\n"), header=301).index.tolist() == [302]


def test_a_first_case_is_not_taken_for_a_missing_header():
    with pytest.raises(ValueError, match="found no header"):
        read_table(upload("won,0.9\nlost,0.2\nwon,0.4\n"))


@pytest.mark.parametrize("codes", [["0389", "389"], ["2026.1", "2026.10"], [str(10**17 + 1), str(10**17 + 2)]])
def test_codes_that_numbers_would_merge_stay_text(codes):
    assert read_table(upload(f"code,s\n{codes[0]},0.1\n\n{codes[1]},0.2\n"))["code"].tolist() == codes
