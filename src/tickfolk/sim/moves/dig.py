"""Hop, dive, and follow the same arc slowly through a Terrain, clearing a tunnel. Hard land makes `impact` hold."""

from __future__ import annotations

from typing import ClassVar

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import Angle, place
from tickfolk.sim.terrain import body as bodies
from tickfolk.sim.terrain import constants as side
from tickfolk.sim.terrain import flight
from tickfolk.sim.terrain.body import Body
from tickfolk.sim.terrain.words import Falling, Pixels, RateRange


class Dig(Falling, frozen=True, kw_only=True, tag="dig"):
    walks: ClassVar[bool] = False

    tunnel: Pixels = 0  # its diameter, which is never too small for the body
    jump_angle: Angle = 45
    jump_speed: RateRange = (150, 150)


TUNNEL = place(Dig, "tunnel")
JUMP_ANGLE = place(Dig, "jump_angle")
JUMP_SPEED = place(Dig, "jump_speed")


def run(beat: Beat, move: int) -> None:
    """`timer` counts down the beats for which it is still in land."""
    actors = beat.actors
    body = beat.body
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        body.take(slot)
        if actors.age[slot] == 0:
            start(body)
        if actors.timer[slot] > 0:
            burrow(body)
        else:
            flight.pull(body, body.setting(side.GRAVITY))
            if flight.sweep(body, actors.goal_x[slot], actors.goal_y[slot]):
                actors.timer[slot] = side.DIG_BEATS
        if body.finish(actors.rules.state_still_action[body.state]) or flight.lost(body):
            body.drown()


def start(body: Body) -> None:
    body.rise_free()
    flight.face_drift(body)
    if flight.footing(body):
        flight.launch(body, body.setting(JUMP_ANGLE), JUMP_SPEED)
        body.tell(side.HOP, side.DIG, core.NONE, 0)


def burrow(body: Body) -> None:
    """Time runs slow, so that the arc is the one it would fly but the speed is the state's."""
    actors = body.actors
    slot = body.slot
    speed = actors.speed(slot)
    pace = max(fixed.length(actors.goal_x[slot], actors.goal_y[slot]), speed, 1)
    dx = fixed.scale(actors.goal_x[slot], speed, pace)
    dy = fixed.scale(actors.goal_y[slot], speed, pace)
    flight.pull(body, fixed.scale(speed, body.setting(side.GRAVITY), pace))
    x = bodies.pixel(actors.x[slot] + dx)
    y = bodies.pixel(actors.y[slot] + dy)
    corner = fixed.length(body.half, body.tall >> 1) + (speed >> core.SHIFT) + 2
    if clear(body, x, y - (body.tall >> 1), max(body.setting(TUNNEL), 2 * corner)) != 0:
        actors.timer[slot] = side.DIG_BEATS
    else:
        actors.timer[slot] -= 1
    if flight.sweep(body, dx, dy):
        body.note(side.WALL, body.spot(x, y))
        body.throw(0, 0)
        actors.flags[slot] |= sim.IMPACT


def clear(body: Body, x: int, y: int, diameter: int) -> int:
    return body.land.crater(x, y, diameter)
