"""The `survivors` demo, whose rules are all in its scene and kinds. test_window.py plays it by hand."""

from collections import Counter

import numpy as np
import pytest
from PIL import Image

import tickfolk as tf
from tickfolk import Pen
from tickfolk.formats import checks, stock
from tickfolk.templates.survivors import hud
from tickfolk.tools.commands.recorder import run_unseen
from tickfolk.tools.demos.survivors import MONSTERS
from tickfolk.tools.shows.launcher import open_show

WEAPONS = ("pellets", "arrows", "blades", "aura", "missiles", "grenades")


def game_at(clock, rank=0):
    game = open_show("survivors", None, None, {})
    game.world.vars["clock"] = clock
    for number in list(range(1, len(WEAPONS) + 1)) * rank:
        game.hero.vars["taken"] = number
        game.world.step()
    return game


def words_drawn(game):
    words = []

    class Reader(Pen):
        def text(self, at, text, *style, **named):
            words.append(text)

    game.draw(Reader(Image.new("RGB", game.camera.size)))
    return words


def test_its_files_pass_the_check():
    assert [f for f in checks.check(stock.find("scene", "survivors")) if f.severity != "note"] == []


def test_the_script_s_play_uses_every_weapon_and_meets_every_monster():
    game = game_at(240, rank=2)
    world, hero = game.world, game.hero
    world.spawn("boar", hero.x + 250, hero.y)  # the waves bring them only by chance
    counts, states, statuses, struck, collected = Counter(), set(), set(), Counter(), set()
    for tick in range(1500):
        events = game.step(scripted=True)
        counts += events.counts()
        struck.update((e.kind, e.actor.id) for e in events.named("impact") if e.other)
        collected.update(e.kind for e in events.named("collect"))
        if tick % 10 == 0:
            everyone = world.actors()
            states.update(zip(everyone.kind, everyone.state, strict=True))
            statuses.update(*world.near(hero.x, hero.y, 150).statuses)
    assert {kind for kind, _ in states} >= {*MONSTERS, "blade", "aura", "grenade", "blast"} - {"lich"}
    assert states >= {("boar", "windup"), ("boar", "charge"), ("gem", "lie"), ("gem", "fly")}
    assert statuses >= {"slow", "poison"}
    assert {kind for kind, _ in struck} == {"pellet", "arrow", "missile"}
    assert {kind for (kind, _), bodies in struck.items() if bodies > 1} == {"arrow"}
    assert "gem" in collected
    assert counts["level_up"] == hero.vars["level"] - 1 > 1
    assert world.vars["kills"] == counts["die"] > counts["collect"]


def test_the_script_slays_the_lich_through_his_three_phases():
    game = game_at(540, rank=10)
    world, phases, orbs = game.world, [], 0
    while not world.vars["outcome"] and world.tick < 6000:
        run_unseen(game, 10)
        orbs = max(orbs, len(world.actors("hex_orb")))
        phases += [(lich.vars["phase"], lich.state) for lich in world.actors("lich")]
    assert set(phases) >= {(1, "cast"), (2, "cast"), (3, "rage")}
    assert orbs >= 24
    run_unseen(game, 120)
    assert (world.vars["outcome"], set(world.actors().kind) & set(MONSTERS)) == (1, set())
    assert "The lich is dust!" in words_drawn(game)


def test_a_wave_of_thousands_comes_from_off_the_screen():
    game = game_at(450)
    world, hero = game.world, game.hero
    width, height = game.camera.size
    for _ in range(61):
        last = world.actors().id.max()
        for _ in range(15):
            world.step()
        ghouls = world.actors("ghoul")
        new = ghouls[ghouls.id > last]
        assert np.all((abs(new.x - hero.x) > width / 2) | (abs(new.y - hero.y) > height / 2))
    assert world.vars["monsters"] > 2000


def test_standing_still_loses_with_a_moment_of_safety_after_each_bite():
    game = game_at(100)
    world, bitten = game.world, []
    while not world.vars["outcome"] and world.tick < 6000:
        bitten += [world.tick for e in world.step().named("hit") if e.kind == "survivor"]
    assert (world.vars["outcome"], min(np.diff(bitten))) == (-1, pytest.approx(30, abs=1))
    assert "The night took you." in words_drawn(game)


def test_a_pellet_knocks_back_and_a_missile_turns_to_its_prey():
    game = game_at(0)
    world, hero = game.world, game.hero
    ghoul = world.spawn("ghoul", hero.x + 100, hero.y, vars={"speed_scale": 0, "max_health": 1000})
    for _ in range(40):
        world.step()
    assert ghoul.x > hero.x + 110
    hero.do({"spawn": "missile", "aim": 180})
    assert [e.other for _ in range(90) for e in world.step().named("impact") if e.kind == "missile"] == [
        ghoul
    ]


def test_the_three_offers_differ_and_each_card_gives_what_it_names():
    game = game_at(0)
    hero, taken = game.hero, Counter(pellets=1)
    for level in range(60):
        hero.vars["xp"] = hero.vars["next_level"]
        game.world.step()
        offers = [hud.offer(hero, card) for card in hud.CARDS]
        assert len(set(offers)) == 3
        taken[offers[level % 3]] += 1
        hero.signal(f"pick_{level % 3 + 1}")
        game.world.step()
        game.world.step()
    assert {name: hero.vars[name] for name in hud.UPGRADES} == taken
    assert (hero.max_health, len(game.world.actors("aura"))) == (100 + 20 * taken["vigour"], 1)


def test_a_save_with_the_menu_open_shows_that_menu_and_plays_on_the_same(tmp_path):
    game, loaded = game_at(0), game_at(0)
    while not game.is_paused():
        game.step(scripted=True)
    game.world.save(tmp_path / "menu.save")
    loaded.world.restore(tf.World.load(tmp_path / "menu.save").snapshot())
    assert words_drawn(loaded) == words_drawn(game)
    assert "Level 2: choose one" in words_drawn(loaded)
    assert (run_unseen(loaded, 120), loaded.world.hash()) == (run_unseen(game, 120), game.world.hash())
