"""The `platformer` demo: one scripted game that is watched closely, its rules one by one, and play by hand."""

import shutil
from collections import Counter
from functools import cache
from types import SimpleNamespace

import pytest
from tools.test_towers import step, words_drawn
from tools.viewer.driving import key, window_on

from tickfolk import Controls
from tickfolk.formats import checks, stock
from tickfolk.tools.commands.recorder import run_unseen
from tickfolk.tools.demos.animals import Visit
from tickfolk.tools.shows.launcher import open_show

SCENE = stock.find("scene", "platformer")
TILE = 32


@cache
def beginning():
    game = open_show("platformer", None, None, {})
    step(game.world, 2)
    return game, game.world.snapshot()


def game_at(column=None, row=None):
    """The hero has passed his first waypost, and stands on the top of that row."""
    game, start = beginning()
    game.world.restore(start)
    game.after_restore()
    game.on_input(Controls())  # lets go of what the script held
    if column is not None:
        game.hero.place(column * TILE, row * TILE - 1)
    return game


def until(game, happened, most=600):
    for _ in range(most):
        game.step(scripted=False)
        if happened():
            return
    pytest.fail("It never happened.")


@pytest.fixture(scope="module")
def played():
    game = open_show("platformer", None, None, {})
    world, hero = game.world, game.hero
    seen = SimpleNamespace(game=game, events=Counter(), hero=[], prowler=set(), in_land=0, halfway=None)
    (prowler,) = world.actors("prowler")
    while world.tick < game.seconds * world.tick_rate:
        seen.events.update((event.name, event.kind) for event in game.step(scripted=True))
        seen.hero.append((hero.x, hero.y, hero.action, hero.on_ground))
        seen.prowler.add(prowler.action)
        seen.in_land += any(world.space.overlap(*one.box) for one in (hero, prowler))
        seen.halfway = world.snapshot() if world.tick == 1800 else seen.halfway
    return seen


def test_its_files_pass_the_check_with_not_a_note():
    assert checks.check(SCENE) == []
    assert game_at().scene.notes == ()


def test_the_script_wins_and_meets_everyone(played):
    game, events = played.game, played.events
    assert (game.hero.state, events["win", "summit_flag"], played.in_land) == ("cheer", 1, 0)
    assert "You reached the flag!" in words_drawn(game)
    assert game.world.vars["all_coins"] >= game.world.vars["coins"] == events["collect", "doubloon"] > 30
    assert (
        min(events["shot", "spitbloom"], events["spring", "springcap"], events["checkpoint", "waypost"]) > 0
    )
    assert (len(game.world.actors("spitbloom")), len(game.world.actors("pillbug")) < 3) == (0, True)
    assert played.prowler >= {"sleep", "walk", "jump", "fall", "climb", "dazed"}


def test_the_script_takes_slopes_planks_ladders_and_both_lifts(played):
    moves = {
        (action, (x1 > x0) - (x1 < x0), (y1 > y0) - (y1 < y0))
        for (x0, y0, was, stood), (x1, y1, action, stands) in zip(played.hero, played.hero[1:], strict=False)
        if action == was and (action == "climb" or (stood and stands))
    }
    assert moves >= {("walk", 1, -1), ("walk", 1, 1), ("climb", 0, -1), ("idle", 1, 0), ("idle", 0, -1)}
    planks = played.game.world.space.platforms
    assert any(stands and planks[round(y) + 1, round(x)] for x, y, _, stands in played.hero)


def test_every_sound_is_of_an_event_that_happens(played):
    names = {word for name, kind in played.events for word in (name, f"{kind}.{name}")}
    assert set(played.game.scene.sounds) - names <= {"sink", "lose", "heart", "ouch"}


def test_the_script_plays_on_the_same_from_a_snapshot(played):
    game = game_at()
    game.world.restore(played.halfway)
    game.after_restore()
    run_unseen(game, played.game.world.tick - game.world.tick)
    assert game.world.hash() == played.game.world.hash()


@pytest.mark.parametrize("side", [-1, 1])
def test_a_pillbug_takes_one_heart_and_throws_him_clear(side):
    game = game_at()
    hero, bug = game.hero, game.world.actors("pillbug")[2]
    bug.speed_scale = 0
    hero.place(bug.x + 10 * side, bug.y)
    assert step(game.world, 80)["ouch", "scamp"] == 1
    assert (hero.health, hero.state, (hero.x - bug.x) * side > 30) == (3, "run", True)


def test_a_stomp_flattens_it_and_bounces_him():
    game = game_at()
    hero, bug = game.hero, game.world.actors("pillbug")[2]
    hero.place(bug.x, bug.y - 30)
    until(game, lambda: bug.state == "flat")
    assert hero.velocity[1] < -250
    until(game, lambda: bug.gone)
    assert hero.health == 4


def test_seeds_take_a_heart_each_until_the_game_is_lost():
    game = game_at(45, 10)
    game.hero.health = 2
    events = step(game.world, 300)
    assert (events["hit", "scamp"], events["lose", "scamp"]) == (2, 1)
    assert "Out of hearts." in words_drawn(game)


def test_the_pond_costs_a_heart_and_he_is_played_again_from_the_last_waypost():
    game = game_at(39.5, 10)
    first = game.hero
    step(game.world, 2)
    first.place(25.5 * TILE, 16 * TILE)
    before = game.world.snapshot()
    until(game, lambda: first.gone)
    assert (game.hero.health, game.hero.x) == (3, pytest.approx(39.5 * TILE, abs=1))
    game.world.restore(before)
    game.after_restore()
    game.hero.health = 1
    until(game, lambda: game.world.vars["outcome"] < 0)


def test_the_fifteenth_coin_gives_a_heart():
    game = game_at(29.5, 14)
    game.world.vars["coins"], game.hero.health = 14, 1
    assert (step(game.world, 5)["heart", "doubloon"], game.hero.health) == (1, 2)


@pytest.mark.parametrize("place", [(88, 10), (93, 8), (101, 4), (85, 12)])
def test_the_prowler_finds_him_anywhere_in_the_ruin(place):
    game = game_at(95, 12)
    step(game.world, 2)
    game.hero.place(place[0] * TILE, place[1] * TILE - 1)
    until(game, lambda: game.hero.health == 3)


def test_by_hand_a_held_key_jumps_higher_and_a_tap_between_ticks_is_not_lost():
    window = window_on("platformer", (320, 180))
    hero, heights = window.director.hero, []
    for frames in (0, 30):
        floor, ys = hero.y, []
        window.frame(0, [key("space")] + [key("space", down=False)] * (frames == 0))
        window.frame(0, [])
        for frame in range(50):
            window.frame(1 / 60, [key("space", down=False)] * (frame == frames))
            ys.append(hero.y)
        heights.append(floor - min(ys))
    assert 8 < heights[0] < 30 and heights[1] == pytest.approx(76, abs=1)


def test_a_copy_of_the_level_is_played_by_hand_and_the_camera_keeps_to_the_map(tmp_path):
    for file in (stock.STOCK / "maps").glob("orchard.*"):
        shutil.copy(file, tmp_path)
    window = window_on(tmp_path / "orchard.tmx", (320, 180))
    game = window.director
    hero, camera = game.hero, game.camera

    def hold(frames, *names):
        for frame in range(frames):
            window.frame(1 / 30, [key(name) for name in names if frame == 0])
        window.frame(0, [key(name, down=False) for name in names])

    hold(30, "a")
    assert (hero.x < 2.3 * TILE, camera.to_world(0, 0)[0]) == (True, 0)
    hero.place(37.5 * TILE, 16 * TILE - 1)
    hold(70, "up")
    assert hero.y == 10 * TILE - 1
    assert camera.to_screen(hero.x, hero.y) == pytest.approx((160, 112), abs=25)
    hero.place(69.5 * TILE, 12 * TILE - 1)
    hold(20, "s", "z")
    assert hero.y == 17 * TILE - 1


def test_a_hero_of_ones_own_on_any_terrain_fires_the_way_that_he_faces(tmp_path):
    (tmp_path / "gunner.kind.toml").write_text('extends = "scamp"\nstates.run.shot = "spit_seed"')
    (tmp_path / "a.scene.toml").write_text(
        'terrain.image = "island"\nspawn = [{ kind = "gunner", at = [1100, 300] }]'
    )
    window = window_on(tmp_path / "a.scene.toml", (320, 180))
    for happenings in ([key("left")], [key("x"), key("x", down=False)], []):
        window.frame(1 / 30, happenings)
    (seed,) = window.director.world.actors("spit_seed")
    assert seed.velocity == pytest.approx((-130, 0), abs=0.1)


def test_a_terrain_with_nobody_to_steer_keeps_the_keys_of_the_animals():
    assert type(open_show(str(stock.find("scene", "animals")), None, None, {})) is Visit
