"""Where scores come from: bundled real data, simulated scenarios and your own file."""

from .bundled import abalone, bank_marketing, breast_cancer, penguins
from .scores import read_scores
from .simulated import scenario, ten_leads
from .tables import read_table

__all__ = [
    "abalone",
    "bank_marketing",
    "breast_cancer",
    "penguins",
    "read_scores",
    "read_table",
    "scenario",
    "ten_leads",
]
