"""Where scores come from: bundled real data, simulated scenarios and your own file."""

from ..files.scores import read_cases, read_scores
from ..files.tables import read_table
from .bundled import abalone, bank_clients, bank_dates, bank_marketing, breast_cancer, penguins
from .simulated import scenario, ten_leads

__all__ = [
    "abalone",
    "bank_clients",
    "bank_dates",
    "bank_marketing",
    "breast_cancer",
    "penguins",
    "read_cases",
    "read_scores",
    "read_table",
    "scenario",
    "ten_leads",
]
