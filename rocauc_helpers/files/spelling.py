"""What a cell means, however it is spelt: a number, a truth value, a word or nothing."""

import re
import unicodedata
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

TRUTH = {"true": True, "false": False, "wahr": True, "falsch": False}
_MISSING = {"", "na", "n/a", "nan", "<na>", "null", "\\n", "none", "-", "–", "—", "."}
EXCEL_ERROR = re.compile(r"#(n/a|nv|name\?|[\w/]+!)")

# Full-width forms only: NFKC would also turn 10² into 102.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−’￥\xa0\u202f\u2009", "-'¥   ")
_NUMBER = re.compile(r"([+-]?)([$€£¥]?) ?([+-]?[0-9.,][0-9.,' ]*?)(?:[eE][+-]?[0-9]{1,4})? ?([%$€£¥円]?)")
# Digits with that decimal mark, and perhaps another mark between thousands.
_DIGITS = {
    mark: re.compile(
        rf"[+-]?([0-9]+|[1-9][0-9]{{0,2}}(?P<group>[{other} '])[0-9]{{3}}((?P=group)[0-9]{{3}})*|(?=[{mark}][0-9]))"
        rf"([{mark}][0-9]*)?"
    )
    for mark, other in (".,", ",.")
}


class Number(NamedTuple):
    fits: str  # The decimal marks under which it is a number: both for 1,234, and only the comma for 0,35.
    holds: str  # Which of . and , it holds.
    unit: str


def fold(text: object) -> str:
    """Text without its differences of letter case, width, spacing and accent encoding."""
    return " ".join(unicodedata.normalize("NFKC", str(text)).casefold().replace("’", "'").split())


def means_missing(cell: object) -> bool:
    return (text := fold(cell)) in _MISSING or bool(EXCEL_ERROR.fullmatch(text))


def is_word(cell: str) -> bool:
    return not (means_missing(cell) or parse_number(cell))


def as_shown(cell: object) -> object:
    """A workbook's whole numbers are floats, and so are pandas' in a column with a gap."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


@lru_cache(maxsize=4096)  # The top rows of a file are looked at several times.
def parse_number(cell: str) -> Number | None:
    """How a cell spells its number, or None if it is no number."""
    if not (match := _NUMBER.fullmatch(cell.translate(_PLAIN).strip())):
        return None
    sign, currency, digits, unit = match.groups("")
    fits = "".join(mark for mark, pattern in _DIGITS.items() if pattern.fullmatch(sign + digits))
    return Number(fits, "." * ("." in digits) + "," * ("," in digits), currency + unit) if fits else None


def proven_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that these cells prove to be in use, if they prove just one."""
    marks = {number.fits for number in map(parse_number, cells) if number} - {".,"}
    return marks.pop() if len(marks) == 1 else None


def to_floats(cells: Iterable[str], mark: str) -> list[float]:
    """The values of cells that fit this decimal mark. They are rewritten as one text, which is far quicker."""
    decoration = dict.fromkeys(map(ord, " '$€£¥円.,")) | {ord(mark): ord(".")}
    text = ";".join(map(str.strip, cells)).translate(_PLAIN).translate(decoration)
    if "%" in text:  # 35% as 35e-2. In floating point 35 / 100 need not equal 0.35, which would split a tie.
        text = re.sub(r"e([+-]?\d+)%", lambda match: f"e{int(match[1]) - 2}", text.lower()).replace("%", "e-2")
    return list(map(float, text.split(";")))


def label_meaning(cell: object) -> Hashable:
    """What different spellings of one label have in common: ' Won' and 'won'; '1.0', 1 and 'TRUE'."""
    text = fold(cell)
    number = parse_number(text)
    if number and not number.unit and not (number.holds and number.fits == ".,"):
        (value,) = to_floats([text], number.fits[0])
        return int(value) if value.is_integer() else value
    return TRUTH.get(text, text)
