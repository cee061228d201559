"""Reads the chunks of an Aseprite file. Pictures stay packed, so that hidden ones cost nothing."""

from __future__ import annotations

import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tickfolk.core.errors import TickfolkError
from tickfolk.core.pictures import check_size
from tickfolk.formats.film import USUAL_MS
from tickfolk.formats.imported import DIRECTIONS, SliceKey, Tag, tagged_frames

MAGIC = b"\xe0\xa5"
CURE = "Save it again from Aseprite, or restore it from a copy."
IMAGE_LAYER, GROUP, TILEMAP_LAYER = range(3)
RAW, LINK, ZIPPED, TILEMAP = range(4)
COLORS = 256

_HEADER = struct.Struct("<6x4HIH8xB5x2B92x")
_FRAME = struct.Struct("<I3H2xI")
_CHUNK = struct.Struct("<IH")
_FRAME_MAGIC = 0xF1FA
_LAYER_OPACITY, _GROUP_BLENDING = 1, 2  # flags of the header
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64  # flags of a layer
_NINE_PATCH, _PIVOT = 1, 2  # flags of a slice
_EXTERNAL, _EMBEDDED, _ZERO_IS_EMPTY = 1, 2, 4  # flags of a tileset
_ICC_PROFILE = 2
# Exact bounds, file names, masks, paths, user data.
_WITHOUT_EFFECT = 0x2006, 0x2008, 0x2016, 0x2017, 0x2020


class Layer(NamedTuple):
    name: str
    sort: int
    parent: int | None
    shown: bool  # it is, and so is every group around it
    background: bool
    isolated: bool  # a group that is merged by itself before it is blended
    blend: int
    opacity: int
    tileset: int


class Cel(NamedTuple):
    """`data` is the rest of the chunk. A linked cel has the very same as its original."""

    x: int
    y: int
    opacity: int
    z_index: int
    sort: int
    data: bytes


class Tileset(NamedTuple):
    name: str
    tiles: int
    width: int
    height: int
    zero_is_empty: bool
    data: bytes | None  # None if it lives in another file


@dataclass(slots=True)
class Document:
    size: tuple[int, int]
    depth: int  # bytes a pixel
    transparent: int
    lengths_ms: list[float] = field(default_factory=list)
    cels: list[dict[int, Cel]] = field(default_factory=list)  # of each frame, by layer
    palettes: list[bytes] = field(default_factory=list)  # of each frame, in RGBA
    layers: list[Layer] = field(default_factory=list)
    tilesets: dict[int, Tileset] = field(default_factory=dict)
    tags: list[Tag] = field(default_factory=list)
    slices: list[tuple[str, list[SliceKey]]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_document(data: bytes) -> Document:
    if len(data) < _HEADER.size:
        raise TickfolkError(f"The file is cut off: {len(data)} bytes do not hold a header. {CURE}")
    reader = _Reader(data)
    try:
        return reader.read()
    except (struct.error, IndexError, KeyError):
        frame = max(len(reader.document.cels) - 1, 0)
        raise TickfolkError(f"The file is damaged or cut off in frame {frame}. {CURE}") from None


class _Reader:
    def __init__(self, data: bytes) -> None:
        count, width, height, bits, flags, usual_ms, transparent, wide, tall = _HEADER.unpack_from(data)
        if bits not in (8, 16, 32) or not (count and width and height):
            raise TickfolkError(f"It claims {count} frames of {width} by {height} in {bits} bits. {CURE}")
        check_size(width, height, count)
        self.document = Document((width, height), bits // 8, transparent)
        if wide and tall and wide != tall:
            self.document.notes.append(f"Its pixels are {wide}:{tall}, but are drawn square.")
        self._data, self._count, self._flags, self._usual_ms = data, count, flags, usual_ms or USUAL_MS
        self._palette = bytes(4 * COLORS)
        self._has_new_palette = False
        self._groups: list[int] = []
        self._chunk, self._at = b"", 0

    def read(self) -> Document:
        data, document, start = self._data, self.document, _HEADER.size
        for _ in range(self._count):
            document.cels.append({})
            size, magic, few, length_ms, many = _FRAME.unpack_from(data, start)
            at, end = start + _FRAME.size, start + size
            if magic != _FRAME_MAGIC or not at <= end <= len(data):
                raise IndexError
            for _ in range(many or few):
                size, sort = _CHUNK.unpack_from(data, at)
                if not _CHUNK.size <= size <= end - at:
                    raise IndexError
                self._chunk, self._at = data[at + _CHUNK.size : at + size], 0
                if sort in _CHUNKS:
                    _CHUNKS[sort](self)
                elif sort not in _WITHOUT_EFFECT:
                    self._note(f"Chunks of the unknown type {sort:#06x} are left out.")
                at += size
            document.lengths_ms.append(length_ms or self._usual_ms)
            document.palettes.append(self._palette)
            start = end
        return document

    def _note(self, note: str) -> None:
        if note not in self.document.notes:
            self.document.notes.append(note)

    def _take(self, layout: str) -> tuple[Any, ...]:
        values = struct.unpack_from(layout, self._chunk, self._at)
        self._at += struct.calcsize(layout)
        return values

    def _text(self) -> str:
        (length,) = self._take("<H")
        self._at += length
        return self._chunk[self._at - length : self._at].decode(errors="replace")

    def layer(self) -> None:
        flags, sort, level, blend, opacity = self._take("<3H4xHB3x")
        name, layers = self._text(), self.document.layers
        del self._groups[level:]
        parent = self._groups[-1] if self._groups else None
        shown = flags & (_VISIBLE | _REFERENCE) == _VISIBLE and (parent is None or layers[parent].shown)
        isolated = sort == GROUP and bool(self._flags & _GROUP_BLENDING)
        background = bool(flags & _BACKGROUND)
        if sort == GROUP:
            self._groups.append(len(layers))
        elif sort > TILEMAP_LAYER and shown:
            shown = False
            self._note(f"The layer {name!r} is of the unknown type {sort}, and is left out.")
        if background or not self._flags & _LAYER_OPACITY:
            opacity = 255
        tileset = self._take("<I")[0] if sort == TILEMAP_LAYER else 0
        layers.append(Layer(name, sort, parent, shown, background, isolated, blend, opacity, tileset))

    def cel(self) -> None:
        layer, x, y, opacity, sort, z_index = self._take("<HhhBHh5x")
        if not self.document.layers[layer].shown:
            return
        if sort == LINK:
            sort, data = self.document.cels[self._take("<H")[0]][layer][-2:]
        else:
            data = self._chunk[self._at :]
        self.document.cels[-1][layer] = Cel(x, y, opacity, z_index, sort, data)

    def tags(self) -> None:
        for _ in range(self._take("<H8x")[0]):
            first, last, direction, passes = self._take("<HHBH10x")
            name = self._text()
            if direction >= len(DIRECTIONS):
                self._note(f"The tag {name!r} has the unknown direction {direction}, and plays forward.")
                direction = 0
            frames = tagged_frames(name, first, last, self._count, self.document.notes)
            self.document.tags.append(Tag(name, frames, DIRECTIONS[direction], passes))

    def palette(self) -> None:
        if self.document.depth != 1:
            return
        first, last = self._take("<4xII8x")
        colors = bytearray(self._palette)
        for index in range(first, min(last + 1, COLORS)):
            named, colors[4 * index : 4 * index + 4] = self._take("<H4s")
            if named & 1:
                self._text()
        self._palette, self._has_new_palette = bytes(colors), True

    def old_palette(self, six_bits: bool = False) -> None:
        if self.document.depth != 1 or self._has_new_palette:
            return
        colors, index = bytearray(self._palette), 0
        for _ in range(self._take("<H")[0]):
            skipped, count = self._take("<BB")
            index += skipped
            for _ in range(min(count or COLORS, COLORS - index)):
                rgb = [(v << 2 | v >> 4) & 255 if six_bits else v for v in self._take("<3B")]
                colors[4 * index : 4 * index + 4] = (*rgb, 255)
                index += 1
        self._palette = bytes(colors)

    def slice(self) -> None:
        count, flags = self._take("<II4x")
        name, keys = self._text(), []
        for _ in range(count):
            frame, left, top, width, height = self._take("<IiiII16x" if flags & _NINE_PATCH else "<IiiII")
            pivot = self._take("<ii") if flags & _PIVOT else None
            keys.append(SliceKey(frame, (left, top, width, height), pivot))
        self.document.slices.append((name, keys))

    def tileset(self) -> None:
        number, flags, count, width, height = self._take("<3I2H16x")
        name = self._text()
        self._take("<8x" if flags & _EXTERNAL else "")
        data = self._chunk[self._at + 4 :] if flags & _EMBEDDED else None
        self.document.tilesets[number] = Tileset(
            name, count, width, height, bool(flags & _ZERO_IS_EMPTY), data
        )

    def profile(self) -> None:
        if self._take("<H")[0] == _ICC_PROFILE:
            self._note("Its colour profile is not applied: the colours are taken as sRGB.")


_CHUNKS: dict[int, Callable[[_Reader], None]] = {
    0x0004: _Reader.old_palette,
    0x0011: lambda reader: reader.old_palette(six_bits=True),
    0x2004: _Reader.layer,
    0x2005: _Reader.cel,
    0x2007: _Reader.profile,
    0x2018: _Reader.tags,
    0x2019: _Reader.palette,
    0x2022: _Reader.slice,
    0x2023: _Reader.tileset,
}
