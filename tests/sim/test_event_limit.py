"""Events past the limit of a tick are reported, and never dropped in silence."""

import pytest
from sim.arenas import POST, kind
from support import field, refusal

from tickfolk.core import limits

LIMIT = 128
CRIER = kind("crier", {"when": [{"after": "0s", "go": "b"}]}, then={"event": "cry"}, keep_apart=False)


@pytest.fixture(autouse=True)
def _low_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_EVENTS", LIMIT)


def test_a_tick_may_make_as_many_as_the_limit():
    world = field()
    world.spawn_many(CRIER, [100] * LIMIT, 100)
    assert world.step().counts() == {"cry": LIMIT}


def test_one_more_is_reported_and_the_world_goes_on_whole():
    world = field()
    criers = world.spawn_many(CRIER, [100] * (LIMIT + 1), 100)
    assert "Tick 1 made over 128 events" in refusal(world.step)
    assert set(criers.state) == {"b"}
    criers[0].hurt(1)
    assert (world.step().counts(), world.tick) == ({"hit": 1}, 2)


def flooded():
    """A world whose commands have made too many events, and a snapshot from before them."""
    world = field()
    posts = world.spawn_many(POST, [100] * (LIMIT + 1), 100)
    before = world.snapshot()
    posts.hurt(1)
    return world, before


def test_those_of_commands_are_reported_by_the_next_step():
    world, _ = flooded()
    assert "over 128 events" in refusal(world.step)


def test_a_rewind_to_before_the_flood_has_nothing_to_report():
    world, before = flooded()
    world.restore(before)
    assert world.step() == []


def test_a_rewind_into_the_flood_reports_it_again():
    world, _ = flooded()
    during = world.snapshot()
    first = refusal(world.step)
    world.restore(during)
    assert refusal(world.step) == first
