"""Where two runs part: from both their states, or from one and the other's fingerprint."""

from __future__ import annotations

import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickfolk.sim.machine import Machine

_SINGLES = 16  # the first slots each have a block of their own, and the rest share as many
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_WORLD_FIELDS = ("the count of actors", "the kinds and names", "the space", "the events")
_WORD = np.dtype("<u4")


class Difference(NamedTuple):
    """The first place at which two runs differ. `actor` is an id, or None if no one actor can be named."""

    tick: int
    actor: int | None
    fields: tuple[str, ...]
    detail: str = ""

    def __str__(self) -> str:
        who = "" if self.actor is None else f", actor {self.actor}"
        return f"tick {self.tick}{who}: {', '.join(self.fields)}" + (
            f" ({self.detail})" if self.detail else ""
        )


def _world_parts(m: Machine, events: bytes) -> list[bytes]:
    counters = repr((m.tick, m.actors.used, m.actors.count, m.actors.made, m.actors.free)).encode()
    return [counters, m.book.encoded(), m._changing.changes(), events]


def _blocks(used: int) -> NDArray[np.intp]:
    shared = max(-(-(used - _SINGLES) // _SINGLES), 1)
    return np.concatenate([np.arange(min(used, _SINGLES)), np.arange(_SINGLES, used, shared)])


def fingerprint(m: Machine, events: bytes) -> bytes:
    """Some 500 bytes: a check word for each field, and two for each block of actors.

    The second of a block's is weighted by slot, which picks out the actor if only one of the block differs.
    """
    used = m.actors.used
    words = [zlib.crc32(part) for part in _world_parts(m, events)]
    rows = np.zeros(used, np.uint64)
    for name in sorted(m.columns):
        column = m.columns[name][:used]
        words.append(zlib.crc32(column.data))
        rows = (rows ^ rows >> np.uint64(29) ^ column.astype(np.uint64)) * _MULTIPLIER
    rows >>= np.uint64(32)
    sums = (
        [np.add.reduceat(part, _blocks(used)) for part in (rows, rows * np.arange(used, dtype=np.uint64))]
        if used
        else []
    )
    return np.concatenate([np.array(words, np.uint64), *sums]).astype(_WORD).tobytes()


def from_fingerprint(m: Machine, events: bytes, expected: bytes) -> Difference | None:
    found = fingerprint(m, events)
    if found == expected:
        return None
    if len(found) != len(expected):
        return Difference(m.tick, None, ("the count of actors or of their fields",))
    ours, theirs = np.frombuffer(found, _WORD), np.frombuffer(expected, _WORD)
    names = [*_WORLD_FIELDS, *sorted(m.columns)]
    fields = tuple(name for name, a, b in zip(names, ours, theirs, strict=False) if a != b)
    plain, weighted = (ours - theirs)[len(names) :].reshape(2, -1)
    if not plain.any():
        return Difference(m.tick, None, fields)
    block = int(np.flatnonzero(plain)[0])
    slots = np.arange(*np.append(_blocks(m.actors.used), m.actors.used)[block : block + 2], dtype=np.uint32)
    named = slots[slots * plain[block] == weighted[block]]
    ids = m.columns["serial"][named if len(named) == 1 else slots]
    if len(ids) == 1:
        return Difference(m.tick, int(ids[0]) or None, fields)
    return Difference(m.tick, None, fields, f"in several of the actors {ids[0]} to {ids[-1]}")


def between(one: Machine, one_events: bytes, other: Machine, other_events: bytes) -> Difference | None:
    used = min(one.actors.used, other.actors.used)
    shared = sorted(one.columns.keys() & other.columns.keys())
    unequal = np.array([one.columns[name][:used] != other.columns[name][:used] for name in shared])
    if unequal.any():
        slot = int(unequal.any(axis=0).argmax())
        fields = tuple(name for name, differs in zip(shared, unequal[:, slot], strict=True) if differs)
        return Difference(
            one.tick, int(one.columns["serial"][slot] or other.columns["serial"][slot]) or None, fields
        )
    parts = zip(_WORLD_FIELDS, _world_parts(one, one_events), _world_parts(other, other_events), strict=True)
    fields = (*sorted(one.columns.keys() ^ other.columns.keys()), *(name for name, a, b in parts if a != b))
    return Difference(one.tick, None, fields) if fields else None
