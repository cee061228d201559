import numpy as np
import pytest
from support import field, middle, refusal, run, ticks_of, world_of

import tickfolk as tf

DUMMY = tf.make_kind("dummy", {"team": "them", "states": {"still": {}}})


def watcher(*rules, first=None, **keys):
    """Goes from "before" to "after" by the rules, and says so."""
    when = [{**rule, "go": "after"} for rule in rules]
    states = {"before": {**(first or {}), "when": when}, "after": {"event": "changed"}}
    return tf.make_kind("watcher", {"team": "us", **keys, "states": states})


def changes(world, ticks):
    return ticks_of(run(world, ticks), "changed")


def test_after_a_time():
    world = field()
    world.spawn(watcher({"after": "1s"}), 100, 100)
    assert changes(world, 100) == [60]


def test_after_a_range_each_draws_its_own():
    world = field()
    world.spawn_many(watcher({"after": ["1s", "2s"]}, keep_apart=False), np.full(2000, 100), 100)
    ticks = changes(world, 130)
    assert (len(ticks), set(ticks)) == (2000, set(range(60, 121)))


def test_chance_is_rolled_when_the_rest_of_the_rule_holds():
    world = field()
    world.spawn_many(watcher({"every": "500ms", "chance": 0.25}, keep_apart=False), np.full(4000, 100), 100)
    ticks = changes(world, 60)
    assert set(ticks) == {30, 60}
    assert (ticks.count(30), ticks.count(60)) == pytest.approx((1000, 750), abs=90)


def test_arrival_comes_with_an_event_at_the_goal():
    world = field()
    actor = world.spawn(watcher({"arrived": True}, first={"move": "go_to", "to": [160, 100]}), 100, 100)
    assert [(tick, e.name, e.actor, e.x, e.y) for tick, e in run(world, 90)] == [
        (60, "arrive", actor, 160, 100),
        (60, "changed", actor, 160, 100),
    ]


@pytest.mark.parametrize(
    ("rule", "spot", "holds"),
    [
        ({"sees": "dummy"}, (9, 1), True),
        ({"sees": "them"}, (9, 1), True),
        ({"sees": "enemy"}, (9, 1), True),
        ({"sees": "us"}, (9, 1), False),
        ({"sees": "dummy"}, (5, 3), False),
        ({"sees": "dummy"}, (0, 1), True),
        ({"sees": "dummy", "within": 128}, (9, 1), True),
        ({"sees": "dummy", "within": 127}, (9, 1), False),
        ({"sees": "dummy", "cone": 90}, (6, 0), True),
        ({"sees": "dummy", "cone": 88}, (6, 0), False),
        ({"sees": "dummy", "cone": 180}, (0, 1), False),
        ({"near": "dummy", "within": 64}, (5, 3), True),
        ({"near": "dummy", "within": 63}, (5, 3), False),
        ({"nearer_than": 65}, (5, 3), True),
        ({"nearer_than": 64}, (5, 3), False),
        ({"farther_than": 63}, (5, 3), True),
        ({"farther_than": 64}, (5, 3), False),
        ({"touched": "dummy"}, (5.5, 1), True),
        ({"touched": "dummy"}, (5.6, 1), False),
    ],
)
def test_senses(rule, spot, holds):
    world = world_of(["..........", "..~.......", "....###...", ".........."])
    actor, dummy = world.spawn(watcher(rule), *middle(5, 1)), world.spawn(DUMMY, *middle(*spot))
    assert changes(world, 1) == [1] * holds
    assert not holds or actor.target == dummy


@pytest.mark.parametrize("count", [5, 400])
def test_the_nearest_in_sight_becomes_the_target(count):
    random = np.random.default_rng(count)
    blocked = random.random((40, 40)) < 0.08
    grid = tf.Grid(blocked)
    spots = random.permutation((np.argwhere(~blocked)[:, ::-1] + 0.5) * 32)
    world, navigator = tf.World(grid), tf.Navigator(grid)
    watchers = world.spawn_many(watcher({"sees": "enemy", "within": 700}), *spots[:40].T)
    dummies = world.spawn_many(DUMMY, *spots[40 : 40 + count].T)
    world.step()
    for one in watchers:
        seen = [
            d
            for d in dummies
            if navigator.sees((one.x, one.y), (d.x, d.y)) and np.hypot(d.x - one.x, d.y - one.y) <= 700
        ]
        assert one.target == min(
            seen, key=lambda d: ((d.x - one.x) ** 2 + (d.y - one.y) ** 2, d.id), default=None
        )


def test_lost_sight_counts_from_the_last_glimpse():
    world = world_of([".....", ".###.", "....."])
    actor, dummy = (
        world.spawn(watcher({"lost_for": "500ms"}), *middle(2, 0)),
        world.spawn(DUMMY, *middle(4, 0)),
    )
    actor.target = dummy
    for spot, ticks in (((4, 0), 50), ((2, 2), 29), ((0, 0), 1), ((2, 2), 29)):
        dummy.place(*middle(*spot))
        assert changes(world, ticks) == []
    assert changes(world, 1) == [110]


@pytest.mark.parametrize(
    ("rule", "harmless", "cause"),
    [
        ({"hit": True}, lambda a, d: a.hurt(0), lambda a, d: a.hurt(1)),
        ({"health_below": 30}, lambda a, d: a.hurt(70), lambda a, d: a.hurt(0.5)),
        ({"health_above": 100}, lambda a, d: a.hurt(1), lambda a, d: setattr(a, "health", 101)),
        ({"signal": "go"}, lambda a, d: None, lambda a, d: a.signal("go")),
        ({"target_dead": True}, lambda a, d: setattr(a, "target", d), lambda a, d: d.hurt(100)),
        ({"no_route": True}, lambda a, d: a.go_to(*middle(1, 0)), lambda a, d: a.go_to(*middle(4, 0))),
    ],
)
def test_news(rule, harmless, cause):
    world = world_of(["...#.."])
    actors = world.spawn(watcher(rule), *middle(0, 0)), world.spawn(DUMMY, *middle(5, 0))
    harmless(*actors)
    assert changes(world, 5) == []
    cause(*actors)
    assert changes(world, 5) == [6]


def test_a_signal_to_the_world_reaches_all_who_listen_and_lasts_one_tick():
    world = field()
    world.spawn_many(watcher({"signal": "go"}), [100, 200], 100)
    world.spawn(watcher({"signal": "go", "after": "100ms"}), 300, 100)
    world.spawn(DUMMY, 400, 100)
    world.signal("go")
    assert changes(world, 20) == [1, 1]


def test_a_signal_that_nobody_hears_is_ignored_unless_it_looks_misspelt():
    world = field()
    actor = world.spawn(watcher({"signal": "attack"}), 100, 100)
    actor.signal("fire")
    assert changes(world, 2) == []
    assert "Did you mean 'attack'?" in refusal(actor.signal, "atack")


def test_a_sleeper_wakes_at_a_distance():
    world = field()
    world.spawn(watcher({"near": "player", "within": 300}), 700, 100)
    world.spawn("player", 100, 100).velocity = (60, 0)
    assert changes(world, 400) == [300]


def test_the_kinds_own_rules_come_first_unless_a_state_is_not_interruptible():
    states = {"a": {"when": [{"hit": True, "go": "b"}]}, "b": {"interruptible": False}, "c": {}}
    world = field()
    one, two = world.spawn_many(
        tf.make_kind("k", {"when": [{"hit": True, "go": "c"}], "states": states}), [100, 200], 100
    )
    two.state = "b"
    world.actors().hurt(1)
    world.step()
    assert (one.state, two.state) == ("c", "b")


def test_python_steers_everyone_in_a_state_until_it_ends():
    world = field()
    actor = world.spawn(watcher({"after": "1s"}), 100, 100)
    for _ in range(90):
        world.actors("watcher", state="before").velocity = (30, 0)
        world.step()
    assert (actor.state, actor.x) == ("after", 130)


def test_death_removes_or_leads_to_the_death_state():
    world = field()
    player, dummy = world.spawn("player", 100, 100), world.spawn(DUMMY, 300, 100)
    dummy.hurt(500, by=player)
    player.health = 0
    events = [(e.name, e.kind, e.other, e.amount) for e in world.step()]
    assert events == [
        ("hit", "dummy", player, 500),
        ("die", "dummy", player, 0),
        ("hit", "player", None, 100),
        ("die", "player", None, 0),
    ]
    assert (dummy.gone, player.gone, player.alive, player.action, len(world.actors())) == (
        True,
        False,
        False,
        "death",
        0,
    )
    player.hurt(5)
    assert world.step() == []


def test_the_stage_counts_at_its_own_pace():
    world = field()
    look = tf.make_look(
        [np.full((2, 2, 4), 255, np.uint8)] * 4, clips={"idle": {"timing": "stage", "fps": 1}}
    )
    actor = world.spawn(watcher(first={"stage_every": "50ms"}), 100, 100)
    view = tf.View(tf.Scene(world, {"watcher": look}))
    frames = [(world.step(), view.sprite(actor).frame)[1] for _ in range(13)]
    assert frames == [0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 0, 0]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"states": {}}, "There is no state."),
        ({}, "There is no state"),
        ({"start": "b", "states": {"a": {}}}, "start: There is no state 'b'"),
        ({"states": {"a": {"move": "wonder"}}}, "Did you mean 'wander'?"),
        ({"states": {"a": {"move": "wander", "rang": 5}}}, "Did you mean 'range'?"),
        (
            {"states": {"a": {"when": [{"after": 2, "go": "a"}]}}},
            "states.a.when[0].after: 2 will not do. Give a time with its unit",
        ),
        ({"states": {"a": {"when": [{"after": "2t", "go": "a"}]}}}, "Add `tick_rate = 60`"),
        ({"states": {"a": {"when": [{"after": "2s"}]}}}, "needs an outcome"),
        ({"states": {"a": {"when": [{"within": 5, "go": "a"}]}}}, "`within` is the range of"),
        ({"states": {"a": {"move": "shoot"}}}, "`shot` is missing"),
        ({"states": {"a": {"move": "shoot", "shot": "bulet"}}}, "Did you mean 'bullet'?"),
        ({"states": {"a": {"spawn": "k"}}}, "spawns itself"),
        ({"speed": float("nan"), "states": {"a": {}}}, "speed: nan will not do"),
        ({"format": 2, "states": {"a": {}}}, "Upgrade tickfolk"),
    ],
)
def test_a_bad_kind_is_refused(keys, words):
    assert words in refusal(tf.make_kind, "k", keys)


def test_a_spawned_body_owns_its_own_shots_and_belongs_to_its_makers_team():
    world = field()
    states = {"a": {"move": "shoot", "shot": "sentry_bullet"}}
    imp = tf.make_kind("imp", {"targets": "dummy", "states": states})
    nest = tf.make_kind("nest", {"team": "nests", "states": {"a": {"spawn": "imp", "passable": True}}}, [imp])
    world.spawn(nest, 100, 100).place(900, 900)
    dummy, guard = (
        world.spawn(DUMMY, 200, 100),
        world.spawn(watcher({"near": "nests", "within": 99}), 100, 150),
    )
    hits = [(e.actor, e.other.kind) for _, e in run(world, 20) if e.name == "hit"]
    assert (hits, guard.state) == ([(dummy, "imp")], "after")


def test_a_strike_with_a_reach_finds_its_own_target():
    world = field()
    world.spawn(watcher(first={"move": "strike", "damage": 5, "reach": 8}), 100, 100)
    dummy = world.spawn(DUMMY, 120, 100)
    run(world, 5)
    assert dummy.health == 95


def test_a_shot_can_be_steered_and_a_corpse_cannot():
    world = field()
    bullet, player = world.spawn("bullet", 100, 100), world.spawn("player", 500, 500)
    player.health = 0
    world.actors("bullet").velocity = player.velocity = (0, 120)
    player.state = "free"
    run(world, 30)
    assert (bullet.x, bullet.y, player.y, player.state) == (100, 160, 500, "dead")


@pytest.mark.parametrize(("health", "tick"), [(40, 700), (100, None)])
def test_lost_for_counts_from_the_last_sight_whatever_else_the_rule_asks(health, tick):
    world = world_of(["..........", "....###...", ".........."])
    guard = world.spawn(watcher({"health_below": 50, "lost_for": "5s"}), 100, 16)
    dummy = guard.target = world.spawn(DUMMY, 300, 16)
    run(world, 400)
    guard.place(100, 48)
    dummy.place(300, 48)
    guard.health = health
    assert changes(world, 400) == ([tick] if tick else [])


@pytest.mark.parametrize("order", [1, -1])
def test_each_lost_for_has_its_own_timer(order):
    world = field()
    rules = [{"lost_for": "1s", "within": 100}, {"lost_for": "500ms"}]
    guard = world.spawn(watcher(*rules[::order]), 100, 100)
    dummy = guard.target = world.spawn(DUMMY, 150, 100)
    run(world, 100)
    dummy.place(400, 100)
    assert changes(world, 100) == [160]
