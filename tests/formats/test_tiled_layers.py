"""Layers of Tiled maps that have parallax, repeat, or hold doors."""

import numpy as np
import pytest
from art_files import BLUE, GREEN, RED
from PIL import Image
from tiled_files import having, map_writer, objects, tiles
from tiled_itself import both_pictures, share_unlike

import tickfolk as tf

VIEWS = {
    "above": ("orthogonal", None),
    "isometric": ("isometric", None),
    "side": ("orthogonal", "side"),
}
SLOW = 'parallaxx="0.5" parallaxy="0.5"'
FLOOR = tiles([0] * 4, [0] * 4, [1, 0, 1, 1], [3] * 4, name="floor")
DOOR = having(land="door")


@pytest.fixture
def tmx(tmp_path):
    write = map_writer(tmp_path)
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (14, 22, 3), np.uint8)).save(
        tmp_path / "noise.png"
    )

    def written(*layers, orientation="orthogonal", more=""):
        path = write(*layers, size=(4, 4), orientation=orientation)
        path.write_text(path.read_text().replace("<map ", f"<map {more} "))
        return path

    return written


def image_layer(more):
    return f'<imagelayer name="picture" {more}><image source="noise.png"/></imagelayer>'


def seen(scene, x, y):
    scene.camera.x, scene.camera.y = x, y
    return np.asarray(tf.View(scene).image((256, 256)))


def at(view, x, y):
    """A pixel of the map, with the camera on its middle."""
    return (*view.image((128, 128)).getpixel((x, y)), 255)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("place", range(4), ids=["behind", "between", "next to actors", "before"])
@pytest.mark.parametrize("sort", ["tiles", "objects", "image"])
def test_a_layer_scrolls_by_its_groups_factors_from_the_parallax_origin(tmx, view, place, sort):
    """It looks as a still one does whose offset is (1 - factor) * (the middle of the screen - the origin)."""
    orientation, side = VIEWS[view]
    middle = (64 + (96 - 48) / 2, (96 + 48) / 2) if view == "isometric" else (96, 48)  # on Tiled's screen

    def picture(outer, inner):
        layer = {
            "tiles": tiles([2, 0, 2, 0], [0, 2, 0, 2], [2, 2, 0, 0], [0, 0, 2, 2], more=inner),
            "objects": f'<objectgroup {inner}><object gid="2" x="20" y="90" width="70" height="60"/></objectgroup>',
            "image": image_layer(inner),
        }[sort]
        layers = [tiles(*[[1, 0, 0, 1]] * 4), FLOOR, objects()]
        layers.insert(place, f"<group {outer}>{layer}</group>")
        origin = 'parallaxoriginx="16" parallaxoriginy="-8"'
        scene = tf.load_scene(tmx(*layers, orientation=orientation, more=origin), view=side)
        assert scene.notes == ()
        return seen(scene, 96, 48)[np.s_[80:208, 32:160] if side else ...]  # a landscape ends with the map

    moving = picture(SLOW, 'parallaxx="0.5" parallaxy="1.5"')
    offset = f'offsetx="{0.75 * (middle[0] - 16)}" offsety="{0.25 * (middle[1] + 8)}"'
    assert (moving == picture("", offset)).all()
    assert (moving != picture("", "")).any()


def test_moving_layers_are_far_from_those_that_a_game_uses(tmx):
    sky, mist = image_layer(f'{SLOW} repeatx="1"'), image_layer('parallaxx="2"')
    scene = tf.load_scene(tmx(sky, FLOOR, objects(), tiles(*[[2] * 4] * 4), mist))
    assert (scene.parallax, scene.repeat, scene.ground_layer) == (
        {-62: (0.5, 0.5), 62: (2, 1)},
        {-62: (264, 0)},
        -61,
    )


def test_they_are_nearer_on_a_map_with_many_layers(tmx):
    scene = tf.load_scene(tmx(image_layer(SLOW), *[image_layer("")] * 99))
    assert (scene.parallax, scene.notes) == ({-126: (0.5, 0.5)}, ())


def test_actors_stand_in_no_moving_layer_unless_they_are_spawned_there(tmx):
    clouds = f'<objectgroup name="clouds" {SLOW}><object gid="2" x="0" y="32"/>{{}}</objectgroup>'
    scene = tf.load_scene(tmx(FLOOR, objects(), clouds.format("")))
    assert (scene.parallax, scene.notes) == ({61: (0.5, 0.5)}, ())
    scene = tf.load_scene(tmx(FLOOR, clouds.format('<object type="wanderer" x="48" y="48"/>')))
    assert (scene.parallax, ["the actors stand in it" in note for note in scene.notes]) == ({}, [True])


@pytest.mark.parametrize("view", [None, "side"])
def test_a_layer_with_walls_stays_where_they_are(tmx, view):
    scene = tf.load_scene(tmx(FLOOR.replace("name", f"{SLOW} name")), view=view)
    assert (scene.parallax, ["walls or land" in note for note in scene.notes]) == ({}, [True])
    assert at(tf.View(scene), 16, 112) == BLUE


@pytest.mark.parametrize("place", range(3))
def test_a_crater_cuts_the_land_and_no_moving_layer(tmx, place):
    layers = [tiles(*[[0, 0, 0, 0]] * 3, [1, 0, 0, 0], name="backdrop"), FLOOR]
    layers.insert(place, tiles(*[[0] * 4] * 3, [0, 0, 2, 0], more=SLOW))
    scene = tf.load_scene(tmx(*layers, more='parallaxoriginx="64" parallaxoriginy="64"'), view="side")
    view = tf.View(scene)
    assert [at(view, x, 112) for x in (48, 80)] == [BLUE, GREEN if place == 2 else BLUE]
    for x in (48, 80):
        scene.world.space.carve(x, 112, 10)
    assert at(view, 48, 112) != BLUE
    assert at(view, 80, 112) == GREEN


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("ways", ['repeatx="1"', 'repeaty="1"', 'repeatx="1" repeaty="1"'])
def test_an_image_repeats_as_in_tiled(tmx, tmp_path, view, ways):
    orientation, side = VIEWS[view]
    layer = image_layer(f'{ways} offsetx="5" offsety="9"')
    path = tmx(layer, FLOOR, orientation=orientation, more='backgroundcolor="#102030"')
    assert share_unlike(*both_pictures(path, tmp_path, side)) == 0


def test_it_repeats_beyond_the_map(tmx):
    scene = tf.load_scene(tmx(image_layer('repeatx="1" repeaty="1"')))
    assert (seen(scene, 22 * 500, -14 * 300) == seen(scene, 0, 0)).all()
    assert len(np.unique(seen(scene, 0, 0))) > 200


DOORS = {
    "tile": tiles([0] * 4, [0, 5, 0, 0], [0] * 4, [0] * 4),
    "layer": tiles([0] * 4, [0, 2, 0, 0], [0] * 4, [0] * 4).replace("<data", f"{DOOR}<data"),
    "object": objects(f'<object gid="2" x="32" y="64">{DOOR}</object>'),
    "object of a door tile": objects('<object gid="5" x="32" y="64"/>'),
    "over the actors": objects() + tiles([0] * 4, [0, 5, 0, 0], [0] * 4, [0] * 4),
}
DOOR_TILESET = f"""<tileset firstgid="4" tilewidth="32" tileheight="32"><image source="t.png"/>
<tile id="1">{DOOR}</tile></tileset>"""


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric"])
@pytest.mark.parametrize("door", DOORS)
def test_a_door_hides_while_it_is_open(tmx, door, orientation):
    floor = tiles(*[[1] * 4] * 4)
    bare = seen(tf.load_scene(tmx(floor, orientation=orientation)), 64, 64)
    layer = DOORS[door].replace('x="32"', 'x="64"') if orientation == "isometric" else DOORS[door]
    view = tf.View(tf.load_scene(tmx(DOOR_TILESET, floor, layer, orientation=orientation)))
    world = view.world

    def shows():
        return (np.asarray(view.image((256, 256))) != bare).any()

    world.shut(1, 1)
    shut, shown = world.snapshot(), [shows()]
    for change in (world.open, world.shut, world.open, lambda *_: world.restore(shut)):
        change(1, 1)
        shown.append(shows())
    assert shown == [True, False, True, False, True]


def test_what_lies_on_a_door_stays_and_so_does_a_door_that_a_wall_overrules(tmx):
    doors = tiles([5, 5, 0, 0], *[[0] * 4] * 3)
    wall = objects('<object type="wall" x="32" width="32" height="32"/>')
    view = tf.View(tf.load_scene(tmx(DOOR_TILESET, doors, tiles([1, 0, 0, 0], *[[0] * 4] * 3), wall)))
    assert at(view, 16, 16) == RED
    view.world.open(0, 0)
    assert [at(view, x, 16) for x in (16, 48)] == [RED, GREEN]
