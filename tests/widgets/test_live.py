import base64
import gc
import weakref

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import pytest
from plots.looking import pixels
from widgets.sliding import decoded, move, stale_pixels

from rocauc_helpers.plots import style
from rocauc_helpers.widgets.live import LiveFigure, Scene, Still, buttons, slider

VIEW = "application/vnd.jupyter.widget-view+json"


def moving_dot(declared=True):
    """The smallest explorer: a slider for where a dot is, and buttons for its colour."""

    def draw(color):
        figure = style.new_figure(2, 1)
        ax = figure.add_subplot(xlim=(0, 4), xticks=[], yticks=[])
        (dot,) = ax.plot([], [], "o", color=color, markersize=20)
        return Scene(figure, [dot] if declared else [], lambda x: dot.set_data([1 / (1 / x)], [0]))

    choices = {"color": buttons("colour", ["red", "blue"], "red")}
    return LiveFigure(draw, "A dot", {"x": slider("x", [1, 2, 3, 0], 1)}, choices)


def test_a_step_sends_one_new_frame_and_draws_no_background():
    explorer, frames, draws = moving_dot(), [], []
    explorer.image.observe(frames.append, "value")
    explorer.figure.canvas.mpl_connect("draw_event", draws.append)
    move(explorer.sliders["x"], 2)
    assert (len(frames), len(draws)) == (1, 0)
    assert np.abs(decoded(explorer.image.value) - pixels(explorer.figure)).mean() < 1
    assert explorer.sliders["x"].continuous_update


@pytest.mark.parametrize("declared", [True, False])
def test_a_frame_matches_a_fresh_drawing_unless_a_moving_artist_is_left_out(declared):
    explorer = moving_dot(declared)
    move(explorer.sliders["x"], 2)
    assert (stale_pixels(explorer) == 0) == declared


def test_an_error_in_a_step_is_not_swallowed_and_the_next_step_works():
    explorer = moving_dot()
    first = explorer.image.value
    move(explorer.sliders["x"], 1)
    with pytest.raises(ZeroDivisionError):
        move(explorer.sliders["x"], -1)
    move(explorer.sliders["x"], 0)
    assert explorer.image.value == first


def test_the_output_holds_the_widget_and_a_still_of_its_present_frame():
    explorer = moving_dot()
    move(explorer.sliders["x"], 2)
    data, metadata = explorer._repr_mimebundle_()
    assert set(data) == {VIEW, "image/png", "text/plain"} and data[VIEW]["model_id"] == explorer.model_id
    assert data["text/plain"] == metadata["image/png"]["alt"] == "A dot"
    png = base64.b64decode(data["image/png"])
    assert png.startswith(b"\x89PNG") and np.abs(decoded(png) - pixels(explorer.figure)).max() < 16


def test_a_still_shows_the_same_picture_every_time_and_no_widget():
    figure = style.new_figure(2, 1)
    figure.add_subplot(facecolor="red")
    still = Still(figure, "A red panel")
    data, _ = still._repr_mimebundle_()
    assert set(data) == {"image/png", "text/plain"} and data == still._repr_mimebundle_()[0]
    assert decoded(base64.b64decode(data["image/png"]))[50, 140].tolist() == [255, 0, 0]


def test_a_choice_keeps_the_sliders_value_and_frees_the_old_figure():
    explorer = moving_dot()
    move(explorer.sliders["x"], 2)
    old, opened = weakref.ref(explorer.figure), []
    ipywidgets.Widget.on_widget_constructed(opened.append)
    try:
        move(explorer.choices["color"], 1)
    finally:
        ipywidgets.Widget.on_widget_constructed(None)
    (dot,) = explorer.figure.axes[0].lines
    assert (dot.get_color(), list(dot.get_xdata())) == ("blue", [3])
    gc.collect()
    assert (old(), opened, plt.get_fignums()) == (None, [], [])


def test_closing_an_explorer_frees_its_figure():
    explorer = moving_dot()
    figure = weakref.ref(explorer.figure)
    explorer.close()
    del explorer
    gc.collect()
    assert figure() is None
