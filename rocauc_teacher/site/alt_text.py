"""An IPython extension for the kernels that we start: each figure that is shown says what it shows."""

from typing import Any

from rocauc_helpers.text.languages import sentences, tr


def load_ipython_extension(shell: Any) -> None:
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type_by_name("matplotlib.figure", "Figure", lambda figure: ({}, {"alt": described(figure)}))


def described(figure: Any) -> str:
    """A matplotlib figure in its own words: its titles, axes and legends."""
    parts = [figure.get_suptitle()]
    for ax in figure.axes:
        parts += [ax.get_title(place) for place in ("left", "center", "right")]
        x, y = ax.get_xlabel(), ax.get_ylabel()
        parts.append(tr("{y}, against {x}", x=x, y=y) if x and y else x or y)
        parts += map(_entries, filter(None, [ax.get_legend()]))
    parts += map(_entries, figure.legends)
    return sentences(*(tr("{text}.", text=" ".join(part.split()).rstrip(".。")) for part in parts if part))


def _entries(legend: Any) -> str:
    return tr("Legend: {entries}", entries="; ".join(text.get_text() for text in legend.get_texts()))
