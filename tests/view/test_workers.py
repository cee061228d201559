"""The picture keeps time with the work, and never changes it."""

import random

import numpy as np
import pytest
from support import real_file

import tickfolk as tf
from tickfolk.view.sound_router import SoundRouter

PICTURES = [np.full((2, 2, 4), 255, np.uint8)] * 4
ACTIONS = ["idle", "walk", "walkload", "chop", "pick_up", "put_down"]


def sawyer():
    steps = [{"work": "saw", "for": "250ms"}, {"work": "plane", "for": "250ms"}, {"wait": "9s"}]
    world = tf.World(tf.Grid(np.zeros((9, 9), bool)))
    worker = world.spawn(tf.make_kind("sawyer", {"work": {"job": {"steps": steps}}}), 144, 144)
    look = tf.make_look(
        PICTURES,
        clips={"idle": {"frames": [3]}, "stroke": {"frames": [0, 1, 2, 3], "fps": 10}},
        programs={"saw": {"play": "stroke", "for": "1s", "sound": "rasp"}},
        actions={"plane": "saw"},
    )
    return tf.View(tf.Scene(world, {"sawyer": look})), worker


def test_each_step_restarts_its_graphic_even_if_that_is_the_same():
    view, worker = sawyer()
    frames = []
    for _ in range(10):
        frames.append(view.sprite(worker).frame)
        view.catch_up(0.05)
        for _ in range(3):
            view.world.step()
    assert frames == [0, 0, 1, 1, 2] * 2


def test_a_change_of_work_cuts_the_sound_off():
    view, worker = sawyer()
    view.scene.sounds["rasp"] = "rasp.wav"
    router, log = SoundRouter(view), []

    def start(path, loudness, looped):
        log.append((path, looped))
        return lambda: log.append("stop")

    router.play(view.advance(0.1), start)
    assert log == [("rasp.wav", True)]
    worker.state = "job.2"
    router.play(view.advance(0), start)
    assert log[1:] == ["stop"]
    assert view.sprite(worker).clip == "idle"


def test_a_ware_rides_on_its_bearer_and_outlives_him():
    world = tf.World(tf.Grid(np.zeros((9, 9), bool)))
    log, carrier = world.spawn("log", 80, 144), world.spawn("carrier", 144, 144)
    view = tf.View(tf.Scene(world))
    while carrier.action != "walkload":
        view.advance(0.1)
    assert view.sprite(log).parent == view.sprite(carrier)
    assert (view.sprite(log).x, view.sprite(log).y) == view.sprite(carrier).point("ware")
    carrier.remove()
    view.advance(0.1)
    assert view.sprite(log).parent is None


def random_look(dice):
    if dice.random() < 0.2:
        return None
    names = dice.sample([*ACTIONS, "x", "y"], dice.randint(1, 8))
    clips = {
        name: {
            "frames": dice.choices(range(4), k=dice.randint(1, 6)),
            "fps": dice.uniform(1, 50),
            "loop": dice.choice([True, False, 2]),
            "timing": dice.choice(["own", "stage", "stretch"]),
            "events": {"arrive": 0},
        }
        for name in names
    }
    programs = {}
    for name in ["p", "q", *dice.sample([a for a in ACTIONS if a not in names] or ["r"], 1)]:
        playable = [*names, *programs]
        programs[name] = {
            "play": dice.choice(playable),
            "for": ["5ms", f"{dice.randint(5, 900)}ms"],
            "next": dice.choices(playable, k=3),
            "no_repeat": dice.random() < 0.5,
            "sound": name,
        }
    points = dice.choice([{}, {"ware": [1, 1]}])
    return tf.make_look(PICTURES, clips=clips, programs=programs, points=points)


@pytest.mark.parametrize("seed", range(8))
def test_no_edit_of_the_looks_changes_the_game(seed):
    dice = random.Random(seed)
    bare, scene = tf.load_scene("workers", seed).world, tf.load_scene("workers", seed)
    view = tf.View(scene, seed=dice.getrandbits(30))
    for _ in range(8):
        scene.looks.update({kind: random_look(dice) for kind in scene.looks})
        view.refresh()
        for _ in range(dice.randint(20, 120)):
            view.advance(dice.uniform(0, 0.1))
        while bare.tick < scene.world.tick:
            bare.step()
        assert scene.world.snapshot() == bare.snapshot()
        assert scene.world.hash() == bare.hash()


def test_a_widelands_carrier_leaves_the_hash_alone():
    hashes = []
    for look in ("carrier", real_file("widelands/barbarians_carrier")):
        scene = tf.load_scene("workers")
        scene.looks["carrier"] = tf.load(look)
        view = tf.View(scene)
        for _ in range(100):
            view.advance(0.2)
        hashes.append(scene.world.hash())
    assert hashes[0] == hashes[1]
