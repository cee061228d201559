"""Test grounds, in the terms of the documented rules: heights grow upward, and 1 is the first pixel of air."""

import numpy as np

import tickfolk as tf

WIDTH, HEIGHT, FLOOR = 480, 300, 170  # FLOOR is the top row of flat ground


def flat():
    solid = np.zeros((HEIGHT, WIDTH), bool)
    solid[FLOOR:] = True
    return solid


def px(x, *heights):
    return lambda solid: solid.__setitem__(([FLOOR - h for h in heights], x), True)


def post(tall):
    return px(200, *range(1, tall + 1))


def roof(*heights):
    return px(slice(None), *heights)


def ground(height_at):
    def lay(solid):
        for x in range(200, WIDTH):
            solid[:, x] = np.arange(HEIGHT) >= FLOOR - height_at(x)

    return lay


def step(rise):
    return ground(lambda x: rise)


def pit(wide, deep):
    return ground(lambda x: -deep if x < 200 + wide else 0)


def slope(rise):
    return ground(lambda x: rise * min(x - 199, 40))


def land(*features):
    solid = flat()
    for feature in features:
        feature(solid)
    return solid


def world_with(*features, tick_rate=50, seed=1, water=None):
    return tf.World(tf.Terrain(land(*features), water=water), tick_rate, seed)


def timeline(world, ticks, kind=None):
    """(tick, event) for each event of the next ticks."""
    return [(world.tick, e) for _ in range(ticks) for e in world.step() if kind in (None, e.kind)]


def story(world, ticks, kind=None):
    return [(tick, e.name, e.reason) for tick, e in timeline(world, ticks, kind)]


def in_land(solid, actor, half=3, tall=5):
    x, y = int(np.floor(actor.x + 0.5)), int(np.floor(actor.y + 0.5))
    return solid[max(y - tall + 1, 0) : max(y + 1, 0), max(x - half, 0) : max(x + half + 1, 0)].any()
