"""What happens at one threshold: four counts, and the rates made from them."""

import math
from dataclasses import KW_ONLY, dataclass, field

from ..text import count_text, percent_text, refusal, score_text, tr
from ..text.numbers import shortest_text
from ..text.tables import html_table
from .inputs import check_choice, check_costs, check_number, check_share
from .intervals import Interval, wilson


@dataclass(frozen=True)
class Confusion:
    """The confusion matrix when every case with `score >= threshold` is flagged.

    >>> cut = Confusion(threshold=0.5, tp=3, fp=2, fn=1, tn=4)
    >>> cut.tpr, cut.precision
    (0.75, 0.6)
    """

    threshold: float
    tp: float
    fp: float
    fn: float
    tn: float
    _: KW_ONLY
    lower_is_positive: bool = field(default=False, repr=False)  # Then `score <= threshold` is flagged.
    weighted: bool = field(default=False, compare=False, repr=False)
    # For writing the threshold: the best score left alone, the worst one flagged, and how far the text may stray.
    rounding: tuple[float, float, float] = field(default=(-math.inf, math.inf, 0), compare=False, repr=False)

    @property
    def threshold_text(self) -> str:
        """The threshold in the fewest digits that flag the very same cases."""
        below, lowest, leeway = self.rounding
        exact = -self.threshold if self.lower_is_positive else self.threshold
        text = shortest_text(exact, lambda near: abs(near - exact) <= leeway and below < near <= lowest)
        return score_text(0 - float(text), within=0) if self.lower_is_positive else text

    @property
    def rule_text(self) -> str:
        """What a score must be to be flagged, such as "≥ 0.5"."""
        return f"{'≤' if self.lower_is_positive else '≥'} {self.threshold_text}"

    @property
    def flagged(self) -> float:
        """How many cases are flagged."""
        return self.tp + self.fp

    @property
    def flagged_share(self) -> float:
        """The share of all cases that are flagged."""
        return self.flagged / self._cases

    @property
    def tpr(self) -> float:
        """The share of the positives that are flagged; also called recall."""
        return self.tp / (self.tp + self.fn)

    @property
    def recall(self) -> float:
        """The TPR by its other name. Medicine calls it sensitivity."""
        return self.tpr

    @property
    def specificity(self) -> float:
        """The share of the negatives that are left alone: 1 - FPR."""
        return self.tn / (self.fp + self.tn)

    @property
    def fpr(self) -> float:
        """The share of the negatives that are flagged."""
        return self.fp / (self.fp + self.tn)

    @property
    def precision(self) -> float:
        """The share of the flagged cases that are positive; NaN when nothing is flagged."""
        return self.tp / self.flagged if self.flagged else math.nan

    @property
    def npv(self) -> float:
        """The share of the cases left alone that are negative; NaN when everything is flagged."""
        return self.tn / (self.tn + self.fn) if self.tn + self.fn else math.nan

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall; 0 when no positive is found."""
        return 2 * self.tp / (2 * self.tp + self.fp + self.fn)

    @property
    def accuracy(self) -> float:
        """The share of all cases that are on the right side of the threshold."""
        return (self.tp + self.tn) / self._cases

    @property
    def lift(self) -> float:
        """Positives found, as a multiple of what flagging as many at random finds; NaN when nothing is flagged."""
        return self.tpr / self.flagged_share if self.flagged else math.nan

    def interval(self, rate: str, *, level: float = 0.95) -> Interval:
        """Wilson's interval for a rate, at a threshold that was not tuned on these cases.

        >>> print(Confusion(threshold=0.5, tp=3, fp=2, fn=1, tn=4).interval("recall"))
        0.750 (95% interval 0.301 to 0.954)
        """
        check_share(level, "level")
        shares_of = dict.fromkeys(["recall", "tpr"], self.tp + self.fn) | {"precision": self.flagged}
        shares_of |= dict.fromkeys(["specificity", "fpr"], self.fp + self.tn) | {"npv": self.fn + self.tn}
        shares_of |= dict.fromkeys(["accuracy", "flagged_share"], self._cases)
        check_choice(rate, "rate", shares_of)
        if self.weighted or any(count % 1 for count in (self.tp, self.fp, self.fn, self.tn)):
            raise refusal("An interval needs counts of independent cases, and weights hide how many there are.")
        if not shares_of[rate]:
            raise refusal("At this threshold the {rate} is a share of no cases, so it has no interval.", rate=rate)
        return wilson(getattr(self, rate), shares_of[rate], level)

    def precision_at(self, prevalence: float) -> float:
        """The precision of the same TPR and FPR in a population with another share of positives."""
        check_number(prevalence, "prevalence", 0, 1)
        true_alarms, false_alarms = prevalence * self.tpr, (1 - prevalence) * self.fpr
        if true_alarms + false_alarms == 0:
            raise refusal("Nothing would be flagged at this threshold and prevalence, so there is no precision.")
        return true_alarms / (true_alarms + false_alarms)

    def cost(self, *, fp_cost: float, fn_cost: float) -> float:
        """The total cost of the false alarms and the misses."""
        check_costs(fp_cost, fn_cost)
        return self.fp * fp_cost + self.fn * fn_cost

    @property
    def _cases(self) -> float:
        return self.tp + self.fp + self.fn + self.tn

    def _repr_html_(self) -> str:
        tp, fp, fn, tn = map(count_text, (self.tp, self.fp, self.fn, self.tn))
        header = [tr("threshold {threshold}", threshold=self.threshold_text), tr("flagged"), tr("not flagged"), ""]
        positives = [tr("actually positive"), f"TP {tp}", f"FN {fn}", f"TPR {percent_text(self.tpr)}"]
        negatives = [tr("actually negative"), f"FP {fp}", f"TN {tn}", f"FPR {percent_text(self.fpr)}"]
        precision = ["", tr("precision {precision}", precision=percent_text(self.precision)), "", ""]
        return html_table([header, positives, negatives, precision])
