"""`extends`, and `World.update_kinds`."""

import copy

import pytest
from sim.arenas import POST, Y, in_both_spaces, kind, on_grid, rifleman
from support import refusal, run, ticks_of

import tickfolk as tf

BASE = {
    "speed": 50,
    "vars": {"gold": 1, "keys": 2},
    "death": "dead",
    "states": {
        "hunt": {"move": "chase", "stop_at": 20, "action": "run", "when": [{"hit": True, "go": "dead"}]},
        "dead": {},
    },
}


def test_a_kind_overrides_its_parent_key_by_key():
    own = {
        "extends": "base",
        "vars": {"keys": 5},
        "death": False,
        "states": {"hunt": {"move": "flee"}, "nap": {}},
    }
    hunt = {"move": "flee", "action": "run", "when": [{"hit": True, "go": "dead"}]}
    whole = {"speed": 50, "vars": {"gold": 1, "keys": 5}, "states": {"hunt": hunt, "dead": {}, "nap": {}}}
    assert tf.make_kind("child", own, [tf.make_kind("base", BASE)]) == tf.make_kind("child", whole)


def test_work_is_inherited_as_it_was_written():
    child = tf.make_kind("idler", {"extends": "woodcutter", "speed": 1})
    assert child.states == tf.load_kind("woodcutter").states and child.name == "idler"


def test_a_parent_in_another_folder_keeps_its_own_kinds_and_may_spawn_its_child(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "drop.kind.toml").write_text("[states.a]\n")
    split = '[{ spawn = "drop" }, { spawn = "../small.kind.toml", if = "size > 1" }]'
    (tmp_path / "lib" / "slime.kind.toml").write_text(f"vars.size = 2\n[states.a]\nexit = {split}\n")
    (tmp_path / "small.kind.toml").write_text('extends = "lib/slime.kind.toml"\nvars.size = 1\n')
    world = on_grid()
    world.spawn(tmp_path / "small.kind.toml", 50, Y).hurt(100)
    world.spawn(tmp_path / "lib" / "slime.kind.toml", 100, Y).hurt(100)
    assert list(world.actors().kind) == ["drop", "drop", "small"]


def test_a_missing_parent_is_named():
    assert "extends: There is no stock kind 'soldeir'" in refusal(tf.make_kind, "k", {"extends": "soldeir"})


@in_both_spaces
def test_actors_take_new_rules_by_the_names_of_states_variables_and_signals(arena, tmp_path):
    world = arena()
    ring = {"cooldown": "1s", "do": [{"event": "ring"}]}
    old = kind(
        "bell",
        {"when": [{"signal": "x", "go": "b"}, {"signal": "y", "go": "b"}, ring]},
        vars={"set": 1, "unset": 1},
    )
    states = {
        "first": {},
        "a": {"when": [{"signal": "y", "do": [{"event": "heard", "amount": "time"}]}, ring]},
    }
    new = tf.make_kind(
        "bell", {"states": states, "vars": {"unset": 5, "set": 5, "more": 5}, "tick_rate": 100}
    )
    recording = world.record()
    kept, lost = world.spawn_many(old, [100, 200], Y, vars={"set": 2})
    lost.state = "b"
    run(world, 25)
    kept.signal("y")
    before = world.snapshot()
    world.update_kinds(new)
    events = run(world, 40)
    assert (kept.state, lost.state, dict(kept.vars)) == ("a", "first", {"set": 2, "unset": 5, "more": 5})
    assert [(tick, e.name, round(e.amount, 2)) for tick, e in events] == [
        (26, "heard", 0.51),
        (51, "ring", 0),
    ]
    recording.save(tmp_path / "live.replay")
    assert tf.Recording.load(tmp_path / "live.replay").verify() is None
    world.restore(before)
    world.step()
    assert kept.state == "b"


def test_a_patched_shot_reaches_the_guns_of_an_old_save(tmp_path):
    def gun(damage):
        bolt = kind("bolt", {"move": "fly", "damage": damage}, speed=100)
        return kind("gun", {"move": "shoot", "shot": "bolt", "reload": "1s"}, bolt, team="red"), bolt

    world = on_grid()
    world.spawn(gun(1)[0], 100, Y)
    world.spawn(POST, 150, Y)
    run(world, 5)
    world.save(tmp_path / "old.save")
    for patched in gun(7):
        loaded = tf.World.load(tmp_path / "old.save")
        loaded.update_kinds(patched)
        assert [event.amount for _, event in run(loaded, 80) if event.name == "hit"] == [7, 7]


def test_equal_rules_and_unknown_names_change_nothing():
    world = on_grid()
    world.spawn(POST, 100, Y)
    before = world.hash()
    world.update_kinds(kind("post", team="blue", keep_apart=False), "chaser")
    assert "needs a Terrain" in refusal(world.update_kinds, kind("post", {"move": "roam"}))
    assert world.hash() == before


@pytest.mark.parametrize("new", [rifleman(weapon={"damage": 30}, team="red"), kind("rifleman", team="red")])
def test_a_drill_goes_on_in_mid_action_or_is_dropped(new):
    world = on_grid()
    man, post = world.spawn(rifleman(team="red"), 100, Y), world.spawn(POST, 200, Y)
    run(world, 2)
    world.update_kinds(new)
    events = run(world, 3)
    drilled = new._definition.drill is not None
    assert (ticks_of(events, "shot"), post.health) == (([3], 70) if drilled else ([], 100))
    assert man.action in (("FireUp", "Ready") if drilled else ("idle",))


def test_an_edit_that_is_undone_and_a_running_status_spawn_the_present_rules():
    old, new = (kind("imp", health=health) for health in (10, 20))
    world = on_grid()
    mage = world.spawn(POST, 100, Y)
    mage.do({"status": "summoning", "every": "100ms", "do": [{"spawn": old}]})
    for rules, health in ((new, 20), (old, 10)):
        world.update_kinds(rules)
        world.actors("imp").remove()
        copied = copy.copy(world)
        copied.actors("post").do({"spawn": "imp"})
        run(copied, 5)
        assert list(copied.actors("imp").health) == [health] * 2


def test_a_fault_in_an_inherited_key_is_told_at_its_own_line(tmp_path):
    (tmp_path / "base.kind.toml").write_text('[states.a]\nspawn = "kid"\n')
    (tmp_path / "imp.kind.toml").write_text('extends = "base"\n')
    assert refusal(tf.load_kind, tmp_path / "imp.kind.toml").startswith(f"{tmp_path / 'base.kind.toml'}:2: ")


def test_a_new_goal_is_taken_up_in_mid_walk():
    world = on_grid()
    walker = world.spawn(kind("walker", {"move": "go_to", "to": [200, 50]}, speed=500), 50, 50)
    run(world, 5)
    world.update_kinds(kind("walker", {"move": "go_to", "to": [50, 300]}, speed=500))
    run(world, 50)
    assert (walker.x, walker.y) == (50, 300)
