"""Any of Tiled's files as plain data, in the shape of its JSON. XML is translated to that."""

from __future__ import annotations

import json
import reprlib
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from tickfolk.core.errors import TickfolkError
from tickfolk.formats.files import read_text
from tickfolk.formats.xml import parse_xml

Node = dict[str, Any]

MAX_DEPTH = 100  # of elements in XML, or of tables and lists in JSON
_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks"}


def read_document(path: Path, sort: str) -> Node:
    """`sort` is map, tileset or template. The format is told by the content."""
    written = read_text(path)
    if not (text := written.strip()):
        raise TickfolkError("The file is empty. Save it again from Tiled.", path)
    root = parse_xml(written, path) if text.startswith("<") else _json(text, path)
    for element in root.iter() if isinstance(root, Element) else ():
        element.tag = element.tag.rpartition("}")[2]  # Tiled ignores namespaces
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [inner for outer in level for inner in _nested(outer)]
    if level:
        raise TickfolkError(f"Its parts are nested over {MAX_DEPTH} deep. Use fewer levels.", path)
    found = root.tag if isinstance(root, Element) else isinstance(root, dict) and root.get("type", sort)
    if found != sort:
        raise TickfolkError(f"This is no Tiled {sort}. Name one that Tiled has saved.", path)
    return _translated(root) if isinstance(root, Element) else node(root, sort)


def node(value: Any, what: str) -> Node:
    """A table, without the keys that are not set. None is an empty one."""
    if not isinstance(value, dict | None):
        raise TickfolkError(f"Its `{what}` has {reprlib.repr(value)} in place of a table. Mend it.")
    return {key: each for key, each in (value or {}).items() if each is not None and each != ""}


def nodes(owner: Node, key: str) -> list[Node]:
    listed = owner.get(key, [])
    return [node(each, key) for each in (listed if isinstance(listed, list) else [listed])]


def _json(text: str, path: Path) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise TickfolkError(
            f"This is not JSON, or is cut off: {getattr(error, 'msg', 'a value is too large')}. "
            "Mend it, or save it again.",
            path,
            getattr(error, "lineno", None),
        ) from None


def _nested(outer: Any) -> list[Any]:
    inner = outer.values() if isinstance(outer, dict) else outer if isinstance(outer, list | Element) else ()
    return [each for each in inner if isinstance(each, (dict, list, Element))]


def _translated(element: Element) -> Node:
    found = node(element.attrib, element.tag)
    for child in element:
        tag = child.tag
        if (element.tag, tag) in (("template", "tileset"), ("template", "object"), ("tile", "objectgroup")):
            found[tag] = _translated(child)
        elif tag in _LAYER_TAGS:
            _append(found, "layers", _layer(child))
        elif tag in _LISTS:
            _append(found, _LISTS[tag], _translated(child))
        elif tag == "properties":
            found[tag] = _properties(element)
        elif tag == "data":
            found |= {key: child.get(key) for key in ("encoding", "compression")} | _cells(child)
            found["chunks"] = [chunk.attrib | _cells(chunk) for chunk in child.findall("chunk")]
        elif tag == "image":
            found |= {"image": child.get("source"), "transparentcolor": child.get("trans")}
            found["imagedata"] = child.findtext("data")
        elif tag == "animation":
            found[tag] = [frame.attrib for frame in child]
        elif tag in ("polygon", "polyline"):
            pairs = (pair.partition(",") for pair in child.get("points", "").split())
            found[tag] = [{"x": x, "y": y} for x, _, y in pairs]
        elif tag in ("text", "tileoffset"):
            found[tag] = child.attrib | {"text": child.text}
        elif tag in ("ellipse", "point", "capsule"):
            found[tag] = True
    return node(found, element.tag)


def _append(owner: Node, key: str, item: Node) -> None:
    if not isinstance(owner.get(key), list):
        owner[key] = []
    owner[key].append(item)


def _layer(element: Element) -> Node:
    found = _translated(element) | {"type": "tilelayer" if element.tag == "layer" else element.tag}
    if element.tag == "imagelayer" and "offsetx" not in found:  # before Tiled 0.15
        return {"offsetx": found.get("x"), "offsety": found.get("y")} | found
    return found


def _cells(element: Element) -> Node:
    """In the XML layer format each cell is an element, and the last ones may be left out."""
    if tiles := element.findall("tile"):
        return {"data": [tile.get("gid") or 0 for tile in tiles], "padded": True}
    return {"data": (element.text or "").strip()}


def _properties(owner: Element) -> list[Node]:
    return [_property(each) for each in owner.findall("properties/property")]


def _property(element: Element) -> Node:
    value: Any = element.get("value", element.text or "")
    if element.get("type") == "class":
        return element.attrib | {"members": _properties(element)}
    if element.get("type") == "list":
        value = [_property(item) for item in element.findall("item")]
    return element.attrib | {"value": value}
