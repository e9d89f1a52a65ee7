"""Where each file of the course is on the site, and so where a link in a notebook must lead."""

from posixpath import splitext
from urllib.parse import quote, urlsplit

from rocauc_helpers.text import refusal

from .contents import GLOSSARY, Contents, linked_file

DOWNLOADS = "notebooks/"


def page_of(lesson: str) -> str:
    return splitext(lesson)[0] + ".html"


def on_site(contents: Contents, notebook: str, address: str) -> str | None:
    """A link of this notebook, as seen from its edition's pages. None if it leads to a file that is not published."""
    if not is_to_a_file(address):
        return address
    name, (_, mark, anchor) = linked_file(notebook, address), address.partition("#")
    if name in (*contents.lessons, GLOSSARY):
        return quote(page_of(name)) + mark + anchor
    if name in contents.lecture:
        return "slides.html"
    return quote(DOWNLOADS + name) if name in contents.homework or name in contents.other_files else None


def is_to_a_file(address: str) -> bool:
    parts = urlsplit(address)
    return bool(parts.path) and not parts.scheme and not parts.netloc


def checked_url(url: str) -> str:
    """The site's address, ending in a slash, and with nothing in it that Python or a shell would act on."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment or parts.username:
        raise refusal(
            "--url takes the address of the site's folder, such as https://example.org/roc/, not {url}", url=url
        )
    return quote(url.removesuffix("index.html").rstrip("/"), safe=":/%") + "/"
