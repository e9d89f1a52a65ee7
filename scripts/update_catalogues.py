"""Bring the catalogues into step with the English, and list those in which something is left to translate.

A new text gets an empty translation. A changed one keeps its old translation, marked `fuzzy`, which is not used.
"""

import io
from pathlib import Path

from babel.messages import Catalog, pofile
from editions import OTHER_LANGUAGES, ROOT, SOURCES, catalogue_path, read_catalogue, template

from rocauc_helpers.files.writing import write_file


def update(source: Path, language: str) -> Catalog:
    catalogue = read_catalogue(source, language)
    catalogue.update(template(source), update_creation_date=False)
    write_catalogue(catalogue, catalogue_path(source, language))
    return catalogue


def write_catalogue(catalogue: Catalog, path: Path) -> None:
    """With only the header that gettext needs: Babel's own has dates, and blanks for people's names."""
    for text in catalogue:
        text.flags &= {"fuzzy"}  # Babel takes "5% of" for a format.
    body = io.BytesIO()
    pofile.write_po(body, catalogue, width=120, omit_header=True, ignore_obsolete=True, include_previous=True)
    fields = {"Language": catalogue.locale, "Content-Type": "text/plain; charset=utf-8"}
    header = "".join(f'"{name}: {value}\\n"\n' for name, value in fields.items())
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, f'msgid ""\nmsgstr ""\n{header}\n'.encode() + body.getvalue(), protect=False)


def to_translate(catalogue: Catalog) -> list[str]:
    return [text.id for text in catalogue if text.id and (text.fuzzy or not text.string)]


if __name__ == "__main__":
    for language in OTHER_LANGUAGES:
        for source in SOURCES:
            if left := to_translate(update(source, language)):
                print(f"{catalogue_path(source, language).relative_to(ROOT)}: {len(left)} to translate")
