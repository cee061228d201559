"""A game is the same on any number of threads, with vector instructions or without, compiled or not."""

import os
import signal
import sys
import threading
import warnings

import numpy as np
import pytest
from sim import random_crowds, random_games
from sim.arenas import kind
from support import field, hardware, refusal, run, run_python

import tickfolk as tf
from tickfolk.core import processor

pytestmark = pytest.mark.skipif(not tf.COMPILED, reason="interpreted kernels have no threads and no vectors")
SEEDS = range(int(os.environ.get("TICKFOLK_SEEDS", 6)))
SETTINGS = ((1, False), (2, True), (5, False))


def throng(seed, count=600):
    """Packs, idlers, flyers and giants of several teams and rates, among walls, close enough to jam."""
    rng = np.random.default_rng(seed)
    side = int(count**0.5) // 2 + 6
    walls = rng.random((side, side)) < (0, 0.06)[seed % 2]
    walls[side // 2, side // 2] = False
    world = tf.World(tf.Grid(walls), seed=seed)
    world.spawn("player", 32 * (side // 2) + 16, 32 * (side // 2) + 16).control((0.3, 0.1))
    chase, wander = {"move": "chase"}, {"move": "wander"}
    sorts = [
        kind("pack", chase, radius=6, speed=130, targets="player"),
        kind("archer", chase | {"stop_at": 70}, radius=5, speed=90, targets="player", tick_rate=25),
        kind("idler", wander, radius=4, speed=60, push=-1),
        kind("marcher", radius=7, speed=400),
        kind("polite", chase, radius=6, speed=100, targets="player", give_way="200ms"),
        kind("giant", chase, radius=15, speed=50, targets="player", push=2),
        kind("bat", chase, radius=5, speed=150, targets="player", crosses=["wall", "water"]),
    ]
    free = np.argwhere(~walls)[:, ::-1] * 32 + 16
    for sort, share in zip(sorts[: 4 + seed % 4], (0.5, 0.1, 0.2, 0.15, 0.03, 0.01, 0.05), strict=False):
        many = int(count * share) + 1
        at = free[rng.integers(len(free), size=many)] + rng.integers(-1, 2, (many, 2))
        group = world.spawn_many(sort, *at.T, team=("red", "red", "blue")[rng.integers(3)])
        if sort.name == "marcher":
            group.go_to(*free[0])
    return world


def after(world, ticks):
    return random_games.told(event for _, event in run(world, ticks)), world.hash()


def on_all_hardware(play):
    with hardware():
        expected = play()
    for threads, vectors in SETTINGS:
        with hardware(threads, vectors):
            assert play() == expected, (threads, vectors)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_throng_is_the_same_on_all_hardware(seed):
    on_all_hardware(lambda: after(throng(seed), 90))


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_so_is_a_crowd_among_cliffs_and_edits(seed):
    def play():
        world, _, rng = random_crowds.begin(seed)
        return [len(random_crowds.edits(world, rng)) for _ in range(200)], world.hash()

    on_all_hardware(play)


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_so_is_a_game_of_random_kinds(seed):
    on_all_hardware(lambda: random_games.hashes(seed))


def test_so_is_a_flock_of_sheep():
    def play():
        world = tf.World(
            tf.Terrain(np.arange(300)[:, None] > 220 + 50 * np.sin(np.arange(900) / 30), water=260), 50
        )
        world.spawn_many("sheep", np.linspace(-20, 920, 400), 100, np.arange(400) % 2 * 180)
        return after(world, 150)

    on_all_hardware(play)


def test_so_are_bodies_far_apart_and_very_fast():
    """Avoidance keeps only the low bits of a position, and shortens a move that is too long for those."""

    def play():
        world = tf.World(tf.Grid(np.zeros((8, 128), bool), 1024))
        spread = np.random.default_rng(0).uniform(100, 160, (2, 30))
        for x in (0, 65536, 130_000):
            world.spawn_many(kind("walker", {"move": "wander"}, speed=80), spread[0] + x, spread[1])
        world.spawn_many(kind("bolt", speed=900_000), *spread[:, :5]).velocity = (900_000, 0)
        return after(world, 30)

    on_all_hardware(play)


def test_a_throng_is_the_same_interpreted():
    code = "from sim.test_hardware import *; print([after(throng(seed, 70), 25) for seed in (2, 3)])"
    assert run_python(code, pure=True) == f"{[after(throng(seed, 70), 25) for seed in (2, 3)]}\n"


def test_vectors_are_used_where_linux_says_that_the_processor_has_them():
    if not os.path.exists("/proc/cpuinfo"):
        pytest.skip("needs Linux")
    with open("/proc/cpuinfo") as described, hardware():
        assert processor.use_vectors(True) == (" avx2 " in described.read())
        assert not processor.use_vectors(False)


def test_the_count_of_threads_is_checked_and_capped():
    with hardware():
        assert [tf.set_threads(count) for count in (1, 3, 100)] == [1, 3, 16]
        assert 1 <= tf.set_threads() <= 4
        for bad in (0, 1.5, "2"):
            assert "The count of threads is" in refusal(tf.set_threads, bad)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
@pytest.mark.skipif("tsan" in os.environ.get("LD_PRELOAD", ""), reason="the sanitizer adds a thread")
def test_only_a_large_world_starts_threads():
    code = """if True:
        import os, numpy as np, tickfolk as tf
        count, world = lambda: len(os.listdir("/proc/self/task")), tf.World(tf.Grid(np.zeros((99, 99), bool)))
        tf.set_threads(3)
        before = count()
        for many in (200, 20_000):
            world.spawn_many("chaser", *np.random.default_rng(0).uniform(20, 3000, (2, many)))
            world.step()
            print(count() - before)
    """
    assert run_python(code, pure=False).split() == ["0", "2"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_both_processes_play_on_after_a_fork():
    with hardware(3), warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # about the test runner's own threads
        expected, world = after(throng(0, 200), 20)[1], throng(0, 200)
        run(world, 10)
        if (child := os.fork()) == 0:
            signal.alarm(30)
            os._exit(after(world, 10)[1] != expected)
        assert after(world, 10)[1] == expected
        assert os.waitpid(child, 0)[1] == 0


def test_worlds_on_threads_of_the_game_share_the_pool():
    worlds = [throng(0, 200) for _ in range(4)]
    with hardware(3):
        players = [threading.Thread(target=run, args=(world, 40)) for world in worlds[1:]]
        for player in players:
            player.start()
        tf.set_threads(2)
        run(worlds[0], 40)
        for player in players:
            player.join()
    assert {world.hash() for world in worlds} == {after(throng(0, 200), 40)[1]}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_thread_that_never_stops_stepping_holds_up_no_fork_and_no_change_of_threads():
    code = """
import faulthandler, os, threading, warnings
import tickfolk as tf
from sim.test_hardware import throng
warnings.simplefilter("ignore")
faulthandler.dump_traceback_later(60, exit=True)
world, done, begun = throng(0, 9000), threading.Event(), threading.Event()
def play():
    while not done.is_set():
        world.step()
        begun.set()
(player := threading.Thread(target=play)).start()
begun.wait()
for count in (2, 3, 2):
    tf.set_threads(count)
    print(os.waitpid(os.fork() or os._exit(0), 0)[1])
done.set()
"""
    assert run_python(code, pure=False).split() == ["0"] * 3


def test_those_who_stood_for_long_still_make_way():
    """Avoidance sleeps while all stand apart."""
    stander = kind("stander", speed=100)
    for wake in (lambda a: a.place(203, 200), lambda a: a.go_to(200, 200), lambda a: a.knock(900, 0)):
        worlds = [field() for _ in range(2)]
        for world, restless in zip(worlds, (False, True), strict=True):
            one, other = world.spawn_many(stander, [120, 200], 200)
            for tick in range(90):
                if tick == 30:
                    wake(one)
                if restless:
                    world.restore(world.snapshot())
                world.step()
            assert np.hypot(one.x - other.x, one.y - other.y) > 15
        assert worlds[0].hash() == worlds[1].hash()
