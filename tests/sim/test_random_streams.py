import numpy as np
from sim.arenas import POST, kind
from support import field

from tickfolk.core import constants as core
from tickfolk.core import rng


def test_no_two_of_a_million_actors_ever_pass_through_the_same_two_states():
    """A stream adds its stride to its state, so two states in a row give the stride away."""
    strides = np.array([rng.stride(number) for number in range(1, 1_000_001)])
    assert np.diff(np.sort(strides)).all()
    assert (strides % 2 == 1).all(), "an odd stride visits every state before it repeats"
    assert 0 < strides.min() < strides.max() <= core.LOW_31


def test_an_actor_draws_by_the_stride_of_its_id_whatever_its_slot():
    world = field()
    world.spawn_many(POST, [100] * 50, 100).remove()
    gamblers = world.spawn_many(kind("gambler", {"when": [{"chance": 0, "go": "b"}]}), [100] * 100, 100)
    states = world._simulation.columns["rng"]
    before = states[gamblers._live()].astype(np.int64)
    world.step()
    steps = (states[gamblers._live()] - before) & core.LOW_31
    assert steps.tolist() == [rng.stride(number) for number in range(51, 151)]
