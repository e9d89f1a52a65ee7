"""Rows of text as a table."""

from html import escape

from .wrapping import text_width


def text_table(rows: list[list[str]]) -> str:
    """Right-aligned columns."""
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    padded = (
        (" " * (width - text_width(text)) + text for text, width in zip(row, widths, strict=True)) for row in rows
    )
    return "\n".join(map("  ".join, padded))


def html_table(rows: list[list[str]]) -> str:
    """A table whose first row is the header. Where it does not fit, it scrolls by itself and breaks no number."""
    header = "".join(f"<th>{escape(cell)}</th>" for cell in rows[0])
    body = "".join("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>" for row in rows[1:])
    table = f"<table><thead><tr>{header}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="rocauc-table" style="overflow-x: auto; overflow-wrap: normal">{table}</div>'
