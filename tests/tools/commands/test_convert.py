import json
from pathlib import Path

import numpy as np
import pytest
from art_files import BLUE, CLEAR, GREEN, RED, aseprite, cel, layer, seen, slices, strip, tags
from support import real_file
from typer.testing import CliRunner

import tickfolk as tf
from tickfolk.formats import checks
from tickfolk.tools.cli import app
from tickfolk.tools.commands.convert import convert

HEADINGS = range(0, 360, 45)


@pytest.fixture
def hero(tmp_path):
    """Mirrored, with every sort of marking, and a name that needs quoting."""
    runs = ("walk_right", 0, 1, 0, 0), ("walk_up", 2, 3, 0, 0), ('a "b".c', 1, 3, 2, 3)
    strip(tmp_path / "a.ase", 4, tags(*runs), slices("hand", (1, 0, 0, 2, 1, 1, 1)), lengths=[50, 70, 50, 70])
    (tmp_path / "hero.look.toml").write_text(
        """[sheet]
        image = "a.ase"
        hotspot = [0, 1]
        [clips]
        walk = { mirror = true, events = { step = 1 }, spans = { hit = [0, 1] } }
        odd = { frames = [[3, 0], [1, 1]], facings = [10, 100], fps = 15, hotspot = [1, 0] }
        [programs]
        idle = { play = "walk_up", for = ["1s", "2s"], next = { odd = 2 } }
        [actions]
        run = "walk"
        """
    )
    return str(tmp_path / "hero.look.toml")


def shown(look, name, heading, parts=("body",)):
    """For each step: the pixels of each part, placed from the hotspot."""
    clip, steps = look.clips[name], []
    for position, number in zip(clip.cycle(), clip.frames(heading), strict=True):
        frame = look.frames[number]
        x, y = map(int, (clip.hotspots and clip.hotspots[position]) or frame.hotspot)
        for patch in (getattr(frame, part) for part in parts):
            pixels = patch.within(x - 64, y - 96, 128, 128) if patch else np.zeros((128, 128, 1), np.uint8)
            pixels = pixels[:, ::-1] if clip.mirrored(heading) else pixels
            steps.append((np.argwhere(pixels[:, :, -1]).tobytes(), pixels[pixels[:, :, -1] > 0].tobytes()))
    return steps


def there_and_back(source, out, name=None, **keys):
    notes = convert(str(source), name, out, **keys)[1]
    return (
        tf.load(source, name),
        tf.load(out.with_suffix(".ini") if out.suffix == ".shp" else out),
        " ".join(notes),
    )


def assert_same_look(before, after):
    assert list(after.clips)[: len(before.clips)] == list(before.clips)
    for name, clip in before.clips.items():
        other = after.clips[name]
        for key in ("passes", "direction", "timing", "events", "spans", "facings"):
            assert getattr(other, key) == getattr(clip, key)
        for heading in clip.table.headings:
            parts = ("body", "shadow", "team")
            assert shown(after, name, heading, parts) == shown(before, name, heading, parts)
    for a, b in zip(before.frames, after.frames, strict=False):
        assert (a.size, a.hotspot, a.points, a.boxes) == (b.size, b.hotspot, b.points, b.boxes)
    programs = [
        [(p.name, p.play, p.for_ms, p.times, p.next) for p in k.programs.values()] for k in (before, after)
    ]
    assert programs[0] == programs[1]
    assert dict(after.actions) == dict(before.actions)


@pytest.mark.parametrize("source", [None, "carrier", "tree"])
def test_a_look_file_holds_everything(hero, tmp_path, source):
    before, after, notes = there_and_back(source or hero, tmp_path / "out.look.toml")
    assert_same_look(before, after)
    assert [after.clips[name].durations for name in before.clips] == [
        c.durations for c in before.clips.values()
    ]
    assert notes == "\n".join(before.notes)  # none on what was lost


def test_a_soldier_keeps_his_team_shades_in_a_look_file(tmp_path):
    before, after, notes = there_and_back(real_file("cnc/yr_stormtrooper"), tmp_path / "out.look.toml")
    assert_same_look(before, after)
    assert "uneven boundaries" in notes


def test_json_holds_frames_facings_and_markings(hero, tmp_path):
    before, after, notes = there_and_back(hero, tmp_path / "out.json")
    assert list(after.clips) == list(before.clips)
    for name, clip in before.clips.items():
        assert (after.clips[name].passes, after.clips[name].durations) == (
            clip.passes,
            [round(d) for d in clip.durations],
        )
        assert all(shown(after, name, h) == shown(before, name, h) for h in HEADINGS)
    assert [(f.points, f.boxes) for f in after.frames[:4]] == [(f.points, f.boxes) for f in before.frames]
    assert "events, spans, programs, actions" in notes
    assert "rounded to whole milliseconds" in notes
    assert json.loads((tmp_path / "out.json").read_text())["meta"]["frameTags"][0]["name"] == "walk_e"


@pytest.mark.parametrize("repeat", [0, 1, 3])
@pytest.mark.parametrize("ending", ["gif", "png", "apng", "webp"])
def test_an_animation_comes_back_with_no_trails(tmp_path, ending, repeat):
    black = (0, 0, 0, 255)
    pictures = (
        [[RED, CLEAR, CLEAR]],
        [[CLEAR, black, CLEAR]],
        [[CLEAR] * 3],
        [[GREEN, BLUE, RED]],
        [[GREEN, RED, RED]],
    )
    frames = [[cel(0, picture)] for picture in pictures]
    frames[0][:0] = layer(), tags(("a", 0, 4, 0, repeat))
    source = aseprite(tmp_path / "a.ase", frames, (3, 1), lengths=[20, 130, 50, 70, 90])
    before, after, notes = there_and_back(source, tmp_path / f"out.{ending}")
    clip = after.clips["default"]
    assert (clip.durations, clip.passes, notes) == ([20, 130, 50, 70, 90], repeat, "")
    assert all(np.array_equal(seen(after.image(n)), seen(before.image(n))) for n in range(5))


def test_a_gif_rounds_without_drifting_and_says_so(tmp_path):
    _, after, notes = there_and_back(strip(tmp_path / "a.ase", 4, lengths=[125] * 4), tmp_path / "a.gif")
    assert sum(after.clips["default"].durations) == 500
    assert "rounded to 10 ms" in notes


def test_one_clip_and_facing_can_be_chosen(hero, tmp_path):
    assert "Choose one with --clip" in there_and_back(hero, tmp_path / "all.webp")[2]
    _, after, _ = there_and_back(hero, tmp_path / "one.webp", clip="run", heading=180)
    assert [seen(after.image(n))[0, :, 0].tolist() for n in (0, 1)] == [[0, 0], [0, 1]]


@pytest.mark.parametrize("source", [None, "knight"])
def test_one_facing_keeps_the_programs_and_actions(hero, tmp_path, source):
    before, after, notes = there_and_back(source or hero, tmp_path / "out.look.toml", heading=180)
    programs = [[(p.name, p.play, p.next) for p in look.programs.values()] for look in (before, after)]
    assert programs[0] == programs[1] != []
    assert (dict(after.actions), notes) == (dict(before.actions), " ".join(before.notes))
    for name in (*before.clips, before.programs["idle"].play):
        assert (after.clips[name].facings, shown(after, name, 0)) == (1, shown(before, name, 180))


def test_one_clip_keeps_its_actions_and_notes_what_is_left_out(hero, tmp_path):
    _, after, notes = there_and_back(hero, tmp_path / "walk.look.toml", clip="walk")
    assert (list(after.clips), list(after.programs), dict(after.actions)) == (["walk"], [], {"run": "walk"})
    assert notes.endswith("--clip keeps only the clip 'walk', so these programs are left out: 'idle'.")
    _, after, notes = there_and_back(hero, tmp_path / "odd.look.toml", clip="odd", heading=90)
    assert (dict(after.actions), "these actions are left out: 'run'." in notes) == ({}, True)


def test_sounds_are_kept_or_noted(tmp_path):
    convert("knight", None, tmp_path / "conf", clip="walk", heading=0)
    (tmp_path / "conf").write_text("[idle]\ngraphic=walk\nplayFX=hum\nsfx=1 tap\n")
    for sound in ("hum", "tap"):
        (tmp_path / f"{sound}_00.ogg").write_text(sound)
    _, after, notes = there_and_back(tmp_path / "conf", tmp_path / "facing" / "conf", heading=90)
    assert ({files[0].read_text() for files in after.sounds.values()}, notes) == ({"hum", "tap"}, "")
    _, after, notes = there_and_back(tmp_path / "conf", tmp_path / "clip" / "conf", clip="idle")
    assert (list(after.sounds), "these sounds are left out: 'hum'." in notes) == (["tap"], True)
    assert (
        "programs, sound files" in convert(str(tmp_path / "conf"), None, tmp_path / "a.gif", heading=0)[1][0]
    )


@pytest.mark.parametrize("name", ["inner", "outer", "outermost", "rest"])
def test_a_program_stands_for_the_clip_that_it_plays_first(tmp_path, name):
    strip(tmp_path / "a.ase", 2, tags(("b", 0, 0, 0, 0), ("a", 1, 1, 0, 0)))
    (tmp_path / "a.look.toml").write_text(
        """sheet.image = "a.ase"
        programs = { inner.play = "a", outer.play = "inner", outermost.play = "outer" }
        actions.rest = "outer"
        """
    )
    _, after, _ = there_and_back(tmp_path / "a.look.toml", tmp_path / "out.look.toml", clip=name)
    assert {name: clip.frames() for name, clip in after.clips.items()} == {"a": [1]}


def test_an_shp_comes_back_under_its_own_numbers(tmp_path):
    before, after, notes = there_and_back(real_file("cnc/yr_stormtrooper"), tmp_path / "out.shp")
    assert list(after.clips) == list(before.clips)
    for name, clip in before.clips.items():
        assert all(after.clips[name].frames(h) == clip.frames(h) for h in HEADINGS)
        parts = ("body", "shadow", "team")
        assert shown(after, name, 90, parts) == shown(before, name, 90, parts)
    assert "Colours are changed" not in notes


def test_any_look_becomes_a_soldier(hero, tmp_path):
    before, after, notes = there_and_back(hero, tmp_path / "mod" / "hero.shp")
    for heading in HEADINGS:
        places = [[place for place, _ in shown(look, "walk", heading)] for look in (before, after)]
        assert places[0] == places[1]
    assert "Walk=0,2,2" in (tmp_path / "mod" / "hero.ini").read_text()
    assert "new unittem.pal" in notes
    assert [f for f in checks.check(tmp_path / "mod") if f.severity == "error"] == []


def test_the_palette_beside_an_shp_is_used_and_kept(hero, tmp_path):
    (tmp_path / "unittem.pal").write_bytes(bytes([63, 63, 0] * 256))
    _, after, _ = there_and_back(hero, tmp_path / "hero.shp", force=True)
    assert (tmp_path / "unittem.pal").read_bytes() == bytes([63, 63, 0] * 256)
    assert after.frames[0].body.pixels.tolist() == [[[255, 255, 0, 255]]]


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_nothing_is_overwritten_without_force(hero, tmp_path):
    (tmp_path / "out.atlas.png").write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(tf.TickfolkError, match=r"out\.atlas\.png.*--force"):
        convert(hero, None, tmp_path / "out.json")
    with pytest.raises(tf.TickfolkError, match="overwrite the source"):
        convert(hero, None, Path(hero), force=True)
    with pytest.raises(tf.TickfolkError, match=r"End it in one of: \.toml"):
        convert(hero, None, tmp_path / "out.bmp")
    assert contents(tmp_path) == before
    result = CliRunner().invoke(app, ["convert", hero, "--out", str(tmp_path / "out.json"), "--force"])
    assert (result.exit_code, result.stdout.count("wrote "), "note: " in result.stdout) == (0, 2, True)
    assert contents(tmp_path).keys() - before.keys() == {tmp_path / "out.json"}


@pytest.mark.parametrize("out", ["out.json", "new/folder/out.json"])
@pytest.mark.parametrize(("method", "call"), [("write_bytes", 2), ("replace", 2), ("replace", 1)])
def test_a_failure_leaves_everything_as_it_was(hero, tmp_path, monkeypatch, out, method, call):
    (tmp_path / "out.json").write_text("mine")
    before, real, calls = contents(tmp_path), getattr(Path, method), []

    def failing(path, argument):
        calls.append(path)
        if len(calls) == call:
            raise OSError(28, "No space left on device")
        return real(path, argument)

    monkeypatch.setattr(Path, method, failing)
    with pytest.raises(tf.TickfolkError, match="No space left"):
        convert(hero, None, tmp_path / out, force=True)
    assert contents(tmp_path) == before
