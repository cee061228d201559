"""The files that a look file's `image` may name, and that load as looks by themselves."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tickfolk.formats import aseprite, atlas, series, tiled
from tickfolk.formats.film import Film
from tickfolk.formats.images import is_picture
from tickfolk.formats.imported import Imported

IMPORTERS: dict[str, tuple[Callable[[Path], bool], Callable[[Path], Imported]]] = {
    "Aseprite file": (aseprite.claims, aseprite.read),
    "Tiled tileset": (tiled.is_tileset, tiled.read_tileset),
    "Aseprite or TexturePacker JSON": (atlas.claims, atlas.read),
}


def read_source(path: Path) -> Film | Imported:
    """A picture, a pattern of pictures, or the file of a sprite editor."""
    if path.is_file() and not is_picture(path):
        for claims, read in IMPORTERS.values():
            if claims(path):
                return read(path)
    return series.read_source(path)
