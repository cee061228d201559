"""Snapshots against ticks, and memory over a million ticks of spawning and dying."""

import gc
import resource

import numpy as np

import tickfolk as tf
from bench.measure import Row, race

MILLION_TICKS = 1_000_000


def rewinding(demo: str) -> Row:
    world = tf.load_scene(demo).world
    for _ in range(240):
        world.step()
    ours, tick = race(lambda: world.restore(world.snapshot()), world.step, calls=40)
    return Row(f"a snapshot and restore of `{demo}`'s 10,000", ours, "two of their ticks", 2 * tick, 1)


def resident_megabytes() -> float:
    gc.collect()
    with open("/proc/self/statm") as status:
        return int(status.read().split()[1]) * resource.getpagesize() / 1e6


def growth() -> Row:
    """A gun fires in every third tick, and each shot spawns an explosion as it dies."""
    states = {"a": {"move": "shoot", "shot": "rocket", "reload": "50ms"}}
    world = tf.World(tf.Grid(np.zeros((9, 9), bool)))
    world.spawn(tf.make_kind("gun", {"targets": "chaser", "states": states}), 40, 40)
    sizes = []
    for tick in range(MILLION_TICKS):
        if tick % 50 == 0 and not len(world.actors("chaser")):
            world.spawn("chaser", 200, 200)
        world.step()
        if tick in (MILLION_TICKS // 100, MILLION_TICKS - 1):
            sizes.append(resident_megabytes())
    return Row(
        "memory gained over a million ticks of spawning and dying", sizes[1] - sizes[0], at_most=1, unit="MB"
    )


def run() -> list[Row]:
    return [rewinding("crowd"), rewinding("horde"), growth()]
