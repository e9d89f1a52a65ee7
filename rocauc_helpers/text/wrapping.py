"""Breaking a label into lines. Japanese has no spaces to break at, and its characters are twice as wide."""

import re
import textwrap
from unicodedata import east_asian_width

OPENING = "（「『【("  # These may not end a line,
CLOSING = "、。，．：；？！）」』】・ーぁぃぅぇぉっゃゅょァィゥェォッャュョ々…),.:%"  # and these may not start one.
STOPS = "、。：；？！）」』】"
# What to keep on one line, if it fits: a clause; or else a word with the hiragana that follow it; or else a letter.
UNITS = [
    re.compile(f"[{OPENING}]*.{middle}[{CLOSING}]* ?")
    for middle in (f"[^{STOPS}{OPENING}]*", f"[^{STOPS}{OPENING} ・ぁ-ん]*[ぁ-ん]*", "")
]


def wrapped(text: str, width: int, lines: int = 4) -> str:
    """The text in lines as wide as `width` Latin letters, cut short if it needs more than so many `lines`."""
    if text_width(text) == len(text.rstrip()):
        return textwrap.fill(text, width, max_lines=lines, placeholder="…")
    rows = [""]
    for piece in _pieces(" ".join(text.split()), width, UNITS):
        if rows[-1] and text_width(rows[-1] + piece) > width:
            rows.append("")
        rows[-1] += piece
    return "\n".join(row.rstrip() for row in rows[:lines]) + "…" * (len(rows) > lines)


def _pieces(text: str, width: int, units: list[re.Pattern[str]]) -> list[str]:
    if text_width(text) <= width or not units:
        return [text]
    return [piece for part in units[0].findall(text) for piece in _pieces(part, width, units[1:])]


def text_width(text: str) -> int:
    """In Latin letters."""
    return len(text.rstrip()) + sum(east_asian_width(character) in "WF" for character in text)
