"""A caution is a sentence with an ID, by which programs know it whatever its wording."""

from ..text.languages import tr

GRAVEST_FIRST = (
    # The numbers may be of the wrong thing.
    "selective_labels",
    "long_table",
    "confidence_scores",
    "reversed",
    "too_good",
    "total_rows",
    "missing_code",
    "mostly_positive",
    # They may be less sure than they look, or may not hold everywhere.
    "repeated_rows",
    "no_intervals",
    "winner_flips",
    "constant_score",
    "like_guessing",
    "pooled_area",
    "weak_group",
    "hard_predictions",
    "heavy_negatives",
    "rows_left_out",
    "few_cases",
    "winners_luck",
    # They are right, and could be misread.
    "rare_positives",
    "heavy_ties",
    "uncalibrated",
    "weightless_rows",
    "unit_changes_nothing",
    "spellings_joined",
)


class Caution(str):
    id: str

    def __new__(cls, text: str, id: str = "") -> "Caution":
        caution = super().__new__(cls, text)
        caution.id = id
        return caution


def caution(id: str, message: str, /, **values: object) -> Caution:
    """Translate a message, as `tr` does, and give it an ID."""
    return Caution(tr(message, **values), id)
