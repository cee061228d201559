"""Kinds that `block`."""

import copy

import numpy as np
import pytest
from sim.arenas import kind
from sim.random_crowds import walker
from support import field, middle, refusal, run, ticks_of, world_of

import tickfolk as tf

HOUSE = kind("house", then={"passable": True}, blocks=True, radius=12, team="us")
KEEP = kind("keep", blocks=True, radius=80, team="us")


def shut(world):
    grid = world.space
    return [(c, r) for r in range(grid.rows) for c in range(grid.columns) if world.is_shut(c, r)]


def test_it_shuts_the_cells_under_it_and_stays_where_it_is():
    world = world_of(["....."] * 3)
    house = world.spawn(HOUSE, 64, 48)
    house.go_to(16, 16), house.knock(500, 0)
    world.spawn(walker(8, push=5), 30, 48).velocity = (100, 0)
    assert ticks_of(run(world, 60), "no_route") == [1]
    house.velocity = (50, 0)
    run(world, 10)
    assert (house.x, house.y, shut(world)) == (64, 48, [(1, 1), (2, 1)])
    world.open(1, 1)
    assert shut(world) == [(1, 1), (2, 1)]


@pytest.mark.parametrize("death", [None, "a"])
def test_the_cells_open_when_it_dies_goes_or_is_passable(death):
    world, body = world_of(["..."]), kind("house", then={"passable": True}, blocks=True, death=death)
    for end in (lambda one: one.hurt(500), lambda one: one.remove(), lambda one: setattr(one, "state", "b")):
        house = world.spawn(body, 48, 16)
        assert world.path((16, 16), (80, 16), "player") is None
        end(house)
        assert world.path((16, 16), (80, 16), "player") is not None
    house.state = "a"
    assert shut(world) == [(1, 0)]


@pytest.mark.parametrize(
    "at", [middle(1, 0), middle(2, 0), middle(3, 0), (25, 16), (5, 16), (-50, 16), (16, 900)]
)
def test_one_on_a_wall_water_a_building_or_the_edge_is_refused(at):
    world = world_of([".#~.."])
    world.spawn(HOUSE, *middle(3, 0))
    other, before = world.spawn(HOUSE, *middle(4, 0)), world.hash()
    assert "A building" in refusal(world.spawn, HOUSE, *at) and "A building" in refusal(other.place, *at)
    assert (world.hash(), shut(world)) == (before, [(1, 0), (3, 0), (4, 0)])


def test_two_on_one_cell_are_refused_and_one_can_be_moved_within_its_own():
    world = field(4, 1)
    assert "point 1" in refusal(world.spawn_many, HOUSE, [16, 18], 16) and shut(world) == []
    house = world.spawn(HOUSE, 16, 16)
    house.place(30, 16)
    assert shut(world) == [(0, 0), (1, 0)]
    house.place(112, 16)
    assert shut(world) == [(3, 0)]


def test_those_who_stand_there_are_put_out_and_not_through_a_wall():
    world = world_of(["#########", *["#........"] * 8])
    folk = world.spawn_many(walker(8), [112, 45, 180], [112, 45, 112])
    bat = world.spawn(walker(8, crosses=["water", "wall"]), 112, 112)
    world.spawn(KEEP, 112, 112)
    assert (np.maximum(folk.x, folk.y) == 200).all() and bat.x == 112


def test_it_comes_and_goes_with_a_restore_a_copy_and_new_rules():
    world = field(4, 3)
    empty = world.snapshot()
    world.spawn(HOUSE, 48, 48)
    built = world.snapshot()
    assert shut(copy.copy(world)) == [(1, 1)]
    world.restore(empty)
    assert shut(world) == []
    world.restore(built)
    assert shut(world) == [(1, 1)]
    world.update_kinds(kind("house", blocks=True, radius=17))
    assert len(shut(world)) == 9
    world.update_kinds(kind("house"))
    assert shut(world) == []


def test_walkers_go_round_one_that_goes_up_in_their_way():
    world = world_of(["." * 12] * 3)
    (one := world.spawn(walker(8), 16, 48)).go_to(360, 48)
    run(world, 30)
    world.spawn_many(HOUSE, 200, [16, 48])
    assert len(ticks_of(run(world, 200), "arrive")) == 1 and one.x == 360


@pytest.mark.parametrize("building", [HOUSE, KEEP])
@pytest.mark.parametrize("move", [{"move": "chase"}, {"move": "track"}])
def test_it_is_seen_walked_up_to_and_struck(building, move):
    world = world_of(["." * 16] * 2 + ["...#" + "." * 12] * 7)
    target = world.spawn(building, *middle(10, 4))
    hunt = move | {"when": [{"touched": "enemy", "go": "b"}, {"arrived": True, "go": "b"}]}
    blow = {
        "move": "strike",
        "damage": 10,
        "reach": 12,
        "when": [{"sees": "enemy", "after": "200ms", "go": "b"}],
    }
    world.spawn(kind("raider", hunt, then=blow, speed=200, team="them"), 16, 250)
    assert not ticks_of(run(world, 400), "no_route") and target.gone


def test_a_chaser_has_no_route_to_one_that_is_walled_in():
    world = world_of([".....###", ".....#.#", ".....###"])
    world.spawn(HOUSE, *middle(6, 1))
    world.spawn(kind("raider", {"move": "chase"}, team="them"), 16, 48)
    assert [event.name for _, event in run(world, 60)] == ["no_route"]


def test_towers_shoot_each_other():
    world = field(12, 3)
    tower = kind("tower", {"move": "shoot", "shot": "bullet", "muzzle": [4, 0, 10]}, blocks=True, radius=16)
    towers = [world.spawn(tower, x, 48, team=team) for x, team in ((48, "us"), (304, "them"))]
    run(world, 60)
    assert all(one.health < 100 for one in towers)


def test_what_it_spawns_comes_out_beside_it():
    world = field(9, 9)
    keep = world.spawn(KEEP, 144, 144)
    keep.do({"spawn": walker(8)})
    (born,) = world.actors(walker(8).name)
    assert max(abs(born.x - 144), abs(born.y - 144)) == 88


def test_a_scene_scatters_them_onto_cells_of_their_own(tmp_path):
    (tmp_path / "hut.kind.toml").write_text("blocks = true\nradius = 10\n[states.stand]")
    (tmp_path / "a.toml").write_text('[grid]\nsize = [12, 12]\n[[spawn]]\nkind = "hut"\ncount = 25')
    assert len(shut(tf.load_scene(tmp_path / "a.toml").world)) >= 25


def test_an_effect_builds_only_where_one_may_stand():
    world = world_of([".#~..", "....."])
    builder = world.spawn(walker(8, crosses=["water", "wall"]), 48, 16)
    for x in (48, 80, 112, 112):
        builder.place(x, 16)
        builder.do({"spawn": HOUSE})
    assert [house.x for house in world.actors("house")] == [112]


@pytest.mark.parametrize("building", [HOUSE, KEEP])
def test_one_whose_place_is_in_it_arrives_at_its_wall(building):
    world = field()
    world.spawn(building, 656, 656)
    worker = world.spawn(kind("worker", {"move": "walk_to", "place": 0, "places": [[556, 0]]}), 100, 656)
    assert len(ticks_of(run(world, 900), "arrive")) == 1
    assert max(abs(worker.x - 656), abs(worker.y - 656)) == (24 if building is HOUSE else 88)
