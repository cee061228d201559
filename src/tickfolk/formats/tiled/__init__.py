"""Tiled's maps and tilesets, in XML or JSON. The reader is imported only when one is read."""

from __future__ import annotations

import re
from pathlib import Path

from tickfolk.formats.files import decode, read_bytes
from tickfolk.formats.imported import Imported

_SNIFFED_BYTES = 1 << 12
_XML_ROOT = re.compile(r"(?:\s|<\?[^>]*>|<!--(?>.*?-->)|<!\w[^>]*>)*<(map|tileset)[\s/>]", re.DOTALL)
_TYPESCRIPT = re.compile(r"(?!\s*<[?!t]).*?\b(?:import|export|function|const)\b", re.DOTALL)  # also .tsx
_JSON_MAP = re.compile(r'"(?:layers|tilesets)"\s*:\s*\[')
_JSON_TILESET = re.compile(r'"type"\s*:\s*"tileset"|"(?:tilecount|tiles|margin)"\s*:')


def is_map(path: Path) -> bool:
    return _sort_of(path) == "map"


def is_tileset(path: Path) -> bool:
    return _sort_of(path) == "tileset"


def read_tileset(path: Path) -> Imported:
    from tickfolk.formats.tiled.tileset_look import imported

    return imported(path)


def _sort_of(path: Path) -> str | None:
    """Old JSON does not give its type, so its keys tell."""
    if not path.is_file():
        return None
    head = decode(read_bytes(path, _SNIFFED_BYTES))
    if root := _XML_ROOT.match(head):
        return root[1]
    is_json = head.lstrip().startswith("{") or path.suffix.lower() == ".json"
    if is_json and '"tilewidth"' in (text := decode(read_bytes(path))):
        if _JSON_MAP.search(text):
            return "map"
        if _JSON_TILESET.search(text):
            return "tileset"
    if path.suffix.lower() == ".tsx" and _TYPESCRIPT.match(head):
        return None
    return {".tmx": "map", ".tmj": "map", ".tsx": "tileset", ".tsj": "tileset"}.get(path.suffix.lower())
