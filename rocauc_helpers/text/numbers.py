"""Numbers as people read them: short, but never rounded into something that they are not."""

import math
from collections.abc import Callable, Sequence
from decimal import ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal

from .languages import tr

ROUNDING = 1e-12  # A gap this small comes from arithmetic.
MOST_DIGITS = 17  # Enough to tell any two floats apart.


def area_text(area: float, *, decimals: int = 3) -> str:
    """An area or any other share. It gets more decimals where these would round it to 0 or to 1.

    >>> area_text(0.75), area_text(0.9992, decimals=2), area_text(0.0046, decimals=2)
    ('0.750', '0.9992', '0.0046')
    """
    return _off_the_ends(area, 1, decimals)


def percent_text(share: float) -> str:
    """A percentage that reads 0% or 100% only when it is exactly that.

    >>> percent_text(2 / 3), percent_text(0.99997)
    ('66.7%', '99.997%')
    """
    return tr("undefined") if math.isnan(share) else _off_the_ends(100 * share, 100, 1).removesuffix(".0") + "%"


def count_text(count: float) -> str:
    """A count or an amount, with its thousands separated. A fraction keeps four digits.

    >>> count_text(1.5e6), count_text(2.5)
    ('1,500,000', '2.5')
    """
    if math.isnan(count):
        return tr("undefined")
    if math.isinf(count) or count % 1 == 0 or abs(count) >= 1000:
        return f"{count:,.0f}"
    text = _off_the_ends(count, 1, 3 - math.floor(math.log10(abs(count))))
    return text.rstrip("0").removesuffix(".")


def ratio_text(ratio: float) -> str:
    """How many times as large, which reads 1.00 only when the two are equal."""
    return _off_the_ends(ratio, 1, 2)


def difference_text(difference: float, *, decimals: int = 3) -> str:
    """A difference of two areas, with its sign and enough decimals to show it."""
    return ("-" if difference < -ROUNDING else "+") + area_text(abs(difference), decimals=decimals)


def told_apart(numbers: Sequence[float], text: Callable[..., str] = area_text) -> list[str]:
    """An estimate and its interval, with as many decimals as it takes for the narrowest interval to have a width."""
    for decimals in range(3, 12):
        texts = [text(number, decimals=decimals) for number in numbers]
        if len(set(texts)) > 1 or max(numbers) - min(numbers) < ROUNDING:
            break
    return texts


def p_value_text(p: float) -> str:
    """A p-value in two digits, or more where two would round it onto a level that people test against."""
    if p < 0.0001:
        return "p < 0.0001"
    texts = (f"{p:.{digits}g}" for digits in range(2, MOST_DIGITS + 1))
    return "p = " + next(text for text in texts if float(text) == p or float(text) not in (0.001, 0.01, 0.05, 0.1, 1))


def score_text(score: float, *, within: float = math.inf) -> str:
    """A score in four significant digits, or more where four would round 0.99997 to 1 or 123456 to 1.235e+05.

    Digits are also added until the text lies `within` this distance of the score.
    """
    digits = 2 - math.floor(math.log10(1 - score)) if 0.999 < score < 1 else 4
    text = f"{score:.1f}".removesuffix(".0") if 1000 <= abs(score) < 1e12 else f"{score:.{digits}g}"
    while abs(float(text) - float(score)) > within:
        digits += 1
        text = f"{score:.{digits}g}"
    return f"{Decimal(text):f}" if 1e-6 <= abs(score) < 1e-4 else text  # 0.00001, not 1e-05.


def shortest_text(score: float, will_do: Callable[[float], bool]) -> str:
    """The score in the fewest digits that `will_do`. A short one, such as a typed one, stays as it is."""
    if not math.isfinite(score) or (float(f"{score:.4g}") == score and will_do(score)):
        return score_text(score)
    exact = Decimal(float(score))
    whole_digits = exact.adjusted() + 1 if 1 <= abs(score) < 1e12 else 1  # 1500 is no shorter than 1566.
    for digits in range(whole_digits, MOST_DIGITS):
        for rounding in (ROUND_HALF_EVEN, ROUND_FLOOR):
            if will_do(value := float(Context(digits, rounding).plus(exact))):
                return score_text(value, within=0)
    return score_text(score, within=0)


def _off_the_ends(number: float, end: float, decimals: int) -> str:
    """At least this many decimals. A small number keeps two digits, and one close to `end` shows its gap."""
    if not math.isfinite(number):
        return tr("undefined") if math.isnan(number) else str(number)
    size, gap = abs(number), abs(end - abs(number))
    if size < ROUNDING * end:
        return f"{0:.{decimals}f}"
    needed = 1 - math.floor(math.log10(size))
    if gap > ROUNDING * end:
        needed = max(needed, -math.floor(math.log10(gap) + ROUNDING))
    text = f"{number:,.{max(decimals, needed)}f}"
    return text.removesuffix("0") if needed > decimals else text


def written_as(text: Callable[[float], str], /, **numbers: float) -> dict[str, str]:
    """Several numbers of one kind, ready for a message's placeholders."""
    return {name: text(number) for name, number in numbers.items()}
