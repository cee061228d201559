"""The burning man, tick by tick, at the 15 Hz and 256 units that his numbers are written for."""

import itertools

import numpy as np
import pytest

import tickfolk as tf

LEGEND = {
    "^": {"height": 4},
    "2": {"height": 2},
    "3": {"height": 3},
    "=": {"land": "water", "bridge": True},
    "B": {"land": "water", "bridge": True, "occupant": "ground"},
    "D": {"land": "water", "bridge": True, "occupant": "deck"},
    "o": {"occupant": "ground"},
    "r": "rock",
    "t": "tunnel",
}
MIDDLE = 8


def alight(grid, column, row, seed=1, rate=15):
    world = tf.World(grid, rate, seed)
    return world, world.spawn("burning_man", (column + 0.5) * grid.cell, (row + 0.5) * grid.cell)


def field(cells, ground="."):
    """A square field with characters at offsets from its middle."""
    rows = np.full((2 * MIDDLE + 1, 2 * MIDDLE + 1), ground)
    for (dx, dy), character in cells.items():
        rows[MIDDLE + dy, MIDDLE + dx] = character
    return tf.Grid.from_text(map("".join, rows), 256, LEGEND)


def goal(world, column=MIDDLE, row=MIDDLE, slot=0):
    actors = world._simulation.actors
    route, own = actors.route, actors.route_row[slot]
    return (route.goal_x[own] >> 24) - column, (route.goal_y[own] >> 24) - row


def first_steps(grid):
    """The offsets that many first make for, each by his own random stream."""
    world, middle = tf.World(grid, 15, 1), (MIDDLE + 0.5) * grid.cell
    men = world.spawn_many("burning_man", [middle] * 100, middle)
    world.step()
    return {goal(world, slot=slot) for slot in range(len(men))}


def life(world, man):
    """For each tick until he is gone: x, y, z, the action, and the names of the events."""
    rows = []
    while True:
        names = [event.name for event in world.step()]
        if man.gone:
            return rows
        rows.append((man.x, man.y, man.z, man.action, names))


ANY_WAY = set(itertools.product((-1, 0, 1), repeat=2)) - {(0, 0)}


@pytest.mark.parametrize(
    ("cells", "steps"),
    [
        ({(-5, 0): "~"}, {(-1, 0)}),
        ({(4, 4): "~"}, {(1, 1)}),
        ({(5, 0): "~", (0, 5): "~", (-6, 0): "~"}, ANY_WAY),
        ({(3, 0): "~", (-1, 0): "~"}, {(1, 0)}),
        ({(4, 0): "~", (-1, 0): "~"}, {(-1, 0)}),
        ({(0, -2): "~", (-2, 0): "~"}, {(-1, 0)}),
        ({(3, 3): "~", (-1, 0): "~"}, {(-1, 0)}),  # the bias counts once
        ({(2, 0): "="}, ANY_WAY),
        ({(2, 0): "=", (3, 0): "~", (2, 1): "~"}, ANY_WAY),
        ({(3, 0): "=", (2, 0): "~"}, {(1, 0)}),
        ({(3, 3): "~", (1, 1): "#"}, {(1, 0)}),
        ({(3, 3): "~", (1, 1): "r", (1, 0): "t"}, {(0, 1)}),
        ({(3, 3): "~", (1, 1): "o", (1, 0): "+", (0, 1): "#"}, ANY_WAY - {(1, 1), (1, 0), (0, 1)}),
        ({(3, 0): "~", (1, 0): "#"}, ANY_WAY - {(1, 0)}),  # and never his own cell
        ({(3, 0): "~", (1, 0): "2"}, {(1, 0)}),
    ],
)
def test_the_search_and_the_order_of_steps(cells, steps):
    assert first_steps(field(cells)) == steps


def test_a_cliff_stops_him_from_below():
    world, man = alight(tf.Grid.from_text(["...3.~"], 256, LEGEND), 1, 0)
    assert max(x for x, *_ in life(world, man)) == 2.5 * 256


@pytest.mark.parametrize(("deck", "steps"), [("=", {(1, 0)}), ("B", {(1, 0)}), ("D", ANY_WAY - {(1, 0)})])
def test_on_a_bridge_only_what_is_on_the_deck_blocks(deck, steps):
    assert first_steps(field({(1, 0): deck, (4, 0): "~"}, "^")) == steps


def test_water_outside_the_playable_area_is_not_sought_but_he_may_run_there():
    assert first_steps(field({(2, 0): "~"}).replace(playable=(0, 0, MIDDLE + 1, MIDDLE + 1))) == ANY_WAY


@pytest.mark.parametrize(
    ("way", "moves"),
    [((1, 0), 14), ((0, -1), 14), ((1, -1), 20), ((-1, 1), 20), ((1, 1), 21), ((-1, -1), 19)],
)
def test_a_leg_takes_the_games_number_of_moves_and_one_tick_to_arrive(way, moves):
    rows = life(*alight(field({way: "~"}), MIDDLE, MIDDLE))
    assert [row[3] for row in rows] == ["run"] * (1 + moves) + ["death"] * 14
    assert rows[0][:2] == (2176, 2176)
    assert all(x % 1 == y % 1 == 0 for x, y, *_ in rows)


def test_he_snaps_to_each_centre_but_the_last():
    xs = [x for x, *_ in life(*alight(tf.Grid.from_text(["..~"], 256), 0, 0))]
    assert xs[:32] == [*range(128, 381, 18), *range(384, 637, 18), 636, 636]


def test_with_no_water_the_eighth_arrival_ends_it():
    rows = life(*alight(tf.Grid.from_text([".."], 256), 0, 0))
    assert [row[3] for row in rows].index("death") == 8 * 15


def test_walled_in_he_dies_at_once_and_a_door_that_shuts_ends_his_run():
    assert life(*alight(tf.Grid.from_text([".#"], 256), 0, 0))[0][3:] == ("death", ["no_route", "arrive"])
    world, man = alight(tf.Grid.from_text([".."], 256), 0, 0)
    for _ in range(10):
        world.step()
    world.shut(0, 0)
    assert [row[3] for row in life(world, man)].index("death") == 5


@pytest.mark.parametrize(("below", "splashes"), [("~", True), (".", False)])
def test_he_runs_off_a_cliff_and_falls_for_thirty_ticks(below, splashes):
    world, man = alight(tf.Grid.from_text(["^" + below], 256, LEGEND), 0, 0)
    rows = life(world, man)
    assert [row[3] for row in rows] == ["run"] * 8 + ["fall"] * 29 + ["death"] * 14
    heights = [row[2] for row in rows]
    assert heights[8:15] == [416 - speed for speed in range(7)]  # each move puts him back up
    assert heights[15:18] == [403, 395, 386]
    assert ("splash" in rows[37][4]) == splashes


def test_the_splash_starts_just_above_him():
    world, man = alight(tf.Grid.from_text(["3~"], 256, LEGEND), 0, 0)
    while not (splashes := world.step().named("splash")):
        assert man.z in range(1, 417)
    assert (splashes[0].x, splashes[0].actor.z, man.z) == (man.x, 3, 0)


def test_two_levels_are_a_step_and_he_crosses_a_bridge_without_falling():
    assert "fall" not in [row[3] for row in life(*alight(tf.Grid.from_text(["2~"], 256, LEGEND), 0, 0))]
    rows = life(*alight(tf.Grid.from_text(["^==^~"], 256, LEGEND), 0, 0))
    assert {(z, action) for x, _, z, action, _ in rows if x < 1024} == {(416, "run")}
    assert rows[-1][2] == 0


def test_all_run_in_step_with_the_world_and_die_a_frame_a_tick():
    world, first = alight(tf.Grid.from_text(["..~"], 256), 0, 0)
    view = tf.View(tf.Scene(world))
    look = tf.load("burning_man")
    for _ in range(4):
        view.advance(1 / 15)
    second = world.spawn("burning_man", 128, 128)
    shown = []
    while view.advance(1 / 15) is not None and not first.gone:
        shown.append(view.sprite(first).frame)
        if first.action == "run":
            assert shown[-1] == view.sprite(second).frame == look.clips["run"].frames(0)[world.tick // 3 % 6]
    assert shown[-14:] == list(look.clips["death"].frames(0))


def test_at_60_hz_with_small_cells_he_makes_the_same_run():
    rows = ["^^^^", "^^^^", "...~"]
    coarse = life(*alight(tf.Grid.from_text(rows, 256, LEGEND), 0, 0))
    fine = life(*alight(tf.Grid.from_text(rows, 32, LEGEND), 0, 0, rate=60))
    assert [(8 * x, 8 * y, 8 * z, action) for x, y, z, action, _ in fine[3::4]] == [row[:4] for row in coarse]


def test_the_move_seeks_any_land():
    run = {"move": "run_to", "land": "door", "when": [{"arrived": True, "go": "rest"}]}
    world = tf.World(tf.Grid.from_text(["~...+"]))
    world.open(4, 0)
    runner = world.spawn(tf.make_kind("runner", {"speed": 240, "states": {"run": run, "rest": {}}}), 48, 16)
    for _ in range(60):
        world.step()
    assert (runner.state, runner.x // 32) == ("rest", 4)


@pytest.mark.parametrize("turns", range(4))
def test_he_runs_when_water_in_line_with_him_lies_behind_a_wall(turns):
    cells = np.full((7, 7), ".")
    cells[3, 4], cells[3, 6] = "#", "~"
    world = tf.World(tf.Grid.from_text(map("".join, np.rot90(cells, turns)), cell=256), tick_rate=15)
    man = world.spawn("burning_man", 896, 896)
    for _ in range(8):
        world.step()
    assert (man.state, np.hypot(man.x - 896, man.y - 896)) == ("run", pytest.approx(7 * 18, abs=3))


def test_under_orders_he_walks_where_he_is_sent():
    world = tf.World(tf.Grid(np.zeros((9, 9), bool), cell=256), tick_rate=15)
    man = world.spawn("burning_man", 300, 300)
    man.go_to(480, 300)
    events = [(world.tick, e.name, e.x, e.y) for _ in range(10) for e in world.step()]
    assert events == [(10, "arrive", 480, 300)]
    for _ in range(3000):
        world.step()
    assert man.gone
