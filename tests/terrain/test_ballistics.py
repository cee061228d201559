"""Shots and throws on a Terrain: gravity, wind, bounces, forecasts and aim."""

import math
import os

import numpy as np
import pytest
from terrain.stages import FLOOR, hillside, kind, names, play, stage

import tickfolk as tf


def shell(**keys):
    return kind("shot", {"move": "fly", "gravity": 600, "wind": 1, **keys}, radius=1, speed=700)


def grenade(**keys):
    return kind("grenade", {"move": "tumble", "rest_below": 20, **keys}, radius=1, height=3, speed=700)


@pytest.mark.parametrize("thrown", [shell(), grenade(wind=1)], ids=["fly", "tumble"])
@pytest.mark.parametrize("wind", [-80, 0, 80])
def test_gravity_and_wind_bend_a_flight(thrown, wind):
    world = stage(wind=wind)
    one = world.spawn(thrown, 300, 200, velocity=(100, -300))
    play(world, 60)
    assert one.velocity == pytest.approx((100 + wind, 300), abs=0.1)
    assert (one.x, one.y) == pytest.approx((400 + wind * 61 / 120, 205), abs=0.1)


def test_a_shell_leaves_along_its_heading_and_points_the_way_it_flies():
    world = stage()
    one = world.spawn(shell(), 100, 200, heading=-90)
    play(world, 1)
    assert (one.heading, one.velocity[1]) == (270, pytest.approx(-690, abs=0.1))
    play(world, 80)
    assert one.heading == 90


def test_on_a_grid_a_shell_flies_straight():
    world = tf.World(tf.Grid.from_text(["." * 30] * 5))
    one = world.spawn(shell(), 20, 80)
    for _ in range(30):
        world.step()
    assert (one.x, one.y) == pytest.approx((370, 80), abs=0.01)


def test_a_platform_stops_only_a_shot_that_falls_on_it():
    for thrown, start, velocity, end in (
        (shell(), 100, (0, 700), 199),
        (shell(), 250, (0, -500), 199),
        (shell(gravity=0, wind=0), 100, (0, 700), FLOOR - 1),
    ):
        world = stage(platforms=[(0, 200, 800, 201)])
        world.spawn(thrown, 100, start, velocity=velocity)
        assert play(world, 200, "impact")[-1].y == end


def test_a_grenade_bounces_off_the_floor_ever_lower_and_comes_to_rest():
    world = stage()
    one = world.spawn(grenade(), 100, 99, velocity=(80, 0))
    *bounces, landing = play(world, 400)
    speeds = [event.amount for event in bounces]
    assert {(event.name, event.reason) for event in bounces} == {("bounce", "ground")} and len(bounces) >= 3
    assert speeds[0] == pytest.approx(math.sqrt(2 * 600 * 200), abs=10)
    assert np.divide(speeds[1:3], speeds[:2]) == pytest.approx(0.5, abs=0.06)
    assert (landing.name, one.y, one.velocity, one.on_ground) == ("land", FLOOR - 1, (0, 0), True)


@pytest.mark.parametrize("degrees", [-75, -60, -45, -30, -10, 0, 5, 20, 45, 70, 80])
@pytest.mark.parametrize("thrown", [grenade(bounce=1, friction=1), shell(bounces=1)], ids=["tumble", "fly"])
def test_a_bounce_mirrors_in_the_true_slope(thrown, degrees):
    for x in (400, 401, 403):
        world = hillside(math.tan(math.radians(degrees)))
        one = world.spawn(thrown, x, 120, velocity=(0, 300))
        play(world, 60, "bounce")
        vx, vy = one.velocity
        assert math.degrees(math.atan2(vx, -vy)) == pytest.approx(2 * degrees, abs=7)


def test_it_rolls_down_a_hill_and_through_the_valley():
    ys, xs = np.ogrid[:400, :800]
    world = tf.World(tf.Terrain(ys >= 350 - abs(xs - 400) * 0.6))
    one = world.spawn(grenade(friction=0.99, rest_below=8), 150, 150)
    path = one.predict(3000).path
    assert path[:, 0].max() > 440 and names(play(world, 3000, "land"))[-1] == "land"


@pytest.mark.parametrize("seed", range(int(os.environ.get("TICKFOLK_SEEDS", 4))))
def test_on_rough_land_every_throw_comes_to_rest_and_none_gains_height(seed):
    luck = np.random.default_rng(seed)
    world = stage((0, 0, 8, FLOOR), (792, 0, 800, FLOOR), rate=[15, 50, 60, 120][seed % 4])
    for x, y, radius in luck.integers((40, 200, 1), (760, 330, 50), (60, 3)).tolist():
        (world.space.add if radius % 3 else world.space.carve)(x, y, radius)
    group = world.spawn_many(
        grenade(bounce=0.7), luck.integers(20, 780, 60), 100, velocity=(luck.uniform(-300, 300, 60), 0)
    )
    for _ in range(25 * world.tick_rate):
        world.step()
        assert group.y.min() >= 100 - 300**2 / 1200
    assert group.on_ground.all() and not any(world.space.overlap(*box) for box in group.box.tolist())


def test_without_rest_below_it_lands_at_once_and_tells_the_speed():
    world = stage((200, 0, 210, FLOOR))
    world.spawn(grenade(rest_below=None), 150, 99, velocity=(200, 0))
    assert [(e.name, round(e.amount, -1)) for e in play(world, 100)] == [("bounce", 200), ("land", 490)]


@pytest.mark.parametrize("speed", [300, 1600])
def test_a_tumbler_meets_its_hits_and_never_its_owner(speed):
    world = stage()
    owner, bystander, victim = (
        world.spawn(kind(n, {}, height=200), x, FLOOR - 1) for n, x in (("a", 100), ("b", 130), ("a", 170))
    )
    one = world.spawn(grenade(hits="a"), 80, 150, owner=owner, velocity=(speed, 0))
    impact = play(world, 60, "impact")[-1]
    assert (impact.other, one.target, impact.amount) == (victim, victim, pytest.approx(speed, abs=0.1))
    assert (one.x, one.velocity[0]) == pytest.approx((163, -speed / 2), abs=0.1) and bystander.health == 100


@pytest.mark.parametrize("thrown", [shell(), grenade(wind=0.5)], ids=["fly", "tumble"])
def test_a_forecast_of_a_throw_is_what_happens(thrown):
    world = stage((300, 200, 340, FLOOR), wind=30)
    before = world.hash()
    forecast = world.predict(thrown, 100, 250, velocity=(250, -200))
    assert world.hash() == before
    world.spawn(thrown, 100, 250, velocity=(250, -200))
    assert (
        [(e.name, e.x, e.y) for e in play(world, 250)] == [(e.name, e.x, e.y) for e in forecast.events] != []
    )


@pytest.mark.parametrize(
    "thrown", [shell(), grenade(wind=1), grenade(rest_below=None)], ids=["fly", "rolls", "tumble"]
)
def test_aim_lands_there_in_the_wind_and_over_the_land(thrown):
    luck = np.random.default_rng(3)
    world = stage((380, 120, 400, FLOOR))
    for start, goal, wind in luck.integers((150, 450, -60), (330, 650, 60), (25, 3)).tolist():
        world.space.wind = wind
        before = world.hash()
        velocity = world.aim(thrown, (start, 280), (goal, FLOOR - 1))
        first = world.predict(thrown, start, 280, velocity=velocity).events[0]
        assert math.hypot(*velocity) <= 700 and math.hypot(first.x - goal, first.y - FLOOR + 1) <= 4
        assert world.hash() == before


def test_aim_has_no_answer_out_of_range_under_cover_or_past_a_fuse():
    world = stage((500, 250, 700, 260), (500, 250, 510, FLOOR), (690, 250, 700, FLOOR))
    assert world.aim(shell(), (10, 290), (1000, 290)) is None
    assert world.aim(shell(), (100, 290), (600, FLOOR - 1)) is None
    assert world.aim(grenade(when=[{"after": "300ms", "remove": True}]), (10, 290), (400, 290)) is None
    assert world.aim(shell(gravity=0), (0, 100), (400, 100)) == pytest.approx((700, 0), abs=20)
    with pytest.raises(tf.TickfolkError, match="cannot be thrown"):
        world.aim("gibs", (0, 0), (9, 9))
    with pytest.raises(tf.TickfolkError, match="aim needs a Terrain"):
        tf.World(tf.Grid.from_text(["."])).aim(shell(), (0, 0), (9, 9))


@pytest.mark.parametrize("by_effect", [False, True])
def test_one_who_aims_by_himself_allows_for_the_arc(tmp_path, by_effect):
    (tmp_path / "shot.kind.toml").write_text(
        'speed = 600\nradius = 1\n[states.fly]\nmove = "fly"\ngravity = 600\nwind = 1\ndamage = 10\n'
    )
    state = 'move = "shoot"\nshot = "shot"\nreload = "9s"\nmuzzle = [0, 0, 16]'
    if by_effect:
        state = 'when = [{ near = "mark", cooldown = "9s", do = [{ spawn = "shot", aim = "target" }] }]'
    (tmp_path / "archer.kind.toml").write_text(f'targets = "mark"\n[states.only]\n{state}\n')
    world = stage(wind=-40)
    world.spawn(tmp_path / "archer.kind.toml", 100, FLOOR - 1)
    mark = world.spawn(kind("mark", {}), 500, FLOOR - 1)
    play(world, 120)
    assert mark.health == 90


def test_a_shot_takes_the_kinds_gravity_and_a_throw_from_the_ground_feels_the_wind():
    world = stage(wind=90)
    assert world.predict(kind("shot", {"move": "fly"}, gravity=300), 0, 0, ticks=60).path[
        -1, 1
    ] == pytest.approx(152.5, abs=0.1)
    mark = world.spawn(kind("mark", {}), 500, FLOOR - 1)
    for thrown in (grenade(wind=3), shell()):
        path = world.predict(thrown, 200, FLOOR - 1, velocity=world.aim(thrown, (200, FLOOR - 1), mark)).path
        assert np.hypot(*(path - (500, FLOOR - 10.5)).T).min() < 0.1
    with pytest.raises(tf.TickfolkError, match="cannot be thrown"):
        world.aim("player", (0, 0), (9, 9))


@pytest.mark.parametrize("push", [0, 1, 5])
def test_a_tumbler_hits_a_body_whatever_their_push(push):
    solid = np.zeros((400, 900), bool)
    solid[300:] = True
    world = tf.World(tf.Terrain(solid))
    world.spawn(tf.make_kind("player", {"extends": "player", "push": push}), 200, 299)
    ball = tf.make_kind("ball", {"push": 1, "states": {"roll": {"move": "tumble", "hits": "player"}}})
    world.spawn(ball, 150, 280, velocity=(400, 0))
    assert [event.other.kind for _ in range(12) for event in world.step().named("impact")] == ["player"]
