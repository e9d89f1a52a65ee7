"""Draw docs/signature.png, the figure at the top of the README."""

from pathlib import Path

import rocauc_helpers as rh
from rocauc_helpers import widgets
from rocauc_helpers.datasets.simulated import labelled, overlapping_scores

if __name__ == "__main__":
    sweep = rh.sweep_thresholds(*labelled(*overlapping_scores(1000, 1500)))
    explorer = widgets.threshold_explorer(sweep, threshold=0.5)
    explorer.figure.savefig(Path(__file__).parent.parent / "docs" / "signature.png")
