"""Pickles and copies of worlds, and of what goes with them."""

import copy
import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest
from skirmish import skirmish, trace
from support import field, run
from trust.save_files import FIXTURES

import tickfolk as tf


def pickled(value):
    return pickle.loads(pickle.dumps(value))


class Game(tf.World):
    def __init__(self, *level, **options):
        super().__init__(*level, **options)
        self.player = self.spawn("player", 50, 50)
        self.score = 0


def hash_after_a_second(world):
    run(world, 60)
    return world.hash()


def test_worlds_kinds_and_snapshots_can_be_pickled_for_a_process_pool():
    worlds = [skirmish(seed) for seed in (1, 2)]
    with ProcessPoolExecutor(2) as pool:
        assert list(pool.map(hash_after_a_second, worlds)) == list(map(hash_after_a_second, worlds))
    worlds[0].record()
    state, kind = pickled((worlds[0].snapshot(), tf.load_kind("hunter")))
    worlds[1].restore(state)
    assert (worlds[1].hash(), kind) == (worlds[0].hash(), tf.load_kind("hunter"))


@pytest.mark.parametrize("duplicate", [pickled, copy.copy, copy.deepcopy])
def test_a_copy_goes_on_alike_and_apart(duplicate):
    world = skirmish(1)
    trace(world, 35)
    recording, before = world.record(), world.hash()
    other = duplicate(world)
    ahead = trace(other, 20)
    assert (world.hash(), recording.ticks) == (before, 0)
    assert trace(world, 20) == ahead


@pytest.mark.parametrize("duplicate", [pickled, copy.copy, copy.deepcopy])
def test_a_copy_has_land_of_its_own(duplicate):
    world = tf.World(tf.Terrain([[True] * 64] * 64))
    world.space.carve(10, 10, 5)
    other = duplicate(world)
    assert other.hash() == world.hash()
    other.space.carve(40, 40, 5)
    assert (other.space.solid[40, 40], world.space.solid[40, 40]) == (False, True)


@pytest.mark.parametrize("duplicate", [pickled, copy.deepcopy])
def test_actors_groups_and_snapshots_go_along_with_their_world(duplicate):
    world = field()
    gone, *_ = group = world.spawn_many("wanderer", [50, 100, 150], 50)
    gone.remove()
    world.record()
    other, others, actor, nobody, state = duplicate((world, group, group[1], gone, world.snapshot()))
    assert (list(others), actor, nobody.gone) == (list(other.actors()), other.actors()[1], True)
    others.remove()
    assert (len(other.actors()), len(group)) == (0, 2)
    other.restore(state)
    assert (other.hash(), actor.x) == (world.hash(), 150)


def test_a_shallow_copy_of_a_handle_is_of_the_same_world():
    group = field().spawn_many("wanderer", [50, 100], 50)
    assert (copy.copy(group[0]), list(copy.copy(group))) == (group[0], list(group))


@pytest.mark.parametrize("duplicate", [pickled, copy.copy, copy.deepcopy])
def test_a_subclass_keeps_its_attributes(duplicate):
    game = Game(field().space)
    game.score = 7
    other = duplicate(game)
    assert (type(other), other.score, other.hash()) == (Game, 7, game.hash())
    assert other.player == (game if duplicate is copy.copy else other).actors()[0]


def test_a_subclass_is_loaded_through_its_init_and_its_handles_work(tmp_path):
    game = Game(field().space, 30)
    game.player.health = 12
    game.save(tmp_path / "a.save")
    loaded = Game.load(tmp_path / "a.save")
    assert (loaded.score, loaded.player.health, loaded.hash()) == (0, 12, game.hash())


def test_a_subclass_that_gives_commands_in_its_step_is_verified_without_them():
    class Spawner(tf.World):
        def step(self):
            self.spawn("wanderer", 50, 50)
            return super().step()

    world = Spawner(field().space)
    recording = world.record()
    run(world, 3)
    assert recording.verify() is None


def test_a_world_that_was_pickled_in_format_1_opens():
    world = pickle.loads((FIXTURES / "format-1-world.pickle").read_bytes())
    found = [(actor.kind, actor.team, actor.x, dict(actor.vars)) for actor in world.actors()]
    assert (world.tick, found) == (3, [("player", "blue", 50, {"gold": 4}), ("player", "red", 150, {})])
