import re
from html import unescape

import numpy as np
import pandas as pd
import pytest
from evaluation.tables import sample

from rocauc_helpers.evaluation import evaluate
from rocauc_helpers.evaluation import form as form_module
from rocauc_helpers.text.languages import speaking

CASES = sample(60, 120)
TABLE = pd.DataFrame(
    {
        "結果": np.where(CASES["y"], "受注", "失注"),
        "新": CASES["s"],
        "旧": sample(60, 120, shift=0.5, seed=1)["s"],
        "地域": ["東", "西", None] * 60,
    }
)
COLUMNS = {"label": "結果", "score": ["新", "旧"], "pos_label": "受注"}
RULES = [{}, {"capacity": 40}, {"recall": 0.8}, {"max_fpr": 0.1}, {"fp_cost": 3, "fn_cost": 7}, {"threshold": 0.5}]


def english_words(text):
    return set(re.findall(r"[A-Za-z]*[a-z]{2,}", text)) - {"DeLong", "JavaScript"}


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_the_advice_has_the_same_numbers_and_no_english(rule):
    def said():
        result = evaluate(TABLE, **COLUMNS, **rule)
        return " ".join([result.recommendation, *result.cautions])

    english = said()
    with speaking("ja"):
        japanese = said()
    number = re.compile(r"[+-]?\d+(?:[.,]\d+)*%?")
    assert sorted(number.findall(japanese)) == sorted(number.findall(english))
    assert not english_words(japanese)


def test_an_earlier_result_follows_the_language_but_its_frames_do_not(tmp_path):
    result = evaluate(TABLE.assign(新=TABLE["新"][1:]), **COLUMNS, by="地域", capacity=40, drop_missing=True)
    groups = result.groups
    with speaking("ja"):
        result.save_report(tmp_path / "report.html")
        assert result.groups.equals(groups) and "(missing)" in set(groups["group"])
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert '<html lang="ja">' in page and "180 行中 1 行を除外" in page and "<small>（" in page
    words = unescape(re.sub(r"(?s)<(style|script).*?</\1>|<[^>]*>", " ", page))
    assert not english_words(re.sub("rocauc|オプションは .* です。", "", words))  # Those are as typed in code.
    assert result.cautions[0].startswith("Left out 1 of 180 rows")


def test_the_form_names_its_own_controls_in_a_complaint(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    TABLE.assign(新=TABLE["新"][1:]).to_csv("見込み客.csv", index=False, encoding="cp932")
    with speaking("ja"):
        form = form_module.form()
        form.choices["file"].value = "見込み客.csv"
        assert "「文字コード」" in form.about_file.value
        for name, value in {"encoding": "cp932", **COLUMNS, "score": ("新",)}.items():
            form.choices[name].value = value
        form.run.click()
    assert "「欠損値のある行を除外」" in form.message.value
    assert not english_words(" ".join(control.description for control in form.choices.values()))
    assert not english_words(" ".join(label for label, _ in form.choices["rule"].options))
