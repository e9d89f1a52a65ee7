import io
import os
import sys
from pathlib import Path
from unittest import mock

import pytest

from rocauc_helpers import cli
from rocauc_helpers.cli import start


@pytest.fixture(autouse=True)
def apart(tmp_path, monkeypatch):
    (tmp_path / "source/solutions").mkdir(parents=True)
    (tmp_path / "source/lesson.ipynb").touch()
    (tmp_path / "source/solutions/answers.ipynb").touch()
    monkeypatch.setattr(start, "COURSE", tmp_path / "source")
    monkeypatch.chdir(tmp_path)
    with mock.patch.dict(os.environ):
        yield


@pytest.fixture
def launch():
    with mock.patch.object(start, "launch_jupyterlab") as launch:
        yield launch


@pytest.fixture
def grade_folder(monkeypatch):
    grading = mock.Mock()
    grading.grade_folder.return_value = "Graded 3."
    monkeypatch.setitem(sys.modules, "rocauc_teacher.grading.folder", grading)
    return grading.grade_folder


def test_no_launch_only_copies(launch, capsys):
    cli.main(["start", "--no-launch"])
    assert sorted(path.name for path in Path("rocauc-course").glob("[!.]*")) == ["lesson.ipynb"]
    assert "lesson.ipynb" in capsys.readouterr().out
    launch.assert_not_called()


def test_other_options_go_to_jupyterlab(launch):
    cli.main(["start", "--port", "9999", "--solutions", "mine", "--no-browser"])
    launch.assert_called_once_with(Path("mine"), ["--port", "9999", "--no-browser"])
    assert Path("mine/solutions/answers.ipynb").exists()


def test_a_mistyped_option_is_not_dropped_in_silence():
    with pytest.raises(SystemExit, match="--solution would go to JupyterLab"):
        cli.main(["start", "--no-launch", "--solution"])


def test_grade_passes_its_options_on_and_prints_the_summary(grade_folder, capsys):
    unset = dict.fromkeys(["roster", "encoding", "sheet", "column", "exercises"]) | {"trust_submissions": False}
    cli.main(["grade", "in"])
    grade_folder.assert_called_with(submissions=Path("in"), output=Path("grades.csv"), timeout=None, jobs=None, **unset)
    cli.main(["grade", "in", "-o", "out.csv", "--timeout", "2.5", "--jobs", "3"])
    grade_folder.assert_called_with(submissions=Path("in"), output=Path("out.csv"), timeout=2.5, jobs=3, **unset)
    assert capsys.readouterr().out == "Graded 3.\n" * 2
    cli.main(["grade", "in", "--exercises", "6, 1-3"])
    assert grade_folder.call_args.kwargs["exercises"] == [1, 2, 3, 6]


@pytest.mark.parametrize(
    "typed",
    ["--jobs 0", "--jobs two", "--timeout 0", "--timeout nan", "--exercises 3-1", "--exercises 0", "--port 9999"],
)
def test_grade_refuses_a_senseless_option(typed, grade_folder, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["grade", "in", *typed.split()])
    assert typed.split()[0] in capsys.readouterr().err.splitlines()[-1]
    grade_folder.assert_not_called()


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (ValueError("No notebooks in in."), "rocauc grade: No notebooks in in."),
        (PermissionError(13, "Permission denied", "grades.csv"), "rocauc grade: grades.csv: Permission denied"),
    ],
)
def test_an_error_is_one_message_and_a_failing_exit(error, message, grade_folder):
    grade_folder.side_effect = error
    with pytest.raises(SystemExit) as stopped:
        cli.main(["grade", "in"])
    assert stopped.value.code == message


def test_a_name_outside_the_code_page_does_not_end_the_command(monkeypatch):
    redirected = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", redirected)
    cli.main(["start", "José講", "--no-launch"])
    assert r"José\u8b1b" in redirected.buffer.getvalue().decode("cp1252")


@pytest.mark.parametrize("command", ["start", "grade", "term", "report", "site"])
def test_help_is_in_the_chosen_language_and_otherwise_english_whatever_the_locale(command, capsys, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ja_JP")
    for arguments in ([command, "--help", "--lang", "ja"], ["--lang=ja", command, "-h"], [command, "--help"]):
        with pytest.raises(SystemExit, match="0"):
            cli.main(arguments)
    said = capsys.readouterr().out
    assert said.count(f"使い方：rocauc {command}") == 2
    assert said[said.index("usage: ") :].isascii()


def test_a_refusal_is_in_the_chosen_language(capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["grade", "--lang", "ja"])
    assert capsys.readouterr().err.endswith("エラー：次の引数が必要です：SUBMISSIONS\n")
    with pytest.raises(SystemExit, match="2"):
        cli.main(["start", "--lang", "jp"])
    assert "invalid choice: 'jp'" in capsys.readouterr().err


def test_each_language_is_copied_to_a_folder_of_its_own(launch, capsys):
    Path("source/ja/solutions").mkdir(parents=True)
    for name in ("lesson.ipynb", "solutions/answers.ipynb"):
        Path("source/ja", name).write_text("nihongo")
    cli.main(["start"])
    cli.main(["start", "--lang", "ja", "--port", "9999"])
    launch.assert_called_with(Path("rocauc-course-ja"), ["--port", "9999"])
    copies = {path.as_posix(): path.read_text() for path in Path().glob("rocauc-*/**/*.ipynb")}
    assert copies == {"rocauc-course/lesson.ipynb": "", "rocauc-course-ja/lesson.ipynb": "nihongo"}
    assert "コピーしました" in capsys.readouterr().out
