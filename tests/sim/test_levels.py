"""Bridges, cliffs, and high ground that hides."""

import copy

import numpy as np
import pytest
from sim.arenas import kind, rifleman
from sim.random_crowds import walker
from support import run, ticks_of

import tickfolk as tf

LEGEND = {"^": {"height": 4}, "=": {"bridge": True}, "2": {"height": 2}}
VALLEY = ["^^^.....^^^"] * 3 + ["^^^=====^^^"] * 3 + ["^^^.....^^^"] * 3
RAMPED = [*VALLEY, "222.....###"]
DECK = 52


def valley(rows=VALLEY, **keys):
    return tf.World(tf.Grid.from_text(rows, legend=LEGEND).replace(**keys))


def beneath(world, body=None, **keys):
    """One who has walked to the middle, under the deck. No way leads from the valley onto it."""
    one = world.spawn(body or walker(8), 176, 16, **keys)
    one.go_to(176, 144)
    run(world, 150)
    assert (one.x, one.y, one.z) == (176, 144, 0)
    return one


def test_two_cross_on_their_own_levels_and_do_not_meet():
    world = valley()
    feeler = walker(8, when=[{"touched": "anyone", "do": [{"event": "touch"}]}])
    below, above = world.spawn(feeler, 176, 16), world.spawn(feeler, 48, 144)
    below.go_to(176, 272), above.go_to(304, 144)
    names = []
    for _ in range(160):
        names += [event.name for event in world.step()]
        assert (below.x, below.z, above.y, above.z) == (176, 0, 144, DECK)
    assert names == ["arrive"] * 2 and (below.y, above.x) == (272, 304)


def test_a_cliff_and_the_side_of_a_deck_stop_a_body_at_their_edges():
    world = valley()
    foot, top, deck = (world.spawn(walker(8), *at) for at in ((130, 16), (48, 16), (176, 144)))
    foot.velocity, top.velocity, deck.velocity = (-300, 0), (300, 0), (0, 300)
    run(world, 30)
    assert [(one.x, one.y, one.z) for one in (foot, top, deck)] == [
        (104, 16, 0),
        (88, 16, DECK),
        (176, 184, DECK),
    ]
    assert not world.space.blocked.any()


def test_a_point_on_a_bridge_means_the_deck_if_that_can_be_reached():
    world = valley(RAMPED)
    (one := world.spawn(walker(8), 176, 16)).go_to(176, 144)
    assert len(ticks_of(run(world, 500), "arrive")) == 1 and (one.x, one.y, one.z) == (176, 144, DECK)


def test_a_chaser_on_the_deck_goes_down_to_one_who_is_under_it():
    world = valley(RAMPED)
    (prey := world.spawn("player", 176, 16)).control((0, 1))
    while prey.y < 140:
        world.step()
    prey.control()
    chaser = world.spawn(kind("chaser", {"move": "chase"}, targets="player", speed=200), 176, prey.y)
    run(world, 300)
    assert chaser.z == 0 and np.hypot(chaser.x - prey.x, chaser.y - prey.y) < 25


def test_one_stays_under_a_bridge_through_a_save_a_change_of_state_and_a_knock_and_so_does_his_child():
    world = valley()
    beneath(world)
    world = copy.copy(world)
    (one,) = world.actors()
    one.state = "stand"
    one.knock(-2000, 0)
    one.do({"spawn": walker(5), "distance": 20})
    run(world, 60)
    assert one.x == 104 and world.actors().z.tolist() == [0, 0]
    one.place(176, 144)
    assert one.z == DECK


def test_a_building_on_the_deck_leaves_the_way_under_it_open():
    world = valley()
    world.spawn_many(walker(16, blocks=True), [112, 144, 176, 208, 240], 144)
    assert world.path((176, 16), (176, 272), "player").tolist() == [[176, 16], [176, 272]]


def test_a_blow_does_not_reach_through_a_deck():
    world = valley()
    victim = beneath(world, team="them")
    world.spawn(kind("brute", {"move": "strike", "damage": 5, "reach": 10}, team="us"), 176, 144)
    run(world, 5)
    assert victim.health == 100


@pytest.mark.parametrize("blocks", [False, True])
def test_high_ground_and_decks_hide_only_if_the_grid_asks(blocks):
    spy = kind("spy", {"when": [{"sees": "enemy", "go": "b"}]}, team="us")
    for at, hidden in (((16, 48), True), ((86, 48), False), ((176, 144), True)):
        world = valley(heights_block=blocks)
        beneath(world, team="them") if at[1] == 144 else world.spawn(walker(8), 130, 48, team="them")
        one = world.spawn(spy, *at)
        world.step()
        assert (one.state == "a") == (blocks and hidden)
    world = valley(heights_block=blocks)
    world.spawn(walker(8), 130, 48, team="them")
    assert world.visible("them", 200)[1, :5].tolist() == [not blocks, True, True, True, True]
    assert copy.copy(world).space.heights_block == blocks


@pytest.mark.parametrize("blocks", [False, True])
def test_a_shot_ends_in_a_cliff_only_if_the_grid_asks(blocks):
    world = valley(heights_block=blocks)
    world.spawn(kind("dart", {"move": "fly", "bounces": 0}, speed=600, radius=0), 200, 48, 180)
    assert [event.x for _, event in run(world, 60)] == [pytest.approx(96 if blocks else 0, abs=0.01)]


@pytest.mark.parametrize("blocks", [False, True])
@pytest.mark.parametrize("upward", [False, True])
@pytest.mark.parametrize("gun", ["shoot", "drill"])
def test_guns_hit_one_on_another_level(gun, upward, blocks):
    dart = kind("dart", {"move": "fly", "damage": 5}, speed=600, radius=1)
    arms = {"shot": "dart", "muzzle": [0, 0, 28]}
    body = (
        kind("gun", {"move": "shoot", **arms}, dart)
        if gun == "shoot"
        else rifleman("gun", dart, weapon=arms | {"damage": 0})
    )
    world, places = valley(heights_block=blocks), [(88, 48), (240, 48)]
    world.spawn(body, *places[upward], team="us")
    victim = world.spawn(walker(8), *places[not upward], team="them")
    run(world, 60)
    assert victim.health < 100


def test_those_on_a_deck_are_drawn_above_it(tmp_path):
    legend = '{ "^" = { height = 4 }, "=" = { bridge = true } }'
    (tmp_path / "a.toml").write_text(f"[grid]\nrows = {VALLEY}\nlegend = {legend}\n[view]\ndeck_layers = 2")
    scene = tf.load_scene(tmp_path / "a.toml")
    view, world = tf.View(scene), scene.world
    below, above = beneath(world, tf.load_kind("player")), world.spawn("player", 176, 144)
    view.advance(0.1)
    assert (view.sprite(below).layer, view.sprite(above).layer) == (0, 2)
    above.place(16, 16)
    view.advance(0.1)
    assert view.sprite(above).layer == 0


@pytest.mark.parametrize(
    ("rows", "at"), [(RAMPED, (176, 144)), (["^^^......"] * 5 + ["222......"], (80, 48))]
)
def test_a_building_on_a_deck_or_a_cliff_is_attacked_from_its_own_level(rows, at):
    world = valley(rows)
    house = world.spawn(kind("house", blocks=True, radius=12, team="us"), *at)
    chase = {"move": "chase", "when": [{"touched": "enemy", "go": "b"}]}
    strike = {"move": "strike", "damage": 50, "reach": 12, "when": [{"after": "200ms", "go": "a"}]}
    raider = world.spawn(kind("raider", chase, then=strike, speed=200, team="them"), 176, 16)
    run(world, 900)
    assert house.gone and raider.z == DECK
