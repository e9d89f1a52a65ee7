"""The real site, built once in both languages: its pages, its slides, and its notebooks in a stand-in for Colab."""

import csv
import functools
import gzip
import io
import os
import re
import subprocess
import sys
import threading
import zipfile
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from browser import colab
from browser.jupyter import PATIENCE_SECONDS
from browser.playing import caption, smallest_type
from bs4 import BeautifulSoup
from homework.course import NAMES, NOTEBOOKS, filled_in, hand_in
from notebooks.reading import read
from playwright.sync_api import expect

PLACES = ["", "ja/"]
LESSONS = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb") if path.stem != "lecture")
PAGES = [f"{place}{name}.html" for place in PLACES for name in ("index", *LESSONS, "glossary", "downloads", "search")]
DECKS = [f"{place}slides.html" for place in PLACES]
TO_DOWNLOAD = [*(f"homework/{name}" for name in NAMES), *LESSONS, "lecture"]
EVERY_NOTEBOOK = [f"{place}notebooks/{name}.ipynb" for name in TO_DOWNLOAD for place in PLACES]
JAPANESE = re.compile("[ぁ-ヿ一-鿿]")
PLAYING = "!document.querySelector('.rocauc-explorer > img')"
SIDEWAYS = """[document.documentElement, ...document.querySelectorAll("main *")]
    .filter(each => each.scrollWidth > each.clientWidth + 1 && !each.matches(".spoken, .visually-hidden, svg *"))
    .filter(each => !each.parentElement || getComputedStyle(each).overflowX !== "visible")
    .map(each => each.outerHTML.slice(0, 200))"""
# Whatever shows on the slide, by its text and its box.
ON_SCREEN = """() => [...Reveal.getCurrentSlide().querySelectorAll("h1, h2, h3, p, li, table, img, label, button, svg")]
    .filter(each => each.checkVisibility({visibilityProperty: true, opacityProperty: true}))
    .map(each => ({text: each.textContent, ...each.getBoundingClientRect().toJSON()}))"""
# Words of a question, and words that answer it: in the prose, or in a figure.
GIVEAWAYS = {
    "Will six calls bring four?": "flag the top 3 of 10",
    "work these out for a threshold of 0.5": "TPR 75%",
    "mark the point for a threshold of 0.5": "FPR 33.3%",
    "go through the corner?": "before any negative",
    "75% of what?": "counts pairs",
    "How many ticks?": "18 of 24",
    "nearest to 0.5, 0.75 or 1?": "AUC 0.977",
    "The engineers can make 30 visits": "first 30 alarms",
    "What is the mean of the four?": "0.775",
    "How much more will each area gain?": "crosses negatives",
    "What share of the alarms will be true?": "about 4%",
}


@dataclass(frozen=True)
class Site:
    folder: Path
    url: str


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """In an inner folder of a web server."""
    root = tmp_path_factory.mktemp("www")
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=root)) as server:
        url = f"http://127.0.0.1:{server.server_port}/my%20course/"
        subprocess.run(
            [sys.executable, "-m", "rocauc_helpers.cli", "site", "-o", root / "my course", "--url", url], check=True
        )
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield Site(root / "my course", url)
        server.shutdown()


@pytest.fixture
def tab(browser):
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        yield context.new_page()


def visit(tab, address):
    tab.goto(address)
    tab.wait_for_function(PLAYING)


@functools.cache
def soup_of(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_light_asks_no_other_host_and_fits_a_phone(site, tab, name):
    asked, errors = set(), []
    tab.on("request", lambda request: asked.add(request.url))
    tab.on("pageerror", lambda error: errors.append(error))
    tab.set_viewport_size({"width": 390, "height": 844})
    visit(tab, site.url + name)
    tab.evaluate("Promise.all([...document.images].map(each => (each.loading = 'eager', each.decode())))")
    assert errors == []
    asked = {url for url in asked if not url.startswith(("data:", "blob:"))}
    assert [url for url in asked if not url.startswith(site.url)] == []
    loaded = [site.folder / unquote(url.removeprefix(site.url).partition("?")[0]) for url in asked]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in loaded) < 1_000_000
    tab.evaluate("document.querySelectorAll('main details').forEach(each => each.open = true)")
    assert tab.evaluate(SIDEWAYS) == []
    assert all(smallest_type(explorer) >= 11 for explorer in tab.locator(".rocauc-explorer").all())
    assert tab.locator(".rocauc-explorer button:disabled").count() == 0


@pytest.mark.parametrize("name", [*PAGES, *DECKS])
def test_every_link_leads_somewhere(site, name):
    for link in soup_of(site.folder / name).select("a[href]"):
        parts = urlsplit(link["href"])
        target = (site.folder / name).parent / unquote(parts.path) if parts.path else site.folder / name
        assert parts.scheme or target.is_file(), link
        assert parts.scheme or not parts.fragment or soup_of(target).find(id=unquote(parts.fragment)), link


@pytest.mark.parametrize("name", [name for name in (*PAGES, *DECKS) if name.startswith("ja/")])
def test_a_japanese_page_mirrors_the_english_one_and_each_switches_to_the_other(site, name):
    english, japanese = soup_of(site.folder / name.removeprefix("ja/")), soup_of(site.folder / name)
    assert (english.html["lang"], japanese.html["lang"]) == ("en", "ja")
    assert [page.select_one(".switch")["href"] for page in (english, japanese)] == [name, name.replace("ja/", "../")]
    # A link whose anchor was not translated with its heading would have become plain text.
    for part in ("a[href]", "h1, h2, h3", "details", "img", "table"):
        assert len(japanese.select(part)) == len(english.select(part)), part
    assert JAPANESE.search(japanese.title.text)
    assert [p.text for p in japanese.select("p, li, td") if "**" in p.text and not p.code] == []


def test_every_lesson_has_its_question_on_both_home_pages(site):
    for place in PLACES:
        cards = soup_of(site.folder / f"{place}index.html").select("ol.cards a:not([href^='cheat_sheet'])")
        assert [card.strong.text for card in cards if not card.strong.next_sibling.strip()] == []


@pytest.mark.parametrize("name", [place + name for place in PLACES for name in LESSONS])
def test_a_lesson_keeps_its_explorers_and_folded_answers_and_asks_for_no_kernel(site, name):
    main = soup_of(site.folder / f"{name}.html").article
    cells = [cell for cell in read(f"{name}.ipynb").cells if "notebook-only" not in cell.metadata.get("tags", [])]
    source = "\n".join(cell.source for cell in cells)
    assert len(main.select(".rocauc-explorer[data-recording]")) >= source.count("_explorer(")
    assert len(main.select("details:not(.code, [open])")) >= source.count("<details>")
    assert not re.search(r"Shift\+Enter|Run ▸|Kernel ▸|Upload a file|form appears|［実行］|［カーネル］", main.text)
    assert [picture["src"] for picture in main.select("img") if len(picture["alt"]) < 10] == []
    assert len(main.select(".formula")) == source.count("$$") / 2


@pytest.mark.parametrize("place", PLACES)
def test_no_file_holds_a_solution(site, place):
    (wheel,) = site.folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as packed:
        assert [name for name in packed.namelist() if name.endswith(".ipynb") or "solutions" in name] == []
    files = [path for path in site.folder.rglob("*") if path.is_file()]
    assert [path for path in files if b"BEGIN SOLUTION" in path.read_bytes()] == []
    homework = {
        path.stem: nbformat.read(path, 4) for path in (site.folder / place / "notebooks/homework").glob("*.ipynb")
    }
    assert sorted(homework) == NAMES
    assert [name for name in NAMES if not any("= ..." in cell.source for cell in homework[name].cells)] == []


def hits(tab, site, place, typed):
    visit(tab, (site.folder / f"{place}index.html").as_uri())
    tab.locator(".search-button__button:visible").first.click()
    tab.get_by_role("searchbox").fill(typed)
    tab.keyboard.press("End")
    return tab.locator("#search-results a")


def test_from_disk_search_puts_a_terms_own_section_first_and_its_explorer_plays(site, tab):
    expect(hits(tab, site, "", "AP").first).to_have_attribute("href", re.compile("05_pr_auc.html#"))
    expect(tab.locator("#search-results a").first).to_contain_text("05 · PR-AUC > ")
    expect(hits(tab, site, "", "閾値").first).to_have_attribute("href", re.compile("glossary.html#term-threshold"))
    hits(tab, site, "", "receiver OPERATING").filter(has_text="02").first.click()
    explorer = tab.locator(".rocauc-explorer:has(button)").first
    explorer.get_by_role("slider").press("End")
    expect(caption(explorer)).to_contain_text("TPR 100%. FPR 100%")
    explorer.get_by_role("button", name="CAP").click()
    expect(explorer.locator("svg")).to_contain_text("share of all cases")


def test_from_disk_japanese_search_finds_a_compound_and_the_switch_keeps_the_section(site, tab):
    hits(tab, site, "ja/", "混同行列").first.click()
    explorer = tab.locator(".rocauc-explorer:has(button)").first
    explorer.get_by_role("button", name="CAP").click()
    expect(explorer.locator("svg")).to_contain_text("全事例")
    tab.locator("#section-3").evaluate("start => start.scrollIntoView({behavior: 'instant'})")
    tab.get_by_role("link", name="English").click()
    expect(tab).to_have_url((site.folder / "02_roc_curve.html").as_uri() + "#section-3")
    expect(tab.locator(":target + *")).to_be_in_viewport()


def steps_of(tab, deck):
    """The text on screen after each key press, and how many answers and figures. Whatever shows must fit."""
    width, height = tab.viewport_size["width"], tab.viewport_size["height"]
    visit(tab, deck.as_uri())
    tab.add_style_tag(content="* { transition: none !important; }")
    tab.evaluate("Promise.all([...document.images].map(each => (each.loading = 'eager', each.decode())))")
    steps, parts, faults = [], [], []
    while True:
        tab.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        shown = tab.evaluate(ON_SCREEN)
        steps.append(" ".join(" ".join(each["text"] for each in shown).split()))
        parts.append([tab.locator(f"section.present {part}:visible").count() for part in (".answer", ".output")])
        is_cut = any(min(box["x"], box["y"], width - box["right"], height - box["bottom"]) < 0 for box in shown)
        if is_cut or any(smallest_type(each) < 12 for each in tab.locator("section.present .rocauc-explorer").all()):
            faults.append(shown[0]["text"])
        if tab.evaluate("Reveal.isLastSlide() && !Reveal.availableFragments().next"):
            break
        tab.keyboard.press("Space")
    assert faults == []
    return steps, parts


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1024, 768)])
def test_every_slide_fits_and_an_answer_waits_for_its_key(site, tab, width, height):
    tab.set_viewport_size({"width": width, "height": height})
    (english, parts), (japanese, japanese_parts) = (steps_of(tab, site.folder / deck) for deck in DECKS)

    def first(words, steps):
        return next(place for place, text in enumerate(steps) if words in text)

    assert japanese_parts == parts
    for question, answer in GIVEAWAYS.items():
        asked = first(question, english)
        assert answer not in english[asked], question
        assert answer in " ".join(english[asked + 1 :]), question
        for number in re.findall(r"[\d.]+%|0\.\d+", answer):
            assert number not in japanese[asked], question
    for place, steps in zip(PLACES, (english, japanese), strict=True):
        source = "".join(cell.source for cell in read(f"{place}lecture.ipynb").cells)
        answers = re.findall(r"</summary>(.*?)</details>", source, re.S)
        assert len(answers) > 10
        for answer in answers:
            words = " ".join(answer.replace("*", "").split())
            shown = first(words, steps)
            assert steps[shown].removesuffix(words).strip() == steps[shown - 1]  # The key adds it alone.


def test_a_clicker_turns_the_page_after_a_slider_has_moved(site, tab):
    visit(tab, f"{site.url}slides.html")
    tab.evaluate("Reveal.slide(Reveal.getSlides().findIndex(slide => slide.querySelector('.rocauc-explorer')))")
    slide = tab.locator("section.present")
    slide.get_by_role("slider").press("ArrowRight")
    expect(slide.locator("svg")).to_contain_text("flag the top 4 of 10")
    expect(slide.locator(".answer")).to_be_hidden()
    tab.keyboard.press("PageDown")
    expect(slide.locator(".answer")).to_contain_text("Six calls bring three.")
    expect(slide.locator(".answer")).to_be_visible()


@pytest.mark.parametrize(("deck", "note"), [(DECKS[0], "Hand out the worksheet"), (DECKS[1], "ワークシート")])
def test_every_slide_has_a_note_which_the_speaker_sees_from_disk(site, tab, deck, note):
    slides = soup_of(site.folder / deck).select(".slides > section")
    assert [slide.select_one("h1, h2, h3").text for slide in slides if not slide.aside.text.strip()] == []
    visit(tab, (site.folder / deck).as_uri())
    with tab.expect_popup() as speaker:
        tab.keyboard.press("s")
    expect(speaker.value.locator(".speaker-controls-notes")).to_contain_text(note)


@pytest.fixture(scope="module")
def colabs_python(tmp_path_factory):
    return colab.make_environment(tmp_path_factory.mktemp("colab") / "env")


@pytest.fixture
def run_alone(site, colabs_python, tab, tmp_path):
    """A function that runs one of the site's notebooks, as the only file in its folder."""
    with colab.classic_notebook(colabs_python, tmp_path) as run_notebook:

        def run(name):
            hand_in(nbformat.read(site.folder / name, 4), tmp_path / "content/uploaded.ipynb")
            run_notebook(tab, "content/uploaded.ipynb")

        yield run


def test_on_colab_lesson_09_installs_the_course_upgrades_nothing_and_takes_an_upload(
    run_alone, colabs_python, tab, tmp_path
):
    before = colab.versions(colabs_python)
    assert not [each for each in before if each.startswith("rocauc")]
    run_alone("notebooks/09_your_own_data.ipynb")
    after = colab.versions(colabs_python)
    assert before < after
    assert not [each for each in after if each.startswith("jupyterlab==")]

    explorer = tab.locator(".rocauc-explorer:has(input)").first
    expect(caption(explorer)).to_contain_text("TPR")
    explorer.get_by_role("slider").first.press("End")
    expect(caption(explorer)).to_contain_text("TPR 100%. FPR 100%")

    (tmp_path / "mine.csv").write_text("outcome,score\nlost,0.1\nwon,0.3\nlost,0.6\nwon,0.9\n")
    form = tab.locator(".rocauc-form")
    with tab.expect_file_chooser() as chooser:
        form.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(tmp_path / "mine.csv")
    expect(form).to_contain_text("mine.csv has 4 rows")
    form.get_by_label("positive class").select_option("won")
    form.get_by_label("score columns").select_option("score")
    form.get_by_role("button", name="Evaluate").click()
    expect(form).to_contain_text("Evaluation of mine.csv")
    expect(form).to_contain_text("0.750")  # Three of the four pairs.


def test_on_colab_a_japanese_lesson_speaks_japanese_and_lacks_no_letter(run_alone, tab):
    run_alone("ja/notebooks/02_roc_curve.ipynb")
    expect(tab.locator(".rocauc-explorer:has(input) svg").first).to_contain_text("陽性と判定")
    assert [each["text"] for each in tab.evaluate(colab.OUTPUTS) if "font" in each.get("text", "").lower()] == []


@pytest.mark.parametrize("name", EVERY_NOTEBOOK if os.environ.get("ROCAUC_COLAB_ALL") else EVERY_NOTEBOOK[:2])
def test_on_colab_a_notebook_runs_as_a_single_file(run_alone, name):
    run_alone(name)


def test_a_homework_from_the_site_is_marked_like_any_other_with_no_install(site, tmp_path):
    plain = filled_in(NAMES[0], "s1")
    hand_in(plain, tmp_path / "plain/a.ipynb")
    install = nbformat.read(site.folder / f"notebooks/homework/{NAMES[0]}.ipynb", 4).cells[0]
    assert "%pip install" in install.source
    install.source = install.source.replace("%pip install", "raise SystemError  #")  # A fault, should it be reached.
    plain.cells.insert(0, install)
    hand_in(plain, tmp_path / "from_site/a.ipynb")
    marks = []
    for folder in ("plain", "from_site"):
        command = [sys.executable, "-m", "rocauc_helpers.cli", "grade", folder, "-o", f"{folder}.csv"]
        subprocess.run(command, cwd=tmp_path, check=True)
        marks += csv.DictReader(io.StringIO((tmp_path / f"{folder}.csv").read_text(encoding="utf-8-sig")))
    assert marks[0] == marks[1]
    assert marks[0]["total"] == marks[0]["possible"]
