import json

import numpy as np
import pytest
from art_files import BLUE, CLEAR, GREEN, RED, rows, seen
from PIL import Image
from support import real_file

import tickfolk as tf


def entry(x, name="", **more):
    return {"filename": name, "frame": {"x": x, "y": 0, "w": 1, "h": 1}, **more}


@pytest.fixture
def atlas(tmp_path):
    Image.fromarray(np.array([[RED, GREEN, BLUE]], np.uint8)).save(tmp_path / "hero.png")

    def write(data, encoding="utf-8"):
        (tmp_path / "hero.json").write_text(data if isinstance(data, str) else json.dumps(data), encoding)
        return tmp_path / "hero.json"

    return write


def test_trimmed_and_rotated_packings_give_the_same_frames():
    folder = real_file("texturepacker/flixel")
    upright, turned = (tf.load(folder / f"test-{name}.json") for name in ("trim", "trim-rotation"))
    for frame in (0, 3):  # the packer stamped its watermark on the others
        assert np.array_equal(seen(upright.image(frame)), seen(turned.image(frame)))
    assert (turned.image(0).size, turned.image(0).getbbox()[0]) == ((200, 101), 102)


def test_pixi_has_animations_anchors_and_related_packs():
    look = tf.load(real_file("texturepacker/pixi/building1.json"))
    assert (look.clips["star"].frames(), look.frames[1].hotspot) == ([1, 2, 3, 4], (16, 16))
    look = tf.load(real_file("texturepacker/pixi/multi-pack-1.json"))
    assert [look.image(frame).size for frame in look.clips["star"].frames()] == [(64, 64)] * 4


def test_a_rotated_frame_is_turned_back_onto_its_canvas(atlas):
    turned = {
        "frame": {"x": 0, "y": 0, "w": 1, "h": 2},
        "rotated": True,
        "spriteSourceSize": {"x": 1, "y": 0, "w": 1, "h": 2},
        "sourceSize": {"w": 2, "h": 2},
    }
    assert rows(tf.load(atlas({"frames": {"a": turned}})).image(0)) == [[CLEAR, GREEN], [CLEAR, RED]]


def test_names_give_clips_in_numeric_order(atlas):
    look = tf.load(atlas({"frames": [entry(0, "run/10.png"), entry(1, "run/2.png"), entry(2, "hit.png")]}))
    assert {name: clip.frames() for name, clip in look.clips.items()} == {"run": [1, 0], "hit": [2]}


def test_keyed_frames_keep_their_order_and_their_duplicates(atlas):
    body = ",".join(f'"{name}": {json.dumps(entry(x, duration=50))}' for x, name in enumerate("bab"))
    look = tf.load(atlas(f'{{"frames": {{{body}}}}}', "utf-16"))
    assert [rows(look.image(n)) for n in look.clips["default"].frames()] == [[[RED]], [[GREEN]], [[BLUE]]]


@pytest.mark.parametrize("image", ["C:\\art\\hero.png", "/home/artist/old.png", "old.png", "other.png"])
def test_a_stale_path_falls_back_on_the_file_beside(atlas, tmp_path, image):
    Image.new("RGBA", (9, 9), BLUE).save(tmp_path / "other.png")
    look = tf.load(atlas({"frames": [entry(0)], "meta": {"image": image, "size": {"w": 3, "h": 1}}}))
    assert rows(look.image(0)) == [[RED]]
    assert "'hero.png' beside it" in look.notes[0]


def test_frames_that_the_export_dropped_are_put_back(atlas):
    frames = [entry(0, "hero 0.aseprite", duration=50), entry(2, "hero 2.aseprite", duration=50)]
    look = tf.load(atlas({"frames": frames, "meta": {"frameTags": [{"name": "a", "from": 1, "to": 2}]}}))
    assert [rows(look.image(n)) for n in look.clips["a"].frames()] == [[[CLEAR]], [[BLUE]]]


def test_pages_of_a_multi_atlas_follow_each_other(atlas, tmp_path):
    Image.new("RGBA", (1, 1), BLUE).save(tmp_path / "more.png")
    pages = [
        {"image": "hero.png", "frames": [entry(0, "a1")]},
        {"image": "more.png", "frames": [entry(0, "a2")]},
    ]
    look = tf.load(atlas({"textures": pages}))
    assert [rows(look.image(n)) for n in look.find("a").frames()] == [[[RED]], [[BLUE]]]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ('{"frames": [\n}', "hero.json:2: This is not JSON"),
        ({"frames": {}}, "no frames"),
        ({"frames": [entry(3, "far")]}, "'far' is 1 by 1 at"),
        ({"frames": [entry("x")]}, r"frames\[0\].frame.x"),
        ({"frames": [entry(0, "a")], "animations": {"run": ["b"]}}, "needs the frame 'b'"),
        (
            {"frames": [entry(0)], "meta": {"frameTags": [{"name": "a", "from": 4, "to": 5}]}},
            "from frame 4 to 5",
        ),
    ],
)
def test_faults_are_named(atlas, data, words):
    with pytest.raises(tf.TickfolkError, match=words):
        tf.load(atlas(data))


def test_an_lpc_sheet_is_told_by_its_layout(tmp_path):
    path = real_file("lpc/body/male/light.png")
    look = tf.load(path)
    assert [look.clips["walk"].frames(h)[0] // 13 for h in (270, 180, 90, 0)] == [8, 9, 10, 11]
    assert (look.clips["walk"].frames(270), look.clips["hurt"].facings) == (list(range(105, 113)), 1)
    assert np.array_equal(seen(look.image(105)), seen(Image.open(path).crop((64, 512, 128, 576))))
    assert list(tf.load(path, cell=(64, 64)).clips) == ["default"]


def test_a_picture_of_the_lpc_size_is_only_a_picture():
    assert len(tf.make_look(Image.new("RGBA", (832, 1344), RED)).frames) == 1


def test_an_expanded_lpc_sheet_has_the_clips_that_are_drawn():
    sheet = np.zeros((3456, 832, 4), np.uint8)
    for row in (20, 38):
        sheet[row * 64, 0] = RED
    assert list(tf.make_look(sheet).clips) == ["hurt", "run"]
