"""A tiny course in two languages. tests/browser/test_site.py has the real one."""

import shutil
import subprocess
import sys
import zipfile
from urllib.parse import urlsplit

import nbformat
import pytest
from browser.conftest import browser  # noqa: F401
from bs4 import BeautifulSoup
from homework.course import NOTEBOOKS, hand_in
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from rocauc_teacher.site.site import write_site

URL = "https://example.org/roc/"
CHOOSE = 'import rocauc_helpers as rh\n\nrh.set_language("ja")'
PICTURE = "import PIL.Image\nPIL.Image.new('RGB', (4, 4))"
JAPANESE = """# 01 · はじめに

**使えるのでしょうか。** [全体像](01_both.ipynb#コースの全体像)と[例](example_scores.csv)を見ます。

## コースの全体像

ペンギンの ROC 曲線を描き、嘴の長さで雌雄を見分けます（ＸＹＺ 法）。

<details><summary>答え</summary>

南極です。

</details>

| 見出し | 説明 | 補足 |
|-|-|-|
| 長い文 | 空白のない文でも、どこでも折り返せるので、表のままで収まります | なし |
"""


def save(path, *cells):
    hand_in(new_notebook(cells=list(cells)), path)


def lecture(*titles):
    texts = (f"# {title}\n\n<details><summary>?</summary>\n\n42\n\n</details>" for title in titles)
    return [new_markdown_cell(text, metadata={"slideshow": {"slide_type": "slide"}}) for text in texts]


def soup_of(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def rocauc_site(course, *options):
    """In a process of its own, as Playwright may hold this one's event loop."""
    command = [sys.executable, "-X", "utf8", "-m", "rocauc_helpers.cli", "site", course, *options]
    return subprocess.check_output(command, encoding="utf-8")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = tmp_path_factory.mktemp("both") / "course"
    save(course / "01_both.ipynb", new_markdown_cell("# 01 · Start\n\n## The map"), new_code_cell(PICTURE))
    save(course / "02_english.ipynb", new_markdown_cell("# 02 · Alone"))
    save(course / "lecture.ipynb", *lecture("One", "Two"))
    code = map(new_code_cell, (CHOOSE, "open('example_scores.csv').close()", PICTURE))
    save(course / "ja/01_both.ipynb", new_markdown_cell(JAPANESE), *code)
    save(course / "ja/lecture.ipynb", *lecture("一", "二"))
    (course / "teaching.ja.md").write_text("| スライド | ノート |\n|-|-|\n| 一 | 待ちます。 |\n", encoding="utf-8")
    (course / "ja/example_scores.csv").write_text("label,score")
    shutil.copytree(NOTEBOOKS / "ja/solutions", course / "ja/solutions")
    said = rocauc_site(course, "-o", course.with_name("site"), "--url", URL)
    assert said.endswith("These were not published: ja/solutions.\n")
    return course.with_name("site")


@pytest.fixture
def tab(browser):  # noqa: F811
    with browser.new_context() as context:
        yield context.new_page()


def test_a_japanese_page_has_its_own_words_links_and_anchors(site):
    page = soup_of(site / "ja/01_both.html")
    assert (page.html["lang"], page.title.text) == ("ja", "01 · はじめに — このモデルは使えるのか？")
    assert page.select_one("details.code summary").text == "import 文を見る"
    assert page.article.p.select("a")[1]["href"] == "notebooks/example_scores.csv"
    assert not page.table.has_attr("data-wide")
    assert soup_of(site / "ja/index.html").select_one(".cards").text.strip() == "01 はじめに 使えるのでしょうか。"
    assert soup_of(site / "ja/slides.html").aside.text == "待ちます。"


def test_the_editions_share_their_pictures_and_lack_no_file(site):
    english, japanese = (soup_of(site / place / "01_both.html").main.img["src"] for place in ("", "ja"))
    assert japanese == f"../{english}"
    for path in [*site.glob("*.html"), *site.glob("ja/*.html")]:
        for tag in soup_of(path).select("[src], link[rel=stylesheet], .enlarge, .switch"):
            assert (path.parent / urlsplit(tag.get("src") or tag["href"]).path).is_file(), (path, tag)


def test_the_japanese_edition_has_our_japanese_glossary(site):
    page = soup_of(site / "ja/glossary.html")
    assert page.html["lang"] == "ja" and page.article.h1.text.startswith("用語集")
    assert page.select_one("#term-閾値").text.count("threshold") == 1


def test_a_japanese_download_installs_from_the_top_and_links_to_its_own_edition(site):
    install, prose, *_ = nbformat.read(site / "ja/notebooks/01_both.ipynb", 4).cells
    (wheel,) = site.rglob("*.whl")
    assert install.source.startswith("# 最初にこのセルを")
    assert f"{URL}{wheel.name}" in install.source
    assert f"{URL}ja/notebooks/example_scores.csv" in install.source
    assert f"({URL}ja/01_both.html#コースの全体像)" in prose.source


def test_the_wheel_speaks_japanese_and_no_file_holds_a_solution(site):
    with zipfile.ZipFile(next(site.glob("*.whl"))) as wheel:
        catalogues = [name.partition("/translations/")[2] for name in wheel.namelist() if name.endswith(".po")]
        assert not any(b"### BEGIN SOLUTION" in wheel.read(name) for name in wheel.namelist() if name.endswith(".po"))
    assert {"ja/homework.po", "ja/plots.po"} <= set(catalogues)
    assert [name for name in catalogues if name.count("/") > 1] == []
    assert [path for path in site.rglob("*.*") if b"BEGIN SOLUTION" in path.read_bytes()] == []


def test_a_japanese_copy_with_a_lesson_added_is_a_japanese_site_with_no_switch(tmp_path):
    save(tmp_path / "course/01_both.ipynb", new_markdown_cell(JAPANESE), new_code_cell(CHOOSE))
    save(tmp_path / "course/00_mine.ipynb", new_markdown_cell("# 00　おまけ"))
    assert rocauc_site(tmp_path / "course", "-o", tmp_path / "site").startswith("Wrote the site")
    home = soup_of(tmp_path / "site/index.html")
    assert (home.html["lang"], home.select_one(".cards strong").text) == ("ja", "00 おまけ")
    assert home.select(".switch") == []
    assert not (tmp_path / "site/ja").exists()


def test_a_mistake_names_the_edition_that_has_it(tmp_path):
    save(tmp_path / "01_mine.ipynb", new_markdown_cell("# Mine"))
    save(tmp_path / "ja/01_mine.ipynb", new_markdown_cell("題がありません"))
    with pytest.raises(ValueError, match="ja/01_mine.ipynb has no title"):
        write_site(tmp_path / "site", course=tmp_path)


@pytest.mark.browser
def test_the_switch_keeps_the_section_or_else_leads_home(site, tab):
    tab.set_viewport_size({"width": 390, "height": 400})
    tab.goto((site / "01_both.html").as_uri())
    tab.get_by_role("link", name="日本語").click()
    tab.get_by_role("link", name="全体像", exact=True).click()
    expect(tab.locator(":target h2")).to_be_in_viewport()
    tab.wait_for_function("document.querySelector(':target').getBoundingClientRect().top < 100")
    tab.get_by_role("link", name="English").click()
    expect(tab.locator(":target + h2")).to_contain_text("The map")
    tab.locator("a.right-next").click()
    tab.get_by_role("link", name="日本語").click()
    expect(tab).to_have_url((site / "ja/index.html").as_uri())


@pytest.mark.browser
def test_the_switch_keeps_the_slide_and_shows_no_more_of_it(site, tab):
    tab.goto((site / "slides.html").as_uri())
    tab.wait_for_function("Reveal.isReady()")
    for _ in range(2):
        tab.keyboard.press("Space")
    tab.get_by_role("link", name="日本語").click()
    expect(tab.locator("section.present h1")).to_have_text("二")
    expect(tab.locator("section.present .answer")).to_be_hidden()
    tab.keyboard.press("Space")
    tab.get_by_role("link", name="English").click()
    expect(tab.locator("section.present h1")).to_have_text("Two")
    expect(tab.locator("section.present .answer")).to_be_visible()


@pytest.mark.browser
@pytest.mark.parametrize("typed", ["雌雄", "ＲＯＣ曲線　雌雄", "ﾍﾟﾝｷﾞﾝ", "xyz", "嘴", "ペンギンの雌雄とは？", "はじめに"])
def test_search_finds_japanese_however_it_is_typed(site, tab, typed):
    tab.goto((site / "ja/search.html").as_uri() + f"?q={typed}")
    expect(tab.locator("#search-results a").first).to_have_attribute("href", "01_both.html")


@pytest.mark.browser
def test_search_wants_every_word_and_finds_a_terms_row_in_the_glossary(site, tab):
    tab.goto((site / "ja/search.html").as_uri() + "?q=ROC 鯨")
    expect(tab.locator(".search-summary")).not_to_be_empty()
    expect(tab.locator("#search-results a")).to_have_count(0)
    tab.goto((site / "ja/search.html").as_uri() + "?q=しきい値")
    tab.get_by_role("link", name="用語集 > 閾値").click()
    expect(tab.locator("tr:target")).to_contain_text("閾値")
