"""Remembering how each notebook's code ran, so that grading again runs only what is new."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

from rocauc_helpers.files.course import PACKAGE
from rocauc_helpers.files.writing import write_file
from rocauc_helpers.text.languages import TRANSLATIONS

from .running import Run
from .submissions import Submission


class KeptRuns:
    """A run is reused for the same code, time limit and package. Losing the file costs time, and no mark."""

    def __init__(self, path: Path, timeout: float) -> None:
        self._path = path
        files = sorted([*PACKAGE.rglob("*.py"), *TRANSLATIONS.glob("*/*.po")])  # A run holds its hints.
        package = hashlib.sha256(b"".join(file.read_bytes() for file in files))
        self._conditions = [package.hexdigest(), timeout]
        try:
            self._runs = {key: Run(**run) for key, run in json.loads(path.read_bytes()).items()}
        except (OSError, ValueError, TypeError, AttributeError):
            self._runs = {}

    def get(self, submission: Submission) -> Run | None:
        return self._runs.get(self._key(submission))

    def keep(self, runs: list[tuple[Submission, Run]]) -> None:
        """A run that may go better next time, for example once a package is installed, is not kept."""
        self._runs |= {self._key(submission): run for submission, run in runs if not run.worth_repeating}
        write_file(
            self._path, json.dumps({key: asdict(run) for key, run in self._runs.items()}).encode(), protect=False
        )

    def _key(self, submission: Submission) -> str:
        facts = [self._conditions, submission.homework, submission.version, list(submission.code.items())]
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()
