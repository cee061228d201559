"""Clips that join into one with facings, and look files that build on another file."""

import pytest
from art_files import slices, strip, tags

import tickfolk as tf
from tickfolk.formats.looks.joining import facing_name, split_name


@pytest.fixture
def hero(tmp_path):
    runs = [("walk_right", 0, 1), ("walk_up", 2, 3), ("walk_down", 4, 5), ("hit", 6, 7)]
    chunks = tags(*((*run, 0, 0) for run in runs)), slices("body", (0, 0, 0, 1, 1))
    return strip(tmp_path / "hero.aseprite", 8, *chunks, lengths=[50] * 6 + [70, 90])


def built_on(hero, keys):
    hero.with_name("hero.look.toml").write_text(f'[sheet]\nimage = "hero.aseprite"\n{keys}')
    return tf.load(hero.with_name("hero.look.toml"))


@pytest.mark.parametrize(
    ("name", "split"),
    {
        "walk_ne": ("walk", 315),
        "WalkUpLeft": ("Walk", 225),
        "aim high-south-west": ("aim high", 135),
        "run/front": ("run", 90),
        "setup": None,
        "left": None,
    }.items(),
)
def test_names_split(name, split):
    assert split_name(name) == split


def test_every_heading_has_a_name():
    assert all(split_name(facing_name("a_b", 22.5 * i)) == ("a_b", 22.5 * i) for i in range(16))


def test_facings_join_and_the_files_names_still_play(hero):
    look = tf.load(hero)
    assert list(look.clips) == ["walk", "hit"]
    assert [look.clips["walk"].frames(h) for h in (0, 90, 270)] == [[0, 1], [4, 5], [2, 3]]
    sprite = tf.Animator().add(look, "Walk_Up", heading=90)
    assert (sprite.clip, sprite.frame, look.clips["walk_up"].frames()) == ("walk_up", 2, [2, 3])


def test_facings_of_different_lengths_share_the_longest(tmp_path):
    runs = ("idle_down", 0, 2, 0, 0), ("idle_up", 3, 4, 0, 0)
    look = tf.load(strip(tmp_path / "a.ase", 5, tags(*runs)))
    clip = look.clips["idle"]
    assert (clip.frames(90), clip.frames(270), clip.durations) == (
        [0, 1, 1, 2],
        [3, 3, 4, 4],
        [100, 50, 50, 100],
    )
    assert "differ in timing" in look.notes[0]


def test_a_lone_facing_or_a_taken_name_does_not_join(tmp_path):
    names = ["get_up", "run", "run_left", "run_right"]
    assert list(tf.load(strip(tmp_path / "a.ase", 1, tags(*((n, 0, 0, 0, 0) for n in names)))).clips) == names


def test_a_look_file_adds_mirroring_events_and_programs(hero):
    look = built_on(
        hero,
        """[clips]
        walk = { mirror = true, events = { step = 1 } }
        hit = { loop = false }
        flinch = { frames = [7, 6] }
        [programs.idle]
        play = "walk_down"
        """,
    )
    walk = look.clips["walk"]
    assert (walk.frames(180), walk.mirrored(180), walk.durations) == ([0, 1], True, [50, 50])
    assert (look.clips["hit"].passes, look.clips["flinch"].durations) == (1, [90, 70])
    assert look.frames[3].boxes == {"body": (0, 0, 1, 1)}
    animator = tf.Animator()
    sprite = animator.add(look, "idle")
    assert ([event.name for event in animator.advance(0.05)], sprite.frame) == (["step"], 5)


def test_the_sheets_keys_reach_every_clip(hero):
    look = built_on(hero, "mirror = true\nfps = 5\nhotspot = [0, 0]")
    assert [(c.mirrored(180), c.durations) for c in look.clips.values()] == [(True, [200, 200])] * 2
    assert look.frames[0].hotspot == (0, 0)


def test_art_that_faces_left_can_say_so(hero):
    hit = tf.load(hero, clips={"hit": {"facings": ["left"], "mirror": True}}).clips["hit"]
    assert (hit.mirrored(180), hit.mirrored(0)) == (False, True)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("[clips.wlak]\nfps = 3", r"look.toml:3: clips.wlak: .*Did you mean 'walk"),
        ("[clips.walk]\nevents = { step = 2 }", "look.toml:4: clips.walk.events.step: Step 2 is past"),
        ("[clips.a]\nframes = [[0], [1]]", "a list for each of the 1 facings"),
    ],
)
def test_faults_name_their_line(hero, keys, words):
    with pytest.raises(tf.TickfolkError, match=words):
        built_on(hero, keys)
