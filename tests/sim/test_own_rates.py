"""Kinds with a `tick_rate` of their own, among others."""

import numpy as np
import pytest
from sim.arenas import Y, in_both_spaces, kind, on_grid, porter
from support import field, run


def test_a_slow_kind_does_not_touch_what_was_never_near_it():
    world = on_grid()
    slow = world.spawn(kind("slow", {"when": [{"touched": "dart", "go": "b"}]}, tick_rate=10), 100, Y)
    run(world, 4)
    world.spawn(kind("dart", {"move": "fly"}, speed=1600, radius=1), 170, Y)
    world.step()
    assert slow.state == "a"


def test_a_slow_kind_does_not_strike_one_who_walks_off_out_of_reach():
    world = on_grid()
    world.spawn(
        kind("slow", {"move": "strike", "damage": 10, "reach": 1}, tick_rate=2, targets="far"), 100, Y
    )
    far = world.spawn(kind("far"), 200, Y)
    run(world, 24)
    far.velocity = (200, 0)
    world.step()
    assert far.health == 100


def test_a_kind_that_is_not_there_has_no_say_in_crowding():
    def march(rate):
        world, i = field(100, 100), np.arange(400)
        world.spawn(kind("absent", tick_rate=rate), 3100, 3100).remove()
        troop = world.spawn_many(kind("troop", speed=240), 50 + i % 20 * 17, 50 + i // 20 * 17)
        troop.go_to(troop.x + 1500, troop.y + 1000 + i * 37 % 500)
        run(world, 40)
        return troop.x.tolist()

    assert march(1) == march(60)


@in_both_spaces
@pytest.mark.parametrize(("porter_rate", "ware_rate"), [(50, 2), (200, 50), (10, 50)])
def test_a_ware_keeps_up_with_its_bearer(arena, porter_rate, ware_rate):
    world = arena()
    bearer = world.spawn(
        porter({"pick_up": True, "for": "100ms"}, {"walk_to": 0}, tick_rate=porter_rate), 100, Y
    )
    ware = world.spawn(kind("ware", {"move": "ware"}, tick_rate=ware_rate, radius=2), 110, Y)
    run(world, 10)
    for _ in range(20):
        world.step()
        assert ware.x == bearer.x > 100
