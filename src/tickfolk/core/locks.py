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
        self._turnstile: Any = threading.RLock()
        lock = threading.RLock()
        self._take: Any = lock.acquire
        self._give: Any = lock.release
        self._at_once: Any = (False,)  # made once, as a compiled call would make it each time
        self._wanted = False

    def acquire(self) -> None:
        if self._wanted or not self._take(*self._at_once):
            with self._turnstile:
                self._wanted = True
                try:
                    self._take()
                finally:
                    self._wanted = False

    def release(self) -> None:
        self._give()

    def __enter__(self) -> None:
        self.acquire()

    def __exit__(self, sort: object, error: object, trace: object) -> None:
        self.release()
