"""The sizes of body that walk in a world, and which of them are *favoured* with routers of their own."""

from __future__ import annotations

import copy

from tickfolk.sim import constants as sim
from tickfolk.sim.compile import moves
from tickfolk.sim.schema.kind import Kind
from tickfolk.space.grid.legend import footing_of

Size = tuple[int, int]  # what it crosses, and its radius
LEAST_FAVOURED = 3
FAVOURED_CELLS = 1 << 15  # a small grid has routers for as many cells as this in all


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


class Sizes:
    """The first few are favoured. The order of a world's kinds is part of its state, so this is too."""

    def __init__(self, cells: int) -> None:
        self._most = max(LEAST_FAVOURED, FAVOURED_CELLS // cells)
        self._favoured: tuple[Size, ...] = ()

    def copy(self) -> Sizes:
        return copy.copy(self)

    def would_favour(self, size: Size) -> bool:
        return size in self._favoured or len(self._favoured) < self._most

    def enter(self, size: Size) -> int:
        """Its number among the favoured, from 1; or else 0."""
        if size not in self._favoured and self.would_favour(size):
            self._favoured += (size,)
        return self._favoured.index(size) + 1 if size in self._favoured else 0
