"""Each kind of fault that has been found in a reader."""

import numpy as np
import pytest
from hardening.damage import with_right_checksums
from hardening.samples import picture
from hardening.targets import TARGETS
from PIL import Image
from support import field, refusal

import tickfolk as tf

LONG = "x" * 300


@pytest.mark.parametrize(
    ("name", "example", "old", "new", "words"),
    [
        ("look", 0, "a.png", LONG, "too long"),
        ("scene", 0, '"hunter"', f'"{LONG}"', "too long"),
        ("scene", 0, '"hunter"', r'"\u0000"', "no path can"),
        ("scene", 0, "count = 2", f"count = 16000000\nat = {[[40, 40]] * 1000}", "Lower `count`"),
        ("scene", 1, "a.png", LONG, "too long"),
        ("tmj", 0, '"margin": 0', '"margin": 0.5', "`margin` of the tileset 't' is 0.5, and not a whole"),
        ("tmj", 0, '"tilewidth": 8', '"tilewidth": []', "is [], and not"),
        ("lua", 0, "local", "x = " + "[" * 300_000, "Cannot read '[['"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_file_is_refused_in_words(tmp_path, name, example, old, new, words):
    data = TARGETS[name].prepare(tmp_path)[example]
    assert words in refusal(TARGETS[name].read, tmp_path, data.replace(old.encode(), new.encode()))


@pytest.mark.parametrize("path", ["\0", LONG], ids=["null", "long"])
@pytest.mark.parametrize("call", [tf.load, tf.load_kind, tf.load_scene, tf.load_terrain, field().save])
def test_a_path_that_the_system_cannot_take_is_refused(call, path):
    assert "path" in refusal(call, path)


def test_an_animated_png_is_measured_before_its_canvas_is_made(tmp_path):
    data = bytearray(picture(frames=2))
    data[16:18] = b"\xff\xff"
    assert "too much" in refusal(TARGETS["terrain"].read, tmp_path, with_right_checksums(bytes(data)))


def test_a_radius_that_rounds_to_nothing_is_a_point():
    world = field()
    specks = world.spawn_many(tf.make_kind("speck", {"radius": 1e-300, "states": {"a": {}}}), [50, 50], 50)
    world.step()
    assert specks.x.tolist() == [50, 50]


def test_an_interlaced_apng_that_pillow_cannot_decode_is_refused(tmp_path):
    path, interlace_flag = tmp_path / "a.png", 28
    first, second = map(Image.fromarray, np.random.default_rng(1).integers(0, 5, (2, 16, 32), np.uint8))
    first.save(path, save_all=True, append_images=[second])
    data = bytearray(path.read_bytes())
    data[interlace_flag] = 1
    path.write_bytes(with_right_checksums(bytes(data)))
    assert "Export it again" in refusal(tf.load, path)
