"""The buyers. The files are the same in every language, so the values of their columns are not translated."""

from dataclasses import dataclass
from typing import Literal

from ..text.languages import tr_later


@dataclass(frozen=True)
class Trade:
    id: str
    rule: Literal["costs", "capacity", "threshold"]  # How the buyer will turn scores into flags.
    alarms: Literal["precision", "fpr"]  # How its bar limits the false alarms.
    groups: tuple[str, str, str]
    kinds: tuple[str, str, str]  # The model will never meet the last.
    title: str
    story: str


FRAUD = Trade(
    "fraud",
    "costs",
    "precision",
    ("young", "middle-aged", "older"),
    ("car", "home", "windscreen"),
    tr_later("Fraud in insurance claims"),
    tr_later(
        "An insurer wants to send suspect claims to its investigators. A case is a claim, and it is positive if it is "
        "fraudulent. A unit is a customer, a site is a branch, and the groups are the customers' ages."
    ),
)
TRIAGE = Trade(
    "triage",
    "capacity",
    "precision",
    ("child", "adult", "elderly"),
    ("walk-in", "ambulance", "check-up"),
    tr_later("Triage in emergency departments"),
    tr_later(
        "A chain of hospitals wants a senior doctor to see its riskiest patients first. A case is a visit, and it is "
        "positive if the patient needs intensive care within two days. A unit is a patient, a site is a hospital, and "
        "the groups are the patients' ages."
    ),
)
MODERATION = Trade(
    "moderation",
    "threshold",
    "fpr",
    ("English", "Spanish", "Japanese"),
    ("comment", "review", "auto-reply"),
    tr_later("Moderation of a forum"),
    tr_later(
        "A forum wants to hold abusive posts back for its moderators, who have time for few mistakes. A case is a "
        "post, and it is positive if it is abusive. A unit is an author, a site is a board, and the groups are the "
        "posts' languages."
    ),
)
MAINTENANCE = Trade(
    "maintenance",
    "threshold",
    "precision",
    ("small", "medium", "large"),
    ("continuous", "on-demand", "in-storage"),
    tr_later("Maintenance of pumps"),
    tr_later(
        "A water company wants to repair pumps before they fail, and each needless visit costs a crew a day. A case is "
        "a reading of a pump's sensors, and it is positive if the pump fails within a month. A unit is a pump, a site "
        "is a district, and the groups are the pumps' sizes."
    ),
)
TRADES = (FRAUD, TRIAGE, MODERATION, MAINTENANCE)
