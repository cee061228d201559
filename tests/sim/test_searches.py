"""The spatial index and its shortcuts, against looking at everyone. TICKFOLK_SEEDS=N tries the first N seeds."""

import math
import os

import numpy as np
import pytest
from sim.arenas import kind
from sim.random_games import TICKS, accepted, game_of, step

import tickfolk as tf
from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.sim import constants as sim

SEEDS = range(int(os.environ.get("TICKFOLK_SEEDS", 6)))
MANY = 300 if tf.COMPILED else 90
WATCHER = kind("watcher", {"when": [{"sees": "enemy", "touched": "anyone", "go": "b"}]}, radius=3, height=6)


def who(world, name):
    compiler = world._simulation.compiler
    return compiler.symbols.who(name, compiler.name)


def everyone(world):
    return world.actors()._live().tolist()


def best(world, measures):
    """Of (measure, slot), by the least and then the lowest id."""
    serial = world._simulation.actors.serial
    return min(measures, key=lambda pair: (pair[0], serial[pair[1]]), default=(0, core.NONE))[1]


def obstructed(seed):
    """Two armies with walls, trees or hills between and among them."""
    rng = np.random.default_rng(seed)
    if seed % 3 == 2:
        xs, ys = np.arange(960), np.arange(640)[:, None]
        solid = (ys > 620 - 6 * np.maximum(100 - abs(xs - 480), 0)) & (abs(ys - rng.uniform(100, 500)) > 4)
        space = tf.Terrain(solid | (rng.random((40, 60)) < 0.03).repeat(16, 0).repeat(16, 1))
    else:
        cell = (32, 24)[seed // 3 % 2]
        blocked = rng.random((640 // cell + 1, 960 // cell)) < (0.01, 0.2)[seed % 3]
        blocked[:, 480 // cell] |= rng.random(len(blocked)) < 0.9
        space = tf.Grid(blocked, cell)
    world = tf.World(space)
    for _ in range(MANY):
        x, y = rng.uniform(0, (960, 640)).round(rng.choice([-1, 2]))
        accepted(lambda x=x, y=y: world.spawn(WATCHER, x, y, rng.uniform(0, 360), team="ab"[int(x > 480)]))
    return world


@pytest.mark.parametrize("seed", SEEDS)
def test_shadows_hide_nobody_who_can_be_seen(seed):
    world = obstructed(seed)
    actors, senses, enemy = world._simulation.actors, world._simulation.ctx.senses, who(world, "enemy")
    search = world._simulation.ctx.search
    found = set()
    for slot in sorted(everyone(world), key=lambda slot: actors.team[slot]):
        half_cone = (core.HALF_TURN, 40 * core.ONE, 130 * core.ONE)[slot % 3]
        seen = [
            (actors.distance(slot, other), other)
            for other in everyone(world)
            if actors.team[other] != actors.team[slot] and senses.in_sight(slot, other, half_cone)
        ]
        assert search.nearest(slot, enemy, 0, sim.ANY_DISTANCE, half_cone) == best(world, seen), slot
        found.add((bool(seen), search.shadows.cast.used > 0 and search.unseen > 2))
    assert {seen for seen, _ in found} == {True, False} and any(shadowed for _, shadowed in found)


@pytest.mark.parametrize("seed", SEEDS)
def test_searches_in_piles_are_exact(seed):
    rng, world = np.random.default_rng(seed), tf.World(tf.Grid(np.zeros((20, 20), bool)))
    big = kind("big", {"move": "wander"}, radius=9, speed=70)
    for sort, spread in ((WATCHER, 0), (big, 0), (WATCHER, 4), (big, 30)):
        at = 300 + rng.choice([0, 5]) + rng.uniform(-spread, spread, (2, MANY // 4)).round(seed % 3)
        world.spawn_many(sort, *at, team="a")
    world.actors()[::7].remove()
    world.spawn_many(
        WATCHER, np.full(40, 300), 300, team="a"
    )  # in the freed slots, so ids and slots disagree
    for _ in range(seed % 2):
        world.step()
    actors, senses, anyone = world._simulation.actors, world._simulation.ctx.senses, who(world, "anyone")
    search = world._simulation.ctx.search
    slots, within = everyone(world), 3 * core.ONE
    for slot in slots:
        others = [(actors.distance(slot, other), other) for other in slots if other != slot]
        assert search.nearest(slot, anyone, 0, sim.ANY_DISTANCE, core.NONE) == best(world, others)
        assert search.count(slot, anyone, within) == sum(distance <= within for distance, _ in others)
    for slot in slots:
        touched = [
            (senses.gap(slot, other), other)
            for other in slots
            if other != slot
            and (senses.gap(slot, other) <= core.ONE or senses.met(slot, other, core.ONE) > 0)
        ]
        assert search.touching(slot, anyone) == best(world, touched)
    assert search.piles.is_known()


def entries(world):
    """What the index holds of each actor, found as a search would."""
    index = world._simulation.ctx.index
    index.want(sim.ANYONE, core.NONE, 0)
    far, fields = sim.ANY_DISTANCE, range(0, sim.NODE_WIDTH * sim.FAN_OUT, sim.FAN_OUT)
    found = map(index.found, range(index.gather(-far, -far, far, far, sim.MAX_ACTORS)))
    return sorted([index.tree.get(entry, field) for field in fields] for entry in found)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_index_that_is_patched_after_each_command_holds_what_a_new_one_would(seed):
    game = game_of(seed)
    world, unasked = game.start(), game.start()
    for _ in range(TICKS // 2):
        entries(world)
        for command in game.commands(world):
            accepted(command)
            patched = entries(world)
            world._simulation.ctx.index.invalidate(sim.FORGOTTEN)
            assert patched == entries(world), command
        step(world), game.play(unasked)
    assert world.hash() == unasked.hash()


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_near_is_right_between_any_number_of_spawns_moves_and_removals(seed):
    rng, world, alive = np.random.default_rng(seed), tf.World(tf.Grid(np.zeros((40, 40), bool))), {}
    for _ in range(3 * MANY):
        (x, y), radius, what = rng.uniform(20, 1260, 2).round(), rng.choice([50, 400]), rng.random()
        if what < 0.55 or not alive:
            alive[world.spawn(WATCHER, x, y)] = x, y
        elif what < 0.8:
            (actor := list(alive)[rng.integers(len(alive))]).place(x, y)
            alive[actor] = x, y
        else:
            (actor := list(alive)[rng.integers(len(alive))]).remove()
            del alive[actor]
        near = sorted((math.dist(at, (y, x)), one.id) for one, at in alive.items())
        assert world.near(y, x, radius).id.tolist() == [id for distance, id in near if distance <= radius]


def test_a_square_root_is_exact_on_both_sides_of_where_floats_are():
    for root in (2**26 - 1, 2**26, 2**26 + 1, 94_906_266, 2**31 - 1):
        assert [fixed.isqrt(root * root + more) for more in (-1, 0, 1)] == [root - 1, root, root]
