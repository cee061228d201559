"""One actor takes a path with no NumPy in it. It must agree with a group's, in what it does and in what it refuses."""

import copy
import enum
import math
import pickle

import numpy as np
import pytest
from sim.arenas import kind, on_grid, on_terrain
from support import field, refusal, run

import tickfolk as tf
from tickfolk.sim.compile.compiler import KindCompiler

UNIT = kind("unit", {"move": "steer"}, then={"move": "patrol"}, speed=90, vars={"gold": 3})
NUMBERS = (
    0,
    1,
    -1,
    0.5,
    True,
    150,
    2**-17,
    3 * 2**-17,
    -0.0,
    360,
    -1e-20,
    720.25,
    1e6,
    1e6 + 1,
    2**31,
    2**60,
    10**400,
)
ODD = (math.nan, math.inf, "3", None, np.float32(0.1), np.float64(140.5), np.int8(7), [120], [1, 2], 1j)
CALLS = {
    "go_to": lambda who, value: who.go_to(value, 100),
    "place": lambda who, value: who.place(value, 100),
    "knock": lambda who, value: who.knock(0, value),
    "hurt": lambda who, value: who.hurt(value),
    "velocity": lambda who, value: setattr(who, "velocity", (value, 1)),
    "vars": lambda who, value: who.vars.update(gold=value),
    **{
        name: lambda who, value, name=name: setattr(who, name, value)
        for name in ("heading", "health", "max_health", "speed_scale")
    },
}
FIELDS = (
    *("id", "x", "y", "z", "heading", "tilt", "health", "max_health", "speed_scale", "harm_scale", "alive"),
    *("kind", "state", "action", "action_starts", "team", "on_ground", "target", "owner"),
)


def outcome(call, who, value):
    try:
        return call(who, value)
    except tf.TickfolkError as error:
        return str(error).replace("(point 0, for Actor 1 (unit))", "")


@pytest.mark.parametrize("arena", [on_grid, on_terrain])
@pytest.mark.parametrize("call", CALLS)
def test_a_plain_number_does_what_an_array_of_no_dimensions_does(arena, call):
    """The second goes by NumPy, as a group's numbers do."""
    for value in (*NUMBERS, *ODD):
        worlds = [arena(), arena()]
        one, other = (world.spawn(UNIT, 120, 100) for world in worlds)
        wrapped = np.array(value) if type(value) in (int, float, bool) and abs(value) < 2**63 else value
        found, expected = outcome(CALLS[call], one, value), outcome(CALLS[call], worlds[1].actors(), wrapped)
        assert (found, worlds[0].hash()) == (expected, worlds[1].hash()), value
        assert one.gone == other.gone


@pytest.mark.parametrize("arena", [on_grid, on_terrain])
def test_an_actor_reads_as_its_group_does_in_plain_types(arena):
    world = arena()
    first = world.spawn(UNIT, 120, 100, 33.3, team="red", vars={"speed_scale": 1.5, "max_health": 7})
    world.spawn(UNIT, 200.25, 90, owner=first).target = first
    first.control((1, 0))
    run(world, 5)
    group = world.actors()
    for i, actor in enumerate(group):
        for name in FIELDS:
            assert getattr(actor, name) == getattr(group, name)[i], name
            assert not isinstance(getattr(actor, name), np.generic), name
        assert actor.box == tuple(group.box[i]) and actor.velocity == (
            group.velocity[0][i],
            group.velocity[1][i],
        )
        assert (actor.vars["gold"], actor.vars.get("silver", 5), "silver" in actor.vars) == (3, 5, False)


def test_single_commands_are_recorded_as_they_were_given(tmp_path):
    world = on_grid()
    recording = world.record()
    actor = world.spawn(UNIT, 120, 100, velocity=(5, 5), vars={"gold": 9})
    world.spawn(UNIT, 220, 100, owner=actor)
    for call in CALLS.values():
        call(actor, 60.5)
        world.step()
    recording.save(tmp_path / "calls.replay")
    assert tf.Recording.load(tmp_path / "calls.replay").verify() is None


def test_a_handle_can_be_copied_hashed_and_extended():
    class Hero(tf.Actor):
        def double(self):
            return 2 * self.x

    world = on_grid()
    actor = world.spawn(UNIT, 120, 100)
    assert {actor, copy.copy(actor), world.actors()[0]} == {actor} and actor != 1
    assert Hero(world._simulation, actor._slot).double() == 240
    other_world, other = pickle.loads(pickle.dumps((world, actor)))
    assert other != actor and other == other_world.actors()[0]


def test_patrols_that_nobody_walks_are_let_go(tmp_path):
    worlds = [field() for _ in range(2)]
    guards = [world.spawn_many(UNIT, [100, 200], 100) for world in worlds]
    for group in guards:
        group.state = "b"
        group[0].patrol([(50, 50), (300, 50)])
    before = worlds[0].snapshot()
    for i in range(300):
        guards[0][1].patrol([(50, 50 + i), (300, 300)])
    guards[1][1].patrol([(50, 349), (300, 300)])
    assert worlds[0].snapshot()._size() < before._size() + 8 * 400
    worlds[0].save(tmp_path / "guards.save")
    worlds.append(tf.World.load(tmp_path / "guards.save"))
    assert len({(len(run(world, 200)), world.hash()) for world in worlds}) == 1
    guards[1][1].patrol([(50, 348), (300, 300)]), guards[0][1].patrol([(50, 347), (300, 300)])
    assert worlds[0].hash() != worlds[1].hash()
    worlds[0].restore(before)
    world = worlds[0]
    world.step()
    assert guards[0][0].route[-1].tolist() == [50, 50]


def test_a_restore_compiles_no_kind_that_its_snapshot_had(monkeypatch):
    world = on_grid()
    world.spawn("soldier", 100, 100, team="red")
    before, hashed = world.snapshot(), world.hash()
    bullet = world.spawn("bullet", 200, 100, team="blue")
    later, hashed_later = world.snapshot(), world.hash()
    monkeypatch.setattr(KindCompiler, "_kind", lambda *_: pytest.fail("compiled again"))
    for snapshot, expected in ((before, hashed), (later, hashed_later)) * 2:
        world.restore(snapshot)
        assert (world.hash(), bullet.gone) == (expected, snapshot is before)
        world.actors()[0].team = "green"
        run(world, 3)


def test_a_world_that_lacks_a_variable_says_so_only_when_it_must():
    world = on_grid()
    world.vars["gold"] = 0
    assert (world.vars.get("gold", 5), world.vars.get("golf", 5), "golf" in world.vars, 3 in world.vars) == (
        0,
        5,
        False,
        False,
    )
    assert "Did you mean 'gold'" in refusal(lambda: world.vars["golf"])


@pytest.mark.parametrize("text", [np.str_, lambda value: enum.StrEnum("Name", {"one": value}).one])
def test_any_sort_of_string_is_a_name(text, tmp_path):
    def played(text):
        world = field()
        actor, group = (
            world.spawn("soldier", 40, 40),
            world.spawn_many("soldier", [80, 120], 80, team=text("x")),
        )
        recording = world.record()
        world.vars[text("v")], world.zones[text("z")] = 1, [0, 0, 50, 50]
        for some in (actor, group):
            some.team, some.state, some.vars[text("q")] = text("red"), text(actor.state), 1
            some.signal(text("hunt"))
            some.hurt(1, cause=text("fire"))
        world.step()
        recording.save(tmp_path / "a.replay")
        return world.hash(), world.vars.get(key="v"), actor.vars.get(key="q")

    assert played(text) == played(str)


def test_a_restore_that_was_interrupted_can_be_made_again(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    world = field()
    world.spawn("soldier", 40, 40)
    start, expected = world.snapshot(), copy.copy(world)
    world.spawn("wanderer", 90, 90)
    compiler = world._simulation.compiler
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(type(compiler), "enter_all", interrupt)
        world.restore(start)
    world.restore(start)
    for one in (world, expected):
        one.spawn("bullet", 200, 200, team="new")
        run(one, 3)
    assert world.hash() == expected.hash()
