import json

import numpy as np
import pytest
from support import real_file, refusal, run
from tiled_files import having, map_writer, objects

import tickfolk as tf
from tickfolk.formats import checks
from tickfolk.sim.schema.kind import family_of
from tickfolk.templates.towers.building import BUILDINGS

ORIGIN = 'x="0" y="0"'


@pytest.fixture
def tmx(tmp_path):
    write = map_writer(tmp_path)
    return lambda *layers, **keys: write(*layers, size=(16, 16), **keys)


def typed(*each):
    rows = (f'<property name="{name}" type="{sort}" value="{value}"/>' for name, sort, value in each)
    return f"<properties>{''.join(rows)}</properties>"


def guard(properties):
    return objects(f'<object id="7" type="guard" x="50" y="50">{properties}<point/></object>')


def tmj(folder, *things, **more):
    common = {"name": "", "opacity": 1, "visible": True}
    layer = common | {"type": "objectgroup", "draworder": "topdown", "objects": list(things)}
    data = {"type": "map", "width": 16, "height": 16, "tilewidth": 32, "tileheight": 32, "tilesets": []}
    data |= {"orientation": "orthogonal", "renderorder": "right-down", "nextobjectid": 9, "version": "1.10"}
    layers = [common | {"type": "group", "layers": [layer]}]
    (folder / "level.tmj").write_text(json.dumps(data | more | {"layers": layers}))
    return folder / "level.tmj"


def test_rules_see_the_zones_and_variables_of_a_map(tmx, tmp_path):
    (tmp_path / "imp.kind.toml").write_text(
        "vars.gold = 0\n[states.a]\n"
        'when = [{ inside = "bank", do = [{ to = "world", add = { saved = "gold * world.rate" } }], remove = true }]'
    )
    places = {1: (50, 50), 10: (250, 250), 100: (205, 205), 1000: (410, 10)}  # the third is off the ellipse
    imps = (
        f'<object id="{n}" type="imp" x="{x}" y="{y}">{having(gold=n)}</object>'
        for n, (x, y) in places.items()
    )
    shapes = objects(
        f'<object id="2" name="bank" type="vault" {ORIGIN} width="99" height="99"/>',
        '<object id="3" name="bank " x="200" y="200" width="99" height="99"><ellipse/></object>',
        '<object id="4" name="bank" x="400" y="0" visible="0"><polygon points="0,0 90,0 0,90"/></object>',
    )
    scene = tf.load_scene(tmx(typed(("rate", "float", 2), ("zoom", "int", 3)), shapes, objects(*imps)))
    run(scene.world, 2)
    assert (dict(scene.world.vars), scene.notes) == ({"rate": 2, "saved": 2022}, ())


def test_a_zone_is_turned_and_moved_with_its_layers(tmx):
    thing = '<object id="1" name="z" x="100" y="100" width="40" height="10" rotation="90"/>'
    group = f'<group name="g" offsetx="5" offsety="1"><objectgroup name="o" offsetx="2" offsety="3">{thing}'
    scene = tf.load_scene(tmx(group + "</objectgroup></group>"))
    corners = [(107, 104), (107, 144), (97, 144), (97, 104)]
    assert scene.world.zones["z"] == [corners]
    (one,) = scene.objects
    assert (one.layer, one.shape, one.x, one.y, one.width, one.height) == ("o", "rectangle", 107, 104, 40, 10)
    assert (list(one.points), one.center, one.rotation) == (corners, (102, 124), 90)


def test_an_isometric_zone_is_turned_on_the_screen(tmx):
    path = tmx(
        objects('<object id="1" name="z" x="200" y="200" width="64" height="32" rotation="90"/>'),
        orientation="isometric",
    )
    path.write_text(path.read_text().replace('tilewidth="32"', 'tilewidth="64"', 1))
    on_screen = (np.array(tf.load_scene(path).world.zones["z"][0]) - 200) @ [[1, 0.5], [-1, 0.5]]
    assert on_screen.tolist() == [
        [0, 0],
        [-32, 64],
        [-48, 32],
        [-16, -32],
    ]  # from (64, 32), (32, 48), (-32, 16)


def test_the_properties_of_a_spawn_point_are_its_numbers(tmx):
    properties = typed(
        ("Health", "int", 250),
        ("Gold", "string", " 7.5"),
        ("boss", "bool", "true"),
        ("shy", "string", "False"),
        ("speed_scale", "float", 2),
        ("door", "object", 12),
        ("heading", "int", 90),
        ("says", "string", "Halt"),
    )
    scene = tf.load_scene(tmx(guard(properties)))
    (actor,) = scene.objects[0].actors
    assert (actor.health, actor.max_health, actor.speed_scale, actor.heading) == (250, 250, 2, 90)
    assert dict(actor.vars) == {"Gold": 7.5, "boss": 1, "shy": 0, "door": 12}
    assert ["no numbers: 'says'" in note for note in scene.notes] == [True]


@pytest.mark.parametrize(
    ("layer", "words"),
    [
        (guard(having(health=0)), "'health' of object 7 is no variable: 0 will not do"),
        (guard(having(health="lots")), "no numbers: 'health'"),
        (guard(having(health=50, max_health=20)), "below its `health` of 50"),
        (guard(having(distance=3)), "only be read"),
        (guard(having(big="1e30")), "'big' of object 7"),
        (guard(typed(("odd", "float", "nan"))), "no numbers: 'odd'"),
        (having(time=90), "'time' of the map is no variable"),
        (having(music="cave"), "scene.properties"),
        (objects(f'<object id="7" name="z" {ORIGIN}/>'), "Object 7 is no zone, as 'z' has no area"),
        (objects('<object id="7" name="z" x="9e5" y="0" width="9e5" height="9"/>'), "too far out"),
        (
            objects('<object id="7" name="z" x="2e9" y="0" width="9" height="9"/>'),
            "Object 7 has a wild place",
        ),
        (
            objects(f'<object id="7" {ORIGIN} width="9" height="9"><capsule/></object>'),
            "taken as a rectangle",
        ),
        (
            f'<objectgroup name="a">{having(depth=3, above="true")}</objectgroup>',
            "layers are left out: 'depth'.",
        ),
    ],
)
def test_what_cannot_be_carried_gets_a_note_and_the_map_loads(tmx, layer, words):
    scene = tf.load_scene(tmx(layer))
    assert [words in note for note in scene.notes] == [True]
    assert not (scene.world.vars or scene.world.zones or any(actor.vars for actor in scene.world.actors()))


def test_properties_have_the_same_types_in_xml_and_json(tmx, tmp_path):
    plain = [
        ("n", "int", 3),
        ("f", "float", 2.0),
        ("s", "string", "3"),
        ("c", "color", "#80ff0001"),
        ("file", "file", "a/b.ogg"),
        ("no_file", "file", ""),
        ("ref", "object", 4),
        ("no_ref", "object", 0),
    ]
    inner = f'<property name="drop" type="class">{typed(("rare", "bool", "true"))}</property>'
    more = (
        f'<property name="loot" type="class" propertytype="Loot"><properties>{inner}</properties></property>'
    )
    more += '<property name="lines">a\nb</property>'
    more += '<property name="path" type="list"><item type="int" value="1"/><item value="x"/></property>'
    written = typed(*plain).replace("</properties>", more + "</properties>")
    plain += [("loot", "class", {"drop": {"rare": True}}), ("lines", "string", "a\nb")]
    plain += [("path", "list", [{"type": "int", "value": 1}, {"type": "string", "value": "x"}])]
    listed = [{"name": name, "type": sort, "value": value} for name, sort, value in plain]
    thing = {"id": 1, "name": "", "x": 0, "y": 0, "width": 0, "height": 0, "rotation": 0, "visible": True}
    wanted = {"n": 3, "f": 2.0, "s": "3", "c": (255, 0, 1, 128), "file": tmp_path / "a" / "b.ogg"}
    wanted |= {"no_file": None, "ref": 4, "no_ref": None, "loot": {"drop": {"rare": True}}}
    wanted |= {"lines": "a\nb", "path": [1, "x"]}
    for path in (
        tmx(written, objects(f'<object id="1" {ORIGIN}>{written}</object>')),
        tmj(tmp_path, thing | {"properties": listed}, properties=listed),
    ):
        scene = tf.load_scene(path)
        assert repr(scene.objects[0].properties) == repr(scene.properties) == repr(wanted)


def test_every_sort_of_object_is_listed(tmx):
    things = objects(
        '<object id="1" name="start" type="mark" x="5" y="6"><point/></object>',
        '<object id="2" name="rail" x="5" y="6"><polyline points="0,0 10,-4"/></object>',
        '<object id="3" name="sign" x="5" y="6" width="9" height="8" visible="0"><text>Hi</text></object>',
        '<object id="4" name="rock" gid="3" x="0" y="32" width="32" height="32"/>',
    )
    scene = tf.load_scene(tmx(things))
    assert [
        (o.id, o.name, o.class_, o.shape, o.center, o.width, o.visible, o.text) for o in scene.objects
    ] == [
        (1, "start", "mark", "point", (5, 6), 0, True, ""),
        (2, "rail", "", "polyline", (10, 4), 10, True, ""),
        (3, "sign", "", "text", (9.5, 10), 9, False, "Hi"),
        (4, "rock", "", "tile", (16, 16), 32, True, ""),
    ]
    assert (scene.objects[3].properties, dict(scene.world.zones)) == ({"solid": True}, {})


def test_an_instance_overrules_its_xml_template(tmx, tmp_path):
    def stats(*members):
        return f'<property name="stats" type="class">{typed(*members)}</property>'

    own = stats(("a", "int", 1), ("b", "int", 2)) + '<property name="tune" type="file" value="t.ogg"/>'
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts" / "pit.tx").write_text(
        f'<template><object name="pit"><properties>{own}</properties>'
        '<polygon points="0,0 9,0 0,9"/></object></template>'
    )
    changes = f'<properties>{stats(("b", "int", 5))}</properties><polygon points="0,0 20,0 0,20"/>'
    things = objects(
        '<object id="1" template="parts/pit.tx" x="100" y="0"/>',
        f'<object id="2" template="parts/pit.tx" {ORIGIN}>{changes}</object>',
    )
    scene = tf.load_scene(tmx(things))
    assert scene.world.zones["pit"] == [[(100, 0), (109, 0), (100, 9)], [(0, 0), (20, 0), (0, 20)]]
    assert scene.objects[1].properties == {"stats": {"a": 1, "b": 5}, "tune": tmp_path / "parts" / "t.ogg"}


def test_an_instance_overrules_its_json_template(tmp_path):
    model = {"name": "pit", "type": "", "width": 9, "height": 9, "rotation": 0, "visible": True}
    (tmp_path / "pit.tj").write_text(json.dumps({"type": "template", "object": model}))
    thing = {"id": 1, "template": "pit.tj", "x": 50, "y": 50, "width": 20, "rotation": 180, "type": "trap"}
    scene = tf.load_scene(tmj(tmp_path, thing))
    assert scene.world.zones["pit"] == [[(50, 50), (30, 50), (30, 41), (50, 41)]]
    assert scene.objects[0].class_ == "trap"


def test_defaults_that_only_the_project_has_get_a_note(tmx, tmp_path):
    sorts = [{"name": "guard", "type": "class", "members": [{"name": "gold", "type": "int", "value": 5}]}]
    (tmp_path / "game.tiled-project").write_text(json.dumps({"propertyTypes": sorts}))
    assert ["classes 'guard'" in note for note in tf.load_scene(tmx(guard(""))).notes] == [True]
    assert tf.load_scene(tmx(guard(having(gold=9)))).notes == ()
    (tmp_path / "game.tiled-project").write_text("{")
    assert tf.load_scene(tmx(guard(""))).notes == ()


def test_a_colour_that_is_not_set_is_none(tmx):
    assert tf.load_scene(tmx(typed(("tint", "color", "")))).properties == {"tint": None}


@pytest.mark.parametrize(
    ("layer", "words"),
    [
        (guard(having(kind="potion")), "`kind` of object 7 is 'potion'"),
        (guard(having(kind="t.png")), "`kind` of object 7 is 't.png'"),
        (guard(having(state="asleep")), "`state` of object 7 is 'asleep'"),
        (guard(having(count="many")), "`count` of object 7 is 'many'"),
        (guard(having(heading="north")), "`heading` of object 7 is 'north'"),
        (guard(typed(("team", "int", 2))), "`team` of object 7 is 2"),
        (guard(having(look="left")), "`look` of object 7 is 'left'"),
        (guard(having(patrol="true")), "7 patrols 'true'"),
        (guard("") + having(zoom="far"), "`zoom` of the map is 'far'"),
        (guard("") + having(seed="abc"), "`seed` of the map is 'abc'"),
        (guard("") + having(tick_rate=0.5), "`tick_rate` of the map is '0.5'"),
        (guard("") + having(follow="hero"), "No 'hero' is spawned"),
        (
            guard("") + objects(f'<object id="1" {ORIGIN}>{having(land="grass")}</object>'),
            "`land` of an object",
        ),
        (guard("") + objects(f'<object id="1" type="sheep" {ORIGIN}/>'), "No 'sheep' is spawned"),
        (guard("") + objects(f'<object id="1" type="spawn" name="huntr" {ORIGIN}/>'), "mean 'hunter'"),
        (
            guard("") + objects(f'<object id="1" name="Hunter" {ORIGIN}><point/></object>'),
            "only named 'Hunter'",
        ),
    ],
)
def test_a_games_own_words_get_a_note(tmx, layer, words):
    scene = tf.load_scene(tmx(layer))
    assert any(words in note for note in scene.notes)
    assert [(actor.kind, actor.x) for actor in scene.world.actors()] == [("guard", 50)]


@pytest.mark.parametrize(
    "marks",
    [
        'name="Player"',
        'name="player_1"',
        'name="Spawn Point"',
        'type="PlayerStart"',
        'type="spawn" name="start1"',
    ],
)
def test_a_player_is_known_by_a_likely_word(tmx, marks):
    things = objects(f'<object id="1" {marks} x="40" y="50"><point/></object>')
    scene = tf.load_scene(tmx(things))
    assert [(actor.kind, actor.x, actor.y) for actor in scene.objects[0].actors] == [("player", 40, 50)]
    assert ["is taken for the player" in note for note in scene.notes] == [True]
    told = tf.load_scene(tmx(things, objects('<object id="2" type="player" x="99" y="99"/>')))
    assert list(told.world.actors().x) == [99]


def test_a_player_among_the_obstacles_is_no_wall_and_a_start_line_no_player(tmx):
    box = '<object id="1" name="{}" x="32" y="32" width="32" height="32"/>'
    world = tf.load_scene(tmx(objects(box.format("player")).replace("things", "Obstacles"))).world
    assert (list(world.actors().x), world.space.land.any(), list(world.zones)) == ([48], False, ["player"])
    assert not len(tf.load_scene(tmx(objects(box.format("start")))).world.actors())


def test_names_tell_walls_from_markers_in_a_layer_that_has_both(tmx):
    def load(*marks):
        boxes = (f'<object {mark} x="{32 * i}" width="32" height="32"/>' for i, mark in enumerate(marks))
        scene = tf.load_scene(tmx(objects(*boxes).replace("things", "Obstacles")))
        return scene.world.space.land[0, : len(marks)].tolist(), "'zombie' are taken" in str(scene.notes)

    others = 'name="zombie"', "", 'name="tree" type="wall"'
    assert load('name="player"', 'name="wall"', *others) == ([0, 1, 0, 1, 1], True)
    assert load('type="player"', 'name="wall"', *others) == ([0, 1, 0, 1, 1], True)
    assert load('name="player"', 'name="rock"', *others) == ([0, 1, 1, 1, 1], False)
    assert load('name="rock"', 'name="wall"', *others) == ([1, 1, 1, 1, 1], False)


def test_a_spawn_point_is_no_wall_for_its_tile_but_keeps_its_own_land(tmx):
    things = objects(
        '<object type="wanderer" gid="3" x="0" y="32"/>',
        f'<object type="wanderer" x="32" width="32" height="32">{having(solid="true")}</object>',
    )
    assert tf.load_scene(tmx(things)).world.space.land[0, :2].tolist() == [0, 1]


def corridor(tmx, marks):
    """The player is at the left of a corridor that is one tile of 16 pixels wide."""
    walls = (
        f'<object type="wall" x="64" y="{y}" width="128" height="{h}"/>' for y, h in ((0, 64), (80, 176))
    )
    path = tmx(objects(f'<object {marks} x="32" y="72"/>', *walls))
    path.write_text(
        path.read_text().replace('tilewidth="32" tileheight="32" inf', 'tilewidth="16" tileheight="16" inf')
    )
    scene = tf.load_scene(path)
    (player,) = scene.world.actors("player")
    player.control(move=(1, 0))
    for _ in range(120):
        scene.world.step()
    return player.x > 192, "cannot pass a gap" in str(scene.notes)


def test_a_guessed_player_is_scaled_to_small_tiles_and_any_other_gets_the_cure(tmx, tmp_path):
    assert corridor(tmx, 'name="Player"') == (True, False)
    assert corridor(tmx, 'type="player"') == (False, True)
    (tmp_path / "player.kind.toml").write_text('extends = "player"\ncell = 32')
    assert corridor(tmx, 'type="player"') == (True, False)


def test_only_a_likely_slip_is_offered_a_kind(tmx):
    notes = [str(tf.load_scene(tmx(guard(having(kind=kind)))).notes) for kind in ("potion", "wandrer")]
    assert ["Did you mean" in note for note in notes] == [False, True]


def test_one_who_cannot_be_spawned_is_left_out_and_check_calls_that_an_error(tmx):
    path = tmx(objects('<object id="1" type="player" x="-99" y="9"/>'), guard(""), having(follow="player"))
    scene = tf.load_scene(path)
    assert list(scene.world.actors().kind) == ["guard"]
    assert any("Object 1 cannot be spawned" in note for note in scene.notes)
    assert [(f.severity, f.code, f.line) for f in checks.check(path) if "not fit" in f.message] == [
        ("error", "bad-spawn", 8)
    ]


def test_a_fault_in_a_kind_file_still_refuses_the_map(tmx, tmp_path):
    (tmp_path / "imp.kind.toml").write_text("sped = 3")
    assert "imp.kind.toml:1" in refusal(tf.load_scene, tmx(guard(having(kind="imp"))))


def test_check_names_the_object_whose_property_does_nothing(tmx):
    (found,) = checks.check(tmx(guard(having(speed=90))))
    assert (found.line, found.code) == (8, "misspelt-name")
    assert found.message.startswith("object 7, speed: ") and found.message.endswith("'speed_scale'?")


def test_a_real_map_has_its_zones_and_objects():
    scene = tf.load_scene(real_file("tiled/rpg/island.tmx"))
    assert scene.world.zones["Exit"] == [[(336, 208), (384, 208), (384, 256), (336, 256)]]
    assert [o.class_ for o in scene.objects] == ["start", "exit", "rest"]


def test_everyday_classes_spawn_nothing_of_the_games_unless_asked(tmx):
    roots = ["survivor", "monster", "warband", "raider", "castle", "building", *BUILDINGS]
    roots += set(tf.load_scene("platformer").world.actors().kind)
    names = sorted({kind.name for kind in family_of(*map(tf.load_kind, roots))} - {"splash", "spark"})
    shapes = [f'<object id="9" type="{name}" name="spot" {ORIGIN} width="9" height="9"/>' for name in names]
    asked = f'<object id="1" x="50" y="50">{having(kind="gem")}<point/></object>'
    world = tf.load_scene(tmx(objects(*shapes, asked))).world
    assert {"night", "heart", "troll", "ballista"} < set(names)
    assert ([actor.kind for actor in world.actors()], len(world.zones["spot"])) == (["gem"], len(names))
