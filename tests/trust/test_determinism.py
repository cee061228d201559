import gc
import itertools
import tracemalloc

import numpy as np
import pytest
from skirmish import meddle, skirmish, trace
from support import ROOT, field, refusal, run, run_python

import tickfolk as tf
from tickfolk.formats import stock
from tickfolk.sim.command_log import Command
from tickfolk.tools.shows.launcher import open_show


def test_a_sound_game_passes_and_its_world_is_untouched():
    world = skirmish(1)
    before = world.hash()
    assert tf.check_determinism(world, meddle, 45) is None
    assert world.hash() == before
    assert "only give commands" in refusal(tf.check_determinism, world, tf.World.step, 1)


def test_it_fires_on_state_that_the_game_keeps_outside_the_world():
    coins = itertools.count()

    def update(world):
        if world.tick == 7:
            world.actors("guard")[0].vars["gold"] = next(coins)

    found = tf.check_determinism(skirmish(1), update, 20)
    assert str(found) == "tick 8, actor 7: value of gold (after a rewind)"


def test_it_fires_on_state_that_a_save_loses(monkeypatch):
    copy = tf.World._copy

    def forgetful(world, *state):
        other = copy(world, *state)
        other._simulation.columns["rng"][4] ^= world.tick == 3
        return other

    monkeypatch.setattr(tf.World, "_copy", forgetful)
    found = tf.check_determinism(skirmish(1), meddle, 20)
    assert (found.tick, found.actor, "rng" in found.fields, found.detail) == (
        4,
        5,
        True,
        "after a save and load",
    )


@pytest.mark.parametrize("demo", stock.stock_names("scene"))
def test_every_demo_passes(demo):
    director = open_show(demo, None, None, {})
    skipped, ticks = (20, 4) if demo in ("crowd", "horde") else (230, 40)
    for _ in range(skipped):
        director.step(scripted=True)
    recording = director.world.record()
    for _ in range(ticks):
        director.step(scripted=True)
    commands = [[]]
    for step in recording._log.steps():
        commands[-1].append(step) if isinstance(step, Command) else commands.append([])

    def update(world):
        for command in commands[world.tick - skipped]:
            world._simulation.repeat(command)

    assert tf.check_determinism(recording.start(), update, ticks) is None


def test_two_worlds_interleaved_on_one_grid_do_not_affect_each_other():
    alone = [trace(skirmish(seed), 100) for seed in (1, 2)]
    first = skirmish(1)
    second = tf.World(first.space, waypoints=first.waypoints)
    second.restore(skirmish(2).snapshot())
    together = [[trace(world, 1)[0] for world in (first, second)] for _ in range(100)]
    assert list(map(list, zip(*together, strict=True))) == alone


@pytest.mark.parametrize(("hash_seed", "pure"), [("12345", False), ("777", True)])
def test_the_golden_hashes_hold_under_any_hash_seed_compiled_or_not(monkeypatch, hash_seed, pure):
    monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
    arguments = [
        "-q",
        "--noconftest",
        str(ROOT / "tests/trust/test_fixtures.py"),
        "-k",
        "not crowd and not horde",
    ]
    assert " passed" in run_python(f"import pytest; raise SystemExit(pytest.main({arguments}))", pure=pure)


def test_memory_stays_flat_while_actors_come_and_go():
    world = field()
    view = tf.View(tf.Scene(world))

    def churn(rounds):
        for _ in range(rounds):
            world.spawn_many("explosion", np.full(5, 100), 100)
            world.spawn("bullet", 50, 50, heading=180).vars["n"] = world.tick
            run(world, 3)
            view.catch_up(0.05)
        gc.collect()  # which also empties Python's own free lists
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    early, late = churn(200), churn(1000)
    tracemalloc.stop()
    assert late - early < 20_000
