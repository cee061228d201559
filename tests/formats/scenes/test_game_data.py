import numpy as np
import pytest
from PIL import Image
from support import run

import tickfolk as tf
from tickfolk.formats import checks

SPACES = {"grid": "grid.size = [8, 4]", "terrain": 'terrain.image = "land.png"'}
IMP = """
vars = { gold = 1 }
[states.idle]
enter = [{ to = "world", add = { seen = "gold + health" } }]
when = [{ inside = "bank", cooldown = "9s", do = [{ to = "world", add = { banked = "gold * world.rate" } }] }]
"""


@pytest.fixture(params=SPACES)
def scene(request, tmp_path):
    """Line 2 has the scene's further keys, and line 6 those of the spawn."""
    land = np.zeros((128, 256, 4), np.uint8)
    land[100:] = 255
    Image.fromarray(land).save(tmp_path / "land.png")
    (tmp_path / "imp.kind.toml").write_text(IMP)

    def write(top="", spawn=""):
        lines = [SPACES[request.param], top, "[[spawn]]", 'kind = "imp"', "at = [[40, 99], [140, 99]]", spawn]
        (tmp_path / "a.scene.toml").write_text("\n".join(lines))
        return tmp_path / "a.scene.toml"

    return write


@pytest.mark.parametrize(
    ("zone", "inside"),
    [
        ("[0, 0, 80, 128]", 1),
        ("[[0, 120], [40, 0], [80, 120]]", 1),
        ("[[0, 0, 80, 128], [[100, 120], [140, 0], [180, 120]]]", 2),
        ("[200, 0, 50, 128]", 0),
    ],
)
def test_rules_see_the_zones_and_variables_of_a_scene(scene, zone, inside):
    path = scene(f"vars = {{ rate = 0.5, banked = 0 }}\nzones.bank = {zone}", "vars.gold = 8\nhealth = 30")
    world = tf.load_scene(path).world
    run(world, 2)
    assert dict(world.vars) == {"rate": 0.5, "banked": 4 * inside, "seen": 2 * 38}


@pytest.mark.parametrize(
    ("keys", "health", "most"),
    [
        ("health = 30", 30, 100),
        ("health = 300", 300, 300),
        ("vars.health = 300", 300, 300),
        ("vars.max_health = 40", 40, 40),
        ("vars = { health = 150, max_health = 200 }", 150, 200),
    ],
)
def test_health_never_passes_its_most(scene, keys, health, most):
    imp = tf.load_scene(scene(spawn=keys)).world.actors()[1]
    assert (imp.health, imp.max_health) == (health, most)


def test_teams_that_are_dealt_out_keep_their_numbers(scene):
    imps = tf.load_scene(
        scene(spawn='team = ["a", "b"]\nvars = { gold = 7, speed_scale = 2 }')
    ).world.actors()
    assert [(imp.team, imp.vars["gold"], imp.speed_scale) for imp in imps] == [("a", 7, 2), ("b", 7, 2)]


def test_layers_place_the_sprites_of_a_kind(scene):
    view = tf.View(tf.load_scene(scene('layers.imp = -1\nlooks.imp = "farmer"')))
    view.advance(0.1)
    assert [sprite.layer for sprite in view.animator] == [-1, -1]


@pytest.mark.parametrize(
    ("top", "spawn", "words"),
    [
        ("vars.a = '3'", "", ":2: vars.a: .*Give a number"),
        ("vars.a = nan", "", ":2: vars.a: nan will not do"),
        ("vars.time = 1", "", ":2: vars.time: .*another name"),
        ("zones.a = [1, 2, 3]", "", ":2: zones.a: .*three or more points"),
        ("zones.a = [[0, 0], [9, 9]]", "", ":2: zones.a: .*three or more points"),
        ("zones.a = [1, 2, -3, 4]", "", ":2: zones.a: .*from 0 to"),
        ("zones.a = []", "", ":2: zones.a: .*left, top"),
        ("layers.imp = 999", "", ":2: layers.imp: .*whole number"),
        ("", "health = 0", ":6: .*health: 0 will not do"),
        ("", "vars.health = 0", ":6: .*vars.health: .*from 0.001"),
        ("", "vars.speed_scale = -2", ":6: .*vars.speed_scale: .*from 0 to"),
        ("", "vars.x = 3", ":6: .*vars.x: .*only be read"),
        ("", "vars.max_health = 20\nhealth = 30", ":6: .*below its `health` of 30"),
        ("", "vars.health = 20\nhealth = 30", ":6: .*Remove one"),
    ],
)
def test_a_bad_value_is_named_with_its_line(scene, top, spawn, words):
    with pytest.raises(tf.TickfolkError, match=words):
        tf.load_scene(scene(top, spawn))


@pytest.mark.parametrize(
    ("key", "told"),
    [
        ("looks.bat = []", []),
        ("looks.sheep = []", []),
        ("layers.bat = 1", []),
        ("looks.batt = []", [("warning", "Did you mean 'bat'?")]),
        ("layers.impp = 1", [("warning", "Did you mean 'imp'?")]),
        ("looks.xyzzy = []", [("note", "Remove this, unless the game makes one.")]),
    ],
)
def test_a_look_is_unused_only_if_there_is_no_such_kind(scene, tmp_path, key, told):
    (tmp_path / "bat.kind.toml").write_text("[states.idle]")
    found = [f for f in checks.check(scene(key)) if f.code == "unused-look"]
    assert [(f.severity, f.message.partition("stock. ")[2]) for f in found] == told
