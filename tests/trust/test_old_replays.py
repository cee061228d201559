"""Replays that were made under other rules."""

import json

import pytest
from support import field, run, tickfolk
from trust.save_files import FIXTURES, rewritten

import tickfolk as tf
from tickfolk.formats.saves import envelope

SLOTS = FIXTURES / "released-mid-action/slots.replay"  # guests are spawned and commanded among shots


def played(path):
    recording = tf.Recording.load(path)
    world = recording.start()
    list(recording.replay(world))
    return world


def saved_again(path, tmp_path):
    tf.Recording.load(path).save(tmp_path / "again.replay")
    return tmp_path / "again.replay"


def keys_of(body, name):
    return next(kind["keys"] for kind in body["kinds"] if kind["name"] == name)


@pytest.mark.parametrize("layout", [1, 2])
@pytest.mark.parametrize("reload", ["40ms", "900ms"])
def test_commands_reach_those_whom_they_meant_when_slots_and_ids_have_shifted(tmp_path, layout, reload):
    def fire_at_another_rate(body):  # as other rules might
        keys_of(body, "gun")["states"]["shoot"]["reload"] = reload

    def story(guests):
        """Strollers go where their ids' random numbers lead."""
        return [(g.team, g.state, g.health, g.vars["turn"], g.state == "stroll" or g.x) for g in guests]

    path = SLOTS if layout == 1 else saved_again(SLOTS, tmp_path)
    usual = played(path).actors("guest")
    shifted = played(rewritten(path, fire_at_another_rate, tmp_path / "shifted.replay")).actors("guest")
    assert len(usual) > 0 and set(shifted.id) != set(usual.id)
    assert story(shifted) == story(usual)


def test_a_command_passes_over_one_who_has_now_died_or_is_of_another_kind(tmp_path):
    def kind(name, *states, **keys):
        return tf.make_kind(name, {"states": {state: {} for state in states}} | keys)

    def other_rules(body):
        keys_of(body, "man")["health"] = 5
        keys_of(body, "hen")["states"]["lay"]["spawn"] = "stone"

    chick, stone = kind("chick", "sit", "peck"), kind("stone", "lie")
    hen = tf.make_kind(
        "hen", {"states": {"lay": {"spawn": "chick"}, "b": {"spawn": "stone"}}}, [chick, stone]
    )
    world, path = field(), tmp_path / "a.replay"
    recording = world.record()
    man = world.spawn(kind("man", "stand", "wave", "dead", death="dead"), 50, 50)
    world.spawn(hen, 200, 200)
    man.hurt(10)
    man.state = "wave"
    world.actors("chick").state = "peck"
    run(world, 1)
    recording.save(path)
    recording = tf.Recording.load(rewritten(path, other_rules, rules=1))
    world = recording.start()
    (events,) = recording.replay(world)
    assert [event.actor.state for event in events if event.name == "die"] == ["dead"]
    assert world.actors().state.tolist() == ["lay", "lie"]


def test_it_can_be_saved_again_and_stays_of_other_rules(tmp_path):
    again = saved_again(SLOTS, tmp_path)
    assert envelope.unseal(again.read_bytes())[1:] == (envelope.FORMAT, 1)
    assert played(again).hash() == played(SLOTS).hash()
    for path in (SLOTS, again):
        assert str(tf.Recording.load(path).verify()) == (
            f"tick 25: the rules (it was made under version 1 of the rules, and these are {envelope.RULES})"
        )


def test_a_new_recording_of_it_is_of_these_rules(tmp_path):
    world = tf.World.load(SLOTS)
    recording = world.record()
    run(world, 20)
    recording.save(tmp_path / "new.replay")
    assert tf.Recording.load(tmp_path / "new.replay").verify() is None


@pytest.mark.parametrize("flags", [(), ("--json",), ("--json", "--out", "a.png", "--size", "64x64")])
def test_the_command_line_plays_it_and_says_that_it_cannot_be_verified(tmp_path, flags):
    done = tickfolk("replay", SLOTS, *flags, cwd=tmp_path)
    assert (done.returncode, f"{SLOTS} was made under version 1 of the rules" in done.stderr) == (1, True)
    assert (json.loads(done.stdout)["hash"] == played(SLOTS).hash()) if flags else done.stdout == ""
    assert (tmp_path / "a.png").exists() == ("--out" in flags)
