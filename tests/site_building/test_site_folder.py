import pytest

from rocauc_helpers.files.writing import HIDDEN, write_file
from rocauc_teacher.site import site_folder
from rocauc_teacher.site.site_folder import check_folder, write_folder

OLD = {"index.html": b"old", "pictures/old.png": b"old"}
NEW = {"index.html": b"new", "pictures/new.png": b"new"}


@pytest.fixture
def site(tmp_path):
    write_folder(tmp_path / "site", OLD)
    return tmp_path / "site"


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(HIDDEN))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_new_site_replaces_the_old_and_leaves_other_files_even_a_report_of_ours(site):
    (site / "CNAME").write_bytes(b"mine")
    write_file(site / "report.html", b"mine")
    check_folder(site)
    assert write_folder(site, NEW) == []
    assert files_in(site) == NEW | {"CNAME": b"mine", "report.html": b"mine"}
    assert list(site.rglob("*old.png*")) == []


@pytest.mark.parametrize("name", OLD | NEW)
def test_someones_file_is_never_lost(site, name):
    (site / name).write_bytes(b"mine")
    said = write_folder(site, NEW)
    assert NEW.items() < files_in(site).items()
    assert b"mine" in files_in(site).values()
    assert len(said) == (name in NEW)


def test_the_site_of_an_earlier_release_is_refused_since_it_may_hold_a_students_work(tmp_path):
    (tmp_path / f"{HIDDEN}site.json").write_text("{}")
    (tmp_path / "20241234.html").touch()
    with pytest.raises(ValueError, match="earlier release"):
        check_folder(tmp_path)


def test_the_next_run_finishes_one_that_was_stopped(site, monkeypatch):
    def stop_after_the_picture(path, content, **options):
        write_file(path, content, **options)
        if path.suffix == ".png":
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(site_folder, "write_file", stop_after_the_picture)
        write_folder(site, NEW)
    check_folder(site)
    write_folder(site, {"index.html": b"newest"})
    assert files_in(site) == {"index.html": b"newest"}
