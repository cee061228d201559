"""The menu of `artillery`, and the commands by which a person or the computer aims and uses what is on it."""

from __future__ import annotations

import math
from functools import cache
from typing import NamedTuple

from PIL import Image

from tickfolk import Actor, World, load
from tickfolk.tools.viewer.overlay import Spot


class Weapon(NamedTuple):
    name: str  # of its signal, and of the puffin's variable that counts it, if it can run out
    key: str
    advice: str
    kind: str  # what it lets loose


MENU = (
    Weapon("bazooka", "1", "Hold to build power. Mind the wind.", "bazooka_shell"),
    Weapon("grenade", "2", "Hold to build power. It bounces for three seconds.", "hand_grenade"),
    Weapon("shotgun", "3", "Two barrels, for close range.", "buckshot"),
    Weapon("mine", "4", "Toss it, and get away.", "land_mine"),
    Weapon("girder", "5", "Point where it goes. Up and down turn it.", ""),
    Weapon("sheep", "z", "It leaps. Fire again to set it off.", "sheep"),
    Weapon("skunk", "x", "Fire again for gas, and again to set it off.", "skunk"),
    Weapon("mole", "c", "Fire again to dig, and again to set it off.", "mole"),
    Weapon("cow", "v", "It goes off at the first wall.", "cow"),
    Weapon("old_woman", "b", "She shuffles on for ten seconds.", "old_woman"),
    Weapon("salvation_army", "n", "Fire again, and he bursts into bomblets.", "salvation_army"),
)
BAZOOKA, GRENADE, SHOTGUN, MINE, GIRDER = MENU[:5]
CHARGED, AIMED, ANIMALS = MENU[:2], MENU[:4], MENU[5:]
GIRDER_REACH, SLANTS = 150, 8
MIDDLE = 11  # of a puffin, above its feet


def chosen(world: World) -> Weapon:
    return MENU[int(world.vars["weapon"])]


def stock_of(puffin: Actor, weapon: Weapon) -> float:
    return float(puffin.vars.get(weapon.name, math.inf))


def choose(world: World, puffin: Actor, weapon: Weapon) -> None:
    """Nothing changes if there is none left, or if the puffin has begun to use another."""
    if puffin.state in ("ready", "act") and puffin.vars["barrels"] == 2 and stock_of(puffin, weapon):
        world.vars["weapon"] = MENU.index(weapon)


def middle(puffin: Actor) -> Spot:
    return puffin.x, puffin.y - MIDDLE


def facing(puffin: Actor) -> int:
    return -1 if 90 < puffin.heading < 270 else 1


def elevation_of(across: float, down: float) -> float:
    return math.degrees(math.atan2(-down, abs(across)))


def aim(puffin: Actor, way: float, elevation: float) -> None:
    """To the left if `way` is negative."""
    puffin.heading = 180 * (way < 0)
    puffin.vars["elevation"] = min(max(elevation, -90), 90)


@cache
def girder_picture(slant: int) -> Image.Image:
    picture = load("girder").image(slant % SLANTS)
    return picture.crop(picture.getbbox())


def girder_corner(at: Spot, slant: int) -> tuple[int, int]:
    width, height = girder_picture(slant).size
    return round(at[0]) - width // 2, round(at[1]) - height // 2


def girder_refusal(world: World, puffin: Actor, at: Spot, slant: int) -> str | None:
    if math.dist(at, middle(puffin)) > GIRDER_REACH:
        return "Too far"
    left, top = girder_corner(at, slant)
    for body in (*world.actors("puffin"), *world.actors(MINE.kind)):
        x, y, width, height = body.box
        if girder_picture(slant).crop((x - left, y - top, x - left + width, y - top + height)).getbbox():
            return "In the way"
    return None


def lay_girder(world: World, puffin: Actor, at: Spot, slant: int) -> None:
    """Nothing changes if it is refused. A puffin has one to lay in a turn, however often this is asked in a tick."""
    is_first = world.vars.get("girder_turn") != world.vars["turn"]
    if is_first and girder_refusal(world, puffin, at, slant) is None:
        world.space.add(*girder_corner(at, slant), image=girder_picture(slant))
        world.vars["girder_turn"] = world.vars["turn"]
        puffin.signal(GIRDER.name)
