import numpy as np
import pandas as pd
from playwright.sync_api import expect
from sklearn.metrics import roc_auc_score

WAIT = {"timeout": 150_000}


def upload(page, form, path):
    with page.expect_file_chooser() as chooser:
        form.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)


def test_a_25_mb_upload_is_evaluated_and_a_japanese_file_replaces_it(run_notebook, tmp_path):
    random = np.random.RandomState(0)
    won = random.rand(200_000) < 0.02
    large = pd.DataFrame({"outcome": np.where(won, "won", "lost"), "score": random.normal(won), "note": "x" * 110})
    large.to_csv(tmp_path / "large.csv", index=False)
    assert (tmp_path / "large.csv").stat().st_size > 25 * 2**20
    (tmp_path / "東京.csv").write_text("正解,スコア\n失注,0.1\n受注,0.3\n失注,0.6\n受注,0.9\n", encoding="cp932")

    page = run_notebook("09_your_own_data.ipynb")
    form = page.locator(".rocauc-form")
    first_auc = form.locator("table").first.locator("td").nth(1)

    upload(page, form, tmp_path / "large.csv")
    expect(form).to_contain_text("large.csv has 200,000 rows", **WAIT)
    form.get_by_label("positive class").select_option("won")
    form.get_by_label("score columns").select_option("score")
    form.get_by_role("button", name="Evaluate").click()
    expect(first_auc).to_contain_text(f"{roc_auc_score(won, large['score']):.3f}", **WAIT)
    expect(form).to_contain_text("Evaluation of large.csv")
    expect(form.locator(".rocauc-still img").first).to_be_visible(**WAIT)
    for picture in form.locator("img").all():
        expect(picture).not_to_have_js_property("naturalWidth", 0, **WAIT)
    expect(form.locator(".jupyter-widgets-error-widget")).to_have_count(0)

    upload(page, form, tmp_path / "東京.csv")
    expect(form.get_by_role("alert")).to_contain_text("東京.csv: the text is not in the encoding", **WAIT)
    expect(form).not_to_contain_text("large.csv")
    form.get_by_label("encoding").select_option("cp932 (Japanese Excel)")
    form.get_by_label("positive class").select_option("受注")
    form.get_by_label("score columns").select_option("スコア")
    form.get_by_role("button", name="Evaluate").click()
    expect(first_auc).to_have_text("0.750", **WAIT)
    expect(form).to_contain_text("Evaluation of 東京.csv")
