"""Each way of fighting, with the same numbers on a Grid and on a Terrain; and what only one of them allows."""

import pytest
from sim.arenas import CHEST, POST, SLUG, WALL, Y, in_both_spaces, kind, on_grid, on_terrain, rifleman, told
from support import refusal, run, ticks_of

GUN = {"shot": "slug", "muzzle": [10, 0, CHEST]}


def tap_fire(actor):
    actor.control(fire=True)
    actor.control()


@in_both_spaces
@pytest.mark.parametrize(("x", "heading"), [(300, 0), (100, 180)])
def test_shoot_turns_fires_from_the_muzzle_and_reloads(arena, x, heading):
    world = arena()
    gun = world.spawn(kind("gun", {"move": "shoot", "reload": "200ms", **GUN}, SLUG, team="red"), 200, Y, 90)
    post = world.spawn(POST, x, Y)
    [fired] = world.step().named("shot")
    slug = fired.other
    assert (fired.actor, gun.heading, slug.heading, slug.team) == (gun, heading, heading, "red")
    assert (slug.x, slug.y - slug.z) == (200 + (x - 200) / 10, Y - CHEST)
    events = run(world, 29)
    assert (ticks_of(events, "shot"), ticks_of(events, "hit", post)) == ([11, 21], [10, 20, 30])
    assert (post.health, post.target, gun.health) == (70, gun, 100)


@in_both_spaces
def test_strike_lands_once_after_its_delay(arena):
    world = arena()
    blow = {"move": "strike", "damage": 5, "reach": 100, "delay": "100ms"}
    world.spawn(kind("boxer", blow, team="red"), 100, Y)
    post = world.spawn(POST, 160, Y)
    assert told(run(world, 60), "strike", "hit") == [(6, "strike", 5), (6, "hit", 5)]
    assert post.health == 95


@pytest.mark.parametrize(("arena", "farthest"), [(on_grid, 36), (on_terrain, 37)])
def test_a_strike_reaches_from_box_to_box_and_not_through_a_wall(arena, farthest):
    boxer = kind("boxer", {"move": "strike", "damage": 5, "reach": 20}, team="red")
    for wall, away, health in ((False, farthest, 95), (False, farthest + 1, 100), (True, 35, 100)):
        world = arena(wall)
        world.spawn(boxer, WALL - 9, Y)
        post = world.spawn(POST, WALL - 9 + away, Y)
        run(world, 3)
        assert post.health == health


@in_both_spaces
def test_fly_hits_the_first_body_in_its_way_and_is_spent(arena):
    world = arena()
    far, near, slug = world.spawn(POST, 230, Y), world.spawn(POST, 200, Y), world.spawn(SLUG, 100, Y)
    assert told(run(world, 30), "impact", "hit") == [(10, "impact", 0), (10, "hit", 10)]
    assert (near.health, far.health, slug.gone) == (90, 100, True)


@in_both_spaces
def test_fly_stops_at_a_wall(arena):
    world = arena(wall=True)
    post = world.spawn(POST, 400, Y)
    world.spawn(SLUG, 105, Y)
    [(tick, impact)] = run(world, 40)
    assert (tick, impact.name, impact.other, post.health) == (22, "impact", None, 100)
    assert impact.x == (WALL if arena is on_grid else WALL - 1)


@in_both_spaces
def test_a_blast_falls_evenly_to_nothing_at_its_reach_and_no_wall_shelters(arena):
    world = arena(wall=True)
    posts = world.spawn_many(POST, [250, 200, 400, 500], Y)
    bomb = world.spawn(kind("bomb", {"move": "blast", "damage": 80, "reach": 200}), 300, Y)
    assert told(run(world, 5), "explode") == [(1, "explode", 80)]
    assert (posts.health.tolist(), bomb.gone) == ([40, 60, 60, 100], True)


def test_a_blast_makes_a_crater_only_in_a_terrain():
    bomb = kind("bomb", {"move": "blast", "crater": 60}, radius=0, height=1)
    side, above = on_terrain(), on_grid(wall=True)
    for world in (side, above):
        world.spawn(bomb, WALL - 1, Y)
        world.step()
    assert side.space.ray((WALL - 1, 0), (WALL - 1, 399)) == (WALL - 1, Y + 31)
    assert above.is_shut(WALL // 16, Y // 16)


def test_on_a_grid_a_blast_knocks_a_walker_into_a_slide_that_dies_down():
    world = on_grid()
    post = world.spawn(POST, 200, Y)
    world.spawn(kind("bomb", {"move": "blast", "reach": 200, "knock": 1000}), 100, Y)
    speeds = [(world.step(), post.velocity[0])[1] for _ in range(60)]
    assert speeds[:4] == pytest.approx([0, 500, 420, 352.8], abs=0.01)
    assert (speeds[-1], post.x, post.y) == (0, pytest.approx(262.5, abs=0.15), Y)


def test_on_a_grid_shards_fan_round_the_heading_of_the_blast():
    world = on_grid()
    world.spawn(
        kind("bomb", {"move": "blast", "shard": "slug", "shards": 6, "shard_spread": 60}, SLUG), 99, Y, 90
    )
    world.step()
    assert (world.actors("slug").heading // 10).tolist() == [6, 7, 8, 9, 10, 11]


@in_both_spaces
@pytest.mark.parametrize(("automatic", "shots"), [(False, [26]), (True, [1, 11, 21])])
def test_steer_fires_on_release_or_while_the_button_is_down(arena, automatic, shots):
    world = arena()
    keys = {"move": "steer", "automatic": automatic, "reload": "200ms", **GUN}
    hero, post = world.spawn(kind("hero", keys, SLUG), 100, Y), world.spawn(POST, 200, Y)
    hero.control(fire=True)
    events = run(world, 25)
    hero.control()
    events += run(world, 25)
    assert (ticks_of(events, "shot"), ticks_of(events, "hit", post)) == (shots, [tick + 9 for tick in shots])


@in_both_spaces
def test_steer_walks_and_fires_the_way_that_it_went(arena):
    world = arena()
    hero = world.spawn(kind("hero", {"move": "steer", "acceleration": 1e6, **GUN}, SLUG, speed=250), 300, Y)
    hero.control(move=(-1, 0))
    run(world, 10)
    tap_fire(hero)
    [fired] = world.step().named("shot")
    assert (hero.x, hero.y, fired.other.x, fired.other.heading) == (250, Y, 240, 180)


@in_both_spaces
def test_man_gun_seats_its_gunner_fires_for_him_and_lets_him_go(arena):
    world = arena()
    keys = {"move": "man_gun", "passable": True, "seat": [-20, 0, 0], **GUN}
    gun = world.spawn(kind("gun", keys, SLUG, targets="hero"), 100, Y)
    nimble = kind("hero", {"move": "steer", "acceleration": 1e6}, speed=250)
    hero, post = world.spawn(nimble, 40, Y), world.spawn(POST, 200, Y)
    assert ticks_of(run(world, 2), "mount", gun) == [1]
    assert (hero.x, hero.y) == (80, Y)
    tap_fire(hero)
    assert told(run(world, 10), "shot", "hit") == [(3, "shot", 0), (12, "hit", 10)]
    assert post.target == hero
    hero.control(use=True)
    hero.control(move=(-1, 0))
    assert ticks_of(run(world, 4), "dismount", gun) == [13]
    assert (hero.x, hero.y) == (60, Y)


@in_both_spaces
def test_a_tilted_gun_fires_upward(arena):
    world = arena()
    world.spawn(kind("gun", {"move": "man_gun", "aim_speed": 500, **GUN}, SLUG, targets="hero"), 100, Y)
    hero = world.spawn(kind("hero", {"move": "steer"}), 40, Y)
    run(world, 2)
    hero.control(tilt=1)
    run(world, 5)
    tap_fire(hero)
    [fired] = world.step().named("shot")
    x, height = fired.other.x, fired.other.z - fired.other.y
    run(world, 10)
    assert (fired.other.x - x, fired.other.z - fired.other.y - height) == pytest.approx((86.6, 50), abs=0.01)


@in_both_spaces
@pytest.mark.parametrize(("second", "damage"), [(False, 10), (True, 25)])
def test_a_drills_weapon_hits_at_once_on_its_stage(arena, second, damage):
    world = arena()
    marks = kind("flash", {"passable": True}), kind("dust", {"passable": True})
    weapon = {"muzzle": [10, 0, CHEST], "shot": "flash", "impact": "dust"}
    world.spawn(rifleman("man", *marks, state={"second_weapon": second}, weapon=weapon, team="red"), 100, Y)
    world.spawn(POST, 300, Y)
    events = run(world, 20)
    assert told(events, "shot", "hit") == [
        (3, "shot", 0),
        (3, "hit", damage),
        (15, "shot", 0),
        (15, "hit", damage),
    ]
    flash, dust = world.actors("flash")[0], world.actors("dust")[0]
    assert (flash.x, flash.y - flash.z) == (110, Y - CHEST)
    assert (dust.x, dust.y - dust.z) == (300, pytest.approx(Y - CHEST, abs=0.5))


@pytest.mark.parametrize("move", ["roam", "tumble", "dig", "drift"])
def test_a_move_of_the_other_space_is_refused_even_in_what_a_kind_spawns(move):
    world, stranger = on_grid(), kind("stranger", then={"move": move})
    before = world.hash()
    for given in (stranger, kind("maker", {"spawn": "stranger"}, stranger)):
        assert f"'stranger' has the move '{move}' in its state 'b'" in refusal(world.spawn, given, 100, Y)
    assert world.hash() == before


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"states": {"run": {"move": "run_to", "land": "rock"}}}, "only land and water"),
        ({"drill": {"jump_jet": True, "actions": {"Ready": {"count": 1}}}}, "jump jet"),
    ],
)
def test_a_terrain_refuses_other_lands_and_jump_jets(keys, words):
    assert words in refusal(on_terrain().spawn, kind("man", **keys), 100, Y)


@in_both_spaces
def test_a_body_that_becomes_solid_is_put_clear(arena):
    world = arena(wall=True)
    shot = {"move": "fly", "when": [{"impact": True, "go": "b"}]}
    egg = world.spawn(kind("egg", shot, then={"move": "steer"}, speed=500), WALL - 25, Y)
    run(world, 3)
    assert egg.state == "b"
    assert (egg.x, egg.y) == ((WALL - 8, Y) if arena is on_grid else (pytest.approx(WALL - 0.5, abs=0.1), -1))
