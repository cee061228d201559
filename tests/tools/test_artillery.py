"""The `artillery` demo: one scripted game to its end, each rule alone, and play by hand."""

import math
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from tools.test_towers import words_drawn
from tools.viewer.driving import click, key

import tickfolk as tf
from tickfolk.formats import checks, stock
from tickfolk.templates.artillery import turns, weapons
from tickfolk.templates.artillery.girder import Girder
from tickfolk.tools.commands.recorder import run_unseen
from tickfolk.tools.demos.artillery import Artillery
from tickfolk.tools.viewer.window import Window

FLOOR = 399


def new_game():
    return Artillery(tf.load_scene("artillery"))


def step(world, ticks):
    return [event for _ in range(ticks) for event in world.step()]


def on_a_plain(wind=0, **numbers):
    """A red puffin whose turn it is, with the scene's numbers."""
    solid = np.zeros((500, 1200), bool)
    solid[FLOOR + 1 :] = True
    world = tf.World(tf.Terrain(solid, wind=wind), tick_rate=50)
    world.vars.update(calm=0, outcome=0, clock=30, most_power=900, turn_seconds=30)
    puffin = world.spawn("puffin", 300, FLOOR, team="red", vars=numbers)
    puffin.state = "act"
    world.step()
    return world, puffin


def throw(world, puffin, weapon, power):
    puffin.signal("charge")
    world.step()
    puffin.vars["power"] = power
    puffin.signal(weapon)
    return step(world, 160)


@pytest.fixture(scope="module")
def match():
    """The computer plays both teams."""
    game = new_game()
    world = game.world
    seen = SimpleNamespace(game=game, events=Counter(), winds=set(), order=[], moments={})
    while not world.vars["outcome"] and world.tick < 30_000:
        for event in game.step(scripted=True):
            seen.events[event.name, event.kind] += 1
            if event.name == "your_turn":
                seen.order.append(event.actor.team)
                seen.winds.add(world.space.wind)
        if world.tick < 1200 and world.tick % 50 == 0:
            seen.moments[world.tick] = world.snapshot(), world.hash()
    return seen


def test_its_files_pass_the_check():
    assert [f for f in checks.check(stock.find("scene", "artillery")) if f.severity != "note"] == []


def test_the_script_uses_every_weapon(match):
    events = match.events
    assert {kind for name, kind in events if name == "explode"} >= {
        weapon.kind for weapon in (*weapons.CHARGED, *weapons.ANIMALS)
    }
    assert min(events["shotgun", "puffin"], events["girder", "puffin"], events["bounce", "hand_grenade"]) > 0
    assert match.game.world.vars["tried_mine"] > 0


def test_the_teams_take_turns_in_a_changing_wind_until_one_is_gone(match):
    world = match.game.world
    assert match.order == [turns.TEAMS[turn % 2] for turn in range(len(match.order))]
    assert min(match.winds) < 0 < max(match.winds)
    assert set(world.actors("puffin").team) == {1: {"red"}, -1: {"blue"}, 2: set()}[world.vars["outcome"]]


@pytest.mark.parametrize("tick", [50, 100, 750])
def test_a_new_director_plays_on_the_same_from_any_moment(match, tick):
    game = new_game()
    game.world.restore(match.moments[tick][0])
    game.after_restore()
    run_unseen(game, 200)
    assert game.world.hash() == match.moments[tick + 200][1]


def test_the_wind_carries_a_shell_but_not_a_grenade():
    ends = {}
    for weapon in ("bazooka", "grenade"):
        for wind in (-100, 100):
            events = throw(*on_a_plain(wind, elevation=60), weapon, 400)
            (ends[weapon, wind],) = (event.x for event in events if event.name == "explode")
    assert ends["bazooka", 100] > ends["bazooka", -100] + 100
    assert ends["grenade", 100] == ends["grenade", -100] > ends["bazooka", -100]


def test_the_shotgun_has_two_barrels_and_leaves_no_other_weapon():
    world, puffin = on_a_plain(elevation=0)
    foe = world.spawn("puffin", 380, FLOOR, team="blue")
    for signal in ("shotgun", "sheep", "shotgun", "shotgun"):
        puffin.signal(signal)
        step(world, 40)
    assert (foe.health, puffin.vars["sheep"], puffin.state) == (60, 1, "retreat")


def test_a_team_shares_its_stores():
    world, puffin = on_a_plain()
    friend, foe = (world.spawn("puffin", 100, FLOOR, team=team) for team in ("red", "blue"))
    puffin.signal("sheep")
    world.step()
    friend.state = "act"
    friend.signal("sheep")
    step(world, 2)
    assert (len(world.actors("sheep")), friend.vars["sheep"], foe.vars["sheep"]) == (1, 0, 1)


def test_only_a_long_fall_hurts_and_it_ends_the_turn():
    world, puffin = on_a_plain()
    puffin.place(300, FLOOR - 80)
    step(world, 60)
    assert (puffin.health, puffin.state) == (100, "act")
    puffin.place(300, FLOOR - 300)
    step(world, 60)
    assert (puffin.health, puffin.state) == (pytest.approx(73, abs=2), "rest")


def test_a_mine_waits_for_a_puffin_and_sets_off_the_next():
    world, puffin = on_a_plain()
    mines = world.spawn_many("land_mine", [400, 440], FLOOR)
    step(world, 200)
    assert list(mines.state) == ["armed", "armed"]
    puffin.place(375, FLOOR)
    assert [event.reason for event in step(world, 60) if event.name == "explode"] == ["fuse", "death"]
    assert puffin.health < 80


def test_the_turn_passes_when_the_clock_runs_out_and_late_in_the_game_the_sea_rises():
    game = new_game()
    world = game.world
    world.vars.update(turn_seconds=1, tide_turn=1)
    while world.vars["turn"] == 1:
        game.step(scripted=False)
    assert (world.tick, turns.active(world).team, world.space.water) == (
        pytest.approx(140, abs=5),
        "blue",
        640,
    )


@pytest.mark.parametrize(
    ("fallen", "words"),
    [("blue", "The island is yours!"), ("red", "Blue takes the island."), (None, "A draw.")],
)
def test_it_ends_once_the_last_of_a_team_has_left_its_hat(fallen, words):
    game = new_game()
    game.world.vars["turn_seconds"] = 0
    game.world.actors("puffin", team=fallen).hurt(100)
    for _ in range(160):
        game.step(scripted=False)
    assert words in words_drawn(game)
    assert len(game.world.actors("tin_hat")) == (4 if fallen else 8)


class Player:
    def __init__(self):
        pygame.display.init()
        self.window = Window(pygame.display.set_mode((1440, 720)), new_game, new_game())
        self.game, self.world = self.window.director, self.window.director.world
        self.puffin = turns.active(self.world)
        self.tap("space")  # the key that begins the game fires nothing
        self.wait(45)

    def do(self, *happenings):
        self.window.frame(1 / 50, happenings)

    def tap(self, name):
        self.do(key(name), key(name, down=False))

    def wait(self, ticks):
        for _ in range(ticks):
            self.game.step(scripted=False)

    def beside(self, across, down):
        x, y = weapons.middle(self.puffin)
        return self.game.camera.to_screen(x + across, y + down)

    def point(self, spot):
        self.do(pygame.Event(pygame.MOUSEMOTION, pos=spot, rel=(0, 0)))


def test_walking_jumping_aiming_and_firing_by_hand():
    player = Player()
    puffin, (x, y) = player.puffin, (player.puffin.x, player.puffin.y)
    player.do(key("d"), key("w"))
    player.wait(15)
    assert (puffin.x > x + 5, puffin.y < y - 25) == (True, True)
    player.do(key("d", down=False), key("w", down=False))
    player.wait(40)
    player.point(player.beside(-100, -100))
    player.do(key("up"))
    player.wait(9)
    player.do(key("up", down=False), key("space"))
    player.wait(40)
    player.do(key("space", down=False))
    player.wait(1)
    vx, vy = player.world.actors("bazooka_shell")[0].velocity
    assert (math.hypot(vx, vy), weapons.elevation_of(vx, vy)) == pytest.approx((500, 57), rel=0.04)
    assert vx < 0


def test_a_girder_is_picked_from_the_menu_turned_and_laid_where_it_may_be():
    player = Player()
    game, world, land = player.game, player.world, player.world.space.solid.sum()
    player.do(*click((670, 25)))
    for offset, refusal in (((200, 0), "Too far"), ((20, 0), "In the way")):
        player.do(*click(player.beside(*offset)))
        assert refusal in words_drawn(game)
    assert (world.space.solid.sum(), player.puffin.state) == (land, "act")
    for _ in range(4):
        player.tap("down")
    spot = player.beside(50, -80)
    player.window.frame(0, click(spot))
    player.do(*click(player.beside(70, -80)))  # a second, within the same tick
    girder = Girder(game.scene, 4)
    left, top = corner = girder.corner(game.camera.to_world(*spot))
    picture = girder.picture
    assert picture.height > picture.width
    assert world.space.image((*corner, *picture.size)).getpixel((5, 30)) == picture.getpixel((5, 30))
    assert world.space.overlap(left + 20, top + 60, 8, 8) is None
    assert (player.puffin.vars["girder"], player.puffin.state) == (2, "retreat")


def test_a_sheep_is_let_out_and_set_off_by_hand():
    player = Player()
    player.tap("z")
    player.tap("space")
    player.wait(60)
    assert len(player.world.actors("sheep")) == 1
    player.tap("space")
    assert (len(player.world.actors("sheep")), len(player.world.actors("fireball"))) == (0, 1)
