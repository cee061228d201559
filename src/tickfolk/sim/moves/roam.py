"""Walk over a Terrain: up slopes, down steps, and by leaps over what the probes find ahead."""

from __future__ import annotations

from typing import Annotated, Literal

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import Angle, Flatten, KindName, Switch, place
from tickfolk.sim.terrain import body as bodies
from tickfolk.sim.terrain import constants as side
from tickfolk.sim.terrain import flight
from tickfolk.sim.terrain.body import Body
from tickfolk.sim.terrain.routine import Routine
from tickfolk.sim.terrain.words import Falling, Pixels, RateRange, Shift

LEAP = 0
HOP = 1
FALL = 2
TURN = 3
STOP = 4
CROWD = 16  # fewer are not worth a `Routine`
PASSES = 6  # states tried for one, at most
_CHOICE = Flatten(lambda u, v: [("leap", "hop", "fall", "turn", "stop").index(v)])


class Roam(Falling, frozen=True, kw_only=True, tag="roam"):
    climb: Pixels = 4  # in one step
    drop: Pixels = 3  # a deeper step is an edge
    far_probe: Shift | None = None  # it leaps if its body, shifted so, would overlap land
    close_probe: Shift | None = None
    roof: Pixels | None = None  # it never leaps while its body, raised so far, would overlap land
    jump_angle: Angle = 25  # forward of straight up
    jump_speed: RateRange = (250, 350)
    at_edge: Annotated[Literal["leap", "hop", "fall", "turn"], _CHOICE] = "fall"
    at_wall: Annotated[Literal["leap", "turn", "stop"], _CHOICE] = "turn"  # "stop" makes `impact` hold
    steered: Switch = False  # it walks and jumps only as `Actor.control` says
    face_drift: Switch = False  # on entering the state while it flies backwards, it turns round
    trail: KindName | None = None  # spawned in every beat
    trail_at: Shift = (0, 0)  # from the middle of the body


CLIMB = place(Roam, "climb")
DROP = place(Roam, "drop")
FAR_PROBE = place(Roam, "far_probe")
CLOSE_PROBE = place(Roam, "close_probe")
ROOF = place(Roam, "roof")
JUMP_ANGLE = place(Roam, "jump_angle")
JUMP_SPEED = place(Roam, "jump_speed")
AT_EDGE = place(Roam, "at_edge")
AT_WALL = place(Roam, "at_wall")
STEERED = place(Roam, "steered")
FACE_DRIFT = place(Roam, "face_drift")
TRAIL = place(Roam, "trail")
TRAIL_AT = place(Roam, "trail_at")


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    body = beat.body
    walker = Walker(body)
    for i in range(eventful(beat, move, walker)):
        slot = beat.verdict[i]
        if body.take(slot):
            walker.learn()
        if actors.age[slot] == 0:
            walker.start()
        if flight.footing(body):
            action = walker.obey() if walker.steered else walker.walk()
        else:
            flight.fly(body)
            action = walker.moving
        if actors.flags[slot] & side.ALOFT:
            action = body.names[side.JUMP if actors.goal_y[slot] < 0 else side.FALL]
        if body.finish(action) or flight.lost(body):
            body.drown()
        elif walker.trail != core.NONE:
            walker.leave_trail()


def eventful(beat: Beat, move: int, walker: Walker) -> int:
    """Make the routine beats of each state that many are in. The others are left in `beat.verdict`; how many?"""
    first = beat.starts[move]
    count = beat.starts[move + 1] - first
    beat.verdict[:count] = beat.slots[first : first + count]
    if count < CROWD:
        return count
    routine = Routine(beat)
    for sample in range(PASSES):
        before = count
        if beat.body.take(beat.verdict[count * sample // PASSES]):
            walker.learn()
        if walker.teach(routine):
            count = routine.run(count, beat.body.state)
        if count < CROWD or (count == before and sample != 0):
            break
    return count


class Walker:
    """Holds the settings that every step needs, for as long as one actor after another is in the same state."""

    def __init__(self, body: Body) -> None:
        self.body = body

    def learn(self) -> None:
        body = self.body
        rules = body.actors.rules
        self.speed = rules.state_speed[body.state]
        self.moving = rules.state_action[body.state]
        self.still = rules.state_still_action[body.state]
        self.drop = body.setting(DROP)
        self.roof = body.setting(ROOF)
        self.far_x = body.setting(FAR_PROBE)
        self.far_y = body.setting(FAR_PROBE + 1)
        self.far = body.setting(FAR_PROBE + 2) != core.NONE
        self.close_x = body.setting(CLOSE_PROBE)
        self.close_y = body.setting(CLOSE_PROBE + 1)
        self.close = body.setting(CLOSE_PROBE + 2) != core.NONE
        self.steered = body.setting(STEERED) != 0
        self.trail = body.setting(TRAIL)

    def teach(self, routine: Routine) -> bool:
        """Returns whether this state has routine beats at all."""
        body = self.body
        routine.plane = body.plane
        routine.speed = self.speed
        routine.climb = body.setting(CLIMB)
        routine.drop = self.drop
        routine.roof = max(self.roof, 0)
        routine.far_x = self.far_x if self.far else 0
        routine.far_y = self.far_y if self.far else 0
        routine.close_x = self.close_x if self.close else 0
        routine.close_y = self.close_y if self.close else 0
        routine.gravity = body.setting(side.GRAVITY)
        routine.top_speed = body.setting(side.TOP_SPEED)
        routine.walking = self.moving
        routine.fence()
        plain = not self.steered and self.trail == core.NONE and body.stage_every <= 0
        return plain and body.plane != 0 and 0 < self.speed <= (2 * body.half + 1) * core.ONE

    def start(self) -> None:
        self.body.rise_free()
        if self.body.setting(FACE_DRIFT):
            flight.face_drift(self.body)

    def walk(self) -> int:
        """One beat on the ground. Returns the action to show."""
        body = self.body
        covered = self.roof != core.NONE and body.hit(body.x, body.y - self.roof)
        if not covered and (
            (self.far and self.probe(self.far_x, self.far_y, side.FAR_PROBE))
            or (self.close and self.probe(self.close_x, self.close_y, side.CLOSE_PROBE))
        ):
            return self.moving
        # No stride is longer than the body is wide, so that no wall is stepped through.
        longest = (2 * body.half + 1) << core.SHIFT
        rest = self.speed
        while rest > 0 and self.stride(min(rest, longest), covered):
            rest -= longest
        return self.moving if self.speed != 0 else self.still

    def obey(self) -> int:
        """Left and right walk; up, or `use`, jumps: straight up unless it is walking."""
        body = self.body
        actors = body.actors
        push = actors.input_x[body.slot]
        if push != 0:
            body.face(1 if push > 0 else -1)
        if actors.input_y[body.slot] < -core.HALF or actors.buttons[body.slot] & (sim.USE | sim.USE_PRESSED):
            flight.launch(body, body.setting(JUMP_ANGLE) if push != 0 else 0, JUMP_SPEED)
            body.tell(side.LEAP, side.CONTROL, core.NONE, 0)
            return self.moving
        self.speed = abs(push) * actors.rules.state_speed[body.state] >> core.SHIFT
        return self.walk() if push != 0 else self.still

    def probe(self, forward: int, up: int, reason: int) -> bool:
        """Leap if the shifted body would overlap land."""
        body = self.body
        if not body.hit(body.x + body.way * forward, body.y - up):
            return False
        self.jump(side.LEAP, reason, body.spot(body.x + body.way * forward, body.y - up))
        return True

    def stride(self, length: int, covered: bool) -> bool:
        """Returns whether it is walking on."""
        body = self.body
        to = body.actors.x[body.slot] + body.way * length
        column = bodies.pixel(to)
        if body.hit(column, body.y):
            return self.climb(to, covered)
        for down in range(self.drop + 1):
            if body.hit(column, body.y + down + 1):
                return self.put(to, body.y + down)
        return self.edge(to, covered)

    def climb(self, to: int, covered: bool) -> bool:
        """Take the least lift that frees the way, but none through a roof. With none, this is a wall."""
        body = self.body
        column = bodies.pixel(to)
        rise = 0
        while rise < body.setting(CLIMB) and not body.hit(body.x, body.y - rise - 1):
            rise += 1
            if not body.hit(column, body.y - rise):
                return self.put(to, body.y - rise)
        spot = body.spot(column, body.y - rise)
        if body.setting(AT_WALL) == STOP:
            body.note(side.WALL, spot)
            body.actors.flags[body.slot] |= sim.IMPACT
            return False
        body.face(-body.way)
        body.tell(side.TURN, side.WALL, spot, 0)
        if body.setting(AT_WALL) == LEAP and not covered:
            self.jump(side.LEAP, side.WALL, spot)
        return False

    def edge(self, to: int, covered: bool) -> bool:
        """The next step is into the air. The pixel to blame is the last of the ground, or the roof's."""
        body = self.body
        choice = body.setting(AT_EDGE)
        spot = body.solids.first(body.x - body.half, body.y + 1, body.x + body.half, body.y + 1, -body.way)
        if choice == TURN:
            body.face(-body.way)
            body.tell(side.TURN, side.EDGE, spot, 0)
            return False
        overhead = body.spot(body.x, body.y - self.roof) if covered and choice == LEAP else core.NONE
        self.put(to, body.y)
        if overhead != core.NONE:
            body.throw(0, 0)
            body.tell(side.FALL, side.ROOF, overhead, 0)
        elif choice == FALL:
            body.throw(body.way * self.speed, 0)
            body.tell(side.FALL, side.EDGE, spot, 0)
        else:
            self.jump(side.LEAP if choice == LEAP else side.HOP, side.EDGE, spot)
        return False

    def put(self, to: int, row: int) -> bool:
        body = self.body
        body.actors.x[body.slot] = to
        body.actors.y[body.slot] = row * core.ONE
        body.x = bodies.pixel(to)
        body.y = row
        return True

    def jump(self, name: int, reason: int, spot: int) -> None:
        flight.launch(self.body, self.body.setting(JUMP_ANGLE), JUMP_SPEED)
        self.body.tell(name, reason, spot, 0)

    def leave_trail(self) -> None:
        body = self.body
        x = body.x + body.way * body.setting(TRAIL_AT)
        y = body.y - (body.tall >> 1) - body.setting(TRAIL_AT + 1)
        body.actors.offspring(body.slot, self.trail, x * core.ONE, y * core.ONE, 0)
