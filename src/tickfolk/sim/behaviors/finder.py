"""Asks the routers on behalf of a body. Which sort answers depends on the walls and the kinds, never on a cache."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.columns import Wides
from tickfolk.core.kernels import COMPILED
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.sim.senses.reach import GridReach
from tickfolk.sim.state.actors import Actors
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.navigation.chunks.router import ChunkRouter
from tickfolk.space.navigation.planner import Planner
from tickfolk.space.navigation.regions import Regions
from tickfolk.space.navigation.router import Router

LEAST_FAVOURED = 3
FAVOURED_CELLS = 1 << 15  # on a small grid, as many sizes are favoured as have this many cells in all
OWNING = 12  # among speeds and levels, where a little more radius can cost much time


class Finder:
    """For a world on a Grid. A route is x, y, x, y... in `points`."""

    def __init__(self, ctx: StepContext) -> None:
        self.ctx = ctx
        self.actors: Actors = ctx.actors
        self.planner: Planner = None if ctx.space.side_view else Planner(ctx.grid.cells, ctx.grid.speeds)  # type: ignore[assignment]
        self.reach = GridReach(ctx.actors, ctx.grid)
        self.points: Wides = arrays.longs([])
        self.router: Router = None  # type: ignore[assignment]
        self.chunked: ChunkRouter = None  # type: ignore[assignment]
        self.footing = self.radius = self.chosen = core.NONE
        self.favoured = self.owning = 0  # the last rank with both routers of its own; and with a chunk router
        if not ctx.space.side_view:
            self.favoured = max(
                LEAST_FAVOURED, FAVOURED_CELLS // (ctx.grid.walls.columns * ctx.grid.walls.rows)
            )
            self.owning = 0 if ctx.grid.speeds.even and not ctx.grid.walls.layered else OWNING
        self.cold: list[ChunkRouter] = []  # those that stand by for an exact router, and are not yet built

    def choose(self, footing: int, radius: int, rank: int) -> None:
        """Sets `chunked`, and `router` if an exact one is to answer. `rank` is the size's; see `compile.sizes`."""
        crosses = footing & space.FLIES
        choice = ((radius << 2 | crosses) << 1 | (self.ctx.grid.cells.differing != 0)) * sim.RANKS + rank
        self.footing, self.radius = footing, radius
        if choice == self.chosen:
            return
        favoured = 0 < rank <= self.favoured
        self.chosen, self.chunked = (
            choice,
            self.planner.chunked(crosses, radius, favoured or 0 < rank <= self.owning),
        )
        self.router = self.planner.exact(crosses, radius) if favoured else None  # type: ignore[assignment]
        if self.router is not None and self.chunked.links.warmed == 0 and self.chunked not in self.cold:
            self.cold.append(self.chunked)

    def choose_for(self, slot: int) -> None:
        actors = self.actors
        self.choose(actors.footing(slot), actors.radius(slot), actors.states.rank[actors.state[slot]])

    def warm(self) -> None:
        """A little work toward the first edit, after which the chunk routers take over; and then after each."""
        if COMPILED and not self.ctx.space.side_view:
            self.planner.tidy()
        if self.cold and COMPILED:
            router: ChunkRouter = self.cold[0]
            if not router.warm(1):
                del self.cold[0]

    def find(self, slot: int, goal_x: int, goal_y: int, most: int) -> int:
        """An actor's route, as `ChunkRouter.route` gives it."""
        actors = self.actors
        self.choose_for(slot)
        return self.between(actors.x[slot], actors.y[slot], goal_x, goal_y, actors.goal_tag(slot), most)

    def between(self, x: int, y: int, goal_x: int, goal_y: int, goal_tag: int, most: int) -> int:
        """The same for the body that was last chosen."""
        if self.router is not None:
            count = self.router.route(x, y, goal_x, goal_y)
            self.points = self.router.points
        else:
            tag = self.footing & space.BENEATH
            count = self.chunked.route(x, y, tag, goal_x, goal_y, goal_tag, self.radius, most)
            self.points = self.chunked.line.points
        return count

    def regions(self, slot: int) -> Regions:
        return self.planner.regions(self.actors.footing(slot) & space.FLIES, self.actors.radius(slot))

    def reach_of(self, slot: int) -> GridReach:
        self.reach.begin(slot, self.regions(slot))
        return self.reach

    def nearest(self, slot: int, x: int, y: int) -> tuple[int, int, int]:
        """The point nearest to another that an actor can get to, with its tag."""
        reach: GridReach = self.reach_of(slot)
        if reach.region != core.NONE and reach.regions.region_near(x, y, 0, reach.radius) != reach.region:
            return reach.regions.nearest(x, y, reach.region, reach.radius)
        return x, y, 0
