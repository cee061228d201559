"""Questions about a space as it is now: `World.path`, `visible` and `prepare`. None changes the world."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_COORDINATE
from tickfolk.sim import constants as sim
from tickfolk.sim.compile import sizes
from tickfolk.sim.handles.forecast import compiled_apart
from tickfolk.sim.schema.kind import Kind, family_of
from tickfolk.sim.simulation import Simulation
from tickfolk.space import arrays
from tickfolk.space.constants import CROSSES_WATER, WARM_LINKS
from tickfolk.space.grid import fog
from tickfolk.space.navigation.ledges.router import LedgeRouter
from tickfolk.space.terrain import footholds
from tickfolk.space.terrain.body import pixel

LOOK_OUT = 8  # cells


def path(s: Simulation, start: Any, goal: Any, kind: Kind) -> inputs.Floats | None:
    x, y, goal_x, goal_y = map(inputs.to_fixed, (*inputs.pair(start, "start"), *inputs.pair(goal, "goal")))
    if s.space.side_view:
        return _side_path(s, kind, x, y, goal_x, goal_y)
    crosses, radius = size = sizes.size_of(kind, s.space.cell_size)
    with s.lock:
        finder = s.pipeline.routes.finder
        finder.choose(crosses, radius, sizes.rank_of(size, s.compiler.sizes.copy()))
        count = finder.between(x, y, goal_x, goal_y, 0, 0)
        return np.reshape(finder.points[: 2 * count], (-1, 2)) / core.ONE if count else None


def _side_path(s: Simulation, kind: Kind, x: int, y: int, goal_x: int, goal_y: int) -> inputs.Floats | None:
    with s.lock:
        for router in _routers(s, kind, False):
            router.aim(pixel(goal_x), pixel(goal_y))
            column, row = footholds.locate(router.body, pixel(x), pixel(y))
            points = [] if column == core.NEVER else router.route(column, row)
            return np.array(points * 2 if len(points) == 1 else points, np.float64) if points else None
    raise TickfolkError(
        f"A {kind.name!r} takes no routes on a Terrain, as it floats, roams or tumbles. Give a kind that has "
        'weight and a move such as "chase".'
    )


def _routers(s: Simulation, kind: Kind, only_routed: bool) -> Iterator[LedgeRouter]:
    """Of its states on a Terrain, and first of those that go to places."""
    ctx, compiled = compiled_apart(s, kind, "path")
    states, finder = ctx.states, s.pipeline.routes.side
    walking = [state for state in compiled.states.values() if states.motor[state] == sim.PLATFORMER]
    routed = [
        n
        for n in walking
        if sim.WANDER <= states.behavior[n] <= sim.FLEE or states.behavior[n] == sim.SEEK_LAND
    ]
    for state in routed if only_routed else routed + walking:
        ctx.terrain.prepare(states.radius[state], states.height[state])
        finder.choose(states, state, ctx.kinds.rate[compiled.number])
        yield finder.router


def prepare(s: Simulation, kinds: list[Kind]) -> None:
    family = family_of(*(compiled.kind for compiled in s.compiler.kinds), *kinds)
    if s.space.side_view:
        with s.lock:
            for router in (router for kind in family for router in _routers(s, kind, kind not in kinds)):
                router.graph.mend(1)
        return
    with s.lock:
        finder, known = s.pipeline.routes.finder, s.compiler.sizes.copy()
        budget = WARM_LINKS
        for kind in filter(sizes.walks, family):
            crosses, radius = size = sizes.size_of(kind, s.space.cell_size)
            finder.choose(crosses, radius, sizes.rank_of(size, known))
            if finder.router is not None:
                finder.router.prepare()
            before = finder.chunked.links.used
            finder.chunked.prepare(budget)
            budget -= finder.chunked.links.used - before


def visible(s: Simulation, members: inputs.Ints, within: float) -> NDArray[np.bool_]:
    """Shots and effects see nothing."""
    if s.space.side_view:
        raise TickfolkError("visible needs a Grid, as it answers for cells. On a Terrain, use ray.")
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
