"""Plays `platformer` when nobody does. It remembers nothing, so it plays on from any save or rewind."""

from __future__ import annotations

from typing import NamedTuple

from tickfolk import Actor, Controls, World
from tickfolk.templates.platformer.game import Game
from tickfolk.tools.viewer.director import PlayedByHand

Keys = tuple[tuple[int, int], bool]  # the arrows, and whether the jump key is down
_TILE = 32
_ONWARD = 2 * _TILE  # takes him out of a cue that he is done with
_POUNCE = 62  # from how far it jumps at an enemy
_DODGE = 64  # from how far it jumps over a seed


class Cue(NamedTuple):
    """While the hero's feet are in these columns and rows, he makes for a column and does one thing more."""

    columns: tuple[float, float]
    rows: tuple[float, float]
    toward: float
    does: str = ""


# The first that holds the hero counts. Outside them all, he runs to the right.
_COURSE = (
    Cue((24.5, 25.2), (0, 17), 28, "jump"),
    Cue((27, 29), (14.5, 17), 29, "jump"),
    Cue((30.3, 31.2), (0, 14), 33, "jump"),
    Cue((37, 38), (10, 17), 37.5, "climb"),
    Cue((48.2, 57), (0, 11), 58, "ferry"),
    Cue((64.2, 65), (11, 12), 66, "jump"),
    Cue((65, 67), (0, 11.9), 66.1, "spring"),
    Cue((68.5, 71), (0, 16), 69.5, "drop"),
    Cue((78.2, 81), (12, 19), 80, "lift"),
    Cue((80.5, 81.2), (0, 12), 83, "jump"),
    Cue((86, 104), (10.1, 12), 88, "leap"),
    Cue((89.4, 90.3), (8.1, 10), 93, "jump"),
    Cue((94.5, 95.3), (0, 8), 98, "jump"),
    Cue((98, 99), (4, 8), 98.5, "climb"),
    Cue((99, 103.5), (0, 4), 102.5, "ambush"),
    Cue((99, 104), (4.5, 10), 97, "jump"),
)


class Platformer(PlayedByHand, Game):
    seconds = 45

    def script(self) -> None:
        if self.hero.alive:
            (across, down), jump = keys(self.world, self.hero)
            held = {"left": across < 0, "right": across > 0, "up": down < 0, "down": down > 0, "space": jump}
            self.on_input(Controls([key for key in held if held[key]]))


def keys(world: World, hero: Actor) -> Keys:
    column, row = hero.x / _TILE, hero.y / _TILE
    cue = next(
        (c for c in _COURSE if c.columns[0] <= column < c.columns[1] and c.rows[0] <= row < c.rows[1]),
        Cue((0, 0), (0, 0), column + 1),
    )
    goal, down, jump = cue.toward * _TILE, 0, cue.does == "jump"
    there = abs(goal - hero.x) < 8
    if cue.does == "climb":
        return (0 if there else (goal > hero.x) - (goal < hero.x), -1), False
    if cue.does == "drop":
        down, jump = int(there), there
    elif cue.does == "leap":
        jump = abs(goal - hero.x) < 40
    elif cue.does == "spring":
        goal += _ONWARD * all(abs(coin.x - goal) > 16 for coin in world.actors("doubloon"))
    elif cue.does == "ambush":
        goal += _ONWARD * (world.actors("prowler")[0].state in ("dazed", "sleep"))
    elif cue.does in ("ferry", "lift"):
        goal, jump = _ride(world, hero, goal, upward=cue.does == "lift")
    for other in world.near(hero.x, hero.y, 100):
        ahead, below = other.x - hero.x, other.y - hero.y
        if other.kind == "spit_seed":
            jump |= 0 < ahead < _DODGE and -30 < below < 4
        elif other.team == "pests" and other.state not in ("flat", "dazed") and -8 < below < 80:
            if hero.on_ground:
                jump |= abs(ahead) < _POUNCE and below < 8
            elif abs(ahead) < _POUNCE:
                goal = other.x
    # A jump needs a new press, and goes higher while that is held.
    held = jump and world.tick % 2 == 0 if hero.on_ground else hero.velocity[1] < 0
    return (_toward(hero, goal), down), held


def _ride(world: World, hero: Actor, goal: float, upward: bool) -> tuple[float, bool]:
    """Wait for the lift, step to its middle, and leave it at the far end."""
    lift = min(world.actors("hoist"), key=lambda lift: abs(lift.x - hero.x))
    if upward:
        is_below = lift.y - hero.y > 0
        return (lift.x, False) if is_below else (hero.x, hero.y > 17 * _TILE and lift.y > hero.y - 50)
    if goal - lift.x < 2.2 * _TILE and abs(lift.x - hero.x) < 2 * _TILE:
        return goal, False
    return lift.x if lift.x - hero.x < 1.8 * _TILE else hero.x, False


def _toward(hero: Actor, x: float) -> int:
    """It lets go early enough not to slide past."""
    way = x - hero.x - hero.velocity[0] / 16
    return (way > 3) - (way < -3)
