"""Writes maps and tilesets in Tiled's XML formats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
from PIL import Image

from artwork.arrays import Pixels
from artwork.sheet import save_grid

Points = Sequence[tuple[float, float]]
VERSION = {"version": "1.10", "tiledversion": "1.10.2"}


def _add(parent: Element, tag: str, **keys: object) -> Element:
    return ElementTree.SubElement(parent, tag, {key: str(value) for key, value in keys.items()})


def _add_properties(parent: Element, values: Mapping[str, str | int]) -> None:
    if values:
        properties = _add(parent, "properties")
        for name, value in values.items():
            _add(
                properties,
                "property",
                name=name,
                **{"type": "int"} if isinstance(value, int) else {},
                value=value,
            )


def _add_line(parent: Element, tag: str, points: Points, origin: tuple[float, float] = (0, 0)) -> None:
    _add(parent, tag, points=" ".join(f"{x - origin[0]:g},{y - origin[1]:g}" for x, y in points))


def _save(root: Element, path: Path) -> None:
    ElementTree.indent(root, " ")
    text = ElementTree.tostring(root, "unicode")
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n', newline="\n")


@dataclass
class Tileset:
    """A sheet of tiles in the making."""

    name: str
    cell: tuple[int, int]
    columns: int
    pictures: list[Pixels] = field(default_factory=list)
    _numbers: dict[object, int] = field(default_factory=dict)
    _described: Element = field(default_factory=lambda: Element("tiles"))

    @property
    def count(self) -> int:
        """How many tiles Tiled finds on the sheet, with the blank ones that fill its last row."""
        return len(self.pictures) + -len(self.pictures) % self.columns

    def add(self, picture: Pixels, class_: str = "", shape: Points = ()) -> int:
        """Give the number of a tile with this class and collision shape, adding it if it is new."""
        key = (picture.tobytes(), class_, tuple(shape))
        if key not in self._numbers:
            self._numbers[key] = len(self.pictures)
            self.pictures.append(picture)
            if class_ or shape:
                tile = _add(
                    self._described, "tile", id=self._numbers[key], **{"type": class_} if class_ else {}
                )
                if shape:
                    group = _add(tile, "objectgroup", draworder="index", id=2)
                    _add_line(_add(group, "object", id=1, x=0, y=0), "polygon", shape)
        return self._numbers[key]

    def add_animation(self, pictures: Sequence[Pixels], milliseconds: int) -> int:
        """Give the number of a new tile that plays these pictures."""
        numbers = [self.add(picture) for picture in pictures]
        animation = _add(_add(self._described, "tile", id=numbers[0]), "animation")
        for number in numbers:
            _add(animation, "frame", tileid=number, duration=milliseconds)
        return numbers[0]

    def write(self, folder: Path) -> None:
        """Write the .tsx file and its picture."""
        (width, height), columns = self.cell, self.columns
        save_grid(self.pictures, columns, folder / f"{self.name}.png")
        sizes = {"tilewidth": width, "tileheight": height, "tilecount": self.count, "columns": columns}
        root = _add(Element("file"), "tileset", **VERSION, name=self.name, **sizes)
        _add(
            root,
            "image",
            source=f"{self.name}.png",
            width=columns * width,
            height=self.count // columns * height,
        )
        root.extend(self._described)
        _save(root, folder / f"{self.name}.tsx")


class TiledMap:
    """A map in the making, from its lowest layer up. Tile layers use its first tileset."""

    def __init__(
        self,
        name: str,
        shape: Sequence[int],
        tile: int,
        tilesets: Sequence[Tileset],
        properties: Mapping[str, str],
    ) -> None:
        self._name, self._tile, self._tilesets, self._properties = name, tile, tilesets, properties
        self._rows, self._columns = shape
        self._layers = Element("layers")
        self._images: dict[str, Image.Image] = {}
        self._pictures: list[tuple[Element, Tileset, int]] = []
        self._objects = 0
        self.settings: dict[str, object] = {}  # further attributes of the map

    def _layer(self, tag: str, name: str, **keys: object) -> Element:
        return _add(self._layers, tag, id=len(self._layers) + 1, name=name, **keys)

    def _object(self, **keys: object) -> Element:
        self._objects += 1
        return _add(self._layers[-1], "object", id=self._objects, **keys)

    def add_image(self, name: str, image: Image.Image, **keys: object) -> None:
        """Add an image layer, with some of Tiled's attributes."""
        self._images[file := f"{self._name}.{name}.png"] = image
        layer = self._layer("imagelayer", name, **keys)
        _add(layer, "image", source=file, width=image.width, height=image.height)

    def add_tiles(self, name: str, tiles: Mapping[tuple[int, int], int]) -> None:
        """Add a tile layer from the number of the tile at each (row, column)."""
        ids = np.zeros((self._rows, self._columns), int)
        for cell, number in tiles.items():
            ids[cell] = number + 1
        data = _add(
            self._layer("layer", name, width=self._columns, height=self._rows), "data", encoding="csv"
        )
        data.text = "\n" + ",\n".join(",".join(map(str, row)) for row in ids.tolist()) + "\n"

    def add_objects(self, name: str) -> None:
        """Add an object layer, which takes the objects that are added next."""
        self._layer("objectgroup", name)

    def add_picture(self, tileset: Tileset, number: int, left: float, bottom: float) -> None:
        """Add a tile object."""
        width, height = tileset.cell
        self._pictures.append(
            (self._object(gid=0, x=left, y=bottom, width=width, height=height), tileset, number)
        )

    def add_spawn(self, kind: str, way: Points, properties: Mapping[str, int]) -> None:
        """Add a spawn point, or with several points a line to patrol."""
        spawn = self._object(name=kind, type="spawn", x=way[0][0], y=way[0][1])
        _add_properties(spawn, properties)
        if len(way) > 1:
            _add_line(spawn, "polyline", way, way[0])
        else:
            _add(spawn, "point")

    def add_zone(self, name: str, left: float, top: float, width: float, height: float) -> None:
        """Add a named rectangle."""
        self._object(name=name, x=left, y=top, width=width, height=height)

    def write(self, folder: Path) -> None:
        """Write the .tmx file, its tilesets and its images."""
        sizes = {
            "width": self._columns,
            "height": self._rows,
            "tilewidth": self._tile,
            "tileheight": self._tile,
        }
        counts = {"infinite": 0, "nextlayerid": len(self._layers) + 1, "nextobjectid": self._objects + 1}
        root = _add(
            Element("file"),
            "map",
            **VERSION,
            orientation="orthogonal",
            renderorder="right-down",
            **sizes,
            **counts,
            **self.settings,
        )
        _add_properties(root, self._properties)
        firsts, first = {}, 1
        for tileset in self._tilesets:
            tileset.write(folder)
            _add(root, "tileset", firstgid=first, source=f"{tileset.name}.tsx")
            firsts[tileset.name], first = first, first + tileset.count
        for picture, tileset, number in self._pictures:
            picture.set("gid", str(firsts[tileset.name] + number))
        for file, image in self._images.items():
            image.save(folder / file, optimize=True)
        root.extend(self._layers)
        _save(root, folder / f"{self._name}.tmx")
