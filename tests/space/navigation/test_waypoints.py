import math
import random

import numpy as np
import pytest
from space.oracle import walls_on

from tickfolk import TickfolkError
from tickfolk.core.constants import NONE
from tickfolk.space.grid.grid import Grid
from tickfolk.space.navigation.navigator import Navigator
from tickfolk.space.navigation.waypoint_router import WaypointRouter
from tickfolk.space.navigation.waypoints import Waypoints

FIELD = " ".join(["." * 30] * 30)


def navigator(text, points, radius=0, **ranges):
    return Navigator(Grid.from_text(text.split(), cell=100), radius, Waypoints(points, **ranges))


def test_nodes_link_within_range_and_in_sight():
    assert navigator(FIELD, [(0, 0), (600, 800), (1601, 800)]).links().tolist() == [[0, 1]]
    assert navigator(".#. ...", [(50, 50), (250, 50), (50, 150)]).links().tolist() == [[0, 2]]


def test_links_leave_room_for_the_body():
    points = [(50, 110), (250, 110)]
    assert len(navigator(".#. ...", points, radius=10).links()) == 1
    assert len(navigator(".#. ...", points, radius=11).links()) == 0


def test_links_and_routes_follow_doors():
    walker = navigator(".+.", [(50, 50), (250, 50)])
    assert walker.route(0, 1) is None
    walker.open(1, 0)
    assert walker.route(0, 1) == [0, 1]
    walker.shut(1, 0)
    assert walker.route(0, 1) is None


def test_start_and_target_nodes_are_the_nearest_in_sight():
    walker = navigator(".#....", [(90, 50), (550, 50), (450, 50), (450, 50)])
    assert walker.start_node((210, 50)) == walker.target_node((210, 50)) == 2


def test_a_node_across_water_can_be_a_target_but_not_a_start():
    walker = navigator(".~.", [(50, 50)])
    assert (walker.start_node((250, 50)), walker.target_node((250, 50))) == (None, 0)


def test_a_route_to_the_start_node_is_that_node():
    assert navigator("..", [(50, 50), (150, 50)]).route(1, 1) == [1]


def test_among_equal_routes_the_lowest_predecessor_wins():
    diamond = [(0, 700), (700, 0), (700, 1400), (1400, 700)]
    assert navigator(FIELD, diamond).route(0, 3) == [0, 1, 3]
    assert navigator(FIELD, diamond[::-1]).route(3, 0) == [3, 1, 0]


@pytest.mark.parametrize("step", [100, 101, 102, 103, 104.3])
def test_rounding_does_not_decide_between_equal_routes(step):
    middle, first, last = (step, step), (0, 0), (3 * step, 3 * step)
    assert navigator(FIELD, [middle, first, last]).route(1, 2) == [1, 0, 2]
    assert navigator(FIELD, [first, middle, last]).route(0, 2) == [0, 2]


def test_an_unreachable_target_has_no_route():
    walker = navigator(FIELD, [(0, 0), (500, 0), (2900, 2900)])
    assert walker.route(0, 2) is None
    assert walker.route(0, None) is None


def test_a_long_route_is_returned_whole():
    assert navigator(FIELD, [(x, 0) for x in range(0, 3000, 100)], link_range=100).route(29, 0) == [
        *range(29, -1, -1)
    ]


def test_no_node_is_remembered_beyond_its_range():
    walker = navigator(FIELD, [(0, 0)])
    assert [walker.target_node((x, 0)) for x in (499.99, 500)] == [0, None]
    assert [walker.start_node((x, 0)) for x in (800, 800.01)] == [0, None]


def test_a_node_exactly_underfoot_counts():
    walker = navigator("..", [(150, 50), (50, 50)])
    assert walker.start_node((50, 50)) == walker.target_node((50, 50)) == 1


def test_next_node_is_none_where_there_is_none():
    nodes = WaypointRouter(Waypoints([(0, 0), (9, 0), (0, 9)]), walls_on(Grid([[False]])), 0)
    assert nodes.next_node(0, 0, 1) == 1
    assert {nodes.next_node(*ask) for ask in [(0, 1, 1), (0, 2, 1), (NONE, 0, 1), (0, 0, 3)]} == {NONE}


def test_routes_are_as_short_as_floyd_finds():
    rng = random.Random(1)
    points = [(rng.randrange(0, 3000, 300), rng.randrange(0, 3000, 300)) for _ in range(40)]
    walker = navigator(FIELD, points, link_range=700)
    best = np.where(np.eye(40), 0, np.inf)
    for a, b in walker.links():
        best[a, b] = best[b, a] = math.dist(points[a], points[b])
    for via in range(40):
        best = np.minimum(best, best[:, [via]] + best[via])
    for (a, b), expected in np.ndenumerate(best):
        route = walker.route(a, b)
        found = np.hypot(*np.diff(walker.waypoints.points[route], axis=0).T).sum() if route else np.inf
        assert found == pytest.approx(expected, abs=0.01)


def test_there_may_be_no_nodes():
    walker = navigator(".", [])
    assert (walker.links().shape, walker.start_node((1, 1))) == ((0, 2), None)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Waypoints([1, 2]), "list of"),
        (lambda: Waypoints(np.zeros((2049, 2))), "at most 2,048"),
        (lambda: Waypoints([(1, 2)], link_range=-1), "link_range is -1"),
        (lambda: navigator(".", [(1, 2)]).route(0, 1), "target_node is 1"),
    ],
)
def test_refusals_say_why(make, words):
    with pytest.raises(TickfolkError, match=words):
        make()
