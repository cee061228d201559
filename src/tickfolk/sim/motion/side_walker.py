"""The motor that walks over a Terrain: up slopes, down steps, and by leaps over what its probes find ahead."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.columns import Octets
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import ballistic
from tickfolk.sim.state.actors import Actors
from tickfolk.space.terrain.body import Body
from tickfolk.space.terrain.solids import Solids


class SideWalker:
    """Holds the numbers of one batch's state. `x` and `y` are the pixel of the body in hand, who goes `way`."""

    def __init__(self, ctx: StepContext) -> None:
        self.ctx = ctx
        self.actors: Actors = ctx.actors
        self.body: Body = ctx.body

    def begin(self, state: int) -> None:
        states = self.ctx.states
        body = self.body
        self.solids: Solids = body.solids
        self.state = state
        self.half, self.plane, self.height = body.half, body.plane, body.height
        self.cells: Octets = body.cells
        self.width = 0 if self.ctx.surroundings.looks else body.width
        self.heeds_tops: bool = body.heeds_tops or self.ctx.surroundings.looks
        self.climb, self.drop, self.roof = states.climb[state], states.drop[state], states.roof[state]
        self.far_x, self.far_y = states.far_probe_forward[state], states.far_probe_up[state]
        self.close_x, self.close_y = states.close_probe_forward[state], states.close_probe_up[state]
        self.sight = max(self.roof, self.drop)  # the farthest that it feels, in pixels
        if self.far_x != core.NEVER:
            self.sight = max(self.sight, abs(self.far_x), abs(self.far_y))
        if self.close_x != core.NEVER:
            self.sight = max(self.sight, abs(self.close_x), abs(self.close_y))
        self.roams = states.behavior[state] == sim.ROAM
        self.faces_drift: bool = states.face_drift[state] != 0

    def hit(self, x: int, y: int) -> bool:
        """The usual case of `Body.hit` is repeated, as only `@nogil` functions are inlined across modules."""
        if 0 <= x < self.width and 0 <= y < self.height:
            return self.cells[y * self.width + x] & self.plane != 0
        return self.body.hit(x, y)

    def holds(self, x: int, y: int) -> bool:
        return self.hit(x, y + 1) or (self.heeds_tops and self.body.on_top(x, y))

    def step(self, slot: int) -> None:
        actors = self.actors
        want = self.ctx.scratch.want_x[slot]
        actors.flags[slot] &= ~sim.BLOCKED
        if self.faces_drift and actors.age(slot) == 0:
            ballistic.face_drift(self.ctx, slot)
        self.slot = slot
        self.x = (actors.x[slot] + core.HALF) >> core.SHIFT
        self.y = (actors.y[slot] + core.HALF) >> core.SHIFT
        if actors.flags[slot] & sim.ALOFT:
            ballistic.fly(self.ctx, slot, self.state)
        elif not self.holds(self.x, self.y):
            ballistic.stands(self.ctx, slot)
            ballistic.fly(self.ctx, slot, self.state)
        elif actors.flags[slot] & sim.JUMP:
            ballistic.jump(self.ctx, slot, self.state, self.ctx.states.jump_angle[self.state] if want else 0)
            actors.report(slot, sim.LEAP_EVENT, sim.BY_CONTROL, core.NONE)
        elif want != 0 or self.roams:
            self.way = 1 if want > 0 else -1 if want < 0 else actors.facing(slot)
            self.walk(abs(want))

    def walk(self, speed: int) -> None:
        """Unless a roof covers it, it leaps at what a probe finds."""
        self.covered = self.roof != core.NONE and self.hit(self.x, self.y - self.roof)
        if not self.covered and (
            self.probe(self.far_x, self.far_y, sim.BY_FAR_PROBE)
            or self.probe(self.close_x, self.close_y, sim.BY_CLOSE_PROBE)
        ):
            return
        # No stride is longer than the body is wide, so that no wall is stepped through.
        longest = (2 * self.half + 1) << core.SHIFT
        rest = speed
        while rest > 0 and self.stride(min(rest, longest), speed):
            rest -= longest

    def probe(self, forward: int, up: int, reason: int) -> bool:
        if forward == core.NEVER or not self.hit(self.x + self.way * forward, self.y - up):
            return False
        self.jump(sim.LEAP_EVENT, reason, ballistic.obstacle(self.ctx, self.slot, self.way * forward, -up))
        return True

    def stride(self, length: int, speed: int) -> bool:
        """Returns whether it is walking on."""
        to = self.actors.x[self.slot] + self.way * length
        column = (to + core.HALF) >> core.SHIFT
        if self.hit(column, self.y):
            return self.step_up(to, column)
        row = self.body.highest_top(column, self.y, self.climb) if self.heeds_tops else self.y
        for down in range(self.drop + 1):
            if self.holds(column, row + down):
                return self.put(to, row + down)
        self.at_edge(to, speed)
        return False

    def step_up(self, to: int, column: int) -> bool:
        """Take the least lift that frees the way, but none through a roof. With none, this is a wall."""
        rise = 0
        while rise < self.climb and not self.hit(self.x, self.y - rise - 1):
            rise += 1
            if not self.hit(column, self.y - rise):
                return self.put(to, self.y - rise)
        self.at_wall(ballistic.obstacle(self.ctx, self.slot, column - self.x, -rise))
        return False

    def at_wall(self, pixel: int) -> None:
        actors = self.actors
        reaction = self.ctx.states.at_wall[self.state]
        if reaction == sim.STOP:
            actors.reason[self.slot], actors.pixel[self.slot] = sim.BY_WALL, pixel
            actors.flags[self.slot] |= sim.IMPACT | sim.BLOCKED
            return
        self.turn(sim.BY_WALL, pixel)
        if reaction == sim.LEAP and not self.covered:
            self.jump(sim.LEAP_EVENT, sim.BY_WALL, pixel)

    def at_edge(self, to: int, speed: int) -> None:
        """The next step is into the air. The pixel to blame is the last of the ground, or the roof's."""
        reaction = self.ctx.states.at_edge[self.state]
        pixel = self.solids.first(self.x - self.half, self.y + 1, self.x + self.half, self.y + 1, -self.way)
        if reaction == sim.TURN:
            self.turn(sim.BY_EDGE, pixel)
            return
        roofed = self.covered and reaction == sim.LEAP
        if roofed:
            pixel = ballistic.obstacle(self.ctx, self.slot, 0, -self.roof)
        self.put(to, self.y)
        if roofed and pixel != core.NONE:
            ballistic.throw(self.ctx, self.slot, 0, 0)
            self.actors.report(self.slot, sim.FALL_EVENT, sim.BY_ROOF, pixel)
        elif reaction == sim.FALL:
            ballistic.throw(self.ctx, self.slot, self.way * speed, 0)
            self.actors.report(self.slot, sim.FALL_EVENT, sim.BY_EDGE, pixel)
        else:
            self.jump(sim.LEAP_EVENT if reaction == sim.LEAP else sim.HOP_EVENT, sim.BY_EDGE, pixel)

    def put(self, to: int, row: int) -> bool:
        self.actors.x[self.slot], self.actors.y[self.slot] = to, row * core.ONE
        self.x, self.y = (to + core.HALF) >> core.SHIFT, row
        return True

    def turn(self, reason: int, pixel: int) -> None:
        self.actors.face(self.slot, -self.way)
        self.actors.report(self.slot, sim.TURN_EVENT, reason, pixel)

    def jump(self, name: int, reason: int, pixel: int) -> None:
        ballistic.jump(self.ctx, self.slot, self.state, self.ctx.states.jump_angle[self.state])
        self.actors.report(self.slot, name, reason, pixel)
