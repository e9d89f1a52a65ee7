"""`rocauc report`: one web page, from a table of scores or from a notebook."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..files.writing import check_web_page
from ..text.languages import tr, tr_later

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")


def number(text: str) -> float:
    """A number, or a percentage."""
    return float(f"{text[:-1]}e-2" if text.endswith("%") else text)


# The options of `evaluate`, in groups: what each takes, and its meaning.
OPTIONS: dict[str, dict[str, tuple[str, str]]] = {
    tr_later("the cases"): {
        "label": ("COLUMN", tr_later("the true outcomes")),
        "score": ("COLUMN", tr_later("one or more columns of scores")),
        "pos_label": ("LABEL", tr_later("the positive class; not needed for 0/1 or TRUE/FALSE")),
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
        "drop_missing": ("", tr_later("leave out rows that lack a label or a score, and say how many")),
        "sheet": ("NAME", tr_later("the sheet of a workbook")),
        "encoding": ("NAME", tr_later("such as cp932 or cp1252; default: utf-8-sig")),
        "sep": ("CHARACTER", tr_later("what separates the columns")),
        "decimal": ("MARK", tr_later("the decimal mark")),
    },
}
NAMES = [name for group in OPTIONS.values() for name in group]


def add_commands(add_command: Callable[..., argparse.ArgumentParser]) -> None:
    default = tr("default: %(default)s")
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
    page.add_argument("-o", "--output", type=Path, default="report.html", metavar="FILE", help=default)
    page.set_defaults(run=write_report)
    for title, options in OPTIONS.items():
        group = page.add_argument_group(tr(title))
        for name, (takes, meaning) in options.items():
            kind: dict[str, Any] = {"metavar": takes, "type": number if takes in ("NUMBER", "SHARE") else str}
            kind["nargs"] = {"score": "+", "lower_is_positive": "*"}.get(name)
            kind = kind if takes else {"action": "store_true"}
            group.add_argument(_flag(name), help=tr(meaning), default=None, **kind)


def write_report(options: argparse.Namespace) -> str:
    """Write the page, and return what to tell the user."""
    file: Path = options.file
    given = {name: value for name in NAMES if (value := getattr(options, name)) is not None}
    if given and file.suffix.lower() == ".ipynb":
        flag = _flag(next(iter(given)))
        raise ValueError(tr("{flag} is for a table of scores. A notebook has its own settings.", flag=flag))
    if given or file.suffix.lower() in TABLE_SUFFIXES:
        return _from_table(file, options.output, given)

    from rocauc_teacher.site.notebook_page import write_report

    return write_report(file, options.output)


def _from_table(file: Path, output: Path, given: dict[str, Any]) -> str:
    if not {"label", "score"} <= set(given):
        raise ValueError(tr("Name the columns of {file}, as in --label outcome --score probability.", file=file.name))
    check_web_page(output)

    from ..evaluation import evaluate
    from ..evaluation.wording import reworded

    def with_flags(message: str) -> str:
        return reworded(message, NAMES, lambda name, value: f"{_flag(name)} {value}".strip().replace("'", '"'))

    if given.get("lower_is_positive") == []:
        given["lower_is_positive"] = True
    try:
        result = evaluate(file, **given)
    except ValueError as error:
        raise ValueError(with_flags(str(error))) from None
    cautions = [tr("Caution: {caution}", caution=with_flags(caution)) for caution in result.cautions]
    return "\n\n".join([result.recommendation, *cautions, result.save_report(output)])


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
