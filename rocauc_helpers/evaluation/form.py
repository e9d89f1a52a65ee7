"""Choosing a file and its columns without code."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets
import pandas as pd

from ..files.columns import to_labels
from ..files.notebook_outputs import OURS, VIEW
from ..files.sources import TABLE_SUFFIXES
from ..files.tables import Table, list_sheets, open_table
from ..metrics.inputs import is_self_evident
from ..text import Option, count_text, refusal, spelling_options, tr, tr_later
from .controls import FOLDED, OPTIONAL_COLUMNS, READING, Controls
from .entry import evaluate
from .report import evidence
from .result import Evaluation, study_of
from .views import said

MOST_LABELS = 50
LOST = tr_later("What you had chosen is not there, so check these: {lost}.")


def form() -> ipywidgets.VBox:
    """Upload a file or pick one from the current folder, choose its columns, and see the whole evaluation."""
    return Form()


class Form(ipywidgets.VBox):
    """Each choice fills in the ones below it, and takes away any result, so that none outlives its settings."""

    def __init__(self) -> None:
        self.choices = choices = Controls()
        self.upload = ipywidgets.FileUpload(description=tr("Upload a file"), layout={"width": "180px"})
        self.refresh = ipywidgets.Button(description=tr("Refresh the list"))
        self.run = ipywidgets.Button(description=tr("Evaluate"), button_style="primary")
        self.about_file, self.message, self.results = ipywidgets.HTML(), ipywidgets.HTML(), ipywidgets.VBox()
        file, *in_view = (control for name, control in choices.items() if name not in FOLDED)
        top = [ipywidgets.HBox([self.upload, self.refresh]), file, self.about_file]
        controls = ipywidgets.VBox([*top, *in_view, choices.more, self.run])
        super().__init__([controls, self.message, self.results])
        self.add_class("rocauc-form")

        self._uploaded: dict[str, Any] | None = None
        self._table: Table | None = None
        self._set_aside: dict[str, Any] = {}  # Folded options that belong to an earlier file, with other columns.
        self._busy = False
        steps = {"file": self._change_file, "label": self._choose_columns, "score": self._choose_columns}
        steps |= dict.fromkeys(["sheet", *READING], self._read)
        for name, control in choices.items():
            control.observe(self._guarded(steps.get(name, self._describe), self.about_file, name), "value")
        self.upload.observe(self._guarded(self._take_upload, self.about_file), "value")
        self.refresh.on_click(self._guarded(self._list_files, self.about_file))
        self.run.on_click(self._guarded(self._evaluate, self.message))
        self._guarded(self._list_files, self.about_file)(None)

    def _guarded(self, step: Callable[[], None], place: ipywidgets.HTML, *chosen: str) -> Callable[[object], None]:
        """A callback that shows its error in that place. The changes that it makes set off no other callback."""

        def callback(_event: object) -> None:
            if self._busy:
                return
            self._busy = True
            self.choices.remember(*chosen)
            for widget in self.results.children:  # ipywidgets keeps each alive, with its data, until it is closed.
                for each in (*getattr(widget, "children", ()), widget):
                    each.close()
            self.results.children, self.message.value = [], ""
            try:
                with spelling_options(self.choices.spell):
                    step()
            except Exception as error:  # Jupyter would send it to a log that nobody looks at.
                place.value = _complaint(error)
            finally:
                self.choices.show_what_applies()
                self._busy, self.run.disabled = False, self.choices["file"].value is None

        return callback

    def _take_upload(self) -> None:
        # It is emptied, so that the same file can be uploaded again.
        if isinstance(self.upload.value, dict):  # As in ipywidgets 7.
            name, file = self.upload.value.popitem()
        else:
            (file,), self.upload.value = self.upload.value, ()
            name = file["name"]
        self._uploaded = {"name": name, "content": file["content"]}
        self.choices.wishes["file"] = _as_uploaded(name)
        self._list_files()

    def _list_files(self) -> None:
        paths = [path for path in Path.cwd().iterdir() if path.suffix.lower() in TABLE_SUFFIXES and path.is_file()]
        names = sorted(path.name for path in paths if not path.name.startswith((".", "~$")))
        self.choices.fill("file", [*([_as_uploaded(self._uploaded["name"])] if self._uploaded else []), *names])
        self._change_file()

    @property
    def _source(self) -> Any:
        return self._uploaded if self._uploaded and self.choices["file"].index == 0 else self.choices["file"].value

    def _change_file(self) -> None:
        """Folded options are easy to forget, so they go only to a file that has the columns chosen with them."""
        choices = self.choices
        choices.wishes, self._set_aside = self._set_aside | choices.wishes, {}
        for names in (READING, FOLDED) if choices.wishes.get("label") else ():
            if changed := [name for name in names if choices.wishes.get(name) not in (None, choices.defaults[name])]:
                with suppress(ValueError, OSError):  # It is reported below, if it outlasts these options.
                    self._open()
                    if "label" not in choices.lost and (choices["score"].value or "score" not in choices.lost):
                        return
                self._set_aside |= {name: choices.wishes.pop(name) for name in changed}
        self._open()

    def _open(self) -> None:
        self._forget_table()
        self.choices.restore_folded()
        self.choices.fill("sheet", [])
        if self._source is not None and (sheets := list_sheets(self._source)):
            wish = self.choices.wishes.get("sheet")
            self.choices.fill("sheet", sheets, wish if wish in sheets else self._likely_sheet(sheets))
        self._read()

    def _likely_sheet(self, sheets: list[str]) -> str:
        """The one with the longest table that could hold outcomes, which a cover's notes and revisions are not."""

        def cases(sheet: str) -> int:
            with suppress(ValueError):
                cells = open_table(self._source, sheet=sheet, **self.choices.options(*READING)).cells
                return len(cells) * bool(_two_valued(cells))
            return 0

        return max(sheets, key=cases) if len(sheets) > 1 else sheets[0]

    def _forget_table(self) -> None:
        self._table, self.about_file.value = None, ""
        for name in ("label", "pos_label", "score", "lower_is_positive", "baseline", *OPTIONAL_COLUMNS):
            self.choices.fill(name, [])

    def _read(self) -> None:
        self._forget_table()
        if self._source is None:
            return
        self.about_file.value = said("", tr("Reading the file…"))
        self._table = open_table(self._source, **self.choices.options("sheet", *READING))
        cells = self._table.cells
        two_valued = _two_valued(cells)
        self.choices.fill("label", cells.columns, two_valued[0] if len(two_valued) == 1 else None)
        for name in ("score", *OPTIONAL_COLUMNS):
            self.choices.fill(name, cells.columns)
        self._list_classes_and_models()

    def _choose_columns(self) -> None:
        """The user has taken this file up, so whatever it had no place for is given up."""
        self._set_aside = {}
        self._list_classes_and_models()
        self.choices.remember(*self.choices.lost, "label")
        self._describe()

    def _list_classes_and_models(self) -> None:
        scores = self.choices["score"].value
        self.choices.fill("lower_is_positive", scores)
        self.choices.fill("baseline", scores if len(scores) > 1 else [])
        self.choices.fill("pos_label", [])
        if self._table is not None and (label := self.choices["label"].value) is not None:
            if (distinct := self._table.cells[label].nunique()) > MOST_LABELS:
                message = tr_later("Column {label!r} holds {distinct} different values. A label has two.")
                raise refusal(message, label=label, distinct=count_text(distinct))
            _, labels = to_labels(self._table.cells[label])
            self.choices.fill("pos_label", labels, 1 if is_self_evident(labels) else None)
        self._describe()

    def _describe(self) -> None:
        if table := self._table:
            numbers = {"rows": count_text(len(table.cells)), "row": table.header_row}
            text = said("", tr("{file} has {rows} rows, below a header in row {row}.", file=table.name, **numbers))
            if lost := _listed(self.choices.lost):
                text += said("alert", tr(LOST, lost=lost))
            if reset := _listed([name for name in self._set_aside if name not in self.choices.wishes]):
                text += said("note", tr("These were set for another file, and do not apply: {reset}.", reset=reset))
            self.about_file.value = text

    def _evaluate(self) -> None:
        choices = self.choices
        shown = ("sheet", "label", "pos_label")
        known = choices.lost
        choices.remember(*(name for name in shown if choices[name].value is not None and name not in known))
        self._open()  # The file may have been corrected since it was chosen.
        if lost := _listed([name for name in choices.lost if name not in known]):
            raise refusal(LOST, lost=lost)
        needed = ["label", "pos_label", "score", *choices["rule"].value]
        options = choices.options(*needed, "sheet", "lower_is_positive", "baseline", *FOLDED)
        if empty := _listed([name for name in needed if options[name] in (None, ())]):
            raise refusal("These are still empty: {options}.", options=empty)

        self.message.value = said("", tr("Evaluating…"))
        result = evaluate(self._source, **options)
        views = result, evidence(study_of(result), level=2, stills=True)
        above, below = (ipywidgets.HTML(each._repr_html_()) for each in views)
        self.results.children, self.message.value = [above, *self._saving(result), below], ""

    def _saving(self, result: Evaluation) -> list[ipywidgets.Widget]:
        outcome = ipywidgets.HTML()

        def save(write: Callable[[str], str], ending: str, _button: object) -> None:
            outcome.value = said("", tr("Saving…"))
            try:
                done = write(_file_name(study_of(result).sample.name, ending))
                outcome.value = said("", done) + said("note", tr("It is beside this notebook."))
            except Exception as error:
                outcome.value = _complaint(error)

        report = ipywidgets.Button(description=tr("Save the report"), button_style="primary")
        report.on_click(partial(save, result.save_report, "report.html"))
        thresholds = ipywidgets.Button(description=tr("Save every threshold as CSV"), layout={"width": "240px"})
        thresholds.on_click(partial(save, result.save_thresholds, "thresholds.csv"))
        return [ipywidgets.HBox([report, thresholds]), outcome]

    def _repr_mimebundle_(self, **_: object) -> tuple[dict, dict]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {VIEW: view, "text/plain": tr("Run this cell, and the form appears here.")}, OURS

    _ipython_display_ = None  # ipywidgets 7 would show the widget alone through this.


def _complaint(error: Exception) -> str:
    return said("alert", str(error) if isinstance(error, ValueError | OSError) else f"{type(error).__name__}: {error}")


def _listed(options: list[str]) -> str:
    return ", ".join(str(Option(name)) for name in options)


def _as_uploaded(file: str) -> str:
    return tr("{file} (uploaded)", file=file)


def _two_valued(table: pd.DataFrame) -> list[str]:
    """The columns that could be labels. Two rows of notes differ too, but none repeats."""
    return [name for name in table.columns if (top := table[name].iloc[:10_000]).nunique() == 2 < top.count()]


def _file_name(source: str, ending: str) -> str:
    """Where a name has to be cut or cleaned, a checksum of it keeps two files or sheets from sharing an output."""
    name = re.sub(r"[^\w-]+", "_", source).strip("_")
    if not re.fullmatch(r"[\w-]{1,45}\.[a-z]+", source):
        name = name if len(name) <= 50 else f"{name[:25]}_{name[-25:]}"
        name += "_" + hashlib.sha256(source.encode()).hexdigest()[:6]
    return f"{name}_{ending}"
