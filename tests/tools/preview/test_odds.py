"""The odds that `info` and the page give, against what an Animator does."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

import tickfolk as tf
from tickfolk.tools.commands import info
from tickfolk.tools.preview.record import record_of
from tickfolk.tools.preview.summary import describe

SPRITES, STEPS = 400, 60
WEIGHTS = {"a": 6, "b": 3, "c": 1}
WARY = {"play": "wait", "next": WEIGHTS, "no_repeat": True}


def look_of(**programs):
    """Every clip lasts 100 ms."""
    clips = {name: {"frames": [0], "fps": 10} for name in ("wait", *WEIGHTS)}
    return tf.make_look([np.full((2, 2, 4), 255, np.uint8)], clips=clips, programs=programs)


def picks_made(look, start):
    """For each sprite, the clips that followed "wait"."""
    animator = tf.Animator(seed=3)
    sprites = [animator.add(look, start) for _ in range(SPRITES)]
    shown = [[sprite.clip for sprite in sprites]]
    for _ in range(STEPS):
        animator.advance(0.1)
        shown.append([sprite.clip for sprite in sprites])
    return [[b for a, b in pairwise(clips) if a == "wait"] for clips in zip(*shown, strict=True)]


def assert_drawn(picks, odds):
    """Within four standard deviations, so what has no chance must never come."""
    counts, total = Counter(picks), len(picks)
    assert total >= 300 and counts.keys() <= odds.keys()
    for name, share in odds.items():
        assert abs(counts[name] - share * total) <= 4 * (total * share * (1 - share)) ** 0.5, name


@pytest.mark.parametrize(
    "programs",
    [
        {"idle": WARY | {"no_repeat": False}},
        {"idle": WARY},
        {"idle": WARY, "b": {"play": "b", "next": "idle"}},
        {"outer": {"play": "idle"}, "idle": WARY},
    ],
    ids=["plain", "no repeat", "by way of a program", "nested"],
)
def test_the_odds_are_the_animators(programs):
    look = look_of(**programs)
    odds = next(program["odds"] for program in describe(look)["programs"] if program["name"] == "idle")
    made = picks_made(look, next(iter(programs)))
    assert_drawn([picks[0] for picks in made], odds["first"])
    assert_drawn([pick for picks in made for pick in picks[8:]], odds["long_run"])
    for last in WEIGHTS:
        following = [b for picks in made for a, b in pairwise(picks) if a == last]
        assert_drawn(following, odds["after"].get(last, odds["first"]))


def test_a_program_that_may_be_left_for_good_has_no_long_run():
    odds = describe(look_of(idle=WARY, c={"play": "c"}))["programs"][0]["odds"]
    assert (odds["long_run"], odds["after"]["a"]) == (None, {"a": 0, "b": 0.75, "c": 0.25})


def test_a_lone_pick_repeats_and_one_of_no_weight_is_none():
    look = look_of(idle=WARY | {"next": {"a": 2, "b": 0}})
    assert describe(look)["programs"][0]["odds"] == {"first": {"a": 1}, "long_run": {"a": 1}, "after": {}}


def test_each_step_of_a_run_lights_the_node_that_plays_it():
    programs = {"day": {"play": "idle", "for": "1s", "next": "night"}, "night": {"play": "idle", "next": "c"}}
    for program in record_of(look_of(**programs, idle=WARY, b={"play": "b", "next": "idle"}))["programs"]:
        lit = {(clip, program["graph"][node]["name"]) for _, clip, node, *_ in program["run"]["steps"]}
        assert ("wait", "idle") in lit and lit <= {("wait", "idle"), ("a", "a"), ("b", "b"), ("c", "c")}


def test_info_says_the_odds(capsys):
    info.show([*info.looks_in("carrier", None, {}), describe(look_of(day={"play": "idle"}, idle=WARY))])
    said = capsys.readouterr().out
    assert "program idle: stand for 2000-5000 ms, then one of these, and no pick repeats" in said
    assert "in the long run: kick_stone 18%, rest 18%, exercise 10%, yawn 18%" in said
    assert "after yawn: kick_stone 22.2%, rest 22.2%, exercise 11.1%, yawn 0%" in said
    assert "program play_yoyo: yoyo 5 times, then idle 100%" in said
    assert "program day: program idle, then again" in said
