"""Be a mounted gun: seat one of the kind's `targets` who comes near, and obey that gunner's controls.

The gunner stays in his own state, under the orders SEATED, which hold the gun's slot and id in his goal and
its state in his timer. Whatever ends those orders, such as his death, frees the gun too.
"""

from __future__ import annotations

from typing import ClassVar

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim import guns
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import Arc, KindName, Length, Offset, State, Time, TurnSpeed, place


class ManGun(State, frozen=True, kw_only=True, tag="man_gun"):
    walks: ClassVar[bool] = False

    shot: KindName
    muzzle: Offset = (0, 0, 0)
    seat: Offset = (0, 0, 0)
    reload: Time = "0s"
    seat_within: Length = 100
    rearm_beyond: Length = 200
    aim_speed: TurnSpeed = 32
    pan: Arc = (-30, 30)  # from the heading that it was spawned with
    tilt: Arc = (-10, 30)


SHOT = place(ManGun, "shot")
MUZZLE = place(ManGun, "muzzle")
SEAT = place(ManGun, "seat")
RELOAD = place(ManGun, "reload")
SEAT_WITHIN = place(ManGun, "seat_within")
REARM_BEYOND = place(ManGun, "rearm_beyond")
AIM_SPEED = place(ManGun, "aim_speed")
PAN = place(ManGun, "pan")
TILT = place(ManGun, "tilt")
ARMED = 0
KEYS_DOWN = 1  # seated, but the keys that brought him here are still held
MANNED = 2
LEFT = 3


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        gun = beat.slots[i]
        gunner = actors.living_target(gun)
        if actors.phase[gun] == ARMED:
            offer_seat(beat, gun)
        elif actors.phase[gun] == LEFT:
            if gunner == core.NONE or actors.distance(gun, gunner) >= actors.setting(gun, REARM_BEYOND):
                actors.phase[gun] = ARMED
        elif gunner == core.NONE or actors.orders[gunner] != sim.SEATED or actors.goal_x[gunner] != gun:
            vacate(beat, gun, core.NONE)
        elif actors.buttons[gunner] & sim.USE_PRESSED:
            actors.order(gunner, sim.FREE)
            vacate(beat, gun, gunner)
        elif actors.phase[gun] == MANNED:
            obey(beat, gun, gunner)
        elif not keys_down(beat, gunner):
            actors.phase[gun] = MANNED


def holds(beat: Beat, gunner: int) -> bool:
    """Whether the gun that seated an actor is still there, and has not been told to do something else."""
    actors = beat.actors
    gun = actors.goal_x[gunner]
    if actors.serial[gun] != actors.goal_y[gunner] or actors.state[gun] != actors.timer[gunner]:
        return False
    return KEYS_DOWN <= actors.phase[gun] <= MANNED and actors.target[gun] == gunner


def nearest_free(beat: Beat, gun: int) -> int:
    actors = beat.actors
    roster = beat.senses.roster(actors.rules.kind_targets[actors.kind[gun]], actors.team[gun])
    least = actors.setting(gun, SEAT_WITHIN)
    x = actors.x[gun]
    y = actors.y[gun]
    best = core.NONE
    for i in range(roster.gather(x - least, y - least, x + least, y + least)):
        other = roster.found[i]
        if other == gun or actors.orders[other] == sim.SEATED or not actors.living(other):
            continue
        distance = actors.distance(gun, other)
        if beat.senses.beats(other, distance, best, least) and beat.senses.in_sight(
            gun, other, core.HALF_TURN
        ):
            best = other
            least = distance
    return best


def offer_seat(beat: Beat, gun: int) -> None:
    actors = beat.actors
    gunner = nearest_free(beat, gun)
    if gunner == core.NONE:
        return
    actors.aim_at(gun, gunner)
    actors.phase[gun] = KEYS_DOWN
    actors.order(gunner, sim.SEATED)
    actors.goal_x[gunner] = gun
    actors.goal_y[gunner] = actors.serial[gun]
    actors.timer[gunner] = actors.state[gun]
    point(beat, gun, gunner, 0, 0)
    actors.emit(gun, sim.MOUNT_EVENT, gunner, 0)


def vacate(beat: Beat, gun: int, gunner: int) -> None:
    actors = beat.actors
    actors.phase[gun] = LEFT
    actors.heading[gun] = actors.home_heading[gun]
    actors.tilt[gun] = 0
    actors.emit(gun, sim.DISMOUNT_EVENT, gunner, 0)


def keys_down(beat: Beat, gunner: int) -> bool:
    actors = beat.actors
    moving = actors.input_x[gunner] | actors.input_y[gunner] | actors.input_forward[gunner]
    aiming = actors.input_turn[gunner] | actors.input_tilt[gunner]
    return moving | aiming | (actors.buttons[gunner] & (sim.FIRE | sim.USE)) != 0


def obey(beat: Beat, gun: int, gunner: int) -> None:
    actors = beat.actors
    speed = actors.setting(gun, AIM_SPEED)
    pan = angles.between(actors.home_heading[gun], actors.heading[gun])
    if actors.input_turn[gunner]:
        pan += fixed.divide(actors.input_turn[gunner] * speed, core.ONE)
    elif actors.buttons[gunner] & sim.AIM:
        pan += fixed.clamp(angles.between(actors.heading[gun], actors.input_aim[gunner]), -speed, speed)
    point(
        beat, gun, gunner, pan, actors.tilt[gun] + fixed.divide(actors.input_tilt[gunner] * speed, core.ONE)
    )
    if actors.buttons[gunner] & sim.FIRE_RELEASED and actors.reload[gun] == 0:
        actors.reload[gun] = actors.setting(gun, RELOAD)
        child = guns.fire(beat, gun, actors.setting(gun, SHOT), MUZZLE)
        if child != core.NONE:
            actors.owner[child] = gunner
            actors.owner_serial[child] = actors.serial[gunner]


def point(beat: Beat, gun: int, gunner: int, pan: int, tilt: int) -> None:
    """Aim within the limits, and pin the gunner to the seat, which turns with the gun."""
    actors = beat.actors
    if actors.setting(gun, PAN + 1) - actors.setting(gun, PAN) < core.TURN:
        pan = fixed.clamp(pan, actors.setting(gun, PAN), actors.setting(gun, PAN + 1))
    actors.heading[gun] = actors.heading[gunner] = (actors.home_heading[gun] + pan) % core.TURN
    actors.tilt[gun] = fixed.clamp(tilt, actors.setting(gun, TILT), actors.setting(gun, TILT + 1))
    x, y = guns.beside(beat, gun, actors.heading[gun], SEAT)
    x, y = beat.walls.settle(x, y, actors.radius(gunner), beat.walls.cell + actors.radius(gunner))
    if x != core.NONE:
        actors.x[gunner] = x
        actors.y[gunner] = y
    actors.want_x[gunner] = actors.want_y[gunner] = 0
