"""Remembering how each notebook's code ran, so that grading again runs only what is new."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

from rocauc_helpers.files.course import PACKAGE
from rocauc_helpers.files.writing import write_file
from rocauc_helpers.text.languages import TRANSLATIONS

from .running import Outcome, Run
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

    def recall_or_run(
        self, submissions: Sequence[Submission], run_all: Callable[[list[Submission]], list[Outcome]]
    ) -> tuple[dict[Submission, Outcome], int]:
        """How each ran, and how many had to be run now. A run that may go better next time is not kept."""
        known = {each: run for each in submissions if (run := self._runs.get(self._key(each)))}
        new = [each for each in submissions if each not in known]
        fresh = dict(zip(new, run_all(new), strict=True))
        if lasting := {
            self._key(each): run for each, run in fresh.items() if isinstance(run, Run) and not run.worth_repeating
        }:
            text = json.dumps({key: asdict(run) for key, run in (self._runs | lasting).items()})
            write_file(self._path, text.encode(), protect=False)
        return {**known, **fresh}, len(new)

    def _key(self, submission: Submission) -> str:
        facts = [self._conditions, submission.homework, submission.version, list(submission.code.items())]
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()
