"""Sliders around the figures of `plots`."""

from .threshold import threshold_explorer

__all__ = ["threshold_explorer"]
