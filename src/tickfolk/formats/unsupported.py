"""Formats that come in art packs, and that tickfolk does not read."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tickfolk.core.errors import TickfolkError
from tickfolk.formats.files import read_bytes

_EXPORT = "Export it as PNG."
_RENDER = "Export each animation as PNG frames."
_REPACK = "Export it as JSON, Starling XML or a libGDX atlas."


class _Foreign(NamedTuple):
    title: str
    cure: str
    endings: str
    signatures: tuple[bytes, ...] = ()


_FOREIGN = (
    _Foreign("Photoshop's format", _EXPORT, ".psd .psb", (b"8BPS",)),
    _Foreign("GIMP's format", _EXPORT, ".xcf", (b"gimp xcf",)),
    _Foreign("TIFF", _EXPORT, ".tif .tiff", (b"II*\0", b"MM\0*")),
    _Foreign("This picture format", _EXPORT, ".avif .heic .jxl .pcx .qoi .exr", (b"qoif",)),
    _Foreign("A GPU texture", _EXPORT, ".dds .ktx .ktx2 .pvr .ccz .basis", (b"DDS ", b"\xabKTX", b"PVR\3")),
    _Foreign("This editor's format", _RENDER, ".kra .ora .pyxel .piskel .pxo .pdn .clip .gal .fla .swf"),
    _Foreign("Vector art", _EXPORT, ".svg .ai .eps .cdr"),
    _Foreign("Skeletal animation", _RENDER, ".scml .scon .spine .skel .dbbin"),
    _Foreign("A Cocos2d property list", _REPACK, ".plist"),
    _Foreign("A TexturePacker project", _REPACK, ".tps"),
    _Foreign("An LDtk project", "Export it as Tiled maps.", ".ldtk"),
    _Foreign("An Adobe swatch file", "Name a picture.", "", (b"ASEF",)),
    _Foreign("An archive", "Unpack it, and name the folder.", ".zip .rar .7z .unitypackage"),
)
ENDINGS = frozenset(ending for foreign in _FOREIGN for ending in foreign.endings.split())


def refusal(path: Path) -> str | None:
    """What to say of a file in one of these formats. Its first bytes go before its ending."""
    head = b""
    with suppress(TickfolkError):  # as an archive may be too large to open
        head = read_bytes(path, 8)
    found = [foreign for foreign in _FOREIGN if head.startswith(foreign.signatures)]
    found += [foreign for foreign in _FOREIGN if path.suffix.lower() in foreign.endings.split()]
    return f"{found[0].title} is unsupported. {found[0].cure}" if found else None
