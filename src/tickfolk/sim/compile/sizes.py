"""The sizes of body that walk in a world, in order. The first few get routers of their own."""

from __future__ import annotations

from tickfolk.sim import constants as sim
from tickfolk.sim.compile import moves
from tickfolk.sim.schema.kind import Kind
from tickfolk.space.grid.legend import footing_of

Size = tuple[int, int]  # what it crosses, and its radius


def size_of(kind: Kind, cell: float) -> Size:
    return footing_of(kind._definition.crosses), moves.radius_of(kind, cell)


def walks(kind: Kind) -> bool:
    """Whether it has a body that can move, in some state."""
    d = kind._definition
    return not d.blocks and any(
        moves.PARTS[type(state)].on_grid in (sim.WALKER, sim.RUNNER)
        and not (state.passable and not state.walks)
        and (d.speed if state.speed is None else state.speed) != 0
        for state in d.states.values()
    )


def rank_of(size: Size, known: list[Size]) -> int:
    """Its place among those `known`, from 1, and it is added to them. The order of a world's kinds is state."""
    if size not in known and len(known) + 1 < sim.RANKS:
        known.append(size)
    return known.index(size) + 1 if size in known else 0
