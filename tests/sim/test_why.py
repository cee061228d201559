import pickle

import pytest
from sim.arenas import POST, Y, in_both_spaces, kind, on_grid
from support import refusal, run

import tickfolk as tf

PARENT = """vars = { rage = 0 }
when = [{ signal = "alarm", go = "flee" }]

[states.idle]
when = [
    { after = "1s", go = "rest" },
]

[states.rest]
[states.flee]
"""
CHILD = """extends = "parent"

[states.rest]
when = [{ if = "rage > 2", go = "idle" }]
"""


def readings(actor):
    return [(c.text, c.reading, c.holds) for rule in actor.why().rules for c in rule.conditions]


def changes(actor):
    return [(c.tick, c.before, c.after, c.cause, c.place) for c in actor.why().changes]


def watcher(world, *rules, **keys):
    """At x = 100, with a post 50 to its right. Its rules have an effect and no `go`, so that it stays to be asked."""
    when = [{**rule, "do": [{"event": "held"}]} for rule in rules]
    actor = world.spawn(kind("watcher", {"when": when}, team="red", vars={"ammo": 3}, **keys), 100, Y)
    actor.target = world.spawn(POST, 150, Y)
    return actor


@pytest.fixture
def child(tmp_path):
    (tmp_path / "parent.kind.toml").write_text(PARENT)
    (path := tmp_path / "child.kind.toml").write_text(CHILD)
    return path


CONDITIONS = [
    ({"after": "100ms"}, "0.20 s", True),
    ({"after": "1s"}, "0.20 s", False),
    ({"every": "100ms"}, "0.20 s", True),
    ({"every": "60ms"}, "0.20 s", False),
    ({"cooldown": "1s"}, "0.82 s left", False),
    ({"cooldown": "20ms"}, "0.02 s left", False),
    ({"chance": 0.25}, "a draw", None),
    ({"sees": "enemy", "within": 60, "cone": 90}, "post 2", True),
    ({"sees": "enemy", "within": 40}, "nobody", False),
    ({"near": ["post", "ally"], "within": 60}, "post 2", True),
    ({"touched": "post"}, "nobody", False),
    ({"lost_for": "100ms", "within": 40}, "unseen for 0.20 s", True),
    ({"lost_for": "100ms"}, "unseen for 0.00 s", False),
    ({"nearer_than": 60}, "distance = 50", True),
    ({"farther_than": 60}, "distance = 50", False),
    ({"target_dead": True}, "false", False),
    ({"target_dead": False}, "false", True),
    ({"hit": True}, "false", False),
    ({"hit": False}, "false", True),
    ({"arrived": True}, "false", False),
    ({"no_route": True}, "false", False),
    ({"impact": True}, "false", False),
    ({"health_below": 50}, "health = 100", False),
    ({"health_above": 50}, "health = 100", True),
    ({"signal": "go"}, "not sent", False),
    ({"inside": "home"}, "inside", True),
    ({"inside": "nowhere"}, "outside", False),
    ({"if": "ammo > target.health"}, "ammo = 3, target.health = 100", False),
    ({"if": "world.score + has('ill') == 7"}, 'world.score = 7, has("ill") = 0', True),
    (
        {"if": "count('enemy', 60) > count('enemy', ammo)"},
        'count("enemy", 60) = 1, ammo = 3, count("enemy", ammo) = 0',
        True,
    ),
    ({"if": "random(0, 9) < ammo"}, "ammo = 3, a draw", None),
]


@in_both_spaces
@pytest.mark.parametrize(("rule", "reading", "holds"), CONDITIONS, ids=str)
def test_each_condition_reads_as_the_engine_judged_it(arena, rule, reading, holds):
    world = arena()
    world.zones["home"], world.vars["score"] = (0, 0, 120, 400), 7
    actor = watcher(world, rule)
    run(world, 9)
    held = "held" in world.step().counts()
    ((text, *found),) = readings(actor)
    assert found == [reading, holds]
    assert all(key in text for key in rule)
    assert holds is None or "cooldown" in rule or held == holds


@in_both_spaces
def test_what_the_game_has_just_done_shows_before_the_next_tick(arena):
    actor = watcher(
        arena(),
        {"hit": True},
        {"signal": "go"},
        {"target_dead": True},
        {"nearer_than": 9},
        {"cooldown": "1s"},
    )
    actor.hurt(1)
    actor.signal("go")
    actor.target.remove()
    assert [found for _, *found in readings(actor)] == [
        ["true", True],
        ["sent", True],
        ["true", True],
        ["no target", False],
        ["ready", True],
    ]


@in_both_spaces
def test_whom_a_rule_senses_is_the_target_of_its_other_conditions(arena):
    world = arena()
    actor = watcher(world, {"touched": "friend", "nearer_than": 20, "if": "ammo > 5 and target.health < 50"})
    friend = world.spawn(kind("friend", health=7, keep_apart=False), 90, Y)
    (rule,) = actor.why().rules
    assert [(c.text, c.value, c.holds, c.names) for c in rule.conditions] == [
        ("if ammo > 5", 0, False, {"ammo": 3}),
        ('touched = "friend"', friend, True, {}),
        ("nearer_than = 20", 10, True, {}),
        ("if target.health < 50", 1, True, {"target.health": 7}),
    ]
    assert not rule.holds


def test_lengths_are_in_the_kinds_own_units():
    actor = watcher(on_grid(), {"nearer_than": 101, "if": "distance + count('post', 101) > ammo"}, cell=32)
    assert [reading for _, reading, _ in readings(actor)] == [
        "distance = 100",
        'distance = 100, count("post", 101) = 1, ammo = 3',
    ]


def test_a_drawn_time_is_shown():
    world = on_grid()
    actor = world.spawn(kind("dozer", {"when": [{"after": ["1s", "2s"], "go": "b"}]}), 100, Y)
    ((_, reading, _),) = readings(actor)
    run(world, 101)
    assert reading == f"0.00 s of {actor.why().changes[0].tick / 50:.2f} s"


@in_both_spaces
def test_it_prints_shared_and_inherited_rules_with_the_file_that_wrote_each(arena, child):
    world = arena()
    actor = world.spawn(child, 100, Y)
    run(world, 60)
    actor.do({"status": "ill", "for": "2s"}, {"status": "cursed"}, {"set": {"rage": 1.5}})
    assert str(actor.why()).splitlines() == [
        "Actor 1 (child): in rest for 0.20 s",
        "variables: rage = 1.5",
        "statuses: ill (2.00 s left), cursed",
        "rules:",
        '  parent.kind.toml:2: go = "flee"',
        '    no    signal = "alarm"  (not sent)',
        '  child.kind.toml:4: go = "idle"',
        "    no    if rage > 2  (rage = 1.5)",
        "changes:",
        '  tick 50: idle -> rest  (parent.kind.toml:6: after = "1s")',
    ]
    assert [(rule.key, rule.file) for rule in actor.why().rules] == [
        ("when[0]", str(child.with_name("parent.kind.toml"))),
        ("states.rest.when[0]", str(child)),
    ]
    actor.state = "flee"
    assert "rules: none" in str(actor.why())


def test_an_outcome_is_printed_as_it_was_written():
    rule = {"go": {"a": 3, "b": 0.123456}, "do": [{"to": "world", "add": {"high score": 1234.56}}]}
    assert str(on_grid().spawn(kind("one", {"when": [rule]}), 100, Y).why().rules[0]).splitlines() == [
        'states.a.when[0]: go = { a = 3, b = 0.123456 }, do = [{ add = { "high score" = 1234.56 }, to = "world" }]',
        "  yes   always",
    ]


def test_a_step_of_work_has_its_own_line_and_shares_the_programs_rules(tmp_path):
    (path := tmp_path / "cook.kind.toml").write_text(
        '[work.bake]\nwhen = [{ hit = true, go = "bake" }]\nsteps = [\n{ wait = "20ms" },\n{ wait = "1s" },\n]\n'
    )
    world = on_grid()
    actor = world.spawn(path, 100, Y)
    run(world, 2)
    assert [rule.line for rule in actor.why().rules] == [2, 5]
    assert changes(actor) == [(1, "bake", "bake.1", 'after = "20ms"', "cook.kind.toml:4")]


@in_both_spaces
def test_changes_name_the_game_and_death_and_only_the_last_eight_are_kept(arena):
    world = arena()
    actor = world.spawn(kind("one", {"when": [{"go": "a"}]}, death="b"), 100, Y)
    run(world, 20)
    actor.state = "a"
    actor.hurt(100)
    assert changes(actor) == [
        *((tick, "a", "a", "always", "states.a.when[0]") for tick in range(15, 21)),
        (20, "a", "a", "the game", ""),
        (20, "a", "b", "death", ""),
    ]
    actor.remove()
    assert "gone" in refusal(actor.why)
    assert changes(world.spawn(POST, 100, Y)) == []


def test_a_kind_with_a_rate_of_its_own_gives_its_seconds_and_the_worlds_ticks():
    world = on_grid()
    actor = world.spawn(kind("slow", {"when": [{"after": "1s", "go": "b"}]}, tick_rate=10), 100, Y)
    while actor.state == "a":
        world.step()
    entered = world.tick
    run(world, 25)
    assert (actor.why().changes[0].tick, actor.why().seconds) == (entered, 0.5)


def test_a_restore_brings_back_the_answer_and_a_save_only_the_rules(child):
    world = on_grid()
    actor = world.spawn(child, 100, Y)
    run(world, 60)
    then, snapshot = actor.why(), world.snapshot()
    actor.signal("alarm")
    world.spawn("chaser", 300, Y)
    run(world, 5)
    assert len(changes(actor)) == 2
    world.restore(snapshot)
    assert actor.why() == then
    saved = pickle.loads(pickle.dumps(actor)).why()
    assert (saved.changes, [rule.place for rule in saved.rules]) == ([], ["when[0]", "states.rest.when[0]"])


def test_after_new_rules_it_shows_those_and_a_change_keeps_the_rule_that_caused_it(child):
    world = on_grid()
    actor = world.spawn(child, 100, Y)
    run(world, 60)
    before = changes(actor)
    child.write_text("\n" + CHILD.replace("> 2", "< 9"))
    child.with_name("parent.kind.toml").write_text(PARENT.replace("1s", "3s"))
    world.update_kinds(child)
    assert (readings(actor)[1], actor.why().rules[1].line) == (("if rage < 9", "rage = 0", True), 5)
    world.step()
    assert changes(actor) == [*before, (61, "rest", "idle", 'if = "rage < 9"', "child.kind.toml:5")]


def every_condition(world):
    watcher(world, *(rule for rule, _, _ in CONDITIONS))
    return world


@pytest.mark.parametrize("scene", ["hunters", "workers", "infantry", "animals", None])
def test_asking_changes_neither_the_hash_nor_the_future(scene):
    asked, left = (tf.load_scene(scene).world if scene else every_condition(on_grid()) for _ in range(2))
    for tick in range(300):
        if tick % 7 == 0:
            assert all(str(actor.why()) for actor in asked.actors())
            assert asked.hash() == left.hash()
        assert asked.step()._rows() == left.step()._rows()
    assert asked.hash() == left.hash()
