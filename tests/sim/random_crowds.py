"""Seeded levels, crowds, orders and edits, and how long each walker then takes."""

import itertools
import math
from contextlib import suppress

import numpy as np
from space.navigation.test_chunks import patches

import tickfolk as tf

SHAPE, CELL, RATE = (20, 30), 32, 60
EDIT_TICKS = 180


def walker(radius, speed=100, **keys):
    name = "_".join(map(str, ("unit", radius, speed, *keys)))
    return tf.make_kind(name, {"radius": radius, "speed": speed, "states": {"stand": {}}, **keys})


BODIES = [
    *(
        walker(4, 120),
        walker(8),
        walker(8),
        walker(12, 80),
        walker(16),
        walker(22, 70),
        walker(7, tick_rate=25),
    ),
    *(
        walker(10, drives=True, turn_speed=180),
        walker(8, crosses=["water"]),
        walker(6, crosses=["water", "wall"]),
    ),
]
HOUSE = walker(16, blocks=True)


def level(rng):
    land = np.where(rng.random(SHAPE) < rng.choice([0, 0.03, 0.1]), 1, patches(rng, SHAPE, [0, 0, 1, 2], 12))
    if rng.random() < 0.6:
        land[:, 14 : 14 + rng.integers(1, 5)] = 1
        land[(row := rng.integers(18)) : row + rng.integers(1, 3), 13:20] = 0
    grid = tf.Grid(land, CELL).replace(land=land)
    if rng.random() < 0.5:
        grid = grid.replace(speeds=patches(rng, SHAPE, [1.0, 0.5, 2], 12))
    if rng.random() < 0.4:
        heights = patches(rng, SHAPE, [0, 2, 4], 10)
        grid = grid.replace(heights=heights, bridges=patches(rng, SHAPE, [False, True], 8) & (heights == 0))
    return grid


def spot(rng):
    return tuple((rng.random(2) * SHAPE[::-1] * CELL).tolist())


def squad(world, rng):
    """Of one to three sorts, round a spot."""
    middle, sorts, ids = spot(rng), rng.choice(len(BODIES), rng.integers(1, 4)), []
    for _ in range(rng.choice([1, 8, 25])):
        with suppress(tf.TickfolkError):
            ids.append(world.spawn(BODIES[rng.choice(sorts)], *(middle + rng.normal(0, 40, 2))).id)
    return world.actors()[np.isin(world.actors().id, ids)]


def edit(world, rng):
    column, row = rng.integers(SHAPE[1]), rng.integers(SHAPE[0])
    with suppress(tf.TickfolkError):
        [
            lambda: world.shut(column, row),
            lambda: world.open(column, row),
            lambda: world.spawn(HOUSE, (column + 0.5) * CELL, (row + 0.5) * CELL),
            lambda: world.actors(HOUSE.name)[:1].remove(),
        ][rng.integers(4)]()


def begin(seed):
    """A world in which all orders have been given. Some squads stay idle."""
    rng = np.random.default_rng(seed)
    world, ordered = tf.World(level(rng), RATE, seed), []
    for group in [squad(world, rng) for _ in range(6)]:
        if rng.random() < 0.75:
            group.go_to(*spot(rng), formation=rng.random() < 0.5, nearest=rng.random() < 0.5)
            ordered += group
    return world, ordered, rng


def edits(world, rng):
    """A tick of the time in which the map changes."""
    if rng.random() < 0.05:
        edit(world, rng)
    return world.step()


def seconds_alone(world, actor):
    """What is left of its route would take, with nobody in the way. None if it has no route."""
    points = np.array([(actor.x, actor.y), *actor.route])
    kind = next(kind._definition for kind in BODIES if kind.name == actor.kind)
    total = 0
    for a, b in itertools.pairwise(points):
        xs, ys = (np.linspace(a, b, 50).T // CELL).astype(int)
        pace = 1 if len(kind.crosses) == 2 else np.mean(1 / world.space.speeds[ys, xs])
        total += math.dist(a, b) * pace / kind.speed
    return total if len(points) > 1 else None


def journeys(seed, longest=120):
    """For each who still has a route when the edits end: the actor, its seconds alone, and those that it took."""
    world, ordered, rng = begin(seed)
    done = {event.actor for _ in range(EDIT_TICKS) for event in edits(world, rng) if event.name == "arrive"}
    done |= {event.actor for _ in range(RATE) for event in world.step() if event.name == "arrive"}
    alone = {actor: time for actor in ordered if actor not in done and (time := seconds_alone(world, actor))}
    took = {}
    for tick in range(1, longest * RATE):
        took |= {e.actor: tick / RATE for e in world.step() if e.name == "arrive" and e.actor in alone}
        if len(took) == len(alone):
            break
    return world, [(actor, time, took.get(actor, math.inf)) for actor, time in alone.items()]
