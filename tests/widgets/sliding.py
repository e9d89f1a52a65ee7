"""Ways to see an explorer's figure at other stops and in other views, and to look inside its film."""

import base64
import json
import zlib

from bs4 import BeautifulSoup

from rocauc_helpers.widgets.scene import settle


def start_of(explorer):
    return {name: slider.value for name, slider in explorer.sliders.items()}


def move(explorer, **stops):
    """Draw the figure with these sliders at these stops, and the others at their start. Returns their values."""
    values = start_of(explorer) | {name: explorer.sliders[name].values[stop] for name, stop in stops.items()}
    explorer.scene.update(**values)
    return values


def view(explorer, button):
    """The panel that this button shows, as matplotlib draws it."""
    (scene,) = (row.views[button]() for row in explorer.buttons if button in row.views)
    scene.update(**start_of(explorer))
    settle(scene.figure)
    return scene.figure


def recording(explorer):
    return json.loads(BeautifulSoup(explorer.html(), "html.parser").div["data-recording"])


def film(explorer):
    return json.loads(zlib.decompress(base64.b64decode(recording(explorer)["film"])))
