import re
import runpy
from itertools import accumulate

from matplotlib.backends.backend_agg import FigureCanvasAgg
from nbconvert import SlidesExporter
from notebooks.reading import NOTEBOOKS, pictures, read
from plots.looking import label_faults

LECTURE = read("lecture.ipynb")


def test_the_timetable_fills_90_minutes_with_a_slide_to_open_each_part():
    parts = re.findall(r"^\| (.+) \| (\d+) \| (\d):(\d\d) \|$", LECTURE.cells[1].source, re.MULTILINE)
    starts = [60 * int(hours) + int(minutes) for *_, hours, minutes in parts]
    assert [0, *accumulate(int(length) for _, length, *_ in parts)] == [*starts, 90]
    _, *openers = [cell.source for cell in LECTURE.cells if cell.metadata.slideshow.slide_type == "slide"]
    assert all(opener.startswith(f"# {part[0]}") for opener, part in zip(openers, parts, strict=True))


def test_it_exports_as_slides_with_every_figure_and_without_the_lecturers_notes():
    slides, _ = SlidesExporter(exclude_input=True).from_notebook_node(LECTURE)
    assert slides.count('src="data:image/png') == len(pictures(LECTURE.cells)) > 10
    assert "Before the class" not in slides


def test_the_worksheet_is_one_page_of_the_ten_leads_with_nothing_overlapping():
    assert len(re.findall(rb"/Type /Page\b", (NOTEBOOKS / "worksheet.pdf").read_bytes())) == 1
    page = runpy.run_path(str(NOTEBOOKS.parent / "scripts" / "make_worksheet.py"))["worksheet"]()
    FigureCanvasAgg(page).draw()
    assert label_faults(page) == []
    leads = [text.get_text() for text in page.axes[0].texts]
    assert leads[::2] == ["0.9", "0.8", "0.7", "0.6", "0.5", "0.4", "0.3", "0.2", "0.1", "0.05"]
    assert " ".join(leads[1::2]) == "won won lost lost won lost lost won lost lost"
