"""The course's last task: audit a vendor's model, in a simulated case that hides up to two faults."""

from .case import Case, draw_case

__all__ = ["Case", "draw_case"]
