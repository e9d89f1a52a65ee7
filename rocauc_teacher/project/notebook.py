"""The notebook that a student starts from. It holds the brief, and needs nothing of this package."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from rocauc_helpers.project.simulation import Simulation
from rocauc_helpers.text import tr

LOAD = """\
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
from sklearn import metrics

if "google.colab" in sys.modules and not (Path("test.csv").exists() and Path("training.csv").exists()):
    from google.colab import files

    files.upload()

test = pd.read_csv("test.csv")
training = pd.read_csv("training.csv")
test.head()"""
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def blank_notebook(case: Simulation) -> bytes:
    how = tr("Keep both CSV files beside this notebook. On Colab, the next cell asks for them: choose both at once.")
    page = tr(
        "One page, for a buyer who will not read your code. Give your verdict first. Then say what you checked and "
        "found, with figures and intervals; what to expect next year; and what to ask of the vendor."
    )
    cells = [
        new_markdown_cell("# " + tr("Audit a model") + f"\n\n{case.text('brief')}"),
        new_markdown_cell("## " + tr("Your checks") + f"\n\n{how}"),
        new_code_cell(LOAD),
        new_code_cell(),
        new_markdown_cell("## " + tr("Your verdict") + f"\n\n{page}"),
    ]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # In place of a random one, so that a seed repeats every byte.
    return nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": KERNEL})).encode()
