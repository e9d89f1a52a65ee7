"""Ways to move an explorer's controls and to check the frames that it sends."""

import io

import numpy as np
import PIL.Image
from plots.looking import pixels


def move(control, index):
    """Set a control as the browser does. An error in a callback is raised here."""
    control.set_state({"index": index % len(control.options)})


def decoded(image):
    return np.asarray(PIL.Image.open(io.BytesIO(image)).convert("RGB"), dtype=int)


def stale_pixels(explorer):
    """How many pixels of the blitted frame differ from a drawing of the whole figure as it now stands."""
    blitted, moving = pixels(explorer.figure), explorer._scene.moving
    for place, artist in enumerate(moving):
        artist.set(animated=False, zorder=100 + place)  # Blitting draws them last, in this order.
    explorer.figure.canvas.draw()
    for artist in moving:
        artist.set_animated(True)
    return int((pixels(explorer.figure) != blitted).any(axis=-1).sum())
