# cython: boundscheck=False
"""The motor of a platform game's body: it runs, jumps, climbs, and slides along what it meets in the air.

Indices are slots in use, their sparse rows and their states.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import ballistic, top_down
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors
from tickfolk.space.terrain import body as pixels
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain.body import Body


class Platformer:
    """Holds the numbers of one batch's state. The actor in hand has that `slot`, and that `row` in `stance`.

    One who is steered gathers speed, and has a say in the air. Any other goes just as he intends, and leaves the
    ground only by a leap of his route, which is then played out whatever he does.
    """

    def __init__(self, ctx: StepContext) -> None:
        self.ctx = ctx
        self.actors: Actors = ctx.actors
        self.states: stores.States = ctx.states
        self.stance: stores.Stance = ctx.actors.stance
        self.body: Body = ctx.body

    def begin(self, state: int) -> None:
        states = self.states
        self.state, self.behavior = state, states.behavior[state]
        self.now = self.ctx.kinds.clock[states.kind[state]]
        self.has_ladders: bool = self.body.solids.has_ladders
        self.acceleration, self.coyote = states.acceleration[state], states.coyote[state]
        self.air_acceleration = self.acceleration * states.air_control[state] >> core.SHIFT

    def step(self, slot: int) -> None:
        actors, body = self.actors, self.body
        self.slot, self.row = slot, actors.stance_row[slot]
        self.flags = actors.flags[slot] & ~sim.BLOCKED
        self.want = self.ctx.scratch.want_x[slot]
        self.free: bool = self.ctx.ordered == 0 or actors.orders[slot] == sim.FREE
        self.steered: bool = self.behavior == sim.STEER and self.free
        body.vx, body.vy = actors.velocity_x[slot], actors.velocity_y[slot]
        if (
            self.flags & sim.ALOFT
            and body.vy == 0
            and self.stance.leg[self.row] < land.JUMP
            and body.stands()
        ):
            self.flags ^= sim.ALOFT | sim.KNOCKED  # thrown along the ground, it slides
            self.stance.jumped[self.row] = sim.NO_JUMP
        if self.steered:
            self.obey()
        elif self.flags & sim.JUMP and not self.flags & sim.ALOFT:
            self.leap()
        if self.ctx.scratch.want_y[slot] != 0 and not self.stance.climbing[self.row]:
            self.grab(self.ctx.scratch.want_y[slot])
        if not (self.has_ladders and self.stance.climbing[self.row] and self.climb()):
            if self.flags & sim.ALOFT or self.loses_ground():
                self.fly()
            else:
                self.run()
        actors.x[slot], actors.y[slot], actors.flags[slot] = body.x, body.y, self.flags
        actors.velocity_x[slot], actors.velocity_y[slot] = body.vx, body.vy

    def obey(self) -> None:
        """A press is kept for a moment, and so is the ground that it has run off."""
        stance, row, body = self.stance, self.row, self.body
        if self.flags & sim.JUMP:
            stance.jump_until[row] = self.now + 1 + self.states.jump_buffer[self.state]
        if self.now < stance.jump_until[row]:
            self.jump()
        if not self.flags & sim.ALOFT:
            return
        if stance.jumped[row] and body.vy >= 0:
            stance.jumped[row] = sim.NO_JUMP
        elif (
            stance.jumped[row] == sim.HELD_JUMP
            and not self.actors.input.buttons[self.actors.input_row[self.slot]] & sim.USE
        ):
            stance.jumped[row] = sim.CUT_JUMP
            body.vy = ballistic.kept(body.vy, self.states.jump_cut[self.state])

    def jump(self) -> None:
        stance, row, body = self.stance, self.row, self.body
        column, feet = pixels.pixel(body.x), pixels.pixel(body.y)
        grounded = not self.flags & sim.ALOFT and (stance.climbing[row] != 0 or body.stands())
        if grounded and self.ctx.scratch.want_y[self.slot] > 0 and not body.hit(column, feet + 1):
            body.y, body.vy = (feet + 1) * core.ONE, 0
            self.report(sim.FALL_EVENT, sim.BY_CONTROL)
        elif body.jump == 0:
            return
        elif grounded or self.now < stance.coyote_until[row] or self.jumps_in_the_air():
            body.vy, stance.jumped[row] = -body.jump, sim.HELD_JUMP
            self.report(sim.LEAP_EVENT, sim.BY_CONTROL)
        else:
            return
        stance.jump_until[row] = stance.coyote_until[row] = stance.climbing[row] = stance.leg[row] = 0
        self.flags = self.flags & ~sim.KNOCKED | sim.ALOFT

    def jumps_in_the_air(self) -> bool:
        spare = self.stance.air_jumps[self.row] < self.states.air_jumps[self.state]
        self.stance.air_jumps[self.row] += spare
        return spare

    def leap(self) -> None:
        """Begins the one that its route has planned."""
        stance, row = self.stance, self.row
        if stance.leg[row] >= land.JUMP:
            self.body.take_off(stance.leg[row], 1 if stance.leap_speed[row] > 0 else -1)
            stance.flown[row] = stance.climbing[row] = 0
            self.flags |= sim.ALOFT
            self.report(sim.LEAP_EVENT if stance.leg[row] == land.JUMP else sim.FALL_EVENT, sim.BY_ROUTE)

    def grab(self, dy: int) -> None:
        """Not while a jump still rises, or it could never jump off. Where only the middle has room, it steps there."""
        body = self.body
        column, row = pixels.pixel(body.x), pixels.pixel(body.y)
        may = not self.flags & sim.ALOFT or (self.steered and not self.stance.jumped[self.row] and dy < 0)
        if may and self.has_ladders and body.can_climb(column, row, 1 if dy > 0 else -1):
            self.hang()
            return
        self.ctx.scratch.want_y[self.slot] = 0
        if self.steered and self.want == 0 and not self.flags & sim.ALOFT and self.has_ladders:
            line = body.ladder_line(column, row)
            if line != core.NEVER and body.can_climb(line, row, 1 if dy > 0 else -1):
                body.walk(fixed.clamp(line * core.ONE - body.x, -abs(dy), abs(dy)), True)

    def hang(self) -> None:
        self.stance.climbing[self.row], self.stance.air_jumps[self.row] = 1, 0
        self.flags &= ~(sim.ALOFT | sim.KNOCKED)
        self.body.vx = self.body.vy = 0

    def climb(self) -> bool:
        """False if it has left the ladder before it moved. One who is steered straight up or down finds its middle."""
        body = self.body
        x, y, dx, dy = body.x, body.y, self.want, self.ctx.scratch.want_y[self.slot]
        if self.steered:
            pace = self.states.ladder_speed[self.state]
            dx, dy = ballistic.kept(dx, pace), ballistic.kept(dy, pace)
        column, row = pixels.pixel(x), pixels.pixel(y)
        stands = body.holds(column, row)
        if (stands and (dy == 0 or not body.can_climb(column, row, 1 if dy > 0 else -1))) or not (
            stands or body.on_ladder(column, row)
        ):
            self.stance.climbing[self.row] = body.vy = 0
            return False
        if self.steered and dx == 0 != dy:
            line = body.ladder_line(column, row)
            dx = (
                0
                if body.netted or line == core.NEVER
                else fixed.clamp(line * core.ONE - x, -abs(dy), abs(dy))
            )
        body.glide(dx, 0, False)
        body.scale(dy)
        body.vx, body.vy = body.x - x, body.y - y
        if body.vx == 0 == body.vy and (self.want != 0 or dy != 0):
            self.flags |= sim.BLOCKED
        if (
            body.vy != 0
            and body.stands()
            and not body.can_climb(pixels.pixel(body.x), pixels.pixel(body.y), 1 if dy > 0 else -1)
        ):
            self.stance.climbing[self.row] = body.vx = body.vy = 0
        return True

    def loses_ground(self) -> bool:
        if self.body.stands():
            return False
        self.body.vx, self.body.vy = self.body.vx * self.steered, 0
        self.leave_ground(sim.BY_NO_GROUND)
        return True

    def leave_ground(self, reason: int) -> None:
        self.flags = self.flags & ~sim.KNOCKED | sim.ALOFT
        self.stance.leg[self.row] = land.NO_LEG
        self.stance.coyote_until[self.row] = (self.now + 1 + self.coyote) * self.steered
        self.report(sim.FALL_EVENT, reason)

    def run(self) -> None:
        body = self.body
        careful = False
        if self.steered:
            body.vx += min(max(self.want - body.vx, -self.acceleration), self.acceleration)
            self.flags &= ~sim.KNOCKED
        elif self.flags & sim.KNOCKED:
            self.stance.leg[self.row] = land.NO_LEG
            if not top_down.slow_down(self.ctx, self.slot):
                self.flags &= ~sim.KNOCKED
            body.vx = self.actors.velocity_x[self.slot]
        else:
            body.vx = self.want
            careful = not (self.free and sim.DASH <= self.behavior <= sim.SEEK_LAND)
        body.vy = 0
        self.walk(body.vx, careful)

    def walk(self, dx: int, careful: bool) -> None:
        contact = self.body.walk(dx, careful)
        if contact & land.BESIDE:
            self.stop()
        if not contact & land.BELOW:
            self.leave_ground(sim.BY_EDGE)

    def stop(self) -> None:
        if self.behavior == sim.DASH and self.free:
            self.flags |= sim.IMPACT
            self.actors.reason[self.slot], self.actors.pixel[self.slot] = sim.BY_WALL, core.NONE
        self.flags |= sim.BLOCKED
        self.body.vx = 0

    def fly(self) -> None:
        """A slope that it flies into costs it no speed."""
        body, stance, row = self.body, self.stance, self.row
        leaping = stance.leg[row] >= land.JUMP
        if leaping:
            steering = 0 <= stance.flown[row] - stance.leap_delay[row] < stance.leap_steps[row]
            body.vx = stance.leap_speed[row] * steering
            stance.flown[row] = min(stance.flown[row] + 1, core.LOW_31 >> 1)
        elif self.steered:
            body.vx += min(max(self.want - body.vx, -self.air_acceleration), self.air_acceleration)
        elif self.behavior == sim.DASH and self.free:
            body.vx = self.want
        contact = body.fall()
        column, feet = pixels.pixel(body.x), pixels.pixel(body.y)
        if contact & land.BESIDE and body.step(column, feet, 1 if body.vx > 0 else -1) == land.WALL:
            self.stop()
        if contact & land.BELOW:
            self.touch_down()
        elif leaping and stance.flown[row] == stance.leap_grab[row] and body.on_ladder(column, feet):
            stance.leg[row] = land.NO_LEG
            self.hang()

    def touch_down(self) -> None:
        body, actors = self.body, self.actors
        actors.x[self.slot], actors.y[self.slot] = body.x, body.y
        ballistic.strike(self.ctx, self.slot, sim.LAND_EVENT, sim.BY_GROUND, 0, 1, body.vy)
        self.flags = self.flags & ~(sim.ALOFT | sim.BLOCKED) | sim.LANDED
        self.stance.leg[self.row] = self.stance.air_jumps[self.row] = self.stance.jumped[self.row] = 0
        body.vx, body.vy = body.vx * self.steered, 0
        if body.vx != 0:
            self.walk(body.rest, False)

    def report(self, name: int, reason: int) -> None:
        self.actors.x[self.slot], self.actors.y[self.slot] = self.body.x, self.body.y
        self.actors.report(self.slot, name, reason, core.NONE)
