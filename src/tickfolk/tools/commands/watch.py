"""The polling loop of `--watch`: reruns a job whenever a file that it read is saved."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress

from tickfolk.formats import watching

_SETTLE_SECONDS = 0.05  # for a save that is written in several pieces


def at_every_save(work: Callable[[], object]) -> None:
    """Until Ctrl+C."""
    with suppress(KeyboardInterrupt):
        while True:
            with watching.noting() as reads:
                work()
            while not reads.changed():
                time.sleep(watching.POLL_SECONDS)
            time.sleep(_SETTLE_SECONDS)
