"""The menu of weapons, and the commands by which a person or the computer aims and uses what is on it."""

import math
from typing import NamedTuple

from tickfolk import Actor, World
from tickfolk.templates.widgets import Spot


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
