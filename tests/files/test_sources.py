import io

import ipywidgets
import pytest
from spreadsheets import upload

from rocauc_helpers.datasets import read_table
from rocauc_helpers.files import sources

TEXT = "y,s\n0,0.1\n1,0.3\n"


def test_paths_uploads_and_open_files_give_the_same_table(tmp_path):
    path = tmp_path / "leads.csv"
    path.write_text(TEXT)
    widget = ipywidgets.FileUpload()
    widget.set_state({"value": [upload(TEXT) | {"type": "text/csv", "size": len(TEXT), "last_modified": 0}]})
    with path.open("rb") as file:
        for source in [path, str(path), widget.value, widget.value[0], file, file]:
            table = read_table(source)
            assert table.to_dict("list") == {"y": [0, 1], "s": [0.1, 0.3]}


@pytest.mark.parametrize(
    ("source", "error", "message"),
    [
        ("absent.csv", FileNotFoundError, "no file 'absent.csv'"),
        ((), ValueError, "holds 0 files"),
        ((upload(TEXT), upload(TEXT)), ValueError, "holds 2 files"),
        (io.StringIO(TEXT), TypeError, "opened with 'rb'"),
    ],
)
def test_what_is_not_one_file_is_refused(source, error, message):
    with pytest.raises(error, match=message):
        read_table(source)


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    path = tmp_path / "leads.csv"
    path.write_bytes(TEXT.encode())
    monkeypatch.setattr(sources, "MAX_BYTES", 15)
    for source in [path, upload(TEXT), io.BytesIO(TEXT.encode())]:
        with pytest.raises(ValueError, match=r"holds 16 bytes, and the limit is 15.*Sweep\.from_counts"):
            read_table(source)
