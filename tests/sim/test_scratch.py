"""What a tick works with in passing never reaches a later one."""

import numpy as np
import pytest
from sim.arenas import Y, kind, on_grid
from support import run, run_python

import tickfolk as tf


def test_one_who_dies_as_he_is_spent_notices_nobody_for_another():
    world = on_grid()
    world.spawn(
        kind("swatter", {"move": "strike", "damage": 5, "reach": 500, "delay": "40ms"}, targets="fly"), 100, Y
    )
    world.spawn(kind("fly", {"move": "fly", "lifetime": "40ms"}, health=1, speed=0), 300, Y)
    world.spawn(kind("watcher", {"when": [{"after": "80ms", "near": "swatter", "go": "b"}]}), 200, Y)
    run(world, 2)
    start = world.snapshot()
    assert "die" in world.step().counts()
    expected = world.hash()
    world.step()
    world.restore(start)
    world.step()
    assert world.hash() == expected


INTERRUPTED = """
import tickfolk as tf
from tickfolk.space.navigation.router import Router

def world():
    made = tf.World(tf.Grid.from_text(["....#...", "....#...", "........"]))
    made.spawn_many("chaser", [20, 50, 80], 20).go_to(230, 20)
    return made

def interrupt(*_):
    raise KeyboardInterrupt

calm, hurried, usual = world(), world(), Router.route
start, Router.route = hurried.snapshot(), interrupt
try:
    hurried.step()
except KeyboardInterrupt:
    Router.route = usual
    hurried.restore(start)
    print([len(w.step()) for w in (calm, hurried)], calm.hash() == hurried.hash())
"""


def test_a_world_whose_step_was_interrupted_can_be_restored():
    assert run_python(INTERRUPTED, pure=True) == "[0, 0] True\n"


@pytest.mark.parametrize("sought", [1, 40])
def test_a_search_finds_its_own_name_among_many(sought):
    """More names are searched for than the spatial index has bits."""
    world = tf.World(tf.Grid(np.zeros((20, 60), bool)))
    seekers = [
        world.spawn(kind(f"seeker{i}", {"when": [{"near": f"team{i}", "go": "b"}]}), 20 + 40 * i, 50)
        for i in range(sought)
    ]
    marks = [world.spawn(kind("mark"), 1800 - 40 * i, 500, team=f"team{i}") for i in range(sought)]
    world.step()
    assert [seeker.target for seeker in seekers] == marks
