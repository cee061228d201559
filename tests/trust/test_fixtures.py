"""Saves and replays that earlier versions wrote. They are never replaced: a new format or new rules add a folder.

This file needs nothing but tickfolk and pytest, so that it also proves an install. Run it as a script to write the
folder of the present versions.
"""

import hashlib
import json
from pathlib import Path

import pytest

import tickfolk as tf
from tickfolk.formats import stock
from tickfolk.formats.saves import envelope, layout
from tickfolk.sim import constants
from tickfolk.sim.commands import COMMANDS
from tickfolk.tools.demos.launcher import open_show

FIXTURES = Path(__file__).parent / "fixtures"
PRESENT = FIXTURES / f"format-{envelope.FORMAT}-rules-{envelope.RULES}"
LATER_TICKS = 20
TICKS = {"crowd": (60, 10), "horde": (20, 10)}  # before the save, and in the replay that follows it
USUAL_TICKS = (240, 120)


def layout_digest():
    """Whatever gives the numbers in a file their meaning."""
    columns = tf.World(tf.Grid([[False]]))._machine.columns
    records = {
        name: [*map(str, kind.__annotations__.items())]
        for name, kind in vars(layout).items()
        if name.endswith(("Data", "Body"))
    }
    numbers = {name: value for name, value in vars(constants).items() if name.isupper()}
    described = [
        {name: column.itemsize for name, column in columns.items()},
        records,
        numbers,
        sorted(COMMANDS),
    ]
    return hashlib.sha256(json.dumps(described, sort_keys=True).encode()).hexdigest()


def summary(world):
    actors = world.actors()
    return {
        "tick": world.tick,
        "actors": len(actors),
        "x": actors.x.sum(),
        "states": sorted(set(actors.state)),
    }


def hash_later(world):
    for _ in range(LATER_TICKS):
        world.step()
    return world.hash()


def expected(folder):
    return json.loads((folder / "expected.json").read_text())


def test_the_layout_has_not_changed_without_its_version():
    assert layout_digest() == expected(PRESENT)["layout"], "raise FORMAT, add a migration, and run this file"


def test_every_demo_has_fixtures():
    assert sorted(path.stem for path in PRESENT.glob("*.replay")) == stock.stock_names("scene")


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*/*.save")), ids=lambda p: f"{p.parent.name}-{p.stem}")
def test_a_save_of_any_version_opens_whole(path):
    world, known = tf.World.load(path), expected(path.parent)[path.stem]
    assert summary(world) == known["summary"]
    later = hash_later(world)
    assert path.parent != PRESENT or later == known["later"], (
        "the rules changed: raise RULES, and run this file"
    )


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("*/*.replay")), ids=lambda p: f"{p.parent.name}-{p.stem}"
)
def test_a_replay_of_any_version_plays_and_one_of_these_rules_agrees(path):
    difference = tf.Recording.load(path).verify()
    assert path.parent != PRESENT or difference is None, str(difference)


def write_fixtures():
    PRESENT.mkdir(parents=True)
    known = {"layout": layout_digest()}
    for demo in stock.stock_names("scene"):
        director = open_show(demo, None, None, {})
        before, recorded = TICKS.get(demo, USUAL_TICKS)
        for _ in range(before):
            director.step(scripted=True)
        director.world.save(PRESENT / f"{demo}.save")
        known[demo] = {"summary": summary(director.world), "later": hash_later(director.world._copy())}
        recording = director.world.record()
        for _ in range(recorded):
            director.step(scripted=True)
        recording.save(PRESENT / f"{demo}.replay")
    (PRESENT / "expected.json").write_text(json.dumps(known, indent=2) + "\n")


if __name__ == "__main__":
    write_fixtures()
