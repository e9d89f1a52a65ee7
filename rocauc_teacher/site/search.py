"""The search page's index: the text of every section. It is a script, since a page on disk can load no JSON."""

import json
import re
from collections.abc import Iterator, Mapping
from urllib.parse import quote

from bs4 import BeautifulSoup, NavigableString, Tag

from rocauc_helpers.text.languages import current_language

UNREAD = {"details", "rocauc-explorer", "printed"}


def search_index(pages: Mapping[str, BeautifulSoup]) -> bytes:
    sections = [section for address, page in pages.items() for section in _sections(address, page)]
    return f"window.SECTIONS = {json.dumps(sections, ensure_ascii=False)};".encode()


def _sections(address: str, page: BeautifulSoup) -> Iterator[dict[str, str]]:
    """A section begins at each heading, and at each row of the glossary."""
    starts = page.select("h1, h2, h3, tr[id]")
    for start, following in zip(starts, [*starts[1:], None], strict=False):
        name, words = (start.td or start), []
        for part in name.next_elements:
            if part is following:
                break
            if type(part) is NavigableString and _is_read(part, name):
                words.append(str(part))
        yield {
            "address": f"{quote(address)}#{quote(str(start['id']))}",
            "page": starts[0].get_text(),
            "title": _title(name),
            "text": " ".join("".join(words).split()),
        }


def _title(name: Tag) -> str:
    """A term of the glossary also goes by its first translation, if the reader's language has a column."""
    translations = name.find_next_sibling("td", lang=current_language())
    first = re.split("[、,]", translations.get_text())[0] if translations else ""
    return f"{first} · {name.get_text()}" if first else name.get_text()


def _is_read(text: NavigableString, name: Tag) -> bool:
    """Not so a folded answer, which an excerpt would give away."""
    kinds = {kind for parent in text.parents for kind in (parent.name, *parent.get_attribute_list("class"))}
    return not kinds & UNREAD and not any(parent is name for parent in text.parents)
