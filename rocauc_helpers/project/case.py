"""A case as a learner meets it: the brief and the files first, and the answer only after a verdict."""

import secrets
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path

import mistune

from ..files.writing import write_file
from ..text import refusal, sentences, tr, tr_later
from .simulation import simulate

VERDICTS = (tr_later("buy"), tr_later("do not buy"), tr_later("ask first"))
SHORTEST_REASONS = 20  # In characters: a short sentence, even in Japanese.


@dataclass(frozen=True, repr=False)
class Text:
    """Markdown, which a notebook shows formatted."""

    markdown: str

    def __repr__(self) -> str:
        return self.markdown

    def _repr_html_(self) -> str:
        return str(mistune.html(self.markdown))


class Case:
    """A buyer's situation and a vendor's claim. `tables` holds the vendor's files, "test" and "training"."""

    def __init__(self, number: int) -> None:
        self.number = number
        # With these words, cases 1 to 10 happen to show every fault, and two of them are sound.
        self._simulation = simulate(f"self-study draw {number}".encode())
        self.tables = {name: table.copy() for name, table in self._simulation.tables.items()}

    def save(self, folder: str | Path) -> str:
        """Write the brief and the CSV files. A file that someone has edited is kept, under another name."""
        folder = Path(folder).expanduser()
        folder.mkdir(parents=True, exist_ok=True)
        files = {"brief.md": f"{self}\n".encode(), **self._simulation.csv_files()}
        kept = [write_file(folder / name, content) for name, content in files.items()]
        return sentences(tr("Wrote {files} in {folder}.", files=", ".join(files), folder=folder), *kept)

    def reveal(self, verdict: str | None = None, reasons: str = "") -> Text:
        """Commit to "buy", "do not buy" or "ask first", say why, and see what the next year brought."""
        typed = " ".join(str(verdict).lower().split()).strip(".。")
        chosen = next((each for each in VERDICTS if typed in (each, tr(each))), None)
        if chosen is None:
            return Text(tr('First give your verdict: `"buy"`, `"do not buy"` or `"ask first"`.'))
        if not isinstance(reasons, str) or sum(map(str.isalnum, reasons)) < SHORTEST_REASONS:
            return Text(
                tr("First give your `reasons`, in a sentence or two: what did you check, and what did you find?")
            )
        best = self._simulation.verdict
        if chosen == best:
            judged = tr("The files support your verdict, “{best}”. Do your reasons match those below?", best=tr(best))
        elif "buy" in (chosen, best):
            judged = tr("You said “{chosen}”, but the files support “{best}”.", chosen=tr(chosen), best=tr(best))
        else:
            judged = tr(
                "You were right not to sign. We would say “{best}”, but your reasons matter more than that choice.",
                best=tr(best),
            )
        return Text("### " + tr("A year later") + f"\n\n{judged}\n\n{self._simulation.text('answer')}")

    def __repr__(self) -> str:
        again = tr("This is case {number}: `draw_case({number})` draws it again.", number=self.number)
        return f"{self._simulation.text('brief')}\n\n{again}"

    def _repr_html_(self) -> str:
        return Text(repr(self))._repr_html_()


def draw_case(number: int | None = None) -> Case:
    """A case to audit. A whole number always gives the same one; with none, the number is drawn at random."""
    if number is None:
        return Case(secrets.randbelow(1_000_000))
    if not isinstance(number, Integral):
        raise refusal("A case's number is a whole number, such as 7, not {number!r}.", number=number)
    return Case(int(number))
