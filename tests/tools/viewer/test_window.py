import pygame
import pytest
from tools.viewer.driving import click, key, window_on

import tickfolk as tf
from tickfolk.templates.survivors import hud
from tickfolk.tools.commands.recorder import run_unseen
from tickfolk.tools.shows.launcher import open_show


def test_pause_step_and_speed():
    window = window_on("monk")
    ticks = []
    for keys in ([], ["p"], [], ["."], ["."], ["p", "="], ["-", "-"]):
        window.frame(0.1, [key(name) for name in keys])
        ticks.append(window.director.world.tick)
    assert ticks == [6, 6, 6, 7, 8, 20, 23]


def test_pan_zoom_and_pick():
    window = window_on("monk")
    camera = window.director.camera
    window.frame(0, [key("p")])
    under = camera.to_world(100, 100)
    window.frame(
        0,
        [pygame.Event(pygame.MOUSEMOTION, pos=(100, 100), rel=(0, 0)), pygame.Event(pygame.MOUSEWHEEL, y=1)],
    )
    assert (camera.zoom, camera.to_world(100, 100)) == (3, pytest.approx(under, abs=0.5))
    press, release = click((100, 100))
    window.frame(0, [press, pygame.Event(pygame.MOUSEMOTION, pos=(160, 100), rel=(60, 0)), release])
    assert (camera.to_world(160, 100), window.picked) == (pytest.approx(under, abs=0.5), None)
    actor = window.director.world.near(camera.x, camera.y, 99)[0]
    before = pygame.image.tobytes(window.screen.subsurface((8, 30, 300, 80)), "RGB")
    window.frame(0, click(camera.to_screen(actor.x, actor.y - 8)))
    assert window.picked == actor
    assert pygame.image.tobytes(window.screen.subsurface((8, 30, 300, 80)), "RGB") != before


def test_hunters_is_played_with_keys_and_mouse_and_restarts():
    window = window_on("hunters")
    player = window.director.player
    start = player.x
    window.frame(0.1, [])
    assert window.director.world.tick == 0
    window.frame(0.1, [key("d")])
    assert player.x == start + 24
    spot = window.director.camera.to_screen(player.x, player.y - 100)
    window.frame(0.02, [key("d", down=False), *click(spot)])
    window.frame(0.02, [])
    assert (player.heading, len(window.director.world.actors("bullet"))) == (270, 1)
    window.frame(0.1, [key("c"), key("d"), key("g")])
    camera = window.director.camera
    assert (camera.follow, camera.rotation) == (player, pytest.approx(12.8, abs=0.01))
    assert not window.director.world.is_shut(12, 2)
    window.frame(0, [key("r")])
    assert (window.director.player.x, window.director.world.tick) == (start, 0)
    window.frame(0, [key("escape")])
    assert window.closed


@pytest.mark.parametrize("by_mouse", [False, True])
def test_survivors_waits_at_its_menu_until_a_card_is_chosen_and_again_after_a_load(
    by_mouse, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    window = window_on("survivors")
    world, hero = window.director.world, window.director.hero
    start = hero.x
    window.frame(0.1, [key("d")])
    assert hero.x == pytest.approx(start + 13, abs=0.01)
    hero.vars["xp"] = hero.vars["next_level"]
    for keys in ([], ["f5"], ["."], ["p"]):
        window.frame(0.1, [key(name) for name in keys])
    assert (world.tick, hero.vars["choosing"]) == (7, 1)
    upgrade = hud.offer(hero, 2)
    rank = hero.vars[upgrade]
    for _ in range(2):
        window.frame(0.1, click((320, 100)) if by_mouse else [key("2")])
        assert (world.tick, hero.vars["choosing"], hero.vars[upgrade]) == (13, 0, rank + 1)
        window.frame(0.1, [key("f9")])
        assert (world.tick, hero.vars["choosing"], hero.vars[upgrade]) == (7, 1, rank)


def test_hunters_is_lost_by_standing_still_and_won_by_the_script_with_the_cannon():
    idle, scripted = (open_show("hunters", None, None, {}) for _ in range(2))
    assert sum(len(idle.step(scripted=False).named("lose")) for _ in range(1800)) == 1
    counts = run_unseen(scripted, 1800)
    assert (idle.outcome, scripted.outcome) == ("lose", "win")
    assert counts["mount"] and counts["explode"] and counts["win"] == 1


@pytest.mark.parametrize(
    "demo", ["hunters", "animals", "infantry", "workers", "survivors", "towers", "platformer", "artillery"]
)
def test_a_demo_is_rewound_with_the_slider_saved_and_replayed_to_the_same_hash(demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    window = window_on(demo)
    window.director.scripted = True
    world = window.director.world
    recording = world.record()
    window.director.history = tf.History(world)
    hashes = {}
    for _ in range(120):
        window.frame(1 / world.tick_rate, [])
        hashes[world.tick] = world.hash()
    window.frame(0, click((12 + 640 * 0.16 / 2, 390))[:1])
    assert (world.tick, world.hash(), window.paused) == (60, hashes[60], True)
    window.frame(0, [click((12 + 640 * 0.16 * 0.75, 390))[1], key("p")])
    for _ in range(10):
        window.frame(1 / world.tick_rate, [])
    window.frame(0, [key("f5")])
    recording.save("a.replay")
    (save,) = tmp_path.glob("*.save")
    replay = tf.Recording.load("a.replay")
    assert (tf.World.load(save).hash(), replay.ticks, replay.verify()) == (world.hash(), 100, None)
    window.frame(0.1, [])
    window.frame(0, [key("f9")])
    assert world.tick == 100
