"""Unpacks and checks the cels of an Aseprite file, and gives their pixels."""

from __future__ import annotations

import struct
import zlib

import numpy as np

from tickfolk.art.frame import Pixels
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_PIXELS
from tickfolk.formats.aseprite.chunks import CURE, RAW, TILEMAP, ZIPPED, Cel, Document, Layer

_SIZE = struct.Struct("<2H")
_TILEMAP = struct.Struct("<3H4I10x")
_MOST_UNPACKED = 4 * MAX_PIXELS  # in all the cels of a file


class Cels:
    """Making one refuses every damaged cel, so `pixels` cannot fail."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._count = 0
        self._cels: dict[tuple[int, bytes], bytes] = {}
        self._tilesets: dict[int, bytes] = {}
        for frame, cels in enumerate(document.cels):
            try:
                for index, cel in cels.items():
                    if (index, cel.data) not in self._cels:
                        self._cels[index, cel.data] = self._unpacked(document.layers[index], cel)
            except (struct.error, zlib.error, KeyError, ValueError):
                raise TickfolkError(f"A picture of frame {frame} is damaged. {CURE}") from None

    def pixels(self, index: int, cel: Cel, palette: bytes) -> Pixels:
        """The RGBA of the cel of a layer."""
        layer, data = self._document.layers[index], self._cels[index, cel.data]
        if cel.sort == TILEMAP:
            return self._tilemap(layer, cel, data, palette)
        width, height = _SIZE.unpack_from(cel.data)
        return self._rgba(data, palette, layer.background).reshape(height, width, 4)

    def _unpacked(self, layer: Layer, cel: Cel) -> bytes:
        width, height = _SIZE.unpack_from(cel.data)
        depth = self._document.depth
        if cel.sort in (RAW, ZIPPED):
            size, data = self._allow(width * height) * depth, cel.data[_SIZE.size :]
            return _exactly(data[:size], size) if cel.sort == RAW else _unzipped(data, size)
        if cel.sort != TILEMAP:
            raise TickfolkError(
                f"The layer {layer.name!r} has a cel of the unknown type {cel.sort}. Flatten it, or hide it."
            )
        tileset, bits = self._document.tilesets[layer.tileset], _TILEMAP.unpack_from(cel.data)[2]
        if tileset.data is None:
            raise TickfolkError(
                f"The layer {layer.name!r} takes its tiles from another file, which is not supported. "
                "Convert it to an ordinary layer, or hide it."
            )
        area = tileset.width * tileset.height
        if bits not in (8, 16, 32) or not area * tileset.tiles:
            raise ValueError
        if layer.tileset not in self._tilesets:
            self._tilesets[layer.tileset] = _unzipped(tileset.data, self._allow(tileset.tiles * area) * depth)
        self._allow(width * height * area)
        return _unzipped(cel.data[_TILEMAP.size :], width * height * bits // 8)

    def _allow(self, pixels: int) -> int:
        self._count += pixels
        if pixels > MAX_PIXELS or self._count > _MOST_UNPACKED:
            raise TickfolkError(
                f"Its cels claim {self._count:,} pixels, which is too much. Merge layers, or split the file."
            )
        return pixels

    def _rgba(self, data: bytes, palette: bytes, background: bool) -> Pixels:
        values = np.frombuffer(data, np.uint8)
        if self._document.depth == 4:
            return values
        if self._document.depth == 2:
            return values.reshape(-1, 2).take((0, 0, 0, 1), axis=1)
        colors = np.frombuffer(palette, np.uint8).reshape(-1, 4).copy()
        if not background:
            colors[self._document.transparent] = 0
        return colors.take(values, axis=0)

    def _tilemap(self, layer: Layer, cel: Cel, data: bytes, palette: bytes) -> Pixels:
        columns, rows, bits, id_mask, across, down, diagonal = _TILEMAP.unpack_from(cel.data)
        tileset = self._document.tilesets[layer.tileset]
        width, height = tileset.width, tileset.height
        tiles = self._rgba(self._tilesets[layer.tileset], palette, False).reshape(-1, height, width, 4)
        cells = np.frombuffer(data, f"<u{bits // 8}").astype(np.int64)
        ids = cells & id_mask
        empty = (ids >= len(tiles)) | (ids == 0) & tileset.zero_is_empty
        laid = tiles[np.where(empty, 0, ids)]
        laid[empty] = 0
        if (flipped := cells & diagonal != 0).any():
            side = min(width, height)
            turned = laid[flipped, :side, :side].swapaxes(1, 2)
            laid[flipped] = 0
            laid[flipped, :side, :side] = turned
        for mask, axis in ((across, 2), (down, 1)):
            if (flipped := cells & mask != 0).any():
                laid[flipped] = np.flip(laid[flipped], axis)
        grid = laid.reshape(rows, columns, height, width, 4)
        return grid.swapaxes(1, 2).reshape(rows * height, columns * width, 4)


def _unzipped(data: bytes, size: int) -> bytes:
    return _exactly(zlib.decompressobj().decompress(data, size + 1), size)


def _exactly(data: bytes, size: int) -> bytes:
    if len(data) != size:
        raise ValueError
    return data
