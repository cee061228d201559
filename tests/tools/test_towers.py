"""The `towers` demo: one scripted battle that is watched closely, the check before building, and play by hand."""

from collections import Counter, defaultdict
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from PIL import Image
from tools.viewer.driving import click, key, window_on

import tickfolk as tf
from tickfolk import Pen
from tickfolk.formats import checks, stock
from tickfolk.templates.towers import building
from tickfolk.templates.towers.squad import squad
from tickfolk.tools.commands.recorder import run_unseen
from tickfolk.tools.demos import towers as script
from tickfolk.tools.shows.launcher import open_show

WALL = "wall_block"
ROUND_THE_DOOR = script.RAMPART[:-2]  # leaves a gap of two cells
GAP = script.GAP


def game_with(**numbers):
    game = open_show("towers", None, None, {})
    game.world.vars.update(numbers)
    return game


def step(world, ticks):
    return Counter((event.name, event.kind) for _ in range(ticks) for event in world.step())


def words_drawn(game):
    words = []

    class Reader(Pen):
        def text(self, at, text, *style, **named):
            words.append(text)

    game.before_draw()
    game.draw(Reader(Image.new("RGB", game.camera.size)))
    return words


def cells_of(group):
    return list(zip((group.x // 32).astype(int).tolist(), (group.y // 32).astype(int).tolist(), strict=True))


@pytest.fixture(scope="module")
def battle():
    """The script fights the seventh wave, up to the reopening of its sluice."""
    game = game_with(wave=6, countdown=0, gold=1200)
    world = game.world
    seen = SimpleNamespace(
        game=game,
        events=Counter(),
        refusals=set(),
        places=defaultdict(set),
        states=defaultdict(list),
        statuses=set(),
        creeps={},
        southward={},
        in_walls=0,
    )
    build = game.builder.build
    game.builder.build = lambda *site: seen.refusals.add(refusal := build(*site)) or refusal
    while world.tick < 50 * 60:
        seen.events.update(
            (e.name, e.kind) for e in game.step(scripted=True).named("build", "sell", "shot", "die")
        )
        if world.tick % 15:
            continue
        for kind in ("creep", "troll", "cave_bat"):
            group = world.actors(kind)
            seen.places[kind].update(zip(cells_of(group), group.z.tolist(), strict=True))
        creeps = world.actors("creep")
        seen.in_walls += sum(world.is_shut(*cell) for cell in set(cells_of(creeps)))
        seen.creeps[world.tick / 60] = len(creeps)
        waiting = world.inside(840, 360, 200, 140, "creep", state="march")
        seen.southward[world.tick / 60] = np.mean(waiting.velocity[1] > 0) if len(waiting) else 0
        seen.statuses.update(*world.inside(900, 400, 400, 400).statuses)
        for soldier in squad(world):
            seen.states[soldier.id].append(soldier.state)
    return seen


def test_its_files_pass_the_check():
    assert [f for f in checks.check(stock.find("scene", "towers")) if f.severity != "note"] == []


def test_the_script_builds_sells_and_fights_with_everything(battle):
    events = battle.events
    assert {kind for name, kind in events if name == "build"} == set(building.BUILDINGS)
    assert events["sell", WALL] == len(script.SLUICE)
    assert {kind for name, kind in events if name == "shot"} == {
        *building.BUILDINGS,
        "musketeer",
        "ballista",
    } - {WALL}
    assert events["die", "creep"] > 100
    assert events["die", "cave_bat"] > 0
    assert "chilled" in battle.statuses
    assert battle.game.world.vars["gold"] >= 0


def test_the_script_is_refused_the_wall_that_would_close_its_rampart(battle):
    assert battle.refusals >= {None, building.TOO_NARROW}
    assert [battle.game.world.is_shut(*cell) for cell in GAP] == [False, False]


def test_thousands_are_afoot_when_the_sluice_shuts_and_those_before_it_turn_back(battle):
    assert battle.creeps[30] > 2000
    assert battle.southward[30] > 0.8 > 0.3 > battle.southward[32]
    assert battle.in_walls == 0


def test_creeps_go_both_under_the_bridge_and_over_it(battle):
    assert {z for (column, row), z in battle.places["creep"] if column == 31 and row == 17} == {0, 12}


def test_creeps_take_the_narrow_gaps_and_ogres_go_round(battle):
    creeps, ogres = ({cell for cell, _ in battle.places[kind]} for kind in ("creep", "troll"))
    assert creeps & set(script.SLUICE)
    assert not ogres & set(script.SLUICE)
    assert max(column for column, _ in ogres) > 20
    creep, ogre = battle.game.builder.survey()
    passes = [np.interp(656, route[:, 1], route[:, 0]) for route in (creep, ogre)]
    assert 29 * 32 < passes[0] < 34 * 32
    assert not 28 * 32 < passes[1] < 35 * 32


def test_bats_fly_over_cliffs_and_buildings(battle):
    world = battle.game.world
    assert any(world.is_shut(*cell) for cell, _ in battle.places["cave_bat"])


def test_the_squad_marches_and_then_fights_its_way_on(battle):
    stories = [" ".join(states) for states in battle.states.values()]
    assert all("march" in story for story in stories[:10])
    assert any("advance fire" in story for story in stories)


def test_roads_are_quick_and_swamps_slow():
    world = game_with().world
    creeps = world.spawn_many("creep", [1300, 1400, 1100], [900, 700, 130])
    step(world, 2)
    creeps.speed_scale = 1
    creeps.go_to(creeps.x + 60, creeps.y)
    step(world, 10)
    assert np.hypot(*creeps.velocity) == pytest.approx([57, 38, 19], rel=0.02)


def test_two_thousand_creeps_turn_at_once_when_their_road_is_walled():
    game = game_with()
    world = game.world
    world.actors("arrow_tower").damage_scale = 0
    columns, rows = np.meshgrid(np.arange(50), np.arange(40))
    creeps = world.spawn_many("creep", 520 + 8 * columns.ravel(), 110 + 8 * rows.ravel())

    def under_the_bridge():
        routes = [creep.route for creep in creeps[::10]]
        return np.mean([29 * 32 < np.interp(656, r[:, 1], r[:, 0]) < 34 * 32 for r in routes])

    step(world, 30)
    assert under_the_bridge() == 1
    assert [game.build(WALL, (column, 20)) for column in range(29, 34)] == [None] * 5
    step(world, 30)
    assert (len(creeps), under_the_bridge()) == (2000, 0)


def test_an_ogre_walks_to_the_wide_gap_and_a_creep_through_the_narrow_one():
    game = game_with()
    world, narrow = game.world, (54, 24)
    squad(world).remove()
    assert {game.build(WALL, cell) for cell in ROUND_THE_DOOR if cell != narrow} == {None}
    pair, ways = [world.spawn("creep", 1720, 784), world.spawn("troll", 1690, 740)], (set(), set())
    while not all(one.gone for one in pair) and world.tick < 1200:
        world.step()
        for one, way in zip(pair, ways, strict=True):
            way.update([] if one.gone else [(one.x // 32, one.y // 32)])
    assert (narrow in ways[0], narrow in ways[1], bool(ways[1] & set(GAP))) == (True, False, True)
    assert world.vars["lives"] == 100 - 1 - 5


def test_a_refused_building_changes_nothing():
    game = game_with(gold=200)
    world = game.world
    assert {game.build(WALL, cell) for cell in ROUND_THE_DOOR} == {None}
    world.spawn_many("creep", *np.transpose([game.builder.middle(cell) for cell in GAP]))
    world.step()
    world.vars["gold"] = 99
    before = world.hash()
    assert game.build(WALL, GAP[0]) == building.TOO_NARROW
    assert game.build("cannon_tower", (50, 22)) == building.NO_GOLD
    assert game.build(WALL, (12, 12)) == building.FOGGED
    for cell in ((0, 0), (-1, 70), (31, 17), (59, 23), (59, 26), ROUND_THE_DOOR[0]):
        assert game.build(WALL, cell) == building.NO_ROOM
    assert world.hash() == before
    world.spawn(WALL, *game.builder.middle(GAP[0]))
    before = world.hash()
    assert (game.build(WALL, GAP[1]), world.hash()) == (building.CLOSES, before)


@pytest.mark.parametrize("kind", building.WALKERS)
def test_a_raider_cannot_be_shut_in_and_breaks_out_if_he_is(kind):
    game = game_with()
    world = game.world
    squad(world).remove()
    ring = [(c, r) for c in range(52, 56) for r in range(19, 23) if c in (52, 55) or r in (19, 22)]
    last = [(55, 20), (55, 21)]
    raider = world.spawn(kind, 54 * 32, 21 * 32)
    assert {game.build(WALL, cell) for cell in ring if cell not in last} == {None}
    assert building.SHUTS_IN in [game.build(WALL, cell) for cell in last]
    for cell in last:
        if not world.is_shut(*cell):
            world.spawn(WALL, *game.builder.middle(cell))
    world.actors(WALL).health = 3
    assert step(world, 1500)["breach", kind] == 1
    assert raider.gone


def test_attack_move_stops_to_fight_and_goes_on_while_a_plain_move_does_not():
    shots = {}
    for fighting in (False, True):
        game = game_with()
        world, soldiers = game.world, squad(game.world)
        world.actors("arrow_tower").remove()
        prey = world.spawn("troll", 1560, 740, vars={"max_health": 150})
        world.step()
        prey.speed_scale = 0
        game.order(soldiers, 1300, 860, fighting)
        shots[fighting] = step(world, 900)["shot", "musketeer"]
        assert (prey.gone, set(soldiers.state)) == (fighting, {"hold"})
        spots = np.column_stack([soldiers.x, soldiers.y])
        assert np.hypot(*(spots - (1300, 860)).T).max() < 64
        assert np.sort(np.hypot(*(spots[:, None] - spots).T), axis=0)[1].min() >= 17
    assert shots[False] == 0 < shots[True]


def test_the_fog_hides_raiders_until_a_soldier_sees_them_and_again_after_a_rewind():
    game = game_with()
    world = game.world
    creep = world.spawn("creep", 300, 560, vars={"harm_scale": 0})
    fogged = world.snapshot()

    def shown():
        image = game.view.image()
        game.before_draw()
        game.draw(Pen(image))
        return game.view.sprite(creep).visible, image.getpixel((150, 300))[1] > 150

    assert shown() == (False, False)
    squad(world)[0].place(240, 520)
    step(world, 15)
    assert shown() == (True, True)
    world.restore(fogged)
    game.after_restore()
    assert shown() == (False, False)


def test_it_is_lost_with_the_last_life_and_won_with_the_last_raider():
    lost, won = game_with(lives=1), game_with(wave=8)
    lost.world.spawn("cave_bat", 1904, 860).harm_scale = 0
    for game, words in ((lost, "The castle has fallen."), (won, "The castle stands!")):
        run_unseen(game, 90)
        assert words in words_drawn(game)


def test_a_saved_game_plays_on_the_same(battle, tmp_path):
    game, loaded = battle.game, game_with()
    game.world.save(tmp_path / "battle.save")
    loaded.world.restore(tf.World.load(tmp_path / "battle.save").snapshot())
    assert (run_unseen(loaded, 45), loaded.world.hash()) == (run_unseen(game, 45), game.world.hash())


class Player:
    def __init__(self):
        self.window = window_on("towers", (1280, 720))
        self.game, self.world = self.window.director, self.window.director.world

    def do(self, *happenings):
        self.window.frame(1 / 30, happenings)

    def at(self, column, row, z=0):
        return self.game.camera.to_screen(*self.game.builder.middle((column, row)), z)

    def point(self, spot):
        self.do(pygame.Event(pygame.MOUSEMOTION, pos=spot, rel=(0, 0)))

    def drag(self, start, end):
        self.do(click(start)[0])
        self.point(end)
        self.do(click(end)[1])


def test_building_and_selling_by_hand():
    player = Player()
    game, world = player.game, player.world
    gold = world.vars["gold"]
    player.do(key("space"), key("1"))  # the key that begins the game calls no wave
    for start, end in (((61, 21), (54, 21)), ((61, 29), (54, 29)), ((54, 22), (54, 28))):
        player.drag(player.at(*start), player.at(*end))
    assert (len(world.actors(WALL)), world.vars["gold"], world.vars["wave"]) == (21, gold - 21 * 4, 0)
    player.point(player.at(54, 27))
    assert building.TOO_NARROW in words_drawn(game)
    player.do(*click((160, 15)))
    player.do(*click(player.at(26, 16, z=12)))
    assert (game.tool, game.builder.building_at((26, 16)).kind) == ("arrow_tower", "arrow_tower")
    player.do(key("x"), *click(player.at(26, 16, z=12)))
    assert (world.is_shut(26, 16), world.vars["gold"]) == (False, gold - 21 * 4 - 10)
    player.do(*click(player.at(50, 24), 3), key("5"), key("space"))
    assert (game.tool, len(squad(world)), world.vars["wave"]) == (None, 11, 1)


def test_the_squad_is_boxed_and_ordered_by_hand():
    player = Player()
    game, world = player.game, player.world
    player.drag(player.at(55, 25), player.at(51, 22))
    assert set(game.selected.kind) == {"musketeer"}
    player.do(*click(player.at(44, 26), 3))
    assert Counter(squad(world).state) == {"march": 8, "hold": 2}
    ballista = world.actors("ballista")[0]
    player.do(key("left shift"), *click(game.camera.to_screen(ballista.x, ballista.y, 10)))
    player.do(key("left shift", down=False), key("a"), *click(player.at(44, 22)))
    assert Counter(squad(world).state) == {"advance": 9, "hold": 1}
    player.do(*click(player.at(10, 10)))
    assert len(game.selected) == 0
    player.do(key("q"), *click(game.camera.to_screen(ballista.x, ballista.y), 3))
    assert (len(game.selected), player.window.picked) == (10, None)
