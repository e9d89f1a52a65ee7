"""Every threshold of every model, as CSV."""

import codecs
import os
from collections.abc import Iterator, Mapping

import pandas as pd

from ..files.spreadsheet_text import kept_as_text
from ..metrics import Sweep
from ..metrics.sweep import columns
from ..text import tr, with_progress

COLUMNS = ["model", "threshold", "flagged", "tp", "fp", "fn", "tn", "flagged_share", "tpr", "fpr", "precision"]
HEADER = ",".join(COLUMNS)
ROWS_AT_ONCE = 50_000


def threshold_table(sweeps: Mapping[str, Sweep]) -> Iterator[bytes]:
    """A row for each model and distinct score, in pieces, so that it need not fit in memory."""
    yield codecs.BOM_UTF8 + (HEADER + os.linesep).encode()  # Excel reads UTF-8 only after a byte-order mark.
    for name, sweep in sweeps.items():
        # Row 0 flags nobody, and its threshold is no number.
        for start in with_progress(range(1, len(sweep.thresholds), ROWS_AT_ONCE), tr("Saving {name}", name=name)):
            table = pd.DataFrame({"model": kept_as_text(name), **columns(sweep, slice(start, start + ROWS_AT_ONCE))})
            yield table.to_csv(index=False, header=False, columns=COLUMNS).encode()
