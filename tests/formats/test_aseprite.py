import pickle
import random
import struct
import zlib

import numpy as np
import pytest
from art_files import (
    BLUE,
    CLEAR,
    GREEN,
    RED,
    aseprite,
    cel,
    chunk,
    layer,
    rows,
    seen,
    slices,
    strip,
    tags,
    text,
)
from PIL import Image
from support import real_file

import tickfolk as tf


@pytest.fixture
def file(tmp_path):
    return tmp_path / "hero.aseprite"


def test_frames_match_the_reference_renderings():
    compared = 0
    for path in real_file("aseprite/asefile").glob("*.aseprite"):
        look = tf.load(path)
        references = {n: path.with_name(f"{path.stem}_{n + 1:02}.png") for n in range(len(look.frames))}
        if not references[0].exists() and path.stem != "tileset":  # whose picture is of its tiles
            references[0] = path.with_suffix(".png")
        for frame, reference in references.items():
            if reference.exists():
                assert np.array_equal(seen(look.image(frame)), seen(Image.open(reference))), reference.name
                compared += 1
    assert compared == 32


@pytest.mark.parametrize(
    "name", ["boonga/boonga.ase", "deliveryman/16x16Deliveryman.aseprite", "kenney_player/player.ase"]
)
def test_a_file_and_its_own_export_are_the_same_look(name):
    path = real_file("aseprite_json") / name
    own, exported = tf.load(path), tf.load(path.with_suffix(".json"))
    assert [(n, c.frames(), c.durations, c.passes) for n, c in own.clips.items()] == [
        (n, c.frames(), c.durations, c.passes) for n, c in exported.clips.items()
    ]
    for frame in range(len(own.frames)):
        assert np.array_equal(seen(own.image(frame)), seen(exported.image(frame)))


@pytest.mark.parametrize(
    ("mode", "formula"),
    {
        4: min,
        5: max,
        6: lambda b, s: 0 if b == 0 else 1 if s == 1 else min(1, b / (1 - s)),
        8: lambda b, s: 2 * b * s if s < 0.5 else 1 - 2 * (1 - b) * (1 - s),
        10: lambda b, s: abs(b - s),
        11: lambda b, s: b + s - 2 * b * s,
        17: lambda b, s: max(b - s, 0),
    }.items(),
)
def test_modes_without_a_reference_follow_their_formulas(file, mode, formula):
    values = range(0, 256, 15)
    under, top = (
        [[(pair[i],) * 3 + (255,) for pair in ((b, s) for s in values)] for b in values] for i in (0, 1)
    )
    aseprite(file, [[layer(), layer(blend=mode), cel(0, under), cel(1, top)]], (18, 18))
    expected = [[255 * formula(b / 255, s / 255) for s in values] for b in values]
    assert np.abs(seen(tf.load(file).image(0))[:, :, 0] - expected).max() <= 1


def test_hidden_groups_and_reference_layers_are_skipped(file):
    layers = [layer(), layer(flags=0, sort=1), layer(level=1), layer(flags=65)]
    aseprite(file, [[*layers, cel(0, [[RED]]), cel(2, [[GREEN]]), cel(3, [[BLUE]])]])
    assert rows(tf.load(file).image(0)) == [[RED]]


def test_a_z_index_lifts_a_cel_and_wins_a_tie(file):
    frames = [[layer(), layer(), cel(0, [[RED]]), cel(1, [[BLUE]])], [cel(0, [[RED]], z=1), cel(1, [[BLUE]])]]
    look = tf.load(aseprite(file, frames))
    assert [rows(look.image(frame)) for frame in (0, 1)] == [[[BLUE]], [[RED]]]


@pytest.mark.parametrize(("flags", "expected"), [(1, BLUE), (3, (0, 0, 255, 128))])
def test_a_group_is_merged_before_its_opacity_counts(file, flags, expected):
    layers = [layer(sort=1, opacity=128), layer(level=1), layer(level=1)]
    aseprite(file, [[*layers, cel(1, [[RED]]), cel(2, [[BLUE]])]], flags=flags)
    assert rows(tf.load(file).image(0)) == [[expected]]


def test_cels_are_cut_to_the_canvas(file):
    aseprite(file, [[layer(), cel(0, [[RED, GREEN, BLUE]], x=-1)], [cel(0, [[RED]], x=5)]])
    look = tf.load(file)
    assert [rows(look.image(frame)) for frame in (0, 1)] == [[[GREEN]], [[CLEAR]]]


def tilemap(file, cell, flags=6):
    packed = zlib.compress(np.array([[CLEAR] * 4, [RED, GREEN, BLUE, CLEAR]], np.uint8).tobytes())
    head = struct.pack("<3I2H16x", 0, flags, 2, 2, 2) + text("tiles")
    tiles = chunk(
        0x2023, head + struct.pack("<II" if flags & 1 else "<I", *[len(packed)] * (1 + flags % 2)) + packed
    )
    grid = struct.pack("<HhhBHh5x3H4I10x", 0, 0, 0, 255, 3, 0, 1, 1, 32, 0xFFFF, 1 << 31, 1 << 30, 1 << 29)
    return aseprite(
        file, [[tiles, layer(sort=2), chunk(0x2005, grid + zlib.compress(struct.pack("<I", cell)))]], (2, 2)
    )


@pytest.mark.parametrize(
    ("flips", "expected"),
    [
        (0, [[RED, GREEN], [BLUE, CLEAR]]),
        (4, [[GREEN, RED], [CLEAR, BLUE]]),
        (2, [[BLUE, CLEAR], [RED, GREEN]]),
        (5, [[BLUE, RED], [CLEAR, GREEN]]),
    ],
)
def test_tiles_flip(file, flips, expected):
    assert rows(tf.load(tilemap(file, flips << 29 | 1)).image(0)) == expected


def test_a_pingpong_counts_one_way_passes(file):
    animator = tf.Animator()
    sprite = animator.add(tf.load(strip(file, 3, tags(("swing", 0, 2, 2, 3)))), "swing")
    shown = []
    for _ in range(9):
        shown.append(sprite.frame)
        animator.advance(0.1)
    assert shown == [0, 1, 2, 1, 0, 1, 2, 2, 2]


def test_tags_of_one_name_are_kept_apart(file):
    look = tf.load(strip(file, 3, tags(("fall", 0, 0, 0, 0), ("Fall", 1, 1, 0, 0), ("fall_2", 2, 2, 0, 0))))
    assert {name: clip.frames() for name, clip in look.clips.items()} == {
        "fall": [0],
        "Fall_3": [1],
        "fall_2": [2],
    }
    assert "'Fall_3'" in look.notes[0]


def test_slices_hold_until_their_next_key(file):
    hand = slices("hand", (1, 1, 0, 2, 3, 1, 2), (3, 0, 0, 0, 0, 0, 0))
    frames = tf.load(strip(file, 4, hand, slices("Origin", (0, 0, 0, 1, 1)))).frames
    assert [frame.boxes for frame in frames] == [{}, {"hand": (1, 0, 2, 3)}, {"hand": (1, 0, 2, 3)}, {}]
    assert (frames[2].points, frames[2].hotspot) == ({"hand": (2, 2, 0)}, (0, 0))


def test_what_is_not_supported_is_named(file):
    with pytest.raises(
        tf.TickfolkError, match=r"hero.aseprite: The layer 'glow' has the unknown blend mode 19"
    ):
        tf.load(aseprite(file, [[layer("glow", blend=19), cel(0, [[RED]])]]))
    with pytest.raises(tf.TickfolkError, match="tiles from another file"):
        tf.load(tilemap(file, 1, flags=5))
    notes = tf.load(strip(file, 1, chunk(0x2007, struct.pack("<H14x", 2)), chunk(0x7777, b""))).notes
    assert "colour profile" in notes[0]
    assert "0x7777" in notes[1]


def test_a_huge_claim_is_refused(file):
    with pytest.raises(tf.TickfolkError, match="too much"):
        tf.load(aseprite(file, [[layer()]], (30_000, 30_000)))
    claim = chunk(0x2005, struct.pack("<HhhBHh5xHH", 0, 0, 0, 255, 2, 0, 65_535, 65_535))
    with pytest.raises(tf.TickfolkError, match="too much"):
        tf.load(aseprite(file, [[layer(), claim]]))


def test_damage_is_refused_on_loading_and_never_later(file):
    luck, refused = random.Random(1), 0
    sound = [tilemap(file, 1).read_bytes(), strip(file, 3, tags(("a", 0, 2, 0, 0))).read_bytes()]
    for _ in range(600):
        data = bytearray(luck.choice(sound))
        data[luck.randrange(126, len(data))] = luck.choice([0, 1, 3, 255])
        file.write_bytes(data[: luck.choice([None, None, luck.randrange(len(data))])])
        try:
            look = tf.load(file)
        except tf.TickfolkError as error:
            refused += error.file == str(file)
        else:
            assert all(look.image(n).size == frame.size for n, frame in enumerate(look.frames))
    assert refused > 200


def test_it_is_told_by_content_and_can_be_pickled(tmp_path):
    look = pickle.loads(pickle.dumps(tf.load(strip(tmp_path / "hero.bin", 2))))
    assert (list(look.clips), rows(look.image(1))) == (["default"], [[(1, 9, 9, 255), CLEAR]])
