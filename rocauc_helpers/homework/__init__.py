"""Homework that checks itself. A homework needs only `Homework`, and a lesson only `check`."""

from .assignment import Homework
from .slips import explain_slips
from .turns import check

__all__ = ["Homework", "check"]

explain_slips()  # On import, because the cell that sets the ID runs before there is a Homework.
