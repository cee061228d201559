"""Character packs, laid out as their makers and as tutorials ship them."""

from importlib.util import find_spec
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from art_files import strip as aseprite_strip
from art_files import tags
from PIL import Image
from screens import require
from support import field, refusal

import tickfolk as tf
from tickfolk.formats.looks import picture_folders
from tickfolk.tools.commands.convert import convert


def figure(red, size=(16, 16), feet=None):
    """A block of that red in the middle of a clear frame, with a toe on its right."""
    (width, height), picture = size, np.zeros((size[1], size[0], 4), np.uint8)
    feet = feet or height
    picture[height // 4 : feet, width * 3 // 8 : width * 5 // 8 + red % 2] = red, 0, 0, 255
    picture[feet - 1, width * 5 // 8 : width * 3 // 4] = red, 0, 0, 255
    return picture


def strip(first, count, size=(16, 16), feet=None):
    return np.hstack([figure(first + number, size, feet) for number in range(count)])


def write(folder, files):
    """Each is a picture, or the red of a figure."""
    for name, picture in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(figure(picture) if isinstance(picture, int) else picture).save(folder / name)
    return folder


def reds(look, name, heading=0):
    return [look.image(frame).getextrema()[0][1] for frame in look.find(name).frames(heading)]


def series(pattern, first, count=2):
    return {pattern.format(number): first + number for number in range(count)}


@pytest.mark.parametrize(
    "pattern",
    [
        "{action}/{way}/{{}}.png",
        "{way}/{action}/{{}}.png",
        "{way}_{action}/{{}}.png",
        "{way}_{action}/{action}_{way}_{{}}.png",
        "{action}/{way}_{{}}.png",
        "{action}/hero_{action}_{way}_{{}}.png",
        "{way}/{action}{{}}.png",
        "{action}/{way}/PNG/Frog ({{}}).png",
        "{way}_{action}_{{}}.png",
        "hero_{way}_{action}_{{}}.png",
        "hero-{action}-{way}-{{}}.png",
        "Sprites/{action}/{way}/{{}}.bmp",
    ],
)
def test_actions_and_directions_are_found_wherever_they_are_written(tmp_path, pattern):
    firsts = {("idle", "left"): 10, ("idle", "right"): 20, ("walk", "left"): 30, ("walk", "right"): 40}
    for (action, way), first in firsts.items():
        write(tmp_path, series(pattern.format(action=action, way=way), first))
    look = tf.load(tmp_path)
    assert [clip.facings for clip in look.clips.values()] == [2, 2]
    for (action, way), first in firsts.items():
        assert reds(look, action, 180 * (way == "left")) == [first, first + 1]


def test_a_folder_for_each_action(tmp_path):
    files = series("idle/{}.png", 10) | series("run/{}.png", 20, 11) | series("saludar/{}.png", 50)
    look = tf.load(write(tmp_path, files | {"__MACOSX/run/0.png": 1}), clips={"run": {"fps": 20}})
    assert (sorted(look.clips), look.notes) == (["idle", "run", "saludar"], ())
    assert (reds(look, "run"), look.clips["run"].durations[0]) == (list(range(20, 31)), 50)


def test_bare_directions_are_the_walk_and_the_files_names_still_play(tmp_path):
    for number, way in enumerate(("right", "down", "left", "up")):
        write(tmp_path, series(f"{way}/{way}_{{}}.png", 10 * number))
        write(tmp_path, {f"{way}_idle/idle_{way}.png": 100 + number, f"{way}_axe/0.png": 200 + number})
    look = tf.load(tmp_path, clips={"walk": {"fps": 5}})
    assert {name: clip.facings for name, clip in look.clips.items()} == {"walk": 4, "axe": 4, "idle": 4}
    assert (reds(look, "walk", 270), reds(look, "idle", 90), reds(look, "left")) == (
        [30, 31],
        [101],
        [20, 21],
    )
    assert look.clips["walk"].durations == [200, 200]
    assert "joined into 'walk'" in look.notes[0]


def test_directions_by_their_first_letters(tmp_path):
    look = tf.load(write(tmp_path / "a", series("R{}.png", 10) | series("L{}.png", 20) | {"standing.png": 5}))
    assert (reds(look, "walk", 180), reds(look, "stand")) == ([20, 21], [5])
    rows = {"D_Walk.png": strip(10, 2), "S_Walk.png": strip(20, 2), "U_Walk.png": strip(30, 2)}
    look = tf.load(write(tmp_path / "b", rows))
    assert [reds(look, "walk", h)[0] for h in (0, 90, 180, 270)] == [20, 10, 20, 30]
    assert (look.clips["walk"].mirrored(0), look.clips["walk"].mirrored(180)) == (False, True)


@pytest.mark.parametrize(
    "names",
    [
        ["front_flip", "back_flip", "idle"],
        ["up_attack", "down_attack", "idle"],
        ["left", "right", "pause"],
        ["road_e_dirt", "road_w_dirt", "grass"],
    ],
)
def test_names_that_only_look_like_facings_stay_apart(tmp_path, names):
    assert set(tf.load(write(tmp_path, {f"{name}.png": 1 for name in names})).clips) == set(names)


def test_the_names_that_a_game_gives_are_never_guessed_at():
    look = tf.make_look({name: figure(1) for name in ("left_walk", "right_walk", "hero_idle")})
    assert (list(look.clips), dict(look.actions)) == (["left_walk", "right_walk", "hero_idle"], {})


@pytest.mark.parametrize(
    ("names", "actions"),
    [
        ("hero_idle,hero_walk,hero_wave", {"idle": "hero_idle", "walk": "hero_walk", "wave": "hero_wave"}),
        ("Double Jump,Jump,Run,Take hit", {"hurt": "Take hit"}),
        (
            "Dying,Idle Blinking,Jump Start,Run Slashing,Running,Slashing",
            {
                "idle": "Idle Blinking",
                "run": "Running",
                "jump": "Jump Start",
                "attack": "Slashing",
                "death": "Dying",
            },
        ),
        (
            "alienBlue_front,alienBlue_walk",
            {"idle": "alienBlue_front", "front": "alienBlue_front", "walk": "alienBlue_walk"},
        ),
        ("slime,slime_move", {"idle": "slime", "walk": "slime_move", "move": "slime_move"}),
        ("Attack,Flight", {"fly": "Flight", "idle": "Flight"}),
        (
            "Flying eye_dead,Flying eye_idle",
            {"idle": "Flying eye_idle", "death": "Flying eye_dead", "dead": "Flying eye_dead"},
        ),
        ("gun_idle,gun_run,idle,run", {}),
        ("fx_smoke,fx_spark", {}),
        ("01-Idle,02-Run,03-Ground", {"idle": "01-Idle", "run": "02-Run", "Ground": "03-Ground"}),
        ("1_idle,1_run,2_idle,2_run", {"idle": "1_idle", "run": "1_run"}),
        ("Pink_Idle,Pink_Walk,Walk_Run_Dust", {"idle": "Pink_Idle", "walk": "Pink_Walk"}),
        ("Idle Bored,Run,Stand,Walk Back", {}),
        ("Run,Walking", {"walk": "Walking"}),
        ("Walk_body,Walk_full", {"walk": "Walk_full"}),
    ],
)
def test_actions_are_matched_to_the_names_of_pictures_and_of_tags(tmp_path, names, actions):
    names = names.split(",")
    marks = tags(*((name, number, number, 0, 0) for number, name in enumerate(names)))
    file = aseprite_strip(tmp_path / "a.aseprite", len(names), marks)
    (tmp_path / "a.look.toml").write_text('[sheet]\nimage = "a.aseprite"')
    folder = write(tmp_path / "pack", {f"{name}_0.png": 1 for name in names})
    for look in map(tf.load, (folder, file, tmp_path / "a.look.toml")):
        assert (list(look.clips), dict(look.actions), bool(look.notes)) == (names, actions, bool(actions))


def test_a_stock_kind_shows_the_matched_clips(tmp_path):
    write(
        tmp_path,
        series("hero_attack{}.png", 1) | series("hero_idle{}.png", 10) | series("hero_walking{}.png", 20),
    )
    world = field()
    actor = world.spawn("wanderer", 600, 600)
    view = tf.View(tf.Scene(world, {"wanderer": tf.load(tmp_path)}))
    shown = set()
    for _ in range(60):
        view.advance(0.2)
        shown.add(view.sprite(actor).clip)
    assert shown == {"hero_idle", "hero_walking"}
    assert reds(tf.load(tmp_path, actions={"Walk": "hero_attack"}), "walk") == [1, 2]
    assert "Did you mean 'hero_idle'" in refusal(tf.load, tmp_path, clips={"hero_idl": {"fps": 2}})


def test_a_name_picks_one_of_several_characters_in_a_folder(tmp_path):
    write(
        tmp_path,
        {
            "alienBlue_stand.png": 1,
            "alienBlue_walk1.png": 2,
            "alienPink_stand.png": 3,
            "alienPink_walk1.png": 4,
        },
    )
    assert "2 characters: 'alienBlue', 'alienPink'" in tf.load(tmp_path).notes[-1]
    pink = tf.load(tmp_path, "alienpink")
    assert (pink.name, list(pink.clips), reds(pink, "walk")) == (
        "alienPink",
        ["alienPink_stand", "alienPink_walk"],
        [4],
    )
    assert not any("alienBlue" in note for note in pink.notes)
    assert "has no look 'alienRed'" in refusal(tf.load, tmp_path, "alienRed")


@pytest.mark.parametrize("size", [(16, 16), (16, 32), (50, 37), (120, 80), (231, 190)])
@pytest.mark.parametrize("counts", [(4, 6, 1), (8, 8, 8), (2, 4, 2)])
def test_strips_are_cut_at_their_gutters(tmp_path, size, counts):
    names = ("Idle", "Run", "Fall")
    look = tf.load(
        write(tmp_path, {f"{name}.png": strip(10, n, size) for name, n in zip(names, counts, strict=True)})
    )
    assert [reds(look, name) for name in names] == [list(range(10, 10 + count)) for count in counts]
    assert f"frames of {size[0]} by {size[1]}, which is a guess" in look.notes[0]


def test_strips_with_no_gutters_are_cut_into_squares_unless_a_cell_is_given(tmp_path):
    write(
        tmp_path,
        {"idle.png": np.full((8, 32, 4), 255, np.uint8), "run.png": np.full((8, 48, 4), 255, np.uint8)},
    )
    steps = [
        [len(clip.durations) for clip in tf.load(tmp_path, **keys).clips.values()]
        for keys in ({}, {"cell": (16, 8)})
    ]
    assert steps == [[4, 6], [2, 3]]
    assert tf.load(tmp_path, cell=(16, 8)).notes == ()
    look = tf.load(tmp_path, clips={"run": {"cell": (24, 8)}})
    assert {name: len(clip.durations) for name, clip in look.clips.items()} == {"idle": 4, "run": 2}


def test_figures_that_fill_their_frames_may_touch(tmp_path):
    walk = strip(10, 4)
    walk[8, :32] = walk[9, 32:] = 9
    look = tf.load(write(tmp_path, {"idle.png": walk[:, :32], "walk.png": walk}))
    assert reds(look, "walk") == [10, 11, 12, 13]


def test_numbered_strips_are_clips_and_stand_on_their_feet(tmp_path):
    counts = {"Attack1": 3, "Attack2": 3, "Idle": 4, "Take hit": 2}
    files = {
        f"Sprites/{name}.png": strip(10 * i, n, (40, 40), feet=25)
        for i, (name, n) in enumerate(counts.items())
    }
    look = tf.load(write(tmp_path / "Hero", files | {"Preview.png": 1}))
    assert (look.name, {name: len(clip.durations) for name, clip in look.clips.items()}) == ("Hero", counts)
    assert (reds(look, "attack"), {frame.hotspot for frame in look.frames}) == ([0, 1, 2], {(20, 25)})
    assert "feet are taken to be at y = 25" in look.notes[1]
    assert tf.load(tmp_path / "Hero", hotspot=(1, 2)).frames[0].hotspot == (1, 2)


@pytest.mark.parametrize("name", ["Run (12x8)", "Run_12x8", "Run_strip4"])
def test_a_strips_name_may_give_its_frames(tmp_path, name):
    look = tf.load(write(tmp_path, {f"{name}.png": np.full((8, 48, 4), 255, np.uint8), "Idle.png": 1}))
    assert [look.frames[frame].size for frame in look.clips["Run"].frames()] == [(12, 8)] * 4


def test_a_series_keeps_a_size_or_brackets_in_its_name(tmp_path):
    look = tf.load(write(tmp_path, series("run_16x16_{}.png", 10) | {"End (Idle).png": 1}))
    assert (list(look.clips), reds(look, "run")) == (["End (Idle)", "run_16x16"], [10, 11])


def test_a_strip_with_wider_frames_or_one_that_runs_downward(tmp_path):
    column = np.vstack([figure(number) for number in range(3)])
    look = tf.load(
        write(tmp_path, {"idle.png": strip(10, 4), "attack.png": strip(20, 3, (48, 16)), "run.png": column})
    )
    assert [reds(look, name) for name in ("idle", "attack", "run")] == [
        [10, 11, 12, 13],
        [20, 21, 22],
        [0, 1, 2],
    ]


def test_four_rows_are_four_facings(tmp_path):
    sheets = {f"{name}.png": np.vstack([strip(10 * row, 3) for row in range(4)]) for name in ("idle", "walk")}
    sheets["idle.png"][48:, 32:] = 0
    look = tf.load(write(tmp_path, sheets))
    assert [reds(look, "walk", heading)[0] for heading in (90, 180, 0, 270)] == [0, 10, 20, 30]
    assert set(reds(look, "idle", 270)) == {30, 31}
    assert any("down, left, right, up" in note for note in look.notes)
    assert reds(tf.load(tmp_path, facings=["up", "left", "down", "right"]), "walk", 0) == [30, 31, 32]


def rows_of(first):
    return np.vstack([strip(first + 10 * row, 3, (24, 32), feet=28) for row in range(4)])


def poses(look, names):
    """For each clip and heading: the reds of its frames, and its hotspot."""
    found = {}
    for name, heading in product(names, (0, 90, 180, 270)):
        clip = look.find(name)
        hotspot = clip.hotspots[0] if clip.hotspots else look.frames[clip.frames(heading)[0]].hotspot
        found[name, heading] = reds(look, name, heading), hotspot
    return found


def advised(look):
    """The keywords that the note on `cell` gives."""
    (note,) = (note for note in look.notes if note.startswith("With `cell`"))
    return eval(f"dict({note.split('`')[-2]})")


PACKS = {
    "one sheet": {"Walk": rows_of(100)},
    "sheets": {"Idle": rows_of(10), "Walk": rows_of(100)},
    "strips": {"Idle": strip(10, 4, (24, 32), 28), "Walk": strip(20, 3, (24, 32), 28)},
    "both": {"Idle": rows_of(10), "Walk": rows_of(100), "Death": strip(200, 4, (24, 32), 28)},
}


def pack(folder, name):
    return write(folder, {f"{clip}.png": picture for clip, picture in PACKS[name].items()})


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize("name", PACKS)
def test_the_keys_that_the_notes_give_with_cell_keep_the_facings_and_the_feet(tmp_path, name, mirror):
    guessed = tf.load(pack(tmp_path, name), mirror=mirror)
    assert advised(guessed) == advised(tf.load(tmp_path, cell=(24, 32), mirror=mirror))
    look = tf.load(tmp_path, cell=(24, 32), mirror=mirror, **advised(guessed))
    assert (poses(look, PACKS[name]), look.notes) == (poses(guessed, PACKS[name]), ())


def test_cell_alone_gives_one_facing_and_the_usual_hotspot(tmp_path):
    look = tf.load(pack(tmp_path, "sheets"), cell=(24, 32))
    assert [(clip.facings, len(clip.durations)) for clip in look.clips.values()] == [(1, 12), (1, 12)]
    assert {frame.hotspot for frame in look.frames} == {(12, 32)}
    assert advised(look) == {"facings": ["down", "left", "right", "up"], "hotspot": (12, 28)}


def test_a_cell_for_one_clip_leaves_the_others_on_their_feet(tmp_path):
    guessed = tf.load(pack(tmp_path, "sheets"))
    assert list(advised(tf.load(tmp_path, clips={"Idle": {"cell": (24, 32)}}))["clips"]) == ["Idle"]
    keys = {"cell": (24, 32), "facings": ["down", "left", "right", "up"], "hotspot": (12, 28)}
    assert poses(tf.load(tmp_path, clips={"Idle": keys}), PACKS["sheets"]) == poses(guessed, PACKS["sheets"])


def test_numbered_strips_stay_apart_with_a_cell_each(tmp_path):
    write(tmp_path, {"Attack1.png": strip(10, 2), "Attack2.png": strip(20, 2), "Idle.png": strip(30, 2)})
    assert any("to each under `clips`: 'Attack1', 'Attack2'." in note for note in tf.load(tmp_path).notes)
    look = tf.load(tmp_path, clips={name: {"cell": (16, 16)} for name in ("Attack1", "Attack2")})
    assert (reds(look, "Attack1"), reds(look, "Attack2")) == ([10, 11], [20, 21])


def test_a_clips_own_facings_reorder_its_rows_and_leave_strips_alone(tmp_path):
    order = ["up", "right", "down", "left"]
    file = over_folder(tmp_path, f"[clips.Walk]\nfacings = {order}")
    folder = pack(tmp_path / "art", "both")
    for look in (tf.load(folder, clips={"Walk": {"facings": order}}), tf.load(file)):
        assert (reds(look, "Walk", 270), reds(look, "Death")) == ([100, 101, 102], [200, 201, 202, 203])


def test_what_is_no_strip_of_a_character_is_left_whole(tmp_path):
    ground = np.full((16, 160, 4), 255, np.uint8)
    twins = {f"walk_{number}.png": strip(10, 2) for number in range(3)}
    look = tf.load(
        write(tmp_path, {"idle.png": 1, "ground.png": ground, "fence.png": strip(1, 4, (8, 20)), **twins})
    )
    assert {name: len(clip.durations) for name, clip in look.clips.items()} == {
        "fence": 1,
        "ground": 1,
        "idle": 1,
        "walk": 3,
    }
    alone = tf.load(tmp_path / "fence.png")
    assert alone.notes[0] in look.notes and "`cell` of 8 by 20" in alone.notes[0]


def test_animations_named_for_actions_are_one_look(tmp_path):
    for name, count in (("idle", 2), ("run", 3)):
        first, *rest = (Image.fromarray(figure(10 * number + 10)) for number in range(count))
        first.save(
            tmp_path / f"{name}.gif", save_all=True, append_images=rest, duration=70, loop=0, disposal=2
        )
    assert (reds(look := tf.load(tmp_path), "run"), look.clips["idle"].durations) == ([10, 20, 30], [70, 70])
    assert tf.load(tmp_path, "run.gif").name == "run"


@pytest.mark.parametrize(
    ("frames", "other"),
    [
        ("Walk{}.png", "idle.gif"),
        ("Walk{}.png", "idle_1.bmp"),
        ("walk/{}.png", "walk/idle.webp"),
        ("walk/{}.png", "wave.gif"),
    ],
)
def test_pictures_that_give_way_to_png_files_are_noted(tmp_path, frames, other):
    copies = {Path(frames).with_name(name): 6 for name in ("walk.gif", "Preview.gif")}
    folder = write(tmp_path / "art", series(frames, 10) | {other: 5} | copies)
    (tmp_path / "a.look.toml").write_text('sheet.image = "art"')
    note = f"Left out, as they are not PNG files: {other!r}. Save each as a .png, which may be animated."
    for source in (folder, tmp_path / "a.look.toml"):
        assert note in tf.load(source).notes


def test_a_gif_that_is_saved_as_a_png_joins_the_strips_beside_it(tmp_path):
    write(tmp_path, {"Walk.png": strip(10, 3)})
    first, second = (Image.fromarray(figure(red)) for red in (50, 60))
    first.save(tmp_path / "idle.gif", save_all=True, append_images=[second], duration=70, disposal=2)
    assert "'idle.gif'" in tf.load(tmp_path).notes[-1]
    convert(str(tmp_path / "idle.gif"), None, tmp_path / "idle.png")
    look = tf.load(tmp_path)
    assert (reds(look, "idle"), look.clips["idle"].durations) == ([50, 60], [70, 70])
    assert not any("Left out" in note for note in look.notes)


def test_a_pack_of_characters_needs_a_name(tmp_path):
    for name, first in (("Flying eye", 10), ("Ninja Frog", 20)):
        write(tmp_path, {f"Main/{name}/{action}.png": strip(first, 2) for action in ("Idle", "Attack")})
    write(tmp_path, {"Background/Blue.png": 1})
    assert "2 looks, so name one. Use one of: Main/Flying eye, Main/Ninja Frog." in refusal(tf.load, tmp_path)
    assert reds(tf.load(tmp_path, "ninja frog"), "idle") == [20, 21]
    assert tf.load(tmp_path, "Background").frames[0].size == (16, 16)


def test_the_one_character_of_a_download_is_found_among_its_parts(tmp_path):
    files = {"PNG/Vector Parts/Head.png": 1, "PNG/Vector Parts/Left Arm.png": 2}
    for action, first in (("Walking", 10), ("Idle", 20), ("Idle Blinking", 30)):
        files |= series(f"PNG/PNG Sequences/{action}/0_Golem_{action}_00{{}}.png", first)
    look = tf.load(write(tmp_path / "Golem", files))
    assert (look.name, list(look.clips), reds(look, "walk")) == (
        "Golem",
        ["Idle", "Idle Blinking", "Walking"],
        [10, 11],
    )
    assert "looks of their own: 'Vector Parts'" in look.notes[-1]


def test_a_folders_own_pictures_go_before_the_folders_in_it(tmp_path):
    look = tf.load(write(tmp_path, series("{}.png", 10) | series("old/{}.png", 50)))
    assert (reds(look, "default"), "'old'" in look.notes[0]) == ([10, 11], True)


def test_a_look_file_builds_on_a_folder(tmp_path):
    write(tmp_path / "art", {"hero_idle.png": strip(10, 2), "hero_run.png": strip(20, 3)})
    keys = '[sheet]\nimage = "art"\nmirror = true\n[clips]\nhero_run = { events = { step = 1 } }'
    (tmp_path / "hero.look.toml").write_text(keys)
    run = (look := tf.load(tmp_path)).find("run")
    assert (reds(look, "run", 180), run.mirrored(180), run.events) == ([20, 21, 22], True, {"step": (1,)})


def over_folder(tmp_path, keys):
    (tmp_path / "a.look.toml").write_text(f'[sheet]\nimage = "art"\n{keys}')
    return tmp_path / "a.look.toml"


@pytest.mark.parametrize("name", PACKS)
def test_cell_in_a_look_file_keeps_a_folders_clips_facings_and_feet(tmp_path, name):
    guessed = tf.load(pack(tmp_path / "art", name))
    look = tf.load(over_folder(tmp_path, "cell = [24, 32]"))
    assert poses(look, PACKS[name]) == poses(guessed, PACKS[name])
    assert not any("`cell`" in note for note in look.notes)


def test_cell_in_a_look_file_cuts_a_folders_own_pictures_and_not_the_guessed_frames(tmp_path):
    write(tmp_path / "art", {"Idle.png": strip(10, 4), **series("Walk_{}.png", 20)})
    look = tf.load(over_folder(tmp_path, "cell = [16, 16]\nspacing = 16"))
    assert (reds(look, "Idle"), reds(look, "Walk")) == ([10, 12], [20, 21])
    message = refusal(tf.load, over_folder(tmp_path, "cell = [32, 16]"))
    assert "a.look.toml:3: sheet.cell: Cells of 32 by 16 cut 0 frames from 'Walk_0.png'" in message


def test_cell_and_facings_in_a_look_file_divide_a_folders_sheets(tmp_path):
    write(tmp_path / "art", dict.fromkeys(("Idle.png", "Walk.png"), np.full((128, 48, 4), 255, np.uint8)))
    look = tf.load(over_folder(tmp_path, "cell = [16, 16]\nfacings = 8"))
    assert {clip.facings for clip in look.clips.values()} == {8}


def test_a_folder_keeps_to_the_limits_of_one_look(tmp_path, monkeypatch):
    write(tmp_path / "many", {"run (1x1).png": np.zeros((256, 256, 4), np.uint8)})
    assert "65,535 frames" in refusal(tf.load, tmp_path / "many")
    write(tmp_path / "large", series("idle/{}.png", 2) | series("run/{}.png", 2))
    monkeypatch.setattr(picture_folders, "MAX_PIXELS", 4 * 16 * 16 - 1)
    assert len(tf.load(tmp_path / "large").frames) == 4  # only what is drawn counts
    monkeypatch.setattr(picture_folders, "MAX_PIXELS", 250)
    assert "1.png: The folder passes" in refusal(tf.load, tmp_path / "large")


def test_kenneys_characters_as_arcade_ships_them():
    require(find_spec("arcade"), "the package arcade")
    folder = Path(find_spec("arcade").origin).parent / "resources/assets/images/animated_characters"
    look = tf.load(folder, "robot")
    steps = {action: len(look.find(action).durations) for action in ("idle", "walk", "jump", "fall", "climb")}
    assert steps == {"idle": 1, "walk": 8, "jump": 1, "fall": 1, "climb": 2}
