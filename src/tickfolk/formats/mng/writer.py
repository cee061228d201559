"""Writes an MNG in which every image is a frame of its own, on a cleared canvas."""

from __future__ import annotations

import io
import struct
from collections.abc import Sequence

import numpy as np
from PIL import Image

from tickfolk.art.frame import Pixels
from tickfolk.core.errors import TickfolkError
from tickfolk.formats.mng.chunks import ENDLESS, PNG_SIGNATURE, SIGNATURE, pack

_TICKS_A_SECOND = 1000
_PROFILE = 459  # simple features, with transparency
_CLEARED_WITH_DELAY = bytes([3, 0, 2, 0, 0, 0])
_REPEAT, _HOLD_LAST = 3, 0
_PALETTE = 256


def encode(pictures: Sequence[Pixels], lengths_ms: Sequence[float], passes: int = 0) -> bytes:
    """RGBA pictures of one size, each shown for its length. 0 `passes` is endless.

    Delays are whole milliseconds, rounded so that the errors do not add up.
    """
    if not pictures or len(pictures) != len(lengths_ms) or len({p.shape for p in pictures}) > 1:
        raise TickfolkError("An MNG needs at least one picture, all of one size, and a length for each.")
    height, width = pictures[0].shape[:2]
    delays = np.diff(np.rint(np.cumsum([0, *lengths_ms]))).clip(1, ENDLESS - 1).astype(np.int64).tolist()
    parts = [SIGNATURE, pack("MHDR", struct.pack(">7I", width, height, _TICKS_A_SECOND, 0, 0, 0, _PROFILE))]
    if passes != 1:
        parts.append(pack("TERM", struct.pack(">BBII", _REPEAT, _HOLD_LAST, delays[-1], passes or ENDLESS)))
    for picture, delay, before in zip(pictures, delays, [None, *delays], strict=False):
        if delay != before:
            parts.append(pack("FRAM", _CLEARED_WITH_DELAY + delay.to_bytes(4)))
        parts.append(_image(picture))
    return b"".join([*parts, pack("MEND")])


def _image(picture: Pixels) -> bytes:
    """The smaller of true colour and, where that loses nothing, a palette."""
    images = [Image.fromarray(picture)]
    colors, indices = np.unique(np.ascontiguousarray(picture).view("<u4"), return_inverse=True)
    if len(colors) <= _PALETTE:
        images.append(Image.fromarray(indices.reshape(picture.shape[:2]).astype(np.uint8)))
        images[-1].putpalette(colors.tobytes(), "RGBA")
    files = [io.BytesIO() for _ in images]
    for image, file in zip(images, files, strict=True):
        image.save(file, "PNG", optimize=True)
    return min((file.getvalue() for file in files), key=len).removeprefix(PNG_SIGNATURE)
