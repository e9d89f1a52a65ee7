"""Running our own notebooks, or a teacher's, with nbclient."""

import asyncio
import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

import nbformat
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from rocauc_helpers.files.interrupts import ctrl_c_postponed, stop_if_interrupted
from rocauc_helpers.text import refusal, tr, with_progress

KERNELS = min(os.cpu_count() or 1, 4)  # Each holds a few hundred megabytes.
OPTIONS: dict[str, Any] = {
    "kernel_name": "python3",
    "extra_arguments": [f"--ext={__package__}.alt_text", "--log-level=CRITICAL"],
    "store_widget_state": False,
    "record_timing": False,
    "coalesce_streams": True,
}


def read_notebook(path: Path) -> NotebookNode:
    """The notebook, without the outputs and widgets of its last run."""
    content = path.read_bytes()
    try:
        notebook = nbformat.reads(content.decode("utf-8-sig"), as_version=4)
        nbformat.validate(notebook)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise refusal("{path} is not a Jupyter notebook, or is damaged.", path=path) from error
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook


def run_notebooks(notebooks: Mapping[Path, NotebookNode]) -> None:
    """Fill in the outputs, running each notebook in its own folder. One failure, or Ctrl+C, stops them all."""
    # Or each kernel's NumPy would fight the others for every core.
    variables = {"OMP_NUM_THREADS": "1"} if len(notebooks) > 1 else {}
    clients = {path: NotebookClient(notebook, **OPTIONS) for path, notebook in notebooks.items()}
    with ctrl_c_postponed(), ThreadPoolExecutor(KERNELS) as pool:
        runs = [pool.submit(_run, client, path, variables) for path, client in clients.items()]
        try:
            for run in with_progress(runs, tr("Running the notebooks")):
                while not run.done():
                    wait([run], timeout=0.2)
                    stop_if_interrupted()
                    for finished in filter(lambda each: each.done(), runs):
                        finished.result()
                run.result()
        finally:
            while wait([run for run in runs if not run.cancel()], timeout=0.2).not_done:
                for client in clients.values():
                    if client.code_cells_executed and (kernel := client.km) and kernel.provisioner:
                        run_sync(kernel.provisioner.kill)()  # A polite request would wait for the cell.


def _run(client: NotebookClient, path: Path, variables: dict[str, str]) -> None:
    client.config.KernelManager.transport_encryption = "auto"  # Without it the kernel prints a warning.
    client.log.setLevel("CRITICAL")  # A failure is reported below, once.
    begun: list[NotebookNode] = []
    client.on_cell_execute = lambda cell, **_: begun.append(cell)
    try:
        # Windows' default kind of loop cannot listen to a kernel.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(client.async_execute(cwd=path.parent, env=variables | dict(os.environ)))
    except (CellExecutionError, DeadKernelError) as error:
        cause = f"{error.ename}: {error.evalue}" if isinstance(error, CellExecutionError) else tr("Python crashed.")
        first_line = begun[-1].source.strip().splitlines()[0]
        stopped = tr("{notebook} stopped at the cell that begins `{line}`", notebook=path, line=first_line)
        raise ValueError(f"{stopped}\n{cause}") from error
