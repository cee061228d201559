"""Bodies in the air. Every pixel of the way is tested, and a bounce never gains speed."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.terrain import body as bodies
from tickfolk.sim.terrain import constants as side
from tickfolk.sim.terrain.body import Body

CLEAR = 0
SIDE = 1  # what stopped a sweep was beside the body
END = 2  # or above or below it


def launch(body: Body, angle: int, speeds: int) -> None:
    """Jump at an angle forward of straight up, with a speed drawn from the setting at `speeds`."""
    speed = body.actors.draw_time(body.slot, speeds)
    body.throw(body.way * angles.along_y(angle, speed), -angles.along_x(angle, speed))


def footing(body: Body) -> bool:
    """Whether it stands on land. If that has gone, it starts to fall from rest."""
    if body.actors.flags[body.slot] & side.ALOFT:
        return False
    if body.hit(body.x, body.y + 1):
        return True
    body.throw(0, 0)
    body.tell(side.FALL, side.NO_GROUND, core.NONE, 0)
    return False


def face_drift(body: Body) -> None:
    """One that is flying backwards turns round."""
    if body.actors.flags[body.slot] & side.ALOFT and body.actors.goal_x[body.slot] * body.way < 0:
        body.face(-body.way)
        body.tell(side.TURN, side.DRIFT, core.NONE, 0)


def pull(body: Body, gravity: int) -> bool:
    """Apply gravity and the top speed. Returns whether it is still rising."""
    actors = body.actors
    most = body.setting(side.TOP_SPEED)
    actors.goal_x[body.slot] = min(max(actors.goal_x[body.slot], -most), most)
    actors.goal_y[body.slot] = min(max(actors.goal_y[body.slot] + gravity, -most), most)
    return actors.goal_y[body.slot] < 0


def fly(body: Body) -> bool:
    """One beat in the air. Returns whether it met land."""
    pull(body, body.setting(side.GRAVITY))
    contact = sweep(body, body.actors.goal_x[body.slot], body.actors.goal_y[body.slot])
    if contact != CLEAR:
        touch(body, contact)
    return contact != CLEAR


def sweep(body: Body, dx: int, dy: int) -> int:
    """Move in equal steps of under a pixel, x before y, up to the first that is blocked."""
    actors = body.actors
    steps = (max(abs(dx), abs(dy)) >> core.SHIFT) + 1
    dx = fixed.divide(dx, steps)
    dy = fixed.divide(dy, steps)
    x = actors.x[body.slot]
    y = actors.y[body.slot]
    contact = CLEAR
    for _ in range(steps):
        column = bodies.pixel(x + dx)
        if column != body.x and body.hit(column, body.y):
            contact = SIDE
            break
        x += dx
        body.x = column
        row = bodies.pixel(y + dy)
        if row != body.y and body.hit(column, row):
            contact = END
            break
        y += dy
        body.y = row
    actors.x[body.slot] = x
    actors.y[body.slot] = y
    return contact


def touch(body: Body, contact: int) -> None:
    """Land, if it is held up and not rising; otherwise bounce."""
    actors = body.actors
    slot = body.slot
    vx = actors.goal_x[slot]
    vy = actors.goal_y[slot]
    if vy >= 0 and body.hit(body.x, body.y + 1):
        actors.y[slot] = body.y * core.ONE
        actors.flags[slot] &= ~side.ALOFT
        body.tell(side.LAND, side.GROUND, body.spot(body.x, body.y + 1), 0)
    elif contact == END:
        body.throw(kept(vx, body.setting(side.FRICTION)), -kept(vy, body.setting(side.BOUNCINESS)))
        body.tell(side.BOUNCE, side.CEILING, body.spot(body.x, body.y - 1), 0)
    else:
        way = 1 if vx > 0 else -1
        spot = body.spot(body.x + way, body.y)
        body.throw(-kept(vx, body.setting(side.BOUNCINESS)), kept(vy, body.setting(side.FRICTION)))
        body.tell(side.BOUNCE, side.WALL, spot, 0)
        if way != body.way and actors.draw(slot, core.ONE) < body.setting(side.TURN_CHANCE):
            body.face(way)
            body.tell(side.TURN, side.REBOUND, spot, 0)


def kept(speed: int, share: int) -> int:
    return fixed.divide(speed * share, core.ONE)


def lost(body: Body) -> bool:
    """Whether it has flown to the end of the range of positions."""
    return max(abs(body.x), abs(body.y)) > sim.MAX_POSITION >> core.SHIFT
