"""Composes a GIF's frames as browsers do.

Pillow decodes each frame alone. Left to compose them, it keeps no transparency after an opaque first frame, and
disposes of an opaque frame to the background colour.
"""

from __future__ import annotations

import io
import struct
from typing import NamedTuple

import numpy as np
from PIL import Image

from tickfolk.art.frame import Pixels
from tickfolk.core.pictures import check_size, rgba
from tickfolk.formats.film import USUAL_MS, Film

_TOO_SHORT_MS = 10
_EXTENSION, _IMAGE, _TRAILER = b"!,;"
_CONTROL, _LOOP = b"!\xf9", b"!\xff\x0bNETSCAPE2.0\x03\x01"
_NO_CONTROL = b"!\xf9\x04\0\0\0\0\0"
_SCREEN_BYTES, _DESCRIPTOR_BYTES = 13, 10
_TO_CLEAR, _TO_PREVIOUS = 2, 3


class _Cel(NamedTuple):
    """One frame as it is stored: its graphic control extension, its box, and all that follows the box."""

    control: bytes
    left: int
    top: int
    width: int
    height: int
    body: bytes


def decode(data: bytes) -> Film:
    """Damage raises what Pillow would."""
    width, height, flags = struct.unpack_from("<HHB", data, 6)
    start = _SCREEN_BYTES + _palette_bytes(flags)
    cels, passes = _cels(data, start)
    width = max(width, *(cel.left + cel.width for cel in cels))
    height = max(height, *(cel.top + cel.height for cel in cels))
    check_size(width, height, len(cels))
    canvas = np.zeros((height, width, 4), np.uint8)
    pictures: list[Pixels] = []
    lengths: list[float] = []
    for cel in cels:
        packed, delay = struct.unpack_from("<BH", cel.control, 3)
        box = np.s_[cel.top : cel.top + cel.height, cel.left : cel.left + cel.width]
        own = _pixels(cel, data[10:start])
        picture = canvas.copy()
        np.copyto(picture[box], own, where=own[:, :, 3:] > 0)
        pictures.append(picture)
        lengths.append(delay * 10 if delay * 10 > _TOO_SHORT_MS else USUAL_MS)
        if (disposal := packed >> 2 & 7) != _TO_PREVIOUS:
            canvas[box] = 0 if disposal == _TO_CLEAR else picture[box]
    return Film(pictures, lengths, passes) if len(pictures) > 1 else Film(pictures)


def _cels(data: bytes, at: int) -> tuple[list[_Cel], int]:
    """The frames, and the passes. Stray bytes between blocks are passed over, and the trailer may be absent."""
    cels: list[_Cel] = []
    control, passes = _NO_CONTROL, 1
    while at < len(data) and data[at] != _TRAILER:
        start, at = at, at + 1
        if data[start] == _EXTENSION:
            at = _past_blocks(data, start + 2)
            if data.startswith(_CONTROL, start):
                control = data[start:at]
            elif data.startswith(_LOOP, start):
                (repeats,) = struct.unpack_from("<H", data, start + len(_LOOP))
                passes = repeats and repeats + 1
        elif data[start] == _IMAGE:
            left, top, width, height, flags = struct.unpack_from("<4HB", data, at)
            at = _past_blocks(data, start + _DESCRIPTOR_BYTES + _palette_bytes(flags) + 1)
            cels.append(_Cel(control, left, top, width, height, data[start + _DESCRIPTOR_BYTES - 1 : at]))
            control = _NO_CONTROL
            check_size(0, 0, len(cels))
    if not any(cel.width and cel.height for cel in cels):
        raise EOFError("it has no frame")
    return cels, passes


def _pixels(cel: _Cel, screen: bytes) -> Pixels:
    """Decodes a GIF that holds this frame alone. `screen` is what follows the size in the header."""
    if not (cel.width and cel.height):
        return np.zeros((cel.height, cel.width, 4), np.uint8)
    size = struct.pack("<HH", cel.width, cel.height)
    alone = b"".join([b"GIF89a", size, screen, cel.control, b",\0\0\0\0", size, cel.body, b";"])
    return rgba(Image.open(io.BytesIO(alone), formats=["GIF"]))


def _palette_bytes(flags: int) -> int:
    return 3 << (flags & 7) + 1 if flags & 0x80 else 0


def _past_blocks(data: bytes, at: int) -> int:
    while at < len(data) and data[at]:
        at += data[at] + 1
    return at + 1
