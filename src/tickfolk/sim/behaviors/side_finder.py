"""Asks a Terrain's routers on behalf of a walker."""

from __future__ import annotations

from typing import TypeAlias

from tickfolk.core import constants as core
from tickfolk.sim.context import StepContext
from tickfolk.sim.senses.reach import Reach
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors
from tickfolk.space.navigation.ledges.router import LedgeRouter
from tickfolk.space.terrain import body as pixels
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain import footholds
from tickfolk.space.terrain.body import Body

# A body's two half sides, climb, gravity, take-off speed, speed and tick rate.
Gait: TypeAlias = tuple[int, ...]
KEPT = 64  # routers, each for one size and gait
PAUSE_SHARE = 6  # of a second, for which walkers keep to their old plans after the land has changed
IDLE_SECONDS = 30  # after which a router is mended only when it is next asked
FAR = 1 << 30


class SideFinder(Reach):
    """`router` is for the state that was last chosen, and `column` and `row` are the place of the actor last taken."""

    def __init__(self, ctx: StepContext) -> None:
        self.ctx = ctx
        self.actors: Actors = ctx.actors
        self.router: LedgeRouter = None  # type: ignore[assignment]
        self.state = self.compiled = self.mended = self.missed = core.NONE
        self.column = self.row = self.parts = 0
        self.flooded = False

    def choose(self, states: stores.States, state: int, rate: int) -> None:
        """A leap is made at the state's own speed, whatever slows or speeds the actor."""
        speed = max(min(states.speed[state], states.top_speed[state]), 1)
        wide, tall, climb, gravity = (
            states.half_x[state],
            states.half_y[state],
            states.climb[state],
            states.gravity[state],
        )
        self.router = self.router_for(
            (wide, tall, climb, gravity, states.jump[state], speed, rate), states, state
        )
        self.state = core.NONE

    def router_for(self, gait: Gait, states: stores.States, state: int) -> LedgeRouter:
        routers: dict[Gait, LedgeRouter] = self.ctx.terrain.routers
        if gait not in routers:
            if len(routers) == KEPT:
                del routers[next(iter(routers))]
            speed, rate = gait[5], gait[6]
            body = Body(self.ctx.terrain.solids)
            self.ctx.surroundings.fit(body, states, state)
            routers[gait] = LedgeRouter(self.ctx.terrain, body, speed, land.LONGEST_LEAP * rate)
        return routers[gait]

    def take(self, slot: int) -> bool:
        """False if it has no place from which to go on."""
        actors = self.actors
        if actors.state[slot] != self.state or actors.tables.clearings != self.compiled:
            self.choose(actors.states, actors.state[slot], actors.rate(slot))
            self.state, self.compiled = actors.state[slot], actors.tables.clearings
        self.router.graph.mend(1)
        self.router.asked_at = self.ctx.tick
        self.column, self.row = footholds.locate(
            self.router.body, pixels.pixel(actors.x[slot]), pixels.pixel(actors.y[slot])
        )
        self.flooded, self.missed = False, core.NONE
        return self.column != core.NEVER

    def leads_to(self, x: int, y: int) -> bool:
        self.router.aim(pixels.pixel(x), pixels.pixel(y))
        return self.router.next_leg(self.column, self.row) != core.NONE

    def leads_to_water(self) -> bool:
        self.router.aim(0, core.NEVER)
        return self.router.cost(self.column, self.row) != core.NEVER

    def gets_to(self, other: int) -> bool:
        """After one failure, a flood answers for all the rest."""
        actors, router = self.actors, self.router
        if self.column == core.NEVER or other == self.missed:
            return self.column == core.NEVER
        if self.missed == core.NONE:
            self.missed = core.NONE if self.leads_to(actors.x[other], actors.y[other]) else other
            return self.missed == core.NONE
        if not self.flooded:
            router.flood.spread(self.column, self.row, FAR)
            self.flooded = True
        router.aim(pixels.pixel(actors.x[other]), pixels.pixel(actors.y[other]))
        return router.has_goal and (
            router.flood.has(router.field.first) or router.flood.has(router.field.second)
        )

    def nearest(self, slot: int, x: int, y: int) -> tuple[int, int]:
        """The point itself if it has a route there, or else the nearest to which it has."""
        if not self.take(slot) or self.leads_to(x, y):
            return x, y
        return self.best_within(FAR * core.ONE, x, y, 1)

    def best_within(self, within: int, x: int, y: int, sign: int) -> tuple[int, int]:
        """As `Flood.best`, among the places that it gets to in a range. With none, its own."""
        self.router.flood.spread(self.column, self.row, within >> core.SHIFT)
        column, row = self.router.flood.best(pixels.pixel(x), pixels.pixel(y), sign)
        if column == core.NEVER:
            column, row = self.column, self.row
        return column * core.ONE, row * core.ONE

    def warm(self) -> None:
        """After an edit, a part of the mending in each tick of the walkers' pause."""
        if self.mended != self.ctx.terrain.solids.edits:
            self.mended = self.ctx.terrain.solids.edits
            self.parts = self.parts or max(self.ctx.tick_rate // PAUSE_SHARE, 1)
        if self.parts:
            self.mend_all()
            self.parts -= 1

    def mend_all(self) -> None:
        """Finding a graph's nodes again is a tick's share by itself."""
        for router in self.ctx.terrain.routers.values():
            if abs(self.ctx.tick - router.asked_at) <= IDLE_SECONDS * self.ctx.tick_rate:
                was_behind = router.graph.is_behind()
                router.graph.mend(self.parts)
                if was_behind and 2 * self.parts > self.ctx.tick_rate // PAUSE_SHARE:
                    return


def pause_plans(ctx: StepContext) -> None:
    """The land has changed. Each pause is followed by as long without one, so a digger starves nobody of routes."""
    actors, stance = ctx.actors, ctx.actors.stance
    ctx.land_changed = False
    for slot in range(actors.used if stance.used > 1 else 0):
        if actors.serial[slot] != 0 and ctx.has_ledges(slot):
            row = actors.stance_row[slot]
            now, pause = actors.clock(slot), max(actors.rate(slot) // PAUSE_SHARE, 1)
            if now >= stance.waits_until[row] + pause:
                stance.waits_until[row] = now + pause
