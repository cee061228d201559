"""The buffer that kernels write events to. Rows become objects only when someone reads them."""

from __future__ import annotations

from array import array
from collections.abc import Container, Sequence

from tickfolk.core import constants as core
from tickfolk.core import limits

_FIRST_ROWS = 64


class EventLog:
    """Rows of EVENT_WIDTH numbers. Past MAX_EVENTS, rows overwrite the last one and `overflowed` is set."""

    def __init__(self) -> None:
        self.rows = _zeros(_FIRST_ROWS)
        self.count = 0
        self.overflowed = False

    def push(self, name: int, slot: int, serial: int, x: int, y: int, z: int) -> int:
        """Add an event, and return where its row starts, for the caller to fill in the rest."""
        if (self.count + 1) * core.EVENT_WIDTH > len(self.rows):
            self.grow()
        row = self.count * core.EVENT_WIDTH
        self.count += 1
        self.rows[row + core.EVENT_NAME] = name
        self.rows[row + core.EVENT_SLOT] = slot
        self.rows[row + core.EVENT_SERIAL] = serial
        self.rows[row + core.EVENT_X] = x
        self.rows[row + core.EVENT_Y] = y
        self.rows[row + core.EVENT_Z] = z
        for rest in range(core.EVENT_SOURCE, core.EVENT_WIDTH):
            self.rows[row + rest] = 0
        return row

    def grow(self) -> None:
        if self.count >= limits.MAX_EVENTS:
            self.count -= 1
            self.overflowed = True
        else:
            self.load(self.peek())

    def peek(self) -> bytes:
        """The rows so far."""
        return bytes(self.rows[: self.count * core.EVENT_WIDTH])

    def take(self) -> bytes:
        """The rows so far, which are then forgotten."""
        rows = self.peek() if self.count else b""
        self.count = 0
        self.overflowed = False
        return rows

    def load(self, rows: bytes) -> None:
        """Replace the rows with what `peek` gave, leaving room for as many again."""
        numbers = memoryview(rows).cast("q")
        self.count = len(numbers) // core.EVENT_WIDTH
        room = _zeros(max(2 * self.count, _FIRST_ROWS))
        room[: len(numbers)] = numbers
        self.rows = room


def named(data: bytes, names: Sequence[str], wanted: Container[str]) -> bytes:
    """The rows that have one of some names."""
    numbers = memoryview(data).cast("q")
    kept, last, is_wanted = [], core.NONE, False
    for row in range(len(numbers) // core.EVENT_WIDTH):
        name = numbers[row * core.EVENT_WIDTH + core.EVENT_NAME]
        if name != last:
            last, is_wanted = name, names[name] in wanted
        if is_wanted:
            kept.append(data[8 * core.EVENT_WIDTH * row : 8 * core.EVENT_WIDTH * (row + 1)])
    return b"".join(kept)


def listed(data: bytes) -> list[list[int]]:
    shape = [len(data) // (8 * core.EVENT_WIDTH), core.EVENT_WIDTH]
    return memoryview(data).cast("q", shape).tolist() if data else []  # type: ignore[return-value]


def _zeros(rows: int) -> memoryview[int]:
    return memoryview(array("q", [0]) * (rows * core.EVENT_WIDTH))
