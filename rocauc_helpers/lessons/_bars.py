"""A few named horizontal bars that a slider can stretch."""

from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from ..plots import style


class ShareBars:
    """One bar per name, on an axis from 0 to 1, each with its value written above it."""

    def __init__(self, ax: Axes, names: Sequence[str], colors: Sequence[str], meaning: str) -> None:
        style.label_axes(ax, meaning)
        self.bars = list(ax.barh(range(len(names)), 0, height=0.42, color=colors, gid="bar"))
        self.notes = [style.write(ax, "", (0, row - 0.21), (5, 4), in_layout=False) for row in range(len(names))]
        ax.set_yticks(range(len(names)), names, **style.font())
        ax.set(xlim=(0, 1), ylim=(len(names) - 0.6, -0.75))
        self.title = style.heading(ax)
        self.title.xy = (0.4, 1)  # Nearer to the middle of the panel, whose left side holds the names.
        self.moving: list[Artist] = [*self.bars, *self.notes, self.title]

    def show(self, title: str, shares: Sequence[float], notes: Sequence[str]) -> None:
        """Set every bar and its note."""
        self.title.set_text(title)
        for bar, label, share, note in zip(self.bars, self.notes, shares, notes, strict=True):
            bar.set_width(share)
            label.set_text(note)
