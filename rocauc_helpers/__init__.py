"""Judge a classifier by its scores: sort once, and count the positives and negatives above every threshold.

>>> import rocauc_helpers as rh
>>> rh.roc_auc([0, 1, 0, 1], [0.1, 0.3, 0.6, 0.9])
0.75
"""

from importlib import import_module

__version__ = "0.2.0"

TYPE_CHECKING = False  # Type checkers take it as True. Importing it from `typing` is slow.
if TYPE_CHECKING:
    from .metrics import *  # noqa: F403
else:
    # The names load on first use. Otherwise the `rocauc` command would load NumPy before it could handle Ctrl+C.
    def __getattr__(name: str) -> object:
        public = import_module(".metrics", __name__)
        globals().update({each: getattr(public, each) for each in ("__all__", *public.__all__)})
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*__getattr__("__all__"), *globals()})
