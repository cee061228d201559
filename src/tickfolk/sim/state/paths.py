"""The patrols that the game gives to actors. Each lies in `actors.paths` as its digest, its length and its points.

An actor's `path` is the place of the length. Only the digest is hashed, so they are free to move.
"""

from __future__ import annotations

from zlib import crc32

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.inputs import Ints
from tickfolk.sim.state.actors import Actors

Points = tuple[int, ...]  # x, y, x, y
_SLACK = 256  # numbers that may lie unused beside as many as were last in use


def digest(points: Points) -> int:
    data = np.array(points, "<i8").tobytes()
    return crc32(data) << 30 ^ crc32(data[::-1])


def digests(actors: Actors, places: Ints) -> Ints:
    return np.where(places == core.NONE, core.NONE, actors.paths.arrays["number"][places - 1])


def add(actors: Actors, points: Points) -> int:
    store, first = actors.paths, actors.paths.used
    store.reserve(first + len(points) + 2)
    store.used += len(points) + 2
    store.arrays["number"][first : store.used] = (digest(points), len(points), *points)
    return int(first) + 1


def in_use(actors: Actors) -> dict[int, Points]:
    """By place."""
    numbers = actors.paths.arrays["number"]
    places = np.unique(actors.route.arrays["path"][_rows(actors)]).tolist()
    return {at: tuple(numbers[at + 1 : at + 1 + numbers[at]].tolist()) for at in places if at != core.NONE}


def collect(actors: Actors) -> None:
    """Let go of those that nobody has, if that may be worth it. Row 0 holds how many numbers were last kept."""
    store = actors.paths
    if store.used > 2 * store.number[0] + _SLACK + actors.used // 8:
        kept, column, rows = in_use(actors), actors.route.arrays["path"], _rows(actors)
        store.used = 1
        moved = {at: add(actors, points) for at, points in kept.items()}
        column[rows] = [moved.get(at, core.NONE) for at in column[rows].tolist()]
        store.number[0] = store.used


def _rows(actors: Actors) -> Ints:
    columns = actors.arrays
    return np.asarray(columns["route_row"][: actors.used][columns["serial"][: actors.used] != 0])
