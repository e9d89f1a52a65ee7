"""An audit as a student could do it: the saved files and brief, pandas and scikit-learn, and none of our code."""

import re
from types import SimpleNamespace

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix, roc_auc_score


def read_brief(text):
    """All that depends on the brief's wording."""

    def number(pattern):
        found = re.search(pattern.replace("#", r"\**([\d.]*\d)(%?)"), text)
        return found and float(found[1]) / (100 if found[2] else 1)

    alarms = "fpr" if "FPR" in text else "precision"
    return SimpleNamespace(
        kinds=re.search(r"kinds `(.+?)` and `(.+?)`", text).groups(),
        prevalence=number("# of those are positive"),
        threshold=number("every case that scores #"),
        capacity=number("capacity for #"),
        miss_cost=number("as much as # false alarms"),
        vendor_share=number("the top # of the file"),
        alarms=alarms,
        bar={"recall": number("recall must be at least #"), alarms: number(r"(?:FPR|precision) must be at \w+ #")},
        claim={"auc": number("AUC was #"), "recall": number("recall was #"), alarms: number("(?:FPR|precision) was #")},
    )


def rates(outcome, flagged, weight=None):
    """Each rate, as the count of hits and the count that it is a share of."""
    tn, fp, fn, tp = confusion_matrix(outcome.astype(bool), flagged, sample_weight=weight, labels=[False, True]).ravel()
    return {"recall": (tp, tp + fn), "precision": (tp, tp + fp), "fpr": (fp, fp + tn)}


def wilson(hits, cases, z=1.96):
    reach = z * np.sqrt(hits * (cases - hits) / cases + z**2 / 4)
    return (hits + z**2 / 2 - reach) / (cases + z**2), (hits + z**2 / 2 + reach) / (cases + z**2)


def is_lower(one, other):
    """Whether one rate is below another by far more than luck."""
    (p, m), (q, n) = [(hits / cases, cases) for hits, cases in (one, other)]
    return q - p > 3.5 * np.sqrt(p * (1 - p) / m + q * (1 - q) / n) and q - p > 0.1


class Audit:
    def __init__(self, folder):
        self.brief = read_brief((folder / "brief.md").read_text(encoding="utf-8"))
        self.test, self.training = pd.read_csv(folder / "test.csv"), pd.read_csv(folder / "training.csv")

    def flags(self, rows):
        if self.brief.capacity:
            return rows.score > rows.site.map(rows.groupby("site").score.quantile(1 - self.brief.capacity))
        return rows.score >= self.brief.threshold

    def count(self, rows, weight=None):
        return rates(rows.outcome, self.flags(rows), weight)

    def as_the_vendor_counts(self):
        test, share = self.test, self.brief.vendor_share
        return rates(test.outcome, test.score > test.score.quantile(1 - share) if share else self.flags(test))

    def by_group(self):
        flags = self.flags(self.test)
        return [rates(rows.outcome, flags[rows.index])["recall"] for _, rows in self.test.groupby("group")]

    def clears(self, measure, value):
        return value <= self.brief.bar[measure] if measure == "fpr" else value >= self.brief.bar[measure]

    def findings(self):
        """Each fault whose mark is in the files, whatever its size, and the figure that the buyer should expect."""
        test, brief, found = self.test, self.brief, {}
        if test.outcome.sum() < 100:  # Too small for any other check.
            return {"few_positives": ("recall", wilson(*self.as_the_vendor_counts()["recall"])[0])}

        def note(fault, measure, counts):
            found[fault] = measure, np.divide(*counts[measure])

        old_record, old_unit = test.record.isin(self.training.record), test.unit.isin(self.training.unit)
        if old_record.any():
            note("training_rows", "recall", self.count(test[~old_record]))
        if (old_unit & ~old_record).any():
            note("repeated_units", "recall", self.count(test[~old_unit]))
        met = test[test.kind.isin(brief.kinds)]
        if len(met) < len(test):
            note("easy_negatives", brief.alarms, self.count(met))
        if wilson(met.outcome.sum(), len(met), z=4)[0] > brief.prevalence:
            shares = test.outcome.map({1: brief.prevalence, 0: 1 - brief.prevalence})
            note(
                "downsampled", brief.alarms, self.count(test, shares / test.groupby("outcome").score.transform("size"))
            )
        if (test.checked == "no").any():
            known = test[test.checked != "no"]
            stands_for = (test.checked != "routine").sum() / (test.checked == "spot check").sum()
            note("selective_labels", "recall", self.count(known, np.where(known.checked == "routine", 1, stands_for)))
        if brief.miss_cost and test.score.mean() > 1.25 * test.outcome.mean():
            note("uncalibrated", brief.alarms, self.count(test))
        within = np.mean([roc_auc_score(rows.outcome, rows.score) for _, rows in test.groupby("site")])
        if within < roc_auc_score(test.outcome, test.score) - 0.02:
            note("pooled_sites", "recall", self.count(test))
        weakest, *others = sorted(self.by_group(), key=lambda counts: np.divide(*counts))
        if is_lower(weakest, np.sum(others, axis=0)):
            note("weak_group", "recall", {"recall": weakest})
        early, late = self.count(test[test.month <= 6]), self.count(test[test.month >= 10])
        if is_lower(late["recall"], early["recall"]):
            note("drift", "recall", late)
        return found
