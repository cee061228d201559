# cython: boundscheck=False
"""Runs the motors of a Terrain. Solid actors move first, so that all others meet them where they now are.

Indices are slots in use, their states, and places in the schedule. The scratch has room for every slot.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed, pool
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim import scans
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import ballistic, riding, rolling, top_down
from tickfolk.sim.motion.platformer import Platformer
from tickfolk.sim.motion.side_walker import SideWalker
from tickfolk.sim.state.actors import Actors
from tickfolk.space.terrain import body as pixels
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain.body import Body

PIECE = 256


class SideMotors:
    """Holds the numbers of one state."""

    def __init__(self, ctx: StepContext) -> None:
        self.ctx = ctx
        self.actors: Actors = ctx.actors
        self.body: Body = ctx.body
        self.walker = SideWalker(ctx)
        self.platformer = Platformer(ctx)

    def begin(self, state: int) -> None:
        ctx, states = self.ctx, self.ctx.states
        self.state, self.motor = state, states.motor[state]
        self.dry = (ctx.terrain.deep - 1) * core.ONE
        ctx.surroundings.begin(state)
        self.looks: bool = ctx.surroundings.looks
        self.reach = self.body.gravity + self.body.jump + max(states.jump_speed_most[state], 0)
        if self.motor == sim.SIDE_WALKER:
            self.walker.begin(state)
            self.reach += self.walker.sight * core.ONE
        elif self.motor == sim.PLATFORMER or self.motor == sim.HANG:
            self.platformer.begin(state)
        elif self.motor == sim.TUMBLER:
            self.reach += abs(ballistic.wind(ctx, state))
            self.body.climb = land.STEEPEST

    def move_solids(self) -> None:
        ctx, actors = self.ctx, self.actors
        for i in range(riding.list_solids(ctx)):
            slot = ctx.ranks.get(i) & (sim.MAX_ACTORS - 1)
            x, y = actors.x[slot] - ctx.scratch.carried_x[slot], actors.y[slot] - ctx.scratch.carried_y[slot]
            if ctx.kinds.awake[actors.kind[slot]] and ctx.states.motor[actors.state[slot]] != sim.ORBITER:
                self.begin(actors.state[slot])
                self.move(slot)
            riding.carry(ctx, slot, x, y)

    def move_batch(self, batch: int) -> None:
        ctx = self.ctx
        self.begin(ctx.schedule.batch_state[batch])
        bears = ctx.states.bears[self.state]
        count = scans.everyone(ctx, batch)
        if self.motor == sim.SIDE_WALKER and not (ctx.tables.has_solids or self.walker.faces_drift):
            pool.share(fly_freely, self, count, PIECE)
            count = scans.remaining(ctx, count)
        for i in range(count):
            slot = ctx.schedule.chosen[i]
            if not (
                (ctx.ordered and self.actors.orders[slot] >= sim.SEATED)
                or (bears and ctx.actors.traits(slot) & sim.BEARS)
            ):
                self.move(slot)

    def move(self, slot: int) -> None:
        ctx, actors = self.ctx, self.actors
        motor = actors.motor(slot) if self.motor == sim.HANG else self.motor
        self.body.x, self.body.y = x, y = actors.x[slot], actors.y[slot]
        if self.looks:
            speed = max(abs(actors.velocity_x[slot]), abs(actors.velocity_y[slot]))
            speed += max(abs(ctx.scratch.want_x[slot]), abs(ctx.scratch.want_y[slot]))
            ctx.surroundings.take(
                slot, speed + self.reach + (actors.speed(slot) if motor == sim.DIGGER else 0)
            )
        if motor == sim.SIDE_WALKER:
            self.walker.step(slot)
        elif motor == sim.PLATFORMER:
            self.platformer.step(slot)
        elif motor == sim.TUMBLER:
            self.tumble(slot)
        elif motor == sim.DIGGER:
            ballistic.dig(ctx, slot, self.state)
        elif motor == sim.WALKER:
            self.hover(slot)
        else:
            self.hang(slot)
        if ctx.tables.has_solids:
            x, y = x - ctx.scratch.carried_x[slot], y - ctx.scratch.carried_y[slot]
        actors.moved_x[slot], actors.moved_y[slot] = actors.x[slot] - x, actors.y[slot] - y
        if motor >= sim.SIDE_WALKER and (
            actors.y[slot] > self.dry or max(abs(actors.x[slot]), -actors.y[slot]) > sim.MAX_POSITION
        ):
            ballistic.drown_if_sunk(ctx, slot, self.state)

    def tumble(self, slot: int) -> None:
        if ballistic.stands(self.ctx, slot):
            return
        if self.ctx.states.rest_below[self.state] != core.NONE:
            rolling.roll(self.ctx, slot, self.state)
        elif ballistic.fly(self.ctx, slot, self.state):
            self.actors.flags[slot] |= sim.IMPACT

    def hover(self, slot: int) -> None:
        """Just as it intends, and sliding along land unless it `crosses` that."""
        ctx, actors, body = self.ctx, self.actors, self.body
        dx, dy = ctx.scratch.want_x[slot], ctx.scratch.want_y[slot]
        if actors.flags[slot] & sim.KNOCKED:
            dx, dy = dx + actors.velocity_x[slot], dy + actors.velocity_y[slot]
            self.slide(slot)
        dx = min(max(body.x + dx, -sim.MAX_POSITION), sim.MAX_POSITION) - body.x
        dy = min(max(body.y + dy, -sim.MAX_POSITION), sim.MAX_POSITION) - body.y
        actors.flags[slot] &= ~sim.BLOCKED
        if not ctx.states.solid[self.state]:
            body.x, body.y = body.x + dx, body.y + dy
        elif body.glide(dx, dy, False):
            actors.flags[slot] |= sim.BLOCKED
            if ctx.states.behavior[self.state] == sim.DASH and actors.orders[slot] == sim.FREE:
                actors.flags[slot] |= sim.IMPACT
                actors.reason[slot], actors.pixel[slot] = sim.BY_WALL, core.NONE
        ctx.surroundings.put(slot)

    def hang(self, slot: int) -> None:
        if self.motor == sim.DRIFTER:
            ballistic.drift(self.ctx, slot, self.state)
        if self.actors.flags[slot] & sim.KNOCKED:
            ballistic.move(self.ctx, slot, self.actors.velocity_x[slot], self.actors.velocity_y[slot])
            self.slide(slot)

    def slide(self, slot: int) -> None:
        if not top_down.slow_down(self.ctx, slot):
            self.actors.flags[slot] &= ~sim.KNOCKED


@nogil
def fly_freely(motors: SideMotors, first: int, end: int, thread: int) -> None:
    """Moves the side walkers who are in clear air and far from water, as `move` would, and strikes them out."""
    ctx, actors, chosen = motors.ctx, motors.actors, motors.ctx.schedule.chosen
    most, down, right = (
        ctx.states.top_speed[motors.state],
        ctx.states.gravity[motors.state],
        ballistic.wind(ctx, motors.state),
    )
    for i in range(first, end):
        slot = chosen[i]
        if not actors.flags[slot] & sim.ALOFT or actors.orders[slot] >= sim.SEATED:
            continue
        vx = fixed.clamp(actors.velocity_x[slot] + right, -most, most)
        vy = fixed.clamp(actors.velocity_y[slot] + down, -most, most)
        dx, dy, steps = pixels.in_steps(vx, vy)
        x, y = actors.x[slot], actors.y[slot]
        if y + dy * steps <= motors.dry and motors.body.surely_clear(
            x + core.HALF, y + core.HALF, dx, dy, steps
        ):
            actors.velocity_x[slot], actors.velocity_y[slot] = vx, vy
            actors.moved_x[slot], actors.moved_y[slot] = dx * steps, dy * steps
            actors.x[slot], actors.y[slot] = x + dx * steps, y + dy * steps
            actors.flags[slot] &= ~sim.BLOCKED
            chosen[i] = core.NONE
