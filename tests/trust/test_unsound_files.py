"""Files whose checksum is right, but which tickfolk could not have written."""

import struct

import numpy as np
import pytest
from hardening.samples import coven
from support import field, refusal, tickfolk
from trust.save_files import FIXTURES, body_of, for_all, numbers, rewritten

import tickfolk as tf
from tickfolk.formats.saves import commands
from tickfolk.sim.commands import NAMES
from tickfolk.space.terrain.terrain import CHANGES

UPGRADE, NOT_SOUND = "Upgrade tickfolk", "Use a file that tickfolk wrote."


def recorded(world, path):
    """Two actors, a free slot and a waiting event; then a command."""
    crowd = world.spawn_many("sheep" if isinstance(world.space, tf.Terrain) else "wanderer", [20, 30, 40], 20)
    crowd[0].remove()
    crowd[0].hurt(1, by=crowd[1])
    recording = world.record()
    crowd.release()
    recording.save(path)
    return path


@pytest.fixture
def grid(tmp_path):
    return recorded(field(4, 4), tmp_path / "grid.replay")


@pytest.fixture
def terrain(tmp_path):
    return recorded(tf.World(tf.Terrain(np.zeros((64, 64), bool))), tmp_path / "terrain.replay")


@pytest.fixture(scope="module")
def scripted_bytes(tmp_path_factory):
    path = tmp_path_factory.mktemp("scripted") / "a.replay"
    coven(tf.Grid(np.zeros((3, 4), bool))).save(path)
    return path.read_bytes()


@pytest.fixture
def scripted(tmp_path, scripted_bytes):
    (tmp_path / "scripted.replay").write_bytes(scripted_bytes)
    return tmp_path / "scripted.replay"


def bits(real):
    return int(np.array(float(real)).view(np.int64))


def assert_refused(path, change, words, cure=NOT_SOUND, load=tf.World.load):
    message = refusal(load, rewritten(path, change))
    assert message.startswith(f"{path}: ") and words in message and cure in message, message


@pytest.mark.parametrize(
    ("column", "value", "words"),
    [
        ("x", 2**62, "x is out of range"),
        ("heading", -1, "heading is out of range"),
        ("target", 10_000, "target is out of range"),
        ("route.node", 0, "route.node is out of range"),
        ("serial", 0, "serial is out of range"),
        ("serial", 2, "two actors have one id"),
        ("kind", [99], "kind is not in the file"),
        ("kind", [None], "kind is not in the file"),
        ("state", ["swim"], "no state 'swim'"),
        ("team", 3, "team is of the wrong sort"),
        ("x", ["far"], "x is of the wrong sort"),
        ("team", [5], "5 is no name"),
        ("team", [], "team has no label"),
        ("orders", [None], "orders cannot be None"),
        ("signals", [["go"]], "signals cannot be 'go'"),
        ("flags", [["dying"]], "in the middle of a tick"),
        ("flags", [["gone"]], "in the middle of a tick"),
        ("route.path", [[1, 2, 3]], "not a list of points"),
        ("player.stage", 1, "no drill has a player.stage"),
        *(
            (f"player.{name}", ["x"], f"no player.{name} 'x'")
            for name in ("action", "held", "firing", "death")
        ),
    ],
)
def test_an_impossible_value_is_refused(grid, column, value, words):
    assert_refused(grid, lambda body: for_all(body, column, value), words)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda state: state.update(free_slots=numbers(7)), "free slots"),
        (lambda state: state.update(free_slots=numbers(0, 0)), "free slots"),
        (lambda state: state["columns"].update(x=numbers(1)), "'x' has the wrong length"),
        (lambda state: state["zones"].update(pit=[[1 << 40, 0]]), "not a list of points"),
        (lambda state: state["events"][0].update(actor=99), "of nobody"),
        (lambda state: state["events"][0].update(other=[99, 0]), "of nobody"),
        (lambda state: state["events"][0].update(position=[1 << 62, 0, 0]), "out of range"),
        (lambda state: state.update(changes=bytes(8)), "changes to the space"),
    ],
)
def test_a_state_that_does_not_hold_together_is_refused(grid, change, words):
    assert_refused(grid, lambda body: change(body["state"]), words)


def test_the_scripted_replay_is_sound_and_has_all_that_the_tests_spoil(scripted):
    body = body_of(scripted)
    state, given = body["state"], {step[0] for step in body["steps"] if isinstance(step, list)}
    assert all(state[part] for part in ("vars", "zones", "scripts", "draws"))
    assert {"modifiers.status 1", "cooldowns.ready_at 0", "flight.body 0", "value of mana"} <= set(
        state["columns"]
    )
    assert {"do", "status", "knock", "owner", "number", "zone", "world_variable", "random", "update"} <= given
    assert tf.Recording.load(scripted).verify() is None


@pytest.mark.parametrize(
    ("column", "value", "words"),
    [
        *(("value of mana", bits(real), "mana is out of range") for real in (np.inf, -1e16, -np.nan)),
        *(("modifiers.harm_scale", bits(real), "harm_scale is out of range") for real in (np.nan, -1, 1e7)),
        ("modifiers.max_health", 1 << 60, "max_health is out of range"),
        ("modifiers.own_speed", -2, "own_speed is out of range"),
        ("modifiers.status speed_scale 0", bits(np.nan), "speed_scale 0 is out of range"),
        ("modifiers.status power 0", bits(np.inf), "power 0 is out of range"),
        ("modifiers.status stacks 0", 1001, "stacks 0 is out of range"),
        ("modifiers.status every 0", -1, "every 0 is out of range"),
        ("modifiers.status until 0", 1 << 62, "until 0 is out of range"),
        ("modifiers.status giver 0", 10_000, "giver 0 is out of range"),
        ("modifiers.status 0", 3, "status 0 is of the wrong sort"),
        ("modifiers.status 0", [3], "3 is no name"),
        ("modifiers.status script 0", 3, "script 0 is of the wrong sort"),
        *(("modifiers.status script 0", [place], "effects are not in the file") for place in (-1, 99, "a")),
        ("cooldowns.ready_at 0", -(1 << 62), "ready_at 0 is out of range"),
        ("flight.pierced", -1, "pierced is out of range"),
        ("flight.body 0", 10_000, "body 0 is out of range"),
    ],
)
def test_an_impossible_number_or_status_is_refused(scripted, column, value, words):
    assert_refused(scripted, lambda body: for_all(body, column, value), words)


def first_effect(state):
    return state["scripts"][0]["keys"]["do"][0]


@pytest.mark.parametrize(
    ("change", "words", "cure"),
    [
        (lambda state: state["vars"].update(score=np.nan), "score is out of range", NOT_SOUND),
        (lambda state: state["vars"].update(score=-1e16), "score is out of range", NOT_SOUND),
        (lambda state: state["zones"].update(exit=[[0, 0, 1]]), "not a list of points", NOT_SOUND),
        (lambda state: state["zones"].update(exit=[[]]), "not a list of points", NOT_SOUND),
        (lambda state: state["zones"].update(exit=[[1 << 40] * 6]), "not a list of points", NOT_SOUND),
        (lambda state: state.update(draws=-1), "count of draws", "Give"),
        (lambda state: state["scripts"].clear(), "effects are not in the file", NOT_SOUND),
        (lambda state: state["scripts"][0]["keys"].update(tick_rate=0), "tick_rate", UPGRADE),
        (lambda state: first_effect(state).update(cure="hex"), "one verb", UPGRADE),
        (lambda state: first_effect(state).update(chance="-" * 32 + "1"), "nested over", UPGRADE),
        (lambda state: first_effect(state).update(chance="x ** 2"), "no such operator", UPGRADE),
        (lambda state: first_effect(state).update(to="other"), "add `within`", UPGRADE),
        (lambda state: first_effect(state).update(spawn="imp"), "not as tickfolk writes", "another copy"),
        *(
            (lambda state, name=name: state["columns"].update({name: b""}), f"the column {name!r}", UPGRADE)
            for name in ("modifiers.status 64", "cooldowns.ready_at 1024", "flight.body 01", "history.tick 0")
        ),
    ],
)
def test_impossible_variables_zones_and_scripts_are_refused(scripted, change, words, cure):
    assert_refused(scripted, lambda body: change(body["state"]), words, cure)


def test_a_script_may_read_names_that_nothing_else_in_the_file_has(scripted):
    def change(body):
        for script in body["state"]["scripts"]:
            text = "1 + new + target.newer + world.newest + owner.has('none such') + count('nobody', 99)"
            script["keys"]["do"] = [{"event": "read", "amount": text}]

    world = tf.World.load(rewritten(scripted, change))
    assert {event.amount for _ in range(6) for event in world.step() if event.name == "read"} == {1}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (numbers(1 << 61, 0), "the wind or the water"),
        (numbers(0, 1 << 61), "the wind or the water"),
        (numbers(0, 0) + struct.pack("<I", 0) + b"\xf9" * 32 * 32, "changes to the space"),
    ],
    ids=["water", "wind", "pixels"],
)
def test_impossible_land_is_refused(terrain, changes, words):
    assert_refused(terrain, lambda body: body["state"].update(changes=changes), words)


@pytest.mark.parametrize(
    "change",
    [
        lambda body: body.pop("kinds"),
        lambda body: body["space"].update(rows=5),
        lambda body: body["state"]["columns"].pop("serial"),
        lambda body: body["state"]["entries"].append(99),
    ],
)
def test_a_body_of_the_wrong_shape_is_refused(grid, change):
    assert_refused(grid, change, "not as tickfolk writes them", "Use another copy")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda body: for_all(body, "mana", 1), "the column 'mana'"),
        (lambda body: for_all(body, "flags", [["cursed"]]), "'cursed' in the column 'flags'"),
        (lambda body: for_all(body, "player.posture", ["bent"]), "'bent' in the column 'player.posture'"),
        (lambda body: body["kinds"][0]["keys"].update(mana=1), "kind 'wanderer'"),
        (lambda body: body["steps"].append(["cast", b"", []]), "the command 'cast'"),
    ],
)
def test_what_a_later_version_added_is_refused_by_name(grid, change, words):
    assert_refused(grid, change, words, UPGRADE, tf.Recording.load)


def array(*values):
    return {"array": numbers(*values)}


SPAWN = [{"kind": 0}, array(40 << 16), array(40 << 16), array(0), None]


@pytest.mark.parametrize(
    ("space", "name", "ids", "values"),
    [
        ("grid", "place", [2], [array(1 << 62), array(0)]),
        ("grid", "place", [2, 3], [array(0), array(0)]),
        ("grid", "remove", [2, 2], []),
        ("grid", "turn", [2], [array(-1)]),
        ("grid", "health", [2], [array(1 << 60)]),
        ("grid", "team", [2], [5]),
        ("grid", "target", [2], []),
        ("grid", "patrol", [2], [[1]]),
        ("grid", "control", [2], [[1 << 30, 0, 0, 0, 0, 0], 0]),
        ("grid", "spawn", [4], ["wanderer", array(0), array(0), array(0), None]),
        ("grid", "shut", [], [4, 0, True]),
        ("grid", "weather", [], [None, 0]),
        ("grid", "spawn", [4], [*SPAWN, -2, None, None, []]),
        ("grid", "spawn", [4], [*SPAWN, 0, array(1 << 62), array(0), []]),
        ("grid", "spawn", [4], [*SPAWN, 0, None, None, ["x"], array(0)]),
        ("grid", "spawn", [4], [*SPAWN, 0, None, None, ["gold"]]),
        ("grid", "spawn", [4], [*SPAWN, 0, None, None, ["gold"], array(bits(np.nan))]),
        ("grid", "knock", [2], [array(1 << 62), array(0)]),
        ("grid", "owner", [2], [-2]),
        ("grid", "number", [2], ["on_ground", array(0)]),
        ("grid", "number", [2], ["harm_scale", array(bits(np.inf))]),
        ("grid", "variable", [2], ["gold", array(bits(np.nan))]),
        ("grid", "do", [2], [{"kind": 0}]),
        ("grid", "status", [2], ["hex", None, 0, -1, -1, 0, *[1.0] * 5]),
        ("grid", "status", [2], ["hex", None, 1, 1 << 62, -1, 0, *[1.0] * 5]),
        ("grid", "status", [2], ["hex", None, 1, -1, -1, 0, *[1.0] * 4, np.nan]),
        ("grid", "status", [2], ["hex", None, 1, -1, -1, 0, 1.0]),
        ("grid", "world_variable", [], ["score", np.inf]),
        ("grid", "zone", [], ["exit", [0, 0, 1]]),
        ("grid", "zone", [], []),
        ("grid", "random", [], [1]),
        ("grid", "update", [], ["wanderer"]),
        ("terrain", "carve", [], [0, 0, 2, b"abc"]),
        ("terrain", "add", [], [0, 0, 1 << 62, None, False]),
        ("terrain", "weather", [], [1 << 62, 0]),
    ],
)
def test_an_impossible_command_is_refused_before_any_is_played(request, space, name, ids, values):
    def add(body):
        body["steps"].append([name, numbers(*ids), values])

    assert_refused(request.getfixturevalue(space), add, f"command {name!r}", load=tf.Recording.load)


def test_every_command_has_its_check():
    assert set(commands.VALUES) == {*NAMES, *CHANGES}


def test_a_command_that_its_actor_cannot_take_is_refused_when_it_is_played(grid):
    def add(body):
        body["steps"].append(["state", numbers(2), ["swim"]])

    assert_refused(grid, add, "'swim'", "Use another copy", lambda path: tf.Recording.load(path).verify())
    rewritten(grid, lambda body: body["steps"].insert(0, b"a tick at which verifying stops"))
    done = tickfolk("replay", grid, "--json")
    assert (done.returncode, "Use another copy" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("scenario", "column", "words"),
    [
        ("blast", "way_x", "Use another copy"),
        *(
            ("drill_firing", f"drill {name}", "Use another copy")
            for name in ("run", "held", "firing", "posture")
        ),
        ("drill_deaths", "drill death", "Use another copy"),
        ("man_gun", "goal_y", "bearer is out of range"),
        ("track_waypoints", "phase", "node is out of range"),
        ("wander", "phase", "phase is out of range"),
        ("wander", "kind", "Use another copy"),
        ("slots", "target", "free slots"),
        ("slots", "serial", "count of actors"),
    ],
)
def test_an_actor_of_format_1_may_not_point_at_what_is_not_there(tmp_path, scenario, column, words):
    def spoil(body):
        columns, used = body["state"]["columns"], body["state"]["counters"][1]
        columns[column] = np.full(used, 30_207, f"<i{len(columns[column]) // used}").tobytes()

    path = rewritten(FIXTURES / f"released-mid-action/{scenario}.save", to=tmp_path / "a.save")
    assert_refused(path, spoil, words, "Use a")


def test_a_refused_load_writes_nothing(grid):
    rewritten(grid, lambda body: for_all(body, "x", 2**62))
    before = grid.read_bytes()
    done = tickfolk("demo", "hunters", "--load", grid, "--save", grid, "--json")
    assert (done.returncode, "out of range" in done.stderr, grid.read_bytes()) == (2, True, before)
