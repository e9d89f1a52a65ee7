from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import average_precision_score, roc_auc_score

from rocauc_helpers.datasets import bundled

MANUAL = (Path(__file__).parents[2] / "docs" / "data.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("source", "options"),
    [
        *[("bank_marketing", {"model": name}) for name in ("logistic", "boosted", "with_duration")],
        *[("breast_cancer", {"feature": name}) for name in ("mean texture", "concave points error", "worst symmetry")],
        ("abalone", {}),
    ],
)
def test_each_source_has_the_figures_in_the_manual(source, options):
    y_true, y_score = getattr(bundled, source)(**options)
    assert (y_true.dtype, y_score.dtype, y_score.shape) == (bool, float, y_true.shape)

    arguments = "".join(f'{option}="{name}"' for option, name in options.items())
    (row,) = [line for line in MANUAL.splitlines() if line.startswith(f"| `{source}({arguments})`")]
    areas = f"{roc_auc_score(y_true, y_score):.3f} | {average_precision_score(y_true, y_score):.3f}"
    assert row.endswith(f"| {len(y_true):,} | {y_true.sum()} | {areas} |")


def test_breast_cancer_is_scikit_learns_with_malignant_as_true():
    original = load_breast_cancer(as_frame=True)
    features = ["worst symmetry", "mean texture", "concave points error"]
    y_true, y_score = bundled.breast_cancer(feature=features)
    np.testing.assert_array_equal(y_true, original.target_names[original.target] == "malignant")
    np.testing.assert_array_equal(y_score, original.data[features])


def test_a_list_of_one_name_still_gives_a_column():
    assert bundled.bank_marketing(model=["boosted"])[1].shape == (4521, 1)


@pytest.mark.parametrize("source", [bundled.bank_marketing, bundled.abalone])
def test_rounding_made_no_ties_in_the_logistic_scores(source):
    _, y_score = source()
    assert len(set(y_score)) == len(y_score)


def test_changing_the_arrays_does_not_change_the_next_call():
    y_true, y_score = bundled.abalone()
    y_true[:], y_score[:] = False, 0
    assert all(array.any() for array in bundled.abalone())


@pytest.mark.parametrize("source", [bundled.bank_clients, bundled.bank_dates, lambda: bundled.penguins()[1]])
def test_changing_a_table_does_not_change_the_next_call(source):
    table, before = source(), source().copy()
    table.iloc[0] = table.iloc[-1]
    assert not table.equals(before) and source().equals(before)


def test_a_table_is_read_only_once(monkeypatch):
    bundled.abalone()
    monkeypatch.delattr("pandas.read_csv")
    assert bundled.abalone()[0].sum() == 62


@pytest.mark.parametrize("name", ["forest", "subscribed", ["logistic", "forest"], [], None, 1])
def test_an_unknown_name_lists_the_choices(name):
    with pytest.raises(ValueError, match="'logistic'.*'boosted'.*'with_duration'"):
        bundled.bank_marketing(model=name)


def test_penguins_have_a_probability_for_each_species():
    species, probabilities = bundled.penguins()
    assert {name: (species == name).sum() for name in probabilities} == {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}
    np.testing.assert_allclose(probabilities.sum(axis=1), 1, atol=1e-8)
    assert roc_auc_score(species, probabilities, multi_class="ovr") == pytest.approx(0.91, abs=0.005)
