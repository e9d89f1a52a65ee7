"""Text that is kept in a result, and so must wait for the language in which it is shown."""

from .languages import tr


class Phrase:
    """A message that is marked with `tr_later`, and its values. `str` translates it."""

    def __init__(self, message: str, /, **values: object) -> None:
        self.message, self.values = message, values

    def __str__(self) -> str:
        return tr(self.message, **self.values)


class Note(Phrase):
    """A phrase with an ID, by which programs know it whatever its wording."""

    def __init__(self, id: str, message: str, /, **values: object) -> None:
        super().__init__(message, **values)
        self.id = id
