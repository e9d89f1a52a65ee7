"""Make nbval run a cell as JupyterLab does."""

from nbval.kernel import RunningKernel


def execute_with_history(self, cell_input, allow_stdin=None):
    # nbval turns the history off, and that is where IPython looks for the `;` that hides a cell's result.
    return self.kc.execute(cell_input, store_history=True, allow_stdin=allow_stdin, stop_on_error=False)


RunningKernel.execute_cell_input = execute_with_history
