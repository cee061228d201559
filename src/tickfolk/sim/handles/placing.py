"""Where the game may put a body."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.columns import view
from tickfolk.core.errors import TickfolkError
from tickfolk.core.inputs import Ints, Numbers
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
    space: Space, xs: Numbers, ys: Numbers, body: Sequence[Any], whose: Callable[[int], str] | None = None
) -> tuple[Numbers, Numbers]:
    """The points, each nudged to where its body fits; or a refusal. `body` is as BODY, with one value or many each."""
    if isinstance(xs, list) and (point := space.admit(xs[0], ys[0], *body))[0] != core.NEVER:
        return [point[0]], [point[1]]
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


def admitted_kind(space: Space, kind: Kind, xs: Numbers, ys: Numbers) -> tuple[Numbers, Numbers]:
    """The same for new actors."""
    return admitted(space, xs, ys, _first_body(kind, space.cell_size, space.side_view))


@lru_cache(256)
def _first_body(kind: Kind, cell: float, side_view: bool) -> tuple[Any, ...]:
    check_suits(kind, side_view)
    body = body_of(kind, kind._definition.states[start_of(kind._definition)], cell, side_view)
    return body.radius, body.height, body.footing, body.solid


def admitted_actors(s: Simulation, slots: Numbers, xs: Numbers, ys: Numbers) -> tuple[Numbers, Numbers]:
    """The same for those who are to be moved. Buildings among them are not in their own way."""
    if isinstance(slots, list) and not s.actors.states.shuts[state := s.actors.state[slots[0]]]:
        with s.lock:
            return admitted(s.space, xs, ys, [s.actors.states.views[name][state] for name in BODY])
    slots, xs = np.asarray(slots, np.int64), np.asarray(xs, np.int64)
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
