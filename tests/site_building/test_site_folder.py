import os

import pytest

from rocauc_teacher.site import site_folder
from rocauc_teacher.site.site_folder import RECORD, check_folder, write_folder

OLD = {"index.html": b"old", "pictures/old.png": b"old"}
NEW = {"index.html": b"new", "pictures/new.png": b"new"}


@pytest.fixture
def site(tmp_path):
    write_folder(tmp_path / "site", OLD)
    return tmp_path / "site"


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_new_site_replaces_the_old_and_leaves_other_files(site):
    (site / "CNAME").write_bytes(b"mine")
    check_folder(site)
    write_folder(site, NEW)
    assert files_in(site) == NEW | {"CNAME": b"mine"}


@pytest.mark.parametrize("name", OLD)
def test_an_edited_file_is_found_before_the_long_work(site, name):
    (site / name).write_bytes(b"mine")
    with pytest.raises(ValueError, match="may hold someone's work"):
        check_folder(site)


@pytest.mark.parametrize("name", OLD | NEW)
def test_someones_file_is_neither_replaced_nor_removed(site, name):
    (site / name).write_bytes(b"mine")
    with pytest.raises(ValueError, match="may hold someone's work"):
        write_folder(site, NEW)
    assert files_in(site) == OLD | {name: b"mine"}


@pytest.mark.parametrize("record", [b"", b"[]", b'{"index.html": 1}'])
def test_a_damaged_record_vouches_for_nothing(site, record):
    (site / RECORD).write_bytes(record)
    with pytest.raises(ValueError, match="no site of ours"):
        check_folder(site)


@pytest.mark.skipif(os.name == "nt", reason="Making a link needs special rights on Windows")
def test_nothing_is_written_through_a_link(site, tmp_path):
    (site / "pictures").rename(tmp_path / "elsewhere")
    (site / "pictures").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(ValueError, match="may hold someone's work"):
        write_folder(site, NEW)
    assert files_in(tmp_path / "elsewhere") == {"old.png": b"old"}


def test_the_next_run_finishes_one_that_was_stopped(site, monkeypatch):
    write_file = site_folder.write_file

    def stop_at_the_picture(path, content, **options):
        if path.suffix == ".png":
            raise KeyboardInterrupt
        write_file(path, content, **options)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(site_folder, "write_file", stop_at_the_picture)
        write_folder(site, NEW)
    check_folder(site)
    write_folder(site, {"index.html": b"newest"})
    assert files_in(site) == {"index.html": b"newest"}
