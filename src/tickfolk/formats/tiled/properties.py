"""Tiled's custom properties, with their types."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from PIL import ImageColor

from tickfolk.formats.tiled.documents import Node, nodes

Properties = dict[str, Any]
Color = tuple[int, ...]  # RGBA


def properties_of(owner: Node, folder: Path, key: str = "properties") -> Properties:
    """`folder` leads from the map to the file that has the owner, and so each file is a path from the map."""
    if isinstance(table := owner.get(key), dict):  # in JSON before Tiled 1.2
        sorts = owner["propertytypes"] if isinstance(owner.get("propertytypes"), dict) else {}
        return {name: _typed(sorts.get(name), value, folder) for name, value in table.items()}
    return {str(each.get("name", "")): _value(each, folder) for each in nodes(owner, key)}


def color_of(value: Any) -> Color | None:
    """Tiled writes #AARRGGBB or #RRGGBB, at times without the sign, and also reads names. None if it is none."""
    if digits := re.fullmatch(r"#?([\da-f]{2})?([\da-f]{6})", str(value), re.IGNORECASE | re.ASCII):
        return tuple(bytes.fromhex(digits[2] + (digits[1] or "ff")))
    try:
        return tuple(bytes((*ImageColor.getrgb(str(value)), 255)[:4]))
    except ValueError:
        return None


def overlaid(under: Properties, over: Properties) -> Properties:
    """A class keeps those of its members that `over` does not give."""
    both = {
        name: overlaid(under[name], value)
        for name, value in over.items()
        if isinstance(value, dict) and isinstance(under.get(name), dict)
    }
    return under | over | both


def folded(properties: Properties | None) -> Properties:
    """Those that are set, for looking up in any case."""
    return {name.casefold(): value for name, value in (properties or {}).items() if value is not None}


def located(value: Any, folder: Path) -> Any:
    """A copy, in which each file is a path that the game can open. `folder` is the map's."""
    if isinstance(value, dict):
        return {name: located(member, folder) for name, member in value.items()}
    if isinstance(value, list):
        return [located(item, folder) for item in value]
    return folder / value if isinstance(value, Path) else value


def number_in(value: Any) -> Any:
    """Tiled's properties are text unless their type is chosen."""
    try:
        number = float(value) if isinstance(value, str) else value
    except ValueError:
        return value
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _value(written: Node, folder: Path) -> Any:
    sort, value = written.get("type"), written.get("value", "")
    if "members" in written:
        return properties_of(written, folder, "members")
    if sort == "list" and isinstance(value, list):
        return [_value(item, folder) if isinstance(item, dict) else item for item in value]
    return _typed(sort, value, folder)


def _typed(sort: str | None, value: Any, folder: Path) -> Any:
    """A file, a colour or a reference that is not set is None. What does not fit its type stays as written."""
    try:
        match sort:
            case "int":
                return value if isinstance(value, int) else round(float(value))
            case "float":
                return float(value)
            case "bool":
                return value in (True, "true")
            case "object":
                return int(value or 0) or None
            case "file":
                return folder / value.replace("\\", "/") if value else None
            case "color":
                return color_of(value) or value or None
    except (ValueError, TypeError, AttributeError, OverflowError):
        pass
    return value
