"""A replay with every command, a save of its end, and a pickle, for each pair of versions. See test_fixtures.py.

python tests/trust/test_kept_commands.py    # writes the folder of the present versions, which must not exist
"""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import tickfolk as tf
from tickfolk.formats.saves import commands, envelope
from tickfolk.sim.command_log import Command

FIXTURES = Path(__file__).parent / "fixtures"
PRESENT = FIXTURES / f"commands-{envelope.FORMAT}-{envelope.RULES}"
REPLAYS = pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("commands-*/*.replay")), ids=lambda p: f"{p.parent.name}-{p.stem}"
)
POISON = {
    "status": "poison",
    "for": "9s",
    "stacks": 3,
    "speed_scale": 0.5,
    "every": "100ms",
    "do": [{"hurt": 1}],
}


def on_a_grid():
    world = tf.World(tf.Grid.from_text(["." * 12, ".....+......", *["." * 12] * 4]), seed=5)
    yield world
    hero, guard = (
        world.spawn("player", 40, 100),
        world.spawn("guard", 340, 160, 90, team="red", vars={"gold": 3}),
    )
    folk = world.spawn_many("wanderer", [100, 140, 180, 220], 170, owner=guard, velocity=(10, 0))
    world.vars["score"], world.zones["home"] = world.random(), [(0, 0), (90, 0), (0, 90)]
    yield world.open(5, 1)
    yield hero.control((1, 0), aim=20, fire=True)
    yield folk.go_to(300, 40, formation=True)
    yield folk[0].release()
    yield guard.patrol([(340, 40), (340, 160)])
    yield folk.do(POISON, {"set": {"mood": "2 * 3"}})
    hero.heading, hero.health, hero.team, hero.damage_scale, hero.vars["keys"] = 180, 70, "blue", 2, 1
    guard.target, folk[1].owner, folk[1].velocity, folk[2].action = hero, hero, (0, -20), "wave"
    guard.state = world.kinds["guard"].states[0]
    yield hero.knock(80, 0)
    yield folk[2].hurt(5, hero, cause="fire")
    yield folk[3].place(60, 40)
    yield world.adopt(folk[3], 90, 60)
    yield folk[0].remove()
    yield world.update_kinds(tf.make_kind("wanderer", {"extends": "wanderer", "speed": 90}))


def on_a_terrain():
    world = tf.World(tf.Terrain(np.arange(200)[:, None] >= np.full(400, 150)), tick_rate=50, seed=6)
    yield world
    yield world.spawn_many("sheep", [60, 200], 149)
    yield world.space.carve(300, 150, 40)
    yield world.space.add(120, 100, np.ones((6, 40), bool), hard=True)
    yield world.space.add(20, 80, image=tf.load("girder").image(0))
    world.space.wind, world.space.water = 30, 190
    yield world.actors("sheep")[1].signal("fire")


def described(world):
    """Through the public API, as JSON has it."""
    actors = [
        [
            a.id,
            a.kind,
            a.state,
            a.team,
            a.x,
            a.y,
            a.heading,
            a.health,
            a.damage_scale,
            dict(a.vars),
            a.statuses,
        ]
        for a in world.actors()
    ]
    land = world.space
    space = (
        [int(land.solid.sum()), land.wind, land.water]
        if isinstance(land, tf.Terrain)
        else world.is_shut(5, 1)
    )
    return json.loads(json.dumps([world.tick, actors, dict(world.vars), dict(world.zones), space]))


def test_the_kept_replays_have_every_command():
    steps = [step for path in PRESENT.glob("*.replay") for step in tf.Recording.load(path)._log.steps()]
    assert {step.name for step in steps if isinstance(step, Command)} == set(commands.VALUES)


@REPLAYS
def test_a_replay_plays_and_one_of_these_versions_agrees(path):
    recording, known = tf.Recording.load(path), json.loads(path.with_suffix(".json").read_text())
    world = recording.start()
    assert len(list(recording.replay(world))) == known[0]
    assert path.parent != PRESENT or (recording.verify(), described(world)) == (None, known)


@REPLAYS
def test_its_save_and_its_pickle_open_whole(path):
    known = json.loads(path.with_suffix(".json").read_text())
    assert described(tf.World.load(path.with_suffix(".save"))) == known
    assert described(pickle.loads(path.with_suffix(".pickle").read_bytes())) == known


if __name__ == "__main__":
    PRESENT.mkdir()
    for story in (on_a_grid, on_a_terrain):
        world = next(steps := story())
        recording, path = world.record(), PRESENT / story.__name__
        for _ in steps:
            for _ in range(8):
                world.step()
        recording.save(path.with_suffix(".replay"))
        world.save(path.with_suffix(".save"))
        path.with_suffix(".pickle").write_bytes(pickle.dumps(world))
        path.with_suffix(".json").write_text(json.dumps(described(world)) + "\n")
