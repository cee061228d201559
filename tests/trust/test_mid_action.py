"""What the last release saved in mid-action opens, goes on and replays as it did there."""

import pytest
from trust.mid_action import FOLDER, SCENARIOS, first_difference, traces

each_scenario = pytest.mark.parametrize("name", SCENARIOS)


def assert_same(name, part):
    difference = first_difference(*traces(name, part))
    assert difference is None, difference


@each_scenario
def test_a_save_opens_with_every_field(name):
    assert_same(name, "opened")


@each_scenario
def test_a_save_goes_on_as_it_did(name):
    assert_same(name, "stepped")


@each_scenario
def test_a_replay_plays_as_it_did(name):
    assert_same(name, "replayed")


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
