"""What the last release saved in mid-action opens, goes on and replays as it did there."""

import re

import pytest
from trust.mid_action import FOLDER, SCENARIOS, TRACES, differences, first_difference, traces

# Where rules 2 differ from rules 1, and whose fields that may change. Positions pin what `velocity` leaves open.
IN_THE_AIR = {"`velocity` tells the flight, and not the last move": r".*, velocity:"}
IMPACTS = {"a landing and a bounce tell their speed": r"\d+ \(\w+\), event '(land|bounce)', amount"}
CHANGED = {
    "steer": {"a shot leaves once its gun has moved": r"11 \(pellet|5 \(pilot\), event 'shot', x"},
    "shoot_and_strike": {
        "a gun aims once bodies have moved": r"[46] \(\w+\), (heading|event 'shot', y)"
        r"|\d+ \(pellet\), (x|y|heading|velocity|event 'impact', [xy]):"
    },
    "fly": {"a shot's `arrive` comes after its move": r"10 \(dart\), event 'arrive', y"},
    "work": {"a ware can be taken in its first tick": r"\d+ \(sack\), (z|target):|11 \(porter|15 \(log"},
    "man_gun": {
        "a gun stays as it was aimed, and its gunner turns": r"[24] \(gun\), (heading|tilt)|9 \(crew\), heading",
        "one whose gun is gone walks off at once": r"10 \(crew\), (x|velocity|action)",
    },
    "patrol": {"one arrives as soon as he is as near to a point as he fits": r"5 \(beat\)"},
    "chase_and_flee": {
        "once a door has opened, one turns a corner with the rest of his step": r"4 \(heeler\)"
    },
    "crowding": {
        "of two who jam in a gap, one goes first": r"[3-6] \(p\w+\)",
        "a step round another is worked out in floats": r"2 \(polite\)",
    },
    "drill_firing": {
        "one tick's spawns are numbered by state": r"\d+ \(spark\), (x|y|heading):|.*'shot', other"
    },
    "drill_postures": {"a jump jet faces his target once he has moved": r"10 \(jet\), heading"},
    "run_to": {"a runner never makes for his own cell": r"8 \(runner"},
    "roam": IN_THE_AIR | IMPACTS | {"one who lands with no keys down stands at once": r"7 \(goat\), action"},
    "tumble_dig_drift": IN_THE_AIR | IMPACTS,
    "blast": IN_THE_AIR | IMPACTS,
    "changed_land": IN_THE_AIR | IMPACTS | {"splashes are numbered before trails": r"5[345] \((puff|splash)"},
}


def explains(pattern, line):
    return re.match(rf"tick \d+, actor ({pattern})", line)


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_save_opens_with_every_field(name):
    lines = differences(*traces(name, "opened"))
    excused = CHANGED.get(name, {}).items() & IN_THE_AIR.items()
    assert [line for line in lines if not any(explains(pattern, line) for _, pattern in excused)] == []


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_save_goes_on_and_a_replay_plays_as_they_did(name):
    lines = [line for part in TRACES for line in differences(*traces(name, part))]
    changes = CHANGED.get(name, {})
    assert [line for line in lines if not any(explains(p, line) for p in changes.values())][:3] == []
    assert [why for why, p in changes.items() if not any(explains(p, line) for line in lines)] == []


def test_the_folder_holds_these_scenarios_and_no_others():
    names = {f"{name}.{suffix}" for name in SCENARIOS for suffix in ("save", "replay", "json.gz")}
    assert {path.name for path in FOLDER.iterdir()} == {*names, "expected.json"}


HIT = {"name": "hit", "actor": 3, "kind": "ogre", "amount": 5}
DIE = {**HIT, "name": "die"}
FRAME = {
    "tick": 9,
    "actors": [{"id": 3, "kind": "ogre", "x": 1.5}],
    "events": [HIT, HIT, DIE],
    "space": {"wind": 0},
}


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ({"events": [DIE, HIT, HIT]}, None),
        ({"tick": 8}, "the world, tick: expected 9, found 8"),
        ({"actors": [{"id": 3, "kind": "ogre", "x": 2}]}, "actor 3 (ogre), x: expected 1.5, found 2"),
        ({"actors": []}, "actor 3 (ogre), gone: expected False, found True"),
        ({"actors": [{"id": 2, "kind": "imp"}]}, "actor 2 (imp), gone: expected True, found False"),
        ({"events": [HIT, DIE]}, f"actor 3 (ogre), event 'hit': expected {HIT}, found None"),
        ({"events": [HIT, HIT, DIE, DIE]}, f"actor 3 (ogre), event 'die': expected None, found {DIE}"),
        (
            {"events": [HIT, HIT | {"amount": 6}, DIE]},
            "actor 3 (ogre), event 'hit', amount: expected 5, found 6",
        ),
        ({"space": {"wind": 4}}, "the space, wind: expected 0, found 4"),
    ],
)
def test_a_difference_names_the_tick_the_actor_the_field_and_both_values(change, line):
    assert first_difference([FRAME], [FRAME | change]) == (line and f"tick 9, {line}")


def test_a_trace_that_ends_early_differs():
    assert first_difference([FRAME, FRAME], [FRAME]) == "expected 2 ticks, found 1"
