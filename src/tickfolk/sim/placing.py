"""Where a body may be put."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.inputs import Ints
from tickfolk.sim.kind import Kind, start_of
from tickfolk.sim.moves import MOVES
from tickfolk.sim.moves.wait import Wait
from tickfolk.sim.terrain import body
from tickfolk.sim.terrain import constants as side
from tickfolk.sim.terrain.words import Falling, Sideways
from tickfolk.space.grid.walls import Walls
from tickfolk.space.terrain.land import Land

Size = tuple[int, int]


def fitted(walls: Walls, xs: Ints, ys: Ints, radii: Ints | int) -> tuple[Ints, Ints]:
    """The points, each moved to the nearest place within a cell and a radius at which its body fits."""
    xs, ys = xs.copy(), ys.copy()
    bodies = zip(xs.tolist(), ys.tolist(), np.broadcast_to(radii, len(xs)).tolist(), strict=True)
    for i, (x, y, radius) in enumerate(bodies):
        if not walls.fits(x, y, radius):
            xs[i], ys[i] = walls.settle(x, y, radius, walls.cell + 2 * radius)
            if xs[i] == core.NONE:
                which = f" (point {i})" if len(xs) > 1 else ""
                raise TickfolkError(
                    f"A body of radius {radius / core.ONE:g} does not fit at or near "
                    f"({x / core.ONE:g}, {y / core.ONE:g}){which}. Choose clear ground inside the grid, which is "
                    f"{walls.grid.width:g} by {walls.grid.height:g} units."
                )
    return xs, ys


def lifted(land: Land, xs: Ints, ys: Ints, sizes: Sequence[Size | None] | None) -> tuple[Ints, Ints]:
    """The pixels that hold the points, each raised until its body, if it has one, is clear of the land."""
    columns, rows = xs >> core.SHIFT, ys >> core.SHIFT
    for i, (x, y, size) in enumerate(zip(columns.tolist(), rows.tolist(), sizes or (), strict=False)):
        rise = 0 if size is None else land.solids.lift(x, y, *size, side.MAX_LIFT)
        if rise == core.NONE:
            which = f" (point {i})" if len(xs) > 1 else ""
            raise TickfolkError(
                f"({x}, {y}){which} is inside land, with no room for the body within {side.MAX_LIFT} pixels "
                "above. Choose a point in the air; Terrain.ray finds the surface."
            )
        rows[i] -= rise
    return columns * core.ONE, rows * core.ONE


def body_of(kind: Kind) -> Size:
    """On a terrain: the columns to each side of the middle one, and the rows."""
    d = kind._definition
    return body.half_of(inputs.to_fixed(d.radius)), body.tall_of(inputs.to_fixed(d.height))


def starts_solid(kind: Kind) -> bool:
    """Whether, on a terrain, its first state is one that land stops."""
    return isinstance(kind._definition.states[start_of(kind._definition)], Falling)


@lru_cache(256)
def check_suits(kind: Kind, on_terrain: bool) -> None:
    """Refuse a kind that, itself or in what it spawns, has a move for the other sort of space."""
    here, there = ("Terrain", "Grid") if on_terrain else ("Grid", "Terrain")
    suited = [move for move in MOVES if move is Wait or issubclass(move, Sideways) == on_terrain]
    for name, state in kind._definition.states.items():
        if type(state) not in suited:
            moves = ", ".join(str(move.__struct_config__.tag) for move in suited)
            raise TickfolkError(
                f"The kind {kind.name!r} has the move {state.__struct_config__.tag!r} in its state {name!r}, which "
                f"needs a {there}, and this world is on a {here}. Use a {there}, or only these moves: {moves}."
            )
    if on_terrain:
        _check_body(kind)
    for other in kind._uses.values():
        check_suits(other, on_terrain)


def _check_body(kind: Kind) -> None:
    half, tall = body_of(kind)
    if kind._definition.drill is not None:
        raise TickfolkError(
            f"The kind {kind.name!r} has a [drill], which needs a Grid. Remove it, or use one."
        )
    if kind._definition.cell is not None:
        raise TickfolkError(
            f"The kind {kind.name!r} states a `cell`, but a Terrain has only pixels. Remove it."
        )
    if max(2 * half + 1, tall) > side.MAX_SIDE:
        raise TickfolkError(
            f"The body of {kind.name!r} is {2 * half + 1} by {tall} pixels. Lower its `radius` or `height`, to "
            f"keep within {side.MAX_SIDE} a side."
        )
