"""The runs that previews play, the pictures, and the commands."""

import json
import signal
import sys

import pytest
import screens
from painting import LOOK, RED, blob
from PIL import Image, ImageSequence

import tickfolk as tf
from tickfolk.tools.commands import preview as command
from tickfolk.tools.preview.runs import Player
from tickfolk.tools.preview.sources import looks_of

COLORS = [(255, 0, 0), (0, 255, 0), (0, 0, 255)]


def timeline(player, run):
    return [(step.start_ms, player.poses[step.poses[0]].number, *step.events) for step in run.steps]


def test_a_run_is_what_the_animator_shows(tmp_path):
    look = tf.load(blob(tmp_path))
    player = Player(look)
    walk, fall = (player.clip(clip) for clip in look.clips.values())
    assert (timeline(player, walk), walk.length_ms) == ([(0, 0), (100, 1), (200, 2, "step"), (300, 1)], 400)
    assert (timeline(player, fall), fall.length_ms) == ([(0, 1), (100, 2)], 200)

    player, animator = Player(look), tf.Animator(seed=1)
    run, sprite = player.program("idle"), animator.add(look, "idle")
    assert {step.clip for step in run.steps} == {"walk", "fall"}
    for step in run.steps:
        assert (step.clip, player.poses[step.poses[0]].number) == (sprite.clip, sprite.frame)
        animator.advance(0.1)


@pytest.mark.parametrize("ending", [".gif", ".webp"])
def test_an_animation_keeps_the_clips_order_and_times(tmp_path, ending):
    first, *rest = (Image.new("RGB", (8, 8), color) for color in COLORS)
    first.save(tmp_path / "in.gif", save_all=True, append_images=rest, duration=[100, 40, 300], loop=0)
    command.write(str(tmp_path / "in.gif"), None, {}, tmp_path / f"out{ending}", None)
    shown = [
        (
            {color for _, color in frame.convert("RGB").getcolors(1 << 16)} & set(COLORS),
            frame.info["duration"],
        )
        for frame in ImageSequence.Iterator(Image.open(tmp_path / f"out{ending}"))
    ]
    assert shown == [({COLORS[0]}, 100), ({COLORS[1]}, 40), ({COLORS[2]}, 300)]


def test_a_gif_keeps_the_colours_of_pixel_art(tmp_path):
    command.write("sheep", None, {}, tmp_path / "out.gif", None)
    look = tf.load("sheep")
    drawn = {
        color[:3] for _, color in look.image(look.clips["walk"].frames()[0]).getcolors() if color[3] == 255
    }
    assert drawn <= {color for _, color in Image.open(tmp_path / "out.gif").convert("RGB").getcolors()}


def test_a_contact_sheet_has_every_step_in_every_facing(tmp_path):
    path = blob(tmp_path, LOOK.replace("cell =", 'facings = ["right"]\nmirror = true\ncell ='))
    command.write(str(path), None, {}, tmp_path / "sheet.png", 3)
    counts = {color: count for count, color in Image.open(tmp_path / "sheet.png").getcolors(1 << 16)}
    assert counts[RED] == (4 + 2) * 2 * 24 * 24


def test_a_folder_of_animations_holds_a_look_for_each(tmp_path):
    for name in ("bat.gif", "cat.gif"):
        Image.new("RGB", (8, 8)).save(tmp_path / name)
    (tmp_path / "notes.txt").write_text("to do")
    assert [load().name for load in looks_of(tmp_path, None, {}).values()] == ["bat", "cat"]
    assert list(looks_of(tmp_path, "CAT", {})) == ["cat.gif"]


def test_without_out_a_page_takes_a_free_name(tmp_path):
    (tmp_path / "sheep.html").write_text("mine")
    assert "sheep-2.html" in screens.python("-m", "tickfolk", "preview", "sheep", cwd=tmp_path)
    assert (tmp_path / "sheep.html").read_text() == "mine"


@pytest.mark.parametrize(
    ("source", "out", "words"),
    [
        ("blob.look.toml", "blob.png", "made from this file"),
        ("blob.look.toml", "blob.htm", "Did you mean '.html'"),
        ("blub.look.toml", "out.html", "Did you mean 'blob.look.toml'"),
        ("bad.look.toml", "out.html", "not TOML"),
        (".", "out.gif", "name one"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, source, out, words):
    blob(tmp_path)
    (tmp_path / "bad.look.toml").write_text("[sheet")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(tf.TickfolkError, match=words):
        command.write(str(tmp_path / source), None, {}, tmp_path / out, None)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl+C as a signal")
def test_check_watches_a_folder_and_the_new_ones_in_it(tmp_path):
    def next_codes(wanted):
        while (codes := [finding["code"] for finding in json.loads(process.stdout.readline())]) != wanted:
            assert codes in ([], ["bad-toml"])

    path = blob(tmp_path)
    arguments = [sys.executable, "-m", "tickfolk", "check", str(tmp_path), "--watch", "--json"]
    with screens.running(arguments) as process:
        next_codes([])
        path.write_text("[sheet")
        next_codes(["bad-toml"])
        path.write_text(LOOK)
        next_codes([])
        (tmp_path / "more").mkdir()
        (tmp_path / "more" / "new.kind.toml").write_text("[states")
        next_codes(["bad-toml"])
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0
