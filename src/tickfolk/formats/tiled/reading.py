"""Reads a map, with the tilesets and templates that it names, into records."""

from __future__ import annotations

import base64
from contextlib import suppress
from dataclasses import replace
from itertools import count
from os.path import realpath
from pathlib import Path

from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import naming
from tickfolk.core.limits import MAX_CELLS, MAX_COORDINATE
from tickfolk.formats.tiled.cells import gids_of
from tickfolk.formats.tiled.documents import Node, node, nodes, read_document
from tickfolk.formats.tiled.links import Links
from tickfolk.formats.tiled.properties import Properties, color_of, overlaid, properties_of
from tickfolk.formats.tiled.records import (
    ID,
    LINES,
    Chunk,
    Layer,
    Map,
    MapObject,
    Picture,
    Step,
    Tile,
    Tileset,
    record,
    scalar,
)

MAX_CORNERS = 1 << 22  # of all polygons and lines; a template's count for each instance
_SHAPES = ("ellipse", "capsule", "point", "polygon", "polyline", "text")
_ID_ROOM = 1 << 20  # kept free before a tileset that only a template names


class Reader:
    """Of one map or tileset, at `links.path`. Each file that it names is read once."""

    def __init__(self, links: Links) -> None:
        self._links, self._path = links, links.path
        self._tilesets: list[Tileset] = []
        self._by_file: dict[str, Tileset] = {}
        self._templates: dict[tuple[Path, bool], tuple[Node, Properties]] = {}
        self._placed: list[MapObject] = []
        self._cells = self._corners = 0

    def map(self) -> Map:
        root = read_document(self._path, "map")
        for written in nodes(root, "tilesets"):
            first = scalar(written.get("firstgid", 1), 0, "`firstgid` of a tileset")
            if "source" in written:
                self._add_tileset(self._links.file(self._path, str(written["source"])), first)
            else:
                self._tilesets.append(self.tileset(written, self._path))
        layers = [self._layer(written) for written in nodes(root, "layers")]
        ids = count(max((thing.id for thing in self._placed), default=0) + 1)
        for thing in self._placed:
            thing.id = thing.id or next(ids)  # there were none before Tiled 0.11
        return record(
            Map,
            root,
            "the map",
            background=color_of(root.get("backgroundcolor")),
            tilesets=self._tilesets,
            layers=layers,
            properties=self._properties(root, self._path),
        )

    def tileset(self, written: Node, file: Path) -> Tileset:
        whose = f"the tileset {written.get('name', '')!r}"
        tiles = [
            record(
                Tile,
                tile,
                f"a tile of {whose}",
                class_=_class_of(tile),
                picture=_picture(tile, file),
                animation=[record(Step, step, f"a frame in {whose}") for step in nodes(tile, "animation")],
                shapes=self._objects(node(tile.get("objectgroup"), "objectgroup"), file, on_map=False),
                properties=self._properties(tile, file),
            )
            for tile in _tiles_of(written)
        ]
        offset = _point(node(written.get("tileoffset"), "tileoffset"), f"offset of {whose}")
        if not _is_near(*offset):
            raise TickfolkError(f"The offset of {whose} is wild. Reset it in Tiled.")
        by_id = {tile.id: tile for tile in tiles}
        return record(Tileset, written, whose, offset=offset, picture=_picture(written, file), tiles=by_id)

    def _add_tileset(self, file: Path, first: int) -> None:
        if (key := realpath(file)) not in self._by_file:
            try:
                with naming(file):
                    self._by_file[key] = replace(
                        self.tileset(read_document(file, "tileset"), file), first_gid=first
                    )
            except TickfolkError as error:
                self._links.notes.append(self._links.left_out("tileset", error))
                self._by_file[key] = Tileset(first, file.name, fault=error)
        self._tilesets.append(replace(self._by_file[key], first_gid=first))

    def _layer(self, written: Node) -> Layer:
        whose = f"the layer {written.get('name', '')!r}"
        blocks = (nodes(written, "chunks") or [written]) if written.get("type") == "tilelayer" else []
        objects = self._objects(written, self._path, on_map=True)
        self._placed += objects
        return record(
            Layer,
            written,
            whose,
            tint=color_of(written.get("tintcolor")),
            picture=_picture(written, self._path),
            chunks=[self._chunk(block, written, whose) for block in blocks if block.get("data")],
            objects=objects,
            layers=[self._layer(inner) for inner in nodes(written, "layers")],
            properties=self._properties(written, self._path),
        )

    def _chunk(self, block: Node, layer: Node, whose: str) -> Chunk:
        chunk = record(Chunk, block, whose)
        chunk.width, chunk.height = max(chunk.width, 0), max(chunk.height, 0)
        self._cells += chunk.width * chunk.height
        if self._cells > MAX_CELLS:
            raise TickfolkError(f"Its layers hold over {MAX_CELLS:,} tiles. Split the map.")
        chunk.gids = gids_of(block, layer, chunk.height, chunk.width, whose)
        return chunk

    def _objects(self, layer: Node, file: Path, on_map: bool) -> list[MapObject]:
        """Those that are not `on_map` are the collision shapes of a tile."""
        found = []
        for written in nodes(layer, "objects"):
            thing = self._object(written, file, on_map)
            self._corners += len(thing.points)
            if self._corners > MAX_CORNERS:
                raise TickfolkError(
                    f"Its shapes have over {MAX_CORNERS:,} corners. Use fewer or simpler ones."
                )
            sizes = (thing.x, thing.y, thing.width, thing.height, thing.rotation, thing.opacity)
            if _is_near(*sizes, *(part for point in thing.points for part in point)):
                found.append(thing)
            else:
                self._links.notes.append(
                    f"Object {thing.id} has a wild place, size or rotation, and is left out. Reset it in Tiled."
                )
        return found

    def _object(self, written: Node, file: Path, on_map: bool) -> MapObject:
        """An instance has only what it changes of its template, and its own `gid` is in the map's numbering."""
        properties = self._properties(written, file)
        written = node(written | {"class": _class_of(written)}, "object")
        shapes = _shapes_in(written)
        if "template" in written:
            model, usual = self._template(self._links.file(file, str(written["template"])), on_map)
            written, properties = model | written, overlaid(usual, properties)
            shapes = shapes or _shapes_in(model)
        whose = f"object {written.get('id', written.get('name', ''))}"
        thing = record(MapObject, written, whose, shape="rectangle", text="", properties=properties)
        thing.gid %= 1 << 32
        shape = "tile" if thing.gid & ID else shapes[0] if shapes else "rectangle"
        if shape == "capsule":
            self._links.notes.append(f"Object {thing.id} is a capsule, but is taken as a rectangle.")
            return thing
        thing.shape = shape
        if shape in LINES:
            thing.points = [_point(point, f"corner of {whose}") for point in nodes(written, shape)]
        elif shape == "text":
            text = written["text"]
            thing.text = str(text.get("text") or "" if isinstance(text, dict) else text)
        return thing

    def _template(self, file: Path, on_map: bool) -> tuple[Node, Properties]:
        if (key := (file, on_map)) not in self._templates:
            try:
                with naming(file):
                    self._templates[key] = self._read_template(file, on_map)
            except TickfolkError as error:
                self._links.lose("template", error)
                self._templates[key] = {}, {}
        return self._templates[key]

    def _read_template(self, file: Path, on_map: bool) -> tuple[Node, Properties]:
        """Its tile is renumbered for the map, which gets its tileset if it lacks that.

        A collision shape needs no tile. So no tileset leads to another, and files cannot name each other in a circle.
        """
        root = read_document(file, "template")
        model, named = node(root.get("object"), "object"), node(root.get("tileset"), "tileset")
        model = model | {"class": _class_of(model), "id": 0}
        if on_map and (gid := scalar(model.get("gid", 0), 0, "`gid` of its object")) and "source" in named:
            source = self._links.file(file, str(named["source"]))
            if realpath(source) not in self._by_file:
                self._add_tileset(
                    source, max((each.first_gid for each in self._tilesets), default=0) + _ID_ROOM
                )
            first = scalar(named.get("firstgid", 1), 0, "`firstgid` of its tileset")
            model["gid"] = gid - first + self._by_file[realpath(source)].first_gid
        return model, self._properties(model, file)

    def _properties(self, written: Node, file: Path) -> Properties:
        folder = file.parent
        with suppress(ValueError):  # or it was named by a whole path
            folder = folder.relative_to(self._path.parent)
        return properties_of(written, folder)


def _tiles_of(tileset: Node) -> list[Node]:
    """Before Tiled 1.2, JSON had a table of tiles by id, and others of their properties and the types of those."""
    if isinstance(tileset.get("tiles"), list):
        return nodes(tileset, "tiles")
    tiles, values, sorts = (
        node(tileset.get(key), key) for key in ("tiles", "tileproperties", "tilepropertytypes")
    )
    return [
        node(tiles.get(number), "tiles")
        | node({"id": number, "properties": values.get(number), "propertytypes": sorts.get(number)}, "tiles")
        for number in tiles | values
    ]


def _class_of(written: Node) -> str:
    """Only Tiled 1.9 wrote `class` for a tile or an object."""
    return str(written.get("class", written.get("type", "")))


def _shapes_in(written: Node) -> list[str]:
    return [shape for shape in _SHAPES if written.get(shape, False) is not False]


def _point(written: Node, what: str) -> tuple[float, float]:
    return scalar(written.get("x", 0), 0.0, what), scalar(written.get("y", 0), 0.0, what)


def _is_near(*numbers: float) -> bool:
    return all(abs(number) <= MAX_COORDINATE for number in numbers)


def _picture(written: Node, file: Path) -> Picture | None:
    source, data = str(written.get("image", "")), str(written.get("imagedata", ""))
    if source.startswith("data:"):
        source, data = "", source.partition(",")[2]
    if not (source or data):
        return None
    try:
        return Picture(file, source, base64.b64decode(data), color_of(written.get("transparentcolor")))
    except ValueError as error:
        raise TickfolkError(f"An embedded image is damaged ({error}). Save it again in Tiled.") from None
