import tracemalloc

import numpy as np
import pytest
from metrics.by_hand import S, Y, auc_by_pairs
from scipy.stats import binom, chisquare

import rocauc_helpers as rh
from rocauc_helpers.metrics import bootstrap

RESAMPLES = 3000
each_way_of_drawing = pytest.mark.parametrize("cases_per_row", [0, 10**9], ids=["by row", "by case"])


def plain_ap(y, s):
    flagged = s >= s[y][:, None]
    return (flagged[:, y].sum(axis=1) / flagged.sum(axis=1)).mean()


def sample(decimals):
    y = np.arange(90) < 20
    return y, np.random.default_rng(1).normal(y).round(decimals)


@each_way_of_drawing
@pytest.mark.parametrize("decimals", [0, 6], ids=["ties", "no ties"])
@pytest.mark.parametrize(("metric", "area"), [("roc_auc", auc_by_pairs), ("average_precision", plain_ap)])
def test_it_is_distributed_like_a_plain_resampling_loop(monkeypatch, cases_per_row, decimals, metric, area):
    monkeypatch.setattr(bootstrap, "CASES_PER_ROW_DRAW", cases_per_row)
    y, s = sample(decimals)
    rng = np.random.default_rng(2)
    draws = np.hstack([rng.choice(group, (RESAMPLES, len(group))) for group in (s[y], s[~y])])
    areas = [area(y, scores) for scores in draws]
    spread = np.std(areas)
    # Each tolerance is about four standard errors of the difference between two such simulations.
    for level, tolerance in [(0.5, 0.15), (0.95, 0.28)]:
        found = rh.bootstrap_interval(
            rh.sweep_thresholds(y, s), metric=metric, level=level, resamples=RESAMPLES, method="percentile"
        )
        ends = np.quantile(areas, [(1 - level) / 2, (1 + level) / 2])
        assert [found.low, found.high] == pytest.approx(ends, abs=tolerance * spread)
    assert found.standard_error == pytest.approx(spread, rel=0.075)
    assert found.estimate == pytest.approx(area(y, s))


@each_way_of_drawing
def test_a_resample_keeps_the_class_size_and_draws_every_case_alike(monkeypatch, cases_per_row):
    monkeypatch.setattr(bootstrap, "CASES_PER_ROW_DRAW", cases_per_row)
    rng = np.random.default_rng(0)
    draws = np.array([bootstrap.resample(np.array([0, 1, 1, 3, 4, 4]), rng) for _ in range(RESAMPLES)])
    assert (draws[:, 0] == 0).all() and (draws[:, 1] == draws[:, 2]).all() and (draws[:, 4:] == 4).all()
    for row, share in [(1, 1 / 4), (3, 3 / 4)]:
        expected = RESAMPLES * binom.pmf(range(5), 4, share)
        assert chisquare(np.bincount(draws[:, row], minlength=5), expected).pvalue > 0.001


def test_the_seed_alone_decides_the_result():
    y, s = sample(1)
    sweeps = [rh.sweep_thresholds(y, s), rh.sweep_thresholds(y[::-1], s[::-1]), rh.Sweep.from_counts(s, y, ~y)]
    (result,) = {rh.bootstrap_interval(sweep, resamples=100, seed=3) for sweep in sweeps}
    assert result != rh.bootstrap_interval(sweeps[0], resamples=100, seed=4)


def test_progress_sees_every_resample():
    seen = []
    rh.bootstrap_interval(rh.sweep_thresholds(Y, S), resamples=150, progress=lambda steps: seen.extend(steps) or steps)
    assert len(seen) == 150


def test_memory_grows_by_no_more_than_the_results():
    y = np.arange(2000) % 2
    sweep, peaks = rh.sweep_thresholds(y, np.random.default_rng(0).normal(y)), []
    for resamples in (100, 100, 1100):
        tracemalloc.start()
        rh.bootstrap_interval(sweep, resamples=resamples)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] - peaks[1] < 1000 * 100  # Keeping the resamples would take thousands of bytes each.


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"metric": "auc"}, "'roc_auc' and 'average_precision'"),
        ({"metric": rh.roc_auc}, "'roc_auc' and 'average_precision'"),
        ({"metric": ["roc_auc"]}, "'roc_auc' and 'average_precision'"),
        ({"method": "bca"}, "'score' and 'percentile'"),
        ({"resamples": 10}, "from 100 to 100,000"),
        ({"resamples": 10**9}, "from 100 to 100,000"),
        ({"resamples": 100.5}, "whole number"),
        ({"seed": -1}, "at least 0"),
        ({"seed": np.inf}, "whole number"),
        ({"seed": None}, "must be a number"),
    ],
)
def test_unusable_options_are_refused(options, words):
    with pytest.raises(ValueError, match=words):
        rh.bootstrap_interval(rh.sweep_thresholds(Y, S), **options)


def test_a_long_run_shows_a_bar_without_being_asked(monkeypatch, capsys):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    rh.bootstrap_interval(rh.sweep_thresholds(Y, S), resamples=100)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("rocauc_helpers.text.progress.QUIET_SECONDS", -1)
    rh.bootstrap_interval(rh.sweep_thresholds(Y, S), resamples=100)
    assert "Resampling" in capsys.readouterr().err
