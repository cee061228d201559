import math
import random

import numpy as np
import pytest
from space.oracle import Oracle, random_grid, random_point, random_radius, walls_on

from tickfolk import TickfolkError
from tickfolk.core.constants import NONE, ONE
from tickfolk.space.grid.grid import Grid


def walls_of(text, cell=10):
    return walls_on(Grid.from_text(text.split(), cell))


def units(method, *values):
    return tuple(v / ONE for v in method(*(round(v * ONE) for v in values)))


def cases(seed, levels=120, each=25):
    rng = random.Random(seed)
    for _ in range(levels):
        walls = walls_on(random_grid(rng, "##~"))
        radius = random_radius(rng, walls.cell)
        for _ in range(each):
            yield walls, radius, random_point(rng, walls, radius), random_point(rng, walls, radius)


def test_bodies_agree_with_the_oracle():
    for walls, radius, a, b in cases(1):
        oracle = Oracle(walls.cells.grid.blocked, walls.cell, radius)
        assert walls.fits(*a, radius) == oracle.passable(a, a)
        assert walls.passable(*a, *b, radius) == walls.passable(*b, *a, radius) == oracle.passable(a, b)


def test_sight_agrees_with_the_oracle_and_crosses_water():
    for walls, _, a, b in cases(2):
        oracle = Oracle(walls.cells.grid.land == 1, walls.cell, 0)
        assert walls.sees(*a, *b) == walls.sees(*b, *a) == oracle.passable(a, b)
        if walls.sees(*a, *a):
            end = walls.ray(*a, *b)
            assert (end == b) == walls.sees(*a, *b)
            assert oracle.passable(end, end)


def test_a_sliding_move_ends_where_the_body_fits_and_goes_straight_if_it_can():
    for walls, radius, a, b in cases(3, levels=400):
        if walls.fits(*a, radius):
            end = walls.move_and_slide(*a, b[0] - a[0], b[1] - a[1], radius)
            assert walls.fits(*end, radius)
            assert end == b or not walls.passable(*a, *b, radius)
            assert all(min(p, q) <= v <= max(p, q) for p, q, v in zip(a, b, end, strict=True))


def test_a_sliding_move_keeps_the_tangential_part():
    walls = walls_of("..#. ..#. ..#.")
    assert units(walls.move_and_slide, 5, 5, 30, 12, 2) == (18, 17)
    assert units(walls.move_and_slide, 35, 25, -30, -12, 0) == (30, 13)


@pytest.mark.parametrize("radius", [0, 1 / ONE, 2])
@pytest.mark.parametrize("speed", [1, 10, 1_000_000])
def test_nothing_slides_between_walls_that_touch_diagonally(radius, speed):
    walls = walls_of(".# #.")
    for start, sign in ((5, 1), (15, -1)):
        x = y = start
        for _ in range(20):
            x, y = units(walls.move_and_slide, x, y, sign * speed, sign * speed, radius)
        assert walls.sees(round(x * ONE), round(y * ONE), start * ONE, start * ONE)


def test_a_door_that_shuts_on_a_body_puts_it_out_on_the_nearer_side():
    assert units(walls_of(".+.").move_and_slide, 13, 5, 4, 0, 2) == (8, 5)


def test_a_body_with_nowhere_to_go_stays():
    assert units(walls_of("### ### ###").move_and_slide, 15, 15, 4, 0, 2) == (15, 15)


def test_a_ray_stops_on_the_face_of_the_wall():
    walls = walls_of(".~#. ..#.")
    assert units(walls.ray, 0, 0, 40, 10) == (20, 5)
    assert units(walls.ray, 0, 0, 1_000_000, 250_000) == (20, 5)
    assert units(walls.ray, 25, 5, 35, 5) == (25, 5)


def test_lines_are_exact_across_the_largest_grid():
    blocked = np.zeros((128, 128), bool)
    blocked[63, 64] = True
    walls, side = walls_on(Grid(blocked, 1024)), 131_072 * ONE
    assert walls.sees(0, 0, side, side)
    assert not walls.sees(1, 0, side, side)
    assert walls.passable(ONE, 3 * ONE, side - 3 * ONE, side - ONE, ONE)
    assert not walls.passable(ONE + 1, 3 * ONE, side - 3 * ONE, side - ONE, ONE)


def test_nearest_fit_is_the_nearest():
    for walls, radius, a, _ in cases(4, levels=40, each=5):
        lines = [k * walls.cell + side * radius for k in range(9) for side in (-1, 1)]
        fits = [(x, y) for x in [*lines, a[0]] for y in [*lines, a[1]] if walls.fits(x, y, radius)]
        best = min((math.dist(a, place) for place in fits), default=math.inf)
        found = walls.nearest_fit(*a, radius, 2 * walls.cell + 7)
        if best > 2 * walls.cell + 8:
            assert found == (NONE, NONE)
        else:
            assert walls.fits(*found, radius)
            assert math.dist(a, found) == pytest.approx(best, abs=1)


def test_equal_walls_give_equal_changes():
    first, second = walls_of(".+#~"), walls_of(".+#~")
    for column, shut in [(3, True), (0, True), (1, False), (3, False), (9, True)]:
        first.cells.set_shut(column, 0, shut)
    second.cells.set_shut(2, 0, False)
    second.cells.restore(first.cells.changes())
    assert second.cells.changes() == first.cells.changes()
    assert [second.is_shut(column, 0) for column in range(4)] == [True, False, True, False]
    assert second.blocked().tolist() == [[True, False, True, True]]
    second.cells.restore(b"")
    assert second.cells.changes() == b""


@pytest.mark.parametrize("changes", [b"\0", b"\4\0\0\0"])
def test_changes_of_another_level_are_refused(changes):
    with pytest.raises(TickfolkError, match="do not suit"):
        walls_of("....").cells.restore(changes)
