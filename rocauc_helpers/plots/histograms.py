"""Two score histograms, the positives above the negatives, with high scores on the left."""

from collections import defaultdict
from collections.abc import Sequence, Set, Sized
from string import ascii_uppercase

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.text import Annotation
from numpy.typing import NDArray

from ..metrics import Sweep
from ..metrics.sweep import mirrored
from ..text import count_text, refusal, tr, tr_later
from . import style
from .bins import bar_heights, bar_outline, bin_edges, drawn_kind, round_ticks
from .score_axis import set_score_axis

HEADROOM = 1.4  # The space above the bars holds the counts.
SHARED_RANGE = 4  # On one scale, the rarer class's tallest bar keeps at least a quarter of the height.
WIDEST_RANGE = 20  # But it gives way, down to a twentieth, so that a second hump of the other class fits.
THINNEST_BAR = 0.015  # As a share of the height, so that a single case among thousands still shows.
NOTE_REACH = 0.16  # Half the width of a note, as a share of the axis.
AXIS_NOTES = {
    "linear": "{order}",
    "logit": tr_later("{order}, logit axis"),
    "rank": tr_later("{order}, spaced by rank"),
}


class Histograms:
    """The two rows of the signature figure. `edges` and `ceilings` fix the axes for data that a slider will change."""

    def __init__(
        self,
        rows: Sequence[Axes],
        sweep: Sweep,
        *,
        class_names: Sequence[str] | None = None,
        axis: str = "linear",
        shared_scale: bool = False,
        lettered: bool = False,
        edges: NDArray | None = None,
        ceilings: Sequence[float] | None = None,
    ) -> None:
        self.rows, axis = rows, drawn_kind(sweep, axis)
        # Where low scores come first, minus the score is drawn, and the ticks are labelled with the score itself.
        self.sign, sweep = (-1, mirrored(sweep)) if sweep.lower_is_positive else (1, sweep)
        self.edges = bin_edges(sweep, axis) if edges is None else edges
        heights = bar_heights(sweep, self.edges)
        tallest = [shared_ceiling(*heights)] * 2 if shared_scale else [float(row.max()) for row in heights]
        self.ceilings = ceilings or tallest

        self.bars, self.cut_marks, self.cut_notes = [], [], []
        colors, self.names = (style.POSITIVE, style.NEGATIVE), row_names(class_names)
        for ax, name, color, ceiling in zip(rows, self.names, colors, self.ceilings, strict=True):
            style.label_axes(ax)
            set_score_axis(ax, self.edges, axis, self.sign)
            style.write(ax, name, (0, 1), (0, 3), xycoords="axes fraction", va="bottom", color=color, gid="class")
            ticks = round_ticks(0, ceiling, 3, integer=True)
            ax.set_yticks(ticks, [count_text(tick) for tick in ticks])
            ax.set_ylim(0, ceiling * HEADROOM)
            self.bars.append(Polygon([(0, 0)], facecolor=color, linewidth=0, gid="bars"))
            ax.add_artist(self.bars[-1])
            self.cut_marks += ax.plot([], [], "^", color=color, markersize=5, scalex=False, scaley=False)
            note = style.write(ax, "", (0, 0), size=style.SMALL, ha="center", va="center", zorder=4, in_layout=False)
            note.set_bbox({"facecolor": "white", "edgecolor": color, "boxstyle": "round,pad=0.2"})
            self.cut_notes.append(note)
        rows[0].tick_params(labelbottom=False)
        is_shared = self.ceilings[0] == self.ceilings[1]
        scale = tr("(counts, both rows on one scale)") if is_shared else tr("(counts, each row on its own scale)")
        order = tr("score, high on the left") if self.sign == 1 else tr("score, low on the left")
        rows[1].set_xlabel(f"{tr(AXIS_NOTES[axis], order=order)}\n{scale}", **style.font())
        if lettered:
            self._write_letters(sweep)
        self.note_places = [0.0, 0.0]
        self.data_artists: list[Artist] = [*self.bars, *self.cut_marks, *self.cut_notes]
        self.show(sweep)

    def show(self, sweep: Sweep) -> None:
        """Draw this sweep's bars in place of the last. Bars above the ceiling are cut off and labelled."""
        middles = (self.edges[1:] + self.edges[:-1]) / 2
        for row, counts in enumerate(bar_heights(sweep, self.edges)):
            ceiling = self.ceilings[row]
            heights = np.where(counts > 0, counts.clip(ceiling * THINNEST_BAR, ceiling), 0)
            self.bars[row].set_xy(bar_outline(self.edges, heights))
            humps = humps_above(counts, ceiling)
            too_tall = [bar for hump in humps for bar in hump]
            self.cut_marks[row].set_data(middles[too_tall], np.full(len(too_tall), ceiling * 1.03))
            note = self.cut_notes[row]
            note.set_visible(bool(humps))
            if humps:
                middle = np.median(max(humps, key=lambda hump: counts[hump].max()))
                self.note_places[row] = middles[int(np.clip(middle, 0.17 * len(middles), 0.82 * len(middles)))]
                note.xy = (self.note_places[row], ceiling * 0.55)
                times = counts.max() / ceiling
                multiple, count = count_text(round(times, 0 if times > 3 else 2)), count_text(round(counts.max()))
                note.set_text(tr("▲ up to {count},\n{times} × as tall", times=multiple, count=count))

    def heading(self, text: str = "") -> Annotation:
        """A title above the positives' name."""
        return style.heading(self.rows[0], text, raised=16 * len(self.names[0].splitlines()))

    def across(self, score: float) -> float:
        """How far along the axis a score lies, from 0 on the left to 1 on the right."""
        return 1 - float(np.interp(score, self.edges, np.arange(1, len(self.edges) + 1))) / (len(self.edges) + 1)

    def keep_notes_off(self, threshold: float) -> None:
        """Move a tall bar's note to the side of the threshold line, if it would cover it."""
        line = self.across(threshold)
        for note, place in zip(self.cut_notes, self.note_places, strict=True):
            if not note.get_visible():
                continue
            gap = self.across(place) - line
            if abs(gap) > NOTE_REACH:
                anchor, offset, alignment = place, 0, "center"
            elif line < 0.3 or (gap > 0 and line < 0.7):  # Near either end, only one side has room.
                anchor, offset, alignment = threshold, 10, "left"
            else:
                anchor, offset, alignment = threshold, -10, "right"
            note.xy = (anchor, note.xy[1])
            note.xyann = (offset, 0)
            note.set(ha=alignment)

    def _write_letters(self, sweep: Sweep) -> None:
        in_bar = defaultdict(list)
        bars = np.searchsorted(self.edges.astype(sweep.thresholds.dtype), sweep.thresholds[1:], side="right") - 1
        for letter, row, bar in zip(case_letters(sweep), np.diff(sweep.fp).astype(int), bars, strict=True):
            in_bar[row, bar].append(letter)
        look: dict = {"ha": "center", "va": "center", "zorder": 2.3, "bbox": {"fc": "white", "lw": 0, "pad": 1}}
        for (row, bar), letters in in_bar.items():
            style.write(
                self.rows[row], "\n".join(letters), (self.edges[bar : bar + 2].mean(), len(letters) / 4), **look
            )


def shared_ceiling(*heights: NDArray) -> float:
    """The top of a count scale for both rows. Only the tallest hump is cut off: two would look alike in size."""
    rare, common = sorted(heights, key=np.max)
    least = SHARED_RANGE * rare.max()
    *lesser, tallest = sorted(common[hump].max() for hump in humps_above(common, least)) or [common.max()]
    return float(min(tallest, np.clip(2 * max(lesser, default=0), least, WIDEST_RANGE * rare.max())))


def humps_above(counts: NDArray, ceiling: float) -> list[NDArray]:
    """The places of the bars that are too tall, in groups that stand well apart."""
    too_tall = np.flatnonzero(counts > ceiling * (1 + 1e-9))
    return np.split(too_tall, np.flatnonzero(np.diff(too_tall) > len(counts) / 8) + 1) if len(too_tall) else []


def case_letters(sweep: Sweep) -> str:
    """A, B, C and so on, one for each case from the highest score down."""
    steps = np.diff(sweep.tp + sweep.fp)
    if len(steps) > len(ascii_uppercase) or (steps != 1).any():
        raise refusal("lettered=True needs at most 26 cases, all with different scores.")
    return ascii_uppercase[: len(steps)]


def row_names(class_names: Sequence[str] | None) -> list[str]:
    """What to write above the positives' row and the negatives'."""
    if class_names is None:
        return [tr("actual positives"), tr("actual negatives")]
    if isinstance(class_names, str | Set) or not isinstance(class_names, Sized) or len(class_names) != 2:
        raise refusal("class_names must be two names, the positive class first, not {given!r}.", given=class_names)
    positive, negative = class_names
    names = tr("positives: {name}", name=positive), tr("negatives: {name}", name=negative)
    return [style.wrapped(name, 24, lines=3) for name in names]
