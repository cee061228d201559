from pathlib import Path

import numpy as np
import pytest
from support import real_file, refusal, run

import tickfolk as tf
from tickfolk.formats import checks, stock

SCENE = '''\
format = 1
seed = 4

[grid]
legend = { P = "clear" }
rows = """
######
#P...#
#..~.#
######
"""

[[spawn]]
kind = "player"
on = "P"

[[spawn]]
kind = "imp"
count = 20
area = [96, 32, 64, 32]
team = ["red", "blue"]

[looks]
imp = "farmer"
'''
IMP = """\
radius = 4
[states.a]
move = "wander"
when = [{ after = "1s", go = "b" }]
[states.b]
action = "wave"
"""


def write(folder, scene=SCENE, imp=IMP):
    (folder / "imp.kind.toml").write_text(imp)
    (folder / "level.toml").write_text(scene)
    return folder / "level.toml"


def found(path):
    return [(Path(f.file).name, f.line, f.severity, f.code) for f in checks.check(path)]


def test_a_scene_spawns_where_it_says(tmp_path):
    scene = tf.load_scene(write(tmp_path))
    (player,), imps = scene.world.actors("player"), scene.world.actors("imp")
    assert (player.x, player.y, imps.team.tolist()) == (48, 48, ["red", "blue"] * 10)
    assert (len(scene.world.inside(96, 36, 60.001, 28.001, "imp")), len(set(imps.x))) == (20, 20)
    assert (scene.looks["imp"].name, scene.looks["player"].name) == ("farmer", "player")
    assert found(tmp_path) == []


def test_the_seed_changes_the_world_and_the_art_does_not(tmp_path):
    def hashed(text, **options):
        world = tf.load_scene(write(tmp_path, text), **options).world
        run(world, 30)
        return world.hash()

    dressed = SCENE.replace('"farmer"', '["monk", "maid"]\n[view]\nprojection = "isometric"\nground = "keep"')
    assert (
        hashed(SCENE) == hashed(dressed) == hashed(SCENE.replace('"farmer"', "[]")) != hashed(SCENE, seed=5)
    )


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("#..~.#", "#..~.", 9, "Row 3 ends at column 5"),
        ("#..~.#", "#..?.#", 9, "column 4 is '?'"),
        ('kind = "player"', 'kind = "plyer"', 14, "Did you mean 'player'?"),
        ('on = "P"', "", 13, "Say where"),
        ('on = "P"', "at = [900, 9]", 13, "does not fit"),
        ('on = "P"', 'on = "P"\nstate = "fre"', 13, "Did you mean 'free'?"),
        ("[96, 32, 64, 32]", "[0, 0, 20, 20]", 17, "no room"),
        ("count", "cuont", 19, "Did you mean 'count'?"),
        ('"farmer"', '"farmr"', 24, "Did you mean 'farmer'?"),
        ('"farmer"', '"art/imp.png"', 24, "There is no folder"),
        ('"farmer"', '"farmer"\n[teams]\nred = "rde"', 26, "Give a colour"),
        ('"farmer"', '"farmer"\n[view]\nprojection = "iso"', 26, '"top-down" or "isometric"'),
        ('"farmer"', '"farmer"\n[sounds]\nhit = "ouch.wav"', 26, "There is no file 'ouch.wav'"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, line, words):
    message = refusal(tf.load_scene, write(tmp_path, SCENE.replace(old, new)))
    assert message.startswith(f"{tmp_path / 'level.toml'}:{line}: ")
    assert words in message


def test_numbers_after_a_grids_size_are_ignored_with_a_warning(tmp_path):
    path = write(tmp_path, "seed = 1\ngrid = { size = [4, 3, 9] }")
    assert tf.load_scene(path).world.space.blocked.shape == (3, 4)
    assert found(path) == [("level.toml", 2, "warning", "ignored-value")]
    assert checks.check(path)[0].message.endswith("Write [4, 3].")
    assert found(write(tmp_path, "grid = { size = [4, 3] }")) == []


@pytest.mark.parametrize(
    "line",
    [
        "zones.a = [0, 0, 9, 9, 9]",
        "zones.a = [[0, 0, 9, 9, 9]]",
        "zones.a = [[0, 0, 1], [9, 0, 1], [9, 9, 1]]",
        'spawn = [{ kind = "player", at = [40, 40, 3] }]',
        'props = [{ look = "tree", at = [40, 40, 3] }]',
        "waypoints.at = [40, 40, 3]",
    ],
)
def test_a_place_with_a_number_too_many_is_refused(tmp_path, line):
    path = write(tmp_path, f"grid.size = [4, 4]\n{line}")
    assert found(path) == [("level.toml", 2, "error", "bad-value")]


def test_a_fault_in_a_kind_is_put_down_to_its_own_file(tmp_path):
    path = write(tmp_path, imp=IMP.replace('go = "b"', 'go = "c"'))
    assert refusal(tf.load_scene, path).startswith(f"{tmp_path / 'imp.kind.toml'}:4: ")
    assert found(tmp_path) == [("imp.kind.toml", 4, "error", "unknown-state")]


def test_check_finds_unreachable_states_and_actions_that_the_look_lacks(tmp_path):
    write(tmp_path, imp=IMP.replace("wave", "juggle") + "[states.c]\n")
    assert found(tmp_path / "level.toml") == [
        ("level.toml", 24, "warning", "missing-action"),
        ("imp.kind.toml", 7, "warning", "unreachable-state"),
    ]


def test_check_holds_a_kind_against_the_look_beside_it(tmp_path):
    write(tmp_path)
    sheet = stock.STOCK / "looks" / "farmer.png"
    (tmp_path / "imp.look.toml").write_text(
        f"[sheet]\nimage = '{sheet}'\n[clips]\nidle = {{}}\nwalk = {{}}\n"
    )
    assert found(tmp_path / "imp.kind.toml") == [("imp.kind.toml", 6, "warning", "missing-action")]


def test_kinds_that_extend_each_other_are_refused(tmp_path):
    for name, other in ("ab", "ba"):
        (tmp_path / f"{name}.kind.toml").write_text(f'extends = "{other}"\n')
    assert "a -> b -> a" in refusal(tf.load_kind, tmp_path / "a.kind.toml")


@pytest.mark.parametrize("folder", ["kinds", "looks", "ground", "scenes"])
def test_the_stock_has_no_findings(folder):
    assert checks.check(stock.STOCK / folder) == []


def test_a_real_soldier_walks_and_idles_in_eight_facings_with_his_shadow_and_team_colour(tmp_path):
    mod = real_file("cnc/ts_globotech")
    text = f"""
    grid = {{ size = [10, 10] }}
    spawn = [{{ kind = "wanderer", count = 40, team = "blue" }}]
    looks.wanderer = {{ source = '{mod}', name = "GTG" }}
    view.projection = "isometric"
    """
    view = tf.View(tf.load_scene(write(tmp_path, text)))
    frames = set()
    for _ in range(600):
        view.advance(1 / 30)
        frames |= {sprite.frame for sprite in view.animator}
    assert frames >= set(range(86))  # Ready, Walk, Idle1 and Idle2
    colors = {color for _, color in view.image().getcolors(10_000)}
    assert any(blue > 150 and red == green == 0 for red, green, blue in colors)
    assert tuple(np.rint(np.array([106, 150, 88]) * 115 / 255).astype(int)) in colors
