import json
import os
import re
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from rocauc_teacher.site.notebook_page import write_report

EXPLORER = """
import io, base64, ipywidgets
picture = io.BytesIO()
plt.figure().savefig(picture)
plt.close()
still = {"image/png": base64.b64encode(picture.getvalue()).decode()}
display(ipywidgets.IntSlider()._repr_mimebundle_() | still, raw=True)
"""


def save(path, *cells, **metadata):
    path.parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells), metadata=metadata), path)
    return path


def rocauc_report(folder, *arguments, **environment):
    command = [sys.executable, "-m", "rocauc_helpers.cli", "report", *arguments]
    return subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A report made by a user whose own `python3` kernel and matplotlib backend would both spoil it."""
    folder = tmp_path_factory.mktemp("report")
    (folder / "kernels/python3").mkdir(parents=True)
    (folder / "kernels/python3/kernel.json").write_text(json.dumps({"argv": ["no-such-python"], "display_name": "x"}))
    notebook = save(
        folder / "work/analysis.ipynb",
        new_markdown_cell("# Our leads"),
        new_code_cell("secret_code = open('beside.txt', encoding='utf-8').read()\nsecret_code"),
        new_code_cell("import matplotlib.pyplot as plt\nplt.plot([0, 1]);"),
        new_code_cell(EXPLORER),
        new_code_cell("ipywidgets.FileUpload()"),
        new_code_cell("", outputs=[new_output("stream", text="stale output")]),
        new_markdown_cell("Only for students", metadata={"tags": ["not-in-report"]}),
        new_code_cell("1 / 0", metadata={"tags": ["not-in-report"]}),
        kernelspec={"name": "someone-elses", "display_name": "x"},
    )
    (folder / "work/beside.txt").write_text("受注 <b>", encoding="utf-8")
    (folder / "before").write_bytes(notebook.read_bytes())
    result = rocauc_report(folder, "work/analysis.ipynb", JUPYTER_PATH=str(folder), MPLBACKEND="agg")
    assert (result.returncode, result.stdout, result.stderr) == (0, "Wrote report.html\n", "")
    return folder


@pytest.fixture
def page(folder):
    return (folder / "report.html").read_text(encoding="utf-8")


def test_the_page_has_the_text_the_results_and_every_figure(page):
    assert "Our leads" in page
    assert "受注 &lt;b&gt;" in page
    assert len(re.findall(r'<img [^>]*src="data:image/png;base64,', page)) == 2


@pytest.mark.parametrize("text", ["secret_code", "Only for students", "FileUpload(", "IntSlider", "stale output"])
def test_the_page_has_no_code_tagged_cells_dead_controls_or_old_outputs(page, text):
    assert text not in page


def test_the_page_loads_nothing_from_elsewhere(page):
    assert not re.findall(r"<script|<link|@import|(?:src=|url\()[\"']?(?:https?:)?//", page)


def test_the_notebook_is_not_changed(folder):
    assert (folder / "work/analysis.ipynb").read_bytes() == (folder / "before").read_bytes()


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("raise ValueError('No such column.')", "ValueError: No such column."),
        ("__import__('os')._exit(1)", "Python crashed."),
    ],
)
def test_a_failing_cell_gives_a_short_message_and_no_report(tmp_path, code, cause):
    save(tmp_path / "a.ipynb", new_code_cell(f"x = 1\n{code}"))
    result = rocauc_report(tmp_path, "a.ipynb")
    assert result.returncode == 1
    assert result.stderr.endswith(f"rocauc report: a.ipynb stopped at the cell that begins `x = 1`\n{cause}\n")
    assert "Traceback" not in result.stderr
    assert not (tmp_path / "report.html").exists()


@pytest.mark.parametrize("content", [b"", b"label,score", b"[]", b"{}", b'{"nbformat": 4}', b"\xff\xfe"])
def test_a_file_that_is_no_notebook_is_refused(tmp_path, content):
    (tmp_path / "a.ipynb").write_bytes(content)
    with pytest.raises(ValueError, match="not a Jupyter notebook"):
        write_report(tmp_path / "a.ipynb", tmp_path / "report.html")


@pytest.mark.parametrize(("output", "message"), [("a.ipynb", "must end in .html"), ("no/a.html", "no folder")])
def test_a_bad_destination_is_refused(tmp_path, output, message):
    with pytest.raises((ValueError, OSError), match=message):
        write_report(save(tmp_path / "a.ipynb"), tmp_path / output)


def test_the_page_has_the_notebooks_language_and_the_message_has_the_commands(tmp_path, page):
    code = 'import PIL.Image, rocauc_helpers as rh\nrh.set_language("ja")\nPIL.Image.new("RGB", (4, 4))'
    assert write_report(save(tmp_path / "a.ipynb", new_code_cell(code)), tmp_path / "a.html").startswith("Wrote")
    japanese = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert '<html lang="ja">' in japanese
    assert 'alt="図"' in japanese
    assert '<html lang="en">' in page
