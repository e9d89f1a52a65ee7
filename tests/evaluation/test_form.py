import datetime
import io

import ipywidgets
import pandas as pd
import pytest

from rocauc_helpers.evaluation import form as form_module
from rocauc_helpers.evaluation import report
from rocauc_helpers.lessons import own_data as lesson

BASE = "outcome,score\nlost,0.1\nwon,0.3\nlost,0.6\nwon,0.9\n"
TABLE = pd.read_csv(io.StringIO(BASE))

AUC = '<td data-heading="ROC-AUC">'


@pytest.fixture
def form(tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    if "drawn" not in request.node.name:  # Figures are slow, and the report's tests look at them.
        monkeypatch.setattr(form_module, "evidence", lambda study, **_: report.view(study, "areas"))
    (tmp_path / "base.csv").write_text(BASE)
    (tmp_path / "notes.docx").write_text("")
    return lesson.form()


def upload(form, name, content):
    when = datetime.datetime.now(datetime.UTC)
    if isinstance(form.upload.value, dict):  # As in ipywidgets 7.
        form.upload.set_trait("value", {name: {"metadata": {"name": name}, "content": content}})
    else:
        form.upload.value = [
            {"name": name, "type": "", "size": len(content), "content": content, "last_modified": when}
        ]


def workbook(**sheets):
    with pd.ExcelWriter(content := io.BytesIO()) as book:
        for name, table in sheets.items():
            table.to_excel(book, sheet_name=name, index=False)
    return content.getvalue()


def choose(form, **choices):
    for name, value in choices.items():
        form.choices[name].value = value


def chosen(form, *names):
    return [form.choices[name].value for name in names]


def evaluate(form, **choices):
    choose(form, **{"label": "outcome", "pos_label": "won", "score": ("score",)} | choices)
    return press(form)


def press(form):
    form.run.click()
    return shown(form)


def shown(form):
    return "".join(child.value for child in form.results.children if isinstance(child, ipywidgets.HTML))


def save(form, what):
    next(button for button in form.results.children[1].children if what in button.description).click()
    return shown(form)


def test_a_file_from_the_folder_is_evaluated(form):
    assert form.choices["file"].options == (("base.csv", "base.csv"),)
    assert form.run.disabled
    choose(form, file="base.csv")
    assert chosen(form, "label", "pos_label") == ["outcome", None]
    result = evaluate(form)
    assert "Evaluation of base.csv" in result and f"{AUC}0.750" in result and "No threshold is recommended" in result


def test_a_missing_choice_is_named(form):
    choose(form, file="base.csv", rule=("fp_cost", "fn_cost"), fp_cost="1")
    assert not press(form)
    assert "still empty: “positive class”, “score columns”, “cost of a miss”." in form.message.value


def test_a_drawn_result_goes_with_a_new_upload_even_if_that_cannot_be_read(form):
    choose(form, file="base.csv")
    assert "<img" in evaluate(form)
    summary = form.results.children[0]
    upload(form, "empty.csv", b"")
    assert "empty.csv: the file is empty" in form.about_file.value
    assert (form.results.children, form.choices["label"].options, summary.comm) == ((), (), None)


def test_an_upload_is_not_taken_for_the_folders_file_of_the_same_name(form):
    upload(form, "base.csv", BASE.replace("0.3", "0.7").encode())
    assert f"{AUC}1.000" in evaluate(form)
    upload(form, "base.csv", BASE.replace("0.3", "0.6").encode())
    assert f"{AUC}0.875" in press(form)
    choose(form, file="base.csv")
    assert f"{AUC}0.750" in press(form)


def test_evaluate_reads_the_file_again_after_any_fault(form, tmp_path):
    choose(form, file="base.csv")
    evaluate(form)
    for content, message in (("", "is empty"), (BASE.replace("0.3", "high"), "not a number")):
        (tmp_path / "base.csv").write_text(content)
        assert not press(form) and message in form.message.value
    (tmp_path / "base.csv").write_text(BASE.replace("0.3", "0.7"))
    assert f"{AUC}1.000" in press(form)


def test_a_choice_that_the_corrected_file_lacks_is_not_dropped_in_silence(form, tmp_path):
    TABLE.assign(w=[1, 3, 1, 1]).to_csv(tmp_path / "base.csv", index=False)
    choose(form, file="base.csv")
    assert f"{AUC}0.625" in evaluate(form, weight="w")
    (tmp_path / "base.csv").write_text(BASE)
    assert not press(form) and "check these: “weights”" in form.message.value
    assert f"{AUC}0.750" in press(form)


@pytest.mark.parametrize("choice", [{"pos_label": "lost"}, {"score": ()}, {"drop_missing": True}, {"capacity": "2"}])
def test_changing_a_choice_takes_the_result_away(form, choice):
    choose(form, file="base.csv")
    assert evaluate(form)
    choose(form, **choice)
    assert not shown(form)


def test_the_wrong_encoding_is_named_and_the_right_one_reads_the_file(form):
    text = BASE.replace("outcome,score", "正解,スコア").replace("won", "受注").replace("lost", "失注")
    upload(form, "東京.csv", text.encode("cp932"))
    assert "“encoding” (cp932) for Japanese Excel" in form.about_file.value
    assert form.choices.more.selected_index == 0
    choose(form, encoding="cp932")
    assert f"スコア</td>{AUC}0.750" in evaluate(form, label="正解", pos_label="受注", score=("スコア",))


def test_the_separator_and_the_decimal_mark_can_be_chosen(form):
    upload(form, "spaces.txt", b"outcome score\nlost 1.100\nwon 1.300\nlost 1.600\nwon 900\n")
    assert "separated by spaces" in form.about_file.value
    choose(form, sep=" ")
    assert not evaluate(form) and "could mean" in form.message.value
    choose(form, decimal=".")
    assert f"{AUC}0.750" in press(form)


@pytest.mark.parametrize(
    "cover",
    [
        pd.DataFrame({"Read me": ["Scores for March"]}),
        pd.DataFrame({"By": ["Date", "Rows"], "Kim": ["May", 4]}),
        pd.DataFrame({"rev": [1, 2, 3], "by": ["Kim", "Kim", "Sato"]}),
    ],
)
def test_a_workbook_opens_past_its_cover_and_a_corrected_one_keeps_every_choice(form, cover):
    upload(form, "book.xlsx", workbook(cover=cover, train=TABLE, test=TABLE))
    assert chosen(form, "sheet", "label") == ["train", "outcome"] and "role=" not in form.about_file.value
    choose(form, sheet="test")
    evaluate(form, rule=("capacity",), capacity="2")
    upload(form, "book 2.xlsx", workbook(cover=cover, train=TABLE, test=TABLE.replace(0.3, 0.7)))
    result = press(form)
    assert "sheet &#39;test&#39;" in result and f"{AUC}1.000" in result and "capacity of 2 in 4" in result


def test_a_missing_score_is_shown_in_place_until_the_box_is_ticked(form):
    upload(form, "gap.csv", f"{BASE}won,\n".encode())
    assert not evaluate(form)
    assert "row 6 has no value" in form.message.value
    assert "use “leave out rows with missing values”." in form.message.value
    assert "Left out 1 of 5 rows" in evaluate(form, drop_missing=True)


def test_a_column_of_ids_is_refused_as_the_label(form):
    upload(form, "ids.csv", ("id,y\n" + "".join(f"{k},{k % 2}\n" for k in range(99))).encode())
    choose(form, label="id")
    assert "holds 99 different values" in form.about_file.value


@pytest.mark.parametrize("typed", ["2", "0.5", "0,5", "50%", " ２ "])
def test_a_capacity_is_a_number_or_a_share_however_it_is_typed(form, typed):
    choose(form, file="base.csv")
    assert "capacity of 2 in 4 cases" in evaluate(form, rule=("capacity",), capacity=typed)


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"score": ("outcome",)}, "“score columns” must name"),
        ({"rule": ("capacity",), "capacity": "many"}, "“capacity” holds “many”"),
        ({"rule": ("recall",), "recall": "90"}, "“recall, at least” must be from 0 to 1"),
        ({"rule": ("fp_cost", "fn_cost"), "fp_cost": "1", "fn_cost": "-1"}, "“cost of a miss” must be at least 0"),
    ],
)
def test_messages_speak_of_the_forms_own_controls(form, choices, message):
    choose(form, file="base.csv")
    assert not evaluate(form, **choices) and message in form.message.value


def test_the_drawn_report_has_the_forms_choices(form, tmp_path):
    choose(form, file="base.csv")
    evaluate(form, rule=("capacity",), capacity="1", lower_is_positive=("score",), prevalence="25%")
    assert "Saved the report" in save(form, "report")
    page = (tmp_path / "base_csv_report.html").read_text(encoding="utf-8")
    assert "prevalence that was given, 25%" in page and "A low “score”" in page and "capacity of 1" in page


def test_each_sheet_of_a_long_named_workbook_has_its_own_threshold_table(form, tmp_path):
    upload(
        form,
        "scores of the spring campaign " * 4 + ".xlsx",
        workbook(**{"a (1)": TABLE, "a-1": TABLE[1:], "a 1": TABLE[2:]}),
    )
    for sheet in ("a (1)", "a-1", "a 1"):
        choose(form, sheet=sheet)
        evaluate(form)
        save(form, "CSV")
    assert sorted(len(pd.read_csv(path)) for path in tmp_path.glob("[!.]*thresholds.csv")) == [2, 3, 4]


def test_each_score_has_its_own_direction_and_one_may_be_the_baseline(form, monkeypatch):
    asked, real = {}, form_module.evaluate
    monkeypatch.setattr(form_module, "evaluate", lambda data, **options: asked.update(options) or real(data, **options))
    upload(form, "two.csv", TABLE.assign(low=-TABLE["score"]).to_csv(index=False).encode())
    choose(form, score=("score", "low"), baseline="low")
    form.choices["lower_is_positive"].children[1].value = True
    assert evaluate(form, score=("score", "low")).count(f"{AUC}0.750") == 2
    assert (asked["lower_is_positive"], asked["baseline"]) == (("low",), "low")
    assert [box.value for box in form.choices["lower_is_positive"].children] == [False, True]


def test_the_header_row_can_be_chosen(form):
    upload(form, "two.csv", ("old,rows\n" + "".join(f"a,{row}\n" for row in range(9)) + BASE).encode())
    assert chosen(form, "label") != ["outcome"]
    choose(form, header="11")
    assert f"{AUC}0.750" in evaluate(form)


@pytest.mark.parametrize("wrong", ["", BASE, "name,age\nAnn,30\n"])
def test_what_a_wrong_upload_lacked_returns_with_the_corrected_one(form, wrong):
    right = TABLE.assign(w=[1, 3, 1, 1]).to_csv(index=False).encode()
    upload(form, "right.csv", right)
    before = evaluate(form, weight="w", prevalence="10%")
    upload(form, "wrong.csv", wrong.encode())
    assert 'role="alert"' in form.about_file.value
    press(form)
    upload(form, "right.csv", right)
    assert 'role="alert"' not in form.about_file.value
    assert press(form) == before != ""


def test_folded_options_do_not_follow_to_an_unrelated_file(form):
    upload(form, "first.csv", f"Title\n{BASE}".encode("utf-16"))
    choose(form, encoding="utf-16", header="2")
    assert evaluate(form, prevalence="10%", drop_missing=True)
    upload(form, "saved again.csv", BASE.encode())
    assert chosen(form, "encoding", "header", "prevalence") == ["utf-8-sig", "", "10%"]
    upload(form, "other.csv", BASE.replace("outcome,score", "ill,marker").encode())
    assert "“real prevalence”" in form.about_file.value
    assert evaluate(form, label="ill", score=("marker",))
    assert chosen(form, "prevalence", "drop_missing") == ["", False]
