"""The form's controls, and the options of `evaluate` that they stand for."""

from collections.abc import Iterable
from html import escape
from typing import Any

import ipywidgets
import traitlets

from ..files.typed_numbers import typed_number
from ..text import Option, tr, tr_later

ENCODINGS = {
    tr_later("utf-8-sig (CSV UTF-8, pandas, R)"): "utf-8-sig",
    tr_later("cp932 (Japanese Excel)"): "cp932",
    tr_later("cp1252 (Western European Excel)"): "cp1252",
    tr_later("utf-16 (Excel's Unicode Text)"): "utf-16",
}
SEPARATORS = {
    tr_later("automatic"): "",
    tr_later("comma"): ",",
    tr_later("semicolon"): ";",
    tr_later("tab"): "\t",
    tr_later("bar"): "|",
    tr_later("spaces"): " ",
}
DECIMAL_MARKS = {tr_later("automatic"): "", tr_later("point (0.5)"): ".", tr_later("comma (0,5)"): ","}
RULES = {
    tr_later("nothing yet"): (),
    tr_later("how many cases I can act on"): ("capacity",),
    tr_later("the share of positives to find"): ("recall",),
    tr_later("the share of negatives I may flag"): ("max_fpr",),
    tr_later("what the two mistakes cost"): ("fp_cost", "fn_cost"),
    tr_later("a value that I already have"): ("threshold",),
}
NUMBERS = {
    "capacity": (tr_later("capacity"), tr_later("150 of these cases, or 10%")),
    "recall": (tr_later("recall, at least"), "90%"),
    "max_fpr": (tr_later("FPR, at most"), "5%"),
    "fp_cost": (tr_later("cost of a false alarm"), ""),
    "fn_cost": (tr_later("cost of a miss"), ""),
    "threshold": (tr_later("threshold"), ""),
    "prevalence": (tr_later("real prevalence"), tr_later("if it differs from the file's, such as 1%")),
    "header": (tr_later("header row"), tr_later("automatic, or its number in the spreadsheet")),
}
OPTIONAL_COLUMNS = {
    "by": tr_later("groups to compare"),
    "unit": tr_later("same person or unit"),
    "weight": tr_later("weights"),
}
READING = ("header", "encoding", "sep", "decimal")
FOLDED = (*OPTIONAL_COLUMNS, "prevalence", "drop_missing", *READING)


def _tick_box(caption: str) -> ipywidgets.Checkbox:
    """It is not indented, so that its caption fits on a narrow screen."""
    box = ipywidgets.Checkbox(description=escape(caption), indent=False, layout={"width": "auto"})
    box.description_allow_html = True  # As it always is in ipywidgets 7.
    return box.add_class("mathjax_ignore")


class Directions(ipywidgets.VBox):
    """A tick box for each score column. Like a SelectMultiple, it has `options`, and the ticked ones as its `value`."""

    options, value = traitlets.Tuple(), traitlets.Tuple()

    def __init__(self) -> None:
        super().__init__()
        self.description = tr("a low score means positive")

    @traitlets.observe("options")
    def _offer(self, _change: object) -> None:
        self.children = [_tick_box(tr("a low “{score}” means positive", score=name)) for name, _ in self.options]
        self._show(None)
        for box in self.children:
            box.observe(self._tick, "value")

    @traitlets.observe("value")
    def _show(self, _change: object) -> None:
        ticked = self.value
        for box, (name, _) in zip(self.children, self.options, strict=True):
            box.value = name in ticked

    def _tick(self, _change: object) -> None:
        self.value = tuple(name for box, (name, _) in zip(self.children, self.options, strict=True) if box.value)


class Controls(dict[str, Any]):
    """The controls by option. They remember the user's choices, so that each returns wherever it applies."""

    def __init__(self) -> None:
        def make(kind: type, caption: str, **options: Any) -> Any:
            layout = {"width": "520px", "max_width": "98%"}
            return kind(description=tr(caption), style={"description_width": "170px"}, layout=layout, **options)

        def choice(caption: str, options: dict[str, Any] | None = None) -> Any:
            offered = [(tr(text), value) for text, value in (options or {}).items()]
            return make(ipywidgets.Dropdown, caption, options=offered)

        super().__init__(
            file=choice(tr_later("file")),
            sheet=choice(tr_later("sheet")),
            label=choice(tr_later("label column")),
            pos_label=choice(tr_later("positive class")),
            score=make(ipywidgets.SelectMultiple, tr_later("score columns"), rows=5),
            lower_is_positive=Directions(),
            baseline=choice(tr_later("model in use now")),
            rule=choice(tr_later("set the threshold by"), RULES),
            **{name: make(ipywidgets.Text, caption, placeholder=tr(hint)) for name, (caption, hint) in NUMBERS.items()},
            **{name: choice(caption) for name, caption in OPTIONAL_COLUMNS.items()},
            drop_missing=_tick_box(tr("leave out rows with missing values")),
            encoding=choice(tr_later("encoding"), ENCODINGS),
            sep=choice(tr_later("separator"), SEPARATORS),
            decimal=choice(tr_later("decimal mark"), DECIMAL_MARKS),
        )
        self.more = ipywidgets.Accordion([ipywidgets.VBox([self[name] for name in FOLDED])], selected_index=None)
        self.more.set_title(0, tr("More options"))
        self.more.layout.max_width = "570px"
        self["header"].continuous_update = False  # Or the file would be read at every keystroke.
        self.defaults = {name: "" if name in OPTIONAL_COLUMNS else self[name].value for name in FOLDED}
        self.wishes: dict[str, Any] = {}

    @property
    def lost(self) -> list[str]:
        """The choices that this file has no place for. They stay wishes, and so return with a corrected file."""
        wished = [name for name in self if self.wishes.get(name) not in (None, "", (), self[name].value)]
        return [name for name in wished if any(value != "" for _, value in getattr(self[name], "options", ()))]

    def remember(self, *names: str) -> None:
        self.wishes |= {name: self[name].value for name in names}

    def fill(self, name: str, options: Iterable[Any], default: Any = None) -> None:
        """Offer these options, and choose the user's own choice if it is among them."""
        control, offered, wish = self[name], list(options), self.wishes.get(name)
        may_be_none = name in (*OPTIONAL_COLUMNS, "baseline")
        if isinstance(control.value, tuple):
            default = tuple(column for column in wish or () if column in offered)
        elif wish in offered:
            default = wish
        elif may_be_none:
            default = ""
        control.options = [*[(tr("(none)"), "")] * may_be_none, *((str(option), option) for option in offered)]
        control.value = default

    def restore_folded(self) -> None:
        """Set the folded options to the wishes. Columns are left to `fill`."""
        for name in set(FOLDED) - set(OPTIONAL_COLUMNS):
            self[name].value = self.wishes.get(name, self.defaults[name])

    def show_what_applies(self) -> None:
        is_workbook = bool(self["sheet"].options)
        shown = {name: name in self["rule"].value for names in RULES.values() for name in names}
        shown |= {"sheet": is_workbook, "encoding": not is_workbook, "sep": not is_workbook}
        shown["baseline"] = len(self["score"].value) > 1
        for name, applies in shown.items():
            self[name].layout.display = None if applies else "none"

    def options(self, *names: str) -> dict[str, Any]:
        """These options as `evaluate` takes them. An empty one is None."""
        values = {name: self[name].value for name in names}
        for name in set(names) & set(NUMBERS):
            values[name] = typed_number(name, values[name]) if values[name].strip() else ""
        return {name: None if value == "" else value for name, value in values.items()}

    def spell(self, option: Option) -> str:
        """An option as a message names it here: by the caption of its control, which is unfolded."""
        if option.name in FOLDED:
            self.more.selected_index = 0
        caption = tr("“{caption}”", caption=self[option.name].description)
        if option.value is None or option.value is True:
            return caption
        return tr("{caption} ({value})", caption=caption, value=option.value)
