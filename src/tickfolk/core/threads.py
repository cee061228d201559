"""How many threads share the work of large worlds and frames."""

from __future__ import annotations

import os

from tickfolk.core import constants as core
from tickfolk.core import inputs, pool

_USUAL_MOST = 4  # more gain little, as a part of each tick is not shared


def set_threads(count: int | None = None) -> int:
    """Use so many threads up to 16, with the caller's; or with None one for each core, up to 4. Returns the count.

    No result depends on it. Small worlds and frames use one, and so does everything that is not compiled.
    """
    if count is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        count = min(cores or 1, _USUAL_MOST)
    count = min(inputs.whole(count, "The count of threads", 1, core.LOW_31), core.MAX_THREADS)
    pool.resize(count)
    return count


set_threads()
