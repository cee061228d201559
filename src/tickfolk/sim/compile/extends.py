"""`extends`: a kind's keys laid over another's."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import msgspec

from tickfolk.core import schema
from tickfolk.core.findings import Keys
from tickfolk.sim.schema.kind import Kind
from tickfolk.sim.schema.moves import MOVES

_KEYS_OF = {move.__struct_config__.tag: schema.fields_of(move) for move in MOVES}


def extended(parent: Kind, own: Mapping[str, Any]) -> dict[str, Any]:
    """Tables are merged key by key, and lists replaced. A state with another move keeps the keys that this takes."""
    inherited = msgspec.to_builtins(parent._written)
    inherited.pop("name", None)
    for name, state in own["states"].items() if isinstance(own.get("states"), Mapping) else ():
        move = state.get("move") if isinstance(state, Mapping) else None
        if isinstance(move, str) and move in _KEYS_OF and name in inherited.get("states", {}):
            kept = inherited["states"][name].items()
            inherited["states"][name] = {key: value for key, value in kept if key in _KEYS_OF[move]}
    return merged(inherited, own) | {"extends": None}


def merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """TOML has no null, so false takes away a key that is no switch."""
    both = {
        key: merged(under[key], value)
        for key, value in over.items()
        if isinstance(value, Mapping) and isinstance(under.get(key), Mapping)
    }
    dropped = {
        key for key, value in over.items() if value is False and not isinstance(under.get(key, True), bool)
    }
    return {key: value for key, value in {**under, **over, **both}.items() if key not in dropped}


def is_written(data: Any, keys: Keys) -> bool:
    """Whether plain data has the value at a place, or the list that holds it."""
    for key in keys:
        if not isinstance(data, Mapping):
            return True
        if key not in data:
            return False
        data = data[key]
    return True
