"""Where scores come from: bundled real data, simulated scenarios and your own file."""

from .bundled import abalone, bank_marketing, breast_cancer, penguins
from .simulated import scenario, ten_leads

__all__ = ["abalone", "bank_marketing", "breast_cancer", "penguins", "scenario", "ten_leads"]
