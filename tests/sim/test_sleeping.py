"""Those with nothing to do are passed over, many at once. Whatever happens to one of them must still tell."""

import numpy as np
import pytest
from sim.arenas import POST, kind, on_terrain
from support import run

import tickfolk as tf

STATES = {
    "wait": {
        "action": "walk",
        "still_action": "idle",
        "when": [{"if": "gold > 0", "go": "rich"}, {"hit": True, "go": "rich"}],
    },
    "rich": {"action": "cheer"},
}
SLEEPER = tf.make_kind("sleeper", {"speed": 100, "radius": 4, "vars": {"gold": 0}, "states": STATES})
DISTURBANCES = {
    "order": (lambda one: one.go_to(one.x, 150), lambda one: (one.y, one.action) == (150, "idle")),
    "knock": (lambda one: one.knock(0, 200), lambda one: one.y > 115 and one.velocity == (0, 0)),
    "velocity": (lambda one: setattr(one, "velocity", (0, 10)), lambda one: one.action == "walk"),
    "action": (
        lambda one: (one.play("wave"), setattr(one, "action", None)),
        lambda one: one.action == "idle",
    ),
    "variable": (lambda one: one.vars.update(gold=1), lambda one: one.action == "cheer"),
    "hit": (lambda one: one.hurt(1), lambda one: one.state == "rich"),
    "status": (
        lambda one: one.do({"status": "paid", "every": "40ms", "do": [{"add": {"gold": 1}}]}),
        lambda one: one.vars["gold"] == 25,
    ),
}


def sleepers():
    world = tf.World(tf.Grid(np.zeros((10, 100), bool)), 50)
    crowd = world.spawn_many(SLEEPER, 20 + 20 * np.arange(128), 100)
    run(world, 3)
    return world, crowd


@pytest.mark.parametrize("place", [0, 63, 64, 80, 127])
@pytest.mark.parametrize("name", DISTURBANCES)
def test_one_of_a_resting_crowd_is_woken(name, place):
    world, crowd = sleepers()
    disturb, has_told = DISTURBANCES[name]
    disturb(crowd[place])
    run(world, 50)
    assert has_told(crowd[place])
    assert {(one.y, one.action) for one in crowd if one != crowd[place]} == {(100, "idle")}


def test_one_of_a_resting_crowd_is_pushed_aside_or_removed():
    world, crowd = sleepers()
    pushed = crowd[80]
    crowd[40].remove()
    world.step()
    assert world._simulation.ctx.schedule.batch_first[1] == 127
    world.spawn(kind("boulder", {}, radius=10, push=5), pushed.x, 95)
    run(world, 50)
    assert pushed.y > 108 and pushed.velocity == (0, 0)


@pytest.mark.parametrize("rate", [20, 50, 120])
def test_pulses_keep_their_beat_however_often_statuses_are_given_or_time_is_turned_back(rate):
    world = tf.World(tf.Grid(np.zeros((10, 10), bool)), 50)
    bearer = world.spawn(kind("bearer", {}, tick_rate=rate, vars={"gold": 0}), 100, 100)
    paid = {"status": "paid", "every": "100ms", "do": [{"add": {"gold": 1}}]}
    bearer.do(paid)
    for tick in range(100):
        before = world.snapshot()
        if tick % 13 == 4:
            bearer.do({"cure": "paid"})
            run(world, 9)
            world.restore(before)
        for _ in range(tick % 17 == 0 and 3):
            bearer.do({"status": "brief", "for": "20ms"})
        world.step()
        assert bearer.vars["gold"] == (tick + 1) // 5


@pytest.mark.parametrize(
    "move",
    [
        {"move": "fly"},
        {"move": "orbit", "distance": 20, "turn": 90},
        {"move": "drift", "rise": 30},
        {"move": "dig"},
    ],
)
def test_what_moves_by_its_motor_alone_shows_its_still_action_only_while_still(move):
    world = on_terrain()
    thing = kind("thing", {**move, "action": "fly", "still_action": "hover"}, speed=50)
    actor = world.spawn(thing, 100, 20, owner=world.spawn(POST, 60, 20))
    world.step()  # an orbiter jumps onto its circle
    shown = set()
    for tick in range(30):
        actor.speed_scale = 0 if 10 <= tick < 20 else 1
        before = actor.x, actor.y
        world.step()
        shown.add(actor.action)
        assert actor.action == ("hover" if (actor.x, actor.y) == before else "fly"), tick
    assert "fly" in shown
