"""Rules with `do`, and each verb, on both spaces. At 50 Hz a tick is 20 ms."""

import pytest
from sim.arenas import POST, SLUG, WALL, Y, in_both_spaces, kind, on_grid, on_terrain, told
from support import refusal, run, ticks_of

import tickfolk as tf

HERO = kind("hero", team="red", keep_apart=False, vars={"gold": 0})
MOTE = kind("mote", {"passable": True}, vars={"n": 0})


def doer(*rules, kinds=(), **keys):
    return kind("doer", {"when": list(rules)}, *kinds, **{"team": "red", "keep_apart": False, **keys})


@in_both_spaces
def test_a_rule_without_go_leaves_the_state_and_the_target_and_later_rules_are_tried(arena):
    world = arena()
    zap = {"near": "enemy", "if": "target.health > 98", "do": [{"to": "target", "hurt": 1}]}
    actor = world.spawn(
        doer(zap, {"after": "100ms", "do": [{"event": "off"}], "go": "b"}, {"do": [{"event": "on"}]}), 100, Y
    )
    post = world.spawn(POST, 200, Y)
    events = run(world, 8)
    assert (post.health, actor.target, actor.state) == (98, None, "b")
    assert (ticks_of(events, "on"), ticks_of(events, "off")) == ([1, 2, 3, 4], [5])


def test_a_cooldown_is_ready_at_first_outlasts_states_and_is_scaled():
    world = on_grid()
    ring = {"cooldown": "200ms", "do": [{"event": "ring"}]}
    flipping = kind("bell", {"when": [ring, {"go": "b"}]}, then={"when": [ring, {"go": "a"}]})
    bell = world.spawn(flipping, 100, Y)
    assert ticks_of(run(world, 30), "ring") == [1, 11, 21]
    bell.cooldown_scale = 0.5
    assert ticks_of(run(world, 11), "ring") == [31, 36, 41]


def test_cooldown_scale_shortens_a_reload():
    world = on_grid()
    gun = world.spawn(
        kind("gun", {"move": "shoot", "shot": "slug", "reload": "200ms"}, SLUG, team="red"), 100, Y
    )
    world.spawn(POST, 300, Y)
    gun.cooldown_scale = 0.5
    assert ticks_of(run(world, 12), "shot") == [1, 6, 11]


def test_a_weighted_go_draws_by_the_weights():
    world = on_grid()
    states = {"a": {"when": [{"go": {"b": 3, "never": 0, "c": 1}}]}, "b": {}, "c": {}, "never": {}}
    crowd = world.spawn_many(tf.make_kind("k", {"states": states, "keep_apart": False}), [100] * 2000, Y)
    world.step()
    assert set(crowd.state) == {"b", "c"} and 0.72 < (crowd.state == "b").mean() < 0.78


def test_do_exit_and_enter_come_in_that_order_however_the_state_changes():
    world = on_grid()
    first = {"enter": [{"event": "in a"}], "exit": [{"event": "out a", "amount": "time"}]}
    first["when"] = [{"after": "100ms", "do": [{"event": "do"}], "go": "b"}]
    actor = world.spawn(
        kind("k", first, then={"enter": [{"event": "in b"}], "exit": [{"event": "out b"}]}), 100, Y
    )
    events = run(world, 5)
    actor.state = "a"
    actor.health = 0
    names = [event.name for _, event in events + run(world, 1)]
    assert names == ["in a", "do", "out a", "in b", "out b", "in a", "hit", "die", "out a"]
    assert told(events, "out a") == [(5, "out a", pytest.approx(0.1, abs=1e-4))]


@in_both_spaces
def test_two_who_strike_at_once_both_land_their_blows(arena):
    world = arena()
    duellist = doer({"near": "enemy", "do": [{"to": "target", "hurt": 100}]})
    pair = [world.spawn(duellist, x, Y, team=team) for x, team in ((100, "red"), (130, "blue"))]
    assert [(e.actor, e.other) for e in world.step().named("die")] == [(pair[1], pair[0]), (pair[0], pair[1])]


def test_effects_go_in_order_of_id_and_each_sees_those_before():
    world = on_grid()
    spare = world.spawn(POST, 300, Y)
    hero = world.spawn(HERO, 100, Y)
    safe = {"to": "target", "status": "safe", "for": "100ms", "harm_scale": 0}
    biter = doer(
        {"touched": "hero", "do": [{"to": "target", "hurt": 10}, safe | {"if": 'not other.has("safe")'}]}
    )
    first = world.spawn(biter, 105, Y)
    spare.remove()
    world.spawn(biter, 95, Y)  # a higher id, in a lower slot
    hits = [(tick, event.other) for tick, event in run(world, 8) if event.name == "hit"]
    assert hits == [(1, first), (7, first)] and hero.health == 80


def test_the_killer_is_the_target_of_a_death():
    world = on_grid()
    hero = world.spawn(HERO, 100, Y)
    world.spawn(
        kind("prey", then={"enter": [{"to": "target", "add": {"gold": 5}}]}, death="b", health=10), 200, Y
    )
    world.spawn(SLUG, 120, Y, owner=hero)
    run(world, 20)
    assert hero.vars["gold"] == 5


def test_damage_is_multiplied_by_dealer_victim_and_cause():
    world = on_grid()
    hero, troll = (
        world.spawn(HERO, 100, Y),
        world.spawn(kind("troll", harm={"fire": 2, "shot": 0.5}, health=1000), 200, Y),
    )
    hero.damage_scale, troll.harm_scale, hero.target = 3, 0.5, troll
    hero.do({"to": "target", "hurt": 10, "cause": "fire"}, {"to": "target", "hurt": 10})
    troll.hurt(10, by=hero, cause="fire")
    hero.do({"spawn": SLUG})
    assert [amount for _, _, amount in told(run(world, 20), "hit")] == [30, 15, 30, 7.5]
    troll.harm_scale = 0
    troll.health = 0
    assert troll.gone


def test_set_add_and_heal_keep_numbers_in_range():
    hero = on_grid().spawn(HERO, 100, Y)
    hero.do(
        {"hurt": 30}, {"heal": 500}, {"set": {"gold": "health"}}, {"add": {"heading": -30, "speed_scale": -4}}
    )
    assert (hero.vars["gold"], hero.heading, hero.speed_scale) == (100, 330, 0)
    hero.do({"set": {"max_health": 40}}, {"add": {"max_health": 20}})
    assert (hero.health, hero.max_health) == (40, 60)
    hero.do({"hurt": 50}, {"heal": 15})
    assert hero.health == 5
    hero.do({"hurt": 500}, {"heal": 50})
    assert hero.gone


@in_both_spaces
@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, [90, 90, 90, 90, 100]),
        ({"cone": 90}, [90, 100, 90, 90, 100]),
        ({"in_sight": True}, [90, 90, 100, 100, 100]),
        ({"most": 1}, [90, 100, 100, 100, 100]),
        ({"most": 1, "if": "other.x < 280"}, [100, 90, 100, 100, 100]),
        ({"chance": 0}, [100] * 5),
        ({"falloff": True}, [91, 95, 97, 100, 100]),
    ],
    ids=str,
)
def test_an_area_reaches_the_edges_of_bodies(arena, keys, expected):
    world = arena(wall=True)
    hero, friend = world.spawn_many(HERO, [280, 270], Y)
    posts = world.spawn_many(POST, [298, 222, 358, 388, 390], Y)
    hero.do({"to": "enemy", "within": 100, "hurt": 10} | keys)
    assert list(posts.health) == pytest.approx(expected, abs=0.06)
    assert hero.health == friend.health == 100


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ("enemy", {"post"}),
        ("ally", {"hero"}),
        ("anyone", {"hero", "post", "stray"}),
        (["stray", "blue"], {"stray", "post"}),
        (["slug", "mote"], {"slug", "mote"}),
    ],
)
def test_who_leaves_out_shots_and_effects_unless_it_names_them(who, expected):
    world = on_grid()
    hero = world.spawn(HERO, 100, Y)
    for other, keys in (
        (HERO, {}),
        (POST, {}),
        (kind("stray"), {}),
        (SLUG, {"team": "green"}),
        (MOTE, {"owner": hero}),
    ):
        world.spawn(other, 150, Y, **keys)
    hero.do({"to": who, "within": 100, "event": "reached"})
    reached = world.step().named("reached")
    assert {event.kind for event in reached} == expected and {event.other for event in reached} == {hero}


def test_a_team_called_ally_keeps_that_word():
    world = on_grid()
    seeker = world.spawn(doer({"near": "ally", "go": "b"}), 100, Y)
    world.spawn(HERO, 120, Y)
    named = world.spawn(HERO, 300, Y, team="ally")
    world.step()
    assert seeker.target == named


def test_the_world_takes_numbers_signals_and_events():
    world = on_grid()
    listeners = world.spawn_many(doer({"signal": "dawn", "go": "b"}), [100, 200], Y)
    listeners.do({"to": "world", "add": {"score": "x"}}, {"to": "world", "signal": "dawn"})
    world.step()
    assert dict(world.vars) == {"score": 300} and list(listeners.state) == ["b", "b"]
    assert "Did you mean 'score'?" in refusal(world.vars.__getitem__, "scor")


@in_both_spaces
@pytest.mark.parametrize("move", ["wait", "steer"])
def test_a_knock_dies_down_and_leaves_heading_and_state_and_a_wall_stops_it(arena, move):
    world = arena(wall=True)
    free, pinned = world.spawn_many(kind("dummy", {"move": move}, team="blue", speed=0), [150, 300], Y, 90)
    world.spawn(HERO, 180, Y).do({"to": "enemy", "within": 200, "knock": 200})
    run(world, 100)
    rest = free.x
    run(world, 5)
    assert 60 < free.x == rest < 130 and 280 < pinned.x <= WALL - 8
    assert (free.heading, free.state, free.y) == (90, "a", Y)


def test_one_who_is_knocked_goes_on_with_his_orders():
    world = on_grid()
    hero = world.spawn(HERO, 100, Y)
    hero.go_to(160, Y)
    hero.knock(0, 400)
    run(world, 10)
    assert hero.y > Y + 30
    assert ticks_of(run(world, 100), "arrive") and (hero.x, hero.y) == pytest.approx((160, Y), abs=0.2)


def test_carve_takes_a_disc_of_that_radius():
    world = on_terrain()
    world.spawn(kind("drill", {"passable": True}, radius=0, height=1), 400, 300).do({"carve": 20})
    assert list(world.space.solid[300, [378, 381, 419, 422]]) == [True, False, False, True]
    on_grid().spawn(HERO, 100, Y).do({"carve": 20})


@in_both_spaces
@pytest.mark.parametrize(
    ("keys", "headings"),
    [
        ({}, [10]),
        ({"count": 3, "spread": 30}, [355, 10, 25]),
        ({"count": 4, "spread": 360, "aim": 0}, [0, 90, 180, 270]),
        ({"count": "1 + 1.9", "spread": 20, "aim": "target"}, [170, 190]),
        ({"spread": 90, "aim": "heading * 2"}, [20]),
        ({"count": "-3"}, []),
    ],
    ids=str,
)
def test_spawns_fan_out_evenly(arena, keys, headings):
    world = arena()
    hero = world.spawn(HERO, 200, Y, 10)
    hero.target = world.spawn(POST, 100, Y)
    hero.do({"spawn": MOTE} | keys)
    assert list(world.actors("mote").heading) == headings


@in_both_spaces
def test_a_spawn_has_the_team_the_owner_and_the_damage_scale_of_its_doer(arena):
    world = arena()
    hero = world.spawn(HERO, 200, Y)
    hero.damage_scale = 2
    hero.do({"spawn": POST, "distance": 50, "vars": {"n": "x", "max_health": 300}})
    (child,) = world.actors("post")
    assert (child.x, child.team, child.owner, child.damage_scale) == (250, "red", hero, 2)
    assert (child.vars["n"], child.health) == (200, 300)
    child.do({"spawn": MOTE}, {"spawn": MOTE, "owned": False, "team": "green"}, {"spawn": SLUG})
    assert (world.actors("mote").owner, list(world.actors("mote").team)) == ([hero, None], ["red", "green"])
    run(world, 3)
    assert child.health == 300  # his shot is the hero's, but passes out of him


@in_both_spaces
def test_a_shot_with_lead_meets_a_runner_at_the_speed_that_it_was_given(arena):
    world = arena()
    hero = world.spawn(HERO, 400, 50)
    hero.target = runner = world.spawn(kind("runner", {"move": "dash"}, speed=100), 300, Y)
    run(world, 2)
    hero.do({"spawn": SLUG, "aim": "target", "speed": 200}, {"spawn": SLUG, "aim": "lead", "speed": 200})
    run(world, 60)
    assert runner.health == 90


def test_at_a_distance_a_shot_stays_before_a_wall_and_a_body_goes_as_far_as_it_fits():
    world = on_grid(wall=True)
    hero = world.spawn(HERO, 280, Y)
    hero.do(
        {"spawn": SLUG, "distance": 100},
        {"spawn": POST, "distance": 100},
        {"spawn": POST, "distance": 900, "aim": 180},
    )
    assert world.actors("slug").x[0] == pytest.approx(WALL, abs=0.1)
    assert list(world.actors("post").x) == [380, pytest.approx(20, abs=12)]


def test_kinds_can_spawn_themselves_and_each_other(tmp_path):
    for name, other in (("hen", "egg"), ("egg", "hen")):
        rule = f'{{ after = "100ms", do = [{{ spawn = "{other}", count = 2 }}], remove = true }}'
        (tmp_path / f"{name}.kind.toml").write_text(f"[states.a]\nwhen = [{rule}]\n")
    world = on_grid()
    world.spawn(tmp_path / "hen.kind.toml", 100, Y)
    run(world, 7)
    world.save(tmp_path / "farm.save")
    world = tf.World.load(tmp_path / "farm.save")
    run(world, 3)
    assert list(world.actors().kind) == ["hen"] * 4


@pytest.mark.parametrize(("count", "words"), [(1, "64 times over"), (50, "over 100,000 actors")])
def test_a_loop_of_spawns_is_stopped_and_named_and_the_world_goes_on(count, words):
    world = on_grid()
    weed = kind("weed", {"enter": [{"spawn": "weed", "count": count}], "passable": True})
    recording = world.record()
    world.spawn(
        doer({"after": "20ms", "do": [{"event": "sown"}, {"spawn": "weed"}], "go": "b"}, kinds=[weed]), 100, Y
    )
    message = refusal(world.step)
    assert words in message and "'weed'" in message
    world.actors("weed").remove()
    assert [event.name for event in world.step()] == ["sown"]
    assert recording.verify() is None


def test_a_long_chain_of_deaths_goes_off_in_one_tick():
    world = on_grid()
    barrel = kind(
        "barrel", {"exit": [{"to": "anyone", "within": 4, "hurt": 100}]}, radius=2, keep_apart=False
    )
    world.spawn_many(barrel, range(10, 910, 5), Y)[0].hurt(100)
    assert len(world.actors()) == 0


def test_one_whom_its_own_enter_kills_is_gone_at_once():
    assert on_grid().spawn(kind("mayfly", {"enter": [{"hurt": 100}]}), 100, Y).gone


@in_both_spaces
def test_inside_holds_in_any_shape_of_the_zone(arena):
    world = arena()
    world.zones["goal"] = [(100, 0, 50, 400), [(300, 0), (400, 400), (200, 400)]]
    xs = [99, 100, 149, 150, 240, 260, 340, 360]
    crowd = world.spawn_many(
        doer({"inside": "goal", "go": "b"}, {"inside": "nowhere", "remove": True}), xs, Y
    )
    start = world.snapshot()
    world.step()
    assert list(crowd.x[crowd.state == "b"]) == [100, 149, 260, 340]
    del world.zones["goal"]
    world.restore(start)
    assert world.zones["goal"][1] == [(300, 0), (400, 400), (200, 400)]
    assert "three or more points" in refusal(world.zones.__setitem__, "bad", [(0, 0), (1, 1)])


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ({}, "exactly one of"),
        ({"hurt": 1, "knock": 1}, "hurt and knock in tables of their own"),
        ({"hurt": 1, "count": 2}, "goes with `spawn`"),
        ({"hurt": 1, "to": "enemy"}, "Add `within`"),
        ({"hurt": 1, "within": 5}, 'to = "enemy"'),
        ({"hurt": 1, "to": "world"}, "The world takes only"),
        ({"damage": 1}, "Did you mean 'hurt'?"),
        ({"hurt": 1, "cooldown": "1s"}, "belongs to a rule"),
        ({"status": "s", "speed": 0.5}, "Did you mean 'speed_scale'?"),
        ({"hurt": 1, "to": "taget"}, "Did you mean 'target'?"),
        ({"hurt": 1, "to": ["self", "ally"], "within": 5}, "an effect of its own"),
        ({"add": {"world.gold": 1}}, 'add `to = "world"`'),
        ({"spawn": "k", "aim": "enemy"}, '"target", "lead", or degrees'),
        ({"hurt": -1}, "a number from 0"),
        ({"status": "s", "do": [{"hurt": 1}]}, "Give both"),
        ({"set": {"x": 1}}, "can only be read"),
        ({"add": {"glod": 1}}, "Did you mean 'gold'?"),
        ({"spawn": "nobody"}, "no stock kind 'nobody'"),
    ],
    ids=str,
)
def test_a_wrong_effect_is_refused(effect, words):
    assert words in refusal(kind, "k", {"enter": [effect]}, vars={"gold": 0})


@pytest.mark.parametrize(
    ("condition", "change"),
    [
        ("n == 1", lambda actor: actor.vars.__setitem__("n", 1)),
        ("n == 1", lambda actor: actor.do({"add": {"n": 1}})),
        ("health < 50", lambda actor: actor.hurt(1)),
        ("health > 50", lambda actor: actor.do({"heal": 1})),
        ("health > 50", lambda actor: setattr(actor, "health", 60)),
        ("max_health > 100", lambda actor: setattr(actor, "max_health", 101)),
        ("speed_scale < 0.5", lambda actor: actor.do({"status": "slow", "speed_scale": 0.1})),
        ('not has("long")', lambda actor: actor.do({"cure": "long"})),
        ('not has("short")', lambda actor: None),
        ("heading == 90", lambda actor: setattr(actor, "heading", 90)),
    ],
)
def test_a_rule_that_sleeps_on_its_own_numbers_wakes_when_one_changes(condition, change):
    world = on_grid()
    actor = world.spawn(
        doer({"if": condition, "cooldown": "40ms", "do": [{"event": "woke"}]}, vars={"n": 0}), 100, Y
    )
    actor.do({"hurt": 50}, {"status": "long"}, {"status": "short", "for": "100ms"})
    assert ticks_of(run(world, 5), "woke") == []
    change(actor)
    assert ticks_of(run(world, 5), "woke") == [6, 8, 10]


@pytest.mark.parametrize("kill", [lambda mob: mob.hurt(100), lambda mob: setattr(mob, "health", 0)])
def test_with_no_killer_a_death_has_no_target(kill):
    world = on_grid()
    loot = [{"to": "target", "add": {"gold": 5}}, {"event": "seen", "amount": "target.health"}]
    mob = world.spawn(kind("mob", then={"enter": loot}, death="b"), 200, Y)
    mob.target = bystander = world.spawn(HERO, 100, Y)
    kill(mob)
    assert bystander.vars["gold"] == 0 and told(run(world, 1), "seen") == [(1, "seen", 0)]


def test_in_a_rule_with_hit_the_target_is_the_attacker():
    world = on_grid()
    thorn = world.spawn(
        doer({"hit": True, "if": "target.x > 0", "do": [{"to": "target", "hurt": 3}]}), 100, Y
    )
    first, second = world.spawn_many(POST, [200, 300], Y)
    for attacker in (first, second, second, None):
        thorn.hurt(1, by=attacker)
        world.step()
    assert (first.health, second.health, thorn.target) == (97, 94, first)


@pytest.mark.parametrize("drill", [None, {"actions": {"Ready": {"count": 1}}}])
def test_setting_the_health_of_a_corpse_revives_it(drill):
    world = on_grid()
    rise = {"after": "100ms", "do": [{"heal": 50}, {"set": {"health": 10}}], "go": "a"}
    zombie = world.spawn(kind("zombie", then={"when": [rise]}, death="b", drill=drill), 100, Y)
    for _ in range(2):
        zombie.hurt(100)
        assert not zombie.alive
        run(world, 6)
        assert (list(world.near(100, Y, 5)), zombie.health, zombie.state) == ([zombie], 10, "a")


def test_a_loop_of_deaths_and_revivals_is_stopped():
    phoenix = kind("phoenix", then={"enter": [{"set": {"health": 1}}, {"hurt": 1}]}, death="b")
    actor = on_grid().spawn(phoenix, 100, Y)
    assert "'phoenix' in its state 'b' died and came back" in refusal(actor.hurt, 100) and not actor.alive


@in_both_spaces
def test_a_boomerang_homes_on_its_owner_and_is_caught(arena):
    world = arena()
    back = {
        "move": "fly",
        "hits": "enemy",
        "homing": 3000,
        "when": [{"touched": "owner", "do": [{"event": "caught"}], "remove": True}],
    }
    boomerang = kind(
        "rang",
        {"move": "fly", "when": [{"after": "400ms", "go": "b"}]},
        then=back,
        targets="owner",
        speed=300,
    )
    world.spawn_many(HERO, range(20, 90), Y)
    world.spawn(HERO, 600, Y)
    world.spawn(HERO, 400, Y).do({"spawn": boomerang})
    (caught,) = [event for _, event in run(world, 60) if event.name == "caught"]
    assert 400 < caught.x < 425


def test_on_a_terrain_a_body_at_a_distance_stops_short_of_a_cliff():
    world = on_terrain(wall=True)
    world.spawn(HERO, 280, Y).do({"spawn": POST, "distance": 48})
    assert (world.actors("post").x[0], world.actors("post").y[0]) == (304, Y)


def test_only_a_team_or_a_kind_takes_a_word_from_the_whos():
    hero, friend = on_grid().spawn_many(HERO, [100, 120], Y)
    friend.hurt(10, cause="ally")
    friend.action = "ally"
    hero.do({"to": "ally", "within": 99, "heal": 5})
    assert friend.health == 95


def test_adding_health_has_to_make_up_for_the_whole_blow_too():
    hero = on_grid().spawn(HERO, 100, Y)
    hero.do({"hurt": 5000}, {"add": {"health": 1}})
    assert hero.gone


def test_an_aimed_shot_tilts_to_one_on_higher_ground():
    grid = tf.Grid.from_text(["....^^"], legend={"^": {"height": 1}})
    world = tf.World(grid, tick_rate=50)
    hero = world.spawn(HERO, 16, 16)
    hero.target = post = world.spawn(POST, 170, 16)
    hero.do({"spawn": SLUG, "aim": "target"})
    run(world, 30)
    assert post.z > 0 and post.health == 90


def test_lead_knows_a_speed_that_is_an_expression():
    world = on_grid()
    hero = world.spawn(HERO, 400, 50, vars={"gold": 300})
    hero.target = runner = world.spawn(kind("runner", {"move": "dash"}, speed=100), 300, Y)
    run(world, 2)
    hero.do(
        {"spawn": kind("bolt", {"move": "fly", "damage": 1, "speed": "owner.gold"}, radius=0), "aim": "lead"}
    )
    run(world, 60)
    assert runner.health == 99


def test_a_knock_does_not_wait_out_a_state_that_ignores_it():
    world = on_grid()
    moon = world.spawn(kind("moon", then={"move": "orbit"}), 300, Y, owner=world.spawn(HERO, 100, Y))
    moon.knock(400, 0)
    for state in "ba":
        moon.state = state
        run(world, 5)
    assert moon.velocity == (0, 0)
