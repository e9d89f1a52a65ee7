"""Homework that checks itself. A notebook needs only `Homework`; `rocauc grade` marks what is handed in."""

from .assignment import Homework

__all__ = ["Homework"]
