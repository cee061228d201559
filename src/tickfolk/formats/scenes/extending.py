"""`extends`: a scene's keys laid over another's."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from tickfolk.core.findings import Finding, Keys, Report, Severity
from tickfolk.sim.compile.extends import is_written, merged

# Of each table, the keys that are alternatives: one of them replaces any that is inherited.
_EITHER = {"grid": ("rows", "file", "size"), "terrain": ("image", "map"), "waypoints": ("at", "on")}
_SPACES = ("grid", "terrain")
PICTURE_KEYS = ("image", "mask", "rule", "alpha_threshold")  # of a [terrain], which a Tiled `map` rules out


def extended(parent: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """Tables are merged key by key, and lists replaced. Each file keeps its `folders` to itself."""
    left_out = {"folders", *(_SPACES - own.keys() if own.keys() & _SPACES else ())}
    inherited = {key: value for key, value in parent.items() if key not in left_out}
    for table, either in _EITHER.items():
        if table in inherited and isinstance(own.get(table), Mapping) and own[table].keys() & either:
            replaced = (*either, *PICTURE_KEYS) if "map" in own[table] else either
            inherited[table] = {key: value for key, value in inherited[table].items() if key not in replaced}
    return merged(inherited, own)


def has_map(keys: Mapping[str, Any]) -> bool:
    return any(
        isinstance(keys.get(space), Mapping) and keys[space].keys() & _EITHER[space] for space in _SPACES
    )


class InheritedReport(Report):
    """Sends each finding to the file that has the key."""

    def __init__(
        self, own: Report, own_keys: Mapping[str, Any], parent: Report, parent_keys: Mapping[str, Any]
    ) -> None:
        super().__init__(own.file, own.locate, own.findings)
        self._own, self._own_keys, self._parent, self._parent_keys = own, own_keys, parent, parent_keys

    def finding(self, severity: Severity, keys: Keys, code: str, message: str) -> Finding:
        is_inherited = not is_written(self._own_keys, keys) and is_written(self._parent_keys, keys)
        return (self._parent if is_inherited else self._own).finding(severity, keys, code, message)
