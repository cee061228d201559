"""Holds what pytiled-parser returns to the types that it declares, as it hands on a JSON file's values unchecked."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator
from typing import Any

_LARGEST = 1 << 32  # of a tile's id with its flips, and far past any size or place
_SORTS: dict[Any, tuple[tuple[type, ...], str]] = {
    int: ((int, bool), "a whole number"),
    float: ((int, float), "a number"),
    str: ((str,), "text"),
}
_OPTIONAL = {sort | None: sort for sort in _SORTS}


def misfits(value: Any, name: str = "", declared: Any = None) -> Iterator[str]:
    """A phrase for each value of the wrong sort."""
    if name == "properties" or (value is None and declared not in (int, float)):
        return
    declared = _OPTIONAL.get(declared, declared)
    if declared in _SORTS:
        types, wanted = _SORTS[declared]
        if type(value) not in types:
            yield f"{name} is {reprlib.repr(value)}, and not {wanted}"
        elif declared is not str and not abs(value) < _LARGEST:
            yield f"{name} is {reprlib.repr(value)}, which is out of range"
    elif name == "data" and isinstance(value, list):
        for row in value:
            if not set(map(type, row)) <= {int}:
                yield "a layer's data holds something other than tile ids"
    elif hasattr(value, "__attrs_attrs__"):
        for field in value.__attrs_attrs__:
            yield from misfits(getattr(value, field.name), field.name, field.type)
    elif hasattr(value, "_fields"):
        for part, sort in type(value).__annotations__.items():
            yield from misfits(getattr(value, part), f"{name}.{part}", sort)
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from misfits(item, name)
        for key in value if isinstance(value, dict) else ():
            yield from misfits(key, f"an id in {name}", int)
