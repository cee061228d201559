"""Arcade and pyglet in real windows, against the compositor's picture."""

import json
from pathlib import Path

import numpy as np
import pytest
import screens

import tickfolk as tf
from tickfolk.adapters._atlas import Atlas


@pytest.fixture(scope="module", params=["arcade", "pyglet"])
def found(request):
    printed = screens.python(Path(__file__).with_name("in_a_window.py"), request.param, engine=request.param)
    return json.loads(printed.splitlines()[-1])


@pytest.mark.parametrize(
    "case",
    [
        *("plain", "later, with another look", "coloured", "mirrored", "scaled", "outgrowing the texture"),
        *("y up", "the engine's camera", "view at zoom 1", "view at zoom 2", "view at zoom 0.5"),
        *(
            "a flash, a bar, a label and a shake",
            "a fading number and a status",
            "parallax",
            "a turned island",
        ),
        "the game's own between layers",
    ],
)
def test_the_window_shows_the_compositors_picture(found, case):
    assert found[case]["drawn"] > 500
    assert found[case]["wrong"] == 0


def test_turned_sprites_differ_only_where_a_pixel_falls_between_two_of_the_picture(found):
    assert found["turned"]["wrong"] < found["turned"]["drawn"] / 100


def test_the_mouse_counts_upward_and_the_world_downward(found):
    assert found["mouse from player"] == [10, -20]
    assert found["mouse through that camera"] == pytest.approx([1010, 505])


def test_the_mouse_goes_by_the_viewport_that_is_set_or_was_drawn_into(found):
    assert found["mouse in a viewport"] == [[10, -20]] * 2
    if "y up in a viewport" in found:
        ours, arcades = found["y up in a viewport"]
        assert ours == pytest.approx(arcades)


def test_the_land_is_drawn_over_what_the_game_put_behind_it(found):
    assert 2000 < found["the land hides some of the square"] < 38_000


def test_the_engine_draws_as_before_afterwards(found):
    assert found["own sprites are undisturbed"]


def test_an_event_starts_its_sound(found):
    count, volumes = found["sounds"]
    assert count == len(volumes) > 0
    assert max(volumes) == 0.5
    assert found["loop"] == [True, True, None, False]


def test_refusals_say_what_to_do(found):
    assert "Open one first" in found["no window"]
    assert "bad.wav: Cannot play it" in found["bad sound"]


def test_importing_an_adapter_imports_no_engine():
    code = (
        "import sys, tickfolk.adapters.arcade, tickfolk.adapters.pyglet, tickfolk.adapters.pygame\n"
        "print({'arcade', 'pyglet', 'pygame'} & set(sys.modules))"
    )
    assert screens.python("-c", code) == "set()\n"


def test_a_full_atlas_starts_again_and_refuses_what_cannot_fit_at_once():
    animator = tf.Animator()
    animator.add(tf.make_look([np.full((40, 40, 4), shade, np.uint8) for shade in (100, 200)]))
    atlas = Atlas(animator._library.poses, 64)
    for pose, shade in enumerate((100, 200)):
        assert atlas.hold(np.array([pose]))
        assert atlas.pixels[0, 0, 0] == shade
    assert not atlas.hold(np.array([1]))
    with pytest.raises(tf.TickfolkError, match="64 by 64"):
        atlas.hold(np.array([0, 1]))


def test_an_atlas_takes_frames_ahead_and_keeps_them_as_it_grows():
    animator = tf.Animator()
    animator.add(tf.make_look([np.full((600, 600, 4), 1 + n, np.uint8) for n in range(3)]))
    atlas = Atlas(animator._library.poses, 4096)
    assert atlas.hold(np.array([], int), [0]) and atlas.hold(np.array([1]), [2])
    assert not atlas.hold(np.arange(3)) and len(atlas.pixels) == 2048
