"""A figure that can move, and the still picture of any figure."""

import base64
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import pairwise
from typing import cast

import PIL.Image
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from ..files.notebook_outputs import OURS

SHOWN_WIDTH = 88  # Screen pixels per inch of figure. Stills are drawn finer, to stay sharp when enlarged.
LEAST_WIDTH = 63  # The same, on a phone. Our smallest type is then 10.5 pixels.
PNG = "data:image/png;base64,"


@dataclass(frozen=True)
class Scene:
    """A figure, the artists in it that move, and the function that moves them to the sliders' values.

    `update` may change an artist's points, text and visibility, but not its look. The reader can drag a moving
    artist whose gid is "threshold" or "point", and a screen reader speaks those whose gid is "caption".
    """

    figure: Figure
    moving: Sequence[Artist]
    update: Callable[..., None]


class Still:
    """A figure with no slider, which shows itself in a notebook."""

    def __init__(self, figure: Figure, description: str) -> None:
        self.figure, self.description = figure, description

    @cached_property
    def png(self) -> str:
        """The whole picture, in base64."""
        return _encoded(self._picture)

    def html(self) -> str:
        """An image for each panel, so that a narrow screen stacks them. One that is still too wide scrolls."""
        picture, images = self._picture, []
        panels = list(pairwise([0, *self.seams(), picture.width]))
        for number, (left, right) in enumerate(panels, start=1):
            piece = picture.crop((left, 0, right, picture.height))
            most, least = (round(piece.width / self.figure.dpi * width) for width in (SHOWN_WIDTH, LEAST_WIDTH))
            alt = escape(self.description) + f" ({number}/{len(panels)})" * (len(panels) > 1)
            image = f'<img src="{PNG}{_encoded(piece)}" alt="{alt}" width="{most}" style="width: 100%; height: auto">'
            images.append(f'<div style="flex: {most} 0 {least}px; min-width: 0; max-width: {most}px">{image}</div>')
        row = "display: flex; flex-wrap: wrap; overflow-x: auto; break-inside: avoid"
        return f'<div class="rocauc-still" style="{row}">{"".join(images)}</div>'

    def seams(self) -> list[int]:
        """Where panels that stand side by side meet, in pixels from the left."""
        if self.figure.subfigs:
            return [round(panel.bbox.x0) for panel in self.figure.subfigs[1:]]
        boxes = [ax.get_tightbbox() or ax.bbox for ax in self.figure.axes]
        gaps = [(left.x1, right.x0) for left, right in pairwise(boxes)]
        return [round((start + end) / 2) for start, end in gaps] if all(start < end for start, end in gaps) else []

    def output(self, html: str) -> tuple[dict, dict]:
        """A notebook output that shows this HTML or, where HTML is not kept, the picture."""
        about = {"width": round(self.figure.get_figwidth() * SHOWN_WIDTH), "alt": self.description}
        return {"text/html": html, "image/png": self.png, "text/plain": self.description}, {"image/png": about} | OURS

    def _repr_mimebundle_(self, **_: object) -> tuple[dict, dict]:
        return self.output(self.html())

    @cached_property
    def _picture(self) -> PIL.Image.Image:
        """In 256 colours, to keep saved notebooks small."""
        settle(self.figure)
        canvas = cast(FigureCanvasAgg, self.figure.canvas)
        canvas.draw()
        pixels = PIL.Image.frombytes("RGBA", canvas.get_width_height(), bytes(canvas.buffer_rgba()))
        return pixels.convert("RGB").quantize(method=PIL.Image.Quantize.MAXCOVERAGE)


def settle(figure: Figure) -> None:
    """Lay the figure out for good, so that its panels stay put whatever moves in them."""
    if engine := figure.get_layout_engine():
        # A square that has not yet filled its place would hide from the layout how much room its title needs.
        shapes = {ax: ax.get_box_aspect() for ax in figure.axes}
        for ax in shapes:
            ax.set_box_aspect(None)
        engine.execute(figure)
        for ax, shape in shapes.items():
            ax.set_box_aspect(shape)
    figure.set_layout_engine("none")


def _encoded(picture: PIL.Image.Image) -> str:
    png = io.BytesIO()
    picture.save(png, "png")
    return base64.b64encode(png.getvalue()).decode()
