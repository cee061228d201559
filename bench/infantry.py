"""A tick of 10,000 soldiers, and one of 10,000 burning men, against the same kernels uncompiled."""

import json
import os
import statistics
import subprocess
import sys
import time

import numpy as np

import tickfolk as tf
from bench.measure import Row

COUNT = 10_000
SIDE = 200  # cells
CELL = 256
WARM_TICKS = 5
TIMED_TICKS = 16  # a whole leg of a burning man, or two of a soldier's looks round
ROUNDS = 3


def soldiers() -> tf.World:
    """Two armies in ranks that meet along a front. A third of the men march, and those at the front fight."""
    world = tf.World(tf.Grid(np.zeros((SIDE, SIDE), bool), CELL), 15, seed=1)
    rows, columns = np.divmod(np.arange(COUNT), 100)
    men = world.spawn_many("soldier", (columns + 50.5) * CELL, (rows + 50.5) * CELL, team="blue")
    men[columns >= 50].team = "red"
    marching = men[::3]
    marching.go_to(marching.x, marching.y + 20 * CELL)
    return world


def burning_men() -> tf.World:
    """Among ponds, one to each 12 by 12 cells."""
    land = np.zeros((SIDE, SIDE), np.uint8)
    land[::12, ::12] = 2
    world = tf.World(tf.Grid(land != 0, CELL).replace(land=land), 15, seed=1)
    cells = np.random.default_rng(1).choice(np.argwhere(land == 0), COUNT)
    world.spawn_many("burning_man", (cells[:, 1] + 0.5) * CELL, (cells[:, 0] + 0.5) * CELL)
    return world


def measure(world: tf.World) -> tuple[float, str]:
    """Seconds a tick, and the hash at the end."""
    for _ in range(WARM_TICKS):
        world.step()
    start, times = world.snapshot(), []
    for _ in range(ROUNDS):
        world.restore(start)
        began = time.perf_counter()
        for _ in range(TIMED_TICKS):
            world.step()
        times.append((time.perf_counter() - began) / TIMED_TICKS)
    return statistics.median(times), world.hash()


WORKS = {"10,000 soldiers": soldiers, "10,000 burning men": burning_men}


def run() -> list[Row]:
    rows = []
    for work, make in WORKS.items():
        ours, digest = measure(make())
        command = [sys.executable, "-m", "bench.infantry", work]
        theirs, same = json.loads(subprocess.check_output(command, env={**os.environ, "TICKFOLK_PURE": "1"}))
        assert same == digest, "the two did different work"
        rows.append(Row(f"a tick of {work}", ours, "the same kernels, uncompiled", theirs, at_least=30))
    return rows


if __name__ == "__main__":
    print(json.dumps(measure(WORKS[sys.argv[1]]())))
