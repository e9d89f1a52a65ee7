"""Measure speed and memory, and print them as Markdown tables. Needs the `benchmark` extra.

    python scripts/benchmark.py [metrics] [memory] [tasks]

Rivals take turns, so that a busy moment slows all of them, and each keeps its best time. Scores are continuous, which
is the worst case for us: every row is a threshold.
"""

import argparse
import io
import itertools
import os
import platform
import shutil
import subprocess
import sys
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray
from rapidstats import metrics as rapidstats
from sklearn import metrics as sklearn

import rocauc_helpers as rh
from rocauc_helpers import datasets, plots, widgets
from rocauc_helpers.evaluation import evaluate
from rocauc_helpers.files.course import COURSE

MILLION = 1_000_000
PREVALENCES = (0.1, 0.5)
ROUNDS = 7
Task = Callable[[], object]

# VmHWM starts afresh in a new process; ru_maxrss would inherit this one's peak.
MEMORY_PROBE = """
import numpy as np
import {module} as library
rng = np.random.default_rng(0)
y_true = rng.random(10_000_000) < 0.5
y_score = rng.normal(y_true)
library.{function}(y_true, y_score)
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def sample(rows: int, prevalence: float = 0.1) -> tuple[NDArray, NDArray]:
    """Labels as 0 and 1, and normal scores that are 1 higher for the positives."""
    rng = np.random.default_rng(0)
    y_true = (rng.random(rows) < prevalence).astype(int)
    return y_true, rng.normal(y_true)


def best_times(*tasks: Task, repeats: int = 1, rounds: int = ROUNDS) -> list[float]:
    """Each task's shortest time, in seconds."""
    times = [[timeit.timeit(task, number=repeats) / repeats for task in tasks] for _ in range(rounds)]
    return np.min(times, axis=0).tolist()


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms" if seconds >= 0.1 else f"{seconds * 1000:.3g} ms"


def table(title: str, header: list[str], rows: list[list[str]]) -> None:
    print(f"\n## {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(row) + " |", flush=True)


def metrics() -> None:
    contests = [
        (rh.roc_auc, sklearn.roc_auc_score, rapidstats.roc_auc),
        (rh.average_precision, sklearn.average_precision_score, rapidstats.average_precision),
        (rh.roc_curve, sklearn.roc_curve, None),
    ]
    rows = []
    for ours, theirs, fastest in contests:
        for size, prevalence in itertools.product((200, MILLION), PREVALENCES):
            y_true, y_score = sample(size, prevalence)
            rivals = [partial(function, y_true, y_score) for function in (ours, theirs, fastest) if function]
            repeats = 1 if size == MILLION else 30
            sort, own, peer, *rapid = best_times(partial(np.sort, y_score), *rivals, repeats=repeats)
            others = [f"{rapid[0] / own:.1f}×" if rapid else "", f"{own / sort:.1f}"]
            rows.append([f"`{ours.__name__}`", f"{size:,}", f"{prevalence:.0%}", ms(own)])
            rows[-1] += [f"{peer / own:.1f}×", *others]
    header = ["function", "rows", "positive", "time", "speed against scikit-learn"]
    table("Metrics", [*header, "speed against rapidstats", "time in bare `np.sort`s"], rows)


def memory() -> None:
    def peak(module: str, function: str) -> float:
        probe = MEMORY_PROBE.format(module=module, function=function)
        return int(subprocess.check_output([sys.executable, "-c", probe])) * 1024 / 1e6

    if sys.platform != "linux":
        print("\nPeak memory is measured on Linux only.")
        return
    rows = []
    for ours, theirs in (
        ("roc_auc", "roc_auc_score"),
        ("average_precision", "average_precision_score"),
        ("roc_curve", "roc_curve"),
    ):
        own, peer = peak("rocauc_helpers", ours), peak("sklearn.metrics", theirs)
        rows.append([f"`{ours}`", f"{own:,.0f} MB", f"{peer:,.0f} MB"])
    title = "Peak memory of a whole process, data included, at ten million rows, half of them positive"
    table(title, ["function", "ours", "scikit-learn"], rows)


def bootstrap_by_loop(y_true: NDArray, y_score: NDArray) -> NDArray:
    rng = np.random.default_rng(0)
    classes = [np.flatnonzero(y_true == label) for label in (0, 1)]
    draws = (np.concatenate([rng.choice(cases, len(cases)) for cases in classes]) for _ in range(2000))
    return np.quantile([sklearn.roc_auc_score(y_true[rows], y_score[rows]) for rows in draws], [0.025, 0.975])


def grade(folder: Path) -> None:
    with TemporaryDirectory() as fresh:  # Or the earlier runs would be remembered.
        marks = Path(fresh, "grades.csv")
        command = [sys.executable, "-m", "rocauc_helpers.cli", "grade", folder, "-o", marks, "--jobs", "1"]
        subprocess.run(command, check=True, capture_output=True)
        assert pd.read_csv(marks).eval("total == possible").all(), "Some were not graded in full."


def only_run(folder: Path) -> None:
    command = [sys.executable, "-m", "jupyter", "execute", *folder.glob("*.ipynb")]
    subprocess.run(command, check=True, capture_output=True)


def contests(folder: Path) -> Iterator[tuple[str, Task, str, Task]]:
    """Each of our tasks, and a peer."""
    small = sample(10_000)
    yield (
        "2,000 resamples of 10,000 rows",
        lambda: rh.bootstrap_interval(rh.sweep_thresholds(*small)),
        "a loop over `roc_auc_score`",
        partial(bootstrap_by_loop, *small),
    )
    y, a = sample(MILLION)
    cases = pd.DataFrame({"y": y, "a": a, "b": a + np.random.default_rng(1).normal(size=MILLION)})
    yield (
        "`evaluate`, a million rows and two models",
        partial(evaluate, cases, label="y", score=["a", "b"], recall=0.9),
        "one `roc_auc_score`",
        partial(sklearn.roc_auc_score, y, a),
    )
    cases[["y", "a"]].to_csv(path := folder / "scores.csv", index=False)
    read = partial(datasets.read_scores, path, label="y", score="a")
    yield "reading a clean CSV of a million rows", read, "`pandas.read_csv`", partial(pd.read_csv, path)
    sweep = rh.sweep_thresholds(*datasets.abalone())
    yield (
        "making an explorer with all six buttons",
        lambda: widgets.threshold_explorer(sweep).html(),
        "saving its histograms as a picture",
        lambda: plots.score_matrix(sweep, fig=Figure())["positives"].figure.savefig(io.BytesIO()),
    )
    shutil.copytree(COURSE / "solutions", work := folder / "class")
    yield (
        "grading one of each homework, on one core",
        partial(grade, work),
        "`jupyter execute`",
        partial(only_run, work),
    )


def tasks() -> None:
    rows = []
    with TemporaryDirectory() as folder:
        for name, ours, peer, theirs in contests(Path(folder)):
            own, other = best_times(ours, theirs, rounds=2)
            rows.append([name, ms(own), peer, f"{own / other:.2g}"])
    table("Whole tasks", ["task", "time", "peer", "our time over the peer's"], rows)


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text(encoding="utf-8").splitlines() if info.exists() else []
    name = next((line.split(": ")[1] for line in lines if line.startswith("model name")), platform.processor())
    return name + " with AVX-512" * any("avx512f" in line for line in lines)  # It makes np.sort several times as fast.


def main() -> None:
    parts = {part.__name__: part for part in (metrics, memory, tasks)}
    parser = argparse.ArgumentParser(description="Measure speed and memory beside the peers.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; all by default")
    chosen = parser.parse_args().parts or list(parts)
    if unknown := [name for name in chosen if name not in parts]:
        parser.error(f"there is no part {unknown[0]!r}; the choices are {', '.join(parts)}")

    versions = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scikit-learn", "rapidstats", "matplotlib"))
    print(
        f"{processor()}, {os.cpu_count()} cores, {platform.system()}; Python {platform.python_version()}, {versions}."
    )
    for name in chosen:
        parts[name]()


if __name__ == "__main__":
    main()
