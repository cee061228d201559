"""Hiding from sight, remembering where a target was, and shots that hit nobody."""

import pytest
from support import field

import tickfolk as tf

THIEF = tf.make_kind(
    "thief", {"team": "thieves", "keep_apart": False, "states": {"shown": {}, "hiding": {"hidden": True}}}
)


def run(world, ticks):
    return [event for _ in range(ticks) for event in world.step()]


def guard_with(*rules, **more):
    search = {"move": "go_to", "to": "last_seen"}
    return tf.make_kind(
        "guard",
        {
            "speed": 600,
            "keep_apart": False,
            "states": {"watch": {"when": list(rules)}, "search": search, **more},
        },
    )


@pytest.mark.parametrize("hiding", [1, 60])
@pytest.mark.parametrize(("sense", "finds_hidden"), [("sees", False), ("near", True)])
def test_sight_passes_over_the_hidden_to_the_next_nearest(sense, finds_hidden, hiding):
    world = field(20, 20)
    guard = world.spawn(guard_with({sense: "thief", "go": "search"}), 40, 40)
    near = world.spawn_many(THIEF, [100] * hiding, [40 + i for i in range(hiding)])
    far, near.state = world.spawn(THIEF, 500, 40), "hiding"
    world.step()
    assert guard.target == (near[0] if finds_hidden else far)


def test_a_target_that_hides_is_lost_and_searched_for_where_it_was():
    world = field(20, 20)
    guard, thief = (
        world.spawn(guard_with({"lost_for": "200ms", "go": "search"}), 40, 40),
        world.spawn(THIEF, 200, 40),
    )
    guard.target = thief
    run(world, 30)
    assert guard.state == "watch"
    thief.state = "hiding"
    thief.place(200, 400)
    run(world, 90)
    assert (guard.state, guard.x, guard.y) == ("search", 200, 40)


def test_a_soldier_holds_his_fire_while_his_enemy_hides():
    world = field(40, 40)
    world.spawn("soldier", 100, 100, team="army")
    thief = world.spawn(THIEF, 200, 100, vars={"harm_scale": 0})
    shots = []
    for thief.state in ("hiding", "shown", "hiding"):
        run(world, 60)
        shots.append(any(event.name == "shot" for event in run(world, 240)))
    assert shots == [False, True, False]


@pytest.mark.parametrize("sense", ["sees", "near"])
def test_a_rule_with_no_go_keeps_last_seen_fresh_but_only_for_the_target(sense):
    world = field(20, 20)
    kind = guard_with({sense: "thief", "do": [{"event": "there"}]}, {"after": "1s", "go": "search"})
    guard, thief = world.spawn(kind, 40, 40), world.spawn(THIEF, 200, 40)
    guard.target = thief
    run(world, 10)
    thief.place(500, 200)
    run(world, 10)
    world.spawn(THIEF, 40, 100)
    run(world, 150)
    assert (guard.target, guard.x, guard.y) == (thief, 500, 200)


def test_a_shot_with_no_hits_flies_through_bodies_to_the_wall_also_after_a_load(tmp_path):
    world = field(10, 3)
    world.spawn(THIEF, 150, 48)
    world.spawn(tf.make_kind("coin", {"speed": 600, "states": {"a": {"move": "fly", "hits": []}}}), 40, 48)
    world.save(tmp_path / "a.save")
    for one in (world, tf.World.load(tmp_path / "a.save")):
        assert [(event.name, event.other, event.x > 200) for event in run(one, 60)] == [
            ("impact", None, True)
        ]
