import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "README.ja.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def text(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.+)", text(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text(page)):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"]({page.relative_to(ROOT).as_posix()})" not in text(PAGES[0])] == []


def test_the_readmes_example_prints_what_it_says(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", text(PAGES[0]), re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out == example.split("# ")[-1]


def test_the_gate_stops_a_challenger_whose_lead_could_be_luck(tmp_path, monkeypatch):
    shutil.copy(ROOT / "notebooks" / "example_scores.csv", tmp_path)
    monkeypatch.chdir(tmp_path)
    (gate,) = re.findall(r"```python\n(.*?)```", text(ROOT / "docs" / "own-data.md"), re.DOTALL)
    with pytest.raises(SystemExit, match="cannot tell"):
        exec(gate, {})
    assert (tmp_path / "report.html").exists()
