"""Work programs, and the wares that they move."""

from collections import Counter

import numpy as np
import pytest
from support import run_python

import tickfolk as tf


def meadow():
    return tf.World(tf.Grid(np.zeros((12, 20), bool)), seed=1)


def run(world, ticks):
    return [event for _ in range(ticks) for event in world.step()]


def kind(*steps, **keys):
    return tf.make_kind("worker", {"work": {"job": {"steps": list(steps), **keys}}})


def test_steps_take_their_times_and_repeat():
    world = meadow()
    worker = world.spawn(kind({"work": "saw", "for": "500ms"}, {"wait": "250ms"}), 100, 100)
    actions = []
    for _ in range(90):
        actions.append(worker.action)
        world.step()
    assert actions == (["saw"] * 30 + ["idle"] * 15) * 2


def test_a_carrier_takes_a_ware_from_flag_to_flag_and_goes_home():
    world = meadow()
    carrier, log = world.spawn("carrier", 200, 100), world.spawn("log", 100, 100)
    carrier.patrol([(100, 100), (300, 100)])
    actions = []
    for _ in range(720):
        world.step()
        if actions[-1:] != [carrier.action] and carrier.action != "idle":
            actions.append(carrier.action)
        if carrier.action == "walkload":
            assert (log.x, log.y) == (carrier.x, carrier.y)
    assert actions == ["walk", "pick_up", "walkload", "put_down", "walk"]
    assert (log.x, log.y, log.z) == (pytest.approx(300, abs=8), 100, 0)
    assert (carrier.x, carrier.y, carrier.action) == (200, 100, "idle")


def test_a_lone_carrier_waits_on_the_spot_and_now_and_then_looks_at_his_flag():
    world = meadow()
    carrier = world.spawn("carrier", 200, 100)
    run(world, 599)
    assert (carrier.x, carrier.y, carrier.action) == (200, 100, "idle")
    assert {round(event.x / 50) * 50 for event in run(world, 2400)} == {150, 200}


def test_a_woodcutter_stands_beside_his_tree_and_faces_it():
    world = tf.World(tf.Grid.from_text(["........", ".#......", "........"]))
    woodcutter = world.spawn("woodcutter", 144, 48)
    run(world, 120)
    assert (woodcutter.action, woodcutter.x, woodcutter.heading) == ("chop", pytest.approx(72, abs=0.1), 180)


def test_two_carriers_never_take_the_same_ware():
    world = meadow()
    world.spawn_many("carrier", [200, 200], 100)
    world.spawn("log", 136, 100)
    assert Counter(event.name for event in run(world, 600))["put_down"] == 1


def test_a_ware_falls_when_its_bearer_is_gone():
    world = meadow()
    worker = world.spawn(kind({"pick_up": True, "spawn": "sack"}, {"wait": "9s"}), 100, 100)
    run(world, 10)
    sack = world.actors("sack")[0]
    assert sack.z == 32
    worker.remove()
    run(world, 1)
    assert sack.z == 0


def test_only_the_named_ware_is_taken_and_it_can_be_used_up():
    world = meadow()
    world.spawn(kind({"pick_up": True, "ware": "stone"}, {"put_down": True, "use_up": True}), 100, 100)
    log, stone = world.spawn("log", 101, 100), world.spawn("stone", 120, 100)
    run(world, 300)
    assert (log.x, log.z, stone.alive) == (101, 0, False)


def test_the_village_keeps_its_wares_moving():
    world = tf.load_scene("workers").world
    counts = Counter(event.name for event in run(world, 60 * 600))
    assert counts["store"] > 60
    assert "no_route" not in counts
    assert len(world.actors()) < 40


def test_compiled_and_interpreted_agree():
    code = "w = tickfolk.load_scene('workers').world\nfor _ in range(1500): w.step()\nprint(w.hash())"
    assert run_python(code, pure=True) == run_python(code, pure=False)


@pytest.mark.parametrize(
    ("step", "keys", "words"),
    [
        ({"work": "saw"}, {}, "Work takes a time"),
        ({"wait": "1s", "walk_to": 0}, {}, "exactly one"),
        ({"wait": "1s", "within": 3}, {}, "no use with `wait`"),
        ({"wait": "1s"}, {"next": "jop"}, "work.job.next.*Did you mean 'job'"),
        ({"pick_up": True, "ware": "lgo"}, {}, "lgo"),
    ],
)
def test_bad_steps_are_refused(step, keys, words):
    with pytest.raises(tf.TickfolkError, match=words):
        kind(step, **keys)
