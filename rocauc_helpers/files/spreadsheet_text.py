"""Write a CSV file that a spreadsheet opens as it was meant, with a user's text as text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# A spreadsheet would run these as formulas,
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
# and would change these: 00123, 21E045, 12-3, MAR12.
MONTH = "(JAN|FEB|MAR|MARCH|APR|APRIL|MAY|JUNE?|JULY?|AUG|SEPT?|OCT|NOV|DEC)"
NUMBER_OR_DATE = re.compile(rf"[\d.][\d.,:/%E +-]*|{MONTH}[ -]?\d+|\d+[ -]?{MONTH}[ \d-]*|TRUE|FALSE", re.IGNORECASE)
HARMLESS_NUMBER = re.compile(r"[1-9]\d{0,10}")


def kept_as_text(text: str) -> str:
    """The text, with an apostrophe in front if a spreadsheet would otherwise run it or change it."""
    would_change = NUMBER_OR_DATE.fullmatch(text) and not HARMLESS_NUMBER.fullmatch(text)
    return f"'{text}" if FORMULA.match(text) or would_change else text


def as_csv(rows: Iterable[Sequence[str]], separator: str = ",", encoding: str = "utf-8-sig") -> bytes:
    """Excel reads UTF-8 only after a byte-order mark."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding, errors="replace")
