"""The language that the package speaks. A message is written in English, which is also its key in the catalogues."""

import gettext
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "ja": "日本語"}
TRANSLATIONS = Path(__file__).with_name("translations")

_language = ENGLISH
_folders = [TRANSLATIONS]


def set_language(language: str) -> None:
    """Choose the language of figures, reports and messages from now on: "en", which is the default, or "ja".

    "ja" also adds a Japanese font to the end of matplotlib's, for the titles and labels of your own figures.
    """
    _speak(language)
    if language == "ja":
        from .fonts import fall_back_on_japanese  # Only here, so that English needs nothing but NumPy.

        fall_back_on_japanese()


def _speak(language: str) -> None:
    global _language
    if language not in list(LANGUAGES):
        choices = ", ".join(f"{code!r} ({name})" for code, name in LANGUAGES.items())
        raise refusal("There is no language {asked!r}. Choose from {choices}.", asked=language, choices=choices)
    _language = language


def add_translations(folder: Path) -> None:
    """Also read the catalogues in this folder, which has a folder for each language."""
    _folders.append(folder)
    _catalogue.cache_clear()


def current_language() -> str:
    return _language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _language
    _speak(language)
    try:
        yield
    finally:
        _speak(before)


def tr(message: str, /, **values: object) -> str:
    """Translate a whole sentence or label, and fill in its {placeholders}."""
    translated = _catalogue(_language).gettext(message) if message else ""  # The empty key holds a catalogue's header.
    return translated.format(**values) if values else translated


def refusal(message: str, /, **values: object) -> ValueError:
    """The error to raise for input that has no right answer. Its message is translated, as by `tr`."""
    return ValueError(tr(message, **values))


def tr_later(message: str) -> str:
    """Mark a constant for the catalogues. Pass it to `tr` where it is shown, once the language has been chosen."""
    return message


def sentences(*parts: str) -> str:
    """Join sentences into a paragraph. A full-width stop brings its own space."""
    return re.sub("(?<=[。？！]) ", "", " ".join(filter(None, parts)))


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    messages = gettext.NullTranslations()
    if language != ENGLISH:
        from babel.messages import mofile, pofile  # Only here, so that English needs nothing but NumPy.

        for path in (path for folder in _folders for path in (folder / language).glob("*.po")):
            compiled = io.BytesIO()
            mofile.write_mo(compiled, pofile.read_po(io.BytesIO(path.read_bytes())))
            compiled.seek(0)
            messages.add_fallback(gettext.GNUTranslations(compiled))
    return messages
