"""Crates and lifts."""

import copy

import numpy as np
import pytest
from terrain.stages import FLOOR, crate, hero, kind, lift, names, play, stage, walker

import tickfolk as tf

STAND = FLOOR - 1
RIDERS = {
    "hero": hero(),
    "slow": kind("slow", {}, gravity=600, tick_rate=15),
    "animal": kind("animal", {"move": "roam", "steered": True}, tick_rate=50),
    "tumbler": kind("tumbler", {"move": "tumble", "rest_below": 20}),
    "crate": crate(),
}


@pytest.mark.parametrize("rider", RIDERS.values(), ids=RIDERS)
@pytest.mark.parametrize("speed", [20, 1500])
@pytest.mark.parametrize("solid", ["top", True])
def test_a_lift_carries_any_rider_every_way(rider, speed, solid):
    world = stage()
    base = world.spawn(lift([[200, 0], [200, -150], [0, 0], [0, -150]], solid, speed=speed), 100, 250)
    one, seen = world.spawn(rider, 110, 242), set()
    for _ in range(120):
        assert names(play(world, 1), "fall", "land", "crush") == []
        assert (one.box[0] + one.box[2] // 2, one.y) == (base.box[0] + 34, base.box[1] - 1) and one.on_ground
        seen.add(base.x)
    assert len(seen) > 5


def test_a_stack_rides_as_one_whoever_was_spawned_first():
    world = stage()
    top = world.spawn(hero(), 100, 194)
    world.spawn_many(crate(), 100, [218, 242])
    base = world.spawn(lift([[200, -90], [0, 0]], speed=200), 100, 250)
    for _ in range(150):
        play(world, 1)
        assert (top.x, top.y) == (base.box[0] + 24, base.box[1] - 49)


@pytest.mark.parametrize("rider", RIDERS.values(), ids=RIDERS)
@pytest.mark.parametrize("solid", ["top", True])
@pytest.mark.parametrize("speed", [60, 3000])
def test_a_lift_never_pushes_a_rider_into_land(rider, solid, speed):
    world = stage((0, 100, 800, 102))
    world.spawn(lift([[0, -140]], solid, speed=speed), 100, 250)
    one = world.spawn(rider, 100, 242)
    events = play(world, 300)
    assert one.y == STAND and names(events, "crush") == ["crush"] * (solid is True)


def test_a_wall_sweeps_a_rider_off():
    world = stage((200, 200, 210, 240))
    world.spawn(lift([[300, 0]]), 100, 250)
    one = world.spawn(hero(), 100, 242)
    play(world, 300)
    assert (one.x, one.y) == (194, STAND)


def test_a_solid_pushes_up_a_slope_and_crushes_against_a_wall():
    world = stage((150, FLOOR - 3, 800, FLOOR), (300, 0, 310, FLOOR))
    ram = world.spawn(lift([[300, 0]], True, height=12), 60, 290)
    one = world.spawn(hero({"when": [{"crushed": True, "do": [{"hurt": 30}]}]}), 100, STAND)
    (crush,) = (event for event in play(world, 300) if event.name == "crush")
    assert (crush.other, one.x, one.y, one.health) == (ram, 294, FLOOR - 4, 70)


def test_a_rising_lift_catches_one_who_falls_at_any_speed():
    for speed in (60, 2000):
        world = stage()
        base = world.spawn(lift([[0, -200]], speed=speed), 100, 290)
        one = world.spawn(hero(), 100, 150)
        one.velocity = (0, 1500)
        assert names(play(world, 30), "land") == ["land"] and one.y == base.box[1] - 1


def test_a_crate_is_a_wall_and_a_floor_and_a_top_is_only_a_floor():
    for solid, reached in ((True, 182), ("top", 335)):
        world = stage()
        world.spawn(crate(solid=solid), 200, STAND)
        one = world.spawn(hero(), 100, STAND)
        one.control((1, 0))
        play(world, 120)
        assert one.x == pytest.approx(reached, abs=0.1)
        one.place(200, 100)
        one.control()
        play(world, 90)
        assert one.y == STAND - 24


def test_one_falls_when_his_crate_dies():
    world = stage()
    box = world.spawn(crate(), 200, STAND)
    one = world.spawn(hero(), 200, STAND - 24)
    play(world, 5)
    box.hurt(100)
    assert names(play(world, 40)) == ["hit", "die", "fall", "land"] and one.y == STAND


def test_the_game_may_drive_a_solid_by_its_velocity():
    world = stage()
    base = world.spawn(kind("raft", {}, radius=24, height=8, solid="top"), 100, 250)
    one = world.spawn(hero(), 100, 242)
    base.velocity = (60, -30)
    play(world, 60)
    assert (one.x, one.y) == (160, 212)


def test_a_solid_may_orbit():
    world = stage()
    hub = world.spawn(kind("hub", {}), 400, 150)
    state = {"move": "orbit", "distance": 80, "turn": 60}
    base = world.spawn(kind("cabin", state, radius=20, solid="top"), 480, 150, owner=hub)
    play(world, 2)
    one = world.spawn(hero(), round(base.x), base.box[1] - 1)
    assert play(world, 400) == [] and (one.x, one.y) == (base.box[0] + 20, base.box[1] - 1)


@pytest.mark.parametrize("hits", [None, "nobody"])
def test_a_crate_stops_a_shot_whether_or_not_that_hurts_it(hits):
    world = stage()
    box = world.spawn(crate(), 200, STAND)
    world.spawn(kind("shot", {"move": "fly", "damage": 5, "hits": hits}, radius=0, speed=5000), 100, 290)
    (impact,) = (event for event in play(world, 5) if event.name == "impact")
    assert impact.x == pytest.approx(187.5, abs=1) and box.health == (100 if hits else 95)


def test_a_walker_jumps_over_crates_in_his_way_and_is_stuck_if_he_cannot():
    for jump, outcome in ((48, "arrive"), (0, "stuck")):
        world = stage()
        world.spawn_many(crate(radius=40), [300, 450], STAND)
        one = world.spawn(walker(jump_height=jump), 100, STAND)
        one.go_to(600, STAND)
        assert names(play(world, 600, outcome), "arrive", "stuck", "no_route") == [outcome]


def test_a_walker_on_a_lift_over_a_pit_waits_until_he_can_jump_off():
    world = stage(holes=[(200, 0, 700, 400)])
    world.spawn(lift([[200, 0]]), 450, 290)
    one = world.spawn(walker(), 450, 282)
    one.go_to(750, STAND)
    events = [event for event in play(world, 400) if event.actor == one]
    assert names(events, "no_route", "arrive", "drown") == ["no_route", "arrive"] and one.x == 750


@pytest.mark.parametrize("seed", range(6))
def test_among_many_solids_nobody_is_in_land_and_a_restore_goes_on_alike(seed):
    luck = np.random.default_rng(seed)
    blocks = [(x, y, x + w, y + h) for x, y, w, h in luck.integers(1, (700, 290, 90, 14), (14, 4)).tolist()]
    world = stage(*blocks, (0, 0, 4, FLOOR), (796, 0, 800, FLOOR))
    for x, y in luck.integers(40, (760, 280), (6, 2)).tolist():
        points, speed = luck.integers(-200, 200, (3, 2)).tolist(), int(luck.choice([30, 200, 2000]))
        world.spawn(lift(points, ["top", True][x % 2], speed=speed), x, y)
    for rider in (*RIDERS.values(), walker()):
        world.spawn_many(rider, luck.integers(40, 760, 5), STAND - luck.integers(0, 250, 5))
    world.actors("walker").go_to(400, STAND)
    world.actors("hero").control((1, 0), use=True)
    play(world, 60)
    middle = world.snapshot()
    play(world, 90)
    end = world.hash()
    world.restore(middle)
    play(world, 90)
    assert world.hash() == end


def test_a_crate_falls_with_no_key_and_a_top_hangs():
    world = stage()
    box, shelf = (
        world.spawn(kind("thing", {}, solid=solid), x, 100) for solid, x in ((True, 100), ("top", 200))
    )
    play(world, 60)
    assert (box.y, shelf.y) == (STAND, 100)


def test_a_solid_that_is_placed_a_little_way_off_takes_its_rider():
    world = stage()
    base = world.spawn(kind("raft", {}, radius=24, height=8, solid="top"), 100, 250)
    one = world.spawn(hero(), 100, 242)
    for step in range(1, 30):
        base.place(100 + 3 * step, 250 - step)
        assert play(world, 1) == [] and (one.x, one.y) == (base.x, base.y - 8)
    base.place(600, 100)
    assert one.x == 187


@pytest.mark.parametrize("solid", ["top", True])
@pytest.mark.parametrize("jump", [0, 48])
def test_one_on_a_solid_gets_down_to_a_goal_below_it(solid, jump):
    world = stage()
    world.spawn(lift([[0, 0]], solid, radius=100), 300, 200)
    one = world.spawn(walker(jump_height=jump), 300, 192)
    one.go_to(310, STAND)
    play(world, 500)
    assert (one.x, one.y) == (310, STAND)


def test_forecasts_and_aim_know_of_solids():
    world, thrown = stage(), kind("grenade", {"move": "tumble"}, radius=1, height=3, speed=700)
    world.spawn(crate(radius=20, height=200), 250, STAND)
    assert world.predict(thrown, 250, 50).path[-1].tolist() == [250, STAND - 200]
    velocity = world.aim(thrown, (100, 290), (400, STAND))
    assert world.predict(thrown, 100, 290, velocity=velocity).events[0].x == pytest.approx(400, abs=4)


@pytest.mark.parametrize("seed", range(4))
def test_saves_and_questions_change_nothing_under_fire(tmp_path, seed):
    """One world is left alone. The other is asked things, and goes on from a save."""
    luck = np.random.default_rng(seed)
    world = stage(
        (300, 200, 330, FLOOR), holes=[(500, 0, 650, 400)], ladders=[(284, 200, 300, FLOOR)], water=350
    )
    world.spawn_many("player", [100, 700], STAND)
    world.spawn(lift([[200, -60], [0, 0]]), 480, 280)
    for who in ("chaser", "hunter", "soldier", "wanderer", "guard", crate(), kind("idler", {})):
        world.spawn_many(who, luck.integers(20, 480, 3), 150)
    other = copy.copy(world)
    for x, y in luck.integers((0, 200), (800, 320), (12, 2)).tolist():
        other.path((x, y), (y, x), "chaser")
        assert len([(actor.route, actor.on_ground, actor.predict(5)) for actor in other.actors()]) > 3
        other.save(tmp_path / "a.save")
        other = tf.World.load(tmp_path / "a.save")
        for one in (world, other):
            one.actors("idler").go_to(x, y)
            one.space.carve(x, y, 20)
            for _ in range(25):
                one.step()
        assert world.hash() == other.hash()
