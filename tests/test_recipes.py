"""Plays each recipe by itself in an empty folder, and holds it to what its text says."""

import math
import re

import manual
import pygame
import pytest
from pygame import K_DOWN, K_F5, K_F9, K_LEFT, K_RIGHT, K_SPACE, K_UP

import tickfolk as tf
from tickfolk.formats import checks

RECIPES = manual.recipes()
TESTED = set()


def recipe(heading, *changes):
    """Make a test of a script, which plays the recipe and asserts as it goes.

    A change is a piece of the recipe's code and what replaces it. Whatever it has in `code marks` must be
    advice that the recipe's text gives.
    """
    TESTED.add(heading)

    def decorate(script):
        def test(tmp_path):
            text = RECIPES[heading]
            for old, new in changes:
                for advice in re.findall("`[^`]+`", new):
                    assert advice in manual.prose(RECIPES[heading])
                assert old in text
                text = text.replace(old, new.replace("`", ""), 1)
            assert manual.follow(text, tmp_path, script).finished
            found = [f for file in tmp_path.glob("*.toml") for f in checks.check(file)]
            assert [str(f) for f in found if f.severity != "note"] == []

        return test

    return decorate


def until(reader, condition, *keys, seconds=8):
    for _ in range(seconds * manual.FRAME_RATE):
        if condition():
            return
        yield from reader.hold(0, *keys)
    pytest.fail(f"It did not happen within {seconds} seconds.")


def test_every_recipe_is_listed_and_tested():
    listed = re.findall(r"^- \[(.+)\]\(#", manual.RECIPES.read_text("utf-8"), re.M)
    assert listed == list(RECIPES)
    assert set(RECIPES) == TESTED


SHOT = "Shoot at the nearest enemy"


@recipe(SHOT)
def test_the_hero_shoots_the_nearest_first_and_nobody_out_of_range(reader):
    hero, world = reader.game.hero, reader.game.view.world
    near, middle, far = world.near(hero.x, hero.y, 1000, "wanderer")
    world.actors("wanderer").speed_scale = 0
    yield from until(reader, lambda: not near.alive)
    assert middle.health == 100
    yield from until(reader, lambda: not middle.alive)
    yield from reader.hold(1.2)
    assert far.health == 100
    yield from until(reader, lambda: not far.alive, K_RIGHT)


@recipe(
    SHOT,
    ('aim = "target"', '`count = 3, spread = 30`, `aim = "lead"`'),
    ("sees =", '`signal = "fire"`, sees ='),
)
def test_a_fan_on_a_button(reader):
    world = reader.game.view.world
    yield from reader.hold(0.1)
    assert len(world.actors("bolt")) == 0
    reader.game.hero.signal("fire")
    yield from reader.hold(0.05)
    headings = world.actors("bolt").heading
    assert (len(headings), headings.max() - headings.min()) == (3, pytest.approx(30, abs=0.1))


@recipe(SHOT, ("damage = 50", "damage = 50\n`pierce = 2`\n`homing = 180`"))
def test_a_piercing_bolt(reader):
    row = reader.game.view.world.actors("wanderer")
    row.place([200, 240, 280], 110)
    row.speed_scale = 0
    yield from reader.hold(0.45)
    assert row.health.tolist() == [50, 50, 50]


PICKUP = "Pick up coins"


@recipe(PICKUP)
def test_each_coin_pays_its_worth_once(reader):
    player, view = reader.game.player, reader.game.view
    yield from reader.hold(1, K_RIGHT)
    assert (player.vars["gold"], len(view.world.actors("coin"))) == (1, 3)
    yield from reader.hold(1.5, K_RIGHT)
    assert (player.vars["gold"], len(view.world.actors("coin"))) == (13, 0)
    assert view.sprite(player).label == "13 gold"


@recipe(
    PICKUP,
    ('add = { gold = "worth" }', "`heal = 25`"),
    ("remove = true", '`if = "target.health < target.max_health"`, remove = true'),
)
def test_a_medkit_is_left_by_the_healthy(reader):
    reader.game.player.hurt(25)
    yield from reader.hold(2, K_RIGHT)
    assert (reader.game.player.health, len(reader.game.view.world.actors("coin"))) == (100, 3)


@recipe(PICKUP, ('to = "target"', '`to = "world"`'))
def test_a_shared_score(reader):
    yield from reader.hold(1, K_RIGHT)
    assert (reader.game.view.world.vars["gold"], reader.game.player.vars["gold"]) == (1, 0)


STATUS = "Poison and slow an actor"


@recipe(STATUS)
def test_poison_slows_and_hurts_for_two_seconds(reader):
    player = reader.game.player
    yield from reader.hold(0.2, K_RIGHT)
    speed = player.velocity[0]
    yield from until(reader, lambda: "poison" in player.statuses, K_RIGHT)
    yield from reader.hold(1.1, K_RIGHT)
    assert (player.health, player.velocity[0]) == (90, pytest.approx(0.4 * speed, abs=0.1))
    assert reader.game.view.sprite(player).label == "poison 0.9 s"
    yield from reader.hold(1, K_RIGHT)
    assert (player.health, player.velocity[0], dict(player.statuses)) == (80, speed, {})


@recipe(STATUS, ("speed_scale = 0.4", "`speed_scale = 0`, `harm_scale = 0`"))
def test_a_harmless_freeze_and_its_cure(reader):
    player = reader.game.player
    yield from until(reader, lambda: "poison" in player.statuses, K_RIGHT)
    x = player.x
    yield from reader.hold(0.6, K_RIGHT)
    assert (player.x, player.health) == (x, 100)
    player.do({"cure": "poison"})
    yield from reader.hold(0.1, K_RIGHT)
    assert player.x > x


@recipe("Give a boss a second phase")
def test_the_boss_changes_from_fans_to_rings_below_half_health(reader):
    world = reader.game.view.world
    (boss,) = world.actors("boss")
    yield from reader.hold(0.1)
    assert len(world.actors("orb")) == 3
    yield from until(reader, lambda: reader.game.player.health == 90)
    yield from reader.tap(K_SPACE)
    yield from until(reader, lambda: boss.health < 90)
    boss.health = 45
    yield from reader.hold(0.1)
    assert boss.state == "cast"
    world.actors("orb").remove()
    boss.hurt(1)
    yield from reader.hold(0.1)
    assert (boss.state, len(world.actors("orb"))) == ("rage", 12)
    boss.hurt(44)
    yield from reader.hold(0.1)
    assert (boss.state, pygame.display.get_caption()[0]) == ("dead", "You win")


WAVE = "Send enemies in waves"


@recipe(WAVE)
def test_each_wave_waits_for_the_last_and_is_four_larger(reader):
    world = reader.game.view.world
    for wave in (1, 2):
        yield from until(reader, lambda: len(world.actors("chaser")))
        yield from reader.hold(2)
        assert (world.vars["wave"], len(world.actors("chaser"))) == (wave, 4 * wave)
        yield from reader.tap(K_SPACE)
        assert len(world.actors("chaser")) == 0


@recipe(
    WAVE,
    ("""{ if = "count('chaser', 1000) == 0", go = "rest" }""", '`{ after = "20s", go = "rest" }`'),
    ("owned = false", '`vars = { max_health = "6 * world.wave" }`, owned = false'),
)
def test_tougher_waves_by_the_clock(reader):
    world = reader.game.view.world
    for _ in range(23 * world.tick_rate):
        world.step()
    yield from reader.hold(0)
    assert world.actors("chaser").health.tolist() == [6] * 4 + [12] * 8


SNEAK = "Sneak past a guard"


@recipe(SNEAK)
def test_the_guard_walks_to_a_coin_and_back(reader):
    thief, guard = reader.game.thief, reader.game.guard
    yield from reader.tap(K_SPACE)
    yield from until(reader, lambda: guard.state == "search")
    (coin,) = reader.game.view.world.actors("coin")
    thief.place(40, 20)
    yield from until(reader, lambda: math.dist((guard.x, guard.y), (coin.x, coin.y)) < 4, seconds=3)
    yield from until(reader, lambda: guard.state == "watch")
    assert (guard.x, guard.y) == pytest.approx((380, 56), abs=2)


@recipe(SNEAK)
def test_the_bush_hides_the_thief_until_he_moves(reader):
    thief, guard = reader.game.thief, reader.game.guard
    guard.heading = 0
    thief.place(295, 56)
    yield from reader.hold(0.1)
    guard.heading = 180
    yield from reader.hold(1)
    assert (thief.state, guard.state) == ("hide", "watch")
    yield from reader.hold(0.1, K_LEFT)
    assert (thief.state, guard.state) == ("walk", "chase")


@recipe("Generate a random level")
def test_each_seed_gives_its_own_cave_and_always_the_same(reader):
    first = reader.game.view
    yield from reader.tap(K_SPACE)
    second, again = reader.game.view.world, reader.game.cave(1).world
    assert (second.space.blocked == again.space.blocked).all()
    assert (second.space.blocked != first.world.space.blocked).any()
    player = again.actors("player")[0]
    assert all(
        again.path((player.x, player.y), (one.x, one.y), "player") is not None for one in again.actors()
    )


TOWER = "Build towers that enemies walk round"


@recipe(TOWER)
def test_raiders_go_round_towers_which_never_close_the_way(reader):
    world = reader.game.world
    for row in (3, 3, 1, 2, 0, 4, 5):
        yield from reader.click(200, 32 * row + 5)
    towers = world.actors("tower")
    assert (set(towers.x), sorted(towers.y)) == ({208}, [16, 48, 80, 112, 144])
    towers.damage_scale = 0
    first = world.actors("raider")[0]
    yield from until(reader, lambda: first.x > 208)
    assert first.y > 160
    yield from until(reader, lambda: world.vars["lives"] == 19)
    towers.damage_scale = 1
    newest = world.actors("raider")[-1]
    yield from until(reader, lambda: not newest.alive, seconds=5)  # too soon to have reached the flag


@recipe(
    TOWER,
    ("damage = 20", '`on_hit = [{ to = "target", status = "chilled", for = "2s", speed_scale = 0.5 }]`'),
)
def test_a_frost_tower_and_its_sale(reader):
    world = reader.game.world
    yield from reader.click(100, 70)
    first = world.actors("raider")[0]
    yield from until(reader, lambda: "chilled" in first.statuses)
    yield from reader.hold(0.1)
    assert math.hypot(*first.velocity) == pytest.approx(30, abs=0.1)
    assert world.is_shut(3, 2)
    world.actors("tower").remove()
    assert not world.is_shut(3, 2)


PLATFORM = "Run and jump on platforms"


def jump(reader, *presses):
    """Hold Space for each of these times in turn, and return the height that the hero reaches."""
    hero = reader.game.hero
    heights = [hero.y]
    for seconds in presses:
        for _ in reader.hold(seconds, K_SPACE):
            yield
            heights.append(hero.y)
        yield from reader.hold(0)
    while not hero.on_ground:
        yield
        heights.append(hero.y)
    return heights[0] - min(heights)


@recipe(PLATFORM)
def test_the_hero_jumps_falls_and_climbs(reader):
    hero = reader.game.hero
    low = yield from jump(reader, 0.05)
    high = yield from jump(reader, 0.4)
    assert low < 40 and high == pytest.approx(60, abs=1)

    yield from until(reader, lambda: hero.y > 180, K_RIGHT)
    yield from until(reader, lambda: (hero.x, hero.y) == (40, 143))

    yield from until(reader, lambda: hero.x > 105, K_RIGHT)
    yield from reader.hold(0.4, K_RIGHT, K_SPACE)
    yield from until(reader, lambda: hero.x > 280, K_RIGHT)
    yield from jump(reader, 0.4)
    assert hero.y == 95  # up through the platform, and onto it
    yield from until(reader, lambda: hero.x > 352, K_RIGHT)
    yield from until(reader, lambda: hero.y == 63, K_UP)


@recipe(PLATFORM, ("gravity = 1000", "gravity = 2000"), ('move = "steer"', 'move = "steer"\n`air_jumps = 1`'))
def test_a_double_jump_under_another_gravity(reader):
    single = yield from jump(reader, 0.25)
    double = yield from jump(reader, 0.25, 0.25)
    assert (single, double) == (pytest.approx(60, abs=1), pytest.approx(120, abs=3))


@recipe("Walk from room to room")
def test_the_hero_keeps_his_numbers_and_a_room_waits_for_him(reader):
    game = reader.game
    yard, cellar = game.views["yard"].world, game.views["cellar"].world
    game.hero.vars["keys"] = 2
    game.hero.do({"status": "blessed"})
    yield from until(reader, lambda: game.room == "cellar", K_RIGHT)
    left = yard.hash()
    yield from reader.hold(0.3)
    assert (game.room, len(yard.actors("hero")), list(cellar.actors("hero"))) == ("cellar", 0, [game.hero])
    assert yard.hash() == left
    yield from until(reader, lambda: game.room == "yard", K_LEFT)
    yield from reader.hold(0.3)
    assert (game.room, len(yard.actors("hero")), len(cellar.actors("hero"))) == ("yard", 1, 0)
    assert (game.hero.health, game.hero.vars["keys"], list(game.hero.statuses)) == (60, 2, ["blessed"])


SAVING = "Save and load a game"


def test_a_save_goes_on_in_another_run_as_it_did_in_the_first(tmp_path):
    hashes = []

    def save(reader):
        yield from reader.hold(0.3, K_RIGHT)
        reader.game.world.vars["score"] = 7
        yield from reader.tap(K_F5)
        yield from reader.hold(0.3, K_DOWN)
        hashes.append(reader.game.world.hash())

    def load(reader):
        yield from reader.tap(K_F9)
        yield from reader.hold(0.3, K_DOWN)
        hashes.append(reader.game.world.hash())

    manual.follow(RECIPES[SAVING], tmp_path, save)
    reader = manual.follow(RECIPES[SAVING], tmp_path, load)
    assert (hashes[1], reader.game.world.vars["score"]) == (hashes[0], 7)


@recipe(SAVING)
def test_a_missing_save_is_named_and_the_game_goes_on(reader):
    yield from reader.hold(0.2)
    yield from reader.tap(K_F9)
    assert "quick.save" in reader.output.getvalue() and reader.game.world.tick > 12


PATCHING = "Patch a shipped game and keep old saves"
TESTED.add(PATCHING)


def test_an_old_save_goes_on_under_the_new_rules(tmp_path):
    reader = manual.follow(RECIPES[PATCHING], tmp_path)
    (printed,) = (block.code for block in manual.blocks(RECIPES[PATCHING]) if block.language == "text")
    assert reader.output.getvalue() == printed

    unpatched = tf.World.load(tmp_path / "player.save")
    for _ in range(180):
        unpatched.step()
    assert unpatched.actors("wolf").health.tolist() == [30]


@recipe("Hide network lag with rollback")
def test_rollback_ends_where_a_game_with_no_lag_does(reader):
    game, places = reader.game, []
    yield from reader.hold(0.1, K_RIGHT)
    assert game.me.x > 60 and game.other.x == 388  # my input counts at once, and his has yet to come
    for keys in ([K_RIGHT], [K_DOWN], [K_LEFT, K_UP], []):
        yield from reader.hold(0.2, *keys)
        places.append(game.other.x)
    assert min(places) < 388 and game.world.tick - game.confirmed.tick == 8

    straight = tf.load_scene("duel.scene.toml").world
    me, other = straight.actors("player")
    for x, y in game.mine:
        me.control((x, y))
        other.control((-x, -y))
        straight.step()
    assert game.world.hash() == straight.hash()
