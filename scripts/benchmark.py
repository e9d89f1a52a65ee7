"""Measure speed and memory, and print them as Markdown tables. Needs the `benchmark` extra.

    python scripts/benchmark.py [metrics] [memory] [intervals] [threshold] [explorers]

Rivals take turns, so that a busy moment slows all of them, and each keeps its best time. Scores are continuous, which
is the worst case for us: every row is a threshold.
"""

import argparse
import importlib
import inspect
import io
import itertools
import os
import pkgutil
import platform
import statistics
import subprocess
import sys
import time
import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rapidstats import metrics as rapidstats
from sklearn import metrics as sklearn

import rocauc_helpers as rh
from rocauc_helpers import datasets, lessons, widgets
from rocauc_helpers.plots.curves import ROC
from rocauc_helpers.plots.signature import SignatureFigure, figure_for
from rocauc_helpers.widgets.live import LiveFigure

MILLION = 1_000_000
PREVALENCES = (0.1, 0.5)
ROUNDS = 7
STEPS = 9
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


def ratio(slow: float, fast: float, target: float) -> list[str]:
    """Two cells: how many times as fast, and the target."""
    return [f"{slow / fast:.1f}×", f"{target:g}×" + ("" if slow / fast >= target else " **missed**")]


def table(title: str, header: list[str], rows: list[list[str]]) -> None:
    print(f"\n## {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(row) + " |", flush=True)


def metrics() -> None:
    contests = [
        (rh.roc_auc, sklearn.roc_auc_score, rapidstats.roc_auc, (10, 3)),
        (rh.average_precision, sklearn.average_precision_score, rapidstats.average_precision, (10, 3)),
        (rh.roc_curve, sklearn.roc_curve, None, (5, 2)),
    ]
    rows = []
    for ours, theirs, fastest, targets in contests:
        for (size, target), prevalence in itertools.product(zip((200, MILLION), targets, strict=True), PREVALENCES):
            y_true, y_score = sample(size, prevalence)
            tasks = [partial(function, y_true, y_score) for function in (ours, theirs, fastest) if function]
            repeats = 1 if size == MILLION else 30
            sort, own, peer, *rapid = best_times(partial(np.sort, y_score), *tasks, repeats=repeats)
            others = [f"{rapid[0] / own:.1f}×" if rapid else "", f"{own / sort:.1f}"]
            rows.append([f"`{ours.__name__}`", f"{size:,}", f"{prevalence:.0%}", ms(own)])
            rows[-1] += [*ratio(peer, own, target), *others]
    header = ["function", "rows", "positive", "time", "speed against scikit-learn", "target"]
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
        rows.append([f"`{ours}`", f"{own:,.0f} MB", f"{peer:,.0f} MB", "1,000 MB" + " **missed**" * (own >= 1000)])
    title = "Peak memory of a whole process, data included, at ten million rows, half of them positive"
    table(title, ["function", "ours", "scikit-learn", "limit"], rows)


def bootstrap(y_true: NDArray, y_score: NDArray, resamples: int = 2000) -> rh.Interval:
    return rh.bootstrap_interval(rh.sweep_thresholds(y_true, y_score), resamples=resamples)


def bootstrap_by_loop(y_true: NDArray, y_score: NDArray) -> NDArray:
    rng = np.random.default_rng(0)
    classes = [np.flatnonzero(y_true == label) for label in (0, 1)]
    draws = (np.concatenate([rng.choice(cases, len(cases)) for cases in classes]) for _ in range(2000))
    return np.quantile([sklearn.roc_auc_score(y_true[rows], y_score[rows]) for rows in draws], [0.025, 0.975])


def delong(y_true: NDArray, y_score: NDArray) -> rh.Interval:
    return rh.auc_interval(rh.sweep_thresholds(y_true, y_score))


def intervals() -> None:
    rows = []
    for task, ours, theirs, size, rounds, target in (
        ("2,000 resamples, against a loop over `roc_auc_score`", bootstrap, bootstrap_by_loop, 10_000, 1, 20),
        ("sweep and `auc_interval`, against one `roc_auc_score`", delong, sklearn.roc_auc_score, MILLION, ROUNDS, 1),
    ):
        for prevalence in PREVALENCES:
            data = sample(size, prevalence)
            own, peer = best_times(partial(ours, *data), partial(theirs, *data), rounds=rounds)
            rows.append([task, f"{size:,}", f"{prevalence:.0%}", ms(own), ms(peer), *ratio(peer, own, target)])
    table("Intervals", ["task", "rows", "positive", "ours", "scikit-learn", "speed", "target"], rows)

    rows, data = [], sample(10_000)
    for resamples in (2000, 20_000):
        tracemalloc.start()
        bootstrap(*data, resamples)
        rows.append([f"{resamples:,}", f"{tracemalloc.get_traced_memory()[1] / 1e6:.2f} MB"])
        tracemalloc.stop()
    table("Memory of the bootstrap at 10,000 rows, by tracemalloc", ["resamples", "peak"], rows)


def positions(control: object) -> Iterator[object]:
    """Values from all along a slider, without end, each unlike the one before."""
    values = [value for _, value in control.options]
    spread = dict.fromkeys(np.linspace(0, len(values) - 1, STEPS).round().astype(int))
    for row in itertools.cycle(spread):
        if values[row] != control.value:
            yield values[row]


def median_times(*tasks: Task) -> list[float]:
    """Each task's median processor time. Steps differ along a slider, so the best would flatter them."""
    times = [[timeit.timeit(task, timer=time.process_time, number=1) for task in tasks] for _ in range(STEPS)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def stepper(explorer: LiveFigure, name: str) -> Task:
    """Move one slider on, which draws and encodes a frame."""
    control = explorer.sliders[name]
    values = positions(control)
    return lambda: setattr(control, "value", next(values))


def save_still(sweep: rh.Sweep, threshold: float) -> None:
    figure = figure_for([ROC])
    SignatureFigure(figure, sweep, [ROC]).mark(sweep.at(threshold))
    figure.savefig(io.BytesIO(), format="png")


def threshold() -> None:
    sizes, tasks = (1000, MILLION), []
    for size in sizes:
        sweep = rh.sweep_thresholds(*sample(size))
        tasks += [stepper(widgets.threshold_explorer(sweep), "threshold"), partial(save_still, sweep, 1.0)]
    times = median_times(*tasks)
    steps, rebuilds = times[::2], times[1::2]
    rows = [
        [f"{size:,}", ms(step), ms(rebuild), *ratio(rebuild, step, 8)]
        for size, step, rebuild in zip(sizes, steps, rebuilds, strict=True)
    ]
    table("The threshold slider (medians)", ["rows", "step", "rebuild and save", "speed", "target"], rows)
    growth = steps[1] / steps[0]
    verdict = "target: at most 1.5" + ", **missed**" * (growth > 1.5)
    print(f"\nA step at a million rows takes {growth:.2f} times a step at a thousand ({verdict}).")


def lesson_explorers() -> Iterator[tuple[str, LiveFigure]]:
    """Every explorer of the lessons, on the bank data or the penguins if it takes any."""
    sweep = rh.sweep_thresholds(*datasets.bank_marketing())
    species, table = datasets.penguins()
    arguments = {"sweep": sweep, "test": rh.threshold_by_youden(sweep)}
    arguments |= {"y_true": species, "y_score": table, "classes": list(table), "repeat": "Chinstrap"}
    for found in pkgutil.iter_modules(lessons.__path__):
        module = importlib.import_module(f"{lessons.__name__}.{found.name}")
        for name, function in inspect.getmembers(module, inspect.isfunction):
            if name.endswith("_explorer") and function.__module__ == module.__name__:
                parameters = inspect.signature(function).parameters.values()
                needed = [parameter.name for parameter in parameters if parameter.default is parameter.empty]
                yield f"{found.name}.{name}", function(**{key: arguments[key] for key in needed})


def rebuild_and_save(explorer: LiveFigure) -> None:
    """What a step would cost with no blitting: the same scene made anew and saved."""
    scene = explorer._draw(**{name: control.value for name, control in explorer.choices.items()})
    scene.update(**{name: control.value for name, control in explorer.sliders.items()})
    scene.figure.savefig(io.BytesIO(), format="png")


def explorers() -> None:
    rows = []
    for name, explorer in lesson_explorers():
        steps = [stepper(explorer, slider) for slider in explorer.sliders]
        rebuild, *times = median_times(partial(rebuild_and_save, explorer), *steps)
        for slider, step in zip(explorer.sliders, times, strict=True):
            target = 8 if slider in ("threshold", "capacity") else 5
            rows.append([f"`{name}`", slider, ms(step), ms(rebuild), *ratio(rebuild, step, target)])
    table("The lessons' sliders (medians)", ["explorer", "slider", "step", "rebuild and save", "speed", "target"], rows)


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text(encoding="utf-8").splitlines() if info.exists() else []
    name = next((line.split(": ")[1] for line in lines if line.startswith("model name")), platform.processor())
    return name + " with AVX-512" * any("avx512f" in line for line in lines)  # It makes np.sort several times as fast.


def main() -> None:
    parts = {part.__name__: part for part in (metrics, memory, intervals, threshold, explorers)}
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
