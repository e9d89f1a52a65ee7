"""Every threshold of every model, saved as CSV."""

import codecs
import os
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from ..files.spreadsheet_text import kept_as_text
from ..files.writing import check_writable, write_file
from ..metrics.sweep import columns
from ..text.languages import sentences, tr
from ..text.progress import with_progress
from .study import Study

COLUMNS = ["model", "threshold", "flagged", "tp", "fp", "fn", "tn", "flagged_share", "tpr", "fpr", "precision"]
HEADER = ",".join(COLUMNS)
ROWS_AT_ONCE = 50_000


def save_thresholds(study: Study, path: str | os.PathLike[str]) -> str:
    """Write a row for each model and distinct score."""
    target = Path(path).expanduser()
    if target.suffix.lower() != ".csv":
        raise ValueError(
            tr(
                "The threshold table is a CSV file, so its name must end in .csv, which {target} does not.",
                target=target,
            )
        )
    check_writable(target, header=HEADER)
    kept = write_file(target, _pieces(study), about=study.sample.checksum)
    rows = sum(len(model.sweep.thresholds) - 1 for model in study.models.values())
    return sentences(
        kept, tr("Saved {rows:,} thresholds of {file} to {target}", rows=rows, file=study.sample.name, target=target)
    )


def _pieces(study: Study) -> Iterator[bytes]:
    yield codecs.BOM_UTF8 + (HEADER + os.linesep).encode()  # Excel reads UTF-8 only after a byte-order mark.
    for name, model in study.models.items():
        sweep = model.sweep
        # Row 0 flags nobody, and its threshold is no number.
        for start in with_progress(range(1, len(sweep.thresholds), ROWS_AT_ONCE), tr("Saving {name}", name=name)):
            table = pd.DataFrame({"model": kept_as_text(name), **columns(sweep, slice(start, start + ROWS_AT_ONCE))})
            yield table.to_csv(index=False, header=False, columns=COLUMNS).encode()
