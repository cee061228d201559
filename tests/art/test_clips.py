import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import look_of, refusal

import tickfolk as tf


def playing(**clip):
    animator = tf.Animator()
    return animator, animator.add(look_of(clips={"a": {"count": 3, **clip}, "b": {"start": 7}}), "a")


def timeline(steps, seconds=0.1, **clip):
    animator, sprite = playing(**clip)
    frames = []
    for _ in range(steps):
        frames.append(sprite.frame)
        animator.advance(seconds)
    return "".join(map(str, frames))


@pytest.mark.parametrize(
    ("clip", "frames"),
    [
        ({}, "012012012"),
        ({"loop": False}, "012222222"),
        ({"loop": 2}, "012012222"),
        ({"direction": "reverse"}, "210210210"),
        ({"direction": "reverse", "loop": False}, "210000000"),
        ({"direction": "pingpong"}, "012101210"),
        ({"direction": "pingpong", "loop": False}, "012100000"),
        ({"direction": "pingpong", "loop": 1}, "012222222"),
        ({"direction": "pingpong", "loop": 3}, "012101222"),
        ({"direction": "pingpong_reverse"}, "210121012"),
        ({"direction": "pingpong", "count": 2}, "010101010"),
        ({"direction": "pingpong", "count": 1}, "000000000"),
        ({"durations": ["100ms", "300ms", "0.2s"]}, "011122011"),
        ({"fps": 5}, "001122001"),
        ({"count": None, "frames": [5, 1, 5, 2]}, "515251525"),
    ],
)
def test_order_of_frames(clip, frames):
    assert timeline(9, **clip) == frames


@pytest.mark.parametrize("rate", [24, 30, 60, 77, 144])
def test_no_drift_after_an_hour(rate):
    animator, sprite = playing(count=7, duration="50ms", events={"lap": 0})
    laps = sum(len(animator.advance(1 / rate)) for _ in range(3600 * rate))
    assert (laps, sprite.frame) == (72_000 // 7 + 1, 72_000 % 7)


def test_an_event_comes_when_its_frame_appears_also_on_a_one_shots_last():
    animator, sprite = playing(loop=False, events={"first": 0, "last": 2})
    seen = [([e.name for e in animator.advance(s)], sprite.frame) for s in (0, 0.199, 0.001, 0.099, 0.001, 5)]
    assert seen == [(["first"], 0), ([], 1), (["last"], 2), ([], 2), (["end"], 2), ([], 2)]
    assert sprite.finished


@settings(deadline=None, max_examples=60)
@given(st.lists(st.integers(0, 900), min_size=1, max_size=20), st.integers(0, 99))
def test_one_long_step_gives_the_same_events_as_many_short_ones(steps_ms, seed):
    look = look_of(
        clips={
            "walk": {"count": 4, "duration": "70ms", "events": {"step": [0, 2]}, "spans": {"dust": [1, 2]}},
            "swing": {"count": 3, "loop": 3, "direction": "pingpong", "events": {"whoosh": 1}},
            "quiet": {"count": 5, "duration": "30ms"},
        },
        programs={
            "idle": {"play": "quiet", "for": ["50ms", "2s"], "next": {"idle": 1, "swing": 1, "walk": 1}}
        },
    )

    def play(steps):
        animator = tf.Animator(seed)
        for name in ("walk", "swing", "idle", "idle", "quiet"):
            animator.add(look, name, x=len(animator), random_phase=True, speed=1 + len(animator) % 2 / 2)
        events = [(e.name, e.x, e.clip) for ms in steps for e in animator.advance(ms / 1000)]
        return events, [(sprite.clip, sprite.frame) for sprite in animator]

    assert play(steps_ms) == play([sum(steps_ms)])


def test_a_day_in_one_step():
    animator, sprite = playing(count=7, duration="1ms")
    animator.advance(86_400)
    assert sprite.frame == 86_400_000 % 7


def test_turning_keeps_the_phase_and_replaying_does_not_restart():
    animator = tf.Animator()
    sprite = animator.add(look_of(12, facings=4, clips={"walk": {"count": 3, "stride": 3}}), "walk")
    animator.advance(0.15)
    sprite.heading = 180
    sprite.play("WALK")
    assert sprite.frame == 7
    animator.advance(0.05)
    assert sprite.frame == 8
    sprite.play("walk", restart=True)
    assert sprite.frame == 6


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda s: s.play("b"),
        lambda s: s.remove(),
        lambda s: s.play("a", restart=True),
        lambda s: setattr(s, "stage", 0),
    ],
)
def test_every_span_that_opened_closes(interrupt):
    animator, sprite = playing(spans={"hit": [1, 2]})
    assert [e.name for e in animator.advance(0.1)] == ["hit:open"]
    assert sprite.in_span("hit")
    interrupt(sprite)
    assert [e.name for e in animator.advance(0)] == ["hit:close"]


def test_a_span_on_the_last_frame_closes_before_the_end():
    animator, sprite = playing(loop=False, spans={"hit": [2, 2]})
    assert [e.name for e in animator.advance(1)] == ["hit:open", "hit:close", "end"]
    assert not sprite.in_span("hit")


def test_a_random_phase_inside_a_span_opens_it_but_skips_earlier_events():
    animator = tf.Animator()
    look = look_of(clips={"a": {"count": 2, "spans": {"hit": [1, 1]}, "events": {"step": 0}}})
    group = animator.add_many(look, "a", np.zeros(200), 0, random_phase=True)
    assert animator.advance(0).counts() == {"hit:open": (group.frame == 1).sum()}


def test_speed_and_pause_keep_the_place_within_a_frame():
    animator, sprite = playing()
    animator.advance(0.06)
    sprite.paused = True
    animator.advance(10)
    sprite.speed = 2
    sprite.paused = False
    animator.advance(0.019)
    assert sprite.frame == 0
    animator.advance(0.001)
    assert sprite.frame == 1
    sprite.speed = 0
    animator.advance(10)
    sprite.speed = 0.5
    animator.advance(0.199)
    assert sprite.frame == 1
    animator.advance(0.001)
    assert sprite.frame == 2


def test_stretching_lasts_for_one_playing():
    animator, sprite = playing(loop=False)
    sprite.play("a", restart=True, over=3)
    assert (animator.advance(2.99), sprite.frame) == ([], 2)
    assert [e.name for e in animator.advance(0.01)] == ["end"]
    sprite.play("a", restart=True)
    assert [e.name for e in animator.advance(0.3)] == ["end"]


def test_a_stage_takes_the_place_of_time_and_gives_the_events_passed():
    animator, sprite = playing(events={"one": 1, "two": 2})
    sprite.stage = 2
    assert ([e.name for e in animator.advance(5)], sprite.frame) == (["one", "two"], 2)
    sprite.stage = 2
    sprite.stage = 4
    assert ([e.name for e in animator.advance(5)], sprite.frame, sprite.stage) == (["one"], 1, 4)


@pytest.mark.parametrize("facings", [1, 2, 3, 6, 8, 32])
def test_any_number_of_facings(facings):
    look = look_of(facings, clips={"a": {"count": 1, "facings": facings}})
    sprite = tf.Animator().add(look)
    for facing in range(facings):
        for lean in (-0.49, 0, 0.49):
            sprite.heading = heading = (facing + lean) * 360 / facings
            assert sprite.frame == look.clips["a"].frames(heading)[0] == facing


def test_named_and_mirrored_facings_show_the_side_on_diagonals():
    look = look_of(3, facings=["down", "right", "up"], mirror=True, clips={"a": {"count": 1, "stride": 1}})
    clip = look.clips["a"]
    shown = [(clip.frames(h)[0], clip.mirrored(h)) for h in range(0, 360, 45)]
    right, left = (1, False), (1, True)
    assert shown == [right, right, (0, False), left, left, left, (2, False), right]
    assert clip.facings == 4


def test_clips_are_found_in_any_case_and_a_wrong_name_gets_a_suggestion():
    look = look_of(clips={"Walk": {"count": 2, "fps": 8}})
    assert look.clips["wALK"].durations == [125, 125]
    assert "Did you mean 'Walk'?" in refusal(tf.Animator().add, look, "wlak")
    assert "Did you mean 'Walk'?" in refusal(lambda: look.clips["wlak"])
    assert look.clips.get("run") is None
