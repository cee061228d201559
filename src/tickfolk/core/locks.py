"""A lock that takes turns."""

from __future__ import annotations

import threading


class FairLock:
    """A thread that waits holds the turnstile, so one that runs in a tight loop cannot keep it out for ever.

    A thread that holds it must not ask for it again.
    """

    def __init__(self) -> None:
        # Both are reentrant, so that a signal handler does not hang its own thread.
        self._turnstile = threading.RLock()
        self._lock = threading.RLock()

    def __enter__(self) -> None:
        with self._turnstile:
            self._lock.acquire()

    def __exit__(self, *error: object) -> None:
        self._lock.release()
