"""`rocauc report`: run a notebook and save its text and results, without its code, as one web page."""

from pathlib import Path

from nbconvert import HTMLExporter

from rocauc_helpers.files.course import language_of
from rocauc_helpers.files.writing import WEB_PAGE, check_writable, write_file
from rocauc_helpers.text import speaking, tr

from .outputs import needs_a_kernel, output_html
from .running import read_notebook, run_notebooks

LEAVE_OUT_TAG = "not-in-report"


def write_report(path: Path, output: Path) -> str:
    """Run the notebook at `path` in its own folder, write the page to `output`, and return what to tell the user."""
    check_writable(output, *WEB_PAGE)
    notebook = read_notebook(path)
    language = language_of(notebook)
    notebook.cells = [cell for cell in notebook.cells if LEAVE_OUT_TAG not in cell.metadata.get("tags", [])]
    run_notebooks({path: notebook})
    with speaking(language):
        for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
            cell.outputs = [shown for shown in cell.outputs if not needs_a_kernel(shown)]
            for shown in cell.outputs:
                if own := output_html(shown, cell):
                    shown.data = {"text/html": own}
    exporter = HTMLExporter(
        template_file=str(Path(__file__).with_name("theme") / "notebook.j2"),
        language_code=language,
        exclude_input=True,
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_anchor_links=True,
        embed_images=True,
    )
    exporter.log.setLevel("ERROR")  # It warns of every figure that has no alternative text.
    about = {"metadata": {"name": path.stem, "path": str(path.parent)}}
    page, _ = exporter.from_notebook_node(notebook, about)
    kept = write_file(output, page.encode())
    return "\n".join([tr("Wrote {file}", file=output), kept]).rstrip()
