"""Draw docs/signature.png, the figure at the top of the README."""

from pathlib import Path

import rocauc_helpers as rh
from rocauc_helpers import datasets, widgets

if __name__ == "__main__":
    sweep = rh.sweep_thresholds(*datasets.scenario("overlapping"))
    explorer = widgets.threshold_explorer(sweep, threshold=0.5)
    explorer.figure.savefig(Path(__file__).parent.parent / "docs" / "signature.png")
