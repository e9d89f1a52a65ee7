"""Running notebooks for publication: with every choice of every explorer recorded, and no kernel left behind."""

import asyncio
import os
import sys
from collections.abc import Mapping
from pathlib import Path

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from rocauc_helpers.files.interrupts import ctrl_c_postponed, stop_if_interrupted
from rocauc_helpers.files.notebook_outputs import EVERY_CHOICE, VIEW
from rocauc_helpers.text.bar import Bar
from rocauc_helpers.text.languages import tr

MOST_KERNELS = 4  # Each holds a few hundred megabytes.
THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
# A figure is thousands of small objects. Searching them for garbage, often and again at exit, takes a sixth of a run.
COLLECT_SELDOM = "exec('import atexit, gc; gc.set_threshold(100_000); atexit.register(gc.freeze)', {})"


def read_notebook(path: Path) -> NotebookNode:
    """The notebook, without the outputs and widgets of its last run."""
    content = path.read_bytes()
    try:
        notebook = nbformat.reads(content.decode("utf-8-sig"), as_version=4)
        nbformat.validate(notebook)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise ValueError(tr("{path} is not a Jupyter notebook, or is damaged.", path=path)) from error
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook


def run_notebooks(notebooks: Mapping[Path, NotebookNode]) -> None:
    """Fill in the outputs, running each notebook in its own folder, several at once. One failure stops them all."""
    # Windows' default kind of loop cannot listen to a kernel.
    with ctrl_c_postponed(), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_run_all(notebooks))
        stop_if_interrupted()


def needs_a_kernel(output: NotebookNode) -> bool:
    """True of a form or a progress bar that has no still version to show."""
    formats = output.get("data", {})
    return VIEW in formats and not {"image/png", "text/html"} & set(formats)


async def _run_all(notebooks: Mapping[Path, NotebookNode]) -> None:
    waiting, failed = list(notebooks), asyncio.Event()
    cores = os.cpu_count() or 1
    kernels = min(cores, MOST_KERNELS, len(notebooks))
    # Left alone, each kernel's NumPy and scikit-learn would fight the others for every core.
    variables = dict.fromkeys(THREADS if kernels > 1 else (), str(cores // kernels)) | os.environ | {EVERY_CHOICE: "1"}

    async def work() -> None:
        try:
            while waiting and not failed.is_set():
                path = waiting.pop(0)
                await _run(notebooks[path], path, variables, bar, failed)
                if len(notebooks) > 1 and not failed.is_set():  # A log shows no bar.
                    bar.write(tr("Ran {notebook}", notebook=path.relative_to(top)), sys.stderr)
        except BaseException:
            failed.set()
            raise

    top = min((path.parent for path in notebooks), key=lambda folder: len(folder.parts))
    cells = sum(len(notebook.cells) for notebook in notebooks.values())
    with Bar(total=cells, unit=tr("cell"), leave=False, disable=None) as bar:
        workers = [work() for _ in range(kernels)]
        for error in filter(None, await asyncio.gather(*workers, return_exceptions=True)):
            raise error


async def _run(notebook: NotebookNode, path: Path, variables: dict[str, str], bar: Bar, failed: asyncio.Event) -> None:
    """Run the cells in a kernel that ends with this call, however the call ends."""
    client = NotebookClient(
        notebook, kernel_name="python3", store_widget_state=False, record_timing=False, coalesce_streams=True
    )
    client.config.KernelManager.transport_encryption = "auto"  # Without it the kernel prints a warning.
    client.log.setLevel("CRITICAL")  # Failures are reported below, once.
    kernel = client.create_kernel_manager()
    assert isinstance(kernel, AsyncKernelManager)
    await client.async_start_new_kernel(cwd=path.parent, env=variables)
    cells = asyncio.create_task(_run_cells(client, path, bar))
    try:
        while not cells.done():
            await asyncio.wait([cells], timeout=0.2)
            if failed.is_set() or _is_interrupted():
                failed.set()
                return
    finally:
        if not cells.done() and kernel.provisioner:
            await kernel.provisioner.kill()  # A polite request would wait for the cell, or print a traceback.
        await asyncio.gather(cells, return_exceptions=True)
        if kernel.has_kernel:
            await kernel.shutdown_kernel(now=not await kernel.is_alive())
        if client.kc:
            client.kc.stop_channels()
    cells.result()


def _is_interrupted() -> bool:
    """Raised in one task, a KeyboardInterrupt would stop the loop before the others had ended their kernels."""
    try:
        stop_if_interrupted()
    except KeyboardInterrupt:
        return True
    return False


async def _run_cells(client: NotebookClient, path: Path, bar: Bar) -> None:
    connection = await client.async_start_new_kernel_client()
    connection.execute(COLLECT_SELDOM, silent=True)
    for index, cell in enumerate(client.nb.cells):
        try:
            await client.async_execute_cell(cell, index)
        except (CellExecutionError, DeadKernelError) as error:
            cause = f"{error.ename}: {error.evalue}" if isinstance(error, CellExecutionError) else tr("Python crashed.")
            first_line = cell.source.strip().splitlines()[0]
            stopped = tr("{notebook} stopped at the cell that begins `{line}`", notebook=path, line=first_line)
            raise ValueError(f"{stopped}\n{cause}") from error
        bar.update()
