"""The computer's turn: it strolls, weighs one move or throw in each tick, and then makes the best.

What it has in mind is kept in the world's variables, so it rewinds with the world.
"""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickfolk import Actor, Scene, World
from tickfolk.templates.artillery import weapons
from tickfolk.templates.artillery.girder import Girder
from tickfolk.templates.artillery.weapons import (
    ANIMALS,
    BAZOOKA,
    GIRDER,
    MENU,
    MINE,
    SHOTGUN,
    Weapon,
)
from tickfolk.templates.widgets import Spot

Points = NDArray[np.float64]

# The damage and the reach that it expects of each blast.
_BLASTS = {"bazooka": (50, 62), "grenade": (50, 62), "mine": (50, 40), "skunk": (35, 36), "mole": (30, 30)}
_BIG_BLAST = (75, 73)
_SHOTGUN_WORTH, _SHOTGUN_RANGE, _MINE_SPEED = 40, 420, 170
_SHORT_BY = {"bazooka": (0, 14, -14), "grenade": (0, 25, 60, 110)}  # of the foe, in each try
_FAN, _MINE_FAN = range(-15, 90, 15), (20, 45, 70)  # elevations
_OWN_HARM, _KILL = 1.5, 25  # what a point of its own team's health is worth, and what a death adds
_THRIFT = 6  # what it costs to use a weapon that can run out
_DEAF, _TWO_STAGE = ("cow", "old_woman"), ("skunk", "mole")  # to the signal "fire"
# For how many ticks it follows an animal: to just before its fuse ends, or just after for one that is deaf.
_FORECAST_TICKS = {
    "sheep": 480,
    "skunk": 240,
    "mole": 480,
    "cow": 520,
    "old_woman": 520,
    "salvation_army": 480,
}
_STAGE_TICKS, _STROLL_TICKS, _SHOW_TICKS = 30, 110, 25
_NEAR_ENOUGH, _SAFE_DROP, _MINE_BERTH = 130, 50, 50
_AIM_SPEED = 2.5  # degrees a tick
_WOBBLE = 0.04  # the most by which it misjudges its power, as a share


class Plan(NamedTuple):
    worth: float
    weapon: int  # its place on the menu
    way: float  # negative to the left
    elevation: float = 0
    power: float = 0


def play(scene: Scene, puffin: Actor | None, whim: float) -> None:
    """Call in each tick of its turn. `whim` is what a weapon gains in worth while it has not yet used that one."""
    world = scene.world
    _mind_animal(world)
    if puffin is None:
        return
    numbers = world.vars
    if puffin.state == "ready":
        numbers.update(weighed=-1, tries=0, aimed=0, set_off_at=0, wait_until=0)
        _keep(world, Plan(-1000, 0, weapons.facing(puffin), 45, numbers["most_power"]))
    elif puffin.state == "charge" and puffin.vars["power"] >= min(_plan(world).power, numbers["most_power"]):
        puffin.vars["power"] = _plan(world).power
        puffin.signal(weapons.chosen(world).name)
    elif puffin.state == "act" and numbers["weighed"] < 0:
        puffin.control((0, 0))
        numbers.update(weighed=0, wait_until=world.tick + _STROLL_TICKS * _stroll(world, puffin))
    elif puffin.state == "act" and world.tick >= numbers["wait_until"] and puffin.on_ground:
        _think(scene, puffin, whim)


def _plan(world: World) -> Plan:
    worth, weapon, *rest = (world.vars[f"plan_{field}"] for field in Plan._fields)
    return Plan(worth, int(weapon), *rest)


def _keep(world: World, plan: Plan) -> None:
    world.vars.update({f"plan_{field}": value for field, value in plan._asdict().items()})


def _foes(world: World, puffin: Actor) -> list[Actor]:
    """Nearest first."""
    return [one for one in world.near(puffin.x, puffin.y, 5000, "puffin") if one.team != puffin.team]


def _stroll(world: World, puffin: Actor) -> bool:
    """Set off toward the nearest foe, if there is a way with no mine and no long drop."""
    foe = next(iter(_foes(world, puffin)), puffin)
    for length in (100, 70, 40):
        x = puffin.x + math.copysign(length, foe.x - puffin.x)
        ground = world.space.ray((x, puffin.y - _SAFE_DROP), (x, puffin.y + _SAFE_DROP))
        if ground is None or abs(foe.x - puffin.x) - length < _NEAR_ENOUGH:
            continue
        goal = (x, ground[1] - 1)
        route = world.path((puffin.x, puffin.y), goal, world.kinds["puffin"])
        if route is None or np.ptp(route[:, 1]) > _SAFE_DROP or np.ptp(route[:, 0]) > 2 * length:
            continue
        way = np.linspace((puffin.x, puffin.y), goal, 5).tolist()
        if not any(len(world.near(x, y, _MINE_BERTH, MINE.kind)) for x, y in way):
            puffin.go_to(*goal)
            return True
    return False


def _think(scene: Scene, puffin: Actor, whim: float) -> None:
    world = scene.world
    numbers, weighed = world.vars, int(world.vars["weighed"])
    options = list(product(MENU, _foes(world, puffin)[:3]))
    if weighed >= len(options):
        _carry_out(scene, puffin, _plan(world))
        return
    if weighed == 0 and np.any(puffin.velocity):
        puffin.release()
        return
    (weapon, foe), tries = options[weighed], int(numbers["tries"])
    in_stock = weapons.stock_of(puffin, weapon)
    for plan in _plans(scene, puffin, weapon, foe, tries) if in_stock else ():
        worth = plan.worth + whim * (plan.worth > -10 and not numbers.get(f"tried_{weapon.name}"))
        worth -= _THRIFT * (weapon.name in puffin.vars)
        if worth > numbers["plan_worth"]:
            _keep(world, plan._replace(worth=worth))
    numbers["tries"] += 1
    if not in_stock or numbers["tries"] >= _most_tries(world, weapon):
        numbers.update(weighed=weighed + 1, tries=0, aimed=0)


def _most_tries(world: World, weapon: Weapon) -> int:
    if weapon == MINE:
        return len(_MINE_FAN)
    shorts = _SHORT_BY.get(weapon.name)
    return 1 if shorts is None else len(shorts) + len(_FAN) * (not world.vars["aimed"])


def _plans(scene: Scene, puffin: Actor, weapon: Weapon, foe: Actor, tries: int) -> Iterator[Plan]:
    world, start, goal, place = scene.world, weapons.middle(puffin), weapons.middle(foe), MENU.index(weapon)
    across, down = goal[0] - start[0], goal[1] - start[1]
    if weapon == SHOTGUN:
        hit, distance = world.ray(puffin, foe, hits="puffin"), math.hypot(across, down)
        if hit and hit.actor == foe and distance < _SHOTGUN_RANGE:
            worth = min(_SHOTGUN_WORTH * min(200 / max(distance, 1), 1), foe.health)
            yield Plan(worth, place, across, weapons.elevation_of(across, down))
    elif weapon == GIRDER:
        if Girder(scene).refusal(puffin, _roof(puffin)) is None:
            yield Plan(0, place, across)
    elif weapon in ANIMALS:
        ticks = _FORECAST_TICKS[weapon.name]
        forecast = world.predict(
            world.kinds[weapon.kind], puffin.x, puffin.y, 180 * (across < 0), ticks=ticks
        )
        worths = _worths(world, puffin.team, weapon, forecast.path)
        if weapon.name not in _DEAF:
            yield Plan(worths[_STAGE_TICKS:].max(initial=-1000), place, across)
        elif any(event.name == "explode" for event in forecast.events):
            yield Plan(worths[-1], place, across)
    elif throw := _throw(world, weapon, start, foe, tries):
        worth = _worth_of_throw(world, puffin, weapon, throw)
        yield Plan(worth, place, throw[0], weapons.elevation_of(*throw), math.hypot(*throw))


def _throw(world: World, weapon: Weapon, start: Spot, foe: Actor, tries: int) -> Spot | None:
    """A grenade rolls on from where it lands, so it is also aimed short. With no aim, a shell can dig toward him."""
    way = math.copysign(1, foe.x - start[0])
    if weapon == MINE:
        return _at_angle(way, _MINE_SPEED, _MINE_FAN[tries])
    shorts, goal = _SHORT_BY[weapon.name], weapons.middle(foe)
    if tries >= len(shorts):
        return _at_angle(way, 0.85 * world.vars["most_power"], _FAN[tries - len(shorts)])
    if shorts[tries]:
        x = foe.x - way * shorts[tries]
        if not (ground := world.space.ray((x, foe.y - 40), (x, foe.y + 60))):
            return None
        goal = (x, ground[1] - 1)
    velocity = world.aim(world.kinds[weapon.kind], start, goal)
    world.vars["aimed"] += velocity is not None
    return velocity


def _at_angle(way: float, speed: float, elevation: float) -> Spot:
    return way * speed * math.cos(math.radians(elevation)), -speed * math.sin(math.radians(elevation))


def _worth_of_throw(world: World, puffin: Actor, weapon: Weapon, velocity: Spot) -> float:
    forecast = world.predict(world.kinds[weapon.kind], *weapons.middle(puffin), velocity=velocity, ticks=200)
    path = forecast.path
    if weapon == BAZOOKA:  # a forecast sees no bodies, and a shell stops at the first
        others = np.array([weapons.middle(one) for one in world.actors("puffin") if one != puffin])
        touches = (np.abs(path[:, None] - others) <= (10, 14)).all(axis=2).any(axis=1)
        if touches.any():
            return float(_worths(world, puffin.team, weapon, path[touches])[0])
    if any(event.name == "drown" for event in forecast.events):
        return -100
    return float(_worths(world, puffin.team, weapon, path[-1:])[0])


def _worths(world: World, team: str | None, weapon: Weapon, spots: Points) -> Points:
    """Of a blast at each spot. Of those that harm nobody, the nearest to a foe is the best."""
    damage, reach = _BLASTS.get(weapon.name, _BIG_BLAST)
    puffins = world.actors("puffin")
    is_foe = np.array([one.team != team for one in puffins], bool)
    away = np.hypot(spots[:, :1] - puffins.x, spots[:, 1:] - puffins.y + weapons.MIDDLE)
    harm = damage * np.maximum(1 - away / reach, 0)
    harm = np.where(harm >= puffins.health, puffins.health + _KILL, harm)
    miss = away[:, is_foe].min(axis=1, initial=1000)
    return np.asarray(harm @ np.where(is_foe, 1, -_OWN_HARM) - miss / 200)


def _roof(puffin: Actor) -> Spot:
    return puffin.x, puffin.y - 64


def _carry_out(scene: Scene, puffin: Actor, plan: Plan) -> None:
    """It shows its weapon and swings it round first, so that a person can follow."""
    world, numbers, weapon = scene.world, scene.world.vars, MENU[plan.weapon]
    weapons.choose(world, puffin, weapon)
    swing = plan.elevation - puffin.vars["elevation"]
    if abs(swing) > 1e-6 or weapons.facing(puffin) * plan.way < 0:
        weapons.aim(puffin, plan.way, puffin.vars["elevation"] + min(max(swing, -_AIM_SPEED), _AIM_SPEED))
    elif numbers.get(f"tried_{weapon.name}") != numbers["turn"]:
        numbers.update({f"tried_{weapon.name}": numbers["turn"], "wait_until": world.tick + _SHOW_TICKS})
        numbers["plan_power"] = min(
            plan.power * (1 + _WOBBLE * (2 * world.random() - 1)), numbers["most_power"]
        )
    elif weapon == GIRDER:
        Girder(scene).lay(puffin, _roof(puffin))
    else:
        puffin.signal("charge" if weapon in weapons.CHARGED else weapon.name)


def _mind_animal(world: World) -> None:
    """Set it off at the best point of its way. A skunk or a mole is told twice."""
    weapon = weapons.chosen(world)
    animal = next(iter(world.actors(weapon.kind)), None) if weapon in ANIMALS else None
    if animal is None or weapon.name in _DEAF:
        return
    if not world.vars["set_off_at"]:
        path = animal.predict(_FORECAST_TICKS[weapon.name]).path
        worths = _worths(world, animal.team, weapon, path)[_STAGE_TICKS:]
        world.vars["set_off_at"] = (
            world.tick + _STAGE_TICKS + (int(worths.argmax()) - 1 if len(worths) else 0)
        )
    left = world.vars["set_off_at"] - world.tick
    if left in ((_STAGE_TICKS // 3, -_STAGE_TICKS // 3) if weapon.name in _TWO_STAGE else (0,)):
        animal.signal("fire")
