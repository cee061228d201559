"""The further keys of `fly`; `dash` and `orbit`; and `World.ray`. At 50 Hz, a speed of 500 is 10 a tick."""

import math

import pytest
from sim.arenas import POST, WALL, Y, in_both_spaces, kind, on_grid, on_terrain
from support import refusal, run, ticks_of

import tickfolk as tf

HERO = kind("hero", team="red", keep_apart=False, vars={"level": 3})
LEVEL = Y - 4  # within bodies in either space


def shot(speed=500, **keys):
    return kind("arrow", {"move": "fly", "damage": 10, **keys}, speed=speed, radius=0)


@in_both_spaces
@pytest.mark.parametrize("speed", [50, 500, 20_000])
def test_it_passes_allies_and_hits_each_of_its_bodies_once_in_order(arena, speed):
    world = arena()
    hero, friend = world.spawn_many(HERO, [50, 80], Y)
    posts = world.spawn_many(POST, [160, 120, 110, 140], Y)
    chill = {"to": "target", "status": "chilled"}
    hero.do({"spawn": shot(speed, hits="enemy", pierce=2, damage="2 * owner.level", on_hit=[chill])})
    struck = [event.actor.x for _, event in run(world, 130) if event.name == "hit"]
    assert struck == [110, 120, 140] and list(posts.health) == [100, 94, 94, 94] and friend.health == 100
    assert list(map(list, posts.statuses)) == [[], *[["chilled"]] * 3] and not world.actors("arrow")


@in_both_spaces
def test_a_gun_does_not_stop_its_shot_in_an_ally_along_the_barrel(arena):
    world = arena()
    arrow = shot(hits="enemy")
    world.spawn(
        kind("gun", {"move": "shoot", "shot": "arrow", "muzzle": [40, 0, 4]}, arrow, team="red"), 50, Y
    )
    friend, post = world.spawn(HERO, 72, Y), world.spawn(POST, 200, Y)
    run(world, 20)
    assert (friend.health, post.health) == (100, 90)


def test_a_rule_without_go_does_not_keep_a_spent_shot():
    world = on_grid()
    splash = {"impact": True, "do": [{"to": "anyone", "within": 30, "hurt": 5}]}
    arrow, posts = world.spawn(shot(when=[splash]), 50, Y), world.spawn_many(POST, [100, 125], Y)
    run(world, 10)
    assert arrow.gone and list(posts.health) == [85, 95]


@in_both_spaces
def test_homing_turns_at_its_rate_and_goes_on_to_one_that_it_has_not_hit(arena):
    world = arena()
    posts = world.spawn_many(POST, [200, 400], [100, 60])
    arrow = world.spawn(shot(200, hits="enemy", homing=300, pierce=1), 100, 100, -90, team="red")
    run(world, 5)
    assert arrow.heading == 300
    run(world, 150)
    assert arrow.gone and list(posts.health) == [90, 90]


@in_both_spaces
def test_it_bounces_so_often_and_loses_no_way(arena):
    world = arena(wall=True)
    arrow = world.spawn(shot(bounces=1), WALL - 25, 100, velocity=(500, -100))
    events = run(world, 5)
    assert ticks_of(events, "bounce") == [3]
    assert (arrow.x, arrow.y) == pytest.approx((WALL - 25, 90), abs=1.1)
    assert arrow.velocity == pytest.approx((-500, -100), abs=0.1)
    corner = world.spawn(shot(bounces=1), WALL - 50, Y - 30 if arena is on_terrain else 370, 45)
    assert len(ticks_of(run(world, 20), "bounce", corner)) == 1 and corner.gone


@in_both_spaces
def test_a_dash_stops_dead_at_a_wall_and_impact_holds(arena):
    world = arena(wall=True)
    heading = 45 if arena is on_grid else 0
    bull = world.spawn(
        kind("bull", {"move": "dash", "when": [{"impact": True, "go": "b"}]}, speed=500), 250, Y, heading
    )
    run(world, 20)
    assert bull.state == "b" and WALL - 19 < bull.x <= WALL - 8
    assert bull.y - Y == pytest.approx(bull.x - 250 if heading else 0, abs=0.01)


@in_both_spaces
def test_orbiters_keep_their_places_round_a_moving_owner_and_go_with_him(arena):
    world = arena()
    hero = world.spawn(kind("hero", {"move": "dash"}, team="red", speed=50), 200, Y)
    hero.do(
        {
            "spawn": kind("blade", {"move": "orbit", "distance": 40, "turn": -90}, radius=0),
            "count": 2,
            "spread": 360,
        }
    )
    run(world, 50)
    blades = world.actors("blade")
    middle = Y if arena is on_grid else Y - 15.5
    assert [*blades.x, *blades.y] == pytest.approx([250, 250, middle - 40, middle + 40], abs=0.001)
    hero.remove()
    world.step()
    assert len(blades) == 0


@in_both_spaces
def test_a_ray_finds_the_first_body_or_wall_and_changes_nothing(arena):
    world = arena(wall=True)
    hero, friend = world.spawn_many(HERO, [50, 100], Y)
    post = world.spawn(POST, 200, Y)
    before, end = world.hash(), (500, LEVEL)
    assert world.ray((50, LEVEL), end) == (pytest.approx(92, abs=0.6), LEVEL, friend)
    assert world.ray(hero, post, "enemy").actor == world.ray(hero, end, ["post", "new name"]).actor == post
    assert world.ray(hero, end, []).actor is None and math.isclose(
        world.ray(hero, end, []).x, WALL, abs_tol=0.6
    )
    assert world.ray((50, 20), (300, 20)) is None
    assert "a point has no team" in refusal(world.ray, (50, LEVEL), end, "enemy")
    assert world.hash() == before


def test_the_worlds_own_random_numbers_are_saved_and_rewound():
    world = on_grid()
    start = world.snapshot()
    drawn = [world.random() for _ in range(1000)]
    world.restore(start)
    assert world.random() == drawn[0] and len(set(drawn)) == 1000
    assert min(drawn) >= 0 and max(drawn) < 1 and 0.47 < sum(drawn) / 1000 < 0.53


def test_a_volley_has_an_owner_and_a_velocity_for_each(tmp_path):
    world = on_grid()
    archers = world.spawn_many(HERO, [50, 60, 70], Y)
    archers[1].team, archers.damage_scale = "green", [1, 2, 3]
    recording = world.record()
    volley = world.spawn_many(
        shot(), archers.x, 50, owner=archers[::-1], velocity=([100, 0, -50], [0, 200, 0])
    )
    world.step()
    assert (volley.owner, list(volley.damage_scale)) == (list(archers[::-1]), [3, 2, 1])
    assert list(volley.team) == ["red", "green", "red"] and list(volley.heading) == [0, 90, 180]
    recording.save(tmp_path / "volley.replay")
    assert tf.Recording.load(tmp_path / "volley.replay").verify() is None
    assert "a group of 1" in refusal(world.spawn_many, shot(), [50], Y, owner=archers)
