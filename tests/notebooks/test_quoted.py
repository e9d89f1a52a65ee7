"""The figures in the lessons' prose are those that the bundled data gives.

Most stand in an output beside them, and nbval keeps those right. The rest are worked out here, by scikit-learn or by
counting. The last test fails on a figure that is neither, in a paragraph on the real data.
"""

import re
from functools import cache
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from notebooks.reading import LESSONS_AND_LECTURE, printed, read
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score as ap
from sklearn.metrics import precision_recall_curve, roc_curve
from sklearn.metrics import roc_auc_score as auc
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from rocauc_helpers import datasets

YES, BANK = datasets.bank_marketing()
OLD, ABALONE = datasets.abalone()
CLIENTS = datasets.bank_clients().drop(columns=["subscribed", "duration"])
DATES, FOLDS = datasets.bank_dates(), StratifiedKFold(5, shuffle=True, random_state=0)
MIXED, SPREAD, OVERLAPPING = map(datasets.scenario, ("mixed", "spread", "overlapping"))
# A share, a decimal of two or more places, or a count in thousands.
FIGURE = re.compile(r"(?<![\w.,/])(\d+(?:\.\d+)?%|\d\.\d{2,}|\d{1,3}(?:,\d{3})+)")


def found(y, scores, calls):
    return y[np.argsort(-scores)[:calls]].sum()


def precision_at_80(y, scores, times=1):
    fpr, tpr, _ = roc_curve(y, scores, drop_intermediate=False)
    at = np.argmax(tpr >= 0.8)
    return tpr[at] * y.sum() / (tpr[at] * y.sum() + times * fpr[at] * (~y).sum())


def two_bell_curves():
    bell = NormalDist()
    fpr = 1 - bell.cdf(2**0.5 * bell.inv_cdf(auc(OLD, ABALONE)) + bell.inv_cdf(0.2))
    return 0.8 * OLD.sum() / (0.8 * OLD.sum() + fpr * (~OLD).sum())


def within_a_month(scores):
    months = pd.DataFrame({"y": YES, "s": scores}).groupby(DATES.dt.to_period("M"))
    each = [(auc(m.y, m.s), m.y.sum() * (~m.y).sum()) for _, m in months if m.y.nunique() == 2]
    return np.average([area for area, _ in each], weights=[pairs for _, pairs in each])


def flipped(y, scores, share=0.01):
    """The AUC when each case counts as recorded rightly and, with a small weight, as recorded wrongly."""
    return auc(np.r_[y, ~y], np.r_[scores, scores], sample_weight=np.repeat([1 - share, share], len(y)))


def recall_at_an_fpr_of_20(rows):
    fpr, tpr, _ = roc_curve(YES[rows], BANK[rows], drop_intermediate=False)
    return tpr[fpr <= 0.2].max()


def cost_beyond_the_promise():
    promised, delivered = re.search(
        r"mean +\S+ +(\S+) +(\S+)", printed(read("07_choosing_a_threshold.ipynb").cells)
    ).groups()
    return float(delivered) / float(promised) - 1


def known_in_advance():
    inputs = pd.get_dummies(CLIENTS.drop(columns=["day", "month", "contact", "campaign"]), dtype=float)
    model = make_pipeline(StandardScaler(), LogisticRegression())
    return cross_val_predict(model, inputs, YES, cv=FOLDS, method="predict_proba")[:, 1]


def forest_on_new_rows(copies, test_size, depth=None):
    rows = np.repeat(np.arange(len(YES)), np.where(YES, copies, 1))
    train, test = train_test_split(rows, test_size=test_size, stratify=YES[rows], random_state=0)
    inputs = pd.get_dummies(CLIENTS, dtype=float).to_numpy()
    forest = RandomForestClassifier(40, max_depth=depth, random_state=0).fit(inputs[train], YES[train])
    return auc(YES[test], forest.predict_proba(inputs[test])[:, 1])


@cache
def claims():
    """By lesson, phrases of its prose."""
    y, s = OVERLAPPING
    rival = np.isin(np.arange(10), [1, 2, 3, 4]), -np.arange(10)
    won, leads = datasets.ten_leads()
    lean = datasets.simulated.labelled(*datasets.simulated.overlapping_scores(100, 1900))
    advance, before = known_in_advance(), CLIENTS["previous"].to_numpy() > 0
    shares = np.unique(species := datasets.penguins()[0], return_inverse=True, return_counts=True)
    blind = auc(np.eye(3)[shares[1]].ravel(), np.tile(shares[2], len(species)))
    penguins = datasets.penguins()[1]
    easy = np.mean(MIXED[1][~MIXED[0]] < 0.5)
    by_chance = [((p - 1) * 100 + (100 - p) * (1 / np.arange(1, 101)).sum()) / 9900 for p in (50, 80)]
    return {
        "00": [f"the bank's {auc(YES, BANK):.3f} good", f"an AUC of {auc(OLD, ABALONE):.2f}", f"{len(YES):,} clients"],
        "01": [
            f"{len(YES):,} clients to offer a term deposit, and {YES.sum()} took it",
            f"reaches {found(YES, BANK, 452) / YES.sum():.0%} of the deposits",
            f"a lift of {found(YES, BANK, 452) / 452 / YES.mean():.1f}",
            f"stop after {(BANK > 0.5).sum()} calls",
            f"now reaches {found(*lean, 400) / 100:.0%}",
            f"from {2 / 4 / 0.3:.2f} to {3 / 4 / 0.6:.2f}",
        ],
        "03": [
            f"stays at {auc(y, s):.3f}",
            f"from {np.mean((s >= 0.5) == y):.0%} to {np.mean((s**3 >= 0.5) == y):.0%}",
            f"the area, {auc(won, leads >= 0.5):.3f},",
        ],
        "04": [
            f"stays at {auc(y, s):.3f}",
            f"from {precision_at_80(y, s):.0%} to {precision_at_80(y, s, 100):.0%}",
            f"an FPR of only {450 / 9950:.1%}",
            f"{easy:.0%} of the negatives are easy",
            f"Just {OLD.sum()} of the {len(OLD):,}",
            f"a modest {467 / (~OLD).sum():.0%}. But among {(~OLD).sum():,} negatives",
            f"there are {(~OLD).sum() / OLD.sum():.0f} negatives for each",
            f"give a precision of {two_bell_curves():.1%} at 80%",
            f"only {np.mean(ABALONE[~OLD] < ABALONE[OLD].min()):.0%} of it lies below",
            f"The AUC is {auc(OLD, ABALONE):.2f}",
        ],
        "05": [
            f"never passes about {max(precision_recall_curve(OLD, ABALONE)[0][:-1]):.0%}",
            f"has collected only {(1 - easy) / 2:.3f} so far, and now gains more than {easy:.2f}",
            f"guessing earns {by_chance[0]:.2f}, and with 80 it earns {by_chance[1]:.2f}",
            f"the rival, {auc(*rival):.3f} to {auc(won, leads):.3f}",
            f"ours, {ap(won, leads):.3f} to {ap(*rival):.3f}",
            f"{auc(*MIXED):.3f} to {auc(*SPREAD):.3f}. Yet in 30 visits (b) finds {found(*MIXED, 30)} failures",
            f"the other {1 - OLD.sum() / (~OLD).sum():.1%} of its width",
            f"between {0.9**10:.2f} and {0.95**10:.2f}",
        ],
        "06": [
            f"On the penguins it earns {blind:.3f}",
            f"a respectable {auc(species == 'Chinstrap', penguins['Chinstrap']):.2f}",
            f"one-vs-rest AUC of {auc(species == 'Adelie', penguins['Adelie']):.2f}",
        ],
        "07": [
            f"{270 / 277:.1%} of the positive results",
            f"is {cost_beyond_the_promise():.0%} higher than promised",
            f"{len(YES):,} clients",
        ],
        "08": [f"{len(YES):,} clients", f"old model has an AUC of {auc(YES, BANK):.2f}"],
        "10": [
            f"reaches {forest_on_new_rows(1, 0.5, depth=8):.2f} at a depth of 8",
            "takes the AUC above 0.999" * (forest_on_new_rows(8, 0.2) > 0.999) or "no such sentence",
            f"AUC of {auc(*datasets.bank_marketing(model='with_duration')):.2f}.",
            f"from {auc(YES, BANK):.3f} to {auc(YES, advance):.3f}",
            f"from 3.4 to {found(YES, advance, 452) / 452 / YES.mean():.1f}",
        ],
        "11": [
            f"for the bank is {(~YES).sum() / YES.sum():.1f} times",
            f"makes {(~YES).sum():,} false alarms",
        ],
        "12": [
            f"finds {found(YES, BANK, 452) / YES.sum():.0%} of all",
            f"about {np.sort(BANK)[-452]:.2f},",
            f"The year alone has an AUC of {auc(YES, DATES.dt.year):.3f}",
            f"ranks {within_a_month(BANK):.3f} of the pairs correctly, and not {auc(YES, BANK):.3f}",
            f"in-advance model gets {within_a_month(advance):.3f}",
            "are {:.0%}, {:.0%} and {:.0%} of".format(*pd.Series(before).groupby(DATES.dt.year).mean()),
            f"recall is only {np.mean(advance[YES & ~before] >= np.sort(advance)[-452]):.0%}",
            f"FPR of 20%, those contacted before reach a recall of {recall_at_an_fpr_of_20(before):.0%}",
            f"new clients only {recall_at_an_fpr_of_20(~before):.0%}",
            f"stays at {auc(y, s):.3f}",
            f"from {np.mean(s[y] >= 0.5):.0%} to {np.mean(s[y] - 0.18 >= 0.5):.0%}",
        ],
        "13": [
            f"have an AUC of {auc(OLD, ABALONE):.3f}, and {OLD.mean():.1%}",
            f"has {auc(YES, BANK):.3f}, and {YES.mean():.1%}",
            f"To {flipped(OLD, ABALONE):.3f}, where the bank's falls only to {flipped(YES, BANK):.3f}",
            f"abalone's {(~OLD).sum():,} negatives",
            f"only about {flipped(OLD, OLD):.2f}",
        ],
        "le": [f"right {precision_at_80(OLD, ABALONE, OLD.sum() / (~OLD).sum()):.0%} of the time"],
    }


REAL_DATA = re.compile(r"bundled|bank|abalone|penguin|deposit|clients|Chinstrap", re.IGNORECASE)
# Figures in those paragraphs that a lesson supposes, and does not measure.
SUPPOSED = {"08": "95% 10,000", "11": "30% 90% 95%", "12": "95%", "13": "100%"}


def prose(name):
    text = "\n".join(cell.source for cell in read(name).cells if cell.cell_type == "markdown")
    return re.sub(r"^- \[.+?\]\(https?:.*$|\(https?:.*?\)", "", text, flags=re.MULTILINE)


@pytest.mark.parametrize("name", LESSONS_AND_LECTURE)
def test_the_prose_says_what_the_data_gives(name):
    assert [claim for claim in claims().get(name[:2], []) if claim not in prose(name)] == []


def value(text):
    return float(text.rstrip("%").replace(",", "")) / (100 if text.endswith("%") else 1)


@pytest.mark.parametrize("name", LESSONS_AND_LECTURE[:-1])
def test_every_figure_about_the_real_data_is_accounted_for(name):
    cells = [cell for cell in read(name).cells if cell.cell_type == "code"]
    shown = re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?%?", printed(cells) + " ".join(cell.source for cell in cells))
    values = np.array([value(text) for text in shown])
    known = {*FIGURE.findall(" ".join(claims().get(name[:2], []))), *SUPPOSED.get(name[:2], "").split()}

    def is_shown(figure):
        decimals = len(figure.rstrip("%").partition(".")[2]) + 2 * figure.endswith("%")
        return np.abs(values - value(figure)).min() <= 0.5001 * 10**-decimals

    about_it = " ".join(filter(REAL_DATA.search, prose(name).splitlines()))
    assert {figure for figure in FIGURE.findall(about_it) if figure not in known and not is_shown(figure)} == set()
