"""The stock soldier, tick by tick. tests/formats/cnc/test_kinds.py has the rules that only a mod's numbers reach."""

from collections import Counter

import numpy as np
import pytest
from PIL import Image
from support import run_python
from timelines import Parade, spans

import tickfolk as tf


def test_he_walks_where_he_is_sent_and_stops():
    p = Parade("soldier")
    p.man.go_to(p.man.x + 240, p.man.y)
    assert p.stages(22) == [("Walk", tick // 3) for tick in range(20)] + [("Ready", 0)] * 2
    assert (p.man.x, p.events) == (1240, [(20, "arrive")])


def test_the_shot_leaves_on_its_stage_from_the_muzzle_and_he_reloads():
    p = Parade("soldier")
    foe = p.foe(0, 500)
    assert p.stages(3) == [("FireUp", 0), ("FireUp", 1), ("FireUp", 2)]
    [flash] = [spark for spark in p.world.actors("spark") if spark.y < 1200]
    assert (p.man.heading, flash.x, flash.y, flash.z, foe.health) == (90, 1000, 1110, 90, 985)
    assert p.actions(27) == [("FireUp", 3), ("Ready", 17), ("FireUp", 6), ("Ready", 1)]
    assert p.ticks_of("shot") == [3, 26]


def test_a_shot_that_has_become_impossible_leaves_him_ready():
    p = Parade("soldier")
    foe = p.foe(500, 0)
    p.stages(1)
    foe.place(3000, 1000)
    assert p.actions(5) == [("FireUp", 1), ("Ready", 4)]
    assert not p.ticks_of("shot")


def test_orders_come_before_the_fight_and_he_takes_it_up_again():
    p = Parade("soldier")
    p.foe(500, 0)
    p.stages(1)
    p.man.go_to(1000, 1120)
    assert p.actions(12) == [("Walk", 10), ("FireUp", 2)]


def test_a_hit_from_an_attacker_puts_him_down_until_fear_is_under_fifty():
    p = Parade("soldier")
    p.man.hurt(1)
    assert p.actions(3) == [("Ready", 3)]
    p.man.hurt(1, by=p.foe(2000, 0))
    assert p.actions(55) == [("Down", 2), ("Prone", 48), ("Up", 2), ("Ready", 3)]


def test_under_way_he_stays_up_but_once_down_he_crawls_and_fires_prone():
    p = Parade("soldier")
    foe = p.foe(2000, 0)
    p.man.go_to(1060, 1000)
    p.man.hurt(1, by=foe)
    assert p.actions(6) == [("Walk", 5), ("Down", 1)]
    p.man.go_to(1060, 1084)
    assert p.actions(11) == [("Down", 1), ("Crawl", 9), ("Prone", 1)]  # 8 a tick, and a whole step to arrive
    foe.place(1500, 1000)
    assert ("FireProne", 6) in p.actions(16)


def test_a_web_holds_him_from_a_random_stage_and_leaves_him_prone():
    firsts = set()
    for seed in range(30):
        p = Parade("soldier", seed=seed)
        p.man.state = "webbed"
        firsts |= set(p.stages(1))
    assert firsts == {("Struggle", stage) for stage in range(6)}
    p.man.go_to(2000, 1000)
    p.man.hurt(1, by=p.foe(2000, 0))
    p.stages(70)
    p.man.hurt(1, by=p.foe(2000, 0))
    assert (p.actions(6), p.man.x) == ([("Struggle", 4), ("Prone", 2)], 1000)


def test_the_idle_timer_and_its_draw():
    world = tf.World(tf.Grid(np.zeros((30, 30), bool), 256), 15, 1)
    xs, ys = np.mgrid[200:7000:200, 200:7000:200].reshape(2, -1)
    men = world.spawn_many("soldier", xs, ys, 10)
    first = {}
    for tick in range(1, 271):
        world.step()
        for i in np.flatnonzero((men.action != "Ready") | (men.heading != 10)):
            if i not in first:
                first[i] = tick, men[int(i)].action, men[int(i)].heading
    assert min(tick for tick, _, _ in first.values()) == 67
    elevenths = Counter((action, heading != 10) for _, action, heading in first.values())
    assert {key: round(10 * count / len(first)) for key, count in elevenths.items()} == {
        ("Idle1", False): 3,
        ("Idle2", True): 3,
        ("Ready", True): 4,
    }
    assert {heading for *_, heading in first.values()} == {10, *range(0, 360, 45)}
    assert 0.88 < len(first) / len(men) < 0.97  # one draw in eleven does nothing


@pytest.mark.parametrize(("cause", "action"), [(None, "Die1"), ("blast", "Die2")])
def test_a_death_breaks_a_lock_plays_once_and_lingers(cause, action):
    p = Parade("soldier")
    p.man.play("Down")
    p.stages(1)
    p.man.hurt(500, cause=cause)
    p.man.go_to(0, 0)
    assert not p.man.alive
    assert p.stages(200) == [(action, min(tick, 14)) for tick in range(15 + 90)]


@pytest.mark.parametrize(
    ("cause", "left"),
    [("explode", ["gibs"]), ("burn", ["burning_man"]), ("shock", ["electrocution"]), ("?", [])],
)
def test_the_other_deaths_replace_him(cause, left):
    p = Parade("soldier")
    p.man.hurt(1, cause="blast")
    p.man.hurt(500, cause=cause)
    assert (p.stages(1), list(p.world.actors().kind)) == ([], left)


def test_at_60_hz_a_flamer_hunts_a_soldier_down_who_runs_into_the_lake():
    world = tf.World(tf.Grid.from_text(["......#......~", "......#......~", ".............~"]), seed=2)
    world.spawn("flamer", 16, 16, team="red").signal("hunt")
    victim = world.spawn("soldier", 330, 16, team="blue")
    ends = [e for _ in range(1500) for e in world.step() if e.kind == "burning_man"]
    assert victim.gone
    assert [(e.name, e.x // 32) for e in ends] == [("arrive", 13)]


def test_walkers_keep_to_the_deck_and_off_the_cliffs():
    legend = {"^": {"height": 4}, "=": {"land": "water", "bridge": True}}
    world = tf.World(tf.Grid.from_text(["^~~^", "^==^", "....", "...."], 32, legend))
    man, wanderer = world.spawn("soldier", 16, 16), world.spawn("wanderer", 16, 112)
    man.go_to(112, 16)
    wanderer.go_to(112, 16)
    events = []
    for _ in range(400):
        events += [(event.kind, event.name) for event in world.step()]
        assert (man.z, wanderer.z) == (52, 0)
    assert events[:2] == [("wanderer", "no_route"), ("soldier", "arrive")]


def test_a_sheet_of_ones_own_shows_him():
    frames = [Image.new("RGBA", (8, 8), "red")] * 2
    look = tf.make_look(dict.fromkeys(("idle", "run", "attack", "death"), frames))
    p = Parade("soldier")
    view = tf.View(tf.Scene(p.world, {"soldier": look}))
    p.foe(1100, 0)
    clips = []
    for tick in range(30):
        if tick == 2:
            p.man.go_to(1120, 1000)
        if tick == 28:
            p.man.hurt(500)
        view.advance(1 / 15)
        clips.append(view.sprite(p.man).clip)
    assert list(dict.fromkeys(name for name, _ in spans(clips))) == ["idle", "run", "attack", "death"]


BATTLE = """
from tickfolk.tools.shows.launcher import open_show
show = open_show("infantry", None, 3, {})
for _ in range(400):
    show.step(True)
print(show.world.hash())
"""


def test_a_battle_is_the_same_compiled_or_not():
    assert run_python(BATTLE, pure=True) == run_python(BATTLE, pure=False)


def test_a_battle_restores_and_replays():
    world = tf.load_scene("infantry").world
    recording = world.record()
    for tick in range(300):
        if tick == 100:
            world.actors("soldier")[:3].hurt(500, cause="burn")
        if tick == 150:
            middle = world.snapshot()
        world.step()
    end, other = world.hash(), tf.load_scene("infantry").world
    list(recording.replay(other))
    assert other.hash() == end
    other = tf.load_scene("infantry").world
    other.restore(middle)
    for _ in range(150):
        other.step()
    assert other.hash() == end


@pytest.mark.parametrize(
    ("drill", "state", "words"),
    [
        (None, {"move": "engage"}, r"needs a weapon. Add \[drill.weapon\]"),
        ({"actions": {"Ready": {"count": 1}}}, {"move": "fly"}, "moves that walk"),
        ({"actions": {"Walk": {"count": 1}}}, {}, "no action 'Ready'"),
        ({"actions": {"Ready": {"count": 1, "then": "Redy"}}}, {}, "no action 'Redy'.*Ready"),
        ({"actions": {"Ready": {"count": 1}}}, {"action": "Cheer"}, "no action 'Cheer'"),
        ({"actions": {"Ready": {"count": -1}}}, {}, "whole number from 0"),
        ({"actions": {"Ready": {"count": 1}}, "deaths": [{}]}, {}, "need a state"),
        (
            {"actions": {"Ready": {"count": 1}}, "weapon": {"damage": 1, "range": 1, "shot": "ghost"}},
            {},
            "ghost",
        ),
    ],
)
def test_a_faulty_drill_is_refused(drill, state, words):
    with pytest.raises(tf.TickfolkError, match=words):
        tf.make_kind("private", {"states": {"stand": state}} | ({"drill": drill} if drill else {}))
