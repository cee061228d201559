"""Maps that change, noisy maps and many sizes of body. The peer is one distance field of tcod over the same map."""

import time
from collections.abc import Callable

import numpy as np
import tcod.path

import tickfolk as tf
from bench.measure import DATA, Row, race

CELL = 32
PEER = "one `tcod.path.dijkstra2d` field"
PLAYS = 3


def seconds(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def forest(size: int, share: float) -> np.ndarray:
    return np.random.default_rng(1).random((size, size)) < share


def spots(blocked: np.ndarray, count: int, seed: int) -> np.ndarray:
    """The xs and the ys of the middles of clear cells."""
    cells = np.argwhere(~blocked)[:, ::-1]
    return (cells[np.random.default_rng(seed).integers(len(cells), size=count)].T + 0.5) * CELL


def walker(radius: float = 8) -> tf.Kind:
    return tf.make_kind(f"walker{radius}", {"speed": 100, "radius": radius, "states": {"stand": {}}})


def field(blocked: np.ndarray) -> float:
    cost, middle = (~blocked).astype(np.int8), tuple(np.argwhere(~blocked)[(~blocked).sum() // 2])

    def fill() -> None:
        distance = tcod.path.maxarray(blocked.shape, np.int32)
        distance[middle] = 0
        tcod.path.dijkstra2d(distance, cost, 70, 99, out=distance)

    return race(fill, rounds=3)[0]


def walls_go_up(work: str, grid: tf.Grid, walkers: int, at_least: float | None) -> Row:
    """The worst of 720 ticks, with an edit before every 120th. A pause of the machine is not in every play."""
    blocked = np.array(grid.blocked)

    def play() -> list[float]:
        world, times = tf.World(grid), []
        world.spawn_many(walker(), *spots(blocked, walkers, 2)).go_to(*spots(blocked, walkers, 3))
        world.prepare()
        world.step()
        for column, row in (spots(blocked, 6, 4).T // CELL).astype(int).tolist():
            edit = seconds(lambda column=column, row=row: world.shut(column, row))
            times += [edit + seconds(world.step), *(seconds(world.step) for _ in range(119))]
        return times

    worst = np.min([play() for _ in range(PLAYS)], axis=0).max()
    return Row(
        f"the worst tick of {walkers} walkers while walls go up, {work}",
        worst,
        PEER,
        field(blocked),
        at_least,
    )


def first_second(blocked: np.ndarray) -> float:
    world = tf.World(tf.Grid(blocked))
    world.spawn("player", *spots(blocked, 1, 5)[:, 0]).control((1, 0))
    world.spawn_many("chaser", *spots(blocked, 5000, 6))
    return sum(seconds(world.step) for _ in range(60))


def first_tick(radii: int) -> float:
    blocked = forest(128, 0.05)
    world = tf.World(tf.Grid(blocked))
    for number in range(radii):
        group = world.spawn_many(walker(4 + number / 4), *spots(blocked, 300 // radii, number))
        group.go_to(*spots(blocked, 300 // radii, 99 + number))
    return seconds(world.step)


def roads_and_swamps(size: int) -> np.ndarray:
    random, speeds = np.random.default_rng(1), np.ones((size, size))
    for row, column in random.integers(size, size=(size // 4, 2)):
        speeds[row : row + 12, column : column + 12] = 0.4
    speeds[16::32] = speeds[:, 16::32] = 1.5
    return speeds


def run() -> list[Row]:
    woods, wide = tf.Grid(forest(256, 0.01)), forest(512, 0.01)
    rows = [
        walls_go_up("in a forest of 256 by 256", woods, 200, 1),
        walls_go_up(
            "in that forest with roads and swamps", woods.replace(speeds=roads_and_swamps(256)), 200, None
        ),
    ]
    if DATA.is_dir():
        rows.append(
            walls_go_up("on Aftershock", tf.load_grid(DATA / "maps" / "Aftershock.map", CELL), 500, 4)
        )
    second = min(first_second(wide) for _ in range(PLAYS))
    many, one = (min(first_tick(radii) for _ in range(PLAYS)) for radii in (30, 1))
    return [
        *rows,
        Row(
            "the first second of 5,000 chasers in a forest of 512 by 512",
            second,
            "ten such fields",
            10 * field(wide),
            1,
        ),
        Row("the first tick of 300 walkers of 30 radii", many, "four times that of one radius", 4 * one, 1),
    ]
