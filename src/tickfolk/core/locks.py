"""A lock that takes turns."""

from __future__ import annotations

import threading
from typing import Any


class FairLock:
    """A thread that waits holds the turnstile, so one that runs in a tight loop cannot keep it out for ever.

    A thread that holds it must not ask for it again.
    """

    def __init__(self) -> None:
        # Both are reentrant, so that a signal handler does not hang its own thread.
        turnstile, lock = threading.RLock(), threading.RLock()
        self._queue: Any = turnstile.acquire
        self._pass: Any = turnstile.release
        self._take: Any = lock.acquire
        self._give: Any = lock.release

    def __enter__(self) -> None:
        self._queue()
        try:
            self._take()
        finally:
            self._pass()

    def __exit__(self, sort: object, error: object, trace: object) -> None:
        self._give()
