"""Fitting a notebook's HTML to the site: its links, its pictures, its questions and its tables."""

import base64
import copy
import hashlib
import io
import re
from urllib.parse import quote, unquote

import PIL.Image
from bs4 import BeautifulSoup, Tag

from rocauc_helpers.text import tr
from rocauc_helpers.text.wrapping import text_width
from rocauc_helpers.widgets.scene import PNG

from .addresses import DOWNLOADS, on_site
from .contents import Contents

PHONE_CHARACTERS = 42  # How many fit across a phone.
WIDE = "\u3000-\u9fff\uff01-\uff60"  # Japanese letters and punctuation, each as wide as two Latin letters.
WORD = re.compile(rf"[{WIDE}]{{1,4}}|[^\s{WIDE}]+")  # Japanese breaks anywhere, but is hard to read in shorter lines.


def tidied(html: str, contents: Contents, notebook: str, files: dict[str, bytes]) -> BeautifulSoup:
    """The HTML of this notebook, ready for a page. Its pictures move to `files`, and load only when needed."""
    soup = BeautifulSoup(html, "html.parser")
    _point_links(soup, contents, notebook)
    for picture in soup.select("img[src]"):
        picture["src"] = on_site(contents, notebook, str(picture["src"])) or ""
    for picture in soup.select(f'img[src^="{PNG}"]'):
        _move_picture(picture, contents.top, files)
    for tag, invitation in {"folded": tr("Show the code"), "imports": tr("Show the imports")}.items():
        for code in soup.select(f".tag_{tag} > .cell_input"):
            code.wrap(soup.new_tag("details", attrs={"class": "code"}))
            code.insert_before(soup.new_tag("summary", string=invitation))
    for option in soup.select(".question > details:has(summary)"):
        _mark_option(option)
    for table in soup.select("table.dataframe"):
        _repeat_headings(table)
    for table in soup.select("table"):
        _label_cells(table)
    return soup


def _mark_option(option: Tag) -> None:
    """The explanation of the right one begins in bold. The verdict is in words too, for a screen reader."""
    is_right = bool(re.search(r"</summary>\s*(<p>)?<(b|strong)>", str(option)))
    option["class"] = "right" if is_right else "wrong"
    verdict = Tag(name="span", attrs={"class": "visually-hidden"})
    verdict.string = tr("Right.") if is_right else tr("Wrong.")
    option.select("summary")[0].insert_after(verdict)


def _point_links(soup: BeautifulSoup, contents: Contents, notebook: str) -> None:
    for link in soup.select("a[href]"):
        address = str(link["href"])
        is_download = link.attrs.pop("data-download", None) is not None
        place = quote(DOWNLOADS + notebook) if is_download else on_site(contents, notebook, address)
        if place is None or (place.startswith("#") and not soup.find(id=unquote(place[1:]))):
            link.unwrap()  # What it led to is not on the site.
            continue
        link["href"] = place
        if place.startswith(DOWNLOADS) and not place.endswith(".pdf"):
            # With its folder in its name, since a lesson and its homework are called the same.
            link["download"] = unquote(place).removeprefix(DOWNLOADS).replace("/", "_")


def _move_picture(picture: Tag, top: str, files: dict[str, bytes]) -> None:
    png = base64.b64decode(str(picture["src"]).removeprefix(PNG))
    name = f"pictures/{hashlib.sha256(png).hexdigest()[:16]}.png"
    files[name] = png
    width, height = PIL.Image.open(io.BytesIO(png)).size
    shown = int(asked) if (asked := str(picture.get("width", ""))).isdecimal() else width
    # With its size known, the page does not jump when it arrives.
    picture.attrs |= {"src": top + name, "loading": "lazy", "width": str(shown), "height": str(shown * height // width)}
    if not picture.find_parent("a") and not picture.find_parent(class_="rocauc-explorer"):
        picture.wrap(Tag(name="a", attrs={"href": top + name, "class": "enlarge"}))  # On a phone, its type is small.


def _repeat_headings(table: Tag) -> None:
    """pandas writes one heading for several columns or rows, but a phone may show each row by itself."""
    for heading in table.select("th[colspan]"):
        for _ in range(1, int(str(heading.attrs.pop("colspan")))):
            heading.insert_after(copy.copy(heading))
    rows = table.select("tr")
    for number, row in enumerate(rows):
        for place, cell in enumerate(row.select("th, td")):
            for below in rows[number + 1 : number + int(str(cell.attrs.pop("rowspan", 1)))]:
                below.select("th, td")[place].insert_before(copy.copy(cell))


def _label_cells(table: Tag) -> None:
    """If it is too wide for a phone, each row will be a card there, in which each cell needs its column's name."""
    rows = [row.select("th, td") for row in table.select("tr")]
    columns = list(zip(*(row for row in rows if len(row) == len(rows[0])), strict=True))
    texts = [[cell.get_text(" ").strip() for cell in column] for column in columns]
    longest_words = (max(map(text_width, WORD.findall(" ".join(column))), default=0) for column in texts)
    # A column of sentences needs more room than its longest word.
    for_sentences = (min(max(map(text_width, column)) // 4, 18) for column in texts)
    if sum(width + 2 for width in map(max, longest_words, for_sentences)) > PHONE_CHARACTERS:
        table["data-wide"] = ""
        heading_rows = max(1, len(table.select("thead tr")))
        for column, text in zip(columns, texts, strict=True):
            for cell in filter(Tag.get_text, column[heading_rows:]):
                cell["data-column"] = " ".join(filter(None, text[:heading_rows]))
