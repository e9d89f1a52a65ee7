"""What Sphinx's search lacks: Japanese compounds, and the place where a term is defined."""

import re
from unicodedata import normalize

from docutils import nodes
from sphinx import addnodes
from sphinx.search import SearchLanguage

LETTER = "[ぁ-ゖァ-ヺー一-鿿々]"


class SearchByPairs(SearchLanguage):
    """Japanese has no spaces, so its words are each letter and each pair of letters. site.js splits a query alike."""

    lang, language_name = "ja", "Japanese"
    js_splitter_code = "var splitQuery = (query) => window.splitJapanese(query);"
    js_stemmer_code = 'var Stemmer = function () { this.stemWord = (word) => "__" + word; };'

    def split(self, input: str) -> list[str]:
        text = normalize("NFKC", input)
        return re.findall(rf"\w+|{LETTER}", text, re.ASCII) + re.findall(f"(?=({LETTER}{{2}}))", text)

    def stem(self, word: str) -> str:
        return f"__{word}"  # Sphinx takes a query's words of under three letters as optional.


def index_terms(page: nodes.document) -> None:
    """Put first the section in which a term is bold, and the glossary's row for any of its names."""
    for section in page.findall(nodes.section):
        paragraphs = (child for child in section.children if isinstance(child, nodes.paragraph))
        _index(section, [bold for paragraph in paragraphs for bold in paragraph.findall(nodes.strong)])
    for row in page.findall(nodes.row) if page.settings.env.docname == "glossary" else ():
        if isinstance(row.parent, nodes.tbody):
            row["ids"] = ["-".join(["term", *row[0].astext().split()])]
            _index(row, [row[0], *row[2:-1]])  # All but the meaning and the lesson.


def _index(place: nodes.Element, texts: list) -> None:
    names = (name.strip() for text in texts for name in re.split("[,;、()（）]", text.astext()))
    entries = [("single", name, place["ids"][0], "main", None) for name in names if name]
    place.document.append(addnodes.index(entries=entries))
