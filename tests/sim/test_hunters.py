"""The hunter loop and its shots. A test named for a fault shows that the original's fault is absent."""

import itertools

import numpy as np
import pytest
from support import field, middle, run, ticks_of, world_of

import tickfolk as tf

U_BEND = ["..........", ".########.", ".#......#.", ".#.######.", ".........."]
NODES = [middle(0, 0), middle(9, 0), middle(9, 4), middle(2, 4), middle(2, 2), middle(0, 4)]


def bend(nodes=NODES, **ranges):
    return world_of(U_BEND, waypoints=tf.Waypoints(nodes, **ranges))


def states(world, actor, ticks):
    """Each state in turn, with how many ticks it lasted."""
    runs = []
    for _ in range(ticks):
        if runs and runs[-1][0] == actor.state:
            runs[-1][1] += 1
        else:
            runs.append([actor.state, 1])
        world.step()
    return [tuple(one) for one in runs]


def test_on_sight_it_stands_and_fires_every_417_ms_at_any_range_and_direction():
    world = field(columns=100)
    player, hunter = world.spawn("player", 100, 100), world.spawn("hunter", 3000, 100)
    assert ticks_of(run(world, 110), "shot") == [2, 27, 52, 77, 102]
    assert (hunter.x, hunter.heading, hunter.action, hunter.target) == (3000, 180, "shoot", player)
    assert world.actors("hunter_bullet")[0].velocity == (-240, 0)


def test_unseen_it_pauses_plans_pauses_and_runs_at_160():
    world = bend()
    world.spawn("player", *middle(7, 2))
    hunter = world.spawn("hunter", *middle(5, 0))
    assert states(world, hunter, 10) == [("look", 2), ("plan", 2), ("run", 6)]
    assert np.hypot(*hunter.velocity) == pytest.approx(160, abs=0.01)
    assert hunter.route[-1].tolist() == list(NODES[4])
    assert states(world, hunter, 300)[-1][0] == "shoot"


def test_over_1000_away_it_plays_the_alert_first():
    world = world_of(["." * 40, "#" * 39 + ".", "." * 40])
    world.spawn("player", *middle(0, 0))
    hunter = world.spawn("hunter", *middle(35, 2))
    assert states(world, hunter, 195) == [("look", 1), ("alert", 188), ("plan", 2), ("run", 4)]


def test_the_start_node_is_skipped_when_the_next_is_in_sight():
    world = bend()
    world.spawn("player", *middle(7, 2))
    hunter = world.spawn("hunter", *middle(0, 1))
    run(world, 6)
    assert hunter.route.tolist() == [list(NODES[i]) for i in (5, 3, 4)]


def test_faults_1_and_2_each_hunter_has_its_own_route():
    def trails(starts):
        world = bend()
        world.spawn("player", *middle(7, 2))
        hunters = [world.spawn("hunter", *middle(*start)) for start in starts]
        return [[(h.x, h.y) for h in hunters] for _ in range(40) if world.step() is not None]

    starts = [(1, 0), (8, 0), (9, 3), (0, 3)]
    alone = np.concatenate([trails([start]) for start in starts], axis=1)
    assert np.array_equal(trails(starts), alone)
    assert (alone[0] != alone[-1]).any(axis=1).all()


def test_fault_3_when_start_and_target_node_are_the_same_it_walks_there():
    world = bend([middle(2, 2)])
    world.spawn("player", *middle(7, 2))
    hunter = world.spawn("hunter", *middle(2, 4))
    assert [state for state, _ in states(world, hunter, 40)] == ["look", "plan", "run", "shoot"]


def test_faults_4_and_6_a_long_route_over_uneven_distances_is_followed_to_its_end():
    rows = ["." * 9 if i % 2 == 0 else ("#" * 8 + "." if i % 4 == 1 else "." + "#" * 8) for i in range(15)]
    nodes = np.array([middle(x, y) for y in range(0, 15, 2) for x in (0, 4, 8)]) + np.random.default_rng(
        1
    ).uniform(-3, 3, (24, 2))
    world = world_of(rows, waypoints=tf.Waypoints(nodes))
    world.spawn("player", *middle(0, 14))
    hunter = world.spawn("hunter", *middle(0, 0))
    assert [state for state, _ in states(world, hunter, 900)] == ["look", "plan", "run", "shoot"]


@pytest.mark.parametrize("waypoints", [tf.Waypoints([middle(0, 0), middle(4, 0)]), None])
def test_fault_5_with_no_route_it_idles_and_tries_again(waypoints):
    world = world_of(["..+..", "..#..", "..#.."], waypoints=waypoints)
    world.spawn("player", *middle(4, 2))
    hunter = world.spawn("hunter", *middle(0, 2))
    assert ticks_of(run(world, 140), "no_route") == [5, 70, 135]
    assert ((hunter.x, hunter.y), hunter.action) == (middle(0, 2), "stand")
    world.open(2, 0)
    assert ticks_of(run(world, 150), "shot")


def test_fault_7_sight_or_death_stops_a_run_at_once():
    world = bend()
    player = world.spawn("player", *middle(7, 2))
    hunter = world.spawn("hunter", *middle(5, 0))
    run(world, 10)
    player.place(*middle(9, 0))
    world.step()
    stopped = hunter.x
    run(world, 10)
    assert (hunter.state, hunter.x) == ("shoot", stopped)
    hunter.hurt(100)
    assert hunter.gone


@pytest.mark.parametrize("tick_rate", [4, 60])
def test_fault_8_it_reaches_its_waypoint_after_long_steps_and_a_shove(tick_rate):
    world = world_of(U_BEND, tick_rate=tick_rate, waypoints=tf.Waypoints(NODES))
    world.spawn("player", *middle(7, 2))
    hunter = world.spawn("hunter", *middle(5, 0))
    run(world, max(tick_rate // 4, 3))
    assert hunter.state == "run"
    hunter.place(*middle(9, 2))
    assert ticks_of(run(world, 8 * tick_rate), "shot")


def test_fault_9_a_node_out_of_range_is_not_remembered():
    world = bend(target_range=170)
    player = world.spawn("player", *middle(6, 2))
    hunter = world.spawn("hunter", *middle(5, 0))
    run(world, 6)
    assert hunter.state == "run"
    player.place(middle(7, 2)[0] + 6 - 0.01, middle(7, 2)[1])
    world.shut(3, 2)
    hunter.state = "look"
    assert ticks_of(run(world, 6), "no_route") == [11]


@pytest.mark.parametrize("tick_rate", [10, 30, 60, 240])
def test_fault_10_a_bullet_takes_6_at_any_tick_rate(tick_rate):
    world = field(tick_rate=tick_rate)
    player = world.spawn("player", 100, 100)
    world.spawn("hunter_bullet", 300, 100, heading=180)
    events = run(world, 2 * tick_rate)
    assert (player.health, len(ticks_of(events, "hit")), len(world.actors())) == (94, 1, 1)


def test_fault_11_a_bullet_lingers_on_a_wall_and_has_a_lifetime():
    world = world_of(["." * 400])
    short, endless = world.spawn("bullet", 100, 16, heading=180), world.spawn("bullet", 100, 16)
    impacts = [(tick, e.x, e.other) for tick, e in run(world, 13) if e.name == "impact"]
    assert (impacts, short.action) == ([(8, pytest.approx(0, abs=0.001), None)], "impact")
    run(world, 1)
    assert short.gone
    run(world, 586)
    assert endless.alive
    run(world, 1)
    assert endless.gone


def test_fault_12_all_stop_after_a_death_by_gunfire():
    world = bend()
    player = world.spawn("player", *middle(7, 2))
    hunters = world.spawn_many("hunter", *np.array([middle(5, 0), middle(9, 2)]).T)
    run(world, 10)
    player.hurt(100)
    world.step()
    spots = hunters.x.tolist(), hunters.y.tolist()
    run(world, 100)
    assert (set(hunters.action), (hunters.x.tolist(), hunters.y.tolist())) == ({"stand"}, spots)


@pytest.mark.parametrize(("offset", "yielder"), [(0, 1), (-4, 0), (4, 1)])
def test_fault_12_the_farther_of_two_gives_way_for_half_a_second_and_a_tie_goes_by_id(offset, yielder):
    world = world_of([".......", "#######", "......."])
    world.spawn("player", *middle(3, 2))
    hunters = world.spawn_many("hunter", [103 + offset, 121 + offset], 16)
    hunters.state = "lost"
    hunters.target = world.actors("player")[0]
    world.step()
    hunters[1 - yielder].place(200, 16)
    for wait, health in ((0, 100), (26, 100), (3, 94)):
        run(world, wait)
        world.spawn("sentry_bullet", hunters[yielder].x, 16)
        world.spawn("bullet", hunters[yielder].x, 16, heading=180)
        world.step()
        world.actors("bullet").remove()
        assert hunters[yielder].health == health


def test_fault_14_a_waypoint_is_reached_within_10_of_it_and_then_it_pauses_a_tick():
    world = bend()
    world.spawn("player", *middle(7, 2))
    hunter = world.spawn("hunter", *middle(0, 1))
    trail = [(world.step(), (hunter.x, hunter.y))[1] for _ in range(45)][5:]
    pauses = [a for a, b in itertools.pairwise(trail) if a == b]
    assert len(pauses) == 1
    assert 7 < NODES[5][1] - pauses[0][1] <= 10


def test_a_touch_kills_at_once_and_then_all_stand():
    world = field()
    player = world.spawn("player", 100, 100)
    stabber, other = world.spawn("hunter", 120, 100), world.spawn("hunter", 900, 900)
    assert ticks_of(run(world, 2), "die", player) == [2]
    assert (stabber.action, stabber.heading, other.action, player.action) == ("stab", 180, "stand", "death")
    assert states(world, stabber, 400) == [("stab", 337), ("stand", 63)]


def test_hunters_cannot_shoot_each_other_but_the_player_can_shoot_them():
    world = field()
    player = world.spawn("player", 100, 100)
    near, far = world.spawn_many("hunter", [300, 450], 100)
    player.control(fire=True)
    assert ticks_of(run(world, 5), "shot", player) == []
    player.control()
    events = run(world, 120)
    assert ticks_of(events, "shot", player) == [6]
    assert (near.health, far.health) == (94, 100)
    assert {e.other for _, e in events if e.name == "hit" and e.actor == player} == {near, far}


def test_the_players_bullet_is_harmless_within_30():
    world = field()
    player = world.spawn("player", 100, 100)
    dummy = world.spawn(tf.make_kind("dummy", {"states": {"a": {}}}), 130, 100)
    for x, health in ((130, 100), (141, 94)):
        dummy.place(x, 100)
        player.control(fire=True)
        player.control()
        assert ticks_of(run(world, 20), "impact")
        assert dummy.health == health


def test_hunter_bullets_that_meet_vanish_after_two_ticks():
    world = field()
    shots = world.spawn_many("hunter_bullet", [100, 180], 100, [0, 180])
    assert [len(shots) for _ in range(13) if world.step() is not None] == [2] * 11 + [0] * 2


def test_a_fast_shot_passes_through_no_thin_wall_or_actor():
    shot = tf.make_kind(
        "slug", {"speed": 500_000, "radius": 0, "states": {"a": {"move": "fly", "damage": 1}}}
    )
    thin = tf.make_kind("thin", {"radius": 0.5, "states": {"a": {}}})
    world = tf.World(tf.Grid.from_text(["." * 300 + "#" + "." * 300] * 9, cell=1))
    first, second, behind = world.spawn_many(thin, [200, 250, 400], [2, 2, 6])
    world.spawn_many(shot, [5, 5], [2, 6])
    impacts = [(round(e.x, 2), e.other) for e in world.step().named("impact")]
    assert impacts == [(199.5, first), (300, None)]
    assert [a.health for a in (first, second, behind)] == [99, 100, 100]


def test_the_player_runs_at_240_either_way_and_turns_at_128():
    world = field()
    player = world.spawn("player", 600, 600)
    for controls, spot in (
        ({"forward": 1}, (840, 600, 0)),
        ({"forward": -1}, (600, 600, 0)),
        ({"turn": 1}, (600, 600, 128)),
    ):
        player.control(**controls)
        run(world, 60)
        assert (player.x, player.y, player.heading) == pytest.approx(spot, abs=0.01)
    player.control((1, 1), aim=270)
    world.step()
    assert (np.hypot(*player.velocity), player.heading) == pytest.approx((240, 270), abs=0.01)


def test_a_guard_patrols_fights_and_flees_when_hurt():
    world = field()
    guard = world.spawn("guard", 600, 600)
    player = world.spawn("player", 100, 100)
    assert {(e.x, e.y) for _, e in run(world, 420)} == {(600, 600), (728, 600)}
    player.place(guard.x + 350 * np.cos(np.radians(guard.heading)), 600)
    assert [state for state, _ in states(world, guard, 100)][:3] == ["patrol", "chase", "shoot"]
    guard.hurt(35, by=player)
    before = abs(guard.x - player.x)
    run(world, 60)
    assert guard.state == "flee"
    assert np.hypot(guard.x - player.x, guard.y - player.y) > before + 130


@pytest.mark.parametrize("velocity", [(0, 240), (-100, 200), (0, 0)])
def test_a_sentry_turns_and_leads_its_target(velocity):
    world = field()
    sentry, player = world.spawn("sentry", 300, 600, heading=180), world.spawn("player", 600, 330)
    player.velocity = velocity
    run(world, 10)
    assert abs(sentry.heading - 180) == pytest.approx(27, abs=0.01)
    events = run(world, 110)
    assert len(ticks_of(events, "hit", player)) == len(ticks_of(events, "impact")) >= 1
