"""Read a number as people type it into the command or the form."""

import math

from ..text import Option, refusal
from .spelling import as_shown, parse_number, to_floats


def typed_number(option: str, text: str) -> object:
    """The value for an option of `evaluate`. A point is a decimal point, and so is a comma, except as in 5,000."""
    number = parse_number(text)
    # A score such as 1,234 could be either, whereas counts and costs seldom have three decimals.
    if not number or (option == "threshold" and (number.holds, number.fits) == (",", ".,")):
        raise refusal(
            "{option} holds “{text}”. Write one number, such as 1500, 0.25 or 25%.", option=Option(option), text=text
        )
    (value,) = to_floats([text], number.fits[0])
    if option == "capacity" and number.unit == "%" and value >= 1:
        return math.inf  # Every case: a capacity of 1 would be one case.
    return as_shown(value)
