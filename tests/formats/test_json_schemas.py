import json
import tomllib

import pytest
from jsonschema import Draft7Validator
from support import ROOT

from tickfolk.core import schema
from tickfolk.core.findings import Refused, Report
from tickfolk.formats import json_schemas, toml
from tickfolk.formats.stock import STOCK


def committed(sort):
    return (ROOT / "schemas" / f"{sort}.schema.json").read_text()


@pytest.mark.parametrize("sort", json_schemas.FILES)
def test_the_committed_schema_is_current_and_accepts_every_stock_file(sort):
    assert committed(sort) == json_schemas.text_of(sort), "run: tickfolk schemas schemas"
    Draft7Validator.check_schema(json.loads(committed(sort)))
    validator = Draft7Validator(json.loads(committed(sort)))
    files = [path for path in STOCK.rglob("*.toml") if toml.sort_of(path) == sort]
    assert files
    for path in files:
        assert [error.message for error in validator.iter_errors(tomllib.loads(path.read_text()))] == [], path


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
        ("scene", "grid.legend.x = 'lava'"),
    ],
)
def test_the_schema_refuses_what_the_loader_refuses(sort, text):
    with pytest.raises(Refused):
        schema.parse(tomllib.loads(text), json_schemas.FILES[sort][0], Report())
    assert not Draft7Validator(json.loads(json_schemas.text_of(sort))).is_valid(tomllib.loads(text))
