import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from support import real_file
from terrain.ledges import FLOOR, flat

import tickfolk as tf
from tickfolk.space.terrain.land import Land


def test_a_crater_is_the_documented_disc_and_spares_hard_land():
    solid, hard = np.ones((200, 200), bool), np.zeros((200, 200), bool)
    hard[:, 100] = True
    terrain = tf.Terrain(solid, hard)
    ys, xs = np.ogrid[:200, :200]
    gone = (4 * ((xs - 60) ** 2 + (ys - 150) ** 2) <= 147**2) & ~hard
    assert terrain.carve(60, 150, 73.5) == gone.sum()
    assert (terrain.solid == ~gone).all() and solid.all()


def test_shapes_are_clipped_at_every_edge():
    terrain, shape = tf.Terrain(np.zeros((10, 10), bool)), np.ones((4, 4), bool)
    places = [(-2, -2), (8, 8), (-50, 3), (3, 50), (50, -50)]
    assert [terrain.add(x, y, shape) for x, y in places] == [4, 4, 0, 0, 0]
    assert terrain.carve(-900, -900, 5) == 0
    assert terrain.carve(5, 5, 1_000_000) == 8


def test_overlap_and_ray():
    terrain = tf.Terrain(np.eye(40, dtype=bool))
    assert terrain.overlap(5, 0, 10, 8) == (5, 5)
    assert terrain.overlap(20, 0, 10, 8) is None
    assert terrain.overlap(-9, -9, 5, 5) is None
    assert terrain.ray((-500, 7), (500, 7)) == (7, 7)
    assert terrain.ray((7, 900), (7, -900)) == (7, 7)
    assert terrain.ray((11, 0), (0, 11)) in ((5, 5), (6, 6))  # it cannot slip through the diagonal
    assert terrain.ray((30, 0), (39, 20)) is None


def test_from_a_pygame_mask():
    pygame = pytest.importorskip("pygame")
    mask = pygame.Mask((70, 9))
    mask.set_at((66, 2))
    assert np.argwhere(tf.Terrain(mask).solid).tolist() == [[2, 66]]


def test_the_cached_answers_match_the_pixels_through_changes_and_for_many_sizes():
    luck = np.random.default_rng(1)
    land = Land((luck.random((50, 70)) < 0.01).astype(np.uint8))
    land.origin()
    start = land.changes()
    sizes = [(3, 5), (6, 11), (0, 1), (1, 3), (2, 9), (4, 2), (9, 1)]
    for size in sizes:
        land.prepare(*size)
    for change in (
        lambda: land.crater(30, 20, 31),
        lambda: land.add(*land.disc(66, 2, 9), False),
        lambda: land.restore(start),
    ):
        change()
        solid = np.pad(land.cells & 1, 30)
        for half, tall in sizes:
            plane = land.solids.plane(half, tall)
            for x, y in luck.integers(-12, 66, (500, 2)).tolist():
                wanted = solid[y + 31 - tall : y + 31, x + 30 - half : x + 31 + half].any()
                assert land.solids.hit(x, y, half, tall, plane) == wanted
    assert land.changes() == start
    assert land.cells.nbytes == 50 * 70


def test_redrawing_what_changed_gives_the_whole_picture():
    terrain = tf.load_terrain("island")
    canvas = terrain.image()
    terrain.carve(1055, 447, 32)
    terrain.add(300, 50, 9)
    rects = terrain.changed()
    for rect in rects:
        canvas.paste(terrain.image(rect), rect[:2])
    assert canvas.tobytes() == terrain.image().tobytes()
    assert canvas.getpixel((1055, 447))[3] == 0 and canvas.getpixel((300, 50))[3] == 255
    assert sum(w * h for _, _, w, h in rects) < 1600 * 720 / 20
    assert terrain.changed() == []


def strip(*colors):
    return Image.fromarray(np.array([colors], np.uint8))


AIR, BLACK, WHITE, RED = (255, 255, 255, 0), (0, 0, 0, 255), (255, 255, 255, 255), (255, 0, 0, 255)


def test_pictures_are_told_apart():
    def land(picture, **options):
        terrain = tf.load_terrain(picture, **options)
        return (terrain.solid[0].astype(int) + terrain.hard[0]).tolist()

    assert land(strip(BLACK, WHITE, (0, 0, 1, 255))) == [0, 1, 1]
    assert land(strip(AIR, BLACK, WHITE, RED)) == [0, 1, 1, 2]
    assert land(strip(AIR, BLACK, WHITE, RED), rule="alpha") == [0, 1, 1, 1]
    assert land(strip(AIR, BLACK, WHITE, RED), rule="black") == [0, 0, 1, 1]
    faint = strip(AIR, (9, 9, 9, 127), (9, 9, 9, 128))
    assert land(faint) == [0, 0, 1]
    assert land(faint, alpha_threshold=1) == [0, 1, 1]
    assert land(faint, mask=strip(RED, WHITE, AIR)) == [2, 1, 0]


def test_black_is_air_by_colour_and_not_by_index(tmp_path):
    picture = Image.fromarray(np.array([[0, 1]], np.uint8)).convert("P")
    picture.putpalette([90, 60, 30, 0, 0, 0])
    picture.save(tmp_path / "wa.png")
    assert tf.load_terrain(tmp_path / "wa.png").solid.tolist() == [[True, False]]


def test_a_hedgewars_folder(tmp_path):
    strip(WHITE, WHITE).save(tmp_path / "map.png")
    strip(AIR, RED).save(tmp_path / "mask.png")
    assert tf.load_terrain(tmp_path).hard.tolist() == [[False, True]]


def test_real_maps():
    castle = tf.load_terrain(real_file("terrain/castle_map.png"))
    assert castle.solid.sum() == 269560 + 221665  # the white and the black of the mask beside it
    assert tf.load_terrain(real_file("terrain/blizzard_mask.png")).hard.sum() == 532967


@pytest.mark.parametrize("name", ["old.bit", "old.LEV"])
def test_closed_formats_are_refused(tmp_path, name):
    (tmp_path / name).write_bytes(b"\0" * 40)
    with pytest.raises(tf.TickfolkError, match="export a PNG"):
        tf.load_terrain(tmp_path / name)


def test_a_huge_picture_is_refused_before_it_is_decoded(tmp_path):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 16000, 9000, 8, 6, 0, 0, 0))
    (tmp_path / "huge.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"no pixels"))
    with pytest.raises(tf.TickfolkError, match=r"huge\.png.*too much"):
        tf.load_terrain(tmp_path / "huge.png")


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda: tf.Terrain("map.png"), "load_terrain"),
        (lambda: tf.Terrain(np.zeros((3, 3, 3), bool)), "2D bool"),
        (lambda: tf.Terrain(np.zeros((0, 3), bool)), "3 by 0"),
        (lambda: tf.Terrain(flat(), np.zeros((2, 2), bool)), "shape"),
        (lambda: tf.Terrain(flat()).carve(float("nan"), FLOOR, 4), "x is nan"),
        (lambda: tf.Terrain(flat()).carve(0, FLOOR, -4), "radius"),
        (lambda: tf.Terrain(flat()).image((-9, -9, 2, 2)), "no pixel"),
        (lambda: tf.load_terrain(strip(WHITE, RED)), "no air"),
        (lambda: tf.load_terrain(strip(WHITE), rule="alfa"), "alpha"),
        (lambda: tf.load_terrain(strip(WHITE), mask=strip(AIR, RED)), "2 by 1"),
    ],
)
def test_bad_input(act, words):
    with pytest.raises(tf.TickfolkError, match=words):
        act()
