"""Looks, kinds and scenes as users of each format have written them. These copies are never edited."""

import json
from pathlib import Path

import pytest

from tickfolk.formats import checks, json_schemas, toml

FILES = sorted((Path(__file__).parent / "fixtures").glob("text-format-*/**/*.toml"))
NEED_FOREIGN_FILES = {"art", "font", "game", "game_dir", "palette"}  # a mod, or a font


def keys_in(data, only_under=None):
    """All the keys of nested tables; or those of the tables that lie under a key."""
    if isinstance(data, dict):
        yield from data if only_under is None else data.get(only_under, ())
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from keys_in(part, only_under)


@pytest.mark.parametrize("sort", json_schemas.FILES)
def test_every_key_is_in_some_kept_file(sort):
    kept = {key for path in FILES if toml.sort_of(path) == sort for key in keys_in(toml.read_toml(path)[0])}
    known = set(keys_in(json.loads(json_schemas.text_of(sort)), "properties"))
    assert known - kept - NEED_FOREIGN_FILES == set(), "Add a file that has these, in a new folder."


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_file_of_any_format_still_opens_without_an_error(path):
    assert [str(finding) for finding in checks.check(path) if finding.severity == "error"] == []
