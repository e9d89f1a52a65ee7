"""`--lang`: the language of the command, of argparse's own words, and of JupyterLab's menus."""

import argparse
import sys

from ..text import ENGLISH, LANGUAGES, current_language, tr, tr_later

# Python ships no translation of these, so our catalogues hold them.
ARGPARSE_SAYS = [
    tr_later("usage: "),
    tr_later("positional arguments"),
    tr_later("options"),
    tr_later("show this help message and exit"),
    tr_later("%(prog)s: error: %(message)s\n"),
    tr_later("argument %(argument_name)s: %(message)s"),
    tr_later("the following arguments are required: %s"),
    tr_later("expected one argument"),
    tr_later("expected at least one argument"),
    tr_later("invalid %(type)s value: %(value)r"),
    tr_later("invalid choice: %(value)r (choose from %(choices)s)"),
    tr_later("ambiguous option: %(option)s could match %(matches)s"),
]


def language_option() -> argparse.ArgumentParser:
    """A parser of `--lang` alone. It goes first, because the other options' help is written in that language."""
    vars(argparse)["_"] = tr  # In place of gettext, which would follow the machine's locale.
    parser = argparse.ArgumentParser(prog="rocauc", add_help=False)
    parser.add_argument("--lang", choices=LANGUAGES, default=ENGLISH, help=tr("en for English, or ja for Japanese"))
    return parser


def set_jupyterlab_language() -> None:
    """Make our language JupyterLab's default, for this server only. A choice in its Settings menu still wins.

    Its default is the machine's locale, which several of its modules note on import, and no option changes.
    """
    from jupyterlab_server.translation_utils import get_language_packs

    packs, _ = get_language_packs()
    locale = next((name for name in packs if name.partition("_")[0] == current_language()), ENGLISH)
    for name, module in list(sys.modules.items()):
        if name.startswith("jupyterlab") and "SYS_LOCALE" in vars(module):
            vars(module)["SYS_LOCALE"] = locale
