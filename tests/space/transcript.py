"""The answers of every kernel to seeded questions, at sizes where 64 bits could overflow."""

import random

import numpy as np
from space.oracle import random_grid, random_point, random_radius, walls_on

from tickfolk.core.constants import ONE
from tickfolk.space.grid.grid import Grid
from tickfolk.space.navigation.navigator import Navigator
from tickfolk.space.navigation.waypoints import Waypoints


def transcript():
    rng = random.Random(1)
    largest = Grid(np.random.default_rng(1).random((128, 128)) < 0.002, 1024)
    return [answers(rng, grid) for grid in [largest, *(random_grid(rng, "###~+", 14) for _ in range(12))]]


def answers(rng, grid):
    walls = walls_on(grid)
    radius = random_radius(rng, walls.cell)
    ends = [random_point(rng, walls, radius) for _ in range(24)]
    found = []
    for a, b in zip(ends, ends[::-1], strict=True):
        far = [rng.randint(-1_000_000 * ONE, 1_000_000 * ONE) for _ in "xy"]
        found += [walls.passable(*a, *b, radius), walls.sees(*a, *b), walls.ray(*a, *far)]
        found += [walls.move_and_slide(*a, *far, radius), walls.nearest_fit(*a, radius, walls.cell)]
    points = (np.array(ends) + 0.5) / ONE
    walker = Navigator(grid, radius / ONE, Waypoints(points, *[grid.width / 2] * 3))
    for row, column in np.argwhere(grid.land == 3)[::2].tolist():
        walker.open(column, row)
    for _ in range(2):
        found += [None if path is None else path.tolist() for path in walker.paths(points, points[::-1])]
        walker.prepare()
    found += [walker.route(walker.start_node(point), walker.target_node(points[0])) for point in points]
    return [*found, walker.next_points(points, points[0]).tolist()]
