"""The global ids of a tile layer, from each of the ways in which Tiled saves them."""

from __future__ import annotations

import base64
import sys
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.core.errors import TickfolkError
from tickfolk.formats.tiled.documents import Node

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_ANY_HEADER = 32 + zlib.MAX_WBITS  # zlib's or gzip's


def gids_of(block: Node, layer: Node, rows: int, columns: int, whose: str) -> NDArray[np.uint32]:
    """[row, column] of a chunk, or of the layer itself. No more is unpacked than that size needs."""
    data, count = block.get("data", []), rows * columns
    try:
        gids: NDArray[Any]
        if isinstance(data, str) and layer.get("encoding") == "base64":
            packed = base64.b64decode(data)
            gids = np.frombuffer(_unpacked(packed, layer.get("compression"), 4 * (count + 1)), "<u4")
        else:
            listed = data.replace(",", " ").split() if isinstance(data, str) else data
            gids = np.fromiter(map(int, listed), np.int64)
    except (ValueError, TypeError, OverflowError, zlib.error, zstd.ZstdError) as error:
        raise TickfolkError(f"The tiles of {whose} are damaged ({error}). Save it again in Tiled.") from None
    if len(gids) < count and (not len(gids) or "padded" in block):
        gids = np.pad(gids, (0, count - len(gids)))
    if len(gids) != count:
        raise TickfolkError(
            f"The tiles of {whose} do not fit its {columns:,} by {rows:,} cells. Save it again in Tiled."
        )
    return gids.astype(np.uint32).reshape(rows, columns)  # other programs write a flipped id as negative


def _unpacked(data: bytes, compression: Any, most: int) -> bytes:
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(_ANY_HEADER).decompress(data, most)
    if compression == "zstd":
        return zstd.ZstdDecompressor().decompress(data, most)
    if compression is not None:
        raise ValueError(f"there is no compression {compression!r}")
    return data
