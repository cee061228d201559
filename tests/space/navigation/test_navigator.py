import math
from fractions import Fraction

import numpy as np
import pytest
from support import run_python

from tickfolk import COMPILED, TickfolkError
from tickfolk.space.grid.grid import Grid
from tickfolk.space.navigation.navigator import Navigator


def navigator(text, radius=0, **options):
    return Navigator(Grid.from_text(text.split(), cell=10), radius, **options)


def length(path):
    return np.hypot(*np.diff(path, axis=0).T).sum()


def test_a_path_keeps_the_radius_from_every_corner():
    path = navigator(".#. .#. ...", 2).path((5, 5), (25, 5))
    assert path.tolist() == [[5, 5], [8, 22], [22, 22], [25, 5]]


def test_the_ends_come_back_as_given():
    walker = navigator("..")
    assert walker.path((0.1, 0.2), np.array([15.3, 1 / 3])).tolist() == [[0.1, 0.2], [15.3, 1 / 3]]
    assert walker.path([np.float32(1.5), Fraction(1, 2)], (1.5, 0.5)).tolist() == [[1.5, 0.5]] * 2


def test_each_path_is_the_callers_own():
    walker = navigator("..")
    first = walker.path((1, 1), (2, 2))
    walker.path((3, 3), (4, 4))[:] = 0
    assert first.tolist() == [[1, 1], [2, 2]]


def test_a_path_may_have_hundreds_of_bends():
    path = navigator("... ##. ... .## " * 100).path((5, 5), (5, 3995))
    assert len(path) == 400
    assert (np.diff(path[:, 1]) > 0).all()


def test_a_corridor_as_wide_as_the_body_is_passable_and_no_narrower():
    level = "..#.. ..... ..#.."
    assert navigator(level, 5).path((5, 5), (45, 25)).tolist() == [[5, 5], [15, 15], [35, 15], [45, 25]]
    assert navigator(level, 5.0001).path((6, 6), (44, 24)) is None


def test_no_path_cuts_between_walls_that_touch_diagonally():
    assert navigator(".# #.").path((5, 5), (15, 15)) is None


def test_an_end_within_the_margin_moves_to_where_the_body_fits():
    assert navigator("...# ...#", 4).path((0, 0), (29, 10)).tolist() == [[4, 4], [26, 10]]


def test_an_end_never_moves_through_a_wall():
    walker = Navigator(Grid.from_text([".#" + "." * 20] * 20, cell=1), 5)
    assert walker.path((15, 10), (0.9, 10)) is None


@pytest.mark.parametrize("goal", [(35, 5), (-50, 5), (5, 1_000_000)])
def test_an_end_deep_in_a_wall_or_off_the_map_has_no_path(goal):
    assert navigator("..###", 2).path((5, 5), goal) is None
    assert navigator("..###", 2).path(goal, (5, 5)) is None


@pytest.mark.parametrize(("level", "radius"), [("## ##", 0), (".. ..", 11), ("..", 100_000), ("++", 3)])
def test_a_level_with_no_room_has_no_paths(level, radius):
    walker = navigator(level, radius)
    walker.prepare()
    assert walker.path((5, 5), (15, 5)) is None
    assert np.isnan(walker.next_points([(5, 5)], (15, 5))).all()


def test_water_stops_paths_but_not_sight():
    walker = navigator(".~.")
    assert walker.sees((5, 5), (25, 5))
    assert walker.path((5, 5), (25, 5)) is None


@pytest.mark.parametrize("gap", "+#")
def test_cells_open_and_shut_for_one_navigator_alone(gap):
    walker = navigator(f".{gap}. .#. ...", 2)
    other = Navigator(walker.grid, 2)
    walker.prepare()
    way_round = walker.path((5, 5), (25, 5))
    walker.open(1, 0)
    assert (walker.is_shut(1, 0), other.is_shut(1, 0)) == (False, True)
    assert walker.sees((5, 5), (25, 5))
    assert len(walker.path((5, 5), (25, 5))) == 2
    walker.shut(1, 0)
    assert np.array_equal(walker.path((5, 5), (25, 5)), way_round)
    walker.shut(1, 2)
    assert walker.path((5, 5), (25, 5)) is None


def test_paths_takes_pairs_or_one_end_for_all():
    walker = navigator("..#.")
    near, cut_off = walker.paths([(1, 1), (2, 2)], [(15, 5), (35, 5)])
    assert (near.tolist(), cut_off) == ([[1, 1], [15, 5]], None)
    assert [path[-1].tolist() for path in walker.paths([(1, 1), (2, 2)], (3, 3))] == [[3, 3]] * 2
    assert walker.paths([], (3, 3)) == []


def test_next_points_gives_each_chaser_its_next_bend():
    walker = navigator(".#.#. .#.#. ...#.", 2)
    points = walker.next_points([(5, 5), (8, 22), (22, 22), (45, 5)], (25, 5))
    assert np.array_equal(points, [[8, 22], [22, 22], [25, 5], [np.nan] * 2], equal_nan=True)
    assert walker.next_points([], (25, 5)).shape == (0, 2)


def test_the_route_left_to_a_still_target_never_grows():
    rng = np.random.default_rng(1)
    blocked = rng.random((20, 20)) < 0.2
    blocked[:2, :2] = blocked[-2:, -2:] = False
    walker, here, goal = Navigator(Grid(blocked, 10), 3), np.array([5.0, 5.0]), (195, 195)
    left = length(walker.path(here, goal))
    while left > 0:
        leg = walker.next_points([here], goal)[0] - here
        step = min(1.7, math.hypot(*leg))
        here += leg * step / math.hypot(*leg)
        before, left = left, round(length(walker.path(here, goal)), 6)
        assert left == pytest.approx(before - step, abs=1e-3)


def test_routes_are_exact_across_the_largest_grid():
    blocked = np.zeros((128, 128), bool)
    blocked[1:, 64] = True
    walker = Navigator(Grid(blocked, 1024), 100)
    expected = [[100, 130_000], [65_436, 924], [66_660, 924], [130_900, 130_900]]
    assert walker.path(expected[0], expected[-1]).tolist() == expected
    walker.prepare()
    assert walker.path(expected[0], expected[-1]).tolist() == expected


@pytest.mark.parametrize("memory_mb", [0, 0.5, 1.5])
def test_a_level_too_intricate_for_the_memory_gives_the_same_paths(memory_mb):
    rng = np.random.default_rng(2)
    grid, ends = Grid(rng.random((40, 40)) < 0.15, 1), rng.uniform(0, 40, (2, 20, 2))
    roomy, tight = Navigator(grid), Navigator(grid, memory_mb=memory_mb)
    tight.prepare()
    assert all(map(np.array_equal, roomy.paths(*ends), tight.paths(*ends)))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda n: n.path((1, math.nan), (1, 1)), "y of start is nan"),
        (lambda n: n.path((1, 1), (1e300, 1)), "x of goal"),
        (lambda n: n.path((10**400, 1), (1, 1)), "x of start"),
        (lambda n: n.path(("1", "2"), (1, 1)), "x of start is '1'"),
        (lambda n: n.path((1, 1, 1), (1, 1)), "two numbers"),
        (lambda n: n.path((1, 1), None), "goal is None"),
        (lambda n: n.paths([(1, 1)] * 2, [(1, 1)] * 3), "2 starts and 3 goals"),
        (lambda n: n.paths([(1, 1), (1,)], (1, 1)), "shape"),
        (lambda n: n.next_points([(1, 1), (math.inf, 1)], (1, 1)), r"x of starts\[1\] is inf"),
        (lambda n: n.next_points((1, 1), (1, 1)), "list of"),
        (lambda n: n.shut(2, 0), "column is 2"),
        (lambda n: n.open(0, 0.5), "row is 0.5"),
        (lambda n: n.links(), "no waypoints"),
        (lambda n: Navigator([[False]]), "Give a Grid"),
        (lambda n: Navigator(n.grid, -1), "radius is -1"),
        (lambda n: Navigator(n.grid, 1, [(1, 1)]), "Give Waypoints"),
    ],
)
def test_refusals_say_why(call, words):
    with pytest.raises(TickfolkError, match=words):
        call(navigator(".."))


@pytest.mark.skipif(not COMPILED, reason="needs the compiled kernels")
def test_compiled_equals_interpreted():
    code = "from space.transcript import transcript; print(transcript())"
    assert run_python(code, pure=True) == run_python(code, pure=False)
