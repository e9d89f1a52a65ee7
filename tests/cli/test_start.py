import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from rocauc_helpers.cli import start
from rocauc_helpers.files.shipped import NOTED
from rocauc_helpers.text.languages import speaking

FOR_LEARNERS = {"00_start_here.ipynb", "worksheet.pdf", "data/例.csv", "homework/01.ipynb", "glossary.md"}
CLUTTER = {".ipynb_checkpoints/00.ipynb", "homework/.ipynb_checkpoints/01.ipynb", "__pycache__/a.pyc", ".DS_Store"}


@pytest.fixture
def course(tmp_path, monkeypatch):
    source = tmp_path / ".hidden" / "solutions" / "notebooks"  # Names above the course must not count.
    for name in FOR_LEARNERS | CLUTTER | {"solutions/01.ipynb"}:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_bytes(name.encode())
    monkeypatch.setattr(start, "COURSE", source)
    return source


@pytest.fixture
def folder(course, tmp_path):
    return tmp_path / "my work" / "授業"


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()} - {NOTED}


def listed(said):
    """The names under each heading of the message."""
    return [names.split() for names in re.findall(r"(?:\n  .+)+", said)]


def test_everything_is_copied_but_solutions_and_clutter(folder):
    said = start.copy_course(folder, solutions=False)
    assert files_in(folder) == FOR_LEARNERS
    assert all((folder / name).read_bytes() == name.encode() for name in FOR_LEARNERS)
    assert list(map(set, listed(said))) == [FOR_LEARNERS]


def test_solutions_are_added_on_request(folder):
    start.copy_course(folder, solutions=False)
    said = start.copy_course(folder, solutions=True)
    assert files_in(folder) == FOR_LEARNERS | {"solutions/01.ipynb"}
    assert listed(said) == [["solutions/01.ipynb"]]


def test_a_learners_work_is_kept_and_a_deleted_file_comes_back(folder):
    start.copy_course(folder, solutions=False)
    (folder / "homework/01.ipynb").write_text("my answers")
    (folder / "worksheet.pdf").unlink()
    said = start.copy_course(folder, solutions=False)
    assert (folder / "homework/01.ipynb").read_text() == "my answers"
    assert files_in(folder) == FOR_LEARNERS
    assert listed(said) == [["worksheet.pdf"]]


def save(path, *sources, **more):
    nbformat.write(new_notebook(cells=[new_code_cell(source, **more) for source in sources]), path)


def test_a_later_release_replaces_a_lesson_that_was_only_run_and_names_the_others_that_it_changed(course, folder):
    changed = ["edited.ipynb", "homework/blank.ipynb", "run.ipynb", "tagged.ipynb"]
    for name in (*changed, "same.ipynb"):
        save(course / name, "one", "false")
    start.copy_course(folder, solutions=False)
    save(folder / "run.ipynb", "one", "false", "", outputs=[new_output("stream", text="my results")])
    save(folder / "tagged.ipynb", "one", "false", metadata={"slideshow": {"slide_type": "skip"}})
    for name in ("edited.ipynb", "same.ipynb"):
        save(folder / name, "one", "false", "mine")
    before = {name: (folder / name).read_bytes() for name in (*changed, "same.ipynb")}
    for name in changed:
        save(course / name, "one", "true", "new")
    save(course / "tagged.ipynb", "one", "false", "new")

    replaced, outdated = listed(start.copy_course(folder, solutions=False))
    assert (replaced, outdated) == (["run.ipynb"], ["edited.ipynb", "homework/blank.ipynb", "tagged.ipynb"])
    assert (folder / "run.ipynb").read_bytes() == (course / "run.ipynb").read_bytes()
    assert next(folder.glob("replaced/*/run.ipynb")).read_bytes() == before.pop("run.ipynb")
    assert {name: (folder / name).read_bytes() for name in before} == before
    (folder / "edited.ipynb").rename(folder / "my copy.ipynb")
    assert listed(start.copy_course(folder, solutions=False)) == [["edited.ipynb"], outdated[1:]]


@pytest.mark.parametrize("note", ["", "[]", '{"en/00_start_here.ipynb": 1}'])
def test_a_damaged_note_vouches_for_nothing(course, folder, note):
    start.copy_course(folder, solutions=False)
    (folder / NOTED).write_text(note)
    (course / "worksheet.pdf").write_text("new")
    start.copy_course(folder, solutions=False)
    assert (folder / "worksheet.pdf").read_text() == "worksheet.pdf"


@pytest.mark.parametrize(("release", "language"), [("0754bcb", "en"), ("3cb33e3", "en"), ("3cb33e3", "ja")])
def test_a_folder_from_a_release_that_left_no_note_is_brought_up_to_date(tmp_path, monkeypatch, release, language):
    tree = f"{release}:notebooks/{language}".removesuffix("/en")
    command = ["git", "archive", "-o", tmp_path / "old.zip", tree]
    if not shutil.which("git") or subprocess.call(command, cwd=start.COURSE.parent, stderr=subprocess.DEVNULL):
        pytest.skip("This copy of the project has no history.")
    folder, newer = tmp_path / "mine", start.edition(language, tmp_path / "newer")
    shutil.unpack_archive(tmp_path / "old.zip", folder)
    lessons = sorted(path.name for path in folder.glob("*.ipynb"))
    newer.mkdir(parents=True)
    for name in lessons:
        save(newer / name, "corrected")
    edited = nbformat.read(folder / lessons[3], 4)
    edited.cells[0].source += " My note."
    nbformat.write(edited, folder / lessons[3])
    monkeypatch.setattr(start, "COURSE", tmp_path / "newer")
    with speaking(language):
        said = start.copy_course(folder, solutions=False)
    assert listed(said) == [lessons[:3] + lessons[4:], [lessons[3]]]


@pytest.mark.skipif(os.name == "nt", reason="Windows needs special rights for links")
def test_a_link_to_an_unplugged_drive_is_kept(folder):
    folder.mkdir(parents=True)
    (folder / "worksheet.pdf").symlink_to(folder / "nowhere")
    start.copy_course(folder, solutions=False)
    assert (folder / "worksheet.pdf").is_symlink()


def test_copies_of_a_read_only_install_can_be_edited(course, folder):
    (course / "00_start_here.ipynb").chmod(0o444)
    start.copy_course(folder, solutions=False)
    assert (folder / "00_start_here.ipynb").stat().st_mode & 0o200


def test_a_copy_cut_short_is_made_again(folder, monkeypatch):
    def run_out_of_space(_):
        raise OSError("No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="00_start_here.ipynb: No space"):
        patch.setattr(os, "fsync", run_out_of_space)
        start.copy_course(folder, solutions=False)
    start.copy_course(folder, solutions=False)
    assert files_in(folder) == FOR_LEARNERS


def test_a_file_or_a_place_inside_the_course_is_refused(course, tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(ValueError, match="is a file"):
        start.copy_course(tmp_path / "notes.txt", solutions=False)
    with pytest.raises(ValueError, match="inside the course's own folder"):
        start.copy_course(course / "mine", solutions=False)


def test_a_copy_in_another_language_is_named_and_left_alone_but_one_changed_notebook_does_not_count(course, folder):
    english, japanese = (
        json.dumps({"cells": [{"cell_type": "code", "source": code}]}) for code in ("", 'rh.set_language("ja")')
    )
    (course / "ja").mkdir()
    for name in ("a.ipynb", "b.ipynb", "c.ipynb"):
        (course / name).write_text(english)
        (course / "ja" / name).write_text(japanese)
    (course / "ja/only here.csv").touch()
    start.copy_course(folder, solutions=False)
    (folder / "a.ipynb").write_text(japanese)
    assert listed(start.copy_course(folder, solutions=False)) == []
    with speaking("ja"):
        with pytest.raises(ValueError, match="別の言語（English）.*--lang en"):
            start.copy_course(folder, solutions=False)
        start.copy_course(folder.with_name("other"), solutions=False)
    assert not (folder / "only here.csv").exists()
    with pytest.raises(ValueError, match="another language .日本語.*--lang ja"):
        start.copy_course(folder.with_name("other"), solutions=False)


@pytest.mark.parametrize(
    ("typed", "expected_folder", "options"),
    [
        ("", "rocauc-course", ""),
        ("mine", "mine", ""),
        ("--port 9999", "rocauc-course", "--port 9999"),
        ("--port 9999 mine", "mine", "--port 9999"),
        ("--port=9999 mine", "mine", "--port=9999"),
        ("mine --port 9999", "mine", "--port 9999"),
        ("--no-browser mine --ServerApp.port 9999", "mine", "--no-browser --ServerApp.port 9999"),
        ("-y mine", "mine", "-y"),
    ],
)
def test_an_options_value_is_not_taken_for_the_folder(typed, expected_folder, options):
    assert start.split_folder(typed.split()) == (Path(expected_folder), options.split())


def test_two_folders_are_refused():
    with pytest.raises(ValueError, match="quotes around a name that has spaces"):
        start.split_folder(["my", "course"])


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ([], 256 * 2**20),
        (["--ServerApp.tornado_settings={'websocket_max_message_size': 1234}"], 1234),
        (["--ServerApp.tornado_settings={'compress_response': True}"], 256 * 2**20),
    ],
)
def test_the_upload_limit_is_raised_unless_the_user_sets_it(tmp_path, options, limit):
    show_instead_of_serving = (
        "import pathlib, sys, jupyter_server.serverapp as jupyter, rocauc_helpers.cli.start as start\n"
        "jupyter.ServerApp.start = lambda server: print(server.web_app.settings['websocket_max_message_size'])\n"
        "start.launch_jupyterlab(pathlib.Path(), sys.argv[1:])"
    )
    apart = os.environ | {"JUPYTER_CONFIG_DIR": str(tmp_path), "JUPYTER_DATA_DIR": str(tmp_path)}
    command = [sys.executable, "-c", show_instead_of_serving, *options]
    assert int(subprocess.check_output(command, cwd=tmp_path, env=apart)) == limit
