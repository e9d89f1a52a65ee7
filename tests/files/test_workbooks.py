import datetime
import io
import re
import zipfile

import pytest
from spreadsheets import upload, workbook

from rocauc_helpers.datasets import read_scores, read_table
from rocauc_helpers.files import sources
from rocauc_helpers.files.tables import list_sheets

ROWS = [["y", "s"], [0, 0.1], [1, 0.3], [0, 0.6], [1, 0.9]]
CLEAN = [False, True, False, True], [0.1, 0.3, 0.6, 0.9]


def read(file, **options):
    return tuple(array.tolist() for array in read_scores(file, label="y", score="s", **options))


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [["Leads"], [], *([None, *row] for row in ROWS[:3]), [" "], *([None, *row] for row in ROWS[3:])],
        [[" Y", "S "], [False, "10%"], [True, "0,3"], ["0", 0.6], ["TRUE", "０．９"]],
    ],
)
def test_a_sheet_reads_like_the_clean_file(rows):
    assert read(workbook(Leads=rows)) == CLEAN


def test_a_sheet_gives_the_same_table_as_its_csv():
    rows = [["Title"], ["label", 0, 1, "name"], [0, 0.75, 0.25, "a"], [], [1, 0.5, 0.5, "b"]]
    table = read_table(workbook(Leads=rows))
    assert table.equals(read_table(upload("Title\nlabel,0,1,name\n0,0.75,0.25,a\n\n1,0.5,0.5,b\n")))
    assert table.index.tolist() == [3, 5]


def test_the_only_visible_sheet_with_the_columns_is_chosen():
    file = workbook(Notes=[["Read me"]], Costs=[["item", "yen"], ["call", 5]], Leads=ROWS, Old=ROWS[:3], hidden=["Old"])
    assert read(file) == CLEAN
    assert list_sheets(file) == ["Notes", "Costs", "Leads"]
    assert list_sheets(upload("y,s\n")) == []


def test_two_sheets_with_tables_need_a_choice():
    file = workbook(March=ROWS[:3], April=ROWS)
    assert read(file, sheet="april") == CLEAN
    with pytest.raises(ValueError, match="leads.xlsx: the sheets 'March', 'April' each hold a table"):
        read(file)
    with pytest.raises(ValueError, match="no sheet 'May'. The sheets are 'March', 'April'"):
        read(file, sheet="May")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ([1, "#DIV/0!"], "column 's', row 6 holds '#DIV/0!'"),
        (["#N/A", "#N/A"], "column 'y', row 6 holds '#N/A'"),
        ([1, "=B2"], "column 's', row 6 has no value"),
        ([1, datetime.date(2024, 5, 1)], "row 6 holds '2024-05-01.*not a number"),
        ([1, "1.234"], "row 6 holds '1.234', which could mean"),
    ],
)
def test_a_bad_cell_is_named_with_its_sheet(row, message):
    with pytest.raises(ValueError, match=f"leads.xlsx, sheet 'Leads': .*{message}"):
        read(workbook(Leads=[*ROWS, row]))


def test_a_damaged_or_old_workbook_is_refused():
    for content in [bytes(workbook(Leads=ROWS)["content"])[:900], b"\xd0\xcf\x11\xe0" + bytes(600)]:
        with pytest.raises(ValueError, match="leads.xlsx: this is not a readable .xlsx workbook"):
            read(upload(content, "leads.xlsx"))


def test_an_empty_sheet_is_refused():
    with pytest.raises(ValueError, match="found no header"):
        read(workbook(Leads=[]))


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    file = workbook(Leads=ROWS)
    monkeypatch.setattr(sources, "MAX_BYTES", len(file["content"]))
    with pytest.raises(ValueError, match=r"leads.xlsx: the unpacked workbook .*Sweep\.from_counts"):
        read(file)


def test_a_stray_cell_far_away_is_refused_before_memory_runs_out():
    with pytest.raises(ValueError, match="reaches to cell XFD4006"):
        read(workbook(Leads=[*ROWS, *[[]] * 4000, {"XFD": "stray"}]))


def test_a_sheet_finds_names_that_are_numbers_and_takes_decimal():
    file = workbook(Leads=[["Version", 1], ["y", 2026, 0.1], [0, "1.234", 0.5], [1, 2.5, 0.7]])
    assert read_scores(file, label="y", score=["2026", "0.1"], decimal=".")[1].tolist() == [[1.234, 0.5], [2.5, 0.7]]


def with_sheet_xml(file, pattern, replacement):
    with zipfile.ZipFile(io.BytesIO(file["content"])) as old, zipfile.ZipFile(content := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(pattern, replacement, old.read(name)) if "sheet1" in name else old.read(name))
    return upload(content.getvalue(), "leads.xlsx")


@pytest.mark.parametrize("cell", ["BH1000000", "Z1000000"])
def test_a_stray_cell_is_refused_in_a_sheet_that_does_not_state_its_size(cell):
    stray = f'<row r="1000000"><c r="{cell}"><v>1</v></c></row></sheetData>'.encode()
    file = with_sheet_xml(with_sheet_xml(workbook(Leads=ROWS), rb"<dimension[^>]*>", b""), b"</sheetData>", stray)
    with pytest.raises(ValueError, match=f"reaches to cell {cell}"):
        read(file)


def test_hidden_cases_are_counted_and_refused_but_a_hidden_title_is_not():
    file = workbook(Leads=[["Title"], *ROWS])
    assert read(with_sheet_xml(file, b'<row r="1"', b'<row r="1" hidden="1"')) == CLEAN
    assert read(with_sheet_xml(file, b"<row ", b'<row hidden="false" ')) == CLEAN
    with pytest.raises(ValueError, match="hides 2 of its 4 rows"):
        read(with_sheet_xml(file, rb'<row (r="[35]")', rb'<row \1 hidden="true"'))
