"""Every scenario row of the Moving AI maps, against any-angle optima that another program found."""

import numpy as np
import pytest
from space.oracle import walls_on
from support import real_file

from tickfolk import COMPILED
from tickfolk.core.constants import ONE
from tickfolk.formats.movingai import read_map
from tickfolk.space.navigation.navigator import Navigator
from tickfolk.space.navigation.router import Router

MAPS = "arena den312d den520d brc202d AR0011SR AR0602SR Aftershock AcrosstheCape 16room_000 maze512-8-0"

pytestmark = pytest.mark.skipif(not COMPILED, reason="too slow without the compiled kernels")


def enters_a_wall(blocked, legs):
    """Whether any leg, as whole (x0, y0, x1, y1), crosses a wall or slips between two. Uses no kernel."""
    wall = np.pad(blocked, 1, constant_values=True)
    for mirrored in (False, True):
        x0, y0, x1, y1 = legs.T[[1, 0, 3, 2]] if mirrored else legs.T
        cells = wall.T if mirrored else wall
        count = np.where(abs(x1 - x0) >= abs(y1 - y0), abs(x1 - x0), 0)
        leg = np.arange(len(legs)).repeat(count)
        step = np.arange(len(leg)) - (count.cumsum() - count)[leg]
        run, rise, way = count[leg], (y1 - y0)[leg], np.sign(x1 - x0)[leg]
        # Within each column a leg runs from `enter` to `leave`, in rows times `run`.
        x = x0[leg] + way * step
        enter = y0[leg] * run + rise * step
        low, high = np.minimum(enter, enter + rise), np.maximum(enter, enter + rise)
        first, last = (cells[row + 1, x + (way > 0)] for row in (low // run, (high - 1) // run))
        if np.where(rise == 0, first & last, first | last).any():
            return True
        y = enter // run
        diagonal = (cells[y, x] & cells[y + 1, x + 1]) | (cells[y, x + 1] & cells[y + 1, x])
        if (diagonal & (enter % run == 0) & (step > 0)).any():
            return True
    return False


@pytest.mark.parametrize(
    ("leg", "enters"),
    [
        ((0, 0, 2, 2), True),
        ((0, 1, 2, 1), True),
        ((1, 3, 2, 0), True),
        ((3, 2, 0, 3), False),
        ((2, 3, 2, 0), False),
    ],
)
def test_the_check_itself(leg, enters):
    assert enters_a_wall(np.array([[0, 1, 0], [1, 0, 0], [0, 0, 0]], bool), np.array([leg])) == enters


@pytest.mark.parametrize("name", MAPS.split())
def test_every_row_is_optimal_and_clear_of_walls(name):
    grid = read_map(real_file(f"maps/{name}.map"), cell=1)
    rows = np.loadtxt(real_file(f"maps/{name}.map.scen"), int, skiprows=1, usecols=(4, 5, 6, 7))
    navigator = Navigator(grid)
    searcher = Router(walls_on(grid), 0)
    paths = navigator.paths(rows[:, :2], rows[:, 2:])
    for row, path in zip(rows[::20].tolist(), paths[::20], strict=True):
        count = searcher.route(*(value * ONE for value in row))
        assert list(searcher.points[: 2 * count]) == ([] if path is None else [*path.ravel() * ONE])

    lengths = [-1 if path is None else np.hypot(*np.diff(path, axis=0).T).sum() for path in paths]
    assert lengths == pytest.approx(np.loadtxt(real_file(f"maps/{name}.anyangle.txt")), abs=1e-3)
    assert all(path is None or [*path[0], *path[-1]] == [*row] for path, row in zip(paths, rows, strict=True))
    legs = np.concatenate([np.hstack([path[:-1], path[1:]]) for path in paths if path is not None])
    assert (legs == legs.round()).all()
    assert not enters_a_wall(grid.blocked, np.unique(legs.astype(int), axis=0))


@pytest.mark.parametrize(("name", "radius"), [("AR0011SR", 7), ("den520d", 16), ("brc202d", 20.3)])
def test_the_field_and_the_labels_agree_for_bodies(name, radius):
    grid, rng = read_map(real_file(f"maps/{name}.map")), np.random.default_rng(1)
    points = (rng.choice(np.argwhere(~grid.blocked), 1000)[:, ::-1] + rng.random((1000, 2))) * grid.cell
    navigator = Navigator(grid, radius)
    navigator.prepare()
    for goal in points[:5]:
        second = [[np.nan] * 2 if path is None else path[1] for path in navigator.paths(points, goal)]
        np.testing.assert_allclose(navigator.next_points(points, goal), second, rtol=0, atol=1e-5)
