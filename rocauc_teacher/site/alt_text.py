"""An IPython extension for the kernels that we start: each figure says what it shows, and stacks on a phone."""

from typing import Any

from rocauc_helpers.files.notebook_outputs import OURS
from rocauc_helpers.text import sentences, tr


def load_ipython_extension(shell: Any) -> None:
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type_by_name("matplotlib.figure", "Figure", _for_a_page)


def _for_a_page(figure: Any) -> tuple[dict, dict]:
    from rocauc_helpers.widgets import Still

    still = Still(figure, described(figure))
    if len(figure.axes) > 1 and still.seams():
        return {"text/html": still.html()}, {"alt": still.description} | OURS
    return {}, {"alt": still.description}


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
