import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import average_precision_score, roc_auc_score

import rocauc_helpers as rh
from rocauc_helpers.evaluation.resampling import Resampler, resampled_precision, telling_rows
from rocauc_helpers.metrics.areas import area_under_roc


def sample(rows, prevalence=0.3):
    random = np.random.RandomState(0)
    y = random.rand(rows) < prevalence
    return y, random.normal(y)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_resample_is_the_data_with_each_unit_repeated(sign):
    y, scores = sample(120)
    scores, units, weights = scores.round(1), np.arange(120) % 30, np.linspace(1, 3, 120)
    sweep, resampler = rh.sweep_thresholds(y, scores), Resampler(y, weights, units)
    tp, fp = resampler.counts(sign * scores, sign * sweep.thresholds)
    for k in range(5):
        times = resampler.times[k, resampler.bundles]
        assert all(len(set(times[units == unit])) == 1 for unit in range(30))
        assert area_under_roc(tp[k], fp[k]) == approx(roc_auc_score(y, scores, sample_weight=times * weights))


@pytest.mark.parametrize(("rows", "prevalence"), [(300, 0.3), (20_000, 0.3), (50_000, 0.004)])
def test_bundles_and_fewer_thresholds_keep_delongs_standard_error(rows, prevalence):
    y, scores = sample(rows, prevalence)
    sweep = rh.sweep_thresholds(y, scores)
    counts = Resampler(y).counts(scores, sweep.thresholds[telling_rows(sweep)])
    areas = np.array([area_under_roc(*each) for each in zip(*counts, strict=True)])
    assert areas.std() == approx(rh.auc_interval(sweep).standard_error, rel=0.1)


def test_the_average_precision_of_a_resample_is_scikit_learns():
    y, scores = sample(120)
    sweep, resampler = rh.sweep_thresholds(y, scores), Resampler(y)
    found = resampled_precision(sweep, telling_rows(sweep), *resampler.counts(scores, sweep.thresholds))
    times = resampler.times[:5, resampler.bundles]
    assert found[:5] == approx([average_precision_score(y, scores, sample_weight=each) for each in times])
