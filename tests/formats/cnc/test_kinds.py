"""A mod's soldiers and burning men, played."""

import pytest
from formats.cnc.cnc_files import mod, number_shown, numbered_shp
from support import real_file
from timelines import Parade, spans

import tickfolk as tf
from tickfolk import Controls
from tickfolk.formats import cnc
from tickfolk.tools.shows.launcher import open_show

GUN = "[Gun]\nDamage=10\nROF=20\nRange=4\nWarhead=Bang\n[Bang]\nInfDeath={}\n"
FLIGHT = {"Fly": "8,6,6", "Hover": "8,6,6", "FireFly": "164,6,6"}
FLAMEGUY = "[FLAMEGUY]\nIsFlamingGuy=yes\nRunningFrames=6\nRate=100\n"


def parade(folder, runs=None, **keys):
    return Parade(tf.load_kind(mod(folder, runs, **keys), "GI"))


def frames(p, looks, ticks):
    """The numbers drawn on the frames that show."""
    view, found = tf.View(tf.Scene(p.world, looks)), []
    for _ in range(ticks):
        view.advance(1 / 15)
        if not p.man.gone:
            found.append(number_shown(looks[p.man.kind], view.sprite(p.man).frame))
    return found


def test_counts_go_into_the_kind_and_starts_and_strides_into_the_look(tmp_path):
    usual, moved, longer = (
        tf.load_kind(mod(tmp_path / walk, {"Walk": walk}), "gi") for walk in ("8,6,6", "20,6,7", "8,7,7")
    )
    assert usual == moved != longer


def test_the_frames_that_he_walks_through_are_the_files(tmp_path):
    p = parade(tmp_path, rules="Speed=5")
    p.man.go_to(3000, 1000)
    assert frames(p, {"GI": tf.load(tmp_path, "GI")}, 21) == [44 + tick // 3 % 6 for tick in range(21)]
    assert (p.man.x, p.man.health) == (1000 + 21 * 12, 125)


def test_a_count_of_0_never_starts_so_he_never_lies_down(tmp_path):
    p = parade(tmp_path, {"Down": "260,0,2", "Walk": None})
    p.man.hurt(1, by=p.foe(2500, 0))
    assert p.actions(5) == [("Ready", 5)]
    p.man.go_to(1000, 2000)
    assert p.actions(5) == [("Ready", 5)]
    assert p.man.y > 1000


def test_he_turns_to_the_compass_point_when_a_run_ends_and_on_a_loop_every_tick(tmp_path):
    p = parade(tmp_path, {"Walk": "8,2,6,N"})
    p.man.play("Idle1")
    assert (p.actions(15), p.man.heading) == ([("Idle1", 15)], 0)
    assert (p.actions(1), p.man.heading) == ([("Ready", 1)], 180)
    p.man.go_to(3000, 1000)
    assert [p.stages(1) and p.man.heading for _ in range(9)] == [0] * 6 + [270] * 3


def test_the_present_action_is_not_restarted_even_by_force(tmp_path):
    p = parade(tmp_path)
    for stage in range(3):
        p.man.play("Idle2")
        assert p.stages(1) == [("Idle2", stage)]
    p.man.play("Somersault")
    assert p.stages(1) == [("Idle2", 3)]


@pytest.mark.parametrize(("crawls", "step"), [("yes", 8), ("no", 18)])
def test_crawls_sets_the_prone_speed(tmp_path, crawls, step):
    p = parade(tmp_path, art=f"Crawls={crawls}", rules="Speed=5")
    p.man.hurt(1, by=p.foe(2500, 0))
    p.stages(3)
    p.man.go_to(1200, 1000)
    assert (p.actions(10), p.man.x) == ([("Crawl", 10)], pytest.approx(1000 + 10 * step, abs=0.01))
    p.stages(20)
    assert p.man.x == 1200


def test_the_fearless_stay_up(tmp_path):
    p = parade(tmp_path, rules="Fearless=yes")
    p.man.hurt(1, by=p.foe(2500, 0))
    assert p.actions(5) == [("Ready", 5)]


@pytest.mark.parametrize(("key", "shots"), [(0, [1]), (6, [7]), (7, []), (-1, [])])
def test_the_shot_leaves_when_the_stage_equals_the_key(tmp_path, key, shots):
    p = parade(tmp_path, art=f"FireUp={key}", more_rules=GUN.format(1))
    p.foe(500, 0)
    assert (p.actions(15), p.ticks_of("shot")) == ([("FireUp", 6), ("Ready", 9)], shots)


def test_a_key_beyond_the_run_fires_in_a_later_action(tmp_path):
    p = parade(tmp_path, art="FireUp=7", more_rules=GUN.format(1))
    p.foe(500, 0)
    p.stages(10)
    p.man.play("Idle1")
    p.stages(10)
    assert p.ticks_of("shot") == [18]


def test_the_shot_is_marked_at_its_flh_and_prone_has_its_own_key(tmp_path):
    p = parade(tmp_path, art="FireUp=1\nFireProne=3\nPrimaryFireFLH=80,20,85", more_rules=GUN.format(1))
    p.man.hurt(1, by=p.foe(500, 0))
    assert p.actions(7) == [("Down", 2), ("Prone", 1), ("FireProne", 4)]
    [flash] = p.world.actors("spark")
    assert (p.ticks_of("shot"), flash.x, flash.y, flash.z) == ([7], 1080, 980, 85)


def test_a_jump_jet_flies_hovers_faces_his_target_and_lands(tmp_path):
    p = parade(tmp_path, FLIGHT, rules="JumpJet=yes\nSpeed=5\nJumpjetHeight=60", more_rules=GUN.format(1))
    for speed, action in ((145, "Fly"), (143, "Hover")):
        p.man.velocity = (speed, 0)
        assert p.actions(8) == [(action, 8)]
    foe = p.foe(0, -600)
    assert ("FireFly", 6) in p.actions(15)
    assert (p.man.z, 250 < p.man.heading < 270, foe.health) == (60, True, 990)
    foe.remove()
    p.man.release()
    assert (p.actions(7), p.man.z) == ([("Hover", 4), ("Ready", 3)], 0)


@pytest.mark.parametrize(
    ("inf_death", "rules", "action", "left"),
    [
        (0, "", None, []),
        (1, "", "Die1", ["BODY"]),
        (2, "", "Die2", ["BODY"]),
        (3, "", None, ["gibs"]),
        (4, "", None, ["FLAMEGUY"]),
        (5, "", None, ["electrocution"]),
        (7, "", None, []),
        (4, "Doggie=yes", "Die5", []),
        (1, "JumpJet=yes", None, ["gibs"]),
    ],
)
def test_death_by_inf_death(tmp_path, inf_death, rules, action, left):
    p = parade(
        tmp_path,
        {"Die5": "134,15,0"},
        rules=rules,
        more_art=FLAMEGUY,
        more_rules=GUN.format(inf_death) + "[AudioVisual]\nDeadBodies=BODY,ABSENT\n",
        files={"body.shp": numbered_shp(40), "flameguy.shp": numbered_shp(126)},
    )
    p.man.state, p.man.health = "hold", 10
    foe = p.foe(500, 0, tf.load_kind(tmp_path, "GI"))
    p.stages(1)
    foe.remove()
    assert p.actions(30) == ([(action, 15)] if action else [])
    assert [kind for kind in p.world.actors().kind if kind != "spark"] == left


def test_a_prone_cyborg_explodes(tmp_path):
    p = parade(tmp_path, rules="Cyborg=yes")
    p.man.hurt(1, by=p.foe(2500, 0))
    p.stages(1)
    p.man.hurt(500)
    assert (p.stages(1), len(p.world.actors("gibs"))) == ([], 1)


def test_struggle_is_drawn_from_the_webbed_art(tmp_path):
    more = {"more_rules": "[CombatDamage]\nWebbedInfantry=WEB\n", "files": {"web.shp": numbered_shp(12)}}
    look = tf.load(mod(tmp_path, {"Struggle": "0,6,0"}, **more), "GI")
    assert list(look.clips["Struggle"].frames(0)) == list(range(584, 590))


def test_yuris_revenge_deploys_fires_deployed_and_undeploys_to_walk(tmp_path):
    runs = dict.fromkeys(("Deploy", "Undeploy", "DeployedFire"), "8,3,0") | {"Deployed": "0,1,1"}
    p = parade(tmp_path, runs, md="md", more_rules=GUN.format(1))
    p.man.play("Deploy")
    assert p.actions(6) == [("Deploy", 3), ("Deployed", 3)]
    p.foe(500, 0)
    *waiting, fired, after = p.actions(12)  # he looks round once in 8 ticks
    assert (fired, {name for name, _ in (*waiting, after)}) == (("DeployedFire", 3), {"Deployed"})
    p.man.go_to(1000, 2000)
    assert (p.actions(3), p.man.y) == ([("Undeploy", 3)], 1000)
    assert p.actions(4)[-1][0] == "Walk"


def test_yuris_revenge_swims_treads_and_drowns(tmp_path):
    p = parade(tmp_path, dict.fromkeys(("Tread", "Swim", "WetDie1"), "8,4,0"), md="md")
    p.man.play("Tread")
    p.man.go_to(1060, 1000)
    assert p.actions(25) == [("Swim", 5), ("Tread", 20)]
    p.man.hurt(500)
    assert p.actions(10) == [("WetDie1", 4)]


def test_yuris_revenge_drops_by_parachute_and_falls_dead_from_the_air(tmp_path):
    runs = dict.fromkeys(("Paradrop", "AirDeathStart", "AirDeathFalling", "AirDeathFinish"), "8,2,0")
    p = parade(tmp_path, runs | FLIGHT, md="md", rules="Speed=25\nJumpJet=yes\nJumpjetHeight=640")
    p.man.play("Paradrop")
    assert p.actions(17) == [("Paradrop", 15), ("Ready", 2)]
    p.man.velocity = (15, 0)
    p.stages(10)
    p.man.hurt(500)
    assert p.actions(30) == [("AirDeathStart", 6), ("AirDeathFalling", 4), ("AirDeathFinish", 6)]


@pytest.mark.parametrize(("count", "action", "tick"), [(6, "SecondaryFire", 5), (0, "FireUp", 2)])
def test_the_second_weapon_has_its_own_run_if_that_can_start(tmp_path, count, action, tick):
    keys = {"art": "FireUp=1\nSecondaryFire=4", "rules": "Secondary=Gun", "more_rules": GUN.format(1)}
    p = parade(tmp_path, {"SecondaryFire": f"8,{count},6"}, md="md", **keys)
    p.man.state = "second"
    p.foe(500, 0)
    assert (p.actions(6), p.ticks_of("shot")) == ([(action, 6)], [tick])


@pytest.mark.parametrize(("end", "last"), [("", 62), ("End=52", 51)])
def test_a_mods_burning_man_skips_a_frame_and_ignores_his_rate(tmp_path, end, last):
    mod(tmp_path, more_art=FLAMEGUY + end, files={"flameguy.shp": numbered_shp(126)})
    p = Parade(tf.load_kind(tmp_path, "FLAMEGUY"))
    shown = frames(p, {"FLAMEGUY": tf.load(tmp_path, "FLAMEGUY")}, 250)
    running = shown.index(49)
    assert shown[running:] == list(range(49, last + 1))
    assert [frame % 6 for frame in shown[:running]] == [tick // 3 % 6 for tick in range(1, running + 1)]
    assert max(shown[:running]) < 48


@pytest.mark.parametrize(
    "keys",
    [
        {"runs": {"Walk": "8,-6,6", "Ready": None, "Die1": "0,2147483647,0"}},
        {"rules": "Speed=-3\nStrength=0\nJumpjetHeight=-1", "art": "PrimaryFireFLH=2147483647,-99999999,0"},
        {"more_rules": "[Gun]\nDamage=-50\nROF=-1\nRange=1e30\n[AudioVisual]\nIdleActionFrequency=9e9\n"},
        {"art": "Sequence=Absent"},
        {"more_art": "[FLAMEGUY]\nIsFlamingGuy=yes\n", "files": {"flameguy.shp": numbered_shp(2)}},
    ],
)
def test_what_breaks_the_game_still_plays(tmp_path, keys):
    p = parade(tmp_path, **keys)
    p.man.hurt(0.5, by=p.foe(500, 0))
    p.man.go_to(1100, 1000)
    assert len(p.stages(60)) == 60
    p.man.hurt(500, cause="burn")
    assert (p.stages(1), len(p.world.actors("burning_man"))) == ([], 1)


def test_a_wrong_name_is_refused_with_the_right_one(tmp_path):
    with pytest.raises(tf.TickfolkError, match=r"no type 'GII'.*GI"):
        tf.load_kind(mod(tmp_path, files={"gi.shp": None}), "GII")
    with pytest.raises(tf.TickfolkError, match="Only a mod takes a name"):
        tf.load_kind("soldier", "GI")


@pytest.mark.parametrize("folder", ["ts_stock", "ts_globotech", "yr_foresight", "yr_stormtrooper"])
def test_every_soldier_of_a_real_mod_makes_a_kind(folder):
    kinds = cnc.kinds(real_file(f"cnc/{folder}"))
    soldiers = [item for item in kinds.catalogue.items if isinstance(item.type, cnc.Soldier)]
    assert soldiers
    assert all(len(Parade(kinds.kind(item)).stages(2)) == 2 for item in soldiers)


def test_the_proving_grounds_script_shows_every_action_and_death(tmp_path):
    show = open_show(str(mod(tmp_path, FLIGHT | {"Struggle": "0,6,0"})), "GI", None, {})
    seen = set()
    for _ in range(round(show.seconds * 15)):
        show.step(scripted=True)
        seen |= {(actor.kind, actor.action) for actor in [*show.world.actors(), show.man] if not actor.gone}
    assert {action for kind, action in seen if kind == "GI"} >= set(tf.load(tmp_path, "GI").clips) - {"Guard"}
    assert {kind for kind, _ in seen} >= {"gibs", "burning_man", "electrocution", "splash", "spark"}


def test_a_tap_between_ticks_fires_on_the_proving_ground(tmp_path):
    show = open_show(str(mod(tmp_path)), "GI", None, {})
    show.on_input(Controls(pressed=("f",)))
    show.on_input(Controls())
    assert spans(len(show.step(scripted=False).named("shot")) for _ in range(40)) == [(1, 1), (0, 39)]
