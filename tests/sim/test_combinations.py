"""What must hold in any game, checked on random ones. TICKFOLK_SEEDS=N plays the first N seeds."""

import functools
import math
import os
import pickle
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
import pytest
from sim.random_effects import DID
from sim.random_games import (
    CONDITIONS,
    FLIES,
    HELD,
    TICKS,
    Dice,
    Game,
    accepted,
    game_of,
    kind_of,
    step,
    told,
)
from support import run_python

import tickfolk as tf
from tickfolk.core import constants as core
from tickfolk.core.schema import fields_of, given_of
from tickfolk.sim import commands
from tickfolk.sim import constants as sim
from tickfolk.sim.command_log import Command
from tickfolk.sim.compile.moves import PARTS, body_of
from tickfolk.sim.schema.effects import Effect
from tickfolk.sim.schema.moves import Fly, Orbit, Tumble
from tickfolk.sim.schema.states import Rule, State

USUAL_SEEDS = 12
SEEDS = range(int(os.environ.get("TICKFOLK_SEEDS", USUAL_SEEDS)))
ONE = 1 << 16


def everyone(world):
    """With the dead, whom `World.actors` leaves out; and whether each is carried or under other orders."""
    s = world._simulation
    slots = np.flatnonzero(s.columns["serial"])
    return zip(tf.Group(s, slots), s.columns["orders"][slots].tolist(), strict=True)


def state_of(actor):
    return kind_of(actor)._definition.states[actor.state]


class WallWatch:
    """Finds solid bodies in walls or land by plain arithmetic, with none of the engine's collision code."""

    def __init__(self, game):
        self.game = game
        self.trapped = set()

    def check(self, world):
        game = self.game
        if not game.side_view:
            grid = world.space
            shut = np.array([[world.is_shut(c, r) for c in range(grid.columns)] for r in range(grid.rows)])
        for actor, orders in everyone(world):
            cell = 32 if game.side_view else world.space.cell
            body = body_of(kind_of(actor), state_of(actor), cell, game.side_view)
            if body.solid and orders != sim.CARRIED:
                blocked = world.space.solid if game.side_view else self.cells_for(grid, shut, actor)
                check = self.in_land if game.side_view else self.in_wall
                assert not check(blocked, actor, body.radius / ONE, body.height / ONE), (world, actor)

    def cells_for(self, grid, shut, actor):
        crosses = kind_of(actor)._definition.crosses
        water = (grid.land == 2) & ~grid.bridges & ("water" not in crosses)
        return np.pad(water | ((shut | (grid.land == 4)) & ("wall" not in crosses)), 1, constant_values=True)

    def in_land(self, solid, actor, radius, height):
        x, y, tall = (math.floor(value + 0.5) for value in (actor.x, actor.y, max(height, 1)))
        rows = slice(max(y - tall + 1, 0), max(y + 1, 0))
        return solid[rows, max(x - int(radius), 0) : max(x + int(radius) + 1, 0)].any()

    def in_wall(self, blocked, actor, radius, _):
        """One with no room on its level, in its own cell or the next, is excused for as long as it stays there."""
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
            if (
                math.dist(to, (x, y)) < cell + 2 * radius
                and not overlaps(*to)
                and self.is_level(x, y, radius)
            ):
                return True
        self.trapped.add((actor.id, x, y))
        return False

    def is_level(self, x, y, radius):
        grid = self.game.space
        reach = 2 * (grid.cell + radius)
        near = tuple(
            slice(max(int((at - reach) // grid.cell), 0), int((at + reach) // grid.cell) + 1) for at in (y, x)
        )
        return not (grid.bridges[near].any() or (grid.heights[near] > 2).any())


class ShotWatch:
    """No shot hits a body twice in one state, and none that is for enemies hits an ally."""

    def __init__(self):
        self.victims = defaultdict(list)
        self.seen = Counter()

    def before(self, world):
        self.teams = {actor.id: actor.team for actor, _ in everyone(world)}
        self.choosy = {a.id for a, _ in everyone(world) if getattr(state_of(a), "hits", None) == "enemy"}
        self.tumblers = {a.id for a, _ in everyone(world) if isinstance(state_of(a), Tumble)}
        self.waiting = len(world._simulation.actors.log.peek()) // (8 * core.EVENT_WIDTH)

    def after(self, world, events):
        """Those events that were `waiting` came before what is known of the shots."""
        for i, event in enumerate(events):
            shot = event.actor.id
            if event.name == FLIES:
                self.victims.pop(shot, None)
                self.choosy -= {shot} if i >= self.waiting else set()
            elif event.name == "impact" and event.other is not None:
                again = event.other.id in self.victims[shot]
                assert not again or shot in self.tumblers or shot not in self.teams, (
                    world,
                    event,
                    "hit twice",
                )
                self.victims[shot].append(event.other.id)
                self.seen["pierced"] += len(self.victims[shot]) > 1
                if shot in self.choosy and i >= self.waiting and self.teams[shot] is not None:
                    assert self.teams[shot] != self.teams.get(event.other.id), (world, event, "hit an ally")
                    self.seen["hit an enemy"] += 1


def check_numbers(world):
    """A variable that was never set is NaN in its column, so one that became NaN would seem to vanish."""
    actors = world._simulation.actors
    for actor, _ in everyone(world):
        assert all(0 <= actors.scale(actor._slot, which) <= sim.MAX_SCALE for which in range(4)), actor
    for store in (actors.variables, actors.globals):
        for name, column in store.columns.items():
            bits = store.arrays[name][: store.used]
            assert (abs(bits[bits != column.default].view(np.float64)) <= sim.MAX_VARIABLE).all(), (
                world,
                name,
            )
    assert all(map(math.isfinite, world.vars.values()))


def ask_questions(game, world):
    """Only the watched game is asked these, so all the other tests show that they leave its future alone."""
    dice, before = Dice(world.tick), world.hash()
    actors = [actor for actor, _ in everyone(world)]
    for actor in dice.sample(actors, min(len(actors), 3)):
        why = actor.why()
        assert why.state == actor.state and actor.state in str(why)
        assert all(map(math.isfinite, why.vars.values())) and all(left >= 0 for left in why.statuses.values())
        hit = world.ray(actor, game.point(dice), dice.one(None, "enemy", ["ally", "k3", "unheard of"], []))
        assert hit is None or hit.actor != actor
    if not game.side_view:
        world.path(game.point(dice), game.point(dice), dice.choice(list(game.kinds.values())))
        world.visible("red", 100) if world.tick % 25 else world.prepare(game.revision(1))
    if game.side_view and actors and world.tick % 20 == 7:
        accepted(lambda: dice.choice(actors).predict(3))
    assert world.hash() == before, (world, "changed by a question")


def check_default_rows(world):
    """Everyone without a row of his own in a sparse store reads row 0."""
    for store in world._simulation.actors.sparse:
        first = {name: int(array[0]) for name, array in store.arrays.items()}
        assert first == {name: column.default for name, column in store.columns.items()}, (world, store)


def check_rest(world):
    """Motors and the display pass over those at rest, so whatever stirs one must clear the flag."""
    s = world._simulation
    c = {name: column[s.columns["flags"] & sim.AT_REST != 0] for name, column in s.columns.items()}
    assert c["serial"].all() and not c["orders"].any(), world
    assert (c["action"] == s.actors.states.arrays["still_action"][c["state"]]).all(), world
    walks = s.actors.states.arrays["motor"][c["state"]] <= (-1 if s.space.side_view else sim.RUNNER)
    assert not (c["moved_x"] | c["moved_y"])[walks].any(), world


def states_about_to_step(world):
    """Those of actors who are free of orders, and whose kind has a substep in the coming tick."""
    for actor, orders in everyone(world):
        rate = kind_of(actor)._definition.tick_rate or world.tick_rate
        due = (world.tick + 1) * rate // world.tick_rate > world.tick * rate // world.tick_rate
        if due and orders == sim.FREE:
            yield state_of(actor)


def rules_by_actor(world):
    return {actor.id: (kind_of(actor)._definition, actor.state) for actor, _ in everyone(world)}


def updates_between(before, after):
    """What `update_kinds` did to those who were there."""
    for (old, state), (new, _) in ((before[one], after[one]) for one in before.keys() & after.keys()):
        if old is not new:
            changes = {
                "state gone": state not in new.states,
                "move changed": type(new.states.get(state, old.states[state])) is not type(old.states[state]),
                "drill added": new.drill and not old.drill,
                "drill removed": old.drill and not new.drill,
                "rate changed": old.tick_rate != new.tick_rate,
            }
            yield from (change for change, happened in changes.items() if happened)


class Watched(NamedTuple):
    """The events and the hash of each tick, and by topic, what the game used."""

    lines: list[str]
    used: dict[str, set]


@functools.cache
def watched(seed):
    """Plays a game, checking every command and tick."""
    game = game_of(seed)
    world, walls, shots = game.start(), WallWatch(game), ShotWatch()
    lines, used, s = [], defaultdict(set), world._simulation
    recording = world.record()
    for _ in range(TICKS):
        rules, scripts = rules_by_actor(world), len(s.compiler.scripts.loose)
        for command in game.commands(world):
            before = world.hash()
            assert accepted(command) or world.hash() == before, (world, "changed by a refused command")
        used["happenings"].update(updates_between(rules, rules_by_actor(world)))
        used["cleared up"].add(len(s.compiler.scripts.loose) < scripts - 60)
        walls.check(world)
        for state in states_about_to_step(world):
            used["moves"].add(type(state))
            used["keys"].update((type(state), key) for key in given_of(state))
        shots.before(world)
        events = step(world)
        shots.after(world, events or ())
        walls.check(world)
        check_default_rows(world)
        check_numbers(world)
        check_rest(world)
        ask_questions(game, world)
        for topic in (HELD, DID):
            used[topic].update(*(e.name.split()[1:] for e in events or () if e.name.startswith(topic)))
        used["happenings"].update(["overrun"] * (events is None), +shots.seen)
        lines.append(f"{told(events)} {world.hash()}")
    used["commands"] = {one.name for one in recording._log.steps() if isinstance(one, Command)}
    code = s.actors.tables.code
    used["code"] = set(code.arrays["op"][: code.used].tolist())
    return Watched(lines, used)


def used_in_the_usual_seeds(topic, space=None):
    seeds = range(USUAL_SEEDS) if space is None else range(space == "on_terrain", USUAL_SEEDS, 2)
    return set().union(*(watched(seed).used[topic] for seed in seeds))


@pytest.mark.parametrize("seed", SEEDS)
def test_bodies_keep_out_of_walls_and_a_replay_agrees(seed, tmp_path):
    lines = watched(seed).lines
    game = game_of(seed)
    world = game.start()
    recording = world.record()
    assert [f"{told(game.play(world))} {world.hash()}" for _ in range(TICKS)] == lines
    recording.save(tmp_path / "game.replay")
    loaded = tf.Recording.load(tmp_path / "game.replay")
    assert (loaded.ticks, loaded.verify()) == (TICKS, None)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_goes_on_the_same_after_a_rewind_a_reload_or_a_pickle(seed, tmp_path):
    """The save is made between a tick's commands and its step, when it holds the most."""
    game = game_of(seed)
    world, other = game.start(), game.start()
    game.play(other, 2, timeline=2)
    for tick, line in enumerate(watched(seed).lines):
        if (tick + seed) % 10 == 0:
            before = world.snapshot()
            game.play(world, 3, timeline=1)
            world.restore(before)
        for command in game.commands(world):
            accepted(command)
        if (tick + seed) % 30 == 5:
            before = world.hash()
            world.save(tmp_path / "game.save")
            world = tf.World.load(tmp_path / "game.save")
            assert world.hash() == before, tick
        if (tick + seed) % TICKS == 22:
            world = pickle.loads(pickle.dumps(world))
        if (tick + seed) % TICKS == 47:  # into a world with another past
            other.restore(pickle.loads(pickle.dumps(world.snapshot())))
            world, other = other, world
        assert f"{told(step(world))} {world.hash()}" == line, tick


@pytest.mark.parametrize("first", SEEDS[::USUAL_SEEDS])
def test_interpreted_kernels_play_the_same_games(first):
    seeds = SEEDS[first : first + USUAL_SEEDS]
    code = f"from sim.random_games import hashes\nfor seed in {seeds}: print(*hashes(seed), sep='\\n')"
    lines = run_python(code, pure=tf.COMPILED).splitlines()
    for i, seed in enumerate(seeds):
        assert lines[i * TICKS : (i + 1) * TICKS] == watched(seed).lines, seed


@pytest.mark.parametrize("space", ["on_grid", "on_terrain"])
def test_the_usual_seeds_step_every_move_that_a_space_allows(space):
    stepped = used_in_the_usual_seeds("moves", space)
    assert stepped == {move for move, parts in PARTS.items() if getattr(parts, space) is not None}


def test_every_condition_holds_in_the_usual_seeds():
    others = {"go", "remove", "do", "within", "cone", "stuck", "landed", "crushed"}
    assert used_in_the_usual_seeds(HELD) == set(CONDITIONS) == set(fields_of(Rule)) - others


@pytest.mark.parametrize("space", ["on_grid", "on_terrain"])
def test_every_verb_key_and_party_of_an_effect_finds_a_recipient_in_the_usual_seeds(space):
    parties = {f"to_{party}" for party in (*sim.PARTIES[: sim.OTHER], "area")}
    assert used_in_the_usual_seeds(DID, space) == {*fields_of(Effect), *parties}


def test_the_usual_seeds_step_every_key_of_a_state_a_shot_and_an_orbit():
    used = used_in_the_usual_seeds("keys")
    assert set(fields_of(State)) - {key for _, key in used} == {"still_action"}
    for move in (Fly, Orbit):
        assert {(move, key) for key in fields_of(move) if key not in fields_of(State)} <= used


def test_the_usual_seeds_give_every_command_and_compile_every_instruction():
    assert used_in_the_usual_seeds("commands") >= commands.NAMES
    assert used_in_the_usual_seeds("code") == {n for name, n in vars(sim).items() if name.startswith("OP_")}


@pytest.mark.parametrize("space", ["on_grid", "on_terrain"])
def test_the_usual_seeds_pierce_pass_a_bound_and_update_kinds_in_every_way(space):
    assert used_in_the_usual_seeds("happenings", space) == {
        *("pierced", "hit an enemy", "overrun"),
        *("state gone", "move changed", "drill added", "drill removed", "rate changed"),
    }


def test_the_usual_seeds_give_enough_new_statuses_for_their_scripts_to_be_cleared_up():
    assert True in used_in_the_usual_seeds("cleared up")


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
