"""Our outputs come in several forms: HTML and a still, or a widget. Each place keeps those that can work there."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

VIEW = "application/vnd.jupyter.widget-view+json"
OURS = {"rocauc_helpers": {"needs_no_view": True}}  # In the metadata of an output that reads well without its widget.


def our_outputs(cells: Iterable[Mapping[str, Any]]) -> Iterator[dict[str, Any]]:
    for cell in cells:
        yield from (shown for shown in cell.get("outputs", []) if OURS.items() <= shown.get("metadata", {}).items())


def drop_views(cells: Iterable[Mapping[str, Any]]) -> None:
    """JupyterLab prefers a widget to every other form, and shows "model not found" once its kernel has gone."""
    for output in our_outputs(cells):
        output["data"].pop(VIEW, None)


def keep_stills(cells: Iterable[Mapping[str, Any]]) -> None:
    """Leave what GitHub can show."""
    for output in our_outputs(cells):
        output["data"].pop(VIEW, None)
        output["data"].pop("text/html", None)
