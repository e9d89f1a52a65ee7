"""The whole evaluation with its figures: under the form, or as one web page that needs no kernel and no network."""

import base64
import io
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from ..files.web_page import render_page
from ..plots import CAP, PR, ROC
from ..text import tr
from ..widgets.scene import settle
from . import figures
from .study import Study
from .verdict import judge
from .views import View, summary, view

MOST_EXPLORERS = 3


def report_page(study: Study, origin: dict[str, Any]) -> bytes:
    made = origin | {"options": ", ".join(f"{name}={value!r}" for name, value in origin["options"].items())}
    body = summary(study, level=1).body + evidence(study, level=1, stills=False).body
    return render_page(Path(__file__).with_name("report.jinja"), file=study.sample.name, made=made, body=body).encode()


def evidence(study: Study, *, level: int, stills: bool) -> View:
    """`stills` take the place of the explorers, which not every host of the form can show."""
    names = list(dict.fromkeys([judge(study).model, *study.ranking]))[:MOST_EXPLORERS]
    explorers = {name: figures.explorer(study, name) for name in names}
    shown = {name: each.still.html() if stills else each.html() for name, each in explorers.items()}
    curves = {tr("The {curve} curve", curve=each.name): figures.curve_panels(study, [each]) for each in (ROC, PR, CAP)}
    pictures, calibration = {alt: _picture(figure) for alt, figure in curves.items()}, figures.calibration(study)
    return view(study, "evidence", pictures, calibration and _picture(calibration), shown, level=level)


def _picture(figure: Figure) -> str:
    """One panel as an image of its own, so that a narrow screen can stack them."""
    settle(figure)
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
