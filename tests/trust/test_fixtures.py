"""Saves and replays of each demo, in a folder for each pair of versions.

A folder is frozen once a release has its versions: a change of the layout or of the hashes then raises FORMAT or
RULES, and adds a folder. Until that release, the folder may be deleted and written again.

    python tests/trust/test_fixtures.py    # writes the folder of the present versions, which must not exist

This file needs nothing but tickfolk and pytest, so that it also proves an install.
"""

import hashlib
import json
from pathlib import Path

import msgspec
import pytest

import tickfolk as tf
from tickfolk.formats import stock
from tickfolk.formats.saves import commands, envelope, layout
from tickfolk.sim import constants
from tickfolk.sim.state import portable
from tickfolk.space.grid import legend
from tickfolk.space.terrain import constants as land
from tickfolk.tools.shows.launcher import open_show

FIXTURES = Path(__file__).parent / "fixtures"
PRESENT = FIXTURES / f"format-{envelope.FORMAT}-rules-{envelope.RULES}"
RULES_CHANGED = "the hashes changed: raise RULES, and run this file"
LATER_TICKS = 20
TICKS = {"crowd": (60, 10), "horde": (20, 10)}  # before the save, and in the replay that follows it
USUAL_TICKS = (240, 120)
FIELDS = (
    *("id", "kind", "state", "team", "x", "y", "z", "heading", "tilt"),
    *("health", "action", "action_starts"),
)


def numbered_layout():
    """The records of a file, and the few numbers that it holds in place of names."""
    records = {
        name: list(record.__struct_fields__)
        for name, record in vars(layout).items()
        if isinstance(record, type) and msgspec.Struct in record.__bases__
    }
    return records | {
        "cells": [legend.LANDS, legend.OCCUPANTS],
        "pixels": [land.SOLID, land.HARD, land.CUT, land.TILE],
        "buttons": [constants.FIRE, constants.USE, constants.AIM],
    }


def names_in_files():
    """More may be added freely. One that goes needs a migration."""
    columns = portable.declared(tf.World(tf.Grid([[False]]))._simulation.actors)
    values = {f"{name}: {v}" for name, c in columns.items() if isinstance(c.refers, tuple) for v in c.refers}
    return sorted({*columns, *values, *(f"command {name}" for name in commands.VALUES)})


def public_fields(world):
    """For each field, a digest of what all the actors have."""
    actors = world.actors()
    fields = {name: getattr(actors, name).tolist() for name in FIELDS}
    if isinstance(world.space, tf.Grid):  # in the air, rules 1 reported the last move instead
        fields["velocity"] = [part.tolist() for part in actors.velocity]
    fields["target"] = [target and target.id for target in actors.target]
    fields["vars"] = [dict(actor.vars) for actor in actors]
    return {
        name: hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:12]
        for name, values in fields.items()
    }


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


def expected_fields(path):
    """The first folder was frozen without them, so what its release read from it lies beside it."""
    beside = path.parent.with_suffix(".fields.json")
    if beside.exists():
        return json.loads(beside.read_text())[path.stem]
    return expected(path.parent)[path.stem]["fields"]


def each(pattern):
    return pytest.mark.parametrize(
        "path", sorted(FIXTURES.glob(pattern)), ids=lambda p: f"{p.parent.name}-{p.stem}"
    )


def test_the_layout_has_not_changed_without_its_version():
    known, advice = expected(PRESENT), "raise FORMAT, add a migration, and run this file"
    assert numbered_layout() == known["layout"], advice
    assert set(known["names"]) - set(names_in_files()) == set(), advice


def test_every_demo_has_fixtures():
    assert sorted(path.stem for path in PRESENT.glob("*.replay")) == stock.stock_names("scene")


@each("format-*/*.save")
def test_a_save_of_any_version_opens_whole(path):
    world, known = tf.World.load(path), expected(path.parent)[path.stem]
    assert summary(world) == known["summary"]
    assert public_fields(world) == expected_fields(path)
    later = hash_later(world)
    assert path.parent != PRESENT or later == known["later"], RULES_CHANGED


@each("format-*/*.replay")
def test_a_replay_of_any_version_plays_and_one_of_these_rules_agrees(path):
    recording = tf.Recording.load(path)
    world = recording.start()
    assert public_fields(world) == expected_fields(path)
    assert len(list(recording.replay(world))) == TICKS.get(path.stem, USUAL_TICKS)[1]
    difference = recording.verify()
    if path.parent.name.endswith(f"-rules-{envelope.RULES}"):
        assert difference is None, f"{difference}; {RULES_CHANGED}"
    else:
        assert difference.fields == ("the rules",)


def write_fixtures():
    PRESENT.mkdir(parents=True)
    known = {"layout": numbered_layout(), "names": names_in_files()}
    for demo in stock.stock_names("scene"):
        director = open_show(demo, None, None, {})
        before, recorded = TICKS.get(demo, USUAL_TICKS)
        for _ in range(before):
            director.step(scripted=True)
        director.world.save(PRESENT / f"{demo}.save")
        known[demo] = {
            "summary": summary(director.world),
            "fields": public_fields(director.world),
            "later": hash_later(director.world._copy()),
        }
        recording = director.world.record()
        for _ in range(recorded):
            director.step(scripted=True)
        recording.save(PRESENT / f"{demo}.replay")
    (PRESENT / "expected.json").write_text(json.dumps(known, indent=2) + "\n")


if __name__ == "__main__":
    write_fixtures()
