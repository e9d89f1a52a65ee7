"""An explorer: a recorded scene and its controls, as HTML that plays the same with or without a kernel."""

import base64
import json
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets

from ..text import current_language, tr
from .recorder import record
from .scene import PNG, Scene, Still

SCRIPT, STYLE = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("player.js", "player.css"))
PLAYER = f'<style>{STYLE}</style><script type="module">{SCRIPT}</script>'  # Plays all those on a page.
CLASSES = "rocauc-explorer mathjax_ignore tex2jax_ignore"  # A name's dollar signs are no maths.


class Slider:
    """The values at which a slider stops, how each is written, and the `value` at which it starts."""

    def __init__(self, label: str, values: Iterable[Any], start: Any, text: Callable[[Any], str] = str) -> None:
        self.label, self.values, self.value = label, list(values), start
        self.texts = [text(value) for value in self.values]


@dataclass(frozen=True)
class Buttons:
    """A row of buttons. Each puts its view, a scene of one panel, in the place of the figure's `panel`.

    The view of the button that starts `pressed` is that panel itself, so it is not drawn again.
    """

    label: str
    panel: int
    views: Mapping[str, Callable[[], Scene]]
    pressed: str


class LiveFigure(ipywidgets.Output):
    """Controls and a picture. Every stop and every view is recorded at once, so the browser needs nothing more.

    A cell shows it as plain HTML. It is a widget as well, so that it can go in a box of other widgets.
    """

    def __init__(
        self, scene: Scene, description: str, sliders: Mapping[str, Slider], buttons: Sequence[Buttons] = ()
    ) -> None:
        self.scene, self.sliders, self.buttons = scene, sliders, buttons
        self.figure, self.still = self.scene.figure, Still(self.scene.figure, description)
        recording = escape(json.dumps(self._controls() | {"description": description, "film": self._film()}))
        advice = tr("This is a still picture. To make it move, run this cell and those above it.")
        # The player takes the place of the still and the advice, wherever scripts are allowed.
        self._html = (
            f'<div class="{CLASSES}" data-recording="{recording}" lang="{current_language()}">'
            f'<img src="{PNG}{self.still.png}" alt="{escape(description)}" style="max-width: 100%">'
            f"<p>{advice}</p></div>{PLAYER}"
        )
        super().__init__(outputs=[{"output_type": "display_data", "data": {"text/html": self._html}, "metadata": {}}])

    def html(self) -> str:
        """A piece of a web page that plays by itself, with no kernel and no network."""
        return self._html

    def _controls(self) -> dict[str, Any]:
        sliders = [
            {"label": each.label, "options": each.texts, "start": each.values.index(each.value)}
            for each in self.sliders.values()
        ]
        buttons = [
            {"label": row.label, "options": [*row.views], "start": [*row.views].index(row.pressed), "panel": row.panel}
            for row in self.buttons
        ]
        return {"sliders": sliders, "buttons": buttons}

    def _film(self) -> str:
        stops = {name: each.values for name, each in self.sliders.items()}
        start = {name: each.value for name, each in self.sliders.items()}
        opening = record(self.scene, stops, start)  # First, so that a view can follow its layout.
        views = [
            [None if name == row.pressed else record(draw(), stops, start) for name, draw in row.views.items()]
            for row in self.buttons
        ]
        film = json.dumps({"opening": opening, "views": views}, separators=(",", ":"))
        return base64.b64encode(zlib.compress(film.encode(), 5)).decode()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict, dict]:
        """The player, and a still for GitHub. A widget's view would be lost with its kernel."""
        return self.still.output(self._html)

    _ipython_display_ = None  # ipywidgets 7 would show the widget's view through this.
