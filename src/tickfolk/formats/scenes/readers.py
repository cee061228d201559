"""Picks the reader for a scene. Tiled's parser is imported only for a Tiled map."""

from __future__ import annotations

from pathlib import Path

from tickfolk.formats import tiled
from tickfolk.formats.scenes.scene_file import SceneReader


def reader_of(path: Path) -> SceneReader:
    """The reader of a scene file or of a Tiled map."""
    if not tiled.is_map(path):
        return SceneReader(path)
    from tickfolk.formats.scenes.tiled_map import MapReader

    return MapReader(path)
