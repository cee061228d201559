import math
import random
from itertools import pairwise

import numpy as np
import pytest
from space.oracle import Oracle, random_grid, random_point, random_radius, walls_on

from tickfolk import COMPILED
from tickfolk.core.constants import NONE, ONE
from tickfolk.space.navigation.router import Router

LEVELS = 40 if COMPILED else 2


def route(router, a, b):
    count = router.route(*a, *b)
    return [tuple(point) for point in np.reshape(router.points, (-1, 2))[:count].tolist()]


def length(points):
    return sum(math.dist(a, b) for a, b in pairwise(points)) / ONE


def fitting_points(rng, walls, radius, count):
    points = (random_point(rng, walls, radius) for _ in range(5 * count))
    return [point for point in points if walls.fits(*point, radius)][:count]


def flip_some(rng, walls):
    for row, column in np.argwhere(walls.cells.grid.land == 3).tolist():
        walls.cells.set_shut(column, row, rng.random() < 0.5)
    if rng.random() < 0.3:
        walls.cells.set_shut(rng.randrange(walls.columns), rng.randrange(walls.rows), rng.random() < 0.5)


@pytest.mark.parametrize("seed", range(4))
def test_routes_agree_with_the_oracle(seed):
    rng = random.Random(seed)
    for _ in range(LEVELS):
        walls = walls_on(random_grid(rng, rng.choice(["#", "##~+"]), most=7))
        radius = random_radius(rng, walls.cell)
        router = Router(walls, radius)
        for _ in range(2):
            oracle = Oracle(walls.blocked(), walls.cell, radius)
            points = fitting_points(rng, walls, radius, 7)
            for start, best in zip(
                points, oracle.distances(points[0], points) if points else [], strict=True
            ):
                found = route(router, start, points[0])
                assert bool(found) == (best is not None)
                if found:
                    assert (found[0], found[-1]) == (start, points[0])
                    assert length(found) == pytest.approx(best, abs=1e-3)
                    assert all(oracle.passable(a, b) for a, b in pairwise(found))
            flip_some(rng, walls)


@pytest.mark.parametrize("seed", range(4))
def test_answers_depend_on_the_present_walls_alone(seed):
    rng = random.Random(seed)
    for _ in range(LEVELS):
        walls = walls_on(random_grid(rng, rng.choice(["#", "###+"]), most=24))
        radius = random_radius(rng, walls.cell)
        used = Router(walls, radius)
        for _ in range(3):
            restored = walls_on(walls.cells.grid)
            restored.cells.restore(walls.cells.changes())
            labelled, tableless = Router(restored, radius), Router(restored, radius, rng.choice([0, 3000]))
            labelled.prepare()
            for goal in fitting_points(rng, walls, radius, 3):
                used.aim_field(*goal)
                tableless.aim_field(*goal)
                for start in (random_point(rng, walls, radius) for _ in range(10)):
                    found = route(used, start, goal)
                    assert found == route(labelled, start, goal) == route(tableless, start, goal)
                    leg = found[1] if found else (NONE, NONE)
                    assert leg == used.field_leg(*start) == tableless.field_leg(*start)
                    assert not found or (used.then_x, used.then_y) == found[:3][-1]
                    assert all(walls.passable(*a, *b, radius) for a, b in pairwise(found))
            flip_some(rng, walls)
