"""Same inputs, same game; and looks never change the game."""

import numpy as np
import pytest
from skirmish import meddle, skirmish, trace
from support import look_of, run_python

import tickfolk as tf


def test_the_same_inputs_give_the_same_game_and_another_seed_does_not():
    assert trace(skirmish(1), 300) == trace(skirmish(1), 300) != trace(skirmish(2), 300)


def test_the_skirmish_makes_every_sort_of_event():
    names = {event[0] for tick in trace(skirmish(1), 400) for event in tick[1]}
    assert names >= {
        "arrive",
        "hit",
        "die",
        "shot",
        "impact",
        "strike",
        "mount",
        "plan",
        "explode",
        "no_route",
    }


def test_compiled_and_interpreted_agree():
    code = "from skirmish import *; print(trace(skirmish(1), 300)); print(trace(far_corner(), 40))"
    assert run_python(code, pure=True) == run_python(code, pure=False)


def test_compiled_and_interpreted_animate_alike():
    code = """
import numpy as np, tickfolk as tf
animator = tf.Animator(5)
for name in ("idle", "walk", "hop"):
    xs = np.arange(60) * 9.3
    group = animator.add_many(tf.load("maid"), name, xs, 5, random_phase=True, heading=xs, speed=xs / 99)
for step in range(90):
    print([(e.name, e.x) for e in animator.advance(step / 77)], [s.frame for s in animator])
"""
    assert run_python(code, pure=True) == run_python(code, pure=False)


def test_a_restore_goes_on_as_before_here_and_in_a_new_world():
    world = skirmish(1)
    trace(world, 130)
    meddle(world)
    state, before = world.snapshot(), world.hash()
    future = trace(world, 200)
    other = tf.World(world.space, seed=99, waypoints=world.waypoints)
    other.spawn("guard", 50, 50).vars["stray"] = 1
    for restored in (world, other):
        restored.restore(state)
        assert restored.hash() == before
        assert trace(restored, 200) == future


def test_rewinding_on_every_tick_changes_nothing():
    world, expected = skirmish(1), trace(skirmish(1), 250)
    for tick in expected:
        state = world.snapshot()
        trace(world, 3)
        world.restore(state)
        assert trace(world, 1) == [tick]


def test_a_recording_replays_to_the_same_events_and_hash():
    world = skirmish(1)
    trace(world, 10)
    recording = world.record()
    played = [events for _, events in trace(world, 300)]
    world.actors()[0].vars["last"] = 1
    copy = tf.World(world.space, waypoints=world.waypoints)
    assert [[(e.name, e.actor.id, e.x, e.y) for e in events] for events in recording.replay(copy)] == played
    assert (copy.hash(), recording.ticks) == (world.hash(), 300)


@pytest.mark.parametrize(
    "change",
    [
        lambda w, a: a.place(a.x + 2**-16, a.y),
        lambda w, a: setattr(a, "heading", 1),
        lambda w, a: setattr(a, "action", "wave"),
        lambda w, a: a.hurt(0.001),
        lambda w, a: a.control(fire=True),
        lambda w, a: w.shut(1, 1),
        lambda w, a: w.step(),
    ],
)
def test_the_hash_notices_the_smallest_change(change):
    world = skirmish(1)
    before = world.hash()
    change(world, world.actors()[0])
    assert world.hash() != before


@pytest.mark.parametrize("art", ["stock", "swapped", "none"])
def test_looks_never_change_the_game(art):
    expected, world = trace(skirmish(1), 150), skirmish(1)
    odd = look_of(
        clips={"shoot": {"count": 8, "fps": 1}, "idle": {}},
        programs={"run": {"play": "idle", "for": ["1ms", "1s"]}},
    )
    kinds = [*world.actors().kind, "bullet", "hunter_bullet"]
    view = tf.View(
        tf.Scene(
            world, {"stock": {}, "swapped": dict.fromkeys(kinds, odd), "none": dict.fromkeys(kinds)}[art]
        )
    )
    for tick in expected:
        assert trace(world, 1) == [tick]
        view.catch_up(np.random.default_rng(world.tick).random(), 0.5)
        if world.tick % 50 == 0:
            view.image((64, 64))
            view.scene.looks["hunter"] = tf.load("monk")
            view.refresh()
