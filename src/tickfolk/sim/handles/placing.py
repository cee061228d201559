"""Where the game may put a body."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.columns import view
from tickfolk.core.errors import TickfolkError
from tickfolk.core.inputs import Ints
from tickfolk.sim.compile.moves import body_of, check_suits
from tickfolk.sim.handles.variables import described
from tickfolk.sim.motion import edits
from tickfolk.sim.schema.kind import Kind, start_of
from tickfolk.sim.simulation import Simulation
from tickfolk.space.constants import FOUNDED
from tickfolk.space.grid.grid_space import GridSpace
from tickfolk.space.space import Space

BODY = ("radius", "height", "footing", "solid")


def admitted(
    space: Space, xs: Ints, ys: Ints, body: Sequence[Any], whose: Callable[[int], str] | None = None
) -> tuple[Ints, Ints]:
    """The points, each nudged to where its body fits; or a refusal. `body` is as BODY, with one value or many each."""
    rows = np.empty((2 + len(BODY), len(xs)), np.int64)
    for row, values in zip(rows, (xs, ys, *body), strict=True):
        row[:] = values
    i = space.admit_all(*map(view, rows))
    if i != core.NONE or (i := _first_overlap(space, rows)) != core.NONE:
        x, y, radius, _, footing, _ = rows[:, i].tolist()
        which = f" (point {i}, for {whose(i)})" if whose else f" (point {i})"
        raise TickfolkError(space.refusal(x, y, radius, footing, which if len(xs) > 1 else ""))
    return rows[0], rows[1]


def cells_of(grid: GridSpace, x: int, y: int, radius: int) -> set[tuple[int, int]]:
    """Those that a building would shut."""
    left, top, right, bottom = grid.cells_under(x, y, radius)
    return set(product(range(left, right + 1), range(top, bottom + 1)))


def _first_overlap(space: Any, rows: Ints) -> int:
    """The first building that would stand on the cell of an earlier one, or NONE."""
    taken: set[tuple[int, int]] = set()
    for i in np.flatnonzero(rows[4] & FOUNDED).tolist() if rows.shape[1] > 1 else ():
        cells = cells_of(space, *rows[:3, i].tolist())
        if cells & taken:
            return int(i)
        taken |= cells
    return core.NONE


def admitted_kind(space: Space, kind: Kind, xs: Ints, ys: Ints) -> tuple[Ints, Ints]:
    """The same for new actors."""
    check_suits(kind, space.side_view)
    body = body_of(
        kind, kind._definition.states[start_of(kind._definition)], space.cell_size, space.side_view
    )
    return admitted(space, xs, ys, (body.radius, body.height, body.footing, body.solid))


def admitted_actors(s: Simulation, slots: Ints, xs: Ints, ys: Ints) -> tuple[Ints, Ints]:
    """The same for those who are to be moved. Buildings among them are not in their own way."""
    states = s.columns["state"][slots]
    body = [s.actors.states.arrays[name][states] for name in BODY]
    with s.lock:
        lifted = slots[s.actors.states.arrays["shuts"][states] != 0]
        try:
            if len(lifted):
                edits.stand_buildings(s.ctx, view(np.sort(lifted)))
            return admitted(s.space, xs, ys, body, lambda i: described(s, slots[i]))
        finally:
            if len(lifted):
                edits.follow_buildings(s.ctx, True)
