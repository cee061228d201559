"""Starling's XML and libGDX's text, against pictures that the test packs itself."""

import numpy as np
import pytest
from PIL import Image
from support import refusal

import tickfolk as tf

BODY = np.random.default_rng(1).integers(1, 256, (3, 5, 4), np.uint8)  # 5 wide and 3 high


def sheet(path, turns=0, size=(16, 8)):
    """BODY at (2, 1), turned counter-clockwise."""
    picture = Image.new("RGBA", size)
    picture.paste(Image.fromarray(np.rot90(BODY, turns)), (2, 1))
    picture.save(path)


def on_canvas(left, top, width, height):
    canvas = np.zeros((height, width, 4), np.uint8)
    canvas[top : top + 3, left : left + 5] = BODY
    return canvas


def loaded(path, text, *name):
    path.write_text(text)
    return tf.load(path, *name)


def starling(*textures, image="t.png"):
    return (
        f'<TextureAtlas imagePath="{image}">\n'
        + "".join(f"<SubTexture {t}/>\n" for t in textures)
        + "</TextureAtlas>"
    )


PLAIN = 'x="2" y="1" width="5" height="3"'
TRIM = 'frameX="-1" frameY="-4" frameWidth="8" frameHeight="9"'
OLD_PAGE = "\nt.png\nsize: 16,8\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\n"
OLD_REGION = "walk\n  rotate: {}\n  xy: 2, 1\n  size: 5, 3\n  orig: 8, 9\n  offset: 1, 2\n  index: -1\n"
NEW_REGION = "t.png\nsize:16,8\nwalk\nbounds:2,1,5,3\n"


@pytest.mark.parametrize(
    ("text", "turns", "place"),
    [
        (starling(f'name="walk" {PLAIN}'), 0, (0, 0, 5, 3)),
        (starling(f'name="walk.png" {PLAIN} {TRIM}'), 0, (1, 4, 8, 9)),
        (starling('name="walk0000" x="2.0" y="1" width="3" height="5" rotated="true"'), -1, (0, 0, 5, 3)),
        (starling(f'name="walk" x="2" y="1" width="3" height="5" rotated="true" {TRIM}'), -1, (1, 4, 8, 9)),
        (OLD_PAGE + OLD_REGION.format("false"), 0, (1, 4, 8, 9)),
        (OLD_PAGE.replace("size: 16,8\n", "") + OLD_REGION.format("true"), 1, (1, 4, 8, 9)),
        (NEW_REGION, 0, (0, 0, 5, 3)),
        (NEW_REGION + "offsets:1,2,8,9\nrotate:true\nsplit:1,1,1,1", 1, (1, 4, 8, 9)),
        *((f"{NEW_REGION}\trotate: {90 * turns}\n", turns, (0, 0, 5, 3)) for turns in (1, 2, 3)),
    ],
)
def test_frames_are_turned_back_and_put_on_their_canvases(tmp_path, text, turns, place):
    sheet(tmp_path / "t.png", turns)
    look = loaded(tmp_path / "a.dat", text)
    assert (list(look.clips), look.notes) == (["walk"], ())
    assert np.array_equal(look.image(0), on_canvas(*place))


def test_a_libgdx_clip_runs_by_index_over_several_pages(tmp_path):
    sheet(tmp_path / "t.png")
    Image.new("RGBA", (4, 4), (64, 0, 0, 128)).save(tmp_path / "t2.png")
    region = "{}\nbounds:0,0,4,4\nindex:{}\n".format
    text = f"t.png\n{region('attack1', 10)}{region('attack2', 0)}\nt2.png\npma:true\n{region('attack1', 2)}"
    look = loaded(tmp_path / "a.atlas", text)
    assert {name: clip.frames() for name, clip in look.clips.items()} == {"attack1": [2, 0], "attack2": [1]}
    assert look.image(2).getpixel((0, 0)) == (127, 0, 0, 128)
    (tmp_path / "t2.png").rename(tmp_path / "a.png")
    assert "Put 't2.png' beside it" in refusal(tf.load, tmp_path / "a.atlas")


def test_a_pivot_holds_for_the_rest_of_its_run(tmp_path):
    sheet(tmp_path / "t.png")
    text = starling(f'name="a0" {PLAIN} pivotX="1.5" pivotY="2"', f'name="b0" {PLAIN}', f'name="a1" {PLAIN}')
    assert [frame.hotspot for frame in loaded(tmp_path / "a.xml", text).frames] == [
        (1.5, 2),
        (2, 3),
        (1.5, 2),
    ]


def test_spines_origin_is_the_hotspot(tmp_path):
    sheet(tmp_path / "t.png")
    look = loaded(tmp_path / "a.atlas", NEW_REGION + "\toffsets: 1, 2, 8, 9\n\torigin: 3, 1\n")
    assert look.frames[0].hotspot == (3, 8)


def test_a_held_pose_is_stored_once(tmp_path):
    sheet(tmp_path / "t.png")
    text = starling(f'name="a0" {PLAIN}', f'name="a1" {PLAIN}', f'name="a2" {PLAIN} {TRIM}')
    first, held, moved = (frame.body for frame in loaded(tmp_path / "a.xml", text).frames)
    assert first is held and (moved.x, moved.y) == (1, 4)


def test_a_name_picks_one_of_the_characters_of_an_atlas(tmp_path):
    sheet(tmp_path / "t.png")
    names = ("alienBlue_stand", "alienBlue_walk1", "alienPink_walk2", "alienPink_walk1", "bat1", "bat2")
    text = starling(*(f'name="{name}.png" {PLAIN}' for name in names))
    assert loaded(tmp_path / "a.xml", text).find("walk").frames() == [1]
    assert tf.load(tmp_path / "a.xml", "alienPink").find("walk").frames() == [3, 2]
    assert tf.load(tmp_path, "alienPink").find("walk").frames() == [3, 2]
    assert [clip.frames() for clip in tf.load(tmp_path, "bat").clips.values()] == [[4, 5]]


@pytest.mark.parametrize(
    ("image", "there"),
    [("sheet.png", "a.png"), ("gone.png", "a.png"), ("C:\\art\\t.png", "t.png"), ("../x/T.PNG", "t.png")],
)
@pytest.mark.parametrize("text", [starling(f'name="walk" {PLAIN}'), NEW_REGION], ids=["starling", "libgdx"])
def test_a_stale_image_path_falls_back(tmp_path, text, image, there):
    sheet(tmp_path / there)
    sheet(tmp_path / "sheet.png", size=(2, 2))  # another atlas's
    look = loaded(tmp_path / "a.dat", text.replace("t.png", image))
    assert np.array_equal(look.image(0), BODY)
    assert f"but {there!r} beside it is used" in look.notes[0].lower()  # some systems find it in any case


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (starling(), ": It lists no frames"),
        (starling('name="a" x="2" y="1" width="5"'), "'a' has no height"),
        (starling('name="a" x="nan" y="1" width="5" height="3"'), "'a' has x='nan'"),
        (starling('name="a" x="2" y="1" width="-5" height="3"'), "outside the sheet's 16 by 8"),
        (starling(f'name="a" {PLAIN} frameWidth="40000" frameHeight="1"'), "32,767 a side"),
        (starling(f'name="a" {PLAIN}')[:-20], ":2: This is not XML"),
        (
            '<!DOCTYPE a [<!ENTITY e "walk">]>' + starling(f'name="&e;" {PLAIN}'),
            ":1: The XML declares an entity",
        ),
        ('<TextureAtlas imagePath="t.png"><sprite n="a"/></TextureAtlas>', "generic XML is unsupported"),
        (NEW_REGION.replace("5,3", "5"), ":4: The `bounds` of 'walk' is '2,1,5'. Give 4 numbers"),
        (NEW_REGION.replace("5,3", "50,3"), ":3: The frame 'walk' is 50 by 3"),
        (NEW_REGION + "rotate:45", ":5: The `rotate` of 'walk'"),
        (NEW_REGION + "ru", ":5: The region 'ru' has no `bounds`"),
        ("walk\nbounds:2,1,5,3", ":1: A region comes before any page"),
    ],
)
def test_faults_are_named_with_their_place(tmp_path, text, words):
    sheet(tmp_path / "t.png")
    message = refusal(loaded, tmp_path / "a.dat", text)
    assert message.startswith(str(tmp_path / "a.dat")) and words in message


def test_overlapping_regions_cannot_pass_the_limit_of_pixels(tmp_path):
    Image.new("RGBA", (2048, 2048)).save(tmp_path / "t.png")
    assert "134,217,728 pixels" in refusal(
        loaded, tmp_path / "a.atlas", "t.png\n" + "a\nbounds:0,0,2048,2048\n" * 33
    )
