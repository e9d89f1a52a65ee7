"""How numbers and messages are written. `__all__` is for users, and the other names for the package's own rooms."""

from .languages import ENGLISH, LANGUAGES, current_language, refusal, sentences, speaking, tr, tr_later
from .numbers import area_text, count_text, difference_text, percent_text, ratio_text, score_text, written_as
from .options import Option, spelling_options
from .phrases import Note, Phrase, abridged, listing, table_beside
from .progress import with_progress

__all__ = ["area_text", "count_text", "percent_text", "score_text", "with_progress"]
