"""Where a result came from, so that it can be made again."""

from dataclasses import dataclass, field
from datetime import date as Date
from typing import Any

from .. import __version__


@dataclass(frozen=True)
class Origin:
    options: dict[str, Any]  # Those of `evaluate` that were not left at their defaults.
    version: str = __version__
    date: str = field(default_factory=lambda: Date.today().isoformat())
