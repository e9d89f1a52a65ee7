"""A slider has a finite list of stops, so an explorer is a film: one background, and a track for each moving part."""

import io
import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.text import Annotation

from .scene import Scene, settle
from .tracks import ShapeTrack, TextTrack, track_for


def record(scene: Scene, stops: Mapping[str, Sequence[Any]], start: Mapping[str, Any]) -> dict[str, Any]:
    """A scene at every combination of its sliders' stops. It is laid out at the `start`, and is left there."""
    figure, moving = scene.figure, list(dict.fromkeys(scene.moving))
    scene.update(**start)
    settle(figure)
    tracks = [track_for(artist) for artist in moving]
    background = _background(figure, moving)  # First, as drawing gives square panels their final shape.
    for values in product(*stops.values()):
        scene.update(**dict(zip(stops, values, strict=True)))
        for track in tracks:
            track.note()
    scene.update(**start)
    points = 72 / figure.dpi
    panels = [panel.bbox for panel in figure.subfigs] or [figure.bbox]
    return {
        "picture": re.sub(r'<g id="track-(\d+)"/>', lambda slot: _element(tracks, int(slot[1])), background),
        "height": figure.bbox.height * points,
        "panels": [[panel.x0 * points, panel.width * points] for panel in panels],
        "tracks": [track.recording() for track in tracks],
    }


def _background(figure: Figure, moving: Sequence[Artist]) -> str:
    """The inside of the figure's SVG, with real text, and an empty slot where each moving artist would be drawn."""
    spacers = [note for ax in figure.axes for note in ax.texts if note.get_alpha() == 0]
    for number, artist in enumerate(moving):
        vars(artist)["draw"] = partial(_draw_slot, number)
    for artist in (figure.patch, *spacers):
        vars(artist)["draw"] = lambda renderer: None
    canvas, dpi, file = figure.canvas, figure.dpi, io.StringIO()
    try:
        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "rocauc"}):
            FigureCanvasSVG(figure).print_svg(file)
    finally:
        figure.set_canvas(canvas)
        figure.set_dpi(dpi)
        for artist in (*moving, figure.patch, *spacers):
            del vars(artist)["draw"]
    # Users' text cannot hold a "<" here, so these patterns meet only matplotlib's own tags.
    svg = file.getvalue()
    svg = svg[svg.index('<g id="figure_1">') : svg.rindex("</svg>")]
    svg = re.sub(r'<g id="subfigure_\d+">' if figure.subfigs else '<g id="figure_1">', '<g class="panel">', svg)
    svg = re.sub(r'<g id="(?!track-)[^"]*"', "<g", svg)
    return re.sub(r'<path d="[^"]*"', lambda path: re.sub(r"(?<=\.\d\d)\d+| (?=\n)", "", path[0]), svg)


def _draw_slot(number: int, renderer: RendererBase) -> None:
    renderer.open_group("track", gid=f"track-{number}")
    renderer.close_group("track")


def _element(tracks: Sequence[ShapeTrack | TextTrack], number: int) -> str:
    """A track's element, clipped to its Axes as matplotlib would clip it."""
    artist, element = tracks[number].artist, tracks[number].element()
    if artist.get_clip_on() and not isinstance(artist, Annotation):
        figure, box = artist.figure.figure, artist.axes.bbox
        x, y, width, height = (
            round(length * 72 / figure.dpi, 2) for length in (box.x0, figure.bbox.height - box.y1, *box.size)
        )
        clip = f'<clipPath id="clip-{number}"><rect x="{x}" y="{y}" width="{width}" height="{height}"/></clipPath>'
        element = f'{clip}<g clip-path="url(#clip-{number})">{element}</g>'
    return f'<g data-track="{number}">{element}</g>'
