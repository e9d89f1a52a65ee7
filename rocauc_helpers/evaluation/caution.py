"""A caution is a sentence with an ID, by which programs know it whatever its wording."""

from ..text import Note, table_beside

CAUTIONS = table_beside(__file__)


class Caution(str):
    id: str

    def __new__(cls, text: str, id: str = "") -> "Caution":
        caution = super().__new__(cls, text)
        caution.id = id
        return caution


def caution(id: str, wording: str = "", /, **values: object) -> Note:
    """One of caution.toml. It becomes a `Caution` once the language to show it in is known."""
    return Note(id, CAUTIONS[id][wording] if wording else CAUTIONS[id], **values)
