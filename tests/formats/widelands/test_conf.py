"""Graphic programs, the older sections, and writing both as MNG."""

import shutil

import numpy as np
import pytest
from PIL import Image
from support import real_file

import tickfolk as tf
from tickfolk.formats import mng, widelands

WAYS = ("ne", "e", "se", "sw", "w", "nw")


def worker(folder, conf, *files):
    """A PNG is one picture; an MNG is two, of 100 and 200 ms."""
    picture = np.full((4, 6, 4), 255, np.uint8)
    for name in ("stand.png", "yawn.mng", "kick.mng", *files):
        if name.endswith(".mng"):
            (folder / name).write_bytes(mng.encode([picture] * 2, [100, 200]))
        else:
            Image.fromarray(picture).save(folder / name)
    (folder / "conf").write_text(conf.replace("|", "\n"))
    return folder


def clips_at(look, *ms):
    animator = tf.Animator(1)
    sprite, seen = animator.add(look, "idle"), []
    for step in np.diff([0, *ms]):
        animator.advance(step / 1000)
        seen.append(sprite.clip)
    return seen


def test_loop_counts_times_or_milliseconds(tmp_path):
    conf = "[idle]|graphic=stand|loop=500 s|nextstate=yawn|[yawn]|graphic=yawn|loop=2 x|nextstate=idle"
    assert clips_at(tf.load(worker(tmp_path, conf)), 499, 500, 1099, 1100) == [
        "stand",
        "yawn",
        "yawn",
        "stand",
    ]
    assert widelands.check(tmp_path) == []


def test_without_loop_an_animation_plays_once_and_a_still_holds(tmp_path):
    look = tf.load(worker(tmp_path, "[idle]|graphic=yawn|nextstate=rest|[rest]|graphic=stand"))
    assert clips_at(look, 299, 300, 9_000_000) == ["yawn", "stand", "stand"]


def test_a_program_of_no_time_only_picks(tmp_path):
    conf = "[idle]|graphic=stand|loop=0 s|nextstate=a a b|[a]|graphic=yawn|[b]|graphic=kick"
    look = tf.load(worker(tmp_path, conf))
    assert look.programs["idle"].next == {"a": 2, "b": 1}
    assert clips_at(look, 1) != ["stand"]


def test_a_program_wins_over_an_mng_and_that_over_a_png(tmp_path):
    worker(tmp_path, "[idle]|graphic=yawn|loop=50 s|[yawn]|graphic=kick", "kick.png")
    look = tf.load(tmp_path)
    assert (clips_at(look, 0), look.clips["kick"].durations) == (["kick"], [100, 200])
    assert [(f.line, f.code) for f in widelands.check(tmp_path)] == [
        (2, "ambiguous-graphic"),
        (5, "ambiguous-graphic"),
    ]


def test_each_program_has_its_own_hotspot_and_sound(tmp_path):
    conf = "[idle]|graphic=yawn|hotspot=1 2|[walk]|graphic=yawn|hotspot=3 -4|playFX=../fx/hum 192"
    look, animator = tf.load(worker(tmp_path, conf)), tf.Animator()
    sprites = [animator.add(look, name) for name in ("idle", "walk")]
    assert [sprite._pose().hotspot for sprite in sprites] == [(1, 2), (3, -4)]
    assert [event.name for event in animator.advance(0)] == ["hum:start"]


def test_directions_come_from_file_names(tmp_path):
    look = tf.load(worker(tmp_path, "[idle]|graphic=go", *(f"go.{way}.mng" for way in (*WAYS, "s"))))
    assert [look.clips["go"].frames(h)[0] // 2 for h in (315, 0, 45, 135, 180, 225, 90)] == list(range(7))


def test_idlefx_is_an_idle_program(tmp_path):
    frames = ["idle_00.png", *(f"i_0{v}_0{f}.png" for v in range(3) for f in range(2))]
    look = tf.load(worker(tmp_path, "[idle]|pics=idle_??.png|fps=10|[idlefx]|i_??_??.png|sleep=800", *frames))
    seen = clips_at(look, *range(700, 30_000, 200))
    assert set(seen[::5]) == {"idle"}
    assert set(seen[1::5]) == {"idlefx_00", "idlefx_01", "idlefx_02"}


def test_a_direction_section_replaces_the_whole(tmp_path):
    files = [f"walk_{way}_00.png" for way in WAYS]
    look = tf.load(worker(tmp_path, "[walk]|hotspot=1 1|sfx=0 step|[walk_e]|pics=stand.png", *files))
    walk = look.clips["walk"]
    assert [look.frames[walk.frames(h)[0]].hotspot for h in (0, 180)] == [(0, 0), (1, 1)]
    assert (walk.durations, walk.events, look.find("walkload")) == ([250], {"step": (0,)}, walk)


@pytest.mark.parametrize(
    ("conf", "files", "finding"),
    [
        ("[idle]|graphic=yarn", [], (2, "error", "unknown-graphic")),
        pytest.param("[idle]|graphic=" + "x" * 300, [], (2, "error", "unknown-graphic"), id="long name"),
        ("[idle]|graphic=yawn|nextstate=nap", [], (3, "error", "unknown-graphic")),
        ("[idle]|graphic=stand|loop=2 x", [], (3, "error", "loop-on-still")),
        ("[idle]|graphic=yawn|loop=2", [], (3, "error", "bad-value")),
        ("[idle]|graphic=a|hotspot=1 1|[a]|graphic=yawn", [], (3, "error", "hotspot-on-program")),
        ("[idle]|graphic=go", ["go.e.mng"], (2, "error", "missing-direction")),
        ("[idle]|graphic=a|[a]|graphic=idle", [], (1, "error", "program-circle")),
        ("[idle]|graphic=stand|loop=0 s", [], (1, "error", "instant-circle")),
        ("[idle]|graphic=a|[a]|graphic=yawn|loop=0 x", [], (3, "error", "instant-circle")),
        ("[idle]|graphic=yawn|[lost]|graphic=kick", [], (3, "warning", "unreachable-program")),
        ("[idle]|pics=stand.png", [], (2, "warning", "deprecated")),
        ("[idle]|fps=5", [], (1, "error", "missing-frames")),
        ("[idle]|fps=5", ["idle_00.png", "idle_02.png"], (1, "warning", "missing-frames")),
        ("[idle]|fps=-5", ["idle_00.png"], (2, "error", "bad-value")),
        ("[idle]|playercolor=true", ["idle_00.png"], (1, "error", "missing-mask")),
        ("[idle]|fps=5", ["idle_00.png", "idle_01.png", "idle_00_pc.png"], (1, "error", "missing-mask")),
    ],
)
def test_check(tmp_path, conf, files, finding):
    assert [(f.line, f.severity, f.code) for f in widelands.check(worker(tmp_path, conf, *files))] == [
        finding
    ]


@pytest.mark.parametrize("name", ["carrier", "geologist", "lumberjack"])
def test_real_confs_load_once_their_pictures_are_there(tmp_path, name):
    stems = ["idle", "hacking", *(f"{walk}_{way}" for walk in ("walk", "walkload") for way in WAYS)]
    worker(tmp_path, "", *(f"{stem}_00{mask}.png" for stem in stems for mask in ("", "_pc")))
    shutil.copy(real_file(f"widelands_conf/{name}/conf"), tmp_path)
    look = tf.load(tmp_path)
    assert set(look.clips) - {"hacking"} == {"idle", "walk", "walkload"}
    assert (look.clips["walk"].facings, look.clips["walk"].durations) == (6, [100])
    assert {finding.code for finding in widelands.check(tmp_path)} == {"deprecated"}


def converted(look, folder):
    files, notes = widelands.conf_files(look, folder / "conf")
    for path, data in files.items():
        path.write_bytes(data)
    assert [finding for finding in widelands.check(folder) if finding.severity != "note"] == []
    return tf.load(folder), notes


def test_a_real_worker_converts_without_loss(tmp_path):
    before = tf.load(real_file("widelands/barbarians_carrier"))
    after, notes = converted(before, tmp_path)
    assert notes == []
    for name, clip in before.clips.items():
        assert after.clips[name].durations == clip.durations
        for heading in clip.table.headings:
            for old, new in zip(clip.frames(heading), after.clips[name].frames(heading), strict=True):
                assert np.array_equal(before.image(old), after.image(new))
                old, new = before.frames[old], after.frames[new]
                assert (old.hotspot, old.points) == (new.hotspot, new.points)
                assert np.array_equal(old.team.pixels, new.team.pixels)


def test_converted_programs_play_the_same(tmp_path):
    before = tf.load("carrier")
    after, notes = converted(before, tmp_path)
    assert "Shadows are left out." in notes
    assert clips_at(after, *range(0, 60_000, 700)) == clips_at(before, *range(0, 60_000, 700))
