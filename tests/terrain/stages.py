"""Side-view levels and bodies for tests. The floor's top row is 300, so a body stands in row 299."""

import numpy as np

import tickfolk as tf

FLOOR = 300
SIZE = (400, 800)
BODY = {"radius": 5, "height": 20, "speed": 120}


def layer(*boxes):
    """Each box is (left, top, right, bottom), with those two outside."""
    flags = np.zeros(SIZE, bool)
    for left, top, right, bottom in boxes:
        flags[top:bottom, left:right] = True
    return flags


def stage(*boxes, holes=(), platforms=(), ladders=(), rate=60, **more):
    solid = layer((0, FLOOR, 800, 400), *boxes) & ~layer(*holes)
    return tf.World(tf.Terrain(solid, platforms=layer(*platforms), ladders=layer(*ladders), **more), rate)


def hillside(slope, **more):
    """It falls to the right by `slope`, through (400, 200)."""
    ys, xs = np.ogrid[: SIZE[0], : SIZE[1]]
    return tf.World(tf.Terrain(ys >= 200 + slope * (xs - 400), **more))


def kind(name, state, **keys):
    return tf.make_kind(name, {**BODY, **keys, "states": {"only": state}})


def hero(keys=None, **more):
    return kind("hero", {"move": "steer", **(keys or {})}, **{"jump_height": 64, **more})


def walker(**keys):
    return kind("walker", {"move": "go_to", "to": "ordered"}, **{"jump_height": 48, **keys})


def lift(points, solid="top", **keys):
    state = {"move": "patrol", "points": points, "passable": True}
    return kind(
        "lift", state, **{"radius": 24, "height": 8, "speed": 60, "gravity": 0, "solid": solid, **keys}
    )


def crate(**keys):
    return kind("crate", {}, **{"radius": 12, "height": 24, "solid": True, "gravity": 600, **keys})


def play(world, ticks, until=None):
    """The events, after making sure in each tick that no body is in land. `until` is the name of one that ends it."""
    events = []
    for _ in range(ticks):
        events += (new := world.step())
        for actor in world.actors():
            assert actor.kind in ("shot", "splash") or not world.space.overlap(*actor.box), actor
        if any(event.name == until for event in new):
            break
    return events


def names(events, *wanted):
    return [event.name for event in events if not wanted or event.name in wanted]


def highest(world, actor, ticks):
    ys = []
    for _ in range(ticks):
        world.step()
        ys.append(actor.y)
    return min(ys)
