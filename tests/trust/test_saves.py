import json
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from skirmish import meddle, skirmish, trace
from support import field, refusal, run, tickfolk
from trust.save_files import rewritten

import tickfolk as tf
from tickfolk.formats.saves import envelope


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


@pytest.mark.parametrize("load", [tf.World.load, tf.Recording.load])
@pytest.mark.parametrize(("versions", "words"), [({"layout": 99}, "format 99"), ({"rules": 99}, "rules 99")])
def test_a_newer_file_is_refused(tmp_path, load, versions, words):
    path = tmp_path / "a.replay"
    field().record().save(path)
    message = refusal(load, rewritten(path, **versions))
    assert message.startswith(f"{path}: The file has {words},") and message.endswith("Upgrade tickfolk.")


def test_a_body_past_the_limit_is_refused(tmp_path, monkeypatch):
    world, path = skirmish(1), tmp_path / "a.save"
    world.save(path)
    monkeypatch.setattr(envelope, "MAX_SAVE_BYTES", 100)
    assert "past the limit" in refusal(tf.World.load, path)
    assert "Remove actors" in refusal(world.save, path)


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
    world._simulation.columns["health"][culprit] -= 1  # as a change of the rules would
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


@pytest.fixture
def hasty_threads():
    """Threads take turns often enough to meet in the middle of a tick."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


def digging():
    world = tf.World(tf.Terrain(np.ones((600, 600), bool)), tick_rate=50)
    world.space.carve(300, 100, 60)
    world.spawn("sheep", 300, 100)
    return world


@pytest.mark.parametrize("make", [lambda: skirmish(1), digging], ids=["grid", "terrain"])
def test_an_autosave_from_another_thread_holds_a_whole_tick(tmp_path, make, hasty_threads):
    world, paths = make(), [tmp_path / f"{i}.save" for i in range(12)]
    real = {world.hash()}
    saver = threading.Thread(target=lambda: [world.save(path) for path in paths])
    saver.start()
    while saver.is_alive():
        if isinstance(world.space, tf.Terrain):
            world.space.carve(world.tick * 37 % 600, 200 + world.tick * 7 % 400, 9)
            real.add(world.hash())
        world.step()
        real.add(world.hash())
    saved = {tf.World.load(path).hash() for path in paths}
    assert len(saved) > 1 and saved <= real


def test_two_threads_may_save_to_one_path(tmp_path, hasty_threads):
    path, worlds, found = tmp_path / "same.save", [field(), digging()], []

    def keep_saving(world):
        for _ in range(15):
            world.save(path)
            found.append(tf.World.load(path).hash())

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(keep_saving, worlds))
    assert len(found) == 30 and set(found) <= {world.hash() for world in worlds}
    assert list(tmp_path.iterdir()) == [path]
