import numpy as np
import pytest
from support import field, middle, refusal, run, ticks_of, world_of

import tickfolk as tf

POST = tf.make_kind(
    "post", {"keep_apart": False, "vars": {"gold": 5}, "states": {"still": {}, "dance": {"action": "jig"}}}
)


def test_an_actor_can_be_read_as_soon_as_it_is_spawned():
    actor = field().spawn("wanderer", 100.5, 200, heading=-90, team="red")
    read = (actor.x, actor.y, actor.heading, actor.action, actor.health, actor.alive, actor.kind, actor.team)
    assert read == (100.5, 200, 270, "idle", 100, True, "wanderer", "red")


def test_wanderers_walk_and_rest_in_all_directions_and_keep_out_of_walls():
    world = world_of(["........", ".##..~~.", ".#....~.", "........"])
    group = world.spawn_many("wanderer", np.full(50, 120), 60)
    headings, actions = set(), set()
    for _ in range(900):
        world.step()
        for dx, dy in ((-5.99, -5.99), (5.99, -5.99), (-5.99, 5.99), (5.99, 5.99)):
            assert not world.space.blocked[
                ((group.y + dy) // 32).astype(int), ((group.x + dx) // 32).astype(int)
            ].any()
        assert np.hypot(*group.velocity).max() <= 40.01
        headings |= set(group.heading // 45)
        actions |= set(group.action)
    assert (len(headings), actions) == (8, {"idle", "walk"})


def test_a_leash_keeps_a_wanderer_near_home():
    world = field()
    kind = tf.make_kind(
        "dog", {"keep_apart": False, "speed": 300, "states": {"a": {"move": "wander", "leash": 100}}}
    )
    group = world.spawn_many(kind, np.full(30, 600), 600)
    farthest = max((world.step(), np.hypot(group.x - 600, group.y - 600).max())[1] for _ in range(600))
    assert 90 < farthest <= 100


def test_velocity_holds_until_released():
    world = field()
    actor = world.spawn("wanderer", 100, 100)
    actor.velocity = (0, 120)
    run(world, 300)
    assert (actor.x, actor.y, actor.heading, actor.action, actor.velocity) == (100, 700, 90, "walk", (0, 120))
    actor.release()
    run(world, 600)
    assert actor.x != 100


def test_a_group_is_steered_with_arrays():
    world = field()
    group = world.spawn_many(POST, [100, 200, 300], 100)
    group.velocity = ([60, 0, -60], 30)
    group.heading = [1, 2, 3]
    run(world, 60)
    assert (group.x.tolist(), group.y.tolist(), group.heading.tolist()) == (
        [160, 200, 240],
        [130] * 3,
        [1, 2, 3],
    )
    with pytest.raises(ValueError, match="read-only"):
        group.x[0] = 0


def test_a_set_action_shows_until_the_state_changes_and_can_begin_again():
    world = field()
    actor = world.spawn(POST, 100, 100)
    actor.action = "wave"
    starts = actor.action_starts
    actor.action = "wave"
    run(world, 5)
    assert (actor.action, actor.action_starts) == ("wave", starts)
    actor.play("wave")
    assert actor.action_starts == starts + 1
    actor.state = "dance"
    assert (actor.state, actor.action) == ("dance", "jig")


def test_variables_are_saved_and_are_not_inherited_through_a_slot():
    world = field()
    first, second = world.spawn_many(POST, [100, 200], 100)
    before = world.hash()
    first.vars["gold"] += 0.1
    first.vars["mood"] = -3
    state = world.snapshot()
    assert (dict(first.vars), dict(second.vars)) == ({"gold": 5.1, "mood": -3}, {"gold": 5})
    assert (world.actors().vars["gold"].tolist(), world.hash() == before) == ([5.1, 5], False)
    first.remove()
    assert dict(world.spawn(POST, 50, 50).vars) == {"gold": 5}
    world.restore(state)
    assert first.vars["mood"] == -3
    assert "Did you mean 'gold'?" in refusal(lambda: first.vars["glod"])


def test_near_and_inside_agree_with_arithmetic():
    random = np.random.default_rng(1)
    world = field()
    everyone = world.spawn_many(POST, *random.integers(20, 1200, (2, 800)))
    for x, y, size in random.integers(0, 900, (60, 3)):
        distances = np.hypot(everyone.x - x, everyone.y - y)
        order = np.argsort(distances.round(9), kind="stable")
        assert world.near(x, y, size).id.tolist() == everyone.id[order[distances[order] <= size]].tolist()
        within = (everyone.x >= x) & (everyone.x < x + size) & (everyone.y >= y) & (everyone.y < y + 50)
        assert world.inside(x, y, size, 50).id.tolist() == everyone.id[within].tolist()


def test_queries_filter_see_every_change_and_change_nothing():
    world = field()
    post, other = world.spawn(POST, 100, 100, team="red"), world.spawn("wanderer", 110, 100)
    before = world.hash()
    assert list(world.near(100, 100, 50, "wanderer")) == [other]
    assert list(world.actors(team="red")) == list(world.actors("post", state="still")) == [post]
    assert len(world.actors("nobody")) == len(world.actors(team="blue")) == 0
    assert "Did you mean 'still'?" in refusal(world.actors, "post", state="stil")
    assert world.hash() == before
    post.place(900, 900)
    assert list(world.near(100, 100, 50)) == [other]


def test_a_stale_handle_is_refused_and_a_group_shrinks():
    world = field()
    group = world.spawn_many(POST, [100, 200], 100)
    old = group[0]
    old.remove()
    new = world.spawn(POST, 300, 300)
    assert (old.alive, old.gone, new.id, group.x.tolist()) == (False, True, 3, [200])
    for use in (
        lambda: old.x,
        old.remove,
        lambda: old.go_to(1, 1),
        lambda: old.vars["gold"],
        lambda: new.hurt(1, by=old),
    ):
        assert "is gone" in refusal(use)


def test_a_spawn_against_a_wall_is_nudged_clear():
    actor = world_of(["..#"]).spawn("player", 63, 16)
    assert (actor.x, actor.y) == (54, 16)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda w, a: w.spawn("wandrer", 50, 50), "Did you mean 'wanderer'?"),
        (lambda w, a: w.spawn("hunter", float("nan"), 50), "x is nan"),
        (lambda w, a: w.spawn("hunter", -500, 50), "does not fit"),
        (lambda w, a: w.spawn_many("hunter", [50, 9000], [50, 50], team="new"), "(point 1)"),
        (lambda w, a: w.spawn_many("hunter", [50, 60], [50]), "ys has the shape (1,)"),
        (lambda w, a: w.spawn(5, 50, 50), "The kind is 5"),
        (lambda w, a: a.go_to(1, float("inf")), "y is inf"),
        (lambda w, a: setattr(a, "velocity", 5), "Give (vx, vy)"),
        (lambda w, a: setattr(a, "state", "dnace"), "Did you mean 'dance'?"),
        (lambda w, a: setattr(a, "x", 5), "Use place"),
        (lambda w, a: a.vars.__setitem__("gold", "much"), "Give a number"),
        (lambda w, a: a.hurt(-1), "amount is -1"),
        (lambda w, a: a.control((2, 0)), "from -1 to 1"),
        (lambda w, a: w.shut(40, 0), "from 0 to 39"),
        (lambda w, a: w.restore(field(9, 9).snapshot()), "another level"),
        (lambda w, a: w.restore(b""), "no snapshot"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(call, words):
    world = field()
    actor = world.spawn(POST, 100, 100)
    before = world.hash()
    assert words in refusal(call, world, actor)
    assert world.hash() == before


@pytest.mark.parametrize("world_rate", [10, 15, 50, 60])
def test_a_kind_keeps_its_own_rate_and_scales_with_the_cell(world_rate):
    states = {
        "go": {"move": "go_to", "to": [8000, 128], "when": [{"after": "30t", "go": "stop"}]},
        "stop": {"event": "done"},
    }
    kind = tf.make_kind("slow", {"tick_rate": 15, "cell": 256, "speed": 240, "states": states})
    world = field(tick_rate=world_rate)
    actor = world.spawn(kind, *middle(0, 0))
    assert ticks_of(run(world, 3 * world_rate), "done") == [2 * world_rate]
    assert actor.x == 16 + 60


def test_either_coordinate_of_spawn_many_may_be_one_number():
    column, row = field().spawn_many(POST, 100, [100, 200]), field().spawn_many(POST, [100, 200], 100)
    assert column.x.tolist() == row.y.tolist() == [100, 100]
    assert column.y.tolist() == row.x.tolist() == [100, 200]
