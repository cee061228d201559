"""Tiled's maps and tilesets, in XML or JSON. The parser is imported only when one is read."""

from __future__ import annotations

import re
from pathlib import Path

from tickfolk.formats.files import decode, read_bytes
from tickfolk.formats.imported import Imported

_SNIFFED_BYTES = 1 << 12
_XML_ROOT = re.compile(r"\s*(?:<\?[^>]*>\s*|<![^>]*>\s*)*<(map|tileset)\b")
_JSON_TYPE = re.compile(r'"type"\s*:\s*"(map|tileset)"')


def is_map(path: Path) -> bool:
    return _sort_of(path) == "map"


def is_tileset(path: Path) -> bool:
    return _sort_of(path) == "tileset"


def read_tileset(path: Path) -> Imported:
    from tickfolk.formats.tiled.tiles import imported

    return imported(path)


def _sort_of(path: Path) -> str | None:
    """Tiled sorts the keys of its JSON, so the type comes near the end."""
    if not path.is_file():
        return None
    head = decode(read_bytes(path, _SNIFFED_BYTES))
    if root := _XML_ROOT.match(head):
        return root[1]
    if head.lstrip().startswith("{") and '"tilewidth"' in (text := decode(read_bytes(path))):
        return min(_JSON_TYPE.findall(text), default=None)
    return {".tmx": "map", ".tmj": "map", ".tsx": "tileset", ".tsj": "tileset"}.get(path.suffix.lower())
