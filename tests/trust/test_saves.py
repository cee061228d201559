import json
import pickle
import struct
from concurrent.futures import ProcessPoolExecutor

import msgspec
import numpy as np
import pytest
from skirmish import meddle, skirmish, trace
from support import field, refusal, run, tickfolk

import tickfolk as tf
from tickfolk.formats.saves import envelope


def rewritten(path, change):
    """The file with its body changed, and a right checksum."""
    body = msgspec.msgpack.decode(envelope.unseal(path.read_bytes())[0])
    change(body)
    path.write_bytes(envelope.seal(msgspec.msgpack.encode(body)))
    return path


def test_a_loaded_world_goes_on_as_the_saved_one(tmp_path):
    world = skirmish(1)
    trace(world, 130)
    meddle(world)
    world.save(tmp_path / "partie à deux.save")
    loaded = tf.World.load(tmp_path / "partie à deux.save")
    assert trace(loaded, 150) == trace(world, 150)
    assert loaded.spawn("wanderer", 50, 50).alive


def test_a_terrain_is_saved_with_its_craters_and_takes_the_originals_snapshots(tmp_path):
    world = tf.World(tf.load_terrain("island", water=660), tick_rate=50)
    world.spawn("sheep", 600, 100)
    untouched = world.snapshot()
    world.space.carve(600, 500, 90)
    world.save(tmp_path / "a.save")
    loaded = tf.World.load(tmp_path / "a.save")
    assert np.array_equal(loaded.space.solid, world.space.solid)
    for each in (world, loaded):
        each.restore(untouched)
        run(each, 200)
    assert loaded.hash() == world.hash()


def hash_after_a_second(world):
    run(world, 60)
    return world.hash()


def test_worlds_kinds_and_snapshots_can_be_pickled_for_a_process_pool():
    worlds = [skirmish(seed) for seed in (1, 2)]
    with ProcessPoolExecutor(2) as pool:
        assert list(pool.map(hash_after_a_second, worlds)) == list(map(hash_after_a_second, worlds))
    worlds[0].record()
    state, kind = pickle.loads(pickle.dumps((worlds[0].snapshot(), tf.load_kind("hunter"))))
    worlds[1].restore(state)
    assert (worlds[1].hash(), kind) == (worlds[0].hash(), tf.load_kind("hunter"))


def test_damage_of_every_sort_is_refused_by_name(tmp_path):
    path = tmp_path / "a.save"
    skirmish(1).save(path)
    whole = path.read_bytes()
    for data, words in (
        (whole[:-9], "cut off or damaged"),
        (whole[:99] + bytes([whole[99] ^ 1]) + whole[100:], "cut off or damaged"),
        (b"", "no tickfolk save"),
        (pickle.dumps([1]), "no tickfolk save"),
    ):
        path.write_bytes(data)
        message = refusal(tf.World.load, path)
        assert (message.startswith(str(path)), words in message) == (True, True)


def test_a_newer_format_and_a_body_past_the_limit_are_refused(tmp_path, monkeypatch):
    world, path = skirmish(1), tmp_path / "a.save"
    with monkeypatch.context() as newer:
        newer.setattr(envelope, "FORMAT", 99)
        world.save(path)
    assert "Upgrade tickfolk" in refusal(tf.World.load, path)
    world.save(path)
    monkeypatch.setattr(envelope, "MAX_SAVE_BYTES", 100)
    assert "past the limit" in refusal(tf.World.load, path)


@pytest.mark.parametrize(
    ("column", "code", "value"),
    [("kind", "i", 99), ("target", "i", 10_000), ("x", "q", 2**62), ("serial", "q", 2)],
)
def test_a_whole_file_with_an_impossible_state_is_refused(tmp_path, column, code, value):
    def spoil(body):
        columns = body["state"]["columns"]
        columns[column] = struct.pack(code, value) + columns[column][struct.calcsize(code) :]

    skirmish(1).save(tmp_path / "a.save")
    assert "not sound" in refusal(tf.World.load, rewritten(tmp_path / "a.save", spoil))


def test_a_save_that_lacks_a_newer_column_opens(tmp_path):
    world = skirmish(1)
    world.save(tmp_path / "a.save")
    loaded = tf.World.load(
        rewritten(tmp_path / "a.save", lambda body: body["state"]["columns"].pop("yielding"))
    )
    assert loaded.hash() == world.hash()


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.save").write_text("old")
    monkeypatch.setattr("os.fsync", full_disk)
    assert "No space left" in refusal(skirmish(1).save, tmp_path / "a.save")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.save", "old")]


def test_a_recording_rewinds_with_the_world_and_ends_at_a_restore_from_outside(tmp_path):
    world = skirmish(1)
    outside = world.snapshot()
    recording = world.record()
    trace(world, 40)
    inside = world.snapshot()
    world.actors("hunter").remove()
    trace(world, 40)
    world.restore(inside)
    trace(world, 60)
    end = world.hash()
    world.restore(outside)
    trace(world, 5)
    recording.save(tmp_path / "a.replay")
    loaded = tf.Recording.load(tmp_path / "a.replay")
    copy = loaded.start()
    assert (len(list(loaded.replay(copy))), loaded.ticks, copy.hash(), loaded.verify()) == (
        100,
        100,
        end,
        None,
    )


@pytest.mark.parametrize(("count", "culprit"), [(5, 3), (3000, 1777)])
def test_a_replay_names_the_first_tick_actor_and_field_that_differ(count, culprit):
    world = field()
    crowd = world.spawn_many("wanderer", np.full(count, 300), 300)
    recording = world.record()
    run(world, 12)
    world._machine.columns["health"][culprit] -= 1  # as a change of the rules would
    run(world, 12)
    assert str(recording.verify()) == f"tick 13, actor {crowd[culprit].id}: health"


def test_the_command_line_records_saves_loads_and_replays(tmp_path):
    def hashed(*arguments):
        return json.loads(tickfolk(*arguments, "--json", cwd=tmp_path).stdout)["hash"]

    end = hashed("demo", "hunters", "--ticks", 200, "--record", "a.replay", "--save", "a.save")
    assert hashed("replay", "a.replay") == hashed("demo", "hunters", "--load", "a.save", "--ticks", 0) == end
    assert hashed("replay", "a.replay", "--out", "a.png") == end
    assert "200 ticks" in tickfolk("replay", "a.replay", cwd=tmp_path).stdout
    assert "another level" in tickfolk("demo", "crowd", "--load", "a.save", "--json", cwd=tmp_path).stderr
    rewritten(tmp_path / "a.replay", lambda body: body["steps"].__delitem__(slice(0, 150)))
    done = tickfolk("replay", "a.replay", cwd=tmp_path)
    assert (done.returncode, "first differs at tick 1" in done.stdout) == (1, True)


def test_a_replay_made_under_other_rules_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(envelope, "RULES", 0)
    field().record().save(tmp_path / "a.replay")
    assert "made under version 0 of the rules" in tickfolk("replay", tmp_path / "a.replay").stderr
