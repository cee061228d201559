"""Where a way exists, one who is sent gets there. TICKFOLK_SEEDS=N plays the first N random crowds."""

import os
import pickle

import numpy as np
import pytest
from sim import random_crowds
from sim.arenas import kind
from sim.random_crowds import walker
from support import field, run, ticks_of, world_of

import tickfolk as tf

pytestmark = pytest.mark.skipif(not tf.COMPILED, reason="these crowds take minutes when interpreted")
SEEDS = range(int(os.environ.get("TICKFOLK_SEEDS", 16)))
MULTIPLE, SPARE = 4, 25  # of his seconds alone; and seconds, since a short way may lead through a long queue
ARC = np.linspace(-2, 2, 24)


@pytest.mark.parametrize("seed", sorted({*SEEDS, 52, 469, 892, 1569}))  # these have tight knots at corners
def test_whoever_has_a_route_arrives_in_good_time(seed):
    late = [trip for trip in random_crowds.journeys(seed)[1] if trip[2] > MULTIPLE * trip[1] + SPARE]
    assert late == []


@pytest.mark.parametrize("seed", SEEDS)
def test_a_crowd_that_is_reloaded_or_rewound_at_any_tick_goes_on_alike(seed):
    (world, _, rng), (other, _, same) = random_crowds.begin(seed), random_crowds.begin(seed)
    other.prepare()
    for tick in range(300):
        random_crowds.edits(world, rng), random_crowds.edits(other, same)
        if tick % 37 == seed % 37:
            other = pickle.loads(pickle.dumps(other))
        if tick % 29 == seed % 29:
            before, elsewhere = other.snapshot(), np.random.default_rng(tick)
            for _ in range(4):
                random_crowds.edit(other, elsewhere), other.step()
            other.restore(before)
        assert tick % 10 or other.hash() == world.hash(), tick


def spacing(group):
    return (np.hypot(group.x[:, None] - group.x, group.y[:, None] - group.y) + np.eye(len(group)) * 1e9).min(
        1
    )


def is_still(world):
    before = world.actors().x.tolist(), world.actors().y.tolist()
    return run(world, 30) == [] and (world.actors().x.tolist(), world.actors().y.tolist()) == before


def follow(world, one, others, seconds):
    """Until it arrives: the seconds, and how near it came to any of the others."""
    nearest = np.inf
    for tick in range(seconds * 60):
        if any(event.name == "arrive" and event.actor == one for event in world.step()):
            return tick / 60, nearest
        nearest = min(nearest, np.hypot(others.x - one.x, others.y - one.y).min())
    raise AssertionError(f"{one} is at {one.x, one.y}")


BARRIERS = {
    "houses": (walker(48, 0), [1000, 1000], [852, 948]),
    "a line of enemies": (walker(8, team="them"), [1000] * 41, 900 + np.arange(-20, 21) * 16),
    "a pocket of enemies": (walker(8, team="them"), 1000 + 90 * np.cos(ARC), 900 + 90 * np.sin(ARC)),
    "a pocket of a higher push": (walker(8, push=1), 1000 + 90 * np.cos(ARC), 900 + 90 * np.sin(ARC)),
}


@pytest.mark.parametrize("body", [walker(8), walker(3), walker(30), walker(9, drives=True, turn_speed=120)])
@pytest.mark.parametrize("name", BARRIERS)
def test_he_goes_round_bodies_that_block(name, body):
    world = field(80, 80)
    others = world.spawn_many(*BARRIERS[name])
    run(world, 120)
    one, before = world.spawn(body, 500, 900, team="us"), others.x.tolist()
    one.go_to(1500, 900)
    seconds, nearest = follow(world, one, others, 30)
    assert one.x == pytest.approx(1500, abs=2) and others.x == pytest.approx(before, abs=2)
    assert seconds < 20 and nearest > BARRIERS[name][0]._definition.radius + body._definition.radius - 2


def test_he_turns_aside_before_he_walks_into_a_pocket():
    world = field(80, 80)
    others = world.spawn_many(*BARRIERS["houses"])
    (one := world.spawn(walker(8), 500, 900)).go_to(1500, 900)
    assert follow(world, one, others, 30)[0] < 10.6


def test_he_takes_the_other_door_when_an_enemy_holds_one():
    world = world_of(["....#....", ".........", "....#....", "....#....", ".........", "....#...."])
    guard = world.spawn_many(walker(14, team="them"), [144], [48])
    (one := world.spawn(walker(10), 30, 48)).go_to(260, 48)
    assert follow(world, one, guard, 10)[1] > 22


@pytest.mark.parametrize("friend", [walker(14), walker(14, 0), walker(14, tick_rate=20)])
@pytest.mark.parametrize("chases", [False, True])
def test_he_gets_past_a_friend_in_a_corridor_who_stays_where_he_is(friend, chases):
    world = world_of(["." * 14])
    idle, _ = world.spawn(friend, 200, 16), world.spawn("player", 430, 16)
    one = world.spawn(
        kind("one", {"move": "chase" if chases else "wait"}, speed=100, targets="player"), 30, 16
    )
    chases or one.go_to(400, 16)
    assert not ticks_of(run(world, 480), "stuck")
    assert one.x > 390 and (idle.x, idle.y) == pytest.approx((200, 16), abs=2)


@pytest.mark.parametrize("every", [1, 10])
@pytest.mark.parametrize("name", BARRIERS)
def test_an_order_that_is_given_again_and_again_costs_no_time(name, every):
    def seconds(every):
        world = field(60, 60)
        world.spawn_many(*BARRIERS[name])
        one = world.spawn(walker(8), 960, 900, team="us")
        while one.x < 1399 and world.tick < 1800:
            if world.tick % every == 0:
                one.go_to(1400, 900)
            world.step()
        return world.tick / 60

    assert seconds(every) < seconds(9999) + 0.5 < 15


def test_a_chaser_whose_state_keeps_starting_again_gets_out_of_a_pocket():
    world, again = field(60, 60), {"every": "100ms", "go": "a"}
    world.spawn_many(*BARRIERS["a pocket of enemies"])
    world.spawn("player", 1400, 900)
    dog = world.spawn(kind("dog", {"move": "chase", "when": [again]}, targets="player", team="us"), 960, 900)
    run(world, 15 * 60)
    assert dog.x > 1350


def test_many_who_search_in_vain_leave_another_his_turn_to_search():
    def arrival(count):
        world, turn = field(120, 100), np.linspace(0, 2 * np.pi, 120, endpoint=False)
        world.spawn_many(walker(8, 0, team="them"), 960 + 300 * np.cos(turn), 2400 + 300 * np.sin(turn))
        world.spawn_many(walker(8, 0, team="them"), 1000, 800 + np.arange(-30, 31) * 16)
        ring = 960 + 340 * np.cos(turn[:count]), 2400 + 340 * np.sin(turn[:count])
        world.spawn_many(walker(8), *ring, team="us").go_to(960, 2400)
        one = world.spawn(walker(8), 500, 800, team="us")
        run(world, 600)
        one.go_to(1500, 800)
        return follow(world, one, world.actors(team="them"), 30)[0]

    assert arrival(110) < arrival(1) + 1


@pytest.mark.parametrize("keys", [{"targets": "sheep"}, {"targets": "player"}])
def test_a_chaser_passes_one_who_has_lost_his_target_or_stops_further_off(keys):
    world = world_of(["." * 20])
    world.spawn("player", 620, 16)
    world.spawn(kind("other", {"move": "chase", "stop_at": 250}, radius=14, **keys), 300, 16)
    dog = world.spawn(kind("dog", {"move": "chase", "stop_at": 30}, targets="player", radius=14), 30, 16)
    sheep = world.spawn(kind("sheep"), 400, 16)
    run(world, 2), sheep.remove(), run(world, 2)
    loaded = pickle.loads(pickle.dumps(world))
    run(world, 900), run(loaded, 900)
    assert dog.x > 580 and loaded.hash() == world.hash()


def test_one_who_has_left_the_goal_that_he_arrived_at_marks_it_no_longer():
    world = world_of(["." * 40])
    first = world.spawn(walker(14), 1100, 16)
    first.go_to(1200, 16)
    run(world, 90), first.knock(-7200, 0), run(world, 180)
    second = world.spawn(walker(14), 30, 16)
    second.go_to(1200, 16)
    run(world, 20 * 60)
    assert first.x < 400 and second.x == 1200


def test_those_who_wait_for_a_route_of_their_own_are_passed_too():
    world = world_of(["....~.."])
    waiting, swimmer = world.spawn(walker(14), 100, 16), world.spawn(walker(8, crosses=["water"]), 20, 16)
    world.actors().go_to(200, 16)
    run(world, 240)
    assert (waiting.x, swimmer.x) == pytest.approx((100, 200), abs=2)


def test_one_whom_an_enemy_blocks_is_stuck_once_after_five_seconds_and_then_goes_on():
    rules = [{"stuck": True, "cooldown": "1s", "do": [{"add": {"sighs": 1}}]}]
    world = world_of(["." * 14])
    enemy = world.spawn(walker(14, team="them"), 200, 16)
    (one := world.spawn(walker(8, when=rules, vars={"sighs": 0}), 178, 16)).go_to(400, 16)
    assert ticks_of(run(world, 450), "stuck") == [pytest.approx(300, abs=3)] and one.vars["sighs"] == 3
    assert one.x < 180
    enemy.remove()
    run(world, 200)
    assert (one.x, one.vars["sighs"]) == (400, 3)


def test_a_queue_behind_an_enemy_keeps_apart():
    world, i = world_of(["." * 30] * 2), np.arange(40)
    world.spawn_many(walker(16, team="them", push=1), [700, 700], [16, 48])
    queue = world.spawn_many(walker(8), 100 + i // 2 * 20, 20 + i % 2 * 20)
    queue.go_to(800 + i // 2 * 7, 20 + i % 2 * 20)
    assert len(ticks_of(run(world, 1200), "stuck")) >= 40
    assert queue.x.max() < 700 and np.median(spacing(queue)) > 13


def test_a_pack_at_its_target_is_not_stuck():
    world = field()
    world.spawn("player", 600, 600).health = 1e9
    pack = world.spawn_many("chaser", *np.random.default_rng(0).uniform(300, 900, (2, 150)))
    assert not ticks_of(run(world, 900), "stuck") and np.median(spacing(pack)) > 12


@pytest.mark.parametrize(
    ("count", "radius", "length", "width"), [(1, 12, 8, 1), (50, 8, 8, 1), (200, 8, 1, 2)]
)
def test_opposing_crowds_get_through_a_gap_and_come_to_rest(count, radius, length, width):
    blocked = np.zeros((41, 80), bool)
    blocked[:, 36 : 36 + length] = True
    blocked[20 : 20 + width] = False
    world, side, i = tf.World(tf.Grid(blocked)), int(np.ceil(count**0.5)), np.arange(count)
    dx, dy = (i % side - side / 2) * 20, (i // side - side / 2) * 20
    east, west = (world.spawn_many(walker(radius), x + dx, 656 + dy) for x in (700, 1800))
    east.go_to(2100, 656, formation=True), west.go_to(400, 656, formation=True)
    assert len(ticks_of(run(world, 45 * 60), "arrive")) == 2 * count
    assert east.x.min() > 1900 and west.x.max() < 600 and is_still(world)
    assert spacing(world.actors()).min() >= 2 * radius - 0.1


def test_everyone_reaches_a_slot_of_the_games_own_however_badly_they_are_dealt():
    world, i = field(80, 80), np.arange(200)
    group = world.spawn_many(walker(7, 80), *np.random.default_rng(0).uniform(50, 450, (2, 200)))
    xs, ys = 1200 + i % 20 * 16, 1200 + i // 20 * 16
    group.go_to(xs, ys)
    run(world, 40 * 60)
    assert np.hypot(group.x - xs, group.y - ys).max() < 6 and is_still(world)


def test_many_who_are_sent_to_one_point_gather_round_it():
    world = field(60, 60)
    group = world.spawn_many(
        walker(8), *np.random.default_rng(0).uniform((600, 800), (1000, 1200), (200, 2)).T
    )
    group.go_to(1200, 1000)
    assert len(ticks_of(run(world, 45 * 60), "arrive")) == 200 and is_still(world)
    assert np.hypot(group.x - 1200, group.y - 1000).max() < 210


@pytest.mark.parametrize("rows", [1, 2])
def test_many_who_are_sent_to_a_point_beyond_a_door_go_through_it(rows):
    blocked = np.zeros((41, 60), bool)
    blocked[:20, 36] = blocked[20 + rows :, 36] = True
    world = tf.World(tf.Grid(blocked))
    group = world.spawn_many(walker(8), *(np.divmod(np.arange(100), 10) * np.array(22) + 550))
    group.go_to(1300, 640 + 16 * rows)
    assert len(ticks_of(run(world, 45 * 60), "arrive")) == 100 and (group.x < 36 * 32).sum() < 5


def test_more_than_fit_into_a_closet_wait_outside_it():
    world = world_of(["." * 12 + row for row in ("...", "###", "..#", "###", "...")])
    group = world.spawn_many(walker(8), *(np.divmod(np.arange(30), 5) * np.array(22) + 30))
    group.go_to(13.5 * 32, 80)
    assert len(ticks_of(run(world, 60 * 60), "arrive")) == 30 and spacing(group).min() > 15


@pytest.mark.parametrize("seed", range(4))
def test_a_formation_of_mixed_push_is_filled(seed):
    world, rng = field(80, 41), np.random.default_rng(seed)
    world.spawn_many(walker(20, 60), *rng.uniform((300, 500), (500, 800), (6, 2)).T)
    world.spawn_many(walker(8, 140, push=1), *rng.uniform((750, 500), (1050, 800), (150, 2)).T)
    world.actors().go_to(1800, 656, formation=True)
    assert len(ticks_of(run(world, 60 * 60), "arrive")) == 156


def test_vehicles_that_have_parked_neither_creep_nor_turn():
    world = field()
    tank = walker(12, 80, drives=True, turn_speed=20)
    group = world.spawn_many(tank, *np.random.default_rng(0).uniform(100, 500, (2, 25)))
    group.go_to(900, 900)
    assert len(ticks_of(run(world, 120 * 60), "arrive")) == 25
    headings = group.heading.tolist()
    assert is_still(world) and group.heading.tolist() == headings


@pytest.mark.parametrize("holder", [walker(8), walker(40), walker(8, team="them"), walker(40, 0)])
@pytest.mark.parametrize("move", ["order", "go_to", "patrol", "walk_to"])
def test_one_whose_goal_is_taken_arrives_beside_it(holder, move):
    states = {
        "go_to": {"move": "go_to", "to": [900, 900]},
        "patrol": {"move": "patrol", "points": [[400, 0]], "rest": "60s"},
        "walk_to": {"move": "walk_to", "place": 0, "places": [[400, 0]]},
    }
    world = field()
    world.spawn(holder, 900, 900)
    one = world.spawn(tf.make_kind("one", {"speed": 100, "states": {"a": states.get(move, {})}}), 500, 900)
    move in states or one.go_to(900, 900)
    assert [event.name for _, event in run(world, 400)] == ["arrive"] and is_still(world)
    assert np.hypot(one.x - 900, one.y - 900) < holder._definition.radius + 34


def test_a_pile_in_a_corner_sorts_itself_out():
    world = world_of(["......"])
    world.spawn_many(walker(16), [16] * 3, 16).go_to([170, 130, 90], 16)
    assert len(ticks_of(run(world, 600), "arrive")) == 3


def test_a_formation_has_a_slot_for_each_size_clear_of_walls_and_of_those_who_stand():
    world, rng = world_of(["." * 30] * 9 + ["." * 18 + "#" * 12] + ["." * 30] * 6), np.random.default_rng(0)
    bystander = world.spawn(walker(20), 800, 240)
    world.spawn_many(walker(6), *rng.uniform(40, 400, (2, 40)))
    world.spawn_many(walker(20), *rng.uniform(40, 400, (2, 4)))
    group = world.actors()[1:]
    group.go_to(800, 260, formation=True)
    run(world, 1200)
    assert np.hypot(group.x - 800, group.y - 260).max() < 150 and group.y.max() < 288 and is_still(world)
    assert (bystander.x, bystander.y) == pytest.approx((800, 240), abs=2)


@pytest.mark.parametrize("count", [25, 600])
def test_each_keeps_his_place_in_a_formation(count):
    world = field(120, 80)
    xs, ys = np.random.default_rng(1).uniform(500, 1500, (2, count))
    group = world.spawn_many(walker(8), xs, ys)
    group.go_to(3000, 1000, formation=True)
    slots = np.array([one.route[-1] for one in group])
    assert len(np.unique(slots, axis=0)) == count
    assert min(np.corrcoef(xs, slots[:, 0])[0, 1], np.corrcoef(ys, slots[:, 1])[0, 1]) > 0.9


def test_a_formation_stands_round_one_point():
    world = field()
    group = world.spawn_many(walker(8), [50, 90], 50)
    with pytest.raises(tf.TickfolkError, match="one point"):
        group.go_to([300, 400], 50, formation=True)
    group[:0].go_to(300, 50, formation=True)
    group.go_to(-500, 50, formation=True)
    assert [event.name for event in world.step()] == ["no_route"] * 2
