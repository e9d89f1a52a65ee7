"""Every text is translated, and keeps what it must. To mend a failure, see "Translations" in CONTRIBUTING.md."""

import re
from collections import Counter

import pytest
from editions import GUIDES, NOTEBOOKS, OTHER_LANGUAGES, ROOMS, ROOT, SOURCES, catalogue_path, read_catalogue, template
from markdown_it import MarkdownIt
from translations.comparing import code_and_formulas, linked_files, numbers_that_differ, placeholders
from update_catalogues import to_translate

CATALOGUES = {
    catalogue_path(source, language).relative_to(ROOT).as_posix(): (source, language)
    for language in OTHER_LANGUAGES
    for source in SOURCES
}


@pytest.fixture(scope="module", params=CATALOGUES)
def source_and_catalogue(request):
    source, language = CATALOGUES[request.param]
    return source, read_catalogue(source, language)


def pairs(catalogue):
    return [(text.id, text.string) for text in catalogue if text.id and text.string]


def test_no_translation_is_missing_or_outdated(source_and_catalogue):
    source, catalogue = source_and_catalogue
    assert {text.id for text in catalogue} == {text.id for text in template(source)}
    assert to_translate(catalogue) == []


def test_the_numbers_are_the_same(source_and_catalogue):
    differences = [(numbers_that_differ(*pair), pair[1]) for pair in pairs(source_and_catalogue[1])]
    assert [difference for difference in differences if difference[0]] == []


def test_placeholders_code_formulas_and_links_are_kept(source_and_catalogue):
    source, catalogue = source_and_catalogue
    # A guide links to its own language's files, and adds --lang to commands.
    kept = [placeholders] if source in GUIDES else [placeholders, code_and_formulas, linked_files]
    lost = [(set(part(ours)) ^ set(part(theirs)), theirs) for ours, theirs in pairs(catalogue) for part in kept]
    assert [difference for difference in lost if difference[0]] == []


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_rooms_agree_on_a_message_that_they_share(language):
    """The package reads their catalogues as one."""
    said = {pair for room in ROOMS for pair in pairs(read_catalogue(room, language))}
    assert [english for english, count in Counter(english for english, _ in said).items() if count > 1] == []


def test_emphasis_renders(source_and_catalogue):
    """CommonMark leaves `**「this」**は` as asterisks, because punctuation is inside them and a letter outside."""
    source, catalogue = source_and_catalogue

    def asterisks(text):
        return re.sub(r"<code.*?</code>", "", MarkdownIt().enable("table").render(text), flags=re.DOTALL).count("*")

    assert [theirs for ours, theirs in pairs(catalogue) if asterisks(theirs) > asterisks(ours)] == []
    if source in NOTEBOOKS:
        assert [
            theirs for ours, theirs in pairs(catalogue) if theirs.count("<details>") != ours.count("<details>")
        ] == []


@pytest.mark.parametrize(
    ("english", "japanese", "differ"),
    [
        ("Ten leads, and 2,000 more", "10 件と、さらに 2,000 件", []),
        ("a million rows, two hundred files and twenty-five days", "100 万行、200 個、25 日", []),
        ("an AUC of 0.92", "AUC は 0.29", ["0.29", "0.92"]),
        ("three calls", "4 件の電話", ["4"]),
        ("[a link](01.ipynb) to 5%", "[リンク](01.ipynb)", ["5"]),
    ],
)
def test_a_changed_number_is_noticed(english, japanese, differ):
    assert numbers_that_differ(english, japanese) == differ
