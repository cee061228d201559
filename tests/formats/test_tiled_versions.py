"""Maps as each version of Tiled saves them, and as they are after the files around them have changed."""

import base64
import gzip
import json
import struct
import zlib

import numpy as np
import pytest
from art_files import BLUE, GREEN, RED
from PIL import Image
from support import link, refusal
from tiled_files import WHITE
from tiled_itself import both_pictures, drawn, share_unlike

import tickfolk as tf
from tickfolk.formats import checks
from tickfolk.formats.tiled.cells import zstd

LETTERS = {RED[:3]: "r", GREEN[:3]: "g", BLUE[:3]: "b", WHITE[:3]: "w", (0, 0, 0): "."}
SIZES = 'tilewidth="8" tileheight="8"'
SHEET = f'<tileset firstgid="1" name="t" {SIZES}><image source="t.png"/></tileset>'
FLOOR = '<layer name="floor" width="2" height="1"><data encoding="csv">1,2</data></layer>'
CELLS = struct.pack("<2I", 1, 2)
JSON_SIZES = {"tilewidth": 8, "tileheight": 8}


def sheet(path, *colors):
    path.parent.mkdir(exist_ok=True)
    Image.fromarray(np.array([colors], np.uint8).repeat(8, axis=0).repeat(8, axis=1)).save(path)


@pytest.fixture
def tmx(tmp_path):
    """Two cells, with only the attributes of the first versions. `t` is red and green, and `parts/u` blue and white."""
    sheet(tmp_path / "t.png", RED, GREEN)
    sheet(tmp_path / "parts/u.png", BLUE, WHITE)
    (tmp_path / "t.tsx").write_text(SHEET)
    (tmp_path / "parts/u.tsx").write_text(SHEET.replace("t.png", "u.png"))

    def write(*parts, more="", before=""):
        head = f'orientation="orthogonal" width="2" height="1" {SIZES} backgroundcolor="#000000" {more}'
        (tmp_path / "map.tmx").write_text(f"{before}<map {head}>{''.join(parts)}</map>")
        return tmp_path / "map.tmx"

    return write


def tmj(folder, tilesets, *layers, **more):
    data = {"width": 2, "height": 1, "orientation": "orthogonal", "backgroundcolor": "#000000", "version": 1}
    layers = [{"opacity": 1, "visible": True} | layer for layer in layers]
    (folder / "map.json").write_text(
        json.dumps(data | JSON_SIZES | more | {"tilesets": tilesets, "layers": layers})
    )
    return folder / "map.json"


def cells(path):
    return "".join(LETTERS.get(tuple(color), "?") for color in drawn(path)[4, 4::8].tolist())


def layer(data, more=""):
    return f'<layer width="2" height="1"><data {more}>{data}</data></layer>'


def packed(data, compression=""):
    return layer(base64.b64encode(data).decode(), f'encoding="base64" compression="{compression}"')


CASES = {
    "no later attributes": (SHEET + FLOOR, "rg"),
    "XML cells": (SHEET + layer('<tile gid="1"/><tile gid="2"/>'), "rg"),
    "empty XML cells": (SHEET + layer('<tile/><tile gid="2"/>'), ".g"),
    "too few XML cells": (SHEET + layer('<tile gid="2"/>'), "g."),
    "base64": (SHEET + packed(CELLS), "rg"),
    "gzip": (SHEET + packed(gzip.compress(CELLS), "gzip"), "rg"),
    "zlib": (SHEET + packed(zlib.compress(CELLS), "zlib"), "rg"),
    "zstd": (SHEET + packed(zstd.compress(CELLS), "zstd"), "rg"),
    "empty layers": (SHEET + FLOOR + layer("", 'encoding="csv"') + "<layer/><imagelayer/><group/>", "rg"),
    "a layer that is moved and cut off": (SHEET + FLOOR.replace("name", 'x="1" name'), ".r"),
    "an image at x": ('<imagelayer x="8" y="0"><image source="t.png"/></imagelayer>', ".r"),
    "a tile object with no id or size": (
        SHEET + '<objectgroup><object gid="2" x="8" y="8"/></objectgroup>',
        ".g",
    ),
    "one with only a width": (SHEET + '<objectgroup><object gid="2" y="8" width="16"/></objectgroup>', "gg"),
    "one with a negative width": (
        SHEET + '<objectgroup><object gid="2" x="8" y="8" width="-8" height="8"/></objectgroup>',
        "g.",
    ),
    "a sheet that has grown": (SHEET.replace("name", 'columns="1" tilecount="1" name') + FLOOR, "rg"),
    "an image of a collection that has grown": (
        f'<tileset firstgid="1" {SIZES}><tile id="0"><image source="t.png" width="8" height="8"/></tile></tileset>'
        + layer("1,0", 'encoding="csv"'),
        "rg",
    ),
    "parts that we never use": (
        SHEET.replace(
            "</tileset>",
            '<terraintypes><terrain name="a" tile="-1"/></terraintypes><tile id="0" terrain="0,,0,"/>'
            '<wangsets><wangset name="w" tile="-1"><wangcornercolor name="a" color="#ff0000" tile="-1"/>'
            '<wangtile tileid="0" wangid="0x10101010"/></wangset></wangsets>'
            "</tileset>",
        )
        + '<editorsettings><export target="a"/></editorsettings><unheard-of/>'
        + FLOOR,
        "rg",
    ),
    "a colour by name": (SHEET + FLOOR.replace("name", 'tintcolor="red" name'), "r."),
}


@pytest.mark.parametrize("case", CASES)
def test_what_tiled_opens_is_drawn(tmx, case):
    body, wanted = CASES[case]
    assert cells(tmx(body)) == wanted


def test_tiled_draws_those_alike(tmx, tmp_path):
    unlike = [name for name, (body, _) in CASES.items() if share_unlike(*both_pictures(tmx(body), tmp_path))]
    assert unlike == []


def test_a_doctype_a_comment_and_a_namespace(tmx):
    before = '<?xml version="1.0"?>\n<!-- a > b -->\n<!DOCTYPE map SYSTEM "map.dtd">\n'
    path = tmx(SHEET, FLOOR, more='xmlns="urn:tiled"', before=before)
    assert cells(path.rename(path.with_suffix(".xml"))) == "rg"


def test_entities_expand_nothing(tmx):
    assert "entity" in refusal(tf.load_scene, tmx(SHEET, FLOOR, before='<!DOCTYPE map [<!ENTITY a "b">]>'))


def test_an_infinite_map_with_xml_cells_and_a_layer_that_is_not_painted(tmx):
    chunk = '<chunk x="-16" y="0" width="2" height="1"><tile gid="2"/><tile gid="1"/></chunk>'
    assert cells(tmx(SHEET, layer(chunk), layer("\n", 'encoding="csv"'), more='infinite="1"')) == "gr"


def test_an_embedded_image(tmx, tmp_path):
    data = base64.b64encode((tmp_path / "t.png").read_bytes()).decode()
    image = f'<image format="png"><data encoding="base64">\n{data}\n</data></image>'
    assert cells(tmx(SHEET.replace('<image source="t.png"/>', image), FLOOR)) == "rg"


def test_an_object_has_its_own_opacity(tmx):
    path = tmx(SHEET, FLOOR, '<objectgroup><object gid="2" x="0" y="8" opacity="0.25"/></objectgroup>')
    assert drawn(path)[4, 4].tolist() == pytest.approx([191, 64, 0], abs=1)


def test_an_oblique_map_opens_with_a_note(tmx):
    path = tmx(SHEET, FLOOR, more='skewx="4"')
    path.write_text(path.read_text().replace("orthogonal", "oblique"))
    assert (cells(path), tf.load_scene(path).notes) == (
        "rg",
        ("It is oblique, but is drawn without its skew.",),
    )


def test_objects_from_before_ids_get_some(tmx):
    things = '<objectgroup><object x="1" width="8"/><object id="5"/><object y="2"/></objectgroup>'
    assert [(o.id, o.width, o.height) for o in tf.load_scene(tmx(things)).objects] == [
        (6, 8, 0),
        (5, 0, 0),
        (7, 0, 0),
    ]


def test_json_from_before_1_2(tmx, tmp_path):
    tileset = JSON_SIZES | {"firstgid": 1, "image": "t.png", "margin": 0, "wangsets": [{"edgecolors": []}]}
    tileset |= {"tiles": {"0": {"animation": [{"tileid": 1, "duration": 70}]}}}
    tileset |= {"tileproperties": {"1": {"solid": True}}, "tilepropertytypes": {"1": {"solid": "bool"}}}
    floor = {"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2], "properties": {}}
    own = {"properties": {"tint": "#ff0000", "name": "a"}, "propertytypes": {"tint": "color"}}
    path = tmj(tmp_path, [tileset], floor, **own)
    scene = tf.load_scene(path)
    assert (cells(path), scene.world.space.land.tolist()) == ("gg", [[0, 1]])
    assert scene.properties == {"tint": RED, "name": "a"}
    (tmp_path / "t.json").write_text(json.dumps(tileset))
    look = tf.load(tmp_path / "t.json")
    assert (len(look.frames), look.clips["default"].durations) == (2, [70])


@pytest.mark.parametrize("template", ["crate.tx", "crate.tj"])
@pytest.mark.parametrize("map_has_its_tileset", [False, True])
@pytest.mark.parametrize("is_json", [False, True])
def test_templates_in_every_combination(tmx, tmp_path, template, map_has_its_tileset, is_json):
    """In a group: one instance has the template's white tile, and the other overrules it with the map's green."""
    (tmp_path / "parts/crate.tx").write_text(
        '<template><tileset firstgid="5" source="u.tsx"/><object type="crate" gid="6"/></template>'
    )
    model = {"tileset": {"firstgid": 5, "source": "u.tsx"}, "object": {"type": "crate", "gid": 6}}
    (tmp_path / "parts/crate.tj").write_text(json.dumps(model | {"type": "template"}))
    tilesets = [{"firstgid": 1, "source": "parts/u.tsx"}] * map_has_its_tileset + [
        {"firstgid": 3, "source": "t.tsx"}
    ]
    things = [{"template": f"parts/{template}", "y": 8} | more for more in ({"x": 0}, {"x": 8, "gid": 4})]

    def elements(tag, each):
        return "".join(f"<{tag} " + " ".join(f'{k}="{v}"' for k, v in one.items()) + "/>" for one in each)

    if is_json:
        path = tmj(
            tmp_path, tilesets, {"type": "group", "layers": [{"type": "objectgroup", "objects": things}]}
        )
    else:
        path = tmx(
            elements("tileset", tilesets),
            f"<group><objectgroup>{elements('object', things)}</objectgroup></group>",
        )
    scene = tf.load_scene(path)
    assert (cells(path), [o.class_ for o in scene.objects], scene.notes) == ("wg", ["crate"] * 2, ())


@pytest.mark.parametrize(
    ("source", "notes"), [("Parts\\U.TSX", 0), ("C:/Users/a/u.tsx", 1), ("../old/u.tsx", 1)]
)
def test_a_tileset_in_the_wrong_case_or_on_another_machine(tmx, tmp_path, source, notes):
    (tmp_path / "u.tsx").write_text(SHEET.replace("t.png", "parts/u.png"))
    path = tmx(f'<tileset firstgid="1" source="{source}"/>', FLOOR)
    assert (cells(path), len(tf.load_scene(path).notes)) == ("bw", notes)


def test_a_stray_tile_is_an_empty_cell_and_still_counts_as_a_wall(tmx):
    path = tmx(SHEET, FLOOR.replace("1,2", "1,3").replace("floor", "walls"))
    scene = tf.load_scene(path)
    assert (cells(path), scene.world.space.land.tolist()) == ("r.", [[1, 1]])
    assert ["global ids 3," in note for note in scene.notes] == [True]


@pytest.mark.parametrize(
    "lost",
    [
        '<tileset firstgid="3" source="gone.tsx"/>',
        SHEET.replace('"1"', '"3"').replace("t.png", "gone.png"),
        '<imagelayer><image source="gone.png"/></imagelayer>',
        '<objectgroup><object template="gone.tx"/></objectgroup>',
    ],
)
def test_a_map_opens_without_a_lost_file_and_check_calls_that_an_error(tmx, lost):
    path = tmx(SHEET, lost, FLOOR.replace("1,2", "1,3"))
    assert cells(path) == "r."
    assert sum("no file 'gone." in note for note in tf.load_scene(path).notes) == 1
    assert [f.severity for f in checks.check(path) if "gone." in f.message] == ["error"]


def test_a_lost_file_that_is_not_used_is_no_error(tmx):
    unused = (
        SHEET.replace('"1"', '"9"').replace("t.png", "gone.png") + '<tileset firstgid="3" source="gone.tsx"/>'
    )
    assert [f.severity for f in checks.check(tmx(SHEET, unused, FLOOR))] == ["note"]


def test_a_map_with_nothing_left_to_see_is_refused(tmx, tmp_path):
    (tmp_path / "t.png").unlink()
    assert "no file 't.png'" in refusal(tf.load_scene, tmx(SHEET, FLOOR))
    assert "no file 't.png'" in refusal(tf.load, tmp_path / "t.tsx")


def test_a_collision_shape_from_a_template_that_names_its_own_tileset(tmx, tmp_path):
    (tmp_path / "box.tx").write_text(
        '<template><tileset firstgid="1" source="t.tsx"/><object gid="1" width="4" height="4"/></template>'
    )
    shape = '<tile id="1"><objectgroup><object template="box.tx"/></objectgroup></tile></tileset>'
    (tmp_path / "t.tsx").write_text(SHEET.replace("</tileset>", shape))
    assert len(tf.load(tmp_path / "t.tsx").frames) == 2
    scene = tf.load_scene(tmx('<tileset firstgid="1" source="t.tsx"/>', FLOOR))
    assert scene.world.space.land.tolist() == [[0, 1]]


def test_a_tileset_that_is_a_link_to_itself_is_lost(tmx, tmp_path):
    link(tmp_path / "loop.tsx", "loop.tsx")
    scene = tf.load_scene(tmx(SHEET, '<tileset firstgid="3" source="loop.tsx"/>', FLOOR))
    assert ["A tileset is left out" in note for note in scene.notes] == [True]


def test_each_instance_of_a_template_counts_toward_the_limit_of_corners(tmx, tmp_path, monkeypatch):
    monkeypatch.setattr("tickfolk.formats.tiled.reading.MAX_CORNERS", 8)
    (tmp_path / "a.tx").write_text('<template><object><polygon points="0,0 4,0 4,4"/></object></template>')
    things = "<objectgroup>" + '<object template="a.tx"/>' * 3 + "</objectgroup>"
    assert "over 8 corners" in refusal(tf.load_scene, tmx(things))


def test_tiles_that_need_too_many_sprites_are_refused(tmx, monkeypatch):
    monkeypatch.setattr("tickfolk.formats.tiled.placing.MAX_SPRITES", 3)
    assert cells(tmx(SHEET, FLOOR * 2)) == "rg"
    assert "need a sprite" in refusal(
        tf.load_scene, tmx(SHEET, FLOOR.replace("name", 'offsetx="1" name') * 2)
    )


def test_a_line_is_followed_only_as_far_as_it_is_on_the_map(tmx):
    points = "-999999,4 999999,4 " * 500
    walls = f'<objectgroup name="walls"><object><polyline points="{points}"/></object></objectgroup>'
    assert tf.load_scene(tmx(walls)).world.space.land.tolist() == [[1, 1]]


def test_a_colour_that_is_out_of_range_is_none(tmx):
    assert cells(tmx(SHEET, FLOOR.replace("name", 'tintcolor="rgb(999,0,0)" name'))) == "rg"


@pytest.mark.parametrize(
    ("text", "errors"), [("// A page\nexport default () => <map />;", 0), ("", 1), ("<til", 1)]
)
def test_typescript_is_no_tileset_but_a_damaged_one_is(tmx, tmp_path, text, errors):
    (tmp_path / "App.tsx").write_text(text)
    assert [f.severity for f in checks.check(tmp_path) if "App.tsx" in f.file] == ["error"] * errors
