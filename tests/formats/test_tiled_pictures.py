"""Our pictures of maps, against those of Tiled's own rasterizer."""

import gzip
import random
import shutil
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import real_file
from tiled_itself import both_pictures, exported, share_unlike, without_shapes

EXAMPLES = Path("/usr/share/doc/tiled/examples")
ORDERS = ("right-down", "right-up", "left-down", "left-up")
ALIGNMENTS = ("unspecified", "topleft", "top", "right", "center", "bottomright", "bottom")


def random_map(folder, seed, orientation, order):
    """Noisy tiles of many sizes that overlap, in tile layers and as objects, with all that moves or flips them."""
    pick, noise = random.Random(seed), np.random.default_rng(seed)

    def image(name, width, height):
        pixels = noise.integers(0, 256, (height, width, 4), np.uint8)
        pixels[..., 3] = noise.choice([0, 128, 255, 255, 255], (height, width))
        pixels[::3, ::3] = 255, 0, 255, 255
        Image.fromarray(pixels).save(folder / name)
        return f'<image source="{name}" trans="ff00ff"/>'

    def offset():
        return pick.choice(["", f'offsetx="{pick.randint(-5, 5)}" offsety="{pick.randint(-5, 5)}"'])

    def gid(firsts, flips):
        return pick.choice(firsts) + pick.randrange(4) | pick.randrange(8) << 29 & flips << 29

    def tile_layer(firsts, more=""):
        gids = ",".join(str(gid(firsts, 7) * (pick.random() < 0.3)) for _ in range(63))
        return f'<layer width="9" height="7" {more}><data encoding="csv">{gids}</data></layer>'

    def object_layer(way):
        places = ((pick.randint(0, 30) * 2, pick.randint(0, 14) * 4) for _ in range(12))
        each = "".join(f'<object gid="{gid([1, 5, 9], 6)}" x="{x}" y="{y}"/>' for x, y in places)
        return f'<objectgroup draworder="{way}" {offset()}>{each}</objectgroup>'

    wide, tall = pick.choice([16, 24]), pick.choice([12, 20])
    sizes = [(pick.randint(2, 14) * 2, pick.randint(2, 14) * 2) for _ in range(4)]
    collection = "".join(f'<tile id="{n}">{image(f"{n}.png", *size)}</tile>' for n, size in enumerate(sizes))
    topdown = object_layer("topdown") * (orientation == "orthogonal")  # the editor sorts others by the screen
    (folder / "map.tmx").write_text(
        f"""<map orientation="{orientation}" renderorder="{order}" width="9" height="7" tilewidth="16" tileheight="8"
        backgroundcolor="#203040">
        <tileset firstgid="1" tilewidth="16" tileheight="8" margin="1" spacing="2">{image("a.png", 35, 19)}</tileset>
        <tileset firstgid="5" tilewidth="{wide}" tileheight="{tall}" objectalignment="{pick.choice(ALIGNMENTS)}">
        <tileoffset x="{pick.randint(-4, 4)}" y="{pick.randint(-4, 4)}"/>{image("b.png", 2 * wide, 2 * tall)}</tileset>
        <tileset firstgid="9" tilewidth="28" tileheight="28">{collection.replace('trans="ff00ff"', "")}</tileset>
        {tile_layer([1])}<imagelayer {offset()}>{image("c.png", 40, 30)}</imagelayer>{tile_layer([1, 5, 9], offset())}
        <group {offset()} opacity="0.75">{object_layer("index")}</group>{topdown}{tile_layer([5, 9])}</map>"""
    )
    return folder / "map.tmx"


@pytest.mark.parametrize(
    ("orientation", "order"), [*(("orthogonal", order) for order in ORDERS), ("isometric", "left-up")]
)
def test_tiles_and_objects_lie_and_overlap_as_in_tiled(tmp_path, orientation, order):
    path = random_map(tmp_path, ORDERS.index(order), orientation, order)
    assert share_unlike(*both_pictures(path, tmp_path)) == 0


@pytest.mark.parametrize("order", ["right-down", "left-up"])
def test_they_do_from_the_side_too(tmp_path, order):
    path = random_map(tmp_path, 9, "orthogonal", order)
    path.write_text(path.read_text().replace("<layer", '<layer name="solid"', 1))
    assert share_unlike(*both_pictures(path, tmp_path, "side")) == 0


def test_the_json_that_tiled_writes_is_drawn_alike(tmp_path):
    path = exported(random_map(tmp_path, 7, "orthogonal", "left-down"), tmp_path / "map.json")
    assert share_unlike(*both_pictures(path, tmp_path)) == 0


def test_the_comparison_sees_a_wrong_order(tmp_path):
    path = random_map(tmp_path, 0, "orthogonal", "right-down")
    (tmp_path / "other.tmx").write_text(path.read_text().replace("right-down", "left-down"))
    assert share_unlike(*both_pictures(path, tmp_path, reference=tmp_path / "other.tmx")) > 0.005


@pytest.mark.parametrize(
    ("name", "most"),
    [
        ("desert.tmx", 0),
        ("sewers.tmx", 0),
        ("perspective_walls.tmx", 0),
        ("isometric_grass_and_water.tmx", 0),
        ("sticker-knight/map/sandbox.tmx", 0.001),  # the edges of stretched objects
    ],
)
def test_the_examples_that_come_with_tiled(tmp_path, name, most):
    if not EXAMPLES.is_dir():
        pytest.skip("needs the examples of Debian's tiled")
    path = EXAMPLES / name
    if not path.exists():
        path = shutil.copytree(path.parent, tmp_path / "map") / path.name
        for packed in path.parent.glob("*.gz"):
            packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    assert share_unlike(*both_pictures(path, tmp_path, reference=without_shapes(path, tmp_path))) <= most


@pytest.mark.parametrize("name", ["test_map_5", "test_map_6"])
def test_maps_that_come_with_arcade(tmp_path, name):
    if not (arcade := find_spec("arcade")):
        pytest.skip("needs arcade")
    path = Path(arcade.origin).parent / f"resources/assets/tiled_maps/{name}.json"
    assert share_unlike(*both_pictures(path, tmp_path, reference=without_shapes(path, tmp_path))) == 0


def test_a_real_map(tmp_path):
    path = real_file("tiled/rpg/island.tmx")
    assert share_unlike(*both_pictures(path, tmp_path, reference=without_shapes(path, tmp_path))) == 0
