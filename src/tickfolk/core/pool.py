"""The threads that share a kernel's passes. Interpreted, there is only the caller's; pool.pyx has the rest."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def share(work: Callable[[T, int, int, int], None], subject: T, count: int, piece: int) -> None:
    """Call `work(subject, first, end, thread)` on pieces of `range(count)`, in any order and on any threads.

    `work` is `@nogil`, and may write only what no other piece touches. `thread` is below MAX_THREADS, for its
    scratch. A `piece` should take some 10 microseconds: a pass of only a few is not shared.
    """
    work(subject, 0, count, 0)


def resize(threads: int, always: bool = False) -> None:
    """The count includes the caller's. Tests ask for `always`: to share even the smallest pass, in pieces of one."""
