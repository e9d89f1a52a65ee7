"""Remembering how each notebook's code ran, so that grading again runs only what is new."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from rocauc_helpers.files.course import PACKAGE
from rocauc_helpers.files.writing import write_file
from rocauc_helpers.text.languages import TRANSLATIONS

from .running import Run
from .submissions import Step, Submission


class KeptRuns:
    """A run is reused for the same code, conditions and package. Losing the file costs time, and no mark."""

    def __init__(self, path: Path, *conditions: object) -> None:
        self._path = path
        # A run holds its hints, so the catalogues count too.
        files = sorted([*PACKAGE.rglob("*.py"), *Path(__file__).parent.glob("*.py"), *TRANSLATIONS.glob("*/*.po")])
        package = hashlib.sha256(b"".join(file.read_bytes() for file in files))
        self._conditions = [package.hexdigest(), *conditions]
        try:
            self._runs = {
                key: Run(**run | {"faults": [(Step(*step), fault) for step, fault in run["faults"]]})
                for key, run in json.loads(path.read_bytes()).items()
            }
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            self._runs = {}

    def get(self, submission: Submission) -> Run | None:
        return self._runs.get(self._key(submission))

    def keep(self, runs: Iterable[tuple[Submission, Run | BaseException]]) -> None:
        """A run that may go better next time, for example once a package is installed, is not kept."""
        if new := {self._key(each): run for each, run in runs if isinstance(run, Run) and not run.worth_repeating}:
            self._runs |= new
            text = json.dumps({key: asdict(run) for key, run in self._runs.items()})
            write_file(self._path, text.encode(), protect=False)

    def _key(self, submission: Submission) -> str:
        facts = [self._conditions, submission.homework, submission.version, list(submission.code.items())]
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()
