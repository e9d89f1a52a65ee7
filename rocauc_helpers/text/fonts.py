"""The font that gives matplotlib its Japanese letters."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from matplotlib import font_manager, rcParams


@cache
def japanese_font() -> str:
    """Make the font known to matplotlib, and return its name."""
    # Importing matplotlib_fontja would change the font of every figure, so only its file is used.
    package = find_spec("matplotlib_fontja")
    assert package and package.origin, "matplotlib-fontja is not installed"
    path = next(Path(package.origin).parent.rglob("*.ttf"))
    font_manager.fontManager.addfont(path)
    return font_manager.FontProperties(fname=path).get_name()


def fall_back_on_japanese() -> None:
    """Let every figure take from this font the letters that its own fonts lack."""
    rcParams["font.family"] = list(dict.fromkeys([*rcParams["font.family"], japanese_font()]))
