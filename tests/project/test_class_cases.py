import re
import subprocess
import sys

import nbformat
import pandas as pd
import pytest
from project.auditing import Audit

from rocauc_helpers.cli import main
from rocauc_teacher.project import class_cases

STUDENTS = ["S1001X", "S1002X", "S1003X"]


def project(folder, students, *options):
    roster = folder.with_suffix(".csv")
    roster.write_text("\n".join(["student id", *students]), encoding="utf-8")
    main(["project", str(roster), "-o", str(folder), *options])
    return folder


def files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    return project(tmp_path_factory.mktemp("class") / "project", STUDENTS, "--seed", str(2**127 + 5))


def test_the_key_names_the_faults_in_each_students_files(written, tmp_path):
    key = pd.read_csv(written / "key.csv", keep_default_na=False)
    assert list(key.student) == STUDENTS and any(key.faults)
    for student, faults in zip(key.student, key.faults, strict=True):
        for name, content in files(written / "hand_out" / student).items():
            (tmp_path / name).write_bytes(content)
        brief = nbformat.read(tmp_path / "audit.ipynb", 4).cells[0].source
        (tmp_path / "brief.md").write_text(brief, encoding="utf-8")
        assert set(Audit(tmp_path).findings()) == set(faults.split())


def test_a_student_gets_no_seed_fault_or_classmate(written):
    secrets = [(written / "seed.txt").read_text().strip(), *STUDENTS, "draw_case", "rocauc", ".ipynb"]
    secrets += " ".join(pd.read_csv(written / "key.csv").faults.dropna()).split()
    handed_out = files(written / "hand_out")
    assert set(handed_out) == {
        f"{id}/{name}" for id in STUDENTS for name in ("audit.ipynb", "test.csv", "training.csv")
    }
    assert not [secret for secret in secrets for content in handed_out.values() if secret.encode() in content]


def test_the_notebook_runs_without_this_package(written):
    own = written / "hand_out" / STUDENTS[0]
    notebook = nbformat.read(own / "audit.ipynb", 4)
    nbformat.validate(notebook)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    code = ["import sys; sys.modules['rocauc_helpers'] = None", *code, "print(len(training))"]
    assert subprocess.check_output([sys.executable, "-c", "\n".join(code)], cwd=own).strip() == b"10000"


def test_each_run_has_a_new_long_seed_which_repeats_a_case_whoever_else_is_listed(written, tmp_path):
    first = project(tmp_path / "first", STUDENTS[:1])
    seed = (first / "seed.txt").read_text().strip()
    again = project(tmp_path / "again", ["LATE1", STUDENTS[0].lower()], "--seed", seed)
    one, same, other = (files(folder / "hand_out" / STUDENTS[0]) for folder in (first, again, written))
    assert int(seed) > 2**90 and one == same and one["test.csv"] != other["test.csv"]


def test_an_earlier_key_is_never_replaced(written):
    before = files(written)
    with pytest.raises(SystemExit, match="hand_out"):
        project(written, STUDENTS)
    assert files(written) == before


def test_a_run_that_fails_leaves_nothing(tmp_path, monkeypatch):
    def full_disk(*_, **__):
        raise OSError("full")

    monkeypatch.setattr(class_cases, "render_page", full_disk)
    with pytest.raises(SystemExit, match="full"):
        project(tmp_path / "project", STUDENTS[:1])
    assert list((tmp_path / "project").iterdir()) == []


def test_odd_ids_stay_text_and_in_japanese_the_key_keeps_its_ids(tmp_path):
    folder = project(tmp_path / "project", ["00123", "1/../<B>2"], "--lang", "ja", "--seed", "1")
    assert {path.name for path in (folder / "hand_out").iterdir()} == {"00123", "1_..__B_2"}
    key, page = pd.read_csv(folder / "key.csv", dtype=str), (folder / "key.html").read_text(encoding="utf-8")
    assert key.student[0] == "'00123" and set(key.verdict) <= {"buy", "do not buy", "ask first"}
    assert 'lang="ja"' in page and "&lt;B&gt;" in page and "<B>" not in page
    assert re.search("[ぁ-ん]", (folder / "hand_out/00123/audit.ipynb").read_text(encoding="utf-8"))


@pytest.mark.parametrize("students", [[], ["A/1", "A:1"], [f"S{number}" for number in range(2001)]])
def test_a_roster_that_cannot_be_served_is_refused_before_any_writing(tmp_path, students):
    with pytest.raises(SystemExit, match="rocauc project: "):
        project(tmp_path / "project", students)
    assert not (tmp_path / "project").exists()
