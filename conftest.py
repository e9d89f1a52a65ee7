"""Mark the slow tests. Make nbval run a cell as JupyterLab does, and compare outputs as they are committed."""

import pytest
from nbval.kernel import RunningKernel
from nbval.plugin import IPyNbCell

from rocauc_helpers.files.course import language_of
from rocauc_helpers.files.notebook_outputs import keep_stills
from rocauc_helpers.text.languages import ENGLISH

# Files and folders of tests that start many kernels or processes.
SLOW = {"test_ctrl_c.py", "test_other_data.py", "test_grading.py", "test_run.py", "site_building"}
compare_outputs = IPyNbCell.compare_outputs


@pytest.hookimpl(tryfirst=True)  # Before -m chooses.
def pytest_collection_modifyitems(items):
    for item in items:
        is_translated = isinstance(item, IPyNbCell) and language_of(item.parent.nb) != ENGLISH
        is_listed = {item.path.name, item.path.parent.name} & SLOW
        if is_translated or is_listed or "package_index" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.slow)


def execute_with_history(self, cell_input, allow_stdin=None):
    # nbval turns the history off, and that is where IPython looks for the `;` that hides a cell's result.
    return self.kc.execute(cell_input, store_history=True, allow_stdin=allow_stdin, stop_on_error=False)


def compare_stills(self, test, ref, skip_compare=None):
    keep_stills([{"outputs": test}])
    return compare_outputs(self, test, ref, skip_compare)


RunningKernel.execute_cell_input = execute_with_history
IPyNbCell.compare_outputs = compare_stills
