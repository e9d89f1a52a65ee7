"""Cases for Hypothesis, and the slow, obvious versions of the metrics that the fast ones must agree with."""

from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

Y, S = [0, 1, 0, 1], [0.1, 0.3, 0.6, 0.9]

# No whole numbers among the tied scores: two of them would look like predictions and warn.
TIED = st.sampled_from([-1.5, 0.1, 0.25, 0.5, 0.9, 700.5])
ANY = st.floats(-1e12, 1e12).filter(lambda score: score % 1 != 0)
WHOLE_WEIGHTS = st.integers(0, 9)
EXACT_WEIGHTS = st.integers(0, 40).map(lambda eighths: eighths / 8)
ANY_WEIGHTS = st.floats(0.001, 1000)


@st.composite
def cases(draw, least=1, weights=None):
    """Labels and scores with at least `least` cases of each class; with `weights`, a weight per case too."""
    labels = [True, False] * least + draw(st.lists(st.booleans(), max_size=30))
    size = {"min_size": len(labels), "max_size": len(labels)}
    columns = [labels, draw(st.lists(draw(st.sampled_from([TIED, TIED | ANY, ANY])), **size))]
    if weights is not None:
        drawn = draw(st.lists(weights, **size))
        columns.append([weight or 1 for weight in drawn[: 2 * least]] + drawn[2 * least :])
    order = draw(st.permutations(range(len(labels))))
    return tuple(np.array(column)[order] for column in columns)


def pair_grid(y, s):
    """A row per positive and a column per negative: 1 if ranked correctly, and a half for a tie."""
    return (s[y][:, None] > s[~y]) + (s[y][:, None] == s[~y]) / 2


def auc_by_pairs(y, s, w=None):
    return np.average(pair_grid(y, s), weights=None if w is None else np.outer(w[y], w[~y]))


def ap_by_positives(y, s, w=None):
    w = np.ones(len(y)) if w is None else w
    counted = y & (w > 0)
    precisions = [w[y & (s >= score)].sum() / w[s >= score].sum() for score in s[counted]]
    return np.average(precisions, weights=w[counted])


def every_cut(y, s, w):
    """(threshold, tp, fp) in exact arithmetic, from the highest threshold to the lowest."""
    thresholds = [np.inf, *sorted(set(s[w > 0]), reverse=True)]
    return [(t, Fraction(w[y & (s >= t)].sum().item()), Fraction(w[~y & (s >= t)].sum().item())) for t in thresholds]
