"""`rocauc site`: a course's folder in, and a static web site out."""

from importlib.util import find_spec
from pathlib import Path

from rocauc_helpers.files.course import COURSE, check_outside
from rocauc_helpers.text import refusal, speaking, tr, with_progress

from .addresses import checked_url
from .contents import left_out, read_editions
from .downloads import downloads
from .running import run_notebooks
from .site_folder import check_folder, write_folder
from .wheel import pack_wheel

EXTRA = ("latex2mathml", "myst_nb", "sphinx_book_theme", "sphinx_revealjs")
ASSETS = (".css", ".js", ".svg")


def write_site(output: Path, *, course: Path = COURSE, url: str | None = None) -> str:
    """Run the lessons and the lecture, write the site to the folder `output`, and return what to tell the user."""
    if not all(map(find_spec, EXTRA)):
        raise refusal('The site needs more packages. Use `python run.py site`, or `pip install ".[site]"`.')
    from .book import build
    from .pages import THEME, Pages
    from .slides import reveal_files

    address = "" if url is None else checked_url(url)
    if not course.is_dir():
        raise refusal("There is no folder {folder}. Name the folder that holds the lessons.", folder=course)
    check_outside(output, COURSE)
    check_folder(output)
    editions = read_editions(course)
    books = [Pages(contents, editions, for_colab=bool(address)) for contents in editions]
    wheel, packed = pack_wheel() if address else ("", b"")

    # The lectures take longest, so they must not be left to the end.
    lectures = {each.folder / name: notebook for each in editions for name, notebook in each.lecture.items()}
    lessons = {each.folder / name: notebook for each in editions for name, notebook in each.lessons.items()}
    run_notebooks(lectures | lessons)
    files = {f"assets/{path.name}": path.read_bytes() for path in THEME.iterdir() if path.suffix in ASSETS}
    for pages in with_progress(books, tr("Making the pages")):
        with speaking(pages.contents.language):
            files |= build(pages) | downloads(pages.contents, address, wheel)
            if pages.contents.lecture:
                files |= {f"{pages.contents.place}slides.html": pages.slides()} | reveal_files()
        files |= pages.pictures
    said = write_folder(output, files | {wheel: packed} if address else files)

    home = output / "index.html"
    said.append(tr("Wrote the site to {site}. Open {home}, or put the folder on a web server.", site=output, home=home))
    if address:
        said.append(tr("Its notebooks install the course from {url}, so it must be published there.", url=address))
    if unpublished := [name for name in left_out(editions) if (course / name).resolve() != output.resolve()]:
        said.append(tr("Only lessons, blank homework and the files that they link to are published."))
        said.append(tr("These were not published: {names}.", names=", ".join(unpublished)))
    return "\n".join(said)
