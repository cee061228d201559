"""The files that a look file's `image` may name, and that load as looks by themselves."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tickfolk.formats import aseprite, series, tiled
from tickfolk.formats.atlas import json_file, libgdx, starling
from tickfolk.formats.film import Film
from tickfolk.formats.images import is_picture
from tickfolk.formats.imported import Imported
from tickfolk.formats.looks import layouts, picture_folders


class Importer(NamedTuple):
    title: str
    claims: Callable[[Path], bool]
    read: Callable[[Path], Imported]
    endings: tuple[str, ...]


IMPORTERS = (
    Importer("Aseprite file", aseprite.claims, aseprite.read, (".aseprite", ".ase")),
    Importer("Tiled tileset", tiled.is_tileset, tiled.read_tileset, (".tsx", ".tsj", ".xml", ".json")),
    Importer("Aseprite or TexturePacker JSON", json_file.claims, json_file.read, (".json",)),
    Importer("Starling or Kenney XML", starling.claims, starling.read, (".xml",)),
    Importer("libGDX atlas", libgdx.claims, libgdx.read, (".atlas", ".txt", ".pack")),
)


def read_source(path: Path) -> Film | Imported:
    """A picture, a pattern or a folder of pictures, or the file of a sprite editor."""
    if path.is_dir() and (layout := layouts.layout_of(path)):
        return picture_folders.imported(path, layout)
    if path.is_file() and not is_picture(path):
        for importer in IMPORTERS:
            if importer.claims(path):
                return importer.read(path)
    return series.read_source(path)
