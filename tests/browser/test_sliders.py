import io
import time

import numpy as np
import PIL.Image
from playwright.sync_api import expect

PATIENCE_SECONDS = 60


def flagged_ink(picture):
    """How many pixels on the screen have the positives' full colour, which only the flagged bars keep."""
    shown = np.asarray(PIL.Image.open(io.BytesIO(picture.screenshot())).convert("RGB"), dtype=int)
    return (np.abs(shown - (0xD5, 0x5E, 0x00)).max(axis=-1) < 20).sum()


def wait_until(is_true, failure):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_true():
        assert time.monotonic() < deadline, failure


def test_the_picture_follows_a_slider_while_the_button_is_still_down(run_notebook):
    page = run_notebook("00_start_here.ipynb")
    explorer = page.locator(".rocauc-explorer").first
    picture, handle = explorer.locator("img"), explorer.locator(".noUi-handle")
    expect(picture).to_be_visible(timeout=PATIENCE_SECONDS * 1000)
    explorer.evaluate("explorer => explorer.scrollIntoView({block: 'center'})")
    wait_until(lambda: flagged_ink(picture) > 1000, "The first picture did not appear.")
    at_the_start = flagged_ink(picture)

    handle.hover()
    page.mouse.down()
    track = explorer.locator(".noUi-base").bounding_box()
    page.mouse.move(track["x"] + track["width"] + 5, track["y"], steps=8)
    wait_until(lambda: flagged_ink(picture) > 1.1 * at_the_start, "Dragging right flagged no more positives.")
    page.mouse.move(track["x"] - 5, track["y"], steps=8)
    # A little is left: the row's name has that colour too.
    wait_until(lambda: flagged_ink(picture) < 0.1 * at_the_start, "Dragging left did not end in flagging nobody.")
    expect(explorer.locator(".widget-readout")).to_have_text("inf")
    expect(explorer.locator(".noUi-handle.noUi-active")).to_have_count(1)  # Still held.
    page.mouse.up()
