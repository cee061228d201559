"""The corners that an actor holds beyond its next one: a stack, in its row of the store `way`."""

from __future__ import annotations

from tickfolk.core.columns import Wides
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.state.actors import Actors


def keep(actors: Actors, slot: int, points: Wides, first: int, end: int) -> None:
    """Some of x, y, x, y...; as many as there is room for."""
    way = actors.way
    count = min(end - first, sim.WAY_CORNERS)
    if count <= 0:
        way.left[actors.way_row[slot]] = 0
        return
    if actors.way_row[slot] == 0:
        actors.way_row[slot] = way.claim()
    row = actors.way_row[slot]
    way.left[row] = count
    for i in range(count):
        at = way.at(count - 1 - i, 0, row)
        way.wide[at], way.wide[at + way.capacity] = points[2 * (first + i)], points[2 * (first + i) + 1]


@nogil
def left(actors: Actors, slot: int) -> int:
    return actors.way.left[actors.way_row[slot]]


def peek(actors: Actors, slot: int) -> tuple[int, int]:
    at = actors.way.at(left(actors, slot) - 1, 0, actors.way_row[slot])
    return actors.way.wide[at], actors.way.wide[at + actors.way.capacity]


def pop(actors: Actors, slot: int) -> tuple[int, int]:
    x, y = peek(actors, slot)
    actors.way.left[actors.way_row[slot]] -= 1
    return x, y
