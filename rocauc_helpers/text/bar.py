"""The bar that `with_progress` shows. It is apart so that tqdm loads only when a task turns out to be long."""

import threading

from tqdm import tqdm


class Bar(tqdm):
    # tqdm's own lock is shared between processes, and after Ctrl+C Python 3.14 warns that it was leaked.
    _lock = threading.RLock()
