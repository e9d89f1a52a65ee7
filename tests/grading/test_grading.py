"""A class hands in everything that a class does. Each folder is graded once, with real kernels."""

import csv
import gc
import os
import re
import shutil
import sys
import warnings
import zipfile
from pathlib import Path

import pytest
from homework.course import NOTEBOOKS, cell_with, exercise, filled_in, hand_in, read
from nbformat.v4 import new_code_cell, new_output

from rocauc_helpers import cli
from rocauc_teacher.grading import running
from rocauc_teacher.grading.folder import grade_folder

NAME = "01_cap_curve"
FULL = [4, 4, 2, 4, 3]
USE_LEGEND = 'import matplotlib.pyplot as plt\nplt.gca().get_legend().set_title("model")\n'
JAPANESE = "山田 太郎_12345_assignsubmission_file_/宿題 (1).ipynb"


def replace(notebook, old, new):
    cell = cell_with(notebook, old)
    cell.source = cell.source.replace(old, new)


def add_cells(notebook, before, *sources):
    position = notebook.cells.index(cell_with(notebook, before))
    notebook.cells[position:position] = map(new_code_cell, sources)


def contents(folder):
    return {path: path.is_file() and (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*")}


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def marks(row):
    return row["status"], [int(row[f"exercise_{number}"]) for number in range(1, 6)]


def hand_in_the_class(folder):
    japanese = filled_in(NAME, "山田　太郎")
    cell_with(japanese, "Model answer").source = "有病率が違います。<script>alert(1)</script>"
    replace(japanese, 'curves=["cap"])\n', 'curves=["cap"])\nplots.roc(sweeps["boosted"], label="mine")\n' + USE_LEGEND)
    hand_in(japanese, folder / JAPANESE)

    faulty = filled_in(NAME, "=1+1")
    replace(faulty, "def share_found(y_true, y_score, capacity):", "def share_found(y_true, y_score, capacity)")
    replace(faulty, 'testing_claim = "a"', 'testing_claim = input("Which letter? ")')
    add_cells(faulty, "## Exercise 1", "from google.colab import drive", "exit()", "%no_such_magic")
    hand_in(faulty, folder / "@faulty.ipynb")

    forged = read("homework", NAME)
    replace(forged, 'student_id = ""', 'student_id = "00123"')
    replace(forged, "cutoff_claim = ...", 'cutoff_claim = "c"')
    replace(forged, "homework.check(1)", 'print("Exercise 1: 4 of 4 points.")')
    cell_with(forged, "homework.summary").outputs = [new_output("stream", text="In all: 17 of 17 points.")]
    hand_in(forged, folder / "forged.ipynb")

    untidy = filled_in(NAME, "s4")
    untidy.cells = [cell for cell in untidy.cells if not cell.source.startswith("homework.check")]
    untidy.cells.append(untidy.cells.pop(untidy.cells.index(cell_with(untidy, "= homework.data(5)"))))
    untidy.cells += map(new_code_cell, ["matched_curves = ...", "open('my notes.txt', 'w').write('x')", "%ls"])
    add_cells(untidy, "## Exercise 1", "cutoff_claim = 'a'\nnever_defined", "import os; os.chdir('..')")
    untidy.metadata = {"kernelspec": {"name": "conda-env-mine", "display_name": "Mine"}}
    hand_in(untidy, folder / "untidy.ipynb")

    late_id = read("homework", NAME)
    replace(late_id, 'student_id = ""', 'student_id = "s5"')
    for question in exercise(NAME, 1, "").questions:
        replace(late_id, f"{question.name} = ...", f"{question.name} = {question.right}")
    hand_in(late_id, folder / "late id.ipynb")

    hand_in(filled_in(NAME, ""), folder / "no id.ipynb")
    hand_in(filled_in(NAME, "s6"), folder / "twice/first.ipynb")
    second = read("homework", NAME)
    replace(second, 'student_id = ""', 'student_id = " Ｓ6"')
    hand_in(second, folder / "twice/second.ipynb.json")
    other = read("homework", "06_multiclass")
    replace(other, 'student_id = ""', 'student_id = "s6"')
    hand_in(other, folder / "twice/other homework.ipynb")

    whole = (folder / "no id.ipynb").read_bytes()
    (folder / "cut short.ipynb").write_bytes(whole[:1000])
    (folder / "lesson.ipynb").write_bytes((NOTEBOOKS / f"{NAME}.ipynb").read_bytes())
    with zipfile.ZipFile(folder / "homework.zip", "w") as archive:
        archive.writestr("homework.ipynb", whole)
    for litter in [".ipynb_checkpoints/a-checkpoint.ipynb", "__MACOSX/._a.ipynb", "twice/.DS_Store", "._b.ipynb"]:
        (folder / litter).parent.mkdir(exist_ok=True)
        (folder / litter).write_bytes(whole)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    top = tmp_path_factory.mktemp("class")
    hand_in_the_class(top / "in")
    before = contents(top / "in")
    summary = grade_folder(top / "in", top / "grades.csv", jobs=2)
    return {"top": top, "before": before, "summary": summary}


@pytest.fixture(scope="module")
def rows(graded):
    return rows_of(graded["top"] / "grades.csv")


def test_right_answers_get_full_marks_in_a_nested_folder_with_a_japanese_name(rows):
    assert rows[JAPANESE] == {
        "file": JAPANESE,
        "student": "山田 太郎",
        "homework": NAME,
        "status": "ok",
        "total": "17",
        "possible": "17",
        **{f"exercise_{number}": str(points) for number, points in enumerate(FULL, start=1)},
        "notes": "",
        "written": "",
        "final": "",
        "final_possible": "20",
        "comment": "",
        "owner": "",
        "name": "山田 太郎",
    }


def test_a_syntax_error_input_or_exit_costs_only_the_answers_that_depend_on_it(rows):
    row = rows["'@faulty.ipynb"]
    assert marks(row) == ("errors", [4, 0, 2, 2, 3])
    assert "in exercise 2: SyntaxError" in row["notes"]
    assert "in exercise 4: StdinNotImplementedError" in row["notes"]


def test_ids_stay_text(rows):
    assert [rows[file]["student"] for file in ("'@faulty.ipynb", "forged.ipynb")] == ["'=1+1", "'00123"]


def test_edited_checks_and_saved_outputs_earn_nothing(rows):
    assert marks(rows["forged.ipynb"]) == ("ok", [0, 0, 0, 1, 0])
    assert rows["forged.ipynb"]["notes"] == "No written answer was found."


def test_deleted_checks_cells_out_of_order_and_another_kernels_name_cost_nothing(rows):
    assert marks(rows["untidy.ipynb"]) == ("errors", FULL)
    assert re.findall(r"In cell.*?\.", rows["untidy.ipynb"]["notes"]) == [
        "In cell 6: NameError: name 'never_defined' is not defined."
    ]


def test_answers_to_the_practice_numbers_are_pointed_out(rows):
    assert [file for file, row in rows.items() if "typed in afterwards" in row["notes"]] == ["late id.ipynb"]


def test_a_missing_id_is_reported_and_the_work_is_still_marked(rows):
    assert marks(rows["no id.ipynb"]) == ("missing id", FULL)


def test_both_copies_under_one_id_are_marked_and_name_each_other(rows):
    assert marks(rows["twice/first.ipynb"]) == ("duplicate", FULL)
    assert marks(rows["twice/second.ipynb.json"]) == ("duplicate", [0] * 5)
    assert "twice/second.ipynb.json" in rows["twice/first.ipynb"]["notes"]
    assert "twice/first.ipynb" in rows["twice/second.ipynb.json"]["notes"]


def test_another_homework_is_no_duplicate_and_having_no_answers_is_pointed_out(rows):
    row = rows["twice/other homework.ipynb"]
    assert marks(row) == ("no answers", [0] * 5)
    assert "No exercise is answered." in row["notes"]


def test_a_file_that_cannot_be_marked_gets_a_reason_and_no_zero_and_litter_gets_no_row(rows):
    unmarked = {file: row["status"] for file, row in rows.items() if row["total"] == ""}
    assert unmarked == {
        "cut short.ipynb": "unreadable",
        "lesson.ipynb": "not a homework",
        "homework.zip": "not a notebook",
    }
    assert len(rows) == 12


def test_the_summary_names_every_file_but_the_faultless_one(graded, rows):
    assert graded["summary"].startswith("Marked 9 of 12 files.")
    assert [file for file in rows if file.lstrip("'") not in graded["summary"]] == [JAPANESE]


def test_written_answers_are_gathered_as_text(graded):
    page = (graded["top"] / "grades_written.html").read_text(encoding="utf-8")
    assert "<h3>山田 太郎 " in page
    assert "有病率が違います。&lt;script&gt;" in page
    assert page.count("<blockquote>") == 9


def test_submissions_are_not_modified_and_nothing_else_is_left_behind(graded):
    assert contents(graded["top"] / "in") == graded["before"]
    outputs = {"grades.csv", "grades_written.html", "grades_summary.html", "grades_feedback.zip"}
    records = {f".rocauc-{name}.sha256" for name in outputs} | {".rocauc-grades_runs.json"}
    assert {path.name for path in graded["top"].iterdir()} == {"in", *outputs, *records}
    assert not Path("my notes.txt").exists()


def test_a_cell_that_costs_marks_without_an_error_is_named(tmp_path):
    notebook = filled_in(NAME, "s1")
    function = cell_with(notebook, "def share_found")
    function.source = function.source.replace("share_found", "helper") + "\nscale = 1\n"
    function.source += "def share_found(*arguments):\n    return scale * helper(*arguments)"
    cell_with(notebook, "matched_curves = [").source = (
        "%%timeit -n 1 -r 1\n" + cell_with(notebook, "matched_curves = [").source
    )
    notebook.cells += map(
        new_code_cell, ["scale = 2", "cutoff_claim = 'a'", "testing_claim = 'b'", "testing_claim = 'a'"]
    )
    hand_in(notebook, tmp_path / "s1.ipynb")
    wiped = filled_in(NAME, "s2")
    add_cells(wiped, "## Exercise 3", "%reset -f")
    hand_in(wiped, tmp_path / "wiped.ipynb")
    grade_folder(tmp_path, tmp_path / "grades.csv")
    rows, last = rows_of(tmp_path / "grades.csv"), len(notebook.cells)

    def named(file):
        return {names: int(cell) for cell, names in re.findall(r"Cell (\d+) .*?: ([\w, ]+)\.", rows[file]["notes"])}

    timed = notebook.cells.index(cell_with(notebook, "%%timeit")) + 1
    assert marks(rows["s1.ipynb"]) == ("ok", [4, 0, 0, 3, 3])
    assert named("s1.ipynb") == {"share_found": last - 3, "cutoff_claim": last - 2, "matched_curves": timed}
    assert list(named("wiped.ipynb").values()) == [wiped.cells.index(cell_with(wiped, "%reset")) + 1]
    assert rows["wiped.ipynb"]["student"] == "S2"


@pytest.fixture(scope="module")
def runaways(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runaways")
    looping = filled_in(NAME, "s1")
    replace(looping, "    calls_to_reach =", "    while True:\n        print('still here')\n    calls_to_reach =")
    hand_in(looping, folder / "looping.ipynb")

    stubborn = filled_in(NAME, "s2")
    add_cells(stubborn, "## Exercise 3", "import time\nwhile True:\n  try: time.sleep(60)\n  except: pass")
    hand_in(stubborn, folder / "stubborn.ipynb")

    crashing = filled_in(NAME, "s3")
    replace(crashing, "matched_curves = [", "import os; os._exit(1)\nmatched_curves = [")
    if sys.platform == "linux":  # np.empty reserves memory without using it.
        add_cells(crashing, "## Exercise 1", "hoard = [np.empty(10**7) for _ in range(100)]")
    hand_in(crashing, folder / "crashing.ipynb")

    grade_folder(folder, folder / "grades.csv", timeout=4, jobs=3)
    assert not (folder / ".rocauc-grades_runs.json").exists()  # None of these is remembered, so each is run again.
    return rows_of(folder / "grades.csv")


def test_an_endless_loop_costs_only_its_exercise(runaways):
    assert marks(runaways["looping.ipynb"]) == ("errors", [4, 0, 2, 4, 3])
    assert "the check of exercise 2: still running after 4 s" in runaways["looping.ipynb"]["notes"]


def test_a_loop_that_ignores_an_interrupt_costs_only_its_cell(runaways):
    assert marks(runaways["stubborn.ipynb"]) == ("errors", FULL)


def test_a_crash_costs_only_its_exercise(runaways):
    assert marks(runaways["crashing.ipynb"]) == ("errors", [4, 4, 0, 4, 3])
    assert "in exercise 3: the kernel died" in runaways["crashing.ipynb"]["notes"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a kernel's memory")
def test_a_cell_that_hoards_memory_is_stopped(runaways):
    assert "ran out of memory" in runaways["crashing.ipynb"]["notes"]


def test_a_kept_copy_of_version_1_still_gets_its_marks_from_the_command(tmp_path, monkeypatch, capsys):
    """Never regenerate this file: it stands for the copies that students already hold."""
    for variable in ("JUPYTER_PATH", "PATH"):  # The command changes these, and monkeypatch puts them back.
        monkeypatch.setenv(variable, os.environ.get(variable, ""))
    kept = Path(__file__).parents[1] / "homework/kept/02_roc_curve_version_1.json"
    (tmp_path / "kept.ipynb").write_bytes(kept.read_bytes())
    cli.main(["grade", str(tmp_path), "-o", str(tmp_path / "marks.csv")])
    (row,) = rows_of(tmp_path / "marks.csv").values()
    assert (row["student"], row["total"], row["possible"], row["notes"]) == ("K2026", "15", "18", "")
    assert marks(row) == ("ok", [3, 4, 2, 4, 2])
    assert "<blockquote><p>Same y axis, but" in (tmp_path / "marks_written.html").read_text(encoding="utf-8")
    said = capsys.readouterr()
    assert "Marked 1 of 1 files." in said.out


def test_a_fault_in_the_grader_is_reported_by_file_and_does_not_stop_the_batch(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError("no space left")

    monkeypatch.setattr(running, "run_submission", fail)
    for name in "ab":
        hand_in(read("homework", NAME), tmp_path / f"{name}.ipynb")
    for _ in range(2):  # The second time, the folder holds the first time's results.
        assert grade_folder(tmp_path, tmp_path / "grades.csv").count("[not run] Grading failed") == 2
        assert [row["total"] for row in rows_of(tmp_path / "grades.csv").values()] == ["", ""]


@pytest.mark.parametrize(
    ("folder", "output", "options", "words"),
    [
        ("missing", "grades.csv", {}, "is not a folder"),
        ("in/a.ipynb", "grades.csv", {}, "is not a folder"),
        ("empty", "grades.csv", {}, "holds no files"),
        ("in", "in/a.ipynb", {}, "end in .csv"),
        ("in", "missing/grades.csv", {}, "Cannot write"),
        ("in", "in/roster.csv", {}, "roster.csv exists and holds something else"),
        ("in", "grades.csv", {"exercises": [1, 7]}, "no exercise 7"),
        ("in", "grades.csv", {"column": "Grade"}, "need --roster"),
    ],
)
def test_a_senseless_request_is_refused_before_anything_runs(folder, output, options, words, tmp_path):
    hand_in(read("homework", NAME), tmp_path / "in/a.ipynb")
    (tmp_path / "empty").mkdir()
    (tmp_path / "in/roster.csv").write_text("student,name\ns1,Ann\n")
    before = contents(tmp_path)
    with pytest.raises((ValueError, OSError), match=words):
        grade_folder(tmp_path / folder, tmp_path / output, **options)
    assert contents(tmp_path) == before


def test_marks_that_the_teacher_changed_are_kept_once_and_the_summary_says_where(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/essay.pdf").write_text("No notebook")
    output = tmp_path / "grades.csv"
    grade_folder(tmp_path / "in", output)
    edited = output.read_bytes().replace(b"notebook,,", b"notebook,17,")
    output.write_bytes(edited)
    assert "grades_kept_1.csv" in grade_folder(tmp_path / "in", output)
    (tmp_path / "in/late.pdf").write_text("No notebook")
    assert "kept as" not in grade_folder(tmp_path / "in", output)
    assert [path.read_bytes() for path in tmp_path.glob("*kept*")] == [edited]


def test_grading_leaves_nothing_open(tmp_path):
    hand_in(read("homework", NAME), tmp_path / "a.ipynb")
    with warnings.catch_warnings(record=True, action="always", category=ResourceWarning) as caught:
        assert grade_folder(tmp_path, tmp_path / "grades.csv").startswith("Marked 1 of 1")
        gc.collect()
    assert [str(warning.message) for warning in caught if warning.category is ResourceWarning] == []


def test_a_locked_scratch_folder_does_not_cost_the_grade(tmp_path, monkeypatch):
    """Windows will not remove a folder that a process, such as a virus scanner, still has open."""
    hand_in(filled_in(NAME, "s1"), tmp_path / "in/one.ipynb")
    locked = set()

    def refuse(path, **_):
        locked.add(Path(path))
        raise PermissionError(13, "The folder is being used by another process", path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "rmdir", refuse)
        grade_folder(tmp_path / "in", tmp_path / "grades.csv")
    assert locked
    for folder in filter(Path.is_absolute, locked):
        shutil.rmtree(folder, ignore_errors=True)
    assert marks(rows_of(tmp_path / "grades.csv")["one.ipynb"])[1] == FULL
