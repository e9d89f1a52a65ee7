"""Sliders around the figures of `plots`. `__all__` is for users, and the other names for the lessons' explorers."""

from .live import LiveFigure, Slider
from .scene import Scene, Still
from .threshold import threshold_explorer, threshold_slider

__all__ = ["threshold_explorer"]
