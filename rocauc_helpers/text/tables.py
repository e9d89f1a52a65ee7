"""Rows of text as a table."""

from html import escape
from unicodedata import east_asian_width


def text_table(rows: list[list[str]]) -> str:
    """Right-aligned columns."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(_padded, row, widths)) for row in rows)


def html_table(rows: list[list[str]]) -> str:
    """A table whose first row is the header. Where it does not fit, it scrolls by itself and breaks no number."""
    header = "".join(f"<th>{escape(cell)}</th>" for cell in rows[0])
    body = "".join("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>" for row in rows[1:])
    table = f"<table><thead><tr>{header}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="rocauc-table" style="overflow-x: auto; overflow-wrap: normal">{table}</div>'


def _width(text: str) -> int:
    """A Japanese letter fills two columns."""
    return sum(2 if east_asian_width(letter) in ("W", "F") else 1 for letter in text)


def _padded(text: str, width: int) -> str:
    return " " * (width - _width(text)) + text
