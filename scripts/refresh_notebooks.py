"""Run notebooks and save them as they are committed: with outputs and stills, and with nothing that needs a kernel.

python scripts/refresh_notebooks.py                         # the lessons and the lecture
python scripts/refresh_notebooks.py notebooks/03_auc.ipynb
"""

import sys
import time
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from rocauc_helpers.files.notebook_outputs import keep_stills
from rocauc_helpers.files.writing import write_file
from rocauc_teacher.site.running import read_notebook, run_notebooks

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def finished_pictures(notebook: NotebookNode) -> list[tuple[NotebookNode, NotebookNode]]:
    """Each question whose answer shows the next cell's explorer with its slider moved, and a cell that draws that.

    The still under such a question gives nothing away, so without this GitHub's reader would never see the result.
    """
    found, count = [], 0
    for cell in notebook.cells:
        count += cell.cell_type == "code"
        if stops := cell.metadata.get("finished"):
            explorer = f"Out[{count + 1}]"
            code = f"{explorer}.scene.update(**{dict(stops)}); type({explorer}.still)({explorer}.figure, '')"
            found.append((cell, nbformat.v4.new_code_cell(code)))
    return found


def refresh(path: Path) -> None:
    """Run one notebook in its own folder, and save it."""
    notebook = read_notebook(path)
    finished = finished_pictures(notebook)
    notebook.cells += [drawing for _, drawing in finished]
    run_notebooks({path: notebook})
    for question, drawing in finished:
        notebook.cells.remove(drawing)
        question.attachments = {"finished.png": {"image/png": drawing.outputs[0].data["image/png"]}}
    notebook.metadata.pop("jupytext", None)
    notebook.metadata.update(METADATA)
    keep_stills(notebook.cells)
    write_file(path, f"{nbformat.writes(notebook)}\n".encode(), protect=False)


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        start = time.perf_counter()
        refresh(path)
        print(f"{path.name}: {time.perf_counter() - start:.1f} s, {path.stat().st_size / 1000:.0f} kB")
