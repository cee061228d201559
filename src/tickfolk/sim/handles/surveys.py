"""Questions about a Grid as it is now: `World.path`, `visible` and `prepare`. None changes the world."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_COORDINATE
from tickfolk.sim import constants as sim
from tickfolk.sim.compile import sizes
from tickfolk.sim.schema.kind import Kind, family_of
from tickfolk.sim.simulation import Simulation
from tickfolk.space import arrays
from tickfolk.space.constants import CROSSES_WATER, WARM_LINKS
from tickfolk.space.grid import fog

LOOK_OUT = 8  # cells


def need_grid(s: Simulation, name: str) -> None:
    if s.space.side_view:
        raise TickfolkError(f"{name} needs a Grid, and this world is on a Terrain.")


def path(s: Simulation, start: Any, goal: Any, kind: Kind) -> inputs.Floats | None:
    need_grid(s, "path")
    x, y, goal_x, goal_y = map(inputs.to_fixed, (*inputs.pair(start, "start"), *inputs.pair(goal, "goal")))
    crosses, radius = size = sizes.size_of(kind, s.space.cell_size)
    with s.lock:
        finder = s.pipeline.routes.finder
        finder.choose(crosses, radius, sizes.rank_of(size, s.compiler.sizes.copy()))
        count = finder.between(x, y, goal_x, goal_y, 0, 0)
        return np.reshape(finder.points[: 2 * count], (-1, 2)) / core.ONE if count else None


def prepare(s: Simulation, kinds: list[Kind]) -> None:
    if s.space.side_view:
        return
    with s.lock:
        finder, known = s.pipeline.routes.finder, s.compiler.sizes.copy()
        budget = WARM_LINKS
        for kind in filter(sizes.walks, family_of(*(compiled.kind for compiled in s.compiler.kinds), *kinds)):
            crosses, radius = size = sizes.size_of(kind, s.space.cell_size)
            finder.choose(crosses, radius, sizes.rank_of(size, known))
            if finder.router is not None:
                finder.router.prepare()
            before = finder.chunked.links.used
            finder.chunked.prepare(budget)
            budget -= finder.chunked.links.used - before


def visible(s: Simulation, members: inputs.Ints, within: float) -> NDArray[np.bool_]:
    """Shots and effects see nothing."""
    need_grid(s, "visible")
    reach = inputs.to_fixed(inputs.number(within, "within", 0, MAX_COORDINATE))
    grid, actors = s.ctx.grid, s.actors
    seen = arrays.ints(np.zeros(grid.walls.rows * grid.walls.columns, np.intc))
    with s.lock:
        for slot in members.tolist():
            if actors.is_called(slot, sim.SOMEONE, sim.EVERYBODY, core.NONE):
                x, y, tall = actors.x[slot], actors.y[slot], actors.states.tall[actors.state[slot]]
                if not grid.sees(x, y, x, y):  # one who is over a wall looks from beside it
                    x, y = grid.walls_for(CROSSES_WATER).nearest_fit(
                        x, y, 0, min(reach, LOOK_OUT * grid.walls.cell)
                    )
                if x != core.NONE:
                    fog.reveal(grid, seen, x, y, actors.z[slot], tall, reach)
    return np.reshape(seen, (grid.walls.rows, grid.walls.columns)).astype(np.bool_)
