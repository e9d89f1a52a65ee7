"""The committed notebooks, and ways to look inside one."""

import nbformat
from homework.course import NOTEBOOKS

LESSONS = sorted(path.name for path in NOTEBOOKS.glob("[0-9]*.ipynb"))
LESSONS_AND_LECTURE = [*LESSONS, "lecture.ipynb"]
WITH_HOMEWORK = [name for name in LESSONS if name[:2] not in ("00", "09")]


def read(name):
    return nbformat.read(NOTEBOOKS / name, as_version=4)


def parameters_index(notebook):
    (index,) = [i for i, cell in enumerate(notebook.cells) if "parameters" in cell.metadata.get("tags", [])]
    return index


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def outputs(cells):
    return [output for cell in cells for output in cell.get("outputs", [])]


def pictures(cells):
    return [output.data["image/png"] for output in outputs(cells) if "image/png" in output.get("data", {})]


def printed(cells):
    return "\n".join(output.get("text") or output.get("data", {}).get("text/plain", "") for output in outputs(cells))
