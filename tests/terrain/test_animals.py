import math

import numpy as np
import pytest
from terrain.ledges import FLOOR, WIDTH, in_land, post, px, roof, step, story, timeline, world_with

import tickfolk as tf

Y = FLOOR - 1


def plain(tick_rate=50):
    solid = np.zeros((600, 4000), bool)
    solid[FLOOR:] = True
    return tf.World(tf.Terrain(solid), tick_rate, seed=1)


def kind(move="roam", **keys):
    return tf.make_kind(
        "thing", {"tick_rate": 50, "radius": 3.5, "height": 5, "states": {"go": {"move": move, **keys}}}
    )


@pytest.mark.parametrize("tick_rate", [50, 60, 25])
@pytest.mark.parametrize(
    ("animal", "seconds", "x"),
    [
        ("sheep", 20, 2100),
        ("skunk", 10, 1100),
        ("cow", 10, 1100),
        ("old_woman", 10, 430),
        ("salvation_army", 10, 430),
    ],
)
def test_fuses(animal, seconds, x, tick_rate):
    world = plain(tick_rate)
    actor = world.spawn(animal, 100, Y)
    ((tick, event),) = timeline(world, seconds * tick_rate, animal)
    assert (tick, event.name, event.reason, event.x, event.y) == (
        seconds * tick_rate,
        "explode",
        "fuse",
        x,
        Y,
    )
    assert not actor.alive


def test_the_fire_key():
    world = plain()
    names = ["sheep", "skunk", "mole", "cow", "old_woman", "salvation_army"]
    actors = [world.spawn(name, 300 + 500 * i, Y) for i, name in enumerate(names)]
    world.signal("fire")
    assert [(e.kind, e.reason) for e in world.step()] == [("sheep", "signal"), ("salvation_army", "signal")]
    assert [actor.state for actor in actors[1:5]] == ["gas", "dig", "walk", "walk"]
    assert len(world.actors("bomblet")) == 5
    world.signal("fire")
    assert [e.kind for e in world.step().named("explode")] == ["skunk", "mole"]
    assert [name for _, name, _ in story(world, 200, "bomblet")].count("explode") == 5


@pytest.mark.parametrize(("animal", "diameter"), [("sheep", 147), ("skunk", 61)])
def test_craters(animal, diameter):
    world = plain()
    world.spawn(animal, 500, Y).state = "explode"
    assert story(world, 2) == [(1, "explode", "told")]
    assert (~world.space.solid[FLOOR:, 500]).sum() == diameter // 2 - 2  # the middle is 3 above the ground


def test_a_blast_hurts_and_throws_by_distance():
    world = plain()
    goats = world.spawn_many("goat", [470, 560, 600], Y)
    world.spawn("sheep", 500, Y).state = "explode"
    world.step()
    assert goats.health == pytest.approx(
        [100 - 75 * (1 - math.hypot(d, 3) / 73.5) for d in (30, 60)] + [100], abs=0.01
    )
    world.step()
    vx, vy = goats.velocity
    assert vx[0] < -vx[1] < 0 == vx[2] and vy[0] < 0


def test_death_sets_an_animal_off():
    world = plain()
    world.spawn("cow", 500, Y).hurt(100)
    assert story(world, 3) == [(1, "hit", None), (1, "die", None), (1, "explode", "death")]


def test_gas_trails_behind_and_drifts_with_the_wind():
    world = plain()
    world.space.wind = -50
    skunk = world.spawn("skunk", 500, Y)
    skunk.state = "gas"
    world.step()
    (puff,) = world.actors("gas")
    assert (puff.x, puff.y) == (skunk.x - 4, Y - 2 + 4)
    timeline(world, 20)
    assert len(world.actors("gas")) == 21 and puff.x < 498 and puff.y < Y


def test_a_skunk_flying_backwards_turns_as_its_gas_starts():
    world = plain()
    skunk = world.spawn("skunk", 500, 50)
    skunk.velocity = (-100, 0)
    skunk.heading = 0
    skunk.signal("fire")
    assert story(world, 3) == [(2, "turn", "drift")]


def test_the_mole_tunnels_until_hard_land_sets_it_off():
    solid, hard = np.zeros((2, 400, 400), bool)
    solid[FLOOR:], hard[300:] = True, True
    world = tf.World(tf.Terrain(solid, hard), 50)
    mole = world.spawn("mole", 100, Y)
    mole.signal("fire")
    events = []
    while not mole.gone:
        assert not in_land(world.space.solid, mole)
        events += world.step()
    assert [(e.name, e.reason) for e in events] == [("hop", "dig"), ("explode", "wall")]
    assert events[1].y == 299 and world.tick > 130
    assert 15 <= (~world.space.solid[230]).sum() <= 25
    assert (world.space.hard == hard).all()


def test_a_herd():
    world = plain()
    world.spawn("herd", 500, Y).state = "three"
    timeline(world, 200)
    assert np.diff(world.actors("cow").x).tolist() == [-50, -50]
    assert len(world.actors()) == 3


def test_a_fall_of_100_pixels_takes_29_frames():
    world = world_with()
    world.spawn("sheep", 100, Y - 100)
    assert story(world, 40) == [(1, "fall", "no_ground"), (29, "land", "ground")]


@pytest.mark.parametrize(
    ("animal", "least", "most"), [("sheep", 78, 154), ("skunk", 51, 100), ("mole", 29, 56)]
)
def test_the_range_of_a_leap(animal, least, most):
    world = world_with(px(200, 9))
    world.spawn_many(animal, np.full(60, 147), Y)
    world.step()
    world.space.carve(200, FLOOR - 9, 0)
    reach = [e.x - 147 for _, e in timeline(world, 70) if e.name == "land"]
    assert len(reach) == 60 and least - 2 <= min(reach) < least + 12 and most - 12 < max(reach) <= most + 2


def test_only_a_back_first_bounce_can_turn_an_animal():
    turns = []
    for heading in (0, 180):
        world = world_with(post(160))
        flock = world.spawn_many("sheep", np.full(300, 190), 40)
        flock.velocity = (200, 0)
        flock.heading = heading
        names = [name for _, name, _ in story(world, 5)]
        assert names.count("bounce") == 300
        turns.append(names.count("turn"))
    assert turns[0] == 0 and 8 <= turns[1] <= 32


def test_nothing_passes_a_thin_roof_or_wall_and_no_bounce_gains_speed():
    world = world_with(roof(60), post(60), px(100, *range(1, 61)))
    angles = np.radians(np.arange(0, 360, 5))
    balls = world.spawn_many(kind("tumble", gravity=0, bounce=1, friction=1), np.full(72, 150), Y - 20)
    balls.velocity = (1500 * np.cos(angles), 1500 * np.sin(angles))
    for _ in range(30):
        world.step()
        assert balls.x.min() >= 103.5 and balls.x.max() < 196.5 and balls.y.min() >= FLOOR - 55.5
        assert np.hypot(*balls.velocity).max() <= 1500


def test_a_fast_walker_does_not_step_through_a_wall():
    world = world_with(post(30))
    world.spawn(kind(speed=3000), 150, Y)
    assert [(e.name, e.pixel[0]) for e in world.step()] == [("turn", 200)]


def test_one_that_turns_at_edges_stays_on_its_ledge():
    world = world_with(step(-30))
    world.spawn(kind(at_edge="turn", speed=50), 195, Y)
    assert story(world, 20) == [(8, "turn", "edge")]


def test_the_water_takes_it_before_the_fuse_or_the_key():
    world = world_with(water=100)
    sheep = world.spawn("sheep", 50, 120)
    sheep.signal("fire")
    assert story(world, 1, "sheep")[-1] == (1, "drown", "water")
    assert sheep.gone and world.actors().kind.tolist() == ["splash"]


def test_leaving_the_map_is_safe():
    world = world_with()
    world.spawn_many("sheep", [5, WIDTH - 5, -999_000], Y, [180, 0, 0])
    world.spawn(kind("tumble", gravity=0), 999_990, 0).velocity = (1000, 0)
    assert [why for _, name, why in story(world, 200) if name == "drown"] == ["off_map"] * 4
    assert len(world.actors()) == 0


def test_spawns_in_land_are_lifted_or_refused_and_new_land_lifts_the_buried():
    world = world_with()
    sheep = world.spawn("sheep", 50, FLOOR + 63)
    assert (sheep.x, sheep.y) == (50, Y)
    with pytest.raises(tf.TickfolkError, match="inside land"):
        world.spawn_many("sheep", [50, 50], [0, FLOOR + 64])
    world.space.add(0, 20, np.ones((150, 100), bool))
    assert sheep.y == 19 and len(world.actors()) == 1
    sheep.place(300, FLOOR + 5)
    assert sheep.y == Y


def test_the_goat_is_steered():
    world = world_with(step(7), px(300, *range(8, 40)))
    goat = world.spawn("goat", 150, Y)
    assert story(world, 10) == [] and (goat.x, goat.action) == (150, "idle")
    goat.control((1, 0))
    assert story(world, 100) == [] and (round(goat.x), goat.y) == (293, Y - 7)
    goat.control((1, 0), use=True)
    assert story(world, 1) == [(111, "leap", "control")] and goat.action == "jump"
    assert goat.bands[0].rect[2:] == (13, 11)


def test_touch_and_sight_respect_the_land():
    keys = {
        "radius": 4,
        "height": 9,
        "states": {"lie": {"move": "tumble", "when": [{"touched": "cow", "remove": True}]}},
    }
    world = world_with(post(40))
    crate = world.spawn(tf.make_kind("crate", keys), 150, 100)
    rules = {"look": {"when": [{"sees": "cow", "go": "seen"}]}, "seen": {}}
    watchers = world.spawn_many(tf.make_kind("watcher", {"height": 5, "states": rules}), [20, 300], Y)
    world.spawn("cow", 60, Y)
    timeline(world, 50)
    assert crate.gone and watchers.state.tolist() == ["seen", "look"]


def test_what_does_not_suit_the_space_is_refused():
    grid, side = tf.World(tf.Grid(np.zeros((9, 9), bool))), world_with()
    side.spawn("sheep", 50, Y)
    before = grid.hash(), side.hash()
    for act, words in [
        (lambda: grid.spawn("sheep", 50, 50), "'roam'.*needs a Terrain"),
        (lambda: grid.spawn("herd", 50, 50), "'cow'.*needs a Terrain"),
        (lambda: grid.predict("sheep", 50, 50), "needs a Terrain"),
        (lambda: side.spawn("castle", 50, 50), "`blocks`.*needs a Grid"),
        (lambda: side.shut(0, 0), "no cells"),
        (lambda: side.restore(grid.snapshot()), "another level"),
    ]:
        with pytest.raises(tf.TickfolkError, match=words):
            act()
    assert (grid.hash(), side.hash()) == before


@pytest.mark.parametrize("move", ["tumble", "roam", "chase"])
def test_a_thrown_body_tells_its_velocity(move):
    world = plain()
    shell = world.spawn(kind(move), 100, 100)
    shell.velocity = (400, -300)
    assert shell.velocity == (400, -300)
    world.step()
    assert shell.velocity == pytest.approx((400, -300 + 600 / 50), abs=0.01)
    assert [axis.tolist() for axis in world.actors().velocity] == [[part] for part in shell.velocity]


def test_gas_poisons_those_whom_it_reaches_but_not_its_skunk():
    world = plain()
    skunk = world.spawn("skunk", 500, Y)
    skunk.state = "gas"
    victim = world.spawn(tf.make_kind("crate", {"states": {"a": {}}}), 520, Y)
    events = [event for _ in range(200) for event in world.step()]
    assert [(e.actor, e.other, e.amount) for e in events if e.name == "hit"] == [(victim, skunk, 1)] * 3
