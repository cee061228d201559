"""Aiming, holding fire, and what shots and touches meet on their way."""

import random

import numpy as np
import pytest
from sim.arenas import CHEST, POST, SLUG, WALL, Y, in_both_spaces, kind, on_grid, on_terrain, rifleman
from support import field, run, ticks_of, world_of

import tickfolk as tf


def gun(shot=SLUG, muzzle=(10, 0, CHEST), **keys):
    state = {"move": "shoot", "shot": shot.name, "muzzle": list(muzzle), "reload": "10s"}
    return kind("gun", state, shot, **{"team": "red", "keep_apart": False, **keys})


def shots_and_hits(world, ticks=100):
    events = run(world, ticks)
    return len(ticks_of(events, "shot")), len(ticks_of(events, "hit"))


@pytest.mark.parametrize("height", [1, 2, 8])
@pytest.mark.parametrize(("gun_x", "post_x"), [(290, 48), (48, 290)], ids=["uphill", "downhill"])
def test_a_shot_reaches_a_target_on_another_level(height, gun_x, post_x):
    world = tf.World(tf.Grid.from_text(["^^^^^......"] * 3, legend={"^": {"height": height}}))
    world.spawn(gun(muzzle=(10, 0, 10)), gun_x, 48)
    world.spawn(POST, post_x, 48)
    assert shots_and_hits(world) == (1, 1)


@in_both_spaces
@pytest.mark.parametrize(
    "muzzle", [(40, 0, 8), (40, 12, 8), (0, 30, 8), (-20, 0, 8), (10, 0, 90), (0, 0, 0)], ids=str
)
@pytest.mark.parametrize("away", [12, 40, 300])
def test_any_muzzle_hits_at_point_blank_and_from_afar(arena, muzzle, away):
    world = arena()
    world.spawn(gun(muzzle=muzzle, radius=4), 100, Y)
    world.spawn(kind("post", radius=4, team="blue"), 100 + away, Y)
    assert shots_and_hits(world) == (1, 1)


@in_both_spaces
@pytest.mark.parametrize(
    "shooter", [gun(), gun(muzzle=(60, 0, 8)), rifleman(team="red")], ids=["gun", "poking", "drill"]
)
def test_fire_is_held_until_the_wall_is_gone(arena, shooter):
    world = arena(wall=True)
    world.spawn(shooter, WALL - 20, Y)
    world.spawn(POST, WALL + 100, Y)
    assert shots_and_hits(world) == (0, 0)
    if arena is on_grid:
        world.open(WALL // 16, Y // 16)
    else:
        world.space.carve(WALL, 0, np.ones((Y + 1, 16), bool))
    assert shots_and_hits(world, 15) == (1, 1)


def test_a_muzzle_behind_a_corner_gives_way_to_the_pivot():
    world = world_of(["........", "..#....."])
    world.spawn(gun(muzzle=(0, 30, 8)), 48, 16)
    post = world.spawn(POST, 240, 16)
    [fired] = world.step().named("shot")
    assert (fired.other.x, fired.other.y) == (48, 16)
    run(world, 30)
    assert post.health == 90


@in_both_spaces
@pytest.mark.parametrize(
    "ending",
    [{"lifetime": "200ms"}, {"when": [{"after": "200ms", "remove": True}]}],
    ids=["lifetime", "rule"],
)
@pytest.mark.parametrize(("away", "expected"), [(117, (1, 1)), (119, (0, 0))])
def test_fire_is_held_beyond_the_life_of_the_shot(arena, ending, away, expected):
    world = arena()
    world.spawn(gun(kind("dart", {"move": "fly", "damage": 1, **ending}, speed=500, radius=0)), 100, Y)
    world.spawn(POST, 100 + away, Y)
    assert shots_and_hits(world) == expected


@pytest.mark.parametrize(("away", "expected"), [(113, (1, 1)), (122, (0, 0))])
def test_the_range_to_a_flat_target_is_to_where_the_shot_comes_down_on_it(away, expected):
    world = on_grid()
    dart = kind("dart", {"move": "fly", "damage": 1, "lifetime": "300ms"}, speed=400, radius=0)
    world.spawn(gun(dart, muzzle=(0, 0, 40)), 100, Y)
    world.spawn(kind("mat", radius=10, height=1, team="blue"), 100 + away, Y)
    assert shots_and_hits(world) == expected


@in_both_spaces
@pytest.mark.parametrize(("away", "expected"), [(300, (1, 1)), (301, (0, 0))])
def test_a_drill_holds_fire_beyond_its_range(arena, away, expected):
    world = arena()
    world.spawn(rifleman(team="red", weapon={"reload": "10s"}), 100, Y)
    world.spawn(POST, 100 + away, Y)
    assert shots_and_hits(world) == expected


@in_both_spaces
def test_fire_is_held_at_a_body_that_the_shot_would_pass_as_lower(arena):
    world = arena()
    world.spawn(
        gun(kind("dart", {"move": "fly", "damage": 1, "passes_lower": True}, speed=500, push=1)), 100, Y
    )
    world.spawn(POST, 200, Y)
    assert shots_and_hits(world) == (0, 0)


@in_both_spaces
@pytest.mark.parametrize("state", [{"passable": True}, {"move": "ware"}], ids=["passable", "bodiless"])
def test_fire_is_held_at_a_target_that_has_no_body_to_hit(arena, state):
    world = arena()
    shooter, ghost = world.spawn(gun(), 100, Y), world.spawn(kind("ghost", state, team="blue"), 200, Y)
    shooter.target = ghost
    assert shots_and_hits(world) == (0, 0)


@in_both_spaces
def test_a_shot_with_a_proximity_fuse_is_fired_at_a_target_that_has_no_body(arena):
    flight = {"move": "fly", "when": [{"near": "ghost", "within": 30, "go": "b"}]}
    shell = kind("shell", flight, then={"move": "blast"}, speed=500, radius=0)
    world = arena()
    shooter = world.spawn(kind("gun", {"move": "shoot", "shot": "shell", "muzzle": [0, 0, 8]}, shell), 100, Y)
    shooter.target = world.spawn(kind("ghost", {"passable": True}), 200, Y)
    assert [event.name for _, event in run(world, 20)] == ["shot", "explode"]


@pytest.mark.parametrize(("water", "expected"), [(190, (1, 1)), (150, (0, 0))])
def test_fire_is_held_where_the_shot_would_drown(water, expected):
    world = on_terrain()
    world.space.water = water
    world.space.add(90, 100, np.ones((1, 12), bool))
    world.spawn(gun(), 100, 99)
    world.spawn(POST, 300, Y)
    assert shots_and_hits(world) == expected


NEAR_MISSES = (201, 496, 517, 1290, 1322)  # seeds in which a thin target is met at a slant


def cluttered_grid(dice):
    rows = ["".join(dice.choices("........#~12", k=10)) for _ in range(10)]
    return tf.Grid.from_text(rows, legend={"1": {"height": 1}, "2": {"height": 2}})


def cluttered_terrain(dice):
    """Ledges, for whoever falls."""
    solid = np.zeros((320, 320), bool)
    solid[300:] = True
    for _ in range(14):
        x, y = dice.randrange(320), dice.randrange(300)
        solid[y : y + dice.choice([1, 5, 30]), x : x + dice.choice([1, 20, 60])] = True
    return tf.Terrain(solid)


@pytest.mark.parametrize("clutter", [cluttered_grid, cluttered_terrain])
def test_among_random_obstacles_every_shot_at_a_still_target_hits(clutter):
    outcomes = {}
    for seed in (*range(120), *NEAR_MISSES):
        dice = random.Random(seed)
        one = dice.choice
        world = tf.World(clutter(dice), tick_rate=50)
        shot = {"move": "fly", "damage": 1, "lifetime": one(["300ms", "1s"])}
        dart = kind("dart", shot, speed=one([400, 3000]), radius=one([0, 2]))
        shooter = gun(
            dart, (one([-10, 0, 10, 40]), one([0, 0, -12, 20]), one([0, 8, 40])), radius=4, height=12
        )
        post = kind("post", radius=one([0, 3, 10]), height=one([1, 12, 40]), team="blue", keep_apart=False)
        try:
            world.spawn(shooter, dice.uniform(10, 310), dice.uniform(10, 290))
            run(world, 60)
            world.spawn(post, dice.uniform(10, 310), dice.uniform(10, 290))
        except tf.TickfolkError:
            continue
        outcomes.setdefault(shots_and_hits(world, 55), []).append(seed)
    assert outcomes.get((1, 0)) is None
    assert min(len(outcomes[0, 0]), len(outcomes[1, 1])) > 15


@in_both_spaces
@pytest.mark.parametrize("shooter", [gun(), rifleman(team="red")], ids=["gun", "drill"])
@pytest.mark.parametrize("turncoat", [0, 1], ids=["shooter", "target"])
def test_fire_stops_when_either_changes_sides(arena, shooter, turncoat):
    world = arena()
    pair = world.spawn(shooter, 100, Y), world.spawn(POST, 200, Y)
    assert shots_and_hits(world, 12) == (1, 1)
    pair[turncoat].team = pair[1 - turncoat].team
    assert (pair[0].target, pair[1].target) == (None, None)
    assert shots_and_hits(world, 600) == (0, 0)


def test_a_fast_body_does_not_pass_through_a_shot():
    world, ys = field(320, 320, tick_rate=20), 50 + np.arange(200) * 50.0
    runners = world.spawn_many(kind("runner"), np.random.default_rng(0).uniform(1500, 1900, 200), ys)
    runners.velocity = (-500, 0)
    world.spawn_many(kind("shot", {"move": "fly", "damage": 1}, speed=800, radius=2), 100, ys)
    run(world, 100)
    assert runners.health.tolist() == [99] * 200


@pytest.mark.parametrize("toucher", ["shell", "worm"])
def test_a_fast_shell_and_a_body_touch_whichever_asks(toucher):
    def rules(name, other):
        return {"when": [{"touched": other, "go": "b"}]} if name == toucher else {}

    shell = kind("shell", {"move": "tumble", "gravity": 0, **rules("shell", "worm")}, radius=1, height=3)
    worm = kind("worm", rules("worm", "shell"), radius=4, height=16)
    for start in range(100, 132):
        world = on_terrain()
        world.spawn(worm, 700, Y)
        world.spawn(shell, start, Y - 4).velocity = (1600, 0)
        run(world, 21)
        assert world.actors(toucher)[0].state == "b", start


@in_both_spaces
def test_a_strike_catches_one_who_rushes_past_within_a_tick(arena):
    world = arena()
    world.spawn(kind("boxer", {"move": "strike", "damage": 5, "reach": 0}, team="red", radius=2), 200, Y)
    runner = kind(
        "runner", {"move": "steer", "acceleration": 1e6}, team="blue", radius=2, speed=2000, keep_apart=False
    )
    passer = world.spawn(runner, 180, Y)
    passer.control(move=(1, 0))
    world.step()
    assert (passer.x, passer.health) == (220, 95)


@pytest.mark.parametrize(("y", "state"), [(170, "b"), (158, "b"), (157, "a")])
def test_a_tall_body_touches_what_is_inside_it_or_just_above(y, state):
    world = on_terrain()
    world.spawn(kind("hero", {"move": "tumble"}, radius=4, height=40), 100, Y)
    coin = world.spawn(kind("coin", {"when": [{"touched": "hero", "go": "b"}]}, radius=2, height=4), 100, y)
    run(world, 5)
    assert coin.state == state


def test_on_a_grid_touch_ignores_height():
    world = tf.World(tf.Grid.from_text(["..^^"], legend={"^": {"height": 2}}))
    world.spawn(kind("hero", height=1, keep_apart=False), 60, 16)
    coin = world.spawn(kind("coin", {"when": [{"touched": "hero", "go": "b"}]}, height=1), 70, 16)
    world.step()
    assert (coin.state, coin.z) == ("b", 26)


BOOM = {"move": "blast"}


@in_both_spaces
@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ({"after": "100ms"}, "fuse"),
        ({"after": "100ms", "every": "40ms", "chance": 1}, "fuse"),
        ({"touched": "post"}, "rule"),
        ({"touched": "post", "after": "100ms"}, "rule"),
        ({"near": "post", "after": "100ms"}, "rule"),
        ({"sees": "post", "after": "100ms"}, "rule"),
        ({"health_above": 1, "after": "100ms"}, "rule"),
        ({"lost_for": "100ms"}, "rule"),
        ({"signal": "now", "after": "0s"}, "signal"),
    ],
    ids=str,
)
def test_only_a_rule_of_timers_is_a_fuse(arena, rule, reason):
    world = arena()
    world.spawn(POST, 110, Y)
    world.spawn(kind("mine", {"when": [{**rule, "go": "b"}]}, then=BOOM), 100, Y).signal("now")
    assert [event.reason for _, event in run(world, 20) if event.name == "explode"] == [reason]


@in_both_spaces
@pytest.mark.parametrize(("post_x", "reason"), [(200, "body"), (400, "wall")])
def test_a_shell_tells_what_it_met_though_its_rule_has_a_timer(arena, post_x, reason):
    world = arena(wall=True)
    world.spawn(POST, post_x, Y)
    flight = {"move": "fly", "when": [{"impact": True, "after": "20ms", "go": "b"}]}
    world.spawn(kind("shell", flight, then=BOOM, speed=500, radius=0), 100, Y)
    assert [event.reason for _, event in run(world, 30) if event.name == "explode"] == [reason]


@in_both_spaces
def test_the_gunner_has_the_kill_of_a_shot_that_bursts(arena):
    flight, burst = (
        {"move": "fly", "when": [{"impact": True, "go": "b"}]},
        {"move": "blast", "damage": 500, "reach": 60},
    )
    shell = kind("shell", flight, then=burst, speed=500, radius=1)
    world = arena()
    gunner = world.spawn(kind("gun", {"move": "shoot", "shot": "shell", "muzzle": [0, 0, 8]}, shell), 100, Y)
    world.spawn(POST, 250, Y)
    assert [event.other for _, event in run(world, 20) if event.name == "die"] == [gunner]


@pytest.mark.parametrize(("name", "team"), [("enemy", "red"), ("rifleman", "enemy")])
def test_allies_are_no_enemies_whatever_they_are_called(name, team):
    world = on_grid()
    allies = world.spawn_many(rifleman(name), [100, 160], Y, team=team)
    run(world, 20)
    assert allies.health.tolist() == [100, 100]
    stranger = world.spawn(POST, 130, Y + 50)
    run(world, 20)
    assert stranger.health < 100
