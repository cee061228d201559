"""Move, turn and fire as `Actor.control` says."""

from __future__ import annotations

from typing import ClassVar

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim import guns
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import KindName, Offset, State, Switch, Time, TurnSpeed, place


class Steer(State, frozen=True, kw_only=True, tag="steer"):
    has_goal: ClassVar[bool] = False
    under_orders: ClassVar[bool] = True

    turn_speed: TurnSpeed = 180  # for the `turn` control
    shot: KindName | None = None
    muzzle: Offset = (0, 0, 0)
    reload: Time = "0s"
    automatic: Switch = False  # fire while the button is down, rather than when it is released


TURN_SPEED = place(Steer, "turn_speed")
SHOT = place(Steer, "shot")
MUZZLE = place(Steer, "muzzle")
RELOAD = place(Steer, "reload")
AUTOMATIC = place(Steer, "automatic")


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if actors.buttons[slot] & sim.AIM:
            actors.turn_to(slot, actors.input_aim[slot])
        elif actors.input_turn[slot]:
            turn = fixed.divide(actors.input_turn[slot] * actors.setting(slot, TURN_SPEED), core.ONE)
            actors.heading[slot] = (actors.heading[slot] + turn) % core.TURN
        elif (actors.input_x[slot] or actors.input_y[slot]) and not actors.input_forward[slot]:
            actors.turn_to(slot, angles.heading_of(actors.input_x[slot], actors.input_y[slot]))
        if actors.input_x[slot] or actors.input_y[slot] or actors.input_forward[slot]:
            actors.order(slot, sim.FREE)  # the keys take over from a `go_to`
            walk(beat, slot)
        trigger = sim.FIRE | sim.FIRE_RELEASED if actors.setting(slot, AUTOMATIC) else sim.FIRE_RELEASED
        if (
            actors.buttons[slot] & trigger
            and actors.reload[slot] == 0
            and actors.setting(slot, SHOT) != core.NONE
        ):
            actors.reload[slot] = actors.setting(slot, RELOAD)
            guns.fire(beat, slot, actors.setting(slot, SHOT), MUZZLE)


def walk(beat: Beat, slot: int) -> None:
    """Diagonals are no faster than straight lines, and a stick pushed half way gives half the speed."""
    actors = beat.actors
    dx = actors.input_x[slot] + angles.along_x(actors.heading[slot], actors.input_forward[slot])
    dy = actors.input_y[slot] + angles.along_y(actors.heading[slot], actors.input_forward[slot])
    full = max(fixed.length(dx, dy), core.ONE)
    actors.want_x[slot] = fixed.scale(dx, actors.speed(slot), full)
    actors.want_y[slot] = fixed.scale(dy, actors.speed(slot), full)
