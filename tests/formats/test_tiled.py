import base64
import json
import tracemalloc
import zlib

import numpy as np
import pytest
from art_files import BLUE, GREEN, RED
from support import real_file, refusal
from tiled_files import WHITE, having, map_writer, objects, tiles

import tickfolk as tf
from tickfolk.formats.scenes.readers import reader_of
from tickfolk.formats.tiled.plan import Plan


@pytest.fixture
def tmx(tmp_path):
    return map_writer(tmp_path)


def white_corner(view):
    image = view.image((32, 32))
    corners = {"nw": (2, 2), "ne": (29, 2), "sw": (2, 29), "se": (29, 29)}
    return next((name for name, at in corners.items() if image.getpixel(at) == WHITE[:3]), None)


@pytest.mark.parametrize("as_sprite", ["", objects()])
@pytest.mark.parametrize(
    ("flips", "corner"), [(0, "ne"), (4, "nw"), (2, "se"), (1, "sw"), (5, "se"), (3, "nw")]
)
def test_flipped_tiles_animate(tmx, flips, corner, as_sprite):
    view = tf.View(tf.load_scene(tmx(as_sprite, tiles([flips << 29 | 4]))))
    shown = []
    for _ in range(4):
        shown.append(white_corner(view))
        view.advance(0.05)
    assert shown == [corner, corner, None, corner]
    assert len(view.animator) == bool(as_sprite)


def test_layers_stack_with_their_opacity_and_hidden_ones_do_not_show(tmx):
    layers = tiles([2]), tiles([3], more='opacity="0.5"'), tiles([1], more='visible="0"')
    assert tf.View(tf.load_scene(tmx(*layers))).image((32, 32)).getpixel((9, 9)) == (0, 127, 128)


def test_a_tile_object_is_stretched_and_turned_about_its_corner(tmx):
    thing = '<object id="1" gid="1" x="0" y="0" width="32" height="32" rotation="90"/>'
    assert white_corner(tf.View(tf.load_scene(tmx(objects(thing))))) == "se"


def test_isometric_tiles_stand_on_their_cells(tmx):
    view = tf.View(tf.load_scene(tmx(tiles([2, 0], [0, 3]), size=(2, 2), orientation="isometric")))
    image = view.image((64, 64))
    assert [image.getpixel(at) for at in ((16, 0), (47, 31), (16, 32), (47, 63))] == [GREEN[:3]] * 2 + [
        BLUE[:3]
    ] * 2


def test_walls_come_from_tiles_layers_and_objects(tmx):
    path = tmx(
        tiles([3, 1, 1, 1], [1, 1, 1, 1], [3, 1, 1, 1]),
        tiles([0, 0, 0, 1], [0] * 4, [0] * 4, name="Collision", more='visible="0"'),
        objects(
            '<object id="1" type="wall" x="64" y="60" width="64" height="4"/>',
            f'<object id="2" x="0" y="64" width="64" height="32">{having(land="water")}</object>',
        ),
        size=(4, 3),
    )
    assert tf.load_scene(path).world.space.land.tolist() == [[1, 0, 0, 1], [0, 0, 1, 1], [2, 2, 0, 0]]


def test_objects_spawn_and_patrol(tmx, tmp_path):
    (tmp_path / "walker.kind.toml").write_text('speed = 200\nstart = "a"\n[states.a]\nmove = "patrol"')
    path = tmx(
        objects(
            f'<object id="1" type="walker" x="50" y="50">{having(patrol=2, team="red")}<point/></object>',
            '<object id="2" x="50" y="50"><polyline points="0,0 200,0 200,200"/></object>',
            f'<object id="3" class="Wanderer" x="400" y="400" width="99" height="99">{having(count=3)}</object>',
            '<object id="4" type="waypoint" x="100" y="300"><point/></object>',
            '<object id="5" type="exit" x="0" y="0" width="9" height="9"/>',
        ),
        size=(16, 16),
    )
    scene = tf.load_scene(path)
    world, walker = scene.world, scene.world.actors("walker")[0]
    assert (walker.x, walker.y, walker.team) == (50, 50, "red")
    assert [400 <= x <= 499 for x in world.actors("wanderer").x] == [True] * 3
    assert "'exit'" in scene.notes[0]
    corners, passed = {(50, 50): "a", (250, 50): "b", (250, 250): "c"}, ""
    for _ in range(260):
        world.step()
        passed += next((n for (x, y), n in corners.items() if abs(walker.x - x) + abs(walker.y - y) < 20), "")
    assert "".join(n for n, before in zip(passed, " " + passed, strict=False) if n != before)[:5] == "abcba"


def test_waypoints_are_part_of_the_world(tmx):
    line = '<object id="1" type="waypoint" x="8" y="8"><polyline points="0,0 40,0"/></object>'
    assert reader_of(tmx(objects(line), size=(2, 2))).file.waypoints.at == ((8, 8), (48, 8))


def test_an_infinite_map_starts_at_its_first_chunk(tmx):
    chunk = '<chunk x="-2" y="-1" width="2" height="1">1,3</chunk>'
    layer = f'<layer name="a" width="9" height="9"><data encoding="csv">{chunk}</data></layer>'
    player = '<object id="1" type="wanderer" x="-48" y="-16"><point/></object>'
    world = tf.load_scene(tmx(layer, objects(player), infinite=1)).world
    assert (world.space.land.tolist(), world.actors()[0].x, world.actors()[0].y) == ([[0, 1]], 16, 16)


def test_a_json_map_is_told_by_content(tmx, tmp_path):
    common = {"tilewidth": 32, "tileheight": 32}
    tileset = {
        "firstgid": 1,
        "name": "t",
        "image": "t.png",
        "columns": 4,
        "tilecount": 4,
        "margin": 0,
        "spacing": 0,
    }
    layer = {
        "type": "tilelayer",
        "name": "walls",
        "width": 2,
        "height": 1,
        "data": [0, 2],
        "opacity": 1,
        "visible": True,
    }
    data = {
        "width": 2,
        "height": 1,
        "infinite": False,
        "orientation": "orthogonal",
        "renderorder": "right-down",
    }
    data |= {"nextlayerid": 2, "nextobjectid": 1, "tiledversion": "1.10", "version": "1.10", "type": "map"}
    (tmp_path / "level.json").write_text(
        json.dumps(data | common | {"layers": [layer], "tilesets": [tileset | common]})
    )
    assert tf.load_scene(tmp_path / "level.json").world.space.land.tolist() == [[0, 1]]


@pytest.mark.parametrize(
    ("layer", "keys", "words"),
    [
        ("", {"orientation": "hexagonal"}, "hexagonal map is not supported"),
        ("", {"size": (99_999, 99_999)}, "4,096 a side"),
        ("<layer", {}, "not XML"),
        (tiles([1, 1]).replace("1,1", "1"), {}, "'ground' do not fit its 2 by 1"),
        (tiles(["x"]), {}, "'ground' are damaged"),
        (tiles([1], more='opacity="half"'), {}, "`opacity` of the layer 'ground' is 'half'"),
        (tiles([1]).replace('width="1"', 'width="99999999"'), {}, "over 67,108,864 tiles"),
        ("<group>" * 200 + "</group>" * 200, {}, "nested over 100 deep"),
        ('<tileset firstgid="9" source="gone.tsx"/>' + tiles([9]), {}, "no file 'gone.tsx'"),
    ],
)
def test_faults_are_named(tmx, layer, keys, words):
    with pytest.raises(tf.TickfolkError, match=rf"level\.tmx.*{words}"):
        tf.load_scene(tmx(layer, **keys))


def test_no_more_is_unpacked_than_a_layer_holds(tmx):
    data = base64.b64encode(zlib.compress(bytes(1 << 24))).decode()
    layer = f'<layer width="1" height="1"><data encoding="base64" compression="zlib">\n {data}</data></layer>'
    path = tmx(layer)
    tracemalloc.start()
    message = refusal(Plan, path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "do not fit" in message and peak < 1 << 23


def test_layers_keep_their_parallax_and_repeats(tmx):
    sky = '<imagelayer parallaxx="0.5" repeatx="1"><image source="t.png"/></imagelayer>'
    path = tmx(f'<group parallaxx="0.5" parallaxy="2">{sky}</group>', tiles([1]))
    path.write_text(path.read_text().replace("<map ", '<map parallaxoriginx="5" parallaxoriginy="7" '))
    plan = Plan(path)
    assert [(s.parallax, s.layer.repeat_x, s.layer.repeat_y) for s in plan.strata] == [
        ((0.25, 2), True, False),
        ((1, 1), False, False),
    ]
    assert plan.parallax_origin == (5, 7)


def test_an_actor_walks_behind_and_before_objects_that_keep_their_index_order(tmx, tmp_path):
    things = objects(
        '<object id="1" gid="2" x="0" y="40"/><object id="2" gid="1" x="0" y="32"/>',
        '<object id="3" gid="2" x="64" y="20"/>',
        '<object id="4" type="wanderer" x="16" y="30"/><object id="5" type="wanderer" x="80" y="30"/>',
    )
    scene = tf.load_scene(tmx(things.replace("name=", 'draworder="index" name='), size=(3, 2)))
    scene.looks["wanderer"] = tf.make_look(np.full((16, 8, 4), BLUE, np.uint8), hotspot=(4, 16))
    image = tf.View(scene).image((96, 64))
    assert [image.getpixel(at) for at in ((16, 18), (80, 18))] == [RED[:3], BLUE[:3]]


def test_real_maps_play_with_nothing_left_out():
    view = tf.View(tf.load_scene(real_file("tiled/rpg/island.tmx")))
    before = view.image((320, 720)).tobytes()
    view.advance(0.25)
    assert view.image((320, 720)).tobytes() != before
    for _ in range(11):  # its cycles take 750 and 1,000 ms
        view.advance(0.25)
    assert view.image((320, 720)).tobytes() == before
    forest = tf.load_scene(real_file("tiled/forest/forest.tmx"))
    assert (forest.notes, len(forest.parallax)) == ((), 3)


def test_a_tileset_is_a_look_whose_frames_are_its_tile_ids():
    look = tf.load(real_file("tiled/forest/forest.tsx"))
    clip = look.clips["default"]
    assert (clip.frames(), clip.durations, look.image(11).size) == ([10, 11], [150, 150], (25, 25))
