"""Statuses, and what carries them: saves, rewinds and `adopt`. At 50 Hz a tick is 20 ms."""

import copy
import math

import pytest
from sim.arenas import POST, Y, in_both_spaces, kind, on_grid, on_terrain, told
from support import refusal, run, ticks_of

import tickfolk as tf

RUNNER = kind("runner", {"move": "dash"}, speed=100, vars={"gold": 1})
POISON = {"status": "poison", "for": "1s", "every": "200ms", "do": [{"hurt": 3}]}


@in_both_spaces
def test_a_scale_lasts_exactly_its_time(arena):
    world = arena()
    runner = world.spawn(RUNNER, 100, Y)
    runner.speed_scale = 2
    runner.do({"status": "slow", "for": "200ms", "speed_scale": 0.25}, {"set": {"gold": "speed_scale"}})
    assert (runner.statuses, runner.speed_scale, runner.vars["gold"]) == ({"slow": 0.2}, 2, 0.5)
    run(world, 10)
    assert (runner.x, runner.statuses) == (110, {})
    run(world, 10)
    assert runner.x == 150


@pytest.mark.parametrize(
    "state",
    [
        {"move": "chase"},
        {"move": "flee"},
        {"move": "wander"},
        {"move": "go_to", "to": [400, Y]},
        {"move": "fly"},
    ],
    ids=str,
)
def test_speed_scale_and_a_speed_expression_hold_for_every_move(state):
    world = on_grid()
    world.spawn(POST, 600, Y)
    actor = world.spawn(kind("k", state | {"speed": "50 * gear"}, vars={"gear": 4}, team="red"), 200, Y)
    actor.speed_scale = 0.5
    run(world, 3)
    assert math.hypot(*actor.velocity) == pytest.approx(100, abs=0.1)


@in_both_spaces
def test_it_pulses_on_behalf_of_its_giver_even_when_he_is_gone(arena):
    world = arena()
    giver, victim = world.spawn(POST, 100, Y), world.spawn(POST, 200, Y)
    giver.target, giver.damage_scale = victim, 2
    giver.do(POISON | {"to": "target"})
    events = run(world, 25)
    giver.remove()
    events += run(world, 50)
    assert told(events, "hit") == [(tick, "hit", 6) for tick in (10, 20, 30, 40, 50)]
    assert [event.other for _, event in events] == [giver, giver, None, None, None]


def test_in_its_do_plain_names_are_the_bearers_and_owner_is_the_giver():
    world = on_grid()
    giver, victim = (
        world.spawn(POST, 100, Y, vars={"level": 2}),
        world.spawn(POST, 200, Y, vars={"max_health": 500}),
    )
    giver.health, giver.target = 50, victim
    drain = [{"hurt": "max_health / 100 * owner.level"}, {"to": "owner", "heal": 1}]
    giver.do(POISON | {"to": "target", "do": drain})
    run(world, 60)
    assert (victim.health, giver.health) == (450, 55)


def test_given_again_it_lasts_anew_and_stacks_but_keeps_its_beat():
    world = on_grid()
    victim, events = world.spawn(POST, 100, Y), []
    for _ in range(4):
        victim.do(POISON | {"stacks": 3, "harm_scale": 2})
        events += run(world, 6)
    assert victim.statuses == {"poison": 0.88}
    assert told(events, "hit") == [(10, "hit", 12)] * 2 + [(20, "hit", 24)] * 3


def test_one_that_is_renewed_as_it_ends_has_no_gap():
    world = on_grid()
    renew = {"cooldown": "100ms", "do": [{"status": "lit", "for": "100ms"}]}
    lamp = kind("lamp", {"when": [renew, {"if": 'not has("lit")', "do": [{"event": "dark"}]}]})
    world.spawn(lamp, 100, Y)
    assert ticks_of(run(world, 30), "dark") == [1]


def test_cure_ends_one_and_death_ends_all():
    actor = on_grid().spawn(kind("mortal", death="b"), 100, Y)
    actor.do(*({"status": name, "damage_scale": 2} for name in "abc"), {"cure": "b"}, {"cure": "nothing"})
    assert actor.statuses == {"a": math.inf, "c": math.inf}
    actor.health = 0
    actor.do(POISON)
    assert actor.statuses == {}


def test_it_counts_on_the_clock_of_its_bearer():
    world = on_grid()
    world.spawn(kind("slow", tick_rate=10), 100, Y).do(POISON)
    assert ticks_of(run(world, 70), "hit") == [10, 20, 30, 40, 50]


def test_too_many_are_reported():
    actor = on_grid().spawn(POST, 100, Y)
    assert "64 statuses" in refusal(actor.do, [{"status": f"s{i}"} for i in range(65)])
    assert len(actor.statuses) == 64


def test_ever_new_numbers_leak_nothing():
    world = on_grid()
    actor, sizes = world.spawn(POST, 100, Y), []
    tables = world._simulation.actors.tables
    for i in range(600):
        actor.do({"heal": f"{i} + 0.5"}, {"to": "enemy", "within": i, "knock": i})
        actor.do(POISON | {"for": f"{100 + i}ms", "do": [{"heal": i}]})
        world.step()
        sizes.append(tables.code.used + tables.effects.used + tables.whos.used + world.snapshot()._size())
    assert max(sizes[300:]) <= max(sizes[:300])
    assert len(world._simulation.compiler.entries) == 2


def test_one_from_the_game_survives_a_rewind_a_copy_and_new_kinds():
    world = on_grid()
    actor = world.spawn(POST, 100, Y)
    actor.do(POISON)
    start, other = world.snapshot(), copy.copy(world)
    for i in range(200):
        actor.do(POISON | {"do": [{"heal": i}]})
    world.restore(start)
    for one in (world, other):
        one.spawn(RUNNER, 300, Y)
        run(one, 60)
    assert actor.health == 85 and world.hash() == other.hash()


def test_adopt_brings_numbers_and_statuses_to_another_world(tmp_path):
    first, second = on_grid(), tf.World(on_terrain().space, tick_rate=100)
    hero = first.spawn(
        RUNNER, 100, Y, team="red", vars={"gold": 9, "keys": 2, "max_health": 200, "speed_scale": 0}
    )
    hero.do(*[POISON | {"stacks": 2}] * 2, {"status": "blessed", "damage_scale": 3})
    run(first, 15)
    recording = second.record()
    moved = second.adopt(hero, 50, Y)
    assert (moved.x, moved.team, moved.health, moved.max_health, moved.speed_scale) == (
        50,
        "red",
        194,
        200,
        0,
    )
    assert dict(moved.vars) == dict(hero.vars) and moved.statuses == {"poison": 0.7, "blessed": math.inf}
    assert ticks_of(run(second, 100), "hit") == [10, 10, 30, 30, 50, 50, 70, 70]
    recording.save(tmp_path / "room.replay")
    assert tf.Recording.load(tmp_path / "room.replay").verify() is None
    assert "living actor" in refusal(second.adopt, None, 0, 0)


def test_one_who_is_adopted_has_only_the_statuses_that_he_had():
    world = on_grid()
    hero = world.spawn(
        kind("hero", {"enter": [{"status": "new", "for": "20ms"}, {"set": {"max_health": 0}}]}), 100, Y
    )
    world.step()
    moved = on_grid().adopt(hero, 50, Y)
    assert (moved.statuses, moved.max_health) == ({}, hero.max_health)


def test_one_whose_status_does_not_suit_the_space_is_not_adopted():
    hero, world = on_grid().spawn(POST, 100, Y), on_terrain()
    hero.do(POISON | {"do": [{"spawn": "wall_block"}]})
    assert "needs a Grid" in refusal(world.adopt, hero, 50, Y) and not world.actors()


def test_one_who_revives_as_he_dies_has_only_his_new_statuses():
    phoenix = kind("phoenix", then={"enter": [{"set": {"health": 5}}, {"status": "reborn"}]}, death="b")
    actor = on_grid().spawn(phoenix, 100, Y)
    actor.do(POISON, {"hurt": 100})
    assert actor.alive and list(actor.statuses) == ["reborn"]
