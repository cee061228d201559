"""Level ground in either space, so that one test serves both. At 50 Hz, a speed of 500 is 10 a tick."""

import numpy as np
import pytest

import tickfolk as tf

Y = 199  # on a Terrain, the last row of air
CHEST = 15.5  # on a Terrain, the middle of a body of the usual height
WALL = 320  # the left face of the wall, if there is one. It is 16 thick.


def on_grid(wall=False):
    blocked = np.zeros((25, 60), bool)
    blocked[:, WALL // 16] = wall
    return tf.World(tf.Grid(blocked, cell=16), tick_rate=50, seed=1)


def on_terrain(wall=False):
    solid = np.zeros((400, 960), bool)
    solid[Y + 1 :] = True
    solid[:, WALL : WALL + 16] |= wall
    return tf.World(tf.Terrain(solid), tick_rate=50, seed=1)


in_both_spaces = pytest.mark.parametrize("arena", [on_grid, on_terrain])


def kind(name, state=None, *kinds, then=None, **keys):
    """It starts in the state "a", which is `state`. Its state "b" is `then`."""
    return tf.make_kind(name, {"states": {"a": state or {}, "b": then or {}}, **keys}, kinds=kinds)


def rifleman(name="rifleman", *kinds, state=None, weapon=None, **keys):
    """His shot leaves in the third tick of FireUp. He never fidgets, so he draws no random numbers."""
    actions = {"Ready": {"count": 1}, "FireUp": {"count": 4, "delay": "20ms", "shot_stage": 2}}
    arms = {"damage": 10, "range": 300, "reload": "200ms", **(weapon or {})}
    drill = {"actions": actions, "weapon": arms, "second_weapon": {**arms, "damage": 25}}
    return kind(name, {"move": "engage", **(state or {})}, *kinds, drill=drill, **keys)


def porter(*steps, **keys):
    """It takes these steps once."""
    work = {"steps": list(steps), "places": [[200, 0]], "next": "done", "otherwise": "failed"}
    states = {"done": {}, "failed": {}}
    return tf.make_kind(
        "porter", {"speed": 250, "start": "job", "states": states, "work": {"job": work}, **keys}
    )


def told(events, *names):
    """The tick, name and amount of the events with these names."""
    return [(tick, event.name, event.amount) for tick, event in events if event.name in names]


SLUG = kind("slug", {"move": "fly", "damage": 10}, speed=500, radius=0)
POST = kind("post", team="blue", keep_apart=False)
