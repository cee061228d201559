"""Where two runs part: from both their states, or from one and the other's fingerprint."""

from __future__ import annotations

import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickfolk.sim.simulation import Simulation
from tickfolk.sim.state import portable

_SINGLES = 16  # the first slots each have a block of their own, and the rest share as many
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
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


def _blocks(count: int) -> NDArray[np.intp]:
    shared = max(-(-(count - _SINGLES) // _SINGLES), 1)
    return np.concatenate([np.arange(min(count, _SINGLES)), np.arange(_SINGLES, count, shared)])


def _check_words(s: Simulation, events: bytes) -> tuple[dict[str, int], NDArray[np.uint32]]:
    """A word for each field that is in use, and two for each block of actors.

    The second of a block's is weighted by place, which picks out the actor if only one of the block differs.
    """
    slots = portable.present(s.actors)
    words = {name: zlib.crc32(part) for name, part in s.world_parts(events).items()}
    columns, declared = portable.columns_of(s.actors, slots), portable.declared(s.actors)
    salts = [zlib.crc32(name.encode()) for name in columns]
    words |= {name: zlib.crc32(columns[name].data, salt) for name, salt in zip(columns, salts, strict=True)}
    table = np.array(list(columns.values()), np.int64).reshape(len(columns), len(slots))
    table ^= np.array([declared[name].default for name in columns], np.int64)[:, None]
    mixed = table.view(np.uint64)
    mixed *= np.array([2 * salt + 1 for salt in salts], np.uint64)[:, None]
    mixed ^= mixed >> np.uint64(29)
    rows = mixed.sum(axis=0) * _MULTIPLIER >> np.uint64(32)
    parts = (rows, rows * np.arange(len(slots), dtype=np.uint64)) if len(slots) else ()
    return words, np.array([np.add.reduceat(part, _blocks(len(slots))) for part in parts]).astype(
        _WORD
    ).ravel()


def fingerprint(s: Simulation, events: bytes) -> bytes:
    """Some 500 bytes. A column that holds only its default leaves no trace, so a new one changes nothing."""
    words, sums = _check_words(s, events)
    return sums.tobytes() + np.array(sorted(words.values()), _WORD).tobytes()


def from_fingerprint(s: Simulation, events: bytes, expected: bytes) -> Difference | None:
    if fingerprint(s, events) == expected:
        return None
    words, sums = _check_words(s, events)
    theirs = np.frombuffer(expected, _WORD, len(expected) // _WORD.itemsize)
    fields = tuple(name for name, word in words.items() if word not in theirs) or (
        "a field that is not in use",
    )
    if "the count of actors" in fields or len(theirs) < len(sums):
        return Difference(s.tick, None, fields)
    plain, weighted = (sums - theirs[: len(sums)]).reshape(2, -1)
    if not plain.any():
        return Difference(s.tick, None, fields)
    serials = s.columns["serial"][portable.present(s.actors)]
    block = int(np.flatnonzero(plain)[0])
    places = np.arange(*np.append(_blocks(len(serials)), len(serials))[block : block + 2], dtype=np.uint32)
    named = places[places * plain[block] == weighted[block]]
    ids = serials[named if len(named) == 1 else places]
    if len(ids) == 1:
        return Difference(s.tick, int(ids[0]), fields)
    return Difference(s.tick, None, fields, f"in several of the actors {ids[0]} to {ids[-1]}")


def between(one: Simulation, one_events: bytes, other: Simulation, other_events: bytes) -> Difference | None:
    slots = np.intersect1d(portable.present(one.actors), portable.present(other.actors))
    ours, theirs = (portable.columns_of(s.actors, slots) for s in (one, other))
    columns = portable.declared(one.actors) | portable.declared(other.actors)
    unequal = {
        name: ours.get(name, columns[name].default) != theirs.get(name, columns[name].default)
        for name in sorted(ours.keys() | theirs.keys())
    }
    if len(places := np.flatnonzero(np.any(list(unequal.values()), axis=0))):
        fields = tuple(name for name, differs in unequal.items() if np.asarray(differs)[places[0]])
        return Difference(one.tick, int(ours["serial"][places[0]]), fields)
    parts = other.world_parts(other_events)
    fields = tuple(name for name, part in one.world_parts(one_events).items() if part != parts[name])
    return Difference(one.tick, None, fields) if fields else None
