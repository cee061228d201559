"""The body that a move of the side view has in hand.

A position is the middle of the body's bottom row, and whole numbers are the centres of pixels. Two columns that
only a grid needs serve here for other things: `goal` is the velocity in the air, and `way_x` the last *why*.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.actors import Actors
from tickfolk.sim.terrain import constants as side
from tickfolk.space.terrain.land import Land


class Body:
    """A move calls `take` for an actor, does its work, and then calls `finish`. `x` and `y` are in pixels."""

    def __init__(self, actors: Actors, land: Land, names: memoryview[int], falling: int) -> None:
        self.actors = actors
        self.land = land
        self.solids = land.solids
        self.names = names  # the world's number for each of NAMES
        self.falling = falling  # a bit for each move that is `Falling`
        self.in_use = len(names) != 0  # a world on a grid has none
        self.slot = self.x = self.y = self.way = self.from_x = self.from_y = self.sunk = 0
        self.settings = self.half = self.tall = self.plane = self.stage_every = 0
        self.begin()

    def begin(self) -> None:
        """Call before each beat: the kinds, the water or the wind may have changed."""
        self.state = core.NONE
        self.wind = self.land.wind
        self.wet = self.land.water is not None
        self.deep = self.solids.height + side.ABYSS if self.land.water is None else self.land.water

    def take(self, slot: int) -> bool:
        """Returns whether its state differs from that of the last one taken."""
        self.slot = slot
        self.from_x = self.actors.x[slot]
        self.from_y = self.actors.y[slot]
        self.x = pixel(self.from_x)
        self.y = pixel(self.from_y)
        self.way = -1 if core.QUARTER_TURN < self.actors.heading[slot] < core.TURN - core.QUARTER_TURN else 1
        if self.actors.state[slot] == self.state:
            return False
        self.measure()
        return True

    def measure(self) -> None:
        rules = self.actors.rules
        kind = self.actors.kind[self.slot]
        self.state = self.actors.state[self.slot]
        self.settings = rules.state_settings[self.state]
        self.stage_every = rules.state_stage_every[self.state]
        self.half = half_of(rules.kind_radius[kind])
        self.tall = tall_of(rules.kind_height[kind])
        self.plane = self.solids.plane(self.half, self.tall)

    def setting(self, place: int) -> int:
        return self.actors.rules.setting[self.settings + place]

    def hit(self, x: int, y: int) -> bool:
        """Whether it would overlap land there."""
        return self.solids.hit(x, y, self.half, self.tall, self.plane)

    def spot(self, x: int, y: int) -> int:
        """The pixel of land that it would meet there, or NONE."""
        return self.solids.first(x - self.half, y - self.tall + 1, x + self.half, y, self.way)

    def sees(self, slot: int, other: int) -> bool:
        """Whether no land lies between the tops of two bodies."""
        x = pixel(self.actors.x[slot])
        return self.solids.ray(x, self.eye(slot), pixel(self.actors.x[other]), self.eye(other)) == core.NONE

    def eye(self, slot: int) -> int:
        return pixel(self.actors.y[slot]) - tall_of(self.actors.rules.kind_height[self.actors.kind[slot]]) + 1

    def rise_free(self) -> None:
        """Put it on top of any land that it is in."""
        rise = self.solids.lift(self.x, self.y, self.half, self.tall, self.y + 1)
        if rise > 0:
            self.y -= rise
            self.actors.y[self.slot] = self.from_y = self.y * core.ONE

    def face(self, way: int) -> None:
        self.way = way
        self.actors.heading[self.slot] = 0 if way > 0 else core.HALF_TURN

    def throw(self, vx: int, vy: int) -> None:
        self.actors.goal_x[self.slot] = vx
        self.actors.goal_y[self.slot] = vy
        self.actors.flags[self.slot] |= side.ALOFT

    def note(self, reason: int, spot: int) -> None:
        self.actors.way_x[self.slot] = (spot + 1) << side.REASON_BITS | reason

    def tell(self, name: int, reason: int, spot: int, amount: int) -> None:
        """Emit one of NAMES. There is no z in the side view, so that field of the event holds the why."""
        actors = self.actors
        self.note(reason, spot)
        actors.emit(self.slot, self.names[name], core.NONE, amount)
        actors.log.rows[(actors.log.count - 1) * core.EVENT_WIDTH + core.EVENT_Z] = actors.way_x[self.slot]

    def finish(self, action: int) -> bool:
        """Note the move made, and show an action. Returns whether its middle is now too deep."""
        actors = self.actors
        slot = self.slot
        actors.moved_x[slot] = actors.x[slot] - self.from_x
        actors.moved_y[slot] = actors.y[slot] - self.from_y
        if self.stage_every > 0 and (actors.age[slot] + 1) % self.stage_every == 0:
            actors.stage[slot] = (actors.stage[slot] + 1) & (core.LOW_31 >> 1)
        if action != actors.action[slot] and not actors.flags[slot] & sim.PINNED:
            actors.begin_action(slot, action)
        return self.y - (self.tall >> 1) >= self.deep

    def drown(self) -> None:
        """The end of a `Falling` body that is under water, or lost in the air around the map."""
        actors = self.actors
        actors.flags[self.slot] |= side.SUNK
        self.sunk += 1
        if not self.wet or self.y < self.deep:
            self.tell(side.DROWN, side.OFF_MAP, core.NONE, 0)
            return
        self.tell(side.DROWN, side.WATER, core.NONE, 0)
        if self.setting(side.SPLASH) != core.NONE:
            actors.offspring(
                self.slot, self.setting(side.SPLASH), actors.x[self.slot], self.deep * core.ONE, 0
            )


def pixel(position: int) -> int:
    return (position + core.HALF) >> core.SHIFT


def half_of(radius: int) -> int:
    """The columns to each side of a body's middle one."""
    return radius >> core.SHIFT


def tall_of(height: int) -> int:
    return max(pixel(height), 1)
