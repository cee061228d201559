"""What a step or an advance returns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar, overload

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import eventlog
from tickfolk.core.inputs import Ints, text

E = TypeVar("E", covariant=True)
F = TypeVar("F")


class Rollback(NamedTuple):
    """A world's last restore: its number, the tick that it went back to, and the newest that had been made."""

    number: int = 0
    to: int = 0
    newest: int = 0


class Batch(NamedTuple):
    """Rows of one event log, with what is needed to read them later."""

    data: bytes
    names: Sequence[str]
    make: Callable[[str, list[int]], Any]
    by_time: bool = False
    kinds: Sequence[str] = ()
    tick: int = 0
    rollback: Rollback | None = None  # None for an Animator's

    def rows(self) -> Ints:
        rows = np.frombuffer(self.data, np.int64).reshape(-1, core.EVENT_WIDTH)
        return rows[np.argsort(rows[:, core.EVENT_VALUE], kind="stable")] if self.by_time else rows

    def only(self, wanted: Container[str]) -> Batch:
        return self._replace(data=eventlog.named(self.data, self.names, wanted))

    def read(self, wanted: Container[str] | None = None) -> list[Any]:
        data = self.data if wanted is None else eventlog.named(self.data, self.names, wanted)
        rows = eventlog.listed(data)
        if self.by_time:
            rows.sort(key=itemgetter(core.EVENT_VALUE))
        make, names = self.make, self.names
        return [make(names[row[core.EVENT_NAME]], row) for row in rows]


class Events(Sequence[E], Generic[E]):
    """A read-only list of events, in order. The objects are made when they are first read."""

    __slots__ = ("_batches", "_made")

    def __init__(self, batches: tuple[Batch, ...] = ()) -> None:
        self._batches = batches
        self._made: list[E] | None = None

    def named(self, *names: str) -> list[E]:
        """Only the events with these names; the others cost nothing."""
        for name in names:
            text(name, "An event's name")
        return [event for batch in self._batches for event in batch.read(names)]

    def counts(self) -> Counter[str]:
        """How many there are of each name."""
        counts: Counter[str] = Counter()
        for batch in self._batches:
            for name, count in enumerate(np.bincount(batch.rows()[:, core.EVENT_NAME]).tolist()):
                if count:
                    counts[batch.names[name]] += count
        return counts

    def _rows(self) -> bytes:
        return b"".join(batch.data for batch in self._batches)

    def _all(self) -> list[E]:
        if self._made is None:
            self._made = [event for batch in self._batches for event in batch.read()]
        return self._made

    def __len__(self) -> int:
        return sum(len(batch.data) for batch in self._batches) // (8 * core.EVENT_WIDTH)

    def __iter__(self) -> Iterator[E]:
        return iter(self._all())

    @overload
    def __getitem__(self, index: int) -> E: ...
    @overload
    def __getitem__(self, index: slice) -> list[E]: ...
    def __getitem__(self, index: int | slice) -> E | list[E]:
        return self._all()[index]

    def __add__(self, other: Events[F]) -> Events[E | F]:
        if not isinstance(other, Events):
            return NotImplemented
        return Events(self._batches + other._batches)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._all() == list(other)

    def __repr__(self) -> str:
        return repr(self._all())


NO_EVENTS: Events[Any] = Events()
