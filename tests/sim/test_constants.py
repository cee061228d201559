"""Saves hold names, and kernels the numbers beside them. The two are written apart, and must agree."""

import pytest

from tickfolk.sim import constants as sim


@pytest.mark.parametrize("names", [sim.ORDERS, sim.PHASES, sim.POSTURES, sim.REACTIONS], ids=lambda n: n[0])
def test_a_name_is_at_the_place_that_its_constant_gives(names):
    assert [getattr(sim, name.upper()) for name in names] == list(range(len(names)))


@pytest.mark.parametrize("names", [sim.FLAGS, sim.BUTTONS], ids=lambda names: names[0])
def test_a_name_is_at_the_bit_that_its_constant_gives(names):
    assert [getattr(sim, name.upper()) for name in names] == [1 << bit for bit in range(len(names))]


def test_every_event_and_reason_has_its_built_in_name():
    numbered = {
        sim.ENEMY: "enemy",
        sim.NOTHING: "none",
        sim.SIT: "sit",
        sim.ALLY: "ally",
        sim.SOMEONE: "anyone",
        sim.MASTER: "owner",
    }
    constants = [name for name in vars(sim) if name.startswith("BY_") or name.endswith("_EVENT")]
    named = [(getattr(sim, c), c.removeprefix("BY_").removesuffix("_EVENT").lower()) for c in constants]
    named.remove((sim.DO_EVENT, "do"))
    assert sorted([*named, *numbered.items()]) == list(enumerate(sim.BUILT_IN_NAMES))
    assert len(set(sim.BUILT_IN_NAMES)) == len(sim.BUILT_IN_NAMES)
