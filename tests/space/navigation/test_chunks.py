"""The router of weighted, layered, noisy and changing maps."""

import heapq
import itertools
import math
import os
import random
from collections import defaultdict

import numpy as np
import pytest
from space.oracle import walls_on

import tickfolk as tf
from tickfolk.core.constants import ONE
from tickfolk.space import constants as space
from tickfolk.space.grid.cells import Cells
from tickfolk.space.grid.speeds import GroundSpeeds
from tickfolk.space.grid.walls import Walls
from tickfolk.space.navigation.planner import Planner
from tickfolk.space.navigation.router import Router

SEEDS = range(int(os.environ.get("TICKFOLK_SEEDS", 12 if tf.COMPILED else 1)))
CELL = 32


def patches(rng, shape, values, count):
    """Random rectangles, thin and thick."""
    array = np.full(shape, values[0])
    for _ in range(count):
        row, column = rng.integers(shape[0]), rng.integers(shape[1])
        array[row : row + rng.choice([1, 2, 4, 12]), column : column + rng.choice([1, 2, 4, 12])] = (
            rng.choice(values)
        )
    return array


def weighted_grid(rng, shape):
    speeds = [
        rng.uniform(0.2, 2, shape),
        rng.uniform(0.9, 1.1, shape),
        rng.choice([0.4, 1, 2], shape),
        patches(rng, shape, [1.0, 0.3, 0.1, 1.5, 3], 14),
    ][rng.integers(4)]
    return tf.Grid(rng.random(shape) < rng.choice([0, 0.05, 0.2]), CELL).replace(speeds=speeds)


def layered_grid(rng, shape):
    heights = patches(rng, shape, [0, 2, 4, 4, 6], 14)
    bridges = patches(rng, shape, [False, True], 12) & (heights < 4)
    land = rng.choice([0, 1, 2], shape, p=[0.92, 0.04, 0.04])
    return tf.Grid(land, CELL).replace(land=land, heights=heights, bridges=bridges)


def free_points(rng, walls, radius, count):
    points = (rng.random((20 * count, 2)) * (walls.columns, walls.rows) * walls.cell).astype(int).tolist()
    return [tuple(point) for point in points if walls.fits(*point, radius)][:count]


def brute_force(grid, radius, points, parts=8):
    """Seconds at speed 1 from the first point to each, by Dijkstra over many points round each cell."""
    views, cell = [walls_on(grid), walls_on(grid, space.BENEATH)], CELL * ONE
    marks = sorted({*range(0, cell + 1, cell // parts), radius % cell, -radius % cell})
    corners = itertools.product({radius % cell, -radius % cell}, repeat=2)
    spots = [*((a, b) for a in marks for b in marks if {a, b} & {0, cell}), *corners]
    cells_of = defaultdict(list)
    for row, column in np.ndindex(grid.land.shape):
        own = [(column * cell + x, row * cell + y) for x, y in spots]
        own += [(x, y) for x, y in points if (y // cell, x // cell) == (row, column)]
        own = [point for point in own if any(view.fits(*point, radius) for view in views)]
        for point in own:
            cells_of[point].append((own, grid.speeds[row, column] * ONE))
    best, waiting = {(points[0], False): 0}, [(0, points[0], False)]
    while waiting:
        time, point, beneath = heapq.heappop(waiting)
        for others, speed in cells_of[point] if time == best[point, beneath] else ():
            for other in others:
                total = time + math.dist(point, other) / speed
                if views[beneath].passable(*point, *other, radius):
                    key = other, bool(views[beneath].beneath)
                    if total < best.get(key, math.inf):
                        best[key] = total
                        heapq.heappush(waiting, (total, *key))
    return [best.get((point, False), best.get((point, True))) for point in points]


def time_along(grid, path):
    """By sampling, as a walker would feel it."""
    total = 0
    for a, b in itertools.pairwise(path):
        xs, ys = (a + (b - a) * (np.arange(2000)[:, None] + 0.5) / 2000).T // CELL
        total += math.dist(a, b) * (1 / grid.speeds[ys.astype(int), xs.astype(int)]).mean()
    return total


def can_be_walked(grid, radius, path):
    walls = walls_on(grid)
    for a, b in itertools.pairwise(np.rint(path * ONE).astype(int).tolist()):
        if not walls.passable(*a, *b, radius):
            return False
        walls = Walls(walls.cells, space.BENEATH * walls.beneath)
    return True


@pytest.mark.parametrize("make", [weighted_grid, layered_grid])
@pytest.mark.parametrize("seed", SEEDS)
def test_routes_are_within_3_percent_of_brute_force(seed, make):
    rng = np.random.default_rng(seed)
    grid, radius = make(rng, (7, 20)), int(rng.choice([0.01, 3, 8, 13, 16, 21]) * ONE)
    navigator, points = tf.Navigator(grid, radius / ONE), free_points(rng, walls_on(grid), radius, 12)
    for goal, best in zip(points, brute_force(grid, radius, points) if points else (), strict=True):
        path = navigator.path(np.divide(points[0], ONE), np.divide(goal, ONE))
        assert (path is None) == (best is None)
        if path is not None:
            assert can_be_walked(grid, radius, path)
            assert time_along(grid, path) <= 1.03 * best


def chunk_router(cells, radius, own=False):
    return Planner(cells, GroundSpeeds(cells.grid)).chunked(0, radius, own)


def route(router, start, goal, radius, most=0):
    count = router.route(*start, 0, *goal, 0, radius, most)
    return np.reshape(router.line.points[: 2 * count], (-1, 2)).tolist()


def length(points):
    return sum(itertools.starmap(math.dist, itertools.pairwise(points)))


@pytest.mark.parametrize("seed", SEEDS)
def test_routes_on_even_ground_are_within_3_percent_of_the_exact_ones(seed):
    rng, shape = np.random.default_rng(seed), (50, 70) if tf.COMPILED else (9, 20)
    blocked = (rng.random(shape) < rng.choice([0.01, 0.1, 0.3])) | patches(rng, shape, [False, True], 40)
    cells, radius = Cells(tf.Grid(blocked, rng.choice([32, 7.3]))), int(rng.uniform(0.01, 18) * ONE)
    exact, chunked = Router(Walls(cells), radius), chunk_router(cells, radius, True)
    for start, goal in itertools.combinations(
        free_points(rng, exact.walls, radius, 20 if tf.COMPILED else 4), 2
    ):
        count, found = exact.route(*start, *goal), route(chunked, start, goal, radius)
        assert bool(found) == bool(count)
        assert length(found) <= 1.03 * length(np.reshape(exact.points[: 2 * count], (-1, 2)))
        assert all(exact.walls.passable(*a, *b, radius) for a, b in itertools.pairwise(found))


@pytest.mark.parametrize("make", [weighted_grid, layered_grid])
@pytest.mark.parametrize("seed", SEEDS)
def test_answers_depend_on_the_present_walls_alone(seed, make):
    rng = np.random.default_rng(seed)
    grid, radius = make(rng, (20, 90) if tf.COMPILED else (4, 18)), int(rng.choice([0, 5, 16, 21]) * ONE)
    cells = Cells(grid)
    used, moments = chunk_router(cells, radius), [b""]
    used.warm(rng.integers(12))
    for _ in range(6):
        for _ in range(rng.choice([1, 1, 3, 40])):
            cells.set_shut(rng.integers(grid.columns), rng.integers(grid.rows), rng.random() < 0.6)
        moments.append(cells.changes())
        if rng.random() < 0.3:
            cells.restore(random.Random(seed).choice(moments))
        fresh = Cells(grid)
        fresh.restore(cells.changes())
        goals, starts = (free_points(rng, Walls(cells), radius, count) for count in (2, 40))
        for goal, most in itertools.product(goals, (0, 4)):
            found = [route(used, start, goal, radius, most) for start in starts]
            other = chunk_router(fresh, radius)
            assert found[::-8] == [route(other, start, goal, radius, most) for start in starts[::-8]]


def test_more_edits_than_are_remembered():
    cells = Cells(tf.Grid(np.zeros((3, 40), bool)))
    router, ends = chunk_router(cells, ONE), ((ONE, ONE), (1200 * ONE, ONE), ONE)
    cells.set_shut(20, 0, True)
    assert len(route(router, *ends)) == 4
    for row in (1, 2):
        cells.set_shut(20, row, True)
    for turn in range(space.JOURNAL + 2):
        cells.set_shut(39, 2, turn % 2 == 0)
    assert route(router, *ends) == []
    cells.set_shut(20, 2, False)
    assert len(route(router, *ends)) == 4
