import pytest
from spreadsheets import upload, workbook

from rocauc_helpers.files.tables import read_grid


def test_every_cell_stays_as_it_stands():
    grid = read_grid(upload('Class, 2026\r\n\r\nID;Name\r\n007; Ann \r\n8;"Bo;\r\nJr"\r\n'))
    assert grid == ([["Class, 2026"], [], ["ID", "Name"], ["007", " Ann "], ["8", "Bo;\r\nJr"]], ";")


@pytest.mark.parametrize(
    ("text", "sep"),
    [
        ("007\n008\n", ","),
        ("id\tname\n1\tSato, Ann\n", "\t"),
        ("Leads, May\nBy Sato, Kim\ny;s\nwon;0,1\nlost;0,3\n", ";"),
        ("y,s,source\nwon,,web|2024\nlost,,ad|2025\n", ","),
    ],
)
def test_the_separator_is_the_one_that_also_splits_the_header(text, sep):
    assert read_grid(upload(text))[1] == sep


def test_a_sheet_is_text_too():
    grid = read_grid(workbook(Empty=[], Class=[[], ["ID", "Mark"], [20241234, 0.5]]))
    assert grid == ([["", ""], ["ID", "Mark"], ["20241234", "0.5"]], "")


def test_an_open_quotation_is_refused():
    with pytest.raises(ValueError, match="row 2 opens with a quotation mark"):
        read_grid(upload('id,name\n1,"Ann\n2,Bo\n'))
