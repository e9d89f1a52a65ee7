"""The words that choose an option. Every language's count at all times, so marks never depend on the language."""

from ..text import table_beside

PUNCTUATION = "(). '\"“”‘’「」『』。、"
WORDS = table_beside(__file__)
OPTION_OF = {word: option for each in WORDS.values() for option, words in each.items() for word in words}


def option_meant(typed: str) -> str:
    """The option that some text stands for, or else the text, tidied.

    >>> option_meant("(B)"), option_meant("「テクスチャ」")
    ('b', 'texture')
    """
    text = typed.casefold().strip(PUNCTUATION)
    return OPTION_OF.get(text.replace(" ", ""), text)
