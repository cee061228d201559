"""Whole ticks of a horde after a running player on AR0011SR, against one distance field of tcod."""

import statistics
import time

import numpy as np
import tcod.path

import tickfolk as tf
from bench.measure import DATA, THREADS, Row, on_threads, race

CELL = 32
ROUNDS, TICKS = 12, 300  # a minute of play; the player gets a new goal in each round
PEER = "one `tcod.path.dijkstra2d` field"


def measure(grid: tf.Grid, count: int, rounds: int) -> list[Row]:
    random = np.random.default_rng(1)
    cost = (~grid.blocked).astype(np.int8)

    def field(x: float, y: float) -> np.ndarray:
        distance = tcod.path.maxarray(cost.shape, np.int32)
        distance[int(y // CELL), int(x // CELL)] = 0
        return tcod.path.dijkstra2d(distance, cost, 2, 3, out=distance)

    middles = (np.argwhere(cost)[:, ::-1] + 0.5) * CELL
    start = middles[len(middles) // 2]
    middles = (np.argwhere(field(*start) < np.iinfo(np.int32).max)[:, ::-1] + 0.5) * CELL
    places = middles[random.integers(len(middles), size=count)] + random.uniform(-8, 8, (count, 2))
    goals = [middles[random.integers(len(middles))] for _ in range(rounds)]
    fields = []

    def play() -> list[float]:
        world, times = tf.World(grid, seed=1), []
        player = world.spawn("player", *start)
        world.spawn_many("chaser", *places.T)
        for goal in goals:
            player.go_to(*goal)
            for _ in range(TICKS):
                began = time.perf_counter()
                world.step()
                times.append(time.perf_counter() - began)
            fields.extend(race(lambda: field(player.x, player.y), rounds=3))
        return times

    rows = []
    for threads, words in THREADS.items():
        fields.clear()
        ticks, again = on_threads(threads, play)(), on_threads(threads, play)()
        # A slow tick is slow in both plays, and a pause of the machine is not.
        slowest, theirs = max(map(min, ticks[1:], again[1:])), statistics.median(fields)
        work, bar = (
            f"a tick of {count:,} chasers, {words}",
            {(10_000, 1): 4, (100_000, 2): 1}.get((count, threads)),
        )
        rows += [
            Row(work, statistics.median(ticks + again), PEER, theirs, bar),
            Row("the slowest after the first", slowest, PEER, theirs),
        ]
    return [*rows, Row("the first, which builds the graph", ticks[0])]


def run() -> list[Row]:
    if not DATA.is_dir():
        return []
    grid = tf.load_grid(DATA / "maps" / "AR0011SR.map", CELL)
    return measure(grid, 10_000, ROUNDS) + measure(grid, 100_000, 2)
