import json
import re
import tomllib

import pytest
from jsonschema import Draft7Validator
from support import ROOT

from tickfolk.core import schema
from tickfolk.core.findings import Refused, Report
from tickfolk.formats import json_schemas, toml
from tickfolk.formats.stock import STOCK


def committed(sort):
    return (ROOT / "schemas" / f"{sort}.schema.json").read_text("utf-8")


@pytest.mark.parametrize("sort", json_schemas.FILES)
def test_the_committed_schema_is_current_and_accepts_every_stock_file(sort):
    assert committed(sort) == json_schemas.text_of(sort), "run: tickfolk schemas schemas"
    Draft7Validator.check_schema(json.loads(committed(sort)))
    validator = Draft7Validator(json.loads(committed(sort)))
    files = [path for path in STOCK.rglob("*.toml") if toml.sort_of(path) == sort]
    assert files
    for path in files:
        assert [
            error.message for error in validator.iter_errors(tomllib.loads(path.read_text("utf-8")))
        ] == [], path


def faults(sort, text):
    return [
        error.message
        for error in Draft7Validator(json.loads(committed(sort))).iter_errors(tomllib.loads(text))
    ]


@pytest.mark.parametrize(
    ("page", "sort"),
    [("rules.md", "kind"), ("kinds.md", "kind"), ("moves.md", "kind"), ("scenes.md", "scene")],
)
def test_the_schemas_accept_the_examples_of_the_manual(page, sort):
    examples = re.findall(
        rf"^```toml\n(# \w+\.{sort}\.toml.*?)^```", (ROOT / "docs" / page).read_text("utf-8"), re.M | re.S
    )
    assert examples
    assert [faults(sort, text) for text in examples] == [[]] * len(examples)


def test_the_kind_schema_accepts_every_verb_and_move_of_the_rules():
    text = """
    extends = "goblin"
    harm = { fire = 2 }
    [states.fight]
    move = "chase"
    stop_at = 120
    speed = "60 + level"
    enter = [
        { status = "poison", for = "5s", every = "1s", stacks = 3, do = [{ hurt = 3, cause = "poison" }] },
        { to = ["enemy", "crate"], within = 40, cone = 90, in_sight = true, most = 2, falloff = true, knock = 300 },
        { to = "ally", within = "10 * level", if = "other.health < 9", chance = 0.5, heal = 5 },
        { spawn = "bat", aim = "lead", distance = 9, speed = 90, team = "red", vars = { level = "level - 1" } },
    ]
    exit = [{ cure = "poison" }, { signal = "help" }, { event = "loot", amount = 3 }, { carve = 8 }]
    when = [{ inside = "exit", cooldown = "1s", do = [{ set = { level = 1 } }], go = { ring = 3, rush = 1 } }]
    [states.ring]
    move = "orbit"
    distance = "30 + level"
    turn = -90
    [states.rush]
    move = "dash"
    [states.shot]
    move = "fly"
    homing = 90
    bounces = 2
    """
    assert faults("kind", text) == []


@pytest.mark.parametrize(
    "keys", ["states.a.stop_at = 9", "states.a = { move = 'shoot', reload = '1s' }", "work.a.next = 'b'"]
)
def test_only_a_kind_that_extends_another_may_give_part_of_a_table(keys):
    assert faults("kind", f"extends = 'goblin'\n{keys}") == []
    assert faults("kind", keys)
    assert faults("kind", f"extends = 'goblin'\n{keys}\nstates.b.stop_att = 9")


@pytest.mark.parametrize("effect", ["{}", "{ to = 'target' }", "{ hurt = 1, heal = 1 }"])
def test_the_kind_schema_wants_one_verb_in_an_effect(effect):
    assert faults("kind", f"states.a.enter = [{effect}]")


@pytest.mark.parametrize(
    ("sort", "text"),
    [
        ("look", "sheet.imgae = 'a.png'"),
        ("look", "sheet.cell = [8, 8, 8]"),
        ("look", "clips.walk.duration = '250'"),
        ("look", "clips.walk.frames = []"),
        ("look", "programs.idle.next = 'idle'"),
        ("kind", "states.a.move = 'dance'"),
        ("kind", "states.a = { move = 'wander', damage = 3 }"),
        ("kind", "states.a.range = 3"),
        ("kind", "speed = -1\nstates.a = {}"),
        ("kind", "states.a.enter = [{ hurts = 3 }]"),
        ("kind", "states.a.enter = [{ hurt = -3 }]"),
        ("kind", "states.a.enter = { hurt = 3 }"),
        ("kind", "states.a.enter = [{ add = 3 }]"),
        ("kind", "states.a.exit = [{ status = 'x', every = '1s', do = [{ hurt = true }] }]"),
        ("kind", "states.a.exit = [{ status = 'x', for = '5' }]"),
        ("kind", "states.a = { move = 'wander', on_hit = [{ hurt = 3 }] }"),
        ("kind", "when = [{ go = { a = 'often' } }]"),
        ("kind", "when = [{ if = 3, go = 'a' }]"),
        ("kind", "harm.fire = -1"),
        ("scene", "grid.legend.x = 'lava'"),
        ("scene", "vars.score = 'none'"),
        ("scene", "zones.exit = 'E'"),
        ("scene", "layers.coin = 0.5"),
        ("scene", "spawn = [{ kind = 'a', health = 0 }]"),
    ],
)
def test_the_schema_refuses_what_the_loader_refuses(sort, text):
    with pytest.raises(Refused):
        schema.parse(tomllib.loads(text), json_schemas.FILES[sort][0], Report())
    assert not Draft7Validator(json.loads(json_schemas.text_of(sort))).is_valid(tomllib.loads(text))
