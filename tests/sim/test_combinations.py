"""What must hold in any game, checked on random ones. TICKFOLK_SEEDS=N plays the first N seeds."""

import functools
import math
import os

import numpy as np
import pytest
from sim.random_games import CONDITIONS, HELD, TICKS, Game, accepted, told
from support import run_python

import tickfolk as tf
from tickfolk.sim import constants as sim
from tickfolk.sim.compile.moves import PARTS, body_of
from tickfolk.sim.schema.states import Rule

USUAL_SEEDS = 18
SEEDS = range(int(os.environ.get("TICKFOLK_SEEDS", USUAL_SEEDS)))
ONE = 1 << 16


def everyone(world):
    """With the dead, whom `World.actors` leaves out; and whether each is carried or under other orders."""
    s = world._simulation
    slots = np.flatnonzero(s.columns["serial"])
    return zip(tf.Group(s, slots), s.columns["orders"][slots].tolist(), strict=True)


def state_of(game, actor):
    return game.kinds[actor.kind]._definition.states[actor.state]


class WallWatch:
    """Finds solid bodies in walls or land by plain arithmetic, with none of the engine's collision code."""

    def __init__(self, game):
        self.game = game
        self.trapped = set()

    def check(self, world):
        game = self.game
        if game.side_view:
            blocked = world.space.solid
        else:
            grid = world.space
            shut = np.array([[world.is_shut(c, r) for c in range(grid.columns)] for r in range(grid.rows)])
            blocked = np.pad(shut | (grid.blocked & ~np.isin(grid.land, (1, 3))), 1, constant_values=True)
        for actor, orders in everyone(world):
            cell = 1 if game.side_view else world.space.cell
            body = body_of(game.kinds[actor.kind], state_of(game, actor), cell, game.side_view)
            if body.solid and orders != sim.CARRIED:
                check = self.in_land if game.side_view else self.in_wall
                assert not check(blocked, actor, body.radius / ONE, body.height / ONE), (world, actor)

    def in_land(self, solid, actor, radius, height):
        x, y, tall = (math.floor(value + 0.5) for value in (actor.x, actor.y, max(height, 1)))
        rows = slice(max(y - tall + 1, 0), max(y + 1, 0))
        return solid[rows, max(x - int(radius), 0) : max(x + int(radius) + 1, 0)].any()

    def in_wall(self, blocked, actor, radius, _):
        """One with no room in its own cell or the next is excused, for as long as it stays there."""
        cell, x, y = self.game.space.cell, actor.x, actor.y

        def overlaps(x, y):
            (left, right), (top, bottom) = (
                (math.floor((at - radius) / cell) + 1, math.ceil((at + radius) / cell) + 1) for at in (x, y)
            )
            outside = min(left, top) < 0 or bottom > blocked.shape[0] or right > blocked.shape[1]
            return outside or blocked[top:bottom, left:right].any()

        if not overlaps(x, y) or (actor.id, x, y) in self.trapped:
            return False
        for across, down in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)):
            to = (x // cell + across + 0.5) * cell, (y // cell + down + 0.5) * cell
            if math.dist(to, (x, y)) < cell + 2 * radius and not overlaps(*to):
                return True
        self.trapped.add((actor.id, x, y))
        return False


def check_default_rows(world):
    """Everyone without a row of his own in a sparse store reads row 0."""
    for store in world._simulation.actors.sparse:
        first = {name: int(array[0]) for name, array in store.arrays.items()}
        assert first == {name: column.default for name, column in store.columns.items()}, (world, store)


def moves_about_to_step(game, world):
    """Those of actors who are free of orders, and whose kind has a substep in the coming tick."""
    for actor, orders in everyone(world):
        rate = game.kinds[actor.kind]._definition.tick_rate or world.tick_rate
        due = (world.tick + 1) * rate // world.tick_rate > world.tick * rate // world.tick_rate
        if due and orders == sim.FREE:
            yield type(state_of(game, actor))


@functools.cache
def watched(seed):
    """Plays a game, checking every command and tick. Returns its hashes, its moves and the conditions that held."""
    game = Game(seed)
    world, walls = game.start(), WallWatch(game)
    lines, moves, conditions = [], set(), set()
    for _ in range(TICKS):
        for command in game.commands(world):
            before = world.hash()
            assert accepted(command) or world.hash() == before, (world, "changed by a refused command")
        walls.check(world)
        moves.update(moves_about_to_step(game, world))
        events = world.step()
        walls.check(world)
        check_default_rows(world)
        conditions.update(*(e.name.split()[1:] for e in events if e.name.startswith(HELD)))
        lines.append(f"{told(events)} {world.hash()}")
    return lines, moves, conditions


@pytest.mark.parametrize("seed", SEEDS)
def test_bodies_keep_out_of_walls_and_a_replay_agrees(seed, tmp_path):
    lines, _, _ = watched(seed)
    game = Game(seed)
    world = game.start()
    recording = world.record()
    assert [f"{told(game.play(world))} {world.hash()}" for _ in range(TICKS)] == lines
    recording.save(tmp_path / "game.replay")
    loaded = tf.Recording.load(tmp_path / "game.replay")
    assert (loaded.ticks, loaded.verify()) == (TICKS, None)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_goes_on_the_same_after_a_rewind_or_a_reload(seed, tmp_path):
    """The save is made between a tick's commands and its step, when it holds the most."""
    game = Game(seed)
    world = game.start()
    for tick, line in enumerate(watched(seed)[0]):
        if (tick + seed) % 10 == 0:
            before = world.snapshot()
            game.play(world, 3, timeline=1)
            world.restore(before)
        for command in game.commands(world):
            accepted(command)
        if (tick + seed) % 20 == 5:
            before = world.hash()
            world.save(tmp_path / "game.save")
            world = tf.World.load(tmp_path / "game.save")
            assert world.hash() == before, tick
        assert f"{told(world.step())} {world.hash()}" == line, tick


@pytest.mark.parametrize("first", SEEDS[::USUAL_SEEDS])
def test_interpreted_kernels_play_the_same_games(first):
    seeds = SEEDS[first : first + USUAL_SEEDS]
    code = f"from sim.random_games import hashes\nfor seed in {seeds}: print(*hashes(seed), sep='\\n')"
    lines = run_python(code, pure=tf.COMPILED).splitlines()
    for i, seed in enumerate(seeds):
        assert lines[i * TICKS : (i + 1) * TICKS] == watched(seed)[0], seed


@pytest.mark.parametrize("space", ["on_grid", "on_terrain"])
def test_the_usual_seeds_step_every_move_that_a_space_allows(space):
    stepped = set().union(*(watched(seed)[1] for seed in range(space == "on_terrain", USUAL_SEEDS, 2)))
    assert stepped == {move for move, parts in PARTS.items() if getattr(parts, space) is not None}


def test_every_condition_holds_in_the_usual_seeds():
    held = set().union(*(watched(seed)[2] for seed in range(USUAL_SEEDS)))
    assert held == set(CONDITIONS) == set(Rule.__struct_fields__) - {"go", "remove", "within", "cone"}


def test_the_watch_notices_a_body_in_a_wall_or_in_land():
    for seed, (x, y) in ((0, (-1, 16)), (1, (160, 199))):
        game = Game(seed)
        game.kinds["post"] = tf.make_kind("post", {"radius": 2, "states": {"a": {"move": "steer"}}})
        game.space = tf.Terrain(np.arange(200)[:, None] + np.zeros(320) > 150) if seed else tf.Grid([[0] * 4])
        world = game.start()
        post = world.spawn(game.kinds["post"], 16, 16)
        WallWatch(game).check(world)
        world._simulation.columns["x"][post._slot], world._simulation.columns["y"][post._slot] = (
            x * ONE,
            y * ONE,
        )
        with pytest.raises(AssertionError, match="post"):
            WallWatch(game).check(world)
