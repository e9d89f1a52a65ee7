"""The whole evaluation in order: under the form, or as one web page that needs no kernel and no network."""

import base64
import io
import os
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from ..files.web_page import render_page
from ..files.writing import check_web_page, write_file
from ..plots.curves import CAP, PR, ROC
from ..text.languages import sentences, tr
from ..widgets.live import LiveFigure
from ..widgets.scene import settle
from . import figures, views
from .page import STYLE, Page, heading, paragraph
from .study import Study
from .verdict import judge

MOST_EXPLORERS = 3


def save_report(study: Study, origin: dict[str, Any], path: str | os.PathLike[str]) -> str:
    target, file = Path(path).expanduser(), study.sample.name
    check_web_page(target)
    made = origin | {"options": ", ".join(f"{name}={value!r}" for name, value in origin["options"].items())}
    note = tr("Made from {file} on {date} by rocauc {version}, with {options}.", file=file, **made)
    parts = [views.summary(study, level=1), *evidence(study, level=2), paragraph(note, "note")]
    body = "".join(part.body if isinstance(part, Page) else part.html() for part in parts)
    page = render_page(Path(__file__).with_name("report.jinja"), file=file, style=STYLE, body=body)
    said = write_file(target, page.encode(), about=study.sample.checksum)
    return sentences(said, tr("Saved the report on {file} to {target}", file=file, target=target))


def evidence_html(study: Study) -> str:
    """The evidence with stills in place of explorers, which not every host of the form can show."""
    parts = (part if isinstance(part, Page) else Page(part.still.html()) for part in evidence(study, level=3))
    return sum(parts, Page())._repr_html_()


def evidence(study: Study, level: int) -> Iterator[Page | LiveFigure]:
    """Everything behind the recommendation, with what a reader who has not taken the course needs to know."""

    def section(title: str, explanation: str) -> Page:
        return heading(title, level) + paragraph(explanation)

    yield Page('<div class="evidence"></div>')
    if study.rule:
        yield section(
            tr("The threshold"),
            tr(
                "Recall is the share of the positives that are flagged, and specificity the share of the negatives "
                "that are left alone. Precision is the share of the flagged cases that are positive, and NPV the share "
                "of the others that are negative."
            ),
        ) + views.decision(study)
    if study.sample.groups:
        yield section(tr("The groups"), tr("A model that is good overall can fail in one group.")) + views.groups(study)
    yield section(
        tr("The two areas"),
        tr(
            "These judge the whole ranking. The ROC-AUC is the share of positive-negative pairs that are in the right "
            "order, with a tie counting half. The average precision (AP) is the precision, averaged over the moments "
            "at which each positive is found. Read each beside what guessing would earn."
        ),
    ) + views.areas(study)
    if study.differences:
        yield section(
            tr("The models compared"),
            tr(
                "Models that scored the same cases share much of their luck, so look at the interval for their "
                "difference. If it includes zero, this data cannot tell them apart by that measure."
            ),
        ) + views.comparisons(study)

    panels = [
        _picture(figures.curve_panels(study, [curve]), tr("The {curve} curve", curve=curve.name))
        for curve in (ROC, PR, CAP)
    ]
    yield section(
        tr("The curves"),
        tr(
            "Each threshold is one point on each curve. The ROC curve sets the positives found against the negatives "
            "flagged, and any shading is the 95% interval of its height. The PR curve shows how many of the flags are "
            "right, and the CAP curve how many positives a given amount of work finds."
        ),
    ) + Page(f'<div class="pictures">{"".join(panels)}</div>')
    if figure := figures.calibration(study):
        picture = _picture(figure, tr("The calibration plot"))
        yield section(
            tr("Can the scores be read as chances?"),
            tr(
                "The cases are sorted into up to ten groups by score. If the scores are honest probabilities, each "
                "group lies on the diagonal, give or take its 95% interval. The Brier score is the mean squared gap "
                "between score and outcome, so lower is better."
            ),
        ) + Page(f'<div class="pictures">{picture}</div>')

    line = tr(
        "The line cuts the cases into positives found (TP) and missed (FN), false alarms (FP), and the rest (TN)."
    )
    if study.rule:
        start = tr("It starts at the chosen threshold, and the counts are those of these cases.")
    else:
        start = tr("Where it starts is no recommendation.")
    limit = tr("Only the best {most_explorers} models are shown.", most_explorers=MOST_EXPLORERS)
    explanation = sentences(line, start, limit if len(study.ranking) > MOST_EXPLORERS else "")
    yield section(tr("Where the two classes lie"), explanation)
    yield from figures.distributions(study, list(dict.fromkeys([judge(study).model, *study.ranking]))[:MOST_EXPLORERS])


def _picture(figure: Figure, description: str) -> str:
    """One panel as an image of its own, so that a narrow screen can stack them."""
    settle(figure)
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    encoded = base64.b64encode(svg.getvalue()).decode()
    return f'<img src="data:image/svg+xml;base64,{encoded}" alt="{escape(description)}">'
