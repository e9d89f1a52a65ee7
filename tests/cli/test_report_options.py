import json

import pytest

from rocauc_helpers import cli


@pytest.fixture
def report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "leads.csv").write_text("y,a,b\n0,0.1,4\n1,0.3,3\n0,0.6,2\n1,0.9,1\n")

    def run(options):
        cli.main(["report", "leads.csv", "--label", "y", "--score", "a", "-o", "result.json", *options.split()])
        return json.loads((tmp_path / "result.json").read_text(encoding="utf-8"))

    return run


def test_a_repeated_score_adds_a_model(report):
    areas = report("--score b --lower-is-positive b --baseline a --header 1")["areas"]
    assert {row["model"]: row["roc_auc"] for row in areas} == {"a": 0.75, "b": 0.75}


def test_another_repeated_flag_is_refused(report):
    with pytest.raises(SystemExit, match="--by takes one value, but got site, sex"):
        report("--by site --by sex")


@pytest.mark.parametrize(("options", "threshold"), [("--capacity 100%", 0.1), ("--fp-cost 6 --fn-cost 5,000", 0.3)])
def test_numbers_are_read_as_people_type_them(report, options, threshold):
    assert report(options)["decision"][0]["threshold"] == threshold
