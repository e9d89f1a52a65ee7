"""Run notebooks and save them as they are committed: with outputs and stills, and with nothing that needs a kernel.

python scripts/refresh_notebooks.py                         # the lessons and the lecture
python scripts/refresh_notebooks.py notebooks/03_auc.ipynb
"""

import sys
import time
from pathlib import Path

import nbformat

from rocauc_helpers.files.notebook_outputs import keep_stills
from rocauc_helpers.files.writing import write_file
from rocauc_teacher.site.running import read_notebook, run_notebooks

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    """Run one notebook in its own folder, and save it."""
    notebook = read_notebook(path)
    run_notebooks({path: notebook}, every_choice=False)
    notebook.metadata.pop("jupytext", None)
    notebook.metadata.update(METADATA)
    keep_stills(notebook.cells)
    write_file(path, f"{nbformat.writes(notebook)}\n".encode(), protect=False)


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        start = time.perf_counter()
        refresh(path)
        print(f"{path.name}: {time.perf_counter() - start:.1f} s, {path.stat().st_size / 1000:.0f} kB")
