"""Notes which files and folders a load reads, so that any format can be watched without knowing it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import ParamSpec
from weakref import WeakKeyDictionary

from tickfolk.art.look import Look

P = ParamSpec("P")
POLL_SECONDS = 0.1

_open_notes: ContextVar[tuple[Reads, ...]] = ContextVar("open_notes", default=())


def _stamp(path: str) -> object:
    """What changes when a file is saved, or when a folder gains or loses an entry. None if it is absent."""
    try:
        if os.path.isdir(path):
            return frozenset(name for name in os.listdir(path) if not name.startswith("."))
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class Reads:
    """Paths, each as it was just before it was read: a save in the middle of a load counts as a change."""

    def __init__(self) -> None:
        self.stamps: dict[str, object] = {}
        # The files that were read to their ends, and not just told by their starts.
        self.whole: set[str] = set()

    def changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self.stamps.items())

    def repeat(self) -> None:
        """Note these paths again, for a result that is reused instead of being read."""
        for reads in _open_notes.get():
            reads.stamps |= {path: stamp for path, stamp in self.stamps.items() if path not in reads.stamps}
            reads.whole |= self.whole


def note(path: Path, whole: bool = False) -> None:
    """Say that a file is about to be read, or a folder listed. It need not exist."""
    if notes := _open_notes.get():
        name = os.path.abspath(path)
        for reads in notes if whole else ():
            reads.whole.add(name)
        if name not in notes[-1].stamps:
            stamp = _stamp(name)
            for reads in notes:
                reads.stamps.setdefault(name, stamp)


@contextmanager
def noting() -> Iterator[Reads]:
    """Collects all that is noted within, whether or not that ends in an error."""
    reads = Reads()
    token = _open_notes.set((*_open_notes.get(), reads))
    try:
        yield reads
    finally:
        _open_notes.reset(token)


@dataclass(frozen=True, slots=True)
class Origin:
    """How to load a look again, and what it was made from."""

    load: Callable[[], Look]
    reads: Reads


ORIGINS: WeakKeyDictionary[Look, Origin] = WeakKeyDictionary()


def remembered(load: Callable[P, Look]) -> Callable[P, Look]:
    """Makes a loader enter its looks in `ORIGINS`."""

    @wraps(load)
    def loader(*args: P.args, **keywords: P.kwargs) -> Look:
        with noting() as reads:
            look = load(*args, **keywords)
        ORIGINS.setdefault(look, Origin(lambda: loader(*args, **keywords), reads))
        return look

    return loader
