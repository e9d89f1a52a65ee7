"""An independent audit finds the faults that were planted and no others. ROCAUC_CASES=500 tries more cases."""

import os
import re

import numpy as np
import pandas as pd
import pytest
from project.auditing import Audit, wilson
from sklearn.metrics import roc_auc_score

from rocauc_helpers.project import draw_case
from rocauc_helpers.project.case import VERDICTS
from rocauc_helpers.project.catalogue import FAULTS, draw_faults
from rocauc_helpers.text.languages import speaking, tr

REASONS = "The recall on new units is far below the bar."


@pytest.fixture(scope="module")
def audited(tmp_path_factory):
    """Each case's number, its answer and its audit."""
    folder, cases = tmp_path_factory.mktemp("case"), []
    for number in range(int(os.environ.get("ROCAUC_CASES", 24))):
        case = draw_case(number)
        case.save(folder)
        cases.append((number, case._simulation, Audit(folder)))
    return cases


def test_the_cases_cover_every_fault_and_trade(audited):
    assert {fault.id for _, case, _ in audited for fault in case.faults} == {fault.id for fault in FAULTS}
    assert {len(case.faults) for _, case, _ in audited} == {0, 1, 2}
    assert len({case.buyer.trade for _, case, _ in audited}) == 4


def test_an_audit_finds_each_fault_and_no_other_and_each_breaks_the_bar(audited):
    for number, case, audit in audited:
        found = audit.findings()
        assert set(found) == {fault.id for fault in case.faults}, number
        for fault, (measure, value) in found.items():
            assert not audit.clears(measure, value), (number, fault)
            assert any(name == measure and not audit.clears(name, then) for (name, _), then in case.next_year.items())
            if fault != "few_positives":  # Each site's capacity can end on either side of one row.
                assert case.recounts[fault].result.estimate == pytest.approx(value, abs=0.02), (number, fault)


def test_the_vendors_figures_are_true_of_the_files_and_clear_the_bar(audited):
    for number, _, audit in audited:
        claim, counts = audit.brief.claim, audit.as_the_vendor_counts()
        assert claim["auc"] == pytest.approx(roc_auc_score(audit.test.outcome, audit.test.score), abs=0.0006)
        for measure in audit.brief.bar:
            hits, cases = counts[measure]  # A share of the file can end on either side of one row.
            assert claim[measure] == pytest.approx(hits / cases, abs=0.0006 + 1.1 / cases), number
            assert audit.clears(measure, claim[measure])


def test_a_sound_case_clears_the_bar_with_its_intervals_and_next_year(audited):
    for number, case, audit in audited:
        if not case.faults:
            alarms = audit.brief.alarms
            rates = [(alarms, audit.count(audit.test)[alarms]), *(("recall", each) for each in audit.by_group())]
            assert all(audit.clears(measure, end) for measure, counts in rates for end in wilson(*counts)), number
            assert all(audit.clears(measure, value) for (measure, _), value in case.next_year.items())


def test_cases_of_a_trade_differ_only_in_their_figures(audited):
    shapes = {
        (case.buyer.trade, re.sub(r"\d[\d.]*", "", case.text("brief")), tuple(audit.test), tuple(audit.training))
        for _, case, audit in audited
    }
    assert len(shapes) == 4


def test_one_case_in_five_is_sound():
    random = np.random.RandomState(0)
    assert np.mean([not draw_faults(random)[1] for _ in range(2000)]) == pytest.approx(0.2, abs=0.03)


@pytest.mark.parametrize("number", [-1, 10**30, np.int64(7)])
def test_a_number_gives_the_same_files_in_any_language(number):
    with speaking("ja"):
        again = draw_case(int(number))
    pd.testing.assert_frame_equal(draw_case(number).tables["test"], again.tables["test"])


def test_a_random_case_shows_its_number():
    case = draw_case()
    assert f"draw_case({case.number})" in case._repr_html_()
    assert repr(draw_case(case.number)) == repr(case)


def test_a_number_must_be_whole():
    with pytest.raises(ValueError, match="1.5"):
        draw_case(1.5)


def test_saving_writes_the_tables_and_keeps_edited_files(tmp_path):
    case = draw_case(1)
    (tmp_path / "brief.md").write_text("my notes")
    scores = case.tables["test"].pop("score")  # What a learner does to the tables does not reach the files.
    assert "brief_kept_1.md" in case.save(tmp_path)
    assert (tmp_path / "brief_kept_1.md").read_text() == "my notes"
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "test.csv"), case.tables["test"].assign(score=scores))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_answer_comes_only_after_a_verdict_with_reasons(audited, language):
    number, answer, _ = next(each for each in audited if len(each[1].faults) == 2)
    case, lessons = draw_case(number), [fault.lesson for fault in answer.faults]
    with speaking(language):
        too_early = [(), (..., ...), ("maybe", REASONS), ("buy",), ("buy", "." * 50), ("buy", None)]
        for shown in [case, *(case.reveal(*given) for given in too_early)]:
            assert ".ipynb" not in repr(shown) and "<table" not in shown._repr_html_()
        for verdict in [" Do not  buy. ", *map(tr, VERDICTS)]:
            shown = case.reveal(verdict, reasons=REASONS)._repr_html_()
            assert "<table" in shown and "**" not in shown and all(lesson in shown for lesson in lessons)
