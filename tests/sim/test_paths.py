import numpy as np
import pytest
from support import field, middle, run, ticks_of, world_of

import tickfolk as tf

MAZE = [
    "...#......#.",
    ".#.#.####.#.",
    ".#.#.#..#...",
    ".#...#.####.",
    ".#####......",
    "............",
]


def length(points):
    return np.hypot(*np.diff(points, axis=0).T).sum()


def clear_of_walls(world, group, radius):
    corners = [
        (group.x + dx, group.y + dy)
        for dx in (0.001 - radius, radius - 0.001)
        for dy in (0.001 - radius, radius - 0.001)
    ]
    return not any(
        world.space.blocked[(y // 32).astype(int), (x // 32).astype(int)].any() for x, y in corners
    )


@pytest.mark.parametrize("kind", ["player", "chaser"])
def test_the_body_fits_all_the_way_and_the_route_left_never_grows(kind):
    world = world_of(MAZE)
    start, goal, radius = middle(2, 1), middle(7, 2), 10 if kind == "player" else 7
    actor = world.spawn(kind, *start)
    if kind == "player":
        actor.go_to(*goal)
    else:
        world.spawn(tf.make_kind("bait", {"team": "player", "keep_apart": False, "states": {"a": {}}}), *goal)
    navigator = tf.Navigator(world.space, radius)
    trail, left = [start], [length(navigator.path(start, goal))]
    for _ in range(500):
        world.step()
        trail.append((actor.x, actor.y))
        left.append(length(navigator.path(trail[-1], goal)))
        assert clear_of_walls(world, world.actors(kind), radius)
    assert trail[-1] == goal
    assert np.diff(left).max() < 1e-3
    assert length(trail) == pytest.approx(left[0], rel=1e-4)


def test_the_route_can_be_read_without_changing_the_world():
    world = world_of(MAZE)
    player = world.spawn("player", *middle(2, 1))
    assert player.route.shape == (0, 2)
    player.go_to(*middle(7, 2))
    before = world.hash()
    assert (
        player.route.tolist() == tf.Navigator(world.space, 10).path(middle(2, 1), middle(7, 2))[1:].tolist()
    )
    assert world.hash() == before


def test_a_goal_within_the_margin_of_a_wall_is_reached_as_nearly_as_the_body_fits():
    world = world_of(["....#"])
    player = world.spawn("player", *middle(0, 0))
    player.go_to(127, 16)
    assert len(ticks_of(run(world, 60), "arrive")) == 1
    assert (player.x, player.y) == (118, 16)


def test_with_no_route_it_says_so_at_once_idles_and_goes_when_a_door_opens():
    world = world_of(["..+..", "..#.."])
    chaser, player = world.spawn("chaser", *middle(0, 1)), world.spawn("player", *middle(4, 1))
    assert ticks_of(run(world, 200), "no_route") == [1]
    assert ((chaser.x, chaser.y), chaser.action) == (middle(0, 1), "stand")
    world.open(2, 0)
    run(world, 120)
    assert np.hypot(chaser.x - player.x, chaser.y - player.y) < 19
    assert world.space.blocked[0, 2]


def test_a_door_shut_on_the_way_is_gone_round_and_one_shut_on_a_body_puts_it_out():
    world = world_of([".......", "...#...", "......."])
    runner, stander = world.spawn("player", *middle(0, 0)), world.spawn("player", 108, 16)
    runner.go_to(*middle(6, 0))
    run(world, 5)
    world.shut(3, 0)
    assert (stander.x, stander.y) == (86, 16)
    stander.remove()
    lowest = max((world.step(), runner.y)[1] for _ in range(90))
    assert (lowest, (runner.x, runner.y)) == (74, middle(6, 0))


@pytest.mark.parametrize("start", ["scattered", "piled"])
def test_chasers_keep_apart_and_surround(start):
    world = field()
    player = world.spawn("player", 640, 640)
    spots = (
        np.random.default_rng(1).uniform(50, 300, (2, 150))
        if start == "scattered"
        else np.full((2, 150), 200)
    )
    pack = world.spawn_many("chaser", *spots)
    run(world, 1200)
    apart = np.hypot(pack.x[:, None] - pack.x, pack.y[:, None] - pack.y) + 99 * np.eye(len(pack))
    assert apart.min() > 10
    assert np.median(apart.min(axis=1)) > 13
    bearings = np.degrees(np.arctan2(pack.y - player.y, pack.x - player.x)) % 360
    assert np.bincount((bearings // 45).astype(int), minlength=8).min() >= 3
    assert (player.x, player.y, player.health) == (640, 640, 100)


def test_a_large_pack_gets_through_a_narrow_door():
    world = world_of(
        ["..........#.........."] * 5 + ["....................."] + ["..........#.........."] * 5
    )
    world.spawn("player", *middle(18, 1))
    pack = world.spawn_many("chaser", *np.random.default_rng(1).uniform(20, 300, (2, 150)))
    for _ in range(60):
        run(world, 30)
        assert clear_of_walls(world, pack, 7)
    assert (pack.x > 352).all()


def test_each_chaser_follows_the_nearest_of_many_targets():
    world = field()
    left, right = world.spawn_many("player", [100, 1100], 600)
    pack = world.spawn_many("chaser", [400, 800], 600)
    world.step()
    assert pack.target == [left, right]
    left.hurt(100)
    world.step()
    assert pack.target == [right, right]


def test_many_sent_to_one_point_all_come_to_rest():
    world = field()
    kind = tf.make_kind("walker", {"speed": 200, "states": {"a": {}}})
    group = world.spawn_many(kind, *np.random.default_rng(1).uniform(50, 300, (2, 40)))
    group.go_to(800, 800)
    assert len(ticks_of(run(world, 600), "arrive")) == 40
    assert set(group.action) == {"idle"}
    assert np.hypot(group.x - 800, group.y - 800).max() < 150


def test_bodies_glide_along_walls_at_any_speed():
    world = world_of(["....#...", "....#..."])
    slow, fast = world.spawn("wanderer", 16, 16), world.spawn("wanderer", 16, 48)
    slow.velocity, fast.velocity = (60, -60), (900_000, 0)
    run(world, 60)
    assert [(a.x, a.y) for a in (slow, fast)] == [(76, 6), (122, 48)]


@pytest.mark.parametrize(("back_and_forth", "order"), [(False, [1, 2, 0, 1, 2]), (True, [1, 2, 1, 0, 1])])
def test_patrols(back_and_forth, order):
    points = [(0, 0), (100, 0), (100, 100)]
    state = {"move": "patrol", "points": points, "back_and_forth": back_and_forth, "rest": "100ms"}
    world = field()
    actor = world.spawn(tf.make_kind("k", {"speed": 300, "states": {"a": state}}), 200, 200)
    assert [(e.x - 200, e.y - 200) for _, e in run(world, 200)][:5] == [points[i] for i in order]
    actor.patrol([(50, 50), (60, 90)])
    assert [(e.x, e.y) for _, e in run(world, 200)][:3] == [(50, 50), (60, 90), (50, 50)]
