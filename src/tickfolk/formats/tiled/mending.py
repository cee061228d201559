"""Reads a map a second time, for what the parser loses: the types of properties, and changes to templates."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from pytiled_parser import (
    Layer,
    LayerGroup,
    ObjectLayer,
    OrderedPair,
    Size,
    TiledMap,
    parse_map,
    tiled_object,
)
from pytiled_parser.tiled_object import TiledObject

from tickfolk.formats.files import read_text
from tickfolk.formats.tiled.properties import Node, overlaid, properties_of

_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")


def mended_map(path: Path, encoding: str, notes: list[str]) -> TiledMap:
    """As the parser's `parse_map`, and it fails in the same ways."""
    map_, root = parse_map(path, encoding), _document(path)
    document = cache(lambda name: _document(path.parent / name))
    map_.properties = properties_of(root, Path())

    for written in _children(root, "tileset", "tilesets"):
        source, tiles = written.get("source"), map_.tilesets[int(written.get("firstgid") or 0)].tiles or {}
        for tile in _children(document(source) if source else written, "tile", "tiles"):
            if parsed := tiles.get(int(tile.get("id", -1))):
                parsed.properties = properties_of(tile, Path(source or "").parent)

    for thing, written in _objects(map_.layers, root):
        thing.properties = properties_of(written, Path())
        if template := written.get("template"):
            for model in _children(document(template), "object", "object"):
                thing.properties = overlaid(properties_of(model, Path(template).parent), thing.properties)
            _keep_changes(thing, written)
        if _children(written, "capsule", "capsule"):
            notes.append(f"Object {thing.id} is a capsule, but is taken as a rectangle.")
    return map_


def _document(path: Path) -> Node:
    text = read_text(path).lstrip()
    found: Node = fromstring(text) if text.startswith("<") else json.loads(text)
    return found


def _children(node: Node, tag: str, key: str) -> list[Any]:
    """Those with a tag in XML, or under a key in JSON."""
    if isinstance(node, Element):
        return node.findall(tag)
    found = node.get(key) or []
    return found if isinstance(found, list) else [found]


def _objects(layers: Iterable[Layer], node: Node) -> Iterator[tuple[TiledObject, Node]]:
    """Each object as parsed, and as written."""
    inner = (
        [part for part in node if part.tag in _LAYER_TAGS] if isinstance(node, Element) else node["layers"]
    )
    for layer, written in zip(layers, inner, strict=True):
        if isinstance(layer, LayerGroup):
            yield from _objects(layer.layers or (), written)
        elif isinstance(layer, ObjectLayer):
            yield from zip(layer.tiled_objects, _children(written, "object", "objects"), strict=True)


def _keep_changes(thing: TiledObject, written: Node) -> None:
    """The parser lets a template overrule its instance's points, and in JSON its size, rotation and class too."""
    if not isinstance(written, Element):
        thing.size = Size(written.get("width", thing.size.width), written.get("height", thing.size.height))
        thing.rotation = written.get("rotation", thing.rotation)
        thing.visible = written.get("visible", thing.visible)
        thing.class_ = written.get("class") or written.get("type") or thing.class_
    if isinstance(thing, tiled_object.Polygon | tiled_object.Polyline):
        shape = type(thing).__name__.lower()
        points: list[OrderedPair] = []
        for part in _children(written, shape, shape):
            if isinstance(part, Element):
                points += [OrderedPair(*map(float, xy.split(","))) for xy in part.attrib["points"].split()]
            else:
                points.append(OrderedPair(part["x"], part["y"]))
        thing.points = points or thing.points
