import gzip

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spreadsheets import upload

import rocauc_helpers as rh
from rocauc_helpers.datasets import read_scores, read_table
from rocauc_helpers.files.columns import to_labels
from rocauc_helpers.files.scores import find_cases
from rocauc_helpers.files.tables import Table

pytestmark = pytest.mark.filterwarnings("error::rocauc_helpers.EvaluationWarning")

CLEAN = "y,s\n0,0.1\n1,0.3\n0,0.6\n1,0.9\n"
Y, S = [False, True, False, True], [0.1, 0.3, 0.6, 0.9]


def read(text, **options):
    y_true, y_score = read_scores(upload(text), **{"label": "y", "score": "s"} | options)
    assert (y_true.dtype, y_score.dtype) == (bool, float)
    return y_true.tolist(), y_score.tolist()


def with_labels(*labels):
    return "y,s\n" + "".join(f"{label},{score}\n" for label, score in zip(labels, [*S, 0.5], strict=False))


def with_scores(*scores, separator=";"):
    return f"y{separator}s\n" + "".join(f'{row % 2}{separator}"{score}"\n' for row, score in enumerate(scores))


SAME_AS_CLEAN = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "German": CLEAN.replace(",", ";").replace(".", ","),
    "German under a title with a comma": "Leads, März\n" + CLEAN.replace(",", ";").replace(".", ","),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "byte-order mark": "\ufeff" + CLEAN,
    "quoted": '"y","s"\n"0","0.1"\n"1","0.3"\n"0","0.6"\n"1","0.9"',
    "title": "Leads\n\n" + CLEAN,
    "title padded by Excel": "Leads,\n,\n" + CLEAN,
    "notes as wide as the table": "Source,CRM\nRows,4\nOwner,Sales\n" + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": "\n\n" + CLEAN.replace("0.3\n", "0.3\n\n  \n,\n") + ",,,\n\n",
    "empty columns": ",y,,s,\n,0,,0.1,\n,1,,0.3,\n,0,,0.6,\n,1,,0.9,\n",
    "separator after each data row": "y,s\n0,0.1,\n1,0.3,\n0,0.6,\n1,0.9,\n",
    "pandas index": ",y,s\n0,0,0.1\n1,1,0.3\n2,0,0.6\n3,1,0.9\n",
    "R write.csv": '"","y","s"\n"1",0,0.1\n"2",1,0.3\n"3",0,0.6\n"4",1,0.9\n',
    "R write.table": '"y","s"\n"1",0,0.1\n"2",1,0.3\n"3",0,0.6\n"4",1,0.9\n',
    "R write.table with tabs": "y\ts\na\t0\t0.1\nb\t1\t0.3\nc\t0\t0.6\nd\t1\t0.9\n",
    "case and padding": " Y , S \n 0 , 0.1 \n1 , 0.3\n0,0.6\n1,0.9\n",
    "semicolons and line breaks in cells": 'y,s,tags\n0,0.1,a;1;2\n1,0.3,"b;3;4\n"\n0,0.6,c;5;6\n1,0.9,d;7;8\n',
    "a very long cell": f"y,s,text\n0,0.1,a\n1,0.3,{'b' * 200_000}\n0,0.6,c\n1,0.9,d\n",
    "a note above a header that names a year": "Author,Sato\nid,y,s,2024\na,0,0.1,5\nb,1,0.3,6\nc,0,0.6,7\nd,1,0.9,8\n",
    "a note set apart from a header of years": "Author,Sato\n\ny,s,2024\n0,0.1,5\n1,0.3,6\n0,0.6,7\n1,0.9,8\n",
    "a category called Average": "rating,y,s\nGood,0,0.1\nAverage,1,0.3\nAverage,0,0.6\nPoor,1,0.9\n",
    "a title wider than the table": "Report,May,Sato,Final\n" + CLEAN,
    "a table of revisions above": "rev,by\n1,Sato\n2,Kim\n\n" + CLEAN,
    "German under two titles with commas": "Leads, März\nSato, Kim\n" + CLEAN.replace(",", ";").replace(".", ","),
    "a version above the header": "Version,1\n" + CLEAN,
    "years above the header": "From,2026\nTo,2026\n" + CLEAN,
    "bars in a column": "y,s,source\n0,0.1,web|2024\n1,0.3,web|2025\n0,0.6,ad|2024\n1,0.9,ad|2025\n",
    "a footer of empty cells": CLEAN + ",\n,\n",
    "TRUE and FALSE": with_labels("FALSE", "TRUE", "false", " True "),
    "WAHR and FALSCH": with_labels("FALSCH", "WAHR", "FALSCH", "WAHR"),
    "1.0 and 0.0": with_labels("0.0", "1.0", "0", "１"),
    "-1 and 1": with_labels(-1, 1, -1, 1),
    "percentages": with_scores("10%", "30 %", "60,0%", "90％"),
    "exponents": with_scores("1E-01", "3,0e-1", "6.0E-01", ".9"),
    "full-width": with_scores("０．１", "０．３", "0.6", "０，９"),
    "quoted decimal commas": with_scores("0,1", "0,3", "0,6", "0,9", separator=","),
}


@pytest.mark.parametrize("text", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_an_ordinary_file_reads_like_the_clean_one(text):
    assert read(text) == (Y, S)
    cases = find_cases(Table("", read_table(upload(text))), "y", ["s"], None, False)
    assert (cases.y_true.tolist(), *map(list, cases.scores.values())) == (Y, S)


@pytest.mark.parametrize(
    ("labels", "pos_label"),
    [
        (["lost", " Won", "LOST ", "ｗｏｎ"], "won"),
        (["失注", "受注", "失注", "受注"], "受注"),
        (["perdu", "gagné", "perdu", "gagne\u0301"], "Gagné"),
        (["None", "Some", "None", "Some"], "Some"),
        (["EU", "NA", "EU", "NA"], "NA"),
        (["-", "+", "-", "+"], "+"),
        (["no", "y", "no", "y"], "y"),
        ([1, 2, 1, 2], "2"),
        ([1, 0, 1, 0], 0),
        (["TRUE", "FALSE", "TRUE", "FALSE"], False),
    ],
)
def test_any_two_labels_work_with_pos_label(labels, pos_label):
    assert read(with_labels(*labels), pos_label=pos_label) == (Y, S)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "1,234", "7"], [1234.5, 1234, 7]),
        (["1.234,5", "1.234", "7"], [1234.5, 1234, 7]),
        (["0,5", "1,234"], [0.5, 1.234]),
        (["0.5", "1.234"], [0.5, 1.234]),
        (["1\xa0234,5", "1'000", "1.000.000"], [1234.5, 1000, 1e6]),
        (["−0,5", "-$2", "$3"], [-0.5, -2, 3]),
        (["0.7%", "0.007", "0,7%", "7E-01 %"], [0.007] * 4),
        (["TRUE", "false"], [1, 0]),
    ],
)
def test_scores_are_read_however_they_are_spelt(cells, numbers):
    assert read(with_scores(*cells))[1] == numbers


@pytest.mark.parametrize(
    "text",
    [
        "y;s;items\n0;1.125;4,5\n1;3;7\n0;2.375;8\n1;4;9\n",
        "y;s;rate\n0;1.125;0.5\n1;3;0.7\n",
        'y,s,rate\n0,723,0.5\n1,"1,014",0.7\n',
        "y;s;rate\n" + "0;7;0,5\n" * 300 + "1;1,014;0,5\n",
    ],
)
def test_no_other_column_decides_the_decimal_mark(text):
    with pytest.raises(ValueError, match="could mean .* decimal="):
        read(text)


def test_between_commas_a_point_is_a_decimal_point_whatever_the_other_columns_hold():
    text = 'y,s,items\n1,3,"4,5"\n0,1.125,7\n1,4,8\n0,2.375,9\n'
    assert read(text)[1] == read_table(upload(text))["s"].tolist() == [3, 1.125, 4, 2.375]
    assert read(text.replace("1,4,", "1,４,"))[1] == [3, 1.125, 4, 2.375]


@pytest.mark.parametrize(("decimal", "scores"), [(".", [492.961, 501.337]), (",", [492961, 501337])])
def test_decimal_settles_a_doubt(decimal, scores):
    text = "y\ts\trate\n0\t492.961\t0,5\n1\t501.337\t0,7\n"
    assert read(text, decimal=decimal)[1] == read_table(upload(text), decimal=decimal)["s"].tolist() == scores


@pytest.mark.parametrize(("between", "sep"), [(" ", " "), ("   ", " "), (":", ":")])
def test_sep_names_any_other_separator(between, sep):
    text = CLEAN.replace(",", between)
    assert read(text, sep=sep) == (Y, S)
    assert read_table(upload(text), sep=sep)["s"].tolist() == S


def test_an_empty_score_does_not_hand_the_split_to_a_bar():
    text = "y,s,source\nwon,0.9,web|2024\nlost,,web|2024\nwon,,ad|2025\nlost,0.2,ad|2025\n"
    assert read_table(upload(text)).columns.tolist() == ["y", "s", "source"]
    with pytest.warns(rh.EvaluationWarning, match="Left out 2 of 4"):
        assert read(text, pos_label="won", drop_missing=True) == ([True, False], [0.9, 0.2])


@pytest.mark.parametrize("notes", ["", "Version,1\n", "Author,Sato\n", "a,b,c\nd,e,f\n"])
def test_the_header_is_the_row_that_holds_the_names_asked_for(notes):
    assert read(notes + "y,0.1,0.01\n0,0.1,5\n1,0.3,5\n0,0.6,5\n1,0.9,5\n", score="0.1") == (Y, S)


@pytest.mark.parametrize(
    ("text", "message", "scores"),
    [
        ("y,s\n1,.5\n0,.25\n1,.15\n0,.1\n", "row 2 holds 0.5, the sum of the other rows", [0.5, 0.25, 0.15, 0.1]),
        ("y,s\n0,0.1\n1,0.3\n0,0.6\n1,1.0\n", "row 5 holds 1, the sum of the other rows", [0.1, 0.3, 0.6, 1]),
        ("id,y,s\na,0,0.1\nb,1,0.3\n平均,1,0.2\n", r"4 \('平均'\)", [0.1, 0.3, 0.2]),
        ("id,y,s\nGrand Total,1,0.4\na,0,0.1\nb,1,0.3\n", r"2 \('Grand Total'\)", [0.4, 0.1, 0.3]),
        ("id,y,s\na,0,1\nSubtotal,1,7\nc,0,2\nSubtotal,1,5\n", r"3 \('Subtotal'\), 5 ", [1, 7, 2, 5]),
        ("id,y,s\na,0,1\nRegion 2 Total,1,7\nc,0,2\nTotal East,1,5\n東 集計,1,4\n", "3 .*, 5 .*, 6 ", [1, 7, 2, 5, 4]),
    ],
)
def test_a_case_that_looks_like_a_total_is_read_and_named(text, message, scores):
    with pytest.warns(rh.EvaluationWarning, match=f"leads.csv: .*{message}"):
        assert read(text)[1] == scores


def test_the_rows_kept_and_the_class_names_come_with_the_scores():
    table = Table("leads", read_table(upload("y,s,w\nLost,0.1,5\nopen,,6\nWon,0.3,7\n")))
    cases = find_cases(table, "y", ["S"], "won", True)
    assert (cases.cells["w"].tolist(), list(cases.scores), cases.class_names) == ([5, 7], ["s"], ("Won", "Lost"))
    assert [note.id for note in cases.notes] == ["rows_left_out"]


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.floats(-1e300, 1e300), st.sampled_from(".,"), st.booleans())
def test_neighbouring_scores_stay_apart_and_equal_ones_stay_tied(score, mark, as_text):
    above = float(np.nextafter(score, np.inf))
    cells = [f"{score:.16e}", f"{above:.16e}", f"{score:.25e}", "-０.５" if as_text else "-0.5"]
    assert read(with_scores(*(cell.replace(".", mark) for cell in cells)))[1] == [score, above, score, -0.5]


LONG = CLEAN + "0,0.2\n1,0.7\n" * 150
REFUSED = [
    ("", "the file is empty"),
    ("y,s\n", "no data below the header in row 1"),
    ("0,0.1\n1,0.3\n0,0.6\n", "found no header"),
    (CLEAN.replace("y,s", "y,p"), "no column 's'. The columns are 'y', 'p'"),
    ("y,s,s\n0,0.1,0.2\n1,0.3,0.4\n", r"Choose one of 's \(column B\)', 's \(column C\)'"),
    ("Title\n\n" + CLEAN.replace("0.3", ""), "column 's', row 5 has no value.*drop_missing=True"),
    (CLEAN.replace("0.3", "NA"), "column 's', row 3 holds 'NA'"),
    (CLEAN.replace("0.3", "#DIV/0!"), "column 's', row 3 holds '#DIV/0!'"),
    (CLEAN.replace("0.3", "high"), "column 's', row 3 holds 'high', which is not a number"),
    ("y,s\nwon,high\nlost,0.3\nwon,0.6\n", "column 's', row 2 holds 'high'"),
    (CLEAN.replace("0.3", "10²"), "row 3 holds '10²'"),
    (CLEAN.replace("0.3", "inf"), "row 3 holds 'inf'"),
    (CLEAN + CLEAN, "row 6 holds 's'"),
    (f"y,s\n0,{2**53}\n1,{2**53 + 1}\n", "row 2 holds '9007199254740992', which is too large"),
    ("y,s\n0,\n1,\n", "missing in 2 of 2 rows. If the cells hold formulas"),
    (with_labels(0, "", 0, 1), "column 'y', row 3 has no value"),
    (with_labels(0, "NA", 0, 1), "column 'y', row 3 holds 'NA'"),
    (with_labels("won", "#N/A", "won"), "column 'y', row 3 holds '#N/A'"),
    (with_labels("lost", "won", "lost"), "holds 'lost' and 'won'. Say which.*pos_label='won'"),
    (with_labels(1, 2, 1, 2), "holds 1 and 2. Say which"),
    (with_labels(1, 1), "holds only one class, 1"),
    (with_labels("a", "b", "b.", "a", "b"), "3 different labels.*'b.', in 1 of .* row 4"),
    ("y,s\n1,0,35\n0,0,2\n", "row 2 has 3 fields but the header has 2: the extra field is '35'"),
    ("id,y,s\n1,1,0,35\n2,0,0,2\n3,1,0,7\n", "the extra field is '35'"),
    ("y,s,note\n0,0.1,\n1,0,35,\n0,0.6,\n", "row 3 has 4 fields"),
    (LONG + "1,0,35\n", "row 306 .* the extra field is '35'"),
    ('y,s,note\n0,0.1,a\n1,0.3,"b\n0,0.6,c\n', "row 3 opens with a quotation mark"),
    ('y,s,note\n0,0.1,a\n1,0.3,"b\n0,0.6,c\n1,0.9,"d"\n', "row 3 opens with a quotation mark"),
    (with_scores("723", "1.014"), "row 3 holds '1.014', which could mean 1.014 or 1014"),
    (with_scores(*range(300), "1.014"), "row 302 holds '1.014', which could mean"),
    (with_scores("723", "1,014", separator=","), "row 3 holds '1,014', which could mean"),
    (with_scores("0.5", "1,234"), "row 3 holds '1,234', which could mean"),
    (with_scores("0,5", "1.234"), "row 3 holds '1.234', which could mean"),
    (with_scores("35%", "40"), "row 3 holds '40', but other cells are in %"),
    (with_scores("$35", "€40"), "row 3 holds '€40'"),
    (CLEAN + ",1.9\n", r"column 'y', row 6 has no value \(the row reads: 1.9\)"),
    (CLEAN + "Total,1.9\n", "column 'y' .* 'Total'.* row 6.*totals"),
    (CLEAN + "2,1.9\n", "column 'y' .* 2, .* row 6.*totals"),
    (with_labels(0, 1, 0, 1) + "0,0.2\n1,0.4\n0.5,0.3\n0.5,0.7\n", "0.5, in 2 of the rows.*Remove those rows"),
    (with_labels("陰性", "陽性", "陰性", "陽性"), r"positive class, with pos_label=\.$"),
    (with_scores("low", "mid", "mid", "high"), "number them"),
    (with_labels("legit", "fraud", "legit"), "pos_label='fraud'"),
    ("y\ts\n0\t492.961\n1\t501.337\n", "row 2 holds .492.961., which could mean 492.961 or 492961.*decimal="),
    ("y,s\ndiscrete,continuous\nclass,meta\n" + CLEAN[4:], "row 2 holds 'continuous'.*delete the row"),
    (CLEAN.replace(",", " "), "separated by spaces.*sep="),
    (gzip.compress(CLEAN.encode(), mtime=0), "a gzip file.*DataFrame"),
    (b"PAR1\x15\x04\x15\xe0", "a Parquet"),
    (b"%PDF-1.7\n%\xe2\xe3", "a PDF"),
    (b"\x89PNG\r\n\x1a\n", "a PNG"),
    ('{"y": 0, "s": 0.1}\n{"y": 1, "s": 0.3}\n', "JSON Lines file.*DataFrame"),
    ('[\n  {"y": 0, "s": 0.1}\n]', "a JSON"),
]


@pytest.mark.parametrize(("text", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_a_refusal_names_the_file_and_the_cause(text, message):
    with pytest.raises(ValueError, match=f"^leads.csv: .*{message}"):
        read(text)


def test_small_whole_scores_that_happen_to_add_up_are_no_total():
    assert read(with_scores(1, 2, 3, 6))[1] == [1, 2, 3, 6]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pos_label": "won"}, "pos_label='won' does not occur in column 'y', which holds 0 and 1"),
        ({"score": "y"}, "other than the label's"),
        ({"score": []}, "one or more columns"),
        ({"decimal": ","}, "row 2 holds '0.1', which is no number with decimal=','"),
        ({"decimal": "comma"}, "decimal='comma'.*'.' and ','"),
        ({"sep": r"\s+"}, "sep= must be one"),
        ({"header": 0}, "header= must be"),
        ({"header": 2}, "no column 'y'"),
        ({"header": 9}, "found no header"),
        ({"sep": ";"}, "found no header"),
        ({"sheet": "March"}, "text file, so it has no sheets"),
        ({"encoding": "japanese"}, "encoding 'japanese'"),
    ],
)
def test_an_option_that_does_not_fit_the_file_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        read(CLEAN, **options)


@pytest.mark.parametrize("encoding", ["cp932", "utf-16"])
def test_another_encoding_is_read_on_request_and_named_otherwise(encoding):
    file = upload(CLEAN.replace("y,s", "正解,スコア"), encoding=encoding)
    assert read_scores(file, label="正解", score="スコア", encoding=encoding)[1].tolist() == S
    with pytest.raises(ValueError, match=f"not in the encoding 'utf-8-sig'.*'{encoding}'"):
        read_scores(file, label="正解", score="スコア")


def test_a_wrong_encoding_is_named_even_when_it_first_shows_far_down():
    with pytest.raises(ValueError, match="not in the encoding"):
        read_table(upload(CLEAN + "0,0.25\n" * 100_000 + "受注,0.5\n", encoding="cp932"))


def test_missing_rows_are_dropped_on_request_counted_and_kept_aligned():
    text = "y,a,b\n0,0.1,1\n1,,2\n\n,0.5,3\n1,0.3,4\n0,0.6,NA\n"
    with pytest.warns(rh.EvaluationWarning, match=r"leads.csv: Left out 3 of 5 rows .*3, 5, 7"):
        assert read(text, score=["b", "a"], drop_missing=True) == ([False, True], [[1, 0.1], [4, 0.3]])


def test_drop_missing_does_not_drop_a_mistyped_score():
    with pytest.raises(ValueError, match="'O.3', which is not a number"):
        read(CLEAN.replace("0.3", "O.3"), drop_missing=True)


def test_a_list_of_one_name_gives_one_column():
    assert read(CLEAN, score=["s"])[1] == [[score] for score in S]


def test_listed_labels_are_merged_as_read_scores_merges_them():
    table = read_table(upload(with_labels("Lost", " won", "LOST", "NA", "Won")))
    assert to_labels(table["y"])[1] == ["Lost", "won"]


LONG_PERCENT = "y;s;note\n" + "0;0,7%;a\n1;35,5 %;b\n" * 150


@pytest.mark.parametrize(
    ("last", "score", "note"),
    [
        ("1;7e-01%;c", 0.007, "c"),
        ("1;0,4;c", 0.4, "c"),
        ("1;140%;c", 1.4, "c"),
        ("1;NA;c", np.nan, "c"),
        ("1;5%;5% off", 0.05, "5% off"),
    ],
)
def test_a_long_file_of_percentages_reads_like_a_short_one(last, score, note):
    table = read_table(upload(LONG_PERCENT + last))
    np.testing.assert_array_equal(table["s"], [0.007, 0.355] * 150 + [score])
    assert table["note"].iloc[-1] == note


@pytest.mark.parametrize("last", ["1;40;c", "1;40;5% off", "1;NA;c", ";NA;"])
def test_a_fault_at_the_end_of_a_long_file_is_named(last):
    with pytest.raises(ValueError, match="row 302"):
        read(LONG_PERCENT + last)


def test_whole_percentages_and_empty_rows_in_a_long_file():
    text = "y;s\n" + "0;7%\n1;35%\n" * 150 + ";\n"
    assert read(text)[1] == [0.07, 0.35] * 150
    with pytest.raises(ValueError, match="row 303 holds '1,125%', which could mean"):
        read(text + "1;1,125%\n")


def test_na_among_many_scores_is_missing_and_a_row_of_it_is_not_empty():
    text = "y;s\n" + "".join(f"{row % 2};0,{row}\n" for row in range(300)) + "1;NA\nNA;NA\n"
    with pytest.raises(ValueError, match="row 302 .* missing in 2 of 302 rows"):
        read(text)
