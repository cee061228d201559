"""Sounds, nesting and picks, as timelines."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from support import run_python

import tickfolk as tf


def look_with(**programs):
    """The clips a to d each have two frames of 50 ms, and an event of their name on the first."""
    clips = {name: {"frames": [0, 1], "duration": "50ms", "events": {name: 0}} for name in "abcd"}
    return tf.make_look([np.full((2, 2, 4), 255, np.uint8)] * 2, clips=clips, programs=programs)


def heard(look, seconds, steps=1, seed=1):
    animator = tf.Animator(seed)
    animator.add(look, "idle")
    return [event.name for _ in range(steps) for event in animator.advance(seconds / steps)]


def test_a_sound_starts_with_its_program_and_stops_when_that_ends():
    look = look_with(idle={"play": "a", "times": 2, "sound": "hum", "next": "b"})
    assert heard(look, 0.3) == ["hum:start", "a", "a", "hum:stop", "b", "hum:start", "a"]


@pytest.mark.parametrize("cut", [lambda s: s.play("b"), lambda s: s.remove()])
def test_sounds_stop_however_the_program_ends(cut):
    look = look_with(idle={"play": "inner", "sound": "hum"}, inner={"play": "a", "sound": "tap"})
    animator = tf.Animator()
    sprite = animator.add(look, "idle", random_phase=True)
    assert [event.name for event in animator.advance(0)] == ["hum:start", "tap:start"]
    cut(sprite)
    assert [event.name for event in animator.advance(0)][:2] == ["tap:stop", "hum:stop"]


def test_a_nested_program_runs_one_round_under_the_outer_sound():
    look = look_with(
        idle={"play": "first", "sound": "hum", "next": "c"},
        first={"play": "a", "next": "second"},
        second={"play": "b", "next": "first"},
    )
    assert heard(look, 0.3) == ["hum:start", "a", "b", "hum:stop", "c", "hum:start", "a"]


def test_the_outer_time_cuts_a_nested_program_off():
    look = look_with(idle={"play": "inner", "for": "250ms", "next": "c"}, inner={"play": "a", "next": "b"})
    assert heard(look, 0.249) == ["a", "b", "a"]
    assert heard(look, 0.25) == ["a", "b", "a", "c"]
    assert heard(look, 0.6) == ["a", "b", "a", "c"] * 2


def test_times_hold_at_every_depth():
    look = look_with(
        idle={"play": "middle", "for": "400ms", "next": "d"},
        middle={"play": "inner", "for": "150ms", "next": "c"},
        inner={"play": "a", "sound": "tap"},
    )
    once = ["tap:start", "a", "tap:stop"]
    assert heard(look, 0.4) == [*once, *once, "c", *once, *once, "d"]


def test_picks_follow_their_weights():
    counts = Counter(heard(look_with(idle={"play": "a", "next": {"b": 6, "c": 3, "d": 1}}), 4000))
    assert [counts[name] / counts["a"] for name in "bcd"] == pytest.approx([0.6, 0.3, 0.1], abs=0.012)


def test_no_repeat_shares_the_barred_weight_out_among_the_rest():
    look = look_with(
        idle={"play": "a", "next": {"long": 6, "c": 3, "d": 1}, "no_repeat": True},
        long={"play": "b", "next": "idle"},
    )
    picks = [name for name in heard(look, 4000) if name != "a"]
    pairs = Counter(pairwise(picks))
    assert all(first != second for first, second in pairs)
    assert pairs["b", "c"] / picks.count("b") == pytest.approx(3 / 4, abs=0.02)
    assert pairs["c", "b"] / picks.count("c") == pytest.approx(6 / 7, abs=0.02)


def tangle():
    return look_with(
        idle={"play": "inner", "for": ["200ms", "900ms"], "sound": "hum", "next": ["c", "d", "other"]},
        inner={"play": "a", "for": ["30ms", "300ms"], "next": ["b", "c", "other"], "no_repeat": True},
        other={"play": "inner", "sound": "tap", "next": ["idle", "inner"], "no_repeat": True},
    )


def test_one_long_advance_gives_the_events_of_many_short_ones():
    assert heard(tangle(), 60) == heard(tangle(), 60, steps=3600)


def test_compiled_and_interpreted_agree():
    code = f"import runpy; t = runpy.run_path({__file__!r}); print(t['heard'](t['tangle'](), 60))"
    assert run_python(code, pure=True) == run_python(code, pure=False)


def test_a_later_look_does_not_disturb_a_running_sprite():
    animator = tf.Animator(1)
    first = animator.add(tangle(), "idle")
    events = list(animator.advance(1))
    animator.add_many(tangle(), "other", range(100), 0)
    events += animator.advance(9)
    assert [event.name for event in events if event.sprite == first] == heard(tangle(), 10)


@pytest.mark.parametrize(
    ("programs", "words"),
    [
        ({"idle": {"play": "x"}, "x": {"play": "idle"}}, "in a circle"),
        ({"idle": {"play": "x", "times": 2}, "x": {"play": "a"}}, "Only a clip"),
        ({"idle": {"play": "idle"}}, "no clip 'idle'"),
        ({f"p{i}": {"play": f"p{i + 1}" if i < 9 else "a"} for i in range(10)}, "over 8 deep"),
    ],
)
def test_bad_nesting_is_refused(programs, words):
    with pytest.raises(tf.TickfolkError, match=words):
        look_with(**programs)
