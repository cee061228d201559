"""Files mean the same to an engine that numbers things otherwise, and has more keys and other defaults."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys

import msgspec
import pytest
from skirmish import meddle, skirmish
from support import ROOT, field, run
from trust.mid_action import frame_of
from trust.save_files import FIXTURES, body_of, rewritten

import tickfolk as tf
from tickfolk.formats.saves.format_1 import defaults
from tickfolk.sim.schema import drill, kind, moves, states

OLD = FIXTURES / "released-mid-action"
SCENARIOS = ("chase_and_flee", "drill_firing", "man_gun", "slots", "blast")
TICKS = 12
RENUMBER_FLAGS = """
for _name in (*FLAGS, "one_tick_flags", "stirring_flags", "waking_flags"):
    globals()[_name.upper()] <<= 1
FLAGS = ("gained", *FLAGS)
"""
EDITS = [  # a file of `sim`, a pattern, and what takes its place
    ("constants.py", r"\Z", "BUILT_IN_NAMES += ('gained',)\n"),
    ("constants.py", r"\Z", RENUMBER_FLAGS),
    ("state/registry.py", r"class (ActorColumns|Route)\(.*\n", r"\g<0>    gained = wide(7)\n"),
    ("schema/moves.py", r"class Chase\(.*\n", r"\g<0>    gained: bool = False\n"),
    ("schema/moves.py", r"(v\.Length = )\d+", r"\g<1>55"),
    ("schema/drill.py", r"(v\.Time = )\"\w+\"", r"\g<1>'3s'"),
    ("schema/kind.py", r"(speed: Speed = )\d+", r"\g<1>5"),
]
IN_THE_LATER_ENGINE = """
import json, pathlib, sys
from trust.test_later_engines import marks, seen
print(json.dumps([marks(), {name: seen(pathlib.Path(name)) for name in sys.argv[1:]}]))
"""


def seen(path):
    """Every public field and event, at the start and for some ticks."""
    if path.suffix == ".save":
        world = tf.World.load(path)
        ticks = iter(world.step, None)
    else:
        recording = tf.Recording.load(path)
        world = recording.start()
        ticks = recording.replay(world)
    return [frame_of(world)] + [
        frame_of(world, events) for _, events in zip(range(TICKS), ticks, strict=False)
    ]


def marks():
    """One thing for each of EDITS, which shows that it took."""
    world = field()
    actor = world.spawn(tf.make_kind("a", {"states": {"a": {}}}), 50, 50, team="red")
    actor.action = "wave"
    columns = world._simulation.columns
    numbers = [
        int(columns["team"][0]),
        int(columns["flags"][0]),
        len(columns),
        len(moves.Chase.__struct_fields__),
    ]
    return [*numbers, moves.Chase().stop_at, drill.Death().linger, kind.Definition().speed]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """By format."""
    folder = tmp_path_factory.mktemp("files")
    world = skirmish(1)
    world.actors("chaser")[3:].remove()
    run(world, 28)
    recording = world.record()
    for _ in range(TICKS):
        meddle(world)
        world.step()
    world.save(folder / "skirmish.save")
    recording.save(folder / "skirmish.replay")
    for name in SCENARIOS:
        tf.World.load(OLD / f"{name}.save").save(folder / f"{name}.save")
    old = [OLD / f"{name}.save" for name in SCENARIOS]
    return {
        1: [*old, OLD / "slots.replay", FIXTURES / "format-1-rules-1/infantry.save"],
        2: [*folder.iterdir()],
    }


@pytest.fixture(scope="module")
def later(tmp_path_factory, files):
    """What an edited copy of the source, interpreted, makes of the files."""
    source = tmp_path_factory.mktemp("later")
    built = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__", "*.png")
    shutil.copytree(ROOT / "src/tickfolk", source / "tickfolk", ignore=built)
    for name, pattern, new in EDITS:
        file = source / "tickfolk/sim" / name
        file.write_text(re.sub(pattern, new, file.read_text("utf-8")), "utf-8")
    env = {**os.environ, "PYTHONPATH": os.pathsep.join([str(source), str(ROOT / "tests")])}
    command = [sys.executable, "-c", IN_THE_LATER_ENGINE, *files[1], *files[2]]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("layout", [1, 2])
def test_saves_and_replays_open_whole_and_go_on_alike(files, later, layout):
    their_marks, theirs = later
    assert [ours == other for ours, other in zip(marks(), their_marks, strict=True)] == [False] * len(EDITS)
    for path in files[layout]:
        assert theirs[str(path)] == seen(path), path.name


def test_a_column_that_a_file_lacks_has_its_default(tmp_path):
    world = field()
    world.spawn("wanderer", 50, 50, team="red")
    world.save(tmp_path / "a.save")
    loaded = tf.World.load(rewritten(tmp_path / "a.save", lambda body: body["state"]["columns"].pop("team")))
    assert [(actor.team, actor.x) for actor in loaded.actors()] == [(None, 50)]


def test_a_saved_kind_holds_every_default(tmp_path):
    def keys(record):
        return {field.encode_name for field in msgspec.structs.fields(record)}

    world = field()
    terse = {
        "death": "a",
        "states": {"a": {"move": "chase", "when": [{"go": "a"}]}},
        "drill": {"actions": {"Ready": {"count": 1}}, "weapon": {"damage": 1, "range": 1}, "deaths": [{}]},
    }
    world.spawn(tf.make_kind("terse", terse), 50, 50)
    world.save(tmp_path / "a.save")
    saved = body_of(tmp_path / "a.save")["kinds"][0]["keys"]
    state, infantry = saved["states"]["a"], saved["drill"]
    assert (saved["health"], state["stop_at"], infantry["weapon"]["reload"]) == (100, 0, "1s")
    for table, record in (
        (saved, kind.Definition),
        (state, moves.Chase),
        (state["when"][0], states.Rule),
        (infantry, drill.Drill),
        (infantry["actions"]["Ready"], drill.Run),
        (infantry["weapon"], drill.Weapon),
        (infantry["deaths"][0], drill.Death),
    ):
        assert set(table) - {"move"} == keys(record)


def test_the_defaults_of_format_1_are_frozen():
    tables = {name: table for name, table in vars(defaults).items() if name.isupper()}
    digest = hashlib.sha256(json.dumps(tables, sort_keys=True).encode()).hexdigest()[:16]
    assert digest == "072c4459a166e5e3", "they record a released format: undo the change"
