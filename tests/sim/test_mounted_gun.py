import pytest
from support import field, run, ticks_of, world_of

import tickfolk as tf

DUMMY = tf.make_kind("dummy", {"health": 1000, "states": {"a": {}}})


def manned(world=None, at=(300, 300)):
    world = world or field()
    gun, player = world.spawn("turret", *at), world.spawn("player", at[0] - 50, at[1])
    run(world, 2)
    return world, gun, player


def fire(player):
    player.control(fire=True)
    player.control()


def test_a_player_within_100_is_seated_wherever_the_gun_stands_and_keeps_his_health():
    world = field()
    gun, player = world.spawn("turret", 700, 500, heading=90), world.spawn("player", 500, 500)
    player.hurt(30)
    player.velocity = (60, 0)
    assert ticks_of(run(world, 120), "mount", gun) == [101]
    assert (player.x, player.y, player.heading, player.action, player.health) == (700, 483, 90, "sit", 70)


def test_nobody_is_seated_through_a_wall():
    world = world_of(["..#.."])
    world.spawn("turret", 112, 16)
    world.spawn("player", 48, 16)
    assert run(world, 5) == []


def test_keys_held_on_sitting_down_do_nothing_until_all_are_released():
    world = field()
    gun, player = world.spawn("turret", 300, 300), world.spawn("player", 250, 300)
    world.step()
    player.control((0, 1), turn=1, fire=True)
    run(world, 30)
    player.control(turn=1)
    assert ticks_of(run(world, 30), "shot") == []
    assert (gun.heading, player.x, player.y) == (0, 283, 300)
    player.control()
    world.step()
    player.control(turn=1)
    run(world, 30)
    assert gun.heading == pytest.approx(16, abs=0.001)


@pytest.mark.parametrize(("way", "pan", "tilt"), [(1, 30, 30), (-1, 330, -10)])
def test_fault_13_aim_stops_exactly_at_its_limits_also_while_fire_is_held(way, pan, tilt):
    world, gun, player = manned()
    player.control(turn=way, tilt=way, fire=True)
    assert ticks_of(run(world, 100), "shot") == []
    assert (gun.heading, gun.tilt, player.heading) == (pan, tilt, pan)


def test_the_mouse_aims_at_the_same_speed():
    world, gun, player = manned()
    player.control(aim=20)
    assert [round(gun.heading) for _ in range(3) if run(world, 15) == []] == [8, 16, 20]


def test_each_press_fires_one_rocket_from_the_muzzle():
    world, gun, player = manned()
    fire(player)
    (shot,) = world.step()
    rocket = shot.other
    assert (shot.actor, rocket.kind, rocket.x, rocket.y, rocket.z) == (gun, "rocket", 321, 300, 10)
    world.step()
    assert rocket.velocity[0] == pytest.approx(1600, abs=0.01)
    fire(player)
    assert len(ticks_of(run(world, 60), "shot")) == 1


def test_fault_11_a_rocket_does_150_once_a_tick_after_impact_with_no_splash_and_then_explodes():
    world, _, player = manned()
    victim, bystander = world.spawn_many(DUMMY, [600, 600], [300, 320])
    fire(player)
    events = [(tick, e.name) for tick, e in run(world, 13) if e.name != "strike"]
    assert events == [(3, "shot"), (14, "impact"), (15, "hit"), (15, "explode")]
    assert (victim.health, bystander.health, world.actors("rocket")[0].action) == (850, 1000, "none")
    run(world, 2)
    assert world.actors().kind.tolist()[-2:] == ["dummy", "explosion"]
    assert not len(world.actors("rocket"))
    run(world, 24)
    assert (victim.health, len(world.actors("explosion"))) == (850, 0)


@pytest.mark.parametrize(
    ("tilt_ticks", "x", "health"), [(-60, 121 + 56.7, 1000), (0, 288, 850), (15, 384, 1000), (60, 960, 1000)]
)
def test_tilt_sets_the_range_and_what_is_cleared(tilt_ticks, x, health):
    world, _, player = manned(world_of(["." * 12 + "#" + "." * 17]), (100, 16))
    dummy = world.spawn(DUMMY, 300, 16)
    player.control(tilt=1 if tilt_ticks > 0 else -1)
    run(world, abs(tilt_ticks))
    fire(player)
    (impact,) = [e for _, e in run(world, 60) if e.name == "impact"]
    assert (impact.x, dummy.health) == (pytest.approx(x, abs=0.1), health)


def test_dismounting_zeroes_the_gunners_aim_and_the_gun_rearms_only_after_200():
    world, gun, player = manned()
    player.control(turn=1, tilt=1)
    run(world, 20)
    player.control(use=True)
    assert ticks_of(run(world, 1), "dismount") == [23]
    assert (player.heading, player.tilt) == (0, 0)
    assert (gun.heading, gun.tilt) == pytest.approx((20 * 32 / 60,) * 2, abs=0.01)
    for away, seated in ((199, False), (200, True)):
        player.place(300 - away, 300)
        world.step()
        player.place(290, 300)
        assert bool(ticks_of(run(world, 2), "mount")) == seated


def test_fault_13_a_death_in_the_seat_frees_the_gun_for_the_next():
    world, gun, player = manned()
    second = world.spawn("player", 300, 350)
    assert run(world, 5) == []
    player.hurt(100)
    assert [(e.name, e.other) for _, e in run(world, 5) if e.actor == gun] == [
        ("dismount", None),
        ("mount", second),
    ]
    assert player.action == "death"


def test_the_gunner_walks_again_when_the_gun_is_removed():
    world, gun, player = manned()
    gun.remove()
    player.control((1, 0))
    run(world, 3)
    assert (player.action, player.velocity) == ("walk", (240, 0))


@pytest.mark.parametrize(
    "reset", [lambda gun: setattr(gun, "state", "ready"), lambda gun: setattr(gun, "target", None)]
)
def test_a_gun_that_is_reset_does_not_trap_its_gunner(reset):
    world, gun, player = manned()
    reset(gun)
    run(world, 3)
    player.control(use=True)
    run(world, 2)
    assert player.action == "idle"


def test_a_free_gun_passes_over_a_nearer_player_who_sits_at_another():
    world, _, _ = manned()
    second_gun, second = world.spawn("turret", 300, 360), world.spawn("player", 390, 380)
    assert [(e.name, e.actor, e.other) for _, e in run(world, 1)] == [("mount", second_gun, second)]


@pytest.mark.parametrize("heading", [0, 90])
def test_leaving_a_gun_resets_the_gunner_and_leaves_the_gun_aimed(heading):
    world = field()
    player, gun = world.spawn("player", 220, 160), world.spawn("turret", 300, 160, heading)
    run(world, 3)
    player.control(turn=1)
    run(world, 120)
    player.control(use=True)
    world.step()
    assert (player.heading, gun.heading) == (heading, heading + 30)


def test_a_gun_that_changes_state_says_that_it_lost_its_gunner():
    world, gun, player = manned()
    gun.state = gun.state
    assert [(e.name, e.other) for _, e in run(world, 3)] == [("dismount", player), ("mount", player)]


def test_a_gun_seats_no_other_gun():
    world = field()
    gun = tf.make_kind("gun", {"states": {"a": {"move": "man_gun", "shot": "rocket"}}})
    red, _ = world.spawn(gun, 100, 100, team="red"), world.spawn(gun, 130, 100, team="blue")
    crew = world.spawn("player", 40, 100, team="blue")
    assert [(e.name, e.actor, e.other) for _, e in run(world, 3)] == [("mount", red, crew)]
