"""Today's descriptions, parsed and never run."""

import numpy as np
import pytest
from PIL import Image
from support import real_file

import tickfolk as tf
from tickfolk.formats import widelands


def critter(folder, body, before=""):
    """Each cell of the 3 by 2 sheet has ten times its number as its red."""
    cells = np.full((2, 3, 4), 255, np.uint8)
    cells[:, :, 0] = np.arange(6).reshape(2, 3) * 10
    for scale in (1, 4):
        Image.fromarray(cells.repeat(2 * scale, 0).repeat(2 * scale, 1)).save(folder / f"idle_{scale}.png")
    head = "dirname = path.dirname(__file__) --[[ a\ncomment ]]\n" + before
    (folder / "init.lua").write_text(f"{head}\nwl.Descriptions():new_critter_type{{\n{body}\n}}")
    return folder


def sheet(keys=""):
    return (
        f"spritesheets = {{ idle = {{ frames = 5, rows = 2, columns = 3, hotspot = {{ 1, -2 }}, {keys} }} }}"
    )


def test_a_sheet_is_read_by_rows_with_truncated_frame_times(tmp_path):
    look = tf.load(critter(tmp_path, sheet("fps = 15, play_once = true")))
    idle = look.clips["idle"]
    assert [look.image(frame).getpixel((0, 0))[0] for frame in idle.frames()] == [0, 10, 20, 30, 40]
    assert (idle.durations, idle.passes) == ([66] * 5, 1)
    assert look.frames[0].points["ware"][:2] == (1, -17)


@pytest.mark.parametrize(("scale", "side"), [(1, 2), (2, 4), (4, 8), (8, 16)])
def test_scales(tmp_path, scale, side):
    frame = tf.load(critter(tmp_path, sheet()), scale=scale).frames[0]
    assert (frame.size, frame.hotspot) == ((side, side), (scale, -2 * scale))


def test_the_objects_folder_wins_and_sounds_are_found(tmp_path):
    (tmp_path / "quack_00.ogg").touch()
    keys = 'directory = "elsewhere", sound_effect = { path = dirname .. "quack" }'
    look = tf.load(critter(tmp_path, f"animation_directory = dirname, {sheet(keys)}"))
    assert (look.clips["idle"].events, look.sounds) == (
        {"quack": (0,)},
        {"quack": (tmp_path / "quack_00.ogg",)},
    )


def test_the_older_helpers_and_includes(tmp_path):
    (tmp_path / "more.lua").write_text('all = {}\nadd_animation(all, "idle", dirname, "idle", {1, 1})')
    look = tf.load(critter(tmp_path, "animations = all", 'include(dirname .. "more.lua")'))
    assert look.image(0).size == (6, 4)


def test_player_colour_is_weighted_by_the_masks_red_and_alpha(tmp_path):
    Image.new("RGBA", (6, 4), (100, 255, 255, 51)).save(critter(tmp_path, sheet()) / "idle_1_pc.png")
    assert tf.load(tmp_path).frames[0].team.pixels[0, 0].tolist() == [round(255 * (0.587 + 0.114)), 20]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("for i = 1, 3 do end", "'for'"),
        ("while true do end", "'while'"),
        ("x = function() end", "'function'"),
        ("x = 1 + 2", r"'\+'"),
        ('os.remove("idle_1.png")', "'os.remove' is called"),
        ('x = y .. "z"', "misspelt"),
        ("x = " + "{" * 100, "nest over"),
        ("include(__file__)", "without end"),
    ],
)
def test_more_than_data_is_refused_with_its_line(tmp_path, code, words):
    with pytest.raises(tf.TickfolkError, match=f"init.lua:3: .*{words}"):
        tf.load(critter(tmp_path, sheet(), f"{code};"))


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (sheet("frames = 7"), "missing-frames"),
        (sheet("columns = 4"), "bad-size"),
        (sheet("directional = true"), "missing-frames"),
        (sheet("hotspot = 3"), "bad-value"),
        (sheet("fsp = 3"), "unknown-key"),
        ("animations = { idle = { hotspot = {0, 0}, fps = 5 } }", "bad-value"),
        (
            'animations = { idle = { hotspot = {0, 0}, pictures = { dirname .. "idle_1.png" } } }',
            "deprecated",
        ),
    ],
)
def test_check(tmp_path, body, code):
    assert [(f.line, f.code) for f in widelands.check(critter(tmp_path, body))] == [(5, code)]


@pytest.mark.parametrize(
    "name", ["barbarians_carrier", "barbarians_lumberjack", "duck", "empire_fisher", "fox"]
)
def test_real_workers_and_critters(name):
    folder = real_file(f"widelands/{name}")
    look = tf.load(folder)
    assert (look.name, look.clips["walk"].facings, look.clips["idle"].facings) == (name, 6, 1)
    assert {finding.code for finding in widelands.check(folder)} <= {"missing-sound"}


def test_a_folder_of_several(tmp_path):
    for name, keys in (("birds/duck", ""), ("fox", "columns = 4")):
        (tmp_path / name).mkdir(parents=True)
        critter(tmp_path / name, sheet(keys))
    assert tf.load(tmp_path, "birds/duck").name == "duck"
    assert [finding.code for finding in widelands.check(tmp_path)] == ["bad-size"]
    with pytest.raises(tf.TickfolkError, match="2 looks, so name one"):
        tf.load(tmp_path)
