"""Where a ware lies, who may take it, and how long it stays in hand."""

import pytest
from sim.arenas import WALL, Y, in_both_spaces, kind, on_grid, on_terrain, porter
from support import run

import tickfolk as tf

TAKE = {"pick_up": True, "for": "100ms"}
HOLD = {"wait": "99s"}


@in_both_spaces
@pytest.mark.parametrize("use_up", [False, True])
def test_a_work_program_fetches_carries_and_puts_down(arena, use_up):
    world = arena()
    steps = {"wait_for": "home"}, TAKE, {"walk_to": 0}, {"put_down": True, "for": "100ms", "use_up": use_up}
    man = world.spawn(porter(*steps), 100, Y)
    run(world, 8)
    log = world.spawn("log", 110, Y)
    run(world, 26)
    assert (man.x, man.action, log.target) == (200, "walkload", man)
    assert (log.x, log.y - log.z) == (200, Y - 32)
    run(world, 60)
    assert (man.x, man.y, man.state, log.gone) == (300, Y, "done", use_up)
    assert use_up or (log.x, log.y, log.z, log.target) == (308, Y, 0, None)


def test_a_ware_lies_on_a_hill_and_not_in_it():
    world = tf.World(tf.Grid.from_text(["^^^^...."] * 2, legend={"^": {"height": 4}}))
    spawned, placed, dropped = world.spawn_many("log", [40, 240, 100], 40)
    placed.place(10, 10)
    man = world.spawn(porter(TAKE, HOLD), 100, 40)
    run(world, 2)
    assert dropped.z == 52 + 32
    man.remove()
    run(world, 2)
    assert (spawned.z, placed.z, dropped.z) == (4 * world.space.level,) * 3


def test_on_a_terrain_a_ware_falls_to_the_ground():
    world = on_terrain()
    log = world.spawn("log", 100, 50)
    run(world, 100)
    assert (log.x, log.y) == (100, Y)


@in_both_spaces
@pytest.mark.parametrize(("then", "held"), [({"move": "ware"}, True), ({"passable": True}, False)])
def test_a_ware_that_changes_state_stays_in_hand_while_it_is_a_ware(arena, then, held):
    world = arena()
    fresh = {"move": "ware", "when": [{"after": "500ms", "go": "b"}]}
    fish = world.spawn(kind("fish", fresh, then=then, radius=0), 100, Y)
    man = world.spawn(porter(TAKE, {"walk_to": 0}, HOLD), 100, Y)
    run(world, 100)
    assert (man.x, fish.state) == (300, "b")
    assert (fish.x, fish.target) == ((300, man) if held else (200, None))


@in_both_spaces
@pytest.mark.parametrize("wall", [False, True])
def test_nothing_is_picked_up_through_a_wall(arena, wall):
    world = arena(wall)
    man, log = world.spawn(porter(TAKE, HOLD), WALL - 9, Y), world.spawn("log", WALL + 26, Y)
    run(world, 10)
    assert (log.target, man.state) == ((None, "failed") if wall else (man, "job.1"))


@in_both_spaces
def test_nothing_is_put_down_through_a_wall(arena):
    world = arena(wall=True)
    man, log = (
        world.spawn(porter(TAKE, {"put_down": True}, radius=8), WALL - 9, Y),
        world.spawn("log", 300, Y),
    )
    run(world, 100)
    assert (man.state, log.x, log.y) == ("done", WALL - 1, Y)


@pytest.mark.parametrize(
    ("keys", "rules"), [({"tick_rate": 2}, []), ({}, [{"near": "porter", "go": "a"}])], ids=["slow", "busy"]
)
def test_a_ware_that_is_used_up_is_gone_at_once(keys, rules):
    world = on_grid()
    worker = world.spawn(porter({"pick_up": True}, {"put_down": True, "use_up": True}), 100, Y)
    ware = world.spawn(kind("ware", {"move": "ware", "when": rules}, **keys), 110, Y)
    while worker.state.startswith("job"):
        world.step()
    assert (worker.state, ware.gone) == ("done", True)
