"""Fits a Terrain's one `Body` to an actor, among the solid actors that are near it."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.senses.index import SpatialIndex
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors
from tickfolk.space.terrain import body as pixels
from tickfolk.space.terrain.body import Body
from tickfolk.space.terrain.terrain_space import TerrainSpace


class Surroundings:
    """`begin` with a state, then `take` each of its actors, and `put` those that were moved."""

    def __init__(self, actors: Actors, terrain: TerrainSpace, index: SpatialIndex) -> None:
        self.actors = actors
        self.states: stores.States = actors.states
        self.terrain = terrain
        self.index = index
        self.body = Body(terrain.solids)
        self.slack = 0  # the farthest that anyone has moved since the index was fitted
        self.looks = False

    def begin(self, state: int) -> None:
        self.fit(self.body, self.states, state)
        self.body.deepest = self.terrain.deepest(self.body.tall)
        self.looks = self.actors.tables.has_solids and not self.is_unstoppable(state)

    def fit(self, body: Body, states: stores.States, state: int) -> None:
        """To land a shot is one pixel."""
        if states.motor[state] == sim.SHOT:
            body.resize(0, 1, states.gravity[state] > 0)
        else:
            half, tall = states.half_x[state] >> core.SHIFT, 2 * states.half_y[state] >> core.SHIFT
            body.resize(half, tall, states.motor[state] != sim.WALKER)
        body.climb, body.gravity = max(states.climb[state], 0), max(states.gravity[state], 0)
        body.top_speed, body.jump = states.top_speed[state], states.jump[state]

    def is_unstoppable(self, state: int) -> bool:
        """A solid that does not fall, such as a lift, heeds no other."""
        return self.states.bears[state] != 0 and self.states.motor[state] < sim.SIDE_WALKER

    def take(self, slot: int, reach: int) -> None:
        """`reach` bounds its move along each axis, slopes aside."""
        body, actors = self.body, self.actors
        body.x, body.y = actors.x[slot], actors.y[slot]
        if self.looks:
            self.gather(
                body, slot, reach, reach + ((reach >> core.SHIFT) + 2) * body.climb * core.ONE, core.NONE
            )

    def put(self, slot: int) -> None:
        self.actors.x[slot], self.actors.y[slot] = self.body.x, self.body.y

    def gather(self, body: Body, slot: int, wide: int, deep: int, but: int) -> None:
        """Gives a body the solids within a reach, `but` one. A solid ignores those that it can lift."""
        actors, index = self.actors, self.index
        column, row = pixels.pixel(body.x), pixels.pixel(body.y)
        wide, deep = (wide >> core.SHIFT) + body.half + 2, (deep >> core.SHIFT) + 2
        left, top, right, bottom = column - wide, row - body.tall - deep, column + wide, row + deep
        body.count = 0
        is_solid = slot != core.NONE and self.states.bears[actors.state[slot]] != 0
        for i in range(self.find(left, top, right, bottom, sim.BEARS)):
            other = index.found_slot(i)
            its_left, its_top, its_right, its_bottom = self.box(other)
            lifts = is_solid and not self.is_unstoppable(actors.state[other])
            if (
                other != slot
                and other != but
                and max(left - its_right, its_left - right, top - its_bottom, its_top - bottom) <= 0
                and not (lifts and its_bottom <= row - body.tall)
            ):
                has_sides = self.states.bears[actors.state[other]] == sim.ALL_ROUND
                body.add_box(its_left, its_top, its_right, its_bottom, has_sides)

    def find(self, left: int, top: int, right: int, bottom: int, traits: int) -> int:
        """`SpatialIndex.gather`, for all who may now be in a box of pixels."""
        slack = self.slack + 2 * core.ONE
        self.index.want(sim.ANYONE, core.NONE, traits)
        return self.index.gather(
            left * core.ONE - slack,
            top * core.ONE - slack,
            right * core.ONE + slack,
            bottom * core.ONE + slack,
            sim.MAX_ACTORS,
        )

    def box(self, slot: int) -> tuple[int, int, int, int]:
        """The first and last column and row of its pixels, as left, top, right and bottom."""
        state = self.actors.state[slot]
        column, row = pixels.pixel(self.actors.x[slot]), pixels.pixel(self.actors.y[slot])
        half = self.states.half_x[state] >> core.SHIFT
        return column - half, row + 1 - (2 * self.states.half_y[state] >> core.SHIFT), column + half, row

    def stands(self, slot: int) -> bool:
        self.begin(self.actors.state[slot])
        self.take(slot, 0)
        return self.body.stands()
