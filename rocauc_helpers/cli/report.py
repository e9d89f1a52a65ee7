"""`rocauc report`: one web page, from a table of scores or from a notebook."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..files.sources import TABLE_SUFFIXES
from ..files.typed_numbers import typed_number
from ..files.writing import WEB_PAGE, check_writable
from ..text import Option, refusal, spelling_options, tr, tr_later

LISTS = {"score": "+", "lower_is_positive": "*"}  # The options that take several values, and how many.

# The options of `evaluate`, in groups: what each takes, and its meaning.
OPTIONS: dict[str, dict[str, tuple[str, str]]] = {
    tr_later("the cases"): {
        "label": ("COLUMN", tr_later("the true outcomes")),
        "score": ("COLUMN", tr_later("one or more columns of scores")),
        "pos_label": ("LABEL", tr_later("the positive class; not needed for 0/1 or TRUE/FALSE")),
        "baseline": ("COLUMN", tr_later("the score column of the model in use, to be replaced or kept")),
        "by": ("COLUMN", tr_later("show each of these groups, such as regions, at the one threshold")),
        "unit": ("COLUMN", tr_later("rows with the same value here belong to one patient or customer")),
        "weight": ("COLUMN", tr_later("sampling weights")),
        "prevalence": ("SHARE", tr_later("the share of positives where the model will be used")),
        "lower_is_positive": ("COLUMN", tr_later("a low score means positive, in these score columns or else in all")),
    },
    tr_later("one rule for the threshold"): {
        "capacity": ("NUMBER", tr_later("how many of the file's cases you can act on; below 1, a share of them")),
        "recall": ("SHARE", tr_later("find at least this share of the positives")),
        "max_fpr": ("SHARE", tr_later("flag at most this share of the negatives")),
        "fp_cost": ("NUMBER", tr_later("the cost of a false alarm")),
        "fn_cost": ("NUMBER", tr_later("the cost of a miss")),
        "threshold": ("NUMBER", tr_later("a threshold that you already have")),
    },
    tr_later("reading the file"): {
        "drop_missing": ("", tr_later("leave out rows that lack a label, a score or a unit, and say how many")),
        "sheet": ("NAME", tr_later("the sheet of a workbook")),
        "header": ("NUMBER", tr_later("the row that names the columns, as a spreadsheet numbers it")),
        "encoding": ("NAME", tr_later("such as cp932 or cp1252; default: utf-8-sig")),
        "sep": ("CHARACTER", tr_later("what separates the columns")),
        "decimal": ("MARK", tr_later("the decimal mark")),
    },
}
TAKES = {name: takes for group in OPTIONS.values() for name, (takes, _) in group.items()}


def add_commands(add_command: Callable[..., argparse.ArgumentParser]) -> None:
    page = add_command(
        "report",
        help=tr("evaluate a table of scores, or run a notebook, and save one web page"),
        usage=tr(
            "%(prog)s TABLE --label COLUMN --score COLUMN [COLUMN ...] [options] [-o FILE]\n"
            "       %(prog)s NOTEBOOK [-o FILE]"
        ),
        description=tr(
            "Evaluate the scores in a CSV, TSV or xlsx file, and save the recommendation and the evidence as "
            "one HTML file. Or run a notebook, without changing it, and save its text and figures. Its code, and cells "
            "tagged not-in-report, are left out."
        ),
    )
    page.add_argument("file", type=Path, metavar=tr("TABLE or NOTEBOOK"), help=tr("for example example_scores.csv"))
    where = tr("default: report.html. For a table, a name that ends in .json saves the numbers instead")
    page.add_argument("-o", "--output", type=Path, action="append", metavar="FILE", help=where)
    for title, options in OPTIONS.items():
        group = page.add_argument_group(tr(title))
        for name, (takes, meaning) in options.items():
            kind: dict[str, Any] = {"metavar": takes, "action": "extend", "nargs": LISTS.get(name, 1)}
            kind = kind if takes else {"action": "store_true"}
            group.add_argument(_flag(name), help=tr(meaning), default=None, **kind)


def run(options: argparse.Namespace) -> str:
    """Write the page, and return what to tell the user."""
    file: Path = options.file
    output: Path = _only("output", options.output or [Path("report.html")])
    given = {name: typed for name in TAKES if (typed := getattr(options, name)) is not None}
    if given and file.suffix.lower() == ".ipynb":
        flag = _flag(next(iter(given)))
        raise refusal("{flag} is for a table of scores. A notebook has its own settings.", flag=flag)
    if given or file.suffix.lower() in TABLE_SUFFIXES:
        with spelling_options(_as_flag):
            return _from_table(file, output, {name: _value(name, typed) for name, typed in given.items()})

    from rocauc_teacher.site.notebook_page import write_report

    return write_report(file, output)


def _from_table(file: Path, output: Path, given: dict[str, Any]) -> str:
    if not {"label", "score"} <= set(given):
        raise refusal("Name the columns of {file}, as in --label outcome --score probability.", file=file.name)
    as_json = output.suffix.lower() == ".json"
    check_writable(output, *WEB_PAGE, ".json")

    from ..evaluation import evaluate

    result = evaluate(file, **given)
    cautions = [tr("Caution: {caution}", caution=caution) for caution in result.cautions]
    saved = result.save_json(output) if as_json else result.save_report(output)
    return "\n\n".join([result.recommendation, *cautions, saved])


def _value(name: str, typed: Any) -> object:
    """An option as `evaluate` takes it, from all that was typed for it."""
    if name in LISTS or not TAKES[name]:
        return typed or True  # A bare --lower-is-positive stands for every score.
    text = _only(name, typed)
    return typed_number(name, text) if TAKES[name] in ("NUMBER", "SHARE") else text


def _only(name: str, typed: list[Any]) -> Any:
    if len(set(typed)) > 1:
        values = ", ".join(map(str, typed))
        raise refusal("{flag} takes one value, but got {values}. Keep one.", flag=_flag(name), values=values)
    return typed[0]


def _as_flag(option: Option) -> str:
    flag = _flag(option.name)
    return flag if option.value is None or option.value is True else f'{flag} "{option.value}"'


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
