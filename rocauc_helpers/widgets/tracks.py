"""What one moving artist does at every stop, and the empty SVG element in which the player shows it.

Places are whole tenths of a point from the figure's top left. They are collected as the artist holds them, and
converted all at once, which is many times as fast as drawing each stop.
"""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import LineCollection
from matplotlib.colors import to_hex, to_rgba
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Polygon, Rectangle
from matplotlib.path import Path
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Affine2D, Transform
from numpy.typing import NDArray

TENTHS = 10
FAR = 1e6  # Points. Anything further off the figure is brought in to here.
ASCENT, DESCENT, LINE_HEIGHT = 0.76, 0.24, 1.2  # Of our font, in units of its size.
ANCHORS = {"left": "start", "center": "middle", "right": "end"}


class Track:
    """The different states that an artist takes, and which of them it has at each stop."""

    def __init__(self, artist: Any) -> None:
        self.artist = artist
        self.states: dict[Hashable, int] = {}
        self.at: list[int] = []

    def note(self) -> None:
        """Note the artist's state at one more stop."""
        self.at.append(self.states.setdefault(self._state(), len(self.states)))

    def _state(self) -> Hashable:
        raise NotImplementedError

    def _placed(self, transform: Transform, points: NDArray) -> NDArray:
        figure = self.artist.figure.figure
        to_svg = Affine2D().translate(0, -figure.bbox.height).scale(72 / figure.dpi, -72 / figure.dpi)
        return (to_svg.transform(transform.transform(points)).clip(-FAR, FAR) * TENTHS).round()


class ShapeTrack(Track):
    """A state is a list of runs. A run is its first point, and then the step to each next one: x, y, dx, dy, ..."""

    def _state(self) -> Hashable:
        artist = self.artist
        if not artist.get_visible():
            return ()
        if isinstance(artist, Line2D):
            runs = [np.array(artist.get_data(), dtype=float).T]
        elif isinstance(artist, LineCollection):
            runs = [np.asarray(path.vertices) for path in artist.get_paths()]
        elif isinstance(artist, Rectangle):
            (x, y), width, height = artist.get_xy(), artist.get_width(), artist.get_height()
            runs = [np.array([(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)], dtype=float)]
        else:
            runs = [artist.get_xy()]
        return tuple(run.tobytes() for run in runs if len(run))

    def recording(self) -> dict[str, Any]:
        states: list[Any] = list(self.states)
        runs = [run for state in states for run in state]
        points = np.frombuffer(b"".join(runs)).reshape(-1, 2)
        run_of = np.repeat(np.arange(len(runs)), [len(run) // (2 * points.itemsize) for run in runs])
        defined = np.isfinite(points).all(axis=1)  # The PR curve has no point when nothing is flagged.
        transform = getattr(self.artist, "get_data_transform", self.artist.get_transform)()
        places, run_of = self._placed(transform, points[defined]).astype(int), run_of[defined]
        follows = np.diff(run_of, prepend=-1) == 0
        steps = (places - np.roll(places, 1, axis=0) * follows[:, None]).ravel().tolist()
        ends = (2 * np.searchsorted(run_of, np.arange(len(runs) + 1))).tolist()
        each_run = (steps[start:end] for start, end in zip(ends, ends[1:], strict=False))
        shown = [list(filter(None, [next(each_run) for _ in state])) for state in states]
        return {"states": shown, "at": self.at, "marker": self._marker(), "role": self.artist.get_gid()}

    def element(self) -> str:
        artist = self.artist
        if isinstance(artist, LineCollection):
            return _group("outline", "none", np.ravel(artist.get_color()), np.ravel(artist.get_linewidth())[0])
        if not isinstance(artist, Line2D):
            return _group("outline", artist.get_facecolor(), artist.get_edgecolor(), artist.get_linewidth())
        color, face, edge = (
            to_rgba(each, artist.get_alpha())
            for each in (artist.get_color(), artist.get_markerfacecolor(), artist.get_markeredgecolor())
        )
        dashes = vars(artist)["_dash_pattern"][1]  # matplotlib has no getter for it.
        ends = f'stroke-dasharray="{" ".join(map(str, dashes))}"' if dashes else 'stroke-linecap="square"'
        line = _group("outline", "none", color, artist.get_linewidth(), ends) * (artist.get_linestyle() != "None")
        return line + _group("markers", face, edge, artist.get_markeredgewidth()) * bool(self._marker())

    def _marker(self) -> str:
        """A line's marker as SVG commands that start from its middle, wherever that is."""
        if not isinstance(self.artist, Line2D):
            return ""
        marker, size = MarkerStyle(self.artist.get_marker()), self.artist.get_markersize()
        commands, pen = [], np.zeros(2)
        letters = {Path.MOVETO: "m", Path.LINETO: "l", Path.CURVE3: "q", Path.CURVE4: "c"}
        for points, code in marker.get_path().iter_segments(marker.get_transform() + Affine2D().scale(size, -size)):
            if code == Path.CLOSEPOLY:
                commands.append("z")
            else:
                moves = points.reshape(-1, 2) - pen
                commands.append(letters[code] + " ".join(map(str, moves.round(2).ravel())))
                pen = points[-2:]
        return "".join(commands)


class TextTrack(Track):
    """A state is the text, its anchor, the place of its first line and, if it has a box, that box's place and size."""

    def __init__(self, artist: Annotation) -> None:
        super().__init__(artist)
        self.widths: dict[str, float] = {}

    def _state(self) -> Hashable:
        note = self.artist
        text = note.get_text() if note.get_visible() else ""
        if note.get_bbox_patch() and text and text not in self.widths:
            self.widths[text] = Text.get_window_extent(note).width * 72 / note.figure.dpi
        return text, note.get_horizontalalignment(), *note.xy, *note.xyann

    def recording(self) -> dict[str, Any]:
        note, size = self.artist, self.artist.get_fontsize()
        states: list[Any] = list(self.states)
        numbers = np.array([state[2:] for state in states], dtype=float)
        named = {"data": note.axes.transData, "axes fraction": note.axes.transAxes}
        transform = named[note.xycoords] if isinstance(note.xycoords, str) else note.xycoords
        places = self._placed(transform, numbers[:, :2]) + numbers[:, 2:] * (TENTHS, -TENTHS)
        shown = []
        for (text, alignment, *_), (x, y) in zip(states, places.tolist(), strict=True):
            height = TENTHS * size * (ASCENT + DESCENT + LINE_HEIGHT * text.count("\n"))
            below = {"top": height, "center": height / 2, "bottom": 0}.get(note.get_va(), TENTHS * size * DESCENT)
            top = y + below - height
            lengths = [x, top + TENTHS * size * ASCENT]
            if text in self.widths:
                width, pad = TENTHS * self.widths[text], TENTHS * size * note.get_bbox_patch().get_boxstyle().pad
                left = x - width * {"left": 0, "center": 0.5, "right": 1}[alignment]
                lengths += [left - pad, top - pad, width + 2 * pad, height + 2 * pad]
            shown.append([text, ANCHORS[alignment], *map(round, lengths)])
        return {"states": shown, "at": self.at, "role": note.get_gid()}

    def element(self) -> str:
        note, box = self.artist, self.artist.get_bbox_patch()
        behind = (
            f'<rect rx="2" {_paint(box.get_facecolor(), box.get_edgecolor(), box.get_linewidth())}/>' if box else ""
        )
        return f'{behind}<text font-size="{note.get_fontsize()}" fill="{to_hex(note.get_color())}"></text>'


def track_for(artist: Artist) -> ShapeTrack | TextTrack:
    if not isinstance(artist, Annotation | Line2D | LineCollection | Polygon | Rectangle):
        raise TypeError(f"A {type(artist).__name__} cannot move. Use a line, a polygon, a rectangle or `style.write`.")
    return TextTrack(artist) if isinstance(artist, Annotation) else ShapeTrack(artist)


def _group(part: str, fill: Any, stroke: Any, width: float, more: str = "") -> str:
    return f'<g class="{part}" {_paint(fill, stroke, width)} {more}></g>'


def _paint(fill: str | Sequence[float], stroke: str | Sequence[float], width: float) -> str:
    fill, stroke = (to_hex(color, keep_alpha=True) for color in (fill, stroke))  # type: ignore[arg-type]
    return f'fill="{fill}" stroke="{stroke}" stroke-width="{width}"'
