"""Naming the cause of a typing slip whose error, if there is one, would puzzle a beginner."""

import re
import unicodedata
from typing import Any

from IPython.core.getipython import get_ipython

from ..text import tr, tr_later

# A plain whole number is left alone: it draws the same data with or without quotes.
ID_AS_SUM = re.compile(r"^student_id *= *(\d+(?: *[-/+] *\d+)+|\d+[eE]\d+)", re.MULTILINE)
BARE_ID = re.compile(r"^student_id *= *\w[\w@. /-]*(#.*)?$", re.MULTILINE)
# A Japanese keyboard types あ for a, and ー for a hyphen. Beside a numeral, that is hardly part of a name.
KANA_IN_ID = re.compile(r"^student_id *= *[^#\n]*?(\d[あいうえおー−・。]|[あいうえおー−・。]\d)", re.MULTILINE)
CURLY = "“”‘’„＂＇"

NO_QUOTES = tr_later('Your ID needs quotes around it, as in student_id = "s123". Add them, and run all cells.')
ODD_ID = tr_later("Your ID holds a character from a Japanese keyboard. If that is a slip, retype the ID in half-width.")
BARE_WORD = tr_later('An answer in words or letters needs straight quotes around it, as in "a".')
WIDE_SPACE = tr_later(
    "That line holds a full-width or non-breaking space, which looks like an ordinary one. Retype its spaces."
)
CURLY_QUOTES = tr_later('That line holds curly or full-width quotes. Retype them as straight ones, as in "a".')
CORNERS = tr_later('That line holds 「 or 」. Retype them in half-width, as in "a" for a word and [1, 2] for a list.')
DASH = tr_later("That line holds a dash that only looks like a minus sign. Retype it as a plain -.")
FULL_WIDTH = tr_later("That line holds a full-width character. Switch the keyboard to half-width, and retype it.")

# The first pattern that an error fits gives its cause. Python quotes an invalid character, unless it is invisible.
CAUSES = {
    r"invalid .*U\+(00A0|200[0-9A]|202F|205F|3000)": WIDE_SPACE,
    rf"invalid character '[{CURLY}]|unterminated string.*[{CURLY}]": CURLY_QUOTES,
    r"invalid character '[「」]": CORNERS,
    r"invalid character '[−–]|(Syntax|Name)Error.*[ -~]ー": DASH,  # To Python, ー is a letter.
    r"invalid character '[！-～、。・]": FULL_WIDTH,
}
UNKNOWN_WORD = re.compile(r"name '([^\W\d_]+)' is not defined")


def slip(code: str, error: str) -> str:
    """What to tell the student about a cell, given the text of its error. It is empty if we have nothing to add."""
    for pattern, cause in CAUSES.items():
        if re.search(pattern, error):
            return tr(cause)
    if ID_AS_SUM.search(code) or (error and BARE_ID.search(code)):
        return tr(NO_QUOTES)
    word = UNKNOWN_WORD.search(error)
    if word and re.search(rf"^\w+ *= *[(\[]?{word[1]}[)\]]? *(#.*)?$", unicodedata.normalize("NFKC", code), re.M):
        return tr(BARE_WORD)
    return tr(ODD_ID) if KANA_IN_ID.search(code) else ""


def explain_slips() -> None:
    """From now on, print the cause under any cell that holds a slip. Outside a notebook this does nothing."""
    if shell := get_ipython():
        shell.events.register("post_run_cell", _explain)


def _explain(result: Any) -> None:
    if result and result.info:  # A cell that is cancelled has neither.
        error = result.error_before_exec or result.error_in_exec
        if cause := slip(result.info.raw_cell, repr(error) if error else ""):
            print(cause)
