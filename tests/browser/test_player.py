"""Every explorer, played on a plain page with no kernel and no network."""

import io
from functools import partial

import matplotlib
import numpy as np
import PIL.Image
import PIL.ImageFilter
import pytest
from browser.playing import (
    NEXT_FRAMES,
    PHONE,
    assert_each_panel_is_in_view_with_the_sliders,
    caption,
    hold,
    lines_on,
    middle,
    smallest_type,
)
from lessons.test_explorers import CASES, LEADS
from matplotlib.text import Text
from playwright.sync_api import expect
from plots.looking import shown_labels
from widgets.sliding import move, view

import rocauc_helpers as rh
from rocauc_helpers import datasets, widgets
from rocauc_helpers.lessons import imbalance
from rocauc_helpers.text.languages import speaking

OLD, AGE_SCORES = datasets.abalone()
ABALONE = rh.sweep_thresholds(OLD, AGE_SCORES)
EXPLORERS = {make.__name__: partial(make, **case.arguments) for make, case in CASES.items()} | {
    "threshold_explorer": partial(widgets.threshold_explorer, ABALONE, curves=("roc", "pr"), shared_scale=True),
}


def worst_difference(played, figure):
    """From 0 to 255, between the page's picture and matplotlib's own, both a little blurred and without their text.

    Computers differ in their fonts, so text is compared by what it says and where it stands.
    """
    played.page.add_style_tag(content=".textless text { visibility: hidden }")
    picture = played.locator("svg")
    picture.evaluate("svg => svg.classList.add('textless')")
    ours = PIL.Image.open(io.BytesIO(picture.screenshot())).convert("RGB")
    picture.evaluate("svg => svg.classList.remove('textless')")
    ours = ours.crop((0, 0, min(ours.width, round(ours.height * figure.bbox.width / figure.bbox.height)), ours.height))
    figure.canvas.get_renderer().draw_text = lambda *_, **__: None
    with matplotlib.rc_context({"path.snap": False}):
        figure.canvas.draw()
    theirs = PIL.Image.fromarray(np.array(figure.canvas.buffer_rgba())[..., :3]).resize(ours.size, PIL.Image.BOX)
    first, second = (np.asarray(each.filter(PIL.ImageFilter.GaussianBlur(3)), dtype=int) for each in (ours, theirs))
    return np.abs(first - second).max()


def drawn_lines(figure):
    return {line for label in shown_labels(figure) for line in label.get_text().splitlines() if line}


def assert_plays_as_drawn(played, figure):
    assert worst_difference(played, figure) < 60
    labels = shown_labels(figure)
    assert lines_on(played) == drawn_lines(figure)
    boxes = played.locator("[data-track] text").evaluate_all(
        "all => all.filter(text => text.textContent).map(text => { const box = text.getBBox();"
        "return [text.textContent, box.x, box.x + box.width, box.y + box.height / 2] })"
    )
    for text, left, right, y in boxes:
        drawn = [Text.get_window_extent(label) for label in labels if label.get_text().replace("\n", "") == text]
        places = (
            np.array([(box.x0, box.x1, figure.bbox.height - (box.y0 + box.y1) / 2) for box in drawn]) * 72 / figure.dpi
        )
        # Whatever the font, the text's anchor stays: its left end, its middle or its right end.
        across = np.minimum(
            np.abs(places[:, :2] - (left, right)).min(axis=1), np.abs(places[:, :2].mean(axis=1) - (left + right) / 2)
        )
        assert np.hypot(across, places[:, 2] - y).min() < 4, text


@pytest.mark.parametrize("make", EXPLORERS.values(), ids=EXPLORERS)
def test_both_ends_of_every_control_play_as_matplotlib_draws_them_on_a_laptop_and_a_phone(make, show):
    explorer = make()
    played = show(explorer.html())
    assert played.bounding_box()["height"] <= 504 and smallest_type(played) >= 11
    assert_what_looks_draggable_is(played)
    stops = {}
    for name, control in explorer.sliders.items():
        for key, stops[name] in (("End", -1), ("Home", 0)):
            played.get_by_role("slider", name=control.label).press(key)
            move(explorer, **stops)
            assert_plays_as_drawn(played, explorer.figure)

    played.page.set_viewport_size(PHONE)
    played.page.evaluate(NEXT_FRAMES)
    assert smallest_type(played) >= 11
    assert played.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert_each_panel_is_in_view_with_the_sliders(played)


def assert_what_looks_draggable_is(played):
    """A yellow point, or a solid upright line that moves, has a grip, and nothing else has."""
    looks = played.locator("[data-track]").evaluate_all(
        """all => all.map(track => ({
            grip: !!track.querySelector(".grip"),
            yellow: !!track.querySelector('.markers[fill^="#f0e442"] path'),
            upright: [...track.querySelectorAll('.outline[stroke-width="2.0"]:not([stroke-dasharray]) path')]
                .some(line => line.getBBox().width === 0),
        })).filter(({grip, yellow, upright}) => grip !== (yellow || upright))"""
    )
    assert looks == [] and played.locator("use[style*='fill: #f0e442']").count() == 0


def test_a_button_changes_its_own_panel_and_keeps_the_threshold_and_the_other_panel(show):
    explorer = widgets.threshold_explorer(ABALONE, threshold=0.1)
    played = show(explorer.html())
    for curve in ("CAP", "PR", "ROC"):
        played.get_by_role("button", name=curve).press("Enter")
        assert_plays_as_drawn(
            played, widgets.threshold_explorer(ABALONE, threshold=0.1, curves=curve, buttons=()).figure
        )
    played.get_by_role("button", name="PR").click()
    for axis in ("linear", "rank"):
        played.get_by_role("button", name=axis).click()
        assert worst_difference(played, view(explorer, axis)) < 60
        assert lines_on(played) == drawn_lines(view(explorer, axis)) | drawn_lines(view(explorer, "PR"))
    expect(played.get_by_role("button", pressed=True)).to_have_text(["rank", "PR"])


@pytest.mark.parametrize("make", [imbalance.more_negatives_explorer, imbalance.easy_negatives_explorer])
def test_a_threshold_that_the_reader_does_not_choose_is_dashed_and_has_no_grip(show, make):
    played = show(make().html())
    expect(played.locator(".grip")).to_have_count(0)
    expect(played.locator('.outline[stroke^="#222222"][stroke-dasharray] path')).to_have_count(2)


def test_a_picture_that_differs_from_matplotlibs_is_noticed(show):
    explorer = widgets.threshold_explorer(LEADS, threshold=0.5, curves=("roc", "pr"))
    played = show(explorer.html())
    explorer.scene.update(threshold=0.4)
    assert worst_difference(played, explorer.figure) > 90


def test_the_counts_on_the_page_are_those_that_its_threshold_gives(show):
    played = show(widgets.threshold_explorer(ABALONE).html())
    for key in ("Home", "ArrowRight", *["PageUp"] * 9, "End"):
        played.get_by_role("slider").press(key)
        flagged = float(played.locator("output").inner_text()) <= AGE_SCORES
        cells = {"TP": flagged & OLD, "FN": ~flagged & OLD, "FP": flagged & ~OLD, "TN": ~flagged & ~OLD}
        assert {f"{name} {cases.sum():,}" for name, cases in cells.items()} <= lines_on(played)
        expect(caption(played)).to_contain_text(f"flags {flagged.sum():,}:")


@pytest.fixture(scope="module")
def leads_html():
    return widgets.threshold_explorer(LEADS, threshold=0.5, lettered=True).html()


def test_the_line_and_the_point_follow_the_mouse_and_the_slider_follows_them(show, leads_html):
    played = show(leads_html)
    mouse, slider = played.page.mouse, played.get_by_role("slider")
    _, y = hold(played, 0)
    mouse.move(middle(played.get_by_text("H", exact=True))[0], y + 30, steps=5)
    expect(slider).to_have_attribute("aria-valuetext", "0.2")
    mouse.up()
    played.page.keyboard.press("ArrowLeft")
    expect(caption(played)).to_have_text("score ≥ 0.3 flags 7: precision 42.9%. TPR 75%. FPR 66.7%")
    hold(played, -1)
    mouse.move(*middle(played.get_by_text("0.5", exact=True).last), steps=5)  # Beside FPR 0 and TPR 0.5.
    expect(slider).to_have_attribute("aria-valuetext", "0.8")


def test_names_stay_text(show):
    names = ("</script>", "<img onerror=a()>")
    played = show(widgets.threshold_explorer(LEADS, class_names=names, curves=("roc", "pr")).html())
    assert "</script>" in " ".join(lines_on(played)) and "<img" in " ".join(lines_on(played))
    species = np.array(['</script><img src=x onerror=a()>"', "$a$ url(#b)", "受注"])
    make = EXPLORERS["class_size_explorer"].func
    played = show(make(species, np.eye(3) + np.arange(3)[:, None] / 9, classes=list(species), repeat=species[0]).html())
    expect(played.get_by_role("slider")).to_have_accessible_name(f"copies of each {species[0]}")
    assert {f"{name} 1.000" for name in species} <= lines_on(played)
    assert played.page.locator("img, svg script").count() == 0


def test_an_explorer_made_in_japanese_stays_japanese_in_every_view_and_fits_a_phone(show):
    with speaking("ja"):
        explorer = widgets.threshold_explorer(LEADS, threshold=0.5, curves=("roc", "pr"))
    played = show(explorer.html(), width=390)
    played.get_by_role("button", name="順位").press("Enter")
    expect(played.locator("svg:lang(ja)").first).to_contain_text("順位で等間隔")
    played.get_by_role("slider", name="閾値").first.press("End")
    expect(caption(played)).to_contain_text("10 件を陽性と判定")
    assert played.page.evaluate("document.documentElement.scrollWidth") <= 390
