"""Explorers, stills and tables on a phone, on paper and in Colab's frames, with no help from the page around them."""

import re
from html import escape

import matplotlib.pyplot as plt
import pytest
from browser.playing import (
    NEXT_FRAMES,
    PHONE,
    assert_each_panel_is_in_view_with_the_sliders,
    caption,
    middle,
    smallest_type,
)
from playwright.sync_api import expect

import rocauc_helpers as rh
from rocauc_helpers import datasets, plots, widgets
from rocauc_helpers.lessons import auc, cap, imbalance, lecture, pr_auc, roc
from rocauc_helpers.plots import style
from rocauc_helpers.widgets.scene import Still

LEADS = rh.sweep_thresholds(*datasets.ten_leads())
MIXED = rh.sweep_thresholds(*datasets.scenario("mixed"))
SCREENS = {"phone": (375, 667), "sideways": (667, 375), "a laptop at 200%": (683, 384), "a monitor at 200%": (960, 470)}
SPACE = '<div style="height: 200vh"></div>'


@pytest.fixture(scope="module")
def lessons():
    """Each kind of explorer in lesson 04, and lesson 02's slide from CAP to ROC."""
    explorers = [
        widgets.threshold_explorer(MIXED, curves=("roc", "pr"), shared_scale=True),
        widgets.threshold_explorer(MIXED, curves="pr", shared_scale=True),
        imbalance.more_negatives_explorer(),
        imbalance.easy_negatives_explorer(),
        roc.morph_explorer(),
    ]
    return [explorer.html() for explorer in explorers]


@pytest.fixture(scope="module")
def leads():
    return widgets.threshold_explorer(LEADS, threshold=0.5, lettered=True)


@pytest.mark.parametrize("screen", SCREENS.values(), ids=SCREENS)
def test_on_a_small_screen_every_panel_is_legible_and_in_view_with_its_sliders(show, lessons, screen):
    played = show("".join(lessons), *screen)
    expect(played.locator(".panel")).to_have_count(14)
    for explorer in played.all():
        assert_each_panel_is_in_view_with_the_sliders(explorer)
        assert smallest_type(explorer) >= 11
    assert played.page.evaluate("document.documentElement.scrollWidth") <= screen[0]


def test_on_a_phone_both_curves_and_a_slider_share_the_screen_and_the_sliders_move_together(show, lessons):
    played = show(lessons[3], **PHONE)
    played.locator("svg").nth(1).evaluate("roc => roc.scrollIntoView()")
    played.get_by_role("slider").last.press("End")
    for part in (played.locator("svg").nth(1), played.get_by_role("slider").last, played.locator("svg").last):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(played.locator("svg").nth(1)).to_contain_text("AUC 0.977")
    expect(played.locator("output")).to_have_text(["9,500", "9,500"])
    played.page.set_viewport_size({"width": 1000, "height": 667})
    expect(played.locator("output")).to_have_text(["9,500"])


def swipe(page, start, by):
    if page.context.browser.browser_type.name != "chromium":
        pytest.skip("Only Chromium lets a test move a finger.")
    finger = page.context.new_cdp_session(page)
    for step in range(11):
        place = {"x": start[0] + by[0] * step / 10, "y": start[1] + by[1] * step / 10}
        finger.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [place]})
        page.evaluate(NEXT_FRAMES)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize(("part", "place", "aside"), [(".grip", 0, 12), (".grip", -1, 0), ("input", 0, 60)])
def test_a_swipe_up_from_the_line_the_point_or_the_slider_scrolls_and_leaves_the_threshold(
    show, leads, part, place, aside
):
    played = show(leads.html() + SPACE, **PHONE, has_touch=True, is_mobile=True)
    x, y = middle(played.locator(part).nth(place))
    swipe(played.page, (x + aside, y), (25, -100))
    assert played.page.evaluate("scrollY") > 50
    expect(played.locator("output")).to_have_text("0.5", timeout=1000)


def test_a_swipe_sideways_drags_the_line_or_the_slider_and_does_not_scroll(show, leads):
    played = show(leads.html() + SPACE, **PHONE, has_touch=True, is_mobile=True)
    (x, y), (goal, _) = middle(played.locator(".grip").first), middle(played.get_by_text("B", exact=True))
    swipe(played.page, (x, y), (goal - x, -30))
    expect(caption(played)).to_contain_text("score ≥ 0.8 flags 2")
    swipe(played.page, middle(played.get_by_role("slider")), (130, -20))
    expect(caption(played)).to_contain_text("flags 10")
    assert played.page.evaluate("scrollY") == 0


def test_on_a_phone_a_wide_still_stacks_its_panels_and_keeps_its_type(show):
    stills = [
        imbalance.own_scales({"a": MIXED, "b": LEADS}),
        roc.numbered_thresholds(LEADS, [0.5]),
        auc.cap_areas(LEADS),
        pr_auc.straight_line_trap(LEADS),
        cap.ranked_leads(LEADS),
        lecture.matrix(LEADS),  # One wide panel, which has to scroll.
    ]
    page = show("".join(still.html() for still in stills), **PHONE).page
    scales = page.locator("img").evaluate_all("all => all.map(image => image.width / image.naturalWidth)")
    assert len(scales) == 10 and min(scales) * style.SMALL * stills[0].figure.dpi / 72 > 10.4
    scrolls = page.locator(".rocauc-still").evaluate_all("all => all.map(box => box.scrollWidth > box.clientWidth)")
    assert scrolls == [False] * 5 + [True] and page.evaluate("document.documentElement.scrollWidth") == 375
    page.set_viewport_size({"width": 800, "height": 667})
    assert len({page.locator("img").nth(place).bounding_box()["y"] for place in (0, 1)}) == 1


def test_on_a_phone_a_plain_figures_panels_stack(show):
    figure = plots.compare({"leads": LEADS})["roc"].figure
    page = show(Still(figure, "Two curves").html(), **PHONE).page
    plt.close(figure)
    roc, pr = (picture.bounding_box() for picture in page.locator("img").all())
    assert roc["y"] + roc["height"] <= pr["y"] and min(roc["width"], pr["width"]) > 330
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_on_a_phone_the_sweep_stays_a_table_with_whole_numbers(show):
    page = show(f"<style>body {{ overflow-wrap: anywhere }}</style>{MIXED._repr_html_()}", **PHONE).page
    heights = page.locator("tr").evaluate_all("rows => rows.map(row => row.offsetHeight)")
    assert len(heights) > 5 and max(heights) < 30
    page.locator("th").last.scroll_into_view_if_needed()
    expect(page.locator("th").last).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.parametrize("width", [947, 375])
def test_in_print_an_explorer_moves_whole_to_the_next_page(show, lessons, browser, width):
    if browser.browser_type.name != "chromium":
        pytest.skip("Only Chromium lets a test print.")
    # Each would straddle two pages of 25 cm. Kept whole, it leaves no room for the next gap.
    gap = '<div style="height: 22cm; break-inside: avoid; background: grey"></div>'
    page = show((gap + lessons[0]) * 2 + gap, width).page
    page.add_style_tag(content="@page { size: 19cm 25cm; margin: 0 }")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 5


@pytest.mark.parametrize("fold", [False, True])
def test_in_a_frame_like_colabs_every_stop_plays_with_no_widget_manager(show, fold):
    explorer = widgets.threshold_explorer(MIXED)
    data, _ = (lecture.folded(explorer) if fold else explorer)._repr_mimebundle_()
    assert not any("widget" in kind for kind in data)  # Or Colab would show that in place of the HTML.
    grow = (
        "new ResizeObserver(() => frameElement.height = document.documentElement.offsetHeight).observe(document.body)"
    )
    inside = escape(f"<!doctype html>{data['text/html']}<script>{grow}</script>")
    page = show(f'<iframe width="900" srcdoc="{inside}"></iframe>').page
    played = page.frame_locator("iframe").locator(".rocauc-explorer")
    if fold:
        expect(played).to_be_hidden()
        page.frame_locator("iframe").get_by_text("Show the figure").click()
    played.get_by_role("button", name="PR").click()
    expect(played).to_contain_text("AP 0.104")
    assert smallest_type(played) >= 14
    captions = played.evaluate(
        """explorer => {
            const input = explorer.querySelector("input");
            return Array.from({length: Number(input.max) + 1}, (_, stop) => {
                input.value = stop;
                input.dispatchEvent(new Event("input"));
                return explorer.querySelector(".spoken").textContent;
            });
        }"""
    )
    flagged = [int(re.search(r"flags ([\d,]+)", each)[1].replace(",", "")) for each in captions]
    assert flagged == [MIXED.at(threshold).flagged for threshold in explorer.sliders["threshold"].values]
