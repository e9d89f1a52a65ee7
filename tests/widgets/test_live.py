import base64
import gc
import io
import weakref
from functools import partial

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import PIL.Image
import pytest
from bs4 import BeautifulSoup
from matplotlib.patches import Circle
from plots.looking import pixels
from widgets.sliding import film

from rocauc_helpers.files.notebook_outputs import keep_stills
from rocauc_helpers.plots import style
from rocauc_helpers.widgets.live import Buttons, LiveFigure, Slider
from rocauc_helpers.widgets.scene import Scene, Still


def decoded(data):
    return np.asarray(PIL.Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGB"), dtype=int)


def moving_dot(stops=(1, 2, 3), drawn=None):
    """The smallest explorer: a slider for where a dot is, and buttons for its colour. A unit is 36 points."""

    def draw(color):
        figure = style.new_figure(2, 1)
        figure.set_layout_engine("none")
        ax = figure.add_axes((0, 0, 1, 1), xlim=(0, 4), ylim=(0, 2))
        (dot,) = ax.plot([], [], "o", color=color, markersize=20)
        if drawn is not None:
            drawn.append(color)
        return Scene(figure, [dot], lambda x: dot.set_data([1 / (1 / x)], [0.5]))

    colors = Buttons("colour", 0, {color: partial(draw, color) for color in ("red", "blue")}, "red")
    return LiveFigure(draw("red"), "A dot", {"x": Slider("x", stops, 1)}, [colors])


def test_a_film_holds_each_place_once_and_which_of_them_each_stop_has():
    (track,) = film(moving_dot([1, 2, np.nan, 1.0]))["opening"]["tracks"]
    assert (track["states"], track["at"]) == ([[[360, 540]], [[720, 540]], []], [0, 1, 2, 0])


def test_every_view_is_recorded_once_when_the_explorer_is_made():
    recorded = film(moving_dot(drawn=(drawn := [])))
    ((red, blue),) = recorded["views"]
    assert drawn == ["red", "blue"] and red is None
    assert "#ff0000" in recorded["opening"]["picture"] and "#0000ff" in blue["picture"]
    assert blue["tracks"][0]["at"] == [0, 1, 2]


def test_an_error_at_any_stop_shows_when_the_explorer_is_made():
    with pytest.raises(ZeroDivisionError):
        moving_dot([1, 0])


def test_an_artist_that_the_player_cannot_move_is_refused():
    figure = style.new_figure(2, 1)
    circle = figure.add_subplot().add_artist(Circle((0, 0)))
    with pytest.raises(TypeError, match="A Circle cannot move"):
        LiveFigure(Scene(figure, [circle], lambda x: None), "A circle", {"x": Slider("x", [1], 1)})


def test_the_output_holds_the_player_and_a_still_of_the_start_and_no_widget_to_lose():
    explorer = moving_dot()
    data, metadata = explorer._repr_mimebundle_()
    assert set(data) == {"text/html", "image/png", "text/plain"}
    assert data["text/html"] == explorer.html() and data["image/png"] in data["text/html"]
    assert (data["text/plain"], metadata["image/png"]["alt"]) == ("A dot", "A dot")
    assert decoded(data)[90, 60].tolist() == [255, 0, 0]
    assert np.abs(decoded(data) - pixels(explorer.figure)).max() < 16


def test_an_explorer_goes_in_a_box_of_widgets():
    (explorer,) = ipywidgets.VBox([moving_dot()]).children
    assert [output["data"]["text/html"] for output in explorer.outputs] == [explorer.html()]


def test_a_still_has_an_image_for_each_panel_and_is_committed_as_one_picture():
    figure, axes = style.axes_row(2, 1, height=1)
    for ax, color in zip(axes, ("red", "blue"), strict=True):
        ax.set(facecolor=color, xticks=[], yticks=[])
    data, metadata = Still(figure, 'Two "panels"')._repr_mimebundle_()
    images = BeautifulSoup(data["text/html"], "html.parser").select("img")
    left, right = (decoded({"image/png": image["src"].split(",")[1]}) for image in images)
    assert (left[60, 120].tolist(), right[60, 60].tolist()) == ([255, 0, 0], [0, 0, 255])
    assert np.array_equal(np.hstack([left, right]), decoded(data))
    assert [image["alt"] for image in images] == ['Two "panels" (1/2)', 'Two "panels" (2/2)']
    keep_stills([{"outputs": [{"data": data, "metadata": metadata}]}])
    assert set(data) == {"image/png", "text/plain"}


def test_closing_an_explorer_frees_its_figure():
    explorer = moving_dot()
    figure = weakref.ref(explorer.figure)
    explorer.close()
    del explorer
    gc.collect()
    assert (figure(), plt.get_fignums()) == (None, [])
