"""Draw worksheet.pdf, the one-page handout for the lecture, in each language. It prints in black and white."""

import copy
import io
from collections.abc import Sequence
from string import ascii_uppercase

import matplotlib
import numpy as np
from editions import BUILD_TRANSLATIONS
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import Stroke
from matplotlib.text import Text

from rocauc_helpers import datasets
from rocauc_helpers.files.course import edition
from rocauc_helpers.files.writing import write_file
from rocauc_helpers.plots import style
from rocauc_helpers.text.languages import LANGUAGES, add_translations, current_language, speaking, tr

# A4, in millimetres from the top left. Nothing stands below 272, so it fits US Letter too.
WIDTH, HEIGHT = 210, 297
LEFT, RIGHT = 16, 112
BLANK = "_" * 9

add_translations(BUILD_TRANSLATIONS)


def write(page: Figure, x: float, y: float, text: str, size: float = 9.5, **look: str) -> None:
    page.text(x / WIDTH, 1 - y / HEIGHT, text, size=size, va="top", linespacing=1.4, **look)


def task(page: Figure, x: float, y: float, title: str, instruction: str) -> None:
    write(page, x, y, title, 11, weight="bold")
    write(page, x, y + 5.5, instruction)


def grid(page: Figure, x: float, y: float, width: float, height: float, columns: int, rows: int) -> Axes:
    """Empty squared paper, with one unit for each cell."""
    ax = page.add_axes((x / WIDTH, 1 - (y + height) / HEIGHT, width / WIDTH, height / HEIGHT))
    ax.set(xlim=(0, columns), ylim=(0, rows), xticks=[], yticks=[])
    ax.vlines(range(1, columns), 0, rows, color="0.6", linewidth=0.6)
    ax.hlines(range(1, rows), 0, columns, color="0.6", linewidth=0.6)
    ax.tick_params(length=0, labelsize=9)
    return ax


def name_cells(ax: Axes, across: Sequence[str], up: Sequence[str]) -> None:
    ax.set_xticks(np.arange(len(across)) + 0.5, across)
    ax.set_yticks(np.arange(len(up)) + 0.5, up)


def name_lines(ax: Axes, across: Sequence[str], up: Sequence[str], x: str, y: str) -> None:
    ax.set_xticks(range(len(across)), across)
    ax.set_yticks(range(len(up)), up)
    ax.set_xlabel(x, size=9)
    ax.set_ylabel(y, size=9)


def fractions(total: int) -> list[str]:
    return ["0", *(f"{count}/{total}" for count in range(1, total)), "1"]


def set_in_japanese(page: Figure) -> None:
    """The Japanese font has no bold. An outline drawn over a text thickens it, and leaves it real text."""
    for text in dict.fromkeys(page.findobj(Text)):
        text.set_fontfamily(style.font()["fontfamily"][::-1])
        if text.get_fontweight() in ("bold", 700):
            text.set_fontweight("normal")
            page.add_artist(copy.copy(text)).set_path_effects([Stroke(linewidth=0.3, foreground="black")])


def worksheet() -> Figure:
    won, scores = datasets.ten_leads()
    names = np.array([f"{letter} {score:g}" for letter, score in zip(ascii_uppercase, scores, strict=False)])
    leads, sales, losses = len(won), int(won.sum()), int((~won).sum())
    page = Figure(figsize=(WIDTH / 25.4, HEIGHT / 25.4))
    write(page, LEFT, 14, tr("Ten leads: is this model any good?"), 15, weight="bold")

    table = grid(page, 40, 30, 154, 22, leads, 3)
    name_cells(table, ascii_uppercase[:leads], [tr("sales so far"), tr("outcome"), tr("score")])
    table.tick_params(labeltop=True, labelbottom=False, labelsize=10)
    for place, (score, sale) in enumerate(zip(scores, won, strict=True)):
        table.text(place + 0.5, 2.5, f"{score:g}", ha="center", va="center")
        outcome = tr("won") if sale else tr("lost")
        table.text(place + 0.5, 1.5, outcome, ha="center", va="center", weight=700 if sale else 400)

    task(
        page,
        LEFT,
        59,
        tr("1  The CAP curve"),
        tr("Fill in the sales so far, and draw them below.\nAdd a perfect model and random calling."),
    )
    cap = grid(page, 30, 77, 68, 42, leads, sales)
    name_lines(
        cap, [str(calls) for calls in range(leads + 1)], fractions(sales), tr("calls made"), tr("share of sales found")
    )

    task(page, RIGHT, 59, tr("2  One threshold"), tr("Flag every score of 0.5 or more, and count."))
    matrix = grid(page, 124, 77, 70, 24, 2, 2)
    name_cells(matrix, [tr("flagged"), tr("not flagged")], [tr("lost"), tr("won")])
    matrix.tick_params(labeltop=True, labelbottom=False)
    for name, corner in {"TP": (0, 2), "FN": (1, 2), "FP": (0, 1), "TN": (1, 1)}.items():
        matrix.annotate(name, corner, (4, -4), textcoords="offset points", va="top", size=9)
    rates = (
        tr("TPR: share of won leads flagged"),
        tr("FPR: share of lost leads flagged"),
        tr("Precision: share of flagged leads won"),
    )
    for line, rate in enumerate(rates):
        write(page, RIGHT, 107 + 8 * line, rate)
        write(page, 194, 107 + 8 * line, BLANK, ha="right")

    task(
        page,
        LEFT,
        136,
        tr("3  The ROC curve"),
        tr("Start with nobody flagged, and lower the\nthreshold past each lead from A to J."),
    )
    name_lines(grid(page, 30, 154, 68, 42, losses, sales), fractions(losses), fractions(sales), "FPR", "TPR")

    task(
        page,
        RIGHT,
        136,
        tr("4  All the pairs"),
        tr("Tick a pair if its won lead scores higher.\nThen compare the ticks with part 3."),
    )
    pairs = grid(page, 126, 154, 68, 42, losses, sales)
    name_cells(pairs, names[~won].tolist(), names[won].tolist())
    pairs.set_ylabel(tr("won"), size=9)
    pairs.set_xlabel(tr("lost"), size=9)
    write(page, 194, 208, tr("Share of the pairs ticked {blank}", blank=BLANK), ha="right")

    task(page, LEFT, 216, tr("5  Average precision"), tr("At each won lead: sales so far ÷ calls so far."))
    at_each = "     ".join(f"{name[0]} {BLANK}" for name in names[won])
    write(page, LEFT, 230, at_each + " " * 10 + tr("Their mean {blank}", blank=BLANK))

    write(page, LEFT, 237, "✂" + " -" * 77, color="0.4")
    task(page, LEFT, 243, tr("6  Exit question"), tr("It will be on the screen. Show your sum."))
    write(page, 134, 243, tr("Name {blank}", blank="_" * 29))
    for y in (259, 267):
        write(page, LEFT, y, "_" * 105)
    if current_language() == "ja":
        set_in_japanese(page)
    return page


if __name__ == "__main__":
    for language in LANGUAGES:
        pdf = io.BytesIO()
        # Type 42 is real text, which can be searched and read aloud.
        with speaking(language), matplotlib.rc_context({"pdf.fonttype": 42}):
            worksheet().savefig(pdf, format="pdf", metadata={"Title": tr("Ten leads: worksheet"), "CreationDate": None})
        write_file(edition(language) / "worksheet.pdf", pdf.getvalue(), protect=False)
