"""Choosing a file and its columns without code."""

import hashlib
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets
import pandas as pd

from ..files.columns import to_labels
from ..files.layout import table_name
from ..files.notebook_outputs import OURS, VIEW
from ..files.tables import list_sheets, read_cells
from ..metrics.inputs import is_self_evident
from ..metrics.sweep import check_prevalence
from ..text.languages import tr
from ..text.numbers import count_text
from . import views
from .controls import FOLDED, OPTIONAL_COLUMNS, READING, Controls
from .intake import take_sample
from .page import Page, paragraph
from .progress import Progress
from .report import evidence, save_report
from .rules import one_rule
from .study import Study, run_study
from .threshold_table import save_thresholds

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
MOST_LABELS = 50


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
        self.progress, self.message, self.results = Progress(), ipywidgets.HTML(), ipywidgets.VBox()
        in_view = [control for name, control in choices.items() if name not in FOLDED]
        controls = ipywidgets.VBox([ipywidgets.HBox([self.upload, self.refresh]), *in_view, choices.more, self.run])
        super().__init__([controls, self.progress, self.message, self.results])
        self.add_class("rocauc-form")

        self._uploaded: dict[str, Any] | None = None
        self._table: pd.DataFrame | None = None
        self._busy = False
        steps = {"file": self._open, "label": self._list_classes} | dict.fromkeys(READING, self._read)
        for name, control in choices.items():
            control.observe(self._guarded(steps.get(name, self._describe), name), "value")
        self.upload.observe(self._guarded(self._take_upload), "value")
        self.refresh.on_click(self._guarded(self._list_files))
        self.run.on_click(self._guarded(self._evaluate))
        self._guarded(self._list_files)(None)

    def _guarded(self, step: Callable[[], None], *chosen: str) -> Callable[[object], None]:
        """A callback that shows its error in the form. The changes that it makes set off no other callback."""

        def callback(_event: object) -> None:
            if self._busy:
                return
            self._busy, self.progress.layout.display = True, None
            self._remember(*chosen)
            self.choices.lost.clear()
            _close(self.results.children)
            self.results.children, self.message.value = [], ""
            try:
                step()
            except Exception as error:  # Jupyter would send it to a log that nobody looks at.
                self.message.value = self._complaint(error)._repr_html_()
            finally:
                self.choices.show_what_applies()
                self._busy, self.progress.layout.display = False, "none"
                self.run.disabled = self.choices["file"].value is None

        return callback

    def _remember(self, *names: str) -> None:
        self.choices.wishes |= {name: self.choices[name].value for name in names}

    def _complaint(self, error: Exception) -> Page:
        text = str(error) if isinstance(error, ValueError | OSError) else f"{type(error).__name__}: {error}"
        return paragraph(self.choices.in_own_words(text), "alert")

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
        paths = [path for path in Path.cwd().iterdir() if path.suffix.lower() in SUFFIXES and path.is_file()]
        names = sorted(path.name for path in paths if not path.name.startswith((".", "~$")))
        self.choices.fill("file", [*([_as_uploaded(self._uploaded["name"])] if self._uploaded else []), *names])
        self._open()

    @property
    def _source(self) -> Any:
        return self._uploaded if self._uploaded and self.choices["file"].index == 0 else self.choices["file"].value

    def _open(self) -> None:
        self._forget_table()
        self.choices.fill("sheet", [])
        if self._source is None:
            return
        if sheets := list_sheets(self._source):
            wish = self.choices.wishes.get("sheet")
            self.choices.fill("sheet", sheets, wish if wish in sheets else self._likely_sheet(sheets))
        self._read()

    def _likely_sheet(self, sheets: list[str]) -> str:
        """The first that could hold outcomes, which a cover note could not."""
        for sheet in sheets if len(sheets) > 1 else []:
            with suppress(ValueError):
                if _two_valued(read_cells(self._source, **self.choices.options(*READING) | {"sheet": sheet})):
                    return sheet
        return sheets[0]

    def _forget_table(self) -> None:
        self._table = None
        for name in ("label", "pos_label", "score", *OPTIONAL_COLUMNS):
            self.choices.fill(name, [])

    def _read(self) -> None:
        self._forget_table()
        if self._source is None:
            return
        self.progress.say(tr("Reading the file"))
        self._table = table = read_cells(self._source, **self.choices.options(*READING))
        two_valued = _two_valued(table)
        self.choices.fill("label", table.columns, two_valued[0] if len(two_valued) == 1 else None)
        for name in ("score", *OPTIONAL_COLUMNS):
            self.choices.fill(name, table.columns)
        self._list_classes()

    def _list_classes(self) -> None:
        self.choices.fill("pos_label", [])
        if self._table is not None and (label := self.choices["label"].value) is not None:
            if (distinct := self._table[label].nunique()) > MOST_LABELS:
                raise ValueError(
                    tr(
                        "Column {label!r} holds {distinct} different values. A label has two.",
                        label=label,
                        distinct=count_text(distinct),
                    )
                )
            _, labels = to_labels(self._table[label])
            self.choices.fill("pos_label", labels, 1 if is_self_evident(labels) else None)
        self._describe()

    def _describe(self) -> None:
        if self._table is not None:
            page = paragraph(
                tr("{file} has {rows} rows.", file=table_name(self._table.attrs), rows=count_text(len(self._table)))
            )
            if lost := ", ".join(self.choices.lost):
                page += paragraph(tr("What you had chosen is not there, so check these: {lost}.", lost=lost), "alert")
            self.message.value = page._repr_html_()

    def _evaluate(self) -> None:
        choices = self.choices
        self._remember(*(name for name in ("sheet", "label", "pos_label") if choices[name].value is not None))
        self._open()  # The file may have been corrected since it was chosen.
        if choices.lost or self._table is None:
            return
        needed = ["label", "pos_label", "score", *choices["rule"].value]
        if missing := [name for name, value in choices.options(*needed).items() if value in (None, ())]:
            raise ValueError(tr("These are still empty: {options}.", options=", ".join(f"{name}=" for name in missing)))
        rule = one_rule(**choices.options(*choices["rule"].value))
        if (prevalence := choices.options("prevalence")["prevalence"]) is not None:
            check_prevalence(prevalence)
        options = choices.options(*needed[:3], *OPTIONAL_COLUMNS, "lower_is_positive", "drop_missing")
        study = run_study(take_sample(self._table, **options), rule, prevalence, self.progress.over)

        self.progress.say(tr("Drawing"))
        parts = [views.summary(study, reword=choices.in_own_words), *self._saving(study), *evidence(study, level=3)]
        self.results.children = [ipywidgets.HTML(p._repr_html_()) if isinstance(p, Page) else p for p in parts]

    def _saving(self, study: Study) -> list[ipywidgets.Widget]:
        said = ipywidgets.HTML()

        def save(write: Callable[[Study, str], str], ending: str, _button: object) -> None:
            said.value = paragraph(tr("Saving…"))._repr_html_()
            try:
                page = paragraph(write(study, _file_name(study.sample.name, ending)))
                page += paragraph(tr("It is beside this notebook."), "note")
            except Exception as error:
                page = self._complaint(error)
            said.value = page._repr_html_()

        report = ipywidgets.Button(description=tr("Save the report"), button_style="primary")
        report.on_click(partial(save, save_report, "report.html"))
        thresholds = ipywidgets.Button(description=tr("Save every threshold as CSV"), layout={"width": "240px"})
        thresholds.on_click(partial(save, save_thresholds, "thresholds.csv"))
        return [ipywidgets.HBox([report, thresholds]), said]

    def _repr_mimebundle_(self, **_: object) -> tuple[dict, dict]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {VIEW: view, "text/plain": tr("Run this cell, and the form appears here.")}, OURS

    _ipython_display_ = None  # ipywidgets 7 would show the widget alone through this.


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


def _close(widgets: Iterable[ipywidgets.Widget]) -> None:
    """ipywidgets keeps every widget alive, with its figure and its data, until it is closed."""
    for widget in widgets:
        _close(getattr(widget, "children", ()))
        widget.close()
