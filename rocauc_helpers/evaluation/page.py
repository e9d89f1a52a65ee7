"""Pieces of HTML in which a user's names stay text."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

from ..text.tables import text_table

STYLE = """
.rocauc p, .rocauc li { line-height: 1.5; max-width: 60em; overflow-wrap: anywhere; }
.rocauc table { border-collapse: collapse; margin: 0.5em 0; table-layout: auto; font-size: inherit; }
.rocauc th, .rocauc td { padding: 0.3em 0.8em; border-bottom: 1px solid #8884; line-height: 1.4; text-align: left; }
.rocauc p { margin: 0.5em 0; }
.rocauc td { white-space: nowrap; font-variant-numeric: tabular-nums; vertical-align: top; }
.rocauc td:first-child { white-space: normal; overflow-wrap: anywhere; min-width: 5em; }
.rocauc td small { display: block; }
.rocauc .table { overflow-x: auto; }
.rocauc .pictures { display: flex; flex-wrap: wrap; align-items: flex-start; }
.rocauc .pictures img { width: 355px; max-width: 100%; }
.rocauc .advice { font-size: 1.2em; font-weight: 600; }
.rocauc .note { font-size: 0.9em; opacity: 0.8; }
.rocauc .alert { border-left: 4px solid #D55E00; padding-left: 0.8em; }
/* On a narrow screen each row becomes a card, so that no interval is out of sight. */
@media screen and (max-width: 760px) {
  .rocauc thead { display: none; }
  .rocauc table, .rocauc tbody, .rocauc tbody tr { display: block; }
  .rocauc tbody tr { padding: 0.4em 0; border-bottom: 1px solid #8888; }
  .rocauc tbody td { display: flex; flex-wrap: wrap; justify-content: end; align-items: baseline; gap: 0 0.5em; }
  .rocauc tbody td { padding: 0.1em 0; border: 0; white-space: normal; overflow-wrap: anywhere; }
  .rocauc tbody td::before { content: attr(data-heading); margin-right: auto; opacity: 0.75; font-weight: normal; }
  .rocauc tbody td:first-child { font-weight: 600; }
  .rocauc tbody td:empty { display: none; }
}
"""


@dataclass(frozen=True)
class Page:
    """The same content as HTML and as plain text. Pages are joined with `+`."""

    body: str = ""
    text: str = ""

    def __add__(self, other: "Page") -> "Page":
        return Page(self.body + other.body, f"{self.text}\n{other.text}".strip("\n"))

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        # The other two classes keep Jupyter from reading a name's dollar signs as maths.
        return f'<style>{STYLE}</style><div class="rocauc mathjax_ignore tex2jax_ignore">{self.body}</div>'


def heading(text: str, level: int = 2) -> Page:
    return Page(f"<h{level}>{escape(text)}</h{level}>", text)


def paragraph(text: str, kind: str = "") -> Page:
    """`kind` is "advice", "alert" or "note", if it is to stand out or stand back."""
    role = ' role="alert"' * (kind == "alert")
    return Page(f'<p class="{kind}"{role}>{escape(text)}</p>', text)


def paragraphs(texts: Iterable[str], kind: str = "") -> Page:
    return sum((paragraph(text, kind) for text in texts), Page())


def table(rows: list[list[str]]) -> Page:
    """The first row is the header. A cell's second line, such as an interval, is in small print."""

    def cell(heading: str, text: str) -> str:
        first, _, second = escape(text).partition("\n")
        return f'<td data-heading="{escape(heading)}">{first}{second and f" <small>{second}</small>"}</td>'

    header = "".join(f"<th>{escape(heading)}</th>" for heading in rows[0])
    body = "".join(f"<tr>{''.join(map(cell, rows[0], row))}</tr>" for row in rows[1:])
    html = f'<div class="table" tabindex="0"><table><thead><tr>{header}</tr></thead><tbody>{body}</tbody></table></div>'
    return Page(html, text_table([[text.replace("\n", " ") for text in row] for row in rows]))
