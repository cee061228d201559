"""Tiled maps that are seen from the side."""

import json

import numpy as np
import pytest
from art_files import BLUE, GREEN, RED
from PIL import Image
from tiled_files import HEAD, WHITE, having, objects, tiles

import tickfolk as tf
from tickfolk.formats.checks import check
from tickfolk.formats.scenes.readers import reader_of

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
PLAIN, WALL, SLOPE, PLANK, LADDER, BLINKING, WATER, LADDER_TOP = range(1, 9)
SKY = (10, 20, 30)
TILESET = f"""<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="8" columns="8">
<image source="t.png" width="128" height="16"/>
<tile id="1">{having(collides="true")}</tile>
<tile id="2"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object>
</objectgroup></tile>
<tile id="3"><objectgroup><object id="1" type="platform" x="0" y="0" width="16" height="4"/></objectgroup></tile>
<tile id="4" type="Ladder"/>
<tile id="5" type="wall"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="100"/>
</animation></tile>
<tile id="6" type="water"/>
<tile id="7" type="ladder"><objectgroup><object id="1" x="0" y="0" width="16" height="2">{having(oneWay="true")}
</object></objectgroup></tile>
</tileset>"""
KIND = 'format = 1\nradius = 3\nheight = 8\nstart = "free"\n[states.free]\nmove = "steer"\n'
FLOOR = [[0] * 4, [0] * 4, [WALL] * 4]


@pytest.fixture
def write(tmp_path):
    """Plain tiles are red, walls green, and water blue. The rest are white."""
    sheet = np.array([[RED, GREEN, WHITE, WHITE, WHITE, WHITE, BLUE, WHITE]], np.uint8)
    Image.fromarray(sheet.repeat(16, axis=0).repeat(16, axis=1)).save(tmp_path / "t.png")
    (tmp_path / "hero.kind.toml").write_text(KIND)

    def write(*layers, size=(4, 3), tile=(16, 16), orientation="orthogonal", **properties):
        shape = f'width="{size[0]}" height="{size[1]}" tilewidth="{tile[0]}" tileheight="{tile[1]}"'
        body = "\n".join([having(**{"view": "side", "zoom": 1} | properties), TILESET, *layers])
        head = f'{HEAD} orientation="{orientation}" {shape} infinite="0" backgroundcolor="#0a141e"'
        (tmp_path / "level.tmx").write_text(f"<map {head}>\n{body}</map>")
        return tmp_path / "level.tmx"

    return write


def land(path):
    return tf.load_scene(path).world.space


def shown(view):
    """The map's own pixels, as [row, column, RGB]."""
    return np.asarray(view.image((view.world.space.width, view.world.space.height)))


def color(view, x, y):
    return tuple(shown(view)[y, x].tolist())


def box(flags):
    rows, columns = np.nonzero(flags)
    assert len(rows) == (np.ptp(rows) + 1) * (np.ptp(columns) + 1)
    return columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1


def test_the_argument_overrules_the_property(write):
    assert isinstance(land(write(tiles(*FLOOR))), tf.Terrain)
    assert isinstance(tf.load_scene(write(tiles(*FLOOR)), view="top-down").world.space, tf.Grid)
    path = write(tiles(*FLOOR), view="scenic", water=3)
    assert isinstance(land(path), tf.Grid)
    assert tf.load_scene(path, 5).world.vars["water"] == 3
    assert box(tf.load_scene(path, view="side").world.space.solid) == (0, 32, 64, 16)


def test_slopes_are_even_and_alike_both_ways(write):
    solid = land(
        write(tiles([0, SLOPE, WALL, SLOPE | ACROSS, 0], [SLOPE, *[WALL] * 3, SLOPE | ACROSS]), size=(5, 2))
    ).solid
    assert solid.sum(axis=0).tolist() == [*range(1, 33), *[32] * 16, *range(32, 0, -1)]


@pytest.mark.parametrize("flips", [a | b | c for a in (0, ACROSS) for b in (0, DOWN) for c in (0, DIAGONAL)])
def test_shapes_flip_as_their_tile_does(write, flips):
    wanted = np.zeros((16, 16), bool)
    wanted[:4] = True
    wanted = (wanted.T if flips & DIAGONAL else wanted)[
        :: -1 if flips & DOWN else 1, :: -1 if flips & ACROSS else 1
    ]
    assert (land(write(tiles([PLANK | flips]), size=(1, 1))).platforms == wanted).all()


def test_objects_are_land_to_the_pixel(write):
    terrain = land(
        write(
            objects(
                '<object id="1" type="wall" x="20" y="3" width="7" height="5" rotation="90"/>',
                '<object id="2" type="ladder" x="30" y="1" width="5" height="20"/>',
                f'<object id="3" gid="{PLANK}" x="1" y="46" width="40" height="32"/>',
            )
        )
    )
    assert (box(terrain.solid), box(terrain.ladders)) == ((15, 3, 5, 7), (30, 1, 5, 20))
    assert box(terrain.platforms) == (1, 14, 40, 8)
    disc = land(
        write(objects('<object id="1" type="wall" x="4" y="4" width="40" height="40"><ellipse/></object>'))
    )
    assert disc.solid.sum() == pytest.approx(np.pi * 400, rel=0.02)
    line = land(
        write(objects('<object id="1" type="wall" x="4" y="9"><polyline points="0,0 20,0"/></object>'))
    )
    assert box(line.solid) == (4, 9, 21, 1)


def test_tiles_that_are_not_square_keep_their_pixels(write):
    scene = tf.load_scene(
        write(
            tiles(*FLOOR), objects('<object id="1" type="hero" x="9" y="48"><point/></object>'), tile=(16, 24)
        )
    )
    assert box(scene.world.space.solid) == (0, 48, 64, 24)
    assert scene.world.actors()[0].y == 47


@pytest.mark.parametrize("name", ["platform", "Platforms", "One-Way Platforms", "jump_thru", "semisolid"])
def test_a_layer_makes_platforms(write, name):
    terrain = land(write(tiles(*FLOOR), tiles([PLAIN, 0, 0, 0], [0] * 4, [0] * 4, name=name)))
    assert (box(terrain.platforms), box(terrain.solid)) == ((0, 0, 16, 16), (0, 32, 64, 16))


def test_a_layer_says_how_a_tile_collides(write):
    assert land(write(tiles(*FLOOR, name="one_way"))).platforms[32:].all()
    assert land(write(tiles(*FLOOR, name="hard"))).hard[32:].all()
    assert not land(write(tiles(*FLOOR))).hard.any()


def test_a_floor_called_platforms_is_solid(write):
    scene = tf.load_scene(write(tiles([0] * 4, [0] * 4, [PLAIN] * 4, name="Platforms")))
    assert box(scene.world.space.solid) == (0, 32, 64, 16)
    assert "one_way" in scene.notes[0]


def test_a_ladder_may_have_a_platform_on_top(write):
    terrain = land(write(tiles([LADDER_TOP, 0, 0, 0], [LADDER, 0, 0, 0], [WALL] * 4)))
    assert (box(terrain.ladders), box(terrain.platforms)) == ((0, 0, 16, 32), (0, 0, 16, 2))


def test_clear_takes_land_away(write):
    hole = f'<object id="1" x="16" y="0" width="48" height="48">{having(land="clear")}</object>'
    assert box(land(write(tiles(*FLOOR), objects(hole))).solid) == (0, 32, 16, 16)


@pytest.mark.parametrize("floor", [WALL, PLANK])
def test_bodies_stand_on_the_floor(write, floor):
    things = objects(
        '<object id="1" type="hero" x="0" y="12" width="16" height="20"/>',
        f'<object id="2" type="hero" gid="{SLOPE | ACROSS}" x="16" y="32.3" width="16" height="16"/>',
        '<object id="3" type="hero" x="40" y="32"><point/></object>',
        f'<object id="4" type="hero" x="50" y="0" width="1" height="32">{having(count=1, heading=0)}</object>',
    )
    world = tf.load_scene(write(tiles([0] * 4, [0] * 4, [floor] * 4), things)).world
    assert [(a.x, a.y, a.heading) for a in world.actors()] == [
        (8, 31, 0),
        (24, 31, 180),
        (40, 31, 0),
        (50, 31, 0),
    ]
    assert not world.space.solid[:32].any()


def test_a_route_in_a_layer_of_walls_is_no_wall(write):
    things = objects(
        f'<object id="1" type="hero" x="8" y="32">{having(patrol="beat")}<point/></object>',
        '<object id="2" name="beat" x="8" y="20"><polyline points="0,0 40,0"/></object>',
    ).replace("things", "walls")
    reader = reader_of(write(tiles(*FLOOR), things))
    assert box(reader.level.space.solid) == (0, 32, 64, 16)
    assert reader.file.spawn[0].patrol == ((8, 19), (48, 19))


def test_water_and_wind(write):
    scene = tf.load_scene(write(tiles(*FLOOR), water=40, wind=-12.5))
    assert (scene.world.space.water, scene.world.space.wind, scene.notes) == (40, -12.5, ())
    assert color(tf.View(scene), 5, 45) != GREEN[:3]
    assert "`water` is 'deep'" in tf.load_scene(write(tiles(*FLOOR), water="deep")).notes[0]
    sea = tf.load_scene(write(tiles([0] * 4, [0] * 4, [WALL, WATER, WATER, WALL])))
    assert (sea.world.space.water, color(tf.View(sea), 20, 40)) == (32, BLUE[:3])
    pool = tf.load_scene(write(tiles([WALL, WATER, WALL, 0], [WALL, WALL, WALL, 0], [WALL] * 4)))
    assert pool.world.space.water is None
    assert "only scenery" in pool.notes[0]


@pytest.mark.parametrize("above", [False, True])
def test_a_crater_cuts_the_land_and_leaves_the_backdrop(write, above):
    back = tiles(*[[PLAIN, PLAIN, 0, 0]] * 3, name="back")
    view = tf.View(tf.load_scene(write(back, objects() if above else "", tiles(*FLOOR))))
    before, start = shown(view), view.world.snapshot()
    assert [color(view, *at) for at in ((5, 5), (40, 5), (30, 34))] == [RED[:3], SKY, GREEN[:3]]
    view.world.space.carve(32, 32, 8)
    view.world.space.add(2, 2, np.ones((4, 4), bool), image=np.full((4, 4, 4), BLUE, np.uint8))
    spots = ((30, 34), (34, 34), (30, 28), (17, 46), (3, 3))
    assert [color(view, *at) for at in spots] == [RED[:3], SKY, RED[:3], GREEN[:3], BLUE[:3]]
    view.world.restore(start)
    assert (shown(view) == before).all()


def test_layers_after_the_actors_cover_them(write):
    scene = tf.load_scene(write(objects('<object id="1" type="hero" x="8" y="32"/>'), tiles(*FLOOR)))
    scene.looks["hero"] = tf.make_look(np.full((8, 8, 4), BLUE, np.uint8), hotspot=(4, 4))
    view = tf.View(scene)
    assert (color(view, 8, 30), color(view, 8, 33)) == (BLUE[:3], GREEN[:3])


def test_hidden_collision_is_not_drawn_and_its_art_is_cut(write):
    hidden = tiles([PLAIN, 0, 0, 0], [0] * 4, [PLAIN] * 4, name="collision", more='visible="0"')
    view = tf.View(tf.load_scene(write(tiles([0] * 4, [0] * 4, [PLAIN] * 4, name="art"), hidden)))
    view.world.space.carve(32, 32, 8)
    assert [color(view, *at) for at in ((5, 5), (32, 34), (5, 40))] == [SKY, SKY, RED[:3]]


def test_land_goes_on_being_animated_round_a_crater(write):
    view = tf.View(tf.load_scene(write(tiles([0] * 4, [0] * 4, [BLINKING] * 4))))
    view.world.space.carve(32, 32, 4)
    assert (color(view, 20, 44), color(view, 32, 33)) == (RED[:3], SKY)
    view.advance(0.15)
    assert (color(view, 20, 44), color(view, 32, 33)) == (GREEN[:3], SKY)


def test_an_image_layer_repeats_behind_the_land(write, tmp_path):
    Image.new("RGBA", (10, 40), BLUE).save(tmp_path / "far.png")
    far = '<imagelayer name="far" offsetx="3" offsety="0" repeatx="1"><image source="far.png"/></imagelayer>'
    view = tf.View(tf.load_scene(write(far, tiles(*FLOOR))))
    view.world.space.carve(32, 32, 12)
    assert (shown(view)[:32] == BLUE[:3]).all()
    assert (color(view, 32, 38), color(view, 32, 42)) == (BLUE[:3], SKY)


def test_json_reads_alike(write, tmp_path):
    write()
    (tmp_path / "t.tsx").write_text(TILESET.replace('firstgid="1"', 'version="1.10" tiledversion="1.10.2"'))
    layer = {"type": "tilelayer", "name": "a", "width": 2, "height": 1, "opacity": 1, "visible": True}
    keys = {"type": "map", "version": "1.10", "tiledversion": "1.10.2", "orientation": "orthogonal"}
    keys |= {"renderorder": "right-down", "infinite": False, "nextlayerid": 2, "nextobjectid": 1}
    keys |= {"width": 2, "height": 1, "tilewidth": 16, "tileheight": 16}
    keys |= {"properties": [{"name": "View", "type": "string", "value": "Side"}]}
    keys |= {"tilesets": [{"firstgid": 1, "source": "t.tsx"}], "layers": [layer | {"data": [SLOPE, WALL]}]}
    (tmp_path / "level.tmj").write_text(json.dumps(keys))
    assert land(tmp_path / "level.tmj").solid.sum(axis=0).tolist() == [*range(1, 17), *[16] * 16]


@pytest.fixture
def scene_file(write, tmp_path):
    """In another folder than the map, which does not say that it is seen from the side."""
    things = objects(
        f'<object id="1" type="hero" x="8" y="32">{having(gold=3)}</object>',
        '<object id="2" type="friend" x="24" y="32"/>',
        '<object id="3" name="exit" x="48" y="0" width="16" height="32"/>',
    )
    write(tiles(*FLOOR), things, view="", wave=2, lives=3, wind=5, water=44)
    (tmp_path / "game").mkdir()
    (tmp_path / "game/friend.kind.toml").write_text(KIND)

    def scene_file(text="", name="../level.tmx"):
        (tmp_path / "game/one.scene.toml").write_text(f'format = 1\n[terrain]\nmap = "{name}"\n{text}')
        return tmp_path / "game/one.scene.toml"

    return scene_file


def test_a_scene_file_adds_to_a_map(scene_file):
    scene = tf.load_scene(
        scene_file('wind = 9\n[vars]\nlives = 5\n[[spawn]]\nkind = "friend"\nat = [40, 31]')
    )
    world = scene.world
    assert [(actor.kind, actor.x) for actor in world.actors()] == [
        ("hero", 8),
        ("friend", 24),
        ("friend", 40),
    ]
    assert (world.space.wind, world.space.water, world.vars["wave"], world.vars["lives"]) == (9, 44, 2, 5)
    assert (scene.title, len(world.zones["exit"]), scene.objects[0].actors[0].vars["gold"]) == ("one", 1, 3)


def test_check_blames_the_file_that_has_the_fault(scene_file, tmp_path):
    path = scene_file('[[spawn]]\nkind = "nobody"\nat = [40, 31]')
    (error,) = [finding for finding in check(tmp_path) if finding.severity == "error"]
    assert (error.file, error.line, error.message[:13]) == (str(path), 5, "spawn[0].kind")
    findings = check(scene_file())
    assert [f.message[:8] for f in findings if f.code == "no-look" and f.file.endswith(".tmx")] == [
        "object 1",
        "object 2",
    ]


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("", "levl.tmx", "There is no file"),
        ("", "../t.png", "is no Tiled map"),
        ('image = "island"', "../level.tmx", "Remove one of them"),
        ('[view]\nground = "meadow"', "../level.tmx", "only for a .grid"),
    ],
)
def test_bad_scene_files(scene_file, text, name, message):
    with pytest.raises(tf.TickfolkError, match=message):
        tf.load_scene(scene_file(text, name))


def test_bad_maps(write, scene_file):
    for make, message in (
        (lambda: tf.load_scene(scene_file(), view="side"), "is for Tiled maps"),
        (lambda: land(write(tiles(*[[PLAIN] * 4] * 3))), "level.tmx.*no land.*class `solid`.*'ground'"),
        (lambda: land(write(tiles(*FLOOR), orientation="isometric")), "isometric.*Make it orthogonal"),
        (lambda: tf.load_scene(write(tiles(*FLOOR)), view="sied"), "no view 'sied'.*'side'"),
        (lambda: land(write(size=(4000, 3))), "64,000 by 48 pixels.*Split the map"),
    ):
        with pytest.raises(tf.TickfolkError, match=message):
            make()
