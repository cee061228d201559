"""Tiled's custom properties, with their types. The parser drops classes and lists, and reads references as text."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from pytiled_parser.util import parse_color

Properties = dict[str, Any]
Node = Element | Mapping[str, Any]  # of an XML or a JSON file


def properties_of(node: Node, folder: Path) -> Properties:
    """`folder` leads from the map to the file that has the node, and so each file is a path from the map."""
    if isinstance(node, Element):
        return {each.attrib["name"]: _from_xml(each, folder) for each in node.findall("properties/property")}
    listed = node.get("properties") or ()
    if isinstance(listed, Mapping):  # before Tiled 1.2
        return dict(listed)
    return {str(each["name"]): _from_json(each, folder) for each in listed}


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


def _from_xml(element: Element, folder: Path) -> Any:
    sort = element.get("type")
    if sort == "class":
        return properties_of(element, folder)
    if sort == "list":
        return [_from_xml(item, folder) for item in element.findall("item")]
    return _typed(sort, element.get("value", element.text or ""), folder)


def _from_json(written: Mapping[str, Any], folder: Path) -> Any:
    sort, value = written.get("type"), written.get("value")
    if sort == "list" and isinstance(value, list):
        return [_from_json(item, folder) if isinstance(item, dict) else item for item in value]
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
                return tuple(parse_color(value)) if value else None
    except (ValueError, TypeError, AttributeError, OverflowError):
        pass
    return value
