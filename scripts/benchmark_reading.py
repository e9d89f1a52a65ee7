"""Time read_scores beside pandas.read_csv on clean CSV files of one and ten million rows (Linux or macOS)."""

import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd

from rocauc_helpers import datasets

MILLION = 1_000_000


def write_leads(path: Path, millions: int) -> None:
    random = np.random.default_rng(0)
    leads = pd.DataFrame({"outcome": random.choice(["won", "lost"], MILLION), "probability": random.random(MILLION)})
    rows = leads.to_csv(index=False, header=False)
    with path.open("w") as file:
        file.writelines(["outcome,probability\n", *[rows] * millions])


def measure(path: Path, reader: str) -> tuple[float, int]:
    """The best of three times, and how far reading raised this process's peak memory."""
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    times = []
    for _ in range(3):
        start = time.process_time()
        if reader == "read_csv":
            pd.read_csv(path)
        else:
            datasets.read_scores(path, label="outcome", score="probability", pos_label="won")
        times.append(time.process_time() - start)
    return min(times), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before


def main() -> None:
    results = {}
    # A fresh process for each task, because peak memory never falls.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        path = Path(folder) / "leads.csv"
        for millions in (1, 10):
            pool.submit(write_leads, path, millions).result()
            peer, _ = pool.submit(measure, path, "read_csv").result()
            ours, _ = results[millions] = pool.submit(measure, path, "read_scores").result()
            print(
                f"{millions:2} million rows: read_scores {ours:.2f} s, read_csv {peer:.2f} s, ratio {ours / peer:.1f}"
            )
    slower, larger = np.divide(results[10], results[1])
    print(f"10 times the rows: {slower:.1f} times the time, {larger:.1f} times the memory")


if __name__ == "__main__":
    main()
